//! Animations, counters, strings and the extensions that have sheets.

use crate::*;
use fastloop_testkit::mfa::{Body, Object, Picture};

fn pictures<const N: usize>(project: &mut Project, widths: [u16; N]) -> [u32; N] {
    widths.map(|width| project.picture(Picture { size: (width, 8), ..Picture::default() }))
}

#[test]
fn an_object_picks_its_animation_by_speed_and_direction_and_each_picture_has_its_own_size() {
    let mut project = Project::new();
    let [right, left, walk_right, walk_left, wave] = pictures(&mut project, [10, 11, 12, 13, 14]);
    let drawn = [(0, 0, 0, right), (0, 16, 0, left), (1, 0, 0, walk_right), (1, 16, 0, walk_left), (12, 0, 3, wave)];
    let body =
        Body::Active(drawn.map(|(number, direction, times, picture)| (number, direction, times, vec![picture])).into());
    let hero = project.place(Object::new("Hero", body).moving(3, 1, &[16, 100, 100, 0, -1, -1]), 300, 300);
    project.event([on_key('W')], [step(2, 17, [Parameter::Short(10, 12)]).of(hero)]);
    project.event([step(2, -2, [Parameter::Short(10, 12)]).of(hero)], [count_in(0)]);
    plays(
        &project,
        "wait 1\nexpect width(\"Hero\") = 10\nhold left for 2\nexpect width(\"Hero\") = 13\nhold up for 2\nexpect width(\"Hero\") = 13\n\
         wait 3\nexpect width(\"Hero\") = 11\ntap key \"W\"\nexpect width(\"Hero\") = 14\nwait 10\nexpect width(\"Hero\") = 11 and global A = 1",
    );
}

#[test]
fn destroy_plays_the_disappearing_animation_during_which_nothing_touches_it() {
    let mut project = Project::new();
    let [whole, gone] = pictures(&mut project, [8, 9]);
    let coin =
        project.place(Object::new("Coin", Body::Active(vec![(0, 0, 0, vec![whole]), (4, 0, 0, vec![gone; 5])])), 0, 0);
    let hand = project.active("Hand", (8, 8));
    let hand = project.place(hand, 2, 2);
    project.event([step(2, -4, [Parameter::Object(coin)]).of(hand)], [act(coin, 24), count_in(0)]);
    plays(&project, "wait 5\nexpect width(\"Coin\") = 9\nwait 10\nexpect count(\"Coin\") = 0 and global A = 1");
}

#[test]
fn without_fine_detection_objects_meet_by_their_boxes() {
    for (collides_by_box, touches) in [(true, 1), (false, 0)] {
        let mut project = Project::new();
        let cup = Object { collides_by_box, ..project.active("Cup", (5, 5)) };
        let pin = Object { collides_by_box: true, ..project.active("Pin", (1, 2)) };
        let (cup, pin) = (project.place(cup, 10, 10), project.place(pin, 12, 9));
        project.event([collides(cup, pin)], [count_in(0)]);
        plays(&project, &format!("wait 2\nexpect global A = {touches}"));
    }
}

#[test]
fn a_shot_starts_at_the_action_point_and_is_destroyed_far_outside() {
    let mut project = Project::new();
    let picture =
        project.picture(Picture { size: (20, 8), hot_spot: (4, 4), action_point: (19, 2), ..Picture::default() });
    let gun = project.place(Object::new("Gun", Body::Active(vec![(0, 0, 0, vec![picture])])), 100, 100);
    let shot = project.active("Shot", (2, 2));
    let shot = project.add(shot);
    project.event(
        [at_start()],
        [step(2, 29, [Parameter::Launch(shot, 80)]).of(gun), step(2, 88, [Parameter::number("90")]).of(gun)],
    );
    plays(
        &project,
        "wait 3\nexpect X position(\"Shot\") = 145 and Y position(\"Shot\") = 98 and angle(\"Gun\") = 270\n\
         wait 90\nexpect count(\"Shot\") = 1\nwait 20\nexpect count(\"Shot\") = 0",
    );
}

#[test]
fn a_counter_keeps_its_limits_shows_as_a_bar_and_a_global_one_outlasts_its_frame() {
    let mut project = Project::new();
    let health = Object { is_global: true, ..Object::new("Health", Body::Counter([4, 0, 10, 3])) };
    let counter = project.place(health.clone(), 0, 0);
    project.event([on_key('A')], [step(7, 81, [Parameter::number("4")]).of(counter)]);
    project.event([on_key('N')], [step(-3, 0, [])]);
    project.next_frame("Next");
    project.place(health, 0, 0);
    plays(
        &project,
        "tap key \"A\"\nexpect width(\"Health\") = 80\ntap key \"A\"\ntap key \"N\"\nexpect level name = \"Next\" and counter(\"Health\") = 10",
    );
}

#[test]
fn a_string_turns_its_paragraphs_and_score_and_lives_show_as_pictures() {
    let mut project = Project::new();
    let note = project.place(Object::new("Note", Body::Text(vec!["a\r\n\"b\"".into(), "c".into()])), 0, 0);
    let digits = pictures(&mut project, [6; 14]);
    project.place(Object::new("Score", Body::Tally(false, digits.into())), 200, 20);
    project.place(Object::new("Lives", Body::Tally(true, vec![digits[0]])), 300, 20);
    project.event([on_key('N')], [step(3, 86, []).of(note), step(-7, 4, [Parameter::number("25")])]);
    plays(
        &project,
        "expect text(\"Note\") = \"a\" + new line + \"\"\"b\"\"\"\ntap key \"N\"\ntap key \"N\"\n\
         expect text(\"Note\") = \"c\" and text(\"Score\") = \"50\" and len(text(\"Lives\")) = 3",
    );
}

