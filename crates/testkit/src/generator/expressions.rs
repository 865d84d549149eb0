//! Random names and expressions.

use super::{Generator, ROUTINES, Theme};
use fastloop_program::Type;

const WILD_WHOLES: [&str; 6] =
    ["2147483647", "2147483640", "(-2147483647 - 1)", "(-2147483644)", "1073741824", "65536"];
const WILD_DECIMALS: [&str; 5] = ["(10.0 ^ 400)", "(-(10.0 ^ 400))", "(10.0 ^ 300)", "(0.1 ^ 310)", "2147483647.5"];

impl Generator {
    pub(super) fn object(&mut self) -> &'static str {
        self.any(&["\"A\"", "\"B\"", "\"C\"", "\"D\""])
    }

    pub(super) fn subject(&mut self) -> &'static str {
        if self.one_in(3) { self.any(&["\"F\"", "\"G\""]) } else { self.object() }
    }

    /// A whole value that can be set.
    pub(super) fn whole_place(&mut self) -> String {
        if let Some(local) = self.local_one_in(4, Type::Whole) {
            return local;
        }
        match self.rng.u32(..8) {
            0 | 1 => format!("g{}", self.rng.u32(..3)),
            2 | 3 => format!("v({})", self.object()),
            4 => format!("hp({})", self.any(&["\"A\"", "\"B\"", "\"F\"", "\"F\""])),
            5 => format!("mp({})", self.any(&["\"B\"", "\"C\"", "\"G\"", "\"G\""])),
            _ => format!("{} position({})", self.any(&["X", "Y"]), self.subject()),
        }
    }

    pub(super) fn whole(&mut self, depth: u32) -> String {
        if self.is_wild() && self.one_in(8) {
            return self.any(&WILD_WHOLES).into();
        }
        if let Some(theme) = self.theme_one_in(6) {
            return self.whole_of(theme);
        }
        let choices = if depth == 0 { 12 } else { 20 };
        match self.rng.u32(..choices) {
            0..=2 => self.rng.i32(-3..6).to_string(),
            3..=7 => self.whole_place(),
            8 if self.one_in(3) => self.edge(),
            8 => format!("{}({})", self.any(&["count", "selected count", "selected count", "id"]), self.subject()),
            9 if self.in_repeat || self.one_in(3) => "repeat index".into(),
            9 | 10 => format!("loop index(\"L{}\")", self.rng.usize(..ROUTINES)),
            11 => self.any(&["random(4)", "frame", "1", "2"]).into(),
            12..=15 => {
                let operator = self.any(&["+", "+", "-", "*", "/", "mod"]);
                format!("({} {operator} {})", self.whole(depth - 1), self.whole(depth - 1))
            }
            16 => format!("({} {} {})", self.whole(depth - 1), self.any(&["/", "mod"]), self.rng.i32(2..9)),
            17 => format!("{}({}, {})", self.any(&["min", "max"]), self.whole(depth - 1), self.whole(depth - 1)),
            18 => format!("{}({})", self.any(&["abs", "sign", "-"]), self.whole(depth - 1)),
            _ => format!("int({})", self.decimal(depth - 1)),
        }
    }

    /// It gives a huge or a tiny number to something that the machine works with.
    pub(super) fn wild_action(&mut self) -> String {
        let subject = self.subject();
        let decimal = self.any(&WILD_DECIMALS);
        let [x, y] = [self.any(&WILD_WHOLES), self.any(&WILD_WHOLES)];
        match self.rng.u32(..8) {
            0..=2 => format!("set position({subject}) to {x}, {y}"),
            3 => format!("set {} to {x}", self.whole_place()),
            4 => format!("move {subject} toward {x}, {decimal} by {}", self.decimal(0)),
            5 => format!("centre view on {x}, {y}"),
            // Never both, as the mask of a huge, turned thing takes long to build.
            6 if self.has(Theme::Poses) => format!("set angle({subject}) to {decimal}"),
            6 => format!("set X scale({subject}) to {decimal}"),
            _ => {
                let property = self.any(&["opacity", "layer", "animation speed", "direction", "launch speed"]);
                format!("set {property}({subject}) to {decimal}")
            }
        }
    }

    /// From -3 to 3, unless the sheet is wild.
    pub(super) fn small(&mut self) -> String {
        if self.is_wild() && self.one_in(4) {
            return self.any(&WILD_WHOLES).into();
        }
        if self.one_in(2) { self.rng.i32(-1..4).to_string() } else { format!("{} mod 4", self.whole_place()) }
    }

    pub(super) fn edge(&mut self) -> String {
        let edge = self.any(&["left edge", "top edge", "right edge", "bottom edge", "width", "height"]);
        format!("{edge}({})", self.subject())
    }

    pub(super) fn decimal(&mut self, depth: u32) -> String {
        if self.is_wild() && self.one_in(4) {
            return self.any(&WILD_DECIMALS).into();
        }
        if let Some(local) = self.local_one_in(3, Type::Decimal) {
            return local;
        }
        if self.has(Theme::Numbers) && self.one_in(3) {
            return self.function_of_decimals();
        }
        let choices = if depth == 0 { 3 } else { 6 };
        match self.rng.u32(..choices) {
            0 => self.any(&["0.5", "-1.25", "gd"]).into(),
            1 | 2 => format!("d({})", self.object()),
            3 => format!("({} {} {})", self.decimal(depth - 1), self.any(&["+", "-", "*", "/"]), self.whole(depth - 1)),
            4 => format!("abs({})", self.decimal(depth - 1)),
            _ => format!("min({}, {})", self.whole(depth - 1), self.decimal(depth - 1)),
        }
    }

    pub(super) fn function_of_decimals(&mut self) -> String {
        match self.rng.u32(..7) {
            0 => format!("sqrt({})", self.whole_place()),
            1..=3 => format!("{}({})", self.any(&["sin", "cos", "tan"]), self.degrees()),
            4 => format!("atan2({}, {})", self.small(), self.small()),
            5 => format!("distance({}, gd, 1, {})", self.whole_place(), self.small()),
            _ => format!("(gd {} ({}))", self.any(&["^", "mod"]), self.small()),
        }
    }

    pub(super) fn degrees(&mut self) -> String {
        format!("{} * {}", self.whole_place(), self.any(&["15", "45", "90", "-37", "7.5"]))
    }

    /// A text that can be set. Only for the theme of text.
    pub(super) fn text_place(&mut self) -> String {
        match self.rng.u32(..4) {
            0 => format!("tag({})", self.any(&["\"B\"", "\"C\"", "\"G\""])),
            1 => format!("text({})", self.subject()),
            _ => "gt".into(),
        }
    }

    pub(super) fn word(&mut self) -> String {
        if let Some(local) = self.local_one_in(3, Type::Text) {
            return local;
        }
        match self.rng.u32(..5) {
            0 if self.has(Theme::Text) => self.text_place(),
            0 | 1 => "gt".into(),
            _ => self.any(&["\"\"", "\"a\"", "\",\"", "\"b,a,,é\"", "\"Straße 1\"", "\" -1.5\"", "\"aaa\""]).into(),
        }
    }

    pub(super) fn text(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self.word();
        }
        let inner = self.text(depth - 1);
        match self.rng.u32(..11) {
            0 => format!("{inner} + {}", self.any(&["level name", "new line", "gt"])),
            1 => format!("str({}) + {inner}", self.decimal(0)),
            2 => format!("left part({inner}, {})", self.small()),
            3 => format!("right part({inner}, {})", self.small()),
            4 => format!("middle part({inner}, {}, {})", self.small(), self.small()),
            5 => format!("piece({inner}, {}, {})", self.word(), self.small()),
            6 => format!("replace({inner}, {}, {})", self.word(), self.word()),
            7 => format!("upper({inner})"),
            8 => format!("lower({inner})"),
            9 => format!("{inner} + pad({}, {})", self.whole_place(), self.small()),
            _ => inner,
        }
    }
}
