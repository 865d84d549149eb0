//! The panels. Each reads the project, keeps only what it shows, and emits commands.

pub mod pictures;
pub mod problems;
pub mod sheet;

use crate::theme::Colours;
use egui::{Color32, Id, Rect, Response, Role, Sense, Ui, WidgetInfo};
use fastloop_ide::Highlight;

/// A part of a painted view that the pointer and a screen reader can reach. Tab passes it by.
pub fn spot(ui: &Ui, rect: Rect, id: Id, label: impl Fn() -> String) -> Response {
    let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label()));
    response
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
