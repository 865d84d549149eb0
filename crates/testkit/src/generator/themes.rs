//! The expressions, conditions and actions of each part of the vocabulary that a sheet may do without.

use super::{Generator, ROUTINES, SOUND_FILES};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Theme {
    Lists,
    Text,
    Numbers,
    Timers,
    Motion,
    Animation,
    Solids,
    Colours,
    Poses,
    View,
    Control,
    Sound,
    NamedLoops,
    Crowd,
    Freezing,
    Blending,
    Attaching,
    Rays,
}

impl Theme {
    pub const ALL: [Theme; 18] = [
        Theme::Lists,
        Theme::Text,
        Theme::Numbers,
        Theme::Timers,
        Theme::Motion,
        Theme::Animation,
        Theme::Solids,
        Theme::Colours,
        Theme::Poses,
        Theme::View,
        Theme::Control,
        Theme::Sound,
        Theme::NamedLoops,
        Theme::Crowd,
        Theme::Freezing,
        Theme::Blending,
        Theme::Attaching,
        Theme::Rays,
    ];
}

impl Generator {
    /// A whole value that needs no brackets around it.
    pub(super) fn whole_of(&mut self, theme: Theme) -> String {
        let subject = self.subject();
        match theme {
            Theme::Lists => self.whole_of_lists(),
            Theme::Text => match self.rng.u32(..3) {
                0 => format!("len({})", self.text(1)),
                1 => format!("find({}, {})", self.text(1), self.word()),
                _ => format!("int(val({}) * 2)", self.text(1)),
            },
            Theme::Numbers => match self.rng.u32(..6) {
                0 => format!("random range({}, {})", self.small(), self.small()),
                1 => format!("(({}) ^ ({}))", self.small(), self.small()),
                2 => "(random range(-2000000000, 2000000000) * 3 mod 50)".into(),
                _ => format!("{}({} * 2.5)", self.any(&["round", "floor", "ceil"]), self.decimal(0)),
            },
            Theme::Timers if self.one_in(3) => "timer".into(),
            Theme::Timers => self.timer().into(),
            Theme::Motion => format!("round({}({subject}))", self.any(&["direction", "launch speed"])),
            Theme::Animation if self.one_in(2) => {
                format!("point {}({}, \"Tip\")", self.any(&["X", "Y"]), self.animated())
            }
            Theme::Animation => format!("animation frame({})", self.animated()),
            Theme::Solids => format!("solid({subject})"),
            Theme::Colours => format!("{}({subject})", self.any(&["opacity", "layer"])),
            Theme::Poses if self.one_in(4) => format!("int({}({subject}))", self.any(&["angle", "scale", "X scale"])),
            Theme::Poses => self.edge(),
            Theme::View if self.one_in(3) => {
                self.any(&["view offset X", "view offset Y", "int(view zoom * 10)"]).into()
            }
            Theme::Blending => self.blend(),
            Theme::View => self.any(&["view X", "view Y", "mouse X", "mouse Y", "level width", "level height"]).into(),
            Theme::Control | Theme::Freezing | Theme::Attaching => self.whole_place(),
            Theme::Rays => format!("int({})", self.question_of_obstacles()),
            Theme::Crowd => format!("{}(\"E\")", self.any(&["count", "selected count"])),
            Theme::Sound => "music volume".into(),
            Theme::NamedLoops => format!("loop index(\"l\" + str({}))", self.small()),
        }
    }

    /// One that can be negated.
    pub(super) fn condition_of(&mut self, theme: Theme) -> String {
        let subject = self.subject();
        match theme {
            Theme::Lists => {
                let (list, item) = self.list_and_item();
                format!("list {list} contains {item}")
            }
            Theme::Text if self.one_in(3) => {
                format!("{} {} {}", self.text_place(), self.any(&["=", "<>"]), self.word())
            }
            Theme::Text => format!("{} {} {}", self.text(2), self.comparison(), self.word()),
            Theme::Timers if self.one_in(3) => format!("every {} ms", self.any(&["20", "50", "g1 * 30", "0"])),
            Theme::Timers => format!("{} runs out", self.timer()),
            Theme::Motion if self.one_in(3) => format!("{subject} is outside the level"),
            Theme::Motion => {
                let verb = self.any(&["is leaving", "has left"]);
                format!("{subject} {verb} the level by the {}", self.any(&["left", "right", "top", "bottom"]))
            }
            Theme::Animation if self.one_in(3) => self.meeting(),
            Theme::Animation if self.one_in(4) => format!("animation of {subject} has finished"),
            Theme::Animation => {
                let state = self.any(&["is playing", "has finished"]);
                format!("animation {} of {} {state}", self.animation(), self.animated())
            }
            Theme::Solids => self.on_terrain(),
            Theme::Colours => match self.rng.u32(..4) {
                0 => format!("colour {} of {subject} touching {}", self.colour(), self.terrain()),
                1 => format!("colour {} of {subject} touching colour {}", self.colour(), self.colour()),
                _ => format!("{subject} touching colour {}", self.colour()),
            },
            Theme::Poses if self.one_in(3) => self.on_terrain(),
            Theme::Poses => self.meeting(),
            Theme::View if self.one_in(3) => format!("{subject} is outside the screen"),
            Theme::View => format!("mouse is over {subject}"),
            Theme::Crowd => self.test_of_crowd(),
            Theme::Freezing if self.has(Theme::Timers) && self.one_in(2) => format!("{} runs out", self.timer()),
            Theme::Freezing => format!("{subject} is frozen"),
            Theme::Attaching => self.test_of_attachment(),
            Theme::Rays => self.sight(),
            Theme::Control => match self.rng.u32(..6) {
                0 => format!("player releases {}", self.control()),
                1 => format!("player 2 {} left", self.any(&["presses", "releases"])),
                2 => format!("repeat while {} pressed", self.any(&["player 2 left", "key \"Z\"", "left mouse"])),
                3 => "game has ended".into(),
                _ => self.press(),
            },
            Theme::Numbers | Theme::Sound | Theme::NamedLoops | Theme::Blending => {
                format!("{} {} {}", self.whole_of(theme), self.comparison(), self.whole(0))
            }
        }
    }

