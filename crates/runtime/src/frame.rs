//! The life of a frame and of a level: starting, creating, switching groups and tidying up.

use crate::machine::Unobserved;
use crate::world::Change;
use crate::{Fault, Game, Input, Instance, Limit, Observer, Progress, World};
use fastloop_program::{ClauseId, Column, GroupId, GroupStart, LevelId, ObjectId, Op, Value, limits, register};

impl World {
    /// Runs one frame at full speed. A frame that was stopped part way is finished first.
    pub fn run_frame(&mut self, input: Input) -> Result<(), Fault> {
        self.finish_frame()?;
        self.begin_frame(input);
        self.run(&mut Unobserved, false).map(|_| ())
    }

    /// Reads the controls, and stands before the frame's first instruction. Does nothing within a frame.
    pub fn begin_frame(&mut self, input: Input) {
        if self.is_mid_frame() || self.state.fault.is_some() {
            return;
        }
        self.state.frames_run += 1;
        let input = Input { held: self.heeded(input.held), ..input };
        self.state.held_before = std::mem::replace(&mut self.state.input, input).held;
        self.wholes[register::FRAME as usize] = self.frame().wrapping_add(1);
        self.work_left = self.work_limit;
        self.outputs.clear();
        self.flow.resume_at = Some(0);
        if !self.game.restless_objects.is_empty() && self.frame() > 1 && !self.state.ended {
            self.advance_animations(&self.game.clone());
        }
    }

    /// Goes on with the frame until `observer` stops it or it ends. The clause that the world stands
    /// before has been announced already, and is not announced again.
    pub fn resume(&mut self, observer: &mut impl Observer) -> Result<Progress, Fault> {
        self.run(observer, true)
    }

    /// Runs up to the next clause, or to the end of the frame.
    pub fn step(&mut self) -> Result<Progress, Fault> {
        struct StopAtOnce;
        impl Observer for StopAtOnce {
            fn stops_before(&mut self, _: ClauseId, _: &mut World) -> bool {
                true
            }
        }
        self.resume(&mut StopAtOnce)
    }

    pub fn finish_frame(&mut self) -> Result<(), Fault> {
        self.resume(&mut Unobserved).map(|_| ())
    }

    pub fn is_mid_frame(&self) -> bool {
        self.flow.resume_at.is_some()
    }

    /// The clause that runs next, if the world stands before one.
    pub fn next_clause(&self) -> Option<ClauseId> {
        match self.program().code.marked.ops[self.flow.resume_at?.checked_sub(1)? as usize] {
            Op::Before { clause } => Some(clause),
            _ => None,
        }
    }

    fn run(&mut self, observer: &mut dyn Observer, marked: bool) -> Result<Progress, Fault> {
        if let Some(fault) = self.state.fault {
            return Err(fault);
        }
        let Some(start) = self.flow.resume_at else { return Ok(Progress::Finished) };
        if self.state.ended {
            self.flow.resume_at = None;
            return Ok(Progress::Finished);
        }
        let game = self.game.clone();
        let code = &game.program().code;
        let listing = if marked { &code.marked } else { &code.lean };
        let fault = match self.execute(game.context(), listing, start, observer) {
            Ok(Progress::Stopped) => return Ok(Progress::Stopped),
            Ok(Progress::Finished) => match self.end_frame(&game) {
                Ok(()) => return Ok(Progress::Finished),
                Err(limit) => Fault { limit, clause: None },
            },
            Err((limit, pc)) => {
                self.flow.in_lean_listing = !marked;
                Fault { limit, clause: self.longest_loop(limit).or(listing.clause_at(pc)) }
            }
        };
        self.flow.resume_at = None;
        self.state.fault = Some(fault);
        Err(fault)
    }

    /// Too much work is the doing of the loop that ran longest, not of the clause that came last.
    fn longest_loop(&self, limit: Limit) -> Option<ClauseId> {
        let longest = self.callers().into_iter().max_by_key(|caller| caller.pass)?;
        (limit == Limit::Work && longest.pass > 0).then_some(longest.clause)
    }

