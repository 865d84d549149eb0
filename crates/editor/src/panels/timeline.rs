//! The run from left to right: a ruler to scrub, a lane for each control and a plot for each watch.

use super::{scrolling, small_button};
use crate::command::{Commands, RunCommand};
use crate::player::WORK_PER_PICTURE;
use crate::run::Run;
use crate::theme;
use egui::{Align, Align2, DragValue, FontId, Label, Layout, Rangef, Rect, Response, RichText, Sense, Stroke, Ui};
use egui::{UiBuilder, pos2, vec2};
use egui_plot::{Line, Plot, PlotBounds};
use fastloop_debugger::{Moment, Samples};
use fastloop_host::Deadline;
use fastloop_program::{Control, Value};
use std::ops::Range;

const NAME_WIDTH: f32 = 104.0;
const RULER_HEIGHT: f32 = 18.0;
const LANE_HEIGHT: f32 = 13.0;
const PLOT_HEIGHT: f32 = 38.0;
const SPANS: Range<u64> = 25..25 << 10;

pub struct TimelinePanel {
    /// The first frame in view, and how many are.
    first: u64,
    span: u64,
    samples: Samples,
    /// A drag along a lane: its control, and the frame where it began.
    stroke: Option<(Control, u64)>,
    /// The present frame as last drawn. The view moves to it only when it changes.
    followed: u64,
}

impl Default for TimelinePanel {
    fn default() -> Self {
        TimelinePanel { first: 0, span: 200, samples: Samples::default(), stroke: None, followed: 0 }
    }
}

/// Where frames lie across the panel. Each is a cell, with its own number at the middle.
#[derive(Clone, Copy)]
struct Scale {
    first: u64,
    span: u64,
    across: Rangef,
}

impl Scale {
    fn left_of(self, frame: u64) -> f32 {
        self.across.min + ((frame as f64 - self.first as f64) / self.span as f64) as f32 * self.across.span()
    }

    fn middle_of(self, frame: u64) -> f32 {
        (self.left_of(frame) + self.left_of(frame + 1)) / 2.0
    }

    fn frame_at(self, x: f32) -> u64 {
        let within = ((x - self.across.min) / self.across.span() * self.span as f32).floor();
        self.first.saturating_add_signed((within as i64).clamp(-1, self.span as i64))
    }

    fn cells(self, frames: Range<u64>, row: Rect) -> Rect {
        let left = self.left_of(frames.start);
        Rect::from_x_y_ranges(left..=self.left_of(frames.end).max(left + 1.0), row.y_range()).intersect(row)
    }
}

impl TimelinePanel {
    pub fn show(&mut self, ui: &mut Ui, run: &Run, out: &mut Commands) {
        theme::tool_row(ui, 460.0, |ui| self.tools(ui, run, out));
        let now = run.moment().frame;
        self.follow(now, run, ui);
        let across = ui.available_rect_before_wrap().x_range();
        let across = Rangef::new(across.min + NAME_WIDTH, (across.max - theme::GAP).max(across.min + NAME_WIDTH + 1.0));
        let scale = Scale { first: self.first, span: self.span, across };
        let frames = self.first..=self.first + self.span;
        let deadline = Deadline::after(&*run.host, run.time_for(WORK_PER_PICTURE / 6));
        if run.has_time_for_samples() && !self.samples.update(&run.debugger, &run.watches, frames, deadline) {
            ui.request_repaint();
        }

        ui.spacing_mut().item_spacing.y = 2.0;
        let top = ruler(ui, run, scale, out).top();
        scrolling(ui, |ui| {
            for control in run.program().code.senses.controls.iter() {
                self.lane(ui, run, scale, control, out);
            }
            for watch in 0..run.watches.len() {
                self.plot(ui, run, scale, watch, out);
            }
        });
        let x = scale.middle_of(now);
        let colours = theme::colours(ui);
        if across.contains(x) {
            ui.painter().vline(x, top..=ui.min_rect().bottom(), Stroke::new(1.5, colours.warning));
            let head = vec![pos2(x - 5.0, top), pos2(x + 5.0, top), pos2(x, top + 7.0)];
            ui.painter().add(egui::Shape::convex_polygon(head, colours.warning, Stroke::NONE));
        }
    }

