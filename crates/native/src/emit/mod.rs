//! Turning instructions into Cranelift's.
//!
//! A function covers one routine or one long turn, with the small ones that it calls written out in it. The emitter goes through the
//! instructions in order, with what it [knows](knowledge) of the world at each. Every change is written to the world at
//! once, but for the work left and the parts of an expression, so that it costs little to leave at any instruction.
//!
//! At the start of a loop it takes for granted all that it knew before. If a pass proves some of that false, it keeps the
//! lesson and writes the function again.

mod built_ins;
mod cells;
mod effects;
mod formulas;
mod glances;
mod ground;
mod instances;
mod joins;
mod kernels;
mod knowledge;
mod leaving;
mod lists;
mod nesting;
mod numbers;
mod ops;
mod texts;
mod turns;
mod uses;
mod vectors;

pub(crate) use effects::changes_tables;
pub(crate) use kernels::kernel;
pub(crate) use knowledge::Kept;

use crate::profile::{NARROWED, Notes};
use crate::raw::{self, Context, VecLayout};
use crate::routines::Routines;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{
    AbiParam, Function, InstBuilder, MemFlagsData, Signature, StackSlot, StackSlotData, StackSlotKind, Type, Value,
};
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, FunctionBuilderContext, Variable};
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module};
use fastloop_program::{Code, KernelId, LevelId, ListId, ObjectId, Op, Program, limits, register};
use fastloop_runtime::Game;
use fastloop_runtime::native::{LAYOUT, Opening};
use joins::{LoopLessons, OpenLoop, Walk};
use knowledge::{Cell, Field, Knowledge, Known};
use rustc_hash::FxHashMap;
use std::collections::{BTreeSet, VecDeque};

/// Of loops and calls written out inside one another.
const DEEPEST_IN_LINE: usize = 14;
/// Each writing learns something, and a loop inside another may take one more.
const MOST_WRITINGS: usize = 24;

/// What the functions of one level share.
pub(crate) struct Unit<'a> {
    game: &'a Game,
    level: LevelId,
    notes: &'a Notes,
    routines: &'a Routines,
    vec: VecLayout,
    /// The bits of each number that the sheet declares as a constant.
    constants: FxHashMap<Cell, u64>,
    functions: FxHashMap<FunctionKey, FuncId>,
    pub module: JITModule,
    pub waiting: VecDeque<(FunctionKey, FuncId)>,
    pub kernels: BTreeSet<(KernelId, ObjectId)>,
    pub sites: Vec<Site>,
    pub lists: BTreeSet<ListId>,
    /// For a set of objects, a byte for each object and for nobody: whether it is among them.
    pub tables: FxHashMap<Vec<ObjectId>, Box<[u8]>>,
    pub size: usize,
}

/// Where a function starts, and what its callers know.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FunctionKey {
    pub start: u32,
    /// By native code, at the start of its routine. Otherwise the interpreter enters it, inside anything.
    pub is_called: bool,
    own_object: Option<ObjectId>,
    own_lives: bool,
    is_starters: bool,
}

/// What a function is inside, at some of its exits.
pub(crate) struct Site {
    pub openings: Vec<Opening<Kept>>,
    pub slot_count: usize,
}

/// What the earlier writings of a function have shown.
#[derive(Default)]
struct Lessons {
    loops: FxHashMap<(u64, u32), LoopLessons>,
    /// These are found once, at its start.
    singles: BTreeSet<ObjectId>,
    has_calls: bool,
    are_new: bool,
}

struct Emitter<'e, 'a> {
    unit: &'e mut Unit<'a>,
    lessons: &'e mut Lessons,
    builder: FunctionBuilder<'e>,
    game: &'a Game,
    program: &'a Program,
    code: &'a Code,
    notes: &'a Notes,
    routines: &'a Routines,
    context: Value,
    world: Value,
    work_left: Variable,
    slots: StackSlot,
    slot_count: u32,
    known: Knowledge,
    /// The instruction being written, and whether anything comes to this point of it.
    at: u32,
    is_live: bool,
    /// Those after it, in its listing or its kernel.
    following: &'a [Op],
    is_called: bool,
    walks: Vec<Walk>,
    loops: Vec<OpenLoop>,
    exits: leaving::Exits,
    /// While a kernel is being written.
    kernel: Option<kernels::Limits>,
    size: usize,
}

