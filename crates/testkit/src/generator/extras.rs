//! Phrases that need no declarations of their own: timer events, pauses, channels, named values, rarer functions and
//! what is only for show.
//!
//! They come in events of their own at the sheet's end, by dice of their own, so the rest of a seed's sheet is the same
//! with them and without.

use super::{Generator, Kind, SOUND_FILES};

const NAMES: [&str; 7] = ["\"v\"", "\"D\"", "\"hp\"", "\"tag\"", "\"tag\"", "gt", "if(g0 > 0, \"mp\", \"fuse\")"];
const SUBJECTS: [&str; 5] = ["\"A\"", "\"B\"", "\"C\"", "\"F\"", "\"G\""];
const NUMBERS: [&str; 7] = ["0", "1", "2", "-3", "40", "(g1 mod 4)", "(frame mod 3)"];
const TEXTS: [&str; 5] = ["\"\"", "\"a\"", "\" é a,a \"", "\"aaa\"", "left part(gt, 9)"];

impl Generator {
    pub(super) fn extras(&mut self, seed: u64) {
        self.rng = fastrand::Rng::with_seed(seed.rotate_left(17) ^ 0x5eed);
        if self.kind == Kind::Long || !self.one_in(3) {
            return;
        }
        if self.one_in(3) {
            self.line("\nfade out 2 frames\nfade in 3 frames");
        }
        for _ in 0..self.rng.u32(3..8) {
            let condition = self.extra_condition();
            self.line(&format!("\n+ {condition}"));
            for _ in 0..self.rng.u32(1..4) {
                let action = self.extra_action();
                self.inside(&format!("- {action}"));
            }
        }
        if self.one_in(3) {
            self.line("\n+ frame = 3\n    - pause until left is pressed");
        }
    }

    fn timer_event(&mut self) -> &'static str {
        self.any(&["\"ring\"", "\"RING\"", "\"r\" + str(frame mod 2)", "\"r1\""])
    }

    fn extra_condition(&mut self) -> String {
        match self.rng.u32(..if self.kind == Kind::Alone { 6 } else { 9 }) {
            0 | 1 => format!("on timer event {}", self.timer_event()),
            2 => format!("repeat while right pressed\n+ every {} ms on its own clock", self.any(&["0", "30", "50"])),
            3 => format!("value named({}, {}) < 2", self.any(&SUBJECTS), self.any(&NAMES)),
            6 => format!("NEGATE: channel {} is playing", self.any(&NUMBERS)),
            7 => format!("NEGATE: sound \"{}\" is playing", self.any(&SOUND_FILES)),
            8 => "NEGATE: any sound is playing".into(),
            _ => "always".into(),
        }
    }

    fn extra_action(&mut self) -> String {
        match self.rng.u32(..if self.kind == Kind::Alone { 6 } else { 8 }) {
            0 => self.action_on_timer_events(),
            1 => self.action_on_named_values(),
            2 | 3 => format!("log {}", self.rarer_function()),
            4 | 5 => self.action_for_show(),
            _ => self.action_on_channels(),
        }
    }

    fn action_on_timer_events(&mut self) -> String {
        let (name, time) = (self.timer_event(), self.any(&["0", "20", "45.5"]));
        match self.rng.u32(..5) {
            0 => format!("cancel timer event {name}"),
            1 | 2 => format!("fire timer event {name} after {time} ms"),
            _ => format!("fire timer event {name} every {time} ms, {} times", self.any(&NUMBERS)),
        }
    }

    fn action_on_named_values(&mut self) -> String {
        let place = format!("({}, {})", self.any(&SUBJECTS), self.any(&NAMES));
        match self.rng.u32(..6) {
            0 => format!("set value named{place} to {} * 0.75", self.any(&NUMBERS)),
            1 => format!("subtract {} from value named{place}", self.any(&NUMBERS)),
            2 => format!("toggle value named{place}"),
            3 => format!("set text named{place} to {}", self.any(&TEXTS)),
            4 => format!("add \"x\" to text named{place}"),
            _ => format!("log text named{place}"),
        }
    }

    fn rarer_function(&mut self) -> String {
        let [a, b] = [self.any(&NUMBERS), self.any(&NUMBERS)];
        let [text, part] = [self.any(&TEXTS), self.any(&TEXTS)];
        match self.rng.u32(..12) {
            0..=2 => format!("{}({a} * 1.5)", self.any(&["atan", "exp", "ln", "log10"])),
            3..=5 => format!("{}({a}, bitnot({b}))", self.any(&["bitand", "bitor", "bitxor"])),
            6 | 7 => format!("{}({a} * 7)", self.any(&["hex", "binary"])),
            8 => format!("rounded text({a} / 8.0, {b} mod 5)"),
            9 => format!("find next({text}, {part}, {a})"),
            10 => format!("find last({text}, {part})"),
            _ => format!("trim({text})"),
        }
    }

    fn action_for_show(&mut self) -> String {
        let subject = self.any(&SUBJECTS);
        match self.rng.u32(..9) {
            0 => format!("paste {subject} into background"),
            1 => "clear pasted pictures".into(),
            2 => format!("set background colour to rgb({} * 9, 300, frame)", self.any(&NUMBERS)),
            3 => format!("set tint({subject}) to {}", self.any(&["#ffff00", "rgb(0, 255, g1 * 300)"])),
            4 => format!("restore colours of {subject}"),
            5 => format!("{} pointer", self.any(&["hide", "show"])),
            _ => format!("put {subject} {} {}", self.any(&["in front of", "behind"]), self.any(&SUBJECTS)),
        }
    }

    fn action_on_channels(&mut self) -> String {
        let (file, channel) = (self.any(&SOUND_FILES), self.any(&NUMBERS));
        match self.rng.u32(..6) {
            0 => format!("play sound \"{file}\" {} times on channel {channel}", self.any(&NUMBERS)),
            1 => format!("loop sound \"{file}\" on channel {channel}"),
            2 => format!("stop channel {channel}"),
            3 => format!("stop sound \"{file}\""),
            4 => format!("set channel volume({channel}) to {} * 30", self.any(&NUMBERS)),
            _ => format!("log channel volume({channel})"),
        }
    }
}
