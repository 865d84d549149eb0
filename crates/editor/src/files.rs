//! Saving a run as a test, opening a replay and exporting a game.

use crate::Editor;
use crate::Origin;
use crate::run::Notice;
use fastloop_host::{Disk, write_atomically};
use fastloop_session::replay::Replay;
use fastloop_session::{Problem, Session};
use fastloop_syntax::{DiagnosticCode, Sources, Span};
use std::io;
use std::path::{Path, PathBuf};

/// What a path is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    SaveTest,
    OpenReplay,
    Export,
}

pub struct Dialog {
    pub errand: Errand,
    pub path: String,
    pub trouble: Option<Notice>,
}

/// The way to `sheet` from the folder of `replay`, which must exist, as a `play` line writes it.
pub fn path_from(replay: &Path, sheet: &Path) -> io::Result<String> {
    let folder = replay.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let sheet = sheet.canonicalize()?;
    let way = pathdiff::diff_paths(&sheet, folder.canonicalize()?).unwrap_or(sheet);
    Ok(way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}

/// `game.sheet:12`, without the folder.
pub fn place(sources: &Sources, span: Span) -> String {
    let name = sources.file(span.file).path.file_name().unwrap_or_default();
    format!("{}:{}", name.to_string_lossy(), sources.line_number(span))
}

/// The sheet that a replay plays.
pub fn game_of(replay: &Path) -> Result<PathBuf, Problem> {
    let help = "Start it with a line such as: play \"game.sheet\"";
    let silent = || {
        Problem::new(
            DiagnosticCode::MissingGame,
            format!("{} does not say which game it plays", replay.display()),
            help,
        )
    };
    Replay::read(replay, &Disk)?.game_path(&Disk).ok_or_else(silent)
}

impl Editor {
    pub(crate) fn ask_for_path(&mut self, errand: Errand) {
        let is_on_disk = self.workbench.is_on_disk();
        if errand == Errand::SaveTest && !is_on_disk {
            self.notice = Notice::trouble("A test names its game's file, and this game has none yet. Save it first.");
            return;
        }
        let sheet = Some(self.workbench.path()).filter(|_| is_on_disk).unwrap_or(Path::new("game.sheet"));
        let sheet = std::path::absolute(sheet).unwrap_or_default();
        let tests = (1..).map(|number| sheet.with_file_name(format!("test-{number}.replay")));
        let path = match errand {
            Errand::SaveTest => tests.into_iter().find(|path| !path.exists()).unwrap_or_default(),
            Errand::OpenReplay => sheet.with_file_name(""),
            Errand::Export => sheet.with_file_name("web"),
        };
        self.run.iter_mut().for_each(|run| run.pause());
        self.dialog = Some(Dialog { errand, path: path.display().to_string(), trouble: None });
    }

    pub(crate) fn do_errand(&mut self, errand: Errand, path: &Path) {
        let outcome = match errand {
            Errand::SaveTest => self.save_test(path),
            Errand::OpenReplay => self.open_replay(path).map(|()| None),
            Errand::Export => self.export(path),
        };
        match (outcome, &mut self.dialog) {
            (Err(problem), Some(dialog)) => dialog.trouble = Notice::problem(problem),
            (outcome, _) => (self.notice, self.dialog) = (outcome.unwrap_or_else(Notice::problem), None),
        }
    }

    fn save_test(&self, path: &Path) -> Result<Option<Notice>, Problem> {
        let run = self.run.as_ref().ok_or_else(has_errors)?;
        if !Session::is_replay(path) {
            return Err(Problem::new(
                DiagnosticCode::WrongKindOfFile,
                "a test is a replay",
                "Give it a name that ends in .replay.",
            ));
        }
        let cannot_write = |error: io::Error| {
            let help = "Check that its folder exists, and that you may write there.";
            Problem::new(DiagnosticCode::UnwritableFile, format!("{} cannot be written: {error}", path.display()), help)
        };
        let text =
            run.debugger.as_test(&path_from(path, self.workbench.path()).map_err(cannot_write)?, &run.watches)?;
        write_atomically(path, text.as_bytes()).map_err(cannot_write)?;
        let reminder =
            if self.workbench.has_unsaved_changes() { " Save the game too, or it may not pass." } else { "" };
        Ok(Notice::news(format!("Saved {}.{reminder}", path.display())))
    }

    fn open_replay(&mut self, path: &Path) -> Result<(), Problem> {
        let sheet = game_of(path)?;
        self.replay = Some(path.to_owned());
        if self.is_open(&sheet) {
            self.run = None;
        } else {
            self.workbench.open(Origin::Disk(sheet));
        }
        Ok(())
    }

    pub(crate) fn is_open(&self, sheet: &Path) -> bool {
        self.workbench.is_on_disk() && sheet.canonicalize().ok() == self.workbench.path().canonicalize().ok()
    }

    fn export(&self, folder: &Path) -> Result<Option<Notice>, Problem> {
        let page = (self.host.export)(self.workbench.compiled().program.as_ref().ok_or_else(has_errors)?, folder)?;
        Ok(Notice::news(format!("Exported {}.", page.display())))
    }
}

fn has_errors() -> Problem {
    Problem::new(DiagnosticCode::GameHasErrors, "the sheet has errors", "Mend them first.")
}
