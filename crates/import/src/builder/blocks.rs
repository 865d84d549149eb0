//! The declarations that have lines of their own.

use super::Mark;
use fastloop_syntax::{quote, spell_name};
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum BlockKind {
    #[default]
    Object,
    /// Of an object that is declared elsewhere.
    Extension,
    Family,
    Backdrop,
    Level,
    Group,
}

#[derive(Clone, Debug)]
pub struct Block {
    kind: BlockKind,
    name: String,
    pub size: Option<(i32, i32)>,
    lines: Vec<String>,
}

impl Block {
    pub fn new(kind: BlockKind, name: &str) -> Block {
        Block { kind, name: name.to_owned(), size: None, lines: Vec::new() }
    }

    pub fn quoted(&self) -> String {
        quote(&self.name)
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn line(&mut self, line: impl fmt::Display) {
        self.lines.push(line.to_string());
    }

    /// `start` is as a sheet writes it.
    pub fn value(&mut self, name: &str, start: impl fmt::Display) {
        self.line(format_args!("value {} = {start}", spell_name(name)));
    }

    pub fn join(&mut self, family: &str) {
        self.line(format_args!("in family {}", quote(family)));
    }

    /// Takes another's size and lines.
    pub fn append(&mut self, other: Block) {
        self.size = other.size;
        self.lines.extend(other.lines);
    }

    pub fn lost(&mut self, mark: Mark) {
        self.line(mark);
    }
}

impl fmt::Display for Block {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = match self.kind {
            BlockKind::Object | BlockKind::Extension => "object",
            BlockKind::Family => "family",
            BlockKind::Backdrop => "backdrop",
            BlockKind::Level => "level",
            BlockKind::Group => "group",
        };
        let extend = if self.kind == BlockKind::Extension { "extend " } else { "" };
        write!(out, "{extend}{word} {}", self.quoted())?;
        if let Some((width, height)) = self.size {
            write!(out, " {width} x {height}")?;
        }
        self.lines.iter().try_for_each(|line| write!(out, "\n    {line}"))?;
        writeln!(out, "\nend {word}")
    }
}
