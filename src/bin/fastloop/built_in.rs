//! The movement sheets and examples that the binary carries inside it.

use fastloop_host::InMemory;
use include_dir::{Dir, DirEntry, include_dir};
use std::path::{Path, PathBuf};

static FOLDERS: [(&str, Dir<'_>); 2] = [
    ("sheets", include_dir!("$CARGO_MANIFEST_DIR/sheets")),
    ("examples", include_dir!("$CARGO_MANIFEST_DIR/examples")),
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

/// The name of each folder under `examples` that holds a game.
pub fn example_names() -> impl Iterator<Item = &'static str> {
    let games = FOLDERS[1].1.dirs().filter(|folder| folder.contains(folder.path().join("game.sheet")));
    games.filter_map(|folder| folder.path().to_str())
}

/// The name of each sheet that a game can include. Their checks are in folders below them.
pub fn movement_names() -> impl Iterator<Item = &'static str> {
    FOLDERS[0].1.files().filter_map(|file| file.path().to_str()?.strip_suffix(".sheet"))
}

pub fn movement(name: &str) -> PathBuf {
    format!("sheets/{name}.sheet").into()
}
