//! The questions that the editor asks, one at a time and all in one style.

mod browser;
mod chooser;
mod cutter;
mod palette;
mod parameters;
mod path;
mod picker;
mod prompt;
mod question;
mod web;

pub use chooser::{Chooser, ChosenFile};
pub use cutter::use_pictures;
pub use palette::Palette;
pub use path::{Errand, PathDialog};
pub use picker::{Picker, Purpose};
pub use prompt::Prompt;
pub use question::{Listed, Question, Saving};
pub use web::{Games, Naming};

use crate::command::Commands;
use crate::guide::Gallery;
use crate::theme::{self, GAP};
use crate::views::pictures::Pictures;
use egui::{Align, Context, Id, Key, Layout, Modal, Modifiers, Ui};
use fastloop_document::Project;
use fastloop_document::gestures::rows::Sheet;

const WIDTH: f32 = 480.0;
/// Of a dialog with lists in it.
const WIDE_WIDTH: f32 = 640.0;
const GALLERY_WIDTH: f32 = 1030.0;
const FILES_WIDTH: f32 = 800.0;

pub enum Dialog {
    Question(Question),
    Path(Box<PathDialog>),
    Chooser(Box<Chooser>),
    Cutter(Box<cutter::Cutter>),
    Prompt(Prompt),
    Picker(Box<Picker>),
    Palette(Palette),
    Gallery(Box<Gallery>),
    Games(Games),
    Naming(Naming),
}

pub struct Surroundings<'a> {
    pub project: &'a Project,
    pub sheet: &'a Sheet,
    pub pictures: &'a mut Pictures,
    pub commands: &'a mut Commands,
}

impl From<Question> for Dialog {
    fn from(question: Question) -> Dialog {
        Dialog::Question(question)
    }
}

impl From<PathDialog> for Dialog {
    fn from(dialog: PathDialog) -> Dialog {
        Dialog::Path(dialog.into())
    }
}

impl From<Prompt> for Dialog {
    fn from(prompt: Prompt) -> Dialog {
        Dialog::Prompt(prompt)
    }
}

impl From<Palette> for Dialog {
    fn from(palette: Palette) -> Dialog {
        Dialog::Palette(palette)
    }
}

impl From<Picker> for Dialog {
    fn from(picker: Picker) -> Dialog {
        Dialog::Picker(picker.into())
    }
}

impl Dialog {
    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &Context, around: &mut Surroundings<'_>) -> bool {
        let id = Id::unique(("dialog", std::mem::discriminant(self)));
        // Held by its top, so that it does not jump as its contents change.
        let area = Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, ctx.content_rect().height() / 9.0]);
        let width = match self {
            Dialog::Picker(_) => WIDE_WIDTH,
            Dialog::Gallery(_) | Dialog::Cutter(_) => GALLERY_WIDTH,
            Dialog::Question(question) if !question.lines.is_empty() => WIDE_WIDTH,
            Dialog::Chooser(_) => FILES_WIDTH,
            Dialog::Path(dialog) if dialog.is_browsing() => FILES_WIDTH,
            _ => WIDTH,
        };
        let modal = Modal::new(id).area(area).frame(egui::Frame::window(&ctx.global_style())).show(ctx, |ui| {
            ui.set_width(width.min(ctx.content_rect().width() - 6.0 * GAP));
            match self {
                Dialog::Question(question) => question.show(ui, around),
                Dialog::Path(dialog) => dialog.show(ui, around),
                Dialog::Chooser(chooser) => chooser.show(ui, around),
                Dialog::Cutter(cutter) => cutter.show(ui, around),
                Dialog::Prompt(prompt) => prompt.show(ui, around),
                Dialog::Picker(picker) => picker.show(ui, around),
                Dialog::Palette(palette) => palette.show(ui, around),
                Dialog::Gallery(gallery) => show_gallery(ui, gallery, around),
                Dialog::Games(games) => games.show(ui, around),
                Dialog::Naming(naming) => naming.show(ui, around),
            }
        });
        // A stray click must not throw away a form that is half filled in.
        let is_stray_click = modal.backdrop_response.clicked() && !matches!(self, Dialog::Palette(_));
        modal.inner && (is_stray_click || !modal.should_close())
    }
}

fn show_gallery(ui: &mut Ui, gallery: &mut Gallery, around: &mut Surroundings<'_>) -> bool {
    title(ui, "Templates and examples");
    let height = ui.ctx().content_rect().height() * 0.62;
    let area = egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height);
    let is_chosen = area.show(ui, |ui| gallery.show(ui, around.commands)).inner;
    buttons(ui, &["Cancel"], Enter::DoesNothing).is_none() && !is_chosen
}

fn title(ui: &mut Ui, text: &str) {
    ui.label(theme::heading(ui, text));
    ui.add_space(theme::TIGHT);
}

fn pressed(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// What Enter does to a dialog's main button.
#[derive(Clone, Copy, PartialEq)]
enum Enter {
    Answers,
    DoesNothing,
    /// And the button cannot be clicked either.
    IsNotReady,
}

impl Enter {
    fn when(is_ready: bool) -> Enter {
        if is_ready { Enter::Answers } else { Enter::IsNotReady }
    }
}

/// The first is the main one. Returns the one that was chosen.
fn buttons(ui: &mut Ui, names: &[&str], enter: Enter) -> Option<usize> {
    ui.add_space(GAP);
    let row = |ui: &mut Ui| {
        let main = match enter {
            Enter::DoesNothing => egui::Button::new(names[0]),
            Enter::Answers | Enter::IsNotReady => theme::main_button(ui, names[0]),
        };
        let mut chosen = None;
        if ui.add_enabled(enter != Enter::IsNotReady, main.min_size([64.0, 0.0].into())).clicked() {
            chosen = Some(0);
        }
        for (index, &name) in names.iter().enumerate().skip(1) {
            if ui.button(name).clicked() {
                chosen = Some(index);
            }
        }
        if chosen.is_none() && enter == Enter::Answers && pressed(ui, Key::Enter) {
            chosen = Some(0);
        }
        chosen
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

fn complain(ui: &mut Ui, text: &str) {
    ui.colored_label(theme::colours(ui).bad, format!("✗ {}", crate::words::shortened(text)));
}

/// A field that has the keys whenever nothing else does, and starts with all its text selected.
fn main_field(ui: &mut Ui, text: &mut String, name: &str, hint: &str) -> egui::Response {
    let id = Id::unique(("field", name));
    if ui.memory(|memory| memory.focused().is_none()) {
        ui.memory_mut(|memory| memory.request_focus(id));
        select_all(ui, id, text);
    }
    let field = egui::TextEdit::singleline(text).id(id).hint_text(hint).return_key(None).desired_width(f32::INFINITY);
    ui.add(field.margin(theme::TIGHT)).accessible_name(name)
}

pub fn select_all(ui: &Ui, id: Id, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui.ctx(), id);
}

/// Moves a list's highlight with the arrow keys. Returns whether it moved.
fn steer(ui: &Ui, chosen: &mut usize, count: usize) -> bool {
    let down = pressed(ui, Key::ArrowDown);
    let up = pressed(ui, Key::ArrowUp);
    *chosen = (*chosen + usize::from(down)).saturating_sub(usize::from(up)).min(count.saturating_sub(1));
    down || up
}

/// Whether each word of the search is somewhere in the text.
pub fn matches(search: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}