impl FunctionKey {
    pub fn entry(start: u32) -> FunctionKey {
        FunctionKey { start, is_called: false, own_object: None, own_lives: false, is_starters: false }
    }
}

impl<'a> Unit<'a> {
    pub fn new(
        game: &'a Game,
        level: LevelId,
        notes: &'a Notes,
        routines: &'a Routines,
        vec: VecLayout,
        module: JITModule,
    ) -> Self {
        let mut constants = FxHashMap::default();
        for global in game.program().globals.iter().filter(|global| global.is_constant) {
            let bits = match global.start {
                fastloop_program::Value::Whole(whole) => u64::from(whole as u32),
                fastloop_program::Value::Decimal(decimal) => decimal.to_bits(),
                fastloop_program::Value::Text(_) => continue,
            };
            constants.insert(global.register.into(), bits);
        }
        Unit {
            constants,
            game,
            level,
            notes,
            routines,
            vec,
            module,
            functions: FxHashMap::default(),
            waiting: VecDeque::new(),
            kernels: BTreeSet::new(),
            sites: Vec::new(),
            lists: BTreeSet::new(),
            tables: FxHashMap::default(),
            size: 0,
        }
    }

    fn signature(&self, parameters: &[Type], result: Type) -> Signature {
        let mut signature = self.module.make_signature();
        signature.params.extend(parameters.iter().map(|&kind| AbiParam::new(kind)));
        signature.returns.push(AbiParam::new(result));
        signature
    }

    /// It will be compiled, if it is new.
    pub fn function(&mut self, key: FunctionKey) -> FuncId {
        if let Some(&id) = self.functions.get(&key) {
            return id;
        }
        let id = self.module.declare_anonymous_function(&self.signature(&[I64], I64)).expect("it has no name to clash");
        self.functions.insert(key, id);
        self.waiting.push_back((key, id));
        id
    }
}

/// `body` is given the parameters after the context. Also gives how many instructions it wrote.
fn write<'a>(
    unit: &mut Unit<'a>,
    lessons: &mut Lessons,
    parameters: usize,
    body: impl FnOnce(&mut Emitter<'_, 'a>, &[Value]),
) -> (Function, usize) {
    let mut function = Function::new();
    function.signature = unit.signature(&vec![I64; 1 + parameters], I64);
    let mut room = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut function, &mut room);
    let start = builder.create_block();
    builder.append_block_params_for_function_params(start);
    builder.switch_to_block(start);
    let parameters = builder.block_params(start).to_vec();
    let game = unit.game;
    let mut emitter = Emitter {
        game,
        program: game.program(),
        code: &game.program().code,
        notes: unit.notes,
        routines: unit.routines,
        unit,
        lessons,
        context: parameters[0],
        world: builder.ins().load(I64, MemFlagsData::trusted(), parameters[0], Context::WORLD as i32),
        work_left: builder.declare_var(I64),
        slots: builder.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, 8, 3)),
        builder,
        slot_count: 0,
        known: Knowledge::default(),
        at: 0,
        is_live: true,
        following: &[],
        is_called: false,
        walks: Vec::new(),
        loops: Vec::new(),
        exits: leaving::Exits::default(),
        kernel: None,
        size: 0,
    };
    emitter.read_work();
    body(&mut emitter, &parameters[1..]);
    assert!(!emitter.is_live, "a function ends by leaving");
    emitter.write_exits();
    let Emitter { mut builder, unit, slots, slot_count, size, .. } = emitter;
    builder.func.sized_stack_slots[slots].size = 8 * slot_count.max(1);
    builder.seal_all_blocks();
    builder.finalize(unit.module.target_config());
    (function, size)
}

