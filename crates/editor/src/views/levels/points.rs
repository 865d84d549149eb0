//! Dragging, adding and removing the points of a path or of a polygon.

use super::camera::{Camera, nearest_pixel, snapped, spot_of};
use super::selection::reworked;
use super::tools::Tool;
use super::{LevelsView, Scene, Work};
use crate::theme;
use crate::views::spot;
use egui::{CursorIcon, Id, Pos2, Rect, Shape, Stroke, Ui, Vec2};
use fastloop_program::{Point, Size};

const RADIUS: f32 = 5.0;
/// A shorter leg has no room for the handle that adds a point.
const SHORTEST_LEG: f32 = 30.0;

pub struct Points<'a> {
    /// What a screen reader calls each, before its number.
    pub name: &'a str,
    pub points: &'a [Point],
    /// Its 0, 0 is the points'.
    pub camera: Camera,
    /// A path starts at 0, 0, which cannot be dragged. A polygon has just its points.
    pub is_path: bool,
    pub is_closed: bool,
    pub step: Size,
}

impl Points<'_> {
    /// Gives the new points, once one has been let go.
    pub fn show(&self, ui: &Ui, room: Rect) -> Option<Vec<Point>> {
        let (painter, colours) = (ui.painter_at(room), theme::colours(ui));
        let in_window = |point: Point| self.camera.point(spot_of(point));
        let to_point = |pointer: Pos2| snapped(nearest_pixel(self.camera.spot(pointer)), self.step);
        // Each has its place among the points, and whether it is a new one.
        let mut handles =
            Vec::from_iter(self.points.iter().enumerate().map(|(index, &it)| (index, false, in_window(it))));
        let stops = self.stops(self.points);
        for (index, leg) in stops.windows(2).enumerate().filter(|(_, leg)| leg[0].distance(leg[1]) > SHORTEST_LEG) {
            handles.push((index + usize::from(!self.is_path), true, leg[0].lerp(leg[1], 0.5)));
        }
        if let [.., before, last] = stops[..]
            && !self.is_closed
        {
            let onward = if before == last { Vec2::X } else { (last - before).normalized() };
            handles.push((self.points.len(), true, last + onward * SHORTEST_LEG * 0.8));
        }
        let (mut changed, mut is_done) = (self.points.to_vec(), false);
        for &(index, is_new, at) in handles.iter().filter(|handle| room.contains(handle.2)) {
            let name = || format!("{}{} {}", if is_new { "New " } else { "" }, self.name, index + 1);
            let response = spot(ui, Rect::from_center_size(at, Vec2::splat(2.6 * RADIUS)), Id::unique(name()), name);
            let response = response.on_hover_cursor(CursorIcon::Grab);
            let is_held = response.dragged() || response.drag_stopped() || is_new && response.clicked();
            let least = if self.is_path { 1 } else { 3 };
            if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_held) {
                changed.splice(index..index + usize::from(!is_new), [to_point(pointer)]);
                is_done = !response.dragged();
            } else if !is_new && (response.secondary_clicked() || response.double_clicked()) && changed.len() > least {
                changed.remove(index);
                is_done = true;
            }
        }
        painter.add(Shape::line(self.stops(&changed), Stroke::new(2.0, colours.warning)));
        for &(_, _, at) in handles.iter().filter(|handle| handle.1 && changed == self.points) {
            painter.circle(at, RADIUS, colours.canvas, Stroke::new(1.0, colours.warning));
            for way in [Vec2::X, Vec2::Y] {
                painter.line_segment([at - way * 3.0, at + way * 3.0], Stroke::new(1.0, colours.warning));
            }
        }
        for &point in &changed {
            painter.circle(in_window(point), RADIUS, colours.warning, Stroke::new(1.0, colours.on_accent));
        }
        (is_done && changed != self.points).then_some(changed)
    }

    /// Where its line goes, in the window.
    fn stops(&self, points: &[Point]) -> Vec<Pos2> {
        let mut stops = Vec::from_iter(self.is_path.then_some(Point::ZERO).into_iter().chain(points.iter().copied()));
        stops.extend(stops.first().copied().filter(|_| self.is_closed));
        stops.into_iter().map(|point| self.camera.point(spot_of(point))).collect()
    }
}

impl LevelsView {
    pub(super) fn has_path(&self, scene: &Scene) -> bool {
        self.selection.pieces.len() == 1 && self.selection.of(scene).all(|piece| piece.path.is_some())
    }

    pub(super) fn drag_path(&mut self, ui: &Ui, room: Rect, camera: Camera, work: &mut Work<'_, '_>) {
        let scene = &*work.scene;
        let follower = self.selection.of(scene).next().filter(|_| self.has_path(scene) && self.tool != Tool::Play);
        let Some((piece, path)) = follower.and_then(|piece| Some((piece, piece.path.as_ref()?))) else { return };
        let start = camera.shifted(scene.shift(piece.plane.parallax)).point(piece.bounds().center());
        let (camera, step) = (Camera::new(start, camera.zoom), self.snap(scene));
        let points =
            Points { name: "Path point", points: &path.points, camera, is_path: true, is_closed: path.loops, step };
        let Some(points) = points.show(ui, room) else { return };
        let rework = reworked(&work.level, work.scene, [piece].into_iter(), |_, item| match points[..] {
            [only] if !path.is_listed => {
                item.set_value("path across", Some(only.x.to_string()));
                item.set_value("path down", Some(only.y.to_string()));
            }
            _ => {
                let pairs = Vec::from_iter(points.iter().map(|point| format!("{},{}", point.x, point.y)));
                item.set_value("path points", Some(fastloop_syntax::quote(&pairs.join(" "))));
                item.set_value("path across", None);
                item.set_value("path down", None);
            }
        });
        work.commit(rework);
    }
}
