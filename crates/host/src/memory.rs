//! A host in which nothing happens until a test says so.

use crate::paths::tidy;
use crate::{Browse, Entry, Files, Folder, Hold, Host, Job, Stamp, Task};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

/// Its files, its clock and its queue of jobs are all in memory. A relative path starts at the root.
#[derive(Default)]
pub struct Memory(Mutex<State>);

#[derive(Default)]
struct State {
    nodes: BTreeMap<PathBuf, Node>,
    writes: u128,
    now: Duration,
    tick: Duration,
    jobs: Vec<Job>,
    claims: BTreeMap<PathBuf, Weak<()>>,
    watches: Vec<Watch>,
    pointed_at: Option<PathBuf>,
}

enum Node {
    Folder,
    File { contents: Vec<u8>, version: u128 },
}

struct Watch {
    folders: Vec<PathBuf>,
    stir: Box<dyn Fn() + Send>,
    hold: Weak<()>,
}

fn rooted(path: &Path) -> PathBuf {
    tidy(&Path::new("/").join(path))
}

impl State {
    fn node(&self, path: &Path) -> Option<&Node> {
        if path.parent().is_none() { Some(&Node::Folder) } else { self.nodes.get(path) }
    }

    fn tell_watchers(&mut self, changed: &Path) {
        self.watches.retain(|watch| watch.hold.strong_count() > 0);
        for watch in &self.watches {
            if watch.folders.iter().any(|folder| folder == changed || Some(&**folder) == changed.parent()) {
                (watch.stir)();
            }
        }
    }

    /// Takes out a file, or a folder with all that is in it.
    fn take(&mut self, path: &Path) -> Vec<(PathBuf, Node)> {
        let taken = self.nodes.extract_if(.., |inner, _| inner.starts_with(path)).collect();
        self.tell_watchers(path);
        for watch in &mut self.watches {
            watch.folders.retain(|folder| !folder.starts_with(path));
        }
        taken
    }
}

impl Memory {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes a file as another program would, and makes its folder.
    pub fn put(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = rooted(path.as_ref());
        self.make_folder(crate::folder_of(&path)).expect("no file is in the folder's place");
        self.write(&path, contents.as_ref()).expect("no folder is in the file's place");
    }

    /// `None` if there is no such file.
    pub fn text(&self, path: impl AsRef<Path>) -> Option<String> {
        let bytes = self.read(path.as_ref(), u64::MAX).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Of a file, or of a folder with all that is in it.
    pub fn delete(&self, path: impl AsRef<Path>) {
        self.state().take(&rooted(path.as_ref()));
    }

    pub fn rename(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) {
        let from = rooted(from.as_ref());
        let to = rooted(to.as_ref());
        let mut state = self.state();
        for (path, node) in state.take(&from) {
            let inside = path.strip_prefix(&from).expect("only what is inside was taken");
            state.nodes.insert(tidy(&to.join(inside)), node);
        }
        state.tell_watchers(&to);
    }

    pub fn pass_time(&self, time: Duration) {
        self.state().now += time;
    }

    /// From now on each look at the clock moves it by this much, so that work meets its deadlines.
    pub fn tick_at_each_look(&self, tick: Duration) {
        self.state().tick = tick;
    }

    /// The jobs that were spawned and have not run.
    pub fn take_jobs(&self) -> Vec<Job> {
        std::mem::take(&mut self.state().jobs)
    }

    pub fn run_jobs(&self) {
        for job in self.take_jobs() {
            job();
        }
    }

    /// What the user will point at in the next file dialog.
    pub fn point_at(&self, path: impl Into<PathBuf>) {
        self.state().pointed_at = Some(path.into());
    }
}

impl Files for Memory {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        match self.state().node(&rooted(path)) {
            Some(Node::File { contents, .. }) if contents.len() as u64 > limit => Err(ErrorKind::FileTooLarge.into()),
            Some(Node::File { contents, .. }) => Ok(contents.clone()),
            Some(Node::Folder) => Err(ErrorKind::IsADirectory.into()),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    fn identity(&self, path: &Path) -> PathBuf {
        rooted(path)
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        Some(match self.state().node(&rooted(path))? {
            Node::Folder => Entry::Folder,
            Node::File { contents, version } => {
                Entry::File(Some(Stamp { bytes: contents.len() as u64, version: *version }))
            }
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if !self.is_folder(folder) {
            return Err(ErrorKind::NotFound.into());
        }
        let own = rooted(folder);
        let state = self.state();
        let inside = state.nodes.keys().filter(|path| path.parent() == Some(&own));
        Ok(inside.filter_map(|path| Some(folder.join(path.file_name()?))).collect())
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let path = rooted(path);
        if self.is_folder(&path) {
            return Err(ErrorKind::IsADirectory.into());
        }
        if !self.is_folder(crate::folder_of(&path)) {
            return Err(ErrorKind::NotFound.into());
        }
        let mut state = self.state();
        state.writes += 1;
        let file = Node::File { contents: contents.to_vec(), version: state.writes };
        state.nodes.insert(path.clone(), file);
        state.tell_watchers(&path);
        Ok(())
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        let mut state = self.state();
        for folder in rooted(folder).ancestors() {
            match state.node(folder) {
                Some(Node::Folder) => break,
                Some(Node::File { .. }) => return Err(ErrorKind::NotADirectory.into()),
                None => {
                    state.nodes.insert(folder.to_owned(), Node::Folder);
                    state.tell_watchers(folder);
                }
            }
        }
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        match self.entry(path) {
            Some(Entry::File(_)) => {
                self.delete(path);
                Ok(())
            }
            Some(Entry::Folder) => Err(ErrorKind::IsADirectory.into()),
            None => Err(ErrorKind::NotFound.into()),
        }
    }
}

impl Host for Memory {
    fn files(&self) -> &dyn Files {
        self
    }

    fn now(&self) -> Duration {
        let mut state = self.state();
        let tick = state.tick;
        state.now += tick;
        state.now
    }

    fn spawn(&self, job: Job) {
        self.state().jobs.push(job);
    }

    fn run_together<'a>(&self, jobs: Vec<Box<dyn FnOnce() + Send + 'a>>) {
        for job in jobs {
            job();
        }
    }

    fn workers(&self) -> usize {
        1
    }

    fn folder(&self, folder: Folder) -> Option<PathBuf> {
        Some(PathBuf::from(match folder {
            Folder::Home => "/home",
            Folder::Settings => "/settings",
            Folder::Data => "/data",
            Folder::Drafts => "/drafts",
        }))
    }

    fn claim(&self, path: &Path) -> io::Result<Hold> {
        if self.state().claims.get(&rooted(path)).is_some_and(|claim| claim.strong_count() > 0) {
            return Err(ErrorKind::WouldBlock.into());
        }
        if self.entry(path).is_none() {
            self.write(path, &[])?;
        }
        let hold = Arc::new(());
        self.state().claims.insert(rooted(path), Arc::downgrade(&hold));
        Ok(Box::new(hold))
    }

    fn watch(&self, folders: &[PathBuf], stir: Box<dyn Fn() + Send>) -> io::Result<Hold> {
        if !folders.iter().all(|folder| self.is_folder(folder)) {
            return Err(ErrorKind::NotFound.into());
        }
        let hold = Arc::new(());
        let folders = folders.iter().map(|folder| rooted(folder)).collect();
        self.state().watches.push(Watch { folders, stir, hold: Arc::downgrade(&hold) });
        Ok(Box::new(hold))
    }

    fn browse(&self, _: Browse) -> Task<Option<PathBuf>> {
        let path = self.state().pointed_at.take();
        Task::start(self, move || path)
    }
}
