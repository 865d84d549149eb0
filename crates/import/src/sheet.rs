//! Writing the events out, and taking back each clause that the compiler refuses.

use crate::events::{Event, Item, Part};
use crate::lines::Line;
use crate::names::Names;
use crate::uses::Use;
use crate::wording::{Piece, Why};
use crate::{Imported, lookalikes};
use fastloop_compiler::{Compiled, compile};
use fastloop_host::InMemory;
use fastloop_syntax::{Diagnostic, DiagnosticCode, LineKind, Role, Span, quote};
use indexmap::{IndexMap, IndexSet};
use std::path::Path;

const MARK: &str = "// NOT IMPORTED";
/// Taking a clause back can uncover an error in another. After so many rounds all that are left go too.
const MOST_ROUNDS: usize = 8;

fn compiled(sheet: &str) -> Option<Compiled> {
    compile(Path::new("import.sheet"), &InMemory::default().with("import.sheet", sheet)).ok()
}

/// A text with declarations that compiles needs no importing, which would lose them.
pub fn events_if_already_a_sheet(text: &str) -> Option<usize> {
    let ends_a_block = |line: &str| line.trim().eq_ignore_ascii_case("end object") || line.starts_with("global ");
    let game = compiled(text.lines().any(ends_a_block).then_some(text)?).filter(|game| game.program.is_some())?;
    game.lines.iter().any(|line| matches!(line.kind, LineKind::Declaration(_))).then_some(game.outline.events.len())
}

pub fn write(mut items: Vec<Item<'_>>, existing: &Names, mut reports: Vec<Diagnostic>) -> Imported {
    let mut groups = existing.clone();
    for item in &mut items {
        match item {
            Item::GroupStart { line, name, .. } => name_apart(name, line, &mut groups, &mut reports),
            Item::Event(event) => put_trigger_first(event, &mut reports),
            _ => {}
        }
    }
    let stand_in_for_game = existing.declarations(&Names::default());
    let mut round = 0;
    loop {
        let mut writer = Writer::default();
        writer.items(&items);
        let missing = missing(&items, &groups, &mut writer.reports);
        let declarations = missing.declarations(existing);
        let errors = errors(&[&writer.text, &declarations, &stand_in_for_game]);
        round += 1;
        if errors.is_empty() || round > MOST_ROUNDS {
            reports.append(&mut writer.reports);
            reports.sort_by_key(|report| report.span);
            let event_count = items.iter().filter(|item| matches!(item, Item::Event(_))).count();
            return Imported { declarations, events: writer.text, event_count, reports };
        }
        let refused: IndexMap<_, _> =
            errors.iter().filter_map(|(line, message)| Some((*writer.clause_at.get(line)?, message))).collect();
        for (item, part, place) in all_parts(&mut items) {
            let message = refused.get(&(item, place)).copied();
            let is_last_chance = round == MOST_ROUNDS || refused.is_empty();
            if let (Some(message), Some(text)) = (message.or(is_last_chance.then_some(&errors[0].1)), part.text()) {
                let help = format!("It is kept as a comment. In a sheet it would be: {text}");
                part.piece = Piece::Lost(part.piece.role(), Why { reason: message.clone(), help });
            }
        }
    }
}

fn all_parts<'i, 'a>(items: &'i mut [Item<'a>]) -> impl Iterator<Item = (usize, &'i mut Part<'a>, usize)> {
    let events = items
        .iter_mut()
        .enumerate()
        .filter_map(|(at, item)| if let Item::Event(event) = item { Some((at, event)) } else { None });
    events.flat_map(|(at, event)| {
        event.conditions.iter_mut().chain(&mut event.actions).enumerate().map(move |(place, part)| (at, part, place))
    })
}

/// Each with its line, counted from 1.
fn errors(parts: &[&str]) -> Vec<(usize, String)> {
    let Some(game) = compiled(&parts.concat()) else { return vec![(0, "the sheet would be too large".into())] };
    let errors = game.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    errors.map(|error| (game.sources.line_number(error.span) as usize, error.message.clone())).collect()
}

fn name_apart(name: &mut String, line: &Line, taken: &mut Names, reports: &mut Vec<Diagnostic>) {
    let written = name.clone();
    while name.is_empty() || taken.has(&Use::Group(name.clone())) {
        *name = format!("{name} (line {})", line.number);
    }
    if *name != written {
        let message = format!("there is a group \"{written}\" already, so this one is called \"{name}\"");
        reports.push(
            Diagnostic::warning(DiagnosticCode::ImportGuessed, line.span, message)
                .help("Check which of them the events switch."),
        );
    }
    taken.add(&Use::Group(name.clone()));
}

