//! Giving a thing a shape or pixel art, and copying or extending it.

use super::Change;
use super::cells::{EMPTY, Rows, free_character};
use super::design::{Body, Design, Kind, Owner, Spot};
use fastloop_program::{Look, Paint, Size};
use fastloop_syntax::{Block, Declaration, FileId, LineKind, quote};
use indexmap::IndexMap;

/// Pixel art made from a larger look has fewer, bigger cells.
const MOST_CELLS: i32 = 48;
const MOST_INKS: usize = 32;

pub enum NewLook<'a> {
    /// What follows `shape`.
    Shape(&'a str),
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

    /// The last block whose head gives a size.
    pub fn stated_size(&self, thing: &Owner) -> Option<&Body> {
        let has_size = |body: &&Body| {
            let head = self.declaration(body.head);
            matches!(head, Some(Declaration::Begin { size: Some(_), .. } | Declaration::Extend { size: Some(_), .. }))
        };
        self.bodies_of(thing).into_iter().rfind(has_size)
    }

    /// So that its pictures give its size.
    pub fn drop_sizes(&self, thing: &Owner) -> Change {
        self.bodies_of(thing).into_iter().map(|body| self.set_size(body, None)).collect()
    }

    /// Takes out its shape, pictures and animations, and the lines that are `also` spent, and puts those lines in.
    pub fn redress(&self, thing: &Owner, lines: Vec<String>, size: Option<Size>, also: Kind<'_>) -> Change {
        use Declaration::{Animation, Frame, Ink, Scale, ScalePercent};
        let Some(home) = self.home_body(thing) else { return Change::default() };
        let is_spent = |spot: &Spot| match self.declaration(*spot) {
            Some(Animation(_) | Frame(_) | Ink(..) | Scale(_) | ScalePercent(_)) => true,
            Some(line) => is_a_look(line) || also(line),
            None => matches!(self.page(spot.file).line(spot.line).kind, LineKind::Row(_)),
        };
        let bodies = self.bodies_of(thing);
        let mut plan = self.page(home.head.file).plan();
        plan.insert(home.inside.end, lines.iter().map(|line| self.indented(home, line)));
        let sized = self.stated_size(thing).unwrap_or(bodies[0]).head;
        let heads = bodies.iter().map(|body| self.set_size(body, size.filter(|_| body.head == sized)));
        heads
            .chain([self.remove(bodies.iter().flat_map(|body| body.spots()).filter(is_spent)), plan.finish()])
            .collect()
    }

    /// The thing keeps the size of `old`.
    pub fn set_look(&self, thing: &Owner, old: &Look, new: NewLook<'_>) -> Change {
        let had_pictures = matches!(old.paint, Paint::Cells { .. });
        match new {
            NewLook::Shape(shape) => {
                let lines = Vec::from_iter((shape != "box").then(|| format!("shape {shape}")));
                self.redress(thing, lines, Some(old.size()), &|it| had_pictures && matches!(it, Declaration::Mask(_)))
            }
            NewLook::Art => self.redress(thing, art_of(old), None, &|it| matches!(it, Declaration::Colour(_))),
        }
    }

    /// Each of its blocks gets a copy under it.
    pub fn duplicate_thing(&self, thing: &Owner, name: &str) -> Result<Change, String> {
        self.declare(Block::Object, name)?;
        let copy = |body: &Body| {
            let page = self.page(body.head.file);
            let (Declaration::Begin { name: old, .. } | Declaration::Extend { name: old, .. }) =
                self.declaration(body.head)?
            else {
                return None;
            };
            let end = (body.inside.end + 1).min(page.line_count());
            let mut lines: Vec<_> = (body.head.line..end).map(|line| page.text(line).to_owned()).collect();
            let (start, old) = (page.start(body.head.line), old.span.range());
            lines[0].replace_range(old.start - start..old.end - start, &quote(name));
            let mut plan = page.plan();
            plan.insert_apart(end, lines, 0);
            Some(plan.finish())
        };
        Ok(self.bodies_of(thing).into_iter().filter_map(copy).collect())
    }

    /// An empty `extend` block in the game's own sheet.
    pub fn extend(&self, object: &Body) -> Change {
        let mut plan = self.page(FileId::MAIN).plan();
        let lines = vec![format!("extend object {}", quote(&object.name)), "end object".into()];
        plan.insert_apart(self.line_for_new(Block::Object), lines, 0);
        Change { focus: None, ..plan.finish() }
    }
}

fn art_of(look: &Look) -> Vec<String> {
    let scale = (look.width.max(look.height) + MOST_CELLS - 1) / MOST_CELLS;
    let mut inks: IndexMap<u32, char> = IndexMap::new();
    let mut cell = |x: i32, y: i32| match look.pixel(x, y) {
        pixel if pixel >> 24 == 0 => EMPTY,
        pixel => {
            let colour = pixel & 0xff_ffff;
            if inks.len() < MOST_INKS && !inks.contains_key(&colour) {
                inks.insert(colour, free_character([], |it| inks.values().any(|ink| *ink == it)));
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
