//! Drawing one condition or action: its picture, its words, and what the debugger says of it.

use super::heading::chip;
use super::{Drag, Pass, SheetView};
use crate::command::Command;
use crate::decorations::Verdict;
use crate::theme::{self, BODY_TEXT, ICON, SMALL_TEXT};
use crate::views::{ink, problems, spot};
use crate::words;
use egui::text::{CCursor, LayoutJob, TextFormat};
use egui::{Align2, CursorIcon, FontId, Galley, Id, LayerId, Order, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use fastloop_analysis::{Highlight, highlight_clause};
use fastloop_document::gestures::missing::Missing;
use fastloop_document::gestures::number::DraggedNumber;
use fastloop_document::gestures::rows::{RowClause, Sheet};
use fastloop_syntax::{Diagnostic, Role, Span};
use std::ops::Range;
use std::sync::Arc;

/// Of a clause that fits one line.
pub const HEIGHT: f32 = 21.0;
const PADDING: f32 = 2.5;
const CROSS_WIDTH: f32 = 14.0;
const VERDICT_WIDTH: f32 = 16.0;
/// With less room after its words, a clause's values have a line of their own.
const VALUES_WIDTH: f32 = 110.0;
const NOTE_HEIGHT: f32 = 13.0;
const REMEDY_HEIGHT: f32 = 20.0;
/// A longer clause is cut short.
const MOST_ROWS: usize = 12;

pub struct Laid {
    pub clause: RowClause,
    pub height: f32,
    words: Arc<Galley>,
    /// The room for its values, from the top left of its words.
    values: Option<Rect>,
    problem: Option<Arc<Galley>>,
    remedy: Option<Remedy>,
    thing: Option<String>,
    is_negated: bool,
    /// Each number's characters in `words`, and its place in the file.
    numbers: Vec<(Range<usize>, Span)>,
}

/// What one click does about a clause's problem.
enum Remedy {
    Create(Missing),
    Reword(String),
}

impl Laid {
    pub fn new(ui: &Ui, sheet: &Sheet, clause: &RowClause, width: f32, pass: &Pass<'_>) -> Laid {
        let colours = theme::colours(ui);
        let negation = sheet.negation(clause);
        let span = Span { start: negation.map_or(clause.text.start, |negation| negation.end), ..clause.text };
        let text = words::start_of(sheet.page.slice(span));
        let is_off = clause.id.is_none();
        let is_faint = is_off || text.eq_ignore_ascii_case("do nothing");
        let format = |colour| TextFormat {
            strikethrough: if is_off { Stroke::new(1.0, colours.weak) } else { Stroke::NONE },
            ..TextFormat::simple(FontId::proportional(BODY_TEXT), if is_faint { colours.weak } else { colour })
        };
        let mut job = LayoutJob::default();
        let mut done = 0;
        let mut things = Vec::new();
        let mut numbers = Vec::new();
        for (range, highlight) in highlight_clause(clause.role, text, &sheet.page.compiled.symbols.phrases) {
            job.append(&text[done..range.start], 0.0, format(colours.text));
            let mut piece = &text[range.clone()];
            let before = job.text.chars().count();
            let bare = piece.trim_matches(['"', '“', '”']);
            if highlight == Highlight::Name && sheet.page.compiled.symbols.things.get(bare).is_some() {
                things.push((range.start, bare));
                piece = bare;
            } else if highlight == Highlight::Number && !is_off {
                let place = Span { start: span.start + range.start as u32, end: span.start + range.end as u32, ..span };
                numbers.push((before..before + piece.len(), place));
            }
            job.append(piece, 0.0, format(ink(colours, highlight)));
            done = range.end;
        }
        job.append(&text[done..], 0.0, format(colours.text));
        if text.len() < span.range().len() {
            job.append("…", 0.0, format(colours.weak));
            // The last of them may have been cut in two.
            numbers.pop();
        }
        if !is_off && let Some(comment) = sheet.page.line(clause.line).comment {
            job.append(words::start_of(sheet.page.slice(comment)), theme::GAP, format(colours.comment));
        }
        let room = width - ICON - 3.0 * PADDING - if clause.role == Role::Condition { VERDICT_WIDTH } else { 0.0 };
        job.wrap.max_width = if negation.is_some() { room - CROSS_WIDTH } else { room };
        job.wrap.max_rows = MOST_ROWS;
        let galley = ui.painter().layout_job(job);

        let room_for_words = if negation.is_some() { room - CROSS_WIDTH } else { room };
        let values = (pass.shows_values && !is_faint).then(|| room_for_values(&galley, room_for_words));
        let (problem, remedy) = problem(ui, sheet, clause, room, pass).unzip();
        let remedy = remedy.flatten();
        let height = (values.map_or(0.0, |room| room.bottom()).max(galley.size().y) + 2.0 * PADDING).max(HEIGHT)
            + problem.as_ref().map_or(0.0, |problem| problem.size().y)
            + if remedy.is_some() { REMEDY_HEIGHT } else { 0.0 };
        let owner = sheet.owner_of(clause).map(|owner| sheet.page.compiled.symbols.subject(owner).name.as_str());
        if sheet.is_for_game(clause) {
            things.clear();
        }
        let thing =
            owner.or_else(|| fastloop_document::gestures::rows::subject(clause.role, text, &things)).map(str::to_owned);
        Laid {
            clause: *clause,
            height,
            words: galley,
            values,
            problem,
            remedy,
            thing,
            is_negated: negation.is_some(),
            numbers,
        }
    }
}

/// It depends on the words alone, and so is the same whether the game runs or is paused.
fn room_for_values(words: &Galley, width: f32) -> Rect {
    let last = words.rows.last().map_or(Rect::ZERO, |row| row.rect());
    let left = last.right() + theme::GAP;
    if width - left >= VALUES_WIDTH {
        Rect::from_min_max(pos2(left, last.bottom() - NOTE_HEIGHT - 1.0), pos2(width, last.bottom()))
    } else {
        Rect::from_min_size(pos2(0.0, last.bottom() - 1.0), vec2(width, NOTE_HEIGHT - 1.0))
    }
}

/// The first on that line.
pub fn problem_on<'a>(sheet: &Sheet, line: usize, problems: &'a [Diagnostic]) -> Option<&'a Diagnostic> {
    let line = sheet.page.line(line).span;
    let first = problems.partition_point(|it| (it.span.file, it.span.start) < (line.file, line.start));
    problems.get(first).filter(|it| it.span.file == line.file && it.span.start <= line.end)
}

