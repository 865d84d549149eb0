//! The life of a frame and of a level.

use super::execute::{Halt, Trouble};
use super::flow::Position;
use super::watch::Audience;
use super::{Context, native};
use crate::world::{Change, item_bytes};
use crate::{Ending, Fault, Game, Input, Limit, Listener, Notice, Phase, Standstill, Watch, World};
use fastloop_program::{Address, ClauseId, LevelId, Listing, Op, Players, Point, register};

/// How far to run a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Until {
    /// It stops before the step with this number.
    pub step: u64,
    /// It gives way after about this much work.
    pub work: u64,
}

impl Until {
    pub const END: Until = Until { step: u64::MAX, work: u64::MAX };

    pub fn step(step: u64) -> Until {
        Until { step, ..Until::END }
    }

    pub fn work(work: u64) -> Until {
        Until { work, ..Until::END }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Before [`World::next_clause`].
    Stopped,
    /// It has done its share of work, and may stand anywhere.
    GaveWay,
    /// The frame has ended.
    Finished,
}

impl World {
    /// Runs one frame at full speed. A frame that was stopped part way is finished first.
    #[inline]
    pub fn run_frame(&mut self, input: Input) -> Result<(), Fault> {
        self.finish_frame()?;
        self.begin_unmarked_frame(input);
        self.finish_frame()
    }

    /// Reads the controls, and stands at the start of a frame that can be stepped and watched. Does nothing
    /// within a frame, or after a fault.
    pub fn begin_frame(&mut self, input: Input) {
        self.begin(input, true);
    }

    /// The same for a frame at full speed, which has no steps but can still give way.
    #[inline]
    pub fn begin_unmarked_frame(&mut self, input: Input) {
        self.begin(input, false);
    }

    fn begin(&mut self, input: Input, is_marked: bool) {
        if self.is_mid_frame() || self.fault().is_some() {
            return;
        }
        self.state.scene.frames_run += 1;
        self.state.controls.read(input);
        if self.standstill().is_none() {
            self.state.registers.wholes[register::FRAME] = self.frame().wrapping_add(1);
        }
        self.state.interlude.arriving = self.state.interlude.arriving.saturating_sub(1);
        self.state.effects.begin_frame();
        self.outputs.clear();
        self.meter.refill();
        self.ledger.clear();
        self.scratch.caches.trim();
        self.scratch.caches.change_ledger();
        self.flow.position = Position::Start;
        self.flow.is_marked = is_marked;
    }

    /// Goes on with the frame. Between frames it has finished already.
    pub fn resume(&mut self, until: Until) -> Result<Progress, Fault> {
        // Nothing is ever put in it.
        let mut no_watch = std::mem::ManuallyDrop::new(Watch::default());
        self.run::<false>(until, &mut Audience { watch: &mut no_watch, listener: &mut () })
    }

    /// The same, counting in `watch` and telling `listener` of the clauses that the watch attends to.
    pub fn resume_watched(
        &mut self,
        until: Until,
        watch: &mut Watch,
        listener: &mut dyn Listener,
    ) -> Result<Progress, Fault> {
        assert!(self.flow.is_marked || !self.is_mid_frame(), "an unmarked frame cannot be watched");
        self.run::<true>(until, &mut Audience { watch, listener })
    }

    /// Runs up to the next clause, or to the end of the frame.
    pub fn step(&mut self) -> Result<Progress, Fault> {
        self.resume(Until::step(self.flow.steps + u64::from(self.next_clause().is_some())))
    }

    #[inline]
    pub fn finish_frame(&mut self) -> Result<(), Fault> {
        if self.flow.position == Position::BetweenFrames {
            return Ok(());
        }
        self.resume(Until::END).map(|_| ())
    }

    #[inline]
    pub fn is_mid_frame(&self) -> bool {
        matches!(self.flow.position, Position::Start | Position::Running(_) | Position::Before(..))
    }

    /// Whether the frame under way can be stepped and watched.
    pub fn has_steps(&self) -> bool {
        self.flow.is_marked
    }

