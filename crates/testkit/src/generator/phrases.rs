//! A sheet's own conditions and actions.

use super::locals::Scope;
use super::{Generator, ROUTINES};
use fastloop_program::Type;

struct Phrase {
    /// `@` is the place for the object.
    words: &'static str,
    /// It is declared once for each of these.
    owners: &'static [&'static str],
    /// What a use may name.
    users: &'static [&'static str],
}

const F: &[&str] = &["\"A\"", "\"B\"", "\"F\""];
const G: &[&str] = &["\"B\"", "\"C\"", "\"G\""];
const PARAMETERS: [(&str, Type); 3] = [("n", Type::Whole), ("r", Type::Decimal), ("s", Type::Text)];

/// A body uses only those further down.
const CONDITIONS: [Phrase; 5] = [
    Phrase { words: "@ is ready", owners: &["\"F\"", "\"A\"", "\"D\""], users: &["\"A\"", "\"B\"", "\"F\"", "\"D\""] },
    Phrase { words: "all seems calm", owners: &[], users: &[] },
    Phrase { words: "@ is beyond {n}", owners: &["\"G\""], users: G },
    Phrase { words: "@ suits {s} near {r}", owners: &["\"C\""], users: &["\"C\""] },
    Phrase { words: "{n} seems lucky", owners: &[], users: &[] },
];

const ACTIONS: [Phrase; 4] = [
    Phrase { words: "nudge @ by {n}", owners: &["\"F\"", "\"B\""], users: F },
    Phrase { words: "brand @ as {s} at {r}", owners: &["\"G\""], users: G },
    Phrase { words: "rouse @", owners: &["\"D\""], users: &["\"D\""] },
    Phrase { words: "tidy up {n}", owners: &[], users: &[] },
];

/// These end a `while`.
const COUNTING: &str = r#"
condition "F" lasts for {n}
+ n < min(3, hp)
end condition

condition {n} seems late
+ n > 2
+ OR
+ n > g1
end condition"#;

/// Whether only some objects can stand in the clause.
pub(super) fn is_use(clause: &str) -> bool {
    let words = ["is ready", "is beyond", " suits ", "descends", "lasts for", "nudge", "brand", "rouse"];
    words.iter().any(|word| clause.contains(word))
}

impl Generator {
    pub(super) fn phrases(&mut self) {
        self.line(COUNTING);
        self.recursive_condition();
        for (at, phrase) in CONDITIONS.iter().enumerate() {
            self.declare("condition", phrase, |generator| {
                generator.scope.first_usable_condition = at + 1;
                generator.condition_body();
            });
        }
        for phrase in &ACTIONS {
            self.declare("action", phrase, Generator::action_body);
        }
    }

    fn declare(&mut self, role: &str, phrase: &Phrase, mut body: impl FnMut(&mut Self)) {
        for at in 0..phrase.owners.len().max(1) {
            let own = phrase.owners.get(at).copied();
            self.line(&format!("\n{role} {}", phrase.words.replace('@', own.unwrap_or_default())));
            let mut locals = PARAMETERS.to_vec();
            locals.retain(|(name, _)| phrase.words.contains(&format!("{{{name}}}")));
            self.scope = Scope { own, locals, is_in_body: true, ..Scope::default() };
            body(self);
            self.scope = Scope::default();
            self.line(&format!("end {role}"));
        }
    }

    fn recursive_condition(&mut self) {
        let phrase = Phrase { words: "@ descends {n}", owners: &["\"F\""], users: F };
        self.declare("condition", &phrase, |generator| {
            generator.scope.first_usable_condition = CONDITIONS.len();
            let negation = generator.any(&["", "NEGATE: "]);
            generator.line(&format!("+ n > 0\n+ {negation}self descends n - 1\n+ OR\n+ n < 2"));
            let words = generator.condition();
            generator.clause("+", 1, &words);
        });
    }

    fn condition_body(&mut self) {
        if self.one_in(2) {
            return self.blocks(1);
        }
        for _ in 0..self.rng.u32(1..3) {
            let words = self.condition();
            self.clause("+", 1, &words);
        }
    }

    fn action_body(&mut self) {
        self.first_startable = ROUTINES;
        self.event(1, "always");
        if self.one_in(2) {
            let head = self.any(&["always", "always", "else"]);
            self.event(1, head);
        }
    }

    fn use_of(&mut self, phrase: &Phrase) -> String {
        let mut words = phrase.words.to_owned();
        if !phrase.users.is_empty() {
            let is_covered = self.scope.own.is_some_and(|own| phrase.users.contains(&own));
            let user = if is_covered && !self.one_in(3) { "self" } else { self.any(phrase.users) };
            words = words.replace('@', user);
        }
        for (name, kind) in PARAMETERS {
            words = words.replace(&format!("{{{name}}}"), &self.value_of(kind));
        }
        words
    }

    /// `None` in the body of the last.
    pub(super) fn own_condition(&mut self) -> Option<String> {
        let phrase = self.rng.choice(&CONDITIONS[self.scope.first_usable_condition..])?;
        if self.one_in(6) {
            return Some(format!("{} descends {} mod 4", self.any(F), self.whole(0)));
        }
        Some(self.use_of(phrase))
    }

    pub(super) fn own_action(&mut self) -> String {
        let phrase = &ACTIONS[self.rng.usize(..ACTIONS.len())];
        self.use_of(phrase)
    }

    pub(super) fn while_of_own_condition(&mut self) -> String {
        if self.one_in(2) {
            return "while NEGATE: repeat index seems late".into();
        }
        format!("while {} lasts for repeat index", self.any(F))
    }
}
