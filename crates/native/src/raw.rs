//! All that is unsafe: calling native code, being called by it, and freeing it.
//!
//! Native code is trusted as the interpreter's own loop would be with no checks of bounds. It is sound because:
//!
//! - It is made from a program that this process compiled, whose registers, columns, subjects and lists all exist.
//! - A row comes from a selection, a cursor or the list of turns, and the place of an item, a pixel or a letter is checked.
//! - It keeps no address across a call that could move what is there. `emit::effects` says which calls those are.
//! - It runs only for the game and the level that it was made for. The charts that it reads last as long as that game.
//! - The layout of a `Vec` is found by looking at one, and is checked against each world before its first run.
//!
//! A world is lent to native code as a pointer, and to each function here as a reference that ends before that returns.
#![allow(unsafe_code)]

use crate::emit::{Kept, Site};
use cranelift_jit::JITModule;
use fastloop_program::{
    Address, Binary, BuiltInId, IndexVec, KernelId, ListId, ObjectId, Op, Register, SubjectId, Type,
};
use fastloop_runtime::native::{self, Items, KernelRows, Kernels, Stop};
use fastloop_runtime::{Game, Limit, Nesting, World};
use std::any::Any;
use std::mem::offset_of;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{LazyLock, Mutex, PoisonError};

/// Native code looks at its work only this often, and so leaves the last so much to the interpreter.
pub(crate) const WORK_BETWEEN_CHECKS: i64 = 128;
/// Deeper calls are left to the interpreter, which needs no stack for them.
const STACK_BYTES: usize = 128 << 10;

/// Native code gives the address of the next instruction, with any of these.
pub(crate) const LITTLE_WORK_LEFT: u64 = 1 << 32;
pub(crate) const UNUSUAL: u64 = 1 << 33;
pub(crate) const REFUSED: u64 = 1 << 34;
/// Or else this, when the frame goes no further or a function has no answer.
pub(crate) const STOPPED: u64 = u64::MAX;

type Function = unsafe extern "C" fn(*mut Context<'_>) -> u64;
type Kernel = unsafe extern "C" fn(*mut Context<'_>, usize, usize, *mut u32) -> u64;

/// Where a `Vec` keeps its address and its length, in bytes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct VecLayout {
    pub items: usize,
    pub length: usize,
}

/// A `String` has the same.
pub(crate) static VEC: LazyLock<Option<VecLayout>> = LazyLock::new(|| {
    let (mut vec, mut text) = (Vec::<u32>::with_capacity(8), String::with_capacity(8));
    vec.push(0);
    text.push('a');
    if [size_of_val(&vec), size_of_val(&text)] != [24; 2] {
        return None;
    }
    // SAFETY: this reads no more than each holds, and neither has padding at three words.
    let words: [[usize; 3]; 2] = unsafe { [std::mem::transmute_copy(&vec), std::mem::transmute_copy(&text)] };
    let layout_of = |words: [usize; 3], items: usize| {
        let place_of = |word| Some(8 * words.iter().position(|&each| each == word)?);
        Some(VecLayout { items: place_of(items)?, length: place_of(1)? })
    };
    layout_of(words[0], vec.as_ptr().addr()).filter(|&layout| layout_of(words[1], text.as_ptr().addr()) == Some(layout))
});

fn has_expected_layout(world: &World) -> bool {
    let Some(layout) = *VEC else { return false };
    // SAFETY: it is a word inside a `Vec` of the world's.
    let word = |address: usize| unsafe { std::ptr::with_exposed_provenance::<usize>(address).read() };
    world
        .vec_parts()
        .iter()
        .all(|vec| word(vec.address + layout.items) == vec.items && word(vec.address + layout.length) == vec.length)
}

/// The loops of one kernel, for one object.
#[derive(Clone, Copy)]
pub(crate) struct KernelCode {
    pub object: ObjectId,
    /// It takes the address of a list of rows, and their number.
    pub listed: usize,
    /// It takes the first row and the number of rows.
    pub ranged: usize,
}

/// One level's machine code.
pub(crate) struct Code {
    pub module: Mutex<Option<JITModule>>,
    /// The functions that the interpreter can enter, by the address of their first instruction, in rising order.
    pub entries: Vec<(Address, usize)>,
    /// For each, in rising order of object.
    pub kernels: IndexVec<KernelId, Vec<KernelCode>>,
    pub sites: Vec<Site>,
    /// Those whose items it reads or writes.
    pub lists: Vec<ListId>,
    /// It holds their addresses.
    pub _tables: Vec<Box<[u8]>>,
    /// How many instructions were compiled.
    pub size: usize,
    /// Some entries are where an instance begins its turn.
    pub has_long_turns: bool,
}

impl Drop for Code {
    fn drop(&mut self) {
        if let Some(module) = self.module.get_mut().unwrap_or_else(PoisonError::into_inner).take() {
            // SAFETY: none of it is running, as that takes a reference to this.
            unsafe { module.free_memory() };
        }
    }
}

/// What one world's runs use again and again.
#[derive(Default)]
pub(crate) struct Room {
    suits_world: Option<bool>,
    lists: Vec<Items>,
    /// For each function that was left, the innermost first: its site, and where its slots start.
    left: Vec<(usize, usize)>,
    slots: Vec<u64>,
}

#[repr(C)]
pub(crate) struct Context<'a> {
    world: *mut World,
    lists: *mut Items,
    /// With less work left than this, native code gives the frame back.
    least_work: i64,
    lowest_stack: usize,
    game: &'a Game,
    code: &'a Code,
    left: &'a mut Vec<(usize, usize)>,
    slots: &'a mut Vec<u64>,
    stop: Option<Stop>,
    panic: Option<Box<dyn Any + Send>>,
}

