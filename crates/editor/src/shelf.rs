//! Games that stand side by side in a folder, as those that a browser keeps do.

use fastloop_analysis::Nearby;
use fastloop_archive::File;
use fastloop_document::assets::{has_ending, in_natural_order};
use fastloop_host::{Files, Folder, Host, folder_of};
use std::io;
use std::path::{Path, PathBuf};

const LONGEST_NAME: usize = 60;
/// In the name of a version that was kept aside, because two were saved at once.
const ASIDE: &str = "-other-";

pub struct Shelved {
    pub folder: PathBuf,
    /// The game's own is first, and any that were kept aside follow.
    pub sheets: Vec<PathBuf>,
    pub bytes: usize,
}

pub fn home(host: &dyn Host) -> PathBuf {
    host.folder(Folder::Home).unwrap_or_default()
}

/// One that a folder can have on any system, so that its zip file unpacks.
pub fn plain_name(wanted: &str) -> String {
    let is_plain = |letter: char| !letter.is_control() && !"/\\:*?\"<>|".contains(letter);
    let name: String = wanted.chars().filter(|&letter| is_plain(letter)).take(LONGEST_NAME).collect();
    let name = name.trim_matches(['.', ' ']);
    if name.is_empty() { "My game" } else { name }.to_owned()
}

/// The folders that a game of that name could have, the plainest first.
pub fn folders_for(home: &Path, wanted: &str) -> impl Iterator<Item = PathBuf> {
    let name = plain_name(wanted);
    (1..).map(move |number: u32| home.join(if number == 1 { name.clone() } else { format!("{name} {number}") }))
}

pub fn paths_under(files: &dyn Files, folder: &Path) -> Vec<PathBuf> {
    let listed = files.list(folder).unwrap_or_default().into_iter();
    listed.flat_map(|path| if files.is_folder(&path) { paths_under(files, &path) } else { vec![path] }).collect()
}

/// `path` is within `folder`.
pub fn name_within(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

/// Each under its path from the folder.
pub fn files_under(files: &dyn Files, folder: &Path) -> io::Result<Vec<File>> {
    let read = |path: PathBuf| Ok((name_within(folder, &path), files.read(&path, u64::MAX)?));
    paths_under(files, folder).into_iter().map(read).collect()
}

/// Of the sheets that no other includes, the one nearest the top, and `game.sheet` before any other.
pub fn own_sheet(files: &dyn Files, folder: &Path) -> Option<PathBuf> {
    let usual = folder.join("game.sheet");
    if files.entry(&usual).is_some() && !files.is_folder(&usual) {
        return Some(usual);
    }
    let mut nearby = Nearby::default();
    nearby.search_in(folder, files);
    let mut sheets = paths_under(files, folder);
    sheets.retain(|path| has_ending(path, &["sheet"]));
    sheets.sort_by_key(|sheet| (!sheet.ends_with("game.sheet"), sheet.iter().count()));
    sheets.iter().find(|sheet| nearby.games_including(sheet).is_empty()).or(sheets.first()).cloned()
}

pub fn games(host: &dyn Host) -> Vec<Shelved> {
    let files = host.files();
    let shelved = |folder: PathBuf| {
        let own = own_sheet(files, &folder)?;
        let aside = format!("{}{ASIDE}", own.with_extension("").display());
        let paths = paths_under(files, &folder);
        let bytes = paths.iter().map(|path| files.read(path, u64::MAX).map_or(0, |contents| contents.len())).sum();
        let is_aside =
            |path: &PathBuf| path.to_string_lossy().starts_with(&aside) && path.extension() == own.extension();
        let sheets = std::iter::once(own.clone()).chain(paths.into_iter().filter(is_aside)).collect();
        Some(Shelved { folder, sheets, bytes })
    };
    let mut folders = files.list(&home(host)).unwrap_or_default();
    folders.sort_by(|a, b| in_natural_order(a, b));
    folders.into_iter().filter(|path| files.is_folder(path)).filter_map(shelved).collect()
}

/// A folder in `home` that is free, or that holds just these files already.
pub fn place_for(files: &dyn Files, home: &Path, name: &str, contents: &[File]) -> PathBuf {
    let holds = |folder: &Path, (name, bytes): &File| {
        files.read(&folder.join(name), bytes.len() as u64).is_ok_and(|kept| kept == *bytes)
    };
    let will_do = |folder: &PathBuf| files.entry(folder).is_none() || contents.iter().all(|file| holds(folder, file));
    folders_for(home, name).find(will_do).expect("numbers never end")
}

pub fn write(files: &dyn Files, folder: &Path, contents: &[File]) -> io::Result<()> {
    contents.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        files.make_folder(folder_of(&path))?;
        files.write(&path, bytes)
    })
}

pub fn delete(files: &dyn Files, folder: &Path) -> io::Result<()> {
    paths_under(files, folder).iter().try_for_each(|path| files.remove(path))
}
