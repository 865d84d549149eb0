//! Drawing one row: an event with its gutter and two columns, or a heading.

use super::clause::{self, Laid};
use super::{Drag, Pass, SheetView, Target, menu};
use crate::command::Command;
use crate::theme::{self, BODY_TEXT, GAP, RADIUS, SMALL_TEXT, TIGHT};
use crate::verbs::SheetVerb;
use crate::views::{spot, take_keys};
use crate::words::shortened;
use egui::{Align2, CornerRadius, FontId, Id, Pos2, Rect, Response, Stroke, StrokeKind, Ui, pos2, vec2};
use fastloop_document::gestures::events::Place;
use fastloop_document::gestures::rows::{Row, RowKind};
use fastloop_syntax::Role;

pub const GUTTER: f32 = 40.0;
const GROUP_INDENT: f32 = 8.0;
const CHILD_INDENT: f32 = 18.0;
const TITLE_HEIGHT: f32 = 21.0;
const HEADING_HEIGHT: f32 = 26.0;
/// The strip at the right of each column that holds its + button.
const ADD_WIDTH: f32 = 18.0;
/// How much of the width the conditions take.
const SPLIT: f32 = 0.48;

pub fn likely_height(row: &Row) -> f32 {
    let clauses = [Role::Condition, Role::Action].map(|role| row.with_role(role).count());
    let body = if row.is_event() { clauses[0].max(clauses[1]) as f32 * clause::HEIGHT + TIGHT } else { HEADING_HEIGHT };
    row.title.len() as f32 * TITLE_HEIGHT + body + TIGHT
}

impl SheetView {
    /// Returns its height. While something is dragged over it, it sets `target` and where to mark that.
    pub(super) fn row(
        &mut self,
        ui: &Ui,
        index: usize,
        corner: Pos2,
        width: f32,
        pass: &mut Pass<'_>,
        target: &mut Option<(Target, Rect)>,
    ) -> f32 {
        let row = self.sheet.rows[index].clone();
        let colours = theme::colours(ui);
        let groups = row.nesting - row.depth;
        let indent = (groups as f32 * GROUP_INDENT + row.depth as f32 * CHILD_INDENT).min(width / 4.0);
        let left = corner.x + GUTTER + indent;
        let right = corner.x + width;
        let mut top = corner.y;
        let mut title = None;
        if !row.title.is_empty() {
            let font = FontId::proportional(BODY_TEXT);
            let galley = ui.painter().layout(self.title(index), font, colours.comment, right - left - GAP);
            top += galley.size().y + TIGHT + 2.0;
            title = Some(galley);
        }
        let only_tests = self.sheet.only_tests(index) && row.with_role(Role::Action).next().is_none();
        let split = if only_tests { right } else { corner.x + GUTTER + (width - GUTTER) * SPLIT };
        let columns = [(Role::Condition, left, split), (Role::Action, split, right)].map(|(role, left, right)| {
            let lay = |clause| Laid::new(ui, &self.sheet, clause, right - left - ADD_WIDTH, pass);
            (role, left, right, row.with_role(role).map(lay).collect::<Vec<_>>())
        });
        let body_height = match row.kind {
            RowKind::Event => {
                let heights = columns.iter().map(|(.., laid)| laid.iter().map(|clause| clause.height).sum());
                heights.fold(clause::HEIGHT, f32::max) + TIGHT
            }
            RowKind::Comment => 0.0,
            _ => HEADING_HEIGHT,
        };
        let body = Rect::from_min_max(pos2(left, top), pos2(right, top + body_height));
        let whole = Rect::from_min_max(corner, pos2(right, body.bottom() + TIGHT));
        let is_selected = self.selection.holds(row.head, false);
        if is_selected {
            ui.painter().rect_filled(
                whole.expand2(vec2(2.0, 0.0)).translate(vec2(0.0, -2.0)),
                RADIUS,
                colours.selected,
            );
        }
        for level in 0..groups.min(8) {
            let x = corner.x + GUTTER + level as f32 * GROUP_INDENT + 1.0;
            ui.painter().vline(x, whole.y_range(), Stroke::new(2.0, colours.line));
        }

        let id = Id::unique(("row", index));
        let handle = spot(ui, whole, id, || self.label(index));
        self.respond(ui, &handle, row.head, false, pass);
        if let Some(title) = title {
            ui.painter().galley(pos2(left + 2.0, corner.y + 3.0), title, colours.comment);
        }
        if row.is_event() {
            self.event_card(ui, &row, body, (corner.x, split), pass);
        } else if row.kind != RowKind::Comment {
            self.heading(ui, index, body, pass);
        }
        if is_selected && body_height > 0.0 {
            ui.painter().rect_stroke(body, RADIUS, Stroke::new(1.5, colours.accent), StrokeKind::Inside);
        }

        let pointer = ui.ctx().pointer_latest_pos().filter(|&at| self.drag.is_some() && whole.contains(at));
        let dragged_role = self.present_clause().map(|clause| clause.role);
        for (role, left, right, laid) in columns {
            if !row.is_event() || only_tests && role == Role::Action {
                break;
            }
            let mut y = top + TIGHT / 2.0;
            let mut landing = None;
            for clause in laid {
                let rect = Rect::from_min_size(pos2(left + 2.0, y), vec2(right - left - ADD_WIDTH, clause.height));
                if landing.is_none() && pointer.is_some_and(|pointer| pointer.y < rect.center().y) {
                    landing = Some((clause.clause.line, y));
                }
                y = rect.bottom();
                self.clause(ui, clause, rect, pass);
            }
            if pointer.is_some() && dragged_role == Some(role) {
                let y = landing.map_or(y, |(_, y)| y);
                let mark = Rect::from_x_y_ranges(left..=right, y..=y);
                *target = Some((Target::Clauses { row: index, role, at: landing.map(|(line, _)| line) }, mark));
            }
            let add = Rect::from_min_max(
                pos2(right - ADD_WIDTH, body.bottom() - clause::HEIGHT - 2.0),
                pos2(right, body.bottom()),
            );
            self.add_button(ui, index, role, add, pass);
        }
        if let Some(pointer) = pointer
            && dragged_role.is_none()
        {
            *target = Some(self.target_for_rows(index, whole.with_min_x(left), pointer));
        }
        whole.height()
    }

