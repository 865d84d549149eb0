//! Everything about a running game at one moment, and the ways to read it.

mod attachments;
mod carry;
mod codec;
mod collisions;
mod controls;
mod decor;
mod effects;
mod forgotten;
mod freezing;
mod groups;
mod hindrances;
mod instances;
mod interlude;
mod lists;
mod marks;
mod meter;
mod outputs;
mod own_clocks;
mod pose;
mod registers;
mod scene;
mod snapshot;
mod state;
mod table;
mod timer_events;
mod view;
mod waits;

pub(crate) use attachments::{FINDING_WORK, Followers};
pub(crate) use collisions::{PAIR_BYTES, Pair};
pub use controls::Input;
pub use decor::Pasted;
pub use effects::Effect;
pub use forgotten::Forgotten;
pub use freezing::FROZEN;
pub(crate) use freezing::RAN_OUT;
pub use hindrances::{Hindrances, OutOfRange};
pub use interlude::{Standstill, Veil};
pub use lists::SharedItems;
pub(crate) use lists::{ITEM_BYTES, item_bytes};
pub(crate) use marks::{MARK_BYTES, Owner};
pub(crate) use meter::Meter;
pub use outputs::Output;
pub use pose::{Figure, Pose};
pub(crate) use registers::{is_same_text, replace_text};
pub(crate) use scene::Change;
pub use scene::Music;
pub use snapshot::Snapshot;
pub(crate) use state::State;
pub use table::{Instance, Table};
pub(crate) use timer_events::{TIMER_EVENT_BYTES, TimerEvent};
pub use view::View;
pub use waits::Waiting;

use crate::collision::{self, Ledger};
use crate::machine::{self, Flow, Selections};
use crate::{Fault, Game, Limit};
use fastloop_program::{
    Column, Controls, GroupId, IndexVec, LevelId, ListId, ObjectId, Players, Point, Program, Register, SubjectId,
    Value, limits,
};
use state::Part;
use std::sync::Arc;

#[derive(Clone)]
pub struct World {
    pub(crate) game: Arc<Game>,
    /// What lasts from frame to frame. The rest is about the frame under way.
    pub(crate) state: State,
    pub(crate) flow: Flow,
    pub(crate) selections: Selections,
    /// The instance that each subject stands for within a clause.
    pub(crate) cursors: IndexVec<SubjectId, Instance>,
    pub(crate) outputs: Vec<Output>,
    pub(crate) meter: Meter,
    pub(crate) ledger: Ledger,
    pub(crate) scratch: Scratch,
}

/// Buffers and caches, kept so that a steady frame allocates nothing. A clone starts without them, so
/// nothing here may change a result, the work done or a fault.
#[derive(Default)]
pub(crate) struct Scratch {
    pub machine: machine::Buffers,
    pub collision: collision::Buffers,
    pub caches: collision::Caches,
    pub followers: Followers,
    pub hindrances: Hindrances,
    /// So that threads which run one game do not all count references to it, on every frame.
    game: Option<Arc<Game>>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Scratch::default()
    }
}

/// Two worlds of one game are equal if they stand at the same moment in the same state.
impl PartialEq for World {
    fn eq(&self, other: &World) -> bool {
        self.state == other.state
            && self.flow == other.flow
            && self.selections == other.selections
            && self.outputs == other.outputs
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("World").field(&self.state).field(&self.flow).field(&self.outputs).finish()
    }
}

