//! Games in which states differ only in something that is easy to overlook.

use crate::{answer, length, reach, start};
use fastloop_explore::{Answer, Goal, Question, Reason};
use fastloop_program::{Control, Value};

fn shortest(events: &str) -> Option<usize> {
    let declarations = "global won\nglobal n\nobject \"A\" 4 x 4\nend object\nobject \"B\" 4 x 4\nend object\n";
    let answer =
        answer(&start(&format!("{declarations}{events}")), Question { frames: Some(2000), ..reach("won = 1") });
    assert!(!matches!(answer, Answer::Undecided(_)), "{answer:?}");
    length(&answer)
}

#[test]
fn the_clock_tells_states_apart_as_far_as_it_is_read() {
    assert_eq!(shortest("+ frame = 40\n- set won to 1"), Some(40));
    assert_eq!(shortest("+ timer >= 500\n- set won to 1"), Some(30));
    assert_eq!(shortest("+ every 7 frames\n+ every 5 frames\n- set won to 1"), Some(35));
    assert_eq!(shortest("+ every 250 ms\n- set won to 1"), Some(15));
    assert_eq!(shortest("+ every 7 frames\n- set n to 1 - n"), None);
}

#[test]
fn randomness_tells_states_apart() {
    let sheet = "global won\n+ random(50) = 7\n- set won to 1";
    let mut plain = start(sheet);
    let won = plain.world.program().globals[0].register;
    while plain.world.register(won) == Value::Whole(0) {
        plain.world.run_frame(Default::default()).unwrap();
    }
    assert!(plain.world.frames_run() > 2);
    assert_eq!(length(&answer(&start(sheet), reach("won = 1"))), Some(plain.world.frames_run() as usize));
}

#[test]
fn the_last_frames_controls_tell_states_apart() {
    assert_eq!(shortest("+ player releases left\n- set won to 1"), Some(2));
    assert_eq!(shortest("+ player presses left\n+ player releases left\n- set won to 1"), None);
    assert_eq!(
        length(&answer(&start("global n"), reach("player releases up and repeat while joystick down"))),
        Some(2)
    );
}

#[test]
fn groups_and_what_conditions_remember_tell_states_apart() {
    let group =
        "group \"G\" inactive\n+ always\n- set won to 1\nend group\n+ repeat while joystick up\n- activate group \"G\"";
    assert_eq!(shortest(group), Some(2));
    for remembers in ["run this event once", "only one action when event loops"] {
        let events = format!(
            "+ repeat while joystick up\n+ {remembers}\n- do nothing\n+ else\n+ repeat while joystick up\n- set won to 1"
        );
        assert_eq!(shortest(&events), Some(2), "{remembers}");
    }
}

#[test]
fn ids_tell_states_apart_only_if_they_are_read() {
    let churn = "+ repeat while joystick up\n- destroy \"A\"\n- create \"A\" at 0, 0\n";
    assert_eq!(shortest(&format!("{churn}+ id(\"A\") = 9\n- set won to 1")), Some(9));
    assert_eq!(shortest(churn), None);
}

#[test]
fn reach_may_hold_at_the_start_but_never_waits_for_a_frame() {
    let game = start("global n\n+ always\n- set n to 1");
    assert_eq!(answer(&game, reach("n = 0")), Answer::Found(Vec::new()));
    assert_eq!(answer(&game, Question::new(Goal::Never("n = 0".into()))), Answer::Impossible);
}

#[test]
fn nothing_is_impossible_if_something_was_left_out() {
    let reason = |sheet: &str, question| match answer(&start(sheet), question) {
        Answer::Undecided(reason) => reason,
        other => panic!("{other:?}"),
    };
    assert_eq!(reason("global n\n+ mouse X = 5\n- set n to 1", reach("n = 1")), Reason::Pointer);
    assert_eq!(reason("global n", reach("mouse Y = 5")), Reason::Pointer);
    assert_eq!(reason("global n", Question { quick: true, ..reach("n = 1") }), Reason::Quick);
    let endless = "global n\n+ player presses up\n- call \"f\"\n+ on call \"f\"\n- call \"f\"";
    assert_eq!(reason(endless, reach("n = 1")), Reason::Fault(fastloop_runtime::Limit::Nesting));

    let event = |key: char| format!("+ repeat while key \"{key}\" pressed\n- set n to {}\n", u8::from(key == 'I'));
    let nine_keys = "global n\n".to_owned() + &('A'..='I').map(event).collect::<String>();
    let last = Control::key("I").into_iter().collect();
    assert_eq!(reason(&nine_keys, reach("n = 1")), Reason::UntriedControls(last));
    assert_eq!(length(&answer(&start(&nine_keys), Question { controls: Some(last), ..reach("n = 1") })), Some(1));
}

#[test]
fn animation_timers_fractions_lists_and_the_music_volume_tell_states_apart() {
    let with = |line: &str, events: &str| {
        shortest(&format!(
            "object \"C\"\nink x #ffffff\nanimation \"Go\" speed 6 once\n|x.|.x|\n{line}\nend object\nobject \"D\" 1 x 1\nend object\n\
             level \"L\"\nplace \"C\" at 0, 0\nplace \"D\" at 1, 0\nend level\nlist \"Seen\"\n{events}\n- set won to 1"
        ))
    };
    assert_eq!(with("", "+ animation \"Go\" of \"C\" has finished"), Some(21));
    assert_eq!(with("", "+ \"D\" touching colour #ffffff"), Some(11));
    assert_eq!(with("mask follows picture", "+ \"C\" overlapping \"D\""), Some(11));
    assert_eq!(with("", "+ \"C\" overlapping \"D\""), None);
    assert_eq!(with("timer fuse = 7", "+ fuse(\"C\") runs out"), Some(8));
    assert_eq!(with("", "+ always\n- move \"C\" forward by 0.125\n+ X(\"C\") = 1"), Some(4));
    assert_eq!(with("", "+ always\n- append 1 to list \"Seen\"\n+ item count(\"Seen\") = 5"), Some(5));
    assert_eq!(with("", "+ always\n- subtract 1 from music volume\n+ music volume = 97"), Some(3));
}