impl Context<'_> {
    pub const WORLD: usize = offset_of!(Context, world);
    pub const LISTS: usize = offset_of!(Context, lists);
    pub const LEAST_WORK: usize = offset_of!(Context, least_work);
    pub const LOWEST_STACK: usize = offset_of!(Context, lowest_stack);
}

#[derive(Clone, Copy)]
pub(crate) struct Exit {
    pub address: Address,
    pub cause: Cause,
}

#[derive(Clone, Copy)]
pub(crate) enum Cause {
    Plain,
    /// That instruction's quick form did not apply.
    Unusual,
    /// A function would not start there.
    Refused,
}

impl Code {
    /// The game and the world's level are those that it was made for. `None` if no function starts at the address.
    #[inline]
    pub fn run(&self, room: &mut Room, world: &mut World, game: &Game, address: Address) -> Option<Result<Exit, Stop>> {
        let function = self.entries[self.entries.binary_search_by_key(&address, |entry| entry.0).ok()?].1;
        if !*room.suits_world.get_or_insert_with(|| has_expected_layout(world)) {
            return None;
        }
        room.lists.resize(game.program().lists.len(), Items::default());
        for &list in &self.lists {
            room.lists[list.index()] = world.items(list);
        }
        let mut context = Context {
            least_work: world.least_work_left() + WORK_BETWEEN_CHECKS,
            lowest_stack: std::ptr::from_ref(&function).addr().saturating_sub(STACK_BYTES),
            world,
            lists: room.lists.as_mut_ptr(),
            game,
            code: self,
            left: &mut room.left,
            slots: &mut room.slots,
            stop: None,
            panic: None,
        };
        // SAFETY: see the top of this file.
        let exit = unsafe { std::mem::transmute::<usize, Function>(function)(&mut context) };
        let Context { stop, panic, .. } = context;
        if let Some(panic) = panic {
            resume_unwind(panic);
        }
        world.heed_own_cursor(game);
        while let Some((site, first_slot)) = room.left.pop() {
            for opening in &self.sites[site].openings {
                world.reopen(game, opening, |kept| match kept {
                    Kept::Constant(bits) => bits,
                    Kept::Slot(slot) => room.slots[first_slot + slot as usize],
                });
            }
        }
        room.slots.clear();
        assert_eq!(exit == STOPPED, stop.is_some(), "native code ends at once when the frame does");
        let cause = match exit {
            STOPPED => return stop.map(Err),
            _ if exit & UNUSUAL != 0 => Cause::Unusual,
            _ if exit & REFUSED != 0 => Cause::Refused,
            _ => Cause::Plain,
        };
        Some(Ok(Exit { address: Address::from_raw(exit as u32), cause }))
    }
}

