//! Copying events with all that they name, and pasting those or any other text.

use super::Editor;
use crate::dialogs::Question;
use crate::views::problems::sentence;
use egui::Context;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::design::Spot;
use fastloop_document::gestures::events::Picked;
use fastloop_document::gestures::luggage::Luggage;
use fastloop_document::gestures::rows::Sheet;
use fastloop_host::{Folder, folder_of};
use std::io;
use std::path::PathBuf;

const MOST_REPORTED: usize = 8;
const LARGEST_LUGGAGE: u64 = 64 << 20;

impl Editor {
    /// The clipboard holds the events alone, to be read anywhere. Their luggage waits here for any window to find.
    fn luggage_path(&self) -> Option<PathBuf> {
        Some(self.host.folder(Folder::Data)?.join("copied.json"))
    }

    fn leave_luggage(&self, luggage: &Luggage) -> io::Result<()> {
        let path = self.luggage_path().ok_or(io::ErrorKind::NotFound)?;
        self.host.files().make_folder(folder_of(&path))?;
        self.host.files().write(&path, &serde_json::to_vec(luggage)?)
    }

    fn luggage_of(&self, text: &str) -> Option<Luggage> {
        let bytes = self.host.files().read(&self.luggage_path()?, LARGEST_LUGGAGE).ok()?;
        serde_json::from_slice(&bytes).ok().filter(|luggage: &Luggage| luggage.goes_with(text))
    }

    pub(super) fn copy(&mut self, context: &Context, picked: &Picked) {
        let sheet = &self.views.sheet.sheet;
        let lines: Vec<_> = match picked {
            Picked::Rows(rows) => rows.iter().flat_map(|&row| sheet.rows[row].lines()).collect(),
            Picked::Clauses(lines) => lines.iter().copied().collect(),
        };
        let text = sheet.copy(picked);
        let spots = lines.into_iter().map(|line| Spot { file: sheet.page.file, line }).collect();
        // Without it they still paste, and what they name is declared bare.
        _ = self.leave_luggage(&Luggage::pack(&self.project, &text, spots));
        context.copy_text(text);
    }

    /// All the parts of a paste are undone together.
    fn paste_part(&mut self, change: Change) {
        self.edit_in_step(change, Some("paste"));
    }

    pub(super) fn paste(&mut self, text: &str) {
        match self.luggage_of(text) {
            Some(luggage) => {
                self.paste_part(luggage.include_movements(&self.project, &self.library));
                self.settle();
                let (declarations, events) = luggage.unpack(&self.project, self.views.file);
                self.paste_part(declarations);
                self.settle();
                self.paste_text(&events);
            }
            None => self.paste_text(text),
        }
        self.project.close_step();
    }

    /// A sheet's own text goes in as it is. Any other is imported, and so are events that name what the game lacks.
    fn paste_text(&mut self, text: &str) {
        let own = Sheet::of_text(text).filter(|own| own.is_readable(self.project.compiled()));
        let declares = own.as_ref().is_some_and(|own| !own.page.compiled.symbols.things.is_empty());
        let imported = fastloop_import::import(text, Some(self.project.compiled()));
        let lacks_names = !declares && !imported.declarations.is_empty() && imported.reports.is_empty();
        let is_imported = own.is_none() || lacks_names;
        let pasted =
            if is_imported && imported.event_count > 0 { Sheet::of_text(&imported.sheet_with_includes()) } else { own };

        let mut reports = Vec::new();
        for report in imported.reports.iter().take(MOST_REPORTED) {
            let line = text.get(..report.span.start as usize).unwrap_or("").matches('\n').count() + 1;
            let written = crate::words::shortened(text.lines().nth(line - 1).unwrap_or("").trim());
            reports.push(format!("Line {line}: {}\n{written}", sentence(report)));
        }
        if imported.reports.len() > MOST_REPORTED {
            reports.push(format!("And {} more.", imported.reports.len() - MOST_REPORTED));
        }
        let Some(pasted) = pasted else {
            reports.insert(0, "Paste events from a sheet, a forum post or Fusion. Each needs a condition.".into());
            return self.ask(Question::message("There is no event in that text", reports.join("\n\n")));
        };
        let view = &self.views.sheet;
        let mut change = view.sheet.paste(&pasted, view.present_row(), self.place_for_new());
        if is_imported {
            change.new_files.extend(crate::fusion::missing_sheets(&imported.sheets, &self.project, self.views.file));
        }
        self.paste_part(change);
        if is_imported && !reports.is_empty() {
            self.ask(Question::message("Pasted, with some lines to look at", reports.join("\n\n")));
        }
    }
}
