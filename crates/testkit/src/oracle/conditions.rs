//! Conditions, and what they leave selected.

use super::selection::Selection;
use super::values::Scene;
use super::{At, Finding, Oracle};
use fastloop_compiler::meaning::{Condition, Meeting, Reach, TermId, TermKind, Test};
use fastloop_program::built_ins::Predicate;
use fastloop_program::{BuiltIn, ClauseId, ControlState, Link, Outcomes, SubjectId, Value};

impl Oracle<'_> {
    pub(super) fn holds(&mut self, clause: ClauseId, condition: &Condition, selection: &mut Selection) -> bool {
        self.name(selection, self.lowered(clause).names());
        match *condition {
            Condition::Test { ref test, reach, negated } => self.narrow(clause, test, reach, negated, selection),
            Condition::Pick(term) => self.pick(clause, term, selection),
            Condition::PickLowest { subject, key } => self.pick_lowest(clause, subject, key, selection),
            Condition::Meet { first, other, offset, meeting } => {
                self.meet(clause, [first, other], offset, meeting, selection)
            }
            Condition::Own { ref used, negated } => self.own_condition_holds(clause, used, negated, selection),
            Condition::Once | Condition::OnGroupActivation => {
                self.level.reached.insert((clause, self.running.owner.clone()))
            }
            Condition::OnlyWhenNew => self.find(clause, Finding::OthersHeld),
            Condition::Trigger(_) => true,
            Condition::Repeat(_) | Condition::Else | Condition::Or { .. } => unreachable!("the event handles these"),
        }
    }

    fn narrow(
        &mut self,
        clause: ClauseId,
        test: &Test,
        reach: Reach,
        negated: bool,
        selection: &mut Selection,
    ) -> bool {
        let lowered = self.lowered(clause);
        let reads: Vec<_> = lowered.reads().collect();
        let (mut passing, mut narrowed) = match reach {
            Reach::Once => (vec![self.firsts(selection, &reads)], Vec::new()),
            Reach::Each(subject) => (self.living_in_step(selection, subject, &reads), vec![subject]),
            Reach::Combinations => (self.combinations(selection, &reads), reads),
        };
        passing.retain(|binding| {
            self.note_turn(binding);
            self.passes(Scene { terms: &lowered.terms, selection, binding }, test) != negated
        });
        narrowed.retain(|&subject| !self.is_self(subject));
        let kept: Vec<_> = passing.iter().flat_map(|binding| narrowed.iter().map(|subject| binding[subject])).collect();
        for subject in narrowed {
            self.select(selection, subject, &kept);
        }
        !passing.is_empty()
    }

    fn passes(&mut self, scene: Scene<'_>, test: &Test) -> bool {
        match *test {
            Test::Always => true,
            Test::Compare(left, outcomes, right) => {
                compare(&self.value(scene, left), outcomes, &self.value(scene, right))
            }
            Test::Truth(term) => self.whole(scene, term) != 0,
            Test::OnBackdrop { subject, terrain, standing, offset } => {
                let at = scene.binding[&subject];
                self.note_position(subject, at);
                let offset = self.offset(scene, offset);
                if standing { self.stands_on(at, offset, terrain) } else { self.is_on(at, offset, terrain) }
            }
            Test::Control(control, state) => {
                self.step().ignored = self.unheeded.contains(&control).then_some(control);
                let is_down = self.held.contains(&control);
                let was_down = self.held_before.contains(&control);
                match state {
                    ControlState::Held => is_down,
                    ControlState::Pressed => is_down && !was_down,
                    ControlState::Released => !is_down && was_down,
                }
            }
            Test::GroupActive(group) => self.groups_off(Some(group)).is_empty(),
        }
    }

    fn offset(&mut self, scene: Scene<'_>, offset: Option<[TermId; 2]>) -> (i32, i32) {
        let Some([dx, dy]) = offset else { return (0, 0) };
        (self.whole(scene, dx), self.whole(scene, dy))
    }

    fn pick(&mut self, clause: ClauseId, term: TermId, selection: &mut Selection) -> bool {
        let TermKind::BuiltIn(built_in) = self.lowered(clause).terms[term].kind else { unreachable!("it picks") };
        self.log.built_ins.insert(built_in.name());
        let (subject, kept) = match built_in {
            BuiltIn::Test(Predicate::PickAll { subject }) => (subject, self.living(subject)),
            BuiltIn::Test(Predicate::PickAtRandom { subject }) => (subject, self.one_at_random(selection, subject)),
            other => unreachable!("{} is no pick", other.name()),
        };
        self.select(selection, subject, &kept);
        !kept.is_empty()
    }

    fn one_at_random(&mut self, selection: &Selection, subject: SubjectId) -> Vec<At> {
        let candidates = self.selected_and_living(selection, subject);
        let chosen = self.random_below(candidates.len() as i64) as usize;
        candidates.into_iter().skip(chosen).take(1).collect()
    }

    fn pick_lowest(&mut self, clause: ClauseId, subject: SubjectId, key: TermId, selection: &mut Selection) -> bool {
        let lowered = self.lowered(clause);
        let mut lowest: Option<(f64, At)> = None;
        for binding in &self.living_in_step(selection, subject, &lowered.reads().collect::<Vec<_>>()) {
            self.note_turn(binding);
            let number = self.number(Scene { terms: &lowered.terms, selection, binding }, key);
            if lowest.is_none_or(|(so_far, _)| number < so_far) {
                lowest = Some((number, binding[&subject]));
            }
        }
        self.select(selection, subject, lowest.map(|(_, at)| at).as_slice());
        lowest.is_some()
    }

    fn meet(
        &mut self,
        clause: ClauseId,
        [first, other]: [SubjectId; 2],
        offset: Option<[TermId; 2]>,
        meeting: Meeting,
        selection: &mut Selection,
    ) -> bool {
        let lowered = self.lowered(clause);
        let others = match meeting {
            Meeting::Each { selected_only: false, .. } => self.living(other),
            _ => self.selected_and_living(selection, other),
        };
        for subject in lowered.subjects().into_iter().flatten() {
            for at in self.selected_and_living(selection, subject) {
                self.note_position(subject, at);
            }
        }
        let mut firsts = Vec::new();
        let mut pairs = Vec::new();
        for binding in &self.living_in_step(selection, first, &lowered.reads().collect::<Vec<_>>()) {
            self.note_turn(binding);
            let a = binding[&first];
            let scene = Scene { terms: &lowered.terms, selection, binding };
            firsts.push(a);
            pairs.extend(self.those_met(scene, a, offset, meeting, &others).into_iter().map(|b| (a, b)));
        }
        match meeting {
            Meeting::NoOverlap => return !firsts.is_empty() && pairs.is_empty(),
            Meeting::Each { .. } | Meeting::Linked { negated: true, .. } => {
                let overlapping = matches!(meeting, Meeting::Each { overlapping: true, .. });
                firsts.retain(|&a| pairs.iter().any(|pair| pair.0 == a) == overlapping);
                self.select(selection, first, &firsts);
                return !firsts.is_empty();
            }
            Meeting::Collide => pairs.retain(|&(a, b)| self.find(clause, Finding::Pair(a.min(b), a.max(b)))),
            Meeting::Overlap | Meeting::Linked { negated: false, .. } => {}
        }
        // An instance is kept if it passes in either role, unless that is the role of `self`.
        let mut kept = Vec::new();
        kept.extend(pairs.iter().filter(|_| !self.is_self(first)).map(|pair| pair.0));
        kept.extend(pairs.iter().filter(|_| !self.is_self(other)).map(|pair| pair.1));
        self.select(selection, first, &kept);
        self.select(selection, other, &kept);
        !pairs.is_empty()
    }

    fn those_met(
        &mut self,
        scene: Scene<'_>,
        a: At,
        offset: Option<[TermId; 2]>,
        meeting: Meeting,
        others: &[At],
    ) -> Vec<At> {
        let mut met = others.to_vec();
        match meeting {
            Meeting::Linked { link: Link::Attached, .. } => met.retain(|&b| self.owner_of(a) == Some(b)),
            Meeting::Linked { link: Link::Neighbour, .. } => {
                met.retain(|&b| AROUND.into_iter().any(|offset| self.overlaps(a, offset, b)));
            }
            Meeting::Linked { link: Link::Sight { within, askers }, .. } => {
                let within = within.map_or(f64::INFINITY, |term| self.number(scene, term));
                met.retain(|&b| self.can_see(a, b, within, &self.askers(scene.binding, askers)));
            }
            _ => {
                let offset = self.offset(scene, offset);
                met.retain(|&b| self.overlaps(a, offset, b));
            }
        }
        met
    }

    /// Gives whether it was found neither on the frame before nor earlier on this one.
    pub(super) fn find(&mut self, clause: ClauseId, finding: Finding) -> bool {
        let (level, owner) = (&mut self.level, &self.running.owner);
        let is_first_on_this_frame = level.found.insert((clause, owner.clone(), finding, level.frame));
        is_first_on_this_frame && !level.found.contains(&(clause, owner.clone(), finding, level.frame - 1))
    }
}

pub(super) const AROUND: [(i32, i32); 5] = [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0)];

pub(super) fn compare(left: &Value, outcomes: Outcomes, right: &Value) -> bool {
    let order = super::arithmetic::order(left, right);
    let meanings = [
        (Outcomes::LESS, order.is_lt()),
        (Outcomes::AT_MOST, order.is_le()),
        (Outcomes::EQUAL, order.is_eq()),
        (Outcomes::UNEQUAL, order.is_ne()),
        (Outcomes::AT_LEAST, order.is_ge()),
        (Outcomes::GREATER, order.is_gt()),
    ];
    meanings.into_iter().find(|meaning| meaning.0 == outcomes).expect("it is one of the six comparisons").1
}
