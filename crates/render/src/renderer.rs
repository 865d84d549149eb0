//! What shows of a world, and in which order: layer by layer, backdrops, pasted pictures and then instances, and last what is
//! fixed to the screen.

use crate::canvas::Canvas;
use crate::picture::{Brush, Corner, Picture};
use crate::sprite::Sprites;
use crate::text::Writer;
use fastloop_program::{Column, Point, Program, Rect, Size};
use fastloop_runtime::{Instance, World};
use std::sync::Arc;

/// The longest side, in level pixels, that is drawn at once for a zoomed view.
const LARGEST_UNZOOMED: f64 = 2048.0;

/// Keeps what it can reuse from one picture to the next. It may be given worlds of any game.
#[derive(Default)]
pub struct Renderer {
    /// Held so that no other program's looks can come to the addresses that `sprites` goes by.
    program: Option<Arc<Program>>,
    sprites: Sprites,
    writer: Writer,
    /// Each parallax that some backdrop has.
    parallaxes: Vec<(f64, f64)>,
    backdrops: Vec<ShownBackdrop>,
    instances: Vec<ShownInstance>,
    /// Under a zoom: a part of the level, and its column that each of the screen's shows.
    unzoomed: Picture,
    columns: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Things {
    OfLevel,
    /// Those that are fixed to the screen.
    Fixed,
}

/// They are drawn in this type's order, and so by its fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ShownBackdrop {
    layer: i32,
    /// Among the level's.
    index: u32,
}

/// Likewise.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ShownInstance {
    layer: i32,
    what: Shown,
}

/// Likewise.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Shown {
    /// By its place among the world's.
    Pasted(usize),
    Living {
        depth: i32,
        instance: Instance,
    },
}

impl Renderer {
    /// What the player sees.
    pub fn draw_screen(&mut self, world: &World, picture: &mut Picture) {
        let view = world.whole_view();
        let screen = world.program().screen;
        picture.reset(screen, world.background());
        if view.zoom == 1.0 {
            self.draw(world, view.shown_in(Rect::new(Point::ZERO, screen)).corner(), Things::OfLevel, picture);
        } else {
            self.draw_zoomed(world, picture);
        }
        self.draw(world, view.corner, Things::Fixed, picture);
        for veil in world.veils().into_iter().filter(|veil| veil.opacity > 0) {
            let brush = Brush::normal(u32::from(veil.opacity) << 24 | veil.colour);
            for y in 0..screen.height {
                picture.paint(Corner { left: 0, top: 0 }, 0..screen.width, y, brush);
            }
        }
    }

    /// Any part of the level, pixel for pixel whatever the zoom. Backdrops outside it cost nothing.
    pub fn draw_area(&mut self, world: &World, area: Rect, picture: &mut Picture) {
        picture.reset(area.size(), world.background());
        self.draw(world, area.corner(), Things::OfLevel, picture);
        self.draw(world, area.corner(), Things::Fixed, picture);
    }

    /// One instance and nothing else, even if it is hidden, over a plain colour.
    pub fn draw_alone(&mut self, world: &World, instance: Instance, area: Rect, colour: u32, picture: &mut Picture) {
        self.adopt(world.game().program());
        picture.reset(area.size(), colour);
        Canvas { world, area, sprites: &mut self.sprites, writer: &mut self.writer, picture }.draw_instance(instance);
    }

    /// A part at a time, as a view that is zoomed out can be far larger than the screen.
    fn draw_zoomed(&mut self, world: &World, picture: &mut Picture) {
        let view = world.whole_view();
        let side = (LARGEST_UNZOOMED * view.zoom) as i32;
        let mut unzoomed = std::mem::take(&mut self.unzoomed);
        for top in (0..picture.height).step_by(side as usize) {
            for left in (0..picture.width).step_by(side as usize) {
                let part =
                    Rect { left, top, width: side.min(picture.width - left), height: side.min(picture.height - top) };
                let area = view.shown_in(part);
                unzoomed.reset(area.size(), world.background());
                self.draw(world, area.corner(), Things::OfLevel, &mut unzoomed);
                let source = |x: i32, y: i32| view.to_level(Point::new(x, y)) - area.corner();
                self.columns.clear();
                self.columns
                    .extend((left..left + part.width).map(|x| source(x, top).x.clamp(0, area.width - 1) as usize));
                for y in top..top + part.height {
                    let row = unzoomed.row(source(left, y).y.clamp(0, area.height - 1));
                    for (pixel, &column) in picture.row(y)[left as usize..].iter_mut().zip(&self.columns) {
                        *pixel = row[column];
                    }
                }
            }
        }
        self.unzoomed = unzoomed;
    }

