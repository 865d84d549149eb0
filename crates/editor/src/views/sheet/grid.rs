//! The grid of ticks: events down, objects across, and a tick where an event acts on an object.

use super::{Pass, SheetView};
use crate::command::Command;
use crate::theme::{self, BODY_TEXT, GAP, SMALL_TEXT, TIGHT};
use crate::verbs::SheetVerb;
use crate::views::pictures::Pictures;
use crate::views::{problems, spot};
use crate::words::{shortened, start_of};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Id, Rangef, Rect, ScrollArea, Stroke, Ui, pos2, vec2};
use fastloop_compiler::{Compiled, Thing};
use fastloop_document::gestures::ready_made::subjects_for;
use fastloop_document::gestures::rows::{RowClause, RowKind};
use fastloop_syntax::{FileId, Role};

const ROW: f32 = 36.0;
const COLUMN: f32 = 34.0;
/// For what has no picture, and is headed by its name.
const NAMED_COLUMN: f32 = 54.0;
const NUMBER_WIDTH: f32 = 34.0;
const HEADER: f32 = 40.0;

struct Column<'a> {
    /// `None` is for the actions that are about no object.
    object: Option<(&'a str, Thing)>,
    has_picture: bool,
    /// From the left of the first column.
    across: Rangef,
}

impl Column<'_> {
    fn name(&self) -> &str {
        self.object.map_or("Game", |(name, _)| name)
    }
}

fn columns<'a>(game: &'a Compiled, file: FileId, pictures: &Pictures) -> Vec<Column<'a>> {
    let mut columns = vec![Column { object: None, has_picture: false, across: Rangef::new(0.0, NAMED_COLUMN) }];
    let mut left = NAMED_COLUMN;
    for (name, subject) in subjects_for(game, file) {
        let has_picture = game.symbols.as_object(subject).is_some_and(|object| pictures.has(object));
        let right = left + if has_picture { COLUMN } else { NAMED_COLUMN };
        columns.push(Column {
            object: Some((name, Thing::Subject(subject))),
            has_picture,
            across: (left..=right).into(),
        });
        left = right;
    }
    columns
}

fn column_heading(ui: &Ui, column: &Column<'_>, room: Rect, pictures: &mut Pictures) {
    let name = column.name();
    spot(ui, room, Id::unique(("column", column.object)), || format!("Column {name}")).on_hover_text(name);
    if column.has_picture {
        return pictures.paint(ui, name, Rect::from_center_size(room.center(), vec2(26.0, 26.0)));
    }
    let colour = theme::colours(ui).text;
    let mut job = LayoutJob::simple_singleline(start_of(name).to_owned(), FontId::proportional(SMALL_TEXT), colour);
    job.wrap = TextWrapping { max_width: room.width() - TIGHT, max_rows: 2, ..Default::default() };
    job.halign = egui::Align::Center;
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(room.center() - vec2(0.0, galley.size().y / 2.0), galley, colour);
}

