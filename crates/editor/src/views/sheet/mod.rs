//! The event sheet: which rows show, where they lie, and what is dragged. Only rows in view cost anything.

mod clause;
mod filter;
mod grid;
mod heading;
mod row;
mod selection;
mod toolbar;

pub use toolbar::menu;

use super::pictures::Pictures;
use crate::command::{Command, Commands};
use crate::decorations::Decorations;
use crate::theme::{self, GAP};
use crate::verbs::SheetVerb;
use egui::{Event, Rect, ScrollArea, Ui, UiBuilder, pos2, vec2};
use fastloop_document::gestures::events::{Picked, Place};
use fastloop_document::gestures::number::DraggedNumber;
use fastloop_document::gestures::rows::{RowKind, Sheet};
use fastloop_program::name_key;
use fastloop_session::LineMap;
use fastloop_syntax::{Diagnostic, Role};
use filter::Filter;
use rustc_hash::{FxBuildHasher, FxHashMap};
use selection::Selection;
use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::ops::Range;

/// How far the pointer goes for one step of a dragged number.
const PIXELS_A_STEP: f32 = 6.0;
/// Fewer `include` rows in a run are never folded.
const MANY_INCLUDES: usize = 3;
/// A drag this near the top or the bottom scrolls.
const SCROLL_EDGE: f32 = 28.0;

pub struct SheetView {
    pub sheet: Sheet,
    pub selection: Selection,
    pub search: String,
    pub wants_search: bool,
    filter: Filter,
    folded: BTreeSet<String>,
    /// Otherwise a run of `include` rows shows as its first.
    lists_includes: bool,
    /// The rows that are neither folded away nor filtered out.
    pub shown: Vec<usize>,
    /// For each row: measured if it has been in view, or else a guess.
    heights: Vec<f32>,
    /// By a hash of a row's text, so that an edit does not move the rows above it.
    known_heights: FxHashMap<u64, f32>,
    offset: f32,
    pub scroll_to: Option<usize>,
    /// The row that was last scrolled to. Rows grow as they are measured and get their values, which must not push it out.
    kept_in_view: Option<usize>,
    /// The line of it that is wanted, which matters in a row that is taller than the view.
    wanted_line: usize,
    drag: Option<Drag>,
}

enum Drag {
    Number { number: DraggedNumber, from: f32 },
    Selection,
}

enum Target {
    Rows(Place),
    Clauses { row: usize, role: Role, at: Option<usize> },
}

/// What one pass over the rows reads and finds.
pub struct Pass<'a> {
    pub decorations: Decorations<'a>,
    /// Each clause then keeps room for its values, so that no row moves when they come.
    pub shows_values: bool,
    pub problems: &'a [Diagnostic],
    pub pictures: &'a mut Pictures,
    pub commands: &'a mut Commands,
}

impl SheetView {
    pub fn new(sheet: Sheet) -> SheetView {
        let mut view = SheetView {
            sheet,
            selection: Selection::default(),
            search: String::new(),
            wants_search: false,
            filter: Filter::default(),
            folded: BTreeSet::new(),
            lists_includes: false,
            shown: Vec::new(),
            heights: Vec::new(),
            known_heights: FxHashMap::default(),
            offset: 0.0,
            scroll_to: None,
            kept_in_view: None,
            wanted_line: 0,
            drag: None,
        };
        view.guess_heights();
        view.refilter();
        view
    }

    /// Shows another file, or a new version of this one. Gives the one that it showed.
    pub fn set_sheet(&mut self, sheet: Sheet) -> Sheet {
        let old = std::mem::replace(&mut self.sheet, sheet);
        if old.page.file != self.sheet.page.file {
            self.selection = Selection::default();
            self.scroll_to = Some(0);
            self.drag = None;
        } else if old.page.line_count() != self.sheet.page.line_count() && self.selection.cursor.is_some() {
            self.selection.follow(&LineMap::new(old.page.source_file(), self.sheet.page.source_file()));
        }
        self.guess_heights();
        self.refilter();
        old
    }

    /// The line that the user is at: the selected one, or else the first in view.
    pub fn place(&self) -> usize {
        if let Some(line) = self.selection.cursor {
            return line;
        }
        let mut bottom = 0.0;
        for &row in &self.shown {
            bottom += self.heights[row];
            if bottom > self.offset {
                return self.sheet.rows[row].head;
            }
        }
        0
    }

    pub fn is_dragging_number(&self) -> bool {
        matches!(self.drag, Some(Drag::Number { .. }))
    }

    fn row_key(&self, row: usize) -> u64 {
        let page = &self.sheet.page;
        let row = &self.sheet.rows[row];
        FxBuildHasher
            .hash_one(crate::words::start_of(&page.source()[page.start(row.title.start)..page.start(row.body_end())]))
    }

    fn guess_heights(&mut self) {
        let known = |row| self.known_heights.get(&self.row_key(row)).copied();
        let height = |row| known(row).unwrap_or_else(|| row::likely_height(&self.sheet.rows[row]));
        self.heights = (0..self.sheet.rows.len()).map(height).collect();
    }

