//! From one file to another.

use crate::Files;
use std::io;
use std::path::{Component, Path, PathBuf};

/// Takes out each `.`, and each `..` with the folder before it.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        let follows_a_name = matches!(tidy.components().next_back(), Some(Component::Normal(_)));
        match part {
            Component::CurDir => {}
            Component::ParentDir if follows_a_name => {
                tidy.pop();
            }
            _ => tidy.push(part),
        }
    }
    tidy
}

/// The folder that holds a file, which is `.` for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// The file that `written`, a path in the file at `from`, means. Either kind of slash parts folders.
pub fn relative_to(from: &Path, written: &str, files: &dyn Files) -> PathBuf {
    let joined = from.parent().unwrap_or(Path::new("")).join(written.replace('\\', "/"));
    let tidy = tidy(&joined);
    // Behind a link to a folder, `..` does not undo the name before it.
    if files.identity(&tidy) == files.identity(&joined) { tidy } else { joined }
}

/// How the file at `from` writes the path of `to`. Fails if `from` has no folder to be in.
pub fn path_from(files: &dyn Files, from: &Path, to: &Path) -> io::Result<String> {
    if !files.is_folder(folder_of(from)) {
        return Err(io::Error::new(io::ErrorKind::NotFound, "its folder does not exist"));
    }
    let to = files.identity(to);
    let way = pathdiff::diff_paths(&to, files.identity(folder_of(from))).unwrap_or(to);
    Ok(way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
