//! Putting a game from elsewhere in a folder of its own. It replaces nothing, and can reach no other game.

use crate::shelf;
use fastloop_archive::{File, zip};
use fastloop_compiler::Compiler;
use fastloop_document::Origin;
use fastloop_document::assets::has_ending;
use fastloop_host::{Files, InMemory, ReadError, folder_of};
use fastloop_import::{GAME_SHEET, Game, import_file, mfa};
use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};

pub const ENDINGS: &[&str] = &["sheet", "mfa", "zip"];

/// Whether it is something that can be opened, and not a file for the open game.
pub fn is_game(path: &Path, files: &dyn Files) -> bool {
    has_ending(path, ENDINGS) || files.entry(&path.join(GAME_SHEET)).is_some()
}

/// Whether opening it makes a game of it.
pub fn is_packed(path: &Path, files: &dyn Files) -> bool {
    (has_ending(path, &["zip"]) || mfa::has_fusions_ending(path)) && !files.is_folder(path)
}

/// A zip file or a Fusion project becomes a game in a new folder beside it. Anything else is opened where it is.
pub fn origin_of(path: &Path, files: &dyn Files) -> Result<Origin, ReadError> {
    if !is_packed(path, files) {
        return Ok(Origin::Disk(path.to_owned()));
    }
    if mfa::has_fusions_ending(path) {
        return imported(path, files);
    }
    let refuse = |why: String| ReadError {
        message: format!("{} cannot be opened. {}", path.display(), why.trim_end_matches('.')),
        help: "A game's zip file holds its whole folder.",
    };
    bring(files, folder_of(path), path).map(Origin::Disk).map_err(refuse)
}

/// It is an unsaved game if no folder can be made.
fn imported(project: &Path, files: &dyn Files) -> Result<Origin, ReadError> {
    let contents = files_of(&import_file(project, files)?);
    let name = project.file_stem().unwrap_or_default().to_string_lossy();
    let folder = shelf::place_for(files, folder_of(project), &name, &contents);
    if files.entry(&folder).is_some() || shelf::write(files, &folder, &contents).is_ok() {
        return Ok(Origin::Disk(folder));
    }
    let folder = Path::new(&*name);
    Ok(Origin::BuiltIn { path: folder.join(GAME_SHEET), files: held_in(folder, &contents) })
}

fn files_of(game: &Game) -> Vec<File> {
    game.all_files().map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect()
}

fn held_in(folder: &Path, contents: &[File]) -> InMemory {
    contents.iter().fold(InMemory::default(), |held, (path, bytes)| held.with(folder.join(path), &**bytes))
}

/// Copies a zip file, a Fusion project, a sheet or a folder into a folder in `home`. Gives the game's own sheet.
pub fn bring(files: &dyn Files, home: &Path, path: &Path) -> Result<PathBuf, String> {
    let limit = zip::LIMITS.bytes;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let contents = if files.is_folder(path) {
        shelf::files_under(files, path).map_err(|error| format!("It cannot be read: {error}."))?
    } else {
        let bytes = files.read(path, limit).map_err(|error| in_words(ReadError::new(path, limit, &error)))?;
        if has_ending(path, &["zip"]) {
            zip::unpack(&bytes, zip::LIMITS).map_err(|refusal| refusal.to_string())?
        } else {
            vec![(crate::words::file_name(path).into_owned(), bytes)]
        }
    };
    shelve(files, home, &name, contents)
}

/// The game is called after the one folder that holds it, or else `name`. Gives its own sheet.
pub fn shelve(files: &dyn Files, home: &Path, name: &str, mut contents: Vec<File>) -> Result<PathBuf, String> {
    let mut name = name.to_owned();
    while let Some(folder) = only_folder(&contents) {
        for (path, _) in &mut contents {
            path.drain(..=folder.len());
        }
        name = folder;
    }
    let with_ending = |ending| contents.iter().find(|(path, _)| has_ending(Path::new(path), &[ending]));
    if let (None, Some((path, bytes))) = (with_ending("sheet"), with_ending("mfa")) {
        let project = InMemory::default().with(path, &**bytes);
        contents = files_of(&import_file(Path::new(path), &project).map_err(in_words)?);
    }

    let folder = shelf::place_for(files, home, &name, &contents);
    let held = held_in(&folder, &contents);
    let Some(sheet) = shelf::own_sheet(&held, &folder) else {
        let is_export = contents.iter().any(|(path, _)| path == "index.html");
        let hint = match is_export {
            true => "An exported page can be played, but not opened.",
            false => "To use pictures or sounds that are in a zip file, unpack it first.",
        };
        return Err(format!("It holds no game: no file in it ends in .sheet or .mfa. {hint}"));
    };
    check_stands_alone(held, &folder, &sheet)?;
    shelf::write(files, &folder, &contents).map_err(|error| format!("It cannot be kept: {error}."))?;
    Ok(sheet)
}

fn in_words(ReadError { message, help }: ReadError) -> String {
    format!("It cannot be read, since {message}. {help}")
}

fn only_folder(contents: &[File]) -> Option<String> {
    let top = |(path, _): &File| path.split_once('/').map(|(folder, _)| folder.to_owned());
    let first = top(contents.first()?)?;
    contents.iter().all(|file| top(file).as_ref() == Some(&first)).then_some(first)
}

/// A sheet that included one of another game would let an edit here change that game.
fn check_stands_alone(files: InMemory, folder: &Path, sheet: &Path) -> Result<(), String> {
    let fenced = Fenced { files, folder, outside: RefCell::default() };
    let mut compiler = Compiler::default();
    compiler.forgives_files = true;
    compiler.compile(sheet, &fenced).map_err(in_words)?;
    match fenced.outside.into_inner() {
        None => Ok(()),
        Some(path) => Err(format!(
            "It uses {}, which is outside its folder. Open it where it was made and choose Save as, which copies \
             all that it uses into one folder. Then zip that folder.",
            crate::words::shortened(&crate::words::file_name(&path))
        )),
    }
}

/// Notes the first file outside the folder that is asked for.
struct Fenced<'a> {
    files: InMemory,
    folder: &'a Path,
    outside: RefCell<Option<PathBuf>>,
}

impl Files for Fenced<'_> {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        if !self.identity(path).starts_with(self.identity(self.folder)) {
            self.outside.borrow_mut().get_or_insert_with(|| path.to_owned());
        }
        self.files.read(path, limit)
    }
}
