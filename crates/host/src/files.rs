//! Where a game's files come from.

use indexmap::IndexMap;
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

pub trait Files {
    /// Fails with [`io::ErrorKind::FileTooLarge`] past `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// The same for any two paths to one file.
    fn identity(&self, path: &Path) -> PathBuf {
        tidy(path)
    }
}

/// The file system.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let file = std::fs::File::open(path)?;
        let mut bytes = Vec::new();
        if file.metadata()?.len() > limit || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(bytes)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| tidy(path))
    }
}

#[derive(Clone, Default)]
pub struct InMemory(IndexMap<PathBuf, Vec<u8>>);

impl InMemory {
    pub fn with(mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) -> Self {
        self.0.insert(tidy(path.as_ref()), contents.into());
        self
    }
}

impl Files for InMemory {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        match self.0.get(&tidy(path)) {
            Some(bytes) if bytes.len() as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
            found => found.cloned().ok_or(io::ErrorKind::NotFound.into()),
        }
    }
}

/// Takes out each `.`, and each `..` with the folder before it.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if matches!(tidy.components().next_back(), Some(Component::Normal(_))) => {
                _ = tidy.pop()
            }
            _ => tidy.push(part),
        }
    }
    tidy
}

/// The file that `written`, a path in the file at `from`, means. Either kind of slash parts folders.
pub fn relative_to(from: &Path, written: &str, files: &dyn Files) -> PathBuf {
    let joined = from.parent().unwrap_or(Path::new("")).join(written.replace('\\', "/"));
    // Behind a link to a folder, `..` does not undo the name before it.
    Some(tidy(&joined)).filter(|tidy| files.identity(tidy) == files.identity(&joined)).unwrap_or(joined)
}

/// Why a file could not be read, and what to do about it.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadError {
    pub message: String,
    pub help: &'static str,
}

impl std::fmt::Display for ReadError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "error: {}\n  = help: {}", self.message, self.help)
    }
}

impl std::error::Error for ReadError {}

impl ReadError {
    pub fn new(path: &Path, limit: u64, error: &io::Error) -> ReadError {
        let path = path.display();
        let (message, help) = match error.kind() {
            io::ErrorKind::NotFound => {
                (format!("there is no file {path}"), "Check the spelling of its name and of its folder.")
            }
            io::ErrorKind::FileTooLarge => (
                format!("{path} is past the limit of {} MiB for a file of its kind", limit >> 20),
                "Split it, or make it smaller.",
            ),
            _ => (format!("{path} cannot be read: {error}"), "Check that it is a file, and that you may read it."),
        };
        ReadError { message, help }
    }
}

pub fn read_text(files: &dyn Files, path: &Path, limit: u64) -> Result<String, ReadError> {
    let bytes = files.read(path, limit).map_err(|error| ReadError::new(path, limit, &error))?;
    String::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        let (line, column) =
            before.split('\n').zip(1..).last().map_or((1, 1), |(text, line)| (line, text.chars().count() + 1));
        ReadError {
            message: format!("{}:{line}:{column}: this file is not UTF-8 text", path.display()),
            help: "Open it in your text editor, choose Save As, and set the encoding to UTF-8.",
        }
    })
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
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft))?;
    draft.write_all(contents)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map(|_| ()).map_err(|failure| failure.error)
}
