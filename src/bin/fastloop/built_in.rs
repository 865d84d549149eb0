//! The movement sheets, examples, templates and manual that the binary carries inside it.

use fastloop_host::InMemory;
use include_dir::{Dir, DirEntry, include_dir};
use std::path::{Path, PathBuf};

static FOLDERS: [(&str, Dir<'_>); 4] = [
    ("sheets", include_dir!("$CARGO_MANIFEST_DIR/sheets")),
    ("examples", include_dir!("$CARGO_MANIFEST_DIR/examples")),
    ("templates", include_dir!("$CARGO_MANIFEST_DIR/templates")),
    ("docs", include_dir!("$CARGO_MANIFEST_DIR/docs")),
];

/// Every file, under a path such as `examples/tutorial/game.sheet`.
pub fn all() -> Vec<(PathBuf, &'static [u8])> {
    fn collect(folder: &Path, dir: &'static Dir<'static>, files: &mut Vec<(PathBuf, &'static [u8])>) {
        for entry in dir.entries() {
            match entry {
                DirEntry::Dir(inner) => collect(folder, inner, files),
                DirEntry::File(file) => files.push((folder.join(file.path()), file.contents())),
            }
        }
    }
    let mut files = Vec::new();
    for (folder, dir) in &FOLDERS {
        collect(Path::new(folder), dir, &mut files);
    }
    files
}

pub fn files() -> InMemory {
    all().into_iter().fold(InMemory::default(), |files, (path, contents)| files.with(path, contents))
}

/// The name of each folder under `examples` or `templates` that holds a game.
pub fn game_names(folder: &'static str) -> impl Iterator<Item = &'static str> {
    let inner = FOLDERS.iter().filter(move |(name, _)| *name == folder).flat_map(|(_, dir)| dir.dirs());
    inner.filter(|game| game.contains(game.path().join("game.sheet"))).filter_map(|game| game.path().to_str())
}

/// The name of each sheet that a game can include. Their checks are in folders below them.
pub fn movement_names() -> impl Iterator<Item = &'static str> {
    FOLDERS[0].1.files().filter_map(|file| file.path().to_str()?.strip_suffix(".sheet"))
}

pub fn movement(name: &str) -> PathBuf {
    format!("sheets/{name}.sheet").into()
}
