//! An answer that is a "no" names what stood in the way.

use crate::{folder_of, run};
use tempfile::TempDir;

/// A wall of the level's height parts a guard from a thief, 100 pixels apart. The events start on line 15.
fn guarded(events: &str) -> TempDir {
    let sheet = format!(
        r#"screen 160 x 64
global seen
object "Guard" 8 x 8
end object
object "Thief" 8 x 8
end object
backdrop "Wall" 16 x 64
end backdrop
level "Yard"
    place "Guard" at 4, 4
    place "Thief" at 104, 4
    place "Wall" at 48, 0
end level

{events}"#
    );
    folder_of(&[("game.sheet", &sheet)])
}

#[test]
fn why_tells_a_wall_from_a_distance_and_names_a_missing_way() {
    let notes = ["an obstacle blocks the line of sight", "one is 100 pixels away, which is not within 60", "no way"];
    for (condition, note) in [
        (r#""Guard" can see "Thief" within 200"#, Some(0)),
        (r#""Guard" can see "Thief" within 60"#, Some(1)),
        ("path length(8, 8, 108, 8, 16) > 0", Some(2)),
        ("path direction(8, 8, 108, 8, 16) > 0", Some(2)),
        ("path direction(8, 8, 9, 8, 16) > 0", None),
    ] {
        let events = format!("+ {condition}\n- add 1 to seen\n+ seen = 7\n- do nothing");
        for (line, note) in [(15, note), (17, None)] {
            let (text, _) = run(&guarded(&events), &format!("why|.|--frame|2|--line|{line}"), 0);
            assert_eq!(Vec::from_iter((0..3).filter(|&at| text.contains(notes[at]))), note.as_slice(), "{text}");
        }
    }
    let chase = guarded("+ always\n- move \"Guard\" around obstacles toward \"Thief\" by 1 in cells of 16");
    assert!(run(&chase, "trace|.|--frame|1", 0).0.contains("there is no way round the obstacles"));
}

#[test]
fn why_says_that_a_collision_is_not_new() {
    for other in ["\"Thief\"", "backdrop"] {
        let x = if other == "backdrop" { 48 } else { 104 };
        let events = format!(
            "+ \"Guard\" collides with {other}\n- add 1 to seen\n+ frame = 1\n- set X position(\"Guard\") to {x}"
        );
        let game = guarded(&events);
        let says = |frame| run(&game, &format!("why|.|--frame|{frame}|--line|15"), 0).0.contains("touching already");
        assert_eq!([1, 2, 3].map(says), [false, false, true], "{other}");
    }
}

#[test]
fn why_names_the_change_of_level_that_overruled_another() {
    let game = guarded("+ frame = 2\n- restart game\n+ frame = 2\n- next level");
    let said = |line| run(&game, &format!("why|.|--frame|2|--line|{line}"), 0).0;
    assert!(said(15).contains("`restart game` was overruled, as `next level` ran later"), "{}", said(15));
    assert!(!said(17).contains("overruled"));
}

#[test]
fn a_question_about_a_frame_after_a_fault_names_the_last_one() {
    let game = guarded("+ frame = 3\n- call \"f\"\n+ on call \"f\"\n- call \"f\"");
    assert!(run(&game, "why|.|--frame|9|--line|15", 1).1.contains("--frame 3."));
}

#[test]
fn an_empty_trace_names_an_inactive_group_or_a_missing_id() {
    let game = guarded("group \"Night\" inactive\n+ always\n- add 1 to seen\nend group");
    let said = |options: &str| run(&game, &format!("trace|.|--frame|1|{options}"), 0).1;
    assert!(said("--line|16").contains("its group \"Night\" was inactive"));
    assert!(said("--id|9").contains("No instance has the id 9"));
    assert!(!said("--id|1").contains("No instance"));
}

#[test]
fn a_search_shows_how_to_stop_the_game() {
    let game =
        guarded("+ player presses up\n+ frame = 3\n- start fastloop(\"f\") -1 times\n+ on loop \"f\"\n- add 1 to seen");
    let (_, said) = run(&game, "explore|.|--reach|seen < 0|--frames|5|--work-limit|100000", 3);
    let (error, replay) = said.split_once("This replay leads to it:\n\n").unwrap_or_else(|| panic!("{said}"));
    assert!(error.contains("game.sheet:") && error.contains("frame 3"), "{error}");
    std::fs::write(game.path().join("stop.replay"), replay).unwrap();
    assert!(run(&game, "run|stop.replay|--work-limit|100000", 1).1.contains(error.lines().next().unwrap()));
}

#[test]
fn only_a_full_search_is_advised_to_be_quick() {
    let said = |options: &str| run(&guarded(""), &format!("explore|.|--reach|seen = 1|--time|0{options}"), 3).1;
    assert!(said("").contains("try --quick"));
    assert!(said("|--quick").contains("Raise --time") && !said("|--quick").contains("--quick"));
}

#[test]
fn a_trace_of_one_instance_says_that_a_collision_is_not_new_only_if_it_is_surely_its_own() {
    let game =
        guarded("+ start of level\n- create \"Thief\" at 4, 4\n+ \"Guard\" collides with \"Thief\"\n- add 1 to seen");
    let says = |id| run(&game, &format!("trace|.|--frame|3|--id|{id}"), 0).0.contains("touching already");
    assert_eq!([1, 2].map(says), [true, false]);
}

#[test]
fn a_global_that_a_new_game_puts_back_is_laid_to_that_action() {
    for (fade, frame) in [("", 2), ("fade out 3 frames to #000000", 5)] {
        let events = "+ always\n- add 1 to seen\n+ frame = 2\n- restart game\n+ frame = 9\n- restart game";
        let game = folder_of(&[("game.sheet", &format!("global seen\nlevel \"One\"\n{fade}\nend level\n{events}"))]);
        let (told, _) = run(&game, &format!("why|.|--frame|{frame}|--value|seen"), 0);
        let change = format!("game.sheet:8: after frame {frame}, seen changed from 2 to 0\n    by `restart game`");
        assert!(told.contains(&change), "{told}");
        assert!(run(&game, "trace|.|--frame|2|--value|seen", 0).0.contains("restart game"));
    }
}

#[test]
fn a_test_that_a_limit_cuts_short_is_not_counted() {
    let game = guarded(
        r#"+ repeat 99 times
+ NEGATE: "Guard" suits str(repeat index)
    - do nothing
+ start of level
    - create "Guard" at 20, 4
condition "Guard" suits {s}
+ always
end condition"#,
    );
    for limit in (500..600).step_by(5) {
        let (told, _) = run(&game, &format!("why|.|--frame|1|--line|15|--work-limit|{limit}"), 1);
        let (failed, rest) = told.split_once("was false (").unwrap().1.split_once(" of ").unwrap();
        assert!(rest.starts_with(&format!("{failed} times")), "{told}");
    }
}
