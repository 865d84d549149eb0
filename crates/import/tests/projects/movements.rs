//! Each movement, with Stop and Bounce.

use crate::*;
use fastloop_testkit::mfa::{Body, Object};

const STOP: i16 = 4;
const START: i16 = 5;
const WRAP: i16 = 8;
const BOUNCE: i16 = 9;
const REVERSE: i16 = 10;
const DESTROY: i16 = 24;
const PLATFORM: [i16; 6] = [24, 50, 50, 2, 50, 70];

fn ball(project: &mut Project, direction: u32, (x, y): (i32, i32)) -> u16 {
    let ball = project.active("Ball", (8, 8)).moving(4, 1 << direction, &[40, 0, 2, 0, 0]);
    project.place(Object { collides_by_box: true, ..ball }, x, y)
}

fn wall(project: &mut Project, name: &str, size: (u16, u16), (x, y): (i32, i32)) -> u16 {
    let wall = project.active(name, size);
    project.place(Object { collides_by_box: true, ..wall }, x, y)
}

fn leaves(object: u16, sides: i16) -> Step {
    step(2, -12, [Parameter::Short(3, sides)]).of(object)
}

fn hits_backdrop(object: u16) -> Step {
    step(2, -13, []).of(object)
}

#[test]
fn a_ball_bounces_off_the_edges_at_the_angle_that_it_came_in_and_never_shows_outside() {
    let mut project = Project::new();
    let ball = ball(&mut project, 28, (600, 100));
    project.event([leaves(ball, 15)], [act(ball, BOUNCE)]);
    plays(
        &project,
        "never right edge(\"Ball\") > 640\nnever left edge(\"Ball\") < 0\nnever top edge(\"Ball\") < 0\nnever bottom edge(\"Ball\") > 480\n\
         wait 20\nexpect direction(\"Ball\") = 135\nwait 900",
    );
}

#[test]
fn a_ball_bounces_off_a_brick_that_another_event_of_the_collision_destroys() {
    for is_destroyed_first in [true, false] {
        let mut project = Project::new();
        let (ball, brick) = (ball(&mut project, 28, (100, 100)), wall(&mut project, "Brick", (200, 20), (50, 150)));
        project.event([collides(brick, ball)], [act(brick, DESTROY), count_in(0)]);
        project.event([collides(ball, brick)], [act(ball, BOUNCE)]);
        if !is_destroyed_first {
            project.last_frame().events.reverse();
        }
        plays(
            &project,
            "never bottom edge(\"Ball\") > 150\nwait 25\nexpect direction(\"Ball\") = 315 and count(\"Brick\") = 0 and global A = 1",
        );
    }
}

#[test]
fn stop_start_reverse_wrap_and_speed_act_on_a_ball() {
    let mut project = Project::new();
    let ball = ball(&mut project, 0, (100, 100));
    for (key, action) in [('S', STOP), ('G', START), ('R', REVERSE)] {
        project.event([on_key(key)], [act(ball, action)]);
    }
    project.event([on_key('F')], [step(2, 6, [Parameter::number("80")]).of(ball)]);
    project.event([leaves(ball, 1)], [act(ball, WRAP)]);
    plays(
        &project,
        "wait 9\ntap key \"S\"\nwait 5\nexpect X position(\"Ball\") = 150 and \"Ball\" is stopped\n\
         tap key \"G\"\nexpect X position(\"Ball\") = 155\ntap key \"R\"\nexpect X position(\"Ball\") = 155\n\
         tap key \"F\"\nexpect X position(\"Ball\") = 140\nwait 16\nexpect X position(\"Ball\") > 600",
    );
}

#[test]
fn eight_directions_stops_flush_at_a_wall_and_slides_along_it() {
    let mut project = Project::new();
    let hero = project.active("Hero", (10, 10)).moving(3, 1, &[50, 50, 50, 0, -1, -1]);
    let hero = project.place(hero, 100, 100);
    project.place(Object::new("Wall", Body::Quick(1, (20, 480))), 203, 0);
    project.event([hits_backdrop(hero)], [act(hero, STOP)]);
    plays(
        &project,
        "never \"Hero\" overlapping backdrop\nhold right for 60\nexpect right edge(\"Hero\") = 203 and Y position(\"Hero\") = 100\n\
         hold right, down for 40\nexpect Y position(\"Hero\") > 180",
    );
}

