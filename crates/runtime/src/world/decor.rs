//! What the level's events have done to its background and its pointer. It is only drawn, and no code can read it.

use super::codec::{Reader, Writer};
use super::state::{Lens, Part};
use crate::{Figure, Instance, Limit, Pose, World};
use fastloop_program::limits::PASTED_PICTURES;
use fastloop_program::{Column, Object, ObjectId, Point, Program, Tint};
use std::collections::vec_deque::{Iter, VecDeque};
use std::sync::Arc;

const PASTED_BYTES: usize = 160;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Decor {
    pub background: Option<u32>,
    pub is_pointer_hidden: bool,
    /// The oldest first. Clones of a world share them until they change.
    pasted: Option<Arc<VecDeque<Pasted>>>,
}

/// An instance as it was drawn at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Pasted {
    pub object: ObjectId,
    pub layer: i32,
    pub tint: Tint,
    pub opacity: i32,
    pub words: String,
    pose: Pose,
    /// The places of its animation and of its cel.
    cel: Option<(usize, usize)>,
}

impl Pasted {
    /// `None` if an edit has taken its picture from the object.
    pub fn figure<'a>(&self, object: &'a Object) -> Option<Figure<'a>> {
        let cel = match self.cel {
            Some((animation, cel)) => Some(object.appearance.animations.get(animation)?.cels.get(cel)?),
            None => object.appearance.still.as_ref(),
        };
        Some(match cel {
            Some(cel) => self.pose.figure(&cel.look, cel.offset),
            None => self.pose.figure(&object.look, Point::ZERO),
        })
    }
}

impl Decor {
    pub fn clear_pasted(&mut self) {
        self.pasted = None;
    }

    fn pasted(&self) -> Iter<'_, Pasted> {
        self.pasted.as_deref().map(VecDeque::iter).unwrap_or_default()
    }

    /// For an edited program. `object` gives what an old object now is.
    pub fn carried_over(&self, object: impl Fn(ObjectId) -> Option<ObjectId>) -> Decor {
        let carried = |old: &Pasted| Some(Pasted { object: object(old.object)?, ..old.clone() });
        let pasted: VecDeque<_> = self.pasted().filter_map(carried).collect();
        Decor { pasted: (!pasted.is_empty()).then(|| pasted.into()), ..*self }
    }
}

impl World {
    /// The colour behind everything.
    pub fn background(&self) -> u32 {
        self.state.decor.background.unwrap_or(self.program().background)
    }

    pub fn is_pointer_hidden(&self) -> bool {
        self.state.decor.is_pointer_hidden
    }

    /// The oldest first.
    pub fn pasted(&self) -> Iter<'_, Pasted> {
        self.state.decor.pasted()
    }

    pub(crate) fn paste(&mut self, instance: Instance) -> Result<(), Limit> {
        let words = self.table(instance.object).text(Column::TEXT, instance.row).to_owned();
        self.meter.charge(words.len() / 16)?;
        self.reserve(PASTED_BYTES + words.len())?;
        let new = Pasted {
            object: instance.object,
            layer: self.layer(instance),
            tint: Tint::from_column(self.whole(instance, Column::TINT)),
            opacity: self.opacity(instance),
            words,
            pose: self.pose(instance),
            cel: self.animation(instance).map(|(_, cel)| (self.whole(instance, Column::ANIMATION) as usize, cel)),
        };
        let all = Arc::make_mut(self.state.decor.pasted.get_or_insert_default());
        if all.len() == PASTED_PICTURES {
            all.pop_front();
        }
        all.push_back(new);
        Ok(())
    }
}

impl Part for Decor {
    fn new(_: &Program) -> Decor {
        Decor::default()
    }

    fn bytes(&self) -> usize {
        self.pasted().map(|pasted| PASTED_BYTES + pasted.words.len()).sum()
    }

    fn encode(&self, _: &Lens<'_>, _: &mut Writer<'_>) {}

    fn decode(&mut self, _: &Lens<'_>, _: &mut Reader<'_>) {
        *self = Decor::default();
    }
}
