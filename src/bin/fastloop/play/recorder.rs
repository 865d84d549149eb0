//! Keeping a game's inputs in a replay file, however its window comes to close.

use crate::outcome::{Failure, say};
use fastloop_host::write_atomically;
use fastloop_runtime::Input;
use fastloop_session::Session;
use fastloop_session::replay::{Recording, Setting};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A lost display or a kill ends the process with no warning, and then costs at most this much.
const SAVE_EVERY: Duration = Duration::from_millis(500);
const INTERRUPTED: i32 = 130;

#[derive(Clone)]
pub struct Recorder(Arc<Shared>);

struct Shared {
    path: PathBuf,
    /// With whether it has changed since it was saved. A window that never opens leaves an older file alone.
    recording: Mutex<(Recording, bool)>,
    /// Held while writing, so that an older text never replaces a newer one.
    writing: Mutex<()>,
}

impl Recorder {
    pub fn new(path: &Path, session: &Session) -> Result<Recorder, Failure> {
        if !Session::is_replay(path) {
            let help = "A recording is a replay: give it a name such as run.replay.";
            return Err(
                fastloop_session::Problem::new(format!("{} does not end in .replay", path.display()), help).into()
            );
        }
        let game = fastloop_host::path_from(&fastloop_host::Disk, path, &session.loaded.compiled.sources.main().path)
            .map_err(|error| Failure::cannot_write(path, error))?;
        let level = (session.level != 0).then(|| &*session.loaded.program().levels[session.level as usize].name);
        let recording = Mutex::new((Recording::new(&game, level, session.seed), false));
        let recorder = Recorder(Arc::new(Shared { path: path.to_owned(), recording, writing: Mutex::new(()) }));

        let (on_signal, on_time) = (recorder.clone(), recorder.clone());
        let handler = ctrlc::set_handler(move || {
            on_signal.save().unwrap_or_else(|failure| _ = failure.report());
            std::process::exit(INTERRUPTED);
        });
        handler.unwrap_or_else(|error| say(format!("warning: Ctrl+C may lose the last half second: {error}")));
        std::thread::spawn(move || {
            while on_time.save().map_err(Failure::report).is_ok() {
                std::thread::sleep(SAVE_EVERY);
            }
        });
        Ok(recorder)
    }

    pub fn frame(&self, input: Input) {
        self.change(|recording| recording.frame(input));
    }

    pub fn set(&self, setting: &Setting) {
        self.change(|recording| recording.set(setting));
    }

    fn change(&self, change: impl FnOnce(&mut Recording)) {
        let (recording, is_unsaved) = &mut *lock(&self.0.recording);
        change(recording);
        *is_unsaved = true;
    }

    pub fn save(&self) -> Result<(), Failure> {
        let _writing = lock(&self.0.writing);
        let unsaved = {
            let (recording, is_unsaved) = &mut *lock(&self.0.recording);
            std::mem::take(is_unsaved).then(|| recording.clone())
        };
        let Some(recording) = unsaved else { return Ok(()) };
        write_atomically(&self.0.path, recording.finish().as_bytes()).map_err(|error| {
            lock(&self.0.recording).1 = true;
            Failure::cannot_write(&self.0.path, error)
        })
    }
}

/// The window's library panics when its window is destroyed from outside.
impl Drop for Recorder {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.save().unwrap_or_else(|failure| _ = failure.report());
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
