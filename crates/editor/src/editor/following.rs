//! Keeping the running game in step with the text, and the sheet in step with the running game.

use super::{Editor, errands, game_has_keys};
use crate::decorations::Bridge;
use crate::notice::Notice;
use crate::run::Run;
use crate::settings::{GameNotes, View};
use crate::words;
use egui::Context;
use fastloop_debugger::{Debugger, Timeline};
use fastloop_host::Deadline;
use fastloop_program::ClauseId;
use fastloop_session::{Loaded, Options, Saves, Session};
use std::path::Path;
use std::time::Duration;

/// Slow frames are spread over several pictures, so that the window keeps answering.
const WORK_PER_PICTURE: Duration = Duration::from_millis(25);
/// The picture that first shows an edit has already waited for the compiler.
const WORK_AFTER_AN_EDIT: Duration = Duration::from_millis(2);

impl Editor {
    pub(super) fn advance_run(&mut self, context: &Context) {
        let is_edited = !self.is_in_step_with_text();
        if is_edited || self.run.is_none() {
            self.follow_text(context);
        }
        self.was_dragging &= self.views.sheet.is_dragging_number();
        let selected = self.selected_clause();
        let Some(run) = &mut self.run else { return };
        let deadline = Deadline::after(&*self.host, if is_edited { WORK_AFTER_AN_EDIT } else { WORK_PER_PICTURE });
        run.advance(context, deadline);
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

    /// The bridge, unless the text has been compiled again since it was made.
    pub(super) fn bridge(&self) -> Option<&Bridge> {
        self.bridge.as_ref().filter(|bridge| bridge.is_for(self.project.compiled()))
    }

    fn selected_clause(&self) -> Option<ClauseId> {
        let (_, clause) = self.selected()?;
        self.bridge()?.clause_in_game(clause?)
    }

    fn is_in_step_with_text(&self) -> bool {
        self.run.is_none() || self.bridge().is_some()
    }

    fn follow_text(&mut self, context: &Context) {
        let text = self.project.compiled().clone();
        match (Loaded::new(text.clone()), &mut self.run) {
            (Some(loaded), Some(run)) => {
                let old = run.debugger.loaded().clone();
                run.reload(loaded, self.was_dragging, self.layout.carry_on);
                self.project.free_later(old);
                self.was_dragging = self.views.sheet.is_dragging_number();
                self.notice = None;
            }
            (Some(loaded), None) => self.start_run(loaded, context),
            (None, _) => {}
        }
        let bridge = self.run.as_ref().map(|run| Bridge::new(&run.debugger.loaded().compiled, &text));
        if let Some(old) = std::mem::replace(&mut self.bridge, bridge) {
            self.project.free_later(old);
        }
    }

    fn start_run(&mut self, loaded: Loaded, context: &Context) {
        let notes: GameNotes = self.settings_file.read(&["games", &self.game_key()]);
        let replay = self.replay.take().filter(|replay| self.is_played_by(replay));
        let session = replay.map(|path| Session::open(&path, &Options::default(), self.project.files()));
        let mut run = match session.transpose() {
            Ok(Some(session)) => {
                let session = Session { loaded: loaded.clone(), ..session };
                let (debugger, failure) = Debugger::open(&session);
                let mut run = Run::new(self.host.clone(), debugger, notes.watches.clone(), None);
                if let Some(failure) = failure {
                    run.notice = Some(Notice::at(&words::place(&session.replay.sources, failure.span), &failure));
                }
                self.is_debugging = true;
                run
            }
            fresh => {
                let debugger = Debugger::new(loaded.clone(), Timeline::default(), None);
                let saves = Saves::new(self.host.clone(), self.project.path());
                let mut run = Run::new(self.host.clone(), debugger, notes.watches.clone(), Some(saves));
                if let Err(problem) = fresh {
                    run.notice = Some(problem.into());
                }
                run.resume();
                // A game that starts because its last error was just mended must not take the keys from the typist.
                if self.project.revision() == 0 {
                    self.give_keys_to_game(context);
                }
                run
            }
        };
        run.debugger.set_breakpoints(notes.breakpoints(&loaded));
        self.stored.notes = GameNotes::new(&run.watches, run.debugger.breakpoints(), &loaded);
        self.run = Some(run);
    }

    pub(super) fn is_played_by(&self, replay: &Path) -> bool {
        let files = self.host.files();
        let is_own = |sheet: &Path| files.identity(sheet) == files.identity(self.project.path());
        self.project.is_on_disk() && errands::game_of(replay, files).is_ok_and(|sheet| is_own(&sheet))
    }

    /// Keys mean other things in another view or file, so the game changes neither under hands that are editing.
    fn reveal_clause(&mut self, clause: ClauseId, context: &Context) {
        let Some(clause) = self.bridge().and_then(|bridge| bridge.clause_in_text(clause)) else { return };
        let span = self.project.compiled().outline.clause(clause).span;
        let is_at_hand = self.settings.view == View::Events && self.views.file == span.file;
        let may_leave = (self.is_debugging || game_has_keys(context)) && self.project.is_settled();
        if self.has_dialog() || self.views.sheet.is_dragging_number() || !(is_at_hand || may_leave) {
            return;
        }
        self.views.file = span.file;
        self.show_view(View::Events);
        let line = self.views.sheet.sheet.page.line_at(span.start as usize);
        self.views.sheet.bring_into_view(line);
    }
}
