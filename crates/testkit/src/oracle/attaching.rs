//! Instances that follow another, and the partners that actions read.

use super::instance::{Key, id_of};
use super::log::{Place, Write, Writer};
use super::selection::{Binding, Selection};
use super::{At, Oracle};
use fastloop_compiler::meaning::Lowered;
use fastloop_program::{Attachment, Column, PointId, SubjectId, Value};

impl Oracle<'_> {
    pub(super) fn owner_of(&self, at: At) -> Option<At> {
        self.instance(at).owner.map(|(owner, _)| owner)
    }

    /// Its owner, that one's owner, and so on.
    fn owners(&self, at: At) -> Vec<At> {
        std::iter::successors(self.owner_of(at), |&owner| self.owner_of(owner)).collect()
    }

    pub(super) fn attach(&mut self, at: At, owner: At) {
        assert!(owner != at && !self.owners(owner).contains(&at), "the oracle knows no rings");
        let (own, theirs) = (self.position(at), self.position(owner));
        self.level.instances[at].owner = Some((owner, (own.0 - theirs.0, own.1 - theirs.1)));
        self.level.instances[at].owner_point = None;
    }

    pub(super) fn attach_to_point(&mut self, by: Writer, at: At, owner: At, point: PointId) {
        self.attach(at, owner);
        self.level.instances[at].owner_point = Some(point);
        let (x, y) = self.named_point(owner, point);
        self.store(by, at, Key::Property(Column::X), Value::Whole(x));
        self.store(by, at, Key::Property(Column::Y), Value::Whole(y));
    }

    pub(super) fn destroy_with_owners(&mut self) {
        for at in self.all_living() {
            if self.owners(at).iter().any(|&owner| self.instance(owner).destroyed) {
                self.level.instances[at].destroyed = true;
                let place = Place { name: "destroyed".to_owned(), id: Some(id_of(at)) };
                self.log.writes.push(Write {
                    by: Writer::LostOwner,
                    place,
                    old: Some(Value::Whole(0)),
                    new: Value::Whole(1),
                });
            }
        }
    }

    pub(super) fn follow_owners(&mut self) {
        let mut all = self.all_living();
        all.sort_by_key(|&at| self.owners(at).len());
        for at in all {
            let Some((owner, (dx, dy))) = self.instance(at).owner else { continue };
            let (x, y) = self.position(owner);
            let (x, y) = self.instance(at).owner_point.map_or((x + dx, y + dy), |point| self.named_point(owner, point));
            self.store(Writer::Attachment, at, Key::Property(Column::X), Value::Whole(x));
            self.store(Writer::Attachment, at, Key::Property(Column::Y), Value::Whole(y));
        }
    }

    /// An action's turns. Each instance reads the others in step, but for those of which it has a partner.
    pub(super) fn with_partners(
        &self,
        lowered: &Lowered,
        selection: &Selection,
        subject: SubjectId,
        reads: &[SubjectId],
    ) -> Vec<Binding> {
        let mut bindings = self.in_step(selection, subject, reads);
        for binding in bindings.iter_mut().filter(|_| !lowered.attachments.is_empty()) {
            let found = self.partners(binding[&subject], &lowered.attachments, selection);
            for &read in reads {
                binding.extend(found.iter().find(|&&at| self.is_one_of(at, read)).map(|&at| (read, at)));
            }
        }
        bindings
    }

    /// Itself, its partners, and then theirs. Each condition gives one at most.
    fn partners(&self, at: At, attachments: &[Attachment], selection: &Selection) -> Vec<At> {
        let mut unused = attachments.to_vec();
        let mut found = vec![at];
        for next in 0..=attachments.len() {
            let Some(&from) = found.get(next) else { break };
            unused.retain(|&attachment| {
                let partner = self.partner(from, attachment, selection);
                found.extend(partner);
                partner.is_none()
            });
        }
        found
    }

    fn partner(&self, at: At, Attachment { follower, owner }: Attachment, selection: &Selection) -> Option<At> {
        let its_owner = self.owner_of(at).filter(|&it| self.is_one_of(at, follower) && self.is_one_of(it, owner));
        let mut selection = selection.clone();
        self.name(&mut selection, [follower]);
        let mut followers = self.selected(&selection, follower).into_iter().chain(self.living(follower));
        its_owner.or(followers.find(|&it| self.is_one_of(at, owner) && self.owner_of(it) == Some(at)))
    }
}
