//! Which objects may gain or lose instances while an event runs.
//!
//! A selection that an event has not narrowed is just "all that are alive", which costs nothing. It
//! has to be fixed as a list of rows only where that could change under the event's feet.

use crate::meaning::{Action, LoopName, Trigger};
use crate::{EventId, Home, Outline, Symbols};
use fastloop_program::{IndexVec, PhraseId, SubjectId, ids_in};
use rustc_hash::FxHashMap;

/// A set of objects that may also hold others, as ids share bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Objects(u128);

impl Objects {
    pub const NONE: Objects = Objects(0);
    pub const ALL: Objects = Objects(u128::MAX);

    pub fn may_share(self, other: Objects) -> bool {
        self.0 & other.0 != 0
    }
}

/// Events that an action can start.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Routine {
    Triggered(Trigger),
    Body(PhraseId),
    /// A loop whose name is computed may be any.
    AnyLoop,
}

enum Effect {
    CreatesOrDestroys(SubjectId),
    Starts(Routine),
    /// Anything may happen meanwhile.
    Waits,
}

#[derive(Default)]
pub(super) struct Volatility {
    members: IndexVec<SubjectId, Objects>,
    /// What each routine, with all that it starts, may create or destroy.
    of_routines: FxHashMap<Routine, Objects>,
}

fn effects(outline: &Outline, root: EventId) -> impl Iterator<Item = Effect> {
    ids_in(outline.clauses_under(root)).filter_map(|clause| match *outline.clause(clause).action()? {
        Action::Create { object, .. } => Some(Effect::CreatesOrDestroys(object.into())),
        Action::Destroy { subject, .. } => Some(Effect::CreatesOrDestroys(subject)),
        Action::StartLoop { name: LoopName::Known(id), .. } => {
            Some(Effect::Starts(Routine::Triggered(Trigger::Loop(id))))
        }
        Action::StartLoop { name: LoopName::Computed(_), .. } => Some(Effect::Starts(Routine::AnyLoop)),
        Action::StartLoopOver { id, named, .. } => Some(Effect::Starts(Routine::Triggered(Trigger::Each(id, named)))),
        Action::Call { function, .. } => Some(Effect::Starts(Routine::Triggered(Trigger::Call(function)))),
        Action::Own(ref used) => Some(Effect::Starts(Routine::Body(used.phrase))),
        Action::Wait { .. } => Some(Effect::Waits),
        Action::Set(_)
        | Action::Return(_)
        | Action::Do { .. }
        | Action::Switch { .. }
        | Action::StopLoop(_)
        | Action::Break
        | Action::Nothing => None,
    })
}

impl Volatility {
    pub fn new(outline: &Outline, symbols: &Symbols) -> Volatility {
        let mut members = IndexVec::new();
        for subject in &symbols.subjects {
            members.push(Objects(subject.members.iter().fold(0, |bits, object| bits | 1 << (object.raw() % 128))));
        }
        let mut starters: FxHashMap<Routine, Vec<Routine>> = FxHashMap::default();
        let mut news: Vec<(Routine, Objects)> = Vec::new();
        for &root in outline.roots.iter().chain(outline.bodies.iter().flatten()) {
            let routine = match (outline.event(root).home, outline.event(root).trigger) {
                (Home::Phrase(phrase), _) => Routine::Body(phrase),
                (_, Some(trigger)) => Routine::Triggered(trigger),
                (_, None) => continue,
            };
            for effect in effects(outline, root) {
                match effect {
                    Effect::CreatesOrDestroys(subject) => news.push((routine, members[subject])),
                    Effect::Waits => news.push((routine, Objects::ALL)),
                    Effect::Starts(started) => starters.entry(started).or_default().push(routine),
                }
            }
        }
        // What a routine may do spreads to all that start it, until nothing is new.
        let mut of_routines: FxHashMap<Routine, Objects> = FxHashMap::default();
        while let Some((routine, objects)) = news.pop() {
            let known = of_routines.entry(routine).or_default();
            if objects.0 & !known.0 != 0 {
                known.0 |= objects.0;
                news.extend(starters.get(&routine).into_iter().flatten().map(|&starter| (starter, *known)));
                if let Routine::Triggered(Trigger::Loop(_)) = routine {
                    news.push((Routine::AnyLoop, *known));
                }
            }
        }
        Volatility { members, of_routines }
    }

    pub fn members(&self, subject: SubjectId) -> Objects {
        self.members[subject]
    }

    /// What an event at the top depth, with all that it starts, may create or destroy.
    pub fn of_event(&self, outline: &Outline, root: EventId) -> Objects {
        let mut objects = Objects::NONE;
        for effect in effects(outline, root) {
            objects.0 |= match effect {
                Effect::CreatesOrDestroys(subject) => self.members[subject].0,
                Effect::Waits => Objects::ALL.0,
                Effect::Starts(routine) => self.of_routines.get(&routine).map_or(0, |known| known.0),
            };
        }
        objects
    }
}
