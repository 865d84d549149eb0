//! Internal to fastloop: other people's events to a sheet.
//!
//! Each line loses its marker (`lines`), its words are put into ours (`wording`), and the lines are
//! gathered into events (`events`). The compiler then has the last word on every clause (`sheet`), so
//! what comes out always compiles. Letter case decides nothing at any step.

mod cues;
mod events;
mod kinds;
mod lines;
mod lookalikes;
mod names;
mod sheet;
mod tokens;
mod uses;
mod wording;
mod writer;

use fastloop_compiler::Compiled;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Span, Text};

/// The most text that is taken at once.
pub const TEXT_BYTES: u64 = 1 << 20;

/// What a text comes to in a sheet.
#[derive(Clone, Debug, Default)]
pub struct Imported {
    /// The globals, objects, values, groups and levels that the events name and the game lacks.
    pub declarations: String,
    /// The events and their groups. A line that could not be read stands among them as a marked comment.
    pub events: String,
    pub event_count: usize,
    /// Each line that was left out and each guess, in the text's order. The text is file 0.
    pub reports: Vec<Diagnostic>,
}

impl Imported {
    /// The declarations and then the events.
    pub fn sheet(&self) -> String {
        let between = if self.declarations.is_empty() { "" } else { "\n" };
        format!("{}{between}{}", self.declarations, self.events)
    }
}

/// Reads the events in `text`, for a new sheet or to be added to `game`, which may have errors.
pub fn import(text: &str, game: Option<&Compiled>) -> Imported {
    if text.len() as u64 > TEXT_BYTES {
        let error = Diagnostic::error(
            DiagnosticCode::PastLimit,
            Span::default(),
            "this text is past the limit of 1 MiB for an import",
        );
        return Imported { reports: vec![error.help("Import it in parts.")], ..Imported::default() };
    }
    if game.is_none()
        && let Some(event_count) = sheet::events_if_already_a_sheet(text)
    {
        return Imported { events: text.to_owned(), event_count, ..Imported::default() };
    }
    let existing = game.map(names::Names::of).unwrap_or_default();
    let lines = lines::read(Text::lone(text));
    let readings = wording::read_all(&lines, &existing);
    let mut reports = Vec::new();
    let items = events::gather(&lines, &readings, &mut reports);
    sheet::write(items, &existing, reports)
}
