//! A list that is searched by typing: every command with its key, or every name in the game.

use super::{Enter, Surroundings, buttons, main_field, matches, steer, title};
use crate::command::Command;
use crate::verbs::{VERBS, Verb};
use crate::words;
use egui::{Button, Context, ScrollArea, Ui};
use fastloop_analysis::Analysis;
use fastloop_compiler::{Compiled, Symbol};
use fastloop_program::PhraseId;
use fastloop_syntax::Role;

const TALLEST_LIST: f32 = 360.0;
/// The rest are reached by typing more.
const MOST_LISTED: usize = 200;

pub struct Palette {
    heading: &'static str,
    field: &'static str,
    entries: Vec<Entry>,
    search: String,
    chosen: usize,
}

struct Entry {
    name: String,
    note: String,
    choice: Choice,
}

#[derive(Clone, Copy)]
enum Choice {
    Do(Verb),
    Rename(Symbol),
    Reword(PhraseId),
}

impl Palette {
    pub fn of_commands(context: &Context, is_in_page: bool) -> Palette {
        let mut entries = Vec::new();
        for &(verb, name, shortcut) in
            VERBS.iter().filter(|it| is_in_page || !matches!(it.0, Verb::DownloadZip | Verb::Share))
        {
            let note = shortcut.map(|shortcut| context.format_shortcut(&shortcut)).unwrap_or_default();
            entries.push(Entry { name: name.into(), note, choice: Choice::Do(verb) });
        }
        Palette { heading: "All commands", field: "Command", entries, search: String::new(), chosen: 0 }
    }

    /// Those that are at hand come first.
    pub fn of_names(game: &Compiled, phrase_at_hand: Option<PhraseId>, at_hand: &[Symbol]) -> Palette {
        let analysis = Analysis::of(game);
        let mut names = analysis.names();
        names.sort_by_key(|(_, symbol)| at_hand.iter().position(|it| it == symbol).unwrap_or(usize::MAX));
        let mut entries = Vec::new();
        for (name, symbol) in names {
            let note = format!("{}, {}", analysis.kind_in_words(symbol), words::place(&game.sources, name.span));
            entries.push(Entry { name: words::shortened(&name.text).into(), note, choice: Choice::Rename(symbol) });
        }
        for (id, phrase) in game.symbols.phrases.iter() {
            let kind = if phrase.role() == Role::Condition { "a condition" } else { "an action" };
            let entry = Entry {
                name: words::shortened(game.sources.text(phrase.span()).str).into(),
                note: format!("{kind}, {}", words::place(&game.sources, phrase.span())),
                choice: Choice::Reword(id),
            };
            entries.insert(if phrase_at_hand == Some(id) { 0 } else { entries.len() }, entry);
        }
        Palette { heading: "Rename what?", field: "Old name", entries, search: String::new(), chosen: 0 }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        title(ui, self.heading);
        if main_field(ui, &mut self.search, self.field, "Type to search").changed() {
            self.chosen = 0;
        }
        let search = self.search.to_lowercase();
        let mut found: Vec<_> = self.entries.iter().filter(|entry| matches(&search, &entry.name)).collect();
        found.sort_by_cached_key(|entry| !entry.name.to_lowercase().starts_with(&search));
        found.truncate(MOST_LISTED);

        let moved = steer(ui, &mut self.chosen, found.len());
        let mut picked = None;
        let height = TALLEST_LIST.min(ui.ctx().content_rect().height() * 0.5);
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, entry) in found.iter().enumerate() {
                let button =
                    Button::selectable(index == self.chosen, &entry.name).shortcut_text(&entry.note).truncate();
                let button = ui.add(button.min_size([ui.available_width(), 0.0].into())).accessible_name(&entry.name);
                if moved && index == self.chosen {
                    button.scroll_to_me(None);
                }
                if button.clicked() {
                    picked = Some(entry);
                }
            }
            if found.is_empty() {
                ui.weak("Nothing has those words.");
            }
        });
        match buttons(ui, &["OK", "Cancel"], Enter::when(!found.is_empty())) {
            Some(0) => picked = found.get(self.chosen),
            Some(_) => return false,
            None => {}
        }
        let Some(entry) = picked else { return true };
        around.commands.push(match entry.choice {
            Choice::Do(verb) => Command::Do(verb),
            Choice::Rename(symbol) => Command::Rename(symbol),
            Choice::Reword(phrase) => Command::Reword(phrase),
        });
        false
    }
}
