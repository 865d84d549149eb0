//! A world's picture on the window, with crisp pixels.

mod gpu;
mod opengl;

use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};
use fastloop_program::{Point, Rect as Area};
use fastloop_render::{Picture, Renderer};
use fastloop_runtime::{Instance, World};
use gpu::Gpu;

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// Where a part of the level lies in the window.
#[derive(Clone, Copy)]
pub struct Placement {
    pub area: Area,
    pub rect: Rect,
    /// Where the game's screen lies, if it is that which is shown. A zoomed view's pixels may run past it.
    pub screen: Option<Rect>,
}

impl Placement {
    /// What the player sees, as large as fits in `room`.
    pub fn of_screen(world: &World, room: Rect, pixels_per_point: f32) -> Placement {
        let view = world.whole_view();
        let screen = Placement::fit(Area::new(Point::ZERO, world.program().screen), room, pixels_per_point);
        let area = screen_area(world);
        let zoomed = |Point { x, y }: Point| vec2(x as f32, y as f32) * view.zoom as f32 * screen.scale();
        let corner = screen.point(view.offset) + zoomed(area.corner() - view.corner);
        let rect = Rect::from_min_size(corner, zoomed(Point::new(area.width, area.height)));
        Placement { area, rect, screen: Some(screen.rect) }
    }

    /// All that is drawn.
    pub fn frame(self) -> Rect {
        self.screen.unwrap_or(self.rect)
    }

    /// The same picture in the terms of that instance's position, which may be fixed to the screen.
    pub fn for_instance(self, world: &World, instance: Instance) -> Placement {
        match self.screen {
            _ if !world.program().objects[instance.object].fixed_to_screen => self,
            Some(rect) => Placement { area: Area::new(Point::ZERO, world.program().screen), rect, ..self },
            None => Placement { area: self.area.moved(-world.view()), ..self },
        }
    }

    /// As large as fits in `room`. From twice its size on, each pixel gets a whole number of the monitor's.
    pub fn fit(area: Area, room: Rect, pixels_per_point: f32) -> Placement {
        let size = vec2(area.width as f32, area.height as f32);
        let most = (room.size() * pixels_per_point / size).min_elem().max(0.01);
        let scale = if most >= 2.0 { most.floor() } else { most };
        let corner = ((room.center().to_vec2() * pixels_per_point) - size * scale / 2.0).round() / pixels_per_point;
        Placement { area, rect: Rect::from_min_size(corner.to_pos2(), size * scale / pixels_per_point), screen: None }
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
        let size = world.program().screen;
        let Point { x, y } = match self.screen {
            Some(rect) => Placement { area: Area::new(Point::ZERO, size), rect, ..self }.pixel(point),
            None => world.whole_view().to_screen(self.pixel(point)),
        };
        Point::new(x.clamp(0, size.width - 1), y.clamp(0, size.height - 1))
    }
}

/// The part of the level that the player sees.
pub fn screen_area(world: &World) -> Area {
    world.whole_view().shown_in(Area::new(Point::ZERO, world.program().screen))
}

#[derive(Default)]
pub struct Screen {
    renderer: Renderer,
    picture: Picture,
    gpu: Gpu,
    /// Software or the GPU fills it, so the picture is scaled to the window alike either way.
    texture: Option<TextureHandle>,
    /// Where it was last painted.
    rect: Option<Rect>,
}

impl Screen {
    pub fn paint(&mut self, painter: &egui::Painter, world: &World, placement: Placement) {
        let largest = painter.ctx().input(|input| input.max_texture_side) as i32;
        let (list, rect) = match placement.screen {
            Some(rect) if world.program().screen.longer_side() <= largest => (self.renderer.list_screen(world), rect),
            _ => {
                let Area { width, height, .. } = placement.area;
                let area = Area { width: width.min(largest), height: height.min(largest), ..placement.area };
                (self.renderer.list_area(world, area), placement.rect_of(area))
            }
        };
        let size = [list.size().width as usize, list.size().height as usize];
        let magnified = rect.width() / size[0] as f32 * painter.pixels_per_point();
        let is_doubled = magnified > 1.01 && magnified < 1.99 && list.size().longer_side() <= largest / 2;
        if let Some(mesh) = self.gpu.mesh(painter, &mut self.renderer, &list, largest) {
            let size = if is_doubled { size.map(|side| side * 2) } else { size };
            let target = match &self.texture {
                Some(texture) if texture.resolution() == size => texture.id(),
                _ => self.set_texture(painter.ctx(), ColorImage::filled(size, Color32::BLACK)),
            };
            self.gpu.draw(painter, mesh, target, size);
        } else {
            self.renderer.draw(&list, &mut self.picture);
            let image = ColorImage::from_rgba_premultiplied(size, self.picture.bytes());
            self.set_texture(painter.ctx(), if is_doubled { doubled(&image) } else { image });
        }
        self.rect = Some(rect);
        self.paint_again(painter);
    }

    fn set_texture(&mut self, context: &egui::Context, image: ColorImage) -> egui::TextureId {
        // Shrunk, a picture would lose its thin lines without smoothing.
        let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
        match &mut self.texture {
            Some(texture) => {
                texture.set(image, options);
                texture.id()
            }
            None => self.texture.insert(context.load_texture("game", image, options)).id(),
        }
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
        // Unoptimised, as in the tests, a chain of iterators here takes as long as the rest of the editor.
        for &pixel in row {
            pixels.push(pixel);
            pixels.push(pixel);
        }
        pixels.extend_from_within(start..);
    }
    ColorImage::new(image.resolution().map(|side| side * 2), pixels)
}
