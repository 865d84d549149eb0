//! The editor's state, and what it does for each picture.

mod apply;
mod chrome;
mod clipboard;
mod compiling;
mod dropping;
mod errands;
mod exporting;
mod files;
mod following;
mod in_page;
mod keys;
mod layout;
mod renaming;
mod running;
mod sheet_verbs;
mod starting;
mod type_ahead;

pub use exporting::{BuildPlayer, Export, Form, Parcel};
pub use keys::{game_has_keys, picture_id};
pub use starting::Start;

use crate::command::Commands;
use crate::decorations::Bridge;
use crate::dialogs::{Dialog, Surroundings};
use crate::guide::{Gallery, Manual};
use crate::notice::Notice;
use crate::panels::Panels;
use crate::run::Run;
use crate::settings::{GameNotes, Layout, Settings, SettingsFile, ThemeChoice, View};
use crate::suite::{Playing, Suite, Test};
use crate::views::Views;
use crate::views::levels::LevelNotes;
use crate::{theme, words};
use egui::Context;
use exporting::Exporter;
use fastloop_debugger::Debugger;
use fastloop_document::{Library, Project};
use fastloop_host::Host;
use fastloop_session::Problem;
use files::Keeping;
use layout::Beside;
use starting::Started;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use type_ahead::TypeAhead;

const COMPILER_POLL: Duration = Duration::from_millis(10);

pub struct Editor {
    host: Arc<dyn Host>,
    library: Library,
    exporter: Exporter,
    /// It stands in the place of the debugger until that is wanted.
    welcome: Option<Gallery>,
    manual: Manual,
    /// `None` outside a browser.
    site: Option<in_page::Site>,

    project: Project,
    /// Goes up when another game is opened.
    game_number: u64,
    keeping: Keeping,
    views: Views,

    /// `None` until the game has been free of errors, and while a replay is opening.
    run: Option<Run>,
    bridge: Option<Bridge>,
    /// The replay to put on the timeline once its game is open.
    replay: Option<PathBuf>,
    opening: Option<Playing>,
    suite: Suite,
    panels: Panels,
    beside: Beside,
    was_dragging: bool,
    /// How many more pictures belong to the latest gesture.
    hurried_pictures: u8,
    /// The user's last deed was to ask something of the debugger, so its answer may change what is in view.
    is_debugging: bool,

    type_ahead: TypeAhead,
    commands: Commands,
    /// The last is the one that shows.
    dialogs: Vec<Dialog>,
    had_dialog: bool,
    notice: Option<Notice>,

    settings: Settings,
    layout: Layout,
    theme_shown: Option<ThemeChoice>,
    settings_file: SettingsFile,
    stored: Stored,
}

/// What the settings file holds.
struct Stored {
    settings: Settings,
    layout: Layout,
    notes: GameNotes,
    levels: LevelNotes,
}

