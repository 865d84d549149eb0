//! Asking for a path.

use crate::command::Command;
use crate::files::{Dialog, Errand};
use crate::run::Run;
use crate::theme;
use egui::{Id, Key, Modal, TextEdit, Ui};
use std::path::{Path, PathBuf};

const WIDTH: f32 = 520.0;

pub fn show(ui: &Ui, dialog: &mut Dialog, run: Option<&Run>, out: &mut Vec<Command>) {
    let (frames, watches) = run.map_or((0, 0), |run| (run.moment().frame, run.watches.len()));
    let (title, about, verb) = match dialog.errand {
        Errand::SaveTest => (
            "Save as test",
            format!(
                "Saves the inputs of frames 1 to {frames} as a replay that expects the watched values ({watches})."
            ),
            if Path::new(dialog.path.trim()).is_file() { "Replace that file" } else { "Save the test" },
        ),
        Errand::OpenReplay => (
            "Open a replay",
            "Puts its inputs on the timeline, and goes to the frame where it fails.".into(),
            "Open it",
        ),
        Errand::Export => {
            ("Export for the web", "Writes a page that plays the game into this folder.".into(), "Export")
        }
    };
    let modal = Modal::new(Id::unique("path dialog")).show(ui.ctx(), |ui| {
        ui.set_width(WIDTH.min(ui.content_rect().width() - 4.0 * theme::WIDE));
        ui.spacing_mut().item_spacing.y = theme::GAP;
        ui.label(theme::heading(ui, title));
        ui.label(about);
        let field = ui.horizontal(|ui| {
            let field = ui.add(TextEdit::singleline(&mut dialog.path).desired_width(ui.available_width() - 90.0));
            if let Some(path) = ui.button("Browse…").clicked().then(|| browse(dialog)).flatten() {
                dialog.path = path.display().to_string();
            }
            field.accessible_name("Path")
        });
        let is_entered = field.inner.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none_or(|id| id == crate::keys::picture_id())) {
            field.inner.request_focus();
        }
        if let Some(trouble) = &dialog.trouble {
            ui.colored_label(theme::colours(ui).bad, format!("⚠ {}", trouble.text));
        }
        ui.horizontal(|ui| {
            if ui.add(theme::main_button(ui, verb)).clicked() || is_entered {
                out.push(Command::Do(dialog.errand, PathBuf::from(dialog.path.trim())));
            }
            out.extend(ui.button("Cancel").clicked().then_some(Command::CloseDialog));
        });
    });
    out.extend(modal.should_close().then_some(Command::CloseDialog));
}

fn browse(dialog: &Dialog) -> Option<PathBuf> {
    let path = Path::new(&dialog.path);
    let chooser = rfd::FileDialog::new().set_directory(path.ancestors().find(|it| it.is_dir()).unwrap_or(path));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match dialog.errand {
        Errand::SaveTest => chooser.add_filter("Replay", &["replay"]).set_file_name(name).save_file(),
        Errand::OpenReplay => chooser.add_filter("Replay", &["replay"]).pick_file(),
        Errand::Export => chooser.pick_folder(),
    }
}
