//! What shows of a world, and in which order: layer by layer, backdrops and then instances, and last what is
//! fixed to the screen.

use crate::canvas::Canvas;
use crate::picture::Picture;
use crate::sprite::Sprites;
use fastloop_program::{Column, Program, Rect};
use fastloop_runtime::{Instance, World};
use std::sync::Arc;

/// Keeps what it can reuse from one picture to the next. It may be given worlds of any game.
#[derive(Default)]
pub struct Renderer {
    /// Held so that no other program's looks can come to the addresses that `sprites` goes by.
    program: Option<Arc<Program>>,
    sprites: Sprites,
    /// Each parallax that some backdrop has.
    parallaxes: Vec<(f64, f64)>,
    backdrops: Vec<ShownBackdrop>,
    instances: Vec<ShownInstance>,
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
    is_fixed: bool,
    layer: i32,
    depth: i32,
    instance: Instance,
}

impl Renderer {
    /// What the player sees.
    pub fn draw_screen(&mut self, world: &World, picture: &mut Picture) {
        self.draw_area(world, Rect::new(world.view(), world.program().screen), picture);
    }

    /// Any part of the level. Backdrops outside it cost nothing.
    pub fn draw_area(&mut self, world: &World, area: Rect, picture: &mut Picture) {
        self.adopt(world.game().program());
        picture.reset(area.size(), world.program().background);
        let mut canvas = Canvas { world, area, sprites: &mut self.sprites, picture };
        list_backdrops(&canvas, &self.parallaxes, &mut self.backdrops);
        list_instances(&canvas, &mut self.instances);
        let mut backdrops = self.backdrops.iter().peekable();
        for shown in &self.instances {
            while let Some(behind) = backdrops.next_if(|backdrop| shown.is_fixed || backdrop.layer <= shown.layer) {
                canvas.draw_backdrop(behind.index);
            }
            canvas.draw_instance(shown.instance);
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

fn list_instances(canvas: &Canvas<'_>, shown: &mut Vec<ShownInstance>) {
    let world = canvas.world;
    shown.clear();
    for instance in world.instances() {
        if world.whole(instance, Column::HIDDEN) != 0 {
            continue;
        }
        // Words may run past their box.
        if world.picture(instance).bounds.meets(canvas.area_of(instance)) || !canvas.words(instance).is_empty() {
            shown.push(ShownInstance {
                is_fixed: world.program().objects[instance.object].fixed_to_screen,
                layer: world.layer(instance),
                depth: world.whole(instance, Column::DEPTH),
                instance,
            });
        }
    }
    shown.sort_unstable();
}
