//! Tilesets: how a picture is cut up, what each tile is, and terrains.

use super::blocks::{Blocks, Body, Item};
use super::looks::polygon;
use super::{Declarer, checked_size};
use crate::tiles::{Cutting, Kind, MOST_TILES, Mask, Rule, Terrain, Tileset};
use crate::{Symbol, Thing};
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{BackdropKind, Point, Shape, Size};
use fastloop_syntax::{self as syntax, Block, Declaration, Diagnostic, DiagnosticCode, Name, Span};
use fastloop_syntax::{TileKind, TileMask, TilesetLine};
use std::sync::Arc;

const MOST_LINES: usize = 10_000;

/// A `terrain` line, and the pieces under it so far.
struct OpenTerrain<'a> {
    letter: u8,
    name: &'a Name,
    joins: Vec<u16>,
    pieces: Vec<(syntax::Openings, u16)>,
}

fn lines<'a>(body: &Body<'a>) -> impl Iterator<Item = (&'a TilesetLine, Span)> {
    body.items.iter().filter_map(|item| match *item {
        Item::Declaration(Declaration::InTileset(line), span) => Some((line, span)),
        _ => None,
    })
}

impl Declarer<'_, '_> {
    /// Call it once the backdrops are declared.
    pub(super) fn tilesets(&mut self, blocks: &Blocks<'_>) {
        for body in blocks.bodies.iter().filter(|body| body.block == Block::Tileset) {
            let id = self.declared.symbols.tilesets.next_idx();
            let outcome = self.declared.symbols.tileset_names.declare(body.name, id);
            if self.report.take(outcome).is_none() {
                continue;
            }
            self.report.mentions.push((body.name.span, Symbol::Tileset(id)));
            let mut tileset = Tileset {
                name: body.name.text.clone(),
                size: Size::new(16, 16),
                cutting: Cutting { cell: Size::new(16, 16), margin: 0, spacing: 0 },
                across: MOST_TILES.isqrt().into(),
                down: MOST_TILES.isqrt().into(),
                terrains: Vec::new(),
                picture: None,
                rules: Vec::new(),
            };
            let outcome = self.cut_up(&mut tileset, body);
            if !body.broken {
                self.report.take(outcome);
            }
            self.describe_tiles(&mut tileset, body);
            self.declared.symbols.tilesets.push(Arc::new(tileset));
        }
    }

    fn cut_up(&mut self, tileset: &mut Tileset, body: &Body<'_>) -> Result<(), Diagnostic> {
        let lacks = |code, what: &str, line: &str| {
            Diagnostic::error(code, body.name.span, format!("the tileset \"{}\" has no {what}", body.name.text))
                .help(format!("Give it a line such as: {line}"))
        };
        let mut cutting = None;
        for (line, span) in lines(body) {
            let &TilesetLine::Cell { size, margin, spacing } = line else { continue };
            if ![margin, spacing].iter().all(|gap| (0..=PICTURE_SIDE).contains(gap)) {
                let message = "a margin or a spacing is from 0 to 8,192 pixels";
                return Err(Diagnostic::error(DiagnosticCode::OutOfRange, span, message).help("Most pictures have 0."));
            }
            cutting = Some((Cutting { cell: checked_size(size, PICTURE_SIDE, "a cell")?, margin, spacing }, span));
        }
        let (cutting, span) = cutting.ok_or_else(|| lacks(DiagnosticCode::MissingSize, "cell size", "cell 16 x 16"))?;
        tileset.cutting = cutting;
        tileset.size = body.size.map_or(Ok(cutting.cell), |size| checked_size(size, PICTURE_SIDE, "a tile"))?;
        let images =
            body.declarations().filter_map(|it| if let Declaration::Image(path) = it { Some(path) } else { None });
        let path =
            images.last().ok_or_else(|| lacks(DiagnosticCode::InvalidPicture, "picture", "image \"tiles.png\""))?;
        let Some(picture) = self.picture_if_readable(path)? else { return Ok(()) };
        let (across, down) = cutting.cells_in(picture.size());
        let Size { width, height } = picture.size();
        let count = i64::from(across) * i64::from(down);
        if count == 0 {
            let message = format!("no such cell fits in the picture, which is {width} x {height}");
            let error = Diagnostic::error(DiagnosticCode::WrongSize, span, message);
            return self.report.forgive(error.help("Give the size of one tile in the picture, in pixels."));
        } else if count > MOST_TILES.into() {
            let message = format!("this cuts the picture into {count} tiles, which is past the limit of 16,384");
            let error = Diagnostic::error(DiagnosticCode::PastLimit, span, message);
            return self.report.forgive(error.help("Give the size of one tile in the picture, or split the picture."));
        }
        (tileset.across, tileset.down, tileset.picture) = (across, down, Some(picture));
        Ok(())
    }

