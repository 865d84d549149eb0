//! A text's events and groups as the builder's parts, with a report of each line that was left out.

use crate::builder::{self, Clause, Mark, Start};
use crate::events::{Event, Item};
use crate::kinds::ClauseKind;
use crate::lines::Line;
use crate::wording::{Piece, Why};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Role, spell_name};
use regex::{Captures, Regex};
use std::sync::LazyLock;

#[derive(Default)]
pub struct Writer {
    pub items: Vec<builder::Item>,
    /// By a clause's origin, its item and its place among that event's parts.
    pub origins: Vec<(usize, usize)>,
    pub reports: Vec<Diagnostic>,
    /// For each depth, whether the latest event there lost a condition, so that an `else` after it means nothing.
    is_broken: Vec<bool>,
}

fn mark(line: &Line) -> Mark {
    Mark::Line { number: line.number, written: line.written.clone() }
}

/// Backticks have told that a name is no built-in one. Once it is declared, most need none.
fn with_plain_names(clause: &str) -> String {
    static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""[^"]*"|`([^`]+)`"#).expect("the pattern is valid"));
    let plain = |found: &Captures<'_>| found.get(1).map_or(found[0].to_owned(), |name| spell_name(name.as_str()));
    NAME.replace_all(clause, plain).into_owned()
}

impl Writer {
    pub fn of(items: &[Item<'_>]) -> Writer {
        let mut writer = Writer::default();
        for (at, item) in items.iter().enumerate() {
            let built = match item {
                Item::Event(event) => {
                    let is_parent = items[at + 1..].iter().find_map(|item| {
                        if let Item::Event(next) = item { Some(next.depth > event.depth) } else { None }
                    });
                    // The Events view shows an event's title, and not the comments among its lines.
                    let mut lost =
                        Vec::from_iter(event.parts().filter(|part| part.text().is_none()).map(|part| part.line));
                    lost.dedup_by_key(|line| line.number);
                    let titles =
                        lost.iter().filter(|_| event.depth == 0).map(|line| format!("Lacks: {}", line.written));
                    writer.items.extend(titles.map(builder::Item::Comment));
                    builder::Item::Event(writer.event(at, event, is_parent == Some(true)))
                }
                Item::Stray(line, reason) => {
                    let message = format!("this looks like part of an event, but {reason}");
                    writer.reports.push(
                        Diagnostic::warning(DiagnosticCode::ImportLeftOut, line.span, message)
                            .help("It is kept as a comment."),
                    );
                    builder::Item::Lost(mark(line))
                }
                Item::Comment(words) => builder::Item::Comment((*words).to_owned()),
                Item::GroupStart { name, inactive, .. } => {
                    let start = if *inactive { Start::Inactive } else { Start::Active };
                    builder::Item::GroupStart { name: name.clone(), start }
                }
                Item::GroupEnd => builder::Item::GroupEnd,
            };
            writer.items.push(built);
        }
        writer
    }

    fn event(&mut self, item: usize, event: &Event<'_>, is_parent: bool) -> builder::Event {
        let (depth, first) = (event.depth, &event.conditions[0]);
        self.is_broken.resize(depth + 1, false);
        let follows_broken = first.is(ClauseKind::Else) && self.is_broken[depth];
        if follows_broken {
            let message = "this event is switched off, as the one before it lost a condition";
            self.reports.push(
                Diagnostic::warning(DiagnosticCode::ImportLeftOut, first.line.span, message)
                    .help("Mend that one, then remove `never` here."),
            );
        }
        self.is_broken[depth] = follows_broken || event.conditions.iter().any(|part| part.text().is_none());
        let mut built = builder::Event { depth, is_off: event.disabled || self.is_broken[depth], ..Default::default() };
        // One line may hold several parts, and is written and reported once.
        let mut last_line = 0;
        let mut last_lost = 0;

        for (place, part) in event.parts().enumerate() {
            let (role, line) = (part.piece.role(), part.line);
            let parts = if role == Role::Condition { &mut built.conditions } else { &mut built.actions };
            if line.number != last_line {
                last_line = line.number;
                parts.extend(line.comments.iter().cloned().map(builder::Part::Comment));
            }
            match &part.piece {
                Piece::Read(clause) => {
                    let (text, origin) = (with_plain_names(&clause.text), Some(self.origins.len()));
                    parts.push(builder::Part::Clause(Clause { text, kind: clause.kind, origin }));
                    self.origins.push((item, place));
                }
                Piece::Lost(_, why) if line.number != last_lost => {
                    last_lost = line.number;
                    parts.push(builder::Part::Lost(mark(line)));
                    self.reports.push(lost(role, line, why));
                }
                Piece::Lost(..) => {}
            }
        }
        if event.actions.is_empty() && !is_parent {
            let help = "It ends in `do nothing`, which keeps it apart from the next event.";
            self.reports.push(
                Diagnostic::warning(DiagnosticCode::ImportGuessed, first.line.span, "this event has no action")
                    .help(help),
            );
        }
        built
    }
}

fn lost(role: Role, line: &Line, why: &Why) -> Diagnostic {
    match role {
        Role::Action => Diagnostic::warning(
            DiagnosticCode::ImportLeftOut,
            line.span,
            format!("this action is left out: {}", why.reason),
        )
        .help(&why.help),
        Role::Condition => {
            let message = format!("this condition is left out, so its event is switched off: {}", why.reason);
            Diagnostic::warning(DiagnosticCode::ImportLeftOut, line.span, message)
                .help(format!("{}\nOnce the event is whole, remove its `never`.", why.help))
        }
    }
}
