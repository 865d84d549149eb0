//! Applying the commands that are about the running game.

use super::Editor;
use crate::command::{Inspected, RunCommand};
use crate::notice::Notice;
use crate::settings::Tab;
use crate::verbs::DebugVerb;
use egui::Context;
use fastloop_debugger::Place;
use fastloop_program::ClauseId;

impl Editor {
    pub(super) fn debug(&mut self, context: &Context, verb: DebugVerb) {
        let was_in_view = self.shows_game();
        self.show_game(true);
        self.welcome = None;
        let Some(run) = &mut self.run else { return };
        self.is_debugging = true;
        self.notice = None;
        match verb {
            DebugVerb::RunOrPause if run.is_running && was_in_view => run.pause(),
            DebugVerb::RunOrPause => run.resume(),
            DebugVerb::RunBack => run.run_back(),
            DebugVerb::Restart => run.start_level(None, None),
            DebugVerb::Step(step, direction) => {
                // Someone who is reading an included sheet means to step through it.
                let is_asked = self.layout.steps_into_included || self.views.file != fastloop_syntax::FileId::MAIN;
                run.debugger.pass_over_included_sheets(!is_asked);
                run.step(step, direction);
            }
            DebugVerb::Breakpoint | DebugVerb::Why => {
                match self.command_for_selection(verb) {
                    Some(command) => self.commands.push(command.into()),
                    None => {
                        self.notice = Some(Notice::news("First click an event, a condition or an action in the sheet."))
                    }
                }
                return;
            }
        }
        if run.is_running {
            self.give_keys_to_game(context);
        }
    }

    fn command_for_selection(&self, verb: DebugVerb) -> Option<RunCommand> {
        let bridge = self.bridge()?;
        let (event, clause) = self.selected()?;
        let event = bridge.event_in_game(event)?;
        if verb == DebugVerb::Why {
            return Some(RunCommand::WhyEvent(event));
        }
        let clause = match clause {
            Some(clause) => bridge.clause_in_game(clause)?,
            None => self.debugger()?.loaded().first_step_of_run(event),
        };
        Some(RunCommand::ToggleBreakpoint(Place::Clause(clause)))
    }

    /// `clause` is the text's.
    pub(super) fn toggle_breakpoint(&mut self, clause: ClauseId) {
        if let Some(clause) = self.bridge().and_then(|bridge| bridge.clause_in_game(clause)) {
            self.commands.push(RunCommand::ToggleBreakpoint(Place::Clause(clause)).into());
        }
    }

    pub(super) fn apply_to_run(&mut self, context: &Context, command: RunCommand) {
        if matches!(command, RunCommand::StopWaiting) {
            self.opening = None;
        }
        let Some(run) = &mut self.run else { return };
        self.is_debugging = true;
        self.welcome.take_if(|_| !run.is_running || matches!(command, RunCommand::Pause));
        let starts_afresh = matches!(command, RunCommand::StartLevel(..) | RunCommand::NewFuture);
        if starts_afresh || matches!(command, RunCommand::GoTo(_) | RunCommand::GoToLastRun(_)) {
            self.notice = None;
        }
        if matches!(command, RunCommand::WhyEvent(_) | RunCommand::WhyValue(_) | RunCommand::Follow(..)) {
            self.layout.tab = Tab::Why;
        }
        match command {
            RunCommand::Pause => run.pause(),
            RunCommand::StartLevel(level, at) => run.start_level(Some(level), at),
            RunCommand::GoTo(moment) => run.go_to(moment),
            RunCommand::NewFuture => run.forget_future(),
            RunCommand::StopWaiting => run.stop_waiting(),
            RunCommand::Speed(speed) => run.speed = speed,
            RunCommand::Latch(control, held) => run.latched.set(control, held),
            RunCommand::SetControl(control, frames, held) => run.set_control(control, frames, held),
            RunCommand::UndoInputs => run.undo_inputs(),
            RunCommand::Inspect(inspected) => {
                run.inspect(inspected);
                self.layout.tab = Tab::Inspector;
            }
            RunCommand::FollowInstance(id) => run.inspect(Inspected::Instance(id)),
            RunCommand::SetValue(target, literal) => run.set_value(&target, &literal),
            RunCommand::ToggleWatch(watch) if run.watches.contains(&watch) => run.watches.retain(|it| *it != watch),
            RunCommand::ToggleWatch(watch) => run.watches.push(watch),
            RunCommand::ToggleBreakpoint(place) => run.debugger.toggle_breakpoint(place),
            RunCommand::ChangeBreakpoint(index, changed) => {
                let mut breakpoints = run.debugger.breakpoints().to_vec();
                if let Some(breakpoint) = breakpoints.get_mut(index) {
                    *breakpoint = changed;
                }
                run.debugger.set_breakpoints(breakpoints);
            }
            RunCommand::WhyEvent(event) => run.why_event(event),
            RunCommand::GoToLastRun(event) => run.go_to_last_run(event),
            RunCommand::WhyValue(watch) => run.why_value(watch, false),
            RunCommand::Follow(moment, watch) => run.follow_value(moment, watch),
            RunCommand::Reveal(clause) => run.reveal = Some(clause),
            RunCommand::ClearLog => run.log.clear(),
            RunCommand::MarkSpot(pixel) => {
                run.spot = Some(pixel);
                self.layout.tab = Tab::Explore;
            }
            RunCommand::Explore(goal) => run.explore(goal),
            RunCommand::ExploreInFull => run.explore_in_full(),
            RunCommand::CancelSearch => run.cancel_search(),
            RunCommand::OpenFoundWay => run.open_found_way(),
            RunCommand::ForgetSearch => {
                run.quest = None;
                run.spot = None;
            }
        }
        if starts_afresh {
            run.resume();
            self.show_game(true);
            self.give_keys_to_game(context);
        }
    }
}
