//! A quick search heads for new places, whatever it has to follow.

use crate::{length, reach, report, start};
use fastloop_explore::{Monitor, Question};
use fastloop_host::Desktop;
use fastloop_program::{ObjectId, Point};

/// The last of them walks, and the way it has come leaves many states at each place.
fn walkers(count: usize) -> String {
    let idle = "place \"Walker\" at 0, 0\n".repeat(count - 1);
    let steps = [("left", "X", -2), ("right", "X", 2), ("up", "Y", -2), ("down", "Y", 2)].map(|(way, axis, step)| {
        format!(
            "+ repeat while joystick {way}\n+ steered(\"Walker\") = 1\n\
             - set {axis} position(\"Walker\") to clamp({axis} position(\"Walker\") + {step}, 0, 300)\n\
             - set trail(\"Walker\") to (trail(\"Walker\") * 3 + {step}) mod 1009\n"
        )
    });
    format!(
        "object \"Walker\" 4 x 4\nvalue steered\nvalue trail\nend object\n\
         level \"Field\"\nsize 320 x 320\n{idle}place \"Walker\" at 150, 150 with steered = 1\nend level\n{}",
        steps.concat()
    )
}

const FAR_CORNER: &str = r#"X position("Walker") > 280 and Y position("Walker") < 20 and trail("Walker") < 1009"#;

#[test]
fn the_steered_one_of_a_crowd_is_followed_as_well_as_one_alone() {
    let frames_tried = |count| {
        let report = report(&start(&walkers(count)), Question { quick: true, ..reach(FAR_CORNER) });
        assert!(length(&report.answer).is_some(), "{report}");
        report.progress.frames_tried
    };
    let (alone, in_a_crowd) = (frames_tried(1), frames_tried(30));
    assert!(in_a_crowd <= 2 * alone, "{in_a_crowd} frames were tried for a crowd, and {alone} for one");
}

#[test]
fn the_way_to_a_spot_in_an_open_room_is_nearly_straight() {
    let game = start(&walkers(1));
    for (x, y) in [(290, 160), (10, 40), (150, 296), (200, 4)] {
        let goal = format!(
            r#"abs(X position("Walker") - {x}) < 4 and abs(Y position("Walker") - {y}) < 4 and trail("Walker") < 1009"#
        );
        let (follow, towards) = (Some(ObjectId::new(0)), Some(Point::new(x, y)));
        let report = report(&game, Question { quick: true, follow, towards, ..reach(&goal) });
        let shortest = (x.abs_diff(150).max(y.abs_diff(150)) / 2) as usize;
        assert!(length(&report.answer).is_some_and(|frames| frames <= shortest * 3 / 2), "to {x}, {y}: {report}");
    }
}

#[test]
fn the_places_of_every_instance_are_collected() {
    let question = Question { quick: true, frames: Some(4), follow: Some(ObjectId::new(0)), ..reach(FAR_CORNER) };
    let monitor = Monitor::default();
    start(&walkers(30)).ask(question).run(&Desktop, &monitor);
    let places = monitor.places(0);
    assert!(places.contains(&Point::ZERO) && places.contains(&Point::new(158, 150)), "{places:?}");
}

/// A walk to the right, with a gate after each 100 pixels that opens only to one who waits at it.
fn frames_tried_in_a_corridor(pixels: i32, more: &str) -> u64 {
    let sheet = format!(
        r#"object "Walker" 4 x 4
value waited
value trail
end object
level "Corridor"
size 4000 x 100
place "Walker" at 0, 0
end level
+ repeat while joystick down
- set Y position("Walker") to (Y position("Walker") + 2) mod 48
- set trail("Walker") to (trail("Walker") * 3 + 1) mod 1009
+ repeat while joystick right
++ X position("Walker") mod 100 <> 98
++ OR
++ waited("Walker") >= 20
-- add 2 to X position("Walker")
++ always
-- set waited("Walker") to 0
+ else
- set waited("Walker") to min(waited("Walker") + 1, 20)
{more}"#
    );
    let goal = format!(r#"X position("Walker") > {pixels} and trail("Walker") < 1009"#);
    let report = report(&start(&sheet), Question { quick: true, ..reach(&goal) });
    assert!(length(&report.answer).is_some(), "{report}");
    report.progress.frames_tried
}

#[test]
fn a_global_that_cannot_matter_does_not_lead_it_astray() {
    let camera = r#"global eye
+ always
- set eye to X position("Walker") * 48 + Y position("Walker")"#;
    assert_eq!(frames_tried_in_a_corridor(400, camera), frames_tried_in_a_corridor(400, ""));
}

#[test]
fn the_work_grows_in_step_with_the_length_a_level() {
    let [short, long] = [400, 1600].map(|pixels| frames_tried_in_a_corridor(pixels, ""));
    assert!(long < 6 * short, "{long} frames were tried for four times the way, and {short} for once");
}