#[test]
fn what_is_pasted_as_an_obstacle_is_a_backdrop() {
    let mut project = Project::new();
    let brick = project.active("Brick", (8, 8));
    let brick = project.place(brick, 40, 40);
    project.event([at_start()], [step(2, 80, [Parameter::Short(43, 1)]).of(brick), act(brick, 24)]);
    plays(&project, "wait 2\nexpect backdrop at 42, 44 and count(\"Brick\") = 0");
}

#[test]
fn a_button_a_touch_an_ini_file_and_the_high_scores_work() {
    let mut project = Project::new();
    project.extensions = ["KcButton.mfx", "kcini.mfx", "MultipleTouch.mfx", "kchisc.mfx"].map(String::from).into();
    let mut data = vec![0; 126];
    (data[0], data[2]) = (80, 30);
    data.extend(b"G\0o\0\0\0");
    let button = project.place(Object::new("Button", Body::Extension(32, data)), 100, 100);
    let ini = project.place(Object::new("Ini", Body::Extension(33, Vec::new())), 0, 0);
    let touch = project.place(Object::new("Touch", Body::Extension(34, Vec::new())), 0, 0);
    let write = step(33, 88, [Parameter::text("save"), Parameter::text("level"), Parameter::number("7")]).of(ini);
    let read = set_global(0, "@1.83.0.33 'SAVE , 'level )");
    project.event([step(32, -82, []).of(button)], [write, read, step(-7, 4, [Parameter::number("30")])]);
    project.event([step(34, -86, [Parameter::number("0")]).of(touch)], [set_global(1, "@2.82.0.34 0 )")]);
    project.event([on_key('N')], [step(-3, 0, [])]);
    project.next_frame("Scores");
    project.place(Object::new("Best", Body::Extension(35, Vec::new())), 0, 0);
    plays(
        &project,
        "mouse at 110, 110\nhold left mouse for 2\nexpect global A = 0 and global B = 110 and text(\"Button\") = \"Go\"\n\
         wait 1\nexpect global A = 7\ntap key \"N\"\nexpect find(text(\"Best\"), \"30\") > 0",
    );
}

#[test]
fn an_animation_speeds_up_with_its_object_unless_its_speed_is_forced() {
    let mut project = Project::new();
    let wheel = Object::new("Wheel", Body::Active(vec![(0, 0, 0, pictures(&mut project, [8, 9]).into())]));
    let wheel = Object { animation_speeds: [20, 80], ..wheel.moving(3, 1, &[16, 100, 100, 0, -1, -1]) };
    let wheel = project.place(wheel, 100, 100);
    project.event([on_key('F')], [step(2, 19, [Parameter::number("40")]).of(wheel)]);
    plays(
        &project,
        "wait 2\nexpect animation speed(\"Wheel\") = 0.25\nhold right for 2\nexpect animation speed(\"Wheel\") = 1\n\
         tap key \"F\"\nexpect animation speed(\"Wheel\") = 0.5",
    );
}

#[test]
fn an_animation_that_is_forced_on_every_frame_holds_its_last_picture() {
    let mut project = Project::new();
    let [shut, ajar, open] = pictures(&mut project, [8, 9, 10]);
    let body = Body::Active(vec![(0, 0, 0, vec![shut]), (12, 0, 1, vec![ajar, open])]);
    let door = project.place(Object::new("Door", body), 0, 0);
    project.event([always()], [step(2, 17, [Parameter::Short(10, 12)]).of(door)]);
    plays(&project, "wait 4\nnever width(\"Door\") <> 10\nwait 20");
}

#[test]
fn an_extensions_step_with_other_parameters_than_ours_is_lost() {
    let mut project = Project::new();
    project.extensions.push("KcButton.mfx".into());
    let button = project.place(Object::new("Button", Body::Extension(32, vec![0; 130])), 0, 0);
    project.event([always()], [step(32, 82, [Parameter::number("1")]).of(button)]);
    assert_eq!(imported(&project).events_whole, 0);
}

#[test]
fn what_keeps_to_the_screen_behind_the_game_is_not_drawn_over_it() {
    let mut project = Project::new();
    project.last_frame().is_bottomless = true;
    for name in ["Sky", "Hero", "Badge"] {
        let object = Object { keeps_to_screen: name != "Hero", ..project.active(name, (8, 8)) };
        project.place(object, 10, 10);
    }
    project.event([always()], [step(-3, 9, [Parameter::number("1240")])]);
    let game = plays(&project, "wait 2\nexpect Y position(\"Sky\") = 1010 and Y position(\"Badge\") = 10");
    assert_eq!(game.sheet.matches("fixed to screen").count(), 1);
}

#[test]
fn a_touch_is_not_on_an_object_that_has_no_instance() {
    let mut project = Project::new();
    project.extensions.push("MultipleTouch.mfx".into());
    let touch = project.place(Object::new("Touch", Body::Extension(32, Vec::new())), 0, 0);
    let shop = project.active("Shop", (40, 40));
    let shop = project.place(shop, 100, 100);
    let is_on = step(32, -88, [Parameter::number("0"), Parameter::Object(shop)]).of(touch);
    project.event([is_on.negated()], [count_in(0)]);
    project.event([on_key('D')], [act(shop, 24)]);
    plays(
        &project,
        "mouse at 110, 110\nhold left mouse for 3\nexpect global A = 0\ntap key \"D\"\nhold left mouse for 3\nexpect global A = 5",
    );
}
