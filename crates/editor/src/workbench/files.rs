//! Opening, saving and leaving a game without losing work.

use super::{Views, Workbench};
use crate::dialogs::{Dialog, PathPurpose};
use crate::workbench::command::{Command, Leaving};
use crate::{Project, Request};
use egui::Context;
use fastloop_document::{Draft, Drafts, Watcher};
use fastloop_host::ReadError;
use std::path::PathBuf;
use std::time::Duration;

const MOST_RECENT: usize = 10;
/// At most this many seconds of work are lost in a crash.
const DRAFT_DELAY: f64 = 1.0;

impl Workbench {
    /// Keeps a copy of unsaved text in that folder, and offers any that a crash has left there.
    pub fn keep_drafts_in(&mut self, folder: PathBuf) {
        match Drafts::new(folder) {
            Ok(drafts) => {
                self.dialogs.extend(drafts.abandoned().map(|(file, draft)| Dialog::Recover(file, draft)));
                self.drafts = Some(drafts);
            }
            Err(error) => self.tell("Unsaved text will not survive a crash", error.to_string()),
        }
    }

    pub(super) fn keep_draft(&mut self, ctx: &Context) {
        let (Some(drafts), now) = (&self.drafts, ctx.input(|input| input.time)) else { return };
        if self.drafted_revision == self.project.revision() || self.abandoned_revision == Some(self.project.revision())
        {
            return;
        }
        let due = *self.draft_due.get_or_insert(now + DRAFT_DELAY);
        if now < due {
            return ctx.request_repaint_after(Duration::from_secs_f64(due - now));
        }
        (self.draft_due, self.drafted_revision) = (None, self.project.revision());
        if let Err(error) = drafts.keep(&self.project) {
            self.drafts = None;
            self.tell("Unsaved text will not survive a crash", error.to_string());
        }
    }

    pub(super) fn recover(&mut self, file: PathBuf, draft: Option<Draft>) {
        let is_done = draft.is_none_or(|draft| {
            self.switch_to(draft.restore(&self.library))
                && self.drafts.as_ref().is_some_and(|drafts| drafts.keep(&self.project).is_ok())
        });
        if is_done {
            Drafts::forget(file);
        }
    }

    pub(super) fn mind_the_disk(&mut self, ctx: &Context) {
        if std::mem::take(&mut self.wants_watcher) {
            let ctx = ctx.clone();
            match Watcher::new(move || ctx.request_repaint()) {
                Ok(watcher) => self.watcher.insert(watcher).follow(&self.project),
                Err(error) => self.tell("Changes on disk will not be noticed until you save", error.to_string()),
            }
        }
        // A drag or a dialog holds places in the text, which a reload would move.
        let is_busy = self.has_dialog() || ctx.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if !is_busy && self.watcher.as_ref().is_some_and(Watcher::was_stirred) {
            self.check_disk();
        }
    }

    /// Reloads the files that have changed, and asks about one that has unsaved changes here.
    pub fn check_disk(&mut self) {
        self.dialogs.extend(self.project.check_disk().map(Dialog::Conflict));
    }

    pub(super) fn tell(&mut self, heading: &'static str, text: String) {
        self.dialogs.push(Dialog::Message(heading, text));
    }

    pub(super) fn save(&mut self, to: Option<PathBuf>, then: Option<Leaving>) {
        let outcome = match to {
            Some(path) => self.project.save_as(&path),
            None if !self.is_on_disk() => {
                return self.dialogs.push(Dialog::path(PathPurpose::Save(then), &self.project));
            }
            None => match self.project.check_disk() {
                Some(path) => return self.dialogs.push(Dialog::Conflict(path)),
                None => self.project.save(),
            },
        };
        match outcome {
            Ok(()) => {
                self.drafts.iter().for_each(Drafts::clear);
                self.remember_game();
                self.commands.extend(then.map(Command::Discard));
            }
            Err(why) => self.tell("The game was not saved", why),
        }
    }

    pub(super) fn leave(&mut self, leaving: Leaving) {
        match leaving {
            Leaving::Open(origin) => _ = self.switch_to(Project::open(origin)),
            Leaving::Close => {
                self.abandoned_revision = Some(self.project.revision());
                self.drafts.iter().for_each(Drafts::clear);
                self.requests.push(Request::Close);
            }
        }
    }

    fn switch_to(&mut self, project: Result<Project, ReadError>) -> bool {
        let is_open = project.is_ok();
        match project {
            Ok(project) => {
                (self.views, self.project) = (Views::new(&project), project);
                (self.drafted_revision, self.abandoned_revision) = (0, None);
                self.game_number += 1;
                self.drafts.iter().for_each(Drafts::clear);
                self.remember_game();
            }
            Err(error) => self.tell("The game could not be opened", format!("{}.\n{}", error.message, error.help)),
        }
        is_open
    }

    pub(super) fn remember_game(&mut self) {
        if self.is_on_disk() {
            let (recent, path) = (&mut self.settings.recent, self.project.path());
            recent.retain(|known| known != path);
            recent.insert(0, path.to_owned());
            recent.truncate(MOST_RECENT);
        }
    }
}
