//! Changing a run: its inputs, its values and its sheet. And saving it as a test.

use crate::clauses::Clauses;
use crate::gauge::Gauge;
use crate::{Breakpoint, ClauseMap, Debugger, Moment, Place, Timeline, Watch};
use fastloop_compiler::Assignment;
use fastloop_program::Control;
use fastloop_runtime::{Input, Scope, World};
use fastloop_session::replay::Setting;
use fastloop_session::{Loaded, Problem};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Span, Text, parse_expression, parse_expressions, quote};
use std::cell::LazyCell;
use std::ops::Range;

/// How long a change of a value waits for its frame to end, so that it can be checked.
const MOST_SLICES_AWAITED: usize = 100;

fn setting(loaded: &Loaded, target: &str, literal: &str, id: Option<i32>) -> Result<Setting, Diagnostic> {
    let assignment =
        loaded.compiled.assignment(&parse_expression(Text::lone(target))?, &parse_expressions(Text::lone(literal))?)?;
    let id = if let Assignment::Column(..) = assignment { id } else { None };
    Ok(Setting { target: target.trim().to_owned(), literal: literal.trim().to_owned(), id, assignment })
}

/// Conditions that say what the watch reads in that world. `None` if it has no value that a replay can spell.
fn expectation(loaded: &Loaded, watch: &Watch, world: &mut World) -> Option<String> {
    let gauge = Gauge::new(loaded, watch).ok()?;
    let mut conditions = format!("{} = {}", watch.expression.trim(), gauge.read(world)?.literal());
    if let (Some(&subject), Some(id)) = (gauge.subjects().first(), watch.id) {
        conditions = format!("id({}) = {id} and {conditions}", quote(&loaded.program().subjects[subject].name));
    }
    let check = loaded.check(Text::lone(&conditions), None).ok()?;
    if world.holds(&check.probe, Scope::Fresh) == Ok(true) { Some(conditions) } else { None }
}

impl Debugger {
    /// Holds or releases a control on those frames, adding any that lie past the end. If that changes
    /// the present, it heads for the same moment.
    pub fn set_control(&mut self, control: Control, frames: Range<u64>, held: bool) {
        let frames = frames.start.max(self.first_frame() + 1)..frames.end;
        self.history.timeline_mut().set_control(control, frames.clone(), held);
        self.replay_from(frames.start);
    }

    /// Takes another timeline, such as an earlier one to undo an edit, and heads for the same moment.
    pub fn set_timeline(&mut self, timeline: Timeline) {
        *self.history.timeline_mut() = timeline;
        self.history.origin = None;
        self.fit_settings();
        self.replay_from(0);
    }

    /// Makes these inputs the whole future after `frame`, and heads for their end.
    pub fn set_future(&mut self, frame: u64, inputs: &[Input]) {
        let timeline = self.history.timeline_mut();
        timeline.truncate(frame);
        for &input in inputs {
            timeline.push(input);
        }
        self.replay_from(frame + 1);
        self.head_for(Moment::after(u64::MAX));
    }

    /// Starts a new run, with the same breakpoints.
    pub fn restart(&mut self, level: Option<String>, seed: u64) {
        self.set_timeline(Timeline::new(level, seed));
        self.finish_work();
    }

    /// Changes a value after the present frame, and heads for there. The later inputs stay.
    pub fn set_value(&mut self, target: &Watch, literal: &str) -> Result<(), Diagnostic> {
        let setting = setting(self.loaded(), &target.expression, literal, target.id)?;
        let frame = self.goal().unwrap_or(self.moment()).frame;
        self.head_for(Moment::after(frame));
        if (0..MOST_SLICES_AWAITED).any(|_| self.work_one_slice()) {
            self.apply_now(&setting, Text::lone(literal).span)?;
        }
        let settings = self.history.timeline_mut().settings.entry(frame).or_default();
        // Dragging a number leaves one line, not hundreds.
        settings.retain(|earlier| (&earlier.target, earlier.id) != (&setting.target, setting.id));
        settings.push(setting);
        self.invalidate(frame);
        Ok(())
    }