    fn follow(&mut self, now: u64, run: &Run, ui: &Ui) {
        let margin = if ui.input(|input| input.pointer.any_down()) { 0 } else { self.span / 10 };
        if std::mem::replace(&mut self.followed, now) != now {
            self.first = self.first.clamp((now + margin + 1).saturating_sub(self.span), now.saturating_sub(margin));
        }
        if ui.rect_contains_pointer(ui.max_rect()) {
            let sideways = ui.input(|input| input.smooth_scroll_delta.x) / ui.available_width() * self.span as f32;
            self.first = self.first.saturating_add_signed(-sideways.round() as i64);
        }
        self.first = self.first.min(run.debugger.timeline().frames());
    }

    fn zoom(&mut self, span: u64, now: u64) {
        self.span = span.clamp(SPANS.start, SPANS.end);
        self.first = now.saturating_sub(self.span / 2);
    }

    fn tools(&mut self, ui: &mut Ui, run: &Run, out: &mut Commands) {
        let now = run.moment().frame;
        let first = run.debugger.first_frame();
        let last = run.debugger.timeline().frames();
        let mut frame = now;
        ui.label(theme::strong(ui, "Frame"));
        let field = DragValue::new(&mut frame).range(first..=last).speed(0.25).update_while_editing(false);
        let is_typed = ui.add(field).accessible_name("Go to frame").changed();
        ui.weak(format!("of {last}"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if small_button(ui, "+", "Show fewer frames").clicked() {
                self.zoom(self.span / 2, now);
            }
            if small_button(ui, "−", "Show more frames").clicked() {
                self.zoom(self.span * 2, now);
            }
            let undo = ui.add_enabled(run.can_undo_inputs(), egui::Button::new("Undo inputs").small());
            let undo = undo.on_hover_text("Takes back the last edit of a lane, new future or restart");
            if undo.clicked() {
                out.push(RunCommand::UndoInputs.into());
            }
            let fresh = ui.add_enabled(run.debugger.is_in_the_past(), egui::Button::new("New future").small());
            let fresh = fresh.on_hover_text("Drops the inputs after this frame, and plays on from here");
            if fresh.clicked() {
                out.push(RunCommand::NewFuture.into());
            }
            ui.spacing_mut().slider_width = (ui.available_width() - theme::GAP).max(0.0);
            let slider = egui::Slider::new(&mut frame, first..=last).show_value(false).smart_aim(false);
            let is_slid = ui.add(slider).accessible_name("The whole run").changed();
            if (is_typed || is_slid) && frame != now {
                out.push(RunCommand::GoTo(Moment::after(frame)).into());
            }
        });
    }

    fn lane(&mut self, ui: &mut Ui, run: &Run, scale: Scale, control: Control, out: &mut Commands) {
        let timeline = run.debugger.timeline();
        let colours = theme::colours(ui);
        let response = row(ui, scale, LANE_HEIGHT, &control.to_string(), &format!("Lane of {control}"));
        let rect = response.rect;
        ui.painter().rect_filled(scale.cells(1..timeline.frames() + 1, rect), 0, colours.card_shaded);
        for held in timeline.lane(control, scale.first..scale.first + scale.span) {
            ui.painter().rect_filled(scale.cells(held, rect), 2, colours.accent);
        }
        let response = response.on_hover_text("Click or drag to hold or release it");
        let Some(frame) = response.interact_pointer_pos().map(|point| scale.frame_at(point.x).max(1)) else { return };
        let from = self.stroke.filter(|stroke| stroke.0 == control).map_or(frame, |stroke| stroke.1);
        self.stroke = Some((control, from));
        let frames = from.min(frame)..from.max(frame) + 1;
        let held = !timeline.input(from).held.contains(control);
        ui.painter().rect_filled(
            scale.cells(frames.clone(), rect),
            2,
            if held { colours.good } else { colours.canvas },
        );
        if response.clicked() || response.drag_stopped() {
            self.stroke = None;
            out.push(RunCommand::SetControl(control, frames, held).into());
        }
    }

