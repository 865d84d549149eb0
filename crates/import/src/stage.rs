//! A small level in which to try a text's events.

use crate::builder::{Block, BlockKind, Event, Item};
use crate::names::Names;
use crate::uses::Use;
use fastloop_syntax::quote;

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
