//! All that a level shows. It is made once for each compile, and gestures work on it until they end.

use super::camera::Camera;
use super::casting::Cast;
use super::pieces::{Kind, Model, Piece, Source};
use super::sheets::{Mapped, Sheet};
use crate::views::fields::Desk;
use egui::Ui;
use fastloop_compiler::Compiled;
use fastloop_compiler::tiles::{Grid, Tileset};
use fastloop_document::gestures::layers::Layer;
use fastloop_document::gestures::level::Level;
use fastloop_document::gestures::rework::Retiling;
use fastloop_program::{Look, Paint, Plane, Point, Program, Size, name_key};
use fastloop_syntax::{Declaration, LevelLine, Picture, Xy};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use std::sync::Arc;

pub struct Scene {
    compiled: Arc<Compiled>,
    name: String,
    /// A gesture has changed it, so it is made again even if the text turns out the same.
    pub is_spent: bool,
    pub cast: Cast,
    pub size: Size,
    pub grid: Size,
    /// From the back to the front.
    pub layers: Vec<Layer>,
    pub pieces: Vec<Piece>,
    pub sheets: Vec<Sheet>,
    pub mapped: Vec<Mapped>,
    /// As the game draws them.
    pub order: Vec<(Depth, Drawn)>,
    /// The top left of the screen, from which parallax counts.
    pub view: Point,
}

/// Things are drawn in this type's order, and so by its fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth {
    is_fixed: bool,
    layer: i32,
    is_instance: bool,
    line: usize,
}

#[derive(Clone, Copy)]
pub enum Drawn {
    Piece(usize),
    Sheet(usize),
    Mapped(usize),
}

pub fn plane_of(layer: &Layer) -> Plane {
    Plane { layer: layer.number, opacity: layer.opacity.clamp(0, 100), parallax: layer.parallax }
}

fn size_of(size: Option<Xy>) -> Option<Size> {
    size.map(|size| Size::new(size.x, size.y))
}

impl Scene {
    pub fn is_of(&self, compiled: &Arc<Compiled>, name: &str) -> bool {
        !self.is_spent && Arc::ptr_eq(&self.compiled, compiled) && self.name == name
    }

    /// It takes over what `old` has drawn.
    pub fn new(ui: &Ui, desk: &mut Desk<'_>, level: &Level<'_>, program: &Arc<Program>, old: Option<Scene>) -> Scene {
        let id = program.levels.position(|other| name_key(&other.name) == name_key(&level.body.name));
        let (textures, sheets, mapped, view) =
            old.map(|old| (old.cast.textures, old.sheets, old.mapped, old.view)).unwrap_or_default();
        let mut scene = Scene {
            compiled: desk.design.compiled().clone(),
            name: level.body.name.clone(),
            is_spent: false,
            cast: Cast::new(ui.ctx(), program.clone(), id, textures),
            size: id.map(|id| program.levels[id].size).or(level.stated_size).unwrap_or(program.screen),
            grid: level.grid(),
            layers: level.layers(),
            pieces: Vec::new(),
            sheets: Vec::new(),
            mapped: Vec::new(),
            order: Vec::new(),
            view,
        };
        scene.move_view(view);
        scene.add_lines(ui, desk, level);
        scene.add_cells(level);
        scene.add_tiles(desk, level);
        scene.add_maps(level);
        if !level.has_grid()
            && level.rows.spots().next().is_none()
            && let Some(sheet) = scene.sheets.first()
        {
            scene.grid = sheet.tileset.size;
        }
        scene.sheets.iter_mut().zip(sheets).for_each(|(new, old)| new.inherit(old));
        scene.mapped.iter_mut().zip(mapped).for_each(|(new, old)| new.inherit(old));
        scene.order.sort_by_key(|entry| entry.0);
        scene
    }

    /// The place among the layers of the one with that number, or else of layer 0.
    pub fn layer_numbered(&self, number: i32) -> usize {
        let place = |number| self.layers.iter().position(|layer| layer.number == number);
        place(number).or_else(|| place(0)).expect("there is always a layer 0")
    }

    pub fn move_view(&mut self, to: Point) {
        let screen = self.cast.program.screen;
        self.view = Point::new(
            to.x.min(self.size.width - screen.width).max(0),
            to.y.min(self.size.height - screen.height).max(0),
        );
    }

