//! Asking for a file: by typing its path, or in the system's own dialog.

use super::{Enter, Surroundings, buttons, complain, main_field, title};
use crate::command::{FileCommand, Leaving};
use egui::Ui;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::design::Design;
use fastloop_document::{Contents, Project};
use fastloop_host::{Browse, Entry, Folder, Task, Wanted};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What a path is asked for.
#[derive(Clone)]
pub enum Errand {
    Open,
    SaveAs(Option<Leaving>),
    SaveTest,
    OpenReplay,
    Export,
    /// A file for the game to use. `then` is given its path as the sheet is to write it.
    Asset {
        heading: &'static str,
        extensions: &'static [&'static str],
        then: UseAsset,
    },
}

type UseAsset = Rc<dyn Fn(&Design, &str) -> Change>;

impl Errand {
    pub fn asset(
        heading: &'static str,
        extensions: &'static [&'static str],
        then: impl Fn(&Design, &str) -> Change + 'static,
    ) -> Errand {
        Errand::Asset { heading, extensions, then: Rc::new(then) }
    }

    /// The heading, what to say under the field, and the main button.
    fn words(&self) -> [&'static str; 3] {
        match self {
            Errand::Open => ["Open a game", "A .sheet file, or a folder that holds game.sheet.", "Open"],
            Errand::SaveAs(_) => ["Save the game as", "The files that it uses are copied beside it.", "Save"],
            Errand::SaveTest => ["Save as test", "Saves the inputs so far as a replay.", "Save the test"],
            Errand::OpenReplay => {
                ["Open a replay", "Puts its inputs on the timeline, and goes to the frame where it fails.", "Open it"]
            }
            Errand::Export => ["Export for the web", "Writes a page that plays the game into this folder.", "Export"],
            Errand::Asset { heading, .. } => [heading, "Its whole path, or its name in the game's folder.", "Use"],
        }
    }

    fn browse(&self, near: PathBuf) -> Browse {
        let (wanted, extensions): (_, &[_]) = match self {
            Errand::Open => (Wanted::File, &["sheet"]),
            Errand::SaveAs(_) => (Wanted::NewFile, &["sheet"]),
            Errand::SaveTest => (Wanted::NewFile, &["replay"]),
            Errand::OpenReplay => (Wanted::File, &["replay"]),
            Errand::Export => (Wanted::Folder, &[]),
            Errand::Asset { extensions, .. } => (Wanted::File, extensions),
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
    browsing: Option<Task<Option<PathBuf>>>,
}

fn home(project: &Project) -> PathBuf {
    project.host().folder(Folder::Home).unwrap_or_default()
}

/// Where the game's sheet is, or else where it is likely to be wanted.
fn sheet_on_disk(project: &Project) -> PathBuf {
    if project.is_on_disk() {
        return project.path().to_owned();
    }
    let folder = project.path().parent().and_then(Path::file_name).unwrap_or("my-game".as_ref());
    home(project).join(folder).join("game.sheet")
}

impl PathDialog {
    pub fn new(errand: Errand, project: &Project) -> PathDialog {
        let sheet = sheet_on_disk(project);
        let path = match errand {
            Errand::Open | Errand::Asset { .. } => PathBuf::new(),
            Errand::SaveAs(_) => sheet,
            Errand::SaveTest => {
                let mut tests = (1..).map(|number| sheet.with_file_name(format!("test-{number}.replay")));
                tests.find(|path| project.host().files().entry(path).is_none()).unwrap_or_default()
            }
            Errand::OpenReplay => sheet.with_file_name(""),
            Errand::Export => sheet.with_file_name("web"),
        };
        let about = errand.words()[1].to_owned();
        PathDialog { errand, about, typed: String::new(), trouble: None, browsing: None }.at(&path)
    }

    pub fn at(self, path: &Path) -> PathDialog {
        PathDialog { typed: path.display().to_string(), ..self }
    }

    pub fn again(self, path: &Path, trouble: String) -> PathDialog {
        PathDialog { trouble: Some(trouble), ..self.at(path) }
    }

    /// File managers copy a path in quotes, and people write `~` for their home. A bare name is beside the game.
    fn path(&self, project: &Project) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches('"'));
        let path = match typed.strip_prefix("~") {
            Ok(rest) => home(project).join(rest),
            Err(_) if project.is_on_disk() => project.path().with_file_name("").join(typed),
            Err(_) => typed.to_owned(),
        };
        let means_folder = || path.extension().is_none() || project.host().files().is_folder(&path);
        if matches!(self.errand, Errand::SaveAs(_)) && means_folder() { path.join("game.sheet") } else { path }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        let [heading, _, verb] = self.errand.words();
        title(ui, heading);
        if !around.project.is_on_disk() && matches!(self.errand, Errand::Asset { .. } | Errand::SaveTest) {
            return ask_to_save(ui, around);
        }
        self.follow_browsing(ui);
        if main_field(ui, &mut self.typed, "Path", "Type or paste a path").changed() {
            self.trouble = None;
        }
        match &self.trouble {
            Some(trouble) => complain(ui, trouble),
            None => {
                ui.weak(&self.about);
            }
        }
        let host = around.project.host();
        let path = self.path(around.project);
        let is_file = || matches!(host.files().entry(&path), Some(Entry::File(_)));
        let is_ready = !self.typed.trim().is_empty() && (!matches!(self.errand, Errand::Asset { .. }) || is_file());
        match buttons(ui, &[verb, "Browse…", "Cancel"], Enter::when(is_ready)) {
            Some(0) => {
                let errand = self.errand.clone();
                around.commands.push(FileCommand::Errand { errand, path, agreed: Contents::Absent }.into());
                false
            }
            Some(1) => {
                if self.browsing.is_none() {
                    self.browsing = Some(host.browse(self.errand.browse(path)));
                }
                true
            }
            answer => answer.is_none(),
        }
    }

    fn follow_browsing(&mut self, ui: &Ui) {
        let Some(browsing) = &self.browsing else { return };
        let Some(chosen) = browsing.poll() else { return ui.ctx().request_repaint_after_secs(0.1) };
        self.browsing = None;
        if let Some(path) = chosen {
            self.typed = path.display().to_string();
            self.trouble = None;
        }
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
