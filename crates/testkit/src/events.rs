//! Random events, and the things and levels that they act on.

use crate::Generator;
use crate::clauses::ROUTINES;
use fastrand::Rng;

const DECLARATIONS: &str = r#"screen 48 x 48
global g0
global g1 = 1
global g2 = -2
global gd = 0.5
global gt = ""

family "F"
    value hp = 2
end family

family "G"
    value mp
end family

object "A" 8 x 6
    in family "F"
    value v = 1
    value d = 0.0
end object

object "B" 9 x 9
    shape circle
    in family "F"
    in family "G"
    value d = 1.5
    value v
end object

object "C"
    ink c #ff0000
    scale 2
    hot spot 2, 3
    |c..c|
    |ccc.|
    in family "G"
    value v = 3
    value d = -1.0
end object

object "D" 4 x 12
    value v
    value d = 0.25
end object

backdrop "Ramp" 16 x 16
    shape slope up
end backdrop

backdrop "Shelf" 20 x 2
    platform
end backdrop
"#;

pub(crate) fn sheet(rng: Rng) -> String {
    let mut generator =
        Generator { rng, text: DECLARATIONS.to_owned(), first_startable: 0, in_repeat: false, has_parameter: false };
    ["First", "Second"].into_iter().for_each(|name| generator.level(name));
    generator.plain_events();
    generator.line("\ngroup \"One\"");
    generator.plain_events();
    let start = generator.any(&["", " inactive", " in level \"Second\""]);
    generator.line(&format!("\ngroup \"Two\"{start}"));
    generator.plain_events();
    generator.routines();
    generator.line("\nend group\n\nend group");
    generator.routines();
    generator.text
}

impl Generator {
    fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    fn clause(&mut self, mark: &str, depth: usize, words: &str) {
        self.line(&format!("{}{} {words}", "    ".repeat(depth - 1 + usize::from(mark == "-")), mark.repeat(depth)));
    }

    /// With none, one, a few or many of each object, as the machine treats those differently.
    fn level(&mut self, name: &str) {
        self.line(&format!(
            "\nlevel \"{name}\"\n    place \"Ramp\" at -4, 10 size 40 x 20\n    place \"Shelf\" at 5, 8"
        ));
        let mut objects: Vec<_> =
            "ABCD".chars().flat_map(|name| vec![name; self.any(&[0, 1, 1, 2, 3, 7, 11])]).collect();
        self.rng.shuffle(&mut objects);
        for name in objects {
            let (x, y, v) = (self.rng.i32(-5..35), self.rng.i32(-5..30), self.rng.i32(0..5));
            self.line(&format!("    place \"{name}\" at {x}, {y} with v = {v}"));
        }
        self.line("end level");
    }

    fn plain_events(&mut self) {
        self.first_startable = 0;
        if self.one_in(2) {
            let trigger = if self.one_in(2) { "start of level".into() } else { self.press() };
            self.event(1, Some(trigger));
        }
        self.event(1, Some("always".into()));
        for _ in 0..self.rng.u32(..3) {
            let head = self.one_in(4).then(|| "else".into());
            self.event(1, head.or(Some("always".into())));
        }
    }

    fn routines(&mut self) {
        for id in 0..ROUTINES {
            self.first_startable = id + 1;
            let each = format!("on each {} in loop \"E{id}\"", ["\"A\"", "\"F\"", "\"G\""][id]);
            for trigger in [format!("on loop \"L{id}\""), each, format!("on call \"C{id}\" with n")] {
                if self.one_in(2) {
                    self.has_parameter = trigger.starts_with("on call");
                    self.event(1, Some(trigger));
                }
            }
            self.has_parameter = false;
        }
    }

    fn event(&mut self, depth: usize, head: Option<String>) {
        let outer = (self.in_repeat, self.first_startable);
        if depth == 1 {
            self.line("");
        }
        // With `OR`, a press at the head would no longer be a trigger.
        let may_split = !head.as_ref().is_some_and(|head| head.starts_with("player"));
        let head = head.unwrap_or_else(|| self.condition());
        self.clause("+", depth, &head);
        self.conditions(depth, may_split);
        for _ in 0..self.rng.u32(1..4) {
            let action = self.action();
            self.clause("-", depth, &action);
        }
        if self.one_in(4) {
            self.creation(depth + 1);
        }
        for child in 0..if depth < 3 && self.one_in(3) { self.rng.u32(1..4) } else { 0 } {
            let head = (child > 0 && self.one_in(3)).then(|| "else".into());
            self.event(depth + 1, head);
        }
        (self.in_repeat, self.first_startable) = outer;
    }

    fn conditions(&mut self, depth: usize, may_split: bool) {
        let or = (may_split && self.one_in(5)).then(|| self.any(&["OR", "OR (logical)"]));
        for at in 0..if or.is_some() { self.rng.u32(2..5) } else { self.rng.u32(..3) } {
            if let Some(or) = or.filter(|_| at == 1 || at > 1 && self.rng.bool()) {
                self.clause("+", depth, or);
            }
            let words =
                if or.is_none() && !self.in_repeat && self.one_in(4) { self.repeat() } else { self.condition() };
            self.clause("+", depth, &words);
        }
    }

    fn repeat(&mut self) -> String {
        let words = match self.rng.u32(..4) {
            0 => format!("repeat {} mod 4 times", self.whole(0)),
            1 => format!("while repeat index < min(3, v({}))", self.object()),
            _ => format!("for each {}", self.subject()),
        };
        (self.in_repeat, self.first_startable) = (true, self.first_startable.max(ROUTINES - 1));
        words
    }

    fn creation(&mut self, depth: usize) {
        let object = self.object();
        self.clause("+", depth, &format!("count({object}) < 14"));
        let position = match self.one_in(2) {
            true => format!("{} mod 30, {}", self.whole(0), self.rng.i32(0..30)),
            false => format!("3, -2 from {}", self.subject()),
        };
        self.clause("-", depth, &format!("create {object} at {position}"));
        let action = self.action();
        self.clause("-", depth, &action);
    }
}
