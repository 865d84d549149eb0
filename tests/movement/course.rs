//! Generated rooms and inputs, each of which can be mirrored.

use fastloop::{Control, Game};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::fmt::Write;

pub const ROOM_WIDTH: i32 = 200;
pub const ROOM_HEIGHT: i32 = 120;
/// Above every piece, so that a hero of any size starts in the clear.
pub const START_TOP: i32 = -90;

const BACKDROPS: &str = r#"
backdrop "Block" 16 x 16
end backdrop
backdrop "Rise" 16 x 16
    shape slope up
end backdrop
backdrop "Fall" 16 x 16
    shape slope down
end backdrop
backdrop "Eave Left" 16 x 16
    shape polygon 0,0 16,0 0,16
end backdrop
backdrop "Eave Right" 16 x 16
    shape polygon 0,0 16,0 16,16
end backdrop
backdrop "Boulder" 16 x 16
    shape circle
end backdrop
backdrop "Shelf" 16 x 16
    platform
end backdrop
backdrop "Ramp Up" 16 x 16
    shape slope up
    platform
end backdrop
backdrop "Ramp Down" 16 x 16
    shape slope down
    platform
end backdrop
backdrop "Rungs" 16 x 16
    ladder
end backdrop
"#;

/// Each backdrop with its mirror image.
const KINDS: [(&str, &str); 10] = [
    ("Block", "Block"),
    ("Rise", "Fall"),
    ("Fall", "Rise"),
    ("Eave Left", "Eave Right"),
    ("Eave Right", "Eave Left"),
    ("Boulder", "Boulder"),
    ("Shelf", "Shelf"),
    ("Ramp Up", "Ramp Down"),
    ("Ramp Down", "Ramp Up"),
    ("Rungs", "Rungs"),
];

#[derive(Clone, Debug)]
struct Piece {
    kind: (&'static str, &'static str),
    left: i32,
    top: i32,
    size: (i32, i32),
}

#[derive(Clone, Debug)]
pub struct Hero {
    pub name: &'static str,
    pub size: (i32, i32),
    pub hot_spot: (i32, i32),

    pub sheet: &'static str,
    pub declaration: String,
}

#[derive(Clone, Debug)]
pub struct Course {
    pieces: Vec<Piece>,
    start_left: i32,
    /// Which of left, right, up, down and fire 1 are held, and for how many frames.
    holds: Vec<([bool; 5], usize)>,
}

pub fn courses() -> impl Strategy<Value = Course> {
    let piece = (select(&KINDS[..]), 0..ROOM_WIDTH, 0..ROOM_HEIGHT, (1..60, 1..40), any::<bool>()).prop_map(
        |(kind, left, top, size, on_floor)| Piece {
            kind,
            left,
            top: if on_floor { ROOM_HEIGHT - size.1 } else { top },
            size,
        },
    );
    let held = [0.45, 0.45, 0.2, 0.2, 0.4].map(proptest::bool::weighted);
    (vec(piece, 4..16), 0..ROOM_WIDTH - 40, vec((held, 1..25usize), 30))
        .prop_map(|(pieces, start_left, holds)| Course { pieces, start_left, holds })
}

/// Where the left of something goes.
pub fn side(left: i32, width: i32, mirrored: bool) -> i32 {
    if mirrored { ROOM_WIDTH - left - width } else { left }
}

pub fn include(sheet: &str) -> String {
    format!("include \"{sheet}.sheet\"")
}

/// Beside copies of the movement sheets.
pub fn load(text: &str) -> Game {
    let folder = tempfile::tempdir().unwrap();
    for sheet in ["bodies", "platformer", "top-down", "tutorial-fixed"] {
        std::fs::copy(format!("sheets/{sheet}.sheet"), folder.path().join(format!("{sheet}.sheet"))).unwrap();
    }
    std::fs::write(folder.path().join("game.sheet"), text).unwrap();
    Game::load(folder.path().join("game.sheet")).unwrap_or_else(|error| panic!("{error}"))
}

impl Course {
    /// The backdrops, and a level that is not yet ended. Its walls are one pixel thick.
    pub fn room(&self, mirrored: bool, floor: &'static str) -> String {
        let mut text = format!("{BACKDROPS}\nlevel \"Room\"\n");
        let wall = |kind, left, top, size| Piece { kind: (kind, kind), left, top, size };
        let walls = [
            wall("Block", -1, -100, (1, 221)),
            wall("Block", ROOM_WIDTH, -100, (1, 221)),
            wall("Block", -1, -101, (202, 1)),
            wall(floor, -1, ROOM_HEIGHT, (202, 1)),
        ];
        for Piece { kind, left, top, size: (width, height) } in walls.iter().chain(&self.pieces) {
            let (kind, left) = (if mirrored { kind.1 } else { kind.0 }, side(*left, *width, mirrored));
            writeln!(text, "place \"{kind}\" at {left}, {top} size {width} x {height}").unwrap();
        }
        text
    }

    /// A closed room, with events that count the `frames inside` an obstacle and list the hero's `corners`.
    pub fn game(&self, hero: &Hero, mirrored: bool) -> Game {
        let Hero { name, size, hot_spot, sheet, declaration } = hero;
        let mut text = format!("{}\n{declaration}\n{}", include(sheet), self.room(mirrored, "Block"));
        let (x, y) = (side(self.start_left, size.0, mirrored) + hot_spot.0, START_TOP + hot_spot.1);
        writeln!(text, "place \"{name}\" at {x}, {y}\nend level").unwrap();
        writeln!(text, "global frames inside\n+ \"{name}\" overlapping backdrop\n- add 1 to frames inside").unwrap();
        let left = if mirrored { format!("{ROOM_WIDTH} - right edge") } else { "left edge".to_owned() };
        let corner = format!(r#"str({left}("{name}")) + "," + str(top edge("{name}"))"#);
        writeln!(text, "global corners = \"\"\n+ always\n- set corners to corners + \" \" + {corner}").unwrap();
        load(&text)
    }

    /// What is held on each frame.
    pub fn inputs(&self, mirrored: bool) -> impl Iterator<Item = Vec<Control>> {
        let mut controls = [Control::LEFT, Control::RIGHT, Control::UP, Control::DOWN, Control::FIRE_1];
        if mirrored {
            controls.swap(0, 1);
        }
        self.holds.iter().flat_map(move |(held, frames)| {
            let held = controls.iter().zip(held).filter_map(|(control, held)| held.then_some(*control));
            std::iter::repeat_n(held.collect(), *frames)
        })
    }
}
