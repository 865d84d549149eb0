//! Asking for a file: by typing its path, or by looking through folders.

use super::browser::{Browsed, Browser};
use super::{Enter, Surroundings, buttons, complain, main_field, title};
use crate::command::{FileCommand, Leaving};
use crate::editor::Form;
use egui::Ui;
use fastloop_document::{Contents, Project};
use fastloop_host::{Browse, Folder, Wanted};
use std::path::{Path, PathBuf};

/// What a path is asked for.
#[derive(Clone)]
pub enum Errand {
    Open,
    SaveAs(Option<Leaving>),
    SaveTest,
    OpenReplay,
    Export(Form),
}

impl Errand {
    /// The heading, what to say under the field, and the main button.
    fn words(&self) -> [&'static str; 3] {
        match self {
            Errand::Open => {
                ["Open a game", "A .sheet file, a game's folder or a zip of that, or Fusion's .mfa.", "Open"]
            }
            Errand::SaveAs(_) => ["Save the game as", "The files that it uses are copied beside it.", "Save"],
            Errand::SaveTest => ["Save as test", "Saves the inputs so far as a replay.", "Save the test"],
            Errand::OpenReplay => {
                ["Open a replay", "Puts its inputs on the timeline, and goes to the frame where it fails.", "Open it"]
            }
            Errand::Export(_) => ["Export the game", "It is written into this folder.", "Export"],
        }
    }

    fn browse(&self, near: PathBuf) -> Browse {
        let (wanted, extensions): (_, &[_]) = match self {
            Errand::Open => (Wanted::File, crate::arriving::ENDINGS),
            Errand::SaveAs(_) => (Wanted::NewFile, &["sheet"]),
            Errand::SaveTest => (Wanted::NewFile, &["replay"]),
            Errand::OpenReplay => (Wanted::File, &["replay"]),
            Errand::Export(_) => (Wanted::Folder, &[]),
        };
        Browse { wanted, near, extensions }
    }
}

pub struct PathDialog {
    errand: Errand,
    pub about: String,
    typed: String,
    /// Why the path that was last given would not do.
    trouble: Option<String>,
    browser: Option<Browser>,
}

const FORMS: [(Form, &str, &str); 3] = [
    (Form::Page, "A web page", "One file, which plays in any browser."),
    (Form::Zip, "A zip for itch.io", "That page, ready to upload."),
    (Form::Program, "A desktop program", "One file, for computers like this one."),
];

fn usual_folder(form: Form) -> &'static str {
    if form == Form::Program { "desktop" } else { "web" }
}

fn home(project: &Project) -> PathBuf {
    project.host().folder(Folder::Home).unwrap_or_default()
}

/// Where the game's sheet is, or else where it is likely to be wanted.
fn sheet_on_disk(project: &Project) -> PathBuf {
    if project.is_on_disk() {
        return project.path().to_owned();
    }
    let title = project.program().map_or(String::new(), |program| program.title.to_lowercase());
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let titled = Vec::from_iter(words.take(6)).join("-");
    let usual = if titled.is_empty() { "my-game" } else { &titled };
    let folder = project.path().parent().and_then(Path::file_name).unwrap_or(usual.as_ref());
    home(project).join(folder).join("game.sheet")
}

/// File managers copy a path in quotes, and people write `~` for their home. A bare name is beside the game.
pub(super) fn typed_path(project: &Project, typed: &str) -> PathBuf {
    let typed = Path::new(typed.trim().trim_matches('"'));
    match typed.strip_prefix("~") {
        Ok(rest) => home(project).join(rest),
        Err(_) if project.is_on_disk() => project.path().with_file_name("").join(typed),
        Err(_) => typed.to_owned(),
    }
}

impl PathDialog {
    pub fn new(errand: Errand, project: &Project) -> PathDialog {
        let sheet = sheet_on_disk(project);
        let path = match errand {
            Errand::Open => PathBuf::new(),
            Errand::SaveAs(_) => sheet,
            Errand::SaveTest => {
                let mut tests = (1..).map(|number| sheet.with_file_name(format!("test-{number}.replay")));
                tests.find(|path| project.host().files().entry(path).is_none()).unwrap_or_default()
            }
            Errand::OpenReplay => sheet.with_file_name(""),
            Errand::Export(form) => sheet.with_file_name(usual_folder(form)),
        };
        let about = errand.words()[1].to_owned();
        PathDialog { errand, about, typed: String::new(), trouble: None, browser: None }.at(&path)
    }

