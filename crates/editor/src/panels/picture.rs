//! The game's picture, with how closely it is looked at and which keys play.

use super::overlays;
use crate::command::{Commands, Inspected, RunCommand};
use crate::editor::{game_has_keys, picture_id};
use crate::keyboard::key_hints;
use crate::run::Run;
use crate::screen::{Placement, Screen, screen_area};
use crate::settings::{self, Overlays, Tab};
use crate::{icons, theme};
use egui::{Align, Frame, Layout, Margin, Panel, PointerButton, Rect, Response, RichText, Sense, Stroke, Ui, Vec2};
use fastloop_program::{Column, LevelId, Rect as Area, Size};
use fastloop_runtime::World;

/// In points for each pixel of the level.
const CLOSEST: f32 = 48.0;
/// The side of the largest part of a level that is drawn at once.
const MOST_PIXELS: i32 = 2048;
/// How far the wheel turns for each step of zoom.
const WHEEL_STEP: f32 = 50.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Zoom {
    #[default]
    Screen,
    Level,
    /// With no `centre` it follows the inspected instance.
    Close {
        scale: f32,
        centre: Option<Vec2>,
    },
}

#[derive(Default)]
pub struct PicturePanel {
    screen: Screen,
    zoom: Zoom,
    /// As last drawn.
    scale: f32,
    wheel: f32,
}

