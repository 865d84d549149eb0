//! `fastloop import` of a Fusion project.

use crate::{fails_with, fastloop, printed};
use fastloop_testkit::mfa::Project;
use std::fs;

fn folder_with_project() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Ball.MFA"), Project::sample().bytes()).unwrap();
    folder
}

#[test]
fn a_project_becomes_a_folder_that_runs_and_prints_as_the_same_sheet_whatever_its_name() {
    let folder = folder_with_project();
    let folder = folder.path();
    fastloop(folder, &["import", "Ball.MFA", "-o", "games/ball"]).success();
    assert!(
        printed(fastloop(folder, &["run", "games/ball", "--last", "--watch", "int(direction(\"Ball\"))"]))
            .ends_with(",180\n")
    );
    assert_eq!(fs::read(folder.join("Ball.MFA")).unwrap(), Project::sample().bytes());
    fs::rename(folder.join("Ball.MFA"), folder.join("Ball.001")).unwrap();
    assert_eq!(
        printed(fastloop(folder, &["import", "Ball.001"])),
        fs::read_to_string(folder.join("games/ball/game.sheet")).unwrap()
    );
}

#[test]
fn json_counts_the_events_and_the_losses() {
    let folder = folder_with_project();
    let report: serde_json::Value =
        serde_json::from_str(&printed(fastloop(folder.path(), &["import", "Ball.MFA", "--json"]))).unwrap();
    assert_eq!((&report["events"], &report["events_whole"]), (&2.into(), &1.into()));
    let loss = &report["losses"][0];
    assert_eq!((&loss["what"], &loss["count"], &loss["affects"]), (&"physics".into(), &1.into(), &"play".into()));
}

#[test]
fn a_game_that_was_changed_is_replaced_only_when_forced() {
    let folder = folder_with_project();
    let folder = folder.path();
    fastloop(folder, &["import", "Ball.MFA", "-o", "ball"]).success();
    fastloop(folder, &["import", "Ball.MFA", "-o", "ball"]).success();
    fs::write(folder.join("ball/game.sheet"), "mine").unwrap();
    fails_with(fastloop(folder, &["import", "Ball.MFA", "-o", "ball"]), 1, "--force");
    assert_eq!(fs::read_to_string(folder.join("ball/game.sheet")).unwrap(), "mine");
    fastloop(folder, &["import", "Ball.MFA", "-o", "ball", "--force"]).success();
    fastloop(folder, &["check", "ball"]).success();
}

#[test]
fn a_refusal_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("cut.mfa"), &Project::sample().bytes()[..300]).unwrap();
    fs::File::create(folder.join("vast.mfa")).unwrap().set_len(1 << 30).unwrap();
    fails_with(fastloop(folder, &["import", "cut.mfa", "-o", "out"]), 1, "cut.mfa is cut off");
    fails_with(fastloop(folder, &["import", "vast.mfa", "-o", "out"]), 1, "512 MiB");
    assert!(!folder.join("out").exists());
    for command in ["run", "check"] {
        fails_with(fastloop(folder, &[command, "cut.mfa"]), 1, "fastloop import");
    }
}

#[test]
fn a_pasted_bounce_brings_its_sheets_or_their_text() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("post.txt"), "* Ball leaves the play area\n    Ball : Bounce\n").unwrap();
    fastloop(folder, &["import", "post.txt", "-o", "game.sheet"]).success();
    assert!(folder.join("sheets/fusion/mover.sheet").exists());
    fastloop(folder, &["check", "game.sheet"]).success();
    fs::remove_dir_all(folder.join("sheets")).unwrap();
    fs::write(folder.join("game.sheet"), printed(fastloop(folder, &["import", "post.txt"]))).unwrap();
    fastloop(folder, &["check", "game.sheet"]).success();
}

#[test]
fn a_zip_file_is_named_as_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.ZIP"), b"PK\x03\x04\xff").unwrap();
    for command in ["run", "check"] {
        fails_with(fastloop(folder.path(), &[command, "game.ZIP"]), 1, "is a zip file");
    }
}
