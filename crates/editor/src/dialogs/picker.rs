//! Choosing a condition or an action: first the object, then the phrase, then its parameters.

use super::parameters::{Answer, Parameters};
use super::{Enter, Surroundings, buttons, main_field, matches, pressed, steer, title};
use crate::command::Command;
use crate::theme::{self, GAP, ICON, TIGHT};
use egui::{Button, Key, RichText, ScrollArea, Ui, vec2};
use fastloop_compiler::{EventId, Thing};
use fastloop_document::gestures::events::Place;
use fastloop_document::gestures::form::{Form, Trial};
use fastloop_document::gestures::rows::{RowClause, Sheet};
use fastloop_syntax::Role;

const AS_TYPED: &str = "As typed";
const OBJECTS_WIDTH: f32 = 170.0;
const TALLEST_LIST: f32 = 330.0;

#[derive(Clone, Copy)]
pub enum Purpose {
    Event(Place),
    Add { row: usize, after: Option<usize> },
    Change { row: usize, clause: RowClause },
}

pub struct Picker {
    purpose: Purpose,
    role: Role,
    trial: Trial,
    inside: Option<EventId>,
    /// The first is `None`, for all phrases.
    objects: Vec<Option<String>>,
    object: usize,
    search: String,
    chosen: usize,
    parameters: Option<Parameters>,
}

impl Picker {
    pub fn new(sheet: &Sheet, role: Role, purpose: Purpose) -> Picker {
        let (parent, row, line) = match purpose {
            Purpose::Event(Place::Inside(row)) => (Some(row), None, 0),
            Purpose::Event(Place::After(row) | Place::Before(row)) => (sheet.rows[row].parent, None, 0),
            Purpose::Event(Place::End) => (None, None, 0),
            Purpose::Add { row, after } => {
                (sheet.rows[row].parent, Some(row), after.map_or(usize::MAX, |line| line + 1))
            }
            Purpose::Change { row, clause } => (sheet.rows[row].parent, Some(row), clause.line),
        };
        let words = if let Purpose::Change { clause, .. } = &purpose { sheet.words(clause) } else { "" };
        let form = Form::read(role, words);
        let subjects =
            sheet.page.compiled.symbols.things.iter().filter(|(_, thing)| matches!(thing, Thing::Subject(_)));
        Picker {
            purpose,
            role,
            trial: Trial::new(sheet, parent, row, line, role),
            inside: row.or(parent).and_then(|row| sheet.rows[row].event),
            objects: std::iter::once(None).chain(subjects.map(|(name, _)| Some(name.text.clone()))).collect(),
            object: 0,
            search: if form.is_none() { words.to_owned() } else { String::new() },
            chosen: 0,
            parameters: form.filter(|form| !form.fields.is_empty()).map(|form| Parameters::new(form, role, None)),
        }
    }

    /// Starts with that object chosen.
    pub fn about(self, object: Option<String>) -> Picker {
        Picker { object: self.objects.iter().position(|listed| *listed == object).unwrap_or(0), ..self }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        let what = if self.role == Role::Condition { "condition" } else { "action" };
        title(
            ui,
            &match self.purpose {
                Purpose::Event(_) => "New event: when does it happen?".into(),
                Purpose::Add { .. } => format!("Add {} {what}", if self.role == Role::Condition { "a" } else { "an" }),
                Purpose::Change { .. } => format!("Change the {what}"),
            },
        );
        let answer = match &mut self.parameters {
            Some(parameters) => parameters.show(ui, around, &self.trial, self.inside),
            None => self.choose(ui, around),
        };
        match answer {
            Some(Answer::Done(form)) => self.finish(&form, around),
            Some(Answer::Cancel) => {}
            Some(Answer::Back) => {
                self.parameters = None;
                return true;
            }
            None => return true,
        }
        false
    }

    fn finish(&self, form: &Form, around: &mut Surroundings<'_>) {
        let sheet = around.sheet;
        let words = form.words();
        around.commands.push(Command::Edit(match self.purpose {
            Purpose::Event(place) => sheet.add_event(place, &words),
            Purpose::Add { row, after } => sheet.add_clause(row, self.role, &words, after),
            // Looking at a clause does not respell it.
            Purpose::Change { clause, .. }
                if Form::read(self.role, sheet.words(&clause)).is_some_and(|old| old.words() == words) =>
            {
                return;
            }
            Purpose::Change { clause, .. } => sheet.set_words(&clause, &words),
        }));
    }

