//! Never inside an obstacle, never moving at rest, and the same in a mirror.

use crate::course::{Course, Hero, courses};
use fastloop::Value;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Long enough for the highest jump and the longest fall in a room.
const FRAMES_TO_SETTLE: usize = 120;
const FRAMES_AT_REST: usize = 30;

fn members(sheet: &'static str, family: &'static str, tuning: &'static str) -> impl Strategy<Value = Hero> {
    ((1..40, 1..40), (-20..40, -20..40), prop_oneof![2 => Just("box"), 1 => Just("circle")], 0..3).prop_map(
        move |(size, hot_spot, shape, amount)| Hero {
            name: "Hero",
            size,
            hot_spot,
            sheet,
            declaration: format!(
                "object \"Hero\" {} x {}\nhot spot {}, {}\nshape {shape}\nin family \"{family}\"\nvalue {tuning} = {amount}\nend object",
                size.0, size.1, hot_spot.0, hot_spot.1
            ),
        },
    )
}

fn tutorial_bodies() -> impl Strategy<Value = Hero> {
    (0..3).prop_map(|jumps| Hero {
        name: "Player Body",
        size: (16, 16),
        hot_spot: (0, 0),
        sheet: "tutorial-fixed",
        declaration: format!("extend object \"Player Body\"\nvalue extra jumps = {jumps}\nend object"),
    })
}

/// The hero's top left corner after each frame, as it would be with no mirror.
fn run(course: &Course, hero: &Hero, mirrored: bool) -> Result<Vec<String>, TestCaseError> {
    let mut game = course.game(hero, mirrored);
    for held in course.inputs(mirrored).chain(std::iter::repeat_n(Vec::new(), FRAMES_TO_SETTLE + FRAMES_AT_REST)) {
        game.step(&held).unwrap();
    }
    prop_assert_eq!(game.value("frames inside").unwrap(), Value::Whole(0));
    let Value::Text(corners) = game.value("corners").unwrap() else { panic!("the corners are not text") };
    let path: Vec<_> = corners.split_whitespace().map(str::to_owned).collect();
    let resting = &path[path.len() - FRAMES_AT_REST..];
    prop_assert!(resting.iter().all(|corner| *corner == resting[0]), "it moves at rest: {resting:?}");
    prop_assert!(path.iter().any(|corner| *corner != path[0]), "it never moved");
    Ok(path)
}

fn keeps_promises(course: &Course, hero: &Hero) -> Result<(), TestCaseError> {
    let (plain, mirrored) = (run(course, hero, false)?, run(course, hero, true)?);
    for (frame, (plain, mirrored)) in (1..).zip(plain.iter().zip(&mirrored)) {
        prop_assert_eq!(plain, mirrored, "the mirrored run differs on frame {}", frame);
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(2009),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_platformer_member(
        course in courses(),
        hero in members("platformer", "Platformer", "platformer extra jumps"),
    ) {
        keeps_promises(&course, &hero)?;
    }

    #[test]
    fn a_top_down_member(
        course in courses(),
        hero in members("top-down", "Top Down", "top down corner slip"),
    ) {
        keeps_promises(&course, &hero)?;
    }

    #[test]
    fn the_fixed_tutorial(course in courses(), hero in tutorial_bodies()) {
        keeps_promises(&course, &hero)?;
    }
}
