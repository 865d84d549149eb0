//! The editor's state, and keeping its running game in step with the text.

use crate::command;
use crate::decorations::Bridge;
use crate::files::{self, Dialog};
use crate::panels::Panels;
use crate::run::{Notice, Run};
use crate::settings::{GameNotes, Layout, SettingsFile};
use crate::{Library, Origin, Workbench};
use fastloop_debugger::{Debugger, Timeline};
use fastloop_program::{ClauseId, Program};
use fastloop_session::Saves;
use fastloop_session::{Loaded, Options, Problem, Session};
use std::path::{Path, PathBuf};

/// Writes a game as a web page in a folder, and gives the page's path.
pub type Export = Box<dyn Fn(&Program, &Path) -> Result<PathBuf, Problem>>;

/// Where the game with that sheet keeps its saved values.
pub type FindSaves = Box<dyn Fn(&Path) -> Option<Saves>>;

/// What the program around the editor gives it.
pub struct Host {
    pub library: Library,
    /// With none, nothing is remembered.
    pub settings_file: Option<PathBuf>,
    pub saves: FindSaves,
    pub export: Export,
}

pub enum Start {
    /// A sheet, a replay, or a folder that holds `game.sheet`.
    Disk(PathBuf),
    /// A sheet in the host's library.
    Example(PathBuf),
}

pub struct Editor {
    pub(crate) host: Host,
    pub(crate) workbench: Workbench,
    /// `None` until the game has been free of errors.
    pub(crate) run: Option<Run>,
    pub(crate) bridge: Option<Bridge>,
    /// The replay to put on the timeline once its game is open.
    pub(crate) replay: Option<PathBuf>,
    pub(crate) layout: Layout,
    pub(crate) panels: Panels,
    pub(crate) notice: Option<Notice>,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) may_close: bool,
    game_number: u64,
    was_dragging: bool,
    settings: SettingsFile,
    stored: (Layout, crate::Settings, GameNotes),
}

impl Editor {
    pub fn new(start: Start, host: Host) -> Result<Editor, Problem> {
        let (origin, replay) = match start {
            Start::Disk(path) if Session::is_replay(&path) => (Origin::Disk(files::game_of(&path)?), Some(path)),
            Start::Disk(path) => (Origin::Disk(path), None),
            Start::Example(path) => (Origin::BuiltIn { path, files: host.library.files.clone() }, None),
        };
        let settings = SettingsFile(host.settings_file.clone());
        let stored: (Layout, crate::Settings, _) =
            (settings.read(&["layout"]), settings.read(&["workbench"]), GameNotes::default());
        let mut workbench = Workbench::new(origin, stored.1.clone())?;
        workbench.set_library(host.library.clone());
        Ok(Editor {
            game_number: workbench.game_number(),
            layout: stored.0.clone(),
            host,
            workbench,
            run: None,
            bridge: None,
            replay,
            panels: Panels::default(),
            notice: None,
            dialog: None,
            may_close: false,
            was_dragging: false,
            settings,
            stored,
        })
    }

    pub fn workbench(&mut self) -> &mut Workbench {
        &mut self.workbench
    }

    /// The running game; `None` if it has had errors since it was opened.
    pub fn debugger(&self) -> Option<&Debugger> {
        self.run.as_ref().map(|run| &run.debugger)
    }

    pub fn ui(&mut self, ui: &mut egui::Ui) {
        let context = ui.ctx().clone();
        let game_has_ctrl = self.hear_keys(&context);
        self.workbench.begin_frame(&context, game_has_ctrl);
        self.follow_text(&context);
        let selected = self.selected_clause();
        if let Some(run) = &mut self.run {
            run.advance(&context);
            run.follow_hero();
            run.look(selected);
            self.notice = run.notice.take().or(self.notice.take());
        }

        let mut commands = Vec::new();
        self.show(ui, &mut commands);
        for request in self.workbench.end_frame(&context, &command::for_palette()) {
            commands.extend(self.command_for(request, &context));
        }
        if !commands.is_empty() || !self.is_in_step_with_text() {
            context.request_repaint();
        }
        commands.into_iter().for_each(|command| self.apply(command, &context));
        self.answer_close_request(&context);
        if !context.input(|input| input.pointer.any_down()) {
            self.remember();
        }
    }

