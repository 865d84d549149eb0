//! The one place where commands take effect.

use super::Editor;
use crate::command::Command;
use crate::dialogs::{Dialog, Errand, Palette, Picker, Purpose, Question};
use crate::guide::Gallery;
use crate::notice::Notice;
use crate::settings::{Tab, View};
use crate::verbs::Verb;
use crate::views::Views;
use egui::Context;
use fastloop_compiler::EventId;
use fastloop_document::Origin;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::design::{Design, Owner};
use fastloop_document::gestures::missing::Missing;
use fastloop_program::ClauseId;
use fastloop_syntax::{FileId, Role, Span};
use std::sync::Arc;

impl Editor {
    pub(super) fn apply_commands(&mut self, context: &Context) {
        let seen = (self.game_number, self.project.revision());
        if let Some(field) = &mut self.views.half_typed {
            let is_left = !std::mem::take(&mut field.has_keys);
            if is_left || !self.commands.is_empty() {
                self.finish_field();
                context.request_repaint();
            }
        }
        while !self.commands.is_empty() {
            for command in std::mem::take(&mut self.commands) {
                // An edit's places are those of the text that its view saw.
                let is_stale = seen != (self.game_number, self.project.revision());
                if is_stale && matches!(command, Command::Edit(_) | Command::Adjust(..)) {
                    continue;
                }
                self.apply(context, command);
                self.refresh();
            }
            if self.has_dialog() {
                context.memory_mut(egui::Memory::stop_text_input);
            }
            context.request_repaint();
        }
    }

    /// Puts what was typed in a field into the text.
    pub(super) fn finish_field(&mut self) {
        if let Some(field) = self.views.half_typed.take() {
            self.edit(field.change);
        }
    }

    pub(super) fn apply(&mut self, context: &Context, command: Command) {
        self.is_debugging = false;
        if !command.works_on_a_sketch() {
            self.settle();
        }
        match command {
            Command::Do(verb) => self.perform(context, verb),
            Command::Ask(dialog) => self.ask(*dialog),
            Command::AskForPath(errand) => self.ask_for_path(errand),
            Command::Dismiss => self.notice = None,
            Command::ShowFolder(folder) => self.show_folder(&folder),
            Command::Edit(change) => self.edit(change),
            Command::Adjust(change, key) => {
                self.change(change, Some(key));
                self.compile_for_view();
            }
            Command::EndStep => self.project.close_step(),
            Command::AddAction { row, object } => {
                let picker = Picker::new(&self.views.sheet.sheet, Role::Action, Purpose::Add { row, after: None });
                self.ask(picker.about(object));
            }
            Command::Paste(text) => self.paste(&text),
            Command::Create(missing) => self.create(&missing),
            Command::Rename(symbol) => self.ask_for_new_name(symbol),
            Command::Reword(phrase) => self.ask_for_new_wording(phrase),
            Command::Reveal(span) => self.go_to(span),
            Command::ShowFile(file) => {
                self.views.file = file;
                self.views.text.take_keys();
            }
            Command::ShowOwner(owner) => self.show_owner(owner),
            Command::ToggleBreakpoint(clause) => self.toggle_breakpoint(clause),
            Command::TakeOut(folder) => self.take_out(&folder),
            Command::OpenTest(path) => self.open_test(path),
            Command::StopTests => self.suite.stop(),
            Command::File(command) => self.apply_to_files(context, command),
            Command::Run(command) => self.apply_to_run(context, command),
            Command::Web(command) => self.apply_in_page(command),
        }
    }

    fn perform(&mut self, context: &Context, verb: Verb) {
        match verb {
            Verb::New => self.commands.push(Command::open(Origin::New)),
            Verb::Gallery => self.ask(Dialog::Gallery(Gallery::new(&self.library).into())),
            Verb::Open => self.ask_for_path(Errand::Open),
            Verb::Save => self.save(None),
            Verb::SaveAs => self.ask_for_path(Errand::SaveAs(None)),
            Verb::SaveTest => self.ask_for_path(Errand::SaveTest),
            Verb::OpenReplay => self.ask_for_path(Errand::OpenReplay),
            Verb::RunTests => self.run_tests(),
            Verb::Manual => self.manual.open(&self.library, None),
            Verb::FirstGame => self.manual.open(&self.library, Some("first-game.md")),
            Verb::DownloadZip => self.download_zip(),
            Verb::Share => self.share(),
            Verb::Export if self.site.is_some() => self.ask_what_to_download(),
            Verb::Export => self.ask_for_path(Errand::Export(self.exporter.last_form)),
            Verb::Undo | Verb::Redo => {
                let place = if verb == Verb::Undo { self.project.undo() } else { self.project.redo() };
                self.show_change(place);
            }
            Verb::Palette => self.ask(Palette::of_commands(context, self.site.is_some())),
            Verb::Rename => self.choose_what_to_rename(),
            Verb::Find => {
                self.show_view(View::Events);
                self.views.sheet.wants_search = true;
            }
            Verb::Problems => self.settings.show_problems = !self.settings.show_problems,
            Verb::GameBeside => self.show_game(!self.shows_game()),
            Verb::Show(view) => {
                context.memory_mut(egui::Memory::stop_text_input);
                self.show_view(view);
            }
            Verb::Theme(theme) => self.settings.theme = theme,
            Verb::Sheet(verb) => self.perform_on_sheet(context, verb),
            Verb::Debug(verb) => self.debug(context, verb),
        }
    }

