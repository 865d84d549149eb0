//! A fifth object "E", with enough instances for the machine to search them by place and to run them in batches.
//!
//! No clause combines them with each other, which would take the oracle too long.

use super::Generator;

impl Generator {
    pub(super) fn crowd_object(&mut self) {
        self.line("\nobject \"E\" 5 x 5");
        let lines = self.any(&["", "solid", "solid\nshape circle", "hot spot 2, 4\nshape slope down"]);
        self.inside(lines);
        self.inside("value v\nvalue d = 0.5\ncolour #00ff00");
        self.line("end object");
    }

    pub(super) fn place_crowd(&mut self) {
        let count = if self.one_in(30) { 530 } else { self.rng.i32(45..75) };
        for _ in 0..count {
            let [x, y] = [self.rng.i32(-40..count), self.rng.i32(-30..60)];
            let v = self.rng.i32(0..9);
            self.inside(&format!("place \"E\" at {x}, {y} with v = {v}"));
        }
    }

    /// Asking about one instance at a time, again and again, is what makes the machine build a grid.
    pub(super) fn crowd_events(&mut self) {
        for _ in 0..2 {
            let subject = self.subject();
            let meeting = self.meeting_with_crowd(subject);
            self.line(&format!("\n+ repeat 2 times\n+ for each {subject}\n+ {meeting}"));
            let actions = [self.action_on_crowd(), self.fold_into_global("selected count(\"E\") + id(\"E\")")];
            for action in actions {
                self.clause("-", 1, &action);
            }
        }
    }

    fn meeting_with_crowd(&mut self, subject: &str) -> String {
        match self.rng.u32(..7) {
            0 => format!("\"E\" overlapping {subject}{}", self.offset()),
            1 => format!("{subject} {} backdrop", self.any(&["overlapping", "is standing on"])),
            2 => format!("{subject} {} \"E\"", self.any(&["is clear of", "overlapping another"])),
            3 => format!("{subject} touching colour #00ff00"),
            _ => format!("{subject} overlapping \"E\"{}", self.offset()),
        }
    }

    pub(super) fn test_of_crowd(&mut self) -> String {
        let subject = self.subject();
        match self.rng.u32(..5) {
            0 => format!("v(\"E\") {} {}", self.comparison(), self.rng.i32(0..9)),
            1 => format!("X position(\"E\") * d(\"E\") {} g1", self.comparison()),
            2 => format!("\"E\" overlapping {}{}", self.terrain(), self.offset()),
            _ => self.meeting_with_crowd(subject),
        }
    }

    pub(super) fn action_on_crowd(&mut self) -> String {
        match self.rng.u32(..8) {
            0 => "destroy \"E\"".into(),
            1 => format!("create \"E\" at {}, 9", self.rng.i32(0..30)),
            2 => format!("set d(\"E\") to clamp(v(\"E\") - {}, -9, 9)", self.decimal(0)),
            3 => format!("set v(\"E\") to (id(\"E\") + {}) mod 9", self.whole(0)),
            4 => "set position(\"E\") to Y position(\"E\"), X position(\"E\")".into(),
            _ => format!("add v(\"E\") * 3 - 11 to {} position(\"E\")", self.any(&["X", "Y"])),
        }
    }
}
