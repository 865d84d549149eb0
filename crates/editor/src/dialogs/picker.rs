//! Choosing a condition or an action: first the object, then the phrase, then its parameters.

use super::parameters::{Answer, Parameters};
use super::{Enter, Surroundings, buttons, main_field, pressed, steer, title};
use crate::command::Command;
use crate::theme::{self, GAP, ICON, TIGHT};
use egui::{Button, Key, RichText, ScrollArea, Ui, vec2};
use fastloop_compiler::{Compiled, EventId};
use fastloop_document::gestures::events::Place;
use fastloop_document::gestures::form::{Form, SELF, Trial, Wording, in_plain_words};
use fastloop_document::gestures::ready_made::subjects_for;
use fastloop_document::gestures::rows::{RowClause, Sheet};
use fastloop_program::SubjectId;
use fastloop_syntax::{FileId, Role, SlotKind};
use std::rc::Rc;

const AS_TYPED: &str = "As typed";
const USUAL_CATEGORIES: [&str; 3] = ["Values", "Globals", "Its values"];
const MOST_USED: &str = "Most used";
/// How their summaries start.
const MOST_USED_PHRASES: [&str; 12] = [
    "always",
    "start of level",
    "‹object› collides with",
    "player presses",
    "repeat while",
    "every ‹",
    "‹value› = ‹other",
    "destroy ‹",
    "create ‹",
    "play sound ‹",
    "next level",
    "restart level",
];
const OBJECTS_WIDTH: f32 = 170.0;
const TALLEST_LIST: f32 = 330.0;
/// About how many letters of a phrase and its help fit on one line of the list.
const LETTERS_ACROSS: usize = 62;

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
    /// What `self` is there, and the name of its object or family.
    own: Option<(SubjectId, String)>,
    /// The first is `None`, for all phrases.
    objects: Vec<Option<String>>,
    object: usize,
    search: String,
    chosen: usize,
    listed: Rc<[Listed]>,
    /// The search and the object.
    listed_for: Option<(String, usize)>,
    parameters: Option<Parameters>,
    /// The form that Back was pressed in.
    given_up: Option<Form>,
}

