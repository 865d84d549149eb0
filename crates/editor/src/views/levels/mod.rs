//! Laying out a level: its bar, the things to choose from, and the values of the selected one.

mod canvas;
mod tools;

use super::fields::{self, Desk, Line, form, row, section};
use super::pictures::drawn;
use crate::theme::{self, GAP, ICON};
use canvas::Canvas;
use egui::{CentralPanel, ComboBox, Panel, ScrollArea, Ui};
use fastloop_compiler::{Symbol, Thing};
use fastloop_document::gestures::cells::Cell;
use fastloop_document::gestures::design::{Design, Owner, Spot};
use fastloop_document::gestures::level::{Level, Placed};
use fastloop_program::limits::LEVEL_SIDE;
use fastloop_program::{LevelId, Point, Program, Size, name_key};
use fastloop_syntax::{Block, Declaration, quote};
use tools::{Drag, TOOLS, Tool};

#[derive(Default)]
pub struct LevelsView {
    pub chosen: Owner,
    tool: Tool,
    /// The thing that is placed or painted.
    brush: Option<String>,
    is_free: bool,
    selected: Option<Selected>,
    drag: Option<Drag>,
    canvas: Canvas,
}

#[derive(Clone, Copy, PartialEq)]
enum Selected {
    Placed(Spot),
    Painted(Cell),
}

/// The level as it is written, and as the last game without errors has it.
struct Scene<'a> {
    level: Level<'a>,
    program: &'a Program,
    id: LevelId,
}

impl LevelsView {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        let design = desk.design;
        let body = design.bodies_of(&self.chosen).first().copied().or(design.declared(Block::Level).next());
        self.chosen = body.map_or(Owner::Game, |body| body.owner());
        let scene = body.zip(desk.project.program()).and_then(|(body, program)| {
            let id = program.levels.position(|level| name_key(&level.name) == name_key(&body.name))?;
            Some(Scene { level: Level::of(design, body), program, id })
        });
        let frame = theme::bar(ui);
        Panel::top("level bar")
            .frame(frame)
            .show(ui, |ui| ui.horizontal_wrapped(|ui| self.bar(ui, desk, scene.as_ref())));
        let Some(scene) = scene else {
            let words = if body.is_some() {
                "The level shows once the game has no errors."
            } else {
                "This game has no level yet."
            };
            ui.centered_and_justified(|ui| ui.weak(words));
            return;
        };
        Panel::bottom("level hint")
            .frame(frame)
            .show(ui, |ui| ui.add(egui::Label::new(egui::RichText::new(self.hint()).weak()).truncate()));
        Panel::left("brushes").frame(frame).default_size(150.0).size_range(110.0..=320.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.selected {
                Some(selected) if self.tool == Tool::Select => self.properties(ui, desk, &scene, selected),
                _ => self.brushes(ui, desk),
            });
        });
        CentralPanel::no_frame().show(ui, |ui| self.work_on(ui, desk, &scene));
    }

    fn bar(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, scene: Option<&Scene<'_>>) {
        let design = desk.design;
        let name = if let Owner::Level(name) = &self.chosen { name.clone() } else { String::new() };
        let list = ComboBox::from_id_salt("level").width(110.0).truncate().selected_text(&name).show_ui(ui, |ui| {
            for body in design.declared(Block::Level) {
                if ui.selectable_value(&mut self.chosen, body.owner(), &body.name).changed() {
                    self.selected = None;
                }
            }
        });
        list.response.accessible_name("Level");
        let options =
            egui::containers::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        let menu = egui::containers::menu::MenuButton::new("…").config(options).ui(ui, |ui| {
            let asked = desk.commands.len();
            if ui.button("New level").clicked() {
                desk.ask_for_name("New level", |design, name| design.declare(Block::Level, name));
            }
            if let Some(scene) = scene {
                level_options(ui, desk, scene);
            }
            if desk.commands[asked..].iter().any(|command| !matches!(command, crate::command::Command::Adjust(..))) {
                ui.close();
            }
        });
        menu.0.accessible_name("Level options").on_hover_text("Add, rename or resize a level");
        ui.separator();
        for (tool, name, _) in TOOLS {
            ui.selectable_value(&mut self.tool, tool, name);
        }
        ui.separator();
        let mut snaps = !self.is_free;
        ui.checkbox(&mut snaps, "Snap").on_hover_text("Keep to half cells of the grid");
        self.is_free = !snaps;
        if ui.button("Fit").on_hover_text("Show the whole level. The wheel zooms, and the middle button pans").clicked()
        {
            self.canvas.fit();
        }
    }

    fn brushes(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (block, heading) in [(Block::Object, "Objects"), (Block::Backdrop, "Backdrops")] {
            section(ui, heading);
            if desk.design.declared(block).next().is_none() {
                ui.weak("None yet. Make one under Objects.");
            }
            for body in desk.design.declared(block) {
                let is_chosen = self.tool.uses_brush() && self.brush.as_ref() == Some(&body.name);
                if desk.pictures.list_item(ui, &body.name, is_chosen, ICON + GAP).clicked() {
                    self.brush = Some(body.name.clone());
                    self.tool = if self.tool.uses_brush() { self.tool } else { Tool::Place };
                }
            }
        }
    }

    fn properties(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, scene: &Scene<'_>, selected: Selected) {
        let level = &scene.level;
        if ui.button("← All things").clicked() {
            self.selected = None;
        }
        match selected {
            Selected::Placed(spot) if let Some(placed) = level.placed().find(|placed| placed.spot == spot) => {
                ui.label(theme::strong(ui, placed.thing));
                placed_fields(ui, desk, scene, placed);
            }
            Selected::Painted(cell) if let [key, ..] = level.painted_at(cell) => {
                ui.label(theme::strong(ui, key.thing));
                ui.weak(format!("Painted in column {}, row {}", cell.0 + 1, cell.1 + 1));
                let lift =
                    ui.button("Lift off the grid").on_hover_text("Then it can stand anywhere, and have its own values");
                if lift.clicked() {
                    let corner = |thing: &str| drawn(scene.program, thing).map_or(Point::ZERO, |drawn| drawn.hot_spot);
                    desk.edit(level.lift(cell, corner));
                    self.selected = Some(Selected::Placed(Spot { line: level.body.inside.end, ..level.body.head }));
                }
            }
            _ => {
                self.selected = None;
                return;
            }
        }
        ui.add_space(GAP);
        if ui.button("Remove").clicked() {
            self.remove_selected(desk, scene);
        }
    }
}

