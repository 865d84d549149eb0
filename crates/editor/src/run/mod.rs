//! The game that the editor is running or looking into.

mod exploring;
mod log;
mod questions;
mod sight;

pub use exploring::Quest;
pub use questions::Answer;
pub use sight::Sight;

use crate::command::Inspected;
use crate::keyboard::{self, Keyboard};
use crate::notice::Notice;
use crate::pace::Pace;
use crate::player::WORK_PER_PICTURE;
use crate::words;
use fastloop_debugger::{Debugger, Direction, Moment, Samples, Step, Timeline, Watch};
use fastloop_devices::Devices;
use fastloop_host::{Deadline, Host};
use fastloop_program::{ClauseId, Column, Control, Controls, LevelId, Program};
use fastloop_runtime::{Input, Instance, World};
use fastloop_session::Loaded;
use fastloop_session::Saves;
use log::Log;
use questions::Job;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

const MOST_UNDOS: usize = 50;
/// How far a trail reaches either way from the present.
const TRAIL_FRAMES: u64 = 120;

pub struct Run {
    /// For the clock by which the trail and the plots are sampled, and for a search's threads.
    #[expect(dead_code)]
    pub host: Arc<dyn Host>,
    pub debugger: Debugger,
    pub is_running: bool,
    /// 1 is the game's own rate.
    pub speed: f64,
    pub keyboard: Keyboard,
    pub latched: Controls,
    pub pointer: (i32, i32),
    pub inspected: Inspected,
    /// Until the user inspects something else.
    pub inspects_hero: bool,
    pub watches: Vec<Watch>,
    usual_watches: Vec<Watch>,
    pub answer: Answer,
    pub log: Log,
    pub sight: Sight,
    /// The pixel of the level that was last clicked while exploring.
    pub spot: Option<(i32, i32)>,
    pub quest: Option<Quest>,
    pub trail: Samples,
    /// The trail as it was before the last edit.
    pub old_trail: Vec<(u64, (i32, i32))>,
    /// What to tell the user, and the clause to bring into view. The editor takes both.
    pub notice: Option<Notice>,
    pub reveal: Option<ClauseId>,
    /// `None` if the run is a replay's.
    saves: Option<Saves>,
    devices: Devices,
    job: Option<Job>,
    pace: Pace,
    /// The first frame of the present press of Shift, which may turn out to begin a shortcut.
    shift_since: Option<u64>,
    earlier_inputs: Vec<Timeline>,
}

/// The instance that the user most likely steers.
pub fn hero(world: &World) -> Option<Instance> {
    let present = (0..).zip(&world.program().objects).filter(|&(id, _)| world.table(id).rows() > 0);
    let likeliest = present.min_by_key(|&(id, object)| {
        let name = object.name.to_lowercase();
        let is_named_so = name.contains("player") || name.contains("hero");
        let is_alone = world.table(id).rows() == 1;
        (object.fixed_to_screen || object.is_text, !is_named_so, !is_alone, std::cmp::Reverse(object.values.len()))
    });
    likeliest.map(|(object, _)| Instance { object, row: 0 })
}

fn position_watches(world: &World, hero: Option<Instance>) -> Vec<Watch> {
    let position = hero.into_iter().flat_map(|hero| Watch::position(world, hero));
    position.map(|watch| Watch { id: None, ..watch }).collect()
}

pub fn shift() -> Controls {
    Control::key("Shift").into_iter().collect()
}

impl Run {
    /// With no `watches`, it watches where the hero is.
    pub fn new(host: Arc<dyn Host>, debugger: Debugger, watches: Option<Vec<Watch>>, saves: Option<Saves>) -> Run {
        let usual_watches = position_watches(debugger.world(), hero(debugger.world()));
        let mut run = Run {
            host,
            watches: watches.unwrap_or_else(|| usual_watches.clone()),
            usual_watches,
            inspects_hero: true,
            debugger,
            is_running: false,
            speed: 1.0,
            keyboard: Keyboard::default(),
            latched: Controls::NONE,
            pointer: (0, 0),
            inspected: Inspected::Globals,
            answer: Answer::None,
            log: Log::default(),
            sight: Sight::default(),
            spot: None,
            quest: None,
            trail: Samples::default(),
            old_trail: Vec::new(),
            notice: None,
            reveal: None,
            saves,
            devices: Devices::default(),
            job: None,
            pace: Pace::default(),
            shift_since: None,
            earlier_inputs: Vec::new(),
        };
        run.follow_hero();
        run.load_saves();
        run.notice_fault();
        run
    }

