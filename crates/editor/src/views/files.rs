//! The field for a picture, a sound, a font or a map, and files that are dropped on the window.

use super::fields::Desk;
use crate::command::Command;
use crate::dialogs::Chooser;
use crate::icons::{self, Icon};
use crate::{theme, words};
use egui::{AtomExt, Button, Context, Rect, Ui, vec2};
use fastloop_document::assets::FileKind;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::design::Design;
use fastloop_syntax::FileId;
use std::path::{Path, PathBuf};

const FIELD_WIDTH: f32 = 168.0;

pub fn icon_of(kind: FileKind) -> Icon {
    match kind {
        FileKind::Picture => icons::PICTURE,
        FileKind::Sound => icons::SOUND,
        FileKind::Font => icons::FONT,
        FileKind::Map => icons::TERRAIN,
    }
}

/// The first to ask gets them.
pub fn take_dropped(context: &Context) -> Vec<PathBuf> {
    let dropped = context.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
    dropped.iter().map(|file| file.path().to_owned()).collect()
}

impl Desk<'_> {
    /// `then` is given the path as the sheet that it edits must write it, and may be called twice.
    pub fn choose_file(&mut self, heading: &str, kind: FileKind, then: impl Fn(&Design, &str) -> Change + 'static) {
        self.commands.push(Command::ask(Chooser::for_line(heading, kind, then)));
    }

    /// A button that shows the present file, and takes another that is chosen or dropped on it.
    pub fn file(
        &mut self,
        ui: &mut Ui,
        name: &str,
        kind: FileKind,
        present: Option<&str>,
        then: impl Fn(&Design, &str) -> Change + 'static,
    ) {
        let path = present.map(|written| self.file_meant_by(written));
        let is_missing = path.as_ref().is_some_and(|path| self.project.files().entry(path).is_none());
        let words = egui::RichText::new(path.as_deref().map_or("Choose…".into(), words::file_name));
        let words = if is_missing { words.color(theme::colours(ui).bad) } else { words };
        let shown = path.filter(|_| kind == FileKind::Picture && !is_missing);
        let sign = if shown.is_some() { "".atom_size(vec2(theme::ICON, 1.0)) } else { icon_of(kind).atom() };
        let size = vec2(FIELD_WIDTH, ui.spacing().interact_size.y);
        let button = ui.add_sized(size, Button::new((sign, words)).right_text("").truncate()).accessible_name(name);
        if let Some(path) = shown {
            let room = Rect::from_center_size(button.rect.left_center() + vec2(14.0, 0.0), vec2(18.0, 18.0));
            self.pictures.paint_thumbnail(ui, self.project, &path, room);
        }
        let dropped = if button.contains_pointer() { take_dropped(ui.ctx()) } else { Vec::new() };
        let hint = match present {
            Some(written) if is_missing => format!("{written} is missing. Click to find it, or drop it here"),
            _ => format!("Click to choose a {}, or drop one here", kind.noun()),
        };
        if button.on_hover_text(hint).clicked() || !dropped.is_empty() {
            let chooser = Chooser::for_line(&format!("Choose a {}", kind.noun()), kind, then);
            self.commands.push(if dropped.is_empty() {
                Command::ask(chooser)
            } else {
                chooser.given(self.project, dropped)
            });
        }
    }

    /// A field does not know which sheet its line is in, so this is the first in which the path means a file of the game.
    fn file_meant_by(&self, written: &str) -> PathBuf {
        let game = self.design.compiled();
        let mut meant = game.sources.files.indices().map(|file| self.project.locate(file, written));
        let is_used = |path: &Path| game.assets.iter().any(|asset| asset == path);
        meant.find(|path| is_used(path)).unwrap_or_else(|| self.project.locate(FileId::MAIN, written))
    }
}