struct Listed {
    category: String,
    name: String,
    form: Form,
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
        let compiled = &sheet.page.compiled;
        let own = row.or(parent).and_then(|row| sheet.own_in(row));
        let form = Form::read(compiled, role, words, own);
        let subjects = subjects_for(compiled, sheet.page.file).into_iter().map(|(name, _)| name);
        let names = own.map(|_| SELF).into_iter().chain(subjects);
        Picker {
            purpose,
            role,
            trial: Trial::new(sheet, parent, row, line, role),
            inside: row.or(parent).and_then(|row| sheet.rows[row].event),
            own: own.map(|own| (own, compiled.symbols.subject(own).name.clone())),
            objects: std::iter::once(None).chain(names.map(|name| Some(name.to_owned()))).collect(),
            object: 0,
            search: if form.is_none() { words.to_owned() } else { String::new() },
            chosen: 0,
            listed: Rc::default(),
            listed_for: None,
            parameters: form.filter(|form| !form.fields.is_empty()).map(|form| Parameters::new(form, role, None)),
            given_up: None,
        }
    }

    fn own(&self) -> Option<SubjectId> {
        self.own.as_ref().map(|&(own, _)| own)
    }

    /// The game may have been reloaded under the dialog.
    fn own_in(&self, game: &Compiled) -> Option<SubjectId> {
        self.own().filter(|&own| own < game.symbols.subjects.len_idx())
    }

    /// Starts with that object chosen, or with `self` if that is one of them.
    pub fn about(self, object: Option<String>) -> Picker {
        let is_own = self.own.as_ref().is_some_and(|(_, name)| Some(name) == object.as_ref());
        let object = if is_own { Some(SELF.to_owned()) } else { object };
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
        let own = self.own();
        let answer = match &mut self.parameters {
            Some(parameters) => parameters.show(ui, around, &self.trial, self.inside, own),
            None => self.choose(ui, around),
        };
        match answer {
            Some(Answer::Done(form)) => self.finish(&form, around),
            Some(Answer::Create(form, missing)) => {
                self.finish(&form, around);
                around.commands.push(Command::Create(missing));
            }
            Some(Answer::Cancel) => {}
            Some(Answer::Back) => {
                self.given_up = self.parameters.take().map(|parameters| parameters.form);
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
                if Form::read(&sheet.page.compiled, self.role, sheet.words(&clause), self.own())
                    .is_some_and(|old| old.words() == words) =>
            {
                return;
            }
            Purpose::Change { clause, .. } => sheet.set_words(&clause, &words),
        }));
    }

    /// What is typed, if it is a whole clause, and then each phrase that fits its words.
    fn find(&self, around: &Surroundings<'_>) -> Vec<Listed> {
        let compiled = around.project.compiled();
        let own = self.own_in(compiled);
        let typed = Form::read(compiled, self.role, &self.search, own).filter(|form| !form.fields.is_empty());
        let about = |object: Option<&str>| self.fitting(compiled, Form::offered(compiled, self.role, object, own));
        let mut listed = about(self.objects[self.object].as_deref());
        if listed.is_empty() {
            listed = about(None);
        }
        if let Some(form) = typed {
            listed.insert(0, Listed { category: AS_TYPED.into(), name: form.words(), form });
        }
        listed
    }

    /// The phrases that are wanted most come first.
    fn fitting(&self, game: &Compiled, mut forms: Vec<Form>) -> Vec<Listed> {
        let is_searched = !self.search.trim().is_empty();
        let summaries = Vec::from_iter(forms.iter().map(Form::summary));
        let shortest = |start: &&str| summaries.iter().filter(|it| it.starts_with(start)).min_by_key(|it| it.len());
        let mut most_used = Vec::from_iter(MOST_USED_PHRASES.iter().filter_map(shortest));
        most_used.retain(|summary| self.object == 0 && !is_searched || *summary == "always");
        let place_in_most_used = |form: &Form| most_used.iter().position(|summary| **summary == form.summary());
        forms.sort_by_cached_key(|form| {
            let usual = USUAL_CATEGORIES.iter().position(|usual| *usual == form.phrase.category());
            let place = match &form.phrase {
                // Each movement has dozens, which would bury the rest.
                Wording::Own(phrase) if self.object == 0 && phrase.span().file != FileId::MAIN => usize::MAX,
                Wording::Own(_) => 0,
                _ => usual.unwrap_or(USUAL_CATEGORIES.len()) + 1,
            };
            (form.phrase.is_inner(), place_in_most_used(form).unwrap_or(usize::MAX), place)
        });
        if is_searched {
            forms.retain(|form| form.fit(&self.search).is_some());
            forms.sort_by_cached_key(|form| (form.phrase.is_inner(), form.fit(&self.search)));
        }
        let list = |form: Form| {
            let category = match &form.phrase {
                _ if is_searched => "Matches".to_owned(),
                _ if place_in_most_used(&form).is_some() => MOST_USED.to_owned(),
                Wording::Own(phrase)
                    if phrase.heading.owner().is_none() && phrase.span().file != FileId::MAIN && !phrase.is_inner() =>
                {
                    format!("From {}", crate::words::file_name(&game.sources.file(phrase.span().file).path))
                }
                phrase => phrase.category().to_owned(),
            };
            Listed { category, name: form.summary(), form }
        };
        forms.into_iter().map(list).collect()
    }

    fn found(&mut self, around: &Surroundings<'_>) -> Rc<[Listed]> {
        let wanted = Some((self.search.clone(), self.object));
        if self.listed_for != wanted {
            self.listed = self.find(around).into();
            self.listed_for = wanted;
        }
        self.listed.clone()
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
                    for (index, Listed { category, name, form }) in found.iter().enumerate() {
                        if index == 0 || found[index - 1].category != *category {
                            ui.add_space(TIGHT);
                            ui.label(RichText::new(category.to_uppercase()).font(theme::bold(ui, 10.0)).weak());
                        }
                        let help = if form.phrase.is_own() { beside(name, form.phrase.help()) } else { String::new() };
                        let button = Button::selectable(index == self.chosen, name)
                            .right_text(RichText::new(help).small().weak())
                            .truncate();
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
            ui.weak(found.get(pointed).map_or("Nothing has those words.".into(), |it| it.form.help()));
        });
        match buttons(ui, &["Next", "Cancel"], Enter::when(!found.is_empty())) {
            Some(0) => picked = Some(self.chosen),
            Some(_) => return Some(Answer::Cancel),
            None => {}
        }
        let Listed { category, form, .. } = found.get(picked?)?;
        let mut form = form.clone();
        let asks_no_more = form.phrase.is_own() || matches!(form.slots(), [only] if only.kind == SlotKind::Object);
        let is_complete = form.fields.is_empty() || asks_no_more && form.first_gap().is_none() && self.object > 0;
        if is_complete || category == AS_TYPED && self.trial.error(&form.words(), around.project.files()).is_none() {
            return Some(Answer::Done(form));
        }
        if let Some(earlier) = self.given_up.as_ref().filter(|_| category != AS_TYPED) {
            let compiled = around.project.compiled();
            form.take_fields_of(earlier, compiled, self.own_in(compiled));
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

/// The first sentence of a phrase's help, if there is room for it beside its name.
fn beside(name: &str, help: &str) -> String {
    let room = LETTERS_ACROSS.saturating_sub(name.chars().count() * 5 / 4);
    let sentence = in_plain_words(help.split_inclusive(". ").next().unwrap_or_default().trim_end());
    if sentence.chars().count() <= room { sentence } else { String::new() }
}