    /// How far from its place a plane with that parallax is drawn.
    pub fn shift(&self, (across, down): (f64, f64)) -> Point {
        let lag = |view: i32, share: f64| (f64::from(view) - (f64::from(view) * share).round()) as i32;
        Point::new(lag(self.view.x, across), lag(self.view.y, down))
    }

    pub fn camera_of_layer(&self, camera: Camera, layer: usize) -> Camera {
        camera.shifted(self.shift(self.layers[layer].parallax))
    }

    /// A new one, at 0, 0.
    pub fn piece_of(&mut self, name: &str, layer: usize) -> Option<Piece> {
        let model = self.cast.model(name)?;
        let piece = self.cast.piece(model, None, &[], plane_of(&self.layers[layer]));
        Some(self.settled(piece, layer))
    }

    fn settled(&self, mut piece: Piece, layer: usize) -> Piece {
        if piece.is_object() {
            let own = self.layers.iter().find(|layer| layer.number == piece.plane.layer);
            piece.plane.parallax =
                if piece.model.is_fixed { (0.0, 0.0) } else { own.map_or((1.0, 1.0), |it| it.parallax) };
        }
        Piece { layer, ..piece }
    }

    fn add(&mut self, piece: Piece, line: usize) {
        let depth =
            Depth { is_fixed: piece.model.is_fixed, layer: piece.plane.layer, is_instance: piece.is_object(), line };
        self.order.push((depth, Drawn::Piece(self.pieces.len())));
        self.pieces.push(piece);
    }

    fn add_lines(&mut self, ui: &Ui, desk: &mut Desk<'_>, level: &Level<'_>) {
        let design = desk.design;
        for spot in level.body.spots() {
            let (model, at, size, values, repeats) = match design.declaration(spot) {
                Some(Declaration::Place { thing, at, size, values }) => {
                    let Some(model) = self.cast.model(&thing.text) else { continue };
                    let size = size.filter(|_| model.kind == Kind::Backdrop);
                    (model, at, size, &values[..], [false; 2])
                }
                Some(Declaration::InLevel(LevelLine::Picture(Picture { file, at, size, repeats }))) => {
                    let path = desk.project.locate(spot.file, &file.text);
                    let look = match desk.pictures.of_file(ui, desk.project, &path) {
                        Some(picture) => {
                            let Size { width, height } = picture.pixels.size;
                            let cells = picture.pixels.cells.clone();
                            Look { width, height, paint: Paint::Cells { columns: width, scale: 1, cells } }
                        }
                        None => Look::of_pixels(Size::new(16, 16), vec![0x40ff_00ff; 16 * 16]),
                    };
                    (Rc::new(Model::flat(&file.text, Kind::Picture, look)), at, *size, &[][..], *repeats)
                }
                _ => continue,
            };
            let layer = self.layer_numbered(level.layer_at(spot.line));
            let settings = self.cast.settings(&model, values, &self.compiled.symbols);
            let piece = self.cast.piece(model, size_of(size), &settings, plane_of(&self.layers[layer]));
            let piece = Piece { source: Source::Line(spot), at: Point::new(at.x, at.y), repeats, ..piece };
            self.add(self.settled(piece, layer), spot.line);
        }
    }

    fn add_cells(&mut self, level: &Level<'_>) {
        let mut stamps: FxHashMap<(char, usize), Vec<(usize, Piece)>> = FxHashMap::default();
        let first = self.order.len();
        for (row, (spot, text)) in level.rows.spots().zip(level.rows.texts()).enumerate() {
            let layer = self.layer_numbered(level.layer_at(spot.line));
            for (column, character) in text.chars().enumerate().filter(|cell| cell.1 != '.') {
                let pieces = stamps.entry((character, layer)).or_insert_with(|| {
                    let mut pieces = Vec::new();
                    for (index, key) in level.keys_of(character).iter().enumerate() {
                        let Some(model) = self.cast.model(key.thing) else { continue };
                        let settings = self.cast.settings(&model, key.values, &self.compiled.symbols);
                        let at = key.offset + model.grip;
                        let piece = self.cast.piece(model, None, &settings, plane_of(&self.layers[layer]));
                        pieces.push((index, self.settled(Piece { at, ..piece }, layer)));
                    }
                    pieces
                });
                let corner = Point::new(
                    (column as i32).wrapping_mul(self.grid.width),
                    (row as i32).wrapping_mul(self.grid.height),
                );
                for (index, piece) in pieces.iter() {
                    let source = Source::Cell((column, row), character, *index);
                    self.add(Piece { source, at: piece.at + corner, ..piece.clone() }, spot.line);
                }
            }
        }
        // Cells of one size cannot hide one another, and with their like they are drawn in one go.
        self.order[first..].sort_by_key(|&(_, drawn)| match drawn {
            Drawn::Piece(index) if self.pieces[index].size == self.grid => Some(self.pieces[index].texture),
            _ => None,
        });
    }

