//! Opening and saving in a browser, where a game has a name and no path.

use super::{Enter, Errand, Question, Surroundings, buttons, complain, main_field, title};
use crate::arriving;
use crate::command::{Command, FileCommand, Leaving};
use crate::shelf::{self, Shelved};
use crate::web::{WebCommand, packing};
use crate::{icons, theme, words};
use egui::{Align, Button, Layout, ScrollArea, Ui};
use fastloop_document::{Contents, Origin, Project};
use fastloop_host::{Browse, Host, Task, Wanted};
use std::path::{Path, PathBuf};

const TALLEST_LIST: f32 = 300.0;

pub struct Games {
    games: Vec<Shelved>,
    /// The browser's own dialog.
    asked: Option<Task<Option<PathBuf>>>,
}

impl Games {
    pub fn new(host: &dyn Host) -> Games {
        Games { games: shelf::games(host), asked: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        let before = around.commands.len();
        title(ui, "Open a game");
        ui.label(match self.games.len() {
            0 => "No game is saved in this browser yet.",
            _ => "These are saved in this browser.",
        });
        ScrollArea::vertical().min_scrolled_height(TALLEST_LIST).max_height(TALLEST_LIST).show(ui, |ui| {
            for game in &self.games {
                show_game(ui, game, around);
            }
        });
        ui.weak("A zip of a game's folder or Fusion's .mfa can come from this computer.");
        let answer = buttons(ui, &["From this computer…", "Cancel"], Enter::DoesNothing);
        if answer == Some(0) {
            let browse = Browse { wanted: Wanted::File, near: PathBuf::new(), extensions: arriving::ENDINGS };
            self.asked = Some(around.project.host().browse(browse));
        }
        match self.asked.as_ref().map(Task::poll) {
            Some(Some(chosen)) => {
                self.asked = None;
                around.commands.extend(chosen.map(|path| WebCommand::Bring(path).into()));
            }
            Some(None) => ui.ctx().request_repaint_after_secs(0.1),
            None => {}
        }
        answer != Some(1) && around.commands.len() == before
    }
}

fn show_game(ui: &mut Ui, game: &Shelved, around: &mut Surroundings<'_>) {
    let name = words::file_name(&game.folder);
    let mut open = None;
    let mut button = |ui: &mut Ui, label: &str, sheet: &Path| {
        let button = Button::selectable(false, (icons::FOLDER.atom(), label)).right_text("").truncate();
        if ui.add(button.min_size([ui.available_width(), 0.0].into())).accessible_name(label).clicked() {
            open = Some(sheet.to_owned());
        }
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_closed = !around.project.path().starts_with(&game.folder);
            let bin = ui.add_enabled_ui(is_closed, |ui| icons::button(ui, icons::BIN, &format!("Delete {name}"))).inner;
            if bin.on_disabled_hover_text("Open another game first").clicked() {
                let question = Question::new(format!("Delete {name}?"), "It goes from this browser for good.");
                let question = question.answer("Delete", [WebCommand::Delete(game.folder.clone()).into()]);
                around.commands.push(Command::ask(question.answer("Cancel", [Command::AskForPath(Errand::Open)])));
            }
            ui.weak(format!("{} KiB", game.bytes.div_ceil(1024)));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| button(ui, &name, &game.sheets[0]));
        });
    });
    for sheet in &game.sheets[1..] {
        ui.horizontal(|ui| {
            ui.add_space(theme::WIDE);
            button(ui, &format!("Another tab's version: {}", words::file_name(sheet)), sheet);
        });
    }
    around.commands.extend(open.map(|sheet| Command::open(Origin::Disk(sheet))));
}

pub struct Naming {
    name: String,
    then: Option<Leaving>,
}

impl Naming {
    pub fn new(project: &Project, then: Option<Leaving>) -> Naming {
        let (host, home) = (project.host(), shelf::home(&**project.host()));
        let wanted = packing::name(project);
        let free = shelf::folders_for(&home, &wanted).find(|folder| host.files().entry(folder).is_none());
        Naming { name: words::file_name(&free.expect("numbers never end")).into_owned(), then }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        title(ui, "Save the game in this browser");
        main_field(ui, &mut self.name, "Name", "A name for the game");
        let host = around.project.host();
        let folder = shelf::home(&**host).join(shelf::plain_name(&self.name));
        let is_taken = shelf::own_sheet(host.files(), &folder).is_some();
        if is_taken {
            complain(ui, "A game has that name already.");
        } else {
            ui.weak("Clearing the browser's data deletes it. File > Download as zip keeps a copy.");
        }
        let answer = buttons(ui, &["Save", "Cancel"], Enter::when(!is_taken && !self.name.trim().is_empty()));
        if answer == Some(0) {
            let (errand, path) = (Errand::SaveAs(self.then.take()), folder.join("game.sheet"));
            around.commands.push(FileCommand::Errand { errand, path, agreed: Contents::Absent }.into());
        }
        answer.is_none()
    }
}
