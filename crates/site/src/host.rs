//! The host of a page. A browser's storage makes its callers wait, so all files are in memory, and the page is told
//! of each change.

use crate::page;
use fastloop_host::{Browse, Entry, Files, Folder, Hold, Host, Job, Memory, Task, Wanted, folder_of};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const HOME: &str = "/games";

pub struct Tab {
    memory: Memory,
    /// No other tab's. So its drafts need no claim but within this one.
    drafts: PathBuf,
}

impl Tab {
    pub fn new(drafts: PathBuf) -> Tab {
        let memory = Memory::default();
        memory.make_folder(Path::new(HOME)).expect("nothing is in the way");
        Tab { memory, drafts }
    }

    /// Of a file as storage, another tab or the user gives it. With no contents, it is gone.
    pub fn receive(&self, path: &Path, contents: Option<&[u8]>) -> io::Result<()> {
        match contents {
            Some(contents) => self.memory.make_folder(folder_of(path)).and_then(|()| self.memory.write(path, contents)),
            None if self.memory.entry(path).is_none() => Ok(()),
            None => self.forget(path),
        }
    }

    /// Storage keeps no folders, so a game's go with their last file.
    fn forget(&self, path: &Path) -> io::Result<()> {
        self.memory.remove(path)?;
        let folders = path.ancestors().skip(1).filter(|folder| folder_of(folder).starts_with(HOME));
        for folder in folders.take_while(|folder| self.memory.list(folder).is_ok_and(|inside| inside.is_empty())) {
            self.memory.delete(folder);
        }
        Ok(())
    }

    pub fn has_games(&self) -> bool {
        self.list(Path::new(HOME)).is_ok_and(|games| !games.is_empty())
    }

    /// Gives whether there were any.
    pub fn run_jobs(&self) -> bool {
        let jobs = self.memory.take_jobs();
        let were_any = !jobs.is_empty();
        jobs.into_iter().for_each(|job| job());
        were_any
    }

    fn tell(&self, path: &Path, contents: Option<&[u8]>) {
        page::keep(&self.identity(path).to_string_lossy(), contents.map(<[u8]>::to_vec));
    }
}

impl Files for Tab {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        self.memory.read(path, limit)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.memory.identity(path)
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        self.memory.entry(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.memory.list(folder)
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        if !self.read(path, contents.len() as u64).is_ok_and(|old| old == contents) {
            self.memory.write(path, contents)?;
            self.tell(path, Some(contents));
        }
        Ok(())
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        self.memory.make_folder(folder)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.forget(&self.identity(path))?;
        self.tell(path, None);
        Ok(())
    }
}

impl Host for Tab {
    fn files(&self) -> &dyn Files {
        self
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(page::now() / 1000.0)
    }

    /// It runs once the present picture is done.
    fn spawn(&self, job: Job) {
        self.memory.spawn(job);
    }

    fn run_together<'a>(&self, jobs: Vec<Box<dyn FnOnce() + Send + 'a>>) {
        self.memory.run_together(jobs);
    }

    fn workers(&self) -> usize {
        1
    }

    fn folder(&self, folder: Folder) -> Option<PathBuf> {
        match folder {
            Folder::Home => Some(HOME.into()),
            Folder::Drafts => Some(self.drafts.clone()),
            Folder::Settings | Folder::Data => self.memory.folder(folder),
        }
    }

    fn claim(&self, path: &Path) -> io::Result<Hold> {
        self.memory.claim(path)
    }

    fn watch(&self, folders: &[PathBuf], stir: Box<dyn Fn() + Send>) -> io::Result<Hold> {
        self.memory.watch(folders, stir)
    }

    /// A page can ask for a file to read, and not for a place to write.
    fn browse(&self, Browse { wanted, extensions, .. }: Browse) -> Task<Option<PathBuf>> {
        let (waiting, chosen) = (Memory::default(), Arc::new(OnceLock::new()));
        let answer = chosen.clone();
        let task = Task::start(&waiting, move || answer.get().cloned());
        let accepted = Vec::from_iter(extensions.iter().map(|ending| format!(".{ending}"))).join(",");
        wasm_bindgen_futures::spawn_local(async move {
            if wanted == Wanted::File
                && let Some(path) = page::choose_file(&accepted).await.as_string()
            {
                chosen.get_or_init(|| PathBuf::from(path));
            }
            waiting.run_jobs();
        });
        task
    }
}
