//! An answer says what it took as given, and nothing that cannot matter.

use crate::{Paused, reach, report, start, start_with};
use fastloop_program::Point;
use fastloop_runtime::Input;
use fastloop_session::Options;

/// The answer's first word, and what it assumes.
fn said(game: &Paused, conditions: &str) -> String {
    let line = report(game, reach(conditions)).to_string();
    assert!(!line.contains('\n'), "{line}");
    let assumed = line.split_once(", assuming ").map_or("nothing", |(_, assumed)| assumed);
    format!("{}: {assumed}", line.split(' ').next().unwrap())
}

#[test]
fn the_seed_is_named_if_the_sheet_rolls_dice() {
    let with_seed = |sheet, seed| start_with(sheet, &Options { seed: Some(seed), ..Options::default() });
    let door = "global door\n+ start of level\n- set door to random(3)";
    assert_eq!(said(&with_seed(door, 0), "door = 1"), "impossible: seed 0");
    assert_eq!(said(&with_seed(door, 1), "door = 1"), "found: seed 1");
    assert_eq!(said(&with_seed("global door", 7), "door = 1"), "impossible: nothing");
    let shuffled = "list \"Cards\" = 1, 2\n+ start of level\n- shuffle list \"Cards\"";
    assert_eq!(said(&with_seed(shuffled, 7), "never"), "impossible: seed 7");
}

#[test]
fn saved_values_are_named_in_one_short_line() {
    let visits = start("saved global visits = 0\n+ start of level\n- add 1 to visits");
    assert_eq!(said(&visits, "visits = 2"), "impossible: saved visits = 0");
    let long = "x".repeat(1000);
    let others = ["b", "c", "d", "e", "f"].map(|name| format!("saved global {name} = 1\n")).concat();
    assert_eq!(
        said(&start(&format!("saved global a = \"{long}\"\n{others}")), "never"),
        format!("impossible: saved a = \"{}…\", saved b = 1, saved c = 1, saved d = 1 and 2 more saved", &long[..24])
    );
}

#[test]
fn a_shortest_way_names_the_pointer_and_a_later_start() {
    let sheet = "global n\nlevel \"One\"\nend level\nlevel \"Two\"\nend level\n+ mouse X < 50\n- add 1 to n";
    let mut game = start_with(sheet, &Options { level: Some("Two".into()), ..Options::default() });
    assert_eq!(said(&game, "n = 3"), "found: the pointer at (0, 0) and a start in \"Two\"");
    game.world.run_frame(Input { pointer: Point::new(4, 5), ..Input::default() }).unwrap();
    assert_eq!(said(&game, "n = 3"), "found: the pointer at (4, 5) and a start in \"Two\" after frame 1");
}
