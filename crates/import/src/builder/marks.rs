//! The comments that stand where something was lost. The sheet is the only record, so a mark that is mended is gone.

use super::on_one_line;
use indexmap::IndexMap;
use std::fmt;

pub const MARK: &str = "NOT IMPORTED";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Affects {
    Play,
    /// Sound too.
    Looks,
}

impl Affects {
    pub fn name(self) -> &'static str {
        match self {
            Affects::Play => "play",
            Affects::Looks => "looks",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Mark {
    /// A line of a pasted text, as it was written.
    Line { number: usize, written: String },
    /// `what` is shared by all losses of its kind.
    Feature { what: String, affects: Affects, detail: String },
}

impl Mark {
    pub fn new(what: impl Into<String>, affects: Affects, detail: impl Into<String>) -> Mark {
        Mark::Feature { what: what.into(), affects, detail: detail.into() }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mark::Line { number, written } => write!(out, "// {MARK} (line {number}): {written}"),
            Mark::Feature { what, affects, detail } => {
                let (what, detail) = (on_one_line(what).replace(':', " "), on_one_line(detail));
                write!(out, "// {MARK} ({}): {what}: {detail}", affects.name())
            }
        }
    }
}

/// All the marks of one kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Loss {
    pub what: String,
    pub affects: Affects,
    /// Each mark's line, counted from 1, and what it says of that place.
    pub places: Vec<(usize, String)>,
}

/// Those that affect play come first, and otherwise they are in the sheet's order.
pub fn losses(sheet: &str) -> Vec<Loss> {
    let mut kinds = IndexMap::<_, Vec<_>>::new();
    for (line, number) in sheet.lines().zip(1..) {
        if let Some((affects, what, detail)) = read(line) {
            kinds.entry((affects, what)).or_default().push((number, detail.to_owned()));
        }
    }
    kinds.sort_by_key(|&(affects, _), _| affects);
    kinds.into_iter().map(|((affects, what), places)| Loss { what: what.to_owned(), affects, places }).collect()
}

fn read(line: &str) -> Option<(Affects, &str, &str)> {
    let (kind, rest) = line.trim().strip_prefix("// ")?.strip_prefix(MARK)?.strip_prefix(" (")?.split_once("): ")?;
    let Some(affects) = [Affects::Play, Affects::Looks].into_iter().find(|affects| affects.name() == kind) else {
        return Some((Affects::Play, "pasted lines that could not be read", rest));
    };
    let (what, detail) = rest.split_once(':')?;
    Some((affects, what, detail.trim()))
}
