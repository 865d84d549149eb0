//! Giving a thing a shape, an image or pixel art.

use super::Change;
use super::cells::{EMPTY, Rows, free_character};
use super::design::{Body, Design, Owner, Spot};
use fastloop_program::Look;
use fastloop_syntax::{Declaration, quote};
use indexmap::IndexMap;

/// Pixel art made from a larger look has fewer, bigger cells.
const MOST_CELLS: i32 = 48;
const MOST_INKS: usize = 32;

pub enum NewLook<'a> {
    /// What follows `shape`.
    Shape(&'a str),
    Image(&'a str),
    /// The present look, to paint over.
    Art,
}

fn is_a_look(declaration: &Declaration) -> bool {
    matches!(declaration, Declaration::Shape(_) | Declaration::Image(_))
}

impl Design {
    /// The block whose shape, rows or image count.
    pub fn look_body(&self, thing: &Owner) -> Option<&Body> {
        let bodies = self.bodies_of(thing);
        let has_look = |body: &&&Body| {
            body.spots().filter_map(|spot| self.declaration(spot)).any(is_a_look) || Rows::of(self, body).size().1 > 0
        };
        bodies.iter().rfind(has_look).or(bodies.last()).copied()
    }

    /// Of two inks with one character, the later counts.
    pub fn inks(&self, thing: &Owner) -> IndexMap<char, (u32, Spot)> {
        let ink = |(spot, declaration): (Spot, &Declaration)| match *declaration {
            Declaration::Ink(character, colour) => Some((character, (colour, spot))),
            _ => None,
        };
        self.lines(thing).filter_map(ink).collect()
    }

    /// The thing keeps the size of `old`, unless an image has another.
    pub fn set_look(&self, thing: &Owner, old: &Look, new: NewLook<'_>) -> Change {
        let Some(body) = self.look_body(thing) else { return Change::default() };
        // Animations go on using the inks and the scale.
        let is_animated = self.last(thing, &|it| matches!(it, Declaration::Animation(_))).is_some();
        let is_spent = |it: &Declaration| {
            is_a_look(it) || !is_animated && matches!(it, Declaration::Ink(..) | Declaration::Scale(_))
        };
        let page = self.page(body.head.file);
        let rows = Rows::of(self, body);
        let mut plan = page.plan();
        let spent = body.spots().filter(|&spot| self.declaration(spot).is_some_and(is_spent));
        for spot in spent.chain(rows.spots()) {
            plan.remove(spot.line);
        }
        let lines = match new {
            NewLook::Shape("box") if !body.extends => Vec::new(),
            NewLook::Shape(shape) => vec![format!("shape {shape}")],
            NewLook::Image(path) => vec![format!("image {}", quote(path))],
            NewLook::Art => art_of(old, &|character| is_animated && self.inks(thing).contains_key(&character)),
        };
        // Rows below a drawn animation would be its frames.
        let animation = body.spots().find(|&spot| matches!(self.declaration(spot), Some(Declaration::Animation(_))));
        plan.insert(animation.map_or(body.inside.end, |it| it.line), lines.iter().map(|it| self.indented(body, it)));
        let size = if matches!(new, NewLook::Shape(_)) { Some(old.size()) } else { None };
        [plan.finish(), self.set_size(body, size)].into_iter().collect()
    }
}

fn art_of(look: &Look, is_taken: &dyn Fn(char) -> bool) -> Vec<String> {
    let scale = (look.width.max(look.height) + MOST_CELLS - 1) / MOST_CELLS;
    let mut inks: IndexMap<u32, char> = IndexMap::new();
    let mut cell = |x: i32, y: i32| match look.pixel(x, y) {
        pixel if pixel >> 24 == 0 => EMPTY,
        pixel => {
            let colour = pixel & 0xff_ffff;
            if inks.len() < MOST_INKS && !inks.contains_key(&colour) {
                inks.insert(colour, free_character([], |it| is_taken(it) || inks.values().any(|ink| *ink == it)));
            }
            let apart = |other: u32| -> u32 {
                colour.to_be_bytes().into_iter().zip(other.to_be_bytes()).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
            };
            inks.iter().min_by_key(|(other, _)| apart(**other)).map_or(EMPTY, |(_, ink)| *ink)
        }
    };
    let along = |length: i32| (0..length).step_by(scale as usize);
    let rows: Vec<_> = along(look.height)
        .map(|y| format!("|{}|", along(look.width).map(|x| cell(x, y)).collect::<String>()))
        .collect();
    let mut lines: Vec<_> = inks.iter().map(|(colour, character)| format!("ink {character} #{colour:06x}")).collect();
    if scale > 1 {
        lines.push(format!("scale {scale}"));
    }
    lines.extend(rows);
    lines
}
