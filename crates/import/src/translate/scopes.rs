//! Which events run in which levels. Global events and behaviours are written once for all the frames in which their
//! names mean the same.

use super::cast::{Cast, Who};
use super::naming;
use crate::mfa::{Events, Project};
use indexmap::IndexMap;
use std::collections::BTreeMap;

pub struct Scope<'a> {
    /// For the group that holds them.
    pub name: String,
    pub events: &'a Events,
    pub frames: Vec<usize>,
    pub objects: BTreeMap<u16, Who>,
    /// How many times its events count: a behaviour once in each frame, and global events once in all.
    pub weight: usize,
    /// It is a frame's own.
    pub is_frames: bool,
}

impl Scope<'_> {
    /// An object that one frame lacks does not part it from another that has it.
    fn agrees_with(&self, objects: &BTreeMap<u16, Who>) -> bool {
        objects.iter().all(|(handle, who)| self.objects.get(handle).is_none_or(|own| own == who))
    }
}

/// In the order in which they run: a frame's own, the global ones, and then behaviours.
pub fn all<'a>(project: &'a Project<'a>, cast: &Cast<'_>) -> Vec<Scope<'a>> {
    let mut own = Vec::new();
    let mut global = Vec::new();
    let mut behaviours = IndexMap::<_, Vec<Scope<'a>>>::new();
    for (at, frame) in project.frames.iter().enumerate() {
        let scope = |name: String, events: &'a Events, owner, weight| Scope {
            name,
            events,
            frames: vec![at],
            objects: cast.resolve(events, frame, at, owner),
            weight,
            is_frames: false,
        };
        own.push(Scope { is_frames: true, ..scope(cast.levels[at].clone(), &frame.events, None, 1) });
        if frame.has_global_events {
            let weight = usize::from(global.is_empty());
            join(&mut global, scope("Global events".into(), &project.global_events, None, weight));
        }
        for (handle, _, all) in &frame.objects {
            let Some(owner) = cast.in_frame(at, *handle) else { continue };
            for (index, behaviour) in all.iter().enumerate() {
                let name = format!("{}: {}", cast[owner].name, naming::name(&behaviour.name, "behaviour"));
                let copies = behaviours.entry((owner, index, &behaviour.events.nodes)).or_default();
                join(copies, scope(name, &behaviour.events, Some(owner), 1));
            }
        }
    }
    let all = own.into_iter().chain(global).chain(behaviours.into_values().flatten());
    all.filter(|scope| !scope.events.nodes.is_empty()).collect()
}

fn join<'a>(copies: &mut Vec<Scope<'a>>, new: Scope<'a>) {
    match copies.iter_mut().find(|copy| copy.agrees_with(&new.objects)) {
        Some(copy) => {
            copy.frames.extend(new.frames);
            copy.objects.extend(new.objects);
            copy.weight += new.weight;
        }
        None => copies.push(new),
    }
}
