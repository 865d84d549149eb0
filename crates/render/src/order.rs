//! What shows of a world, and in which order: layer by layer, backdrops, pasted pictures and then instances, and last what is
//! fixed to the screen.

use crate::items::Items;
use crate::list::Item;
use fastloop_program::{Column, Program, Rect};
use fastloop_runtime::{Instance, World};

#[derive(Default)]
pub(crate) struct Order {
    /// Each parallax that some backdrop has.
    parallaxes: Vec<(f64, f64)>,
    backdrops: Vec<ShownBackdrop>,
    instances: Vec<ShownInstance>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Things {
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

impl Order {
    pub fn adopt(&mut self, program: &Program) {
        self.parallaxes = program.backdrops.iter().map(|backdrop| backdrop.plane.parallax).collect();
        // Adding zero turns -0.0 into 0.0, so that equal ones come together and no backdrop is listed twice.
        self.parallaxes.sort_unstable_by_key(|&(x, y)| ((x + 0.0).to_bits(), (y + 0.0).to_bits()));
        self.parallaxes.dedup();
    }

    /// What shows in that part of the level, from its top left.
    pub fn list<'a>(&mut self, world: &'a World, area: Rect, things: Things) -> Vec<Item<'a>> {
        let mut items = Items::new(world, area);
        let parallaxes = if things == Things::OfLevel { &self.parallaxes[..] } else { &[] };
        list_backdrops(&items, parallaxes, &mut self.backdrops);
        list_instances(&items, things, &mut self.instances);
        items.list.reserve(self.backdrops.len() + self.instances.len());
        let mut backdrops = self.backdrops.iter().peekable();
        for shown in &self.instances {
            while let Some(behind) = backdrops.next_if(|backdrop| backdrop.layer <= shown.layer) {
                items.add_backdrop(behind.index);
            }
            match shown.what {
                Shown::Pasted(at) => items.add_pasted(world.pasted().nth(at).expect("it was listed")),
                Shown::Living { instance, .. } => items.add_instance(instance),
            }
        }
        for in_front in backdrops {
            items.add_backdrop(in_front.index);
        }
        items.list
    }
}

fn list_backdrops(items: &Items<'_>, parallaxes: &[(f64, f64)], shown: &mut Vec<ShownBackdrop>) {
    let world = items.world;
    let program = world.program();
    let placed = &program.levels[world.level()].backdrops;
    shown.clear();
    // Each parallax shows another part of the level.
    for &parallax in parallaxes {
        world.game().stage(world.level()).near(items.area_at(parallax), |index| {
            let plane = program.backdrops[placed[index as usize].backdrop].plane;
            if plane.parallax == parallax && plane.opacity > 0 {
                shown.push(ShownBackdrop { layer: plane.layer, index });
            }
        });
    }
    shown.sort_unstable();
}

fn list_instances(items: &Items<'_>, things: Things, shown: &mut Vec<ShownInstance>) {
    let world = items.world;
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
        if world.picture(instance).bounds.meets(items.area_of(instance)) || !items.words(instance).is_empty() {
            shown.push(ShownInstance {
                layer: world.layer(instance),
                what: Shown::Living { depth: world.whole(instance, Column::DEPTH), instance },
            });
        }
    }
    shown.sort_unstable();
}
