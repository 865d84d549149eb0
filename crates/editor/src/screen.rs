//! A world's picture on the window, with crisp pixels.

use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};
use fastloop_program::{Point, Rect as Area};
use fastloop_render::{Picture, Renderer};
use fastloop_runtime::World;

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// Where a part of the level lies in the window.
#[derive(Clone, Copy)]
pub struct Placement {
    pub area: Area,
    pub rect: Rect,
}

impl Placement {
    /// As large as fits in `room`. From twice its size on, each pixel gets a whole number of the monitor's.
    pub fn fit(area: Area, room: Rect, pixels_per_point: f32) -> Placement {
        let size = vec2(area.width as f32, area.height as f32);
        let most = (room.size() * pixels_per_point / size).min_elem().max(0.01);
        let scale = if most >= 2.0 { most.floor() } else { most };
        let corner = ((room.center().to_vec2() * pixels_per_point) - size * scale / 2.0).round() / pixels_per_point;
        Placement { area, rect: Rect::from_min_size(corner.to_pos2(), size * scale / pixels_per_point) }
    }

    /// Points for each pixel of the level.
    pub fn scale(self) -> f32 {
        self.rect.width() / self.area.width as f32
    }

    /// The top left of a pixel of the level.
    pub fn point(self, Point { x, y }: Point) -> Pos2 {
        let from_corner = vec2(x.saturating_sub(self.area.left) as f32, y.saturating_sub(self.area.top) as f32);
        self.rect.min + from_corner * self.scale()
    }

    pub fn centre(self, pixel: Point) -> Pos2 {
        self.point(pixel) + Vec2::splat(self.scale() / 2.0)
    }

    pub fn rect_of(self, area: Area) -> Rect {
        let size = vec2(area.width as f32, area.height as f32) * self.scale();
        Rect::from_min_size(self.point(area.corner()), size)
    }

    /// The pixel of the level that is under `point`.
    pub fn pixel(self, point: Pos2) -> Point {
        let from_corner = ((point - self.rect.min) / self.scale()).floor();
        Point::new(
            self.area.left.saturating_add(from_corner.x as i32),
            self.area.top.saturating_add(from_corner.y as i32),
        )
    }

    /// The pixel of the game's screen that is nearest to `point`.
    pub fn screen_pixel(self, point: Pos2, world: &World) -> Point {
        let Point { x, y } = self.pixel(point);
        let screen = screen_area(world);
        let within = |at: i32, start: i32, length: i32| at.saturating_sub(start).clamp(0, length - 1);
        Point::new(within(x, screen.left, screen.width), within(y, screen.top, screen.height))
    }
}

/// The part of the level that the player sees.
pub fn screen_area(world: &World) -> Area {
    Area::new(world.view(), world.program().screen)
}

#[derive(Default)]
pub struct Screen {
    renderer: Renderer,
    picture: Picture,
    texture: Option<TextureHandle>,
    /// Where it was last painted.
    rect: Option<Rect>,
}

impl Screen {
    pub fn paint(&mut self, painter: &egui::Painter, world: &World, placement: Placement) {
        let largest = painter.ctx().input(|input| input.max_texture_side) as i32;
        let Area { width, height, .. } = placement.area;
        let area = Area { width: width.min(largest), height: height.min(largest), ..placement.area };
        self.renderer.draw_area(world, area, &mut self.picture);
        let size = [self.picture.width as usize, self.picture.height as usize];
        let mut image = ColorImage::from_rgba_premultiplied(size, self.picture.bytes());
        let magnified = placement.scale() * painter.pixels_per_point();
        if magnified > 1.01 && magnified < 1.99 && area.width.max(area.height) <= largest / 2 {
            image = doubled(&image);
        }
        // Shrunk, a picture would lose its thin lines without smoothing.
        let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
        match &mut self.texture {
            Some(texture) => texture.set(image, options),
            None => self.texture = Some(painter.ctx().load_texture("game", image, options)),
        }

        self.rect = Some(placement.rect_of(area));
        self.paint_again(painter);
    }

    /// The last picture, if there was one.
    pub fn paint_again(&self, painter: &egui::Painter) {
        if let (Some(texture), Some(rect)) = (&self.texture, self.rect) {
            painter.image(texture.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
        }
    }
}

/// Between one and two times its size, a picture's pixels would be uneven. Shrunk from double, they are even and sharp.
fn doubled(image: &ColorImage) -> ColorImage {
    let mut pixels = Vec::with_capacity(image.pixels().len() * 4);
    for row in image.pixels().chunks(image.width()) {
        let start = pixels.len();
        pixels.extend(row.iter().flat_map(|&pixel| [pixel; 2]));
        pixels.extend_from_within(start..);
    }
    ColorImage::new(image.resolution().map(|side| side * 2), pixels)
}
