//! What is where among the files that the program carries.

use fastloop_document::Library;
use fastloop_document::assets::has_ending;
use fastloop_host::{Files, InMemory};
use std::path::Path;

/// What a newcomer sees first.
pub const FIRST_GAME: &str = "examples/tutorial/game.sheet";

const MANUAL: &[&str] = &[
    "first-game",
    "editing",
    "art",
    "levels",
    "debugging",
    "movement",
    "games",
    "language",
    "reference",
    "replays",
    "exploring",
    "sharing",
    "commands",
    "browser",
    "from-fusion",
    "editors",
];

/// `files` holds the folders `docs`, `examples`, `sheets` and `templates`.
pub fn library_of(files: InMemory) -> Library {
    let within = |folder: &str| files.list(Path::new(folder)).unwrap_or_default().into_iter();
    let games = |folder| {
        within(folder).map(|game| game.join("game.sheet")).filter(|sheet| files.entry(sheet).is_some()).collect()
    };
    Library {
        examples: games("examples"),
        templates: games("templates"),
        manual: MANUAL.iter().map(|page| format!("docs/{page}.md").into()).collect(),
        movements: within("sheets").filter(|path| has_ending(path, &["sheet"])).collect(),
        files: files.clone(),
    }
}
