//! Drawing a whole world: layer by layer, backdrops and then instances, and last what is fixed to the screen.

use crate::sprite::{Ink, Placement, Sprites, draw_turned};
use crate::{Picture, text};
use fastloop_program::{Column, Lettering, Look, Paint, Program, TICKS_PER_FRAME, Tint};
use fastloop_runtime::{Figure, Instance, Rect, World};
use std::ops::Range;
use std::sync::Arc;

/// A solid pixel, whose colour the ink gives.
const OPAQUE: u32 = 0xff00_0000;

/// Keeps what it can reuse from one picture to the next. It may be given worlds of any game.
#[derive(Default)]
pub struct Renderer {
    program: Option<Arc<Program>>,
    sprites: Sprites,
    /// Each parallax that some backdrop has.
    parallaxes: Vec<(f64, f64)>,
    /// Those that show, each after its layer.
    backdrops: Vec<(i32, u32)>,
    /// Each after whether it is fixed to the screen, its layer and its depth.
    instances: Vec<(bool, i32, i32, Instance)>,
}

impl Renderer {
    /// What the player sees.
    pub fn draw_screen(&mut self, world: &World, picture: &mut Picture) {
        let (left, top) = world.view();
        let (width, height) = world.program().screen;
        self.draw_area(world, Rect { left, top, width, height }, picture);
    }

    /// Any part of the level, at a cost that depends on that part alone.
    pub fn draw_area(&mut self, world: &World, area: Rect, picture: &mut Picture) {
        let program = world.game().program();
        if !self.program.as_ref().is_some_and(|known| Arc::ptr_eq(known, program)) {
            self.program = Some(program.clone());
            self.sprites = Sprites::default();
            self.parallaxes = program.backdrops.iter().map(|backdrop| backdrop.plane.parallax).collect();
            self.parallaxes.sort_unstable_by_key(|parallax| (parallax.0.to_bits(), parallax.1.to_bits()));
            self.parallaxes.dedup();
        }
        picture.reset((area.width, area.height), program.background);
        self.list_backdrops(world, area);
        self.list_instances(world, area);
        let mut backdrops = self.backdrops.iter().peekable();
        for &(is_fixed, layer, _, instance) in &self.instances {
            while let Some(&(_, index)) = backdrops.next_if(|backdrop| is_fixed || backdrop.0 <= layer) {
                draw_backdrop(world, index, area, &mut self.sprites, picture);
            }
            draw_instance(world, instance, area, &mut self.sprites, picture);
        }
        for &(_, index) in backdrops {
            draw_backdrop(world, index, area, &mut self.sprites, picture);
        }
    }

    fn list_backdrops(&mut self, world: &World, area: Rect) {
        let program = world.program();
        let placed = &program.levels[world.level() as usize].backdrops;
        self.backdrops.clear();
        for &parallax in &self.parallaxes {
            world.game().stage(world.level()).near(area_at(parallax, area, world), |index| {
                let plane = program.backdrops[placed[index as usize].backdrop as usize].plane;
                if plane.parallax == parallax && plane.opacity > 0 {
                    self.backdrops.push((plane.layer, index));
                }
            });
        }
        self.backdrops.sort_unstable();
    }

    fn list_instances(&mut self, world: &World, area: Rect) {
        // Words may run past their box.
        let shows = |&instance: &Instance| {
            world.whole(instance, Column::HIDDEN) == 0
                && (world.picture(instance).bounds.meets(area_of(instance, area, world))
                    || !world.table(instance.object).text(Column::TEXT, instance.row).is_empty())
        };
        let order = |instance: Instance| {
            let is_fixed = world.program().objects[instance.object as usize].fixed_to_screen;
            (is_fixed, world.layer(instance), world.whole(instance, Column::DEPTH), instance)
        };
        self.instances.clear();
        self.instances.extend(world.instances().filter(shows).map(order));
        self.instances.sort_unstable();
    }
}

/// The part of a plane with that parallax which shows in `area`.
fn area_at(parallax: (f64, f64), area: Rect, world: &World) -> Rect {
    let lag = |view: i32, share: f64| ((f64::from(view) * share).round() - f64::from(view)) as i32;
    area.moved((lag(world.view().0, parallax.0), lag(world.view().1, parallax.1)))
}

/// `area` in the terms of the instance's position: what is fixed to the screen never scrolls.
#[inline]
fn area_of(instance: Instance, area: Rect, world: &World) -> Rect {
    let is_fixed = world.program().objects[instance.object as usize].fixed_to_screen;
    if is_fixed { area.moved((-world.view().0, -world.view().1)) } else { area }
}

