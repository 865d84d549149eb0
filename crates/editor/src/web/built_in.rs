//! A link names the pictures, sounds, fonts and maps that every editor has, and does not hold them. Otherwise no game
//! that began as a template would fit. Sheets are always held, as a later editor's may differ.

use crate::shelf;
use fastloop_archive::File;
use fastloop_document::assets::FileKind;
use fastloop_host::InMemory;
use std::collections::BTreeMap;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_128;

/// Links keep this, so it must never change. A hash of the file's contents follows it.
const MARK: &str = "fastloop's own ";

fn stand_in(contents: &[u8]) -> Vec<u8> {
    format!("{MARK}{:032x}", xxh3_128(contents)).into_bytes()
}

fn by_stand_in(library: &InMemory) -> BTreeMap<Vec<u8>, Vec<u8>> {
    let mut assets = BTreeMap::new();
    for folder in ["docs", "examples", "templates"] {
        for (name, contents) in shelf::files_under(library, Path::new(folder)).expect("it is in memory") {
            if FileKind::of(Path::new(&name)).is_some() {
                assets.insert(stand_in(&contents), contents);
            }
        }
    }
    assets
}

pub fn leave_out(files: &mut [File], library: &InMemory) {
    let known = by_stand_in(library);
    for (_, contents) in files {
        let stand_in = stand_in(contents);
        if known.get(&stand_in) == Some(contents) {
            *contents = stand_in;
        }
    }
}

/// One that this editor lacks is left missing, and so is among the game's problems.
pub fn put_back(files: &mut Vec<File>, library: &InMemory) {
    let known = by_stand_in(library);
    files.retain(|(_, contents)| !contents.starts_with(MARK.as_bytes()) || known.contains_key(contents));
    for (_, contents) in files {
        if let Some(whole) = known.get(contents) {
            contents.clone_from(whole);
        }
    }
}
