//! Laying out a level: its tools above, what to put in it on the left, and its layers and selection on the right.

mod bar;
mod camera;
mod canvas;
mod casting;
mod chunks;
mod clipboard;
mod edges;
mod layers;
mod painting;
mod palette;
mod pieces;
mod points;
mod properties;
mod scene;
mod selection;
mod sheets;
mod terrains;
mod textures;
mod tileset;
mod tools;

use super::fields::Desk;
use crate::theme;
use camera::Camera;
use egui::{CentralPanel, Frame, Panel, RichText, ScrollArea, Ui};
use fastloop_document::gestures::design::{Design, Owner};
use fastloop_document::gestures::level::Level;
use fastloop_document::gestures::rework::Rework;
use fastloop_syntax::Block;
use scene::Scene;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use tools::{Drag, Tool};

/// Room for the row of buttons under the layers.
const LEAST_LAYERS_WIDTH: f32 = 232.0;
const LEAST_PALETTE_WIDTH: f32 = 170.0;
/// With less, as when the game is beside it, the layers go under the palette and leave the room to the level.
const LEAST_WIDTH_FOR_TWO_PANELS: f32 = 1000.0;

/// What is remembered of a game's levels, with the editor's settings. A layer's name stands for it in all levels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LevelNotes {
    open_level: String,
    hidden_layers: BTreeSet<String>,
    locked_layers: BTreeSet<String>,
}

#[derive(Default)]
pub struct LevelsView {
    pub chosen: Owner,
    pub notes: LevelNotes,
    /// The one that the camera, the layers and the selection are about.
    shown: Owner,
    scene: Option<Scene>,
    /// `None` keeps all of the level in view.
    camera: Option<Camera>,
    /// A factor that a button has asked for.
    zooming: Option<f32>,
    tool: Tool,
    is_free: bool,
    hides_grid: bool,
    hides_screen: bool,
    palette: palette::Palette,
    layers: layers::Layers,
    selection: selection::Selection,
    drag: Option<Drag>,
    clip: Option<clipboard::Clip>,
    /// The pixel of the level at which the menu was opened, or else that the pointer is over.
    pointed_at: Option<fastloop_program::Point>,
}

/// What one pass over a level works with.
struct Work<'w, 'd> {
    desk: &'w mut Desk<'d>,
    level: Level<'d>,
    scene: &'w mut Scene,
}

impl Work<'_, '_> {
    /// As one step, together with what has been done to the scene's tiles.
    fn commit(&mut self, mut rework: Rework) {
        rework.tiles = self.scene.retilings();
        // Otherwise the first tiles would give the level its size.
        if !rework.tiles.is_empty() && self.level.stated_size.is_none() && self.level.maps.is_empty() {
            rework.size.get_or_insert(self.scene.size);
        }
        self.scene.is_spent = true;
        self.desk.edit(self.level.rework(&rework));
    }
}

impl LevelsView {
    pub fn recall(&mut self, notes: LevelNotes) {
        self.chosen = Owner::Level(notes.open_level.clone());
        self.notes = notes;
    }

    pub fn show_level(&mut self, level: Owner) {
        self.chosen = level;
        self.palette.is_setting_up = false;
    }

    pub fn set_up(&mut self, design: &Design, tileset: &str) {
        self.palette.choose_tileset(design.compiled().symbols.tilesets.iter().find(|it| it.name == tileset).cloned());
        self.palette.is_setting_up = true;
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        let design = desk.design;
        let body = design.bodies_of(&self.chosen).first().copied().or(design.declared(Block::Level).next());
        self.chosen = body.map_or(Owner::Game, |body| body.owner());
        if self.shown != self.chosen {
            self.shown = self.chosen.clone();
            self.notes.open_level = body.map_or(String::new(), |body| body.name.clone());
            (self.scene, self.camera, self.drag) = (None, None, None);
            (self.layers, self.selection) = Default::default();
        }
        self.follow_tilesets(design);
        if self.palette.is_setting_up {
            return self.set_up_tileset(ui, desk);
        }
        let level = body.map(|body| Level::of(design, body));
        let frame = theme::bar(ui);
        Panel::top("level bar")
            .frame(frame)
            .show(ui, |ui| ui.horizontal_wrapped(|ui| self.bar(ui, desk, level.as_ref())));
        let Some((level, program)) = level.zip(desk.project.program()) else {
            let words = match body {
                Some(_) => "The level shows once the game has no errors.",
                None => "This game has no level yet. Add one with + above.",
            };
            ui.centered_and_justified(|ui| ui.weak(words));
            return;
        };
        let mut scene = match self.scene.take() {
            Some(scene) if scene.is_of(design.compiled(), &level.body.name) => scene,
            old => {
                let had = old.as_ref().map(|old| (self.selection.marks(old), old.pieces.len(), old.layers.len()));
                let scene = Scene::new(ui, desk, &level, program, old);
                // A gesture holds places in the scene that it began in.
                self.drag = None;
                if let Some((marks, pieces, layers)) = had {
                    self.selection.follow(&scene, marks, pieces);
                    self.follow_layers(desk, &level, &scene, layers);
                }
                scene
            }
        };
        self.layers.settle(&scene, &self.notes);
        self.show_parts(ui, &mut Work { desk, level, scene: &mut scene });
        self.scene = Some(scene);
    }

    fn show_parts(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>) {
        let frame = theme::bar(ui);
        let hint = self.hint(work.scene);
        Panel::bottom("level hint")
            .frame(frame)
            .show(ui, |ui| ui.add(egui::Label::new(RichText::new(hint).weak()).truncate()));
        let side = (ui.available_width() / 4.0).clamp(LEAST_PALETTE_WIDTH, 250.0);
        if ui.available_width() < LEAST_WIDTH_FOR_TWO_PANELS {
            let left = Panel::left("palette and layers").frame(Frame::NONE).resizable(false);
            left.exact_size(LEAST_LAYERS_WIDTH).show(ui, |ui| {
                let height = ui.available_height();
                let layers = Panel::bottom("layers below").frame(frame).resizable(true).default_size(height * 0.4);
                layers
                    .size_range(height * 0.15..=height * 0.7)
                    .show(ui, |ui| self.show_layers_and_properties(ui, work));
                CentralPanel::no_frame().frame(frame).show(ui, |ui| self.show_palette(ui, work));
            });
        } else {
            let most = (ui.available_width() - 600.0).min(2.0 * side);
            let left = Panel::left("palette").frame(frame).resizable(true).default_size(side);
            left.size_range(LEAST_PALETTE_WIDTH..=most).show(ui, |ui| self.show_palette(ui, work));
            let right = Panel::right("layers").frame(frame).resizable(false).exact_size(side.max(LEAST_LAYERS_WIDTH));
            right.show(ui, |ui| self.show_layers_and_properties(ui, work));
        }
        if !work.level.maps.is_empty() {
            Panel::top("maps").frame(frame).show(ui, |ui| bar::maps(ui, work));
        }
        CentralPanel::no_frame().show(ui, |ui| self.work_on(ui, work));
    }

    fn show_layers_and_properties(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.show_layers(ui, work);
            self.show_properties(ui, work);
        });
    }
}
