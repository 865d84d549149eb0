//! Choosing pictures, sounds, fonts or maps for the game, from its own or from anywhere.

use super::browser::{Browsed, Browser};
use super::path::typed_path;
use super::{Dialog, Enter, Question, Surroundings, buttons, complain, main_field, title};
use crate::command::Command;
use crate::views::files::take_dropped;
use crate::words;
use egui::Ui;
use fastloop_document::Project;
use fastloop_document::assets::{FileKind, bring, files_among};
use fastloop_document::gestures::Change;
use fastloop_document::gestures::design::Design;
use fastloop_host::Entry;
use fastloop_syntax::FileId;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

const FONT_SAMPLE_HEIGHT: f32 = 36.0;

/// What choosing those files leads to, or why it cannot be. They have not been copied yet.
type Outcome = Box<dyn Fn(&Project, &[PathBuf]) -> Result<Command, String>>;

pub struct Chooser {
    heading: String,
    kind: FileKind,
    takes_many: bool,
    outcome: Outcome,
    /// `None` until it is first shown.
    browser: Option<Browser>,
    typed: String,
    trouble: Option<String>,
}

/// Where a dialog is told of the file that was chosen in another above it.
#[derive(Clone, Default)]
pub struct ChosenFile(Rc<RefCell<Option<String>>>);

impl ChosenFile {
    /// The path will be as `sheet` must write it.
    pub fn chooser(&self, kind: FileKind, sheet: FileId) -> Chooser {
        let slot = self.clone();
        Chooser::new(&format!("Choose a {}", kind.noun()), kind, move |project, sources| {
            let brought = bring(project, sources)?;
            slot.0.replace(Some(project.spell_path(sheet, &brought.paths[0])));
            Ok(Command::Edit(Change { files: brought.files, ..Change::default() }))
        })
    }

    pub fn take(&self) -> Option<String> {
        self.0.take()
    }
}

impl From<Chooser> for Dialog {
    fn from(chooser: Chooser) -> Dialog {
        Dialog::Chooser(chooser.into())
    }
}

impl Chooser {
    pub fn new(
        heading: &str,
        kind: FileKind,
        outcome: impl Fn(&Project, &[PathBuf]) -> Result<Command, String> + 'static,
    ) -> Chooser {
        let (heading, outcome) = (heading.to_owned(), Box::new(outcome));
        Chooser { heading, kind, takes_many: false, outcome, browser: None, typed: String::new(), trouble: None }
    }

    pub fn taking_many(self) -> Chooser {
        Chooser { takes_many: true, ..self }
    }

    /// Copies the file into the game, and makes the change that names it.
    pub fn for_line(heading: &str, kind: FileKind, then: impl Fn(&Design, &str) -> Change + 'static) -> Chooser {
        Chooser::new(heading, kind, move |project, sources| {
            let (brought, design) = (bring(project, sources)?, Design::new(project.compiled()));
            let spelt_in = |file| then(&design, &project.spell_path(file, &brought.paths[0]));
            // A path is relative to the sheet that holds it, and only the change tells which that is.
            let mut change = spelt_in(spelt_in(FileId::MAIN).edits.first().map_or(FileId::MAIN, |edit| edit.file));
            change.files.extend(brought.files);
            Ok(Command::Edit(change))
        })
    }

    /// Without being shown, for files that are dropped.
    pub fn given(self, project: &Project, paths: Vec<PathBuf>) -> Command {
        self.take(project, &paths).unwrap_or_else(|why| Command::ask(Question::message("That cannot be used", why)))
    }

    fn take(&self, project: &Project, paths: &[PathBuf]) -> Result<Command, String> {
        let mut sources = files_among(project, paths);
        sources.retain(|path| FileKind::of(path).is_none_or(|kind| kind == self.kind));
        match sources.len() {
            0 => Err(format!("That is no {}.", self.kind.noun())),
            2.. if !self.takes_many => Err(format!("Choose one {}.", self.kind.noun())),
            _ => (self.outcome)(project, &sources),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        let project = around.project;
        title(ui, &self.heading);
        let browser = self.browser.get_or_insert_with(|| Browser::for_game(ui, project, self.kind, self.takes_many));
        let browsed = browser.show(ui, project, around.pictures);
        if browsed.is_some() {
            self.typed = if let [only] = &browser.chosen[..] { only.display().to_string() } else { String::new() };
            self.trouble = None;
        }
        if main_field(ui, &mut self.typed, "Path", "Or type a path, or drop files here").changed() {
            browser.chosen.clear();
            self.trouble = None;
        }
        let typed = (!self.typed.trim().is_empty()).then(|| {
            let in_view = browser.folder().map(|folder| folder.join(self.typed.trim()));
            let in_view = in_view.filter(|path| project.files_at(path).entry(path).is_some());
            in_view.unwrap_or_else(|| typed_path(project, &self.typed))
        });
        let mut paths = if browser.chosen.is_empty() { Vec::from_iter(typed) } else { browser.chosen.clone() };
        let entry = paths.first().and_then(|path| project.files_at(path).entry(path));
        self.advise(ui, around, &paths, entry);
        let answer = buttons(ui, &["Use", "Cancel"], Enter::when(entry.is_some()));
        let dropped = take_dropped(ui.ctx());
        match (answer, &mut self.browser) {
            _ if !dropped.is_empty() => paths = dropped,
            (Some(0), Some(browser)) if entry == Some(Entry::Folder) => {
                browser.go_to(ui, paths.pop());
                self.typed.clear();
                return true;
            }
            (Some(0), _) => {}
            (None, _) if browsed == Some(Browsed::Taken) => {}
            _ => return answer.is_none(),
        }
        match self.take(project, &paths) {
            Ok(command) => around.commands.push(command),
            Err(why) => self.trouble = Some(why),
        }
        self.trouble.is_some()
    }

    fn advise(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>, paths: &[PathBuf], entry: Option<Entry>) {
        if let Some(trouble) = &self.trouble {
            return complain(ui, trouble);
        }
        ui.horizontal(|ui| {
            if self.kind == FileKind::Font {
                // So that the buttons stay where they are when a sample comes.
                ui.set_min_height(FONT_SAMPLE_HEIGHT);
            }
            if let ([path], Some(Entry::File(_)), FileKind::Sound) = (paths, entry, self.kind) {
                self.trouble = around.pictures.listen(ui, around.project, path).err();
            }
            if let ([path], Some(Entry::File(_)), FileKind::Font) = (paths, entry, self.kind) {
                return around.pictures.show_font(ui, around.project, path, FONT_SAMPLE_HEIGHT);
            }
            ui.weak(match paths.len() {
                1 if entry.is_none() => "There is no such file.".to_owned(),
                2.. => format!("{} chosen.", words::counted(paths.len(), self.kind.noun())),
                _ if self.takes_many => "Hold Ctrl or Shift to choose several. They are copied into the game.".into(),
                _ => "A file from elsewhere is copied into the game.".into(),
            });
        });
    }
}
