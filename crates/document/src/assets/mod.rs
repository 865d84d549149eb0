//! A game's pictures, sounds, fonts and maps: which it has, where they are used, and bringing more in.

mod bringing;
mod uses;

pub use bringing::{Brought, bring, files_among};
pub(crate) use uses::quoted_paths;
pub use uses::{Asset, assets_of, relink};

use crate::Project;
use fastloop_assets::{Cache, Loader, Picture, Refusal, SoundFile};
use fastloop_host::Files;
use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const DEEPEST_FOLDER: usize = 5;
/// A game may have been saved in a folder that holds much else.
const MOST_LOOKED_AT: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    Picture,
    Sound,
    Font,
    Map,
}

/// A file that a change adds to the game, or paints on.
#[derive(Clone, Debug, PartialEq)]
pub struct NewFile {
    /// From the game's folder.
    pub path: PathBuf,
    pub bytes: Arc<[u8]>,
    /// The file that it is a copy of.
    pub origin: Option<PathBuf>,
}

impl FileKind {
    pub const ALL: [FileKind; 4] = [FileKind::Picture, FileKind::Sound, FileKind::Font, FileKind::Map];

    /// Those that are listed. A file of any name may still be chosen.
    pub const fn endings(self) -> &'static [&'static str] {
        match self {
            FileKind::Picture => &["png", "jpg", "jpeg", "gif", "bmp", "webp", "aseprite", "ase"],
            FileKind::Sound => &["wav", "ogg", "oga", "mp3", "flac"],
            FileKind::Font => &["ttf", "otf"],
            FileKind::Map => &["tmx", "tmj", "json", "xml"],
        }
    }

    /// By its ending, unless all sorts of files have that.
    pub fn of(path: &Path) -> Option<FileKind> {
        FileKind::ALL.into_iter().find(|kind| has_ending(path, kind.endings()) && !has_ending(path, &["json", "xml"]))
    }

    pub fn noun(self) -> &'static str {
        match self {
            FileKind::Picture => "picture",
            FileKind::Sound => "sound",
            FileKind::Font => "font",
            FileKind::Map => "map",
        }
    }

    fn folder(self) -> &'static str {
        match self {
            FileKind::Picture => "art",
            FileKind::Sound => "sounds",
            FileKind::Font => "fonts",
            FileKind::Map => "maps",
        }
    }
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX")
}

/// Without regard to capitals, and with `run2` before `run10`.
pub fn in_natural_order(a: &Path, b: &Path) -> Ordering {
    let key = |path: &Path| {
        let letters: Vec<_> = path.to_string_lossy().to_lowercase().chars().collect();
        let runs = letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_iter);
        runs.map(|run| if run.as_bytes()[0].is_ascii_digit() { format!("{run:0>20}") } else { run }).collect::<String>()
    };
    key(a).cmp(&key(b))
}

/// The files of the four kinds in a folder and those inside it, nearest first.
fn files_under(files: &dyn Files, folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut folders = vec![folder.to_owned()];
    let mut left = MOST_LOOKED_AT;
    for _ in 0..DEEPEST_FOLDER {
        for folder in std::mem::take(&mut folders) {
            let listed = if left == 0 { Vec::new() } else { files.list(&folder).unwrap_or_default() };
            for path in listed.into_iter().filter(|path| !is_hidden(path)).take(left) {
                left -= 1;
                if files.is_folder(&path) {
                    folders.push(path);
                } else if FileKind::of(&path).is_some() {
                    found.push(path);
                }
            }
        }
    }
    found
}

/// Those in the game's folder, and those that it uses from elsewhere.
pub fn own_files(project: &Project, kind: FileKind) -> Vec<PathBuf> {
    let there = assets_of(project).into_iter().filter(|asset| asset.kind == kind && !asset.is_missing);
    there.map(|asset| asset.path).collect()
}

fn sentence(refusal: Refusal) -> String {
    format!("{}. {}", refusal.message, refusal.help)
}

pub fn read_picture(project: &Project, path: &Path) -> Result<Arc<Picture>, String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Loader::new(&mut Cache::default(), project.files_at(path)).picture(path, &name).map_err(sentence)
}

pub fn read_sound(project: &Project, path: &Path) -> Result<Arc<SoundFile>, String> {
    Loader::new(&mut Cache::default(), project.files_at(path)).sound(path).map_err(sentence)
}
