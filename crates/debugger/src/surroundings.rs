//! What the present moment holds beside globals and instances: `self`, locals, and the events that are waiting.

use crate::{Debugger, Identity};
use fastloop_compiler::VariableKind;
use fastloop_program::{ClauseId, Value, Wait, name_key};
use fastloop_runtime::{Instance, Nesting};

#[derive(Clone, Debug, PartialEq)]
pub struct Local {
    pub name: String,
    pub is_parameter: bool,
    pub value: Value,
}

/// The rest of one event, put off.
#[derive(Clone, Debug, PartialEq)]
pub struct WaitingEvent {
    /// Its `wait`.
    pub clause: ClauseId,
    /// How many frames must still end before it runs.
    pub frames_left: i32,
    pub own: Option<Identity>,
    /// Its `self` is frozen, so the count stands still.
    pub is_held: bool,
    /// The locals that it will read.
    pub locals: Vec<(String, Value)>,
}

impl Debugger {
    /// `self` at the present clause, if that has one.
    pub fn own(&self) -> Option<Instance> {
        self.history.clauses.own(self.clause()?).and(self.world.own())
    }

    /// Those that the present clause can name, the outermost first.
    pub fn locals(&self) -> Vec<Local> {
        let Some(clause) = self.clause() else { return Vec::new() };
        let game = &self.loaded().compiled;
        let mut locals: Vec<Local> = Vec::new();
        for (name, variable) in game.outline.locals_at(clause, &game.symbols) {
            locals.retain(|outer| name_key(&outer.name) != name_key(&name.text));
            let register = game.register(variable);
            // After a wait, those that the rest of the event does not read are gone.
            if self.present_wait().is_some_and(|wait| {
                let is_from_before = name.span < game.outline.clause(wait.clause).span;
                is_from_before && wait.kept.iter().all(|&(_, kept)| kept != register)
            }) {
                continue;
            }
            let is_parameter = game.symbols.variable(variable).kind == VariableKind::Parameter;
            locals.push(Local { name: name.text.clone(), is_parameter, value: self.world.register(register) });
        }
        locals
    }

    fn present_wait(&self) -> Option<&Wait> {
        let innermost = self.world.callers().into_iter().rfind(|caller| caller.nesting != Nesting::Repeat)?;
        if let Nesting::Wait(wait) = innermost.nesting { Some(&self.world.program().waits[wait]) } else { None }
    }

    /// The oldest first.
    pub fn waiting(&self) -> impl Iterator<Item = WaitingEvent> {
        let world = &self.world;
        world.waiting().map(move |waiting| {
            let wait = &world.program().waits[waiting.wait];
            let own = waiting.own(world);
            WaitingEvent {
                clause: wait.clause,
                frames_left: waiting.frames_left,
                own: own.map(|own| Identity::of(world, own)),
                is_held: own.is_some_and(|own| world.is_frozen(own)),
                locals: wait.kept.iter().map(|(name, _)| name.clone()).zip(waiting.values.iter().cloned()).collect(),
            }
        })
    }
}
