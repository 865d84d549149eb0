//! A saved test gets a new name only together with the sheet that it plays.

use fastloop_document::gestures::{Change, Edit, Rewrite};
use fastloop_document::{Contents, Obstacle, Origin, Project};
use fastloop_host::Memory;
use fastloop_syntax::FileId;
use std::sync::Arc;

const SHEET: &str = "global old\n";
const TEST: &str = "play \"game.sheet\"\nexpect old = 0\n";

fn renamed() -> (Arc<Memory>, Project) {
    let host = Arc::new(Memory::default());
    host.put("/game/game.sheet", SHEET);
    host.put("/game/t.replay", TEST);
    let mut project = Project::open(host.clone(), Origin::Disk("/game".into())).unwrap();
    let mut change = Change::from(Edit { file: FileId::MAIN, range: 7..10, text: "new".into() });
    change.rewrites.push(Rewrite { path: "/game/t.replay".into(), old: TEST.into(), new: TEST.replace("old", "new") });
    project.apply(change, None).unwrap();
    project.settle();
    (host, project)
}

#[test]
fn loading_the_file_gives_up_the_renaming_in_the_test_too() {
    let (host, mut project) = renamed();
    host.put("/game/game.sheet", format!("{SHEET}// outside\n"));
    let [Obstacle::Changed(conflict)] = &project.check_disk()[..] else { panic!("both have changed it") };
    project.take_theirs(conflict);
    project.save().unwrap();
    assert_eq!(host.text("/game/t.replay").unwrap(), TEST);

    project.undo();
    project.save().unwrap();
    assert_eq!(host.text("/game/game.sheet").unwrap(), "global new\n");
    assert_eq!(host.text("/game/t.replay").unwrap(), TEST.replace("old", "new"));
}

#[test]
fn a_copy_never_writes_the_tests_of_its_original() {
    for target in ["/game/second.sheet", "/elsewhere/game.sheet"] {
        for saves_first in [false, true] {
            let (host, mut project) = renamed();
            if saves_first {
                project.save().unwrap();
            }
            let test = host.text("/game/t.replay").unwrap();
            project.save_as(target.as_ref(), &Contents::Absent).unwrap();
            assert!(!project.has_unsaved_changes());
            for (travel, sheet) in [(Project::undo as fn(&mut Project) -> _, SHEET), (Project::redo, "global new\n")] {
                travel(&mut project);
                project.save().unwrap();
                assert_eq!(host.text(target).unwrap(), sheet);
                assert_eq!(host.text("/game/t.replay").unwrap(), test);
                assert!(host.text("/elsewhere/t.replay").is_none());
            }
        }
    }
}
