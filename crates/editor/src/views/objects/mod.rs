//! The game's settings and its objects, backdrops and families: a list, and a page for the chosen one.

mod look;
mod painter;
mod thing;
mod values;

use super::fields::{self, Desk, Line, form, row, section};
use crate::theme::{self, GAP, ICON};
use egui::{Align, CentralPanel, Frame, Layout, Panel, ScrollArea, Ui};
use fastloop_compiler::Symbol;
use fastloop_document::Library;
use fastloop_document::gestures::design::Owner;
use fastloop_document::gestures::movements::Movement;
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_syntax::{Block, Declaration, quote};

#[derive(Default)]
pub struct ObjectsView {
    pub chosen: Owner,
    painter: painter::Painter,
    preview: look::Preview,
    /// Read when they are first listed.
    movements: Option<Vec<Movement>>,
}

impl ObjectsView {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, library: &Library) {
        if desk.design.bodies_of(&self.chosen).is_empty() {
            self.chosen = Owner::Game;
        }
        let frame = Frame::new().fill(theme::colours(ui).panel).inner_margin(GAP);
        Panel::left("things").frame(frame).default_size(168.0).size_range(120.0..=320.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.list(ui, desk));
        });
        CentralPanel::no_frame().frame(frame.fill(theme::colours(ui).card)).show(ui, |ui| {
            ScrollArea::both().id_salt(format!("{:?}", self.chosen)).auto_shrink(false).show(ui, |ui| {
                match self.chosen {
                    Owner::Game => game_page(ui, desk),
                    _ => self.thing_page(ui, desk, library),
                }
            });
        });
    }

    fn list(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        ui.spacing_mut().item_spacing.y = 1.0;
        if desk.pictures.list_item(ui, "Game and globals", self.chosen == Owner::Game, ICON + GAP).clicked() {
            self.chosen = Owner::Game;
        }
        for (block, heading) in
            [(Block::Object, "Objects"), (Block::Backdrop, "Backdrops"), (Block::Family, "Families")]
        {
            ui.add_space(GAP);
            ui.horizontal(|ui| {
                ui.label(theme::strong(ui, heading));
                let name = format!("New {}", block.keyword());
                let button = |ui: &mut Ui| ui.button("+ New").accessible_name(&name).clicked();
                if ui.with_layout(Layout::right_to_left(Align::Center), button).inner {
                    desk.ask_for_name(&name, move |design, name| design.declare(block, name));
                }
            });
            for body in desk.design.declared(block) {
                if desk.pictures.list_item(ui, &body.name, self.chosen == body.owner(), ICON + GAP).clicked() {
                    self.chosen = body.owner();
                }
            }
        }
    }
}

fn game_page(ui: &mut Ui, desk: &mut Desk<'_>) {
    use Declaration::*;
    let design = desk.design;
    let game = &Owner::Game;
    ui.label(theme::heading(ui, "The game"));
    if design.declared(Block::Object).next().is_none() {
        ui.weak("Start with + New beside Objects, for something that moves.\nA backdrop is for floors and walls.");
    }
    let Some(program) = desk.project.program() else { return values::show(ui, desk, game) };
    form(ui, "game", |ui| {
        let title = Line { name: "Game title", old: &program.title, hint: "", width: 220.0 };
        let set_title = |it: &str| design.set_line(game, &|it| matches!(it, Title(_)), &format!("title {}", quote(it)));
        row(ui, "Title", |ui| desk.text(ui, title, set_title));
        let names = ["Screen width", "×", "Screen height"];
        let size = row(ui, "Screen", |ui| fields::pair(ui, names, program.screen, 1..=PICTURE_SIDE));
        if let Some(size) = size {
            desk.adjust(design.set_line(
                game,
                &|it| matches!(it, Screen(_)),
                &format!("screen {} x {}", size.width, size.height),
            ));
        }
        let rate = row(ui, "Frames a second", |ui| fields::number(ui, "Rate", program.rate, 1..=240));
        if let Some(rate) = rate {
            desk.adjust(design.set_line(game, &|it| matches!(it, Rate(_)), &format!("rate {rate}")));
        }
        let colour = row(ui, "Background", |ui| super::colour_button(ui, "Background colour", program.background));
        if let Some(colour) = colour {
            let line = format!("background #{colour:06x}");
            desk.adjust(design.set_line(game, &|it| matches!(it, Background(_)), &line));
        }
    });
    section(ui, "Globals");
    values::show(ui, desk, game);
    lists(ui, desk);
}

fn lists(ui: &mut Ui, desk: &mut Desk<'_>) {
    let lists = &desk.design.compiled().symbols.lists;
    if lists.iter().next().is_none() {
        return;
    }
    section(ui, "Lists and grids");
    form(ui, "lists", |ui| {
        for (name, list) in lists.iter() {
            row(ui, &name.text, |ui| desk.more(ui, &name.text, Some(Symbol::List(list.id))));
        }
    });
}