fn draw_backdrop(world: &World, index: u32, area: Rect, sprites: &mut Sprites, picture: &mut Picture) {
    let placed = &world.program().levels[world.level() as usize].backdrops[index as usize];
    let backdrop = &world.program().backdrops[placed.backdrop as usize];
    let ticks = i64::from((world.frame() - 1).max(0)) * i64::from(TICKS_PER_FRAME);
    let frame = backdrop.appearance.animations.first().map(|animation| &animation.frames[animation.frame_at(ticks)]);
    let (look, offset) = frame
        .or(backdrop.appearance.still.as_ref())
        .map_or((&backdrop.look, (0, 0)), |frame| (&frame.look, frame.offset));
    let is_stretched = placed.size != (backdrop.look.width, backdrop.look.height);
    let (size, offset) = if is_stretched { (placed.size, (0, 0)) } else { ((look.width, look.height), offset) };
    let corner = corner_in(area_at(backdrop.plane.parallax, area, world), Rect::of(placed).moved(offset));
    let ink = Ink { tint: Tint::None, opacity: backdrop.plane.opacity };
    sprites.of(look).draw(look, Placement { corner, size, flips: (false, false), ink }, picture);
}

fn draw_instance(world: &World, instance: Instance, area: Rect, sprites: &mut Sprites, picture: &mut Picture) {
    let ink = Ink { tint: Tint::from_column(world.whole(instance, Column::TINT)), opacity: world.opacity(instance) };
    if ink.opacity == 0 {
        return;
    }
    let object = &world.program().objects[instance.object as usize];
    let area = area_of(instance, area, world);
    let figure = world.picture(instance);
    let look = figure.look;
    let corner = corner_in(area, figure.bounds);
    let lettering = object.appearance.lettering;
    let mut text_colour = lettering.colour.unwrap_or(0xff_ffff);
    match look.paint {
        // A text object is only its words, so its colour and its tint are theirs.
        Paint::Shape { colour, .. } if object.is_text => {
            text_colour = ink.tint.apply(lettering.colour.unwrap_or(colour))
        }
        _ if figure.pose.is_turned() => draw_turned(&figure, corner, ink, picture),
        _ => {
            let placement = Placement { corner, size: (look.width, look.height), flips: figure.pose.flips, ink };
            sprites.of(look).draw(look, placement, picture);
        }
    }
    let words = world.table(instance.object).text(Column::TEXT, instance.row);
    if !words.is_empty() {
        let ink = Ink { tint: Tint::Replace(text_colour), ..ink };
        if !figure.pose.is_turned() {
            draw_words(words, lettering, &figure, corner, ink, picture);
        } else if figure.bounds.meets(area) {
            draw_turned_words(words, lettering, &figure, corner, ink, picture);
        }
    }
}

fn draw_words(
    words: &str,
    lettering: Lettering,
    figure: &Figure<'_>,
    corner: (i64, i64),
    ink: Ink,
    picture: &mut Picture,
) {
    let showing = [-corner.0..i64::from(picture.width) - corner.0, -corner.1..i64::from(picture.height) - corner.1];
    let colour = ink.apply(OPAQUE);
    let paint = |run: Range<i64>, y| picture.paint(corner.0 + run.start..corner.0 + run.end, corner.1 + y, colour);
    text::draw(words, lettering, (figure.look.width, figure.look.height), showing, paint);
}

/// They are written into a picture of the instance's size, which is then turned like its own.
fn draw_turned_words(
    words: &str,
    lettering: Lettering,
    figure: &Figure<'_>,
    corner: (i64, i64),
    ink: Ink,
    picture: &mut Picture,
) {
    let size = (figure.look.width, figure.look.height);
    let (width, height) = (i64::from(size.0), i64::from(size.1));
    let mut cells = vec![0; (width * height) as usize];
    text::draw(words, lettering, size, [0..width, 0..height], |run, y| {
        if (0..height).contains(&y) {
            for x in run.start.max(0)..run.end.min(width) {
                cells[(y * width + x) as usize] = OPAQUE;
            }
        }
    });
    let written = Look::of_pixels(size, cells);
    let mut figure = *figure;
    figure.look = &written;
    // Words are never mirrored.
    figure.pose.flips = (false, false);
    draw_turned(&figure, corner, ink, picture);
}

fn corner_in(area: Rect, bounds: Rect) -> (i64, i64) {
    (i64::from(bounds.left) - i64::from(area.left), i64::from(bounds.top) - i64::from(area.top))
}
