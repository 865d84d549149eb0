//! The events that are waiting, the oldest first.

use super::codec::{Reader, Writer};
use super::state::{Lens, Part};
use super::{ITEM_BYTES, Owner, item_bytes};
use crate::{Instance, World};
use fastloop_program::{ObjectId, Program, Value, WaitId, name_key};

const WAITING_BYTES: usize = 192;
const PICKED_BYTES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Waits(pub Vec<Waiting>);

/// The rest of one event, put off.
#[derive(Clone, Debug, PartialEq)]
pub struct Waiting {
    pub wait: WaitId,
    /// How many frames must still end before it runs. Once it has begun, it is [`Waiting::OVER`].
    pub frames_left: i32,
    /// Those of the wait's `kept`.
    pub values: Vec<Value>,
    pub(crate) owner: Owner,
    /// That of `self`, if it has one.
    pub(crate) object: ObjectId,
    /// The ids selected of each object that the event has named, in order of object.
    pub(crate) picked: Vec<(ObjectId, Vec<i32>)>,
}

impl Waiting {
    pub(crate) const OVER: i32 = -1;

    /// `None` if it has no `self`.
    pub fn own(&self, world: &World) -> Option<Instance> {
        if self.owner.id == 0 { None } else { world.find(self.object.into(), self.owner.id) }
    }

    pub(crate) fn bytes(&self) -> usize {
        let values = self.values.iter().map(|value| ITEM_BYTES + item_bytes(value)).sum::<usize>();
        WAITING_BYTES + values + self.picked.iter().map(|(_, ids)| PICKED_BYTES + size_of_val(&**ids)).sum::<usize>()
    }

    /// The same in an edited program. `None` if its `wait` or the object of its `self` is no longer there.
    pub(super) fn carried_over(
        &self,
        old: &Program,
        new: &Program,
        object: impl Fn(ObjectId) -> Option<ObjectId>,
    ) -> Option<Waiting> {
        let before = &old.waits[self.wait];
        let alike = |program: &Program| {
            program.waits.indices().filter(|&id| program.waits[id].signature == before.signature).collect::<Vec<_>>()
        };
        let rank = alike(old).iter().position(|&id| id == self.wait)?;
        let wait = match alike(new).get(rank) {
            Some(&wait) => wait,
            // Its own words were edited.
            None if old.waits.len() == new.waits.len() => self.wait,
            None => return None,
        };
        let own_object = if before.owner.is_some() { object(self.object)? } else { self.object };
        let owner = new.waits[wait].owner.map(|subject| &new.subjects[subject].members);
        if owner.map(|members| members.contains(&own_object)) != before.owner.is_some().then_some(true) {
            return None;
        }
        let mut values = Vec::new();
        for (name, register) in &new.waits[wait].kept {
            let at = before.kept.iter().position(|(old_name, _)| name_key(old_name) == name_key(name));
            let value = at.and_then(|at| super::carry::converted(self.values[at].clone(), register.kind));
            values.push(value.unwrap_or(Value::zero(register.kind)));
        }
        let mut picked: Vec<_> =
            self.picked.iter().filter_map(|(old, ids)| Some((object(*old)?, ids.clone()))).collect();
        picked.sort_unstable();
        Some(Waiting { wait, values, object: own_object, picked, ..*self })
    }
}

impl World {
    /// The oldest first.
    pub fn waiting(&self) -> impl Iterator<Item = &Waiting> {
        self.state.waits.0.iter().filter(|waiting| waiting.frames_left != Waiting::OVER)
    }
}

impl Part for Waits {
    fn new(_: &Program) -> Waits {
        Waits::default()
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(Waiting::bytes).sum()
    }

    fn encode(&self, lens: &Lens<'_>, out: &mut Writer<'_>) {
        out.number(self.0.len() as u64);
        for Waiting { wait, frames_left, values, owner, object, picked } in &self.0 {
            out.number(wait.raw().into());
            out.whole(*frames_left);
            for value in values {
                out.value(value);
            }
            owner.canonical(lens).expect("a destroyed `self` drops its waits").encode(out);
            out.number(object.raw().into());
            out.number(picked.len() as u64);
            for (object, ids) in picked {
                out.number(object.raw().into());
                // No id is 0, so that ends the list.
                for id in ids.iter().filter_map(|&id| lens.ids.canonical(id, &lens.senses)).chain([0]) {
                    out.whole(id);
                }
            }
        }
    }

    fn decode(&mut self, lens: &Lens<'_>, from: &mut Reader<'_>) {
        self.0.clear();
        for _ in 0..from.number() {
            let wait = WaitId::new(from.number() as usize);
            let frames_left = from.whole();
            let values = lens.program.waits[wait].kept.iter().map(|(_, register)| from.value(register.kind)).collect();
            let owner = Owner::decode(from);
            let object = ObjectId::new(from.number() as usize);
            let mut picked = Vec::new();
            for _ in 0..from.number() {
                let object = ObjectId::new(from.number() as usize);
                picked.push((object, std::iter::repeat_with(|| from.whole()).take_while(|&id| id != 0).collect()));
            }
            self.0.push(Waiting { wait, frames_left, values, owner, object, picked });
        }
    }
}
