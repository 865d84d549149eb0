//! The one place where commands take effect.

use super::{Views, Workbench};
use crate::dialogs::{Dialog, PathPurpose, Picker, Purpose};
use crate::workbench::command::{Command, Leaving, Verb};
use crate::{Origin, View};
use egui::Context;
use fastloop_document::gestures::Change;
use fastloop_syntax::{FileId, Role, Span};

impl Workbench {
    pub(super) fn apply_commands(&mut self, ctx: &Context) {
        let seen = (self.game_number, self.project.revision());
        while !self.commands.is_empty() {
            for command in std::mem::take(&mut self.commands) {
                // An edit's places are those of the text that its view saw.
                let is_stale = seen != (self.game_number, self.project.revision());
                if !(is_stale && matches!(command, Command::Edit(_) | Command::Adjust(..))) {
                    self.apply(ctx, command);
                    self.refresh();
                }
            }
            if self.has_dialog() {
                ctx.memory_mut(egui::Memory::stop_text_input);
            }
            ctx.request_repaint();
        }
    }

    fn apply(&mut self, ctx: &Context, command: Command) {
        match command {
            Command::Edit(change) => self.edit(change),
            Command::Adjust(change, key) => {
                self.change(change, Some(key));
                self.project.catch_up();
            }
            Command::Release => {
                self.project.close_step();
                self.project.settle();
                if self.is_on_disk() {
                    self.save(None, None);
                }
            }
            Command::EndStep => self.project.close_step(),
            Command::Ask(dialog) => self.dialogs.push(*dialog),
            Command::AddAction { row, object } => {
                let picker = Picker::new(&self.views.sheet.sheet, Role::Action, Purpose::Add { row, after: None });
                self.dialogs.push(Dialog::Picker(picker.about(object).into()));
            }
            Command::Do(verb) => self.perform(ctx, verb),
            Command::Paste(text) => self.paste(&text),
            Command::Reveal(span) => self.go_to(span),
            Command::ShowFile(file) => self.views.file = file,
            Command::Host(request) => self.requests.push(request),
            Command::Leave(leaving) if self.has_unsaved_changes() => self.dialogs.push(Dialog::Unsaved(leaving)),
            Command::Leave(leaving) | Command::Discard(leaving) => self.leave(leaving),
            Command::Save { to, then } => self.save(to, then),
            Command::Resolve { path, take_disk } => {
                self.project.resolve(&path, take_disk);
                self.check_disk();
            }
            Command::Recover { file, draft } => self.recover(file, draft),
        }
    }

    fn change(&mut self, change: Change, key: Option<&'static str>) {
        if let Err(why) = self.project.apply(change, key) {
            self.tell("That is too much text", why);
        }
    }

    pub(super) fn edit(&mut self, change: Change) {
        let (focus, is_of_clauses) = (change.focus, change.focus_is_clause);
        self.change(change, None);
        self.project.settle();
        self.refresh();
        if let Some(line) = focus {
            self.views.sheet.select_line(line, is_of_clauses);
        }
    }

    fn perform(&mut self, ctx: &Context, verb: Verb) {
        match verb {
            Verb::New => self.commands.push(Command::Leave(Leaving::Open(Origin::New))),
            Verb::Open => self.dialogs.push(Dialog::path(PathPurpose::Open, &self.project)),
            Verb::Save => self.save(None, None),
            Verb::SaveAs => self.dialogs.push(Dialog::path(PathPurpose::Save(None), &self.project)),
            Verb::Undo | Verb::Redo => {
                let place = if verb == Verb::Undo { self.project.undo() } else { self.project.redo() };
                self.show_change(place);
            }
            Verb::Palette => self.dialogs.push(Dialog::Palette(Default::default())),
            Verb::Find => {
                self.show_view(View::Events);
                self.views.sheet.wants_search = true;
            }
            Verb::Problems => self.settings.show_problems ^= true,
            Verb::Show(view) => {
                ctx.memory_mut(egui::Memory::stop_text_input);
                self.show_view(view);
            }
            Verb::Theme(theme) => self.settings.theme = theme,
            Verb::Sheet(verb) => self.perform_on_sheet(ctx, verb),
        }
    }

    /// Going to or from the text keeps the place.
    pub(super) fn show_view(&mut self, view: View) {
        let was_text = std::mem::replace(&mut self.settings.view, view) == View::Text;
        self.project.settle();
        self.refresh();
        let Views { sheet, text, .. } = &mut self.views;
        if view == View::Text && !was_text {
            let start = sheet.sheet.page.start(sheet.place());
            text.go_to(start..start);
        } else if was_text && view != View::Text {
            sheet.select_line(sheet.sheet.page.line_at(text.offset()), true);
        }
    }

    fn show_change(&mut self, place: Option<(FileId, usize)>) {
        let Some((file, at)) = place else { return };
        self.views.file = file;
        if self.settings.view == View::Text {
            return self.views.text.go_to(at..at);
        }
        self.show_view(self.settings.view);
        let line = self.views.sheet.sheet.page.line_at(at);
        self.views.sheet.bring_into_view(line);
    }

    pub(super) fn go_to(&mut self, span: Span) {
        let was_text = self.settings.view == View::Text;
        self.views.file = span.file;
        self.show_view(View::Events);
        let sheet = &mut self.views.sheet;
        let line = sheet.sheet.page.line_at(span.start as usize);
        sheet.select_line(line, true);
        let is_a_row = sheet.sheet.clause_at(line).is_some()
            || sheet.sheet.rows.iter().any(|row| row.head == line && row.is_group());
        if was_text || !is_a_row {
            self.show_view(View::Text);
            self.views.text.go_to(span.range());
        }
    }
}
