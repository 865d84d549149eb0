//! Instances that follow another. Each has at most one owner, and they make no ring.

use crate::{Game, Instance, Limit, World};
use fastloop_program::{Ability, Column, IndexVec, ObjectId, Point, PointId};

/// The work of finding an owner among its object's instances.
pub(crate) const FINDING_WORK: usize = 6;

#[derive(Default)]
pub(crate) struct Followers {
    /// Each with its owner, which comes earlier if it is attached too.
    pub in_order: Vec<(Instance, Instance)>,
    is_listed: IndexVec<ObjectId, Vec<bool>>,
}

impl World {
    /// 0 if it is attached to nothing.
    #[inline]
    pub(crate) fn id_attached_to(&self, instance: Instance) -> i32 {
        let can_attach = self.program().objects[instance.object].abilities.has(Ability::Attaching);
        if can_attach { self.whole(instance, Column::OWNER) } else { 0 }
    }

    pub fn attached_to(&self, instance: Instance) -> Option<Instance> {
        match self.id_attached_to(instance) {
            0 => None,
            id => self.find(self.object_attached_to(instance).into(), id),
        }
    }

    pub(super) fn object_attached_to(&self, instance: Instance) -> ObjectId {
        ObjectId::new(self.whole(instance, Column::OWNER_OBJECT) as usize)
    }

    pub(crate) fn point_attached_to(&self, instance: Instance) -> Option<PointId> {
        (self.whole(instance, Column::OWNER_POINT) as u32).checked_sub(1).map(PointId::from_raw)
    }

    pub(crate) fn set_point_attached_to(&mut self, instance: Instance, point: Option<PointId>) {
        self.set_whole(instance, Column::OWNER_POINT, point.map_or(0, |point| point.raw() as i32 + 1));
    }

    /// Where its owner puts it.
    pub(crate) fn place_by_owner(&self, instance: Instance, owner: Instance) -> Point {
        let offset = Point::new(self.whole(instance, Column::X_FROM_OWNER), self.whole(instance, Column::Y_FROM_OWNER));
        match self.point_attached_to(instance) {
            Some(point) => self.point(owner, point),
            None => self.position(owner) + offset,
        }
    }

    pub(crate) fn attach(&mut self, instance: Instance, owner: Instance, offset: Point) -> Result<(), Limit> {
        let mut above = Some(owner);
        while let Some(next) = above {
            if next == instance {
                return Err(Limit::Ring);
            }
            self.meter.charge(FINDING_WORK)?;
            above = self.attached_to(next);
        }
        self.set_whole(instance, Column::OWNER, self.id(owner));
        self.set_whole(instance, Column::OWNER_OBJECT, owner.object.raw() as i32);
        self.set_whole(instance, Column::X_FROM_OWNER, offset.x);
        self.set_whole(instance, Column::Y_FROM_OWNER, offset.y);
        self.set_point_attached_to(instance, None);
        Ok(())
    }

    pub(crate) fn detach(&mut self, instance: Instance) {
        for &(column, start) in Ability::Attaching.columns() {
            self.set_whole(instance, column, start);
        }
    }

    pub(crate) fn list_followers(&self, game: &Game, followers: &mut Followers) {
        let Followers { in_order, is_listed } = followers;
        in_order.clear();
        is_listed.resize_with(game.program().objects.len(), Vec::new);
        for &object in &game.attachable_objects {
            is_listed[object].clear();
            is_listed[object].resize(self.table(object).rows() as usize, false);
        }
        for &object in &game.attachable_objects {
            for row in 0..self.table(object).rows() {
                let start = in_order.len();
                let mut instance = Instance { object, row };
                while let Some(owner) = self.attached_to(instance)
                    && !std::mem::replace(&mut is_listed[instance.object][instance.row as usize], true)
                {
                    in_order.push((instance, owner));
                    instance = owner;
                }
                in_order[start..].reverse();
            }
        }
    }
}
