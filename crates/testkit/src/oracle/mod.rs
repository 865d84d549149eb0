//! The rules of the language, read as literally as possible and with no thought for speed.
//!
//! It copies every selection, visits every instance and compares every pixel. It takes the declarations and the
//! resolved clauses from the compiler, and calls nothing that the machine does. It knows no limits.

mod actions;
mod agreement;
mod arithmetic;
mod attaching;
mod blending;
mod built_ins;
mod conditions;
mod effects;
mod events;
mod game;
mod instance;
mod lists;
pub mod log;
mod motion;
mod named;
mod pixels;
mod rays;
mod selection;
mod text;
mod timing;
mod touching;
mod turns;
mod uses;
mod values;
mod waiting;
mod watches;
mod ways;

use fastloop_compiler::{Compiled, VariableId};
use fastloop_program::{
    ClauseId, Control, GroupId, GroupStart, IndexVec, Level, LevelId, ListId, LoopId, Program, SoundId, Value,
};
use fastloop_runtime::{Input, Output, Standstill};
use fastloop_session::Loaded;
use instance::Instance;
use log::{Log, Nest};
use std::collections::{BTreeMap, BTreeSet};
use turns::{Owner, Running};
use waiting::Waiting;

/// An instance's place in `Oracle::instances`, which is one less than its id.
type At = usize;

pub struct Oracle<'a> {
    compiled: &'a Compiled,
    program: &'a Program,
    frames_run: u64,
    ended: bool,
    random: u64,
    /// Globals, and the parameters and locals of the running events.
    variables: BTreeMap<VariableId, Value>,
    lists: IndexVec<ListId, Vec<Value>>,
    music: Option<SoundId>,
    music_volume: i32,
    started: Vec<effects::Started>,
    channel_volumes: BTreeMap<i32, i32>,
    held: Vec<Control>,
    held_before: Vec<Control>,
    /// Held on this frame by a player who is ignored.
    unheeded: Vec<Control>,
    pointer: (i32, i32),
    level: LevelState,
    leaving: Option<Leaving>,
    loops: Vec<RunningLoop>,
    repeat_index: i32,
    running: Running,
    stack: Vec<Nest>,
    outputs: Vec<Output>,
    log: Log,
}

/// All that starts afresh with a level.
struct LevelState {
    id: LevelId,
    frame: i32,
    view: (i32, i32),
    zoom: f64,
    view_offset: (i32, i32),
    /// In order of creation. A destroyed one keeps its place.
    instances: Vec<Instance>,
    /// From back to front.
    drawing_order: Vec<At>,
    switches: IndexVec<GroupId, bool>,
    /// The numbers of the players whose control is ignored.
    ignored: BTreeSet<u8>,
    reached: BTreeSet<(ClauseId, Owner)>,
    /// Each frame on which a condition found something.
    found: BTreeSet<(ClauseId, Owner, Finding, i32)>,
    /// The oldest first.
    waiting: Vec<Waiting>,
    fired: Vec<timing::Fired>,
    /// The frames on which each was reached.
    own_clocks: BTreeMap<ClauseId, BTreeSet<i32>>,
    standstill: Option<Standstill>,
    background: u32,
    is_pointer_hidden: bool,
    /// The object of each picture, the oldest first.
    pasted: Vec<fastloop_program::ObjectId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Finding {
    OthersHeld,
    Pair(At, At),
    OnTerrain(At),
}

#[derive(Clone, Copy)]
enum Leaving {
    For(LevelId),
    ForNewGame,
    TheGame,
}

struct RunningLoop {
    id: LoopId,
    index: i32,
    stopped: bool,
}

impl LevelState {
    fn new(program: &Program, id: LevelId) -> LevelState {
        let starts_on = |starts| starts == GroupStart::Active || starts == GroupStart::InLevel(id);
        LevelState {
            id,
            frame: 0,
            view: (0, 0),
            zoom: 1.0,
            view_offset: (0, 0),
            instances: Vec::new(),
            drawing_order: Vec::new(),
            switches: program.groups.iter().map(|group| starts_on(group.starts)).collect(),
            ignored: BTreeSet::new(),
            reached: BTreeSet::new(),
            found: BTreeSet::new(),
            waiting: Vec::new(),
            fired: Vec::new(),
            own_clocks: BTreeMap::new(),
            standstill: None,
            background: program.background,
            is_pointer_hidden: false,
            pasted: Vec::new(),
        }
    }
}

impl<'a> Oracle<'a> {
    /// Before the first frame of the first level.
    pub fn new(loaded: &'a Loaded, seed: u64) -> Self {
        let compiled = &*loaded.compiled;
        let program = loaded.program();
        let globals = compiled.symbols.globals.iter().zip(&program.globals);
        let mut oracle = Oracle {
            compiled,
            program,
            frames_run: 0,
            ended: false,
            random: seed,
            variables: globals.map(|((_, id), global)| (id, global.start.clone())).collect(),
            lists: program.lists.iter().map(lists::first_items).collect(),
            music: None,
            music_volume: 100,
            started: Vec::new(),
            channel_volumes: BTreeMap::new(),
            held: Vec::new(),
            held_before: Vec::new(),
            unheeded: Vec::new(),
            pointer: (0, 0),
            level: LevelState::new(program, LevelId::FIRST),
            leaving: None,
            loops: Vec::new(),
            repeat_index: 0,
            running: Running::default(),
            stack: Vec::new(),
            outputs: Vec::new(),
            log: Log::default(),
        };
        oracle.place_instances();
        oracle
    }

