//! Running one clause for many instances, one at a time: pairing, combining, filtering and picking.

use super::Context;
use super::links::Keeper;
use crate::{Game, Instance, Limit, Listener, Notice, Watch, World};
use fastloop_program::{DecimalRegister, Kernel, KernelId, KernelKind, Link, Meeting, Offset, Op, SubjectId};

/// Whoever attends to the clause.
pub(super) type Attending<'a> = Option<&'a mut dyn Listener>;

#[derive(Default)]
pub(super) struct Buffers {
    /// One for each of the kernel's subjects.
    roles: Vec<Role>,
    kept: Vec<Instance>,
}

#[derive(Default)]
struct Role {
    instances: Vec<Instance>,
    /// In a combination: the earlier or later role that this one is the same instance as.
    same_as: Option<usize>,
    at: usize,
    passed: Vec<bool>,
}

/// Whether another subject stands for the clause's own instance. `self` is apart from every name.
#[inline]
fn is_also(game: &Game, kernel: &Kernel, instance: Instance, subject: SubjectId) -> bool {
    kernel.subjects[0] != game.program().own_subject() && game.is_member(instance.object, subject)
}

/// The same for whichever instance that is.
pub(super) fn is_always_also(game: &Game, kernel: &Kernel, subject: SubjectId) -> bool {
    let members = game.members(kernel.subjects[0]);
    !members.is_empty() && members.iter().all(|&object| game.is_member(object, subject))
}

/// A test of overlap that reads nothing of its instances has no turns.
fn has_fixed_offset(kernel: &Kernel) -> bool {
    kernel.body.iter().all(|op| matches!(op, Op::SetWhole { .. }))
}

impl World {
    /// Gives whether the clause holds. An action always does.
    #[inline(never)]
    pub(super) fn run_kernel(
        &mut self,
        context: &Context<'_>,
        id: KernelId,
        mut listener: Attending<'_>,
    ) -> Result<bool, Limit> {
        let kernel = &context.code.kernels[id];
        if let Some(holds) = self.settle_at_a_glance(context, kernel, &mut listener)? {
            return Ok(holds);
        }
        let count = self.selected_count(context.game, kernel.subjects[0]);
        self.meter.spend(kernel.start_work_among(count));
        if count == 0 {
            return Ok(kernel.kind == KernelKind::Act);
        }
        if self.suits_columns(context.game, kernel, count) {
            self.meter.charge_each(count as u64, kernel.turn_work.into())?;
            if let Some(listener) = listener {
                self.tell_of_turns(context.game, kernel, listener);
            }
            return self.run_in_columns(context, id);
        }
        if let Some(holds) = self.run_paired_natively(context, id, count)? {
            return Ok(holds);
        }
        let mut buffers = std::mem::take(&mut self.scratch.machine.by_instance);
        buffers.kept.clear();
        let holds = self.run_one_by_one(context, kernel, &mut buffers, listener);
        self.scratch.machine.by_instance = buffers;
        holds
    }

    #[inline]
    fn settle_at_a_glance(
        &mut self,
        context: &Context<'_>,
        kernel: &Kernel,
        listener: &mut Attending<'_>,
    ) -> Result<Option<bool>, Limit> {
        let Some(glance) = context.game.glance(kernel) else { return Ok(None) };
        let Some(instance) = self.only_selected(context.game, kernel.subjects[0]) else { return Ok(None) };
        self.cursors[kernel.subjects[0]] = instance;
        if !kernel.body.is_empty() {
            self.run_body(context, &kernel.body)?;
        }
        if !self.is_apart(context.game, instance, self.offset(glance.offset), glance.others) {
            return Ok(None);
        }
        if let Some(listener) = listener.as_mut().filter(|_| !has_fixed_offset(kernel)) {
            listener.notice(Notice::Turn, self);
        }
        self.meter.spend(glance.work);
        Ok(Some(glance.holds))
    }

