//! Opening, saving and leaving a game without losing work.

use super::Editor;
use crate::command::{FileCommand, Leaving};
use crate::dialogs::{Errand, Question, Saving};
use crate::notice::Notice;
use crate::panels::Panels;
use crate::settings::{GameNotes, View};
use crate::suite::Suite;
use crate::views::Views;
use crate::{arriving, fusion};
use egui::Context;
use fastloop_compiler::Compiled;
use fastloop_document::{Abandoned, Drafts, Obstacle, Origin, Project, Watcher};
use fastloop_host::ReadError;
use std::io;
use std::path::Path;
use std::sync::{Arc, Weak};

const MOST_RECENT: usize = 10;

/// What keeps the text safe from crashes and from other programs.
#[derive(Default)]
pub struct Keeping {
    /// `None` before the first picture.
    watcher: Option<Watcher>,
    /// The compile whose files are watched.
    watched: Weak<Compiled>,
    is_watch_failing: bool,
    /// `None` if they cannot be written.
    drafts: Option<Drafts>,
    is_draft_failing: bool,
    /// The last is on offer.
    abandoned: Vec<Abandoned>,
    /// What the user has been told of the disk, and is not told again until they save.
    told: Vec<Obstacle>,
    /// The user has agreed to close.
    is_closing: bool,
}

/// More typing does not make it news.
fn is_same_news(one: &Obstacle, other: &Obstacle) -> bool {
    match (one, other) {
        (Obstacle::Changed(one), Obstacle::Changed(other)) => one.path == other.path && one.theirs == other.theirs,
        _ => one == other,
    }
}

impl Editor {
    pub(super) fn apply_to_files(&mut self, context: &Context, command: FileCommand) {
        match command {
            FileCommand::Leave(leaving) if self.project.has_unsaved_changes() => {
                self.ask(Question::unsaved(&self.project, leaving));
            }
            FileCommand::Leave(leaving) | FileCommand::Discard(leaving) => self.leave(context, leaving),
            FileCommand::Save(then) => self.save(then),
            FileCommand::Errand { errand, path, agreed } => self.do_errand(errand, path, &agreed),
            FileCommand::KeepMine(conflict) => self.project.keep_mine(&conflict),
            FileCommand::TakeTheirs(conflict) => self.project.take_theirs(&conflict),
            FileCommand::FollowFolder { from, to } => {
                self.project.follow_folder(&from, &to);
                self.follow_path();
                self.remember_game();
            }
            FileCommand::RemakeFolder(folder) => {
                if let Err(obstacle) = self.project.remake_folder(&folder) {
                    self.ask(Question::about(obstacle, Saving::No));
                }
            }
            FileCommand::RecoverDraft => self.recover_draft(),
            FileCommand::DiscardDraft => {
                if let (Some(draft), Some(drafts)) = (self.keeping.abandoned.pop(), &self.keeping.drafts)
                    && let Err(error) = draft.discard(drafts)
                {
                    self.notice = Some(Notice::trouble(format!("The draft could not be removed: {error}")));
                }
                self.offer_draft();
            }
            FileCommand::KeepDraft => {
                self.keeping.abandoned.pop();
                self.offer_draft();
            }
        }
    }

    pub(super) fn mind_the_disk(&mut self, context: &Context) {
        if self.keeping.watcher.is_none() {
            let context = context.clone();
            self.keeping.watcher = Some(Watcher::new(move || context.request_repaint()));
            self.start_drafts();
        }
        // A drag, a field or a dialog holds places in the text, which a reload would move.
        let is_pointing = context.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if is_pointing || self.has_dialog() || self.views.half_typed.is_some() {
            return;
        }
        let outcome = self.was_stirred();
        if let Err(error) = &outcome
            && !std::mem::replace(&mut self.keeping.is_watch_failing, true)
        {
            self.ask(Question::message("Changes on disk will not be noticed until you save", error.to_string()));
        }
        if outcome.unwrap_or(true) {
            self.check_disk();
        }
    }

    fn was_stirred(&mut self) -> io::Result<bool> {
        let Some(watcher) = &mut self.keeping.watcher else { return Ok(false) };
        let compiled = Arc::downgrade(self.project.compiled());
        if !self.keeping.watched.ptr_eq(&compiled) {
            self.keeping.watched = compiled;
            watcher.follow(&self.project)?;
        }
        watcher.was_stirred(&self.project)
    }

    /// Reloads the files that have changed, and asks about any that cannot simply be reloaded.
    fn check_disk(&mut self) {
        let obstacles = self.project.check_disk();
        self.compile_for_view();
        for obstacle in &obstacles {
            if !self.keeping.told.iter().any(|told| is_same_news(told, obstacle)) {
                self.ask(Question::about(obstacle.clone(), Saving::No));
            }
        }
        self.keeping.told = obstacles;
    }

    fn start_drafts(&mut self) {
        match Drafts::new(self.host.clone()) {
            Ok(drafts) => {
                self.keeping.abandoned = drafts.abandoned();
                self.keeping.abandoned.sort_by_key(|draft| draft.game() == self.project.path());
                self.keeping.drafts = Some(drafts);
                if self.site.as_ref().is_some_and(|site| site.resumes_draft) {
                    self.recover_draft();
                }
                self.offer_draft();
            }
            Err(error) => self.tell_of_draft(Err(error)),
        }
    }

