//! What to put in a level: the game's things, and the tiles and terrains of a tileset.

use super::camera::{Camera, area_between, cell_at, clipped, points_in, vec_of};
use super::canvas::{corners_of, outline};
use super::textures::Textures;
use super::tools::Tool;
use super::{LevelsView, Scene, Work};
use crate::icons;
use crate::theme::{self, GAP, ICON};
use crate::views::fields::{Desk, section};
use crate::views::pictures::WHOLE_TEXTURE;
use crate::views::surface;
use egui::{Color32, ComboBox, Key, Painter, Rect, ScrollArea, Stroke, StrokeKind, Ui, Vec2, vec2};
use fastloop_assets::Pixels;
use fastloop_compiler::tiles::{Grid, Tile, Tileset, Turn};
use fastloop_document::assets::FileKind;
use fastloop_document::gestures::design::Design;
use fastloop_document::gestures::tilesets::WrittenTileset;
use fastloop_program::{Point, Rect as Area, Size};
use fastloop_syntax::{Block, FileId};
use std::sync::Arc;

/// The least and the most that a tile is shown at, in points, until the user zooms.
const TILE_SIDES: (f32, f32) = (16.0, 64.0);

#[derive(Default)]
pub struct Palette {
    pub shows_tiles: bool,
    pub is_setting_up: bool,
    pub thing: Option<String>,
    pub tileset: Option<Arc<Tileset>>,
    stamp: Option<Stamp>,
    /// The cells that are marked in the tileset's picture.
    pub marked: Option<Area>,
    /// The terrain whose pieces are being chosen.
    pub terrain: Option<u8>,
    /// Doublings of the size at which tiles are shown.
    zoom: i32,
    /// How many tilesets the game had.
    count: Option<usize>,
    pub textures: Textures,
}

/// The tiles that the brush puts down.
#[derive(Clone)]
pub struct Stamp {
    pub size: Size,
    pub grid: Grid,
}

/// The picture of a tileset, as it lies in the window.
pub struct Shown<'a> {
    pub painter: Painter,
    pub camera: Camera,
    pub pixels: &'a Pixels,
}

/// Whether that cell of a tileset's picture shows nothing.
pub fn is_blank(pixels: &Pixels, tileset: &Tileset, cell: Point) -> bool {
    let area = clipped(tileset.cutting.area_of(cell.x, cell.y), Area::new(Point::ZERO, pixels.size));
    points_in(area).all(|Point { x, y }| pixels.at(x, y) >> 24 == 0)
}

impl Stamp {
    fn of(size: Size, tile_at: impl Fn(Point) -> Tile) -> Stamp {
        let mut grid = Grid::default();
        points_in(Area::new(Point::ZERO, size)).for_each(|cell| _ = grid.set(cell, tile_at(cell)));
        Stamp { size, grid }
    }

    pub fn cut(grid: &Grid, cells: Area) -> Stamp {
        Stamp::of(cells.size(), |cell| grid.at(cells.corner() + cell))
    }

    /// The cells that it covers with the pointer at `cell`.
    pub fn around(&self, cell: Point) -> Area {
        Area::new(cell - Point::new((self.size.width - 1) / 2, (self.size.height - 1) / 2), self.size)
    }
}

impl Palette {
    pub fn has_ink(&self) -> bool {
        if self.shows_tiles { self.tiles().is_some() } else { self.thing.is_some() }
    }

    /// `None` unless the brush holds tiles.
    pub fn tiles(&self) -> Option<(&Arc<Tileset>, &Stamp)> {
        self.tileset.as_ref().zip(self.stamp.as_ref()).filter(|_| self.shows_tiles)
    }

    pub fn take_stamp(&mut self, tileset: Arc<Tileset>, stamp: Stamp) {
        self.marked = match stamp.grid.at(Point::ZERO) {
            Tile::Plain(number, _) if stamp.size.area() == 1 && tileset.has(number) => {
                let index = i32::from(number) - 1;
                Some(Area::pixel(Point::new(index % tileset.across, index / tileset.across)))
            }
            _ => None,
        };
        (self.shows_tiles, self.tileset, self.stamp) = (true, Some(tileset), Some(stamp));
    }

    pub fn take_terrain(&mut self, letter: u8) {
        self.terrain = Some(letter);
        self.stamp = Some(Stamp::of(Size::new(1, 1), |_| Tile::Terrain(letter)));
    }

    pub fn holds_terrain(&self, letter: u8) -> bool {
        self.stamp
            .as_ref()
            .is_some_and(|stamp| stamp.size.area() == 1 && stamp.grid.at(Point::ZERO) == Tile::Terrain(letter))
    }