#[test]
fn a_platformer_lands_walks_up_a_step_is_stopped_only_by_its_own_obstacles_and_jumps() {
    let mut project = Project::new();
    let hero = project.active("Hero", (10, 20)).moving(9, 1, &PLATFORM);
    let hero = project.place(hero, 20, 200);
    let ground = wall(&mut project, "Ground", (640, 20), (0, 300));
    project.last_frame().instances.push((ground, 100, 297));
    let (marker, post) =
        (wall(&mut project, "Marker", (10, 100), (150, 200)), wall(&mut project, "Post", (10, 200), (301, 100)));
    let ball = ball(&mut project, 0, (0, 0));
    project.event([collides(ball, marker)], [act(ball, BOUNCE)]);
    project.event([collides(hero, ground)], [act(hero, STOP)]);
    project.event([collides(post, hero)], [act(hero, STOP)]);
    plays(
        &project,
        "never \"Hero\" overlapping \"Ground\"\nwait 40\nexpect bottom edge(\"Hero\") = 300\nhold right for 130\n\
         expect right edge(\"Hero\") = 301 and bottom edge(\"Hero\") = 297\nhold fire 1 for 10\nexpect bottom edge(\"Hero\") < 257\n\
         wait 30\nexpect bottom edge(\"Hero\") = 297",
    );
}

#[test]
fn a_platformer_climbs_a_ladder_and_stands_on_a_platform() {
    let mut project = Project::new();
    let hero = project.active("Hero", (10, 20)).moving(9, 1, &PLATFORM);
    project.place(hero, 105, 250);
    project.place(Object::new("Ledge", Body::Quick(2, (640, 10))), 0, 300);
    project.place(Object::new("Ladder", Body::Quick(3, (20, 100))), 100, 200);
    plays(
        &project,
        "wait 30\nexpect bottom edge(\"Hero\") = 300\nhold up for 80\nwait 20\nexpect bottom edge(\"Hero\") = 200\n\
         hold right for 30\nwait 40\nexpect bottom edge(\"Hero\") = 300",
    );
}

#[test]
fn a_path_is_followed_there_and_back_or_to_its_end() {
    let mut project = Project::new();
    let legs = [[16, 40, 0], [8, 0, 10]];
    let (guard, runner) = (
        project.active("Guard", (4, 4)).on_path(&legs, [1, 0, 1]),
        project.active("Runner", (4, 4)).on_path(&legs, [0; 3]),
    );
    project.place(guard, 100, 100);
    let runner = project.place(runner, 100, 100);
    project.event([step(2, -21, []).of(runner)], [count_in(0)]);
    plays(
        &project,
        "wait 30\nexpect X position(\"Guard\") = 140 and Y position(\"Guard\") = 110\n\
         wait 30\nexpect X position(\"Guard\") = 100 and Y position(\"Guard\") = 100\n\
         wait 10\nexpect X position(\"Guard\") = 120 and Y position(\"Runner\") = 110 and global A = 1",
    );
}

#[test]
fn the_mouse_movement_keeps_to_its_area_a_car_turns_and_a_pinball_falls_and_bounces() {
    let mut project = Project::new();
    let bat = project.active("Bat", (8, 8)).moving(1, 1, &[-50, 50, 0, 0, 0]);
    project.place(bat, 300, 400);
    let car = project.active("Car", (8, 8)).moving(2, 1, &[16, 100, 50, 50, 0, 2, 0]);
    project.place(car, 50, 50);
    let data = [0].into_iter().chain([0, 0, 40, 1, 1].into_iter().flat_map(i32::to_le_bytes)).collect();
    let pinball = Object { movement: ("pinball.mvx".into(), data), ..project.active("Pinball", (8, 8)) };
    let pinball = project.place(pinball, 500, 400);
    project.event([leaves(pinball, 8)], [act(pinball, BOUNCE)]);
    plays(
        &project,
        "never bottom edge(\"Pinball\") > 480\nmouse at 600, 20\nhold up for 10\n\
         expect X position(\"Bat\") = 350 and Y position(\"Bat\") = 400 and X position(\"Car\") = 70 and Y position(\"Pinball\") > 420\n\
         hold right for 15\nexpect direction(\"Car\") = 60 and Y position(\"Pinball\") < 450",
    );
}

