//! Making a tileset, and saying what its tiles and terrains are.

use super::deleting::Deletion;
use super::design::{Body, Design, INDENT, Owner, Spot};
use super::level::{Level, free_name, name_from_path};
use super::{Change, Edit};
use fastloop_compiler::tiles::{Cutting, Grid, Kind, Mask, Tile, Tileset};
use fastloop_program::{BackdropKind, Point, Rect, Shape, Size, name_key};
use fastloop_syntax::{Block, Declaration, FileId, Openings, TilesetLine, quote};
use std::collections::BTreeSet;

const FIRST_CELL: &str = "cell 16 x 16";

/// A tileset as it is written, and as it was understood.
pub struct WrittenTileset<'a> {
    design: &'a Design,
    pub body: &'a Body,
    pub tileset: &'a Tileset,
}

impl Design {
    /// Above the levels.
    pub fn add_tileset(&self, path: &str) -> Change {
        let names = &self.compiled().symbols.tileset_names;
        let name = free_name(&name_from_path(path), |name| names.get(name).is_some());
        let inside = [format!("image {}", quote(path)), FIRST_CELL.into()].map(|line| format!("{INDENT}{line}"));
        let lines = [&[format!("tileset {}", quote(&name))][..], &inside[..], &["end tileset".to_owned()][..]].concat();
        let mut plan = self.page(FileId::MAIN).plan();
        plan.insert_apart(self.line_for_new(Block::Tileset), lines, 0);
        Change { focus: None, ..plan.finish() }
    }

    pub fn tileset(&self, name: &str) -> Option<WrittenTileset<'_>> {
        let symbols = &self.compiled().symbols;
        let body = *self.bodies_of(&Owner::Tileset(name.to_owned())).first()?;
        Some(WrittenTileset { design: self, body, tileset: &symbols.tilesets[symbols.tileset_names.get(name)?] })
    }
}

/// The corners of a slope in a tile of that size.
pub fn slope(Size { width, height }: Size, is_up: bool) -> Mask {
    let top = Point::new(if is_up { width } else { 0 }, 0);
    Mask::Shape(Shape::Polygon(vec![Point::new(0, height), top, Point::new(width, height)]))
}

impl<'a> WrittenTileset<'a> {
    fn lines(&self) -> impl Iterator<Item = (Spot, &'a TilesetLine)> + use<'a> {
        let design = self.design;
        self.body.spots().filter_map(move |spot| match design.declaration(spot)? {
            Declaration::InTileset(line) => Some((spot, line)),
            _ => None,
        })
    }

    /// The path of its picture.
    pub fn image(&self) -> Option<&'a str> {
        match self.design.last(&self.body.owner(), &|it| matches!(it, Declaration::Image(_)))? {
            Declaration::Image(path) => Some(&path.text),
            _ => None,
        }
    }

    pub fn set_image(&self, path: &str) -> Change {
        let is_image = |it: &Declaration| matches!(it, Declaration::Image(_));
        self.design.set_line(&self.body.owner(), &is_image, &format!("image {}", quote(path)))
    }

    pub fn set_cutting(&self, Cutting { cell, margin, spacing }: Cutting) -> Change {
        let mut code = format!("cell {} x {}", cell.width, cell.height);
        for (word, pixels) in [("margin", margin), ("spacing", spacing)].into_iter().filter(|gap| gap.1 != 0) {
            code += &format!(" {word} {pixels}");
        }
        let is_cell = |it: &Declaration| matches!(it, Declaration::InTileset(TilesetLine::Cell { .. }));
        self.design.set_line(&self.body.owner(), &is_cell, &code)
    }

    /// That of a tile in a level.
    pub fn set_size(&self, size: Size) -> Change {
        self.design.set_size(self.body, (size != self.tileset.cutting.cell).then_some(size))
    }

    /// The tiles of an area of its picture, which is in cells.
    pub fn numbers_in(&self, area: Rect) -> Vec<u16> {
        let cells =
            (area.top..area.top + area.height).flat_map(|y| (area.left..area.left + area.width).map(move |x| (x, y)));
        let inside = cells.filter(|&(x, y)| x < self.tileset.across && y < self.tileset.down);
        inside.map(|(x, y)| (y * self.tileset.across + x + 1) as u16).collect()
    }

