//! Filling in a phrase's parameters, with completion and errors as they are typed.

use super::{Enter, Surroundings, buttons, complain, pressed, select_all};
use crate::command::Command;
use crate::theme;
use crate::views::{highlighted, problems};
use egui::text::{CCursor, CCursorRange};
use egui::{Button, FontId, Frame, Grid, Id, Key, ScrollArea, TextEdit, Ui, vec2};
use fastloop_analysis::{Analysis, Completion, CompletionKind, highlight_clause, highlight_expression};
use fastloop_compiler::{Compiled, EventId, Thing};
use fastloop_document::Project;
use fastloop_document::assets::{FileKind, own_files};
use fastloop_document::gestures::form::{Form, Holds, SELF, Trial, Trouble, in_plain_words, is_named, unquoted};
use fastloop_document::gestures::missing::Missing;
use fastloop_document::gestures::ready_made::{Standing, is_ready_made, standing, subjects_for};
use fastloop_program::SubjectId;
use fastloop_syntax::{FileId, Role, SlotKind, quote};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

const SUGGESTIONS_HEIGHT: f32 = 138.0;
const MOST_SUGGESTIONS: usize = 80;

pub enum Answer {
    Done(Form),
    /// And then declares what it names.
    Create(Form, Missing),
    Back,
    Cancel,
}

pub struct Parameters {
    pub(super) form: Form,
    role: Role,
    /// The object that was chosen in the picker, which suggestions then name.
    about: Option<String>,
    /// The field that the suggestions are for.
    active: usize,
    is_new: bool,
    was_typed_in: bool,
    chosen: Option<usize>,
    /// The words that were last tried, and what is wrong with them.
    tried: (String, Option<Trouble>),
    /// What they would be with quotes round a text, if only those are wanting.
    as_text: Option<Form>,
    /// The game's, listed when a field first wants one.
    sounds: Option<Vec<String>>,
    /// The field for which a file is being chosen.
    browsing: Option<(usize, super::ChosenFile)>,
}

fn field_id(index: usize) -> Id {
    Id::unique(("parameter", index))
}

fn is_typed(kind: SlotKind) -> bool {
    !matches!(kind, SlotKind::Comparison | SlotKind::Choice)
}

/// Before the values and the families that ready sheets bring. In such a sheet, its own are the ones wanted.
fn put_makers_first(suggestions: &mut [Completion], game: &Compiled, file: FileId) {
    if is_ready_made(game, file) {
        return;
    }
    let mut values = HashMap::new();
    for (id, variable) in game.symbols.variables.iter_enumerated() {
        // A ready sheet's local may be spelt as a value of the maker's.
        let standing = standing(game, id);
        let best = values.entry(variable.name.text.as_str()).or_insert(standing);
        *best = standing.min(*best);
    }
    let listed = HashSet::<_>::from_iter(subjects_for(game, file).into_iter().map(|(_, subject)| subject));
    suggestions.sort_by_cached_key(|one| match (one.kind, game.symbols.things.get(&unquoted(&one.text))) {
        (CompletionKind::Value, _) => {
            values.get(one.text.split('(').next().unwrap_or_default()).copied().unwrap_or(Standing::Own)
        }
        (CompletionKind::Name, Some(Thing::Subject(subject))) if !listed.contains(&subject) => Standing::Inner,
        _ => Standing::Own,
    });
}