    /// The clause that runs next, if the world has stopped before one.
    pub fn next_clause(&self) -> Option<ClauseId> {
        if let Position::Before(_, clause) = self.flow.position { Some(clause) } else { None }
    }

    /// How many clauses this frame has begun, which is also the number of the next step.
    pub fn steps_begun(&self) -> u64 {
        self.flow.steps
    }

    fn run<const WATCHED: bool>(&mut self, until: Until, audience: &mut Audience<'_>) -> Result<Progress, Fault> {
        let game = self.borrow_game();
        let progress = self.run_in::<WATCHED>(&game, until, audience);
        self.give_back(game);
        progress
    }

    fn run_in<const WATCHED: bool>(
        &mut self,
        game: &Game,
        until: Until,
        audience: &mut Audience<'_>,
    ) -> Result<Progress, Fault> {
        let start = match self.flow.position {
            Position::BetweenFrames => return Ok(Progress::Finished),
            Position::Faulted(fault) => return Err(fault),
            Position::Start => None,
            Position::Running(address) | Position::Before(address, _) => Some(address),
        };
        if start.is_none() {
            audience.tell_if::<WATCHED>(Phase::Begin, self);
            if self.has_ended() {
                self.flow.end_frame();
                return Ok(Progress::Finished);
            }
            if let Some(standstill) = self.standstill() {
                return self.run_standing_frame(game, standstill, audience);
            }
            if !game.animated_objects.is_empty() && self.frame() > 1 {
                self.advance_animations(game, audience);
            }
        }
        let start = start.unwrap_or_default();
        let code = &game.program().code;
        let listing = if self.flow.is_marked { &code.marked } else { &code.lean };
        self.flow.position = Position::Running(start);
        self.meter.pause_after(until.work);
        let outcome = match game.accelerator.get() {
            Some(accelerator) if native::CAN_RUN && !self.flow.is_marked => {
                self.accelerate(game, accelerator.as_ref(), start)
            }
            _ => self.execute::<WATCHED>(Context { game, code, kernels: None }, listing, start, until.step, audience),
        };
        let fault = match outcome {
            Ok(Halt::Before(address, clause)) => {
                self.flow.position = Position::Before(address, clause);
                return Ok(Progress::Stopped);
            }
            Ok(Halt::GaveWay(address)) => {
                self.flow.position = Position::Running(address);
                return Ok(Progress::GaveWay);
            }
            Ok(Halt::End) => match self.end_frame::<WATCHED>(game, audience) {
                Ok(()) => return Ok(Progress::Finished),
                Err(limit) => Fault { limit, clause: None },
            },
            Err(Trouble { limit, address }) => {
                self.tell_of_interruption(listing, address, audience);
                Fault { limit, clause: self.longest_loop(limit).or(listing.clause_at(address)) }
            }
        };
        self.stop_at_fault(fault);
        Err(fault)
    }

    fn run_standing_frame(
        &mut self,
        game: &Game,
        standstill: Standstill,
        audience: &mut Audience<'_>,
    ) -> Result<Progress, Fault> {
        self.flow.end_frame();
        match self.stand_still(game, standstill) {
            Ok(true) => {
                self.tell_of_change(matches!(standstill, Standstill::FadingOut { is_new_game: true, .. }), audience)
            }
            Ok(false) => {}
            Err(limit) => {
                let fault = Fault { limit, clause: None };
                self.stop_at_fault(fault);
                return Err(fault);
            }
        }
        Ok(Progress::Finished)
    }

