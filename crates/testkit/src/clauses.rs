//! Random expressions, conditions and actions.

use crate::Generator;

pub(crate) const ROUTINES: usize = 3;

impl Generator {
    pub(crate) fn object(&mut self) -> &'static str {
        self.any(&["\"A\"", "\"B\"", "\"C\"", "\"D\""])
    }

    pub(crate) fn subject(&mut self) -> &'static str {
        if self.one_in(3) { self.any(&["\"F\"", "\"G\""]) } else { self.object() }
    }

    /// A whole value that can be set.
    fn whole_place(&mut self) -> String {
        match self.rng.u32(..8) {
            0 | 1 => format!("g{}", self.rng.u32(..3)),
            2 | 3 => format!("v({})", self.object()),
            4 => format!("hp({})", self.any(&["\"A\"", "\"B\"", "\"F\"", "\"F\""])),
            5 => format!("mp({})", self.any(&["\"B\"", "\"C\"", "\"G\"", "\"G\""])),
            _ => format!("{} position({})", self.any(&["X", "Y"]), self.subject()),
        }
    }

    pub(crate) fn whole(&mut self, depth: u32) -> String {
        match self.rng.u32(..if depth == 0 { 12 } else { 20 }) {
            0..=2 => self.rng.i32(-3..6).to_string(),
            3..=7 => self.whole_place(),
            8 => format!(
                "{}({})",
                self.any(&["count", "selected count", "selected count", "right edge", "height", "id"]),
                self.subject()
            ),
            9 if self.in_repeat => "repeat index".into(),
            9 if self.has_parameter => "n".into(),
            9 | 10 => format!("loop index(\"L{}\")", self.rng.usize(..ROUTINES)),
            11 => self.any(&["random(4)", "frame", "1", "2"]).into(),
            12..=15 => format!(
                "({} {} {})",
                self.whole(depth - 1),
                self.any(&["+", "+", "-", "*", "/", "mod"]),
                self.whole(depth - 1)
            ),
            16 => format!("({} {} {})", self.whole(depth - 1), self.any(&["/", "mod"]), self.rng.i32(2..9)),
            17 => format!("{}({}, {})", self.any(&["min", "max"]), self.whole(depth - 1), self.whole(depth - 1)),
            18 => format!("{}({})", self.any(&["abs", "sign", "-"]), self.whole(depth - 1)),
            _ => format!("int({})", self.decimal(depth - 1)),
        }
    }

    fn decimal(&mut self, depth: u32) -> String {
        match self.rng.u32(..if depth == 0 { 3 } else { 6 }) {
            0 => self.any(&["0.5", "-1.25", "gd"]).into(),
            1 | 2 => format!("d({})", self.object()),
            3 => format!("({} {} {})", self.decimal(depth - 1), self.any(&["+", "-", "*", "/"]), self.whole(depth - 1)),
            4 => format!("abs({})", self.decimal(depth - 1)),
            _ => format!("min({}, {})", self.whole(depth - 1), self.decimal(depth - 1)),
        }
    }

    fn offset(&mut self) -> String {
        if self.one_in(3) {
            format!(" at offset {} mod 9, {}", self.whole(0), self.rng.i32(-2..3))
        } else {
            String::new()
        }
    }

    fn control(&mut self) -> &'static str {
        self.any(&["left", "right", "fire 1"])
    }

    pub(crate) fn press(&mut self) -> String {
        format!("player presses {}", self.control())
    }

    /// Neither a trigger, a repeat, `else` nor `OR`.
    pub(crate) fn condition(&mut self) -> String {
        let subject = self.subject();
        let negatable = match self.rng.u32(..26) {
            0..=6 => {
                format!("{} {} {}", self.whole(1), self.any(&["=", "<>", "<>", "<", "<=", ">", ">="]), self.whole(0))
            }
            7 => format!("{} mod 3 <> {}", self.whole_place(), self.rng.i32(0..3)),
            8 => format!("{} < {}", self.decimal(1), self.whole(0)),
            9 | 10 => format!("{subject} overlapping {}{}", self.subject(), self.offset()),
            11 => format!(
                "{subject} {} {}{}",
                self.any(&["is clear of", "overlapping another"]),
                self.subject(),
                self.offset()
            ),
            12 => format!(
                "{subject} {} {}{}",
                self.any(&["overlapping", "is standing on"]),
                self.any(&["backdrop", "platform"]),
                self.offset()
            ),
            13 => self.any(&["\"F\" is a \"A\"", "\"G\" is a \"B\""]).into(),
            14 => format!("repeat while {} pressed", self.control()),
            15 => self.press(),
            16 => self.any(&["every 2 frames", "every 3 frames", "group \"One\" is active", "len(gt) < 3"]).into(),
            17 => format!("{subject} is visible"),
            18 => {
                return format!("{subject} collides with {}", if self.one_in(3) { "backdrop" } else { self.subject() });
            }
            19 => return format!("pick all {subject}"),
            20 => return format!("pick {subject} at random"),
            21 => return format!("pick {subject} with {} {}", self.any(&["lowest", "highest"]), self.whole(1)),
            22 => {
                return self
                    .any(&["run this event once", "on group activation", "only one action when event loops"])
                    .into();
            }
            _ => return "always".into(),
        };
        format!("{}{negatable}", if self.one_in(4) { "NEGATE: " } else { "" })
    }

    /// Anything but `create`, which needs a guard.
    pub(crate) fn action(&mut self) -> String {
        let subject = self.subject();
        let routine = (self.first_startable < ROUTINES).then(|| self.rng.usize(self.first_startable..ROUTINES));
        match (self.rng.u32(..30), routine) {
            (0..=4, _) => format!("set {} to {} mod 40", self.whole_place(), self.whole(2)),
            (5, _) => format!("set {} to {}", self.whole_place(), self.whole_place()),
            (6, _) => format!("set d({}) to clamp({}, -50, 50)", self.object(), self.decimal(2)),
            (7, _) => format!("set gd to clamp({}, -50, 50)", self.decimal(1)),
            (8, _) => format!(
                "set position({subject}) to {} mod 9, {} mod 9 from {}",
                self.whole(0),
                self.whole(0),
                self.subject()
            ),
            (9, _) => format!("set position({subject}) to Y position({subject}), X position({subject})"),
            (10 | 11, _) => format!("destroy {subject}"),
            (12, _) => format!("{} {subject}", self.any(&["show", "hide"])),
            (13, _) => format!("set {} flip({subject}) to {}", self.any(&["X", "Y"]), self.whole(0)),
            (14, _) => {
                format!("{} group \"{}\"", self.any(&["activate", "activate", "deactivate"]), self.any(&["One", "Two"]))
            }
            (15, _) => format!("set gt to str({} mod 200)", self.whole(1)),
            (16, _) => format!("stop fastloop(\"L{}\")", self.rng.usize(..ROUTINES)),
            (17, _) if self.in_repeat => "break".into(),
            (18, _) if self.one_in(8) => self.any(&["restart level", "next level", "go to level \"First\""]).into(),
            (19 | 20, Some(id)) => format!("start fastloop(\"L{id}\") abs({} mod 4) times", self.whole(0)),
            (21, Some(id)) => format!("start loop \"E{id}\" for each {}", ["\"A\"", "\"F\"", "\"G\""][id]),
            (22 | 23, Some(id)) => format!("call \"C{id}\" with {}", self.whole(1)),
            (24..=26, _) => format!(
                "set g{0} to (g{0} * 3 + selected count({subject}) + id({subject})) mod 1009",
                self.rng.u32(..3)
            ),
            _ => format!("add {} mod 3 to {}", self.whole(0), self.whole_place()),
        }
    }
}
