//! Events and groups as a sheet's lines.

use super::marks::MARK;
use super::{Event, Item, Part, Start, on_one_line};
use crate::kinds::ClauseKind;
use fastloop_compiler::Compiled;
use fastloop_syntax::{FileId, quote};
use std::collections::BTreeMap;
use std::fmt::Display;

#[derive(Default)]
pub struct Written {
    pub text: String,
    line_count: usize,
    /// For each line that is a clause, counted from 1, its origin.
    origins: BTreeMap<usize, usize>,
    groups: usize,
}

pub fn write(items: &[Item]) -> Written {
    let mut written = Written::default();
    for (at, item) in items.iter().enumerate() {
        let follows_closely = match (at.checked_sub(1).map(|before| &items[before]), item) {
            (None | Some(Item::Comment(_) | Item::GroupStart { .. }), _) | (_, Item::GroupEnd) => true,
            (Some(Item::Lost(_)), Item::Lost(_)) => true,
            (_, Item::Event(event)) => event.depth > 0,
            _ => false,
        };
        if !follows_closely {
            written.line(0, "");
        }
        match item {
            Item::Event(event) => {
                let next = items[at + 1..].iter().find_map(Item::event);
                written.event(event, next.is_some_and(|next| next.depth > event.depth));
            }
            Item::Lost(mark) => written.line(0, mark),
            Item::Comment(words) => written.comment(0, words),
            Item::GroupStart { name, start } => {
                let start = match start {
                    Start::Active => String::new(),
                    Start::Inactive => " inactive".to_owned(),
                    Start::InLevel(level) => format!(" in level {}", quote(level)),
                };
                written.line(0, format_args!("group {}{start}", quote(name)));
                written.groups += 1;
            }
            Item::GroupEnd => {
                written.groups -= 1;
                written.line(0, "end group");
            }
        }
    }
    written
}

impl Written {
    /// The origin of each clause that the compiler refused, with its reason. In `game`, this text follows so many lines.
    pub fn refused(&self, game: &Compiled, lines_above: usize) -> BTreeMap<usize, String> {
        let errors = game.diagnostics.iter().filter(|error| error.is_error() && error.span.file == FileId::MAIN);
        let origin = |span| self.origins.get(&(game.sources.line_number(span) as usize).checked_sub(lines_above)?);
        errors.filter_map(|error| Some((*origin(error.span)?, error.message.clone()))).collect()
    }

    fn line(&mut self, indent: usize, text: impl Display) {
        self.text += format!("{}{text}", "    ".repeat(self.groups + indent)).trim_end();
        self.text.push('\n');
        self.line_count += 1;
    }

    /// An author's words must not pass for a mark.
    fn comment(&mut self, indent: usize, words: &str) {
        let words = on_one_line(words);
        self.line(indent, format_args!("// {}{words}", if words.starts_with(MARK) { "> " } else { "" }));
    }

    fn part(&mut self, part: &Part, indent: usize, marker: &str) {
        match part {
            Part::Clause(clause) => {
                self.line(indent, format_args!("{marker} {}", clause.text));
                self.origins.extend(clause.origin.map(|origin| (self.line_count, origin)));
            }
            Part::Lost(mark) => self.line(indent, mark),
            Part::Comment(words) => self.comment(indent, words),
        }
    }

    fn event(&mut self, event: &Event, is_parent: bool) {
        let (depth, is_off) = (event.depth, event.never_runs());
        let (plus, minus) = ("+".repeat(depth + 1), "-".repeat(depth + 1));
        let mut needs_never = is_off;
        let mut is_first = true;
        for part in &event.conditions {
            if !matches!(part, Part::Comment(_)) {
                // A trigger or an `else` must stay first, and each block of an OR needs its own `never`.
                let stays_first =
                    std::mem::take(&mut is_first) && (part.is(ClauseKind::Else) || part.is(ClauseKind::Trigger));
                if !stays_first && std::mem::take(&mut needs_never) {
                    self.line(depth, format_args!("{plus} never"));
                }
            }
            self.part(part, depth, &plus);
            needs_never |= is_off && part.is(ClauseKind::Or);
        }
        if needs_never {
            self.line(depth, format_args!("{plus} never"));
        }
        for part in &event.actions {
            self.part(part, depth + 1, &minus);
        }
        if event.actions.iter().all(|part| part.clause().is_none()) && !is_parent {
            self.line(depth + 1, format_args!("{minus} do nothing"));
        }
    }
}