fn placed_fields(ui: &mut Ui, desk: &mut Desk<'_>, scene: &Scene<'_>, placed: Placed<'_>) {
    let design = desk.design;
    let at = placed.position();
    let symbols = &design.compiled().symbols;
    let moved = ui.horizontal(|ui| fields::pair(ui, ["Placed X", ",", "Placed Y"], at, -LEVEL_SIDE..=LEVEL_SIDE)).inner;
    if let Some(at) = moved {
        desk.adjust(placed.move_to(at));
    }
    let Some(Thing::Subject(object)) = symbols.things.get(placed.thing) else {
        let size = scene.area_of(&placed).map_or(Size::new(1, 1), |area| area.size());
        let names = ["Placed width", "×", "Placed height"];
        let resized = ui.horizontal(|ui| fields::pair(ui, names, size, 1..=LEVEL_SIDE)).inner;
        if let Some(size) = resized {
            desk.adjust(placed.resize(size));
        }
        return;
    };
    section(ui, "Its own values");
    for name in
        symbols.subject(object).values.names().chain(["X flip", "angle", "scale"]).collect::<indexmap::IndexSet<_>>()
    {
        let own = placed.values.iter().find(|value| name_key(&value.name.text) == name_key(name));
        let written = own.and_then(|value| value.literal.as_ref()).map_or("", |(_, span)| design.slice(*span));
        ui.small(name);
        let width = ui.available_width() - GAP;
        let line = Line { name: &format!("Own {name}"), old: written, hint: "as the object", width };
        desk.text(ui, line, |typed| placed.set_value(design, name, typed));
    }
}

fn level_options(ui: &mut Ui, desk: &mut Desk<'_>, scene: &Scene<'_>) {
    use Declaration::{Grid, Map};
    let design = desk.design;
    let owner = &scene.level.body.owner();
    let name = &scene.level.body.name;
    let symbol = design.compiled().symbols.levels.get(name).map(Symbol::Level);
    if let Some(symbol) = symbol {
        if ui.button("Rename level").clicked() {
            desk.rename(symbol);
        }
        desk.uses(ui, symbol);
    }
    if ui.button("Use a Tiled map…").clicked() {
        let owner = owner.clone();
        let then = move |design: &Design, path: &str| {
            design.set_line(&owner, &|it| matches!(it, Map(_)), &format!("map {}", quote(path)))
        };
        desk.choose_file("Choose a Tiled map", fastloop_document::assets::FileKind::Map, then);
    }
    if ui.button("Delete level").clicked() {
        desk.delete(name, symbol, design.delete(owner));
    }
    ui.separator();
    ui.reset_style();
    form(ui, "level", |ui| {
        let size = scene.size();
        let names = ["Level width", "×", "Level height"];
        let size = row(ui, "Size", |ui| fields::pair(ui, names, size, 1..=LEVEL_SIDE));
        if let Some(Size { width, height }) = size {
            desk.adjust(design.set_line(
                owner,
                &|it| matches!(it, Declaration::Size(_)),
                &format!("size {width} x {height}"),
            ));
        }
        let cell =
            row(ui, "Grid", |ui| fields::pair(ui, ["Cell width", "×", "Cell height"], scene.level.grid(), 1..=512));
        if let Some(Size { width, height }) = cell {
            desk.adjust(design.set_line(owner, &|it| matches!(it, Grid(_)), &format!("grid {width} x {height}")));
        }
    });
}
