//! Random events: their groups, triggers, conditions and children.

use super::features::NEW_RATION;
use super::locals::{RESULTS, Scope, TEXT_RESULT};
use super::{EACH_SUBJECTS, Generator, Kind, ROUTINES, Theme};
use fastloop_program::Type;

/// It is outside every group, so the loop always stops.
const OPEN_LOOP: &str = r#"
+ on loop "Open"
+ loop index("Open") > g1 mod 3
    - stop fastloop("Open")
    - add 1 to g2"#;

/// Much work in few steps and little time.
const TOIL: &str = "
+ repeat 20 times
+ len(pad(0, 1000000)) = 0
    - do nothing";

impl Generator {
    pub(super) fn events(&mut self) {
        if self.features.any() {
            self.line(NEW_RATION);
        }
        if !self.is_left_out() {
            self.themed_event();
        }
        self.group_for_each(0);
        self.plain_events();
        self.line("\ngroup \"One\"");
        if self.features.turns {
            self.group_for_each(1);
        } else {
            self.plain_events();
        }
        let start = self.any(&["", " inactive", " in level \"Second\""]);
        self.line(&format!("\ngroup \"Two\"{start}"));
        self.plain_events();
        if !self.features.turns && self.kind != Kind::Small {
            self.routines();
        }
        self.line("\nend group\n\nend group");
        if self.kind == Kind::Small {
            self.first_startable = 0;
            self.event(1, "always");
        }
        self.routines();
        self.line(OPEN_LOOP);
        if self.features.locals {
            self.line(TEXT_RESULT);
        }
        if self.features.phrases {
            self.phrases();
        }
        if self.has(Theme::Crowd) {
            self.crowd_events();
        }
        if self.has(Theme::Control) {
            // Chance alone seldom gets this tested.
            self.line("\n+ game has ended\n    - add 1 to g2");
        }
    }

    pub(super) fn is_left_out(&mut self) -> bool {
        self.kind == Kind::Small && !self.one_in(3)
    }

    pub(super) fn clause(&mut self, mark: &str, depth: usize, words: &str) {
        let indent = "    ".repeat(if mark == "-" { depth } else { depth - 1 });
        let words = self.with_self(words);
        self.line(&format!("{indent}{} {words}", mark.repeat(depth)));
    }

    /// Most events seldom run, and a theme has many phrases.
    pub(super) fn themed_event(&mut self) {
        self.first_startable = if self.scope.own.is_some() { ROUTINES - 1 } else { 0 };
        self.line("\n+ every 2 frames");
        for theme in self.themes.clone() {
            let has_many = matches!(theme, Theme::Lists | Theme::Blending | Theme::View | Theme::Rays);
            let count = if has_many && self.scope.own.is_none() { 4 } else { 1 };
            for _ in 0..count {
                let action = self.action_of(theme);
                self.clause("-", 1, &action);
            }
        }
        self.clause("-", 1, "do nothing");
        if self.has(Theme::Attaching) && self.scope.own.is_none() {
            self.events_of_partners();
        }
        if self.has(Theme::Control) {
            let press = self.press();
            self.event(1, &press);
        }
    }

    pub(super) fn plain_events(&mut self) {
        self.first_startable = usize::from(self.scope.own.is_some());
        if self.kind == Kind::Small {
            if !self.is_left_out() {
                self.event(1, "always");
            }
            return;
        }
        if self.one_in(2) {
            let trigger = if self.one_in(2) {
                self.any(&["start of level", "after all other events"]).into()
            } else {
                self.press()
            };
            self.event(1, &trigger);
        }
        self.event(1, "always");
        for _ in 0..self.rng.u32(..if self.features.any() { 2 } else { 3 }) {
            let head = if self.one_in(4) { "else" } else { "always" };
            self.event(1, head);
        }
        if self.kind == Kind::Long && self.scope.own.is_none() {
            self.line(TOIL);
        }
    }

