//! Giving a game its own copy of a sheet from the library, and an object that sheet's movement.

use super::Change;
use super::design::{Design, Owner};
use crate::{Library, Project};
use fastloop_compiler::{Compiled, Thing, compile};
use fastloop_host::{Files, folder_of};
use fastloop_syntax::{Declaration, FileId, SourceFile, quote};
use std::path::{Path, PathBuf, absolute};
use std::sync::Arc;

const USUAL_FOLDER: &str = "sheets";

/// Where a sheet of the library and those that it includes go in a game.
pub struct Copies {
    /// What follows `include`.
    pub written: String,
    pub sheets: Vec<SheetCopy>,
}

pub struct SheetCopy {
    pub path: PathBuf,
    pub text: String,
    /// The game has a file there, which is kept.
    pub is_there: bool,
}

impl Copies {
    /// `sheets` starts with the one to include. They go beside any of them that `game` includes already, as a second
    /// copy of that one would declare its names twice.
    pub fn new(sheets: &[Arc<SourceFile>], game_folder: &Path, game: Option<&Compiled>, files: &dyn Files) -> Copies {
        let name = |sheet: &SourceFile| PathBuf::from(sheet.path.file_name().unwrap_or_default());
        let is_shared = |own: &&Arc<SourceFile>| sheets[1..].iter().any(|sheet| name(sheet) == name(own));
        let folder_of_shared = |game: &Compiled| {
            let shared = game.sources.files.iter().skip(1).find(is_shared)?;
            let [from, to] = [&game.sources.main().path, &shared.path].map(|sheet| absolute(folder_of(sheet)).ok());
            pathdiff::diff_paths(to?, from?)
        };
        let folder = game.and_then(folder_of_shared).unwrap_or(USUAL_FOLDER.into());
        let copy = |sheet: &Arc<SourceFile>| {
            let path = game_folder.join(&folder).join(name(sheet));
            SheetCopy { is_there: files.entry(&path).is_some(), path, text: String::clone(&sheet.text) }
        };
        Copies {
            written: folder.join(name(&sheets[0])).to_string_lossy().replace('\\', "/"),
            sheets: sheets.iter().map(copy).collect(),
        }
    }
}

impl Design {
    /// Copies the movement's sheets beside the game and includes it, unless the game has its family.
    pub fn include_movement(&self, project: &Project, movement: &Movement) -> Change {
        if self.compiled().symbols.things.get(&movement.family).is_some() {
            return Change::default();
        }
        let folder = project.path().parent().unwrap_or(Path::new(""));
        let copies = Copies::new(&movement.sheets, folder, Some(self.compiled()), project.files());
        let mut change = self.include(&copies.written);
        let missing = copies.sheets.into_iter().filter(|sheet| !sheet.is_there);
        change.new_files.extend(missing.map(|sheet| (sheet.path, sheet.text)));
        change
    }

    pub fn give_movement(&self, project: &Project, thing: &Owner, movement: &Movement) -> Change {
        let joins = self.add_line(thing, &|it| matches!(it, Declaration::InFamily(_)), &movement.membership());
        [self.include_movement(project, movement), joins].into_iter().collect()
    }
}

/// A family of the library, whose sheet moves its members.
pub struct Movement {
    pub family: String,
    /// The comment above it, or else the one that its sheet starts with.
    pub about: String,
    /// Its own, and then those that that includes.
    sheets: Vec<Arc<SourceFile>>,
}

impl Movement {
    /// A sheet that others include is a part of those, and no movement by itself.
    pub fn all(library: &Library) -> Vec<Movement> {
        let games = Vec::from_iter(library.movements.iter().filter_map(|file| compile(file, &library.files).ok()));
        let parts = Vec::from_iter(
            games.iter().flat_map(|game| game.sources.files.iter().skip(1)).map(|part| part.path.file_name()),
        );
        let mut all = Vec::new();
        for game in games.iter().filter(|game| !parts.contains(&game.sources.main().path.file_name())) {
            let lines = Vec::from_iter(game.sources.main().text.lines());
            let comment = |line: &&'_ str| line.strip_prefix("//").map(|words| words.trim().to_owned());
            for (name, thing) in game.symbols.things.iter().filter(|(name, _)| name.span.file == FileId::MAIN) {
                if !matches!(thing, Thing::Subject(subject) if game.symbols.is_family(subject)) {
                    continue;
                }
                let mut about = Vec::from_iter(
                    lines[..game.sources.line_number(name.span) as usize - 1].iter().rev().map_while(comment),
                );
                about.reverse();
                if about.is_empty() {
                    about.extend(lines.iter().map_while(comment));
                }
                all.push(Movement {
                    family: name.text.clone(),
                    about: about.join(" "),
                    sheets: game.sources.files.raw.clone(),
                });
            }
        }
        all
    }

    /// Within the library.
    pub fn sheet(&self) -> &Path {
        &self.sheets[0].path
    }

    fn membership(&self) -> String {
        format!("in family {}", quote(&self.family))
    }
}