    pub fn choose_tileset(&mut self, tileset: Option<Arc<Tileset>>) {
        (self.tileset, self.stamp, self.marked, self.terrain, self.zoom) = (tileset, None, None, None, 0);
    }

    /// X mirrors across, Y mirrors down, and Z turns a quarter.
    pub fn flip_or_turn(&mut self, key: Key) {
        let Some(Stamp { size: Size { width, height }, grid }) = self.stamp.take() else { return };
        let size = if key == Key::Z { Size::new(height, width) } else { Size::new(width, height) };
        self.stamp = Some(Stamp::of(size, |Point { x, y }| {
            let from = match key {
                Key::X => Point::new(width - 1 - x, y),
                Key::Y => Point::new(x, height - 1 - y),
                _ => Point::new(y, height - 1 - x),
            };
            match (grid.at(from), key) {
                (Tile::Plain(number, turn), Key::X) => Tile::Plain(number, Turn { x: !turn.x, ..turn }),
                (Tile::Plain(number, turn), Key::Y) => Tile::Plain(number, Turn { y: !turn.y, ..turn }),
                (Tile::Plain(number, turn), _) => Tile::Plain(number, turn.turned()),
                (other, _) => other,
            }
        }));
    }

    pub fn zoom_buttons(&mut self, ui: &mut Ui) {
        for (icon, name, by) in [(icons::ZOOM_OUT, "Smaller tiles", -1), (icons::ZOOM_IN, "Larger tiles", 1)] {
            if icons::button(ui, icon, name).clicked() {
                self.zoom = (self.zoom + by).clamp(-4, 4);
            }
        }
    }

