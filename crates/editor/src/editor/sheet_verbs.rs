//! The commands that act on what is selected in the event sheet.

use super::Editor;
use crate::command::Command;
use crate::dialogs::{Picker, Prompt, Purpose, Question};
use crate::settings::View;
use crate::verbs::SheetVerb;
use egui::Context;
use fastloop_compiler::Symbol;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::events::{Picked, Place};
use fastloop_document::gestures::rows::{RowKind, Sheet};
use fastloop_host::relative_to;
use fastloop_syntax::Role;

impl Editor {
    pub(super) fn perform_on_sheet(&mut self, context: &Context, verb: SheetVerb) {
        self.show_view(if self.settings.view == View::Grid { View::Grid } else { View::Events });
        if self.views.sheet.allows(verb) {
            self.sheet_verb(context, verb);
        }
    }

    /// Inside a selected group, below anything else that is selected, or else at the end.
    pub(super) fn place_for_new(&self) -> Place {
        match self.views.sheet.present_row() {
            Some(row) if self.views.sheet.sheet.rows[row].is_block() => Place::Inside(row),
            Some(row) => Place::After(row),
            None => Place::End,
        }
    }

    /// `None` if the selection gives it nothing to act on.
    fn sheet_verb(&mut self, context: &Context, verb: SheetVerb) -> Option<()> {
        use SheetVerb::*;
        let place = self.place_for_new();
        let view = &mut self.views.sheet;
        let row = view.present_row();
        let picked = view.picked();
        match verb {
            AddEvent => self.pick(Role::Condition, Purpose::Event(place)),
            AddChild => self.pick(Role::Condition, Purpose::Event(Place::Inside(row?))),
            AddCondition => self.pick_clause(row?, Role::Condition),
            AddAction => self.pick_clause(row?, Role::Action),
            AddGroup => self.ask(Prompt::group(row.map_or(Place::End, Place::After), self.views.file)),
            AddOwnCondition | AddOwnAction => {
                let role = if verb == AddOwnCondition { Role::Condition } else { Role::Action };
                self.ask(Prompt::phrase(&self.views.sheet.sheet, role, row));
            }
            Title => self.ask(Prompt::title(&self.views.sheet.sheet, row?)),
            Change => self.change_selected(row?)?,
            Negate => {
                let Picked::Clauses(lines) = picked? else { return None };
                self.edit(self.views.sheet.sheet.negate(&lines));
            }
            Disable => self.edit(self.views.sheet.sheet.toggle(&picked?)),
            Duplicate => self.edit(self.views.sheet.sheet.duplicate(&picked?)),
            Copy => self.copy(context, &picked?),
            Cut => {
                self.copy(context, picked.as_ref()?);
                self.delete(&picked?, row?);
            }
            Delete => self.delete(&picked?, row?),
            Paste => context.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            SelectAll => {
                view.list_includes(true);
                view.select_rows(view.shown.clone());
            }
            MoveUp | MoveDown | Nest | Unnest => {
                let picked = picked?;
                self.edit(moved(&self.views.sheet.sheet, &picked, verb)?);
                if let Picked::Rows(rows) = picked {
                    let view = &mut self.views.sheet;
                    let moved = std::iter::successors(view.present_row(), |&row| view.sheet.next_sibling(row));
                    view.select_rows(moved.take(rows.len()).collect::<Vec<_>>());
                }
            }
            Fold => {
                let is_block = |row: &usize| view.sheet.rows[*row].is_block();
                let group = std::iter::once(row?).chain(view.sheet.ancestors(row?)).find(is_block)?;
                view.fold(group);
                view.select_rows([group]);
            }
        }
        Some(())
    }

    /// Selects what takes its place.
    fn delete(&mut self, picked: &Picked, row: usize) {
        let view = &self.views.sheet;
        let hidden = view.hidden_by_filter(picked);
        if !hidden.is_empty() {
            return self.ask(Question::delete_hidden(view.sheet.page.source_file(), hidden, view.sheet.delete(picked)));
        }
        let next = match picked {
            Picked::Rows(rows) => rows.first().copied().unwrap_or(row),
            Picked::Clauses(_) => row,
        };
        self.edit(self.views.sheet.sheet.delete(picked));
        let last = self.views.sheet.sheet.rows.len().saturating_sub(1);
        self.views.sheet.select_rows([next.min(last)]);
    }

    fn pick(&mut self, role: Role, purpose: Purpose) {
        self.ask(Picker::new(&self.views.sheet.sheet, role, purpose));
    }

    fn pick_clause(&mut self, row: usize, role: Role) {
        let after = self.views.sheet.present_clause().filter(|clause| clause.role == role).map(|clause| clause.line);
        self.pick(role, Purpose::Add { row, after });
    }

    fn change_selected(&mut self, row: usize) -> Option<()> {
        let view = &self.views.sheet;
        let page = &view.sheet.page;
        let head = view.sheet.rows[row].head;
        match (view.present_clause(), &view.sheet.rows[row].kind) {
            (Some(clause), _) => self.pick(clause.role, Purpose::Change { row, clause: *clause }),
            (_, RowKind::Include(path)) => {
                let files = self.project.files();
                let wanted = files.identity(&relative_to(&page.source_file().path, path, files));
                let sheets = &page.compiled.sources.files;
                self.views.file = sheets.position(|sheet| files.identity(&sheet.path) == wanted)?;
            }
            (_, RowKind::Group { name, .. }) => {
                let symbol = Symbol::Group(page.compiled.symbols.groups.get(name)?);
                self.ask(Prompt::rename(&page.compiled, symbol)?);
            }
            (_, &RowKind::Phrase { role, heading }) => self.ask(Prompt::heading(&page.compiled, role, heading)),
            (_, RowKind::Stray) => {
                let span = page.line(head).code;
                self.commands.push(Command::Reveal(span));
            }
            (_, RowKind::Event | RowKind::Comment) => self.ask(Prompt::title(&view.sheet, row)),
        }
        Some(())
    }
}

fn moved(sheet: &Sheet, picked: &Picked, verb: SheetVerb) -> Option<Change> {
    match picked {
        Picked::Rows(rows) => {
            let first = *rows.first()?;
            let parent = sheet.rows[first].parent;
            let place = match verb {
                SheetVerb::MoveUp => Place::Before(sheet.previous_sibling(first).or(parent)?),
                SheetVerb::MoveDown => Place::After(sheet.next_sibling(*rows.last()?).or(parent)?),
                SheetVerb::Nest => Place::Inside(sheet.previous_sibling(first)?),
                _ => Place::After(parent?),
            };
            sheet.move_rows(rows, place)
        }
        Picked::Clauses(lines) => {
            let (row, clause) = sheet.clause_at(*lines.first()?)?;
            let mut column = sheet.rows[row].with_role(clause.role).map(|other| other.line);
            let at = match verb {
                SheetVerb::MoveUp => column.rfind(|&line| line < clause.line)?,
                SheetVerb::MoveDown => column.find(|line| Some(line) > lines.last())? + 1,
                _ => return None,
            };
            Some(sheet.move_clauses(lines, row, clause.role, Some(at)))
        }
    }
}