    /// Gives all that happened in it.
    pub fn run_frame(&mut self, input: Input) -> Log {
        self.frames_run += 1;
        let standstill = self.level.standstill;
        self.level.frame += i32::from(standstill.is_none());
        self.outputs.clear();
        self.pointer = (input.pointer.x, input.pointer.y);
        self.held_before = std::mem::replace(&mut self.held, input.held.iter().collect());
        self.unheeded.clear();
        self.drop_ignored_controls();
        let groups_off = self.level.switches.indices().filter(|&group| !self.level.switches[group]).collect();
        self.log =
            Log { had_ended: self.ended, standstill, level_frame: self.level.frame, groups_off, ..Log::default() };
        if let Some(standstill) = standstill {
            self.stand_still(standstill);
        } else if !self.ended {
            // What a level starts with shows for its whole first frame.
            if self.level.frame > 1 {
                self.advance_animations();
            }
            self.run_events();
            self.destroy_with_owners();
            self.count_waits_down();
            self.advance_timers_and_launches();
            self.follow_owners();
            self.leave_if_asked();
        }
        self.note_waiting();
        std::mem::take(&mut self.log)
    }

    fn drop_ignored_controls(&mut self) {
        let ignored = &self.level.ignored;
        let is_heeded = |control: &Control| control.player().is_none_or(|player| !ignored.contains(&player));
        self.unheeded.extend(self.held.extract_if(.., |control| !is_heeded(control)));
        self.held_before.retain(is_heeded);
    }

    fn leave_if_asked(&mut self) {
        match self.leaving.take() {
            Some(Leaving::For(level)) => self.fade_out(level, false, self.declared_level().fades.leaving.frames),
            Some(Leaving::ForNewGame) => {
                self.fade_out(LevelId::FIRST, true, self.declared_level().fades.leaving.frames)
            }
            Some(Leaving::TheGame) => {
                self.ended = true;
                self.level.standstill = None;
            }
            None => {}
        }
    }

    fn forget_all_but_saves(&mut self) {
        for ((_, id), global) in self.compiled.symbols.globals.iter().zip(&self.program.globals) {
            if !global.saved
                && let Some(old) = self.variables.insert(id, global.start.clone())
                && old != global.start
            {
                self.log.put_back.push((global.name.clone(), old));
            }
        }
        for (items, list) in self.lists.iter_mut().zip(&self.program.lists) {
            if !list.saved {
                *items = lists::first_items(list);
            }
        }
    }

    fn declared_level(&self) -> &'a Level {
        &self.program.levels[self.level.id]
    }

    fn place_instances(&mut self) {
        let level = self.declared_level();
        for placed in &level.instances {
            let at = self.create(placed.object, (placed.x, placed.y));
            let Some(settings) = placed.settings else { continue };
            for (column, value) in &level.settings[settings as usize] {
                let key = self.key_of_column(placed.object, *column);
                self.level.instances[at].cells.insert(key, value.clone());
            }
        }
    }

    /// SplitMix64, scaled to the bound. Replays depend on these very numbers.
    fn random_below(&mut self, bound: i64) -> i64 {
        if bound < 1 {
            return 0;
        }
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.random;
        for (shift, factor) in [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)] {
            bits = (bits ^ bits >> shift).wrapping_mul(factor);
        }
        (i128::from(bits) * i128::from(bound) / (1 << 64)) as i64
    }

    fn random_between(&mut self, one: i32, other: i32) -> i32 {
        let low = i64::from(one.min(other));
        let high = i64::from(one.max(other));
        if high - low < i64::from(i32::MAX) {
            return (low + self.random_below(high - low + 1)) as i32;
        }
        // A range too wide for `random` takes 32 bits at a time until they fit.
        loop {
            let number = (self.random_below(65536) * 65536 + self.random_below(65536)) as i32;
            if (low..=high).contains(&number.into()) {
                return number;
            }
        }
    }
}
