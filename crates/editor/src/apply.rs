//! The one place where commands change the editor.

use crate::Editor;
use crate::command::{self, Command};
use crate::run::{Answer, Notice};
use crate::settings::Tab;
use crate::{Origin, Request};
use egui::Context;
use fastloop_debugger::Place;

impl Editor {
    pub(crate) fn apply(&mut self, command: Command, context: &Context) {
        match command {
            Command::Dismiss => self.notice = None,
            Command::Ask(errand) => self.ask_for_path(errand),
            Command::Do(errand, path) => self.do_errand(errand, &path),
            Command::CloseDialog => self.dialog = None,
            Command::OpenExample(path) => {
                self.workbench.open(Origin::BuiltIn { path, files: self.host.library.files.clone() })
            }
            Command::BreakAtSelection | Command::WhySelection => match self.for_selection(&command) {
                Some(command) => self.apply(command, context),
                None => self.notice = Notice::news("First click an event, a condition or an action in the sheet."),
            },
            command => self.apply_to_run(command, context),
        }
    }

    fn for_selection(&self, command: &Command) -> Option<Command> {
        let (bridge, run) = self.bridge.as_ref().zip(self.run.as_ref())?;
        let (event, clause) = self.workbench.selected()?;
        let event = bridge.event_in_game(event)?;
        let of_event = || Some(run.debugger.loaded().first_step_of_run(event));
        Some(match command {
            Command::WhySelection => Command::WhyEvent(event),
            _ => {
                Command::ToggleBreakpoint(Place::Clause(clause.map_or_else(of_event, |it| bridge.clause_in_game(it))?))
            }
        })
    }

    fn apply_to_run(&mut self, command: Command, context: &Context) {
        let Some(run) = &mut self.run else { return };
        let was_running = run.is_running;
        let starts_afresh = matches!(command, Command::Restart | Command::StartLevel(..) | Command::NewFuture);
        if starts_afresh || matches!(command, Command::RunOrPause | Command::Step(..) | Command::GoTo(_)) {
            self.notice = None;
        }
        if matches!(command, Command::WhyEvent(_) | Command::WhyValue(_) | Command::Follow(..)) {
            self.layout.tab = Tab::Why;
        }
        match command {
            Command::RunOrPause if !was_running => run.resume(),
            Command::RunOrPause | Command::Pause => run.pause(),
            Command::RunBack => run.run_back(),
            Command::Restart => run.start_level(None, None),
            Command::StartLevel(level, at) => {
                run.start_level(Some(level), at);
                run.resume();
            }
            Command::Step(step, direction) => run.step(step, direction),
            Command::GoTo(moment) => {
                run.go_to(moment);
                run.reveal = run.debugger.clause();
            }
            Command::NewFuture => {
                run.forget_future();
                run.resume();
            }
            Command::StopWaiting => run.stop_waiting(),
            Command::Speed(speed) => run.speed = speed,
            Command::Latch(control, held) => run.latched.set(control, held),
            Command::SetControl(control, frames, held) => run.set_control(control, frames, held),
            Command::UndoInputs => run.undo_inputs(),
            Command::Inspect(inspected) => {
                (run.inspected, run.inspects_hero, self.layout.tab) = (inspected, false, Tab::Inspector);
                run.old_trail.clear();
            }
            Command::SetValue(target, literal) => run.set_value(&target, &literal),
            Command::ToggleWatch(watch) if run.watches.contains(&watch) => run.watches.retain(|it| *it != watch),
            Command::ToggleWatch(watch) => run.watches.push(watch),
            Command::ToggleBreakpoint(place) => run.debugger.toggle_breakpoint(place),
            Command::ChangeBreakpoint(index, changed) => {
                let mut breakpoints = run.debugger.breakpoints().to_vec();
                breakpoints.get_mut(index).into_iter().for_each(|breakpoint| *breakpoint = changed.clone());
                run.debugger.set_breakpoints(breakpoints);
            }
            Command::WhyEvent(event) => run.why_event(event),
            Command::WhyValue(watch) => run.why_value(watch, false),
            Command::Follow(moment, watch) => {
                run.debugger.go_to(moment);
                run.why_value(watch, matches!(run.answer, Answer::Values(_)));
            }
            Command::Reveal(clause) => run.reveal = Some(clause),
            Command::ClearLog => run.log.clear(),
            Command::MarkSpot(pixel) => (run.spot, self.layout.tab) = (Some(pixel), Tab::Explore),
            Command::Explore(goal, quick) => run.explore(goal, quick),
            Command::CancelSearch => run.quest.iter().for_each(|quest| quest.running.monitor.cancel()),
            Command::OpenFoundWay => run.open_found_way(),
            Command::ForgetSearch => (run.quest, run.spot) = (None, None),
            Command::Dismiss
            | Command::Ask(_)
            | Command::Do(..)
            | Command::CloseDialog
            | Command::OpenExample(_)
            | Command::BreakAtSelection
            | Command::WhySelection => {}
        }
        if run.is_running && (starts_afresh || !was_running) {
            self.give_keys_to_game(context);
        }
    }

    pub(crate) fn command_for(&mut self, request: Request, context: &Context) -> Option<Command> {
        let bridge = self.bridge.as_ref().filter(|bridge| bridge.is_for(self.workbench.compiled()));
        Some(match request {
            Request::ToggleBreakpoint(clause) => {
                Command::ToggleBreakpoint(Place::Clause(bridge?.clause_in_game(clause)?))
            }
            Request::Why(event) => Command::WhyEvent(bridge?.event_in_game(event)?),
            Request::PlayFromHere { level, at } => Command::StartLevel(level, at),
            Request::Host(name) => command::all_named().find(|named| named.name == name)?.command.clone(),
            Request::Close => {
                self.may_close = true;
                context.send_viewport_cmd(egui::ViewportCommand::Close);
                return None;
            }
            _ => return None,
        })
    }
}
