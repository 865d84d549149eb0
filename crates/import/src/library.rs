//! The sheets of Fusion's movements and objects, and what a clause needs of them.
//!
//! The sheets themselves are the only list of their phrases and values.

use crate::shapes::{Found, Shape};
use fastloop_fusion_sheets::SHEETS;
use fastloop_program::name_key;
use fastloop_syntax::{Name, Role, Text, Token, TokenKind, tokens};
use indexmap::{IndexMap, IndexSet};
use std::sync::LazyLock;

pub const FOLDER: &str = "sheets/fusion";
/// What the name of each of their groups starts with.
pub const GROUP_PREFIX: &str = "Fusion: ";
pub const OBSTACLE: &str = "Fusion Obstacle";
pub const COLLISIONS: &str = "on call \"collisions\"";

/// A sheet, by its place in the list.
pub type SheetId = usize;

/// A family that an object must be in, or just a sheet that must be included.
#[derive(Clone, Debug, PartialEq)]
pub enum Need {
    Family { object: String, family: &'static str },
    Sheet(SheetId),
}

struct Phrase {
    role: Role,
    shape: Shape,
    family: Option<&'static str>,
    sheet: SheetId,
}

#[derive(Default)]
struct Index {
    phrases: Vec<Phrase>,
    /// Each with its sheet, and the family that it is in.
    families: IndexMap<&'static str, (SheetId, Option<&'static str>)>,
    /// By [`name_key`], each with its family and what it starts as.
    values: IndexMap<String, (&'static str, &'static str)>,
    globals: IndexSet<String>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index::default();
    for (sheet, (_, text)) in SHEETS.iter().enumerate() {
        let mut family = "";
        for line in text.lines() {
            let (word, rest) = line.trim().split_once(' ').unwrap_or_default();
            let quoted = rest.split('"').nth(1);
            let declared = || name_key(rest.split(['=', '/']).next().unwrap_or_default());
            match word {
                "family" => {
                    family = quoted.expect("a family has a name");
                    index.families.insert(family, (sheet, None));
                }
                "in" if quoted != Some(family) => index.families[family].1 = quoted,
                "value" => {
                    let start = rest.split("//").next().and_then(|code| code.split_once('='));
                    index.values.insert(declared(), (family, start.map_or("0", |(_, start)| start.trim())));
                }
                "global" => _ = index.globals.insert(declared()),
                "condition" | "action" => {
                    let role = if word == "action" { Role::Action } else { Role::Condition };
                    index.phrases.push(Phrase { role, shape: Shape::new(rest), family: quoted, sheet });
                }
                _ => {}
            }
        }
    }
    index
});

/// Whether a value or a global of a game's own would clash with one of the sheets'.
pub fn has_variable(name: &str) -> bool {
    let key = name_key(name);
    INDEX.values.contains_key(&key) || INDEX.globals.contains(&key)
}

/// What one of their values starts as, unless a member says otherwise.
pub fn usual_start(value: &str) -> Option<&'static str> {
    INDEX.values.get(&name_key(value)).map(|&(_, start)| start)
}

pub fn families() -> impl Iterator<Item = &'static str> {
    INDEX.families.keys().copied()
}

/// The names of their families, and of their one object.
pub fn things() -> impl Iterator<Item = &'static str> {
    families().chain(["Fusion Blank"])
}

pub fn sheet_of(family: &str) -> SheetId {
    INDEX.families[family].0
}

pub fn sheet_named(name: &str) -> SheetId {
    SHEETS.iter().position(|sheet| sheet.0 == name).expect("there is such a sheet")
}

/// Whether being in `family` makes an object a member of `other` too.
pub fn is_within(family: &str, other: &str) -> bool {
    let outer_of = |family: &str| INDEX.families.get(family)?.1;
    std::iter::successors(outer_of(family), |inner| outer_of(inner)).any(|outer| outer == other)
}

/// The parts of a clause that is one of the sheets' phrases.
pub fn recognise<'a>(role: Role, clause: &'a str) -> Option<Found<'a>> {
    phrase_of(role, &clause_tokens(clause), clause).map(|(_, found)| found)
}