fn problem(
    ui: &Ui,
    sheet: &Sheet,
    clause: &RowClause,
    width: f32,
    pass: &Pass<'_>,
) -> Option<(Arc<Galley>, Option<Remedy>)> {
    let problem = problem_on(sheet, clause.line, pass.problems)?;
    let missing = Missing::of(problem, &sheet.page.compiled.sources);
    let (sign, colour) = problems::mark(ui, problem);
    let words = match missing {
        Some(_) => problems::sentence(&problems::without_typed_fix(problem)),
        None => problems::sentence(problem),
    };
    let negation = sheet.negation(clause).map_or("", |negation| sheet.page.slice(negation));
    let rewording = problems::better_words(problem).map(|words| Remedy::Reword(format!("{negation}{words}")));
    let remedy = missing.map(Remedy::Create).or(rewording);
    Some((ui.painter().layout(format!("{sign} {words}"), FontId::proportional(SMALL_TEXT), colour, width), remedy))
}

/// Too long for its room, a condition's loses its end, and an action's its start, as the new value is at its end. For a
/// clause that is at hand it then lies whole over what is below.
fn paint_values(ui: &Ui, values: &str, role: Role, room: Rect, clause: Rect, is_at_hand: bool) {
    let colours = theme::colours(ui);
    let font = FontId::proportional(SMALL_TEXT);
    let whole = ui.painter().layout_no_wrap(values.into(), font.clone(), colours.weak);
    if whole.size().x <= room.width() {
        return ui.painter().galley(room.min, whole, colours.weak);
    }
    let letters_within = |width: f32| whole.cursor_from_pos(vec2(width, 0.0)).index.0;
    let kept = room.width() - theme::WIDE;
    let part = match role {
        Role::Condition => {
            let start = String::from_iter(values.chars().take(letters_within(kept)));
            format!("{}…", start.rsplit_once(' ').map_or(&*start, |(words, _)| words))
        }
        Role::Action => {
            let end = String::from_iter(values.chars().skip(letters_within(whole.size().x - kept).saturating_sub(1)));
            format!("…{}", end.split_once(' ').map_or(&*end, |(_, words)| words))
        }
    };
    ui.painter().text(room.min, Align2::LEFT_TOP, part, font.clone(), colours.weak);
    if is_at_hand {
        let over =
            ui.ctx().layer_painter(LayerId::new(Order::Middle, Id::unique("values"))).with_clip_rect(ui.clip_rect());
        let whole = over.layout(values.into(), font, colours.text, clause.width() - 2.0 * PADDING);
        let place = Rect::from_min_size(clause.left_bottom() + vec2(PADDING, PADDING), whole.size());
        over.rect(place.expand(PADDING), 3, colours.panel, Stroke::new(1.0, colours.line), StrokeKind::Inside);
        over.galley(place.min, whole, colours.text);
    }
}

