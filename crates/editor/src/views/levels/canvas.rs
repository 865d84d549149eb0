//! A level as it starts, drawn by the game's own renderer, to zoom and pan.

use crate::theme::{self, GAP};
use crate::views::pictures::WHOLE_TEXTURE;
use egui::{
    Color32, ColorImage, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui,
    Vec2, vec2,
};
use fastloop_program::{Column, LevelId, Point, Program, Rect as Area, Size};
use fastloop_render::{Picture, Renderer};
use fastloop_runtime::{Game, World};
use std::sync::Arc;

const ZOOMS: std::ops::RangeInclusive<f32> = 0.25..=16.0;
/// A grid with smaller cells than this would hide the level.
const SMALLEST_CELL: f32 = 6.0;

#[derive(Default)]
pub struct Canvas {
    /// `None` until it is fitted to the level.
    camera: Option<Camera>,
    world: Option<World>,
    renderer: Renderer,
    drawn: Option<(Area, TextureHandle)>,
}

#[derive(Clone, Copy)]
pub struct Camera {
    /// Where the level's top left is in the window.
    origin: Pos2,
    pub zoom: f32,
}

impl Camera {
    pub fn pixel(self, point: Pos2) -> Point {
        let pixel = ((point - self.origin) / self.zoom).floor();
        Point::new(pixel.x as i32, pixel.y as i32)
    }

    pub fn rect(self, area: Area) -> Rect {
        let corner = self.origin + vec2(area.left as f32, area.top as f32) * self.zoom;
        Rect::from_min_size(corner, vec2(area.width as f32, area.height as f32) * self.zoom)
    }
}

impl Canvas {
    pub fn fit(&mut self) {
        self.camera = None;
    }

    /// `pans` is whether a drag with the left button moves the view.
    pub fn steer(&mut self, ui: &Ui, response: &Response, Size { width, height }: Size, pans: bool) -> Camera {
        let room = response.rect.shrink(GAP);
        let size = vec2(width as f32, height as f32);
        let camera = self.camera.get_or_insert_with(|| {
            let zoom = (room.size() / size).min_elem().clamp(0.5, *ZOOMS.end());
            let zoom = if zoom > 2.0 { zoom.floor() } else { zoom };
            Camera { origin: (room.center() - size * zoom / 2.0).max(room.min).round(), zoom }
        });
        if response.dragged_by(PointerButton::Middle) || pans && response.dragged() {
            camera.origin += response.drag_delta();
        }
        if let Some(pointer) = response.hover_pos() {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            let zoom = (camera.zoom * pinch * (scroll.y / 200.0).exp()).clamp(*ZOOMS.start(), *ZOOMS.end());
            *camera = Camera {
                origin: pointer - (pointer - camera.origin) * (zoom / camera.zoom) + Vec2::X * scroll.x,
                zoom,
            };
        }
        *camera
    }

    pub fn paint(&mut self, ui: &Ui, room: Rect, camera: Camera, program: &Arc<Program>, level: LevelId, cell: Size) {
        if self.world.as_ref().is_some_and(|world| world.level() != level) {
            self.camera = None;
            ui.ctx().request_repaint();
        }
        let is_current = |world: &World| Arc::ptr_eq(world.game().program(), program) && world.level() == level;
        if !self.world.as_ref().is_some_and(is_current) {
            self.world = Some(World::new(Game::new(program.clone()), level, 0));
            self.drawn = None;
        }
        let Some(world) = &self.world else { return };
        let Point { x: left, y: top } = camera.pixel(room.min);
        let Point { x: right, y: bottom } = camera.pixel(room.max);
        let length = |from: i32, to: i32| {
            to.saturating_sub(from).saturating_add(1).min(ui.input(|it| it.max_texture_side) as i32)
        };
        let area = Area { left, top, width: length(left, right), height: length(top, bottom) };
        self.drawn.take_if(|drawn| drawn.0 != area);
        let (_, texture) = self.drawn.get_or_insert_with(|| {
            let mut picture = Picture::default();
            self.renderer.draw_area(world, area, &mut picture);
            let image =
                ColorImage::from_rgba_premultiplied([area.width as usize, area.height as usize], picture.bytes());
            let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
            (area, ui.ctx().load_texture("level", image, options))
        });
        let painter = ui.painter_at(room);
        let Size { width, height } = program.levels[level].size;
        painter.image(texture.id(), camera.rect(area), WHOLE_TEXTURE, Color32::WHITE);

        let inside = camera.rect(Area { left: 0, top: 0, width, height });
        let margin = (room.size() + (room.center() - inside.center()).abs()).max_elem();
        painter.rect_stroke(
            inside,
            0,
            Stroke::new(margin, theme::colours(ui).canvas.gamma_multiply(0.85)),
            StrokeKind::Outside,
        );
        painter.rect_stroke(inside, 0, Stroke::new(1.0, theme::colours(ui).weak), StrokeKind::Outside);
        let pen = Stroke::new(1.0, Color32::from_rgba_unmultiplied(128, 128, 128, 50));
        if cell.width.min(cell.height) as f32 * camera.zoom >= SMALLEST_CELL {
            for x in (left.max(0) / cell.width * cell.width..right.min(width)).step_by(cell.width as usize) {
                painter.vline(inside.left() + x as f32 * camera.zoom, inside.y_range(), pen);
            }
            for y in (top.max(0) / cell.height * cell.height..bottom.min(height)).step_by(cell.height as usize) {
                painter.hline(inside.x_range(), inside.top() + y as f32 * camera.zoom, pen);
            }
        }
        for hidden in world.instances().filter(|&instance| world.whole(instance, Column::HIDDEN) != 0) {
            let pen = Stroke::new(1.0, theme::colours(ui).warning);
            painter.rect_stroke(camera.rect(world.bounds(hidden)), 0, pen, StrokeKind::Inside);
        }
    }
}