#[test]
fn the_platform_movement_object_asks_the_events_what_is_in_the_way() {
    let mut project = Project::new();
    project.extensions.push("Platform.mfx".into());
    let fields = ["170", "800", "50", "13", "30", "500", "13", "4", "3"].map(|number| format!("{number:\0<16}"));
    let engine = project.place(
        Object::new("Engine", Body::Extension(32, format!("12345678{}\0\0", fields.concat()).into())),
        0,
        0,
    );
    let hero = project.active("Hero", (10, 20));
    let hero = project.place(hero, 20, 200);
    project.place(Object::new("Floor", Body::Quick(1, (640, 20))), 0, 300);
    project.place(Object::new("Step", Body::Quick(1, (200, 3))), 60, 297);
    project.place(Object::new("Wall", Body::Quick(1, (10, 300))), 150, 0);
    let of_engine = |number| step(32, number, []).of(engine);
    project.event([at_start()], [step(32, 82, [Parameter::Object(hero)]).of(engine)]);
    project.event([of_engine(-81), hits_backdrop(hero)], [of_engine(80)]);
    project.event([step(-7, -6, [Parameter::Short(17, 8)])], [of_engine(83)]);
    project.event([on_key('J'), of_engine(-83)], [of_engine(85)]);
    plays(
        &project,
        "never \"Hero\" overlapping backdrop\nwait 40\nexpect bottom edge(\"Hero\") = 300 and \"Engine\" is standing on the ground\n\
         hold right for 100\nexpect right edge(\"Hero\") = 150 and bottom edge(\"Hero\") = 297\n\
         tap key \"J\"\nwait 14\nexpect bottom edge(\"Hero\") = 258 and \"Engine\" is jumping\nwait 30\nexpect bottom edge(\"Hero\") = 297",
    );
}

#[test]
fn a_ball_turns_round_at_an_object_that_was_added_with_no_word_of_obstacles() {
    let mut project = Project::new();
    ball(&mut project, 0, (100, 100));
    let mut game = imported(&project);
    game.sheet += "object \"Wall\" 20 x 400\nend object\n+ start of level\n- create \"Wall\" at 200, 0\n\
                   + on call \"collisions\"\n+ \"Ball\" overlapping \"Wall\"\n- bounce \"Ball\" against \"Wall\"\n";
    passes(&game, "never right edge(\"Ball\") > 200\nwait 30\nexpect direction(\"Ball\") = 180");
}

#[test]
fn a_second_player_steers_and_keys_that_are_bound_at_the_start_are_declared() {
    let mut project = Project::new();
    let [one, mut two] =
        ["One", "Two"].map(|name| project.active(name, (8, 8)).moving(3, 1, &[8, 100, 100, 0, -1, -1]));
    project.place(one, 100, 100);
    project.event([at_start()], [step(-7, 9, [Parameter::number("3"), Parameter::Short(14, 'D' as i16)])]);
    let game = plays(&project, "hold right for 10\nexpect X position(\"One\") = 110");
    assert!(
        game.sheet.contains("control right = key \"D\"\n") && !game.sheet.contains("more-players"),
        "{}",
        game.sheet
    );
    two.movement.1[0] = 2;
    project.place(two, 100, 200);
    plays(&project, "hold player 2 left for 10\nexpect X position(\"One\") = 100 and X position(\"Two\") = 90");
}
