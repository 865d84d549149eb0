//! Everything about a running game at one moment, and the ways to read it.

use crate::chunks::ChunkCache;
use crate::flow::Flow;
use crate::selection::Selections;
use crate::{Fault, Game, Instance, Limit, Table, columns, kernel, lists, meeting};
use fastloop_program::{
    Column, Controls, GroupId, LevelId, Program, Register, SubjectId, Type, Value, limits, register,
};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

/// What the players do on one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    pub held: Controls,
    /// On the screen.
    pub pointer: (i32, i32),
}

/// Something that a frame asks of the world outside the game.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    Log(String),
    /// An effect. `sound` is an index into the program's sounds, and a volume is from 0 to 100.
    Sound {
        sound: u32,
        volume: u8,
    },
    /// From its start, in place of any other music. It is not asked for while it is looping already.
    Music {
        sound: u32,
        looping: bool,
    },
    MusicVolume(u8),
    StopMusic,
    StopEffects,
}

#[derive(Clone)]
pub struct World {
    pub(crate) game: Arc<Game>,
    pub(crate) wholes: Vec<i32>,
    pub(crate) decimals: Vec<f64>,
    pub(crate) texts: Vec<String>,
    /// One for each object, then the one of [`Game::nobody`].
    pub(crate) tables: Vec<Table>,
    pub(crate) state: State,
    pub(crate) flow: Flow,
    pub(crate) selections: Selections,
    /// The instance that each subject stands for within a clause.
    pub(crate) cursors: Vec<Instance>,
    pub(crate) outputs: Vec<Output>,
    pub(crate) work_limit: i64,
    pub(crate) work_left: i64,
    /// Never below the memory in use. It is measured afresh when it passes the limit.
    pub(crate) memory_bound: usize,
    pub(crate) scratch: Scratch,
}

/// What lasts from frame to frame, beside the registers and the tables.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct State {
    pub level: LevelId,
    pub frames_run: u64,
    pub input: Input,
    pub held_before: Controls,
    pub view: (i32, i32),
    pub random: u64,
    pub living: usize,
    pub last_id: i32,
    /// The lowest and the highest depth given out.
    pub depths: (i32, i32),
    /// Each group's own switch, and whether those around it are on too.
    pub switches: Vec<bool>,
    pub active: Vec<bool>,
    /// For each `collides with`, the pairs of ids that it found, with the last frame on which it did.
    pub collisions: Vec<IndexMap<(i32, i32), i32, FxBuildHasher>>,
    pub lists: Vec<lists::Items>,
    pub change: Option<Change>,
    pub ended: bool,
    pub fault: Option<Fault>,
}

/// What happens at the end of the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    Level(LevelId),
    EndGame,
}

/// Buffers and caches, kept so that a steady frame allocates nothing. A clone starts without them.
#[derive(Default)]
pub(crate) struct Scratch {
    pub chunks: ChunkCache,
    pub footprints: crate::footprints::Footprints,
    pub kernel: kernel::Buffers,
    pub lanes: columns::Buffers,
    pub meeting: meeting::Buffers,
    pub survivors: Vec<u32>,
    pub near_rows: Vec<u32>,
    pub name_key: String,
    /// Empty, with the room that the parameters of finished calls had.
    pub spare_texts: Vec<String>,
    pub colour_masks: crate::overlap::ColourMasks,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Scratch::default()
    }
}

/// Two worlds of one game are equal if they stand at the same moment in the same state.
impl PartialEq for World {
    fn eq(&self, other: &World) -> bool {
        let [wholes, decimals, texts] = self.program().code.lasting_registers.map(|count| count as usize);
        self.wholes.get(..wholes) == other.wholes.get(..wholes)
            && self.decimals.get(..decimals) == other.decimals.get(..decimals)
            && self.texts.get(..texts) == other.texts.get(..texts)
            && self.tables == other.tables
            && self.state == other.state
            && self.flow == other.flow
            && self.selections == other.selections
            && self.outputs == other.outputs
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let registers = (&self.wholes, &self.decimals, &self.texts);
        out.debug_tuple("World").field(&self.state).field(&registers).field(&self.tables).field(&self.flow).finish()
    }
}

