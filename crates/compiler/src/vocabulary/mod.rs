//! Every condition, action and built-in expression, each declared once.
//!
//! A [`Phrase`] holds its spellings, its help and its lowering. The compiler, the formatter,
//! completion, the editor's picker and the reference all read it from here.

mod actions;
mod attaching;
pub(crate) mod blending;
mod changes;
mod colours;
mod conditions;
mod controls;
mod creating;
mod expressions;
mod lists;
mod locals;
mod looks;
mod maths;
mod movement;
mod obstacles;
mod own;
mod own_uses;
mod parsed;
mod points;
mod recognise;
mod reference;
pub(crate) mod repair;
mod slots;
mod sound;
mod text;
mod time;

pub use own::{OwnPhrase, OwnPhrases};
pub use own_uses::OwnReading;
pub(crate) use own_uses::{Choice, Fits};
pub(crate) use parsed::{KEYWORDS, ParsedClause};
pub use recognise::{Recognised, lone_control, recognise};
pub use reference::reference;
pub(crate) use slots::Slots;

use crate::meaning::Meaning;
use crate::resolve::Resolved;
use crate::symbols::with_name_key;
use fastloop_program::name_key;
use fastloop_syntax::{Pattern, Role};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

pub struct Phrase {
    pub category: &'static str,
    pub help: &'static str,
    spellings: &'static [&'static str],
    /// One for each spelling. All have the same slots in the same order.
    patterns: Vec<Pattern>,
    kind: PhraseKind,
    lower: Lower,
}

#[derive(Clone, Copy, PartialEq)]
enum PhraseKind {
    Plain,
    Settable,
    Trigger,
}

type Lower = fn(&mut Slots<'_, '_>) -> Resolved<Meaning>;

/// Collects phrases under headings. Where two could match one line, the earlier is tried first.
#[derive(Default)]
struct Section {
    category: &'static str,
    phrases: Vec<Phrase>,
}

impl Section {
    fn category(&mut self, category: &'static str) {
        self.category = category;
    }

    /// The first spelling is the proper one.
    fn add(&mut self, spellings: &'static [&'static str], help: &'static str, lower: Lower) {
        self.add_of_kind(PhraseKind::Plain, spellings, help, lower);
    }

    fn add_settable(&mut self, spellings: &'static [&'static str], help: &'static str, lower: Lower) {
        self.add_of_kind(PhraseKind::Settable, spellings, help, lower);
    }

    fn add_trigger(&mut self, spellings: &'static [&'static str], help: &'static str, lower: Lower) {
        self.add_of_kind(PhraseKind::Trigger, spellings, help, lower);
    }

    fn add_of_kind(&mut self, kind: PhraseKind, spellings: &'static [&'static str], help: &'static str, lower: Lower) {
        let patterns = spellings.iter().map(|spelling| Pattern::new(spelling)).collect();
        self.phrases.push(Phrase { category: self.category, help, spellings, patterns, kind, lower });
    }

    fn collect(declare: fn(&mut Section)) -> Vec<Phrase> {
        let mut section = Section::default();
        declare(&mut section);
        section.phrases
    }
}

static CONDITIONS: LazyLock<Vec<Phrase>> = LazyLock::new(|| Section::collect(conditions::declare));
static ACTIONS: LazyLock<Vec<Phrase>> = LazyLock::new(|| Section::collect(actions::declare));
static BUILT_INS: LazyLock<Vec<Phrase>> = LazyLock::new(|| Section::collect(expressions::declare));

pub fn phrases(role: Role) -> &'static [Phrase] {
    match role {
        Role::Condition => &CONDITIONS,
        Role::Action => &ACTIONS,
    }
}

/// The functions, properties and bare names that an expression can use.
pub fn built_ins() -> impl Iterator<Item = &'static Phrase> {
    BUILT_INS.iter()
}

/// By any of its spellings.
pub fn built_in(name: &str) -> Option<&'static Phrase> {
    static BY_NAME: LazyLock<FxHashMap<String, &'static Phrase>> = LazyLock::new(|| {
        built_ins()
            .flat_map(|phrase| {
                phrase.spellings.iter().map(move |spelling| (name_key(before_bracket(spelling)), phrase))
            })
            .collect()
    });
    with_name_key(name, |key| BY_NAME.get(key).copied())
}

fn before_bracket(spelling: &'static str) -> &'static str {
    spelling.split('(').next().unwrap_or(spelling)
}

/// Each is declared once, so it is equal only to itself.
impl PartialEq for Phrase {
    fn eq(&self, other: &Phrase) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Phrase {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.spellings[0])
    }
}

impl Phrase {
    /// The proper spelling.
    pub fn pattern(&self) -> &Pattern {
        &self.patterns[0]
    }

    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// A built-in's proper name, without its brackets.
    pub fn name(&self) -> &'static str {
        before_bracket(self.spellings[0])
    }

    /// How it is written, with placeholders and without its optional parts.
    pub fn usage(&self) -> String {
        self.pattern().usage(false)
    }

    /// Whether this built-in may be the target of `set`.
    pub fn can_be_set(&self) -> bool {
        self.kind == PhraseKind::Settable
    }

    /// Whether this condition can only be the first of an event at the top depth.
    pub fn is_trigger(&self) -> bool {
        self.kind == PhraseKind::Trigger
    }

    pub(crate) fn lower(&self, slots: &mut Slots<'_, '_>) -> Resolved<Meaning> {
        (self.lower)(slots)
    }
}
