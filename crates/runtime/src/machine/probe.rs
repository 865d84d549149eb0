//! Reading a world through code compiled after the game: watches, checks and breakpoint conditions.

use super::Context;
use super::execute::Halt;
use super::turns::Own;
use super::watch::Audience;
use crate::{Instance, Limit, Watch, World};
use fastloop_program::{Address, Code, Op, Register, Senses, SubjectId, Value};
use std::sync::Arc;

/// An expression, or conditions that give 1 if they hold, for the worlds of one program.
#[derive(Clone)]
pub struct Probe {
    code: Arc<Code>,
    result: Register,
    /// Those that it binds to an instance.
    subjects: Vec<SubjectId>,
}

/// The selection that a probe starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Fresh,
    /// That of the clause which the world stands at.
    Present,
    /// The same, with just this instance of the subject selected.
    Only(SubjectId, Instance),
}

impl Probe {
    pub fn new(code: Code, result: Register) -> Probe {
        let mut subjects = Vec::new();
        for op in &code.lean.ops {
            if let Op::BindFirst { subject } = *op {
                subjects.push(subject);
            }
        }
        subjects.extend(code.kernels.iter().flat_map(|kernel| &kernel.subjects));
        Probe { code: Arc::new(code), result, subjects }
    }

    pub fn code(&self) -> &Code {
        &self.code
    }

    pub fn senses(&self) -> Senses {
        self.code.senses
    }

    /// Those whose instances it reads, in the order written.
    pub fn subjects(&self) -> &[SubjectId] {
        &self.subjects
    }
}

impl World {
    /// Changes nothing that the game can see, nor the work that it has done, even in the middle of a clause.
    pub fn evaluate(&mut self, probe: &Probe, scope: Scope) -> Result<Value, Limit> {
        self.state.registers.make_room_for(probe.code.registers);
        if let [Op::Halt] = probe.code.lean.ops[..] {
            // A global needs no code, and a search may read one after each of millions of actions.
            return Ok(self.register(probe.result));
        }
        let game = self.borrow_game();
        let checkpoint = self.selections.checkpoint();
        let depths = self.flow_depths();
        let own = self.flow.own;
        let (using, has_held) = (self.flow.using, self.flow.has_held);
        let meter = self.meter;
        let random = self.state.scene.random;
        self.scratch.machine.saved_cursors.clear();
        self.scratch.machine.saved_cursors.extend(probe.subjects.iter().map(|&subject| self.cursors[subject]));
        self.scratch.caches.swap_ledgers(&mut self.ledger);
        self.ledger.clear();
        self.scratch.caches.change_ledger();
        self.meter.refill();
        match scope {
            Scope::Fresh => _ = self.selections.start_afresh(),
            Scope::Present => {}
            Scope::Only(subject, instance) if game.program().subjects[subject].is_self => {
                self.set_own(&game, Own { instance: Some(instance), ..own });
            }
            Scope::Only(subject, instance) => self.selections.select_only(game.members(subject), instance),
        }
        self.selections.hold();

        let context = Context { game: &game, code: &probe.code, kernels: None };
        let mut audience = Audience { watch: &mut Watch::default(), listener: &mut () };
        let outcome = self.execute::<false>(context, &probe.code.lean, Address::new(0), u64::MAX, &mut audience);

        self.scratch.caches.swap_ledgers(&mut self.ledger);
        self.unwind_to(&game, depths);
        self.set_own(&game, own);
        self.flow.using = using;
        self.flow.has_held = has_held;
        for (&subject, &instance) in probe.subjects.iter().zip(&self.scratch.machine.saved_cursors) {
            self.cursors[subject] = instance;
        }
        self.state.scene.random = random;
        self.meter = meter;
        self.selections.restore(checkpoint);
        self.give_back(game);
        match outcome {
            Ok(Halt::End) => Ok(self.register(probe.result)),
            Ok(Halt::Before(..) | Halt::GaveWay(_)) => {
                unreachable!("a probe has no steps, and all the work that it may do")
            }
            Err(trouble) => Err(trouble.limit),
        }
    }

    /// Whether a probe of conditions holds.
    pub fn holds(&mut self, probe: &Probe, scope: Scope) -> Result<bool, Limit> {
        Ok(self.evaluate(probe, scope)? != Value::Whole(0))
    }
}
