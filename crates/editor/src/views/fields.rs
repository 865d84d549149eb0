//! Fields that show a piece of the text, and give a new value once the user has changed it.

use crate::command::{Command, Commands};
use crate::dialogs::{Prompt, Question};
use crate::theme::{self, GAP};
use crate::words;
use egui::{AtomExt, DragValue, Grid, Id, Key, RichText, TextEdit, Ui};
use fastloop_compiler::Symbol;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::deleting::Deletion;
use fastloop_document::gestures::design::{Body, Design};
use fastloop_syntax::{Block, Declaration};
use std::ops::RangeInclusive;

/// What a pass over the Objects or the Levels view reads and finds.
pub struct Desk<'a> {
    pub design: &'a Design,
    pub project: &'a fastloop_document::Project,
    pub pictures: &'a mut super::pictures::Pictures,
    pub half_typed: &'a mut Option<HalfTyped>,
    pub commands: &'a mut Commands,
}

/// What a field holds that the text does not yet. The editor makes the change once the field is left or out of
/// view, and before any command.
pub struct HalfTyped {
    field: Id,
    typed: String,
    pub change: Change,
    /// On this pass.
    pub has_keys: bool,
}

/// A field for one line of text.
pub struct Line<'a> {
    pub name: &'a str,
    pub old: &'a str,
    pub hint: &'a str,
    pub width: f32,
}

impl Desk<'_> {
    pub fn edit(&mut self, change: Change) {
        self.commands.push(Command::Edit(change));
    }

    /// All that happens while the mouse button is down is undone together.
    pub fn adjust(&mut self, change: Change) {
        self.commands.push(Command::Adjust(change, "pointer"));
    }

    pub fn ask_for_name(&mut self, heading: &str, then: impl Fn(&Design, &str) -> Result<Change, String> + 'static) {
        let prompt = Prompt::new(heading, "", move |project, name| then(&Design::new(project.compiled()), name));
        self.commands.push(Command::ask(prompt));
    }

    pub fn rename(&mut self, symbol: Symbol) {
        self.commands.push(Command::Rename(symbol));
    }

    /// Escape takes back what was typed.
    pub fn text(&mut self, ui: &mut Ui, line: Line<'_>, change: impl FnOnce(&str) -> Change) {
        let Line { name, old, hint, width } = line;
        if words::start_of(old) != old {
            let label = egui::Label::new(words::shortened(old)).truncate();
            let label = ui.add_sized([width, ui.spacing().interact_size.y], label);
            label.on_hover_text("It is long: change it under Text");
            return;
        }
        let id = ui.make_persistent_id(name);
        let mut typed = match self.half_typed.take_if(|it| it.field == id) {
            Some(half_typed) => half_typed.typed,
            None => old.to_owned(),
        };
        let field = TextEdit::singleline(&mut typed).id(id).hint_text(hint).desired_width(width);
        let field = ui.add(field).accessible_name(name);
        if field.gained_focus() {
            crate::dialogs::select_all(ui, id, &typed);
        }
        let (escapes, presses) = ui.input(|input| (input.key_pressed(Key::Escape), input.pointer.any_pressed()));
        if typed != old && !escapes && self.half_typed.is_none() {
            // A click's own edit comes at the release, and must find this one made.
            let has_keys = field.has_focus() && (!presses || field.contains_pointer());
            *self.half_typed = Some(HalfTyped { field: id, change: change(&typed), typed, has_keys });
        }
    }

    /// A button with a menu of what can be done to a name.
    pub fn more(&mut self, ui: &mut Ui, name: &str, symbol: Option<Symbol>) {
        let Some(symbol) = symbol else { return };
        let menu = ui.menu_button("…", |ui| {
            if ui.button("Rename everywhere").clicked() {
                self.rename(symbol);
            }
            self.uses(ui, symbol);
        });
        menu.response.accessible_name(format!("More for {name}"));
    }

    /// Asks first. `symbol` is what `name` means, unless its declaration has an error.
    pub fn delete(&mut self, name: &str, symbol: Option<Symbol>, deletion: Deletion) {
        self.commands.push(Command::ask(Question::delete(self.project, name, symbol, deletion)));
    }

    /// A menu of the places that name it.
    pub fn uses(&mut self, ui: &mut Ui, symbol: Symbol) {
        ui.menu_button("Find uses", |ui| {
            ui.set_max_width(460.0);
            let uses = fastloop_analysis::Analysis::of(self.design.compiled()).references(symbol);
            egui::ScrollArea::vertical().max_height(340.0).show(ui, |ui| self.list_places(ui, uses));
        });
    }

    /// A button for each line, which goes there.
    pub fn list_places(&mut self, ui: &mut Ui, mut places: Vec<fastloop_syntax::Span>) {
        const MOST_LISTED: usize = 200;
        let sources = &self.design.compiled().sources;
        places.dedup_by_key(|span| (span.file, sources.line_number(*span)));
        ui.weak(format!("Lines that name it: {}", places.len()));
        for span in places.into_iter().take(MOST_LISTED) {
            let file = sources.file(span.file);
            let words = words::start_of(file.text[file.line_range(sources.line_number(span))].trim());
            let line = self.design.page(span.file).line_at(span.start as usize);
            let holds_it =
                |body: &&Body| body.head.file == span.file && (body.head.line..body.inside.end).contains(&line);
            let body = self.design.bodies.iter().find(holds_it);
            let place = match body {
                Some(body) => self.whereabouts(body, line),
                None => words::place(sources, span),
            };
            let button =
                egui::Button::new((place, RichText::new(words).weak().small().atom_shrink(true))).right_text("");
            if ui.add(button.truncate()).accessible_name(words).clicked() {
                self.commands.push(body.map_or(Command::Reveal(span), |body| Command::ShowOwner(body.owner())));
            }
        }
    }

    /// Such as `Level Cave`, or `Bat › Die` for a frame of an animation.
    fn whereabouts(&self, body: &Body, line: usize) -> String {
        let page = self.design.page(body.head.file);
        let is_frame = |&line: &usize| matches!(page.declaration(line), Some(Declaration::Frame(_)));
        let above = (body.head.line..=line).rev().find(|line| !is_frame(line));
        match (body.block, above.and_then(|line| page.declaration(line))) {
            (_, Some(Declaration::Animation(animation))) => format!("{} › {}", body.name, animation.name.text),
            (Block::Level, _) if !body.name.to_lowercase().starts_with("level") => format!("Level {}", body.name),
            _ => body.name.clone(),
        }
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
    if new == old { None } else { Some(new) }
}

