//! Questions whose answer is easy to get wrong for a debugger that guesses, or that keeps its own copy of a rule.

use crate::{folder_of, run};

#[test]
fn a_family_is_read_from_the_instance_that_the_action_is_for() {
    let sheet = r#"family "Walker"
    value pace
end family
family "Pet"
    value legs
end family
object "Fish" 2 x 2
    in family "Pet"
end object
object "Dog" 2 x 2
    in family "Walker"
    in family "Pet"
end object
level "Home"
    place "Fish" at 0, 0
    place "Dog" at 5, 0 with legs = 4
end level
+ always
    - set pace("Walker") to legs("Pet")
"#;
    let folder = folder_of(&[("game.sheet", sheet)]);
    let (trace, _) = run(&folder, "trace|game.sheet|--frame|1", 0);
    assert!(trace.contains("    read legs(\"Pet\") = 4\n") && trace.ends_with("pace(\"Walker\"): 0 → 4\n"), "{trace}");
    let (why, _) = run(&folder, "why|game.sheet|--frame|1|--value|pace(\"Dog\")", 0);
    assert!(why.ends_with("    read legs(\"Pet\") = 4\n"), "{why}");
}

#[test]
fn a_press_that_is_ignored_names_the_action_that_ignores_it() {
    let sheet = "global shots
+ frame = 2
    - ignore control of player 1
+ player presses up
    - add 1 to shots
+ repeat while joystick up
    - add 10 to shots
";
    let folder = folder_of(&[("game.sheet", sheet), ("up.replay", "play \"game.sheet\"\nwait 4\nhold up for 1\n")]);
    let pressed = "game.sheet:4: the event did not run on frame 5
    game.sheet:4: up was held, but that player's control is ignored
        game.sheet:3: `ignore control of player 1` ran on frame 2
";
    assert_eq!(run(&folder, "why|up.replay|--frame|5|--line|4", 0).0, pressed);
    let held = "game.sheet:6: the event did not run on frame 5
    game.sheet:6: `repeat while joystick up` was false
        read up is held, but that player's control is ignored
        game.sheet:3: `ignore control of player 1` ran on frame 2
";
    assert_eq!(run(&folder, "why|up.replay|--frame|5|--line|6", 0).0, held);
    let (not_held, _) = run(&folder, "why|up.replay|--frame|4|--line|4", 0);
    assert!(not_held.ends_with("game.sheet:4: up did not go down on this frame\n"), "{not_held}");
}

const ROCKET: &str = r#"object "Rocket"
    ink a #ff8000
    animation "Burn" speed 60
    |a|a|a|a|a|a|
    timer fuel = 20
end object
level "Sky"
    place "Rocket" at 0, 0 with launch speed = 3, direction = 90
end level
"#;

#[test]
fn a_change_that_no_action_made_is_laid_to_the_launch_the_timer_or_the_animation() {
    let folder = folder_of(&[("game.sheet", ROCKET)]);
    for (value, change, cause) in [
        ("Y position", "9 to 12", "its launch speed of 3, which moves it at the end of each frame"),
        ("fuel", "17 to 16", "its timer, which counts down at the end of each frame"),
        ("animation frame", "3 to 4", "its animation, which plays by itself"),
    ] {
        let (answer, _) = run(&folder, &format!("why|game.sheet|--frame|4|--value|{value}(\"Rocket\")"), 0);
        assert_eq!(answer, format!("on frame 4, {value}(\"Rocket\") changed from {change}\n    by {cause}\n"));
    }
}

#[test]
fn a_trace_shows_what_changed_with_no_action() {
    let expected = r#"game.sheet:1  "Rocket", by its animation
    changed animation frame("Rocket"): 3 → 4
game.sheet:1  "Rocket", by its timer
    changed fuel("Rocket"): 17 → 16
game.sheet:1  "Rocket", by its launch speed
    changed Y position("Rocket"): 9 → 12
"#;
    assert_eq!(run(&folder_of(&[("game.sheet", ROCKET)]), "trace|game.sheet|--frame|4", 0).0, expected);
}

#[test]
fn a_zero_written_over_a_zero_is_found_with_the_object_that_had_no_instance() {
    let sheet = r#"object "Cat" 4 x 4
    value meal
end object
object "Bowl" 4 x 4
    value food = 5
end object
level "Kitchen"
    place "Cat" at 0, 0
    place "Bowl" at 40, 0
end level
+ "Cat" overlapping "Bowl"
+ OR
+ X position("Cat") = 0
    - set meal("Cat") to food("Bowl")
"#;
    let expected = r#"game.sheet:14: on frame 3, meal("Cat") was set to 0, which it held already
    by `set meal("Cat") to food("Bowl")`
    read food("Bowl") has no instance to read, as "Bowl" had no instance selected
"#;
    let folder = folder_of(&[("game.sheet", sheet)]);
    assert_eq!(run(&folder, "why|game.sheet|--frame|3|--value|meal(\"Cat\")", 0).0, expected);
}

/// The sign's box is its first picture, and its second is wider. The far eye is beyond the box.
#[test]
fn a_colour_test_sees_the_frame_of_a_backdrop_that_is_drawn() {
    let sheet = r#"backdrop "Sign"
    ink g #00ff00
    ink y #ffff00
    scale 40
    |g|
    animation "Blink" speed 30
    |gggg|yyyy|
end backdrop
object "Near" 2 x 2
end object
object "Far" 2 x 2
end object
level "Street"
    place "Sign" at 0, 0
    place "Near" at 5, 5
    place "Far" at 90, 5
end level
"#;
    let mut replay = "play \"game.sheet\"\n".to_owned();
    for [drawn, other] in [["#00ff00", "#ffff00"], ["#ffff00", "#00ff00"], ["#00ff00", "#ffff00"]] {
        replay += "wait 2\n";
        for eye in ["Near", "Far"] {
            replay +=
                &format!("expect \"{eye}\" touching colour {drawn} and NEGATE: \"{eye}\" touching colour {other}\n");
        }
    }
    run(&folder_of(&[("game.sheet", sheet), ("blink.replay", &replay)]), "test|blink.replay", 0);
}

#[test]
fn an_event_that_waits_says_what_came_of_it() {
    let folder = folder_of(&[("game.sheet", "global n\n+ frame = 1\n    - wait 3 frames\n    - add 1 to n\n")]);
    let headline = |frame: u32| {
        let (why, _) = run(&folder, &format!("why|game.sheet|--frame|{frame}|--line|4"), 0);
        why.lines().next().unwrap().to_owned()
    };
    assert!(headline(2).ends_with("but the rest of it is still put off by `wait 3 frames`"), "{}", headline(2));
    assert!(headline(4).ends_with("but the rest of it ran, as an earlier `wait 3 frames` was over"), "{}", headline(4));
    assert!(headline(5).ends_with("did not run on frame 5"), "{}", headline(5));
}

#[test]
fn a_failed_check_of_an_own_condition_shows_what_its_body_read() {
    let sheet = "global least = 2
object \"Guard\" 2 x 2
    value health = 3
end object
level \"Home\"
    place \"Guard\" at 0, 0
    place \"Guard\" at 5, 0 with health = 4
end level
condition \"Guard\" is weak
+ health < least
end condition
";
    let folder = folder_of(&[("game.sheet", sheet), ("a.replay", "play \"game.sheet\"\nexpect \"Guard\" is weak\n")]);
    let (said, errors) = run(&folder, "test|a.replay", 1);
    assert!(format!("{said}{errors}").contains("It read health(\"Guard\") = 3, 4; least = 2"), "{said}{errors}");
}
