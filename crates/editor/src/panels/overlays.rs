//! What the debugger draws over the game's picture.

use crate::run::{Quest, Run};
use crate::screen::Placement;
use crate::settings::Overlays;
use crate::theme::{self, DARK};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use fastloop_program::{BackdropKind, Column, Paint, Point, Rect as Area};
use fastloop_runtime::{Instance, World};

// The game's colours are its own in either theme, so these are bright, and lines have a dark edge.
const MASK: Color32 = Color32::from_rgba_unmultiplied_const(255, 64, 200, 120);
const BACKDROP_MASK: Color32 = Color32::from_rgba_unmultiplied_const(64, 220, 255, 90);
const GRID: Color32 = Color32::from_rgba_unmultiplied_const(128, 128, 128, 50);
const EDGE: Color32 = Color32::from_black_alpha(170);
const MET: Color32 = Color32::from_rgb(255, 32, 32);
/// Past these, a mark on each would only hide the picture.
const MOST_MARKS: usize = 2000;
const MOST_MASK_PIXELS: i64 = 400_000;
const LEAST_SCALE_FOR_GRID: f32 = 8.0;

/// An instance's box in level pixels, also if it is fixed to the screen.
pub fn in_level(world: &World, instance: Instance) -> Area {
    let is_fixed = world.program().objects[instance.object].fixed_to_screen;
    world.bounds(instance).moved(if is_fixed { world.view() } else { Point::ZERO })
}

pub fn paint(painter: &Painter, run: &Run, placement: Placement, switches: Overlays) {
    let world = run.world();
    let mut canvas = Canvas { painter, placement, world, mask_pixels_left: MOST_MASK_PIXELS };
    if placement.scale() >= LEAST_SCALE_FOR_GRID {
        canvas.grid();
    }
    if switches.masks {
        canvas.backdrop_masks();
    }
    let in_view = |instance: &Instance| world.bounds(*instance).meets(placement.for_instance(world, *instance).area);
    for instance in world.instances().filter(in_view).take(MOST_MARKS) {
        let object = &world.program().objects[instance.object];
        if switches.masks {
            canvas.mask(instance, MASK);
        } else if switches.hidden && world.whole(instance, Column::HIDDEN) != 0 && !object.is_text {
            let Paint::Shape { colour, .. } = object.look.paint else { continue };
            let is_thin = object.look.width.min(object.look.height) <= 2;
            canvas.mask(instance, theme::rgb(colour).gamma_multiply(if is_thin { 1.0 } else { 0.35 }));
        }
        if switches.hot_spots {
            canvas.hot_spot(instance);
        }
    }
    let mut legend = if switches.trail { canvas.trails(run) } else { Vec::new() };
    if !run.is_running
        && !run.moment().is_mid_frame()
        && let Some(instance) = run.inspected_instance()
    {
        canvas.outline_instance(instance, Color32::WHITE);
    }
    for &instance in run.sight.picked.iter().filter(|it| in_view(it)).take(MOST_MARKS) {
        canvas.outline_instance(instance, DARK.warning);
    }
    if !run.is_running && run.world().frame() == 0 && run.moment().frame > 0 {
        // The frame's tests were made in the level that has gone.
        legend.push("This frame ended its level. The new one's events run on the next".to_owned());
    } else if let Some(overlap) = &run.sight.overlap {
        for &area in &overlap.tested {
            canvas.outline(area, DARK.accent);
        }
        for &pixel in overlap.pixels.iter().take(MOST_MASK_PIXELS as usize) {
            painter.rect_filled(placement.rect_of(Area::pixel(pixel)), 0, MET);
        }
        legend.push(match overlap.pixels.len() {
            0 => "Overlap test: no pixels met".to_owned(),
            1 => "Overlap test: 1 pixel met".to_owned(),
            count => format!("Overlap test: {count} pixels met"),
        });
    }
    // Games keep their scores at the top.
    if !legend.is_empty() {
        label(painter, painter.clip_rect().left_bottom() + vec2(6.0, -6.0), Align2::LEFT_BOTTOM, legend.join("\n"));
    }
}

/// The spot that is asked about, and everywhere that the search has been.
pub fn paint_search(painter: &Painter, run: &Run, placement: Placement) {
    let painter = painter.with_clip_rect(placement.frame());
    if let Some(Quest { shade, .. }) = &run.quest
        && shade.level == run.world().level()
        && let Some(texture) = &shade.texture
    {
        painter.image(texture.id(), placement.rect_of(shade.area), crate::screen::WHOLE_TEXTURE, Color32::WHITE);
    }
    if let Some(centre) = run.spot.map(|pixel| placement.centre(pixel)) {
        painter.circle_stroke(centre, 7.0, Stroke::new(4.0, EDGE));
        painter.circle_stroke(centre, 7.0, Stroke::new(2.0, Color32::WHITE));
        painter.circle_filled(centre, 2.0, MET);
    }
}

/// A line of text in the bottom right corner of `room`.
pub fn caption(painter: &Painter, room: Rect, text: String) {
    label(painter, room.right_bottom() - vec2(10.0, 8.0), Align2::RIGHT_BOTTOM, text);
}

fn label(painter: &Painter, at: Pos2, anchor: Align2, text: String) {
    let galley = painter.layout_no_wrap(text, FontId::proportional(theme::BODY_TEXT), Color32::WHITE);
    let rect = anchor.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand(3.0), theme::RADIUS, EDGE);
    painter.galley(rect.min, galley, Color32::WHITE);
}

