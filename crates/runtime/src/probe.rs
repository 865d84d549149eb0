//! Reading a world through code compiled after the game: watches, checks and breakpoint conditions.

use crate::game::Context;
use crate::machine::Unobserved;
use crate::natives::{self, Native};
use crate::{Instance, Limit, World};
use fastloop_program::{Code, Register, Senses, SubjectId, Value};

/// An expression, or conditions that give 1 if they hold, for the worlds of one program.
#[derive(Clone)]
pub struct Probe {
    code: Code,
    natives: Vec<Native>,
    result: Register,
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
        Probe { natives: natives::link(&code), code, result }
    }

    pub fn senses(&self) -> Senses {
        self.code.senses
    }
}

impl World {
    /// Changes nothing that the game can see.
    pub fn evaluate(&mut self, probe: &Probe, scope: Scope) -> Result<Value, Limit> {
        let [wholes, decimals, texts] = probe.code.registers.map(|count| count as usize);
        self.wholes.resize(self.wholes.len().max(wholes), 0);
        self.decimals.resize(self.decimals.len().max(decimals), 0.0);
        self.texts.resize(self.texts.len().max(texts), String::new());

        let game = self.game.clone();
        let (checkpoint, random, work_left) = (self.selections.checkpoint(), self.state.random, self.work_left);
        self.work_left = self.work_limit;
        match scope {
            Scope::Fresh => self.selections.start_afresh(),
            Scope::Present => {}
            Scope::Only(subject, instance) => self.selections.select_only(game.members(subject), instance),
        }
        self.selections.hold();
        let context = Context { game: &game, code: &probe.code, natives: &probe.natives };
        let outcome = self.execute(context, &probe.code.lean, 0, &mut Unobserved);
        self.selections.restore(checkpoint);
        (self.state.random, self.work_left) = (random, work_left);
        outcome.map(|_| self.register(probe.result)).map_err(|(limit, _)| limit)
    }

    /// Whether a probe of conditions holds.
    pub fn holds(&mut self, probe: &Probe, scope: Scope) -> Result<bool, Limit> {
        Ok(self.evaluate(probe, scope)? != Value::Whole(0))
    }
}
