//! `trace`, `why` and `explore`, as they are typed.

mod answers;
mod endless;
mod filters;
mod hindrances;
mod rewinding;

use assert_cmd::Command;
use serde_json::json;
use tempfile::TempDir;

const GAME: &str = r#"include "rules.sheet"
object "Box" 4 x 4
    value speed = 2
end object
level "Hall"
    place "Box" at 0, 0
end level

// Walk
+ repeat while joystick right
    - start fastloop("move") speed("Box") times
"#;
const RULES: &str = r#"+ on loop "move"
+ X position("Box") < 5
    - add 1 to X position("Box")
"#;

fn project() -> TempDir {
    let replay = "play \"game.sheet\"\nwait 1\nhold right for 1\n";
    folder_of(&[("game.sheet", GAME), ("rules.sheet", RULES), ("walk.replay", replay)])
}

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// Arguments are parted by `|`. Gives standard output and standard error.
fn run(folder: &TempDir, arguments: &str, status: i32) -> (String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fastloop"));
    let output = command.current_dir(folder).args(arguments.split('|')).assert().code(status).get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn trace_shows_each_step_with_its_pass() {
    let (text, _) = run(&project(), "trace|walk.replay|--frame|2", 0);
    let end = r#"> move, pass 2 of 2
    rules.sheet:1  + on loop "move"  [true]
    rules.sheet:2  + X position("Box") < 5  [true]
        read X position("Box") = 1
        picked "Box" id 1
    rules.sheet:3  - add 1 to X position("Box")
        read X position("Box") = 1
        picked "Box" id 1
        changed X position("Box"): 1 → 2
"#;
    assert!(
        text.starts_with("game.sheet:10  + repeat while joystick right  [true]\n") && text.ends_with(end),
        "{text}"
    );
}

#[test]
fn trace_as_json_is_one_array() {
    let (text, _) = run(&project(), "trace|game.sheet|--replay|walk.replay|--frame|2|--json", 0);
    let steps: Vec<serde_json::Value> = serde_json::from_str(&text).unwrap();
    let name = "X position(\"Box\")";
    let last = json!({
        "frame": 2, "step": 7, "path": "rules.sheet", "line": 3, "kind": "action", "text": "add 1 to X position(\"Box\")",
        "result": null, "held": null, "stack": [{ "name": "move", "pass": 2, "passes": 2 }],
        "read": [{ "name": name, "id": 1, "value": 1 }], "picked": [{ "name": "Box", "ids": [1] }],
        "changed": [{ "name": name, "id": 1, "old": 1, "new": 2 }],
    });
    assert_eq!((steps.len(), &steps[0]["held"], &steps[7]), (8, &json!(["right"]), &last));
}

#[test]
fn why_explains_an_event_of_an_included_sheet() {
    let expected = r#"rules.sheet:1: the event did not run on frame 7
    nothing started the loop "move"
        game.sheet:11: `start fastloop("move") speed("Box") times` did not run
            game.sheet:10: `repeat while joystick right` was false
                read nothing is held
"#;
    assert_eq!(run(&project(), "why|walk.replay|--frame|7|--line|rules.sheet:3", 0).0, expected);
    assert!(
        run(&project(), "why|walk.replay|--frame|2|--line|9", 0).0.starts_with("game.sheet:10: the event ran once")
    );
}

#[test]
fn why_names_the_action_that_last_changed_a_value() {
    let expected = r#"rules.sheet:3: on frame 2, X("Box") changed from 1 to 2
    by `add 1 to X position("Box")`
    in move, pass 2 of 2
    read X position("Box") = 1
"#;
    assert_eq!(run(&project(), "why|walk.replay|--frame|30|--value|X(\"Box\")", 0).0, expected);
    assert!(
        run(&project(), "why|walk.replay|--frame|1|--value|X(\"Box\")", 0).0.contains("has been 0 since the start")
    );
}

#[test]
fn a_question_that_cannot_be_answered_says_what_to_change() {
    let folder = project();
    for (arguments, status, hint) in [
        ("why|game.sheet|--frame|1|--line|3", 1, "The nearest starts on line 10"),
        ("why|game.sheet|--frame|1|--line|other.sheet:3", 1, "They are game.sheet, rules.sheet"),
        ("why|game.sheet|--frame|1|--value|sped(\"Box\")", 1, "speed"),
        ("why|game.sheet|--frame|1|--value|speed(\"Box\")|--id|4", 1, "has the id 4"),
        ("why|game.sheet|--frame|1", 2, "--line"),
        ("trace|game.sheet|--frame|0", 2, "--frame"),
        ("explore|game.sheet", 2, "--reach"),
        ("explore|game.sheet|--reach|sped(\"Box\") = 1", 2, "speed"),
        ("explore|game.sheet|--reach|always|--controls|rihgt", 2, "right"),
        ("explore|game.sheet|--reach|always|-o|game.sheet", 2, ".replay"),
        ("explore|game.sheet|--reach|always|-o|missing/way.replay", 1, "folder"),
    ] {
        let (out, message) = run(&folder, arguments, status);
        assert!(out.is_empty() && message.contains(hint), "{arguments}: {message}");
    }
}

#[test]
fn explore_gives_three_answers_with_their_statuses() {
    let folder = project();
    for (question, status, start) in [
        ("--reach|X(\"Box\") = 5", 0, "found in 3 frames"),
        ("--never|X(\"Box\") = 5", 1, "found in 3 frames"),
        ("--reach|X(\"Box\") = 3", 1, "impossible in all 5 states"),
        ("--never|X(\"Box\") = 3", 0, "impossible"),
        ("--reach|X(\"Box\") = 5|--controls|left, fire 1", 1, "impossible"),
        ("--reach|X(\"Box\") = 5|--frames|2", 3, "undecided after every way of up to 2 frames"),
        ("--never|X(\"Box\") = 3|--quick", 3, "undecided"),
    ] {
        let (answer, _) = run(&folder, &format!("explore|game.sheet|{question}"), status);
        assert!(answer.starts_with(start), "{question}: {answer}");
    }
}

#[test]
fn explore_says_what_it_assumed_in_json_too() {
    let folder = project();
    let sheet = "saved global visits = 4\nglobal door\n+ start of level\n- set door to random(3) + visits";
    std::fs::write(folder.path().join("door.sheet"), sheet).unwrap();
    let (answer, _) = run(&folder, "explore|door.sheet|--never|door = 0|--seed|7|--json", 0);
    let answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
    assert_eq!((&answer["answer"], &answer["states"]), (&json!("impossible"), &json!(2)));
    assert_eq!((&answer["assumes"]["seed"], &answer["assumes"]["saved"]), (&json!(7), &json!({ "visits": 4 })));
}

#[test]
fn explore_goes_on_from_a_replay_and_saves_the_whole_run() {
    let folder = project();
    std::fs::create_dir(folder.path().join("tests")).unwrap();
    assert!(
        run(&folder, "explore|walk.replay|--reach|X(\"Box\") = 5|-o|tests/way.replay", 0)
            .0
            .starts_with("found in 2 frames")
    );
    let saved = std::fs::read_to_string(folder.path().join("tests/way.replay")).unwrap();
    assert_eq!(saved, "play \"../game.sheet\"\n\nwait 1\nhold right for 3\nexpect X(\"Box\") = 5\n");
    run(&folder, "test|tests", 0);
    run(&folder, "explore|walk.replay|--never|X(\"Box\") = 5|-o|fault.replay", 1);
    assert!(run(&folder, "test|fault.replay", 1).1.contains("after frame 4, this must never hold"));
}
