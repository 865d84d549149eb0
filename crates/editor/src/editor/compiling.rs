//! What can be done from the sketch of a large game, and what waits for the compiler.

use super::Editor;
use crate::command::Command;
use crate::settings::View;
use crate::verbs::{SheetVerb, Verb};
use egui::{Context, Event};

impl Command {
    /// Whether it needs only the lines and the declarations of the text, and not what any clause means.
    pub(super) fn works_on_a_sketch(&self) -> bool {
        use SheetVerb::*;
        match self {
            Command::Edit(_) | Command::Adjust(..) | Command::EndStep => true,
            Command::Dismiss | Command::Reveal(_) | Command::ShowFile(_) => true,
            // Its clauses are those of the game that was running when it was given.
            Command::Run(_) => true,
            Command::Do(Verb::Sheet(verb)) => {
                matches!(
                    verb,
                    Negate | Disable | Duplicate | Delete | SelectAll | MoveUp | MoveDown | Nest | Unnest | Fold
                )
            }
            Command::Do(verb) => matches!(verb, Verb::Undo | Verb::Redo | Verb::Show(_) | Verb::Find),
            _ => false,
        }
    }
}

fn is_deed(event: &Event) -> bool {
    matches!(event, Event::PointerButton { .. } | Event::Key { pressed: true, .. } | Event::AccessKitActionRequest(_))
}

impl Editor {
    /// Before each picture. Dialogs and the design views look up the uses of a name as they answer a click.
    pub(super) fn take_compiled(&mut self, context: &Context) {
        self.project.take_compiled();
        let is_designing = self.settings.view.is_design() && context.input(|input| input.events.iter().any(is_deed));
        if self.project.compiled().is_sketch && (is_designing || self.has_dialog()) {
            self.project.settle();
        }
        self.refresh();
    }

    /// Waits for the compiler, and gives the outcome to the views and the game.
    pub(super) fn settle(&mut self) {
        if !self.project.is_settled() {
            self.project.settle();
            self.refresh();
            self.follow_text();
        }
    }

    /// The text view needs no compiler to show a change.
    pub(super) fn compile_for_view(&mut self) {
        if self.settings.view == View::Text {
            self.project.catch_up();
        } else {
            self.project.sketch();
        }
    }

    /// Brings the views up to the latest compile.
    pub(super) fn refresh(&mut self) {
        self.views.follow(&self.project, self.settings.view);
    }
}
