//! An answer about one instance or one object is about no other.

use crate::{folder_of, run};
use tempfile::TempDir;

/// The stunned bat has the id 2. The events start on line 21.
fn field() -> TempDir {
    let sheet = r#"family "Enemy"
    value hp = 3
    timer stun
end family
object "Grunt" 8 x 8
    in family "Enemy"
end object
object "Bat" 8 x 8
    in family "Enemy"
end object
object "Tower" 8 x 8
end object
object "Bar" 8 x 1
end object
level "Field"
    place "Grunt" at 0, 0
    place "Bat" at 200, 0 with stun = 9, hp = 7
    place "Tower" at 300, 0
end level
group "Walking" for each "Enemy"
+ stun = 0
    - start fastloop("step") 1 times
+ on loop "step"
    - subtract 1 from hp
end group
+ "Tower" can see "Enemy" within 50
    - log "seen"
+ start of level
    - create "Bar" at 0, -4 from "Grunt"
    - attach "Bar" to "Grunt"
+ frame = 2
    - destroy "Grunt"
"#;
    folder_of(&[("game.sheet", sheet)])
}

fn answer(command: &str) -> String {
    let (told, said) = run(&field(), command, 0);
    told + &said
}

#[test]
fn an_empty_trace_says_why_for_the_instance_that_was_asked_about() {
    let text = answer("trace|.|--frame|1|--line|23|--id|2");
    assert!(text.contains("did not run") && !text.contains("ran once"), "{text}");
}

#[test]
fn a_trace_of_one_members_value_leaves_out_the_other_members() {
    assert!(answer(r#"trace|.|--frame|1|--value|hp("Grunt")"#).contains("3 → 2"));
    let text = answer(r#"trace|.|--frame|1|--value|hp("Bat")"#);
    assert!(text.contains("Nothing on frame 1"), "{text}");
}

#[test]
fn a_trace_of_one_instance_gives_no_distance_of_another() {
    assert!(answer("trace|.|--frame|1|--line|26").contains("100 pixels"));
    assert!(!answer("trace|.|--frame|1|--line|26|--id|1").contains("100 pixels"));
}

#[test]
fn a_count_changes_when_an_instance_goes_with_its_owner() {
    let text = answer(r#"trace|.|--frame|2|--value|count("Bar")"#);
    assert!(text.contains("going with its owner"), "{text}");
}

#[test]
fn a_new_first_instance_is_not_taken_for_a_change_of_value() {
    let text = answer(r#"trace|.|--frame|2|--value|hp("Enemy")"#);
    assert!(text.contains("destroy") && !text.contains("1 → 7"), "{text}");
    let text = answer(r#"why|.|--frame|2|--value|hp("Enemy")"#);
    assert!(text.contains("An earlier one has been destroyed"), "{text}");
}

#[test]
fn a_trace_of_a_value_has_what_makes_or_moves_any_instance() {
    let game = folder_of(&[(
        "game.sheet",
        r#"object "Shot" 2 x 2
end object
level "Range"
    place "Shot" at 0, 0
end level
+ always
    - create "Shot" at 50, 0
    - move "Shot" forward by 3
"#,
    )]);
    let (told, _) = run(&game, r#"trace|.|--frame|1|--value|X position("Shot")"#, 0);
    assert!(told.contains("game.sheet:7") && told.contains(r#"changed X position("Shot"): 50 → 53"#), "{told}");
}

#[test]
fn a_value_of_an_instance_that_has_gone_says_so() {
    let question = r#"why|.|--frame|5|--value|hp("Grunt")"#;
    let none_left = r#"There is no "Grunt" now"#;
    assert!(answer(question).contains(none_left));
    assert!(!answer(&question.replace('5', "1")).contains(none_left));
    assert!(run(&field(), &format!("{question}|--id|1"), 1).1.contains("It was destroyed on frame 2."));
}
