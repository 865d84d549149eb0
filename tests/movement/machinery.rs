//! Several members in generated rooms with lifts, pistons and crates.
//!
//! None is ever through a wall, stuck for good or thrown, and a mirrored room gives a mirrored run.

use crate::course::{Course, ROOM_HEIGHT, ROOM_WIDTH, START_TOP, courses, include, load, side};
use fastloop::{Control, Value};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use std::fmt::Write;

const FRAMES_OF_PLAY: usize = 240;
const FRAMES_TO_SETTLE: usize = 100;

const CONTROLS: [(Control, &str); 5] = [
    (Control::LEFT, "left"),
    (Control::RIGHT, "right"),
    (Control::UP, "up"),
    (Control::DOWN, "down"),
    (Control::FIRE_1, "fire 1"),
];

const MEMBERS: &str = r#"
family "Member"
    value last X
    value last Y
    value was near
end family
family "Machine"
    value pace X
    value pace Y
    value turn
end family
object "Hero" 12 x 16
    in family "Member"
    in family "Platformer"
end object
object "Pal" 8 x 22
    in family "Member"
    in family "Platformer"
    value platformer run speed = 13
    value platformer extra jumps = 1
end object
object "Crate" 14 x 14
    in family "Member"
    in family "Platformer"
    value platformer uses controls = 0
    solid
end object
"#;

const MACHINES_MOVE: &str = r#"
+ always
    - add pace X("Machine") * (1 - (frame - 1) / turn("Machine") mod 2 * 2) to X position("Machine")
    - add pace Y("Machine") * (1 - (frame - 1) / turn("Machine") mod 2 * 2) to Y position("Machine")
"#;

/// By itself, a member goes at most its run and a slide off a cliff sideways, and its fall and a walk down a slope
/// downward. A machine goes at most 3 pixels each way, and for each of those a slope may turn a member 2 aside.
const JUDGE: &str = r#"
global fault = ""
global trail = ""
condition "Member" is near machinery
+ max(left edge - right edge("Solid or Platform"), left edge("Solid or Platform") - right edge) <= 4
+ max(top edge - bottom edge("Solid or Platform"), top edge("Solid or Platform") - bottom edge) <= 4
+ id <> id("Solid or Platform")
end condition
action blame "Member" for {what}
+ fault = ""
    - set fault to "on frame " + str(frame) + ", id " + str(id) + " " + what
end action
group "Judge" for each "Member"
+ after all other events
    - let near = 0
    ++ self is near machinery
        -- set near to 1
    ++ frame > 1
    ++ max(abs(X position - last X) - 8, abs(Y position - last Y) - 10) > 9 * max(near, was near)
        -- blame self for "is thrown"
    ++ self overlapping "Block"
    ++ OR
    ++ self overlapping "Rise"
    ++ OR
    ++ self overlapping "Fall"
    ++ OR
    ++ self overlapping "Boulder"
    ++ OR
    ++ self overlapping "Eave Left"
    ++ OR
    ++ self overlapping "Eave Right"
        -- blame self for "is in a wall"
    ++ max(max(-left edge, right edge - room width), max(-100 - top edge, bottom edge - room height)) > 0
        -- blame self for "has left the room"
    ++ always
        -- set last X to X position
        -- set last Y to Y position
        -- set was near to near
        -- set trail to trail + " " + str(if(mirrored = 1, room width - right edge, left edge)) + "," + str(top edge)
end group
+ after all other events
+ "Platformer" overlapping backdrop
+ NEGATE: "Platformer" was crushed
+ fault = ""
    - set fault to "on frame " + str(frame) + ", id " + str(id("Platformer")) + " is in a solid and not crushed"
"#;

#[derive(Clone, Debug)]
struct Machine {
    kind: &'static str,
    corner: (i32, i32),
    size: (i32, i32),
    pace: (i32, i32),
    /// The frames after which it turns round.
    turn: i32,
}

#[derive(Clone, Debug)]
struct Workshop {
    course: Course,
    machines: Vec<Machine>,
    /// Where each member starts. Each has a row of its own.
    lefts: Vec<i32>,
    machines_move_first: bool,
    /// Then down is never held.
    has_one_way_floor: bool,
}