    fn end_frame(&mut self, game: &Game) -> Result<(), Limit> {
        self.flow.resume_at = None;
        self.flow.ran = 0;
        for table in self.tables.iter_mut().filter(|table| table.destroyed > 0) {
            table.sweep(&mut self.scratch.survivors);
        }
        self.advance_timers_and_launches(game);
        let frame = self.frame();
        self.state.collisions.iter_mut().for_each(|pairs| pairs.retain(|_, found_on| *found_on == frame));
        match self.state.change.take() {
            Some(Change::Level(level)) => self.start_level(game, level)?,
            Some(Change::EndGame) => self.state.ended = true,
            None => {}
        }
        Ok(())
    }

    pub(crate) fn start_level(&mut self, game: &Game, level: LevelId) -> Result<(), Limit> {
        let program = game.program();
        let state = &mut self.state;
        if state.level != level {
            self.scratch.chunks.clear();
            self.scratch.footprints.clear();
        }
        (state.level, state.view, state.living, state.last_id, state.depths) = (level, (0, 0), 0, 0, (0, 0));
        state.collisions.resize_with(program.collision_memories as usize, Default::default);
        state.collisions.iter_mut().for_each(|pairs| pairs.clear());
        state.switches.clear();
        state.switches.extend(program.groups.iter().map(|group| match group.starts {
            GroupStart::InLevel(only) => only == level,
            always => always == GroupStart::Active,
        }));
        state.active.resize(program.groups.len(), false);
        self.refresh_groups(game, 0..program.groups.len() as GroupId);
        for &register in program.once_registers.iter().chain(&program.streak_registers).chain(&[register::FRAME]) {
            self.wholes[register as usize] = 0;
        }
        program.ignored_register.into_iter().for_each(|register| self.wholes[register as usize] = 0);
        self.tables.iter_mut().for_each(|table| table.clear());

        let level = &program.levels[level as usize];
        for placed in &level.instances {
            let instance = self.create(game, placed.object, (placed.x, placed.y))?;
            for (column, value) in placed.settings.iter().flat_map(|&list| &level.settings[list as usize]) {
                self.reserve(if let Value::Text(text) = value { text.len() } else { 0 })?;
                self.tables[instance.object as usize].set(*column, instance.row, value);
            }
        }
        Ok(())
    }

    pub(crate) fn create(&mut self, game: &Game, object: ObjectId, (x, y): (i32, i32)) -> Result<Instance, Limit> {
        if self.state.living >= limits::INSTANCES {
            return Err(Limit::Instances);
        }
        let declared = &game.program().objects[object as usize];
        self.reserve(self.table(object).bytes_for_push(declared))?;
        let instance = Instance { object, row: self.tables[object as usize].push(declared) };
        self.state.living += 1;
        self.state.last_id = self.state.last_id.wrapping_add(1);
        self.move_to(instance, Column::X.index, x);
        self.move_to(instance, Column::Y.index, y);
        *self.whole_mut(instance, Column::ID) = self.state.last_id;
        self.bring_to_front(instance);
        Ok(instance)
    }

    pub(crate) fn destroy(&mut self, instance: Instance) {
        if std::mem::replace(self.whole_mut(instance, Column::DESTROYED), 1) == 0 {
            self.tables[instance.object as usize].destroyed += 1;
            self.state.living -= 1;
        }
    }

    pub(crate) fn bring_to_front(&mut self, instance: Instance) {
        self.state.depths.1 = self.state.depths.1.wrapping_add(1);
        *self.whole_mut(instance, Column::DEPTH) = self.state.depths.1;
    }

    pub(crate) fn send_to_back(&mut self, instance: Instance) {
        self.state.depths.0 = self.state.depths.0.wrapping_sub(1);
        *self.whole_mut(instance, Column::DEPTH) = self.state.depths.0;
    }

    pub(crate) fn switch_group(&mut self, game: &Game, group: GroupId, on: bool) -> Result<(), Limit> {
        if std::mem::replace(&mut self.state.switches[group as usize], on) == on {
            return Ok(());
        }
        let declared = &game.program().groups[group as usize];
        if on {
            declared.activation_registers.iter().for_each(|&register| self.wholes[register as usize] = 0);
        }
        self.refresh_groups(game, group..declared.end);
        self.charge((declared.end - group) as usize + declared.activation_registers.len())
    }

    pub(crate) fn refresh_groups(&mut self, game: &Game, groups: std::ops::Range<GroupId>) {
        for group in groups {
            let parent = game.program().groups[group as usize].parent;
            self.state.active[group as usize] =
                self.is_switched_on(group) && parent.is_none_or(|parent| self.is_active(parent));
        }
    }
}
