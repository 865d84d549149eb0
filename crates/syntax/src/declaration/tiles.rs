//! The lines of a tileset, and a level's layers, tiles and pictures.

use super::{Declaration, Parts, Shape, Xy};
use crate::grammar::Rule;
use crate::{Name, Shift};

#[derive(Clone, Debug, PartialEq)]
pub enum TilesetLine {
    /// How its picture is cut up.
    Cell {
        size: Xy,
        margin: i32,
        spacing: i32,
    },
    Tile {
        first: i32,
        last: i32,
        kind: Option<TileKind>,
        mask: Option<TileMask>,
    },
    Terrain {
        letter: char,
        name: Name,
        joins: Vec<i32>,
    },
    /// A tile of the terrain above it.
    Piece {
        tile: i32,
        open: Openings,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum TileKind {
    Obstacle,
    Platform,
    Ladder,
    Scenery,
    CountsAs(Name),
}

#[derive(Clone, Debug, PartialEq)]
pub enum TileMask {
    Pixels,
    Shape(Shape),
}

/// The neighbours of a cell in which its terrain does not go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Openings(pub u8);

#[derive(Clone, Debug, PartialEq)]
pub enum LevelLine {
    Layer(Layer),
    /// The rows directly under it are tiles of that tileset.
    Tiles(Name),
    Picture(Picture),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub number: i32,
    pub name: Name,
    pub is_scenery: bool,
    pub parallax: (f64, f64),
    pub opacity: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub file: Name,
    pub at: Xy,
    pub size: Option<Xy>,
    /// Across, and down.
    pub repeats: [bool; 2],
}

impl Openings {
    pub const TOP: u8 = 1;
    pub const BOTTOM: u8 = 2;
    pub const LEFT: u8 = 4;
    pub const RIGHT: u8 = 8;
    pub const EDGES: [(u8, &str); 4] =
        [(Self::TOP, "top"), (Self::BOTTOM, "bottom"), (Self::LEFT, "left"), (Self::RIGHT, "right")];
    /// Row by row: each corner, with the two edges that meet there.
    pub const CORNERS: [(u8, u8); 4] = [
        (16, Self::TOP | Self::LEFT),
        (32, Self::TOP | Self::RIGHT),
        (64, Self::BOTTOM | Self::LEFT),
        (128, Self::BOTTOM | Self::RIGHT),
    ];
    /// Each neighbour's bit, with the columns and rows to it.
    pub const NEIGHBOURS: [(u8, i32, i32); 8] =
        [(1, 0, -1), (2, 0, 1), (4, -1, 0), (8, 1, 0), (16, -1, -1), (32, 1, -1), (64, -1, 1), (128, 1, 1)];

    /// Without the corners that lie on an open edge, which add nothing to it.
    pub fn plainest(self) -> Openings {
        let spare = Self::CORNERS.iter().filter(|(_, edges)| self.0 & edges != 0);
        Openings(spare.fold(self.0, |open, (corner, _)| open & !corner))
    }

    /// As they follow the number in a `piece` line. The middle has none.
    pub fn words(self) -> String {
        let sides = |bits: u8| {
            Vec::from_iter(Self::EDGES.iter().filter(|(edge, _)| bits & edge != 0).map(|(_, word)| *word)).join(" ")
        };
        let open = Self::CORNERS.iter().filter(|(corner, _)| self.0 & corner != 0);
        let corners = Vec::from_iter(open.map(|&(_, edges)| sides(edges))).join(", ");
        let parts = [("edges", sides(self.0)), ("corners", corners)];
        let stated = parts.iter().filter(|(_, words)| !words.is_empty());
        Vec::from_iter(stated.map(|(keyword, words)| format!("{keyword} {words}"))).join(" ")
    }
}

impl Parts<'_> {
    fn number_in(&mut self, rule: Rule) -> Option<i32> {
        self.inside(rule, |parts, _| parts.whole())
    }

    pub(super) fn cell(&mut self) -> Option<Declaration> {
        let size = self.size()?;
        let margin = self.number_in(Rule::margin).unwrap_or(0);
        let spacing = self.number_in(Rule::spacing).unwrap_or(0);
        Some(Declaration::InTileset(TilesetLine::Cell { size, margin, spacing }))
    }

    pub(super) fn tile(&mut self) -> Option<Declaration> {
        let first = self.whole()?;
        let last = self.whole().unwrap_or(first);
        let kind = self.inside(Rule::tile_kind, |parts, _| {
            Some(match parts.pairs.peek()?.as_rule() {
                Rule::obstacle => TileKind::Obstacle,
                Rule::platform => TileKind::Platform,
                Rule::ladder => TileKind::Ladder,
                Rule::scenery => TileKind::Scenery,
                _ => TileKind::CountsAs(parts.quoted()?),
            })
        });
        let mask = self.inside(Rule::tile_mask, |parts, _| match parts.take(Rule::pixels) {
            Some(_) => Some(TileMask::Pixels),
            None => parts.shape().map(TileMask::Shape),
        });
        if kind.is_none() && mask.is_none() {
            return None;
        }
        Some(Declaration::InTileset(TilesetLine::Tile { first, last, kind, mask }))
    }

    pub(super) fn terrain(&mut self) -> Option<Declaration> {
        let (letter, name) = (self.character()?, self.quoted()?);
        let joins = std::iter::from_fn(|| self.whole()).collect();
        Some(Declaration::InTileset(TilesetLine::Terrain { letter, name, joins }))
    }

    fn sides(&mut self) -> u8 {
        let mut bits = 0;
        while let Some(side) = self.text(Rule::side) {
            let edge = Openings::EDGES.iter().find(|(_, word)| word.eq_ignore_ascii_case(side.str));
            bits |= edge.expect("the grammar has the same four words").0;
        }
        bits
    }

    pub(super) fn piece(&mut self) -> Option<Declaration> {
        let tile = self.whole()?;
        let mut open = self.sides();
        while let Some(edges) = self.inside(Rule::inner_corner, |parts, _| Some(parts.sides())) {
            open |= Openings::CORNERS.iter().find(|corner| corner.1 == edges)?.0;
        }
        Some(Declaration::InTileset(TilesetLine::Piece { tile, open: Openings(open).plainest() }))
    }

    /// With a name it is a level's. Without, it is the one that a thing is drawn in.
    pub(super) fn layer(&mut self) -> Option<Declaration> {
        let number = self.whole()?;
        let Some(name) = self.quoted() else { return Some(Declaration::Layer(number)) };
        let (mut scenery, mut parallax, mut opacity) = (None, None, None);
        while let Some(rule) = self.pairs.peek().map(|pair| pair.as_rule()) {
            let is_repeated = match rule {
                Rule::scenery => scenery.replace(self.take(rule)?).is_some(),
                Rule::own_parallax => parallax.replace(self.inside(rule, |parts, _| parts.parallax())?).is_some(),
                Rule::own_opacity => opacity.replace(self.number_in(rule)?).is_some(),
                _ => break,
            };
            if is_repeated {
                return None;
            }
        }
        let parallax =
            if let Some(Declaration::Parallax(across, down)) = parallax { (across, down) } else { (1.0, 1.0) };
        let layer = Layer { number, name, is_scenery: scenery.is_some(), parallax, opacity: opacity.unwrap_or(100) };
        Some(Declaration::InLevel(LevelLine::Layer(layer)))
    }

    pub(super) fn picture(&mut self) -> Option<Declaration> {
        let (file, at, size) = (self.quoted()?, self.point()?, self.size());
        let repeats = [self.take(Rule::across).is_some(), self.take(Rule::down).is_some()];
        Some(Declaration::InLevel(LevelLine::Picture(Picture { file, at, size, repeats })))
    }
}

impl TilesetLine {
    pub(crate) fn shift(&mut self, shift: Shift) {
        match self {
            TilesetLine::Cell { size, .. } => shift.apply(&mut size.span),
            TilesetLine::Tile { kind, mask, .. } => {
                if let Some(TileKind::CountsAs(name)) = kind {
                    shift.apply(&mut name.span);
                }
                if let Some(TileMask::Shape(Shape::Polygon(corners))) = mask {
                    corners.iter_mut().for_each(|corner| shift.apply(&mut corner.span));
                }
            }
            TilesetLine::Terrain { name, .. } => shift.apply(&mut name.span),
            TilesetLine::Piece { .. } => {}
        }
    }
}

impl LevelLine {
    pub(crate) fn shift(&mut self, shift: Shift) {
        match self {
            LevelLine::Layer(Layer { name, .. }) | LevelLine::Tiles(name) => shift.apply(&mut name.span),
            LevelLine::Picture(Picture { file, at, size, .. }) => {
                shift.apply(&mut file.span);
                [at].into_iter().chain(size).for_each(|xy| shift.apply(&mut xy.span));
            }
        }
    }
}
