//! Running one clause for many instances: pairing, combining, filtering and picking.

use crate::game::Context;
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Kernel, KernelKind, Op, SubjectId};

#[derive(Default)]
pub(crate) struct Buffers {
    /// One for each of the kernel's subjects.
    roles: Vec<Role>,
    pub kept: Vec<Instance>,
}

#[derive(Default)]
struct Role {
    instances: Vec<Instance>,
    /// In a combination: the earlier or later role that this one is the same instance as.
    same_as: Option<usize>,
    at: usize,
    passed: Vec<bool>,
}

impl World {
    /// Gives whether the clause holds. An action always does.
    #[inline(never)]
    pub(crate) fn run_kernel(&mut self, context: &Context<'_>, kernel: u32) -> Result<bool, Limit> {
        let kernel = &context.code.kernels[kernel as usize];
        if let Some(holds) = self.run_in_columns(context, kernel)? {
            return Ok(holds);
        }
        let mut buffers = std::mem::take(&mut self.scratch.kernel);
        if buffers.roles.len() < kernel.subjects.len() {
            buffers.roles.resize_with(kernel.subjects.len(), Role::default);
        }
        buffers.kept.clear();
        let holds = self.run_one_by_one(context, kernel, &mut buffers);
        self.scratch.kernel = buffers;
        holds
    }

    fn run_one_by_one(&mut self, context: &Context<'_>, kernel: &Kernel, buffers: &mut Buffers) -> Result<bool, Limit> {
        match kernel.kind {
            KernelKind::Act => return self.run_paired(context, kernel, buffers, |_, _, _| {}).map(|()| true),
            KernelKind::Meet { other, offset, meeting } => {
                return self.meet(context, kernel, buffers, other, offset, meeting);
            }
            KernelKind::Filter => self.run_paired(context, kernel, buffers, |_, kept, instance| kept.push(instance))?,
            KernelKind::PickLowest { key } => {
                let mut lowest = 0.0;
                self.run_paired(context, kernel, buffers, |world, kept, instance| {
                    if kept.is_empty() || world.decimals[key as usize] < lowest {
                        lowest = world.decimals[key as usize];
                        kept.clear();
                        kept.push(instance);
                    }
                })?;
            }
            KernelKind::Combine => self.combine(context, kernel, buffers)?,
        }
        let narrowed = if kernel.kind == KernelKind::Combine { &kernel.subjects[..] } else { &kernel.subjects[..1] };
        if !buffers.kept.is_empty() {
            self.narrow(context.game, narrowed, &mut buffers.kept)?;
        }
        Ok(!buffers.kept.is_empty())
    }

    /// Gives whether no test in it was false.
    pub(crate) fn run_body(&mut self, context: &Context<'_>, body: &[Op]) -> Result<bool, Limit> {
        let mut pc = 0;
        loop {
            pc = self.run_simple(body, pc);
            let Some(op) = body.get(pc) else { return Ok(pc == body.len()) };
            pc = self.compute(context, op)?.map_or(pc + 1, |target| target as usize);
        }
    }

    /// Runs the body for each instance of the first subject, with the others' instances in turn, and
    /// tells `passed` of those for which it holds.
    pub(crate) fn run_paired(
        &mut self,
        context: &Context<'_>,
        kernel: &Kernel,
        buffers: &mut Buffers,
        mut passed: impl FnMut(&World, &mut Vec<Instance>, Instance),
    ) -> Result<(), Limit> {
        let game = context.game;
        let count = self.selected_count(game, kernel.subjects[0]);
        self.charge(count * instance_work(kernel))?;
        for (role, &subject) in buffers.roles.iter_mut().zip(&kernel.subjects) {
            role.instances.clear();
            self.list_selected(game, subject, count, &mut role.instances);
        }
        let (lead, partners) = buffers.roles.split_at(1);
        for (turn, &instance) in lead[0].instances.iter().enumerate() {
            if kernel.kind != KernelKind::Act && !self.is_living(instance) {
                continue;
            }
            self.cursors[kernel.subjects[0] as usize] = instance;
            for (role, &subject) in partners.iter().zip(&kernel.subjects[1..]) {
                self.cursors[subject as usize] = partner(game, instance, turn, subject, &role.instances);
            }
            if self.run_body(context, &kernel.body)? {
                passed(self, &mut buffers.kept, instance);
            }
        }
        Ok(())
    }

    fn combine(&mut self, context: &Context<'_>, kernel: &Kernel, buffers: &mut Buffers) -> Result<(), Limit> {
        let game = context.game;
        let roles = &mut buffers.roles[..kernel.subjects.len()];
        let mut combinations = 1usize;
        for (role, &subject) in roles.iter_mut().zip(&kernel.subjects) {
            // A family and its member mean the same instance.
            role.same_as = kernel.subjects.iter().position(|&other| other != subject && game.is_member(other, subject));
            role.instances.clear();
            role.at = 0;
            if role.same_as.is_none() {
                self.list_selected(game, subject, usize::MAX, &mut role.instances);
                self.charge(role.instances.len())?;
                role.instances.retain(|&instance| self.is_living(instance));
                combinations = combinations.saturating_mul(role.instances.len());
            }
            role.passed.clear();
            role.passed.resize(role.instances.len(), false);
        }
        self.charge(combinations.saturating_mul(instance_work(kernel)).min(isize::MAX as usize))?;
        for _ in 0..combinations {
            for (role, &subject) in roles.iter().zip(&kernel.subjects) {
                let source = role.same_as.map_or(role, |other| &roles[other]);
                self.cursors[subject as usize] = source.instances[source.at];
            }
            let holds = self.run_body(context, &kernel.body)?;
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
        for role in roles {
            buffers.kept.extend(
                role.instances.iter().zip(&role.passed).filter(|(_, passed)| **passed).map(|(instance, _)| instance),
            );
        }
        Ok(())
    }
}

pub(crate) fn instance_work(kernel: &Kernel) -> usize {
    1 + kernel.body.len() / 8
}

/// The instance of `subject` that an action reads on its `turn`, as it acts on `instance`.
#[inline]
fn partner(game: &Game, instance: Instance, turn: usize, subject: SubjectId, selected: &[Instance]) -> Instance {
    if game.is_member(instance.object, subject) {
        instance
    } else if selected.is_empty() {
        Instance { object: game.nobody(), row: 0 }
    } else {
        selected.get(turn).copied().unwrap_or_else(|| selected[turn % selected.len()])
    }
}