/// The kernels, for an instruction that native code has handed to the interpreter.
struct Lent<'a> {
    game: &'a Game,
    code: &'a Code,
    lists: *mut Items,
}

impl Lent<'_> {
    #[inline(always)]
    fn loops(&self, kernel: KernelId, object: ObjectId) -> Option<&KernelCode> {
        let all = &self.code.kernels[kernel];
        all.get(all.binary_search_by_key(&object, |loops| loops.object).ok()?)
    }
}

impl Kernels for Lent<'_> {
    #[inline(always)]
    fn has(&self, kernel: KernelId, object: ObjectId) -> bool {
        self.loops(kernel, object).is_some()
    }

    #[inline(always)]
    fn run(
        &self,
        world: &mut World,
        kernel: KernelId,
        object: ObjectId,
        rows: KernelRows<'_>,
        kept: &mut [u32],
    ) -> Option<usize> {
        let loops = self.loops(kernel, object)?;
        let (function, start, count, last) = match rows {
            KernelRows::Range(rows) => (loops.ranged, rows.start as usize, rows.len(), rows.last()),
            KernelRows::List(rows) => {
                (loops.listed, rows.as_ptr().expose_provenance(), rows.len(), rows.last().copied())
            }
        };
        assert!(
            kept.len() >= count && last.is_none_or(|last| last < world.table(object).rows()),
            "the rows rise, and exist"
        );
        let mut context = Context {
            world,
            lists: self.lists,
            least_work: 0,
            lowest_stack: 0,
            game: self.game,
            code: self.code,
            left: &mut Vec::new(),
            slots: &mut Vec::new(),
            stop: None,
            panic: None,
        };
        // SAFETY: see the top of this file.
        let kept =
            unsafe { std::mem::transmute::<usize, Kernel>(function)(&mut context, start, count, kept.as_mut_ptr()) };
        if let Some(panic) = context.panic {
            resume_unwind(panic);
        }
        assert!(context.stop.is_none(), "a kernel calls nothing that can fail");
        if kept == STOPPED { None } else { Some(kept as usize) }
    }
}

/// What native code calls. Each takes the context and two numbers, and gives one.
#[derive(Clone, Copy)]
pub(crate) enum Service {
    /// An address. It gives the next, as a function of native code does.
    Instruction,
    /// The same for a `Bind` or a `RunKernel`.
    Kernel,
    /// The same for one that `World::run_plain_instruction` takes.
    PlainInstruction,
    /// An address, with a built-in in the high half; and the register of its result. It gives the same.
    BuiltIn,
    /// A site, and the address of the function's slots.
    NoteExit,
    /// The length of the trail.
    Undo,
    StartAfresh,
    SetUnionAside,
    /// The address of an instruction that starts turns. It gives how many a visit has, or [`STOPPED`].
    ListTurns,
    /// The address of an instruction that starts a loop or a call. The first gives 0 or [`STOPPED`].
    PassTexts,
    RestoreTexts,
    /// A subject. The first gives an instance or [`STOPPED`], and the second an instance or nobody.
    OnlySelected,
    FirstSelected,
    SelectNone,
    /// A list.
    FindItems,
    WholePower,
}