    fn offer_draft(&mut self) {
        if let Some(draft) = self.keeping.abandoned.last() {
            self.ask(Question::recover(draft.game(), &draft.texts(&self.library, &*self.host)));
        }
    }

    fn recover_draft(&mut self) {
        // The others are offered again at the next start.
        let draft = std::mem::take(&mut self.keeping.abandoned).pop();
        if let (Some(draft), Some(drafts)) = (draft, &mut self.keeping.drafts) {
            let project = draft.recover(&self.library, drafts);
            self.switch_to(project);
            self.check_disk();
        }
    }

    pub(super) fn keep_draft(&mut self, context: &Context) {
        if self.keeping.is_closing {
            return;
        }
        let Some(drafts) = &mut self.keeping.drafts else { return };
        // A window that is hidden may get no more pictures.
        if !context.input(|input| input.focused) {
            drafts.hurry();
        }
        match drafts.follow(&self.project) {
            Ok(Some(wait)) => context.request_repaint_after(wait),
            Ok(None) => {}
            Err(error) => self.tell_of_draft(Err(error)),
        }
    }

    /// After a save, or when the user has given up their changes, an older draft must not be offered.
    pub(super) fn update_draft(&mut self) {
        if let Some(drafts) = &mut self.keeping.drafts {
            let outcome = if self.keeping.is_closing { drafts.clear() } else { drafts.keep_now(&self.project) };
            self.tell_of_draft(outcome);
        }
    }

    fn tell_of_draft(&mut self, outcome: io::Result<()>) {
        if let Err(error) = outcome
            && !std::mem::replace(&mut self.keeping.is_draft_failing, true)
        {
            self.ask(Question::message("Unsaved text will not survive a crash", error.to_string()));
        }
    }

    pub(super) fn save(&mut self, then: Option<Leaving>) {
        if !self.project.is_on_disk() {
            return self.ask_for_path(Errand::SaveAs(then));
        }
        match self.project.save() {
            Ok(()) => self.after_saving(then),
            Err(obstacle) => {
                self.keeping.told.push(obstacle.clone());
                self.ask(Question::about(obstacle, Saving::AndThen(then)));
            }
        }
    }

    pub(super) fn after_saving(&mut self, then: Option<Leaving>) {
        self.update_draft();
        self.remember_game();
        if let Some(leaving) = then {
            self.commands.push(FileCommand::Leave(leaving).into());
        }
    }

    fn leave(&mut self, context: &Context, leaving: Leaving) {
        match leaving {
            Leaving::Open(Origin::Disk(path)) if arriving::is_packed(&path, self.host.files()) => {
                self.open_packed(&path)
            }
            Leaving::Open(origin) => {
                let example = if let Origin::BuiltIn { path, .. } = &origin { Some(path.clone()) } else { None };
                self.switch_to(Project::open(self.host.clone(), origin));
                if example.is_some() {
                    self.turn_to_debugger();
                    self.settings.last_example = example;
                }
            }
            Leaving::Close => {
                self.keeping.is_closing = true;
                self.update_draft();
                context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    fn open_packed(&mut self, path: &Path) {
        let origin = match arriving::origin_of(path, self.host.files()) {
            Ok(origin) => origin,
            Err(error) => return self.switch_to(Err(error)),
        };
        let question = fusion::about_earlier_copy(path, &origin, self.host.files());
        self.switch_to(Project::open(self.host.clone(), origin));
        if let Some(question) = question {
            self.ask(question);
        }
        self.turn_to_debugger();
    }

    pub(super) fn answer_close_request(&mut self, context: &Context) {
        if self.keeping.is_closing || !context.input(|input| input.viewport().close_requested()) {
            return;
        }
        self.finish_field();
        if !self.project.has_unsaved_changes() {
            self.keeping.is_closing = true;
            return self.update_draft();
        }
        context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
        context.request_repaint();
        // The answer may reload the text, in which an open dialog holds places.
        self.dialogs.clear();
        self.ask(Question::unsaved(&self.project, Leaving::Close));
    }

    fn switch_to(&mut self, project: Result<Project, ReadError>) {
        match project {
            Ok(project) => self.project = project,
            Err(ReadError { message, help }) => {
                return self.ask(Question::message("The game could not be opened", format!("{message}.\n{help}")));
            }
        }
        self.views = Views::new(&self.project);
        self.recall_levels();
        self.game_number += 1;
        if self.settings.view == View::Text {
            self.settings.view = View::Events;
        }
        self.keeping.told.clear();
        self.run = None;
        self.opening = None;
        self.bridge = None;
        self.notice = None;
        self.panels = Panels::default();
        self.suite = Suite::default();
        self.welcome = None;
        self.update_draft();
        self.remember_game();
    }

    /// What is kept outside the game's folder goes by its path, which has changed.
    pub(super) fn follow_path(&mut self) {
        self.stored.notes = GameNotes::default();
        self.stored.levels = Default::default();
        self.suite = Suite::default();
        if let Some(run) = &mut self.run {
            run.move_saves(self.project.path());
        }
    }

    pub(super) fn remember_game(&mut self) {
        if self.project.is_on_disk() {
            self.settings.last_example = None;
            let recent = &mut self.settings.recent;
            recent.retain(|known| known != self.project.path());
            recent.insert(0, self.project.path().to_owned());
            recent.truncate(MOST_RECENT);
        }
    }
}