fn put_trigger_first(event: &mut Event<'_>, reports: &mut Vec<Diagnostic>) {
    let has_or = event.conditions.iter().any(is_or);
    let Some(at) = event.conditions.iter().position(Part::is_trigger) else { return };
    if has_or {
        // Fusion repeats the trigger in each block. Here the first heads them all.
        let trigger = event.conditions[0].text().filter(|_| at == 0).map(str::to_lowercase);
        let has_it = |block: &[Part<'_>]| block.len() > 1 && block[0].text().map(str::to_lowercase) == trigger;
        if event.conditions.split(is_or).all(has_it) {
            let mut after_or = false;
            event.conditions.retain(|part| !std::mem::replace(&mut after_or, is_or(part)));
        } else {
            let reason = "here a trigger heads all the blocks of an OR".into();
            let help = "It is kept as a comment. Make an event of each block.".into();
            event.conditions[at].piece = Piece::Lost(Role::Condition, Why { reason, help });
        }
    } else if at > 0 {
        event.conditions[..=at].rotate_right(1);
        let message = "this condition is a trigger, so it is moved to the top of its event";
        reports.push(
            Diagnostic::warning(DiagnosticCode::ImportGuessed, event.conditions[0].line.span, message)
                .help("Check that the conditions above it belong to this event."),
        );
    }
}

fn is_or(part: &Part<'_>) -> bool {
    part.text().is_some_and(|text| text.starts_with("OR") && !text.contains(['=', '<', '>']))
}

/// The names that the events use and `declared` lacks. Those that need a look are reported.
fn missing(items: &[Item<'_>], declared: &Names, reports: &mut Vec<Diagnostic>) -> Names {
    let (mut missing, mut seen, mut guesses) = (Names::default(), Names::default(), IndexSet::new());
    let mut in_order: Vec<(Use, Option<Span>)> = declared.objects_and_values().map(|used| (used, None)).collect();
    let events = items.iter().filter_map(|item| if let Item::Event(event) = item { Some(event) } else { None });
    for part in events.flat_map(Event::parts) {
        let Piece::Read(clause) = &part.piece else { continue };
        let mut report = |message: String, help: &str| {
            reports.push(Diagnostic::warning(DiagnosticCode::ImportGuessed, part.line.span, message).help(help))
        };
        for guess in clause.guesses.iter().filter(|guess| guesses.insert(guess.message.to_lowercase())) {
            report(guess.message.clone(), &guess.help);
        }
        for used in clause.uses.iter().filter(|used| !declared.has(used)) {
            missing.add(used);
            if seen.has(used) {
                continue;
            }
            seen.add(used);
            in_order.push((used.clone(), Some(part.line.span)));
            match used {
                Use::Group(name) => report(
                    format!("the text does not say which events are in the group \"{name}\""),
                    "It is declared empty. Move its events into it.",
                ),
                Use::Level(name) => report(
                    format!("the level \"{name}\" is declared empty"),
                    "Place things in it. A game starts in its first level.",
                ),
                Use::Animation { name, .. } => report(
                    format!("the animation \"{name}\" is declared with one plain frame"),
                    "Draw its frames, or take them from an image.",
                ),
                _ => {}
            }
        }
    }
    lookalikes::report(&in_order, reports);
    missing
}

#[derive(Default)]
struct Writer {
    text: String,
    line_count: usize,
    /// For each line that is a clause, its item and its place among that event's parts.
    clause_at: IndexMap<usize, (usize, usize)>,
    reports: Vec<Diagnostic>,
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

    fn items(&mut self, items: &[Item<'_>]) {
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
        let is_else = first.text().is_some_and(|text| text.eq_ignore_ascii_case("else"));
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
        let (mut needs_never, mut last_line, mut last_lost) = (is_off, 0, 0);

        for (place, part) in event.parts().enumerate() {
            let (role, line) = (part.piece.role(), part.line);
            let (indent, mark) = if role == Role::Condition { (depth, "+") } else { (depth + 1, "-") };
            if std::mem::replace(&mut last_line, line.number) != line.number {
                line.comments.iter().for_each(|words| self.line(indent, format_args!("// {words}")));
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
                Piece::Lost(_, why) if std::mem::replace(&mut last_lost, line.number) != line.number => {
                    self.marked(indent, line);
                    self.reports.push(lost(role, line, why));
                }
                Piece::Lost(..) => {}
            }
            needs_never |= is_off && is_or(part);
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