    pub(super) fn action_of(&mut self, theme: Theme) -> String {
        if self.one_in(5) {
            let whole = self.whole_of(theme);
            return self.fold_into_global(&whole);
        }
        let subject = self.subject();
        match theme {
            Theme::Lists => self.action_on_lists(),
            Theme::Text if self.one_in(3) => format!("log {}", self.text(2)),
            Theme::Text => format!("set {} to left part({}, 12)", self.text_place(), self.text(2)),
            Theme::Numbers => format!("log {}", self.function_of_decimals()),
            Theme::Timers => format!("set {} to {}", self.timer(), self.small()),
            Theme::Motion => self.steering(),
            Theme::Animation => self.action_on_animations(),
            Theme::Solids => format!("set solid({subject}) to {}", self.rng.u32(..2)),
            Theme::Colours => match self.rng.u32(..6) {
                0 => format!("bring {subject} to front"),
                1 => format!("send {subject} to back"),
                2 => format!("set opacity({subject}) to {}", self.any(&["0", "50", "100"])),
                3 => format!("set layer({subject}) to {}", self.small()),
                _ => format!("set colour({subject}) to {}", self.colour()),
            },
            Theme::Poses if self.one_in(2) => format!("set angle({subject}) to {}", self.degrees()),
            Theme::Poses => {
                let scale = self.any(&["scale", "X scale", "Y scale"]);
                format!("set {scale}({subject}) to {}", self.any(&["2", "0.5", "1", "1.3", "-1", "0"]))
            }
            Theme::View => self.action_on_view(),
            Theme::Blending => self.action_of_blending(),
            Theme::Control => {
                let verb = self.any(&["ignore", "ignore", "restore"]);
                format!("{verb} control{}", self.any(&["", " of player 1", " of player 2"]))
            }
            Theme::Sound => self.action_on_sound(),
            Theme::Crowd => self.action_on_crowd(),
            Theme::Freezing => format!("{} {subject}", self.any(&["freeze", "unfreeze"])),
            Theme::Attaching => self.attachment(),
            Theme::Rays => self.action_among_obstacles(),
            Theme::NamedLoops if self.first_startable < ROUTINES && !self.one_in(3) => {
                // The highest of these names is no loop's.
                let further = self.small();
                let name = format!("\"l\" + str({} + abs({further}))", self.first_startable);
                format!("start fastloop({name}) {} times", self.rng.u32(..4))
            }
            Theme::NamedLoops => format!("stop fastloop(\"L\" + str({}))", self.small()),
        }
    }

    fn action_on_view(&mut self) -> String {
        let axis = self.any(&["X", "Y"]);
        match self.rng.u32(..6) {
            0 => format!("set view zoom to {}", self.any(&["2", "1.5", "0.75", "1", "0", "view zoom * 1.1"])),
            1 => format!("set view offset {axis} to {} mod 9", self.whole(0)),
            2 => format!("add {} mod 30 to view {axis}", self.whole(0)),
            _ => format!("centre view on {}, {} + 20", self.whole(0), self.whole_place()),
        }
    }