    /// Where rows go that are dropped on this one, and where to mark that.
    fn target_for_rows(&self, index: usize, rect: Rect, pointer: Pos2) -> (Target, Rect) {
        let row = &self.sheet.rows[index];
        let nests = row.is_block() || row.event.is_some() && pointer.x > rect.left() + 4.0 * CHILD_INDENT;
        let has_children = row.end_row > index + 1 && !self.is_folded(index);
        let (place, indent, y) = if pointer.y < rect.center().y {
            (Place::Before(index), 0.0, rect.top())
        } else if has_children {
            (Place::Before(index + 1), CHILD_INDENT, rect.bottom())
        } else if nests {
            (Place::Inside(index), 2.0 * CHILD_INDENT, rect.bottom())
        } else {
            (Place::After(index), 0.0, rect.bottom())
        };
        (Target::Rows(place), Rect::from_x_y_ranges(rect.left() + indent..=rect.right(), y - 2.0..=y - 2.0))
    }

    fn title(&self, index: usize) -> String {
        let lines: Vec<_> = self.sheet.title_lines(index).map(shortened).collect();
        lines.join("\n")
    }

    pub fn label(&self, index: usize) -> String {
        let row = &self.sheet.rows[index];
        match &row.kind {
            RowKind::Event => row.event.map_or("Event, switched off".into(), |_| format!("Event {}", row.number)),
            RowKind::Group { name, .. } => format!("Group {}", shortened(name)),
            RowKind::Phrase { role, heading } => format!("{role:?} {}", shortened(self.sheet.page.slice(*heading))),
            RowKind::Include(path) => format!("Included file {path}"),
            RowKind::Comment => self.title(index),
            RowKind::Stray => shortened(self.sheet.page.text(row.head).trim()).into_owned(),
        }
    }

    /// Selecting, dragging and the menu, which are the same for a row and a clause.
    pub(super) fn respond(&mut self, ui: &Ui, response: &Response, line: usize, is_clause: bool, pass: &mut Pass<'_>) {
        let grabs = response.drag_started_by(egui::PointerButton::Primary);
        let is_new = (grabs || response.secondary_clicked()) && !self.selection.holds(line, is_clause);
        if response.clicked() || is_new {
            take_keys(ui);
            self.click(line, is_clause, ui.input(|input| input.modifiers));
        }
        if grabs {
            self.drag = Some(Drag::Selection);
        }
        if response.double_clicked() {
            pass.commands.push(Command::Do(SheetVerb::Change.into()));
        }
        response.context_menu(|ui| menu(ui, self, pass.commands));
    }

