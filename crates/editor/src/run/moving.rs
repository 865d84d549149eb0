//! Playing, stepping and jumping. None of them holds up the window for long, whatever the game does.

use super::{Run, shift};
use crate::editor::game_has_keys;
use crate::keyboard;
use crate::notice::Notice;
use crate::player::{PATIENCE_WHILE_PLAYED, WORK_PER_PICTURE};
use crate::words;
use fastloop_compiler::EventId;
use fastloop_debugger::{Direction, Moment, Step};
use fastloop_host::Deadline;
use fastloop_program::Point;
use fastloop_runtime::Input;
use fastloop_runtime::Limit;
use std::time::Duration;

/// The debugger looks at the clock about this often, so the frame after one with this much work may be left half done.
const HEAVY_FRAME_WORK: u64 = 50_000;

/// What the debugger is moving for, and so what is to be done when it gets there.
#[derive(Clone, Copy, Default)]
pub(super) enum Arrival {
    /// It is going back to the same moment after an edit.
    #[default]
    Replay,
    /// `is_live` if the frame has not been played before.
    Frame {
        is_live: bool,
    },
    Step(Direction),
    Jump,
    LastHit,
    LastRun {
        from: Moment,
    },
}

impl Run {
    pub fn pause(&mut self) {
        self.is_running = false;
        self.question = None;
        self.pace.stop();
        self.devices.pause();
    }

    pub fn resume(&mut self) {
        self.is_running = true;
        self.question = None;
        self.keyboard.forget_taps();
    }

    /// Runs the frames and the searches that are due, and asks for the next picture if there is more to do.
    pub fn advance(&mut self, context: &egui::Context, deadline: Deadline<'_>) {
        self.follow_quest(context);
        if self.is_busy() {
            if !matches!(self.arrival, Arrival::Frame { .. }) {
                self.pace.stop();
            }
            self.work(deadline);
            context.request_repaint();
        } else if self.is_running {
            let rate = f64::from(self.program().rate) * self.speed;
            let patience = if game_has_keys(context) { PATIENCE_WHILE_PLAYED } else { WORK_PER_PICTURE };
            let patience = self.time_for(patience);
            self.pace.count(context.input(|input| input.time), rate);
            while self.pace.takes_frame(self.debugger.world()) {
                self.play_frame(patience);
                if !self.is_running || self.is_busy() || deadline.has_passed() {
                    break;
                }
            }
            let wait = if self.is_busy() { Duration::ZERO } else { self.pace.until_next_frame(rate) };
            context.request_repaint_after(wait);
        } else {
            self.keyboard.forget_taps();
        }
    }

    fn next_input(&mut self) -> Input {
        let keys = self.keyboard.take();
        let next_frame = self.world().frames_run() + 1;
        self.shift_since = if (keys & shift()).is_empty() { None } else { self.shift_since.or(Some(next_frame)) };
        let held = keys | self.latched | self.devices.gamepads();
        let pointer = if self.program().code.senses.pointer { self.pointer } else { Point::ZERO };
        Input { held: keyboard::as_read(held, self.program()), pointer }
    }

    /// In the past the recorded inputs go on until the user holds something else.
    fn take_over_if_held(&mut self, input: Input) {
        let now = self.moment();
        let is_new = !input.held.is_empty() && input.held != self.debugger.timeline().input(now.frame + 1).held;
        if is_new && !now.is_mid_frame() {
            self.forget_future();
        }
    }

    pub fn forget_future(&mut self) {
        if self.debugger.is_in_the_past() {
            self.keep_inputs();
            self.debugger.forget_future();
        }
    }

    fn play_frame(&mut self, patience: Duration) {
        let input = self.next_input();
        self.take_over_if_held(input);
        self.arrival = Arrival::Frame { is_live: !self.debugger.is_in_the_past() };
        self.debugger.head_through_frame(input);
        let host = self.host.clone();
        self.work(Deadline::after(&*host, patience));
    }

    pub(super) fn work_for_one_picture(&mut self) {
        let host = self.host.clone();
        self.work(Deadline::after(&*host, WORK_PER_PICTURE));
    }