impl SheetView {
    pub(super) fn clause(&mut self, ui: &Ui, laid: Laid, rect: Rect, pass: &mut Pass<'_>) {
        let painter = ui.painter();
        let colours = theme::colours(ui);
        let clause = laid.clause;
        let response = spot(ui, rect, Id::unique(("clause", clause.line)), || {
            words::start_of(self.sheet.words(&clause)).to_owned()
        });
        self.respond(ui, &response, clause.line, true, pass);
        let is_present = clause.id.is_some_and(|id| pass.decorations.is_present(id));
        let is_selected = self.selection.holds(clause.line, true);
        if is_present {
            painter.rect_filled(rect, 3, colours.present);
        } else if is_selected {
            painter.rect_filled(rect, 3, colours.selected);
        } else if response.hovered() {
            painter.rect_filled(rect, 3, colours.control);
        }
        if is_selected {
            painter.rect_stroke(rect, 3, Stroke::new(1.0, colours.accent), StrokeKind::Inside);
        }

        let icon = Rect::from_min_size(rect.min + vec2(PADDING + 1.0, PADDING), vec2(ICON, ICON));
        if is_present {
            painter.text(icon.center(), Align2::CENTER_CENTER, "▶", FontId::proportional(BODY_TEXT), colours.warning);
        } else if let Some(name) = &laid.thing {
            pass.pictures.paint(ui, name, icon);
        } else {
            painter.text(icon.center(), Align2::CENTER_CENTER, "◇", FontId::proportional(9.0), colours.weak);
        }
        if let Some(condition) = clause.id.and_then(|id| pass.decorations.breakpoint(id)) {
            painter.circle(icon.left_top() + vec2(1.0, 2.0), 4.5, colours.bad, Stroke::new(1.0, colours.card));
            if !condition.is_empty() {
                response.clone().on_hover_text(format!("Stops here if {condition}"));
            }
        }
        let mut at = pos2(icon.right() + 2.0 * PADDING, rect.top() + PADDING);
        let notes_left = at.x;
        if laid.is_negated {
            let cross = Rect::from_min_size(at + vec2(1.0, 4.0), vec2(8.0, 8.0));
            let pen = Stroke::new(2.2, colours.bad);
            painter.line_segment([cross.left_top(), cross.right_bottom()], pen);
            painter.line_segment([cross.left_bottom(), cross.right_top()], pen);
            at.x += CROSS_WIDTH;
        }
        if clause.role == Role::Condition
            && let Some(verdict) = clause.id.and_then(|id| pass.decorations.verdict(id))
        {
            // A cross here would read as NEGATE.
            let (mark, colour) = match verdict {
                Verdict::True => ("✓", colours.good),
                Verdict::False => ("no", colours.bad),
                Verdict::NotReached => ("–", colours.weak),
                Verdict::Interrupted => ("⚠", colours.warning),
            };
            painter.text(
                pos2(rect.right() - 2.0, icon.center().y),
                Align2::RIGHT_CENTER,
                mark,
                theme::bold(ui, SMALL_TEXT),
                colour,
            );
        }

        for (characters, span) in &laid.numbers {
            let edge = |index: usize| laid.words.pos_from_cursor(CCursor::new(index));
            let number =
                edge(characters.start).union(edge(characters.end)).translate(at.to_vec2()).expand2(vec2(3.0, 0.0));
            if response.hover_pos().is_some_and(|pointer| number.contains(pointer)) {
                ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
                painter.hline(number.x_range(), number.bottom(), Stroke::new(1.0, colours.number));
            }
            if response.drag_started_by(egui::PointerButton::Primary)
                && let Some(from) = ui.input(|input| input.pointer.press_origin())
                && number.contains(from)
            {
                let number = DraggedNumber::new(self.sheet.page.source(), clause.text, *span);
                self.drag = number.map(|number| Drag::Number { number, from: from.x });
            }
        }
        let mut y = at.y + laid.words.size().y;
        painter.galley(at, laid.words, colours.text);
        if let Some(room) = laid.values.map(|room| room.translate(at.to_vec2())) {
            y = y.max(room.bottom());
            if let Some(values) = clause.id.and_then(|id| pass.decorations.values(id)) {
                paint_values(ui, &words::shortened(&values), clause.role, room, rect, is_present || response.hovered());
            }
        }
        if let Some(problem) = laid.problem {
            y += problem.size().y;
            painter.galley(pos2(notes_left, y - problem.size().y), problem, colours.weak);
        }
        let at = pos2(notes_left - theme::TIGHT, y + REMEDY_HEIGHT / 2.0);
        let id = Id::unique(("remedy", clause.line));
        match laid.remedy {
            Some(Remedy::Create(missing)) => {
                let name = || format!("Create {}", missing.in_words());
                let create = chip(ui, at, "+ Create it".into(), colours.accent, id, name);
                if create.on_hover_text(format!("Makes {}", missing.in_words())).clicked() {
                    pass.commands.push(Command::Create(missing));
                }
            }
            Some(Remedy::Reword(words)) => {
                let change = chip(ui, at, "Change it".into(), colours.accent, id, || format!("Change it to {words}"));
                if change.clicked() {
                    pass.commands.push(Command::Edit(self.sheet.set_words(&clause, &words)));
                }
            }
            None => {}
        }
    }
}
