//! The open game with all its views, as the window holds it.

mod apply;
mod chrome;
pub mod command;
mod files;
pub mod host;
mod sheet_verbs;

use crate::dialogs::{Dialog, Surroundings};
use crate::views::levels::LevelsView;
use crate::views::objects::ObjectsView;
use crate::views::pictures::Pictures;
use crate::views::sheet::SheetView;
use crate::views::text::TextView;
use crate::workbench::command::{Command, Commands, Leaving, SheetVerb, Verb};
use crate::{HostCommand, Library, Origin, Project, Request, Settings, ThemeChoice, View, theme};
use egui::{Context, Event, Key};
use fastloop_compiler::{Compiled, EventId};
use fastloop_document::gestures::design::{Body, Design, Owner};
use fastloop_document::gestures::rows::Sheet;
use fastloop_document::{Drafts, Watcher};
use fastloop_host::{Files, ReadError};
use fastloop_program::ClauseId;
use fastloop_syntax::{FileId, Span};
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

const COMPILER_POLL: Duration = Duration::from_millis(40);

/// Each frame, call [`Self::begin_frame`], then [`Self::menus`] and [`Self::show`], then [`Self::end_frame`].
pub struct Workbench {
    project: Project,
    settings: Settings,
    library: Library,
    game_number: u64,
    views: Views,
    /// The last is the one that shows.
    dialogs: Vec<Dialog>,
    commands: Commands,
    requests: Vec<Request>,
    theme_shown: Option<ThemeChoice>,
    wants_watcher: bool,
    watcher: Option<Watcher>,
    drafts: Option<Drafts>,
    /// When the unsaved text is next to be copied to the draft, by egui's clock.
    draft_due: Option<f64>,
    drafted_revision: u64,
    /// The user has agreed to close without saving this revision.
    abandoned_revision: Option<u64>,
}

/// All that starts afresh with another game.
struct Views {
    file: FileId,
    sheet: SheetView,
    text: TextView,
    objects: ObjectsView,
    levels: LevelsView,
    design: Design,
    pictures: Pictures,
    /// The compile that the pictures and the watcher last followed.
    followed: Option<Arc<Compiled>>,
    reported_selection: Option<(EventId, Option<ClauseId>)>,
}

impl Views {
    fn new(project: &Project) -> Views {
        let compiled = project.compiled();
        // A game that only includes its events opens on them.
        let file = compiled.outline.clauses.iter().map(|clause| clause.span.file).min().unwrap_or(FileId::MAIN);
        Views {
            file,
            sheet: SheetView::new(Sheet::new(project.page(file))),
            text: TextView::default(),
            objects: ObjectsView::default(),
            levels: LevelsView::default(),
            design: Design::new(compiled),
            pictures: Pictures::default(),
            followed: None,
            reported_selection: None,
        }
    }

    /// A thing or a level that has just been made or renamed is the one to show.
    fn follow_design(&mut self, design: Design) {
        let old = std::mem::replace(&mut self.design, design);
        let known: HashSet<_> = old.bodies.iter().map(|body| &body.name).collect();
        let mut new = self
            .design
            .bodies
            .iter()
            .filter(|body| body.head.file == FileId::MAIN || old.bodies.len() == self.design.bodies.len());
        match new.find(|body| !known.contains(&body.name)).map(Body::owner) {
            Some(level @ Owner::Level(_)) => self.levels.chosen = level,
            Some(thing) => self.objects.chosen = thing,
            None => {}
        }
    }
}

impl Workbench {
    pub fn new(origin: Origin, settings: Settings) -> Result<Workbench, ReadError> {
        let project = Project::open(origin)?;
        let mut workbench = Workbench {
            views: Views::new(&project),
            project,
            settings,
            library: Library::default(),
            game_number: 0,
            dialogs: Vec::new(),
            commands: Vec::new(),
            requests: Vec::new(),
            theme_shown: None,
            wants_watcher: false,
            watcher: None,
            drafts: None,
            draft_due: None,
            drafted_revision: 0,
            abandoned_revision: None,
        };
        workbench.remember_game();
        Ok(workbench)
    }

    pub fn set_library(&mut self, library: Library) {
        self.library = library;
    }

