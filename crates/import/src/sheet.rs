//! Making a sheet of the events, and taking back each clause that the compiler refuses.

use crate::events::{Event, Item, Part};
use crate::kinds::ClauseKind;
use crate::lines::Line;
use crate::names::Names;
use crate::uses::Use;
use crate::wording::{Piece, Why};
use crate::writer::Writer;
use crate::{Imported, builder, lookalikes, movers, stage};
use fastloop_compiler::{Compiled, compile};
use fastloop_host::InMemory;
use fastloop_syntax::{Declaration, Diagnostic, DiagnosticCode, LineKind, Role, Span, Text, parse_line};
use indexmap::{IndexMap, IndexSet};
use std::path::Path;

/// Taking a clause back can uncover an error in another. After so many rounds all that are left go too.
const MOST_ROUNDS: usize = 8;

pub fn compiled(sheet: &str) -> Option<Compiled> {
    compile(Path::new("import.sheet"), &InMemory::default().with("import.sheet", sheet)).ok()
}

/// A text with declarations that compiles needs no importing, which would lose them.
pub fn events_if_already_a_sheet(text: &str) -> Option<usize> {
    // Groups are imported with their events, and most texts need no compile to tell that they are no sheet.
    let declares = |line: Text<'_>| match parse_line(line, &mut Vec::new()).kind {
        LineKind::Declaration(declaration) => !matches!(*declaration, Declaration::Group { .. } | Declaration::End(_)),
        _ => false,
    };
    if !Text::lone(text).lines().any(declares) {
        return None;
    }
    let game = compiled(text)?;
    if game.program.is_some() { Some(game.outline.events.len()) } else { None }
}

#[derive(Clone, Copy)]
pub struct Setting {
    /// The text speaks of platforms or jumping.
    pub is_of_platforms: bool,
    /// The events are for a sheet of their own, or for a blank game.
    pub is_new: bool,
}

pub fn write(mut items: Vec<Item<'_>>, existing: &Names, setting: Setting, mut reports: Vec<Diagnostic>) -> Imported {
    let mut groups = existing.clone();
    for item in &mut items {
        match item {
            Item::GroupStart { line, name, .. } => name_apart(name, line, &mut groups, &mut reports),
            Item::Event(event) => put_trigger_first(event, &mut reports),
            _ => {}
        }
    }
    let stand_in_for_game = existing.declarations(&Names::default(), &[]);
    let mut round = 0;
    loop {
        let mut writer = Writer::of(&items);
        let mut missing = missing(&items, &groups, &mut writer.reports);
        let span_of = |origin: usize| match writer.origins[origin] {
            (at, place) if let Item::Event(event) = &items[at] => {
                event.parts().nth(place).map(|part| part.line.span).unwrap_or_default()
            }
            _ => unreachable!("a clause is in an event"),
        };
        let around = movers::Surroundings { existing, is_of_platforms: setting.is_of_platforms, span_of: &span_of };
        let sheets = movers::bridge(&mut writer.items, &around, &mut missing, &mut writer.reports);
        let events = Vec::from_iter(writer.items.iter().filter_map(builder::Item::event));
        // One event is a snippet, and more are something to try.
        let stage = if setting.is_new && events.len() > 1 { stage::stage(&missing, &writer.items) } else { Vec::new() };
        let declarations = missing.declarations(existing, &stage);
        let written = builder::write(&writer.items);
        let mut all_sheets = sheets.clone();
        existing.sheets().for_each(|sheet| all_sheets.add(sheet));
        let game = compiled(&[written.text.as_str(), &declarations, &stand_in_for_game, &all_sheets.joined()].concat());
        let error = game.as_ref().map_or(Some("the sheet would be too large"), |game| {
            game.diagnostics.iter().find(|diagnostic| diagnostic.is_error()).map(|error| error.message.as_str())
        });
        round += 1;
        let Some(error) = error.filter(|_| round <= MOST_ROUNDS) else {
            reports.append(&mut writer.reports);
            reports.sort_by_key(|report| report.span);
            let is_whole =
                |event: &&&builder::Event| !event.conditions.iter().chain(&event.actions).any(builder::Part::is_lost);
            let (event_count, events_whole) = (events.len(), events.iter().filter(is_whole).count());
            return Imported { declarations, events: written.text, event_count, events_whole, sheets, reports };
        };
        let refused = game.iter().flat_map(|game| written.refused(game, 0));
        let refused: IndexMap<_, _> = refused.map(|(origin, reason)| (writer.origins[origin], reason)).collect();
        let is_last_chance = round == MOST_ROUNDS || refused.is_empty();
        for (at, item) in items.iter_mut().enumerate() {
            let Item::Event(event) = item else { continue };
            for (place, part) in event.conditions.iter_mut().chain(&mut event.actions).enumerate() {
                match refused.get(&(at, place)) {
                    Some(reason) => take_back(part, reason),
                    None if is_last_chance => take_back(part, error),
                    None => {}
                }
            }
        }
    }
}

fn take_back(part: &mut Part<'_>, reason: &str) {
    if let Some(text) = part.text() {
        let help = format!("It is kept as a comment. In a sheet it would be: {text}");
        part.piece = Piece::Lost(part.piece.role(), Why::new(reason, &help));
    }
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
    part.is(ClauseKind::Or)
}

/// The names that the events use and `declared` lacks. Those that need a look are reported.
fn missing(items: &[Item<'_>], declared: &Names, reports: &mut Vec<Diagnostic>) -> Names {
    let mut missing = Names::default();
    let mut guesses = IndexSet::new();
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
            let is_new = !missing.has(used);
            // A later use may tell more, such as that it holds text.
            missing.add(used);
            if !is_new {
                continue;
            }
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
    stage::fill_supplies(items, &mut missing, reports);
    missing
}