impl PicturePanel {
    /// The run is changed only as a keyboard and a mouse change it, and in the trail that it has ready.
    pub fn show(&mut self, ui: &mut Ui, run: &mut Run, layout: &mut settings::Layout, out: &mut Commands) {
        let switches = &mut layout.overlays;
        let is_exploring = layout.tab == Tab::Explore;
        let colours = theme::colours(ui);
        let has_keys = game_has_keys(ui.ctx());
        let bar = Frame::NONE.inner_margin(Margin::symmetric(theme::GAP as i8, 3));
        Panel::top("picture tools")
            .frame(bar)
            .show(ui, |ui| theme::tool_row(ui, 320.0, |ui| self.tools(ui, run, switches)));
        Panel::bottom("keys").frame(bar).show(ui, |ui| ui.horizontal_wrapped(|ui| keys(ui, run, has_keys, out)));
        if let Some(level) = &run.debugger.timeline().level {
            Panel::bottom("start").frame(bar).show(ui, |ui| ui.horizontal_wrapped(|ui| later_start(ui, level, out)));
        }

        let room = ui.available_rect_before_wrap();
        let response = ui.interact(room, picture_id(), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Game picture"));
        let placement = self.place(run, room.shrink(2.0), ui.pixels_per_point());
        self.scale = placement.scale();
        let painter = ui.painter_at(room);
        painter.rect_filled(room, 0, colours.canvas);
        self.screen.paint(&painter, run.world(), placement);
        let has_trail = switches.trail || run.old_trail.iter().any(|point| run.trail_frames().contains(&point.0));
        if has_trail && run.has_time_for_samples() && !run.update_trail() {
            ui.request_repaint();
        }
        let switches = Overlays { trail: has_trail, ..*switches };
        overlays::paint(&painter.with_clip_rect(placement.frame().intersect(room)), run, placement, switches);
        if has_keys {
            let frame = placement.frame().expand(2.0).intersect(room);
            painter.rect_stroke(frame, 0, Stroke::new(2.0, colours.accent), egui::StrokeKind::Inside);
        }
        if is_exploring {
            overlays::paint_search(&painter, run, placement);
        }
        if let Some(point) = self.use_pointer(&response, run, placement) {
            if is_exploring {
                out.push(RunCommand::MarkSpot(placement.pixel(point)).into());
            } else if let Some(id) = id_at(run.world(), placement, point, run.inspected) {
                out.push(RunCommand::Inspect(Inspected::Instance(id)).into());
            }
        }
    }

    fn tools(&mut self, ui: &mut Ui, run: &Run, switches: &mut Overlays) {
        let state = match (run.is_running, run.debugger.is_in_the_past()) {
            _ if run.world().has_ended() => "Ended",
            (true, true) => "Replaying",
            (true, false) => "Running",
            (false, _) => "Paused",
        };
        ui.label(theme::strong(ui, state));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = theme::TIGHT;
            if icons::button(ui, icons::ZOOM_IN, "Zoom in").clicked() {
                self.zoom_by(2.0, None);
            }
            if icons::button(ui, icons::ZOOM_OUT, "Zoom out").clicked() {
                self.zoom_by(0.5, None);
            }
            for (zoom, icon, name) in
                [(Zoom::Level, icons::FIT, "Whole level"), (Zoom::Screen, icons::SCREEN, "Screen")]
            {
                if icons::tool(ui, icon, name, self.zoom == zoom).clicked() {
                    self.zoom = zoom;
                }
            }
            ui.separator();
            for (is_on, icon, name, help) in [
                (&mut switches.trail, icons::TRAIL, "Trail", "Where the inspected instance has been"),
                (&mut switches.hot_spots, icons::HOT_SPOT, "Hot spots", "The pixel that each position refers to"),
                (&mut switches.masks, icons::MASK, "Masks", "The pixels that can overlap"),
                (&mut switches.hidden, icons::EYE, "Hidden", "Invisible instances, such as detectors"),
            ] {
                *is_on ^= icons::tool(ui, icon, name, *is_on).on_hover_text(help).clicked();
            }
        });
    }

    /// `around` is a point of the level that stays where it is, and the level's point at the centre now.
    fn zoom_by(&mut self, factor: f32, around: Option<(Vec2, Vec2)>) {
        let scale = (self.scale * factor).round().clamp(1.0, CLOSEST);
        let kept = if let Zoom::Close { centre, .. } = self.zoom { centre } else { None };
        let centre = around.map(|(fixed, centre)| fixed + (centre - fixed) * self.scale / scale).or(kept);
        self.zoom = Zoom::Close { scale, centre };
    }

    fn place(&self, run: &Run, room: Rect, pixels_per_point: f32) -> Placement {
        let world = run.world();
        let screen = screen_area(world);
        let Size { width, height } = run.program().levels[world.level()].size;
        match self.zoom {
            Zoom::Screen => Placement::of_screen(world, room, pixels_per_point),
            Zoom::Level => {
                let start = |view: i32, side: i32| (view - MOST_PIXELS / 2).min(side - MOST_PIXELS).max(0);
                let left = start(screen.left, width);
                let top = start(screen.top, height);
                let area = Area { left, top, width: width.clamp(1, MOST_PIXELS), height: height.clamp(1, MOST_PIXELS) };
                Placement::fit(area, room, pixels_per_point)
            }
            Zoom::Close { scale, centre } => {
                let followed = || middle(run.followed().map_or(screen, |it| overlays::in_level(world, it)));
                let scale = (scale * pixels_per_point).round() / pixels_per_point;
                let exact = centre.unwrap_or_else(followed) - room.size() / scale / 2.0;
                let corner = exact.floor();
                let size = (room.size().max(Vec2::ZERO) / scale).ceil() + Vec2::splat(1.0);
                let area =
                    Area { left: corner.x as i32, top: corner.y as i32, width: size.x as i32, height: size.y as i32 };
                let rect = Rect::from_min_size((room.min + (corner - exact) * scale).round(), size * scale);
                Placement { area, rect, screen: None }
            }
        }
    }

    /// Gives the point that was clicked, unless the click was the game's.
    fn use_pointer(&mut self, response: &Response, run: &mut Run, placement: Placement) -> Option<egui::Pos2> {
        if response.is_pointer_button_down_on() || response.clicked() {
            response.request_focus();
        }
        let senses = run.program().code.senses;
        let mouse = [fastloop_program::Control::LEFT_MOUSE, fastloop_program::Control::RIGHT_MOUSE];
        let game_has_mouse = run.is_running && mouse.iter().any(|&button| senses.controls.contains(button));
        if game_has_mouse {
            run.keyboard.hear_mouse(response);
        }
        let point = response.hover_pos().or(response.interact_pointer_pos())?;
        run.pointer = placement.screen_pixel(point, run.world());
        let in_level = |point: egui::Pos2| {
            (point - placement.rect.min) / self.scale + Vec2::new(placement.area.left as f32, placement.area.top as f32)
        };
        let under_pointer = in_level(point);
        let centre = in_level(response.rect.center());
        self.wheel += response.ctx.input(|input| input.smooth_scroll_delta.y);
        if self.wheel.abs() >= WHEEL_STEP {
            let factor = if std::mem::take(&mut self.wheel) > 0.0 { 1.5 } else { 0.65 };
            self.zoom_by(factor, Some((under_pointer, centre)));
            response.ctx.request_repaint();
        }
        if game_has_mouse {
            return None;
        }
        if let Zoom::Close { scale, .. } = self.zoom
            && response.dragged()
        {
            self.zoom = Zoom::Close { scale, centre: Some(centre - response.drag_delta() / self.scale) };
        }
        let pixel = placement.pixel(point);

        if !run.is_running {
            overlays::caption(
                &response.ctx.layer_painter(response.layer_id),
                response.rect,
                format!("{}, {}", pixel.x, pixel.y),
            );
        }
        if response.clicked_by(PointerButton::Primary) { Some(point) } else { None }
    }
}

