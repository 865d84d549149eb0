//! Writing the machine's code for a game or a probe.

mod assembler;
mod clauses;
mod events;
mod terms;
mod volatility;
mod work;

use crate::layout::Layout;
use crate::meaning::{Lowered, Meaning, TermId, Trigger};
use crate::{EventId, Outline, Symbols};
use assembler::{Assembler, Label};
use fastloop_program::{Code, Function, GroupId, Loop, Op, PerType, Program, Register, SubjectId, Type, WholeRegister};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::collections::BTreeMap;

/// Writes one clause at a time.
struct Emitter<'a> {
    symbols: &'a Symbols,
    layout: &'a Layout,
    assembler: Assembler,
    code: Code,
    /// The next free temporary of each type. None is used twice in a clause, so that a kernel can run
    /// an instruction at a time over many instances.
    temporaries: PerType<u32>,
    /// Where the events of each loop and function start.
    routines: IndexMap<Trigger, Label, FxBuildHasher>,
    memories: Memories,
}

/// What has been given out to the conditions that remember.
#[derive(Default)]
struct Memories {
    registers: usize,
    once: Vec<WholeRegister>,
    /// A group, and a register to clear when it is switched on.
    activations: Vec<(GroupId, WholeRegister)>,
    streaks: Vec<WholeRegister>,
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
            routines: IndexMap::default(),
            memories: Memories::default(),
        }
    }

    fn op(&mut self, op: Op) {
        self.assembler.op(op);
    }

    fn temporary(&mut self, kind: Type) -> Register {
        let index = self.temporaries[kind];
        self.temporaries[kind] += 1;
        self.code.registers[kind] = self.code.registers[kind].max(index + 1);
        Register { kind, index }
    }

    fn free_temporaries(&mut self) {
        self.temporaries = self.layout.lasting_registers;
    }

    fn plain(&self, subject: SubjectId) -> SubjectId {
        subject.plainest(&self.symbols.subject(subject).members)
    }

    fn routine(&mut self, trigger: Trigger) -> Label {
        *self.routines.entry(trigger).or_insert_with(|| self.assembler.label())
    }

    fn assemble(&self, with_markers: bool, loop_entries: &[Label]) -> fastloop_program::Listing {
        self.assembler.assemble(with_markers, loop_entries, self.layout.lasting_registers.whole)
    }

    /// A probe is never stepped, so it needs no marked listing.
    fn into_probe(mut self) -> Code {
        self.code.lean = self.assemble(false, &[]);
        self.code
    }
}

/// The frame's own events come first, then each loop's and each function's.
pub(crate) fn game(program: &mut Program, symbols: &Symbols, layout: &Layout, outline: &Outline) {
    let mut untriggered = Vec::new();
    let mut by_trigger: BTreeMap<Trigger, Vec<EventId>> = BTreeMap::new();
    for &root in &outline.roots {
        match outline.event(root).trigger {
            Some(trigger) => by_trigger.entry(trigger).or_default().push(root),
            None => untriggered.push(root),
        }
    }
    let mut writer = events::Writer::new(Emitter::new(symbols, layout), outline, program);
    writer.emitter.assembler.ops.reserve(6 * outline.clauses.len());
    let loop_entries: Vec<_> = symbols.loops.iter().map(|(_, id)| writer.emitter.routine(Trigger::Loop(id))).collect();
    // Triggers sort in the order in which a frame runs them.
    for (&trigger, events) in &by_trigger {
        match trigger {
            Trigger::StartOfLevel => writer.roots_unless(events, |target| Op::SkipUnlessFirstFrame { target }),
            Trigger::Press(control) => writer.roots_unless(events, |target| Op::SkipUnlessPressed { control, target }),
            Trigger::Loop(_) | Trigger::Each(..) | Trigger::Call(_) => _ = writer.emitter.routine(trigger),
        }
    }
    writer.roots(&untriggered);
    writer.emitter.op(Op::Halt);
    // Writing one routine may name another that has no events.
    let mut written = 0;
    while let Some((&trigger, &entry)) = writer.emitter.routines.get_index(written) {
        writer.routine(trigger, entry, by_trigger.get(&trigger).map_or(&[], Vec::as_slice));
        written += 1;
    }

    let emitter = writer.emitter;
    let marked = emitter.assemble(true, &loop_entries);
    let lean = emitter.assemble(false, &loop_entries);
    program.code = Code { marked, lean, clause_count: outline.clauses.len() as u32, ..emitter.code };
    describe_routines(program, symbols, layout);
    for (group, register) in emitter.memories.activations {
        program.groups[group].activation_registers.push(register);
    }
    program.once_registers = emitter.memories.once;
    program.streak_registers = emitter.memories.streaks;
    program.collision_memories = emitter.memories.collisions;
}

fn describe_routines(program: &mut Program, symbols: &Symbols, layout: &Layout) {
    for (name, id) in symbols.loops.iter() {
        program.loops.push(Loop { name: name.text.clone(), index_register: layout.loop_index(id) });
    }
    for (name, id) in symbols.functions.iter() {
        let parameters = symbols.parameters[id].iter().flatten().map(|&variable| layout.register(variable)).collect();
        program.functions.push(Function { name: name.text.clone(), parameters });
    }
}

/// Code that works out one term from each subject's first selected instance.
pub(crate) fn expression(symbols: &Symbols, layout: &Layout, lowered: &Lowered, term: TermId) -> (Code, Register) {
    let mut emitter = Emitter::new(symbols, layout);
    emitter.bind_firsts(lowered);
    let result = emitter.value(&lowered.terms, term);
    emitter.op(Op::Halt);
    (emitter.into_probe(), result)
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
    let result = emitter.temporary(Type::Whole);
    emitter.op(Op::SetWhole { to: result.whole(), value: 1 });
    emitter.op(Op::Halt);
    emitter.assembler.place(failed);
    emitter.op(Op::SetWhole { to: result.whole(), value: 0 });
    emitter.op(Op::Halt);
    (emitter.into_probe(), result)
}
