//! The game's objects, backdrops and families: a list, and for the chosen one its pictures and its properties.

mod frames;
mod look;
mod mask;
mod movements;
mod stage;
pub mod style;
mod thing;
mod values;

use super::fields::Desk;
use crate::command::Command;
use crate::dialogs::Chooser;
use crate::icons;
use crate::theme::{self, GAP, ICON};
use egui::{Align, CentralPanel, Frame, Layout, Panel, ScrollArea, Ui};
use fastloop_document::Library;
use fastloop_document::gestures::design::{Body, Design, Owner};
use fastloop_document::gestures::movements::Movement;
use fastloop_document::gestures::ready_made::is_ready_made;
use fastloop_document::gestures::sprite::{Sprite, Target};
use fastloop_syntax::Block;

const PROPERTIES_WIDTH: f32 = 300.0;

#[derive(Default)]
pub struct ObjectsView {
    /// The game itself stands for none.
    pub chosen: Owner,
    reel: frames::Reel,
    stage: stage::Stage,
    /// Read when they are first listed.
    movements: Option<Vec<Movement>>,
}

impl ObjectsView {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, library: &Library) {
        let design = desk.design;
        if design.bodies_of(&self.chosen).is_empty() {
            let first = [Block::Object, Block::Backdrop].into_iter().find_map(|block| design.declared(block).next());
            self.chosen = first.map_or(Owner::Game, |body| body.owner());
        }
        let frame = Frame::new().fill(theme::colours(ui).panel).inner_margin(GAP);
        Panel::left("things").frame(frame).default_size(176.0).size_range(140.0..=320.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.list(ui, desk));
        });
        let page = CentralPanel::no_frame().frame(frame.fill(theme::colours(ui).card));
        let Some(&body) = design.bodies_of(&self.chosen).first() else {
            page.show(ui, |ui| invite(ui, desk));
            return;
        };
        let sprite = Sprite::of(desk.project, design, &self.chosen);
        if let Some(sprite) = &sprite {
            self.reel.follow(sprite);
        }
        let mut properties = |ui: &mut Ui| {
            thing::heading(ui, desk, body);
            let area = ScrollArea::vertical().id_salt(&body.name).auto_shrink(false);
            area.show(ui, |ui| self.properties(ui, desk, body, sprite.as_ref(), library));
        };
        if body.block == Block::Family {
            page.show(ui, |ui| {
                ui.set_max_width(2.0 * PROPERTIES_WIDTH);
                properties(ui);
            });
            return;
        }
        let side = Panel::right("properties").frame(frame).default_size(PROPERTIES_WIDTH);
        side.size_range(PROPERTIES_WIDTH..=520.0).show(ui, properties);
        match &sprite {
            Some(sprite) => {
                Panel::bottom("frames").frame(frame).resizable(false).show(ui, |ui| self.reel.show(ui, desk, sprite));
                CentralPanel::no_frame().show(ui, |ui| self.stage.show(ui, desk, sprite, &mut self.reel));
            }
            None => drop(page.show(ui, |ui| look::show_fault(ui, desk, body))),
        }
    }

    pub fn target_of_drops(&self, design: &Design) -> Target {
        match design.bodies_of(&self.chosen).first() {
            Some(body) if body.block != Block::Family => Target::Animations(body.owner()),
            _ => Target::NewThing(Block::Object, String::new()),
        }
    }

    fn list(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (block, heading) in
            [(Block::Object, "Objects"), (Block::Backdrop, "Backdrops"), (Block::Family, "Families")]
        {
            ui.horizontal(|ui| {
                ui.label(theme::strong(ui, heading));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    let name = format!("New {}", block.keyword());
                    if icons::button(ui, icons::PLUS, &name).clicked() {
                        desk.ask_for_name(&name, move |design, name| design.declare(block, name));
                    }
                    if block != Block::Family
                        && icons::button(ui, icons::PICTURE, &format!("{name} from pictures")).clicked()
                    {
                        ask_for_pictures(desk, block);
                    }
                });
            });
            let design = desk.design;
            let (brought, own): (Vec<_>, Vec<_>) = (design.declared(block))
                .partition(|body| block == Block::Family && is_ready_made(design.compiled(), body.head.file));
            self.list_bodies(ui, desk, &own);
            if !brought.is_empty() {
                ui.collapsing("From movements", |ui| self.list_bodies(ui, desk, &brought));
            }
            ui.add_space(GAP);
        }
    }

    fn list_bodies(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, bodies: &[&Body]) {
        for body in bodies {
            if desk.pictures.list_item(ui, &body.name, self.chosen == body.owner(), ICON + GAP).clicked() {
                self.chosen = body.owner();
            }
        }
    }
}

fn ask_for_pictures(desk: &mut Desk<'_>, block: Block) {
    let heading = format!("Pictures for a new {}", block.keyword());
    desk.commands.push(Command::ask(Chooser::for_pictures(&heading, Target::NewThing(block, String::new()))));
}

fn invite(ui: &mut Ui, desk: &mut Desk<'_>) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() / 4.0);
        ui.label(theme::heading(ui, "Start with an object"));
        ui.weak("An object moves, or can be touched or collected. A backdrop is a floor, a wall or scenery.");
        ui.add_space(GAP);
        if ui.add(theme::main_button(ui, "Make one from pictures…")).clicked() {
            ask_for_pictures(desk, Block::Object);
        }
        if ui.button("Start with a plain box").clicked() {
            desk.ask_for_name("New object", |design, name| design.declare(Block::Object, name));
        }
        ui.add_space(GAP);
        ui.weak("Or drop a picture, a sprite sheet or a folder of frames here.");
    });
}
