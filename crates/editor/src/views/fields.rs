//! Fields that show a piece of the text, and give a new value once the user has changed it.

use crate::command::{Command, Commands};
use crate::dialogs::{Errand, Prompt, Question};
use crate::theme::{self, GAP};
use crate::words;
use egui::{DragValue, Grid, Key, TextEdit, Ui};
use fastloop_compiler::Symbol;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::deleting::Deletion;
use fastloop_document::gestures::design::Design;
use std::ops::RangeInclusive;

/// What a pass over the Objects or the Levels view reads and finds.
pub struct Desk<'a> {
    pub design: &'a Design,
    pub project: &'a fastloop_document::Project,
    pub pictures: &'a mut super::pictures::Pictures,
    pub commands: &'a mut Commands,
}

impl Desk<'_> {
    pub fn edit(&mut self, change: Change) {
        self.commands.push(Command::Edit(change));
    }

    /// All that happens while the mouse button is down is undone together.
    pub fn adjust(&mut self, change: Change) {
        self.commands.push(Command::Adjust(change, "pointer"));
    }

    pub fn ask_for_path(&mut self, errand: Errand) {
        self.commands.push(Command::AskForPath(errand));
    }

    pub fn ask_for_name(&mut self, heading: &str, then: impl Fn(&Design, &str) -> Result<Change, String> + 'static) {
        let prompt = Prompt::new(heading, "", move |project, name| then(&Design::new(project.compiled()), name));
        self.commands.push(Command::ask(prompt));
    }

    pub fn rename(&mut self, symbol: Symbol) {
        if let Some(prompt) = Prompt::rename(self.design.compiled(), symbol) {
            self.commands.push(Command::ask(prompt));
        }
    }

    /// Asks first. `symbol` is what `name` means, unless its declaration has an error.
    pub fn delete(&mut self, name: &str, symbol: Option<Symbol>, deletion: Deletion) {
        self.commands.push(Command::ask(Question::delete(self.project, name, symbol, deletion)));
    }

    /// A menu of the places that name it.
    pub fn uses(&mut self, ui: &mut Ui, symbol: Symbol) {
        const MOST_LISTED: usize = 200;
        let sources = &self.design.compiled().sources;
        ui.menu_button("Find uses", |ui| {
            let mut uses = fastloop_analysis::Analysis::of(self.design.compiled()).references(symbol);
            uses.dedup_by_key(|span| (span.file, sources.line_number(*span)));
            ui.set_max_width(460.0);
            ui.weak(format!("Lines that name it: {}", uses.len()));
            egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                for span in uses.into_iter().take(MOST_LISTED) {
                    let file = sources.file(span.file);
                    let line = sources.line_number(span);
                    let place = words::place(sources, span);
                    let words = words::start_of(file.text[file.line_range(line)].trim());
                    if ui.add(egui::Button::new(words).shortcut_text(place).truncate()).accessible_name(words).clicked()
                    {
                        self.commands.push(Command::Reveal(span));
                    }
                }
            });
        });
    }
}

pub fn section(ui: &mut Ui, name: &str) {
    ui.add_space(GAP);
    ui.label(egui::RichText::new(name.to_uppercase()).font(theme::bold(ui, theme::SMALL_TEXT)).weak());
}

/// Rows of a caption and its fields.
pub fn form(ui: &mut Ui, name: &str, rows: impl FnOnce(&mut Ui)) {
    Grid::new(name).num_columns(2).min_col_width(72.0).show(ui, rows);
}

pub fn row<T>(ui: &mut Ui, caption: &str, fields: impl FnOnce(&mut Ui) -> T) -> T {
    ui.label(caption);
    let inner = ui.horizontal(fields).inner;
    ui.end_row();
    inner
}

pub fn number(ui: &mut Ui, name: &str, old: i32, range: RangeInclusive<i32>) -> Option<i32> {
    let mut new = old;
    let field = DragValue::new(&mut new).range(range).clamp_existing_to_range(false).speed(0.25);
    ui.add(field.update_while_editing(false)).accessible_name(name);
    (new != old).then_some(new)
}

/// A size or a point. `names` are the two fields', with the sign between them.
pub fn pair(ui: &mut Ui, names: [&str; 3], old: (i32, i32), range: RangeInclusive<i32>) -> Option<(i32, i32)> {
    let first = number(ui, names[0], old.0, range.clone());
    ui.weak(names[1]);
    let second = number(ui, names[2], old.1, range);
    first.or(second).map(|_| (first.unwrap_or(old.0), second.unwrap_or(old.1)))
}

/// Gives the new text when the field is left, unless by Escape.
pub fn text(ui: &mut Ui, name: &str, old: &str, hint: &str, width: f32) -> Option<String> {
    if words::start_of(old) != old {
        let label = egui::Label::new(words::shortened(old)).truncate();
        ui.add_sized([width, ui.spacing().interact_size.y], label).on_hover_text("It is long: change it under Text");
        return None;
    }
    let id = ui.make_persistent_id(name);
    let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| old.to_owned());
    let field =
        ui.add(TextEdit::singleline(&mut typed).id(id).hint_text(hint).desired_width(width)).accessible_name(name);
    if field.gained_focus() {
        crate::dialogs::select_all(ui, id, &typed);
    }
    let has_focus = field.has_focus();
    ui.data_mut(|data| {
        if has_focus {
            data.insert_temp(id, typed.clone());
        } else {
            data.remove::<String>(id);
        }
    });
    (field.lost_focus() && typed != old && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(typed)
}

pub fn small_button(ui: &mut Ui, sign: &str, name: &str) -> bool {
    ui.add(egui::Button::new(sign).frame_when_inactive(false)).accessible_name(name).on_hover_text(name).clicked()
}
