//! A small level in which to try a text's events.

use crate::builder::{Block, BlockKind, Event, Item};
use crate::events;
use crate::names::Names;
use crate::shapes::Shape;
use crate::uses::Use;
use crate::wording::Piece;
use fastloop_syntax::{Diagnostic, DiagnosticCode, quote};
use std::collections::HashSet;

const IN_A_ROW: usize = 8;
const MOST_PLACED: usize = 48;
/// A floor, two walls and a step, on a screen of 640 x 480.
const GROUND: [&str; 4] =
    ["0, 448 size 640 x 32", "0, 0 size 16 x 448", "624, 0 size 16 x 448", "400, 416 size 96 x 32"];

/// It has one of each object that no event creates, and ground if the events ask about any.
pub fn stage(names: &Names, items: &[Item]) -> Vec<Block> {
    let clauses =
        Vec::from_iter(items.iter().filter_map(Item::event).flat_map(Event::clauses).map(|(_, clause)| &clause.text));
    let is_created = |name: &str| {
        let starts = ["create", "launch"].map(|verb| format!("{verb} {} ", quote(name)));
        clauses.iter().any(|clause| starts.iter().any(|start| clause.starts_with(start)))
    };
    let objects =
        names.objects_and_values().filter_map(|used| if let Use::Object(name) = used { Some(name) } else { None });
    let mut level = Block::new(BlockKind::Level, "Try it");
    for (at, name) in objects.take(MOST_PLACED).filter(|name| !is_created(name)).enumerate() {
        level.line(format_args!("place {} at {}, {}", quote(&name), 96 + at % IN_A_ROW * 64, 320 - at / IN_A_ROW * 48));
    }
    if level.is_empty() {
        return Vec::new();
    }
    if !clauses.iter().any(|clause| clause.ends_with(" backdrop") || clause.contains(" backdrop ")) {
        return vec![level];
    }
    let mut name = String::from("Ground");
    while names.object(&name).is_some() {
        name.insert_str(0, "More ");
    }
    let mut ground = Block::new(BlockKind::Backdrop, &name);
    ground.size = Some((16, 16));
    GROUND.iter().for_each(|place| level.line(format_args!("place {} at {place}", quote(&name))));
    vec![ground, level]
}

/// What is used up, is tested for running out and is never set has its start among Fusion's properties, which no text
/// shows. At 0 the game would be over before it began.
pub fn fill_supplies(items: &[events::Item<'_>], missing: &mut Names, reports: &mut Vec<Diagnostic>) {
    let events = items.iter().filter_map(|item| if let events::Item::Event(event) = item { Some(event) } else { None });
    let parts = Vec::from_iter(events.flat_map(events::Event::parts));
    let targets = |heading, at: usize| {
        let shape = Shape::new(heading);
        HashSet::<_>::from_iter(parts.iter().filter_map(|part| Some(shape.fit(part.text()?)?.parameters[at])))
    };
    let mut supplies = &targets("subtract {amount} from {target}", 1) - &targets("set {target} to {value}", 0);
    for part in &parts {
        let Piece::Read(clause) = &part.piece else { continue };
        let tested = [" <= 0", " = 0", " < 1"].iter().find_map(|test| clause.text.strip_suffix(test));
        let (Some(tested), Some(used)) = (tested, clause.uses.last()) else { continue };
        if missing.has(used) && supplies.remove(tested) {
            let start = if used.name().to_lowercase().ends_with("lives") { 3 } else { 100 };
            missing.start_at(used, start);
            let message = format!("the text does not say what {tested} starts at, so it starts at {start}");
            let guess = Diagnostic::warning(DiagnosticCode::ImportGuessed, part.line.span, message);
            reports.push(guess.help("Change that where it is declared."));
        }
    }
}
