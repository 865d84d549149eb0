//! `walkers` and `runner`, written as `movement.lua` is.

use crate::Workload;

const ROWS: [&[u8; 40]; 9] = [
    b"########################################",
    b"#......................................#",
    b"#......................................#",
    b"#......................................#",
    b"#..................##..................#",
    b"#..........##................###.......#",
    br"#...../#\............/###\.............#",
    br"#..../###\....#...../#####\....../\....#",
    b"########################################",
];

/// Whether a box is on the ground. On a slope, only the box's nearest corner needs a test.
#[inline(always)]
fn hits(left: i32, top: i32, width: i32, height: i32) -> bool {
    let (right, bottom) = (left + width - 1, top + height - 1);
    for row in top >> 4..(bottom >> 4) + 1 {
        for column in left >> 4..(right >> 4) + 1 {
            let y = (bottom - row * 16).min(15);
            match ROWS[row as usize][column as usize] {
                b'#' => return true,
                b'/' if (right - column * 16).min(15) + y >= 15 => return true,
                b'\\' if y >= left - column * 16 => return true,
                _ => {}
            }
        }
    }
    false
}

#[derive(Default)]
struct Walker {
    x: i32,
    y: i32,
    way: i32,
    pace: f64,
    rest: f64,
    fall: f64,
    turns: i32,
}

impl Walker {
    fn is_blocked(&self, dx: i32, dy: i32) -> bool {
        hits(self.x + dx, self.y + dy, 10, 14)
    }

    fn step(&mut self) {
        if !self.is_blocked(self.way, 0) {
            self.x += self.way;
        } else if !self.is_blocked(self.way, -1) {
            self.x += self.way;
            self.y -= 1;
        } else {
            self.way = -self.way;
            self.turns += 1;
        }
    }

    fn fall(&mut self) {
        self.fall = (self.fall + 0.25).min(5.0);
        let down = if self.fall < 0.0 { -1 } else { 1 };
        for _ in 0..self.fall.abs() as i32 {
            if self.is_blocked(0, down) {
                self.fall = 0.0;
                break;
            }
            self.y += down;
        }
    }
}

pub struct Walkers {
    all: Vec<Walker>,
    now: i32,
}

impl Workload for Walkers {
    fn new() -> Self {
        let walker = |i: i32| Walker { x: 20 + i * 2, y: 18 + i % 30, way: 1, pace: 0.75 + f64::from(i % 8) * 0.25, ..Walker::default() };
        Walkers { all: (0..300).map(walker).collect(), now: 0 }
    }

    fn frame(&mut self) {
        self.now += 1;
        for (number, walker) in (0..).zip(&mut self.all) {
            if (self.now + number) % 70 == 0 && walker.is_blocked(0, 1) {
                walker.fall = -4.5;
            }
            walker.rest += walker.pace;
            while walker.rest >= 1.0 {
                walker.rest -= 1.0;
                walker.step();
            }
            walker.fall();
        }
    }

    fn checksum(&self) -> Vec<i32> {
        let sum = |value: fn(&Walker) -> i32| self.all.iter().map(value).sum();
        vec![sum(|walker| walker.x), sum(|walker| walker.y), sum(|walker| walker.turns)]
    }
}

/// The tutorial's 26 events for one body, with the inputs of `runner.replay`.
#[derive(Default)]
pub struct Runner {
    now: i32,
    x: i32,
    y: i32,
    /// Where the detectors were last placed.
    at_x: i32,
    at_y: i32,
    slope_x: i32,
    horizontal: i32,
    vertical: i32,
    is_on_ground: bool,
    has_fired: bool,
    sum: i32,
}

impl Runner {
    const SPEED: i32 = 2;
    const GRAVITY: i32 = 4;
    const JUMP: i32 = 10;

    fn move_by(&mut self, dx: i32, dy: i32) {
        self.x += dx;
        self.y += dy;
        self.at_x = self.x;
        self.at_y = self.y;
    }

    fn on_floor(&self) -> bool {
        hits(self.at_x, self.at_y + 17, 16, 1)
    }

    fn in_floor(&self) -> bool {
        hits(self.at_x, self.at_y + 16, 16, 1)
    }

    fn head(&self) -> bool {
        hits(self.at_x, self.at_y, 16, 1)
    }

    fn left_side(&self) -> bool {
        hits(self.at_x, self.at_y, 1, 15)
    }

    fn right_side(&self) -> bool {
        hits(self.at_x + 16, self.at_y, 1, 15)
    }

    fn x_pass(&mut self) {
        if !self.right_side() && self.horizontal > 0 {
            self.move_by(1, 0);
            self.slope_x = self.x - 1;
        }
        if !self.left_side() && self.horizontal < 0 {
            self.move_by(-1, 0);
            self.slope_x = self.x + 17;
        }
        if self.right_side() {
            self.x -= 1;
            self.horizontal = 0;
        }
        if self.left_side() {
            self.x += 1;
            self.horizontal = 0;
        }
        if self.in_floor() {
            self.move_by(0, -1);
        }
        if self.is_on_ground && !self.on_floor() {
            self.move_by(0, -1);
        }
    }

    fn y_pass(&mut self) {
        if self.vertical != 0 {
            self.move_by(0, -self.vertical.signum());
        }
        if self.in_floor() {
            self.move_by(0, -1);
        }
        if self.head() {
            self.move_by(0, 1);
        }
    }
}

impl Workload for Runner {
    fn new() -> Self {
        Runner { x: 32, y: 96, at_x: 32, at_y: 96, slope_x: 31, ..Runner::default() }
    }

    fn frame(&mut self) {
        let (right, fire) = (self.now % 400 < 200, self.now % 40 >= 28);
        self.now += 1;
        if fire && !self.has_fired && self.on_floor() {
            self.vertical = Runner::JUMP;
        }
        self.has_fired = fire;
        if right && !self.right_side() && self.horizontal < Runner::SPEED {
            self.horizontal += 1;
        }
        if !right && !self.left_side() && self.horizontal > -Runner::SPEED {
            self.horizontal -= 1;
        }
        for _ in 0..self.horizontal.abs() {
            self.x_pass();
        }
        if self.on_floor() {
            self.is_on_ground = true;
        } else if !hits(self.slope_x, self.at_y + 18, 1, 1) {
            self.is_on_ground = false;
        }
        if !fire && self.vertical > -Runner::GRAVITY {
            self.vertical -= 1;
        }
        if self.vertical > -Runner::GRAVITY && !self.on_floor() {
            self.vertical -= 1;
        }
        if self.in_floor() || self.head() {
            self.vertical = 0;
        }
        for _ in 0..self.vertical.abs() {
            self.y_pass();
        }
        self.sum = self.sum.wrapping_add(self.x + self.y);
    }

    fn checksum(&self) -> Vec<i32> {
        vec![self.x, self.y, self.sum]
    }
}
