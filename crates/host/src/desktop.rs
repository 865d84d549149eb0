//! The host of a program that has a disk and threads.

use crate::{Browse, Disk, Files, Folder, Hold, Host, Job, Task, Wanted};
use directories::{ProjectDirs, UserDirs};
use notify::Watcher;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The compiler recurses as deep as a sheet may nest, which a thread's usual stack is too small for.
const STACK_BYTES: usize = 16 << 20;

pub struct Desktop;

fn thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(STACK_BYTES)
}

/// Linux shares the cores evenly among threads, so with few of them a compile would hold up the next picture. Only there
/// is niceness a thread's own. If it is refused, the work is merely less polite.
fn give_way_to_window() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

impl Host for Desktop {
    fn files(&self) -> &dyn Files {
        &Disk
    }

    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn spawn(&self, job: Job) {
        let in_background = move || {
            give_way_to_window();
            job()
        };
        thread().spawn(in_background).expect("the system starts a thread");
    }

    fn run_together<'a>(&self, mut jobs: Vec<Box<dyn FnOnce() + Send + 'a>>) {
        let Some(own) = jobs.pop() else { return };
        std::thread::scope(|scope| {
            for job in jobs {
                thread().spawn_scoped(scope, job).expect("the system starts a thread");
            }
            own();
        });
    }

    fn workers(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    fn folder(&self, folder: Folder) -> Option<PathBuf> {
        let own = || ProjectDirs::from("", "", "fastloop");
        Some(match folder {
            Folder::Home => UserDirs::new()?.home_dir().into(),
            Folder::Settings => own()?.config_dir().into(),
            Folder::Data => match std::env::var_os("FASTLOOP_DATA") {
                Some(chosen) if !chosen.is_empty() => chosen.into(),
                _ => own()?.data_dir().into(),
            },
            Folder::Drafts => own()?.data_local_dir().join("drafts"),
        })
    }

    fn claim(&self, path: &Path) -> io::Result<Hold> {
        let file = std::fs::File::options().create(true).truncate(false).write(true).open(path)?;
        file.try_lock()?;
        Ok(Box::new(file))
    }

    fn watch(&self, folders: &[PathBuf], stir: Box<dyn Fn() + Send>) -> io::Result<Hold> {
        let hear = move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                stir();
            }
        };
        let mut watcher = notify::recommended_watcher(hear).map_err(io::Error::other)?;
        for folder in folders {
            watcher.watch(folder, notify::RecursiveMode::NonRecursive).map_err(io::Error::other)?;
        }
        Ok(Box::new(watcher))
    }

    fn hand_over(&self, program: &str, file: &Path) -> io::Result<()> {
        let file = std::path::absolute(file)?;
        if cfg!(target_os = "macos") {
            let is_opened = Command::new("open").args(["-a", program]).arg(file).status()?.success();
            return if is_opened { Ok(()) } else { Err(io::ErrorKind::NotFound.into()) };
        }
        // Programs are not on Windows's path, but they claim their kinds of file.
        let name = if cfg!(windows) { "explorer".into() } else { program.to_lowercase() };
        let mut child = Command::new(name).arg(file).stdin(Stdio::null()).spawn()?;
        self.spawn(Box::new(move || _ = child.wait()));
        Ok(())
    }

    fn show_folder(&self, folder: &Path) -> io::Result<()> {
        open::that_detached(std::path::absolute(Path::new(".").join(folder))?)
    }

    fn browse(&self, Browse { wanted, near, extensions }: Browse) -> Task<Option<PathBuf>> {
        let mut dialog = rfd::FileDialog::new();
        if let Some(folder) = near.ancestors().find(|path| path.is_dir()) {
            dialog = dialog.set_directory(folder);
        }
        if !extensions.is_empty() {
            dialog = dialog.add_filter(extensions.join(", "), extensions);
        }
        Task::start(self, move || match wanted {
            Wanted::File => dialog.pick_file(),
            Wanted::NewFile => dialog.set_file_name(near.file_name().unwrap_or_default().to_string_lossy()).save_file(),
            Wanted::Folder => dialog.pick_folder(),
        })
    }
}
