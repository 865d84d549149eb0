//! `run`, `test` and `check`: their output, their messages and their exit status.

use crate::fastloop;
use std::io::Read;
use std::process::{Command, Stdio};

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Folder {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, contents)| std::fs::write(folder.path().join(name), contents).unwrap());
        Folder(folder)
    }

    /// The exit status, standard output and standard error.
    fn run(&self, arguments: &[&str]) -> (i32, String, String) {
        let output = fastloop().current_dir(self.0.path()).args(arguments).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }
}

const COUNTER: (&str, &[u8]) =
    ("game.sheet", b"global n\nglobal t = \"=1+1\"\n+ repeat while joystick right\n- add 1 to n\n+ n = 2\n- log n");

#[test]
fn run_prints_csv_and_logs_to_standard_error() {
    let folder = Folder::with(&[COUNTER, ("a.replay", b"hold right for 2\nexpect n = 99\nset n to 7")]);
    let (status, table, log) = folder.run(&[
        "run",
        ".",
        "--replay",
        "a.replay",
        "--frames",
        "3",
        "--watch",
        "n * 1.5",
        "--watch",
        "t + \",\"",
    ]);
    assert_eq!((status, log.as_str()), (0, "2\n"));
    assert_eq!(table, "frame,n * 1.5,\"t + \"\",\"\"\"\n1,1.5,\"'=1+1,\"\n2,3.0,\"'=1+1,\"\n3,10.5,\"'=1+1,\"\n");
    assert_eq!(folder.run(&["run", ".", "--replay", "a.replay", "--last", "--watch", "n"]).1, "frame,n\n2,2\n");
    assert_eq!(folder.run(&["run", "game.sheet", "--last"]).1, "frame\n60\n");
}

#[test]
fn a_failing_replay_names_the_frame_the_line_and_the_values() {
    let folder = Folder::with(&[
        COUNTER,
        ("bad.replay", b"play \"game.sheet\"\nnever n > 2\nhold right for 9"),
        ("good.replay", b"play \"game.sheet\"\nwait 1"),
    ]);
    let (status, results, message) = folder.run(&["test"]);
    assert!(status == 1 && results.ends_with("\n1 passed, 1 failed\n"), "{results}");
    assert!(["after frame 3", "bad.replay:2:7", "n = 3"].iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn finding_no_replay_is_a_failure() {
    let (status, results, _) = Folder::with(&[COUNTER]).run(&["test"]);
    assert_eq!((status, results.as_str()), (1, "0 passed, 0 failed\n"));
}

#[test]
fn files_that_cannot_be_read_say_why() {
    let folder = Folder::with(&[("old.sheet", b"global a\n// caf\xe9\n"), ("wide.sheet", b"\xff\xfeg\0l\0")]);
    for (file, parts) in [
        ("none.sheet", ["no file none.sheet", "spelling"]),
        ("old.sheet", ["old.sheet:2:7", "UTF-8"]),
        ("wide.sheet", ["not UTF-8", "Save As"]),
    ] {
        for command in ["run", "check"] {
            let (status, _, message) = folder.run(&[command, file]);
            assert!(status == 1 && parts.iter().all(|part| message.contains(part)), "{message}");
        }
    }
    assert_eq!(folder.run(&["run"]).0, 2);
    assert_eq!(folder.run(&["run", "old.sheet", "--frames", "many"]).0, 2);
}

#[test]
fn check_reports_every_error_at_once() {
    let (status, _, message) =
        Folder::with(&[("game.sheet", b"globl a\n+ alwys\n- add 1 to b\n- destroy \"X")]).run(&["check", "."]);
    assert!(status == 1 && (1..=4).all(|line| message.contains(&format!("game.sheet:{line}:"))), "{message}");
}

#[test]
fn check_writes_json_for_tools_and_warnings_alone_pass() {
    let (status, json, _) = Folder::with(&[("game.sheet", b"\nglobal unread")]).run(&["check", ".", "--json"]);
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((status, &json["errors"], &json["warnings"]), (0, &0.into(), &1.into()));
    assert_eq!((&json["diagnostics"][0]["line"], &json["diagnostics"][0]["column"]), (&2.into(), &8.into()));
}

#[test]
fn fmt_check_fails_until_fmt_has_run() {
    let folder = Folder::with(&[("game.sheet", b"+ALWAYS\r\n=log 1\r\n")]);
    assert_eq!(
        [&["fmt", ".", "--check"][..], &["fmt", "."], &["fmt", ".", "--check"]].map(|it| folder.run(it).0),
        [1, 0, 0]
    );
    assert_eq!(std::fs::read_to_string(folder.0.path().join("game.sheet")).unwrap(), "+ always\r\n    - log 1\r\n");
}

#[test]
fn import_fails_only_when_it_finds_no_event() {
    let folder = Folder::with(&[("post.txt", b"IF always\nDO destroy Ball"), ("chat.txt", b"Hello, all.")]);
    assert_eq!(folder.run(&["import", "post.txt", "-o", "game.sheet"]).0, 0);
    assert_eq!(folder.run(&["check", "."]).0, 0);
    assert_eq!(folder.run(&["import", "chat.txt"]).0, 1);
}

#[test]
fn a_closed_pipe_ends_a_run_quietly() {
    let folder = Folder::with(&[COUNTER]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_fastloop"));
    command.arg("run").arg(folder.0.path()).args(["--frames", "100000000"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 8]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_screenshot_draws_backdrops_then_instances_then_what_is_fixed_to_the_screen() {
    let sheet = br#"screen 8 x 2
        background #000001
        backdrop "Ground" 3 x 2
            colour #000002
        end backdrop
        object "Badge" 1 x 1
            colour #000003
            fixed to screen
        end object
        object "Arrow"
            ink a #000004
            ink b #000005
            |ab.|
        end object
        level "One"
            size 100 x 2
            place "Badge" at 4, 0
            place "Arrow" at 11, 0
            place "Arrow" at 13, 0
            place "Ground" at 10, 0
        end level
        + id("Arrow") = 3
            - set X flip("Arrow") to 1
            - centre view on 14, 0"#;
    let folder = Folder::with(&[("game.sheet", sheet)]);
    assert_eq!(folder.run(&["run", ".", "--screenshot", "screen.png"]).0, 0);
    let picture = image::open(folder.0.path().join("screen.png")).unwrap().into_rgb8();
    assert_eq!(
        picture.pixels().map(|pixel| pixel[2]).collect::<Vec<_>>(),
        [2, 4, 5, 1, 3, 4, 1, 1, 2, 2, 2, 1, 1, 1, 1, 1]
    );
}