struct Canvas<'a> {
    painter: &'a Painter,
    placement: Placement,
    world: &'a World,
    mask_pixels_left: i64,
}

impl Canvas<'_> {
    fn fill(&self, area: Area, colour: Color32) {
        self.painter.rect_filled(self.placement.rect_of(area), 0, colour);
    }

    fn outline(&self, area: Area, colour: Color32) {
        self.stroke(self.placement.rect_of(area), colour);
    }

    fn outline_instance(&self, instance: Instance, colour: Color32) {
        self.stroke(self.placement.for_instance(self.world, instance).rect_of(self.world.bounds(instance)), colour);
    }

    fn stroke(&self, rect: Rect, colour: Color32) {
        self.painter.rect_stroke(rect, 0, Stroke::new(2.5, EDGE), StrokeKind::Outside);
        self.painter.rect_stroke(rect, 0, Stroke::new(1.5, colour), StrokeKind::Outside);
    }

    fn grid(&self) {
        let Placement { area, rect, .. } = self.placement;
        let scale = self.placement.scale();
        let line = Stroke::new(1.0, GRID);
        for x in 0..area.width {
            self.painter.vline(rect.left() + x as f32 * scale, rect.y_range(), line);
        }
        for y in 0..area.height {
            self.painter.hline(rect.x_range(), rect.top() + y as f32 * scale, line);
        }
    }

    /// Whether there is time left to go through that many pixels.
    fn affords(&mut self, area: Area) -> bool {
        self.mask_pixels_left -= i64::from(area.width) * i64::from(area.height);
        self.mask_pixels_left >= 0
    }

    fn mask(&mut self, instance: Instance, colour: Color32) {
        let own = self.world.bounds(instance);
        let placement = self.placement.for_instance(self.world, instance);
        if !self.affords(own) {
            return self.outline_instance(instance, colour);
        }
        for y in 0..own.height {
            let is_solid = |x: &i32| self.world.covers(instance, own.corner() + Point::new(*x, y));
            let mut x = 0;
            while let Some(start) = (x..own.width).find(is_solid) {
                x = (start..own.width).find(|x| !is_solid(x)).unwrap_or(own.width);
                let run = Area { width: x - start, height: 1, ..own.moved(Point::new(start, y)) };
                self.painter.rect_filled(placement.rect_of(run), 0, colour);
            }
        }
    }

    fn backdrop_masks(&mut self) {
        let world = self.world;
        let mut near = Vec::new();
        world.game().stage(world.level()).near(self.placement.area, |index| near.push(index));
        for index in near {
            let placed = &world.program().levels[world.level()].backdrops[index as usize];
            let backdrop = &world.program().backdrops[placed.backdrop];
            let area = placed.rect();
            if backdrop.kind == BackdropKind::Scenery {
                continue;
            }
            if backdrop.look.is_box() {
                self.fill(area, BACKDROP_MASK);
            } else if !self.affords(area) {
                self.outline(area, BACKDROP_MASK);
            } else {
                for y in 0..area.height {
                    backdrop.look.solid_runs(placed.size, y, 0..area.width, |run, _| {
                        let width = run.end - run.start;
                        self.fill(Area { width, height: 1, ..area.moved(Point::new(run.start, y)) }, BACKDROP_MASK);
                    });
                }
            }
        }
    }

    fn hot_spot(&self, instance: Instance) {
        let centre = self.placement.for_instance(self.world, instance).centre(self.world.position(instance));
        for stroke in [Stroke::new(3.0, EDGE), Stroke::new(1.0, Color32::WHITE)] {
            for arm in [vec2(5.0, 0.0), vec2(0.0, 5.0)] {
                self.painter.line_segment([centre - arm, centre + arm], stroke);
            }
        }
    }

    /// Through the middle of the instance: dashed for the trail from before an edit, dotted for the present one.
    /// Gives the words that explain them.
    fn trails(&self, run: &Run) -> Vec<String> {
        let Some(instance) = run.followed() else { return Vec::new() };
        let to_middle = self.placement.rect_of(self.world.bounds(instance)).center()
            - self.placement.point(self.world.position(instance));
        let frames = run.trail_frames();
        let points = |trail: &mut dyn Iterator<Item = (u64, Point)>| {
            let shown = trail.filter(|point| frames.contains(&point.0));
            let mut points: Vec<_> = shown.map(|(_, pixel)| self.placement.point(pixel) + to_middle).collect();
            // A leap far off the picture would be cut into countless dashes.
            points.retain(|point| self.painter.clip_rect().expand(2000.0).contains(*point));
            points.dedup();
            points
        };
        let old = points(&mut run.old_trail.iter().copied());
        let new = points(&mut run.trail.trail());
        let mut legend = Vec::new();
        if new.len() > 1 {
            let name = &self.world.program().objects[instance.object].name;
            legend.push(format!("Orange: the trail of {}", crate::words::shortened(name)));
        }
        if old.len() > 1 && old != new {
            self.painter.line(old.clone(), Stroke::new(3.0, EDGE));
            self.painter.extend(Shape::dashed_line(&old, Stroke::new(1.5, Color32::WHITE), 4.0, 4.0));
            legend.push("Dashed: before the edit".to_owned());
        }
        for pair in new.windows(2) {
            self.painter.line_segment([pair[0], pair[1]], Stroke::new(1.0, DARK.warning));
        }
        for &point in &new {
            self.painter.circle(point, 2.0, DARK.warning, Stroke::new(0.5, EDGE));
        }
        legend
    }
}