    /// Appends, for each turn of a clause that pairs its subjects, the instance of each. Gives the number of turns.
    pub(super) fn list_turns(
        &mut self,
        game: &Game,
        kernel: &Kernel,
        bindings: &mut Vec<Instance>,
    ) -> Result<usize, Limit> {
        let mut roles = std::mem::take(&mut self.scratch.machine.by_instance.roles);
        let listing = self.list_roles(game, kernel, &mut roles);
        self.meter.spend(listing);
        let listed = roles[0].instances.len();
        self.meter.charge_each(listed as u64, kernel.subjects.len() as u64)?;
        self.reserve(2 * listed * kernel.subjects.len() * size_of::<Instance>())?;
        let mut turns = 0;
        for turn in 0..listed {
            if self.bind_turn(game, kernel, &roles, turn) {
                bindings.extend(kernel.subjects.iter().map(|&subject| self.cursors[subject]));
                turns += 1;
            }
        }
        self.scratch.machine.by_instance.roles = roles;
        Ok(turns)
    }

    /// Over columns no turn can see another's changes, so they can all be told before any is taken.
    fn tell_of_turns(&mut self, game: &Game, kernel: &Kernel, listener: &mut dyn Listener) {
        let mut roles = Vec::new();
        self.list_roles(game, kernel, &mut roles);
        for turn in 0..roles[0].instances.len() {
            if self.bind_turn(game, kernel, &roles, turn) {
                listener.notice(Notice::Turn, self);
            }
        }
    }

    fn run_one_by_one(
        &mut self,
        context: &Context<'_>,
        kernel: &Kernel,
        buffers: &mut Buffers,
        listener: Attending<'_>,
    ) -> Result<bool, Limit> {
        let Buffers { roles, kept } = buffers;
        let lead = &kernel.subjects[..1];
        let is_filter = kernel.kind == KernelKind::Combine && self.has_fixed_partners(context.game, kernel);
        match if is_filter { KernelKind::Filter } else { kernel.kind } {
            KernelKind::Act => {
                self.run_paired(context, kernel, roles, listener, |_, _| {})?;
                Ok(true)
            }
            KernelKind::Filter => {
                self.run_paired(context, kernel, roles, listener, |_, instance| kept.push(instance))?;
                self.narrow_to_some(context.game, lead, kept)
            }
            KernelKind::PickLowest { key } => {
                kept.extend(self.find_lowest(context, kernel, key, roles, listener)?);
                self.narrow_to_some(context.game, lead, kept)
            }
            KernelKind::Combine => {
                self.combine(context, kernel, buffers, listener)?;
                self.narrow_to_some(context.game, &kernel.subjects, &mut buffers.kept)
            }
            KernelKind::Meet { other, offset, meeting } => {
                self.run_meeting(context, kernel, (other, offset, meeting), roles, listener)
            }
            KernelKind::Link { other, link: Link::Attached, negated } => {
                self.keep_attached(context.game, Keeper::new(context.game, [lead[0], other], negated, kept))
            }
            KernelKind::Link { other, link: Link::Neighbour, negated } => {
                self.keep_neighbours(context.game, Keeper::new(context.game, [lead[0], other], negated, kept))
            }
            KernelKind::Link { other, link: Link::Sight { within, askers }, negated } => {
                let mut links = std::mem::take(&mut self.scratch.machine.links);
                links.lookers.clear();
                self.run_paired(context, kernel, roles, listener, |world, instance| {
                    links.lookers.push(world.looker(instance, within, askers));
                })?;
                let keeper = Keeper::new(context.game, [lead[0], other], negated, kept);
                let holds = self.keep_seen(context.game, keeper, &mut links);
                self.scratch.machine.links = links;
                holds
            }
        }
    }

