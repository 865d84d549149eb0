//! Which instances an event has picked, and which of them a clause reads together.

use super::{At, Oracle};
use fastloop_program::{ObjectId, SubjectId};
use std::collections::{BTreeMap, BTreeSet};

/// For each object that has been named.
pub type Selection = BTreeMap<ObjectId, BTreeSet<At>>;
/// The instance that each subject stands for, if it has one.
pub type Binding = BTreeMap<SubjectId, At>;

impl<'a> Oracle<'a> {
    pub(super) fn members(&self, subject: SubjectId) -> &'a [ObjectId] {
        &self.program.subjects[subject].members
    }

    pub(super) fn is_one_of(&self, at: At, subject: SubjectId) -> bool {
        if self.is_self(subject) {
            return self.running.owner.own == Some(at);
        }
        self.members(subject).contains(&self.instance(at).object)
    }

    pub(super) fn living(&self, subject: SubjectId) -> Vec<At> {
        self.all_living().into_iter().filter(|&at| self.is_one_of(at, subject)).collect()
    }

    /// When an event first names an object, its selection is all instances not destroyed.
    pub(super) fn name(&self, selection: &mut Selection, subjects: impl IntoIterator<Item = SubjectId>) {
        for subject in subjects.into_iter().filter(|&subject| !self.is_self(subject)) {
            for &object in self.members(subject) {
                selection.entry(object).or_insert_with(|| self.living(object.into()).into_iter().collect());
            }
        }
    }

    /// In order of creation, destroyed ones too.
    pub(super) fn selected(&self, selection: &Selection, subject: SubjectId) -> Vec<At> {
        if self.is_self(subject) {
            return Vec::from_iter(self.running.owner.own);
        }
        let mut all: Vec<_> = self.members(subject).iter().flat_map(|object| &selection[object]).copied().collect();
        all.sort();
        all
    }

    pub(super) fn selected_and_living(&self, selection: &Selection, subject: SubjectId) -> Vec<At> {
        self.selected(selection, subject).into_iter().filter(|&at| !self.instance(at).destroyed).collect()
    }

    pub(super) fn select(&self, selection: &mut Selection, subject: SubjectId, kept: &[At]) {
        if self.is_self(subject) {
            return;
        }
        for &object in self.members(subject) {
            selection.insert(object, kept.iter().copied().filter(|&at| self.instance(at).object == object).collect());
        }
    }

    fn is_member(&self, member: SubjectId, family: SubjectId) -> bool {
        member != family
            && !self.is_self(family)
            && self.members(family).iter().any(|&object| SubjectId::from(object) == member)
    }

    /// Each selected instance of `subject`, with the instances that it reads of the others.
    pub(super) fn in_step(&self, selection: &Selection, subject: SubjectId, others: &[SubjectId]) -> Vec<Binding> {
        let others: Vec<_> = others.iter().map(|&other| (other, self.selected(selection, other))).collect();
        let mut bindings = Vec::new();
        for (turn, at) in self.selected(selection, subject).into_iter().enumerate() {
            let mut binding = Binding::from([(subject, at)]);
            for &(other, ref selected) in &others {
                if self.is_one_of(at, other) && !self.is_self(subject) {
                    binding.insert(other, at);
                } else if !selected.is_empty() {
                    binding.insert(other, selected[turn % selected.len()]);
                }
            }
            bindings.push(binding);
        }
        bindings
    }

    /// The same for a test, which a destroyed instance never passes.
    pub(super) fn living_in_step(
        &self,
        selection: &Selection,
        subject: SubjectId,
        others: &[SubjectId],
    ) -> Vec<Binding> {
        let mut bindings = self.in_step(selection, subject, others);
        bindings.retain(|binding| !self.instance(binding[&subject]).destroyed);
        bindings
    }

    pub(super) fn firsts(&self, selection: &Selection, subjects: &[SubjectId]) -> Binding {
        subjects.iter().filter_map(|&subject| Some((subject, *self.selected(selection, subject).first()?))).collect()
    }

    /// Every combination of living instances. A family means the same instance as the first of its members that is read.
    pub(super) fn combinations(&self, selection: &Selection, reads: &[SubjectId]) -> Vec<Binding> {
        let member_read = |family: SubjectId| reads.iter().copied().find(|&other| self.is_member(other, family));
        let mut all = vec![Binding::new()];
        for (at, &subject) in reads.iter().enumerate() {
            if member_read(subject).is_some() || reads[..at].contains(&subject) {
                continue;
            }
            let mut longer = Vec::new();
            for binding in &all {
                for instance in self.selected_and_living(selection, subject) {
                    let mut binding = binding.clone();
                    binding.insert(subject, instance);
                    longer.push(binding);
                }
            }
            all = longer;
        }
        for &family in reads {
            let Some(member) = member_read(family) else { continue };
            for binding in &mut all {
                binding.insert(family, binding[&member]);
            }
        }
        all
    }
}