impl Editor {
    pub fn new(host: Arc<dyn Host>, start: Start, library: Library, export: Export) -> Result<Editor, Problem> {
        fastloop_session::make_native_code_in_background(&*host);
        let settings_file = SettingsFile::new(host.clone());
        let mut settings: Settings = settings_file.read(&["workbench"]);
        let Started { project, replay, is_first } = start.open(&host, &library, &settings)?;
        if is_first || replay.is_some() && settings.view.is_design() {
            settings.view = View::Events;
        }
        let layout: Layout = settings_file.read(&["layout"]);
        let mut editor = Editor {
            welcome: is_first.then(|| Gallery::new(&library)),
            manual: Manual::default(),
            site: None,
            suite: Suite::default(),
            host,
            library,
            exporter: Exporter::new(export),
            views: Views::new(&project),
            project,
            game_number: 0,
            keeping: Keeping::default(),
            run: None,
            bridge: None,
            replay,
            opening: None,
            panels: Panels::default(),
            beside: Beside::default(),
            was_dragging: false,
            hurried_pictures: 0,
            is_debugging: false,
            type_ahead: TypeAhead::default(),
            commands: Vec::new(),
            dialogs: Vec::new(),
            had_dialog: false,
            notice: None,
            stored: Stored {
                settings: settings.clone(),
                layout: layout.clone(),
                notes: GameNotes::default(),
                levels: LevelNotes::default(),
            },
            settings,
            layout,
            theme_shown: None,
            settings_file,
        };
        editor.remember_game();
        editor.recall_levels();
        Ok(editor)
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The running game; `None` if it has had errors since it was opened.
    pub fn debugger(&self) -> Option<&Debugger> {
        self.run.as_ref().map(|run| &run.debugger)
    }

    /// As they were last listed or run.
    pub fn tests(&self) -> &[Test] {
        self.suite.tests()
    }

    pub fn has_dialog(&self) -> bool {
        !self.dialogs.is_empty()
    }

    /// The game's title, after a dot if there are unsaved changes.
    pub fn title(&self) -> String {
        let title = match self.project.program() {
            Some(program) if !program.title.is_empty() => words::shortened(&program.title),
            _ => words::file_name(self.project.path()),
        };
        if self.project.has_unsaved_changes() { format!("• {title}") } else { title.into() }
    }

    pub fn ui(&mut self, ui: &mut egui::Ui) {
        let context = ui.ctx().clone();
        self.wear_theme(&context);
        self.mind_the_disk(&context);
        crate::KeyCaps::learn_from_presses(&context);
        self.hear_keys(&context);
        self.take_compiled(&context);
        self.advance_run(&context);
        self.go_to_linked_moment();
        self.advance_tests(&context);

        self.show(ui);
        self.manual.show(&context, &self.library, &mut self.commands);
        self.follow_player_build(&context);
        self.show_dialog(&context);
        self.show_where_files_would_go(ui);
        self.take_drops(&context);
        self.views.pictures.end_pass();
        // Not before now, so that the picture of an edit has the processor to itself.
        self.project.compile_behind();

        self.apply_commands(&context);
        self.type_ahead.hold_clicks(&context, self.had_dialog, self.has_dialog());
        if context.input(|input| input.pointer.any_released()) {
            self.project.close_step();
        }
        if !self.project.is_settled() {
            context.request_repaint_after(COMPILER_POLL);
        }
        self.keep_draft(&context);
        self.answer_close_request(&context);
        if !context.input(|input| input.pointer.any_down()) {
            self.store_settings();
        }
    }

    fn wear_theme(&mut self, context: &Context) {
        if self.theme_shown.is_none() {
            theme::install(context);
        }
        if self.theme_shown.replace(self.settings.theme) != Some(self.settings.theme) {
            context.set_theme(match self.settings.theme {
                ThemeChoice::Light => egui::ThemePreference::Light,
                ThemeChoice::Dark => egui::ThemePreference::Dark,
                ThemeChoice::System => egui::ThemePreference::System,
            });
        }
    }

    fn ask(&mut self, dialog: impl Into<Dialog>) {
        self.dialogs.push(dialog.into());
    }

    fn show_dialog(&mut self, context: &Context) {
        let had_dialog = std::mem::replace(&mut self.had_dialog, !self.dialogs.is_empty());
        let Some(dialog) = self.dialogs.last_mut() else { return };
        if !had_dialog {
            context.memory_mut(egui::Memory::stop_text_input);
        }
        let mut around = Surroundings {
            project: &self.project,
            sheet: &self.views.sheet.sheet,
            pictures: &mut self.views.pictures,
            commands: &mut self.commands,
        };
        if !dialog.show(context, &mut around) {
            self.dialogs.pop();
            context.memory_mut(egui::Memory::stop_text_input);
            context.request_repaint();
            if !self.has_dialog() && self.settings.view == View::Text {
                self.views.text.take_keys();
            }
        }
    }

    /// What this game is called in the settings file.
    fn game_key(&self) -> String {
        let path = self.project.path();
        let path = if self.project.is_on_disk() { self.host.files().identity(path) } else { path.to_owned() };
        path.display().to_string()
    }

    /// Every new game has the same path, until it is saved.
    fn has_own_notes(&self) -> bool {
        !self.project.folder().as_os_str().is_empty()
    }

    fn recall_levels(&mut self) {
        let key = self.game_key();
        self.stored.levels =
            if self.has_own_notes() { self.settings_file.read(&["games", &key]) } else { LevelNotes::default() };
        self.views.levels.recall(self.stored.levels.clone());
    }

    /// Writes the settings that have changed.
    fn store_settings(&mut self) {
        let mut outcomes = Vec::new();
        if self.layout != self.stored.layout {
            self.stored.layout = self.layout.clone();
            outcomes.push(self.settings_file.write(&["layout"], &self.layout));
        }
        if self.settings != self.stored.settings {
            self.stored.settings = self.settings.clone();
            outcomes.push(self.settings_file.write(&["workbench"], &self.settings));
        }
        if self.views.levels.notes != self.stored.levels && self.has_own_notes() {
            self.stored.levels = self.views.levels.notes.clone();
            outcomes.push(self.settings_file.write(&["games", &self.game_key()], &self.stored.levels));
        }
        if let Some(run) = &mut self.run {
            if !run.saved_words.is_empty() && !self.project.has_unsaved_changes() {
                run.saved_words.clear();
            }
            let notes = GameNotes::new(&run.watches, run.debugger.breakpoints(), run.debugger.loaded());
            let notes = notes.reworded(|words| run.saved_words.of(words));
            if notes != self.stored.notes {
                outcomes.push(self.settings_file.write(&["games", &self.game_key()], &notes));
                self.stored.notes = notes;
            }
        }
        if let Some(error) = outcomes.into_iter().find_map(Result::err) {
            self.notice = Some(Notice::trouble(format!("The editor's settings cannot be saved: {error}")));
        }
    }
}