    fn selected_clause(&self) -> Option<ClauseId> {
        self.bridge.as_ref()?.clause_in_game(self.workbench.selected()?.1?)
    }

    fn is_in_step_with_text(&self) -> bool {
        let text = self.workbench.compiled();
        self.game_number == self.workbench.game_number()
            && self.bridge.as_ref().map_or(text.program.is_none(), |bridge| bridge.is_for(text))
    }

    pub(crate) fn follow_text(&mut self, context: &egui::Context) {
        if std::mem::replace(&mut self.game_number, self.workbench.game_number()) != self.game_number {
            (self.run, self.bridge, self.notice, self.panels) = (None, None, None, Panels::default());
        }
        let was_dragging = self.was_dragging && self.workbench.is_dragging();
        self.was_dragging = was_dragging;
        if self.run.is_some() && self.is_in_step_with_text() {
            return;
        }
        let text = self.workbench.compiled().clone();
        match (Loaded::new(text.clone()), &mut self.run) {
            (Some(loaded), Some(run)) => {
                run.reload(loaded, was_dragging, self.layout.carry_on);
                self.was_dragging = self.workbench.is_dragging();
                self.notice = None;
            }
            (Some(loaded), None) => self.start_run(loaded, context),
            (None, _) => {}
        }
        self.bridge = self.run.as_ref().map(|run| Bridge::new(&run.debugger.loaded().compiled, &text));
    }

    fn start_run(&mut self, loaded: Loaded, context: &egui::Context) {
        let notes: GameNotes = self.settings.read(&["games", &self.game_key()]);
        let replay = self.replay.take().filter(|path| files::game_of(path).is_ok_and(|sheet| self.is_open(&sheet)));
        let session = replay.map(|path| Session::open(&path, &Options::default(), self.workbench.files()));
        let mut run = match session.transpose() {
            Ok(Some(session)) => {
                let session = Session { loaded: loaded.clone(), ..session };
                let (debugger, failure) = Debugger::open(&session);
                let mut run = Run::new(debugger, notes.watches.clone(), None);
                if let Some(failure) = failure {
                    run.notice = Notice::of(&failure, &files::place(&session.replay.sources, failure.span));
                }
                run
            }
            fresh => {
                let debugger = Debugger::new(loaded.clone(), Timeline::default(), None);
                let mut run = Run::new(debugger, notes.watches.clone(), (self.host.saves)(self.workbench.path()));
                run.notice = fresh.err().and_then(Notice::problem).or(run.notice);
                run.resume();
                self.give_keys_to_game(context);
                run
            }
        };
        run.debugger.set_breakpoints(notes.breakpoints(&loaded));
        self.stored.2 = GameNotes::new(&run.watches, run.debugger.breakpoints(), &loaded);
        self.run = Some(run);
    }

    /// What this game is called in the settings file.
    fn game_key(&self) -> String {
        let path = self.workbench.path();
        path.canonicalize()
            .ok()
            .filter(|_| self.workbench.is_on_disk())
            .as_deref()
            .unwrap_or(path)
            .display()
            .to_string()
    }

    /// Writes the settings that have changed.
    fn remember(&mut self) {
        let mut written = Vec::new();
        if self.layout != self.stored.0 {
            self.stored.0 = self.layout.clone();
            written.push(self.settings.write(&["layout"], &self.layout));
        }
        if *self.workbench.settings() != self.stored.1 {
            self.stored.1 = self.workbench.settings().clone();
            written.push(self.settings.write(&["workbench"], &self.stored.1));
        }
        if let Some(run) = self.run.as_ref().filter(|_| self.game_number == self.workbench.game_number()) {
            let notes = GameNotes::new(&run.watches, run.debugger.breakpoints(), run.debugger.loaded());
            if notes != self.stored.2 {
                written.push(self.settings.write(&["games", &self.game_key()], &notes));
                self.stored.2 = notes;
            }
        }
        if let Some(error) = written.into_iter().find_map(Result::err) {
            self.notice = Notice::trouble(format!("The editor's settings cannot be saved: {error}"));
        }
    }

    fn answer_close_request(&mut self, context: &egui::Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.may_close && !self.workbench.may_close() {
            context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            context.request_repaint();
        }
    }
}
