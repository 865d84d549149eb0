//! Keeping the running game in step with the text, and the sheet in step with the running game.

use super::{Editor, errands, game_has_keys};
use crate::decorations::Bridge;
use crate::notice::Notice;
use crate::run::Run;
use crate::settings::{GameNotes, View};
use crate::suite::Playing;
use egui::{Context, Event};
use fastloop_debugger::{Debugger, Timeline};
use fastloop_host::Deadline;
use fastloop_program::ClauseId;
use fastloop_session::{Loaded, Options, Saves, Session};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// Slow frames are spread over several pictures, so that the window keeps answering.
const WORK_PER_PICTURE: Duration = Duration::from_millis(25);
/// The picture that first shows an edit has already waited for the text to be read.
const WORK_AFTER_AN_EDIT: Duration = Duration::from_millis(2);
/// One hears it, one shows it, and a dialog takes one more to measure itself.
const PICTURES_OF_A_GESTURE: u8 = 3;

impl Editor {
    pub(super) fn advance_run(&mut self, context: &Context) {
        if !self.shows_game() && self.run.is_some() {
            return self.hold_run(context);
        }
        let is_edited = !self.is_in_step_with_text();
        self.hurry_for_gesture(context, is_edited);
        if self.run.is_none() {
            self.start_run(context);
        }
        if !self.is_in_step_with_text() {
            self.follow_text();
        }
        self.was_dragging &= self.views.sheet.is_dragging_number();
        let selected = self.selected_clause();
        let Some(run) = &mut self.run else { return };
        let time = run.time_for(if is_edited { WORK_AFTER_AN_EDIT } else { WORK_PER_PICTURE });
        run.advance(context, Deadline::after(&*self.host, time));
        run.follow_hero();
        if run.look(selected) {
            context.request_repaint();
        }
        if let Some(notice) = run.notice.take() {
            self.notice = Some(notice);
        }
        self.is_debugging &= !run.is_running;
        if let Some(clause) = run.reveal.take() {
            self.reveal_clause(clause, context);
        }
    }

    pub(super) fn advance_tests(&mut self, context: &Context) {
        if self.suite.is_running() {
            self.suite.work(&self.project, Deadline::after(&*self.host, WORK_PER_PICTURE));
            context.request_repaint();
        }
    }

    /// Out of view it is paused, and leaves all the time of a drag to that.
    fn hold_run(&mut self, context: &Context) {
        if !self.is_in_step_with_text() && !context.input(|input| input.pointer.any_down()) {
            self.follow_text();
        }
        if let Some(run) = self.run.as_mut().filter(|run| run.is_running) {
            run.pause();
        }
    }

    /// In a large game, reading the text takes much of the time in which a gesture should show.
    fn hurry_for_gesture(&mut self, context: &Context, is_edited: bool) {
        let is_for_sheet = !game_has_keys(context);
        let is_gesture = |event: &Event| match event {
            Event::PointerButton { .. } | Event::Key { .. } | Event::Text(_) | Event::Paste(_) => is_for_sheet,
            Event::PointerMoved(_) => self.views.sheet.is_dragging_number(),
            _ => false,
        };
        if !self.commands.is_empty() || context.input(|input| input.events.iter().any(is_gesture)) {
            self.hurried_pictures = PICTURES_OF_A_GESTURE;
        }
        if let Some(run) = &mut self.run {
            run.is_hurried = !self.project.is_small() && (is_edited || self.hurried_pictures > 0);
        }
        self.hurried_pictures = self.hurried_pictures.saturating_sub(1);
    }

    /// The bridge, unless the text has been compiled again since it was made.
    pub(super) fn bridge(&self) -> Option<&Bridge> {
        self.bridge.as_ref().filter(|bridge| bridge.is_for(self.project.compiled()))
    }

    fn selected_clause(&self) -> Option<ClauseId> {
        let (_, clause) = self.selected()?;
        self.bridge()?.clause_in_game(clause?)
    }

    fn is_in_step_with_text(&self) -> bool {
        let Some(run) = &self.run else { return true };
        let checked = self.project.checked();
        self.bridge().is_some() && (checked.program.is_none() || Arc::ptr_eq(&run.debugger.loaded().compiled, checked))
    }