    /// What is typed, if it is a whole clause, and then each phrase that has its words.
    fn found(&self, around: &Surroundings<'_>) -> Vec<(&'static str, String, Form)> {
        let typed = Form::read(self.role, &self.search).filter(|form| !form.fields.is_empty());
        let offered = Form::offered(around.project.compiled(), self.role, self.objects[self.object].as_deref());
        let mut listed: Vec<_> = offered.into_iter().map(|form| (form.phrase.category, form.summary(), form)).collect();
        // The phrases that are wanted most come first.
        listed.sort_by_key(|(category, name, _)| (name != "always", *category != "Values"));
        if !self.search.trim().is_empty() {
            listed.retain(|(category, name, form)| {
                matches(&self.search, &format!("{category} {name} {}", form.phrase.help))
            });
            let search = self.search.trim().to_lowercase();
            listed.sort_by_key(|(_, name, _)| (!name.to_lowercase().starts_with(&search), !matches(&search, name)));
            for entry in &mut listed {
                entry.0 = "Matches";
            }
        }
        if let Some(form) = typed {
            listed.insert(0, (AS_TYPED, form.words(), form));
        }
        listed
    }

    fn choose(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> Option<Answer> {
        let before = (self.search.clone(), self.object);
        if self.search.is_empty() {
            if pressed(ui, Key::ArrowRight) {
                self.object = (self.object + 1).min(self.objects.len() - 1);
            }
            if pressed(ui, Key::ArrowLeft) {
                self.object = self.object.saturating_sub(1);
            }
        }
        main_field(ui, &mut self.search, "Search phrases", "Search.  ← → chooses the object, ↑ ↓ the phrase");
        let found = self.found(around);
        let mut moved = steer(ui, &mut self.chosen, found.len());
        if before.0 != self.search || before.1 != self.object {
            self.chosen = 0;
            moved = true;
        }
        let height = (ui.ctx().content_rect().height() * 0.48).min(TALLEST_LIST);
        let mut picked = None;
        let mut pointed = self.chosen;
        ui.horizontal_top(|ui| {
            let list = |name| {
                ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(height).max_height(height)
            };
            ui.spacing_mut().item_spacing = vec2(GAP, 1.0);
            ui.vertical(|ui| {
                ui.set_width(OBJECTS_WIDTH);
                list("objects").show(ui, |ui| self.list_objects(ui, around, moved));
            });
            ui.vertical(|ui| {
                list("phrases").show(ui, |ui| {
                    for (index, (category, name, _)) in found.iter().enumerate() {
                        if index == 0 || found[index - 1].0 != *category {
                            ui.add_space(TIGHT);
                            ui.label(RichText::new(category.to_uppercase()).font(theme::bold(ui, 10.0)).weak());
                        }
                        let button = Button::selectable(index == self.chosen, name).right_text("").truncate();
                        let button = ui.add(button.min_size(vec2(ui.available_width(), 0.0))).accessible_name(name);
                        if moved && index == self.chosen {
                            ui.scroll_to_rect(button.rect.expand(theme::WIDE), None);
                        }
                        if button.hovered() {
                            pointed = index;
                        }
                        if button.clicked() {
                            picked = Some(index);
                        }
                    }
                });
            });
        });
        ui.separator();
        ui.vertical(|ui| {
            ui.set_min_height(34.0);
            ui.weak(
                found.get(pointed).map_or("Nothing has those words.", |(.., form)| form.phrase.help).replace('`', ""),
            );
        });
        match buttons(ui, &["Next", "Cancel"], Enter::when(!found.is_empty())) {
            Some(0) => picked = Some(self.chosen),
            Some(_) => return Some(Answer::Cancel),
            None => {}
        }
        let (category, _, form) = found.into_iter().nth(picked?)?;
        if form.fields.is_empty()
            || category == AS_TYPED && self.trial.error(&form.words(), around.project.files()).is_none()
        {
            return Some(Answer::Done(form));
        }
        self.parameters = Some(Parameters::new(form, self.role, self.objects[self.object].clone()));
        ui.ctx().request_repaint();
        None
    }

    fn list_objects(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>, moved: bool) {
        for (index, name) in self.objects.iter().enumerate() {
            let button = around.pictures.list_item(
                ui,
                name.as_deref().unwrap_or("Everything"),
                index == self.object,
                ICON + GAP,
            );
            if moved && index == self.object {
                button.scroll_to_me(None);
            }
            if button.clicked() {
                self.object = index;
                self.chosen = 0;
            }
        }
    }
}