    pub fn world(&self) -> &World {
        self.debugger.world()
    }

    pub fn program(&self) -> &Program {
        self.debugger.loaded().program()
    }

    /// The present moment, or the one that it is on its way to.
    pub fn moment(&self) -> Moment {
        self.debugger.goal().unwrap_or(self.debugger.moment())
    }

    /// The clause that runs next, or the one that met a limit.
    pub fn present_clause(&self) -> Option<ClauseId> {
        self.debugger.clause().or(self.world().fault().and_then(|fault| fault.clause))
    }

    pub fn inspect(&mut self, inspected: Inspected) {
        self.inspected = inspected;
        self.inspects_hero = false;
        self.old_trail.clear();
    }

    pub fn inspected_instance(&self) -> Option<Instance> {
        if let Inspected::Instance(id) = self.inspected { self.debugger.instance(id) } else { None }
    }

    /// The instance that the trail and a close view follow.
    pub fn followed(&self) -> Option<Instance> {
        self.inspected_instance().or_else(|| hero(self.world()))
    }

    /// The hero is another instance after a title screen or a lost life. The user's own choices stay.
    pub fn follow_hero(&mut self) {
        let hero = hero(self.world());
        if self.inspects_hero {
            let id = hero.map(|hero| self.world().whole(hero, Column::ID));
            self.inspected = id.map_or(Inspected::Globals, Inspected::Instance);
        }
        if self.watches == self.usual_watches {
            self.usual_watches = position_watches(self.world(), hero);
            self.watches.clone_from(&self.usual_watches);
        }
    }

    fn load_saves(&mut self) {
        let program = self.world().game().program().clone();
        match self.saves.as_mut().map(|saves| saves.load(&program)) {
            Some(Ok(values)) => {
                for (name, literal) in values {
                    self.set_value(&Watch::new(name), &literal);
                }
            }
            Some(Err(trouble)) => self.notice = Some(Notice::trouble(trouble)),
            None => {}
        }
    }

    pub fn set_value(&mut self, target: &Watch, literal: &str) {
        if let Err(error) = self.debugger.set_value(target, literal) {
            self.notice = Some(Notice::at(&target.expression, &error));
        }
    }

    pub fn start_level(&mut self, level: Option<LevelId>, hero_at: Option<(i32, i32)>) {
        self.keep_inputs();
        let Timeline { level: present, seed, .. } = self.debugger.timeline().clone();
        let name = level.and_then(|level| self.program().levels.get(level as usize)).map(|level| level.name.clone());
        self.debugger.restart(if level.is_some() { name.filter(|_| level != Some(0)) } else { present }, seed);
        self.devices.stop();
        self.answer = Answer::None;
        self.job = None;
        self.shift_since = None;
        self.log.clear();
        self.old_trail.clear();
        self.inspects_hero = true;
        self.follow_hero();
        self.load_saves();
        if let Some((hero, (x, y))) = hero(self.world()).zip(hero_at) {
            let position = Watch::position(self.world(), hero);
            for (watch, at) in position.iter().zip([x, y]) {
                self.set_value(watch, &at.to_string());
            }
        }
        self.notice_fault();
    }

    /// Swaps in an edited game. While `is_same_edit`, the trail from before its first change stays.
    pub fn reload(&mut self, loaded: Loaded, is_same_edit: bool, carry_on: bool) {
        if !is_same_edit {
            self.old_trail.clear();
            self.update_trail();
            self.old_trail = self.trail.trail().collect();
        }
        if carry_on {
            self.debugger.carry_on(loaded);
        } else {
            self.debugger.reload(loaded);
        }
        self.answer = Answer::None;
        self.job = None;
        self.quest = None;
        self.sight = Sight::default();
    }

    pub fn trail_frames(&self) -> RangeInclusive<u64> {
        let now = self.moment().frame;
        // A trail cannot lead back into another level.
        now - TRAIL_FRAMES.min(self.world().frame().max(0) as u64).min(now)..=now + TRAIL_FRAMES
    }

    /// Gives whether it is complete.
    pub fn update_trail(&mut self) -> bool {
        let watches: Vec<_> = self.followed().into_iter().flat_map(|it| Watch::position(self.world(), it)).collect();
        let frames = self.trail_frames();
        self.trail.update(&self.debugger, &watches, frames, WORK_PER_PICTURE / 3)
    }