    fn plot(&self, ui: &mut Ui, run: &Run, scale: Scale, index: usize, out: &mut Commands) {
        let watch = &run.watches[index];
        let value = run.sight.values.get(index).cloned().and_then(Result::ok).flatten();
        if matches!(value, Some(Value::Text(_))) {
            return;
        }
        let name =
            watch.expression.split_once("(\"").filter(|parts| !parts.1.contains('(') && parts.1.ends_with("\")"));
        let name = name.map_or(&*watch.expression, |parts| parts.0);
        let shown = format!("{name}\n{}", value.and_then(|value| value.number()).map(short).unwrap_or_default());
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), PLOT_HEIGHT), Sense::hover());
        let rect = name_row(ui, rect, scale, &shown);

        let is_current = self.samples.watches() == run.watches;
        let series = self.samples.series(index).filter(|(_, number)| is_current && number.is_finite());
        let points: Vec<_> = series.map(|(frame, number)| [frame as f64 + 0.5, number]).collect();
        let (low, high) = points.iter().fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it[1]), high.max(it[1])));
        if !points.is_empty() {
            let margin = ((high - low) * 0.12).max(0.5);
            let colours = theme::colours(ui);
            let ends = [scale.first, scale.first + scale.span].map(|frame| frame as f64);
            let bounds = PlotBounds::from_min_max([ends[0], low - margin], [ends[1], high + margin]);
            // Down is down, as in the picture.
            let plot = Plot::new(("plot", index)).invert_y(watch.expression.starts_with("Y position"));
            let plot = plot.min_size(vec2(1.0, 1.0)).width(rect.width()).height(rect.height()).sense(Sense::hover());
            let plot = plot.show_axes(false).show_grid(false).show_background(false).show_x(false).show_y(false);
            let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
            plot.show(&mut ui.new_child(UiBuilder::new().max_rect(rect)), |plot| {
                plot.set_plot_bounds(bounds);
                plot.line(Line::new(name, points).color(colours.good).width(1.5));
            });
            let range = format!("{} to {}", short(low), short(high));
            let corner = pos2(rect.left() - NAME_WIDTH, rect.bottom() + 1.0);
            let font = FontId::proportional(theme::SMALL_TEXT - 1.0);
            ui.painter().text(corner, Align2::LEFT_BOTTOM, range, font, colours.weak);
        }
        let response = ui.interact(rect, ui.scope_id().with(("scrub", index)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, format!("Plot of {watch}")));
        scrub(&response, run, scale, out);
    }
}

fn short(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

/// Writes the name at the left of `whole`, and gives the rest.
fn name_row(ui: &mut Ui, whole: Rect, scale: Scale, name: &str) -> Rect {
    let room = whole.with_max_x(scale.across.min - theme::TIGHT);
    let mut names = ui.new_child(UiBuilder::new().max_rect(room));
    names.spacing_mut().item_spacing.y = 0.0;
    for line in name.lines() {
        names.add(Label::new(RichText::new(line).small()).truncate());
    }
    let rest = Rect::from_x_y_ranges(scale.across, whole.y_range());
    ui.painter().rect_filled(rest, 2, theme::colours(ui).canvas);
    rest
}

fn row(ui: &mut Ui, scale: Scale, height: f32, name: &str, label: &str) -> Response {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let rect = name_row(ui, whole, scale, name);
    let response = ui.interact(rect, ui.scope_id().with(label), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, label));
    response
}

fn scrub(response: &Response, run: &Run, scale: Scale, out: &mut Commands) {
    let frame = response.interact_pointer_pos().map(|point| scale.frame_at(point.x));
    let moment = frame.map(|frame| Moment::after(frame.min(run.debugger.timeline().frames())));
    if let Some(moment) = moment
        && (moment != run.moment() || run.is_running)
    {
        out.push(RunCommand::GoTo(moment).into());
    }
}

fn ruler(ui: &mut Ui, run: &Run, scale: Scale, out: &mut Commands) -> Rect {
    let response = row(ui, scale, RULER_HEIGHT, "", "Ruler");
    let rect = response.rect;
    let colours = theme::colours(ui);
    let painter = ui.painter_at(rect);
    let least_gap = scale.span as f32 * 56.0 / rect.width();
    let mut gaps = (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let gap = gaps.find(|&gap| gap as f32 >= least_gap).unwrap_or(scale.span);
    for frame in (scale.first / gap * gap..scale.first + scale.span).step_by(gap as usize) {
        let x = scale.middle_of(frame);
        let font = FontId::proportional(theme::SMALL_TEXT);
        painter.vline(x, rect.center().y..=rect.bottom(), Stroke::new(1.0, colours.weak));
        painter.text(pos2(x + 3.0, rect.center().y), Align2::LEFT_CENTER, frame, font, colours.weak);
    }
    for (frame, _) in run.debugger.timeline().settings().filter(|set| set.0.abs_diff(scale.first) <= scale.span) {
        painter.circle_filled(pos2(scale.middle_of(frame), rect.bottom() - 3.0), 2.5, colours.keyword);
    }
    scrub(&response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal), run, scale, out);
    rect
}
