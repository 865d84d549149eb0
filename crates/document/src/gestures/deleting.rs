//! Deleting a thing with all that places it, or a level.

use super::Change;
use super::design::{Body, Design, Owner, Spot};
use super::level::Level;
use fastloop_program::name_key;
use fastloop_syntax::{Block, Declaration};

pub struct Deletion {
    pub change: Change,
    /// The lines that go, in order.
    pub lines: Vec<Spot>,
    /// How many of it are placed or painted in levels.
    pub instances: usize,
}

impl Design {
    /// Its blocks, and the lines and cells that place it or join it. Events that name it stay, with an error each.
    pub fn delete(&self, owner: &Owner) -> Deletion {
        let mut lines: Vec<_> = self.bodies_of(owner).into_iter().flat_map(|body| self.lines_of_block(body)).collect();
        let mut changes = Vec::new();
        let mut instances = 0;
        if let Owner::Thing(name) = owner {
            let key = name_key(name);
            let is_it = |name: &str| name_key(name) == key;
            let settings = self.lines(&Owner::Game).map(|(spot, _)| spot);
            for spot in self.bodies.iter().flat_map(Body::spots).chain(settings) {
                match self.declaration(spot) {
                    Some(Declaration::Place { thing, .. }) if is_it(&thing.text) => {
                        lines.push(spot);
                        instances += 1;
                    }
                    Some(Declaration::Key { thing, .. } | Declaration::InFamily(thing)) if is_it(&thing.text) => {
                        lines.push(spot);
                    }
                    _ => {}
                }
            }
            for body in self.declared(Block::Level) {
                let (change, painted) = Level::of(self, body).rub_out(&is_it);
                changes.push(change);
                instances += painted;
            }
        }
        lines.sort();
        lines.dedup();
        changes.push(self.remove(lines.iter().copied()));
        Deletion { change: changes.into_iter().collect(), lines, instances }
    }

    /// With the comments above it, and its `end`.
    pub(super) fn lines_of_block(&self, body: &Body) -> impl Iterator<Item = Spot> + use<> {
        let file = body.head.file;
        let page = self.page(file);
        let title = (0..body.head.line).rev().take_while(|&line| page.is_comment(line)).last();
        let last = body.inside.end;
        let is_ended = last < page.line_count() && matches!(page.declaration(last), Some(Declaration::End(_)));
        (title.unwrap_or(body.head.line)..last + usize::from(is_ended)).map(move |line| Spot { file, line })
    }
}