    /// Gives whether no test in it was false.
    pub(super) fn run_body(&mut self, context: &Context<'_>, body: &[Op]) -> Result<bool, Limit> {
        let mut no_watch = std::mem::ManuallyDrop::new(Watch::default());
        let mut pc = 0;
        loop {
            pc = self.run_inner_loop::<false, false>(body, pc, u64::MAX, &mut no_watch);
            let Some(op) = body.get(pc) else { return Ok(pc == body.len()) };
            pc = match self.call_out(context, op)? {
                Some(target) => target.index(),
                None => pc + 1,
            };
        }
    }

    /// Lists as many instances of each subject as pairing can use. Gives the work done.
    fn list_roles(&mut self, game: &Game, kernel: &Kernel, roles: &mut Vec<Role>) -> usize {
        if roles.len() < kernel.subjects.len() {
            roles.resize_with(kernel.subjects.len(), Role::default);
        }
        let mut most = usize::MAX;
        let mut work = self.prepare_partners(game, kernel);
        for (role, &subject) in roles.iter_mut().zip(&kernel.subjects) {
            role.instances.clear();
            if most == usize::MAX || !is_always_also(game, kernel, subject) {
                work += self.list_selected(game, subject, most, &mut role.instances);
            }
            if most == usize::MAX {
                most = role.instances.len();
            }
        }
        work
    }

    /// The rule of pairing. Gives false if the turn is left out, as a destroyed instance passes no test.
    #[inline]
    fn bind_turn(&mut self, game: &Game, kernel: &Kernel, roles: &[Role], turn: usize) -> bool {
        let instance = roles[0].instances[turn];
        if kernel.kind != KernelKind::Act && !self.is_living(instance) {
            return false;
        }
        self.cursors[kernel.subjects[0]] = instance;
        for (role, &subject) in roles[1..].iter().zip(&kernel.subjects[1..]) {
            self.cursors[subject] = if is_also(game, kernel, instance, subject) {
                instance
            } else if let Some(&partner) = role.instances.get(turn) {
                partner
            } else if role.instances.is_empty() {
                Instance { object: game.nobody(), row: 0 }
            } else {
                role.instances[turn % role.instances.len()]
            };
        }
        if !kernel.attachments.is_empty() {
            self.bind_partners(game, kernel, instance);
        }
        true
    }

    /// The same for a first turn, where there are no attachments.
    #[inline]
    pub(super) fn bind_only_turn(&mut self, game: &Game, kernel: &Kernel, instance: Instance) {
        self.cursors[kernel.subjects[0]] = instance;
        for &subject in &kernel.subjects[1..] {
            self.cursors[subject] =
                if is_also(game, kernel, instance, subject) { instance } else { self.first_selected(game, subject) };
        }
    }

    /// Runs the body for each instance of the first subject, with the others' instances in turn, and
    /// tells `passed` of those for which it holds.
    fn run_paired(
        &mut self,
        context: &Context<'_>,
        kernel: &Kernel,
        roles: &mut Vec<Role>,
        mut listener: Attending<'_>,
        mut passed: impl FnMut(&mut World, Instance),
    ) -> Result<(), Limit> {
        let listing = self.list_roles(context.game, kernel, roles);
        self.meter.spend(listing);
        self.meter.charge_each(roles[0].instances.len() as u64, kernel.work_of_lone_turn() as u64)?;
        for (turn, &instance) in roles[0].instances.iter().enumerate() {
            if !self.bind_turn(context.game, kernel, roles, turn) {
                continue;
            }
            if let Some(listener) = &mut listener {
                listener.notice(Notice::Turn, self);
            }
            if self.run_body(context, &kernel.body)? {
                passed(self, instance);
            }
            self.meter.charge(0)?;
        }
        Ok(())
    }

    /// A tie goes to the first.
    fn find_lowest(
        &mut self,
        context: &Context<'_>,
        kernel: &Kernel,
        key: DecimalRegister,
        roles: &mut Vec<Role>,
        listener: Attending<'_>,
    ) -> Result<Option<Instance>, Limit> {
        let mut lowest: Option<(f64, Instance)> = None;
        self.run_paired(context, kernel, roles, listener, |world, instance| {
            let key = world.state.registers.decimals[key];
            if lowest.is_none_or(|(lowest, _)| key < lowest) {
                lowest = Some((key, instance));
            }
        })?;
        Ok(lowest.map(|(_, instance)| instance))
    }