    pub(super) fn routines(&mut self) {
        let chances = if self.kind == Kind::Small { 6 } else { 2 };
        for (id, subject) in EACH_SUBJECTS.into_iter().enumerate() {
            self.first_startable = if self.scope.own.is_some() { ROUTINES } else { id + 1 };
            if self.one_in(chances) {
                self.event(1, &format!("on loop \"L{id}\""));
            }
            if self.one_in(chances) {
                self.event(1, &format!("on each {subject} in loop \"E{id}\""));
            }
            if self.one_in(chances) {
                let own = self.scope.own;
                self.scope =
                    Scope { own, locals: vec![("n", Type::Whole)], result: Some(RESULTS[id]), ..Scope::default() };
                self.event(1, &format!("on call \"C{id}\" with n"));
                self.scope = Scope { own, ..Scope::default() };
            }
        }
    }

    pub(super) fn event(&mut self, depth: usize, head: &str) {
        let was_in_repeat = self.in_repeat;
        let was_startable = self.first_startable;
        let outer = self.scope.clone();
        if depth == 1 {
            self.line("");
        } else {
            self.scope.first_of_event = self.scope.locals.len();
        }
        self.clause("+", depth, head);
        let is_rationed = depth == 1 && self.features.any() && self.one_in(3);
        if is_rationed {
            self.line("+ ration > 0");
            self.scope.is_rationed = true;
            self.first_startable = 0;
        }
        // With `OR`, a press at the head would no longer be a trigger.
        if !head.starts_with("player") && !is_rationed && self.one_in(5) {
            self.blocks(depth);
        } else {
            self.conditions(depth);
        }
        if is_rationed {
            self.clause("-", depth, "subtract 1 from ration");
        }
        for _ in 0..self.rng.u32(1..if self.features.any() { 5 } else { 4 }) {
            let action = self.action();
            self.clause("-", depth, &action);
        }
        if let Some(log) = self.log_of_locals() {
            self.clause("-", depth, &log);
        }
        if self.one_in(4) {
            self.creation(depth + 1);
        }
        let children =
            if depth < 3 && self.one_in(if self.features.any() { 5 } else { 3 }) { self.rng.u32(1..4) } else { 0 };
        for child in 0..children {
            let head = if child > 0 && self.one_in(3) { "else".into() } else { self.condition() };
            self.event(depth + 1, &head);
        }
        self.in_repeat = was_in_repeat;
        self.first_startable = was_startable;
        self.scope = outer;
    }

    fn conditions(&mut self, depth: usize) {
        for _ in 0..self.rng.u32(..3) {
            let words = if !self.in_repeat && self.one_in(4) { self.repeat() } else { self.condition() };
            self.clause("+", depth, &words);
        }
    }

    pub(super) fn blocks(&mut self, depth: usize) {
        let or = self.any(&["OR", "OR (logical)"]);
        for at in 0..self.rng.u32(2..5) {
            if at == 1 || at > 1 && self.rng.bool() {
                self.clause("+", depth, or);
            }
            let words = self.condition();
            self.clause("+", depth, &words);
        }
    }

    fn repeat(&mut self) -> String {
        let words = match self.rng.u32(..4) {
            _ if self.features.phrases && self.one_in(4) => self.while_of_own_condition(),
            0 => format!("repeat {} mod 4 times", self.whole(0)),
            1 => format!("while repeat index < min(3, v({}))", self.object()),
            _ => format!("for each {}", self.subject()),
        };
        self.in_repeat = true;
        self.first_startable = self.first_startable.max(ROUTINES - 1);
        words
    }

    /// A child of its own, whose condition keeps the instances few.
    fn creation(&mut self, depth: usize) {
        let object = self.object();
        let (outer, was_in_repeat) = (self.scope.clone(), self.in_repeat);
        self.scope.first_of_event = self.scope.locals.len();
        self.line(&format!("{}{} count({object}) < 14", "    ".repeat(depth - 1), "+".repeat(depth)));
        let words = if self.has(Theme::Motion) && !self.one_in(4) {
            self.launch(object)
        } else if self.one_in(2) {
            format!("create {object} at {} mod 30, {}{}", self.whole(0), self.rng.i32(0..30), self.settings())
        } else {
            format!("create {object} at 3, -2 from {}{}", self.subject(), self.settings())
        };
        self.clause("-", depth, &words);
        let action = self.action();
        self.clause("-", depth, &action);
        (self.scope, self.in_repeat) = (outer, was_in_repeat);
    }
}
