//! Events and groups as a sheet's lines, with what was left out kept among them as comments.

use crate::events::{Event, Item};
use crate::kinds::ClauseKind;
use crate::lines::Line;
use crate::wording::{Piece, Why};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Role, quote};
use indexmap::IndexMap;

const MARK: &str = "// NOT IMPORTED";

#[derive(Default)]
pub struct Writer {
    pub text: String,
    line_count: usize,
    /// For each line that is a clause, its item and its place among that event's parts.
    pub clause_at: IndexMap<usize, (usize, usize)>,
    pub reports: Vec<Diagnostic>,
    groups: usize,
    /// For each depth, whether the latest event there lost a condition, so that an `else` after it means nothing.
    is_broken: Vec<bool>,
}

impl Writer {
    fn line(&mut self, indent: usize, text: impl std::fmt::Display) {
        self.text += format!("{}{text}", "    ".repeat(self.groups + indent)).trim_end();
        self.text.push('\n');
        self.line_count += 1;
    }

    pub fn items(&mut self, items: &[Item<'_>]) {
        for (at, item) in items.iter().enumerate() {
            let follows_closely = match (at.checked_sub(1).map(|before| &items[before]), item) {
                (None | Some(Item::Comment(_) | Item::GroupStart { .. }), _) | (_, Item::GroupEnd) => true,
                (Some(Item::Stray(..)), Item::Stray(..)) => true,
                (_, Item::Event(event)) => event.depth > 0,
                _ => false,
            };
            if !follows_closely {
                self.line(0, "");
            }
            match item {
                Item::Event(event) => {
                    let is_parent = items[at + 1..].iter().find_map(|item| {
                        if let Item::Event(next) = item { Some(next.depth > event.depth) } else { None }
                    });
                    self.event(at, event, is_parent == Some(true));
                }
                Item::Stray(line, reason) => {
                    self.marked(0, line);
                    let message = format!("this looks like part of an event, but {reason}");
                    self.reports.push(
                        Diagnostic::warning(DiagnosticCode::ImportLeftOut, line.span, message)
                            .help("It is kept as a comment."),
                    );
                }
                Item::Comment(words) => self.line(0, format_args!("// {words}")),
                Item::GroupStart { name, inactive, .. } => {
                    self.line(0, format_args!("group {}{}", quote(name), if *inactive { " inactive" } else { "" }));
                    self.groups += 1;
                }
                Item::GroupEnd => {
                    self.groups -= 1;
                    self.line(0, "end group");
                }
            }
        }
    }

    fn marked(&mut self, indent: usize, line: &Line) {
        self.line(indent, format_args!("{MARK} (line {}): {}", line.number, line.written));
    }

    fn event(&mut self, item: usize, event: &Event<'_>, is_parent: bool) {
        let (depth, first) = (event.depth, &event.conditions[0]);
        let is_else = first.is(ClauseKind::Else);
        self.is_broken.resize(depth + 1, false);
        let follows_broken = is_else && self.is_broken[depth];
        if follows_broken {
            let message = "this event is switched off, as the one before it lost a condition";
            self.reports.push(
                Diagnostic::warning(DiagnosticCode::ImportLeftOut, first.line.span, message)
                    .help("Mend that one, then remove `never` here."),
            );
        }
        self.is_broken[depth] = follows_broken || event.conditions.iter().any(|part| part.text().is_none());
        let is_off = event.disabled || self.is_broken[depth];
        let never = format!("{} never", "+".repeat(depth + 1));
        let mut needs_never = is_off;
        // One line may hold several parts, and is written and reported once.
        let mut last_line = 0;
        let mut last_lost = 0;

        for (place, part) in event.parts().enumerate() {
            let (role, line) = (part.piece.role(), part.line);
            let (indent, mark) = if role == Role::Condition { (depth, "+") } else { (depth + 1, "-") };
            if line.number != last_line {
                last_line = line.number;
                for words in &line.comments {
                    self.line(indent, format_args!("// {words}"));
                }
            }
            // A trigger or an `else` must stay first, and each block of an OR needs its own `never`.
            if needs_never && !(place == 0 && (is_else || part.is_trigger())) {
                self.line(depth, &never);
                needs_never = false;
            }
            match &part.piece {
                Piece::Read(clause) => {
                    self.line(indent, format_args!("{} {}", mark.repeat(depth + 1), clause.text));
                    self.clause_at.insert(self.line_count, (item, place));
                }
                Piece::Lost(_, why) if line.number != last_lost => {
                    last_lost = line.number;
                    self.marked(indent, line);
                    self.reports.push(lost(role, line, why));
                }
                Piece::Lost(..) => {}
            }
            needs_never |= is_off && part.is(ClauseKind::Or);
        }
        if needs_never {
            self.line(depth, &never);
        }
        if event.actions.iter().all(|part| part.text().is_none()) && !is_parent {
            self.line(depth + 1, format_args!("{} do nothing", "-".repeat(depth + 1)));
            if event.actions.is_empty() {
                let help = "It ends in `do nothing`, which keeps it apart from the next event.";
                self.reports.push(
                    Diagnostic::warning(DiagnosticCode::ImportGuessed, first.line.span, "this event has no action")
                        .help(help),
                );
            }
        }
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