    fn describe_tiles(&mut self, tileset: &mut Tileset, body: &Body<'_>) {
        let mut terrains = Vec::new();
        for (count, (line, span)) in lines(body).enumerate() {
            if count == MOST_LINES {
                let message = "this tileset is past the limit of 10,000 lines";
                self.report.error(DiagnosticCode::PastLimit, span, message, "One line can speak of many: tile 1 to 40");
                break;
            }
            let outcome = self.tileset_line(tileset, &mut terrains, line, span);
            self.report.take(outcome);
        }
        let finish = |it: OpenTerrain<'_>| Terrain::new(it.letter, it.name.text.clone(), it.pieces, it.joins);
        tileset.terrains = terrains.into_iter().map(finish).collect();
    }

    fn tileset_line<'a>(
        &mut self,
        tileset: &mut Tileset,
        terrains: &mut Vec<OpenTerrain<'a>>,
        line: &'a TilesetLine,
        span: Span,
    ) -> Result<(), Diagnostic> {
        match line {
            TilesetLine::Cell { .. } => {}
            TilesetLine::Tile { first, last, kind, mask } => {
                if last < first {
                    let error = Diagnostic::error(DiagnosticCode::OutOfRange, span, "these tiles run backwards");
                    return Err(error.help(format!("Put the lower number first: tile {last} to {first}")));
                }
                let kind = kind.as_ref().map(|kind| self.tile_kind(kind)).transpose()?;
                let mask = mask.as_ref().map(|mask| tile_mask(mask, tileset.size)).transpose()?;
                if let Some(first) = self.tile_number(tileset, *first, span) {
                    let last = self.tile_number(tileset, *last, span).unwrap_or(MOST_TILES);
                    tileset.rules.push(Rule { tiles: first..=last, kind, mask });
                }
            }
            TilesetLine::Terrain { letter, name, joins } => {
                let refuse = |code, message: String| {
                    Err(Diagnostic::error(code, span, message)
                        .help("Choose a free letter from a to z, or from A to Z."))
                };
                if !letter.is_ascii_alphabetic() {
                    return refuse(DiagnosticCode::InvalidKey, format!("`{letter}` cannot stand for a terrain"));
                } else if terrains.iter().any(|other| char::from(other.letter) == *letter) {
                    return refuse(DiagnosticCode::DeclaredTwice, format!("`{letter}` stands for two terrains"));
                }
                let joins = joins.iter().filter_map(|&number| self.tile_number(tileset, number, span)).collect();
                terrains.push(OpenTerrain { letter: *letter as u8, name, joins, pieces: Vec::new() });
            }
            TilesetLine::Piece { tile, open } => {
                let Some(terrain) = terrains.last_mut() else {
                    let error = Diagnostic::error(DiagnosticCode::MisplacedLine, span, "this piece is of no terrain");
                    return Err(error.help("Put a line such as this above it: terrain g \"Grass\""));
                };
                terrain.pieces.extend(self.tile_number(tileset, *tile, span).map(|number| (*open, number)));
            }
        }
        Ok(())
    }

    /// Only warns of a tile that is not there, so that a game still runs while its picture is being changed.
    pub(super) fn tile_number(&mut self, tileset: &Tileset, number: i32, span: Span) -> Option<u16> {
        let found = u16::try_from(number).ok().filter(|&number| tileset.has(number));
        if found.is_none() {
            let message = format!("the tileset \"{}\" has no tile {number}, so it is left out", tileset.name);
            let help =
                format!("Its tiles are 1 to {}, row by row. Is its cell size right?", tileset.across * tileset.down);
            self.report.warning(DiagnosticCode::OutOfRange, span, message, help);
        }
        found
    }

    fn tile_kind(&mut self, kind: &TileKind) -> Result<Kind, Diagnostic> {
        let plain = |kind| Ok(Kind { kind, counts_as: None });
        let name = match kind {
            TileKind::Obstacle => return plain(BackdropKind::Obstacle),
            TileKind::Platform => return plain(BackdropKind::Platform),
            TileKind::Ladder => return plain(BackdropKind::Ladder),
            TileKind::Scenery => return plain(BackdropKind::Scenery),
            TileKind::CountsAs(name) => name,
        };
        let otherwise = || format!("Declare it with: backdrop \"{}\" 16 x 16", name.text);
        match self.declared.symbols.thing_or(name, otherwise, self.report)? {
            Thing::Backdrop(id) => Ok(Kind { kind: self.declared.program.backdrops[id].kind, counts_as: Some(id) }),
            Thing::Subject(_) => {
                let message = format!("\"{}\" is not a backdrop", name.text);
                let help = "A tile can count only as a backdrop. Put objects in a level with `place` or `key`.";
                Err(Diagnostic::error(DiagnosticCode::WrongKind, name.span, message).help(help))
            }
        }
    }
}

fn tile_mask(mask: &TileMask, Size { width, height }: Size) -> Result<Mask, Diagnostic> {
    let TileMask::Shape(shape) = mask else { return Ok(Mask::Pixels) };
    let slope = |top: i32| Shape::Polygon(vec![Point::new(0, height), Point::new(top, 0), Point::new(width, height)]);
    Ok(Mask::Shape(match shape {
        syntax::Shape::Box => Shape::Box,
        syntax::Shape::Circle => Shape::Circle,
        syntax::Shape::SlopeUp => slope(width),
        syntax::Shape::SlopeDown => slope(0),
        syntax::Shape::Polygon(corners) => Shape::Polygon(polygon(corners)?),
    }))
}
