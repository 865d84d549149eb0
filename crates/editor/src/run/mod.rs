//! The game that the editor is running or looking into.

mod exploring;
mod log;
mod moving;
mod questions;
mod renames;
mod sight;

pub use exploring::Quest;
pub use questions::Answer;
pub use sight::Sight;

use crate::command::Inspected;
use crate::keyboard::{self, Keyboard};
use crate::notice::Notice;
use crate::pace::Pace;
use crate::player::WORK_PER_PICTURE;
use fastloop_debugger::{Debugger, Moment, Samples, Timeline, Watch};
use fastloop_devices::Devices;
use fastloop_host::{Deadline, Host};
use fastloop_program::{ClauseId, Control, Controls, LevelId, Point, Program};
use fastloop_runtime::{Instance, World};
use fastloop_session::Loaded;
use fastloop_session::Saves;
use log::Log;
use moving::Arrival;
use questions::Question;
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub const STILL_MOVING: &str = "The game has not got to that frame yet. Wait for it, or click Stop here.";
const MOST_UNDOS: usize = 50;
const MOST_CHOSEN: usize = 8;
/// How far a trail reaches either way from the present.
const TRAIL_FRAMES: u64 = 120;

/// An edit waits for it. A small game needs far less.
const WORK_FOR_OLD_TRAIL: Duration = Duration::from_millis(4);
const WORK_IN_A_HURRY: Duration = Duration::from_micros(500);

pub struct Run {
    /// For the clock by which the trail and the plots are sampled, and for a search's threads.
    pub host: Arc<dyn Host>,
    pub debugger: Debugger,
    pub is_running: bool,
    /// The user is waiting for a gesture to show, so all else gets little of this picture's time.
    pub is_hurried: bool,
    /// 1 is the game's own rate.
    pub speed: f64,
    pub keyboard: Keyboard,
    pub latched: Controls,
    pub pointer: Point,
    pub inspected: Inspected,
    /// Until the user inspects something else.
    pub inspects_hero: bool,
    /// Ids start again in each level, so in another they mean other instances.
    inspected_in: LevelId,
    /// The ids that the user has inspected, the latest first. A `for each` group shows the first that it runs for.
    chosen: Vec<i32>,
    pub watches: Vec<Watch>,
    usual_watches: Vec<Watch>,
    pub saved_words: renames::SavedWords,
    pub answer: Answer,
    pub log: Log,
    pub sight: Sight,
    /// The pixel of the level that was last clicked while exploring.
    pub spot: Option<Point>,
    pub quest: Option<Quest>,
    pub trail: Samples,
    /// The trail as it was before the last edit.
    pub old_trail: Vec<(u64, Point)>,
    /// What to tell the user, and the clause to bring into view. The editor takes both.
    pub notice: Option<Notice>,
    pub reveal: Option<ClauseId>,
    /// `None` if the run is a replay's.
    saves: Option<Saves>,
    devices: Devices,
    question: Option<Question>,
    /// What is shown in the place of a frame that is half done.
    still: Option<World>,
    arrival: Arrival,
    pace: Pace,
    /// The first frame of the present press of Shift, which may turn out to begin a shortcut.
    shift_since: Option<u64>,
    earlier_inputs: Vec<Timeline>,
}

