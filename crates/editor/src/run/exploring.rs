//! A search of the player's inputs, going on in the background.

use super::{Run, STILL_MOVING};
use crate::notice::Notice;
use egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};
use fastloop_debugger::Timeline;
use fastloop_explore::{Answer, Exploration, Goal, Question, Running, Start};
use fastloop_host::{Deadline, Host};
use fastloop_program::{LevelId, Point, Rect as Area, Size};
use std::sync::Arc;
use std::time::Duration;

const REACHED: Color32 = Color32::from_rgba_unmultiplied_const(170, 40, 255, 110);
/// A larger level is shaded in cells of several pixels.
const MOST_CELLS: i32 = 2048;
const LOOK_EVERY: Duration = Duration::from_millis(100);
const HAS_THREADS: bool = !cfg!(target_family = "wasm");
/// A page never gives memory back, and has little on a phone.
const MEMORY_IN_A_BROWSER: u64 = 512 << 20;
/// With no threads, a search takes at least and at most this much of each picture.
const SLICES: [Duration; 2] = [Duration::from_millis(40), Duration::from_millis(250)];
const SLICE_WHILE_PLAYING: Duration = Duration::from_millis(5);

pub struct Quest {
    pub running: Running,
    pub goal: Goal,
    pub shade: Shade,
    /// The run that it started from, and that run's revision.
    start: (Timeline, usize),
    is_reported: bool,
}

/// Everywhere in one level that the followed object's boxes have been.
pub struct Shade {
    pub level: LevelId,
    pub area: Area,
    pub texture: Option<TextureHandle>,
    pub places: usize,
    image: ColorImage,
    cell: i32,
    size: Size,
}

impl Shade {
    fn new(level: LevelId, Size { width, height }: Size, size: Size) -> Shade {
        let cell = width.max(height) / MOST_CELLS + 1;
        let cells = [width, height].map(|side| (side.max(1) as usize).div_ceil(cell as usize));
        let area = Area { left: 0, top: 0, width: cells[0] as i32 * cell, height: cells[1] as i32 * cell };
        Shade {
            level,
            area,
            texture: None,
            places: 0,
            image: ColorImage::filled(cells, Color32::TRANSPARENT),
            cell,
            size,
        }
    }

    fn clear(&mut self) {
        self.image.pixels_mut().fill(Color32::TRANSPARENT);
        self.texture = None;
        self.places = 0;
    }

    fn add(&mut self, places: &[Point], context: &Context) {
        let [columns, rows] = self.image.resolution();
        let cells = |start: i32, length: i32, count: usize| {
            let ends = [start.div_euclid(self.cell), start.saturating_add(length - 1).div_euclid(self.cell) + 1];
            let [first, end] = ends.map(|end| end.clamp(0, count as i32) as usize);
            first..end
        };
        for &Point { x: left, y: top } in places {
            for row in cells(top, self.size.height, rows) {
                self.image.pixels_mut()[row * columns..][cells(left, self.size.width, columns)].fill(REACHED);
            }
        }
        if !places.is_empty() {
            self.places += places.len();
            self.texture = Some(context.load_texture("reached", self.image.clone(), TextureOptions::NEAREST));
        }
    }
}

fn begin(mut exploration: Exploration, host: &Arc<dyn Host>) -> Running {
    if HAS_THREADS {
        return exploration.spawn(host.clone());
    }
    exploration.question.memory = MEMORY_IN_A_BROWSER;
    exploration.in_slices(host.clone())
}

impl Run {
    /// Starts a quick search. With no `goal`, it is for a way to bring the followed instance to the marked spot.
    pub fn explore(&mut self, goal: Option<Goal>) {
        self.pause();
        if self.debugger.is_busy() {
            self.notice = Some(Notice::news(STILL_MOVING));
            return;
        }
        let world = self.debugger.world();
        let followed = self.followed();
        let to_spot = || Some(Goal::spot(world, followed?.object, self.spot?));
        let towards = self.spot.filter(|_| goal.is_none());
        let Some(goal) = goal.or_else(to_spot) else { return };
        let follow = followed.map(|it| it.object);
        let question = Question { follow, towards, quick: true, ..Question::new(goal.clone()) };
        let size = followed.map_or(Size::new(1, 1), |it| world.bounds(it).size());
        let shade = Shade::new(world.level(), world.program().levels[world.level()].size, size);
        let start = (self.debugger.timeline().clone(), self.debugger.revision());
        let from = Start { world: self.debugger.world_after(self.debugger.moment().frame), seed: start.0.seed };
        match Exploration::new(self.debugger.loaded(), from, question, "the condition") {
            Ok(it) => {
                self.quest = Some(Quest { running: begin(it, &self.host), goal, shade, start, is_reported: false })
            }
            Err(problem) => self.notice = Some(problem.into()),
        }
    }

    /// It starts where the quick search did, wherever the timeline has gone since.
    pub fn explore_in_full(&mut self) {
        let Some(quest) = &mut self.quest else { return };
        quest.running = begin(quest.running.exploration.in_full(), &self.host);
        quest.shade.clear();
        quest.is_reported = false;
    }

    pub(super) fn follow_quest(&mut self, context: &Context) {
        let Some(quest) = &mut self.quest else { return };
        if quest.is_reported {
            return;
        }
        // So it has most of the time even where pictures are slow to draw.
        let share = Duration::from_secs_f32(context.input(|input| input.unstable_dt).max(0.0) * 0.75);
        let slice = if self.is_running { SLICE_WHILE_PLAYING } else { share.clamp(SLICES[0], SLICES[1]) };
        quest.running.work(Deadline::after(&*self.host, slice));
        quest.is_reported = quest.running.report().is_some();
        quest.shade.add(&quest.running.monitor.places(quest.shade.places), context);
        if !quest.is_reported {
            context.request_repaint_after(if HAS_THREADS { LOOK_EVERY } else { Duration::ZERO });
        } else if !self.is_running && quest.start.1 == self.debugger.revision() {
            self.open_found_way();
        }
    }

    pub fn cancel_search(&self) {
        if let Some(quest) = &self.quest {
            quest.running.monitor.cancel();
        }
    }

    pub fn open_found_way(&mut self) {
        let Some(quest) = &self.quest else { return };
        let Some(Answer::Found(inputs)) = quest.running.report().map(|report| report.answer.clone()) else { return };
        let frame = quest.running.exploration.start_frame();
        let (timeline, revision) = quest.start.clone();
        self.pause();
        self.keep_inputs();
        if revision != self.debugger.revision() {
            self.debugger.set_timeline(timeline);
        }
        self.debugger.set_future(frame, &inputs);
    }
}