    /// What a group or a phrase is known by from one edit to the next.
    fn fold_key(&self, row: usize) -> Option<String> {
        match &self.sheet.rows[row].kind {
            RowKind::Group { name, .. } => Some(name_key(name)),
            RowKind::Phrase { role, heading } => {
                Some(format!("{role:?}\n{}", name_key(self.sheet.page.slice(*heading))))
            }
            _ => None,
        }
    }

    fn is_folded(&self, row: usize) -> bool {
        !self.folded.is_empty() && self.fold_key(row).is_some_and(|key| self.folded.contains(&key))
    }

    pub fn fold(&mut self, row: usize) {
        if let Some(key) = self.fold_key(row)
            && !self.folded.remove(&key)
        {
            self.folded.insert(key);
        }
        self.refilter();
    }

    /// The long run of `include` rows that starts there, if one does.
    fn includes_from(&self, row: usize) -> Option<Range<usize>> {
        let rows = &self.sheet.rows;
        let is_include = |at: usize| matches!(rows[at].kind, RowKind::Include(_)) && rows[at].parent.is_none();
        let goes_on = |at: usize| at > 0 && is_include(at - 1) && is_include(at) && rows[at].title.is_empty();
        if !is_include(row) || goes_on(row) {
            return None;
        }
        let run = row..(row + 1..rows.len()).find(|&at| !goes_on(at)).unwrap_or(rows.len());
        (run.len() >= MANY_INCLUDES).then_some(run)
    }

    /// That run, if its first row stands for it.
    fn folded_includes(&self, row: usize) -> Option<Range<usize>> {
        let is_filtered = !self.search.trim().is_empty() || self.filter.thing.is_some();
        self.includes_from(row).filter(|_| !self.lists_includes && !is_filtered)
    }

    pub fn list_includes(&mut self, lists: bool) {
        self.lists_includes = lists;
        self.refilter();
    }

    fn refilter(&mut self) {
        self.kept_in_view = None;
        let sheet = &self.sheet;
        let search = self.search.trim().to_lowercase().replace('"', "");
        let naming = self.filter.rows(sheet);
        self.shown.clear();
        if search.is_empty() && naming.is_none() {
            let mut row = 0;
            while row < sheet.rows.len() {
                self.shown.push(row);
                row = match self.includes_from(row) {
                    Some(run) if !self.lists_includes => run.end,
                    _ if self.is_folded(row) => sheet.rows[row].end_row,
                    _ => row + 1,
                };
            }
            return;
        }
        let has_words = |line| sheet.page.text(line).to_lowercase().replace('"', "").contains(&search);
        let mut shows = vec![false; sheet.rows.len()];
        for (index, row) in sheet.rows.iter().enumerate() {
            let mut lines = row.title.start..row.body_end().max(row.title.end);
            if naming.as_ref().is_none_or(|rows| rows[index]) && (search.is_empty() || lines.any(has_words)) {
                for row in sheet.ancestors(index).chain([index]) {
                    shows[row] = true;
                }
            }
        }
        self.shown.extend((0..shows.len()).filter(|&row| shows[row]));
    }

    /// Unfolds and unfilters whatever hides that line, and scrolls to it.
    pub fn bring_into_view(&mut self, line: usize) {
        let Some(row) = self.sheet.row_at(line) else { return };
        if self.shown.binary_search(&row).is_err() {
            self.search = String::new();
            self.filter.thing = None;
            self.lists_includes |= matches!(self.sheet.rows[row].kind, RowKind::Include(_));
            let folded: Vec<_> = self.sheet.ancestors(row).filter(|&group| self.is_folded(group)).collect();
            for group in folded {
                self.fold(group);
            }
            self.refilter();
        }
        self.scroll_to = Some(row);
        self.wanted_line = line;
    }

    /// The top and the height of all of a row or, if that does not fit, of the part around the wanted clause.
    fn wanted_part(&self, row: usize, room: f32) -> (f32, f32) {
        let above = self.shown.iter().take_while(|&&shown| shown < row);
        let top = GAP + above.map(|&shown| self.heights[shown]).sum::<f32>();
        let height = self.heights[row];
        if height <= room {
            return (top, height);
        }
        let mut share = 0.0;
        if let Some((_, wanted)) = self.sheet.clause_at(self.wanted_line).filter(|&(its, _)| its == row) {
            let column: Vec<_> = self.sheet.rows[row].with_role(wanted.role).collect();
            let tallest = [Role::Condition, Role::Action].map(|role| self.sheet.rows[row].with_role(role).count());
            share = column.partition_point(|it| it.line < wanted.line) as f32 / tallest[0].max(tallest[1]) as f32;
        }
        (top + share * height - room / 4.0, room / 2.0)
    }

