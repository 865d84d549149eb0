//! Making a display list of a world, and playing it.

use crate::canvas::Canvas;
use crate::gpu::{Mesh, Mesher};
use crate::items::Items;
use crate::list::{DisplayList, Zoom};
use crate::order::{Order, Things};
use crate::picture::Picture;
use crate::text::Writer;
use fastloop_program::{Point, Program, Rect, Size};
use fastloop_runtime::{Instance, View, World};
use std::sync::Arc;

/// Keeps what it can reuse from one picture to the next. It may be given worlds of any game.
#[derive(Default)]
pub struct Renderer {
    /// Held so that no other program's looks can come to the addresses that `canvas` and `mesher` go by.
    program: Option<Arc<Program>>,
    order: Order,
    writer: Writer,
    canvas: Canvas,
    mesher: Mesher,
}

impl Renderer {
    /// What the player sees.
    pub fn list_screen<'a>(&mut self, world: &'a World) -> DisplayList<'a> {
        self.adopt(world.game().program());
        let view = world.whole_view();
        let screen = world.program().screen;
        let area = view.shown_in(Rect::new(Point::ZERO, screen));
        let is_zoomed = view.zoom != 1.0;
        let area = if is_zoomed { area } else { Rect::new(area.corner(), screen) };
        DisplayList {
            level: self.order.list(world, area, Things::OfLevel),
            zoom: is_zoomed.then(|| zoom_of(view, screen, area)),
            fixed: self.order.list(world, Rect::new(view.corner, screen), Things::Fixed),
            veils: world.veils().into_iter().filter(|veil| veil.opacity > 0).collect(),
            ..DisplayList::empty(world.game().program(), screen, world.background())
        }
    }

    /// Any part of the level, pixel for pixel whatever the zoom. Backdrops outside it cost nothing.
    pub fn list_area<'a>(&mut self, world: &'a World, area: Rect) -> DisplayList<'a> {
        self.adopt(world.game().program());
        DisplayList {
            level: self.order.list(world, area, Things::OfLevel),
            fixed: self.order.list(world, area, Things::Fixed),
            ..DisplayList::empty(world.game().program(), area.size(), world.background())
        }
    }

    /// In software, which gives the same pixels everywhere.
    pub fn draw(&mut self, list: &DisplayList<'_>, picture: &mut Picture) {
        self.adopt(list.program);
        self.canvas.play(list, &mut self.writer, picture);
    }

    /// For a GPU whose textures can be that long. Each mesh builds on the atlas that those before it have left, so the
    /// GPU must play them all, in order. `None` if what shows is more than the atlas holds.
    pub fn mesh(&mut self, list: &DisplayList<'_>, longest_texture: i32) -> Option<Mesh> {
        self.adopt(list.program);
        self.mesher.mesh(list, &mut self.writer, longest_texture)
    }

    /// For a GPU that has missed a mesh, or lost its textures: the next mesh brings all that it needs.
    pub fn forget_atlas(&mut self) {
        self.mesher.forget();
    }

    pub fn draw_screen(&mut self, world: &World, picture: &mut Picture) {
        let list = self.list_screen(world);
        self.draw(&list, picture);
    }

    pub fn draw_area(&mut self, world: &World, area: Rect, picture: &mut Picture) {
        let list = self.list_area(world, area);
        self.draw(&list, picture);
    }

    /// One instance and nothing else, even if it is hidden, over a plain colour.
    pub fn draw_alone(&mut self, world: &World, instance: Instance, area: Rect, colour: u32, picture: &mut Picture) {
        let mut items = Items::new(world, area);
        items.add_instance(instance);
        let list = DisplayList { level: items.list, ..DisplayList::empty(world.game().program(), area.size(), colour) };
        self.draw(&list, picture);
    }

    fn adopt(&mut self, program: &Arc<Program>) {
        if let Some(known) = &self.program
            && Arc::ptr_eq(known, program)
        {
            return;
        }
        self.program = Some(program.clone());
        self.order.adopt(program);
        self.writer.adopt(program);
        self.canvas.forget();
        self.mesher.forget();
    }
}

/// `area` is the part of the level that shows.
fn zoom_of(view: View, screen: Size, area: Rect) -> Zoom {
    let shown = |x: i32, y: i32| view.to_level(Point::new(x, y)) - area.corner();
    Zoom {
        columns: rising((0..screen.width).map(|x| shown(x, 0).x), area.width),
        rows: rising((0..screen.height).map(|y| shown(0, y).y), area.height),
    }
}

/// They do rise and stay below `end`, unless an offset near the largest number wraps round.
fn rising(pixels: impl Iterator<Item = i32>, end: i32) -> Vec<i32> {
    let mut last = 0;
    let held = |pixel: i32| {
        last = pixel.clamp(last, end - 1);
        last
    };
    pixels.map(held).collect()
}
