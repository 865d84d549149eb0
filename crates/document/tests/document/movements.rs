//! The library's movements, given to games that keep their sheets in different places.

use fastloop_document::gestures::design::{Design, Owner};
use fastloop_document::gestures::movements::Movement;
use fastloop_document::{Library, Origin, Project};
use fastloop_host::{Disk, Files, InMemory, Memory};
use fastloop_syntax::FileId;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const HERO: &str = "object \"Hero\" 16 x 16\nend object\n";

fn library() -> Library {
    let mut library = Library::default();
    let sheets = Disk.list(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../sheets"))).unwrap();
    for path in sheets.into_iter().filter(|path| path.is_file()) {
        let name = Path::new("sheets").join(path.file_name().unwrap());
        library.files = library.files.with(&name, std::fs::read(path).unwrap());
        library.movements.push(name);
    }
    library
}

fn given(files: InMemory, path: &str, movement: &Movement) -> Project {
    let origin = Origin::BuiltIn { path: PathBuf::from(path), files };
    let mut project = Project::open(Arc::new(Memory::default()), origin).unwrap();
    let change = Design::new(project.compiled()).give_movement(&project, &Owner::Thing("Hero".into()), movement);
    project.apply(change, None).unwrap();
    project.settle();
    let errors: Vec<_> = project.problems().iter().filter(|problem| problem.is_error()).collect();
    assert!(errors.is_empty(), "{}: {errors:?}", movement.family);
    project
}

#[test]
fn each_movement_is_listed_once_and_leaves_a_game_that_runs() {
    let movements = Movement::all(&library());
    let families: BTreeSet<_> = movements.iter().map(|movement| &*movement.family).collect();
    assert_eq!(families.len(), movements.len());
    assert!(families.contains("Path Follower") && !families.contains("Moving Body"));
    for movement in &movements {
        let project = given(InMemory::default().with("game.sheet", HERO), "game.sheet", movement);
        assert!(project.text(FileId::MAIN).starts_with("include \"sheets/"));
    }
}

#[test]
fn a_movement_goes_beside_the_sheets_that_it_shares_with_the_game() {
    let library = library();
    let movements = Movement::all(&library);
    let path = movements.iter().find(|movement| movement.family == "Path Follower").unwrap();
    let text = format!("include \"../../sheets/platformer.sheet\"\n{HERO}");
    let project = given(library.files.with("examples/one/game.sheet", text), "examples/one/game.sheet", path);
    assert!(project.text(FileId::MAIN).contains("include \"../../sheets/path.sheet\"\n"));
}