    /// From the next frame on, reloads files as they change.
    pub fn watch_disk(&mut self) {
        self.wants_watcher = true;
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Of the latest text, whether or not it has errors.
    pub fn compiled(&self) -> &Arc<Compiled> {
        self.project.compiled()
    }

    /// Goes up when another game is opened.
    pub fn game_number(&self) -> u64 {
        self.game_number
    }

    pub fn path(&self) -> &Path {
        self.project.path()
    }

    pub fn is_on_disk(&self) -> bool {
        self.project.is_on_disk()
    }

    /// The game's files, with the unsaved text.
    pub fn files(&self) -> &dyn Files {
        self.project.files()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.project.has_unsaved_changes()
    }

    /// The game's title, after a dot if there are unsaved changes.
    pub fn title(&self) -> String {
        let title = self.project.program().map(|program| program.title.clone()).filter(|title| !title.is_empty());
        let title = title.unwrap_or_else(|| self.path().file_name().unwrap_or_default().display().to_string());
        if self.has_unsaved_changes() { format!("• {title}") } else { title }
    }

    pub fn is_dragging(&self) -> bool {
        self.views.sheet.is_dragging_number()
    }

    pub fn has_dialog(&self) -> bool {
        !self.dialogs.is_empty()
    }

    pub fn selected(&self) -> Option<(EventId, Option<ClauseId>)> {
        self.views.sheet.selected().filter(|_| Arc::ptr_eq(&self.views.sheet.sheet.page.compiled, self.compiled()))
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Goes to a place in [`Self::compiled`].
    pub fn reveal(&mut self, span: Span) {
        self.commands.push(Command::Reveal(span));
    }

    /// Asks about unsaved changes first.
    pub fn open(&mut self, origin: Origin) {
        self.commands.push(Command::Leave(Leaving::Open(origin)));
    }

    /// If not, the user is asked, and [`Request::Close`] follows if they agree.
    pub fn may_close(&mut self) -> bool {
        let may = !self.has_unsaved_changes() || self.abandoned_revision == Some(self.project.revision());
        if may {
            self.drafts.iter().for_each(Drafts::clear);
        } else if !matches!(self.dialogs.last(), Some(Dialog::Unsaved(_))) {
            self.dialogs.push(Dialog::Unsaved(Leaving::Close));
        }
        may
    }

    pub fn begin_frame(&mut self, ctx: &Context, game_has_keys: bool) {
        if self.theme_shown.is_none() {
            theme::install(ctx);
        }
        if self.theme_shown.replace(self.settings.theme) != Some(self.settings.theme) {
            ctx.set_theme(match self.settings.theme {
                ThemeChoice::Light => egui::ThemePreference::Light,
                ThemeChoice::Dark => egui::ThemePreference::Dark,
                ThemeChoice::System => egui::ThemePreference::System,
            });
        }
        self.mind_the_disk(ctx);
        self.project.catch_up();
        self.refresh();
        if !self.has_dialog() && !game_has_keys {
            self.read_keys(ctx);
        }
    }

    /// Takes the keys that are commands out of the input.
    fn read_keys(&mut self, ctx: &Context) {
        let is_free = ctx.memory(|memory| memory.focused().is_none()) && !ctx.any_popup_open();
        let sheet_has_keys = is_free && matches!(self.settings.view, View::Events | View::Grid);
        let (in_a_field, before) = (ctx.text_edit_focused(), self.commands.len());
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| {
            let command = match *event {
                Event::Copy if sheet_has_keys => Command::Do(SheetVerb::Copy.into()),
                Event::Cut if sheet_has_keys => Command::Do(SheetVerb::Cut.into()),
                Event::Paste(ref text) if sheet_has_keys => Command::Paste(text.clone()),
                // The letter of a command is not typed into the dialog that it opens.
                Event::Text(_) => return self.commands.len() == before,
                Event::Key { key, modifiers, pressed: true, .. } => match Verb::for_key(modifiers, key) {
                    Some(Verb::Sheet(SheetVerb::Copy | SheetVerb::Cut | SheetVerb::Paste)) => return true,
                    Some(Verb::Sheet(_)) if !sheet_has_keys => return true,
                    Some(Verb::Undo | Verb::Redo) if in_a_field => return true,
                    Some(verb) => Command::Do(verb),
                    None if sheet_has_keys && is_navigation(key) => {
                        self.views.sheet.navigate(key, modifiers);
                        ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                        return false;
                    }
                    None => return true,
                },
                _ => return true,
            };
            self.commands.push(command);
            false
        });
        ctx.input_mut(|input| input.events = events);
    }

    /// Brings the views up to the latest compile.
    fn refresh(&mut self) {
        let (views, compiled) = (&mut self.views, self.project.compiled());
        if views.file >= compiled.sources.files.len() {
            views.file = FileId::MAIN;
        }
        let page = &views.sheet.sheet.page;
        // The text view leaves the rows behind, which saves their time on each keystroke.
        if self.settings.view != View::Text && (page.file != views.file || !Arc::ptr_eq(&page.compiled, compiled)) {
            views.sheet.set_sheet(Sheet::new(self.project.page(views.file)));
        }
        if matches!(self.settings.view, View::Objects | View::Levels) && !Arc::ptr_eq(views.design.compiled(), compiled)
        {
            views.follow_design(Design::new(compiled));
        }
        if !views.followed.as_ref().is_some_and(|followed| Arc::ptr_eq(followed, compiled)) {
            views.followed = Some(compiled.clone());
            views.pictures.follow(self.project.program());
            self.watcher.iter_mut().for_each(|watcher| watcher.follow(&self.project));
        }
    }

    /// Shows any dialog, and does what was asked for in this frame.
    pub fn end_frame(&mut self, ctx: &Context, host_commands: &[HostCommand]) -> Vec<Request> {
        if let Some(dialog) = self.dialogs.last_mut() {
            let mut around = Surroundings {
                project: &self.project,
                sheet: &self.views.sheet.sheet,
                pictures: &mut self.views.pictures,
                host_commands,
                commands: &mut self.commands,
            };
            if !dialog.show(ctx, &mut around) {
                self.dialogs.pop();
                ctx.memory_mut(egui::Memory::stop_text_input);
                ctx.request_repaint();
            }
        }
        self.apply_commands(ctx);
        if ctx.input(|input| input.pointer.any_released()) {
            self.project.close_step();
        }
        let selected = self.selected();
        if std::mem::replace(&mut self.views.reported_selection, selected) != selected {
            self.requests.extend(selected.map(|(event, clause)| Request::Selected { event, clause }));
        }
        if !self.project.is_settled() {
            ctx.request_repaint_after(COMPILER_POLL);
        }
        self.keep_draft(ctx);
        std::mem::take(&mut self.requests)
    }
}

fn is_navigation(key: Key) -> bool {
    use Key::*;
    matches!(key, ArrowUp | ArrowDown | ArrowLeft | ArrowRight | PageUp | PageDown | Home | End)
}
