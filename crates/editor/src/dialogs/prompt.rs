//! Asking for one line of text, such as a name.

use super::{Surroundings, buttons, complain, main_field, title};
use crate::Project;
use crate::workbench::command::Command;
use egui::Ui;
use fastloop_compiler::{Compiled, Symbol};
use fastloop_document::gestures::events::Place;
use fastloop_document::gestures::rows::Sheet;
use fastloop_document::gestures::{Change, Edit};
use fastloop_syntax::FileId;

/// The change that an answer means, or why it cannot be.
type Outcome = Box<dyn Fn(&Project, &str) -> Result<Change, String>>;

pub struct Prompt {
    heading: String,
    field: &'static str,
    typed: String,
    outcome: Outcome,
    refusal: Option<String>,
}

impl Prompt {
    pub fn new(
        heading: impl Into<String>,
        typed: &str,
        outcome: impl Fn(&Project, &str) -> Result<Change, String> + 'static,
    ) -> Prompt {
        Prompt {
            heading: heading.into(),
            field: "Name",
            typed: typed.into(),
            outcome: Box::new(outcome),
            refusal: None,
        }
    }

    pub fn group(place: Place, file: FileId) -> Prompt {
        Prompt::new("New group", "", move |project, name| match project.compiled().symbols.groups.get(name) {
            _ if name.is_empty() => Err("Type a name.".into()),
            Some(_) => Err(format!("There is already a group called {name}.")),
            None => Ok(Sheet::new(project.page(file)).add_group(place, name)),
        })
    }

    pub fn title(sheet: &Sheet, row: usize) -> Prompt {
        let (file, old) = (sheet.page.file, sheet.title(row).replace('\n', " "));
        let outcome = move |project: &Project, words: &str| {
            let sheet = Sheet::new(project.page(file));
            Ok(if sheet.title(row).replace('\n', " ") == words {
                Change::default()
            } else {
                sheet.set_title(row, words)
            })
        };
        Prompt { field: "Title", ..Prompt::new("What is it for?", &old, outcome) }
    }

    pub fn rename(compiled: &Compiled, symbol: Symbol) -> Option<Prompt> {
        let old = &fastloop_analysis::Analysis::of(compiled).name_of(symbol)?.text;
        Some(Prompt::new(format!("Rename {old} everywhere"), old, move |project, name| {
            let rename = fastloop_analysis::Workspace::new(project.files()).rename(project.compiled(), symbol, name);
            let mut edits = Vec::new();
            for changed in rename.map_err(|refusal| refusal.summary())?.files {
                let Some(file) = changed.file else { continue };
                edits.extend(changed.edits.into_iter().map(|edit| Edit { file, range: edit.range, text: edit.text }));
            }
            Ok(Change { edits, ..Change::default() })
        }))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        title(ui, &self.heading);
        if main_field(ui, &mut self.typed, self.field, self.field).changed() {
            self.refusal = None;
        }
        self.refusal.iter().for_each(|refusal| complain(ui, refusal));
        match buttons(ui, &["OK", "Cancel"], true) {
            Some(0) => match (self.outcome)(around.project, self.typed.trim()) {
                Ok(change) => around.commands.push(Command::Edit(change)),
                Err(refusal) => self.refusal = Some(refusal),
            },
            Some(_) => return false,
            None => return true,
        }
        self.refusal.is_some()
    }
}