fn clause_tokens(clause: &str) -> Vec<Token<'_>> {
    let skipped = if clause.starts_with("NEGATE:") { 2 } else { 0 };
    tokens(Text::lone(clause)).skip(skipped).collect()
}

fn phrase_of<'a>(role: Role, tokens: &[Token<'_>], clause: &'a str) -> Option<(&'static Phrase, Found<'a>)> {
    let mut phrases = INDEX.phrases.iter().filter(|phrase| phrase.role == role);
    phrases.find_map(|phrase| Some((phrase, phrase.shape.fit_tokens(tokens, clause)?)))
}

pub fn needs(role: Role, clause: &str) -> Vec<Need> {
    if clause == COLLISIONS {
        return vec![Need::Sheet(sheet_named("active"))];
    }
    let tokens = clause_tokens(clause);
    let mut needs = Vec::new();
    if let Some((phrase, found)) = phrase_of(role, &tokens, clause) {
        needs.push(match (phrase.family, found.names.into_iter().next()) {
            (Some(family), Some(object)) => Need::Family { object, family },
            _ => Need::Sheet(phrase.sheet),
        });
        if let [.., against, obstacle] = &tokens[..]
            && against.is("against")
        {
            needs.push(Need::Family { object: Name::read(obstacle.text).text, family: OBSTACLE });
        }
        if let [first, .., body, _] = &tokens[..]
            && first.is("let")
        {
            needs.push(Need::Family { object: Name::read(body.text).text, family: "Fusion Platform Body" });
        }
    }
    for (at, three) in tokens.windows(3).enumerate() {
        if three[0].is("(") && three[1].kind == TokenKind::Quoted && three[2].is(")") {
            let words =
                tokens[..at].iter().rev().take_while(|word| word.kind == TokenKind::Word && !word.is_reserved());
            let name = |count: usize| Vec::from_iter(tokens[at - count..at].iter().map(|word| word.text.str)).join(" ");
            // The name may follow a verb such as `set`.
            let count = words.count();
            let is_after_verb = count == at && role == Role::Action;
            if let Some(&(family, _)) = INDEX.values.get(&name_key(&name(count.saturating_sub(is_after_verb.into())))) {
                needs.push(Need::Family { object: Name::read(three[1].text).text, family });
            }
        }
    }
    needs
}

/// The sheets that a game uses.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheets(Vec<SheetId>);

impl Sheets {
    pub(crate) fn add(&mut self, sheet: SheetId) {
        if let Err(at) = self.0.binary_search(&sheet) {
            self.0.insert(at, sheet);
            included_by(sheet).for_each(|included| self.add(included));
        }
    }

    pub(crate) fn has(&self, sheet: SheetId) -> bool {
        self.0.contains(&sheet)
    }

    /// The `include` lines, without those that another implies.
    pub fn includes(&self) -> Vec<String> {
        let is_implied = |sheet: SheetId| self.0.iter().any(|&other| included_by(other).any(|inner| inner == sheet));
        self.0
            .iter()
            .filter(|&&sheet| !is_implied(sheet))
            .map(|&sheet| format!("include \"{}\"", path(sheet)))
            .collect()
    }

    /// Each with its path from the game's folder.
    pub fn files(&self) -> impl Iterator<Item = (String, &'static str)> {
        self.0.iter().map(|&sheet| (path(sheet), SHEETS[sheet].1))
    }

    /// All of them as one text, for a sheet that must stand alone.
    pub fn joined(&self) -> String {
        let lines = self.0.iter().flat_map(|&sheet| std::iter::once("").chain(SHEETS[sheet].1.lines()));
        lines.filter(|line| !line.starts_with("include ")).flat_map(|line| [line, "\n"]).collect()
    }
}

fn path(sheet: SheetId) -> String {
    format!("{FOLDER}/{}.sheet", SHEETS[sheet].0)
}

fn included_by(sheet: SheetId) -> impl Iterator<Item = SheetId> {
    SHEETS[sheet]
        .1
        .lines()
        .filter_map(|line| Some(sheet_named(line.strip_prefix("include \"")?.strip_suffix(".sheet\"")?)))
}
