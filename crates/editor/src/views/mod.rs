//! The panels. Each reads the project, keeps only what it shows, and emits commands.

pub mod fields;
pub mod levels;
pub mod objects;
pub mod pictures;
pub mod problems;
pub mod sheet;
pub mod text;

use crate::theme::{self, Colours};
use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId, Id, Rect, Response, Role, Sense, Ui, WidgetInfo};
use fastloop_analysis::Highlight;
use std::ops::Range;

/// A part of a painted view that the pointer and a screen reader can reach. Tab passes it by.
pub fn spot(ui: &Ui, rect: Rect, id: Id, label: impl Fn() -> String) -> Response {
    let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label()));
    response
}

/// Room for a picture that the pointer works on.
pub fn surface(ui: &mut Ui, size: egui::Vec2, name: &str) -> Response {
    let (_, rect) = ui.allocate_space(size);
    spot(ui, rect, Id::unique(name), || name.to_owned())
}

/// Gives the keys to the view, and not to a field or the game.
pub fn take_keys(ui: &Ui) {
    ui.memory_mut(egui::Memory::stop_text_input);
}

pub fn ink(colours: &Colours, highlight: Highlight) -> Color32 {
    match highlight {
        Highlight::ConditionMark => colours.good,
        Highlight::ActionMark | Highlight::Row => colours.accent,
        Highlight::Negation => colours.bad,
        Highlight::Name => colours.object,
        Highlight::Value | Highlight::BuiltIn | Highlight::Control => colours.keyword,
        Highlight::Number | Highlight::Colour(_) => colours.number,
        Highlight::Text => colours.quoted,
        Highlight::Comment => colours.comment,
        _ => colours.text,
    }
}

/// `text` in the colours of its pieces.
pub fn highlighted(ui: &Ui, text: &str, pieces: Vec<(Range<usize>, Highlight)>, font: FontId) -> LayoutJob {
    let (colours, mut job, mut done) = (theme::colours(ui), LayoutJob::default(), 0);
    for (range, highlight) in pieces {
        job.append(&text[done..range.start], 0.0, TextFormat::simple(font.clone(), colours.text));
        done = range.end;
        job.append(&text[range], 0.0, TextFormat::simple(font.clone(), ink(colours, highlight)));
    }
    job.append(&text[done..], 0.0, TextFormat::simple(font, colours.text));
    job
}

/// Returns the new colour, as `0xrrggbb`, once it is changed.
pub fn colour_button(ui: &mut Ui, name: &str, colour: u32) -> Option<u32> {
    let [_, parts @ ..] = colour.to_be_bytes();
    let mut changed = parts;
    ui.color_edit_button_srgb(&mut changed).accessible_name(name);
    (changed != parts).then(|| u32::from_be_bytes([0, changed[0], changed[1], changed[2]]))
}
