//! The conditions and actions that every sheet may have.

use super::{EACH_SUBJECTS, Generator, ROUTINES};

impl Generator {
    pub(super) fn offset(&mut self) -> String {
        if !self.one_in(3) {
            return String::new();
        }
        if self.is_wild() && self.one_in(3) {
            return format!(" at offset {}, {}", self.small(), self.small());
        }
        format!(" at offset {} mod 9, {}", self.whole(0), self.rng.i32(-2..3))
    }

    pub(super) fn control(&mut self) -> &'static str {
        self.any(&["left", "right", "fire 1"])
    }

    pub(super) fn press(&mut self) -> String {
        format!("player presses {}", self.control())
    }

    pub(super) fn terrain(&mut self) -> &'static str {
        self.any(&["backdrop", "backdrop", "platform", "ladder", "\"Ramp\""])
    }

    pub(super) fn comparison(&mut self) -> &'static str {
        self.any(&["=", "<>", "<>", "<", "<=", ">", ">="])
    }

    /// Neither a trigger, a repeat, `else` nor `OR`.
    pub(super) fn condition(&mut self) -> String {
        if let Some(words) = self.condition_of_features() {
            return words;
        }
        let negatable = match self.theme_one_in(3) {
            Some(theme) => self.condition_of(theme),
            None if self.one_in(3) => return self.unnegatable_condition(),
            None => self.test(),
        };
        if self.one_in(4) { format!("NEGATE: {negatable}") } else { negatable }
    }

    /// With small whole sides, ties are common.
    fn test_of_distance(&mut self) -> String {
        let (x, y) = (self.whole_place(), self.any(&["0", "3", "4", "gd"]));
        let distance = format!("distance({x} mod 5, {y}, 0, 0)");
        let bound =
            if self.one_in(2) { self.whole_place() } else { self.any(&["0", "3", "4", "5", "2.5", "-4"]).into() };
        let comparison = self.comparison();
        if self.one_in(3) {
            format!("{bound} {comparison} {distance}")
        } else {
            format!("{distance} {comparison} {bound}")
        }
    }

    pub(super) fn test(&mut self) -> String {
        let subject = self.subject();
        match self.rng.u32(..18) {
            0..=6 => format!("{} {} {}", self.whole(1), self.comparison(), self.whole(0)),
            7 => format!("{} mod 3 <> {}", self.whole_place(), self.rng.i32(0..3)),
            8 if self.one_in(2) => self.test_of_distance(),
            8 => format!("{} < {}", self.decimal(1), self.whole(0)),
            9..=11 => self.meeting(),
            12 => self.on_terrain(),
            13 => self.any(&["\"F\" is a \"A\"", "\"G\" is a \"B\""]).into(),
            14 => format!("repeat while {} pressed", self.control()),
            15 => self.press(),
            16 => self.any(&["every 2 frames", "every 3 frames", "group \"One\" is active", "len(gt) < 3"]).into(),
            _ => format!("{subject} is visible"),
        }
    }

    pub(super) fn meeting(&mut self) -> String {
        let verb = self.any(&["overlapping", "overlapping", "overlapping", "is clear of", "overlapping another"]);
        format!("{} {verb} {}{}", self.subject(), self.subject(), self.offset())
    }

    pub(super) fn on_terrain(&mut self) -> String {
        if self.one_in(4) {
            return format!("{} at {}, {}", self.terrain(), self.whole_place(), self.rng.i32(0..30));
        }
        if self.one_in(5) {
            let (subject, terrain) = (self.subject(), self.terrain());
            let from = self.offset().replacen(" at ", " from ", 1);
            return format!("{subject} runs into {terrain} going {} * 3, {}{from}", self.small(), self.rng.i32(-6..7));
        }
        if self.one_in(6) {
            let other = if self.one_in(2) { self.subject().to_string() } else { self.terrain().to_string() };
            return format!("{} is next to {other}", self.subject());
        }
        let verb = self.any(&["overlapping", "overlapping", "is standing on", "is standing on", "is clear of"]);
        format!("{} {verb} {}{}", self.subject(), self.terrain(), self.offset())
    }

    fn unnegatable_condition(&mut self) -> String {
        let subject = self.subject();
        match self.rng.u32(..9) {
            0 => format!("{subject} collides with {}", self.subject()),
            1 => format!("{subject} collides with {}", self.terrain()),
            2 => format!("pick all {subject}"),
            3 => format!("pick {subject} at random"),
            4 => format!("pick {subject} with {} {}", self.any(&["lowest", "highest"]), self.whole(1)),
            5 => self.any(&["run this event once", "on group activation", "only one action when event loops"]).into(),
            _ => "always".into(),
        }
    }

    /// Anything but `create` and `launch`, which need a guard.
    pub(super) fn action(&mut self) -> String {
        if self.is_wild() && self.one_in(6) {
            return self.wild_action();
        }
        if let Some(words) = self.action_of_features() {
            return words;
        }
        if let Some(theme) = self.theme_one_in(3) {
            return self.action_of(theme);
        }
        let subject = self.subject();
        match self.rng.u32(..31) {
            0..=4 => format!("set {} to {} mod 40", self.whole_place(), self.whole(2)),
            5 => format!("set {} to {}", self.whole_place(), self.whole_place()),
            6 => format!("set d({}) to clamp({}, -50, 50)", self.object(), self.decimal(2)),
            7 => format!("set gd to clamp({}, -50, 50)", self.decimal(1)),
            8 => {
                let offset = format!("{} mod 9, {} mod 9", self.whole(0), self.whole(0));
                format!("set position({subject}) to {offset} from {}", self.subject())
            }
            9 => format!("set position({subject}) to Y position({subject}), X position({subject})"),
            10 | 11 => format!("destroy {subject}"),
            12 => format!("{} {subject}", self.any(&["show", "hide"])),
            13 => format!("set {} flip({subject}) to {}", self.any(&["X", "Y"]), self.whole(0)),
            14 => {
                let verb = self.any(&["activate", "activate", "deactivate"]);
                format!("{verb} group \"{}\"", self.any(&["One", "Two"]))
            }
            15 => format!("set gt to str({} mod 200)", self.whole(1)),
            16 => format!("stop fastloop(\"L{}\")", self.rng.usize(..ROUTINES)),
            17 if self.in_repeat => "break".into(),
            18 if self.one_in(3) => self.change_of_level().into(),
            19..=23 if self.first_startable < ROUTINES => self.start_of_routine(),
            24..=26 => self.fold_into_global(&format!("selected count({subject}) + id({subject})")),
            27 => format!("toggle {}", self.whole_place()),
            28 => format!("subtract {} from {}", self.small(), self.whole_place()),
            _ => format!("add {} mod 3 to {}", self.whole(0), self.whole_place()),
        }
    }

    /// An action after which a wrong value of that expression stays visible.
    pub(super) fn fold_into_global(&mut self, whole: &str) -> String {
        format!("set g{0} to (g{0} * 3 + {whole}) mod 1009", self.rng.u32(..3))
    }

    fn change_of_level(&mut self) -> &'static str {
        self.any(&["restart level", "next level", "next level", "restart game", "go to level \"Third\"", "end game"])
    }

    pub(super) fn start_of_routine(&mut self) -> String {
        let id = self.rng.usize(self.first_startable..ROUTINES);
        match self.rng.u32(..11) {
            0..=3 => format!("start fastloop(\"L{id}\") abs({} mod 4) times", self.whole(0)),
            4 | 5 => format!("start loop \"E{id}\" for each {}", EACH_SUBJECTS[id]),
            6 => format!("start fastloop(\"Open\") {} times", self.any(&["-1", "-1", "-2"])),
            _ => format!("call \"C{id}\" with {} mod 40", self.whole(1)),
        }
    }
}
