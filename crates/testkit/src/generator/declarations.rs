//! The things and levels that generated events act on.

use super::{Generator, Theme};

const GLOBALS: &str = r#"global g0
global g1 = 1
global g2 = -2
global gd = 0.5
global gt = """#;

const LISTS: &str = r#"list "Wholes" = 3, 1, 2, 1
list "Decimals" of decimals
list "Words" = "b", "a", "é"
grid "Board" 3 x 2 = 1
grid "Depths" 2 x 2 = 0.25
grid "Signs" 2 x 3 = """#;

const INKS: &str = "ink r #ff0000\nink g #00ff00\nink b #0000ff";

/// Some frames are of another size than their thing.
const ANIMATIONS_OF_A: &str = r#"animation "Idle" speed 30
|rrgg.b|bb....|
|rrgg.b|bbggrr|
|rr...b|..ggrr|
animation "Flash" speed 60 once
|gggggggggg|r.r.r.r.r.|
|g........g|bbbbbbbbbb|
frame 2 hot spot 1, -2 point "Tip" at 9, 0 for 30 ms
point "Tip" at 7, 1"#;

const ANIMATIONS_OF_C: &str = r#"animation "Idle" speed 25
|r..g|.bb.|g..r|
|rrg.|b..b|.grr|
frame 3 point "Tip" at 1, 3
animation "Flash" speed 40 once
|bb|r.|
|gg|r.|
|.r|rg|"#;

const LAMP: &str = r#"animation "Glow" speed 30
|rrr.gg|ggg.bb|bbb...|
|rrr.gg|.gg.bb|bbbrrr|
|r.....|ggg..b|...rrr|
scale 3"#;

impl Generator {
    pub(super) fn declarations(&mut self) {
        self.line("screen 48 x 48");
        if self.one_in(3) {
            self.line("rate 25");
        }
        self.line(GLOBALS);
        if self.features.any() {
            self.line(super::features::RATION_GLOBAL);
        }
        if self.has(Theme::Blending) {
            self.line(super::blending::CONSTANTS);
        }
        if self.has(Theme::Lists) {
            self.line(LISTS);
        }
        self.families();
        self.objects();
        if self.has(Theme::Crowd) {
            self.crowd_object();
        }
        self.backdrops();
        for name in ["First", "Second", "Third"] {
            self.level(name);
        }
    }

    pub(super) fn inside(&mut self, lines: &str) {
        for line in lines.lines() {
            self.line(&format!("    {line}"));
        }
    }

    fn inside_for(&mut self, theme: Theme, choices: &[&str]) {
        if self.has(theme) {
            let lines = self.any(choices);
            self.inside(lines);
        }
    }

    fn families(&mut self) {
        self.line("\nfamily \"F\"");
        self.inside("value hp = 2");
        self.inside_for(Theme::Timers, &["timer fuse = 2", "timer fuse"]);
        self.line("end family\n\nfamily \"G\"");
        self.inside("value mp");
        self.inside_for(Theme::Text, &["value tag = \"g\""]);
        self.inside_for(Theme::Blending, &["", "in family \"H\""]);
        self.line("end family\n\nfamily \"H\"");
        self.inside("value mp = 3 - 2");
        self.line("end family");
    }

