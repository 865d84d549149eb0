//! Changing a run: its inputs, its values and its sheet. And saving it as a test.

use crate::clauses::Clauses;
use crate::watch::Gauge;
use crate::{Breakpoint, ClauseMap, Debugger, Moment, Place, Timeline, Watch};
use fastloop_compiler::Assignment;
use fastloop_program::Control;
use fastloop_runtime::{Input, Scope};
use fastloop_session::replay::Setting;
use fastloop_session::{Loaded, Problem};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Text, parse_expression, quote};
use std::ops::Range;

fn setting(loaded: &Loaded, target: &str, literal: &str, id: Option<i32>) -> Result<Setting, Diagnostic> {
    let parse = |text| parse_expression(Text::lone(text));
    let assignment = loaded.compiled.assignment(&parse(target)?, &parse(literal)?)?;
    let id = id.filter(|_| !matches!(assignment, Assignment::Global(..)));
    Ok(Setting { target: target.trim().to_owned(), literal: literal.trim().to_owned(), id, assignment })
}

impl Debugger {
    /// Holds or releases a control on those frames, adding any that lie past the end. If that changes
    /// the present, it heads for the same moment: call [`Debugger::work`].
    pub fn set_control(&mut self, control: Control, frames: Range<u64>, held: bool) {
        let frames = frames.start.max(self.first_frame() + 1)..frames.end;
        self.history.timeline.set_control(control, frames.clone(), held);
        self.replay_from(frames.start);
    }

    /// Takes another timeline, such as an earlier one to undo an edit, and heads for the same moment.
    pub fn set_timeline(&mut self, timeline: Timeline) {
        (self.history.timeline, self.history.origin) = (timeline, None);
        self.fit_settings();
        self.replay_from(0);
    }

    /// Makes these inputs the whole future after `frame`, and heads for their end: call [`Debugger::work`].
    pub fn set_future(&mut self, frame: u64, inputs: &[Input]) {
        self.history.timeline.truncate(frame);
        inputs.iter().for_each(|&input| self.history.timeline.push(input));
        self.replay_from(frame + 1);
        self.head_for(Moment::after(u64::MAX));
    }

    /// Starts a new run, with the same breakpoints.
    pub fn restart(&mut self, level: Option<String>, seed: u64) {
        self.set_timeline(Timeline::new(level, seed));
        self.finish_work();
    }

    /// Changes a value after the present frame, which is finished first. The later inputs stay.
    pub fn set_value(&mut self, target: &Watch, literal: &str) -> Result<(), Diagnostic> {
        let setting = setting(self.loaded(), &target.expression, literal, target.id)?;
        self.go_to(Moment::after(self.goal.unwrap_or(self.moment()).frame));
        let refuse =
            |code, message: &str, help| Err(Diagnostic::error(code, Text::lone(literal).span, message).help(help));
        match self.world.fault().map_or_else(|| setting.apply(&mut self.world), |fault| Err(fault.limit)) {
            Err(limit) => return refuse(DiagnosticCode::RunPastLimit, &limit.to_string(), limit.help()),
            Ok(false) => {
                return refuse(
                    DiagnosticCode::NoSuchInstance,
                    "there is no such instance after this frame",
                    "Go to a frame that has one.",
                );
            }
            Ok(true) => {}
        }
        let frame = self.world.frames_run();
        let settings = self.history.timeline.settings.entry(frame).or_default();
        // Dragging a number leaves one line, not hundreds.
        settings.retain(|earlier| (&earlier.target, earlier.id) != (&setting.target, setting.id));
        settings.push(setting);
        self.invalidate(frame);
        Ok(())
    }

    /// Swaps in an edited game and heads for the same moment with the same inputs: call
    /// [`Debugger::work`]. Breakpoints stay with their clauses, and go with those that were deleted.
    pub fn reload(&mut self, loaded: Loaded) -> ClauseMap {
        let map = ClauseMap::new(&self.loaded().compiled, &loaded.compiled);
        self.clauses = Clauses::new(loaded.clone()).into();
        self.history.origin = self.history.origin.take().map(|origin| origin.carried_over(loaded.game.clone()));
        self.history.loaded = loaded;
        self.gauges.clear();
        self.fit_settings();
        let moved = |breakpoint: Breakpoint| match breakpoint.place {
            Place::Clause(clause) => Some(Breakpoint { place: Place::Clause(map.get(clause)?), ..breakpoint }),
            Place::Change(_) => Some(breakpoint),
        };
        let breakpoints = std::mem::take(&mut self.breakpoints).into_iter().filter_map(moved).collect();
        self.set_breakpoints(breakpoints);
        self.replay_from(0);
        map
    }

    /// Swaps in an edited game and goes on from the end of the present frame, moving values over by
    /// name. The run then begins there, and cannot be saved.
    pub fn carry_on(&mut self, loaded: Loaded) -> ClauseMap {
        let frame = self.goal.take().unwrap_or(self.moment()).frame;
        // A frame that met a limit never ended, so it is played again.
        let mut world = self.world_after(frame);
        if world.fault().is_some() {
            world = self.world_after(world.frames_run().saturating_sub(1));
        }
        let frame = self.history.origin.insert(world).frames_run();
        self.history.timeline.truncate(frame);
        self.history.timeline.settings.clear();
        let map = self.reload(loaded);
        self.go_to(Moment::after(frame));
        map
    }

    /// Drops the inspector's changes to values that the game no longer has.
    fn fit_settings(&mut self) {
        let loaded = &self.history.loaded;
        for settings in self.history.timeline.settings.values_mut() {
            *settings =
                settings.iter().filter_map(|old| setting(loaded, &old.target, &old.literal, old.id).ok()).collect();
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
            let help = "Restart, and play it again with the sheet as it is now.";
            return Err(Problem::new(
                DiagnosticCode::NoReplay,
                "this run was carried on after an edit, so no replay leads to it",
                help,
            ));
        }
        let (frame, loaded) = (self.goal.unwrap_or(self.moment()).frame, self.loaded());
        let mut world = self.world_after(frame);
        let mut recording = self.timeline().recording(game, frame);
        for watch in watches {
            let Ok(gauge) = Gauge::new(loaded, watch) else { continue };
            let Some(value) = gauge.read(&mut world) else { continue };
            let instance = gauge.subjects.first().zip(watch.id).map(|(&subject, id)| {
                format!("id({}) = {id} and ", quote(&loaded.program().subjects[subject as usize].name))
            });
            let conditions =
                format!("{}{} = {}", instance.unwrap_or_default(), watch.expression.trim(), value.literal());
            let check = loaded.check(Text::lone(&conditions), None);
            if check.is_ok_and(|check| world.holds(&check.probe, Scope::Fresh) == Ok(true)) {
                recording.line(&format!("expect {conditions}"));
            }
        }
        Ok(recording.finish())
    }
}