/// These take two decimals and give one.
#[derive(Clone, Copy)]
pub(crate) enum DecimalService {
    Modulo,
    Power,
    Sine,
    Cosine,
    Direction,
    Distance,
    AngleDifference,
}

macro_rules! service {
    (|$context:ident, $world:ident, $game:ident, $a:pat_param, $b:pat_param| $body:expr) => {{
        #[allow(unused_variables, reason = "most need only some of them")]
        unsafe extern "C" fn service(context: *mut Context<'_>, $a: u64, $b: u64) -> u64 {
            // SAFETY: native code hands on the context that it was given, and touches nothing until this returns.
            let ($context, $world) = unsafe { (&mut *context, &mut *(*context).world) };
            let $game = $context.game;
            $body
        }
        service as *const () as usize
    }};
}

impl Service {
    pub fn address(self) -> usize {
        match self {
            Service::Instruction => service!(|context, world, game, address, _| {
                context.interpret(world, address, |world, address| world.interpret_one(game, address))
            }),
            Service::Kernel => service!(|context, world, game, address, _| {
                let kernels = Lent { game, code: context.code, lists: context.lists };
                context.interpret(world, address, |world, address| world.interpret_kernel(game, address, &kernels))
            }),
            Service::PlainInstruction => service!(|context, world, game, address, _| {
                let op = &game.program().code.lean.ops[address as usize];
                let holds = context.attempt(address, || world.run_plain_instruction(game, op));
                match (holds, op) {
                    (None, _) => STOPPED,
                    (Some(false), Op::UnlessText { target, .. }) => context.going_on(world, target.raw()),
                    (Some(_), _) => context.going_on(world, address as u32 + 1),
                }
            }),
            Service::BuiltIn => service!(|context, world, game, place, to| {
                let built_in = &game.program().code.built_ins[BuiltInId::from_raw((place >> 32) as u32)];
                let to = Register { kind: Type::ALL[(to >> 32) as usize], index: to as u32 };
                world.heed_own_cursor(game);
                let done = context.attempt(place, || world.call_built_in(game, built_in, to));
                if done.is_some() { context.going_on(world, place as u32 + 1) } else { STOPPED }
            }),
            Service::NoteExit => service!(|context, world, game, site, slots| {
                let count = context.code.sites[site as usize].slot_count;
                // SAFETY: the function that calls this has at least so many slots.
                let slots =
                    unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(slots as usize), count) };
                context.left.push((site as usize, context.slots.len()));
                context.slots.extend_from_slice(slots);
                0
            }),
            Service::Undo => service!(|context, world, game, trail, _| {
                world.undo_selections(trail as u32);
                0
            }),
            Service::StartAfresh => service!(|context, world, game, _, _| {
                world.start_selections_afresh();
                0
            }),
            Service::SetUnionAside => service!(|context, world, game, _, _| {
                world.set_union_aside();
                0
            }),
            Service::ListTurns => service!(|context, world, game, address, _| {
                world.heed_own_cursor(game);
                let count = context.attempt(address, || match game.program().code.lean.ops[address as usize] {
                    Op::BeginTurns { subject, among, .. } => {
                        world.list_instances_to_take_turns(game, subject, among).map(|()| 0)
                    }
                    Op::BeginForEach { subject } | Op::StartLoopOver { subject, .. } => {
                        world.list_instances_to_visit(game, subject)
                    }
                    _ => unreachable!("no other instruction starts turns"),
                });
                count.map_or(STOPPED, |count| count as u64)
            }),
            Service::PassTexts => service!(|context, world, game, address, _| {
                let (nesting, arguments) = started_at(game, address);
                context.attempt(address, || world.pass_texts(game, nesting, arguments)).map_or(STOPPED, |()| 0)
            }),
            Service::RestoreTexts => service!(|context, world, game, address, _| {
                world.restore_texts(game, started_at(game, address).0);
                0
            }),
            Service::OnlySelected => service!(|context, world, game, subject, _| {
                world
                    .only_selected(game, SubjectId::from_raw(subject as u32))
                    .map_or(STOPPED, |instance| instance.to_bits())
            }),
            Service::FirstSelected => service!(|context, world, game, subject, _| {
                world.first_selected(game, SubjectId::from_raw(subject as u32)).to_bits()
            }),
            Service::SelectNone => service!(|context, world, game, subject, _| {
                world.select_none(game, SubjectId::from_raw(subject as u32));
                0
            }),
            Service::FindItems => service!(|context, world, game, list, _| {
                let items = world.items(ListId::from_raw(list as u32));
                // SAFETY: there is a place for each of the program's lists, and the line above has checked that this is one.
                unsafe { context.lists.add(list as usize).write(items) };
                0
            }),
            Service::WholePower => {
                service!(|context, world, game, a, b| Binary::Power.of_wholes(a as i32, b as i32) as u64)
            }
        }
    }
}

