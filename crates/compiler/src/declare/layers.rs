//! A level's layers, and the tiles and pictures in them. Each tile becomes a backdrop, once for each way that it shows.

use super::blocks::{Body, Item};
use super::levels::Draft;
use super::{Declarer, checked_size};
use crate::tiles::{Face, Grid, Mask, Tile, Tileset, look_of, words_of_row};
use crate::{Symbol, assets};
use fastloop_program::limits::{LEVEL_SIDE, PICTURE_SIDE};
use fastloop_program::{
    Ability, Appearance, Backdrop, BackdropId, BackdropKind, Cel, Column, Look, ObjectId, Paint, Plane, Point, Shape,
    Size, Value,
};
use fastloop_syntax::{Declaration, Diagnostic, DiagnosticCode, LevelLine, Name, Picture, Span, Xy};
use rustc_hash::{FxHashMap, FxHashSet};

/// In one block of tiles.
const MOST_FAULTS: usize = 20;

/// What a layer does to all that is put in it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Layer {
    pub plane: Plane,
    is_scenery: bool,
}

/// A picture that is drawn over and over, once the level's size says how far.
pub(super) struct Repeat {
    /// Among the level's backdrops.
    index: usize,
    ways: [bool; 2],
}

impl Declarer<'_, '_> {
    /// By their numbers.
    pub(super) fn layers(&mut self, body: &Body<'_>) -> FxHashMap<i32, Layer> {
        let mut layers = FxHashMap::default();
        for item in &body.items {
            let &Item::Declaration(Declaration::InLevel(LevelLine::Layer(line)), span) = item else { continue };
            if !(0..=100).contains(&line.opacity) {
                let message = "an opacity is from 0 to 100";
                self.report.error(DiagnosticCode::OutOfRange, span, message, "Choose a number between them.");
            }
            let plane = Plane { layer: line.number, opacity: line.opacity.clamp(0, 100), parallax: line.parallax };
            if layers
                .insert(line.number, Layer { plane, is_scenery: line.is_scenery || plane.has_parallax() })
                .is_some()
            {
                let message = format!("this level has two layers with the number {}", line.number);
                let help = "Give one another number. Higher layers are drawn over lower ones.";
                self.report.error(DiagnosticCode::DeclaredTwice, span, message, help);
            }
        }
        layers
    }

    /// What the layer sets in an instance, before its own `with`.
    pub(super) fn layer_settings(&mut self, object: ObjectId, Layer { plane, .. }: Layer) -> Vec<(Column, Value)> {
        let mut settings = Vec::new();
        let abilities = &mut self.declared.symbols.abilities[object];
        if plane.layer != 0 {
            abilities.add(Ability::Layer);
            settings.push((Column::LAYER, Value::Whole(plane.layer)));
        }
        if plane.opacity != 100 {
            abilities.add(Ability::Opacity);
            settings.push((Column::OPACITY, Value::Whole(plane.opacity)));
        }
        settings
    }

    /// A declared backdrop as it is in that layer.
    pub(super) fn backdrop_in(&mut self, declared: BackdropId, layer: Layer) -> BackdropId {
        let backdrops = &mut self.declared.program.backdrops;
        let mut backdrop = Backdrop { counts_as: Some(declared), ..backdrops[declared].clone() };
        let own = backdrop.plane;
        backdrop.plane = Plane {
            layer: if layer.plane.layer == 0 { own.layer } else { layer.plane.layer },
            opacity: (own.opacity * layer.plane.opacity + 50) / 100,
            parallax: (own.parallax.0 * layer.plane.parallax.0, own.parallax.1 * layer.plane.parallax.1),
        };
        if layer.is_scenery {
            backdrop.kind = BackdropKind::Scenery;
        }
        backdrops.push(backdrop)
    }

    /// Gives the pixels that the rows cover.
    pub(super) fn place_tiles(
        &mut self,
        draft: &mut Draft,
        name: &Name,
        rows: &[Span],
        level_size: Option<Size>,
    ) -> Result<Option<Size>, Diagnostic> {
        let symbols = &self.declared.symbols;
        let otherwise = || format!("Declare it with: tileset \"{}\"", name.text);
        let found = symbols.tileset_names.find(name, "tileset", otherwise, self.report);
        let Some(id) = self.report.take(found) else { return Ok(None) };
        self.report.mentions.push((name.span, Symbol::Tileset(id)));
        let tileset = symbols.tilesets[id].clone();
        let grid = self.read_tiles(&tileset, rows);
        let (cells, tile) = (grid.size(), tileset.size);
        if cells.width == 0 {
            return Ok(None);
        }
        let (x, y) = (cells.width.saturating_mul(tile.width), cells.height.saturating_mul(tile.height));
        let covered = checked_size(Xy { x, y, span: name.span }, LEVEL_SIDE, "a level")?;
        let bounds = level_size.map_or(cells, |size| tileset.cells_over(size));
        let mut backdrops: FxHashMap<Face, BackdropId> = FxHashMap::default();
        for (cell, _) in grid.cells() {
            let Some(face) = tileset.face_at(&grid, cell, bounds) else { continue };
            let backdrop = match backdrops.get(&face) {
                Some(&known) => known,
                None => {
                    let backdrop = self.tile_backdrop(&tileset, face, draft.layer, name.span)?;
                    *backdrops.entry(face).or_insert(self.declared.program.backdrops.push(backdrop))
                }
            };
            let at = Point::new(cell.x * tile.width, cell.y * tile.height);
            draft.put_backdrop(backdrop, at, tile, rows[cell.y as usize])?;
        }
        Ok(Some(covered))
    }

