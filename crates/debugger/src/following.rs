//! Looking at each `for each` group, and each phrase that has a `self`, for one instance alone.

use crate::job::{give_way, slice_until};
use crate::survey::Survey;
use crate::{History, Identity};
use fastloop_compiler::{Home, Outline};
use fastloop_program::ClauseId;
use fastloop_runtime::{Instance, Listener, Progress, Watch, World};
use rustc_hash::FxHashMap;

const MOST_LISTED: usize = 100;

/// The instance that the counts and values of one group or phrase are about.
#[derive(Clone, Debug, PartialEq)]
pub struct Followed {
    pub own: Identity,
    /// The frame stands inside its turn.
    pub is_in_its_turn: bool,
    /// The first of those that have had a turn in this frame.
    pub among: Vec<Identity>,
}

pub(crate) struct Following {
    pub followed: FxHashMap<Home, Followed>,
    /// Counts nothing that was done for the others.
    pub watch: Watch,
}

/// Who has had a turn in one group or phrase. An instance keeps its row while a frame's events run.
struct Roll {
    first: Vec<(Instance, Identity)>,
    latest: Instance,
}

struct RollCall<'a> {
    outline: &'a Outline,
    chosen: &'a [i32],
    rolls: FxHashMap<Home, Roll>,
    /// Those of `chosen` that have had a turn anywhere, which may have been created in this frame.
    met: FxHashMap<i32, Instance>,
    /// Of the latest in each.
    identities: FxHashMap<Home, Identity>,
}

fn home_of(outline: &Outline, clause: ClauseId) -> Home {
    outline.event(outline.clause(clause).event).home
}

impl Listener for RollCall<'_> {
    fn stops_before(&mut self, clause: ClauseId, world: &mut World) -> bool {
        let home = home_of(self.outline, clause);
        let Some(own) = world.own() else { return false };
        if self.rolls.get(&home).is_some_and(|roll| roll.latest == own) {
            return false;
        }
        let identity = Identity::of(world, own);
        let roll = self.rolls.entry(home).or_insert(Roll { first: Vec::new(), latest: own });
        roll.latest = own;
        if roll.first.len() < MOST_LISTED && roll.first.iter().all(|(known, _)| *known != own) {
            roll.first.push((own, identity.clone()));
        }
        if self.chosen.contains(&identity.id) {
            self.met.insert(identity.id, own);
        }
        self.identities.insert(home, identity);
        false
    }
}

impl History {
    /// Each follows the instance whose turn it is, or else the first of the ids in `chosen` that can be its `self`,
    /// or else the first to have had a turn.
    pub(crate) async fn follow(&self, survey: &Survey, chosen: &[i32]) -> Following {
        let outline = self.clauses.outline();
        let with_self = Vec::from_iter(self.clauses.all().filter(|&clause| self.clauses.own(clause).is_some()));
        let mut call = RollCall {
            outline,
            chosen,
            rolls: FxHashMap::default(),
            met: FxHashMap::default(),
            identities: FxHashMap::default(),
        };
        let mut watch = Watch::new(self.loaded().program());
        for &clause in &with_self {
            watch.attend_to(clause, true);
        }
        if with_self.iter().any(|&clause| survey.watch.tally(clause).reached > 0) {
            self.run_again(survey, &mut watch, &mut call).await;
        }
        let mut end = survey.end.clone();
        let present = end.next_clause();
        if let Some(present) = present.filter(|&clause| self.clauses.own(clause).is_some()) {
            call.stops_before(present, &mut end);
        }
        let callers = end.callers().into_iter().map(|caller| caller.clause);
        let in_turn = Vec::from_iter(callers.chain(present).map(|clause| home_of(outline, clause)));

        let mut followed = FxHashMap::default();
        let mut instances = FxHashMap::default();
        let mut hides_some = false;
        for event in &outline.events {
            let Some(subject) = event.own.filter(|_| !followed.contains_key(&event.home)) else { continue };
            let roll = call.rolls.get(&event.home);
            let in_its_turn = roll.filter(|_| in_turn.contains(&event.home));
            let in_its_turn = in_its_turn.map(|roll| (roll.latest, call.identities[&event.home].clone()));
            let members = &self.loaded().compiled.symbols.subject(subject).members;
            let find = |&id: &i32| {
                let met = call.met.get(&id).copied().filter(|met| members.contains(&met.object));
                let instance = met.or_else(|| survey.start.find(subject, id))?;
                Some((instance, Identity { object: end.program().objects[instance.object].name.clone(), id }))
            };
            let is_in_its_turn = in_its_turn.is_some();
            let first = roll.map_or(&[][..], |roll| &roll.first);
            let best = in_its_turn.or_else(|| chosen.iter().find_map(find)).or_else(|| first.first().cloned());
            let Some((instance, own)) = best else { continue };
            hides_some |= first.iter().any(|(other, _)| *other != instance);
            instances.insert(event.home, instance);
            let among = first.iter().map(|(_, identity)| identity.clone()).collect();
            followed.insert(event.home, Followed { own, is_in_its_turn, among });
        }
        if !hides_some {
            return Following { followed, watch: survey.watch.clone() };
        }
        let mut watch = Watch::new(self.loaded().program());
        for clause in with_self {
            if let Some(&own) = instances.get(&home_of(outline, clause)) {
                watch.count_only_for(clause, own);
            }
        }
        self.run_again(survey, &mut watch, &mut ()).await;
        Following { followed, watch }
    }

    async fn run_again(&self, survey: &Survey, watch: &mut Watch, listener: &mut dyn Listener) {
        let mut world = survey.start.clone();
        self.begin_frame(&mut world);
        while world.resume_watched(slice_until(survey.until.step), watch, listener) == Ok(Progress::GaveWay) {
            give_way().await;
        }
    }
}
