//! Writing the machine's code for a game or a probe.

mod assembler;
mod clauses;
mod events;
mod routines;
mod terms;
mod turns;
mod volatility;
mod work;

use crate::layout::Layout;
use crate::meaning::{Action, Lowered, Meaning, TermId, Trigger};
use crate::{Compiled, Event, EventId, Home, Outline, Symbols};
use assembler::{Assembler, Entries, Label};
use fastloop_program::{
    ClauseId, Code, GroupId, IndexVec, Mark, MarkId, MemoryId, Op, PerType, PhraseId, Program, Register, SubjectId,
    Type, WaitId, WholeRegister,
};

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
    routines: IndexMap<Routine, Label, FxBuildHasher>,
    memories: Memories,
    place: Place,
}

/// Events that are entered by a jump, and end by going back.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Routine {
    Triggered(Trigger),
    Body(PhraseId),
    /// The rest of an event, after a `wait`.
    Rest(WaitId),
}

/// Where the present clause stands.
#[derive(Clone, Copy, Default)]
struct Place {
    clause: ClauseId,
    group: Option<GroupId>,
    has_self: bool,
    /// What it remembers goes by `self` and by use.
    remembers_apart: bool,
}

impl Place {
    fn of(clause: ClauseId, event: &Event) -> Place {
        Place { clause, group: event.group, has_self: event.own.is_some(), remembers_apart: event.home != Home::Game }
    }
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
    own_collisions: Vec<MemoryId>,
    marks: IndexVec<MarkId, Mark>,
    activation_marks: Vec<(GroupId, MarkId)>,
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
            place: Place::default(),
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
        if self.symbols.is_self(subject) {
            self.symbols.own_subject()
        } else {
            subject.plainest(&self.symbols.subject(subject).members)
        }
    }

    fn entry(&mut self, routine: Routine) -> Label {
        *self.routines.entry(routine).or_insert_with(|| self.assembler.label())
    }

    fn routine(&mut self, trigger: Trigger) -> Label {
        self.entry(Routine::Triggered(trigger))
    }

    fn assemble(&mut self, entries: &Entries) -> [fastloop_program::Listing; 2] {
        std::mem::take(&mut self.assembler).assemble(entries, self.layout.lasting_registers.whole)
    }

    /// A probe is never stepped, so it needs no marked listing.
    fn into_probe(mut self) -> Code {
        [_, self.code.lean] = self.assemble(&Entries::default());
        self.code
    }
}

/// A game's code, with what else writing it has settled.
pub(crate) struct Written {
    code: Code,
    memories: Memories,
    waits: IndexVec<WaitId, ClauseId>,
}

/// The frame's own events come first, then each routine's.
pub(crate) fn game(game: &Compiled, program: &Program) -> Written {
    let Compiled { symbols, layout, outline, .. } = game;
    let mut untriggered = Vec::new();
    let mut by_trigger: BTreeMap<Trigger, Vec<EventId>> = BTreeMap::new();
    for &root in &outline.roots {
        match outline.event(root).trigger {
            Some(trigger) => by_trigger.entry(trigger).or_default().push(root),
            None => untriggered.push(root),
        }
    }
    let mut writer = events::Writer::new(Emitter::new(symbols, layout), outline, program);
    writer.emitter.assembler.ops.reserve(8 * outline.clauses.len());
    writer.emitter.code.kernels.reserve(outline.clauses.len());
    let loops = symbols.loops.iter().map(|(_, id)| writer.emitter.routine(Trigger::Loop(id))).collect();
    // Triggers sort in the order in which a frame runs them.
    for (&trigger, events) in &by_trigger {
        match trigger {
            Trigger::StartOfLevel => writer.roots_unless(events, |target| Op::SkipUnlessFirstFrame { target }),
            Trigger::Press(control) => writer.roots_unless(events, |target| Op::SkipUnlessPressed { control, target }),
            Trigger::EndOfFrame => {}
            Trigger::Loop(_) | Trigger::Each(..) | Trigger::Call(_) => _ = writer.emitter.routine(trigger),
        }
    }
    if outline.clauses.iter().any(|clause| matches!(clause.action(), Some(Action::Wait { .. }))) {
        writer.emitter.op(Op::NextWait);
    }
    writer.roots(&untriggered);
    writer.roots(by_trigger.get(&Trigger::EndOfFrame).map_or(&[], Vec::as_slice));
    writer.emitter.op(Op::Halt);
    // A body that the game does not use is written too, so that every clause has its place in the listing.
    for phrase in outline.bodies.indices() {
        writer.emitter.entry(Routine::Body(phrase));
    }
    writer.routines(&by_trigger);

    let events::Writer { mut emitter, waits, .. } = writer;
    let entries = Entries { loops, waits: waits.indices().map(|wait| emitter.entry(Routine::Rest(wait))).collect() };
    let [marked, lean] = emitter.assemble(&entries);
    let code = Code { marked, lean, clause_count: outline.clauses.len() as u32, ..emitter.code };
    Written { code, memories: emitter.memories, waits }
}

impl Written {
    pub fn put_into(self, program: &mut Program, game: &Compiled) {
        let Written { code, memories, waits } = self;
        let Compiled { symbols, layout, outline, sources, .. } = game;
        program.code = code;
        routines::Describer { symbols, layout, outline, sources }.describe(program, &waits);
        for (group, register) in memories.activations {
            program.groups[group].activation_registers.push(register);
        }
        for (group, mark) in memories.activation_marks {
            program.groups[group].activation_marks.push(mark);
        }
        program.marks = memories.marks;
        program.own_collision_memories = memories.own_collisions;
        program.once_registers = memories.once;
        program.streak_registers = memories.streaks;
        program.collision_memories = memories.collisions;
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
pub(crate) fn conditions(symbols: &Symbols, layout: &Layout, outline: &Outline, all: &[Lowered]) -> (Code, Register) {
    let mut emitter = Emitter::new(symbols, layout);
    let failed = emitter.assembler.label();
    for lowered in all {
        if let Meaning::Condition(condition) = &lowered.meaning {
            emitter.free_temporaries();
            emitter.condition(lowered, condition, failed);
        }
    }
    let result = emitter.temporary(Type::Whole);
    emitter.op(Op::SetWhole { to: result.whole(), value: 1 });
    emitter.op(Op::Halt);
    emitter.assembler.place(failed);
    emitter.op(Op::SetWhole { to: result.whole(), value: 0 });
    emitter.op(Op::Halt);
    let mut writer = events::Writer::of_probe(emitter, outline);
    writer.routines(&BTreeMap::new());
    (writer.emitter.into_probe(), result)
}