    /// Rewrites the `tile` lines that speak of those tiles, and no others.
    pub fn describe(&self, tiles: &[u16], kind: Option<Kind>, mask: Option<&Mask>) -> Change {
        self.describe_each(tiles, |_| kind, mask)
    }

    pub fn describe_each(&self, tiles: &[u16], kind_of: impl Fn(u16) -> Option<Kind>, mask: Option<&Mask>) -> Change {
        let chosen = BTreeSet::from_iter(tiles.iter().copied());
        let mut concerned = chosen.clone();
        let mut spare = Vec::new();
        let mut end = self.body.inside.start;
        for (spot, line) in self.lines() {
            if matches!(line, TilesetLine::Tile { .. } | TilesetLine::Cell { .. }) {
                end = spot.line + 1;
            }
            let &TilesetLine::Tile { first, last, .. } = line else { continue };
            let numbers =
                (first.max(1)..=last.min(self.tileset.across * self.tileset.down)).map(|number| number as u16);
            if numbers.clone().any(|number| chosen.contains(&number)) {
                concerned.extend(numbers);
                spare.push(spot);
            }
        }
        let mut runs: Vec<(u16, u16, String)> = Vec::new();
        for number in concerned {
            let is_chosen = chosen.contains(&number);
            let kind = kind_of(number).filter(|_| is_chosen).unwrap_or(self.tileset.kind(number));
            let words = self.words(kind, mask.filter(|_| is_chosen).unwrap_or(self.tileset.mask(number)));
            match runs.last_mut() {
                Some((_, last, same)) if *last + 1 == number && *same == words => *last = number,
                _ if words.is_empty() => {}
                _ => runs.push((number, number, words)),
            }
        }
        let mut codes = runs.into_iter().map(|(first, last, words)| {
            if first == last { format!("tile {first}{words}") } else { format!("tile {first} to {last}{words}") }
        });
        let mut plan = self.design.page(self.body.head.file).plan();
        for spot in spare {
            match codes.next() {
                Some(code) => plan.replace(self.design.code(spot), code),
                None => plan.remove(spot.line),
            }
        }
        plan.insert(end, codes.map(|code| self.design.indented(self.body, &code)));
        plan.finish()
    }

    /// What follows the numbers in a `tile` line. The usual kind and mask need none.
    fn words(&self, kind: Kind, mask: &Mask) -> String {
        let things = &self.design.compiled().symbols.things;
        let backdrop = kind.counts_as.map(fastloop_compiler::Thing::Backdrop);
        let kind = match (things.iter().find(|entry| Some(entry.1) == backdrop), kind.kind) {
            (Some((name, _)), _) => format!(" counts as {}", quote(&name.text)),
            (_, BackdropKind::Obstacle) => String::new(),
            (_, BackdropKind::Platform) => " platform".into(),
            (_, BackdropKind::Ladder) => " ladder".into(),
            (_, BackdropKind::Scenery) => " scenery".into(),
        };
        let mask = match mask {
            Mask::Shape(Shape::Box) => return kind,
            Mask::Pixels => "pixels".into(),
            Mask::Shape(Shape::Circle) => "circle".into(),
            _ if *mask == slope(self.tileset.size, true) => "slope up".into(),
            _ if *mask == slope(self.tileset.size, false) => "slope down".into(),
            Mask::Shape(Shape::Polygon(corners)) => {
                corners.iter().fold("polygon".to_owned(), |words, corner| format!("{words} {},{}", corner.x, corner.y))
            }
        };
        format!("{kind} mask {mask}")
    }

    /// `None` if all are taken.
    pub fn free_letter(&self) -> Option<u8> {
        (b'a'..=b'z').chain(b'A'..=b'Z').find(|&letter| self.tileset.terrain(letter).is_none())
    }

    /// Of an area of the picture that is drawn as a block of ground, with its edges outward.
    pub fn add_terrain(&self, letter: u8, area: Rect) -> Change {
        let name = free_name("Terrain", |name| self.tileset.terrains.iter().any(|other| other.name == name));
        let mut lines = vec![format!("terrain {} {}", char::from(letter), quote(&name))];
        // Two rows are a surface and what lies under it, unless they are four corners.
        let has_bottom = area.height > 2 || area.size() == Size::new(2, 2);
        for (index, number) in (0..).zip(self.numbers_in(area)) {
            let (x, y) = (index % area.width, index / area.width);
            let edges = [
                (Openings::TOP, y == 0 && area.height > 1),
                (Openings::BOTTOM, y == area.height - 1 && has_bottom),
                (Openings::LEFT, x == 0 && area.width > 1),
                (Openings::RIGHT, x == area.width - 1 && area.width > 1),
            ];
            lines.push(piece(number, Openings(edges.iter().filter(|edge| edge.1).map(|edge| edge.0).sum())));
        }
        let mut plan = self.design.page(self.body.head.file).plan();
        plan.insert(self.body.inside.end, lines.iter().map(|line| self.design.indented(self.body, line)));
        plan.finish()
    }