fn middle(area: Area) -> Vec2 {
    Vec2::new(area.left as f32 + area.width as f32 / 2.0, area.top as f32 + area.height as f32 / 2.0)
}

/// The smallest instance at that point, or the next after the inspected one, so that clicks go through a pile.
fn id_at(world: &World, placement: Placement, point: egui::Pos2, inspected: Inspected) -> Option<i32> {
    let under = world
        .instances()
        .filter(|&it| world.bounds(it).meets(Area::pixel(placement.for_instance(world, it).pixel(point))));
    let mut pile: Vec<_> = under.map(|it| (world.bounds(it), world.whole(it, Column::ID))).collect();
    pile.sort_by_key(|(area, id)| (i64::from(area.width) * i64::from(area.height), *id));
    let next = pile.iter().position(|&(_, id)| Inspected::Instance(id) == inspected).map_or(0, |at| at + 1);
    pile.get(next).or(pile.first()).map(|&(_, id)| id)
}

/// For a run that began in another level than the first.
fn later_start(ui: &mut Ui, level: &str, out: &mut Commands) {
    ui.weak(format!("Restart goes back to {}.", crate::words::shortened(level)));
    if ui.link("Play from the beginning").clicked() {
        out.push(RunCommand::StartLevel(LevelId::FIRST, None).into());
    }
}

/// Which keys play or, while paused, the controls to latch.
fn keys(ui: &mut Ui, run: &Run, has_keys: bool, out: &mut Commands) {
    let controls = run.program().code.senses.controls;
    if run.world().has_ended() {
        ui.label("The game has ended, by “end game”, or by “next level” in the last level.");
        if ui.link("Play again").clicked() {
            out.push(RunCommand::StartLevel(LevelId::FIRST, None).into());
        }
    } else if controls.is_empty() {
        ui.weak("This game reads no keys.");
    } else if !run.is_running || !run.latched.is_empty() {
        ui.weak("Hold while stepping:");
        for control in controls.iter() {
            let mut is_held = run.latched.contains(control);
            if ui.checkbox(&mut is_held, control.to_string()).accessible_name(format!("Hold {control}")).changed() {
                out.push(RunCommand::Latch(control, is_held).into());
            }
        }
    } else if !has_keys {
        ui.label(RichText::new("Click the picture to give the game your keys.").color(theme::colours(ui).warning));
    } else {
        ui.label(if run.debugger.is_in_the_past() { "Take over with" } else { "Play with" });
        for hint in key_hints(run.program(), &crate::KeyCaps::known(ui.ctx())) {
            let chip = theme::strong(ui, format!(" {hint} ")).background_color(theme::colours(ui).control);
            ui.add(egui::Label::new(chip).extend());
        }
        ui.weak("F5 pauses");
    }
}