    /// The tileset's picture, in which a click or a drag marks tiles. `over` draws on it. Gives whether any
    /// were marked.
    pub fn show_picture(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        written: &WrittenTileset<'_>,
        over: impl FnOnce(&Ui, &Shown<'_>),
    ) -> bool {
        let tileset = written.tileset;
        let path = written.image().map(|path| desk.project.locate(written.body.head.file, path));
        let Some(picture) = path.and_then(|path| desk.pictures.of_file(ui, desk.project, &path)) else {
            ui.colored_label(theme::colours(ui).bad, "Its picture cannot be read. Choose it again under Set up.");
            return false;
        };
        let (size, cutting) = (vec_of(picture.pixels.size), tileset.cutting);
        let room = ui.available_size() - Vec2::splat(2.0 * GAP);
        let fitting = if self.is_setting_up { (room / size).min_elem() } else { room.x / size.x };
        let side = cutting.cell.longer_side() as f32;
        let zoom = fitting.clamp(TILE_SIDES.0 / side, TILE_SIDES.1 / side) * 1.5f32.powi(self.zoom);
        let scrolled = ScrollArea::both().id_salt(("tiles", self.is_setting_up)).auto_shrink(false).show(ui, |ui| {
            let response = surface(ui, size * zoom, "Tiles of the tileset");
            let (painter, colours) = (ui.painter().clone(), theme::colours(ui));
            let camera = Camera::new(response.rect.min, zoom);
            painter.rect_filled(response.rect, 0, colours.control);
            painter.image(picture.texture.id(), response.rect, WHOLE_TEXTURE, Color32::WHITE);
            if !tileset.has_picture() {
                return false;
            }
            let pitch = Size::new(cutting.cell.width + cutting.spacing, cutting.cell.height + cutting.spacing);
            let cell_under = |point| {
                let cell = cell_at(camera.pixel(point) - Point::new(cutting.margin, cutting.margin), pitch);
                Point::new(cell.x.clamp(0, tileset.across - 1), cell.y.clamp(0, tileset.down - 1))
            };
            let frame = |cells: Area| {
                let (first, last) = (
                    cutting.area_of(cells.left, cells.top),
                    cutting.area_of(cells.left + cells.width - 1, cells.top + cells.height - 1),
                );
                camera.rect(first).union(camera.rect(last))
            };
            let pointer = response.interact_pointer_pos();
            if let Some(pointer) = pointer.filter(|_| response.is_pointer_button_down_on() || response.clicked()) {
                let from = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
                self.mark(written, &picture.pixels, area_between(cell_under(from), cell_under(pointer)));
            }
            let shown = Shown { painter, camera, pixels: &picture.pixels };
            over(ui, &shown);
            if let Some(cell) = response.hover_pos().map(cell_under) {
                shown.painter.rect_stroke(
                    frame(Area::pixel(cell)),
                    0,
                    Stroke::new(1.0, colours.text),
                    StrokeKind::Inside,
                );
            }
            if let Some(marked) = self.marked {
                shown.painter.rect_filled(frame(marked), 0, colours.accent.gamma_multiply(0.25));
                outline(&shown.painter, colours, corners_of(frame(marked).shrink(1.0)));
            }
            pointer.is_some()
        });
        scrolled.inner
    }

    /// Blank tiles around a tree would be unseen walls, so one is painted only if it is marked alone.
    fn mark(&mut self, written: &WrittenTileset<'_>, pixels: &Pixels, cells: Area) {
        let numbers = written.numbers_in(cells);
        self.marked = Some(cells);
        self.stamp = Some(Stamp::of(cells.size(), |cell| {
            if numbers.len() > 1 && is_blank(pixels, written.tileset, cells.corner() + cell) {
                return Tile::Empty;
            }
            Tile::Plain(numbers[(cell.y * cells.width + cell.x) as usize], Turn::default())
        }));
    }

    /// Of the marked tiles, if there are several.
    pub fn terrain_button(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, written: &WrittenTileset<'_>) {
        let wanted = self.marked.filter(|marked| marked.size().area() > 1).zip(written.free_letter());
        let about = "A terrain picks its own edges and corners as you paint. \
            Drag over a block of ground in the picture, such as 3 × 3 tiles with edges all round, and then click here";
        let button =
            ui.add_enabled_ui(wanted.is_some(), |ui| icons::labelled(ui, icons::TERRAIN, "Make a terrain")).inner;
        if button.on_hover_text(about).on_disabled_hover_text(about).clicked()
            && let Some((marked, letter)) = wanted
        {
            desk.edit(written.add_terrain(letter, marked));
            self.marked = None;
            self.take_terrain(letter);
        }
    }
}

impl LevelsView {
    /// A tileset that has just been made is the one to set up.
    pub(super) fn follow_tilesets(&mut self, design: &Design) {
        let (palette, tilesets) = (&mut self.palette, &design.compiled().symbols.tilesets);
        let count = palette.count.replace(tilesets.len());
        let named = palette.tileset.as_ref().and_then(|old| tilesets.iter().find(|tileset| tileset.name == old.name));
        let renamed =
            palette.tileset.as_ref().and_then(|old| tilesets.iter().find(|it| it.fingerprint() == old.fingerprint()));
        match named.or(renamed) {
            _ if palette.shows_tiles && count.is_some_and(|count| count < tilesets.len()) => {
                let own = design.declared(Block::Tileset).filter(|body| body.head.file == FileId::MAIN).last();
                palette.choose_tileset(tilesets.iter().find(|it| own.is_some_and(|own| own.name == it.name)).cloned());
                palette.is_setting_up = true;
            }
            Some(same)
                if palette.tileset.as_ref().is_some_and(|old| (old.across, old.down) == (same.across, same.down)) =>
            {
                if !palette.tileset.as_ref().is_some_and(|old| Arc::ptr_eq(old, same)) {
                    palette.textures.begin_scene();
                }
                palette.tileset = Some(same.clone());
            }
            Some(cut_anew) => palette.choose_tileset(Some(cut_anew.clone())),
            None => {
                palette.choose_tileset(tilesets.first().cloned());
                palette.is_setting_up = false;
            }
        }
    }

    pub(super) fn show_palette(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>) {
        if self.tool.puts() && !self.layers.is_picked && work.scene.layers[self.layers.active].has_picture {
            self.take_ink(work.scene, false);
        }
        ui.columns(2, |columns| {
            for (ui, (name, shows_tiles)) in columns.iter_mut().zip([("Things", false), ("Tiles", true)]) {
                let tab = ui.vertical_centered_justified(|ui| {
                    ui.selectable_label(self.palette.shows_tiles == shows_tiles, name)
                });
                if tab.inner.clicked() {
                    let was_tiles = std::mem::replace(&mut self.palette.shows_tiles, shows_tiles);
                    if was_tiles && !shows_tiles && self.tool.puts() {
                        self.take_tool(Tool::Place);
                    }
                    self.take_ink(work.scene, self.tool != Tool::Rubber && self.palette.has_ink());
                }
            }
        });
        if self.palette.shows_tiles {
            self.show_tiles(ui, work);
        } else {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show_things(ui, work));
        }
    }