impl DecimalService {
    pub fn address(self) -> usize {
        macro_rules! function {
            (|$a:pat_param, $b:pat_param| $body:expr) => {{
                extern "C" fn function($a: f64, $b: f64) -> f64 {
                    $body
                }
                function as *const () as usize
            }};
        }
        match self {
            DecimalService::Modulo => function!(|a, b| native::decimal(Binary::Modulo, a, b)),
            DecimalService::Power => function!(|a, b| native::decimal(Binary::Power, a, b)),
            DecimalService::Sine => function!(|degrees, _| native::sine(degrees)),
            DecimalService::Cosine => function!(|degrees, _| native::cosine(degrees)),
            DecimalService::Direction => function!(|y, x| native::direction(y, x)),
            DecimalService::Distance => function!(|across, down| native::distance(across, down)),
            DecimalService::AngleDifference => function!(|from, to| native::angle_difference(from, to)),
        }
    }
}

fn started_at(game: &Game, address: u64) -> (Nesting, &[Register]) {
    let code = &game.program().code;
    match code.lean.ops[address as usize] {
        Op::StartLoop { id, .. } | Op::StartLoopOver { id, .. } => (Nesting::Loop(id), &[]),
        Op::Call { function, arguments, .. } => (Nesting::Call(function), &code.argument_lists[arguments]),
        Op::CallPhrase { phrase, arguments, .. } => (Nesting::Phrase(phrase), &code.argument_lists[arguments]),
        _ => unreachable!("no other instruction has variables"),
    }
}

impl Context<'_> {
    /// `None` if the frame goes no further. A panic cannot pass through native code, so it is carried round.
    #[inline(always)]
    fn attempt<T>(&mut self, address: u64, run: impl FnOnce() -> Result<T, Limit>) -> Option<T> {
        match catch_unwind(AssertUnwindSafe(run)) {
            Ok(Ok(answer)) => return Some(answer),
            Ok(Err(limit)) => self.stop = Some(Stop::Limit(limit, Address::from_raw(address as u32))),
            Err(panic) => self.panic = Some(panic),
        }
        std::hint::cold_path();
        None
    }

    #[inline(always)]
    fn interpret(
        &mut self,
        world: &mut World,
        address: u64,
        run: impl FnOnce(&mut World, Address) -> Result<Address, Stop>,
    ) -> u64 {
        world.heed_own_cursor(self.game);
        match self.attempt(address, || Ok(run(world, Address::from_raw(address as u32)))) {
            Some(Ok(next)) => self.going_on(world, next.raw()),
            Some(Err(stop)) => {
                self.stop = Some(stop);
                STOPPED
            }
            None => STOPPED,
        }
    }

    #[inline(always)]
    fn going_on(&self, world: &World, next: u32) -> u64 {
        u64::from(next) | if world.work_left() < self.least_work { LITTLE_WORK_LEFT } else { 0 }
    }
}
