//! Files that are dropped on the window, where no field or dialog has taken them.

use super::Editor;
use crate::arriving;
use crate::command::Command;
use crate::dialogs::{Chooser, Question};
use crate::settings::View;
use crate::theme;
use crate::verbs::Verb;
use crate::views::files::take_dropped;
use crate::web::WebCommand;
use egui::{Align2, Context, Id, LayerId, Order, Stroke, StrokeKind, Ui};
use fastloop_document::Origin;
use fastloop_document::assets::{FileKind, bring, files_among};
use fastloop_document::gestures::Change;
use fastloop_document::gestures::sprite::Target;
use std::path::PathBuf;

impl Editor {
    /// What dropped pictures would be for, in the view that shows.
    fn target_of_drops(&self) -> Option<Target> {
        (self.settings.view == View::Objects).then(|| self.views.objects.target_of_drops(&self.views.design))
    }

    pub(super) fn show_where_files_would_go(&self, ui: &Ui) {
        if self.has_dialog() || ui.input(|input| input.raw.hovered_files.is_empty()) {
            return;
        }
        let words = match self.target_of_drops() {
            Some(Target::NewThing(..)) => "Drop pictures to make an object of them".to_owned(),
            Some(target) => format!("Drop pictures to give them to {}", target.thing()),
            None => "Drop files to copy them into the game".to_owned(),
        };
        let (colours, room) = (theme::colours(ui), ui.ctx().content_rect().shrink(theme::WIDE));
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("dropping")));
        let edge = Stroke::new(2.0, colours.accent);
        painter.rect(room, theme::RADIUS, colours.panel.gamma_multiply(0.85), edge, StrokeKind::Inside);
        painter.text(room.center(), Align2::CENTER_CENTER, words, theme::bold(ui, theme::HEADING_TEXT), colours.text);
    }

    pub(super) fn take_drops(&mut self, context: &Context) {
        let dropped = take_dropped(context);
        if dropped.is_empty() || self.has_dialog() {
            return;
        }
        if let [only] = &dropped[..]
            && arriving::is_game(only, self.host.files())
        {
            let path = only.clone();
            let open =
                if self.site.is_some() { WebCommand::Bring(path).into() } else { Command::open(Origin::Disk(path)) };
            return self.commands.push(open);
        }
        self.project.settle();
        let mut sources = files_among(&self.project, &dropped);
        sources.retain(|path| FileKind::of(path).is_some());
        let are_pictures = sources.iter().all(|path| FileKind::of(path) == Some(FileKind::Picture));
        match self.target_of_drops() {
            _ if sources.is_empty() => {
                let why = "A game can use pictures, sounds, fonts and Tiled maps. Unpack a .zip first.";
                self.ask(Question::message("That cannot be used", why));
            }
            Some(target) if are_pictures => {
                self.commands.push(Chooser::for_pictures("", target).given(&self.project, sources));
            }
            _ => self.copy_in(&sources),
        }
    }

    fn copy_in(&mut self, sources: &[PathBuf]) {
        match bring(&self.project, sources) {
            Ok(brought) => {
                self.views.assets.choose(&brought.paths[0]);
                self.commands.push(Command::Edit(Change { files: brought.files, ..Change::default() }));
                self.commands.push(Command::Do(Verb::Show(View::Assets)));
            }
            Err(why) => self.ask(Question::message("That cannot be used", why)),
        }
    }
}
