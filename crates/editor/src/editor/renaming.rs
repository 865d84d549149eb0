//! Finding what the user means to rename.

use super::Editor;
use crate::dialogs::{Palette, Prompt};
use crate::settings::View;
use fastloop_analysis::Analysis;
use fastloop_compiler::Symbol;
use fastloop_program::PhraseId;

impl Editor {
    /// The name under the text's cursor, or else one from a list of all.
    pub(super) fn choose_what_to_rename(&mut self) {
        let game = self.project.compiled().clone();
        if self.settings.view == View::Text
            && let Some((_, symbol)) = Analysis::of(&game).symbol_at(self.views.file, self.views.text.offset())
        {
            return self.ask_for_new_name(symbol);
        }
        let phrase = self.phrase_at_hand();
        match phrase {
            Some(phrase) if self.settings.view == View::Text => self.ask_for_new_wording(phrase),
            _ => self.ask(Palette::of_names(&game, phrase, &self.names_in_selected_line())),
        }
    }

    pub(super) fn ask_for_new_wording(&mut self, phrase: PhraseId) {
        let game = self.project.compiled().clone();
        if let Some((_, phrase)) = game.symbols.phrases.iter().find(|&(id, _)| id == phrase) {
            self.ask(Prompt::heading(&game, phrase.role(), phrase.span()));
        }
    }

    /// The one that the selected line declares or uses.
    fn phrase_at_hand(&self) -> Option<PhraseId> {
        let view = &self.views.sheet;
        let offset = match self.settings.view {
            View::Text => self.views.text.offset(),
            View::Events | View::Grid => view.sheet.page.line(view.selection.cursor?).code.range().end,
            _ => return None,
        };
        Some(Analysis::of(self.project.compiled()).phrase_at(self.views.file, offset)?.1)
    }

    pub(super) fn ask_for_new_name(&mut self, symbol: Symbol) {
        if let Some(prompt) = Prompt::rename(self.project.compiled(), symbol) {
            self.ask(prompt);
        }
    }

    /// From left to right.
    fn names_in_selected_line(&self) -> Vec<Symbol> {
        let view = &self.views.sheet;
        let (View::Events | View::Grid, Some(line)) = (self.settings.view, view.selection.cursor) else {
            return Vec::new();
        };
        let page = &view.sheet.page;
        let range = page.start(line)..page.start(line + 1);
        let mut mentions = Vec::new();
        for &(span, symbol) in &page.compiled.mentions {
            if span.file == page.file && range.contains(&span.range().start) {
                mentions.push((span, symbol));
            }
        }
        mentions.sort_by_key(|(span, _)| span.start);
        mentions.into_iter().map(|(_, symbol)| symbol).collect()
    }
}