    fn work(&mut self, deadline: Deadline<'_>) {
        if self.debugger.is_busy() {
            let world = self.debugger.world();
            if !world.is_mid_frame() {
                self.still = if world.work_done() >= HEAVY_FRAME_WORK { Some(world.clone()) } else { None };
            }
            if !self.debugger.work(deadline) {
                // With no whole frame kept, a half-done one at least stands still.
                if self.still.is_none() && self.debugger.world().is_mid_frame() {
                    self.still = Some(self.debugger.world().clone());
                }
                return;
            }
            self.still = None;
            self.arrive();
        }
        self.work_on_question(deadline);
    }

    fn arrive(&mut self) {
        let arrival = std::mem::take(&mut self.arrival);
        if self.debugger.hit().is_some() {
            self.pause();
            self.reveal = self.debugger.clause();
            self.notice = Some(Notice::news("Stopped at a breakpoint."));
            return;
        }
        match arrival {
            Arrival::Replay => {}
            Arrival::Frame { is_live } => self.give_out_frame(is_live),
            Arrival::Step(direction) => {
                if direction == Direction::Forward {
                    self.take_log();
                }
                self.reveal = self.debugger.clause();
            }
            Arrival::Jump => self.reveal = self.debugger.clause(),
            Arrival::LastRun { from } => {
                if self.moment() == from {
                    self.notice = Some(Notice::news("This event has not run on any earlier frame."));
                    return;
                }
            }
            Arrival::LastHit => {
                self.notice = Some(Notice::news("No breakpoint came before that, so this is the start."))
            }
        }
        self.notice_fault();
    }

    /// Its log, its sounds and its saved values.
    fn give_out_frame(&mut self, is_live: bool) {
        self.take_log();
        let world = self.debugger.world();
        self.devices.play(world);
        if is_live
            && let Some(saves) = &mut self.saves
            && let Err(trouble) = saves.store(world)
        {
            self.notice = Some(Notice::news(trouble));
        }
        if let Some(trouble) = self.devices.take_notice() {
            self.notice = Some(Notice::news(trouble));
        }
    }

    pub fn step(&mut self, step: Step, direction: Direction) {
        self.pause();
        self.work_for_one_picture();
        if self.debugger.is_busy() {
            // A step starts from a moment, and it has not got to one yet.
            return;
        }
        let input = self.next_input();
        if direction == Direction::Forward {
            self.take_over_if_held(input);
        }
        self.debugger.head_by(step, direction, input);
        self.arrival = Arrival::Step(direction);
        self.work_for_one_picture();
    }

    pub fn go_to(&mut self, moment: Moment) {
        self.pause();
        self.shift_since = None;
        self.debugger.head_for(moment);
        self.arrival = Arrival::Jump;
        self.work_for_one_picture();
    }

    pub fn run_back(&mut self) {
        self.pause();
        self.debugger.head_for_last_hit();
        self.arrival = Arrival::LastHit;
    }

    pub fn go_to_last_run(&mut self, event: EventId) {
        self.pause();
        self.arrival = Arrival::LastRun { from: self.moment() };
        self.debugger.head_for_last_run(event);
    }

    fn take_log(&mut self) {
        let world = self.debugger.world();
        self.log.add_frame(world.frames_run(), world.logged());
    }

    pub(super) fn notice_fault(&mut self) {
        if let Some(fault) = self.debugger.fault() {
            // A question about the faulty frame may be waiting, so this is not quite a pause.
            let question = self.question.take();
            self.pause();
            self.question = question;
            let place = words::places(&self.debugger.loaded().compiled, &[fault.span]).remove(0);
            self.notice = Some(match self.world().fault().map(|fault| fault.limit) {
                Some(Limit::Work) => Notice::trouble(format!(
                    "{place}: frame {} was stopped, as it took too long. Does a loop never end? Give it a \
                     “stop fastloop” or a “break”, or spread its work over several frames.",
                    self.world().frames_run()
                )),
                _ => Notice::at(&place, &fault),
            });
            self.reveal = self.world().fault().and_then(|fault| fault.clause);
        }
    }
}
