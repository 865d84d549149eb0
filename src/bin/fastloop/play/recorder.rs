//! Keeping a game's inputs in a replay file, however its window comes to close.

use crate::outcome::say;
use crate::output::Destination;
use fastloop_host::{Disk, Files, path_from};
use fastloop_runtime::Input;
use fastloop_session::overwrite::Output;
use fastloop_session::replay::{Recording, Setting};
use fastloop_session::{Problem, Session};
use fastloop_syntax::DiagnosticCode;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A lost display or a kill ends the process with no warning, and then costs at most this much.
const SAVE_EVERY: Duration = Duration::from_millis(500);
const INTERRUPTED: i32 = 130;
const RECORDING: Output<'static> = Output::Replay { check: None };

#[derive(Clone)]
pub struct Recorder(Arc<Shared>);

struct Shared {
    path: PathBuf,
    progress: Mutex<Progress>,
    /// What was written last. It is held while writing, so that an older text never replaces a newer one.
    written: Mutex<String>,
}

struct Progress {
    recording: Recording,
    /// It starts false, so a window that never opens leaves an older file alone.
    is_unsaved: bool,
}

impl Recorder {
    pub fn new(path: &Path, session: &Session) -> Result<Recorder, Problem> {
        if !Session::is_replay(path) {
            return Err(Problem::new(
                DiagnosticCode::WrongKindOfFile,
                format!("{} does not end in .replay", path.display()),
                "A recording is a replay: give it a name such as run.replay.",
            ));
        }
        let sheet = &session.loaded.compiled.sources.main().path;
        let game = path_from(&Disk, path, sheet).map_err(|error| Problem::cannot_write(path, error))?;
        Destination::new(path, RECORDING)?;
        let level = (session.level != 0).then(|| &*session.loaded.program().levels[session.level].name);
        let progress = Progress { recording: Recording::new(&game, level, session.seed), is_unsaved: false };
        let shared = Shared { path: path.to_owned(), progress: Mutex::new(progress), written: Mutex::default() };
        Ok(Recorder(Arc::new(shared)))
    }

    /// From now on it saves by itself, now and then and on Ctrl+C.
    pub fn keep_saving(&self) {
        let on_signal = self.clone();
        let handler = ctrlc::set_handler(move || {
            on_signal.save().unwrap_or_else(say);
            std::process::exit(INTERRUPTED);
        });
        if let Err(error) = handler {
            say(format_args!("warning: Ctrl+C may lose the last half second: {error}"));
        }
        let on_time = self.clone();
        std::thread::spawn(move || {
            loop {
                if let Err(problem) = on_time.save() {
                    return say(problem);
                }
                std::thread::sleep(SAVE_EVERY);
            }
        });
    }

    pub fn frame(&self, input: Input) {
        self.change(|recording| recording.frame(input));
    }

    pub fn set(&self, setting: &Setting) {
        self.change(|recording| recording.set(setting));
    }

    fn change(&self, change: impl FnOnce(&mut Recording)) {
        let mut progress = lock(&self.0.progress);
        change(&mut progress.recording);
        progress.is_unsaved = true;
    }

    pub fn save(&self) -> Result<(), Problem> {
        let mut written = lock(&self.0.written);
        let Some(recording) = self.take_unsaved() else { return Ok(()) };
        let text = recording.finish();
        if let Err(problem) = self.write(&text, &written) {
            lock(&self.0.progress).is_unsaved = true;
            return Err(problem);
        }
        *written = text;
        Ok(())
    }

    fn take_unsaved(&self) -> Option<Recording> {
        let mut progress = lock(&self.0.progress);
        if !progress.is_unsaved {
            return None;
        }
        progress.is_unsaved = false;
        Some(progress.recording.clone())
    }

    /// The file may be open in a text editor, and typed in, while the game is played.
    fn write(&self, text: &str, written_last: &str) -> Result<(), Problem> {
        let path = &self.0.path;
        let is_as_left = !Disk.is_stream(path)
            && Disk.read(path, written_last.len() as u64).is_ok_and(|now| now == written_last.as_bytes());
        if is_as_left {
            Disk.write(path, text.as_bytes()).map_err(|error| Problem::cannot_write(path, error))
        } else {
            Destination::new(path, RECORDING)?.write(text.as_bytes())
        }
    }
}

/// The window's library panics when its window is destroyed from outside.
impl Drop for Recorder {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.save().unwrap_or_else(say);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastloop_session::Options;

    #[test]
    fn what_is_typed_into_the_file_during_play_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let (sheet, replay) = (folder.path().join("game.sheet"), folder.path().join("run.replay"));
        std::fs::write(&sheet, "").unwrap();
        let recorder = Recorder::new(&replay, &Session::open(&sheet, &Options::default(), &Disk).unwrap()).unwrap();
        for frames in 1..=2 {
            recorder.frame(Input::default());
            recorder.save().unwrap();
            assert_eq!(std::fs::read_to_string(&replay).unwrap(), format!("play \"game.sheet\"\n\nwait {frames}\n"));
        }
        let typed = "play \"game.sheet\"\n\nwait 2\nexpect frame = 2\n";
        std::fs::write(&replay, typed).unwrap();
        recorder.frame(Input::default());
        assert_eq!(recorder.save().unwrap_err().code(), DiagnosticCode::WouldOverwrite);
        assert_eq!(std::fs::read_to_string(&replay).unwrap(), typed);
    }
}
