//! The movement sheets, each in a room small enough to exhaust.

use crate::forgetting::names_kept;
use crate::{Paused, answer, length, reach};

use fastloop_explore::{Answer, Goal, Question};
use fastloop_host::Disk;
use fastloop_program::Control;
use fastloop_session::Options;
use std::path::Path;
use std::time::Duration;

const ON_THE_LOW_LEDGE: &str =
    r#"X position("Player Body") >= 40 and Y position("Player Body") = 127 and on ground bool("Player Body") = 1"#;

fn search(room: &str, question: Question) -> Answer {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/rooms/{room}.sheet"));
    answer(&Paused::open(&path, &Options::default(), &Disk), Question { time: Duration::MAX, ..question })
}

fn inside_an_obstacle() -> Question {
    Question::new(Goal::Never(r#""Player Body" overlapping backdrop"#.into()))
}

#[test]
fn the_tutorial_can_end_a_frame_inside_an_obstacle() {
    assert_eq!(length(&search("tutorial", inside_an_obstacle())), Some(9));
}

#[test]
fn the_mended_tutorial_cannot() {
    assert_eq!(search("tutorial-fixed", inside_an_obstacle()), Answer::Impossible);
}

/// Without `left`, which multiplies the states.
#[test]
fn a_low_ledge_is_reached_and_a_high_one_is_not() {
    let controls = Some([Control::RIGHT, Control::FIRE_1].into_iter().collect());
    let climb = |conditions, quick| search("ledges", Question { controls, quick, ..reach(conditions) });
    assert_eq!(length(&climb(ON_THE_LOW_LEDGE, false)), Some(11));
    assert!(length(&climb(ON_THE_LOW_LEDGE, true)) >= Some(11));
    assert_eq!(climb(r#"Y position("Player Body") <= 32"#, false), Answer::Impossible);
}

fn platformers_room() -> Paused {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../sheets/checks/platformer/room.sheet");
    Paused::open(&path, &Options::default(), &Disk)
}

/// The proof itself is a benchmark. It would be worth little if the hero never met these.
#[test]
fn the_platformer_can_ride_the_lift_and_climb_the_slope_of_its_room() {
    let game = platformers_room();
    for (control, x, y) in [(Control::LEFT, 16, 22), (Control::RIGHT, 24, 20)] {
        let there = format!(r#"X position("Hero") = {x} and Y position("Hero") = {y} and "Hero" is on the ground"#);
        let question = Question { controls: Some([control].into_iter().collect()), ..reach(&there) };
        assert!(length(&answer(&game, question)).is_some(), "{there}");
    }
}

#[test]
fn what_a_platformer_only_shows_or_reports_is_no_part_of_its_states() {
    let kept = names_kept(&platformers_room(), r#""Hero" overlapping backdrop"#);
    let is_kept = |name: &str| kept.contains(&format!("platformer {name}"));
    assert_eq!(["pose", "landed", "blocked", "sliding"].map(is_kept), [false; 4], "{kept:?}");
    assert_eq!(["X speed", "Y speed", "grace left", "on ground"].map(is_kept), [true; 4], "{kept:?}");
}