/// The instance that the user most likely steers.
pub fn hero(world: &World) -> Option<Instance> {
    let present = world.program().objects.iter_enumerated().filter(|&(id, _)| world.table(id).rows() > 0);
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
            saved_words: renames::SavedWords::default(),
            inspects_hero: true,
            inspected_in: debugger.world().level(),
            chosen: Vec::new(),
            debugger,
            is_running: false,
            is_hurried: false,
            speed: 1.0,
            keyboard: Keyboard::default(),
            latched: Controls::NONE,
            pointer: Point::ZERO,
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
            question: None,
            still: None,
            arrival: Arrival::default(),
            pace: Pace::default(),
            shift_since: None,
            earlier_inputs: Vec::new(),
        };
        run.follow_hero();
        run.load_saves();
        run.notice_fault();
        run
    }

    /// How long to spend on work that can go on in the next picture.
    pub fn time_for(&self, usual: Duration) -> Duration {
        if self.is_hurried { WORK_IN_A_HURRY } else { usual }
    }

    /// Whether the plots and the trail may be worked on. In a hurry even one slice of each is too much beside the game's.
    pub fn has_time_for_samples(&self) -> bool {
        self.debugger.goal().is_none() && !(self.is_hurried && self.is_running)
    }

    /// The one to show.
    pub fn world(&self) -> &World {
        self.still().unwrap_or(self.debugger.world())
    }

    fn still(&self) -> Option<&World> {
        if self.debugger.is_busy() && self.debugger.world().is_mid_frame() { self.still.as_ref() } else { None }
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
        if self.debugger.is_busy() {
            return None;
        }
        self.debugger.clause().or(self.world().fault().and_then(|fault| fault.clause))
    }

    pub fn inspect(&mut self, inspected: Inspected) {
        self.inspected = inspected;
        self.inspects_hero = false;
        self.old_trail.clear();
        if let Inspected::Instance(id) = inspected {
            self.chosen.retain(|&earlier| earlier != id);
            self.chosen.insert(0, id);
            self.chosen.truncate(MOST_CHOSEN);
        }
    }

    /// The instances that the sheet should show, the most wanted first.
    fn wanted_ids(&self) -> Vec<i32> {
        let inspected = if let Inspected::Instance(id) = self.inspected { Some(id) } else { None };
        inspected.into_iter().chain(self.chosen.iter().copied()).collect()
    }

    pub fn inspected_instance(&self) -> Option<Instance> {
        let Inspected::Instance(id) = self.inspected else { return None };
        match self.still() {
            Some(world) => world.instances().find(|&instance| world.id(instance) == id),
            None => self.debugger.instance(id),
        }
    }

    /// The instance that the trail and a close view follow.
    pub fn followed(&self) -> Option<Instance> {
        self.inspected_instance().or_else(|| hero(self.world()))
    }

    /// The hero is another instance after a title screen or a lost life. The user's own choices stay for the level.
    pub fn follow_hero(&mut self) {
        let hero = hero(self.world());
        // An edit plays the inputs again, which may lead through earlier levels.
        if !self.debugger.is_busy() && self.inspected_in != self.world().level() {
            self.inspected_in = self.world().level();
            self.inspects_hero |= matches!(self.inspected, Inspected::Instance(_));
            self.chosen.clear();
        }
        if self.inspects_hero {
            let id = hero.map(|hero| self.world().id(hero));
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

    /// The game is now kept at that path, and so are its saved values.
    pub fn move_saves(&mut self, sheet: &Path) {
        let Some(saves) = &mut self.saves else { return };
        *saves = Saves::new(self.host.clone(), sheet);
        // The run goes on with its own values, but those that are there must be known before any is stored.
        if let Err(trouble) = saves.load(self.debugger.loaded().program()) {
            self.notice = Some(Notice::trouble(trouble));
        }
    }

    pub fn set_value(&mut self, target: &Watch, literal: &str) {
        if let Err(error) = self.debugger.set_value(target, literal) {
            self.notice = Some(Notice::at(&target.expression, &error));
        }
    }

    pub fn start_level(&mut self, level: Option<LevelId>, hero_at: Option<Point>) {
        self.keep_inputs();
        let Timeline { level: present, seed, .. } = self.debugger.timeline().clone();
        let name = match level {
            None => present,
            Some(LevelId::FIRST) => None,
            Some(level) => self.program().levels.get(level).map(|level| level.name.clone()),
        };
        self.debugger.restart(name, seed);
        self.still = None;
        self.devices.stop();
        self.answer = Answer::None;
        self.question = None;
        self.arrival = Arrival::default();
        self.shift_since = None;
        self.log.clear();
        self.old_trail.clear();
        self.inspects_hero = true;
        self.chosen.clear();
        self.follow_hero();
        self.load_saves();
        if let Some((hero, Point { x, y })) = hero(self.world()).zip(hero_at) {
            let position = Watch::position(self.world(), hero);
            for (watch, at) in position.iter().zip([x, y]) {
                self.set_value(watch, &at.to_string());
            }
            // A game that scrolls by itself would not come to look.
            let (view, screen) = (self.world().view(), self.program().screen);
            for (name, at, start, length) in [("view X", x, view.x, screen.width), ("view Y", y, view.y, screen.height)]
            {
                if !(start..start + length).contains(&at) {
                    self.set_value(&Watch::new(name), &at.saturating_sub(length / 2).to_string());
                }
            }
        }
        self.notice_fault();
    }

    /// Swaps in an edited game. While `is_same_edit`, the trail from before its first change stays.
    pub fn reload(&mut self, loaded: Loaded, is_same_edit: bool, carry_on: bool) {
        if !is_same_edit {
            self.old_trail.clear();
            self.sample_trail(WORK_FOR_OLD_TRAIL);
            self.old_trail = self.trail.trail().collect();
        }
        let timeline = self.follow_renames(&loaded);
        if carry_on {
            self.debugger.carry_on(loaded);
        } else {
            self.debugger.reload(loaded);
            if let Some(timeline) = timeline {
                self.debugger.set_timeline(timeline);
            }
        }
        self.answer = Answer::None;
        self.question = None;
        self.arrival = Arrival::default();
        self.quest = None;
        self.still = None;
        self.sight = Sight::default();
    }

    pub fn trail_frames(&self) -> RangeInclusive<u64> {
        let now = self.moment().frame;
        // A trail cannot lead back into another level.
        now - TRAIL_FRAMES.min(self.world().frame().max(0) as u64).min(now)..=now + TRAIL_FRAMES
    }

    /// Gives whether it is complete.
    pub fn update_trail(&mut self) -> bool {
        self.sample_trail(WORK_PER_PICTURE / 3)
    }

    fn sample_trail(&mut self, time: Duration) -> bool {
        let watches: Vec<_> = self.followed().into_iter().flat_map(|it| Watch::position(self.world(), it)).collect();
        let frames = self.trail_frames();
        let deadline = Deadline::after(&*self.host, self.time_for(time));
        self.trail.update(&self.debugger, &watches, frames, deadline)
    }

    /// Shift has gone up or down anew, so the press before was the game's, even if no frame has ended since.
    pub fn keep_shift(&mut self) {
        self.shift_since = None;
    }

    /// A shortcut has come: the Shift before it was never meant for the game.
    pub fn take_back_shift(&mut self) {
        if let Some(since) = self.shift_since.take() {
            let frames = since..self.debugger.world().frames_run() + 1;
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
