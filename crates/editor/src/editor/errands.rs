//! Doing what a path was asked for: opening, saving elsewhere, saving a test and exporting.

use super::Editor;
use crate::command::{Command, Leaving};
use crate::dialogs::{Errand, PathDialog, Question, Saving};
use crate::notice::Notice;
use crate::run::STILL_MOVING;
use crate::settings::View;
use crate::suite::Suite;
use fastloop_document::{Contents, Obstacle, Origin, write_over};
use fastloop_host::{Files, Folder, path_from};
use fastloop_session::replay::Replay;
use fastloop_session::{Problem, Session};
use fastloop_syntax::DiagnosticCode;
use std::path::{Path, PathBuf};

pub(super) const HAS_ERRORS: &str = "The sheet has errors. Mend them first.";

/// The sheet that a replay plays.
pub fn game_of(replay: &Path, files: &dyn Files) -> Result<PathBuf, Problem> {
    let help = "Start it with a line such as: play \"game.sheet\"";
    let silent = || {
        Problem::new(
            DiagnosticCode::MissingGame,
            format!("{} does not say which game it plays", replay.display()),
            help,
        )
    };
    Replay::read(replay, files)?.game_path(files).ok_or_else(silent)
}

/// A file that is there already is kept.
fn copy_new_files(from: &dyn Files, folder: &Path, to: &dyn Files, place: &Path) -> std::io::Result<()> {
    to.make_folder(place)?;
    for file in from.list(folder)? {
        let copy = place.join(file.file_name().unwrap_or_default());
        if to.entry(&copy).is_none() {
            to.write(&copy, &from.read(&file, u64::MAX)?)?;
        }
    }
    Ok(())
}

pub(super) fn failed(problem: Problem) -> Obstacle {
    Obstacle::Failed(Notice::from(problem).text)
}

impl Editor {
    pub(super) fn ask_for_path(&mut self, errand: Errand) {
        if let Some(dialog) = self.dialog_in_page(&errand) {
            return self.ask(dialog);
        }
        let mut dialog = PathDialog::new(errand.clone(), &self.project);
        if let (Errand::SaveTest, Some(run)) = (errand, &mut self.run) {
            run.pause();
            dialog.about = format!(
                "Saves the inputs of frames 1 to {} as a replay that expects the watched values ({}).",
                run.moment().frame,
                run.watches.len()
            );
        }
        self.ask(dialog);
    }

    pub(super) fn do_errand(&mut self, errand: Errand, path: PathBuf, agreed: &Contents) {
        let outcome = match &errand {
            Errand::Open => return self.commands.push(Command::open(Origin::Disk(path))),
            Errand::SaveAs(then) => self.save_as(&path, agreed, then.clone()),
            Errand::SaveTest => self.save_test(&path, agreed),
            Errand::OpenReplay => self.open_replay(&path),
            Errand::Export(form) => self.export(*form, &path),
        };
        match (outcome, errand) {
            (Ok(()), _) => {}
            (Err(Obstacle::Failed(why)), errand) => self.ask(PathDialog::new(errand, &self.project).again(&path, why)),
            (Err(Obstacle::Occupied(conflict)), errand) => self.ask(Question::replace(conflict, errand, &self.project)),
            (Err(obstacle), Errand::SaveAs(then)) => self.ask(Question::about(obstacle, Saving::AndThen(then))),
            (Err(obstacle), _) => self.ask(Question::about(obstacle, Saving::No)),
        }
    }

    fn save_as(&mut self, path: &Path, agreed: &Contents, then: Option<Leaving>) -> Result<(), Obstacle> {
        self.project.save_as(path, agreed)?;
        self.follow_path();
        // Later, it would clear the notice.
        self.follow_text();
        self.notice = Some(Notice::news(format!("Saved as {}.", self.project.path().display())));
        self.after_saving(then);
        Ok(())
    }

    fn save_test(&mut self, path: &Path, agreed: &Contents) -> Result<(), Obstacle> {
        let Some(run) = &self.run else { return Err(Obstacle::Failed(HAS_ERRORS.into())) };
        if run.debugger.is_busy() {
            return Err(Obstacle::Failed(STILL_MOVING.into()));
        }
        if !Session::is_replay(path) {
            return Err(Obstacle::Failed("A test is a replay. Give it a name that ends in .replay.".into()));
        }
        let files = self.host.files();
        let game = path_from(files, path, self.project.path())
            .map_err(|error| Obstacle::Failed(format!("{} cannot be written: {error}.", path.display())))?;
        let text = run.debugger.as_test(&game, &run.watches).map_err(failed)?;
        write_over(files, path, &text, agreed)?;
        self.suite = Suite::default();
        let reminder = if self.project.has_unsaved_changes() { " Save the game too, or it may not pass." } else { "" };
        self.notice = Some(Notice::news(format!("Saved {}.{reminder}", path.display())));
        Ok(())
    }

    fn open_replay(&mut self, path: &Path) -> Result<(), Obstacle> {
        let sheet = game_of(path, self.host.files()).map_err(failed)?;
        if self.is_played_by(path) {
            self.open_test(path.to_owned());
        } else {
            self.replay = Some(path.to_owned());
            self.commands.push(Command::open(Origin::Disk(sheet)));
            self.turn_to_debugger();
        }
        Ok(())
    }

    /// It is a replay of this game.
    pub(super) fn open_test(&mut self, path: PathBuf) {
        self.replay = Some(path);
        self.run = None;
        self.opening = None;
        self.bridge = None;
        self.notice = None;
        self.turn_to_debugger();
    }

    pub(super) fn turn_to_debugger(&mut self) {
        if self.settings.view.is_design() {
            self.show_view(View::Events);
        }
        self.show_game(true);
        self.welcome = None;
    }

    pub(super) fn take_out(&mut self, folder: &Path) {
        let home = self.host.folder(Folder::Home).unwrap_or_default();
        let place = home.join(folder.file_name().unwrap_or_default());
        self.notice = Some(match copy_new_files(&self.library.files, folder, self.host.files(), &place) {
            Ok(()) => Notice::news(format!("The files are in {}.", place.display())),
            Err(error) => Notice::trouble(format!("{} cannot be written: {error}.", place.display())),
        });
    }
}
