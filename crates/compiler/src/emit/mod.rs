//! Writing the machine's code for a game or a probe.

mod assembler;
mod clauses;
mod events;
mod fusion;
mod terms;
mod volatility;

use crate::layout::Layout;
use crate::meaning::{Lowered, Meaning, TermId, Trigger};
use crate::{EventId, Outline, Symbols};
use assembler::{Assembler, Label};
use fastloop_program::{
    Code, ControlState, Function, Loop, Op, Program, Register, SubjectId, Type, WrappingRange, register,
};
use std::collections::BTreeMap;

/// Writes one clause at a time.
struct Emitter<'a> {
    symbols: &'a Symbols,
    layout: &'a Layout,
    assembler: Assembler,
    code: Code,
    /// The next free temporary of each type. None is used twice in a clause, so that a kernel can run
    /// an instruction at a time over many instances.
    temporaries: [u32; 3],
    /// Where the events of each loop and function start.
    routines: BTreeMap<Trigger, Label>,
    memories: Memories,
}

/// What has been given out to the conditions that remember.
#[derive(Default)]
struct Memories {
    registers: u32,
    once: Vec<u32>,
    /// A group, and a register to clear when it is switched on.
    activations: Vec<(u32, u32)>,
    streaks: Vec<u32>,
    collisions: u32,
}

impl<'a> Emitter<'a> {
    fn new(symbols: &'a Symbols, layout: &'a Layout) -> Self {
        let lasting = layout.lasting_registers;
        Emitter {
            symbols,
            layout,
            assembler: Assembler::default(),
            code: Code { lasting_registers: lasting, registers: lasting, ..Code::default() },
            temporaries: lasting,
            routines: BTreeMap::new(),
            memories: Memories::default(),
        }
    }

    fn op(&mut self, op: Op) {
        self.assembler.op(op);
    }

    fn temporary(&mut self, kind: Type) -> u32 {
        let next = &mut self.temporaries[kind as usize];
        *next += 1;
        self.code.registers[kind as usize] = self.code.registers[kind as usize].max(*next);
        *next - 1
    }

    fn free_temporaries(&mut self) {
        self.temporaries = self.layout.lasting_registers;
    }

    /// A family of one is that object, which is quicker to reach.
    fn plain(&self, subject: SubjectId) -> SubjectId {
        if let [only] = self.symbols.subject(subject).members[..] { only } else { subject }
    }

    fn routine(&mut self, trigger: Trigger) -> Label {
        *self.routines.entry(trigger).or_insert_with(|| self.assembler.label())
    }

    fn finish(mut self, loop_entries: &[Label]) -> (Code, Memories) {
        let first_temporary = self.layout.lasting_registers[Type::Whole as usize];
        self.code.marked = self.assembler.assemble(true, loop_entries, first_temporary);
        self.code.lean = self.assembler.assemble(false, loop_entries, first_temporary);
        (self.code, self.memories)
    }
}

/// The frame's own events come first, then each loop's and each function's.
pub(crate) fn game(program: &mut Program, symbols: &Symbols, layout: &Layout, outline: &Outline) {
    let mut by_trigger: BTreeMap<Option<Trigger>, Vec<EventId>> = BTreeMap::new();
    outline.roots.iter().for_each(|&root| by_trigger.entry(outline.event(root).trigger).or_default().push(root));
    let mut writer = events::Writer::new(Emitter::new(symbols, layout), outline, program);
    let loop_entries: Vec<_> =
        (0..symbols.loops.len() as u32).map(|id| writer.emitter.routine(Trigger::Loop(id))).collect();

    for (trigger, events) in &by_trigger {
        let target = writer.emitter.assembler.label();
        match *trigger {
            Some(Trigger::StartOfLevel) => {
                writer.emitter.op(Op::UnlessWithin { a: register::FRAME, range: WrappingRange::only(1), target })
            }
            Some(Trigger::Press(control)) => {
                writer.emitter.op(Op::UnlessControl { control, state: ControlState::Pressed, negated: false, target })
            }
            Some(routine) => {
                writer.emitter.routine(routine);
                continue;
            }
            None => continue,
        }
        writer.roots(events);
        writer.emitter.assembler.place(target);
    }
    writer.roots(by_trigger.get(&None).map_or(&[], Vec::as_slice));
    writer.emitter.op(Op::Halt);

    // Writing one routine may name another that has no events.
    let mut written = std::collections::BTreeSet::new();
    while written.len() < writer.emitter.routines.len() {
        for (trigger, entry) in writer.emitter.routines.clone() {
            if written.insert(trigger) {
                writer.routine(trigger, entry, by_trigger.get(&Some(trigger)).map_or(&[], Vec::as_slice));
            }
        }
    }

    let (code, memories) = writer.emitter.finish(&loop_entries);
    program.code = code;
    program.loops = symbols
        .loops
        .iter()
        .map(|(name, id)| Loop { name: name.text.clone(), index_register: layout.loop_index(id) })
        .collect();
    let parameters =
        |id: u32| symbols.parameters[id as usize].iter().flatten().map(|&variable| layout.register(variable)).collect();
    program.functions = symbols
        .functions
        .iter()
        .map(|(name, id)| Function { name: name.text.clone(), parameters: parameters(id) })
        .collect();
    memories
        .activations
        .iter()
        .for_each(|&(group, register)| program.groups[group as usize].activation_registers.push(register));
    (program.once_registers, program.streak_registers, program.collision_memories) =
        (memories.once, memories.streaks, memories.collisions);
}

/// Code that works out one term from each subject's first selected instance.
pub(crate) fn expression(symbols: &Symbols, layout: &Layout, lowered: &Lowered, term: TermId) -> (Code, Register) {
    let mut emitter = Emitter::new(symbols, layout);
    emitter.bind_firsts(lowered);
    let result = emitter.value(&lowered.terms, term);
    emitter.op(Op::Halt);
    (emitter.finish(&[]).0, result)
}

/// Code that gives 1 if the conditions hold as one event, and 0 if not.
pub(crate) fn conditions(symbols: &Symbols, layout: &Layout, all: &[Lowered]) -> (Code, Register) {
    let mut emitter = Emitter::new(symbols, layout);
    let failed = emitter.assembler.label();
    for lowered in all {
        if let Meaning::Condition(condition) = &lowered.meaning {
            emitter.free_temporaries();
            emitter.condition(lowered, condition, None, failed);
        }
    }
    let to = emitter.temporary(Type::Whole);
    for value in [1, 0] {
        emitter.op(Op::SetWhole { to, value });
        emitter.op(Op::Halt);
        if value == 1 {
            emitter.assembler.place(failed);
        }
    }
    (emitter.finish(&[]).0, Register { kind: Type::Whole, index: to })
}
