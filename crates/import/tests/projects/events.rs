//! Events, expressions, and the differences that are bridged.

use crate::*;
use fastloop_testkit::mfa::{Body, Object, QUALIFIER, Row};

#[test]
fn operators_bind_as_in_fusion() {
    let mut project = Project::new();
    let sums = [
        "3 * 5 / 2",
        "( 3 * 5 ) / 2",
        "10 - 3 - 2",
        "2 * 7 mod 4",
        "- 2 pow 2",
        "1 + 6 and 3",
        "7 / 2.0",
        "f41 1 , f29 -4 )  )",
    ];
    project
        .event([at_start()], Vec::from_iter((0..).zip(sums).map(|(at, sum)| set_global(at, &sum.replace("  ", " ")))));
    plays(
        &project,
        "wait 1\nexpect global A = 6 and global B = 7 and global C = 5 and global D = 6\n\
         expect global E = 4 and global F = 3 and global G = 3.5 and global H = 4",
    );
}

#[test]
fn a_lost_condition_switches_off_its_event_and_its_children_and_a_lost_action_only_itself() {
    let mut project = Project::new();
    project.extensions.push("strange.mfx".into());
    let strange = project.place(Object::new("Strange", Body::Extension(32, Vec::new())), 0, 0);
    let unknown = || step(32, -83, [Parameter::number("7")]).of(strange);
    project.event([always(), unknown()], [count_in(0)]);
    project.last_frame().events[0].flags = 0x40;
    project.event([always()], [count_in(0)]);
    project.event([step(-1, -42, [])], []);
    project.event([at_start(), step(-1, -24, []), unknown()], [count_in(0)]);
    project.event([always()], [step(32, 63, []).of(strange), count_in(1)]);
    project.event([always()], [count_in(2)]);
    let game = imported(&project);
    passes(&game, "wait 3\nexpect global A = 0 and global B = 3");
    assert_eq!((game.events, game.events_whole), (5, 1));
    let losses =
        Vec::from_iter(game.losses().into_iter().map(|loss| (loss.what, loss.affects.name(), loss.places.len())));
    assert_eq!(losses, [("the extension \"strange\"".into(), "play", 3), ("shaders".into(), "looks", 1)]);
    assert!(game.sheet.contains("\"Strange\" condition 2 (7)\n"), "{}", game.sheet);
}

#[test]
fn what_the_compiler_refuses_is_marked_and_the_rest_runs() {
    let mut project = Project::new();
    project.event([always()], [set_global(0, "'words * 2"), count_in(1)]);
    let game = imported(&project);
    assert_eq!((game.events_whole, game.losses().len()), (0, 1));
    passes(&game, "wait 2\nexpect global B = 2");
}

#[test]
fn groups_children_loops_and_switched_off_rows_run_as_they_did() {
    let mut project = Project::new();
    project.event([on_key('G')], [step(-1, 6, [Parameter::GroupId(4)])]);
    project.event([step(-1, -10, [Parameter::Group(4, "Later".into(), true)])], []);
    project.event([always()], [step(-1, 14, [Parameter::text("twice"), Parameter::number("2")])]);
    project.event([step(-1, -11, [])], []);
    project.event([always(), step(-1, -16, [Parameter::text("twice")])], []);
    project.last_frame().events[4].flags = 0x40;
    project.event([step(-1, -3, [Parameter::number("f46 'twice )"), Parameter::compared("=", "1")])], [count_in(0)]);
    project.event([step(-1, -42, [])], []);
    project.event([always()], [count_in(0)]);
    project.last_frame().events[7].flags = 0x4000;
    let game = plays(&project, "wait 5\nexpect global A = 0\nhold key \"G\" for 3\nexpect global A = 3");
    assert_eq!((game.events, game.events_whole), (4, 4));
}

#[test]
fn a_group_among_children_runs_only_under_its_parent_and_while_it_is_active() {
    let mut project = Project::new();
    project.event([on_key('K')], []);
    project.last_frame().events[0].flags = 0x40;
    project.event([step(-1, -10, [Parameter::Group(1, "Inner".into(), false)])], []);
    project.event([always()], [count_in(0)]);
    project.event([step(-1, -11, [])], []);
    project.event([step(-1, -42, [])], []);
    project.event([on_key('O')], [step(-1, 7, [Parameter::GroupId(1)])]);
    plays(&project, "wait 3\ntap key \"K\"\ntap key \"O\"\ntap key \"K\"\nexpect global A = 1");
}

