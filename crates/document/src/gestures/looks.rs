//! Giving a thing a shape, an image, pixel art or a movement.

use super::Change;
use super::cells::{EMPTY, Rows, free_character};
use super::design::{Body, Design, Owner, Spot};
use crate::{Library, Project};
use fastloop_compiler::{Thing, compile};
use fastloop_program::Look;
use fastloop_program::limits::SHEET_BYTES;
use fastloop_syntax::{Declaration, FileId, SourceFile, quote};
use indexmap::IndexMap;
use std::path::Path;
use std::sync::Arc;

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

    /// Copies the movement's sheets beside the game and includes it, unless the game has its family.
    pub fn give_movement(&self, project: &Project, thing: &Owner, movement: &Movement) -> Change {
        let joins = self.add_line(thing, &|it| matches!(it, Declaration::InFamily(_)), &movement.membership());
        if self.compiled().symbols.things.get(&movement.family).is_some() {
            return joins;
        }
        let written = |file: &Path| format!("sheets/{}", file.file_name().unwrap_or_default().display());
        let mut includes =
            self.add_line(&Owner::Game, &|_| false, &format!("include {}", quote(&written(&movement.sheets[0].path))));
        for sheet in &movement.sheets {
            let path = project.path().parent().unwrap_or(Path::new("")).join(written(&sheet.path));
            if project.files().read(&path, SHEET_BYTES).is_err() {
                includes.new_files.push((path, String::clone(&sheet.text)));
            }
        }
        [includes, joins].into_iter().collect()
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

/// A family of the library, whose sheet moves its members.
pub struct Movement {
    pub family: String,
    /// The comment above it, or else the one that its sheet starts with.
    pub about: String,
    /// Its own, and then those that that includes.
    sheets: Vec<Arc<SourceFile>>,
}

impl Movement {
    /// A sheet that others include is a part of those, and no movement by itself.
    pub fn all(library: &Library) -> Vec<Movement> {
        let games = Vec::from_iter(library.movements.iter().filter_map(|file| compile(file, &library.files).ok()));
        let parts = Vec::from_iter(
            games.iter().flat_map(|game| game.sources.files.iter().skip(1)).map(|part| part.path.file_name()),
        );
        let mut all = Vec::new();
        for game in games.iter().filter(|game| !parts.contains(&game.sources.main().path.file_name())) {
            let lines = Vec::from_iter(game.sources.main().text.lines());
            let comment = |line: &&'_ str| line.strip_prefix("//").map(|words| words.trim().to_owned());
            for (name, thing) in game.symbols.things.iter().filter(|(name, _)| name.span.file == FileId::MAIN) {
                if !matches!(thing, Thing::Subject(subject) if game.symbols.is_family(subject)) {
                    continue;
                }
                let mut about = Vec::from_iter(
                    lines[..game.sources.line_number(name.span) as usize - 1].iter().rev().map_while(comment),
                );
                about.reverse();
                if about.is_empty() {
                    about.extend(lines.iter().map_while(comment));
                }
                all.push(Movement {
                    family: name.text.clone(),
                    about: about.join(" "),
                    sheets: game.sources.files.raw.clone(),
                });
            }
        }
        all
    }

    fn membership(&self) -> String {
        format!("in family {}", quote(&self.family))
    }
}
