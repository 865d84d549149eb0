//! Zooming and panning the stage.

use super::Scene;
use crate::icons;
use crate::views::previews::extent;
use egui::{PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2};
use fastloop_program::{Point, Rect as Area};

const ZOOMS: std::ops::RangeInclusive<f32> = 0.02..=64.0;
/// Round a picture that is fitted, for the handles of its mask.
const MARGIN: f32 = 28.0;
const LARGEST_FIT: f32 = 24.0;
/// No pixel is further off than this, wherever the pointer goes.
const FARTHEST: f32 = 8000.0;

#[derive(Default)]
pub struct Camera {
    /// The zoom, and the place in the picture that is in the middle. `None` keeps the picture fitted.
    chosen: Option<(f32, Vec2)>,
    shown: (f32, Vec2),
    thing: String,
}

/// Between the thing's picture and the window.
#[derive(Clone, Copy)]
pub struct Lens {
    origin: Pos2,
    pub zoom: f32,
}

fn vector(point: Point) -> Vec2 {
    vec2(point.x as f32, point.y as f32)
}

impl Lens {
    /// Of that pixel's top left.
    pub fn corner(self, point: Point) -> Pos2 {
        self.origin + vector(point) * self.zoom
    }

    pub fn middle(self, pixel: Point) -> Pos2 {
        self.corner(pixel) + Vec2::splat(self.zoom / 2.0)
    }

    pub fn rect(self, area: Area) -> Rect {
        Rect::from_min_size(self.corner(area.corner()), extent(area.size()) * self.zoom)
    }

    pub fn exact(self, at: Pos2) -> Vec2 {
        ((at - self.origin) / self.zoom).clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST))
    }

    pub fn pixel(self, at: Pos2) -> Point {
        let pixel = self.exact(at).floor();
        Point::new(pixel.x as i32, pixel.y as i32)
    }

    /// The nearest corner between pixels.
    pub fn edge(self, at: Pos2) -> Point {
        self.pixel(at + Vec2::splat(self.zoom / 2.0))
    }
}

/// All the frames of the animation, and the mask.
fn fitted(scene: &Scene<'_>, room: Rect) -> (f32, Vec2) {
    let plain = Lens { origin: Pos2::ZERO, zoom: 1.0 };
    let stills = scene.at.iter().flat_map(|&(clip, _)| &scene.sprite.art.clips[clip].stills);
    let areas = stills.map(|still| still.place).chain([scene.sprite.body()]);
    let all = areas.fold(plain.rect(scene.place), |all, area| all.union(plain.rect(area)));
    let zoom = (room.shrink(MARGIN).size() / all.size()).min_elem().clamp(*ZOOMS.start(), LARGEST_FIT);
    (if zoom > 2.0 { zoom.floor() } else { zoom }, all.center().to_vec2())
}

impl Camera {
    pub fn buttons(&mut self, ui: &mut Ui) {
        for (icon, name, factor) in [(icons::ZOOM_OUT, "Zoom out", 0.5), (icons::ZOOM_IN, "Zoom in", 2.0)] {
            if icons::button(ui, icon, name)
                .on_hover_text("Or turn the wheel. The middle button drags the view")
                .clicked()
            {
                self.chosen = Some(((self.shown.0 * factor).clamp(*ZOOMS.start(), *ZOOMS.end()), self.shown.1));
            }
        }
        if icons::button(ui, icons::FIT, "Fit the picture").clicked() {
            self.chosen = None;
        }
    }

    pub(super) fn steer(&mut self, ui: &Ui, response: &Response, scene: &Scene<'_>) -> Lens {
        if self.thing != scene.sprite.name {
            (self.thing, self.chosen) = (scene.sprite.name.to_owned(), None);
        }
        let (mut zoom, mut middle) = self.chosen.unwrap_or_else(|| fitted(scene, response.rect));
        let before = (zoom, middle);
        if response.dragged_by(PointerButton::Middle) {
            middle -= response.drag_delta() / zoom;
        }
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
        if let Some(pointer) = response.hover_pos().filter(|_| scroll != Vec2::ZERO || pinch != 1.0) {
            let new = (zoom * pinch * (scroll.y / 200.0).exp()).clamp(*ZOOMS.start(), *ZOOMS.end());
            middle += (pointer - response.rect.center()) * (1.0 / zoom - 1.0 / new) - Vec2::X * scroll.x / new;
            zoom = new;
        }
        self.shown = (zoom, middle);
        if self.shown != before {
            self.chosen = Some(self.shown);
        }
        Lens { origin: (response.rect.center() - middle * zoom).round(), zoom }
    }
}