    /// Its own line, and then its pieces.
    fn lines_of_terrain(&self, letter: u8) -> Vec<(Spot, &'a TilesetLine)> {
        let mut is_its = false;
        let lines = self.lines().filter(|(_, line)| {
            if let TilesetLine::Terrain { letter: other, .. } = line {
                is_its = *other == char::from(letter);
            }
            is_its && matches!(line, TilesetLine::Terrain { .. } | TilesetLine::Piece { .. })
        });
        lines.collect()
    }

    /// Puts those tiles in the place of the pieces for that shape.
    pub fn set_pieces(&self, letter: u8, open: Openings, tiles: &[u16]) -> Change {
        let lines = self.lines_of_terrain(letter);
        let old =
            lines.iter().filter(|(_, line)| matches!(line, TilesetLine::Piece { open: other, .. } if *other == open));
        let Some(line) = old.clone().next().map(|(spot, _)| spot.line).or(lines.last().map(|(spot, _)| spot.line + 1))
        else {
            return Change::default();
        };
        let mut plan = self.design.page(self.body.head.file).plan();
        old.for_each(|(spot, _)| plan.remove(spot.line));
        plan.insert(line, tiles.iter().map(|&number| self.design.indented(self.body, &piece(number, open))));
        plan.finish()
    }

    /// The tiles that its line lists.
    pub fn joins(&self, letter: u8) -> &'a [i32] {
        match self.lines_of_terrain(letter).first() {
            Some(&(_, TilesetLine::Terrain { joins, .. })) => joins,
            _ => &[],
        }
    }

    pub fn set_terrain(&self, letter: u8, name: &str, joins: &[i32]) -> Change {
        let Some(&(spot, _)) = self.lines_of_terrain(letter).first() else { return Change::default() };
        let mut code = format!("terrain {} {}", char::from(letter), quote(name));
        if !joins.is_empty() {
            code += &format!(" joins {}", Vec::from_iter(joins.iter().map(i32::to_string)).join(", "));
        }
        Edit::at(self.design.code(spot), code).into()
    }

    /// With all that is painted of it.
    pub fn remove_terrain(&self, letter: u8) -> Change {
        let mut change = self.design.remove(self.lines_of_terrain(letter).into_iter().map(|(spot, _)| spot));
        for (_, rows) in self.uses() {
            for (_, span) in rows {
                let old = self.design.slice(span);
                let words =
                    old.split(' ').map(|word| if Tile::read(word) == Some(Tile::Terrain(letter)) { "." } else { word });
                let new = Vec::from_iter(words).join(" ");
                if new != old {
                    change.edits.push(Edit::at(span, new));
                }
            }
        }
        change
    }

    /// Each `tiles` line that names it, with its rows.
    fn uses(&self) -> Vec<(Spot, Vec<(usize, fastloop_syntax::Span)>)> {
        let all = self.design.declared(Block::Level).flat_map(|body| Level::of(self.design, body).tiles);
        all.filter(|tiles| name_key(tiles.tileset) == name_key(&self.body.name)).map(|it| (it.head, it.rows)).collect()
    }

    /// With all that is painted of it.
    pub fn delete(&self) -> Deletion {
        let mut lines = Vec::from_iter(self.design.lines_of_block(self.body));
        let mut instances = 0;
        for (head, rows) in self.uses() {
            instances += Grid::read(rows.iter().map(|row| self.design.slice(row.1))).cells().count();
            lines.push(head);
            lines.extend(rows.iter().map(|&(line, _)| Spot { line, ..head }));
        }
        lines.sort();
        Deletion { change: self.design.remove(lines.iter().copied()), lines, instances }
    }
}

fn piece(number: u16, open: Openings) -> String {
    format!("{INDENT}piece {number} {}", open.words()).trim_end().to_owned()
}
