//! What belongs to the whole game: its window, controls, globals, lists and included sheets.

mod controls;
mod sheets;
mod values;

use super::colour_button;
use super::fields::{self, Desk, Line, form, row};
use crate::theme::{self, GAP, RADIUS, WIDE};
use egui::{Frame, ScrollArea, Ui};
use fastloop_document::Library;
use fastloop_document::gestures::design::Owner;
use fastloop_document::gestures::movements::Movement;
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{Program, Size};
use fastloop_syntax::{Declaration, quote};

/// With less room, the cards stand in one column.
const TWO_COLUMNS: f32 = 1080.0;
const SCREENS: [(i32, i32); 7] = [(320, 180), (320, 240), (480, 270), (640, 360), (640, 480), (960, 540), (1280, 720)];

#[derive(Default)]
pub struct GameView {
    /// Whose controls show, from 0.
    player: u8,
    /// Read when they are first listed.
    movements: Option<Vec<Movement>>,
}

impl GameView {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, library: &Library) {
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme::colours(ui).canvas);
        ScrollArea::vertical().id_salt("game").auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(WIDE - 4.0).show(ui, |ui| {
                let count = if ui.available_width() < TWO_COLUMNS { 1 } else { 2 };
                ui.columns(count, |columns| {
                    if let Some(program) = desk.project.program() {
                        card(&mut columns[0], "Window", |ui| window(ui, desk, program));
                        card(&mut columns[0], "Controls", |ui| controls::show(ui, desk, program, &mut self.player));
                    }
                    let last = &mut columns[count - 1];
                    card(last, "Globals", |ui| values::globals(ui, desk));
                    card(last, "Lists and grids", |ui| values::lists(ui, desk));
                    card(last, "Included sheets", |ui| sheets::show(ui, desk, library, &mut self.movements));
                });
            });
        });
    }
}

fn card(ui: &mut Ui, heading: &str, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(theme::colours(ui).card).corner_radius(RADIUS).inner_margin(WIDE - 4.0).show(ui, |ui| {
        ui.vertical(|ui| {
            ui.take_available_width();
            ui.label(theme::heading(ui, heading));
            ui.push_id(heading, contents);
        });
    });
    ui.add_space(GAP - 4.0);
}

fn window(ui: &mut Ui, desk: &mut Desk<'_>, program: &Program) {
    use Declaration::{Background, Rate, Screen, Title};
    let design = desk.design;
    let game = &Owner::Game;
    form(ui, "window", |ui| {
        let title = Line { name: "Game title", old: &program.title, hint: "", width: 260.0 };
        let set_title = |it: &str| design.set_line(game, &|it| matches!(it, Title(_)), &format!("title {}", quote(it)));
        row(ui, "Title", |ui| desk.text(ui, title, set_title));
        if let Some(Size { width, height }) = row(ui, "Screen", |ui| screen(ui, program.screen)) {
            desk.adjust(design.set_line(game, &|it| matches!(it, Screen(_)), &format!("screen {width} x {height}")));
        }
        if let Some(rate) = row(ui, "Frames a second", |ui| fields::number(ui, "Rate", program.rate, 1..=240)) {
            desk.adjust(design.set_line(game, &|it| matches!(it, Rate(_)), &format!("rate {rate}")));
        }
        if let Some(colour) = row(ui, "Background", |ui| colour_button(ui, "Background colour", program.background)) {
            desk.adjust(design.set_line(game, &|it| matches!(it, Background(_)), &format!("background #{colour:06x}")));
        }
        super::objects::style::game_rows(ui, desk);
    });
}

fn screen(ui: &mut Ui, old: Size) -> Option<Size> {
    let mut new = fields::pair(ui, ["Screen width", "×", "Screen height"], old, 1..=PICTURE_SIDE);
    ui.menu_button("Usual sizes", |ui| {
        for (width, height) in SCREENS {
            if ui.button(format!("{width} × {height}")).clicked() {
                new = Some(Size::new(width, height));
            }
        }
    });
    new
}
