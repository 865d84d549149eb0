//! Internal to fastloop: Fusion projects and other people's events to a sheet.
//!
//! A project is read by `mfa` and turned into a game by `translate`.
//!
//! In a text, each line loses its marker (`lines`), its words are put into ours (`wording`), and the lines are
//! gathered into events (`events`). The compiler then has the last word on every clause (`sheet`), so
//! what comes out always compiles. Letter case decides nothing at any step.
//!
//! Both find our wording in `phrases`, write through `builder`, and draw on the sheets in `library`.

mod builder;
mod cues;
mod events;
mod kinds;
mod library;
mod lines;
mod lookalikes;
pub mod mfa;
mod movers;
mod names;
mod phrases;
mod shapes;
mod sheet;
mod stage;
mod tokens;
mod translate;
mod uses;
mod wording;
mod writer;

pub use builder::{Affects, Loss, losses};
pub use library::Sheets;
pub use translate::{GAME_SHEET, Game, import_file, import_project};

use fastloop_compiler::Compiled;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Span, Text};
use sheet::Setting;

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
    /// Those of them that lost no line.
    pub events_whole: usize,
    /// The sheets of Fusion's movements that the events need.
    pub sheets: Sheets,
    /// Each line that was left out and each guess, in the text's order. The text is file 0.
    pub reports: Vec<Diagnostic>,
}

impl Imported {
    /// The declarations, the events, and the text of any sheets that they need. It stands alone.
    pub fn sheet(&self) -> String {
        self.own_text() + &self.sheets.joined()
    }

    /// The same for a game that has those sheets as files.
    pub fn sheet_with_includes(&self) -> String {
        let includes = self.sheets.includes().join("\n");
        if includes.is_empty() { self.own_text() } else { format!("{includes}\n\n{}", self.own_text()) }
    }

    fn own_text(&self) -> String {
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
        return Imported { events: text.to_owned(), event_count, events_whole: event_count, ..Imported::default() };
    }
    let existing = game.map(names::Names::of).unwrap_or_default();
    let lines = lines::read(Text::lone(text));
    let readings = wording::read_all(&lines, &existing);
    let mut reports = Vec::new();
    let items = events::gather(&lines, &readings, &mut reports);
    let is_of_platforms = ["platform", "jump", "gravity"].iter().any(|word| text.to_lowercase().contains(word));
    sheet::write(items, &existing, Setting { is_of_platforms, is_new: existing.is_blank() }, reports)
}