impl Parameters {
    pub fn new(form: Form, role: Role, about: Option<String>) -> Parameters {
        let last =
            (0..form.fields.len()).rfind(|&index| is_typed(form.slots()[index].kind) && !form.fields[index].is_empty());
        let active = form.first_gap().or(last).unwrap_or(0);
        Parameters {
            form,
            role,
            about,
            active,
            is_new: true,
            was_typed_in: false,
            chosen: None,
            tried: Default::default(),
            as_text: None,
            sounds: None,
            browsing: None,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        around: &mut Surroundings<'_>,
        trial: &Trial,
        inside: Option<EventId>,
        own: Option<SubjectId>,
    ) -> Option<Answer> {
        let project = around.project;
        self.follow_browsing();
        if std::mem::take(&mut self.is_new) {
            for (index, text) in self.form.fields.iter().enumerate() {
                select_all(ui, field_id(index), text);
            }
            self.focus(ui, self.active);
        }
        // A grid's first pass only measures, and its fields give up the focus.
        if ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.request_focus(field_id(self.active)));
        }
        ui.label(theme::strong(ui, crate::words::shortened(&self.form.summary())));
        ui.weak(self.form.help());
        let shooter = self.form.shooter().map(|field| (field, self.form.fields[field].clone()));
        let mut suggestions = self.suggestions(ui, Analysis::of(project.compiled()).with_self(own), inside);
        let mut names = self.form.names_for(self.active, project.compiled(), own);
        if Holds::of(&self.form.slots()[self.active]) == Some(Holds::Sound) {
            let spelt = |path: &PathBuf| project.spell_path(around.sheet.page.file, path);
            let list = || own_files(project, FileKind::Sound).iter().map(spelt).collect();
            names.clone_from(self.sounds.get_or_insert_with(list));
        }
        suggestions.extend(self.names(ui, names));
        suggestions.retain(|one| self.form.admits(project.compiled(), self.active, &one.text, own));
        put_makers_first(&mut suggestions, project.compiled(), around.sheet.page.file);
        suggestions.truncate(MOST_SUGGESTIONS);
        let down = pressed(ui, Key::ArrowDown);
        let up = pressed(ui, Key::ArrowUp);
        self.chosen = match self.chosen {
            chosen if down => Some(chosen.map_or(0, |chosen| chosen + 1).min(suggestions.len().saturating_sub(1))),
            Some(chosen) if up => chosen.checked_sub(1),
            chosen => chosen,
        };
        self.chosen.take_if(|chosen| *chosen >= suggestions.len());
        if std::mem::take(&mut self.was_typed_in) && self.is_half_typed(&suggestions) {
            self.chosen = Some(0);
        }
        let is_entered = self.chosen.is_some() && pressed(ui, Key::Enter);
        let entered = if is_entered { self.chosen } else { None };

