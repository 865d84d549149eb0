//! Copying, pasting and duplicating in a level, and the menu of the right button.

use super::camera::{cell_at, pixel_of, pixels_of, snapped};
use super::painting::removal;
use super::palette::Stamp;
use super::pieces::Source;
use super::selection::{item_of, reworked};
use super::tools::Tool;
use super::{LevelsView, Work};
use crate::command::RunCommand;
use egui::{Button, Key, Ui};
use fastloop_document::gestures::rework::{Item, Rework};
use fastloop_program::{Point, Rect as Area, Size};

/// It outlasts a change of level.
pub struct Clip {
    items: Vec<Item>,
    tiles: Vec<CopiedTiles>,
    middle: Point,
    /// What it must move by multiples of, if it has tiles.
    stride: Option<Size>,
}

struct CopiedTiles {
    layer: i32,
    tileset: String,
    /// In pixels.
    corner: Point,
    stamp: Stamp,
}

impl LevelsView {
    /// The system's clipboard gets the lines, to paste into any text.
    pub(super) fn copy(&mut self, ui: &Ui, work: &Work<'_, '_>) {
        let scene = &*work.scene;
        let Some(bounds) = self.selection.bounds(scene) else { return };
        let items =
            Vec::from_iter(self.selection.of(scene).filter_map(|piece| item_of(&work.level, work.scene, piece)));
        let mut lines = Vec::from_iter(items.iter().map(Item::code));
        let mut tiles = Vec::new();
        for &(sheet, cells) in &self.selection.tiles {
            let sheet = &scene.sheets[sheet];
            let (stamp, tileset) = (Stamp::cut(sheet.grid(), cells), sheet.tileset.name.clone());
            lines.push(format!("tiles {}", fastloop_syntax::quote(&tileset)));
            lines.extend((0..cells.height as usize).map(|row| format!("|{}|", stamp.grid.write_row(row, 1))));
            let corner = pixels_of(cells, sheet.tileset.size).corner();
            tiles.push(CopiedTiles { layer: scene.layers[sheet.layer].number, tileset, corner, stamp });
        }
        ui.ctx().copy_text(lines.join("\n") + "\n");
        self.clip =
            Some(Clip { items, tiles, middle: pixel_of(bounds.center()), stride: self.selection.stride(scene) });
    }

    pub(super) fn cut(&mut self, ui: &Ui, work: &mut Work<'_, '_>) {
        self.copy(ui, work);
        self.delete(work);
    }

    /// At the pointer if that is over the level, and otherwise where it was.
    pub(super) fn paste(&mut self, work: &mut Work<'_, '_>) {
        let Some(clip) = &self.clip else { return };
        let scene = &mut *work.scene;
        let way = self.pointed_at.map_or(Point::ZERO, |pointer| pointer - clip.middle);
        let by = snapped(way, clip.stride.unwrap_or(self.snap(scene)));
        let symbols = &work.desk.design.compiled().symbols;
        self.selection.clear();
        for CopiedTiles { layer, tileset, corner, stamp } in &clip.tiles {
            let Some(tileset) = symbols.tileset_names.get(tileset).map(|id| &symbols.tilesets[id]) else { continue };
            let sheet = scene.sheet_for(scene.layer_numbered(*layer), tileset);
            let corner = cell_at(*corner + by, tileset.size);
            stamp.grid.cells().for_each(|(cell, tile)| sheet.set(corner + cell, tile));
            let written = sheet.index;
            let index = written.and_then(|_| scene.sheets.iter().position(|sheet| sheet.index == written));
            self.selection.tiles.extend(index.map(|index| (index, Area::new(corner, stamp.size))));
        }
        let mut added = clip.items.clone();
        added.retain(|item| item.repeats.is_some() || symbols.things.get(&item.name).is_some());
        added.iter_mut().for_each(|item| item.at = item.at + by);
        self.selection.expect(&added);
        self.tool = Tool::Select;
        work.commit(Rework { added, ..Rework::default() });
    }