#[test]
fn a_key_is_tested_in_its_turn_and_a_collision_before_all_others() {
    let mut project = Project::new();
    let [one, other] = ["One", "Other"].map(|name| project.active(name, (8, 8)));
    let (one, other) = (project.place(one, 0, 0), project.place(other, 4, 4));
    project.event([always()], [set_global(0, "g0 * 10 + 1")]);
    project.event([on_key('K')], [set_global(0, "g0 * 10 + 2")]);
    project.event([collides(one, other)], [set_global(0, "g0 * 10 + 3")]);
    plays(&project, "hold key \"K\" for 1\nexpect global A = 312");
}

#[test]
fn each_every_has_a_clock_of_its_own() {
    let mut project = Project::new();
    let held = step(-6, -2, [Parameter::Short(14, 'H' as i16)]);
    project.event([held, step(-4, -8, [Parameter::Long(2, 1000)])], [count_in(0)]);
    plays(&project, "wait 50\nhold key \"H\" for 50\nexpect global A = 0\nhold key \"H\" for 15\nexpect global A = 1");
}

#[test]
fn the_timer_can_be_set_and_fires_events() {
    let mut project = Project::new();
    project.event([step(-4, -7, [Parameter::Long(2, 500)])], [count_in(0), step(-4, 0, [Parameter::Long(2, 0)])]);
    project.event([at_start()], [step(-4, 1, [Parameter::Long(2, 1000), Parameter::text("late")])]);
    project.event([step(-4, -6, [Parameter::text("late")])], [count_in(1)]);
    plays(&project, "wait 50\nexpect global A = 1 and global B = 0\nwait 45\nexpect global A = 3 and global B = 1");
}

#[test]
fn a_qualifiers_value_is_one_in_all_its_members_and_a_comparison_of_two_values_picks_none() {
    let mut project = Project::new();
    for (name, value, start) in [("Bat", "health", 1), ("Rat", "", 5)] {
        let object = Object { qualifier: Some(3), ..project.active(name, (8, 8)).with_value(value, start) };
        project.place(object, 0, 0);
    }
    let first_is_weak = step(-1, -3, [Parameter::number("@100.16.0"), Parameter::compared("=", "1")]);
    project.event([first_is_weak], [step(2, 32, [Parameter::Short(50, 0), Parameter::number("10")]).of(QUALIFIER)]);
    plays(&project, "wait 2\nexpect health(\"Bat\") = 11 and health(\"Rat\") = 15");
}

#[test]
fn values_are_spread_and_reached_by_a_computed_index() {
    let mut project = Project::new();
    let peg = project.active("Peg", (8, 8)).with_value("number", 0).with_value("speed", 0);
    let peg = project.place(peg, 0, 0);
    project.last_frame().instances.push((peg, 50, 0));
    let by_index = Parameter::Expression(53, 0, "g0 + 1".into());
    let spread = step(2, 34, [Parameter::Short(50, 0), Parameter::number("7")]).of(peg);
    project.event([at_start()], [spread, step(2, 31, [by_index, Parameter::number("@0.30 g0 ) * 2")]).of(peg)]);
    plays(&project, "wait 1\nexpect X position(\"Peg\") = 50 and number(\"Peg\") = 8 and speed(\"Peg\") = 16");
}

#[test]
fn one_name_in_two_frames_can_be_two_objects_and_global_events_follow_it() {
    let mut project = Project::new();
    let (hero, same) = (project.active("Hero", (8, 8)), project.active("Same", (8, 8)));
    project.place(hero, 0, 0);
    project.place(same.clone(), 0, 0);
    project.next_frame("Cave");
    let taller = project.active("Hero", (8, 16));
    project.place(same, 0, 0);
    project.place(taller, 0, 0);
    project.next_frame("Empty");
    project.global_events.push(Row::new([always()], [step(2, 2, [Parameter::number("@0.41")])]));
    project.global_events.push(Row::new([step(2, -32, [Parameter::compared("=", "0")]).of(1)], [count_in(0)]));
    project.global_events.push(Row::new([on_key('N')], [step(-3, 0, [])]));
    project.global_events.push(Row::new([on_key('P')], [step(-3, 1, [])]));
    let game = plays(
        &project,
        "wait 1\nexpect X position(\"Hero\") = 8\ntap key \"N\"\nexpect X position(\"Hero (Cave)\") = 16 and count(\"Same\") = 1\n\
         tap key \"N\"\nexpect level name = \"Empty\" and global A = 0\ntap key \"P\"\nexpect level name = \"Cave\"",
    );
    assert_eq!(game.events, 4);
}