fn workshops() -> impl Strategy<Value = Workshop> {
    let kinds = select(&["in family \"Moving Platform\"", "solid platform", "solid", "solid\nshape slope up"][..]);
    let machine = (kinds, (0..ROOM_WIDTH - 20, 50..ROOM_HEIGHT), (8..60, 4..40), (-3..4, -3..4), 4..24)
        .prop_map(|(kind, corner, size, pace, turn)| Machine { kind, corner, size, pace, turn });
    (courses(), vec(machine, 1..5), vec(20..ROOM_WIDTH - 40, 2..5), any::<bool>(), any::<bool>()).prop_map(
        |(course, machines, lefts, machines_move_first, has_one_way_floor)| Workshop {
            course,
            machines,
            lefts,
            machines_move_first,
            has_one_way_floor,
        },
    )
}

impl Workshop {
    fn sheet(&self, mirrored: bool) -> String {
        let mut text = format!("constant room width = {ROOM_WIDTH}\nconstant room height = {ROOM_HEIGHT}\n");
        writeln!(text, "constant mirrored = {}\n{MEMBERS}", u8::from(mirrored)).unwrap();
        let mut level = self.course.room(mirrored, if self.has_one_way_floor { "Shelf" } else { "Block" });
        for (at, Machine { kind, corner, size, pace, turn }) in self.machines.iter().enumerate() {
            let kind = if mirrored { kind.replace("up", "down") } else { kind.to_string() };
            writeln!(text, "object \"M{at}\" {} x {}\nin family \"Machine\"\n{kind}\nend object", size.0, size.1)
                .unwrap();
            let (left, across) = (side(corner.0, size.0, mirrored), if mirrored { -pace.0 } else { pace.0 });
            writeln!(
                level,
                "place \"M{at}\" at {left}, {} with pace X = {across}, pace Y = {}, turn = {turn}",
                corner.1, pace.1
            )
            .unwrap();
        }
        let members = [("Hero", 12, 0), ("Pal", 8, 0), ("Crate", 14, 24), ("Crate", 14, 40)];
        for ((name, width, down), &left) in members.into_iter().zip(&self.lefts) {
            let (left, facing) = (side(left, width, mirrored), if mirrored { -1 } else { 1 });
            writeln!(level, "place \"{name}\" at {left}, {} with body facing = {facing}", START_TOP + down).unwrap();
        }
        let mut events = [MACHINES_MOVE.to_owned(), include("platformer")];
        if !self.machines_move_first {
            events.reverse();
        }
        format!(
            "{text}{level}end level\n+ frame > {FRAMES_OF_PLAY}\n- destroy \"Machine\"\n{}\n{JUDGE}",
            events.join("\n")
        )
    }

    /// Where each member is on each frame, as it would be with no mirror.
    fn run(&self, mirrored: bool) -> Result<String, TestCaseError> {
        let sheet = self.sheet(mirrored);
        let mut game = load(&sheet);
        let mut replay = String::new();
        let played = self.course.inputs(mirrored).chain(std::iter::repeat(Vec::new())).take(FRAMES_OF_PLAY);
        for mut held in played.chain(std::iter::repeat_n(Vec::new(), FRAMES_TO_SETTLE)) {
            held.retain(|&control| !self.has_one_way_floor || control != Control::DOWN);
            game.step(&held).unwrap();
            let names =
                Vec::from_iter(CONTROLS.iter().filter(|(control, _)| held.contains(control)).map(|it| it.1)).join(", ");
            replay += &if held.is_empty() { "wait 1\n".to_owned() } else { format!("hold {names} for 1\n") };
        }
        let [Value::Text(mut fault), Value::Text(trail)] = ["fault", "trail"].map(|name| game.value(name).unwrap())
        else {
            panic!("both are text")
        };
        for (state, test) in [
            ("stuck", "\"Member\" overlapping backdrop"),
            ("in the air", "platformer on ground(\"Platformer\") + platformer on ladder(\"Platformer\") = 0"),
        ] {
            if fault.is_empty() && game.holds(test).unwrap() {
                fault = format!("at the end, one is {state}");
            }
        }
        prop_assert!(fault.is_empty(), "{fault}\n--- game.sheet\n{sheet}\n--- game.replay\n{replay}---");

        Ok(trail)
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("FASTLOOP_SHEETS").ok().and_then(|count| count.parse().ok()).unwrap_or(20),
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 30,
        ..ProptestConfig::default()
    })]

    #[test]
    fn members_survive_lifts_pistons_and_crates(workshop in workshops()) {
        let (plain, mirrored) = (workshop.run(false)?, workshop.run(true)?);
        let difference = plain.split(' ').zip(mirrored.split(' ')).position(|(plain, mirrored)| plain != mirrored);
        let frame = difference.map(|at| (at - 1) / workshop.lefts.len() + 1);
        prop_assert_eq!(frame, None, "the mirrored run differs on that frame\n--- game.sheet\n{}", workshop.sheet(false));
    }
}
