//! Opening a Fusion project, and the list of what an import has lost.

use crate::command::{Command, Commands, FileCommand, Leaving};
use crate::dialogs::Question;
use crate::theme;
use crate::words::{counted, shortened};
use egui::{Button, CollapsingHeader, Panel, RichText, ScrollArea, Ui};
use fastloop_compiler::Compiled;
use fastloop_document::{Origin, Project};
use fastloop_host::{Files, ReadError, folder_of};
use fastloop_import::{Affects, GAME_SHEET, Game, Loss, Sheets, import_file, losses, mfa};
use fastloop_syntax::{FileId, Span};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

const MOST_FOLDERS_TRIED: usize = 100;
const MOST_PLACES_LISTED: usize = 200;
const LIST_HEIGHT: f32 = 150.0;

/// A Fusion project becomes a game in a new folder beside it, or an unsaved one if none can be made there. Any other
/// origin stays as it is.
pub fn opened(origin: Origin, files: &dyn Files) -> Result<Origin, ReadError> {
    let path = match &origin {
        Origin::Disk(path) if mfa::has_fusions_ending(path) && !files.is_folder(path) => path,
        _ => return Ok(origin),
    };
    let game = import_file(path, files)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let names =
        (1..=MOST_FOLDERS_TRIED).map(|number| if number == 1 { stem.to_string() } else { format!("{stem} {number}") });
    for folder in names.map(|name| path.with_file_name(name)) {
        let is_free = files.entry(&folder).is_none();
        if is_free && write(&game, &folder, files).is_err() {
            break;
        }
        if is_free || holds(&game, &folder, files) {
            return Ok(Origin::Disk(folder));
        }
    }
    let folder = Path::new(&*stem);
    let held = game
        .all_files()
        .fold(Default::default(), |held: fastloop_host::InMemory, (path, bytes)| held.with(folder.join(path), bytes));
    Ok(Origin::BuiltIn { path: folder.join(GAME_SHEET), files: held })
}

/// For a project that was opened into a numbered folder, as the first has a game with changes in it.
pub fn about_earlier_copy(
    asked: Option<PathBuf>,
    opened: &Result<Origin, ReadError>,
    files: &dyn Files,
) -> Option<Question> {
    let earlier = asked.filter(|path| mfa::has_fusions_ending(path) && !files.is_folder(path))?.with_extension("");
    let Ok(Origin::Disk(folder)) = opened else { return None };
    files.entry(&earlier.join(GAME_SHEET)).filter(|_| *folder != earlier)?;
    let text = format!(
        "{} holds a game that differs from this project, perhaps by your changes. It is left as it is, and this is {}.",
        earlier.display(),
        folder.display()
    );
    let open = FileCommand::Leave(Leaving::Open(Origin::Disk(earlier)));
    let question = Question::new("This is a fresh import", text).answer("Stay here", []).taking_enter();
    Some(question.answer("Open the earlier one", [open.into()]))
}

fn write(game: &Game, folder: &Path, files: &dyn Files) -> io::Result<()> {
    game.all_files().try_for_each(|(path, bytes)| {
        let path = folder.join(path);
        files.make_folder(folder_of(&path))?;
        files.write(&path, bytes)
    })
}

/// Whether it is an earlier import that nobody has changed.
fn holds(game: &Game, folder: &Path, files: &dyn Files) -> bool {
    game.all_files()
        .all(|(path, bytes)| files.read(&folder.join(path), bytes.len() as u64).is_ok_and(|old| old == bytes))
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