    /// Goes to a layer where the brush's ink belongs, and with `takes_tool` to a tool that puts it down.
    fn take_ink(&mut self, scene: &Scene, takes_tool: bool) {
        let (active, main) = (self.layers.active, scene.layer_numbered(0));
        let has_tiles = |layer: usize| scene.sheets.iter().any(|sheet| sheet.layer == layer);
        let paints = matches!(self.tool, Tool::Paint | Tool::Rectangle | Tool::Fill);
        if !self.palette.shows_tiles && (scene.layers[active].has_picture || has_tiles(active)) {
            self.layers.choose(scene, main);
        } else if self.palette.shows_tiles && (scene.layers[active].has_picture || active == main && !has_tiles(main)) {
            let is_plain = |layer: &usize| has_tiles(*layer) && scene.layers[*layer].parallax == (1.0, 1.0);
            let solid_first =
                (0..scene.layers.len()).filter(is_plain).min_by_key(|&layer| scene.layers[layer].is_scenery);
            self.layers.choose(scene, solid_first.unwrap_or(main));
        }
        if takes_tool && !paints || self.palette.shows_tiles && self.tool == Tool::Place {
            self.take_tool(if self.palette.shows_tiles { Tool::Paint } else { Tool::Place });
        }
    }

    fn show_things(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>) {
        let design = work.desk.design;
        ui.spacing_mut().item_spacing.y = 1.0;
        for (block, heading) in [(Block::Object, "Objects"), (Block::Backdrop, "Backdrops")] {
            section(ui, heading);
            if design.declared(block).next().is_none() {
                ui.weak("None yet. Make one under Objects.");
            }
            for body in design.declared(block) {
                let is_chosen = self.tool != Tool::Select && self.palette.thing.as_ref() == Some(&body.name);
                if work.desk.pictures.list_item(ui, &body.name, is_chosen, ICON + GAP).clicked() {
                    self.palette.thing = Some(body.name.clone());
                    self.choose_ink(work.scene);
                }
            }
        }
    }

    /// A layer that the user has chosen stays chosen, unless it is a background.
    fn choose_ink(&mut self, scene: &Scene) {
        let chosen =
            Some(self.layers.active).filter(|&layer| !scene.layers[layer].has_picture && self.layers.is_picked);
        self.take_ink(scene, true);
        if let Some(layer) = chosen {
            self.layers.choose(scene, layer);
            self.layers.is_picked = true;
        }
    }

    fn show_tiles(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>) {
        let design = work.desk.design;
        let add = |desk: &mut Desk<'_>| {
            desk.choose_file("Choose a picture of tiles", FileKind::Picture, Design::add_tileset);
        };
        let Some(written) = self.palette.tileset.as_ref().and_then(|tileset| design.tileset(&tileset.name)) else {
            ui.add_space(GAP);
            ui.weak("A tileset is one picture that holds many tiles side by side.");
            if ui.add(theme::main_button(ui, "New tileset")).clicked() {
                add(work.desk);
            }
            return;
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let list = ComboBox::from_id_salt("tileset").width(ui.available_width() - 92.0).truncate();
            let list = list.selected_text(&written.tileset.name).show_ui(ui, |ui| {
                for other in &design.compiled().symbols.tilesets {
                    if ui.selectable_label(other.name == written.tileset.name, &other.name).clicked() {
                        self.palette.choose_tileset(Some(other.clone()));
                    }
                }
            });
            list.response.accessible_name("Tileset");
            if icons::button(ui, icons::PLUS, "New tileset").clicked() {
                add(work.desk);
            }
            self.palette.is_setting_up |=
                ui.button("Set up").on_hover_text("Its tile size, kinds, masks and terrains").clicked();
        });
        let mut is_chosen = false;
        ui.horizontal_wrapped(|ui| {
            for terrain in &written.tileset.terrains {
                let holds = self.palette.holds_terrain(terrain.letter);
                if super::terrains::swatch(ui, &mut self.palette.textures, written.tileset, terrain, holds).clicked() {
                    self.palette.take_terrain(terrain.letter);
                    self.palette.marked = None;
                    is_chosen = true;
                }
            }
        });
        self.palette.terrain_button(ui, work.desk, &written);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let turns = [
                (icons::FLIP_X, "Mirror the brush across", Key::X),
                (icons::FLIP_Y, "Mirror the brush down", Key::Y),
                (icons::TURN, "Turn the brush", Key::Z),
            ];
            for (icon, name, key) in turns {
                if icons::button(ui, icon, name).on_hover_text(format!("Key: {}", key.name())).clicked() {
                    self.palette.flip_or_turn(key);
                }
            }
            ui.separator();
            self.palette.zoom_buttons(ui);
        });
        is_chosen |= self.palette.show_picture(ui, work.desk, &written, |_, _| {});
        if is_chosen {
            self.choose_ink(work.scene);
        }
    }
}

/// A part of a rectangle that is cut into so many columns and rows.
pub fn part_of(rect: Rect, count: i32, cell: Point) -> Rect {
    let size = rect.size() / count as f32;
    Rect::from_min_size(rect.min + vec2(cell.x as f32, cell.y as f32) * size, size)
}