    pub fn show(&mut self, ui: &mut Ui, pass: &mut Pass<'_>) {
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme::colours(ui).canvas);
        // What is done to a selection must not seem to be done to the whole run.
        if self.present_row().is_some_and(|row| self.folded_includes(row).is_some()) {
            self.list_includes(true);
        }
        let mut area = ScrollArea::vertical().id_salt("sheet").auto_shrink(false);
        let room = ui.available_height();
        let takes_over = |event: &Event| {
            matches!(
                event,
                Event::MouseWheel { .. }
                    | Event::PointerButton { pressed: true, .. }
                    | Event::AccessKitActionRequest(_)
            )
        };
        if self.scroll_to.is_some() {
            self.kept_in_view = self.scroll_to.take();
            ui.ctx().request_repaint();
        } else if ui.input(|input| input.events.iter().any(takes_over)) {
            self.kept_in_view = None;
        }
        if let Some(row) = self.kept_in_view.filter(|&row| row < self.heights.len()) {
            let (top, height) = self.wanted_part(row, room);
            if top.max(0.0) < self.offset || top + height > self.offset + room {
                area = area.vertical_scroll_offset((top - (room - height) / 2.0).max(0.0));
            }
        }
        area.show_viewport(ui, |ui, viewport| {
            self.offset = viewport.top();
            let corner = ui.max_rect().min;
            let width = ui.available_width() - GAP - 2.0;
            let mut y = GAP;
            let mut target = None;
            // A click in a row may fold those below it away.
            for at in 0.. {
                let Some(&row) = self.shown.get(at) else { break };
                if y + self.heights[row] >= viewport.top() && y <= viewport.bottom() {
                    let height = self.row(ui, row, corner + vec2(0.0, y), width, pass, &mut target);
                    if self.kept_in_view.is_some() && (height - self.heights[row]).abs() > 0.5 {
                        ui.ctx().request_repaint();
                    }
                    self.heights[row] = height;
                    self.known_heights.insert(self.row_key(row), height);
                }
                y += self.heights[row];
            }
            let foot = Rect::from_min_size(corner + vec2(row::GUTTER, y + GAP), vec2(width - row::GUTTER, 96.0));
            self.foot(&mut ui.new_child(UiBuilder::new().max_rect(foot).id_salt("foot")), pass.commands);
            ui.allocate_space(vec2(width, foot.bottom() - corner.y));
            if ui
                .ctx()
                .pointer_latest_pos()
                .is_some_and(|pointer| pointer.y > foot.top() && ui.clip_rect().contains(pointer))
                && !self.selection.of_clauses
                && self.has_picked()
            {
                target = Some((Target::Rows(Place::End), Rect::from_min_max(foot.min, pos2(foot.right(), foot.top()))));
            }
            self.go_on_dragging(ui, target, pass.commands);
        });
    }

    fn foot(&mut self, ui: &mut Ui, commands: &mut Commands) {
        if self.sheet.rows.is_empty() {
            ui.label(theme::heading(ui, "No events yet"));
            ui.weak("An event is a rule of the game: when its conditions hold, its actions happen.");
        } else if self.shown.is_empty() {
            ui.weak("No event in this file matches.");
        }
        if ui.button("+ New event").clicked() {
            self.selection = Selection::default();
            commands.push(Command::Do(SheetVerb::AddEvent.into()));
        }
    }

    fn go_on_dragging(&mut self, ui: &Ui, target: Option<(Target, Rect)>, commands: &mut Commands) {
        let (pointer, is_down) = ui.input(|input| (input.pointer.latest_pos(), input.pointer.primary_down()));
        match (&mut self.drag, pointer) {
            (Some(Drag::Number { number, from }), _) => {
                ui.ctx().set_cursor_icon(egui::CursorIcon::ResizeHorizontal);
                let edit = pointer.and_then(|pointer| number.move_by(((pointer.x - *from) / PIXELS_A_STEP) as i64));
                if let Some(edit) = edit {
                    commands.push(Command::Adjust(edit.into(), "number"));
                }
                if !is_down {
                    commands.push(Command::EndStep);
                }
            }
            (Some(Drag::Selection), Some(pointer)) if !ui.input(|input| input.key_pressed(egui::Key::Escape)) => {
                ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
                let inner = ui.clip_rect().shrink(SCROLL_EDGE);
                ui.scroll_with_delta(vec2(0.0, (inner.y_range().clamp(pointer.y) - pointer.y) / 2.0));
                if let Some((target, mark)) = target {
                    ui.painter().rect_filled(mark.expand(1.5), 1, theme::colours(ui).accent);
                    if is_down {
                        return;
                    }
                    let change = match (self.picked(), target) {
                        (Some(Picked::Rows(rows)), Target::Rows(place)) => self.sheet.move_rows(&rows, place),
                        (Some(Picked::Clauses(lines)), Target::Clauses { row, role, at }) => {
                            Some(self.sheet.move_clauses(&lines, row, role, at))
                        }
                        _ => None,
                    };
                    if let Some(change) = change {
                        commands.push(Command::Edit(change));
                    }
                }
            }
            _ => self.drag = None,
        }
        if !is_down {
            self.drag = None;
        }
    }
}