    fn run_tests(&mut self) {
        let Some(run) = &mut self.run else {
            return self.notice = Some(Notice::trouble("The tests can run once the sheet has no errors."));
        };
        run.pause();
        self.suite.start(&self.project);
        self.layout.tab = Tab::Tests;
        self.turn_to_debugger();
    }

    fn create(&mut self, missing: &Missing) {
        match missing.declare(&Design::new(self.project.compiled())) {
            Ok(change) => self.edit(change),
            Err(why) => self.ask(Question::message("It cannot be created", why)),
        }
    }

    fn change(&mut self, change: Change, key: Option<&'static str>) {
        if let Err(why) = self.project.apply(change, key) {
            self.ask(Question::message("That change could not be made", why));
        }
    }

    pub(super) fn edit(&mut self, change: Change) {
        self.edit_in_step(change, None);
    }

    /// Edits in a row that have one key are undone together.
    pub(super) fn edit_in_step(&mut self, change: Change, key: Option<&'static str>) {
        let focus = change.focus;
        let is_clause = change.focus_is_clause;
        self.change(change, key);
        self.project.sketch();
        self.refresh();
        if let Some(line) = focus
            && matches!(self.settings.view, View::Events | View::Grid)
        {
            self.views.sheet.select_line(line, is_clause);
        }
    }

    pub(super) fn selected(&self) -> Option<(EventId, Option<ClauseId>)> {
        let view = &self.views.sheet;
        if Arc::ptr_eq(&view.sheet.page.compiled, self.project.compiled()) { view.selected() } else { None }
    }

    /// Going to or from the text keeps the place.
    pub(super) fn show_view(&mut self, view: View) {
        let was_text = std::mem::replace(&mut self.settings.view, view) == View::Text;
        self.project.sketch();
        self.refresh();
        if was_text != (view == View::Text) {
            self.views.follow_sheet(&self.project);
        }
        let Views { sheet, text, .. } = &mut self.views;
        if view == View::Text && !was_text {
            let start = sheet.sheet.page.start(sheet.place());
            text.go_to(start..start);
        } else if view == View::Text {
            text.take_keys();
        } else if was_text {
            sheet.select_line(sheet.sheet.page.line_at(text.offset()), true);
        }
    }

    fn show_owner(&mut self, owner: Owner) {
        self.show_view(if matches!(owner, Owner::Thing(_)) { View::Objects } else { View::Levels });
        match owner {
            Owner::Thing(_) => self.views.objects.chosen = owner,
            Owner::Tileset(name) => self.views.levels.set_up(&self.views.design, &name),
            Owner::Level(_) | Owner::Game => self.views.levels.show_level(owner),
        }
    }

    fn show_change(&mut self, place: Option<(FileId, usize)>) {
        self.compile_for_view();
        let Some((file, at)) = place else { return };
        self.views.file = file;
        self.refresh();
        match self.settings.view {
            View::Text => self.views.text.go_to(at..at),
            View::Events | View::Grid => {
                let line = self.views.sheet.sheet.page.line_at(at);
                self.views.sheet.bring_into_view(line);
            }
            _ => {}
        }
    }

    fn go_to(&mut self, span: Span) {
        let was_text = self.settings.view == View::Text;
        self.views.file = span.file;
        self.show_view(View::Events);
        let view = &mut self.views.sheet;
        let line = view.sheet.page.line_at(span.start as usize);
        view.select_line(line, true);
        let is_block = view.sheet.rows.iter().any(|row| row.head == line && row.is_block());
        let is_a_row = is_block || view.sheet.clause_at(line).is_some();
        if was_text || !is_a_row {
            self.show_view(View::Text);
            self.views.text.go_to(span.range());
        }
    }
}
