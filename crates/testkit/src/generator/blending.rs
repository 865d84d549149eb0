//! Constants, `if`, and the numbers between two others.

use super::Generator;
use fastloop_program::Curve;

pub(super) const CONSTANTS: &str = "constant twice = step * 2\nconstant step = 7 / 2 - 2\nconstant half = twice / 4.0";

impl Generator {
    /// A whole value that needs no brackets around it.
    pub(super) fn blend(&mut self) -> String {
        match self.rng.u32(..5) {
            0 => format!("approach({}, {}, {})", self.whole(0), self.small(), self.any(&["step", "twice", "-3"])),
            1 => format!("if({}, {}, {})", self.choice(), self.whole(0), self.small()),
            2 => format!("len(if({}, gt, \"none\"))", self.choice()),
            _ => format!("int(clamp({}, -50, 50) * 8)", self.blend_of_decimals()),
        }
    }

    fn choice(&mut self) -> String {
        match self.rng.u32(..4) {
            0 => format!("gt {} \"3\"", self.comparison()),
            1 => format!("{} {} {}", self.decimal(0), self.comparison(), self.small()),
            _ => format!("{} {} {}", self.whole(0), self.comparison(), self.small()),
        }
    }

    fn blend_of_decimals(&mut self) -> String {
        let share = format!("{} / 7.0", self.whole(0));
        match self.rng.u32(..7) {
            0 => format!("lerp({}, {}, {share})", self.decimal(0), self.small()),
            1 => format!("approach({}, {}, half)", self.decimal(0), self.small()),
            2 => format!("if({}, {}, twice)", self.choice(), self.decimal(0)),
            3 => format!("angle difference({}, {} * 90)", self.degrees(), self.whole(0)),
            4 => format!("asin({share})"),
            5 => format!("acos({share})"),
            _ => format!("ease(\"{} {}\", {share})", self.any(&["in", "out", "in out"]), self.any(&Curve::SHAPES).0),
        }
    }

    pub(super) fn action_of_blending(&mut self) -> String {
        match self.rng.u32(..8) {
            0 => format!("go to level named if({}, \"SECOND\", \"Nowhere\")", self.choice()),
            1 => format!("log {}", self.blend()),
            _ => format!("log {}", self.blend_of_decimals()),
        }
    }

    /// What may follow `create`.
    pub(super) fn settings(&mut self) -> String {
        match self.rng.u32(..6) {
            0 => format!(" with v = {} mod 9, d = {}", self.whole(1), self.small()),
            1 => format!(" with X flip = {}, v = random(4), text = gt", self.small()),
            _ => String::new(),
        }
    }
}