    /// To its right, so that doing it again makes a row.
    pub(super) fn duplicate(&mut self, work: &mut Work<'_, '_>) {
        let Some(bounds) = self.selection.bounds(work.scene) else { return };
        let step = self.selection.stride(work.scene).unwrap_or(self.snap(work.scene)).width;
        self.duplicate_by(work, Point::new((bounds.width() / step as f32).ceil().max(1.0) as i32 * step, 0));
    }

    pub(super) fn duplicate_by(&mut self, work: &mut Work<'_, '_>, by: Point) {
        let mut rework = Rework::default();
        let mut copies = Vec::new();
        for piece in self.selection.of(work.scene) {
            let Some(mut item) = item_of(&work.level, work.scene, piece) else { continue };
            item.at = item.at + by;
            match piece.source {
                Source::Cell((x, y), character, _) => {
                    let to = Point::new(x as i32, y as i32) + cell_at(by, work.scene.grid);
                    rework.cells.push(((to.x.max(0) as usize, to.y.max(0) as usize), character));
                }
                _ => rework.added.push(item.clone()),
            }
            copies.push(item);
        }
        self.selection.expect(&copies);
        self.move_selected_tiles(work.scene, by, true);
        work.commit(rework);
    }

    /// Over the rest of their layers, or under them.
    fn restack(&mut self, work: &mut Work<'_, '_>, adds_behind: bool) {
        let pieces = self.selection.of(work.scene);
        let added = Vec::from_iter(pieces.clone().filter_map(|piece| item_of(&work.level, work.scene, piece)));
        let rework = Rework { added, adds_behind, ..removal(pieces) };
        self.selection.expect(&rework.added);
        work.commit(rework);
    }

    pub(super) fn move_to_layer(&mut self, work: &mut Work<'_, '_>, layer: usize) {
        let number = work.scene.layers[layer].number;
        work.commit(reworked(&work.level, work.scene, self.selection.of(work.scene), |_, item| item.layer = number));
    }

    pub(super) fn menu(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>) {
        let (has_any, has_pieces) = (!self.selection.is_empty(), !self.selection.pieces.is_empty());
        let entry = |ui: &mut Ui, is_enabled: bool, words: &str, key: &str| {
            ui.add_enabled(is_enabled, Button::new(words).shortcut_text(key)).accessible_name(words).clicked()
        };
        if entry(ui, has_any, "Cut", "Ctrl+X") {
            self.cut(ui, work);
        }
        if entry(ui, has_any, "Copy", "Ctrl+C") {
            self.copy(ui, work);
        }
        if entry(ui, self.clip.is_some(), "Paste", "Ctrl+V") {
            self.paste(work);
        }
        if entry(ui, has_any, "Duplicate", "Ctrl+D") {
            self.duplicate(work);
        }
        if entry(ui, has_any, "Delete", "Delete") {
            self.delete(work);
        }
        ui.separator();
        for (words, key) in [("Mirror across", Key::X), ("Mirror down", Key::Y), ("Turn a quarter", Key::Z)] {
            if entry(ui, has_pieces, words, key.name()) {
                self.flip_or_turn(work, key);
            }
        }
        for (words, adds_behind) in [("Bring to the front", false), ("Send to the back", true)] {
            if entry(ui, has_pieces, words, "") {
                self.restack(work, adds_behind);
            }
        }
        if has_pieces && work.scene.layers.len() > 1 {
            ui.menu_button("Move to layer", |ui| {
                for layer in (0..work.scene.layers.len()).rev() {
                    if ui.button(&work.scene.layers[layer].name).clicked() {
                        self.move_to_layer(work, layer);
                    }
                }
            });
        }
        ui.separator();
        if entry(ui, has_pieces, "Select all like it", "") {
            self.tool = Tool::Select;
            self.select_alike(work.scene);
        }
        if entry(ui, true, "Select all", "Ctrl+A") {
            self.select_all(work.scene);
        }
        if let Some(level) = work.scene.cast.level
            && entry(ui, true, "Play from here", "")
        {
            work.desk.commands.push(RunCommand::StartLevel(level, self.pointed_at).into());
        }
    }
}
