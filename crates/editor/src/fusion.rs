//! What the editor says of an import from Fusion: an earlier copy, and the list of what was lost.

use crate::command::{Command, Commands, FileCommand, Leaving};
use crate::dialogs::Question;
use crate::words::{counted, shortened};
use crate::{shelf, theme};
use egui::{Button, CollapsingHeader, Panel, RichText, ScrollArea, Ui};
use fastloop_compiler::Compiled;
use fastloop_document::{Origin, Project};
use fastloop_host::{Files, folder_of};
use fastloop_import::{Affects, GAME_SHEET, Loss, Sheets, losses, mfa};
use fastloop_syntax::{FileId, Span};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

const MOST_PLACES_LISTED: usize = 200;
const LIST_HEIGHT: f32 = 150.0;

/// For a project that was opened into a numbered folder, as the first has a game with changes in it.
pub fn about_earlier_copy(project: &Path, opened: &Origin, files: &dyn Files) -> Option<Question> {
    let Origin::Disk(folder) = opened else { return None };
    let earlier = shelf::folders_for(folder_of(project), &project.file_stem()?.to_string_lossy()).next()?;
    if !mfa::has_fusions_ending(project) || *folder == earlier || files.entry(&earlier.join(GAME_SHEET)).is_none() {
        return None;
    }
    let text = format!(
        "{} holds a game that differs from this project, perhaps by your changes. It is left as it is, and this is {}.",
        earlier.display(),
        folder.display()
    );
    let open = FileCommand::Leave(Leaving::Open(Origin::Disk(earlier)));
    let question = Question::new("This is a fresh import", text).answer("Stay here", []).taking_enter();
    Some(question.answer("Open the earlier one", [open.into()]))
}

/// Those that pasted events include and that are not yet beside the sheet that they go into.
pub fn missing_sheets(sheets: &Sheets, project: &Project, into: FileId) -> Vec<(PathBuf, String)> {
    let placed = sheets.files().map(|(path, text)| (project.locate(into, &path), text.to_owned()));
    placed.filter(|(path, _)| project.files().entry(path).is_none()).collect()
}

/// The marks in the game's own sheet. It takes no room where there are none.
#[derive(Default)]
pub struct Losses {
    found_in: Weak<Compiled>,
    all: Vec<Loss>,
    is_folded: bool,
}

impl Losses {
    pub fn show(&mut self, ui: &mut Ui, compiled: &Arc<Compiled>, commands: &mut Commands) {
        if !self.found_in.ptr_eq(&Arc::downgrade(compiled)) {
            self.found_in = Arc::downgrade(compiled);
            self.all = losses(&compiled.sources.main().text);
        }
        if self.all.is_empty() {
            return;
        }
        Panel::bottom("losses").frame(theme::bar(ui)).resizable(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                if ui.button(if self.is_folded { "Show the list" } else { "Hide the list" }).clicked() {
                    self.is_folded = !self.is_folded;
                }
                ui.label(self.summary());
            });
            if !self.is_folded {
                let list = ScrollArea::vertical().id_salt("losses").auto_shrink([false, true]);
                list.max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT).show(ui, |ui| {
                    self.all.iter().for_each(|loss| show_loss(ui, loss, compiled, commands));
                });
            }
        });
    }

    fn summary(&self) -> String {
        let count =
            |affects| self.all.iter().filter(|loss| loss.affects == affects).map(|loss| loss.places.len()).sum();
        match (count(Affects::Play), count(Affects::Looks)) {
            (0, looks) => format!("Not imported: {} of looks or sound, and nothing of play", counted(looks, "thing")),
            (play, looks) => format!("Not imported: {} of play, and {looks} of looks or sound", counted(play, "thing")),
        }
    }
}

fn show_loss(ui: &mut Ui, loss: &Loss, compiled: &Compiled, commands: &mut Commands) {
    let colours = theme::colours(ui);
    let (sort, colour) =
        if loss.affects == Affects::Play { ("Play", colours.warning) } else { ("Looks", colours.text) };
    let heading = RichText::new(format!("{sort}: {} ({})", shortened(&loss.what), loss.places.len())).color(colour);
    CollapsingHeader::new(heading).id_salt((&loss.what, sort)).show(ui, |ui| {
        for (line, detail) in loss.places.iter().take(MOST_PLACES_LISTED) {
            let link = RichText::new(format!("Line {line}: {}", shortened(detail))).color(colours.accent);
            if ui.add(Button::new(link).frame_when_inactive(false).truncate()).clicked() {
                let range = compiled.sources.main().line_range(*line as u32);
                commands.push(Command::Reveal(Span {
                    file: FileId::MAIN,
                    start: range.start as u32,
                    end: range.end as u32,
                }));
            }
        }
        if loss.places.len() > MOST_PLACES_LISTED {
            ui.weak(format!("and {} more", loss.places.len() - MOST_PLACES_LISTED));
        }
    });
}
