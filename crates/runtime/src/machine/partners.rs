//! After `is attached to`, an action's instance reads its own partner, and its partner's partners.

use crate::world::FINDING_WORK;
use crate::{Game, Instance, World};
use fastloop_program::{Attachment, Kernel};

#[derive(Default)]
pub(super) struct Partners {
    /// For each of the kernel's attachments: its followers, sorted, once a turn has needed them.
    followers: Vec<Option<std::ops::Range<usize>>>,
    listed: Vec<Follower>,
    found: Vec<Instance>,
    is_used: Vec<bool>,
}

/// Of several, an owner reads the first in this type's order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Follower {
    owner: i32,
    is_left_out: bool,
    id: i32,
    instance: Instance,
}

impl World {
    /// Before a kernel's first turn. Gives the work done.
    #[inline]
    pub(super) fn prepare_partners(&mut self, game: &Game, kernel: &Kernel) -> usize {
        if kernel.attachments.is_empty() {
            return 0;
        }
        let partners = &mut self.scratch.machine.partners;
        partners.listed.clear();
        partners.followers.clear();
        partners.followers.resize(kernel.attachments.len(), None);
        kernel.attachments.iter().map(|it| 1 + game.members(it.follower).len() / 4).sum()
    }

    /// A subject of which it has no partner stays bound as it is.
    #[inline(never)]
    pub(super) fn bind_partners(&mut self, game: &Game, kernel: &Kernel, instance: Instance) {
        let mut partners = std::mem::take(&mut self.scratch.machine.partners);
        partners.found.clear();
        partners.found.push(instance);
        partners.is_used.clear();
        partners.is_used.resize(kernel.attachments.len(), false);
        let mut next = 0;
        while let Some(&from) = partners.found.get(next) {
            next += 1;
            self.meter.spend(FINDING_WORK + kernel.attachments.len());
            for (at, &attachment) in kernel.attachments.iter().enumerate() {
                if !partners.is_used[at]
                    && let Some(partner) = self.partner_of(game, from, attachment, at, &mut partners)
                {
                    partners.is_used[at] = true;
                    partners.found.push(partner);
                }
            }
        }
        for &subject in &kernel.subjects[1..] {
            if let Some(&partner) = partners.found.iter().find(|partner| game.is_member(partner.object, subject)) {
                self.cursors[subject] = partner;
            }
        }
        self.scratch.machine.partners = partners;
    }

    fn partner_of(
        &mut self,
        game: &Game,
        instance: Instance,
        attachment: Attachment,
        at: usize,
        partners: &mut Partners,
    ) -> Option<Instance> {
        if game.is_member(instance.object, attachment.follower)
            && let Some(owner) = self.attached_to(instance)
            && game.is_member(owner.object, attachment.owner)
        {
            return Some(owner);
        }
        if !game.is_member(instance.object, attachment.owner) {
            return None;
        }
        let range =
            partners.followers[at].get_or_insert_with(|| self.list_by_owner(game, attachment, &mut partners.listed));
        let followers = &partners.listed[range.clone()];
        let id = self.id(instance);
        let first = followers.get(followers.partition_point(|follower| follower.owner < id))?;
        (first.owner == id).then_some(first.instance)
    }

    fn list_by_owner(
        &mut self,
        game: &Game,
        attachment: Attachment,
        listed: &mut Vec<Follower>,
    ) -> std::ops::Range<usize> {
        let start = listed.len();
        for &object in game.members(attachment.follower) {
            self.meter.spend(FINDING_WORK * self.table(object).rows() as usize);
            for instance in (0..self.table(object).rows()).map(|row| Instance { object, row }) {
                let is_left_out = !self.rows(object).contains(instance.row);
                if !is_left_out || self.is_living(instance) {
                    listed.push(Follower {
                        owner: self.id_attached_to(instance),
                        is_left_out,
                        id: self.id(instance),
                        instance,
                    });
                }
            }
        }
        listed[start..].sort_unstable();
        start..listed.len()
    }
}
