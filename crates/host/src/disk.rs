//! The file system.

use crate::paths::{folder_of, tidy};
use crate::{Entry, Files, Stamp};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

/// Two writes this close together may leave a file with one time, on the coarsest file systems.
const FILE_CLOCK_TICK: Duration = Duration::from_secs(2);

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        // Windows would call this a lack of permission.
        if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let file = std::fs::File::open(path)?;
        if file.metadata()?.len() > limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        // A pipe does not tell its length.
        let mut bytes = Vec::new();
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(bytes)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        path.canonicalize().unwrap_or_else(|_| tidy(path))
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        let metadata = path.metadata().ok()?;
        if metadata.is_dir() {
            return Some(Entry::Folder);
        }
        let age = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Some(Entry::File(age.map(|age| Stamp { bytes: metadata.len(), version: age.as_nanos() })))
    }

    fn is_stream(&self, path: &Path) -> bool {
        path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let Entry::File(Some(stamp)) = self.entry(path)? else { return None };
        let now = UNIX_EPOCH.elapsed().ok()?.as_nanos();
        if now.abs_diff(stamp.version) < FILE_CLOCK_TICK.as_nanos() { None } else { Some(stamp) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for entry in std::fs::read_dir(Path::new(".").join(folder))? {
            paths.push(folder.join(entry?.file_name()));
        }
        paths.sort();
        Ok(paths)
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        write_atomically(path, contents)
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        std::fs::create_dir_all(folder)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        std::fs::remove_file(path)
    }
}

/// Writes a file so that it is at every moment either whole and old or whole and new. It keeps its
/// permissions, and a link to it stays a link.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = std::fs::metadata(&path).ok();
    match &old {
        // A pipe or a device cannot be replaced, and has nothing to lose.
        Some(old) if !old.is_file() => return std::fs::write(path, contents),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let mut draft = tempfile::Builder::new().make_in(folder_of(&path), |draft| std::fs::File::create_new(draft))?;
    draft.write_all(contents)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