    /// Over what the picture holds. `corner` is the pixel of the level at its top left.
    fn draw(&mut self, world: &World, corner: Point, things: Things, picture: &mut Picture) {
        self.adopt(world.game().program());
        let area = Rect::new(corner, Size::new(picture.width, picture.height));
        let mut canvas = Canvas { world, area, sprites: &mut self.sprites, writer: &mut self.writer, picture };
        let parallaxes = if things == Things::OfLevel { &self.parallaxes[..] } else { &[] };
        list_backdrops(&canvas, parallaxes, &mut self.backdrops);
        list_instances(&canvas, things, &mut self.instances);
        let mut backdrops = self.backdrops.iter().peekable();
        for shown in &self.instances {
            while let Some(behind) = backdrops.next_if(|backdrop| backdrop.layer <= shown.layer) {
                canvas.draw_backdrop(behind.index);
            }
            match shown.what {
                Shown::Pasted(at) => canvas.draw_pasted(world.pasted().nth(at).expect("it was listed")),
                Shown::Living { instance, .. } => canvas.draw_instance(instance),
            }
        }
        for in_front in backdrops {
            canvas.draw_backdrop(in_front.index);
        }
    }

    fn adopt(&mut self, program: &Arc<Program>) {
        if let Some(known) = &self.program
            && Arc::ptr_eq(known, program)
        {
            return;
        }
        self.program = Some(program.clone());
        self.sprites = Sprites::default();
        self.writer.adopt(program);
        self.parallaxes = program.backdrops.iter().map(|backdrop| backdrop.plane.parallax).collect();
        // Adding zero turns -0.0 into 0.0, so that equal ones come together and no backdrop is listed twice.
        self.parallaxes.sort_unstable_by_key(|&(x, y)| ((x + 0.0).to_bits(), (y + 0.0).to_bits()));
        self.parallaxes.dedup();
    }
}

fn list_backdrops(canvas: &Canvas<'_>, parallaxes: &[(f64, f64)], shown: &mut Vec<ShownBackdrop>) {
    let world = canvas.world;
    let program = world.program();
    let placed = &program.levels[world.level()].backdrops;
    shown.clear();
    // Each parallax shows another part of the level.
    for &parallax in parallaxes {
        world.game().stage(world.level()).near(canvas.area_at(parallax), |index| {
            let plane = program.backdrops[placed[index as usize].backdrop].plane;
            if plane.parallax == parallax && plane.opacity > 0 {
                shown.push(ShownBackdrop { layer: plane.layer, index });
            }
        });
    }
    shown.sort_unstable();
}

fn list_instances(canvas: &Canvas<'_>, things: Things, shown: &mut Vec<ShownInstance>) {
    let world = canvas.world;
    shown.clear();
    if things == Things::OfLevel {
        shown.extend(
            world.pasted().enumerate().map(|(at, it)| ShownInstance { layer: it.layer, what: Shown::Pasted(at) }),
        );
    }
    let objects = world.program().objects.iter_enumerated();
    let objects = objects.filter(|(_, object)| object.fixed_to_screen == (things == Things::Fixed));
    for instance in
        objects.flat_map(|(object, _)| world.table(object).living_rows().map(move |row| Instance { object, row }))
    {
        if world.whole(instance, Column::HIDDEN) != 0 {
            continue;
        }
        // Words may run past their box.
        if world.picture(instance).bounds.meets(canvas.area_of(instance)) || !canvas.words(instance).is_empty() {
            shown.push(ShownInstance {
                layer: world.layer(instance),
                what: Shown::Living { depth: world.whole(instance, Column::DEPTH), instance },
            });
        }
    }
    shown.sort_unstable();
}
