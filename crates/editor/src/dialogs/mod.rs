//! The questions that the workbench asks, one at a time.

mod palette;
mod parameters;
mod path;
mod picker;
mod prompt;

pub use path::PathPurpose;
pub use picker::{Picker, Purpose};
pub use prompt::Prompt;

use crate::theme::{self, GAP};
use crate::workbench::command::{Command, Commands, Leaving};
use crate::{HostCommand, Project};
use egui::{Align, Context, Id, Key, Layout, Modal, Modifiers, Ui};
use fastloop_document::Draft;
use std::path::PathBuf;

const WIDTH: f32 = 440.0;

pub enum Dialog {
    Message(&'static str, String),
    Unsaved(Leaving),
    Conflict(PathBuf),
    Recover(PathBuf, Draft),
    Path(path::PathDialog),
    Prompt(Prompt),
    Picker(Box<Picker>),
    Palette(palette::Palette),
}

pub struct Surroundings<'a> {
    pub project: &'a Project,
    pub sheet: &'a fastloop_document::gestures::rows::Sheet,
    pub pictures: &'a mut crate::views::pictures::Pictures,
    pub host_commands: &'a [HostCommand],
    pub commands: &'a mut Commands,
}

impl Dialog {
    pub fn path(purpose: PathPurpose, project: &Project) -> Dialog {
        Dialog::Path(path::PathDialog::new(purpose, project))
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &Context, around: &mut Surroundings<'_>) -> bool {
        let id = Id::unique(("dialog", std::mem::discriminant(self)));
        // Held by its top, so that it does not jump as its contents change.
        let area = Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, ctx.content_rect().height() / 9.0]);
        let frame = egui::Frame::window(&ctx.global_style());
        let width = if matches!(self, Dialog::Picker(_)) { picker::WIDTH } else { WIDTH };
        let must_answer = matches!(self, Dialog::Conflict(_));
        let modal = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
            ui.set_width(width.min(ctx.content_rect().width() - 6.0 * GAP));
            self.contents(ui, around)
        });
        modal.inner && (must_answer || !modal.should_close())
    }

    fn contents(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        let (heading, text, answers): (_, _, &[_]) = match self {
            Dialog::Path(dialog) => return dialog.show(ui, around),
            Dialog::Picker(picker) => return picker.show(ui, around),
            Dialog::Prompt(prompt) => return prompt.show(ui, around),
            Dialog::Palette(palette) => return palette.show(ui, around),
            Dialog::Message(heading, text) => (*heading, text.clone(), &["OK"]),
            Dialog::Unsaved(_) => (
                "Save your changes?",
                "This game has changes that are not saved.".into(),
                &["Save", "Don't save", "Cancel"],
            ),
            Dialog::Conflict(path) => (
                "The file has changed on disk",
                format!("{} was changed by another program, and has unsaved changes here too.", path.display()),
                &["Keep mine", "Load the file"],
            ),
            Dialog::Recover(_, draft) => (
                "Recover unsaved work?",
                format!("The editor stopped while {} had unsaved changes.", draft.game.display()),
                &["Recover", "Discard", "Not now"],
            ),
        };
        title(ui, heading);
        ui.label(text);
        let Some(answer) = buttons(ui, answers, true) else { return true };
        around.commands.extend(match (self, answer) {
            (Dialog::Unsaved(leaving), 0) => Some(Command::Save { to: None, then: Some(leaving.clone()) }),
            (Dialog::Unsaved(leaving), 1) => Some(Command::Discard(leaving.clone())),
            (Dialog::Conflict(path), _) => Some(Command::Resolve { path: path.clone(), take_disk: answer == 1 }),
            (Dialog::Recover(file, draft), 0 | 1) => {
                Some(Command::Recover { file: file.clone(), draft: (answer == 0).then(|| draft.clone()) })
            }
            _ => None,
        });
        false
    }
}

fn title(ui: &mut Ui, text: &str) {
    ui.label(theme::heading(ui, text));
    ui.add_space(theme::TIGHT);
}

fn pressed(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// The first is the main one, which Enter presses too. Returns the one that was chosen.
fn buttons(ui: &mut Ui, names: &[&str], is_ready: bool) -> Option<usize> {
    ui.add_space(GAP);
    let row = |ui: &mut Ui| {
        let main = ui.add_enabled(is_ready, theme::main_button(ui, names[0]).min_size([64.0, 0.0].into()));
        let others: Vec<_> = names[1..].iter().map(|&name| ui.button(name).clicked()).collect();
        let other = others.iter().position(|&clicked| clicked).map(|index| index + 1);
        other.or((main.clicked() || is_ready && pressed(ui, Key::Enter)).then_some(0))
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

fn complain(ui: &mut Ui, text: &str) {
    ui.colored_label(theme::colours(ui).bad, format!("✗ {text}"));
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
    let (down, up) = (pressed(ui, Key::ArrowDown), pressed(ui, Key::ArrowUp));
    *chosen = (*chosen + usize::from(down)).saturating_sub(usize::from(up)).min(count.saturating_sub(1));
    down || up
}

/// Whether each word of the search is somewhere in the text.
fn matches(search: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}