    fn timer(&mut self) -> &'static str {
        self.any(&["fuse(\"A\")", "fuse(\"B\")", "fuse(\"F\")", "pause(\"D\")"])
    }

    fn colour(&mut self) -> &'static str {
        self.any(&["#ff0000", "#00ff00", "#0000ff"])
    }

    /// Each family has a member with no animations.
    fn animated(&mut self) -> &'static str {
        self.any(&["\"A\"", "\"C\"", "\"C\"", "\"F\"", "\"G\""])
    }

    fn animation(&mut self) -> &'static str {
        self.any(&["\"Idle\"", "\"Flash\""])
    }

    fn action_on_animations(&mut self) -> String {
        let subject = self.animated();
        match self.rng.u32(..7) {
            0 => format!("restart animation of {subject}"),
            1 => format!("show frame {} of {subject}", self.small()),
            2 => format!("set animation speed({subject}) to {}", self.any(&["0", "2", "0.75", "-1"])),
            3 => format!("set gt to animation name({subject})"),
            4 => format!("play animation named {} on {}", self.any(&["gt", "\"FLA\" + \"sh\""]), self.subject()),
            _ => format!("play animation {} on {subject}", self.animation()),
        }
    }

    fn list_and_item(&mut self) -> (&'static str, String) {
        match self.rng.u32(..4) {
            0 => ("\"Words\"", self.word()),
            1 => ("\"Decimals\"", self.any(&["gd", "1", "-0.5", "d(\"B\")"]).into()),
            _ => ("\"Wholes\"", self.small()),
        }
    }

    fn whole_in_lists(&mut self) -> String {
        if self.one_in(2) {
            format!("item(\"Wholes\", {})", self.any(&["0", "2", "-1", "g1", "random(5)", "v(\"A\")"]))
        } else {
            format!("cell(\"Board\", {}, {})", self.small(), self.small())
        }
    }

    fn whole_of_lists(&mut self) -> String {
        let (list, item) = self.list_and_item();
        match self.rng.u32(..7) {
            4 => format!("int(cell(\"Depths\", {}, 1) * 4)", self.small()),
            0 => format!("item count({list})"),
            1 => format!("item index({list}, {item})"),
            2 => format!("int(item(\"Decimals\", {}) * grid width(\"Board\"))", self.small()),
            3 => format!("len(item(\"Words\", {}) + cell(\"Signs\", 1, {}))", self.small(), self.small()),
            _ => self.whole_in_lists(),
        }
    }

    fn action_on_lists(&mut self) -> String {
        let (list, item) = self.list_and_item();
        match self.rng.u32(..17) {
            0 | 1 => format!("append {item} to list {list}"),
            2 => format!("insert {item} at {} in list {list}", self.small()),
            3 => format!("remove item {} from list {list}", self.small()),
            4 | 5 | 13 => format!("{} list {list}", self.any(&["sort", "shuffle", "clear"])),
            14 => format!("add {} to cell(\"Depths\", {}, 1)", self.any(&["1", "gd"]), self.small()),
            15 => format!("fill grid \"Depths\" with {}", self.any(&["2", "gd"])),
            6 => format!("fill grid \"Board\" with {}", self.small()),
            7 => format!("set item({list}, {}) to {item}", self.small()),
            8 => format!("add {item} to item({list}, {})", self.small()),
            9 => format!("set cell(\"Signs\", {}, {}) to {}", self.small(), self.small(), self.word()),
            10 => format!("toggle {}", self.whole_in_lists()),
            11 => format!("subtract {} from {}", self.small(), self.whole_in_lists()),
            12 => format!("toggle item(\"Decimals\", {})", self.small()),
            _ => format!("set {} to {} mod 40", self.whole_in_lists(), self.whole(1)),
        }
    }

    fn speed(&mut self) -> &'static str {
        self.any(&["1", "2.5", "0.4", "-3", "30", "0"])
    }

    fn steering(&mut self) -> String {
        let subject = self.subject();
        let goal = if self.one_in(2) { self.subject().into() } else { format!("{}, 7.5", self.whole_place()) };
        match self.rng.u32(..7) {
            0 => format!("make {subject} look at {goal}"),
            1 | 2 => format!("move {subject} forward by {}", self.speed()),
            3 | 4 => format!("move {subject} toward {goal} by {}", self.speed()),
            5 => format!("set direction({subject}) to {}", self.degrees()),
            _ => format!("set launch speed({subject}) to {}", self.speed()),
        }
    }

    pub(super) fn launch(&mut self, object: &str) -> String {
        let start = format!("launch {object} from {}{}", self.subject(), self.offset());
        match self.rng.u32(..3) {
            0 => format!("{start} with speed {}", self.speed()),
            1 => format!("{start} with speed {} in direction {}", self.speed(), self.degrees()),
            _ => format!("{start} toward {} with speed {}", self.subject(), self.speed()),
        }
    }

    fn action_on_sound(&mut self) -> String {
        let file = self.any(&SOUND_FILES);
        match self.rng.u32(..9) {
            0 => format!("play sound \"{file}\""),
            1 => format!("play sound \"{file}\" at volume {} * 50", self.small()),
            2 | 3 => format!("play music \"{file}\""),
            4 => format!("play music \"{file}\" once"),
            5 => "stop music".into(),
            6 => "stop all sounds".into(),
            7 => format!("set music volume to {} * 40", self.small()),
            _ => "subtract 30 from music volume".into(),
        }
    }
}