    fn apply_now(&mut self, setting: &Setting, span: Span) -> Result<(), Diagnostic> {
        let outcome = match self.world.fault() {
            Some(fault) => Err(fault.limit),
            None => setting.apply(&mut self.world),
        };
        match outcome {
            Ok(true) => Ok(()),
            Ok(false) => {
                let message = "there is no such instance after this frame";
                Err(Diagnostic::error(DiagnosticCode::NoSuchInstance, span, message)
                    .help("Go to a frame that has one."))
            }
            Err(limit) => {
                Err(Diagnostic::error(DiagnosticCode::RunPastLimit, span, limit.to_string()).help(limit.help()))
            }
        }
    }

    /// Swaps in an edited game and heads for the same moment with the same inputs. Breakpoints stay with their
    /// clauses, and go with those that were deleted.
    pub fn reload(&mut self, loaded: Loaded) {
        let (old, new) = (self.loaded().compiled.clone(), loaded.compiled.clone());
        let map = LazyCell::new(|| ClauseMap::new(&old, &new));
        if let Some(origin) = &mut self.history.origin {
            *origin = origin.carried_over(loaded.game.clone()).into();
        }
        self.history.clauses = Clauses::new(loaded).into();
        self.gauges.clear();
        self.fit_settings();
        let mut breakpoints = Vec::new();
        for breakpoint in std::mem::take(&mut self.breakpoints) {
            match breakpoint.place {
                Place::Clause(old) if let Some(new) = map.get(old) => {
                    breakpoints.push(Breakpoint { place: Place::Clause(new), ..breakpoint })
                }
                Place::Clause(_) => {}
                Place::Change(_) => breakpoints.push(breakpoint),
            }
        }
        self.set_breakpoints(breakpoints);
        self.replay_from(0);
    }

    /// Swaps in an edited game and goes on from the end of the present frame, moving values over by
    /// name. The run then begins there, and cannot be saved.
    pub fn carry_on(&mut self, loaded: Loaded) {
        // A frame that met a limit, or is taking long, may be just what the edit mends. It is played again.
        let is_stuck = self.world.fault().is_some() || self.is_busy() && self.world.is_mid_frame();
        let mut world = self.world_after(self.world.frames_run().saturating_sub(is_stuck.into()));
        if world.fault().is_some() {
            world = self.world_after(world.frames_run().saturating_sub(1));
        }
        let frame = world.frames_run();
        self.history.origin = Some(world.into());
        self.history.timeline_mut().truncate(frame);
        self.history.timeline_mut().settings.clear();
        self.reload(loaded);
        self.go_to(Moment::after(frame));
    }

    /// Drops the inspector's changes to values that the game no longer has.
    fn fit_settings(&mut self) {
        let loaded = self.loaded().clone();
        for settings in self.history.timeline_mut().settings.values_mut() {
            *settings =
                settings.iter().filter_map(|old| setting(&loaded, &old.target, &old.literal, old.id).ok()).collect();
        }
    }

    /// Whether the run can be saved: one that was carried on has no inputs that lead to it.
    pub fn can_be_saved(&self) -> bool {
        self.history.origin.is_none()
    }

    /// A replay of the run to the end of the present frame, which expects the watches' values there.
    /// `game` is the sheet's path from the replay's folder. Watches that have no value are left out.
    pub fn as_test(&self, game: &str, watches: &[Watch]) -> Result<String, Problem> {
        if !self.can_be_saved() {
            let message = "this run was carried on after an edit, so no replay leads to it";
            return Err(Problem::new(
                DiagnosticCode::NoReplay,
                message,
                "Restart, and play it again with the sheet as it is now.",
            ));
        }
        let frame = self.goal().unwrap_or(self.moment()).frame;
        let mut world = self.world_after(frame);
        let mut recording = self.timeline().recording(game, frame);
        for watch in watches {
            if let Some(conditions) = expectation(self.loaded(), watch, &mut world) {
                recording.line(&format!("expect {conditions}"));
            }
        }
        Ok(recording.finish())
    }
}
