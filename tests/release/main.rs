//! Scripts, programs and stored work from each release, against today's code. See `README.md`.

mod commands;
mod long_frames;
mod shape;
mod stored;

#[path = "0.1.0/library.rs"]
mod library_0_1_0;

use std::path::{Path, PathBuf};
use tempfile::TempDir;

fn release(version: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(version)
}

fn all_releases() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(release("")).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    folders
}

/// Tests work on a copy, so that nothing can write to what was released.
fn copy_of(folder: &Path) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for entry in walkdir::WalkDir::new(folder).min_depth(1) {
        let from = entry.unwrap().into_path();
        let to = copy.path().join(from.strip_prefix(folder).unwrap());
        if from.is_dir() {
            std::fs::create_dir(to).unwrap();
        } else {
            std::fs::copy(from, to).unwrap();
        }
    }
    copy
}