    fn objects(&mut self) {
        self.line("\nobject \"A\" 8 x 6");
        self.inside("in family \"F\"\nvalue v = 1\nvalue d = 0.0");
        self.inside_for(Theme::Colours, &["colour #00ff00"]);
        if self.has(Theme::Animation) {
            self.inside(INKS);
            self.inside(ANIMATIONS_OF_A);
        }
        self.inside_for(Theme::Poses, &["", "hot spot 4, 3", "hot spot -2, 9"]);
        self.inside_for(Theme::Solids, &["", "solid", "solid platform"]);

        self.line("end object\n\nobject \"B\" 9 x 9");
        let shape = self.any(&["shape circle", "shape circle", "shape polygon 0,0 9,2 3,4 9,9 1,7"]);
        self.inside(shape);
        self.inside("in family \"F\"\nin family \"G\"\nvalue d = 1.5\nvalue v");
        self.inside_for(Theme::Colours, &["colour #0000ff", "colour #ff0000\ninvisible"]);
        self.inside_for(Theme::Poses, &["", "hot spot 4, 4", "mask 5 x 7 at 1, 2", "mask circle 6 x 4 fixed"]);
        self.inside_for(Theme::Solids, &["", "solid ladder"]);

        self.line("end object\n\nobject \"C\"");
        self.inside(INKS);
        self.inside("scale 2\nhot spot 2, 3\n|r..g|\n|rbb.|\nin family \"G\"\nvalue v = 3\nvalue d = -1.0");
        self.inside_for(Theme::Animation, &[ANIMATIONS_OF_C]);
        self.inside_for(Theme::Animation, &["", "", "frame 2 mask 3 x 5 at -1, 1", "frame 1 mask polygon 0,0 6,2 1,7"]);
        self.inside_for(Theme::Animation, &["", "mask follows picture", "mask follows picture", "mask 4 x 3"]);
        self.inside_for(Theme::Solids, &["", "solid"]);

        self.line("end object\n\nobject \"D\" 4 x 12");
        self.inside("value v\nvalue d = 0.25");
        self.inside_for(Theme::Timers, &["timer pause = 3"]);
        self.inside_for(Theme::Colours, &["colour #ff0000"]);
        self.inside_for(Theme::Solids, &["solid", "solid platform"]);
        if !self.has(Theme::Solids) {
            self.inside_for(Theme::Rays, &["", "solid"]);
        }
        self.inside_for(Theme::View, &["", "fixed to screen"]);
        self.line("end object");
    }

    fn backdrops(&mut self) {
        self.line("\nbackdrop \"Ramp\" 16 x 16");
        self.inside("shape slope up");
        self.inside_for(Theme::Colours, &["colour #ff0000", "colour #00ff00\nopacity 0"]);
        self.line("end backdrop\n\nbackdrop \"Shelf\" 20 x 2");
        self.inside("platform");
        self.line("end backdrop\n\nbackdrop \"Rope\" 3 x 30");
        self.inside("shape circle\nladder");
        self.line("end backdrop");
        if self.has(Theme::Colours) {
            self.line("\nbackdrop \"Lamp\"");
            self.inside(INKS);
            if self.one_in(3) {
                self.inside("|rgbrgbrg|\n|b......r|");
            }
            self.inside(LAMP);
            self.inside_for(Theme::Colours, &["scenery", "scenery", "obstacle", "parallax 0.5"]);
            self.line("end backdrop");
        }
    }

    /// With none, one, a few or many of each object, as the machine treats those differently.
    fn level(&mut self, name: &str) {
        self.line(&format!("\nlevel \"{name}\""));
        self.inside_for(Theme::View, &["size 70 x 60", "size 90 x 30", ""]);
        self.inside("place \"Ramp\" at -4, 10 size 40 x 20\nplace \"Shelf\" at 5, 8\nplace \"Rope\" at 24, -3");
        self.inside_for(Theme::Colours, &["place \"Lamp\" at 3, 2", "place \"Lamp\" at -5, 6 size 40 x 13"]);
        let mut objects = Vec::new();
        for name in ["A", "B", "C", "D"] {
            // Turns and uses multiply the steps.
            let counts = if self.features.turns || self.features.phrases {
                [0, 1, 1, 2, 2, 3, 7]
            } else {
                [0, 1, 1, 2, 3, 7, 11]
            };
            objects.extend(vec![name; self.any(&counts)]);
        }
        self.rng.shuffle(&mut objects);
        for name in objects {
            let mut line = format!("place \"{name}\" at {}, {}", self.rng.i32(-5..35), self.rng.i32(-5..30));
            line += &format!(" with v = {}", self.rng.i32(0..5));
            line += match self.theme_one_in(2) {
                Some(Theme::Poses) => self.any(&[", angle = 30", ", scale = 1.5", ", angle = 90, X flip = 1"]),
                Some(Theme::Motion) => self.any(&[", direction = 200", ", launch speed = 1.5"]),
                _ => "",
            };
            self.inside(&line);
        }
        if self.has(Theme::Crowd) {
            self.place_crowd();
        }
        self.line("end level");
    }
}