/// Gives nothing while it is dragged, for a change whose roundings would add up if it were made in small steps.
pub fn number_when_done(ui: &mut Ui, name: &str, old: i32, range: RangeInclusive<i32>) -> Option<i32> {
    let id = ui.make_persistent_id((name, "so far"));
    let mut new = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(old);
    let field = DragValue::new(&mut new).range(range).clamp_existing_to_range(false).speed(0.25);
    if ui.add(field.update_while_editing(false)).accessible_name(name).dragged() {
        ui.data_mut(|data| data.insert_temp(id, new));
        return None;
    }
    if new == old { None } else { Some(new) }
}

type NumberField = fn(&mut Ui, &str, i32, RangeInclusive<i32>) -> Option<i32>;

fn two<T>(ui: &mut Ui, field: NumberField, names: [&str; 3], old: T, range: RangeInclusive<i32>) -> Option<T>
where
    T: From<(i32, i32)> + Into<(i32, i32)>,
{
    let old = old.into();
    let first = field(ui, names[0], old.0, range.clone());
    ui.weak(names[1]);
    let second = field(ui, names[2], old.1, range);
    if first.is_none() && second.is_none() {
        return None;
    }
    Some(T::from((first.unwrap_or(old.0), second.unwrap_or(old.1))))
}

/// A size or a point. `names` are the two fields', with the sign between them.
pub fn pair<T>(ui: &mut Ui, names: [&str; 3], old: T, range: RangeInclusive<i32>) -> Option<T>
where
    T: From<(i32, i32)> + Into<(i32, i32)>,
{
    two(ui, number, names, old, range)
}

pub fn pair_when_done<T>(ui: &mut Ui, names: [&str; 3], old: T, range: RangeInclusive<i32>) -> Option<T>
where
    T: From<(i32, i32)> + Into<(i32, i32)>,
{
    two(ui, number_when_done, names, old, range)
}

pub fn small_button(ui: &mut Ui, sign: &str, name: &str) -> bool {
    ui.add(egui::Button::new(sign).frame_when_inactive(false)).accessible_name(name).on_hover_text(name).clicked()
}