    fn event_card(&self, ui: &Ui, row: &Row, body: Rect, (edge, split): (f32, f32), pass: &mut Pass<'_>) {
        let painter = ui.painter();
        let colours = theme::colours(ui);
        let runs = row.event.map_or(0, |event| pass.decorations.runs(event));
        let round_left = CornerRadius { ne: 0, se: 0, ..CornerRadius::same(RADIUS) };
        painter.rect_filled(body, RADIUS, colours.card);
        painter.rect_filled(
            body.with_max_x(split),
            round_left,
            if runs > 0 { colours.lit } else { colours.card_shaded },
        );
        painter.vline(split, body.y_range(), Stroke::new(1.0, colours.line));
        painter.rect_stroke(body, RADIUS, Stroke::new(1.0, colours.line), StrokeKind::Inside);
        let number_at = pos2(edge + GUTTER - 5.0, body.top() + 6.0);
        let small = FontId::proportional(SMALL_TEXT);
        let number = row.event.map_or("off".into(), |_| row.number.to_string());
        if runs > 0 {
            painter.rect_filled(body.with_max_x(body.left() + 3.0), round_left, colours.good);
            let number_at = number_at - vec2(0.0, 5.0);
            painter.text(number_at, Align2::RIGHT_TOP, number, theme::bold(ui, SMALL_TEXT), colours.good);
            let count_at = number_at + vec2(0.0, 10.0);
            let count = match runs {
                ..10_000 => format!("×{runs}"),
                10_000..1_000_000 => format!("×{}k", runs / 1000),
                1_000_000..100_000_000 => format!("×{}M", runs / 1_000_000),
                // The margin has no room for more.
                _ => format!("{}M", runs / 1_000_000),
            };
            painter.text(count_at, Align2::RIGHT_TOP, count, small.clone(), colours.good);
        } else {
            painter.text(number_at, Align2::RIGHT_TOP, number, small.clone(), colours.weak);
        }
        if row.depth > 0 {
            painter.text(pos2(body.left() - 3.0, number_at.y), Align2::RIGHT_TOP, "↳", small, colours.weak);
        }
        if let (Some(event), Some(first)) = (row.event, row.active(Role::Condition).next().and_then(|clause| clause.id))
        {
            let rect = Rect::from_min_size(pos2(edge, body.top()), vec2(14.0, clause::HEIGHT + TIGHT));
            let dot =
                spot(ui, rect, Id::unique(("breakpoint", event)), || format!("Breakpoint on event {}", row.number));
            if pass.decorations.breakpoint(first).is_some() {
                painter.circle_filled(rect.center(), 4.5, colours.bad);
            } else if dot.hovered() {
                painter.circle_stroke(rect.center(), 4.0, Stroke::new(1.0, colours.bad));
            }
            if dot.on_hover_text("Set or clear a breakpoint").clicked() {
                pass.commands.push(Command::ToggleBreakpoint(first));
            }
        }
    }

    fn add_button(&mut self, ui: &Ui, index: usize, role: Role, rect: Rect, pass: &mut Pass<'_>) {
        let (verb, text) = match role {
            Role::Condition => (SheetVerb::AddCondition, "Add condition"),
            Role::Action => (SheetVerb::AddAction, "Add action"),
        };
        let label = || format!("{text} to {}", self.label(index).to_lowercase());
        let button = spot(ui, rect, Id::unique((text, index)), label);
        let colours = theme::colours(ui);
        if button.hovered() {
            ui.painter().rect_filled(rect.shrink(2.0), RADIUS, colours.hover);
        }
        let colour = if button.hovered() { colours.text } else { colours.weak };
        ui.painter().text(
            rect.center() - vec2(0.0, 1.0),
            Align2::CENTER_CENTER,
            "+",
            FontId::proportional(BODY_TEXT),
            colour,
        );
        if button.on_hover_text(text).clicked() {
            self.select_rows([index]);
            pass.commands.push(Command::Do(verb.into()));
        }
    }
}