    /// The game takes the latest version that has been compiled, which a sketch of the text may be ahead of.
    pub(super) fn follow_text(&mut self) {
        let Some(run) = &mut self.run else { return };
        let (text, checked) = (self.project.compiled(), self.project.checked());
        let old = run.debugger.loaded().clone();
        if !Arc::ptr_eq(&old.compiled, checked)
            && let Some(loaded) = Loaded::new(checked.clone())
        {
            run.reload(loaded, self.was_dragging, self.layout.carry_on);
            self.project.free_later(old);
            self.was_dragging = self.views.sheet.is_dragging_number();
            self.notice = None;
        }
        if let Some(old) = self.bridge.replace(Bridge::new(&run.debugger.loaded().compiled, text)) {
            self.project.free_later(old);
        }
    }

    fn start_run(&mut self, context: &Context) {
        if self.opening.is_none() {
            let Some(loaded) = Loaded::new(self.project.checked().clone()) else { return };
            self.opening = self.begin_opening(&loaded);
            if self.opening.is_none() {
                return self.start_afresh(loaded, context);
            }
        }
        let Some(opening) = &mut self.opening else { return };
        let Some((debugger, failure)) = opening.work(Deadline::after(&*self.host, WORK_PER_PICTURE)) else {
            return context.request_repaint();
        };
        let notice = failure.map(Notice::trouble);
        self.opening = None;
        let run = self.adopt_run(debugger, None);
        if notice.is_some() {
            run.notice = notice;
        }
    }

    fn begin_opening(&mut self, loaded: &Loaded) -> Option<Playing> {
        let path = self.replay.take()?;
        if !self.is_played_by(&path) {
            return None;
        }
        match Session::open(&path, &Options::default(), self.project.files()) {
            Ok(session) => {
                self.is_debugging = true;
                Some(Playing::new(Session { loaded: loaded.clone(), ..session }))
            }
            Err(problem) => {
                self.notice = Some(problem.into());
                None
            }
        }
    }

    fn start_afresh(&mut self, loaded: Loaded, context: &Context) {
        let saves = Saves::new(self.host.clone(), self.project.path());
        self.adopt_run(Debugger::new(loaded, Timeline::default(), None), Some(saves)).resume();
        // A game that starts because its last error was just mended must not take the keys from the typist.
        if self.project.revision() == 0 && self.shows_game() {
            self.give_keys_to_game(context);
        }
    }

    /// With the watches and the breakpoints that the game had last time.
    fn adopt_run(&mut self, debugger: Debugger, saves: Option<Saves>) -> &mut Run {
        let notes: GameNotes = self.settings_file.read(&["games", &self.game_key()]);
        let loaded = debugger.loaded().clone();
        let mut run = Run::new(self.host.clone(), debugger, notes.watches.clone(), saves);
        run.debugger.set_breakpoints(notes.breakpoints(&loaded));
        self.stored.notes = GameNotes::new(&run.watches, run.debugger.breakpoints(), &loaded);
        if self.project.is_on_disk()
            && self.project.has_unsaved_changes()
            && let Ok(saved) = Loaded::open(self.project.path(), self.host.files())
        {
            run.follow_renames_since(&saved);
        }
        self.bridge = None;
        self.run.insert(run)
    }

    pub(super) fn is_played_by(&self, replay: &Path) -> bool {
        let files = self.project.files();
        let is_own = |sheet: &Path| files.identity(sheet) == files.identity(self.project.path());
        errands::game_of(replay, files).is_ok_and(|sheet| is_own(&sheet))
    }

    /// Keys mean other things in another view or file, so the game changes neither under hands that are editing.
    fn reveal_clause(&mut self, clause: ClauseId, context: &Context) {
        let is_present = self.run.as_ref().is_some_and(|run| run.present_clause() == Some(clause));
        let Some(clause) = self.bridge().and_then(|bridge| bridge.clause_in_text(clause)) else { return };
        let span = self.project.compiled().outline.clause(clause).span;
        let is_at_hand = self.settings.view == View::Events && self.views.file == span.file;
        let may_leave = (self.is_debugging || game_has_keys(context)) && self.project.is_settled();
        if self.has_dialog() || self.views.sheet.is_dragging_number() || !(is_at_hand || may_leave) {
            return;
        }
        self.views.file = span.file;
        self.show_view(View::Events);
        self.welcome = None;
        let line = self.views.sheet.sheet.page.line_at(span.start as usize);
        if is_present {
            self.views.sheet.bring_into_view(line);
        } else {
            self.views.sheet.select_line(line, true);
        }
    }
}
