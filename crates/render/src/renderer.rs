//! Drawing a whole world: backdrops, then instances, then what is fixed to the screen.

use crate::sprite::{Placement, Sprite};
use crate::{Picture, text};
use fastloop_program::{Column, Paint, Program};
use fastloop_runtime::{Instance, Rect, World};
use std::sync::Arc;

/// Keeps what it can reuse from one picture to the next. It may be given worlds of any game.
#[derive(Default)]
pub struct Renderer {
    program: Option<Arc<Program>>,
    object_sprites: Vec<Option<Sprite>>,
    backdrop_sprites: Vec<Option<Sprite>>,
    backdrops: Vec<u32>,
    instances: Vec<(bool, i32, Instance)>,
}

impl Renderer {
    /// What the player sees.
    pub fn draw_screen(&mut self, world: &World, picture: &mut Picture) {
        let ((left, top), (width, height)) = (world.view(), world.program().screen);
        self.draw_area(world, Rect { left, top, width, height }, picture);
    }

    /// Any part of the level, at a cost that depends on that part alone.
    pub fn draw_area(&mut self, world: &World, area: Rect, picture: &mut Picture) {
        let program = world.game().program();
        if !self.program.as_ref().is_some_and(|known| Arc::ptr_eq(known, program)) {
            self.program = Some(program.clone());
            self.object_sprites = program.objects.iter().map(|_| None).collect();
            self.backdrop_sprites = program.backdrops.iter().map(|_| None).collect();
        }
        picture.reset((area.width, area.height), program.background);
        self.draw_backdrops(world, area, picture);
        self.draw_instances(world, area, picture);
    }

    fn draw_backdrops(&mut self, world: &World, area: Rect, picture: &mut Picture) {
        let program = world.program();
        self.backdrops.clear();
        world.game().stage(world.level()).near(area, |index| self.backdrops.push(index));
        self.backdrops.sort_unstable();
        for &index in &self.backdrops {
            let placed = &program.levels[world.level() as usize].backdrops[index as usize];
            let look = &program.backdrops[placed.backdrop as usize].look;
            let placement = Placement {
                corner: corner_in(area, Rect::of(placed)),
                size: placed.size,
                flips: (false, false),
                tint: None,
            };
            self.backdrop_sprites[placed.backdrop as usize]
                .get_or_insert_with(|| Sprite::new(look))
                .draw(look, placement, picture);
        }
    }

    fn draw_instances(&mut self, world: &World, area: Rect, picture: &mut Picture) {
        let objects = &world.program().objects;
        let in_level = |instance: Instance| {
            world.bounds(instance).moved(if objects[instance.object as usize].fixed_to_screen {
                world.view()
            } else {
                (0, 0)
            })
        };
        // Words may run past their box.
        let shows = |&instance: &Instance| {
            world.whole(instance, Column::HIDDEN) == 0
                && (in_level(instance).meets(area)
                    || !world.table(instance.object).text(Column::TEXT, instance.row).is_empty())
        };
        let order = |instance: Instance| {
            (objects[instance.object as usize].fixed_to_screen, world.whole(instance, Column::DEPTH), instance)
        };
        self.instances.clear();
        self.instances.extend(world.instances().filter(shows).map(order));
        self.instances.sort_unstable();
        for &(_, _, instance) in &self.instances {
            let (object, bounds) = (&objects[instance.object as usize], in_level(instance));
            let (corner, size) = (corner_in(area, bounds), (bounds.width, bounds.height));
            let tint = Some(world.whole(instance, Column::TINT) as u32).filter(|&tint| tint != 0);
            let mut text_colour = 0xffff_ffff;
            match object.look.paint {
                Paint::Shape { colour, .. } if object.is_text => text_colour = tint.unwrap_or(0xff00_0000 | colour),
                _ => {
                    let sprite =
                        self.object_sprites[instance.object as usize].get_or_insert_with(|| Sprite::new(&object.look));
                    sprite.draw(&object.look, Placement { corner, size, flips: world.flips(instance), tint }, picture);
                }
            }
            let words = world.table(instance.object).text(Column::TEXT, instance.row);
            if !words.is_empty() {
                text::draw(words, corner, size, text_colour, picture);
            }
        }
    }
}

fn corner_in(area: Rect, bounds: Rect) -> (i64, i64) {
    (i64::from(bounds.left) - i64::from(area.left), i64::from(bounds.top) - i64::from(area.top))
}