    fn add_tiles(&mut self, desk: &Desk<'_>, level: &Level<'_>) {
        let symbols = &desk.design.compiled().symbols;
        for (index, tiles) in level.tiles.iter().enumerate() {
            let Some(id) = symbols.tileset_names.get(tiles.tileset) else { continue };
            let grid = Grid::read(tiles.rows.iter().map(|row| desk.design.slice(row.1)));
            let layer = self.layer_numbered(tiles.layer);
            let sheet = Sheet::new(Some(index), layer, symbols.tilesets[id].clone(), grid, level.stated_size);
            self.add_sheet(sheet, tiles.head.line);
        }
    }

    fn add_sheet(&mut self, sheet: Sheet, line: usize) {
        let depth = Depth { is_fixed: false, layer: self.layers[sheet.layer].number, is_instance: false, line };
        self.order.push((depth, Drawn::Sheet(self.sheets.len())));
        self.sheets.push(sheet);
    }

    fn add_maps(&mut self, level: &Level<'_>) {
        let program = self.cast.program.clone();
        let Some(made) = self.cast.level.map(|id| &program.levels[id]) else { return };
        for ([instances, backdrops], (spot, _)) in made.mapped.iter().zip(&level.maps) {
            let plane_of = |placed: &fastloop_program::PlacedBackdrop| program.backdrops[placed.backdrop].plane;
            for run in made.backdrops[backdrops.clone()].chunk_by(|a, b| plane_of(a) == plane_of(b)) {
                let plane = plane_of(&run[0]);
                let pictures = run.iter().map(|placed| program.backdrops[placed.backdrop].picture_on(0, placed));
                let depth = Depth { is_fixed: false, layer: plane.layer, is_instance: false, line: spot.line };
                if plane.opacity > 0 {
                    self.order.push((depth, Drawn::Mapped(self.mapped.len())));
                    self.mapped.push(Mapped::new(plane, pictures.map(|(look, area)| (look.clone(), area)).collect()));
                }
            }
            for placed in &made.instances[instances.clone()] {
                let Some(model) = self.cast.model(&program.objects[placed.object].name) else { continue };
                let settings = placed.settings.map_or(&[][..], |index| &made.settings[index as usize]);
                let piece = self.cast.piece(model, None, settings, Plane::default());
                let piece = Piece { at: Point::new(placed.x, placed.y), ..piece };
                self.add(self.settled(piece, self.layer_numbered(0)), spot.line);
            }
        }
    }

    /// The layer's rows of that tileset, which are begun if it has none.
    pub fn sheet_for(&mut self, layer: usize, tileset: &Arc<Tileset>) -> &mut Sheet {
        let known = self.sheets.iter().rposition(|sheet| sheet.layer == layer && sheet.tileset.name == tileset.name);
        let index = known.unwrap_or_else(|| {
            self.add_sheet(Sheet::new(None, layer, tileset.clone(), Grid::default(), Some(self.size)), usize::MAX);
            self.order.sort_by_key(|entry| entry.0);
            self.sheets.len() - 1
        });
        &mut self.sheets[index]
    }

    pub fn revert_tiles(&mut self) {
        self.sheets.iter_mut().for_each(Sheet::revert);
    }

    pub fn retilings(&self) -> Vec<Retiling> {
        self.sheets.iter().filter_map(|sheet| sheet.retiling(self.layers[sheet.layer].number)).collect()
    }
}
