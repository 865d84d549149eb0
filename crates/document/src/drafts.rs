//! Copies of unsaved text, which outlive a crash.

use crate::project::{LARGEST_DOCUMENT, Unsaved};
use crate::{Conflict, Contents, Library, Project};
use fastloop_host::{Files, Folder, Hold, Host, ReadError};
use serde::{Deserialize, Serialize};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// At most this much work is lost in a crash.
const DELAY: Duration = Duration::from_secs(1);
const LARGEST_DRAFT: u64 = 1 << 30;

/// A draft as its file holds it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Draft {
    pub game: PathBuf,
    pub on_disk: bool,
    pub texts: Vec<(PathBuf, Arc<String>)>,
    /// For each text, the fingerprint of the file that it was typed over. The first release kept none.
    #[serde(default)]
    pub typed_over: Vec<Option<String>>,
    /// Pictures and sounds that are not saved, by their paths from the game's folder.
    #[serde(default)]
    pub files: Vec<(PathBuf, DraftedFile)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DraftedFile {
    CopyOf(PathBuf),
    Base64(String),
}

/// One window's draft. It claims a file while it lives, so a draft whose claim is free was left by a crash.
pub struct Drafts {
    writer: Arc<Writer>,
    /// What was last handed to the writer.
    kept: Option<Unsaved>,
    due: Option<Duration>,
    _claim: Hold,
}

struct Writer {
    host: Arc<dyn Host>,
    path: PathBuf,
    /// What the draft is to hold, until that is written.
    wanted: Mutex<Option<Option<Unsaved>>>,
    /// Held while writing, so that an older text never replaces a newer one.
    writing: Mutex<()>,
    failure: Mutex<Option<io::Error>>,
}

/// The draft of a window that is no longer running. Dropping it leaves it for another day.
pub struct Abandoned {
    draft: Draft,
    path: PathBuf,
    _claim: Hold,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Drafts {
    pub fn new(host: Arc<dyn Host>) -> io::Result<Drafts> {
        let folder = host.folder(Folder::Drafts).ok_or_else(|| io::Error::other("there is no home folder"))?;
        host.files().make_folder(&folder)?;
        let mut number = 0;
        loop {
            number += 1;
            let path = folder.join(format!("draft-{number}.json"));
            match host.claim(&path.with_extension("lock")) {
                Ok(claim) if host.files().entry(&path).is_none() => {
                    let writer = Writer {
                        host,
                        path,
                        wanted: Mutex::default(),
                        writing: Mutex::default(),
                        failure: Mutex::default(),
                    };
                    return Ok(Drafts { writer: writer.into(), kept: None, due: None, _claim: claim });
                }
                Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
                _ => {}
            }
        }
    }

    /// Call often. Has the draft written in the background when that is due, or else gives how long until it is.
    pub fn follow(&mut self, project: &Project) -> io::Result<Option<Duration>> {
        if let Some(failure) = lock(&self.writer.failure).take() {
            return Err(failure);
        }
        let unsaved = project.unsaved();
        if unsaved == self.kept {
            self.due = None;
            return Ok(None);
        }
        let now = self.writer.host.now();
        let due = *self.due.get_or_insert(now + DELAY);
        if now < due {
            return Ok(Some(due - now));
        }
        self.want(unsaved);
        let writer = self.writer.clone();
        self.writer.host.spawn(Box::new(move || {
            if let Err(error) = writer.write() {
                *lock(&writer.failure) = Some(error);
            }
        }));
        Ok(None)
    }

    /// Makes it due at the next call of [`Self::follow`].
    pub fn hurry(&mut self) {
        self.due = Some(Duration::ZERO);
    }

    /// Does not wait until it is due.
    pub fn keep_now(&mut self, project: &Project) -> io::Result<()> {
        self.want(project.unsaved());
        self.writer.write()
    }

    /// The user has given up the unsaved text.
    pub fn clear(&mut self) -> io::Result<()> {
        self.want(None);
        self.writer.write()
    }

    fn want(&mut self, unsaved: Option<Unsaved>) {
        *lock(&self.writer.wanted) = Some(unsaved.clone());
        self.kept = unsaved;
        self.due = None;
    }

    pub fn abandoned(&self) -> Vec<Abandoned> {
        let host = &self.writer.host;
        let read = |path: PathBuf| {
            let claim = host.claim(&path.with_extension("lock")).ok()?;
            let draft = serde_json::from_slice(&host.files().read(&path, LARGEST_DRAFT).ok()?).ok()?;
            Some(Abandoned { draft, path, _claim: claim })
        };
        let paths = host.files().list(fastloop_host::folder_of(&self.writer.path)).unwrap_or_default();
        let drafts = paths.into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "json"));
        drafts.filter_map(read).collect()
    }
}

impl Writer {
    fn write(&self) -> io::Result<()> {
        let _writing = lock(&self.writing);
        let Some(wanted) = lock(&self.wanted).take() else { return Ok(()) };
        let files = self.host.files();
        match wanted {
            Some(unsaved) => files.write(&self.path, &serde_json::to_vec(&unsaved.into_draft())?),
            None if files.entry(&self.path).is_some() => files.remove(&self.path),
            None => Ok(()),
        }
    }
}

impl Abandoned {
    pub fn game(&self) -> &Path {
        &self.draft.game
    }

    /// Each text, beside what its file holds now.
    pub fn texts(&self, library: &Library, host: &dyn Host) -> Vec<Conflict> {
        let files: &dyn Files = if self.draft.on_disk { host.files() } else { &library.files };
        let mut texts = Vec::new();
        for (path, text) in &self.draft.texts {
            let theirs = Contents::read(files, path, LARGEST_DOCUMENT).unwrap_or(Contents::Absent);
            texts.push(Conflict { path: path.clone(), theirs, mine: text.clone() });
        }
        texts
    }

    /// The game with the draft's text, as a step that can be undone. The draft goes once `drafts` has that text.
    pub fn recover(self, library: &Library, drafts: &mut Drafts) -> Result<Project, ReadError> {
        let project = Project::restore(drafts.writer.host.clone(), &self.draft, library)?;
        // If either fails, the draft is only offered once more.
        if drafts.keep_now(&project).is_ok() {
            self.discard(drafts).ok();
        }
        Ok(project)
    }

    pub fn discard(self, drafts: &Drafts) -> io::Result<()> {
        let files = drafts.writer.host.files();
        files.remove(&self.path)?;
        files.remove(&self.path.with_extension("lock"))
    }
}