impl World {
    /// A world before the first frame of `level`.
    pub fn new(game: Arc<Game>, level: LevelId, seed: u64) -> World {
        let program = game.program();
        let mut world = World {
            state: State::new(program),
            flow: Flow::default(),
            selections: Selections::new(program),
            cursors: program.subjects.iter().map(|_| Instance { object: game.nobody(), row: 0 }).collect(),
            outputs: Vec::new(),
            meter: Meter::new(limits::WORK_PER_FRAME),
            ledger: Ledger::default(),
            scratch: Scratch::default(),
            game: game.clone(),
        };
        world.state.scene.random = seed;
        world.meter.memory_bound = world.bytes();
        if let Err(limit) = world.start_level(&game, level) {
            world.stop_at_fault(Fault { limit, clause: None });
        }
        world
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// To be read while the world is changed, and then [given back](World::give_back).
    #[inline]
    pub(crate) fn borrow_game(&mut self) -> Arc<Game> {
        self.scratch.game.take().unwrap_or_else(|| self.game.clone())
    }

    #[inline]
    pub(crate) fn give_back(&mut self, game: Arc<Game>) {
        debug_assert!(Arc::ptr_eq(&game, &self.game), "a world keeps its game");
        self.scratch.game = Some(game);
    }

    #[inline]
    pub fn program(&self) -> &Program {
        self.game.program()
    }

    #[inline]
    pub fn level(&self) -> LevelId {
        self.state.scene.level
    }

    /// The frame's number in this level: 0 before its first.
    #[inline]
    pub fn frame(&self) -> i32 {
        self.state.registers.frame()
    }

    /// Frames begun since the start of the run.
    #[inline]
    pub fn frames_run(&self) -> u64 {
        self.state.scene.frames_run
    }

    /// As the game reads it: without the controls that it ignores.
    pub fn input(&self) -> Input {
        self.state.controls.input
    }

    /// The controls that are held on this frame, but that the game ignores.
    pub fn unheeded_controls(&self) -> Controls {
        self.state.controls.unheeded
    }

    pub fn ignored_players(&self) -> Players {
        self.state.controls.ignored
    }

    /// The top left of the screen, in level pixels and before any offset. See [`World::whole_view`].
    pub fn view(&self) -> Point {
        self.state.scene.view.corner
    }

    pub fn music(&self) -> Music {
        self.state.scene.music
    }

    pub fn has_ended(&self) -> bool {
        self.state.scene.ended
    }

    #[inline]
    pub fn fault(&self) -> Option<Fault> {
        self.flow.fault()
    }

    pub fn is_switched_on(&self, group: GroupId) -> bool {
        self.state.groups.switches[group]
    }

    /// Whether it and the groups around it are switched on.
    pub fn is_active(&self, group: GroupId) -> bool {
        self.state.groups.active[group]
    }

    /// The outermost group that is switched off, of this one and those around it.
    pub fn switched_off_around(&self, group: GroupId) -> Option<GroupId> {
        self.state.groups.switched_off_around(self.program(), group)
    }

    /// The items of one of the program's lists, or a grid's cells row by row.
    #[inline]
    pub fn list(&self, list: ListId) -> &[Value] {
        self.state.lists.items(list)
    }

    #[inline]
    pub fn table(&self, object: ObjectId) -> &Table {
        &self.state.instances.tables[object]
    }

    /// Every instance that is not destroyed, object by object.
    pub fn instances(&self) -> impl Iterator<Item = Instance> {
        let tables = self.state.instances.tables.iter_enumerated();
        tables.flat_map(|(object, table)| table.living_rows().map(move |row| Instance { object, row }))
    }

    /// The subject's instance with that id, even if it has been destroyed during this frame.
    pub fn find(&self, subject: SubjectId, id: i32) -> Option<Instance> {
        for &object in self.game.members(subject) {
            // Rows are in order of creation, and so of id.
            if let Ok(row) = self.table(object).whole_column(Column::ID).binary_search(&id) {
                return Some(Instance { object, row: row as u32 });
            }
        }
        None
    }

    #[inline]
    pub fn id(&self, instance: Instance) -> i32 {
        self.whole(instance, Column::ID)
    }

    #[inline]
    pub fn position(&self, instance: Instance) -> Point {
        self.table(instance.object).position(instance.row)
    }

    #[inline]
    pub fn whole(&self, instance: Instance, column: Column) -> i32 {
        self.table(instance.object).whole(column, instance.row)
    }

    #[inline]
    pub fn decimal(&self, instance: Instance, column: Column) -> f64 {
        self.table(instance.object).decimal(column, instance.row)
    }

    #[inline]
    pub(crate) fn set_whole(&mut self, instance: Instance, column: Column, value: i32) {
        self.state.instances.tables[instance.object].set_whole(column.index, instance.row, value);
    }

    #[inline]
    pub(crate) fn set_decimal(&mut self, instance: Instance, column: Column, value: f64) {
        self.state.instances.tables[instance.object].set_decimal(column, instance.row, value);
    }

    #[inline]
    pub fn is_living(&self, instance: Instance) -> bool {
        self.table(instance.object).is_living(instance.row)
    }

    pub fn register(&self, register: Register) -> Value {
        self.state.registers.get(register)
    }

    /// `value` has the register's type.
    pub fn set_register(&mut self, register: Register, value: &Value) {
        self.meter.memory_bound += item_bytes(value);
        self.state.registers.set(register, value);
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
            for row in 0..self.table(object).rows() {
                if id.is_none_or(|id| id == self.id(Instance { object, row })) {
                    self.reserve(item_bytes(value))?;
                    self.state.instances.tables[object].set(column, row, value);
                    changed += 1;
                }
            }
        }
        Ok(changed)
    }

    /// About how much memory it takes. It goes by what the world holds, never by the room kept spare.
    pub fn bytes(&self) -> usize {
        size_of::<World>() + self.state.bytes() + self.output_bytes() + self.flow.bytes() + self.selections.bytes()
    }
}
