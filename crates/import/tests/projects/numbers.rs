//! Numbers that are whole or decimal from moment to moment, and the warnings that an import must not bring.

use crate::*;
use fastloop_testkit::mfa::{Body, Object, QUALIFIER};

#[test]
fn a_division_drops_its_fraction_while_both_sides_are_whole() {
    let mut project = Project::new();
    project.event([on_key('W')], [set_global(0, "7")]);
    project.event([on_key('D')], [set_global(0, "7.0")]);
    project.event([on_key('A')], [count_in(0), count_in(0)]);
    project.event([always()], [set_global(1, "g0 + 2"), set_global(2, "g1 / 2"), set_global(3, "f5 '9 ) / 2")]);
    plays(
        &project,
        "tap key \"W\"\nexpect global C = 4 and global D = 4\ntap key \"D\"\nexpect global C = 4.5\n\
         tap key \"A\"\nexpect global C = 5.5\ntap key \"W\"\ntap key \"A\"\nexpect global C = 5",
    );
}

#[test]
fn each_instance_and_each_counter_is_whole_or_decimal_by_itself() {
    let mut project = Project::new();
    let [bat, _] = ["Bat", "Rat"].map(|name| {
        let object = project.active(name, (8, 8)).with_value("weight", 5).with_value("half", 0);
        project.place(Object { qualifier: Some(3), ..object }, 0, 0)
    });
    let counter = project.place(Object::new("Fuel", Body::Counter([5, 0, 10, 0])), 0, 0);
    let set = |index, tokens| step(2, 31, [Parameter::Short(50, index), Parameter::number(tokens)]);
    project.event([on_key('D')], [set(0, "5.0").of(bat), step(7, 81, [Parameter::number("0.0")]).of(counter)]);
    project.event([always()], [set(1, "@100.16.0 / 2").of(QUALIFIER), set_global(0, "@2.80.0.7 / 2")]);
    plays(
        &project,
        "wait 1\nexpect half(\"Bat\") = 2 and global A = 2\n\
         tap key \"D\"\nexpect half(\"Bat\") = 2.5 and half(\"Rat\") = 2 and global A = 2.5",
    );
}

#[test]
fn a_value_that_reaches_no_division_is_left_alone() {
    let mut project = Project::new();
    project.event([always()], [set_global(0, "g0 + 0.5"), set_global(1, "g0 / 2.0"), set_global(2, "g2 / 2")]);
    assert!(!imported(&project).sheet.contains("has a point"));
}

#[test]
fn an_expression_that_doubles_at_each_depth_is_lost_at_once() {
    let mut project = Project::new();
    project.event([always()], [set_global(0, "0.5"), set_global(1, &format!("g0{}", " / 2".repeat(200)))]);
    assert_eq!(imported(&project).losses()[0].what, "expressions that could not be read");
}

#[test]
fn a_fade_by_single_steps_comes_to_its_end() {
    let mut project = Project::new();
    let ghost = project.active("Ghost", (8, 8));
    let ghost = project.place(ghost, 0, 0);
    project.event([always()], [step(2, 65, [Parameter::number("@0.27 + 1")]).of(ghost), set_global(0, "@0.17")]);
    plays(
        &project,
        "wait 51\nexpect opacity(\"Ghost\") = 80\nwait 250\nexpect opacity(\"Ghost\") = 0 and global A = 128",
    );
}

#[test]
fn what_fusion_does_without_a_word_brings_no_warning() {
    let mut project = Project::new();
    let note = project.place(Object::new("Note", Body::Text(vec!["一二三四五六七八".into()])), 0, 0);
    let slide = step(3, 2, [Parameter::number("@0.11.0.3 + 1.5")]).of(note);
    let sums = [set_global(0, "0.5"), set_global(0, "( g1 + 7 ) / 2 + 9 / 2")];
    project.event([always()], [sums.into(), vec![slide, step(3, 88, [Parameter::text("九")]).of(note)]].concat());
    let game = plays(&project, "wait 2\nexpect global A = 7 and X position(\"Note\") = 2");
    assert_eq!(game.losses()[0].places.len(), 2, "{}", game.sheet);
}

#[test]
fn what_only_a_lost_step_uses_brings_no_warning() {
    let mut project = Project::new();
    project.extensions.push("strange.mfx".into());
    let strange = project.place(Object::new("Strange", Body::Extension(32, Vec::new())), 0, 0);
    let start = step(-1, 14, [Parameter::text("fill"), Parameter::number("@0.90.0.32")]);
    project.event([always()], [count_in(0), step(32, 80, [Parameter::number("g0")]).of(strange), start]);
    project.event([step(-1, -16, [Parameter::text("fill")])], []);
    let compiled = compile(Path::new(GAME_SHEET), &imported(&project).in_memory()).unwrap();
    assert_eq!(Analysis::of(&compiled).diagnostics(), []);
}
