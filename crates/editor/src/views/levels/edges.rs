//! The handles around a level that resize it, and the rectangle of the screen.

use super::camera::{Camera, nearest_pixel, snapped, spot_of};
use super::canvas::{corners_of, outline};
use super::pieces::Source;
use super::selection::{common_multiple, move_tiles, moved, say};
use super::{LevelsView, Scene, Work};
use crate::theme;
use crate::views::spot;
use egui::{CursorIcon, Id, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use fastloop_program::limits::LEVEL_SIDE;
use fastloop_program::{Point, Rect as Area, Size};

const GRIP: Vec2 = vec2(8.0, 36.0);
/// Each with its axis, and whether it is the far one along that.
const EDGES: [(&str, usize, bool); 4] =
    [("Right edge", 0, true), ("Bottom edge", 1, true), ("Left edge", 0, false), ("Top edge", 1, false)];

impl LevelsView {
    pub(super) fn drag_edges(&mut self, ui: &Ui, room: Rect, camera: Camera, work: &mut Work<'_, '_>) {
        let (painter, colours) = (ui.painter_at(room), theme::colours(ui));
        let size = work.scene.size;
        let inside = camera.rect(Area::new(Point::ZERO, size));
        // A map's things cannot be moved along.
        let count = if work.level.maps.is_empty() { EDGES.len() } else { 0 };
        for &(name, axis, is_far) in &EDGES[..count] {
            let mut middle = inside.intersect(room).center();
            middle[axis] = if is_far { inside.max[axis] + GRIP.x } else { inside.min[axis] - GRIP.x };
            let grip = Rect::from_center_size(middle, if axis == 0 { GRIP } else { GRIP.yx() });
            if !room.intersects(grip) || !room.intersects(inside) {
                continue;
            }
            let response = spot(ui, grip.expand(2.0).intersect(room), Id::unique(name), || name.to_owned());
            let cursor = if axis == 0 { CursorIcon::ResizeHorizontal } else { CursorIcon::ResizeVertical };
            let response = response.on_hover_cursor(cursor).on_hover_text("Drag to resize the level");
            painter.rect_filled(grip.shrink(1.0), 3, if response.hovered() { colours.accent } else { colours.weak });
            let is_held = response.dragged() || response.drag_stopped();
            let Some(pointer) = response.interact_pointer_pos().filter(|_| is_held) else { continue };

            let step = work.scene.sheets.iter().map(|sheet| sheet.tileset.size).fold(work.scene.grid, common_multiple);
            let way = nearest_pixel(((pointer - middle) / camera.zoom).to_pos2());
            let (mut corner, mut end) = ([0, 0], [size.width, size.height]);
            let to = snapped(if is_far { Point::new(size.width, size.height) + way } else { way }, step);
            let (to, least) = ([to.x, to.y][axis], [step.width, step.height][axis].min(end[axis]));
            if is_far {
                end[axis] = to.clamp(least, LEVEL_SIDE);
            } else if (end[axis] - LEVEL_SIDE..end[axis]).contains(&to) {
                corner[axis] = to;
            }
            let area = Area { left: corner[0], top: corner[1], width: end[0] - corner[0], height: end[1] - corner[1] };
            outline(&painter, colours, corners_of(camera.rect(area)));
            say(ui, &painter, Some(pointer), format!("{} × {}", area.width, area.height));
            if response.drag_stopped() {
                self.resize(work, area);
            }
        }
    }

    /// That area becomes the level, so all in it moves if its corner is another.
    fn resize(&mut self, work: &mut Work<'_, '_>, area: Area) {
        let by = -area.corner();
        let share =
            |(across, down): (f64, f64)| Point::new((f64::from(by.x) * across) as i32, (f64::from(by.y) * down) as i32);
        let mut rework = moved(work, work.scene.pieces.iter(), |piece| match piece.source {
            Source::Cell(..) => by,
            _ => share(piece.plane.parallax),
        });
        for index in (0..work.scene.sheets.len()).filter(|_| by != Point::ZERO) {
            let sheet = &work.scene.sheets[index];
            let all = Area::new(Point::ZERO, sheet.grid().size());
            let by = snapped(share(work.scene.layers[sheet.layer].parallax), sheet.tileset.size);
            move_tiles(work.scene, &[(index, all)], by, false);
        }
        rework.size = Some(area.size());
        self.selection.clear();
        self.camera = self.camera.map(|camera| camera.shifted(area.corner()));
        work.scene.view = work.scene.view + by;
        work.commit(rework);
    }

    /// Layers with parallax show as they would with the screen there.
    pub(super) fn drag_screen(&mut self, ui: &Ui, room: Rect, camera: Camera, scene: &mut Scene) {
        let Size { width, height } = scene.cast.program.screen;
        if self.hides_screen || scene.size == Size::new(width, height) {
            return;
        }
        let (painter, colours) = (ui.painter_at(room), theme::colours(ui));
        let screen = camera.rect(Area::new(scene.view, Size::new(width, height)));
        painter.rect_stroke(screen, 0, Stroke::new(1.5, colours.good), StrokeKind::Inside);
        let words = painter.layout_no_wrap("Screen".into(), theme::bold(ui, theme::SMALL_TEXT), colours.on_accent);
        let size = words.size() + vec2(12.0, 4.0);
        // It stays in reach when the screen itself is out of view.
        let corner = (screen.min - Vec2::Y * size.y).min(room.max - size).max(room.min);
        let tab = Rect::from_min_size(corner, size);
        let response = spot(ui, tab, Id::unique("screen"), || "Screen".to_owned()).on_hover_cursor(CursorIcon::Move);
        let response = response.on_hover_text("What the player sees. Drag it to try the parallax");
        painter.rect_filled(tab, 2, colours.good);
        painter.galley(tab.min + vec2(6.0, 2.0), words, colours.on_accent);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            let to = camera.spot(pointer + vec2(-size.x, size.y) / 2.0);
            if to != spot_of(scene.view) {
                scene.move_view(nearest_pixel(to));
                ui.ctx().request_repaint();
            }
        }
    }
}
