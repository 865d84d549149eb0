//! The commands that act on what is selected in the event sheet.

use super::Workbench;
use crate::dialogs::{Dialog, Picker, Prompt, Purpose};
use crate::views::problems::sentence;
use crate::workbench::command::SheetVerb;
use crate::{Request, View};
use egui::Context;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::events::{Picked, Place};
use fastloop_document::gestures::rows::{RowKind, Sheet};
use fastloop_host::relative_to;
use fastloop_syntax::{Role, Span};

impl Workbench {
    pub(super) fn perform_on_sheet(&mut self, ctx: &Context, verb: SheetVerb) {
        self.show_view(if self.settings.view == View::Grid { View::Grid } else { View::Events });
        if self.views.sheet.allows(verb) {
            self.sheet_verb(ctx, verb);
        }
    }

    /// Inside a selected group, below anything else that is selected, or else at the end.
    fn place_for_new(&self) -> Place {
        match self.views.sheet.present_row() {
            Some(row) if self.views.sheet.sheet.rows[row].is_group() => Place::Inside(row),
            Some(row) => Place::After(row),
            None => Place::End,
        }
    }

    fn sheet_verb(&mut self, ctx: &Context, verb: SheetVerb) -> Option<()> {
        use SheetVerb::*;
        let place = self.place_for_new();
        let view = &mut self.views.sheet;
        let (row, picked) = (view.present_row(), view.picked());
        match verb {
            AddEvent => self.pick_event(place),
            AddChild => self.pick_event(Place::Inside(row?)),
            AddCondition => self.pick_clause(row?, Role::Condition),
            AddAction => self.pick_clause(row?, Role::Action),
            AddGroup => {
                self.dialogs.push(Dialog::Prompt(Prompt::group(row.map_or(Place::End, Place::After), self.views.file)));
            }
            Title => self.dialogs.push(Dialog::Prompt(Prompt::title(&view.sheet, row?))),
            Change => self.change_selected(row?)?,
            Negate | Disable | Duplicate => {
                let change = match (verb, &picked?) {
                    (Negate, Picked::Clauses(lines)) => view.sheet.negate(lines),
                    (Disable, picked) => view.sheet.toggle(picked),
                    (_, picked) => view.sheet.duplicate(picked),
                };
                self.edit(change);
            }
            Copy => ctx.copy_text(view.sheet.copy(&picked?)),
            Cut | Delete => {
                let picked = picked?;
                if verb == Cut {
                    ctx.copy_text(view.sheet.copy(&picked));
                }
                let next = if let Picked::Rows(rows) = &picked { *rows.first()? } else { row? };
                let change = view.sheet.delete(&picked);
                self.edit(change);
                let last = self.views.sheet.sheet.rows.len().saturating_sub(1);
                self.views.sheet.select_rows([next.min(last)]);
            }
            Paste => ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            SelectAll => view.select_rows(view.shown.clone()),
            MoveUp | MoveDown | Nest | Unnest => {
                let picked = picked?;
                let change = moved(&view.sheet, &picked, verb)?;
                self.edit(change);
                let view = &mut self.views.sheet;
                if let Picked::Rows(rows) = picked {
                    let moved = std::iter::successors(view.present_row(), |&row| view.sheet.next_sibling(row));
                    view.select_rows(moved.take(rows.len()).collect::<Vec<_>>());
                }
            }
            Fold => {
                let group =
                    row.into_iter().chain(view.sheet.ancestors(row?)).find(|&row| view.sheet.rows[row].is_group())?;
                view.fold(group);
                view.select_rows([group]);
            }
            Breakpoint => {
                let clause = view.present_clause().or(view.sheet.rows[row?].active(Role::Condition).next())?;
                self.requests.push(Request::ToggleBreakpoint(clause.id?));
            }
            Why => self.requests.push(Request::Why(view.sheet.rows[row?].event?)),
        }
        Some(())
    }

    fn pick_event(&mut self, place: Place) {
        self.pick(Role::Condition, Purpose::Event(place));
    }

