//! Once a game has settled, a frame asks for no memory.

use crate::in_project;
use fastloop_host::Disk;
use fastloop_native::{Pace, accelerate_at};
use fastloop_program::{BuiltIn, Control, LevelId, Point};
use fastloop_runtime::Game;
use fastloop_runtime::{Input, World};
use fastloop_session::Loaded;
use std::sync::Arc;

const EVERYDAY: &str = r#"
    global words = ""
    object "Ball" 8 x 8
        shape circle
        value hits
    end object
    object "Label" 80 x 10
    end object
    level "One"
        place "Label" at 0, 0
    end level
    + start of level
    + repeat 40 times
        - create "Ball" at repeat index * 9, 0
    + always
        - set X position("Ball") to (X position("Ball") + id("Ball") mod 3) mod 20
        - call "show" with "Frame " + str(frame mod 10)
        - start fastloop("step " + str(frame mod 2)) 2 times
    + on call "show" with line
        - set text("Label") to line
    + on loop "step 1"
    + "Ball" collides with "Ball"
    + OR
    + pick "Ball" at random
        - add 1 to hits("Ball")
"#;

const FOR_EACH: &str = r#"
    family "Body"
        value fall = 0.0
        value name = ""
    end family
    object "Ball" 8 x 8
        in family "Body"
    end object
    object "Box" 8 x 8
        in family "Body"
    end object
    condition "Body" is past {line}
    + X position > line
    + OR
    + self collides with "Box"
    end condition
    action label "Body" as {word}
    + only one action when event loops
        - set fall to 0
    + always
        - let half = call "half" with id
        - set name to word + str(half)
    end action
    + start of level
    + repeat 20 times
        - create "Ball" at repeat index * 9, 0
        - create "Box" at repeat index * 7, 4
    + on call "half" with whole
        - return whole / 2
    group "Moving" for each "Body"
    + always
        - let steps = id mod 3
        - start fastloop("step") steps times
    + on loop "step"
        - set X position to (X position + 1) mod 20
    + self is past 10
    + only one action when event loops
        - label self as "Far "
    + else
    + run this event once
        - add 0.5 to fall
    end group
    + NEGATE: "Ball" is past 5
        - label "Ball" as "Near "
"#;

#[track_caller]
fn check(loaded: Loaded, settling_frames: usize) {
    // Compiling allocates, so it is done at once, among the frames that settle.
    let game = Game::new(loaded.game.program().clone());
    let pace = Pace { warm_up: 0, noted_steps: 20_000, patience: u64::MAX, is_in_background: false, ..Pace::USUAL };
    check_game(Game::new(game.program().clone()), settling_frames);
    accelerate_at(&game, pace);
    check_game(game, settling_frames + 40);
}

#[track_caller]
fn check_game(game: Arc<Game>, settling_frames: usize) {
    let mut world = World::new(game, LevelId::FIRST, 0);
    let held = |frame: usize| [[Control::LEFT, Control::FIRE_1], [Control::RIGHT, Control::RIGHT]][frame / 10 % 2];
    let mut run = |frames| {
        (0..frames).for_each(|frame| {
            world.run_frame(Input { held: held(frame).into_iter().collect(), pointer: Point::new(0, 0) }).unwrap()
        })
    };
    assert!(allocation_counter::measure(|| run(settling_frames)).count_total > 0);
    assert_eq!(allocation_counter::measure(|| run(20)).count_total, 0);
}

#[test]
fn in_the_benchmarks() {
    for (sheet, settling_frames) in
        [("loop", 1), ("swarm", 400), ("fallers", 100), ("bullets", 400), ("barrage", 400), ("crowd", 100)]
    {
        println!("{sheet}");
        check(Loaded::open(&in_project(&format!("benches/sheets/{sheet}.sheet")), &Disk).unwrap(), settling_frames);
    }
}

#[test]
fn in_the_tutorial() {
    check(Loaded::open(&in_project("tests/cases/tutorial/hill.sheet"), &Disk).unwrap(), 200);
}

/// The texts come round every ten frames, and some of them shrink and grow on the way.
const TEXTS: &str = r#"
    global words = "Größe, ΜΈΓΑ, size"
    global made = ""
    global longer = ""
    global rarer = ""
    global number = 0.5
    list "Names" = "one", "two"
    grid "Signs" 2 x 2 = "sign"
    object "Label"
        ink a #ffffff
        animation "Idle"
            |a|
        value note = ""
    end object
    level "One"
        place "Label" at 0, 0
    end level
    + always
        - set made to str(frame mod 10 / 4.0) + pad(frame mod 10, 6) + level name + animation name("Label")
        - set made to left part(words, frame mod 10) + right part(words, 3) + middle part(words, 2, frame mod 10)
        - set longer to piece(words, ", ", frame mod 2) + replace(words, "size", made) + if(made < words, made, words)
        - set note("Label") to upper(words) + lower(words) + upper("plain") + lower("PLAIN")
        - set number to val("2.5") + len(made) + find(words, "size") + item index("Names", made)
        - set item("Names", 0) to cell("Signs", 0, 0) + item("Names", 1)
        - fill grid "Signs" with "sign"
        - sort list "Names"
        - set rarer to trim(words) + hex(frame mod 10) + binary(5) + rounded text(number, 2) + text named("Label", "note")
        - set item("Names", 1) to "two"
"#;

#[test]
fn with_every_phrase_that_gives_a_text() {
    let loaded = crate::load(TEXTS).unwrap();
    let called: Vec<_> = loaded.program().code.built_ins.iter().map(BuiltIn::name).collect();
    let missing: Vec<_> = BuiltIn::names_giving_text().filter(|name| !called.contains(name)).collect();
    assert!(missing.is_empty(), "the sheet lacks {missing:?}");
    check(loaded, 40);
}

#[test]
fn with_for_each_groups_own_phrases_locals_and_results() {
    check(crate::load(FOR_EACH).unwrap(), 200);
}

#[test]
fn with_text_calls_collisions_and_or() {
    check(crate::load(EVERYDAY).unwrap(), 200);
}

#[test]
fn with_attachments_rays_and_ways() {
    let events = r#"
        + start of level
            - attach "Ball" to "Label"
        + "Ball" is attached to "Label"
        + "Ball" can see "Label"
            - set hits("Ball") to int(ray length(X position("Label"), 0, 30, 99) + ground angle(0, 0, 5))
            - set Y position("Label") to hits("Ball") mod 2
            - move "Ball" around obstacles toward 600, frame mod 4 * 100 by 1 in cells of 32
    "#;
    check(crate::load(&format!("{EVERYDAY}{events}")).unwrap(), 200);
}