    fn run_meeting(
        &mut self,
        context: &Context<'_>,
        kernel: &Kernel,
        (other, offset, meeting): (SubjectId, Offset, Meeting),
        roles: &mut Vec<Role>,
        listener: Attending<'_>,
    ) -> Result<bool, Limit> {
        let game = context.game;
        let sides = [kernel.subjects[0], other];
        let mut buffers = self.scratch.collision.meeting.take().unwrap_or_default();
        let firsts = &mut buffers.firsts.bodies;
        firsts.clear();
        if has_fixed_offset(kernel) {
            self.run_body(context, &kernel.body)?;
            self.gather_firsts(game, sides, self.offset(offset), meeting, firsts)?;
        } else {
            self.run_paired(context, kernel, roles, listener, |world, instance| {
                firsts.push(world.body(game, instance, world.offset(offset)));
            })?;
        }
        let holds = self.meet(game, sides, meeting, &mut buffers);
        self.scratch.collision.meeting = Some(buffers);
        holds
    }

    fn combine(
        &mut self,
        context: &Context<'_>,
        kernel: &Kernel,
        buffers: &mut Buffers,
        mut listener: Attending<'_>,
    ) -> Result<(), Limit> {
        if buffers.roles.len() < kernel.subjects.len() {
            buffers.roles.resize_with(kernel.subjects.len(), Role::default);
        }
        let roles = &mut buffers.roles[..kernel.subjects.len()];
        let combinations = self.list_living_roles(context.game, kernel, roles)?;
        self.meter.charge_each(combinations, u64::from(kernel.turn_work) + 1)?;
        for _ in 0..combinations {
            for (role, &subject) in roles.iter().zip(&kernel.subjects) {
                let source = role.same_as.map_or(role, |other| &roles[other]);
                self.cursors[subject] = source.instances[source.at];
            }
            if let Some(listener) = &mut listener {
                listener.notice(Notice::Turn, self);
            }
            let holds = self.run_body(context, &kernel.body)?;
            self.meter.charge(0)?;
            // The roles count up like the digits of a number.
            let mut carry = true;
            for role in roles.iter_mut().rev().filter(|role| role.same_as.is_none()) {
                role.passed[role.at] |= holds;
                role.at += usize::from(carry);
                carry = role.at == role.instances.len();
                if carry {
                    role.at = 0;
                }
            }
        }
        for (role, &subject) in roles.iter().zip(&kernel.subjects) {
            // `self` is apart from every name, so it is never among those that a name keeps.
            if subject == context.game.program().own_subject() {
                continue;
            }
            for (&instance, &passed) in role.instances.iter().zip(&role.passed) {
                if passed {
                    buffers.kept.push(instance);
                }
            }
        }
        Ok(())
    }

    /// Gives the number of combinations.
    fn list_living_roles(&mut self, game: &Game, kernel: &Kernel, roles: &mut [Role]) -> Result<u64, Limit> {
        let mut combinations = 1u64;
        for (role, &subject) in roles.iter_mut().zip(&kernel.subjects) {
            // A family and its member mean the same instance.
            let is_its_member = |&other: &SubjectId| {
                other != subject && game.program().as_object(other).is_some_and(|it| game.is_member(it, subject))
            };
            role.same_as = kernel.subjects.iter().position(is_its_member);
            role.instances.clear();
            role.at = 0;
            if role.same_as.is_none() {
                let ordering = self.list_selected(game, subject, usize::MAX, &mut role.instances);
                self.meter.charge(role.instances.len() + ordering)?;
                role.instances.retain(|&instance| self.is_living(instance));
                combinations = combinations.saturating_mul(role.instances.len() as u64);
            }
            role.passed.clear();
            role.passed.resize(role.instances.len(), false);
        }
        Ok(combinations)
    }
}