    fn read_tiles(&mut self, tileset: &Tileset, rows: &[Span]) -> Grid {
        let mut grid = Grid::default();
        let mut faults = FxHashSet::default();
        for &row in rows {
            let row = self.sources.text(row);
            let mut tiles = Vec::new();
            for word in words_of_row(row.str) {
                let tile = Tile::read(word);
                let is_known = match tile {
                    Some(Tile::Empty) => true,
                    Some(Tile::Plain(number, _)) => tileset.has(number),
                    Some(Tile::Terrain(letter)) => tileset.terrain(letter).is_some(),
                    None => false,
                };
                if !is_known && faults.len() < MOST_FAULTS && faults.insert(word) {
                    let start = word.as_ptr().addr() - row.str.as_ptr().addr();
                    self.report_tile(tileset, tile, word, row.slice(start..start + word.len()).span);
                }
                tiles.push(tile.unwrap_or_default());
            }
            grid.push_row(tiles);
        }
        grid
    }

    fn report_tile(&mut self, tileset: &Tileset, tile: Option<Tile>, word: &str, span: Span) {
        match tile {
            Some(Tile::Plain(number, _)) => _ = self.tile_number(tileset, number.into(), span),
            Some(Tile::Terrain(_)) => self.report.error(
                DiagnosticCode::MissingKey,
                span,
                format!("the tileset \"{}\" has no terrain `{word}`", tileset.name),
                format!("Declare it in the tileset, as in: terrain {word} \"Grass\""),
            ),
            _ => self.report.error(
                DiagnosticCode::InvalidKey,
                span,
                "this is not a tile",
                "Put spaces between the cells. Each is a tile's number, such as 12 or 12x, a terrain's letter or a dot.",
            ),
        }
    }

    fn tile_backdrop(
        &mut self,
        tileset: &Tileset,
        face: Face,
        layer: Layer,
        span: Span,
    ) -> Result<Backdrop, Diagnostic> {
        let refused = |refusal| assets::refused(refusal, DiagnosticCode::PastLimit, span);
        let picture = self.loader.drawn((tileset.fingerprint(), face), tileset.size, || tileset.draw(face));
        let picture = look_of(picture.map_err(refused)?);
        let own = tileset.kind(face.quarters[0]);
        let kind = if layer.is_scenery { BackdropKind::Scenery } else { own.kind };
        let all_are = |mask: Mask| face.quarters.iter().all(|&number| *tileset.mask(number) == mask);
        let mask = if all_are(Mask::Pixels) || kind == BackdropKind::Scenery && own.counts_as.is_none() {
            None
        } else if all_are(Mask::Shape(Shape::Box)) {
            Some(Look { paint: Paint::Shape { shape: Shape::Box, colour: 0 }, ..picture })
        } else {
            self.reserve(tileset.size, 1, span)?;
            Some(look_of(tileset.draw_mask(face)))
        };
        let (look, still) = match mask {
            Some(mask) => (mask, Some(Cel { look: picture, offset: Point::ZERO })),
            None => (picture, None),
        };
        Ok(Backdrop {
            name: format!("tile {} of the tileset \"{}\"", face.quarters[0], tileset.name),
            look,
            kind,
            appearance: Appearance { still, ..Appearance::default() },
            plane: layer.plane,
            counts_as: own.counts_as,
        })
    }

    pub(super) fn place_picture(&mut self, draft: &mut Draft, line: &Picture) -> Result<Option<Repeat>, Diagnostic> {
        let span = line.file.span;
        let size = line.size.map(|size| checked_size(size, PICTURE_SIDE, "a picture")).transpose()?;
        let Some(file) = self.picture_if_readable(&line.file)? else { return Ok(None) };
        let own = Xy { x: file.size().width, y: file.size().height, span };
        let size = size.map_or_else(|| checked_size(own, PICTURE_SIDE, "a picture"), Ok)?;
        let mut pixels = file.frames[0].clone();
        if size != pixels.size {
            let resized = self.loader.drawn((file.fingerprint(), size), size, || file.frames[0].resized(size));
            pixels = resized.map_err(|refusal| assets::refused(refusal, DiagnosticCode::PastLimit, span))?;
        }
        let backdrop = self.declared.program.backdrops.push(Backdrop {
            name: format!("the picture \"{}\"", line.file.text),
            look: look_of(pixels),
            kind: BackdropKind::Scenery,
            appearance: Appearance::default(),
            plane: draft.layer.plane,
            counts_as: None,
        });
        let index = draft.level.backdrops.len();
        draft.put_backdrop(backdrop, Point::new(line.at.x, line.at.y), size, span)?;
        Ok(Some(Repeat { index, ways: line.repeats }))
    }

    /// Repeats reach as far as the view can.
    pub(super) fn spread(&self, draft: &mut Draft, Repeat { index, ways }: Repeat) {
        let (level, screen) = (draft.level.size, self.declared.program.screen);
        let placed = &mut draft.level.backdrops[index];
        let parallax = self.declared.program.backdrops[placed.backdrop].plane.parallax;
        let spread = |start: &mut i32, length: &mut i32, level: i32, screen: i32, parallax: f64| {
            let travel = (f64::from(level) * parallax).clamp((-LEVEL_SIDE).into(), LEVEL_SIDE.into()) as i32;
            // One more at each end is for a view that shakes.
            let first = travel.min(0) - *length;
            *start = first - (first - start.rem_euclid(*length)).rem_euclid(*length);
            *length = travel.max(level) + screen + *length - *start;
        };
        if ways[0] {
            spread(&mut placed.x, &mut placed.size.width, level.width, screen.width, parallax.0);
        }
        if ways[1] {
            spread(&mut placed.y, &mut placed.size.height, level.height, screen.height, parallax.1);
        }
    }
}