    pub fn pause(&mut self) {
        self.is_running = false;
        self.job = None;
        self.pace.stop();
        self.devices.pause();
    }

    pub fn resume(&mut self) {
        self.is_running = true;
        self.job = None;
        self.keyboard.forget_taps();
    }

    /// Runs the frames and the searches that are due, and asks for the next picture if there is more to do.
    pub fn advance(&mut self, context: &egui::Context, deadline: Deadline<'_>) {
        self.follow_quest(context);
        if self.is_busy() {
            self.pace.stop();
            self.work();
            context.request_repaint();
        } else if self.is_running {
            let rate = f64::from(self.program().rate) * self.speed;
            for _ in 0..self.pace.frames_due(context.input(|input| input.time), rate) {
                self.play_frame();
                if !self.is_running || deadline.has_passed() {
                    break;
                }
            }
            context.request_repaint_after(self.pace.until_next_frame(rate));
        } else {
            self.keyboard.forget_taps();
        }
    }

    fn next_input(&mut self) -> Input {
        let keys = self.keyboard.take();
        let next_frame = self.world().frames_run() + 1;
        self.shift_since = if (keys & shift()).is_empty() { None } else { self.shift_since.or(Some(next_frame)) };
        let held = keys | self.latched | self.devices.gamepads();
        let pointer = if self.program().code.senses.pointer { self.pointer } else { (0, 0) };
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

    fn play_frame(&mut self) {
        let input = self.next_input();
        self.take_over_if_held(input);
        let is_live = !self.debugger.is_in_the_past();
        if self.debugger.follow_frame(input).is_some() {
            self.pause();
            self.reveal = self.debugger.clause();
            self.notice = Some(Notice::news("Stopped at a breakpoint."));
            return;
        }
        self.take_log();
        self.notice_fault();
        let world = self.debugger.world();
        self.devices.play(world);
        let stored = self.saves.as_mut().filter(|_| is_live).map_or(Ok(()), |saves| saves.store(world));
        for trouble in stored.err().into_iter().chain(self.devices.take_notice()) {
            self.notice = Some(Notice::news(trouble));
        }
    }

    pub fn step(&mut self, step: Step, direction: Direction) {
        self.pause();
        let input = self.next_input();
        if direction == Direction::Forward {
            self.take_over_if_held(input);
        }
        self.debugger.step(step, direction, input);
        if direction == Direction::Forward {
            self.take_log();
        }
        self.reveal = self.debugger.clause();
        self.notice_fault();
    }

    pub fn go_to(&mut self, moment: Moment) {
        self.pause();
        self.shift_since = None;
        self.debugger.head_for(moment);
        self.work();
        self.reveal = self.debugger.clause();
    }

    fn take_log(&mut self) {
        let world = self.debugger.world();
        self.log.add_frame(world.frames_run(), world.logged());
    }

    fn notice_fault(&mut self) {
        if let Some(fault) = self.debugger.fault() {
            self.pause();
            let place = words::place(&self.debugger.loaded().compiled.sources, fault.span);
            self.notice = Some(Notice::at(&place, &fault));
            self.reveal = self.world().fault().and_then(|fault| fault.clause);
        }
    }

    /// A shortcut has come: the Shift before it was never meant for the game.
    pub fn take_back_shift(&mut self) {
        if let Some(since) = self.shift_since.take() {
            let frames = since..self.world().frames_run() + 1;
            for control in keyboard::as_read(shift(), self.program()).iter() {
                self.debugger.set_control(control, frames.clone(), false);
            }
        }
        self.keyboard.release_all();
    }

    pub fn set_control(&mut self, control: Control, frames: Range<u64>, held: bool) {
        self.pause();
        self.keep_inputs();
        self.debugger.set_control(control, frames, held);
    }

    fn keep_inputs(&mut self) {
        if self.debugger.can_be_saved() && self.debugger.timeline().frames() > 0 {
            self.earlier_inputs.drain(..self.earlier_inputs.len().saturating_sub(MOST_UNDOS));
            self.earlier_inputs.push(self.debugger.timeline().clone());
        }
    }

    pub fn can_undo_inputs(&self) -> bool {
        !self.earlier_inputs.is_empty()
    }

    pub fn undo_inputs(&mut self) {
        self.pause();
        if let Some(timeline) = self.earlier_inputs.pop() {
            self.debugger.set_timeline(timeline);
        }
    }
}