#[test]
fn the_last_one_is_destroyed_only_after_there_was_one() {
    let mut project = Project::new();
    let foe = project.active("Foe", (8, 8));
    let foe = project.add(foe);
    project.event([step(2, -33, []).of(foe)], [count_in(0)]);
    project.event([on_key('C')], [step(-5, 0, [Parameter::Create(foe, None, (5, 5))])]);
    project.event([on_key('D')], [act(foe, 24)]);
    plays(&project, "wait 3\ntap key \"C\"\nexpect global A = 0\ntap key \"D\"\nwait 5\nexpect global A = 1");
}

#[test]
fn restarting_the_application_resets_globals_score_and_lives() {
    let mut project = Project::new();
    project.globals.push(("a = b".into(), 4));
    let hit = [count_in(0), step(-7, 4, [Parameter::number("10")]), step(-7, 7, [Parameter::number("2")])];
    project.event([on_key('H')], hit);
    project.event([step(-7, -5, [])], [step(-3, 5, [])]);
    plays(
        &project,
        "tap key \"H\"\nexpect `a = b` = 5 and score = 10 and lives = 1\ntap key \"H\"\nexpect `a = b` = 4 and score = 0 and lives = 3",
    );
}

#[test]
fn lives_reach_0_once_and_that_event_has_the_last_word() {
    let mut project = Project::new();
    project.event([step(-7, -5, [])], [count_in(0), step(-3, 0, [])]);
    project.event([on_key('H')], [step(-7, 7, [Parameter::number("3")]), step(-3, 6, [])]);
    project.next_frame("Over");
    project.event([on_key('B')], [step(-3, 1, [])]);
    plays(
        &project,
        "hold key \"H\" for 1\nexpect level name = \"Over\"\ntap key \"B\"\nwait 5\nexpect level name = \"Frame 1\" and global A = 1",
    );
}

#[test]
fn the_end_of_a_frame_and_of_the_application_have_their_events() {
    let mut project = Project::new();
    project.event([step(-3, -2, [])], [count_in(0)]);
    project.event([step(-3, -4, [])], [count_in(1)]);
    project.event([on_key('R')], [step(-3, 6, [])]);
    project.event([on_key('Q')], [step(-3, 4, [])]);
    plays(
        &project,
        "wait 2\ntap key \"R\"\nwait 2\nexpect global A = 1 and global B = 0\ntap key \"Q\"\nexpect global A = 2 and global B = 1",
    );
}

#[test]
fn break_skips_the_later_children_and_a_for_each_loop_has_an_index() {
    let mut project = Project::new();
    let peg = project.active("Peg", (8, 8));
    let peg = project.place(peg, 0, 0);
    project.last_frame().instances.extend([(peg, 20, 0), (peg, 40, 0)]);
    project.event([step(2, -41, [Parameter::text("pegs")]).of(peg)], []);
    project.last_frame().events[0].flags = 0x40;
    let is_second = step(-1, -3, [Parameter::number("@0.34"), Parameter::compared("=", "1")]);
    project.event([is_second], [step(-1, 44, []), count_in(0)]);
    project.event([always()], [count_in(1)]);
    project.event([step(-1, -42, [])], []);
    project.event([at_start()], [step(2, 76, [Parameter::text("pegs")]).of(peg)]);
    plays(&project, "wait 1\nexpect global A = 1 and global B = 2");
}

#[test]
fn the_view_follows_an_object_past_the_largest_level() {
    let mut project = Project::new();
    project.last_frame().is_bottomless = true;
    let diver = project.active("Diver", (8, 8));
    let diver = project.place(diver, 320, 1_005_000);
    project.event([always()], [step(-3, 7, [Parameter::Position(Some(diver), (0, 0))]), set_global(0, "@0.4.0.-3")]);
    plays(&project, "mouse at 320, 240\nwait 2\nexpect mouse Y = 1005000 and global A = 1004760");
}