impl SheetView {
    pub fn show_grid(&mut self, ui: &mut Ui, pass: &mut Pass<'_>) {
        let compiled = self.sheet.page.compiled.clone();
        let colours = theme::colours(ui);
        let columns = columns(&compiled, self.sheet.page.file, pass.pictures);
        let columns_width = columns.last().map_or(0.0, |last| last.across.max);
        let words_width = (ui.available_width() - columns_width - GAP)
            .clamp(ui.available_width() * 0.45, 480.0_f32.max(ui.available_width() * 0.45));
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, colours.canvas);
        ScrollArea::both().id_salt("grid").auto_shrink(false).show_viewport(ui, |ui, viewport| {
            let (_, whole) =
                ui.allocate_space(vec2(words_width + columns_width, HEADER + self.shown.len() as f32 * ROW));
            let seen = viewport.translate(whole.min.to_vec2());
            let top_of = |at: usize| whole.top() + HEADER + at as f32 * ROW;
            if let Some(at) = self.scroll_to.take().map(|row| self.shown.partition_point(|&shown| shown < row)) {
                ui.scroll_to_rect(Rect::from_x_y_ranges(seen.x_range(), top_of(at) - HEADER..=top_of(at + 1)), None);
            }
            let place = |column: &Column<'_>, top: f32, height: f32| {
                Rect::from_x_y_ranges(column.across, top..=top + height)
                    .translate(vec2(whole.left() + words_width, 0.0))
            };
            let in_view = |column: &&Column<'_>| {
                let place = place(column, 0.0, 0.0);
                place.right() > seen.left() + words_width && place.left() < seen.right()
            };
            for at in (viewport.top() / ROW) as usize..((viewport.bottom() / ROW) as usize + 1).min(self.shown.len()) {
                let index = self.shown[at];
                let top = top_of(at);
                let row = self.sheet.rows[index].clone();
                let actions: Vec<_> = row.with_role(Role::Action).map(|it| (self.sheet.subject_of(it), *it)).collect();
                let ticked = if row.is_event() && !self.sheet.only_tests(index) { &columns[..] } else { &[] };
                for column in ticked.iter().filter(in_view) {
                    let (name, thing) = column.object.unzip();
                    let own = actions.iter().filter(|(subject, _)| *subject == thing).map(|it| it.1);
                    self.tick(ui, place(column, top, ROW), index, name, own.collect(), pass);
                }
                let width = if row.is_event() { words_width } else { whole.width().min(seen.width()) };
                self.grid_heading(ui, Rect::from_min_size(pos2(seen.left(), top), vec2(width, ROW)), index, pass);
            }
            let header = seen.with_max_y(seen.top() + HEADER);
            ui.painter().rect_filled(header, 0, colours.panel);
            spot(ui, header, Id::unique("grid header"), || "Objects across".into());
            for column in columns.iter().filter(in_view) {
                column_heading(ui, column, place(column, header.top(), HEADER), pass.pictures);
            }
            let corner = header.with_max_x(header.left() + words_width);
            ui.painter().rect_filled(corner, 0, colours.panel);
            let words = "Click a tick for its actions, or a gap to add one";
            ui.painter_at(corner).text(
                corner.left_center() + vec2(GAP, 0.0),
                Align2::LEFT_CENTER,
                words,
                FontId::proportional(SMALL_TEXT),
                colours.weak,
            );
        });
    }

    fn grid_heading(&mut self, ui: &Ui, rect: Rect, index: usize, pass: &mut Pass<'_>) {
        let row = self.sheet.rows[index].clone();
        let colours = theme::colours(ui);
        let has_run = row.event.is_some_and(|event| pass.decorations.runs(event) > 0);
        let fill = if self.present_row() == Some(index) || self.selection.holds(row.head, false) {
            colours.selected
        } else if has_run {
            colours.lit
        } else if row.is_block() {
            colours.control
        } else {
            colours.card_shaded
        };
        ui.painter().rect_filled(rect, 0, colours.line);
        ui.painter().rect_filled(rect.shrink(0.5), 0, fill);
        let conditions =
            row.with_role(Role::Condition).map(|clause| start_of(self.sheet.words(clause)).replace('"', ""));
        let words = if row.is_event() {
            conditions.collect::<Vec<_>>().join("  +  ")
        } else if let RowKind::Group { for_each: Some(owner), .. } = &row.kind {
            format!("{}, for each {owner}", self.label(index))
        } else if let Some(run) = self.folded_includes(index) {
            format!("{} included sheets", run.len())
        } else {
            self.label(index).replace('\n', " ")
        };
        let words = match self.followed_in(index, pass) {
            Some(followed) => format!("{words} · showing {} {}", followed.own.object, followed.own.id),
            None => words,
        };
        let problem =
            row.clauses.iter().find_map(|clause| super::clause::problem_on(&self.sheet, clause.line, pass.problems));
        let mark = problem.map(|problem| problems::mark(ui, problem));
        let words = mark.map_or(words.clone(), |(sign, _)| format!("{sign} {words}"));
        let left = rect.left() + NUMBER_WIDTH + (row.nesting as f32 * GAP).min(rect.width() / 4.0);
        let colour = if row.event.is_some() || row.is_block() { colours.text } else { colours.weak };
        let colour = mark.map_or(colour, |(_, colour)| colour);
        let mut job =
            LayoutJob::simple_singleline(start_of(&words).to_owned(), FontId::proportional(BODY_TEXT - 1.0), colour);
        job.wrap = TextWrapping { max_width: rect.right() - left - TIGHT, max_rows: 2, ..Default::default() };
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(pos2(left, rect.center().y - galley.size().y / 2.0), galley, colour);
        if row.event.is_some() {
            let (font, colour) = if has_run {
                (theme::bold(ui, SMALL_TEXT), colours.good)
            } else {
                (FontId::proportional(SMALL_TEXT), colours.weak)
            };
            ui.painter().text(
                rect.left_center() + vec2(NUMBER_WIDTH - GAP, 0.0),
                Align2::RIGHT_CENTER,
                row.number,
                font,
                colour,
            );
        }
        let response = spot(ui, rect, Id::unique(("grid row", index)), || self.label(index));
        self.respond(ui, &response, row.head, false, pass);
        if let Some(problem) = problem {
            response.on_hover_text(problems::sentence(problem));
        }
        self.drag = None;
    }

    fn tick(
        &mut self,
        ui: &Ui,
        rect: Rect,
        row: usize,
        object: Option<&str>,
        actions: Vec<RowClause>,
        pass: &mut Pass<'_>,
    ) {
        let colours = theme::colours(ui);
        let name = object.unwrap_or("Game");
        let label = || format!("{}, {name}, actions: {}", self.label(row), actions.len());
        let response = spot(ui, rect, Id::unique(("tick", row, object)), label);
        let fill = if response.hovered() { colours.hover } else { colours.card };
        ui.painter().rect(rect, 0, fill, Stroke::new(0.5, colours.line), egui::StrokeKind::Inside);
        let mut adds = response.clicked() && actions.is_empty();
        if !actions.is_empty() {
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                "✓",
                theme::bold(ui, theme::HEADING_TEXT),
                colours.good,
            );
            egui::Popup::menu(&response).show(|ui| {
                for action in &actions {
                    if ui.button(shortened(self.sheet.words(action))).clicked() {
                        self.select_line(action.line, true);
                        pass.commands.push(Command::Do(SheetVerb::Change.into()));
                    }
                }
                ui.separator();
                adds = ui.button("Add another").clicked();
            });
            response.on_hover_ui(|ui| {
                for action in &actions {
                    ui.label(shortened(self.sheet.words(action)));
                }
            });
        }
        if adds {
            self.select_rows([row]);
            pass.commands.push(Command::AddAction { row, object: object.map(str::to_owned) });
        }
    }
}
