//! No command replaces what a user wrote, and each may replace its own output.

use crate::{fails_with, fastloop};
use std::fs;
use std::path::Path;

const GAME: &str = "screen 16 x 16\nglobal g\n+ repeat while fire 1 pressed\n- add 1 to g\n";
const TYPED: &str = "play \"game.sheet\"\n// By hand\nnever g < 0\nwait 5\nexpect g = 0\n";

fn project() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("game.sheet", GAME), ("other.sheet", GAME), ("typed.replay", TYPED), ("notes.png", "to do")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// It must fail before it has done any work, and leave `kept` as it was.
fn refuses(folder: &Path, arguments: &[&str], kept: &str, words: &str) {
    let before = fs::read(folder.join(kept)).unwrap();
    fails_with(fastloop(folder, arguments).stdout(""), 1, words);
    assert_eq!(fs::read(folder.join(kept)).unwrap(), before, "{arguments:?}");
}

#[test]
fn a_picture_is_not_written_over_text() {
    let project = project();
    for option in ["--screenshot", "--gif"] {
        for kept in ["game.sheet", "other.sheet", "typed.replay", "notes.png"] {
            refuses(project.path(), &["run", option, kept, "game.sheet"], kept, "is not a PNG or a GIF");
        }
    }
}

#[test]
fn a_picture_is_written_over_an_earlier_one_until_the_game_uses_it() {
    let project = project();
    let folder = project.path();
    fs::write(folder.join("made-by-mktemp"), "").unwrap();
    for scale in ["1", "2"] {
        fastloop(folder, &["run", ".", "--screenshot", "shot.png", "--gif", "made-by-mktemp", "--scale", scale])
            .success();
    }
    assert_eq!(image::image_dimensions(folder.join("shot.png")).unwrap(), (32, 32));
    assert!(fs::read(folder.join("made-by-mktemp")).unwrap().starts_with(b"GIF89a\x20\0"));

    fs::write(folder.join("game.sheet"), "object \"A\"\nimage \"shot.png\"\nend object").unwrap();
    refuses(folder, &["run", ".", "--screenshot", "./shot.png"], "shot.png", "is a part of the game");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_a_pipe_is_written() {
    let project = project();
    let folder = project.path();
    std::os::unix::fs::symlink("game.sheet", folder.join("link.png")).unwrap();
    refuses(folder, &["run", ".", "--screenshot", "link.png"], "game.sheet", "is not a PNG or a GIF");
    let piped = fastloop(folder, &["run", ".", "--frames", "1", "--screenshot", "/dev/stdout"]).success();
    assert!(piped.get_output().stdout.windows(4).any(|four| four == b"\x89PNG"));
}

#[test]
fn a_place_that_cannot_be_written_is_found_before_the_work() {
    let project = project();
    let folder = project.path();
    fs::create_dir(folder.join("folder.replay")).unwrap();
    for path in ["missing/out.replay", "folder.replay"] {
        for command in
            [&["run", ".", "--gif"][..], &["explore", ".", "--reach", "g = 1", "-o"], &["play", ".", "--record"]]
        {
            refuses(folder, &[command, &[path]].concat(), "game.sheet", "cannot be written");
        }
    }
}

#[test]
fn a_typed_replay_is_not_recorded_over() {
    let project = project();
    let (folder, kept) = (project.path(), "typed.replay");
    refuses(folder, &["play", kept, "--record", kept], kept, "lines that were typed");
    refuses(folder, &["explore", ".", "--reach", "g = 1", "-o", kept], kept, "lines that were typed");
    refuses(folder, &["explore", kept, "--never", "g < 0", "-o", kept], kept, "lines that were typed");
}

#[test]
fn a_search_writes_over_what_a_search_found() {
    let project = project();
    let folder = project.path();
    for (goal, conditions, status) in
        [("--reach", "g = 2", 0), ("--never", "g = 3", 1), ("--reach", "g = 1", 0), ("--reach", "g = 1", 0)]
    {
        fastloop(folder, &["explore", ".", goal, conditions, "-o", "found.replay"]).code(status);
        assert!(fs::read_to_string(folder.join("found.replay")).unwrap().contains(conditions));
    }
    let found = fs::read_to_string(folder.join("found.replay")).unwrap();
    fs::write(folder.join("found.replay"), format!("// The way in\n{found}")).unwrap();
    refuses(
        folder,
        &["explore", ".", "--reach", "g = 1", "-o", "found.replay"],
        "found.replay",
        "lines that were typed",
    );
}

#[test]
fn an_import_replaces_other_text_only_when_forced() {
    let project = project();
    let folder = project.path();
    fs::write(folder.join("post.txt"), "+ Always\n- Player : Destroy\n").unwrap();
    refuses(folder, &["import", "post.txt", "-o", "game.sheet"], "game.sheet", "--force");
    refuses(folder, &["import", "post.txt", "-o", "./post.txt", "--force"], "post.txt", "being imported");
    fastloop(folder, &["import", "post.txt", "-o", "game.sheet", "--force"]).success();
    fastloop(folder, &["import", "post.txt", "-o", "game.sheet"]).success();
    assert!(fs::read_to_string(folder.join("game.sheet")).unwrap().contains("destroy \"Player\""));
}

#[test]
fn a_picture_under_another_format_s_name_is_warned_of() {
    let project = project();
    let said = |option, name| {
        let done = fastloop(project.path(), &["run", ".", "--frames", "1", option, name]).success();
        String::from_utf8(done.get_output().stderr.clone()).unwrap()
    };
    assert!(said("--screenshot", "a.jpg").contains("a.jpg is written as a PNG, whatever its name. Call it a.png."));
    assert!(said("--gif", "a.mp4").contains("Call it a.gif."));
    assert_eq!(said("--screenshot", "b.PNG") + &said("--gif", "c"), "");
}