    /// The limit was passed inside the latest clause only if that clause's end is the next marker.
    fn tell_of_interruption(&mut self, listing: &Listing, address: Address, audience: &mut Audience<'_>) {
        let Some(latest) = audience.watch.latest else { return };
        if audience.watch.is_open_again
            && let Some(clause) = audience.watch.open.take()
        {
            audience.listener.ended(clause, Ending::Interrupted, self);
        }
        let next_marker =
            listing.ops[address.index()..].iter().find(|op| matches!(op, Op::Before { .. } | Op::After { .. }));
        if next_marker == Some(&Op::After { clause: latest }) {
            audience.watch.note_decided(latest);
            audience.watch.interrupted = Some(latest);
            if audience.watch.open.take().is_some() {
                audience.listener.ended(latest, Ending::Interrupted, self);
            }
        } else if let Some(&Op::After { clause }) = next_marker {
            audience.watch.interrupted_on_return = Some(clause);
        }
        audience.watch.close(audience.listener, self);
        while let Some((_, clause)) = audience.watch.suspended.pop() {
            audience.listener.ended(clause, Ending::Interrupted, self);
        }
    }

    /// Too much work is the doing of the loop that ran longest, not of the clause that came last.
    fn longest_loop(&self, limit: Limit) -> Option<ClauseId> {
        let longest = self.callers().into_iter().max_by_key(|caller| caller.pass)?;
        if limit == Limit::Work && longest.pass > 0 { Some(longest.clause) } else { None }
    }

    fn end_frame<const WATCHED: bool>(&mut self, game: &Game, audience: &mut Audience<'_>) -> Result<(), Limit> {
        audience.watch.close(audience.listener, self);
        audience.tell_if::<WATCHED>(Phase::Events, self);
        self.flow.end_frame();
        self.ledger.ways.clear();
        self.destroy_followers(game, audience);
        self.state.registers.forget_locals(game.program());
        self.age_waits_and_marks(game);
        self.state.timer_events.end_frame();
        self.state.own_clocks.end_frame();
        for (table, object) in self.state.instances.tables.iter_mut().zip(&game.program().objects) {
            if table.destroyed > 0 {
                table.sweep(object, &mut self.scratch.machine.survivors);
            }
        }
        self.state.collisions.end_frame();
        audience.tell_if::<WATCHED>(Phase::ClearUp, self);
        self.advance_timers(game, audience);
        self.finish_thawing(game);
        self.advance_launches(game, audience);
        self.move_followers(game, audience);
        let change = self.state.scene.change.take();
        let has_changed = match change {
            Some(Change::Level(level)) => self.leave_for(game, level, false)?,
            Some(Change::RestartGame) => self.leave_for(game, LevelId::FIRST, true)?,
            Some(Change::EndGame) => {
                self.state.scene.ended = true;
                self.state.interlude = Default::default();
                true
            }
            None => false,
        };
        if has_changed {
            self.tell_of_change(change == Some(Change::RestartGame), audience);
        }
        Ok(())
    }

    fn tell_of_change(&mut self, is_new_game: bool, audience: &mut Audience<'_>) {
        if is_new_game {
            audience.listener.notice(Notice::Done(Phase::NewGame), self);
        }
        audience.listener.notice(Notice::Done(Phase::LevelChange), self);
    }

    pub(crate) fn start_level(&mut self, game: &Game, level: LevelId) -> Result<(), Limit> {
        let program = game.program();
        if self.level() != level {
            self.scratch.caches.clear();
        }
        self.state.scene.level = level;
        self.state.scene.view = crate::View::START;
        self.state.controls.ignored = Players::NONE;
        self.state.groups.start_level(program, level);
        self.state.registers.start_level(program);
        self.state.instances.start_level(program);
        self.state.collisions.start_level();
        self.state.marks.start_level();
        self.state.waits.0.clear();
        self.state.timer_events.0.clear();
        self.state.own_clocks = Default::default();
        self.state.decor = Default::default();
        let level = &program.levels[level];
        for placed in &level.instances {
            let instance = self.create(game, placed.object, Point::new(placed.x, placed.y))?;
            let Some(settings) = placed.settings else { continue };
            for (column, value) in &level.settings[settings as usize] {
                self.reserve(item_bytes(value))?;
                self.state.instances.tables[instance.object].set(*column, instance.row, value);
            }
        }
        Ok(())
    }
}