impl World {
    /// A world before the first frame of `level`.
    pub fn new(game: Arc<Game>, level: LevelId, seed: u64) -> World {
        let program = game.program().clone();
        let [wholes, decimals, texts] = program.code.registers.map(|count| count as usize);
        let mut world = World {
            wholes: vec![0; wholes],
            decimals: vec![0.0; decimals],
            texts: vec![String::new(); texts],
            tables: program.objects.iter().map(|_| Table::default()).chain([Table::nobody()]).collect(),
            state: State { random: seed, lists: program.lists.iter().map(lists::start).collect(), ..State::default() },
            flow: Flow::default(),
            selections: Selections::new(program.objects.len()),
            cursors: vec![Instance::default(); program.subjects.len()],
            outputs: Vec::new(),
            work_limit: limits::WORK_PER_FRAME as i64,
            work_left: limits::WORK_PER_FRAME as i64,
            memory_bound: 0,
            scratch: Scratch::default(),
            game: game.clone(),
        };
        program.globals.iter().for_each(|global| world.set_register(global.register, &global.start));
        world.state.fault = world.start_level(&game, level).err().map(|limit| Fault { limit, clause: None });
        world
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    pub fn program(&self) -> &Program {
        self.game.program()
    }

    pub fn level(&self) -> LevelId {
        self.state.level
    }

    /// The frame's number in this level: 0 before its first.
    pub fn frame(&self) -> i32 {
        self.wholes[register::FRAME as usize]
    }

    /// Frames begun since the start of the run.
    pub fn frames_run(&self) -> u64 {
        self.state.frames_run
    }

    pub fn input(&self) -> Input {
        self.state.input
    }

    /// The top left of the screen, in level pixels.
    pub fn view(&self) -> (i32, i32) {
        self.state.view
    }

    pub fn has_ended(&self) -> bool {
        self.state.ended
    }

    pub fn fault(&self) -> Option<Fault> {
        self.state.fault
    }

    /// What the present or last frame has asked for.
    pub fn outputs(&self) -> &[Output] {
        &self.outputs
    }

    /// The lines that the present or last frame has logged.
    pub fn logged(&self) -> impl Iterator<Item = &str> {
        self.outputs.iter().filter_map(|output| if let Output::Log(line) = output { Some(line.as_str()) } else { None })
    }

    /// How much work the present or last frame has done.
    pub fn work_done(&self) -> u64 {
        (self.work_limit - self.work_left) as u64
    }

    pub fn work_limit(&self) -> u64 {
        self.work_limit as u64
    }

    pub fn set_work_limit(&mut self, limit: u64) {
        let done = self.work_limit - self.work_left;
        self.work_limit = limit.min(1 << 62) as i64;
        self.work_left = self.work_limit - done;
    }

    pub fn is_switched_on(&self, group: GroupId) -> bool {
        self.state.switches[group as usize]
    }

    /// Whether it and the groups around it are switched on.
    pub fn is_active(&self, group: GroupId) -> bool {
        self.state.active[group as usize]
    }

    #[inline]
    pub fn table(&self, object: u32) -> &Table {
        &self.tables[object as usize]
    }

    /// Every instance that is not destroyed, object by object.
    pub fn instances(&self) -> impl Iterator<Item = Instance> {
        self.tables.iter().zip(0..).flat_map(|(table, object)| {
            (0..table.rows).filter(|&row| table.is_living(row)).map(move |row| Instance { object, row })
        })
    }

    #[inline]
    pub fn whole(&self, instance: Instance, column: Column) -> i32 {
        self.table(instance.object).whole(column, instance.row)
    }

    #[inline]
    pub(crate) fn whole_mut(&mut self, instance: Instance, column: Column) -> &mut i32 {
        self.tables[instance.object as usize].whole_mut(column, instance.row)
    }

    #[inline]
    pub fn is_living(&self, instance: Instance) -> bool {
        self.table(instance.object).is_living(instance.row)
    }

    pub fn register(&self, register: Register) -> Value {
        let index = register.index as usize;
        match register.kind {
            Type::Whole => Value::Whole(self.wholes[index]),
            Type::Decimal => Value::Decimal(self.decimals[index]),
            Type::Text => Value::Text(self.texts[index].clone()),
        }
    }

    /// `value` has the register's type.
    pub fn set_register(&mut self, register: Register, value: &Value) {
        let index = register.index as usize;
        match value {
            Value::Whole(value) => self.wholes[index] = *value,
            Value::Decimal(value) => self.decimals[index] = *value,
            Value::Text(value) => self.texts[index].clone_from(value),
        }
    }

    /// Sets a value, of the column's type, in all of a subject's instances or in the one with that id.
    /// Gives the number of instances changed.
    pub fn set_column(
        &mut self,
        subject: SubjectId,
        column: Column,
        id: Option<i32>,
        value: &Value,
    ) -> Result<usize, Limit> {
        let mut changed = 0;
        for &object in self.game.clone().members(subject) {
            for row in 0..self.table(object).rows {
                if id.is_none_or(|id| id == self.table(object).whole(Column::ID, row)) {
                    self.reserve(if let Value::Text(text) = value { text.len() } else { 0 })?;
                    self.tables[object as usize].set(column, row, value);
                    changed += 1;
                }
            }
        }
        Ok(changed)
    }

    #[inline]
    pub(crate) fn charge(&mut self, work: usize) -> Result<(), Limit> {
        self.work_left -= work as i64;
        if self.work_left < 0 { Err(Limit::Work) } else { Ok(()) }
    }

    /// Call before asking for that many more bytes.
    #[inline]
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<(), Limit> {
        self.memory_bound += bytes;
        if self.memory_bound > limits::MEMORY_BYTES { self.measure_memory(bytes) } else { Ok(()) }
    }

    #[cold]
    fn measure_memory(&mut self, wanted: usize) -> Result<(), Limit> {
        let used = self.bytes();
        // So close to the limit, every later request would measure again.
        let margin = limits::MEMORY_BYTES / 64;
        self.memory_bound = used + wanted;
        if self.memory_bound > limits::MEMORY_BYTES - margin { Err(Limit::Memory) } else { Ok(()) }
    }

    /// About how much memory a clone takes.
    pub fn bytes(&self) -> usize {
        let registers = size_of_val(&*self.wholes) + size_of_val(&*self.decimals) + size_of_val(&*self.texts);
        let texts = self.texts.iter().map(String::capacity).sum::<usize>();
        let outputs = self.logged().map(str::len).sum::<usize>() + self.outputs.len() * OUTPUT_BYTES;
        let pairs = self.state.collisions.iter().map(|pairs| pairs.len() * PAIR_BYTES).sum::<usize>();
        let tables = self.tables.iter().map(|table| size_of::<Table>() + table.bytes()).sum::<usize>();
        let lists = self.state.lists.iter().map(|items| lists::bytes(items)).sum::<usize>();
        size_of::<World>()
            + lists
            + registers
            + texts
            + outputs
            + pairs
            + tables
            + self.flow.bytes()
            + self.selections.bytes()
    }
}

/// What one entry can cost at worst, with the room that a growing collection keeps spare.
pub(crate) const OUTPUT_BYTES: usize = 96;
pub(crate) const PAIR_BYTES: usize = 72;
