//! The planes of a level that are drawn in chunks: its rows of tiles, and the backdrops of its maps.

use super::camera::{Camera, cells_under, clipped, pixels_of, points_in};
use super::chunks::Chunks;
use egui::{Color32, Painter};
use fastloop_compiler::tiles::{Face, Grid, Tile, Tileset};
use fastloop_document::gestures::rework::Retiling;
use fastloop_program::{Look, Paint, Plane, Point, Rect as Area, Size};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The rows under one `tiles` line. A stroke changes it alone, and reaches the text when it ends.
pub struct Sheet {
    /// Among the level's `tiles` lines. `None` until it is written.
    pub index: Option<usize>,
    /// Among the scene's.
    pub layer: usize,
    pub tileset: Arc<Tileset>,
    grid: Grid,
    /// Past these cells, a terrain goes on.
    bounds: Size,
    /// Each cell that has been set since, with what it was.
    journal: Vec<(Point, Tile)>,
    pictures: FxHashMap<Face, Look>,
    chunks: Chunks,
}

impl Sheet {
    pub fn new(index: Option<usize>, layer: usize, tileset: Arc<Tileset>, grid: Grid, level: Option<Size>) -> Sheet {
        let bounds = level.map_or(grid.size(), |size| tileset.cells_over(size));
        let (journal, pictures, chunks) = Default::default();
        Sheet { index, layer, tileset, grid, bounds, journal, pictures, chunks }
    }

    /// Takes over what is drawn of another, as far as the two are alike.
    pub fn inherit(&mut self, old: Sheet) {
        let (own, other) = (&self.tileset, &old.tileset);
        if own.fingerprint() != other.fingerprint() || own.terrains != other.terrains || self.bounds != old.bounds {
            return;
        }
        (self.pictures, self.chunks) = (old.pictures, old.chunks);
        for y in 0..self.grid.size().height.max(old.grid.size().height) {
            let (new, was) = (self.grid.row(y as usize), old.grid.row(y as usize));
            if new != was {
                let differs = |x: &usize| new.get(*x) != was.get(*x);
                let columns = 0..new.len().max(was.len());
                for x in [columns.clone().find(differs), columns.clone().rfind(differs)].into_iter().flatten() {
                    self.redraw(Point::new(x as i32, y));
                }
            }
        }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// With its neighbours, whose terrain may change.
    fn redraw(&mut self, cell: Point) {
        self.chunks.forget(pixels_of(Area::new(cell - Point::new(1, 1), Size::new(3, 3)), self.tileset.size));
    }

    pub fn set(&mut self, cell: Point, tile: Tile) {
        let old = self.grid.at(cell);
        if self.grid.set(cell, tile) {
            self.journal.push((cell, old));
            self.redraw(cell);
        }
    }

    /// Back to how it is written.
    pub fn revert(&mut self) {
        while let Some((cell, old)) = self.journal.pop() {
            self.grid.set(cell, old);
            self.redraw(cell);
        }
    }

    /// `None` if it is as written. `layer` is its layer's number.
    pub fn retiling(&self, layer: i32) -> Option<Retiling> {
        if self.journal.is_empty() {
            return None;
        }
        let mut rows = Vec::from_iter(self.journal.iter().map(|(cell, _)| cell.y as usize));
        rows.dedup();
        let (tileset, grid) = (self.tileset.name.clone(), self.grid.clone());
        Some(Retiling { index: self.index, layer, tileset, grid, rows: rows.into_iter().collect() })
    }

    pub fn paint(&mut self, painter: &Painter, camera: Camera, tint: Color32) {
        let Sheet { tileset, grid, bounds, pictures, chunks, .. } = self;
        let cells = Area::new(Point::ZERO, grid.size());
        chunks.paint(painter, camera, pixels_of(cells, tileset.size), tint, |chunk| {
            for cell in points_in(clipped(cells_under(chunk.area, tileset.size), cells)) {
                if let Some(face) = tileset.face_at(grid, cell, *bounds) {
                    let picture = pictures.entry(face).or_insert_with(|| tileset.picture_of(face));
                    chunk.lay(picture, pixels_of(Area::pixel(cell), tileset.size));
                }
            }
        });
    }
}

/// A run of a map's backdrops that share a plane.
pub struct Mapped {
    pub plane: Plane,
    pictures: Vec<(Look, Area)>,
    extent: Area,
    chunks: Chunks,
}

impl Mapped {
    /// There is at least one picture.
    pub fn new(plane: Plane, pictures: Vec<(Look, Area)>) -> Mapped {
        let sides = pictures.iter().fold(pictures[0].1.sides(), |sides, (_, area)| sides.union(area.sides()));
        let size =
            Size::new((sides.right - sides.left).min(1 << 30) as i32, (sides.bottom - sides.top).min(1 << 30) as i32);
        let extent = Area::new(Point::new(sides.left as i32, sides.top as i32), size);
        Mapped { plane, pictures, extent, chunks: Chunks::default() }
    }

    /// Takes over what is drawn of another, if the two are alike.
    pub fn inherit(&mut self, old: Mapped) {
        let are_alike = |((own, here), (other, there)): (&(Look, Area), &(Look, Area))| match (&own.paint, &other.paint)
        {
            (Paint::Cells { cells, .. }, Paint::Cells { cells: others, .. }) if Arc::ptr_eq(cells, others) => {
                here == there && own.size() == other.size()
            }
            _ => here == there && own == other,
        };
        if self.pictures.len() == old.pictures.len() && self.pictures.iter().zip(&old.pictures).all(are_alike) {
            self.chunks = old.chunks;
        }
    }

    pub fn paint(&mut self, painter: &Painter, camera: Camera) {
        let tint = Color32::WHITE.gamma_multiply(self.plane.opacity as f32 / 100.0);
        self.chunks.paint(painter, camera, self.extent, tint, |chunk| {
            for (look, area) in &self.pictures {
                if area.meets(chunk.area) {
                    chunk.lay(look, *area);
                }
            }
        });
    }
}