    pub fn at(self, path: &Path) -> PathDialog {
        PathDialog { typed: path.display().to_string(), ..self }
    }

    pub fn again(self, path: &Path, trouble: String) -> PathDialog {
        PathDialog { trouble: Some(trouble), ..self.at(path) }
    }

    pub(super) fn is_browsing(&self) -> bool {
        self.browser.is_some()
    }

    fn path(&self, project: &Project) -> PathBuf {
        let path = typed_path(project, &self.typed);
        let means_folder = || path.extension().is_none() || project.host().files().is_folder(&path);
        if matches!(self.errand, Errand::SaveAs(_)) && means_folder() { path.join("game.sheet") } else { path }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        let [heading, _, verb] = self.errand.words();
        title(ui, heading);
        if !around.project.is_on_disk() && matches!(self.errand, Errand::SaveTest) {
            return ask_to_save(ui, around);
        }
        self.choose_form(ui, around.project);
        let is_taken = self.browse(ui, around);
        if main_field(ui, &mut self.typed, "Path", "Type or paste a path").changed() {
            self.trouble = None;
        }
        match &self.trouble {
            Some(trouble) => complain(ui, trouble),
            None => {
                ui.weak(&self.about);
            }
        }
        let path = self.path(around.project);
        let names: &[_] = if self.is_browsing() { &[verb, "Cancel"] } else { &[verb, "Browse…", "Cancel"] };
        match buttons(ui, names, Enter::when(!self.typed.trim().is_empty())).or(is_taken.then_some(0)) {
            Some(0) => {
                let errand = self.errand.clone();
                around.commands.push(FileCommand::Errand { errand, path, agreed: Contents::Absent }.into());
                false
            }
            Some(1) if !self.is_browsing() => {
                self.browser = Some(Browser::near(self.errand.browse(path), around.project));
                true
            }
            answer => answer.is_none(),
        }
    }

    /// The folder follows the form, unless another has been typed.
    fn choose_form(&mut self, ui: &mut Ui, project: &Project) {
        let Errand::Export(form) = &mut self.errand else { return };
        let before = *form;
        for (each, name, about) in FORMS {
            ui.horizontal(|ui| {
                ui.radio_value(form, each, name);
                ui.weak(about);
            });
        }
        ui.add_space(crate::theme::GAP);
        let usual = |form| sheet_on_disk(project).with_file_name(usual_folder(form)).display().to_string();
        if *form != before {
            self.trouble = None;
            if self.typed == usual(before) {
                self.typed = usual(*form);
            }
        }
    }

    /// Gives whether a file was double-clicked. What is to be written keeps its name as the folder changes.
    fn browse(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        let Some(browser) = &mut self.browser else { return false };
        let Some(browsed) = browser.show(ui, around.project, around.pictures) else { return false };
        let (old, folder) = (Path::new(self.typed.trim()), browser.folder().unwrap_or(Path::new("")));
        let kept = match self.errand {
            Errand::SaveAs(_) if old.ends_with("game.sheet") => old.iter().rev().take(2).collect(),
            Errand::SaveAs(_) | Errand::SaveTest | Errand::Export(_) => Vec::from_iter(old.file_name()),
            Errand::Open | Errand::OpenReplay => Vec::new(),
        };
        let in_folder = || folder.join(kept.iter().rev().collect::<PathBuf>());
        self.typed = browser.chosen.first().cloned().unwrap_or_else(in_folder).display().to_string();
        self.trouble = None;
        browsed == Browsed::Taken
    }
}

fn ask_to_save(ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
    ui.label("A game and its files find each other by their folders, and this one has none yet. Save it first.");
    let answer = buttons(ui, &["Save the game…", "Cancel"], Enter::Answers);
    if answer == Some(0) {
        around.commands.push(FileCommand::Save(None).into());
    }
    answer.is_none()
}