    fn pick(&mut self, role: Role, purpose: Purpose) {
        self.dialogs.push(Dialog::Picker(Picker::new(&self.views.sheet.sheet, role, purpose).into()));
    }

    fn pick_clause(&mut self, row: usize, role: Role) {
        let after = self.views.sheet.present_clause().filter(|clause| clause.role == role).map(|clause| clause.line);
        self.pick(role, Purpose::Add { row, after });
    }

    fn change_selected(&mut self, row: usize) -> Option<()> {
        let view = &self.views.sheet;
        let (page, own) = (&view.sheet.page, &view.sheet.rows[row]);
        match (view.present_clause(), &own.kind) {
            (Some(clause), _) => self.pick(clause.role, Purpose::Change { row, clause: *clause }),
            (_, RowKind::Include(path)) => {
                let sources = &page.compiled.sources;
                let wanted = self.files().identity(&relative_to(&sources.file(page.file).path, path, self.files()));
                self.views.file = sources.files.position(|file| self.files().identity(&file.path) == wanted)?;
            }
            (_, RowKind::Group { .. }) => {
                let (Span { start, .. }, compiled) = (page.line(own.head).code, &page.compiled);
                let name = start as usize + page.text(own.head).trim_start().find(['"', '“'])? + 1;
                let (_, symbol) = fastloop_analysis::Analysis::of(compiled).symbol_at(page.file, name)?;
                self.dialogs.push(Dialog::Prompt(Prompt::rename(compiled, symbol)?));
            }
            (_, RowKind::Stray) => self.show_view(View::Text),
            _ => self.dialogs.push(Dialog::Prompt(Prompt::title(&view.sheet, row))),
        }
        Some(())
    }

    /// A sheet's own text goes in as it is. Any other is imported, and so are events that name what the game lacks.
    pub(super) fn paste(&mut self, text: &str) {
        const MOST_REPORTED: usize = 8;
        let own = Sheet::of_text(text).filter(Sheet::is_readable);
        let declares = own.as_ref().is_some_and(|own| !own.page.compiled.symbols.things.is_empty());
        let imported = fastloop_import::import(text, Some(self.compiled()));
        let is_imported =
            own.is_none() || !declares && !imported.declarations.is_empty() && imported.reports.is_empty();
        let pasted = if is_imported && imported.event_count > 0 { Sheet::of_text(&imported.sheet()) } else { own };
        if let Some(pasted) = &pasted {
            let (view, place) = (&self.views.sheet, self.place_for_new());
            self.edit(view.sheet.paste(pasted, view.present_row(), place));
        }
        let line_of = |span: Span| text.get(..span.start as usize).unwrap_or("").matches('\n').count() + 1;
        let reports = imported.reports.iter().take(MOST_REPORTED);
        let mut reports: Vec<_> = reports.map(|it| format!("Line {}: {}", line_of(it.span), sentence(it))).collect();
        reports.extend(
            (imported.reports.len() > MOST_REPORTED)
                .then(|| format!("And {} more.", imported.reports.len() - MOST_REPORTED)),
        );
        if pasted.is_none() {
            reports.insert(0, "Paste events from a sheet, a forum post or Fusion. Each needs a condition.".into());
            self.tell("There is no event in that text", reports.join("\n\n"));
        } else if is_imported && !reports.is_empty() {
            self.tell("Pasted, with some lines to look at", reports.join("\n\n"));
        }
    }
}

fn moved(sheet: &Sheet, picked: &Picked, verb: SheetVerb) -> Option<Change> {
    match picked {
        Picked::Rows(rows) => {
            let (first, last) = (*rows.first()?, *rows.last()?);
            let parent = sheet.rows[first].parent;
            let place = match verb {
                SheetVerb::MoveUp => Place::Before(sheet.previous_sibling(first).or(parent)?),
                SheetVerb::MoveDown => Place::After(sheet.next_sibling(last).or(parent)?),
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
