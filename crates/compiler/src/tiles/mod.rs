//! Tilesets, and rows of tiles. The compiler and the editor both learn here what a cell shows, so they cannot disagree.

mod grid;
mod terrain;

pub use grid::{Grid, Tile, Turn, words_of_row};
pub use terrain::Terrain;

use fastloop_assets::{Picture, Pixels};
use fastloop_program::{BackdropId, BackdropKind, Look, Point, Rect, Shape, Size};
use std::ops::RangeInclusive;
use std::sync::Arc;

fastloop_program::ids! {
    TilesetId,
}

pub const MOST_TILES: u16 = 16_384;

#[derive(Clone)]
pub struct Tileset {
    pub name: String,
    /// Of a tile in a level.
    pub size: Size,
    pub cutting: Cutting,
    /// The columns and rows of tiles in its picture.
    pub across: i32,
    pub down: i32,
    pub terrains: Vec<Terrain>,
    /// `None` if it cannot be read. Each tile is then a chequer.
    pub(crate) picture: Option<Arc<Picture>>,
    /// A later one amends an earlier one.
    pub(crate) rules: Vec<Rule>,
}

/// Where the tiles lie in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cutting {
    pub cell: Size,
    pub margin: i32,
    pub spacing: i32,
}

/// What a `tile` line says.
#[derive(Clone)]
pub(crate) struct Rule {
    pub tiles: RangeInclusive<u16>,
    pub kind: Option<Kind>,
    pub mask: Option<Mask>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub kind: BackdropKind,
    pub counts_as: Option<BackdropId>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mask {
    Pixels,
    Shape(Shape),
}

/// What a cell shows: a tile's number for each quarter, row by row. Only a terrain mixes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    pub quarters: [u16; 4],
    pub turn: Turn,
}

impl Face {
    pub fn plain(number: u16) -> Face {
        Face { quarters: [number; 4], turn: Turn::default() }
    }
}

impl Cutting {
    /// How many whole cells a picture of that size has, across and down.
    pub fn cells_in(self, picture: Size) -> (i32, i32) {
        let count = |room: i32, cell: i32| ((room - self.margin + self.spacing) / (cell + self.spacing)).max(0);
        (count(picture.width, self.cell.width), count(picture.height, self.cell.height))
    }

    pub fn area_of(self, column: i32, row: i32) -> Rect {
        let start = |at: i32, cell: i32| self.margin + at * (cell + self.spacing);
        Rect::new(Point::new(start(column, self.cell.width), start(row, self.cell.height)), self.cell)
    }
}

impl std::fmt::Debug for Tileset {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Tileset").field(&self.name).finish()
    }
}

impl Tileset {
    /// Tiles are numbered from 1, row by row.
    pub fn has(&self, number: u16) -> bool {
        (1..=self.across * self.down).contains(&number.into())
    }

    /// The columns and rows that it takes to cover so many pixels.
    pub fn cells_over(&self, pixels: Size) -> Size {
        Size::new((pixels.width - 1) / self.size.width + 1, (pixels.height - 1) / self.size.height + 1)
    }

    pub fn has_picture(&self) -> bool {
        self.picture.is_some()
    }

    pub fn terrain(&self, letter: u8) -> Option<&Terrain> {
        self.terrains.iter().find(|terrain| terrain.letter == letter)
    }

    fn rules_of(&self, number: u16) -> impl Iterator<Item = &Rule> {
        self.rules.iter().rev().filter(move |rule| rule.tiles.contains(&number))
    }

    pub fn kind(&self, number: u16) -> Kind {
        let stated = self.rules_of(number).find_map(|rule| rule.kind);
        stated.unwrap_or(Kind { kind: BackdropKind::Obstacle, counts_as: None })
    }

    pub fn mask(&self, number: u16) -> &Mask {
        static BOX: Mask = Mask::Shape(Shape::Box);
        self.rules_of(number).find_map(|rule| rule.mask.as_ref()).unwrap_or(&BOX)
    }

    /// The same for two tilesets in which any face looks the same.
    pub fn fingerprint(&self) -> (Option<u128>, Cutting, Size) {
        (self.picture.as_ref().map(|picture| picture.fingerprint()), self.cutting, self.size)
    }

    /// `None` if it shows nothing. Past `bounds`, which are in cells, a terrain counts as going on.
    pub fn face_at(&self, grid: &Grid, cell: Point, bounds: Size) -> Option<Face> {
        match grid.at(cell) {
            Tile::Empty => None,
            Tile::Plain(number, turn) => self.has(number).then_some(Face { quarters: [number; 4], turn }),
            Tile::Terrain(letter) => self.terrain(letter)?.face_at(grid, cell, bounds),
        }
    }

    pub fn picture_of(&self, face: Face) -> Look {
        look_of(self.draw(face))
    }

    pub(crate) fn draw(&self, face: Face) -> Pixels {
        let tiles = face.quarters.map(|number| self.pixels_of(number));
        self.put_together(face, |quarter, at| tiles[quarter].at(at.x, at.y))
    }

    pub(crate) fn draw_mask(&self, face: Face) -> Pixels {
        let Size { width, height } = self.size;
        let masks = face.quarters.map(|number| match self.mask(number) {
            Mask::Pixels => look_of(self.pixels_of(number)),
            Mask::Shape(shape) => {
                Look { width, height, paint: fastloop_program::Paint::Shape { shape: shape.clone(), colour: 0 } }
            }
        });
        self.put_together(face, |quarter, at| masks[quarter].pixel(at.x, at.y))
    }

    fn put_together(&self, face: Face, pixel: impl Fn(usize, Point) -> u32) -> Pixels {
        Pixels::from_fn(self.size, |x, y| {
            let at = face.turn.source(Point::new(x, y), self.size);
            pixel(2 * usize::from(2 * at.y >= self.size.height) + usize::from(2 * at.x >= self.size.width), at)
        })
    }

    fn pixels_of(&self, number: u16) -> Pixels {
        assert!(self.has(number), "only a tile that is there has a face");
        let Some(picture) = &self.picture else {
            let is_light = |x: i32, y: i32| (2 * x < self.size.width) == (2 * y < self.size.height);
            return Pixels::from_fn(self.size, |x, y| if is_light(x, y) { 0xffff_00ff } else { 0xff20_2020 });
        };
        let index = i32::from(number) - 1;
        let area = self.cutting.area_of(index % self.across, index / self.across);
        let pixels = picture.frames[0].part(area.corner(), area.size());
        if pixels.size == self.size { pixels } else { pixels.resized(self.size) }
    }
}

pub(crate) fn look_of(Pixels { size, cells }: Pixels) -> Look {
    let paint = fastloop_program::Paint::Cells { columns: size.width, scale: 1, cells };
    Look { width: size.width, height: size.height, paint }
}