        Grid::new("parameters").num_columns(2).min_col_width(96.0).spacing([theme::GAP, theme::TIGHT]).show(ui, |ui| {
            for index in 0..self.form.fields.len() {
                self.field(ui, around, index);
            }
        });
        let frame = Frame::new().fill(theme::colours(ui).card_shaded).corner_radius(theme::RADIUS);
        let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(SUGGESTIONS_HEIGHT);
        let list =
            |ui: &mut Ui| list.max_height(SUGGESTIONS_HEIGHT).show(ui, |ui| self.list(ui, &suggestions, down || up));
        let clicked = frame.inner_margin(theme::TIGHT).show(ui, list).inner.inner;
        if let Some(index) = clicked.or(entered) {
            self.accept(ui, &suggestions[index]);
        }
        if let Some((field, earlier)) = shooter
            && self.form.fields[field] != earlier
        {
            self.form.aim(project.compiled(), own, &earlier);
        }
        if self.role == Role::Condition {
            ui.checkbox(&mut self.form.is_negated, "Negate: it holds when this is not so");
        }
        self.outcome(ui, project, trial)
    }

    /// Gives the one that was clicked.
    fn list(&self, ui: &mut Ui, suggestions: &[Completion], has_moved: bool) -> Option<usize> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut clicked = None;
        for (index, suggestion) in suggestions.iter().enumerate() {
            let sentence = suggestion.help.split(". ").next().unwrap_or_default();
            let help: String = in_plain_words(sentence).chars().take(60).collect();
            let button = Button::selectable(self.chosen == Some(index), &suggestion.text).sense(egui::Sense::CLICK);
            let button = button.shortcut_text(egui::RichText::new(help).small());
            let button = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
            if has_moved && self.chosen == Some(index) {
                button.scroll_to_me(None);
            }
            if button.accessible_name(format!("Use {}", suggestion.text)).clicked() {
                clicked = Some(index);
            }
        }
        clicked
    }

    fn follow_browsing(&mut self) {
        if let Some((index, chosen)) = self.browsing.take() {
            self.form.fields[index] = chosen.take().unwrap_or_else(|| self.form.fields[index].clone());
        }
    }

    fn outcome(&mut self, ui: &mut Ui, project: &Project, trial: &Trial) -> Option<Answer> {
        let words = self.form.words();
        let gap = self.form.first_gap();
        if gap.is_none() && self.tried.0 != words {
            self.tried = (words.clone(), trial.error(&words, project.files()));
            self.as_text = self.tried.1.as_ref().and_then(|_| trial.as_text(&self.form, project.files()));
        }
        ui.separator();
        ui.vertical(|ui| {
            ui.set_min_height(34.0);
            match (gap, &self.tried.1) {
                (Some(gap), _) => {
                    ui.weak(format!("Fill in “{}”.", self.form.caption(gap)));
                }
                (None, Some(Trouble { error, missing: Some(missing) })) => {
                    complain(ui, &problems::sentence(&problems::without_typed_fix(error)));
                    ui.weak(format!("Create it makes {}.", missing.in_words()));
                }
                (None, Some(Trouble { error, .. })) => complain(ui, &problems::sentence(error)),
                (None, None) => {
                    let font = FontId::proportional(theme::BODY_TEXT);
                    let words = crate::words::start_of(&words);
                    ui.label(highlighted(
                        ui,
                        words,
                        highlight_clause(self.role, words, &project.compiled().symbols.phrases),
                        font,
                    ));
                }
            }
        });
        if let Some(gap) = gap
            && pressed(ui, Key::Enter)
        {
            self.focus(ui, gap);
        }
        let form = self.form.clone();
        let (mut answers, enter) = match self.tried.1.as_ref().filter(|_| gap.is_none()) {
            None => (vec![("OK", Answer::Done(form))], Enter::when(gap.is_none())),
            Some(trouble) => {
                let create =
                    trouble.missing.clone().map(|missing| ("Create it", Answer::Create(form.clone(), missing)));
                let quote = self.as_text.clone().map(|form| ("Take as text", Answer::Done(form)));
                (
                    create.into_iter().chain(quote).chain([("Keep anyway", Answer::Done(form))]).collect(),
                    Enter::DoesNothing,
                )
            }
        };
        answers.extend([("Back", Answer::Back), ("Cancel", Answer::Cancel)]);
        let chosen = buttons(ui, &Vec::from_iter(answers.iter().map(|answer| answer.0)), enter)?;
        Some(answers.swap_remove(chosen).1)
    }

    fn focus(&mut self, ui: &Ui, index: usize) {
        self.active = index;
        self.chosen = None;
        ui.memory_mut(|memory| memory.request_focus(field_id(index)));
        ui.ctx().request_repaint();
    }

    fn field(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>, index: usize) {
        let slot = &self.form.slots()[index].clone();
        let is_optional = self.form.phrase.is_optional(index);
        let name = self.form.caption(index);
        let text = &mut self.form.fields[index];
        ui.label(&name);
        ui.horizontal(|ui| {
            if !is_typed(slot.kind) {
                let choices = if slot.kind == SlotKind::Choice { &*slot.label } else { "=|<>|<|<=|>|>=" };
                for choice in choices.split('|') {
                    ui.selectable_value(text, choice.to_owned(), choice);
                }
                return;
            }
            if slot.kind == SlotKind::Colour {
                let colour = u32::from_str_radix(text.trim_start_matches('#'), 16).unwrap_or(0);
                if let Some(colour) = crate::views::colour_button(ui, "Choose the colour", colour) {
                    *text = format!("#{colour:06x}");
                }
            }
            if Holds::of(slot) == Some(Holds::Sound) && ui.button("Browse…").clicked() {
                let chosen = super::ChosenFile::default();
                around.commands.push(Command::ask(chosen.chooser(FileKind::Sound, around.sheet.page.file)));
                self.browsing = Some((index, chosen));
            }
            let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
                let pieces = if is_named(slot.kind) { Vec::new() } else { highlight_expression(text.as_str()) };
                ui.painter().layout_job(highlighted(ui, text.as_str(), pieces, FontId::proportional(theme::BODY_TEXT)))
            };
            let field = TextEdit::singleline(text).id(field_id(index)).return_key(None).layouter(&mut layouter);
            let field = field.hint_text(if is_optional { "optional" } else { "" }).margin(theme::TIGHT);
            let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name(&name);
            if field.changed() || field.has_focus() && self.active != index {
                self.active = index;
                self.chosen = None;
                self.was_typed_in = field.changed();
                ui.ctx().request_repaint();
            }
        });
        ui.end_row();
    }

    /// The bytes of the active field that are selected.
    fn selected(&self, ui: &Ui) -> [usize; 2] {
        let text = &self.form.fields[self.active];
        let range = TextEdit::load_state(ui.ctx(), field_id(self.active)).and_then(|state| state.cursor.char_range());
        let byte = |cursor: CCursor| text.char_indices().nth(cursor.index.0).map_or(text.len(), |(at, _)| at);
        range.map_or([text.len(); 2], |range| range.sorted_cursors().map(byte))
    }

    /// Those that fit what is typed, as suggestions for the whole field.
    fn names(&self, ui: &Ui, mut names: Vec<String>) -> Vec<Completion> {
        let text = &self.form.fields[self.active];
        names.retain(|name| self.selected(ui) == [0, text.len()] || super::matches(text, name));
        let suggest = |name| Completion {
            text: name,
            replace: 0..text.len(),
            placeholders: Vec::new(),
            kind: CompletionKind::Name,
            help: String::new(),
        };
        names.into_iter().map(suggest).collect()
    }

    /// For the word at the cursor, or for the whole field while all of it is selected.
    fn suggestions(&self, ui: &Ui, analysis: Analysis<'_>, inside: Option<EventId>) -> Vec<Completion> {
        let kind = self.form.slots()[self.active].kind;
        let text = &self.form.fields[self.active];
        let [from, to] = self.selected(ui);
        let is_whole = to - from == text.len();
        let mut found = if is_whole || is_named(kind) {
            let mut all = analysis.complete_slot(kind, "", 0, inside);
            for one in &mut all {
                one.replace = 0..text.len();
                if is_named(kind) {
                    one.text = unquoted(&one.text);
                    one.placeholders = Vec::new();
                }
            }
            // What the language calls a backdrop, people call a wall.
            let is_kind = |one: &Completion| kind == SlotKind::Thing && one.kind == CompletionKind::Keyword;
            let is_meant = |one: &Completion| is_kind(one) && text.len() >= 3 && super::matches(text, &one.help);
            all.retain(|one| is_whole || super::matches(text, &one.text) || is_meant(one));
            all.sort_by_key(|one| is_kind(one) != is_whole);
            all
        } else {
            let mut all = analysis.complete_slot(kind, &text[..from], from, inside);
            for one in &mut all {
                one.replace.end = to;
            }
            all
        };
        for one in &mut found {
            if let (Some(property), Some(about)) = (one.text.strip_suffix("(\"A\")"), &self.about) {
                one.text = format!("{property}({})", if about == SELF { about.clone() } else { quote(about) });
                one.placeholders = Vec::new();
            }
        }
        found
    }

    /// Whether the word at the cursor is the start of a name and no name itself, so that Enter should finish it.
    fn is_half_typed(&self, suggestions: &[Completion]) -> bool {
        let bare = |words: &str| words.trim_matches('"').to_lowercase();
        let text = &self.form.fields[self.active];
        let typed = bare(suggestions.first().and_then(|first| text.get(first.replace.clone())).unwrap_or_default());
        let kind = self.form.slots()[self.active].kind;
        let is_started = match kind {
            // These are declared by being named.
            SlotKind::Loop | SlotKind::LoopName | SlotKind::Function => false,
            SlotKind::Control | SlotKind::Controls => !typed.is_empty() && !suggestions.is_empty(),
            _ if is_named(kind) => !typed.is_empty(),
            _ => typed.starts_with(char::is_alphabetic) && bare(&suggestions[0].text).starts_with(&typed),
        };
        is_started && suggestions.iter().all(|one| bare(&one.text) != typed)
    }

    fn accept(&mut self, ui: &Ui, suggestion: &Completion) {
        let text = &mut self.form.fields[self.active];
        if text.get(suggestion.replace.clone()).is_none() {
            return;
        }
        text.replace_range(suggestion.replace.clone(), &suggestion.text);
        let end = suggestion.text.len();
        let selected = suggestion.placeholders.first().cloned().unwrap_or(end..end);
        let cursor = |at: usize| CCursor::new(text[..suggestion.replace.start + at].chars().count());
        let mut state = TextEdit::load_state(ui.ctx(), field_id(self.active)).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(cursor(selected.start), cursor(selected.end))));
        state.store(ui.ctx(), field_id(self.active));
        self.focus(ui, self.active);
    }
}