pub(crate) fn function(unit: &mut Unit<'_>, key: FunctionKey) -> Function {
    let mut lessons = Lessons::default();
    let sites = unit.sites.len();
    let waiting = unit.waiting.len();
    for _ in 0..MOST_WRITINGS {
        lessons.are_new = false;
        let (function, size) = write(unit, &mut lessons, 0, |emitter, _| emitter.routine(key));
        if !lessons.are_new {
            unit.size += size;
            return function;
        }
        unit.sites.truncate(sites);
        // Its calls may have been written for more than it can know.
        for (key, _) in unit.waiting.drain(waiting..) {
            unit.functions.remove(&key);
        }
    }
    giving_up(unit, key)
}

/// One that leaves all to the interpreter.
pub(crate) fn giving_up(unit: &mut Unit<'_>, key: FunctionKey) -> Function {
    write(unit, &mut Lessons::default(), 0, |emitter, _| emitter.leave(key.start.into())).0
}

impl<'e> Emitter<'e, '_> {
    fn ins(&mut self) -> FuncInstBuilder<'_, 'e> {
        self.builder.ins()
    }

    fn routine(&mut self, key: FunctionKey) {
        self.at = key.start;
        self.is_called = key.is_called;
        let end_of_turn = self.routines.end_of_long_turn(key.start);
        self.assume_start(key);
        self.check_work(0);
        if end_of_turn.is_some() {
            self.require_start_of_turn();
        }
        if key.is_called || end_of_turn.is_some() {
            let (slots, context) = (self.slots, self.context);
            let top = self.ins().stack_addr(I64, slots, 0);
            let lowest = self.load(I64, context, Context::LOWEST_STACK);
            let has_room = self.ins().icmp(IntCC::UnsignedGreaterThan, top, lowest);
            self.leave_unless(has_room, 0);
        }
        if self.lessons.has_calls {
            let depth = self.load(I32, self.world, LAYOUT.depth);
            let has_room =
                self.compare(IntCC::UnsignedLessThan, depth, (limits::CALL_DEPTH - DEEPEST_IN_LINE - 1) as i64);
            self.leave_unless(has_room, 0);
        }
        self.settle(key);
        self.find_singles();
        if self.lessons.has_calls {
            self.save_all();
        }
        let end = end_of_turn.unwrap_or_else(|| self.routines.end_of(key.start));
        self.walk_to_end(key.start, end, 0);
        if self.is_live {
            self.leave(end.into());
        }
    }

    fn assume_start(&mut self, key: FunctionKey) {
        let zero = Known::constant(0);
        if key.is_called {
            self.known.cells.insert(Field::IsStarters.into(), Known::constant(key.is_starters.into()));
            for cell in
                [Field::IsTakingTurns.into(), Field::HasResult.into(), Cell::Whole(register::REPEAT_INDEX.raw())]
            {
                self.known.cells.insert(cell, zero);
            }
            self.known.own_object = key.own_object;
            self.known.own_lives = key.own_lives;
            if key.own_lives {
                self.own();
            }
        } else if key.start == 0 {
            use Field::*;
            for field in
                [Mark, FreshFrom, UnitedFrom, Turns, Uses, IsStarters, BeganAlive, IsTakingTurns, HasResult, Ran]
            {
                self.known.cells.insert(field.into(), zero);
            }
            self.known.cells.insert(Own.into(), Known::constant(self.game.nobody().raw().into()));
            self.known.own_object = Some(self.game.nobody());
        }
    }

    /// Knowing that nothing is narrowed, it can leave out the undoing at the end of most events.
    fn settle(&mut self, key: FunctionKey) {
        if !key.is_called && self.notes.has(key.start, NARROWED) {
            return;
        }
        let mark = self.save(Field::Mark);
        if !key.is_called {
            let [trail, mark] = [Field::Trail, Field::Mark].map(|field| self.get(field));
            let is_settled = self.ins().icmp(IntCC::Equal, trail, mark);
            self.leave_unless(is_settled, raw::REFUSED);
        }
        self.known.cells.insert(Field::Trail.into(), mark.into());
    }
}
