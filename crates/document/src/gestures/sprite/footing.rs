//! Keeping an object's instances on the ground when it changes size.

use super::Sprite;
use crate::gestures::design::{Body, Owner};
use crate::gestures::{Change, Edit};
use fastloop_program::{BackdropKind, Level, Point, Program, Rect, name_key};
use fastloop_syntax::{Block, Declaration, Name, Span, Xy};
use std::collections::BTreeSet;
use std::ops::Range;

/// The tops of a level's obstacles and platforms, by height.
struct Floors(Vec<Rect>);

impl Floors {
    fn of(program: &Program, level: &Level) -> Floors {
        let is_floor = |kind| matches!(kind, BackdropKind::Obstacle | BackdropKind::Platform);
        let floors = level.backdrops.iter().filter(|placed| is_floor(program.backdrops[placed.backdrop].kind));
        let mut floors = Vec::from_iter(floors.map(|placed| placed.rect()));
        floors.sort_by_key(|floor| floor.top);
        Floors(floors)
    }

    /// How far down feet must go that were at `old` and are now at `new`: out of a floor, or back onto one.
    fn shift(&self, across: Range<i32>, old: i32, new: i32) -> i32 {
        let below = &self.0[self.0.partition_point(|floor| floor.top < old)..];
        let mut near = below.iter().take_while(|floor| floor.top <= old.max(new));
        let floor = near.find(|floor| floor.left < across.end && floor.right() > i64::from(across.start));
        floor.map_or(0, |floor| floor.top - new)
    }
}

/// Rewrites all from the name to the end of the point that follows it, if one does.
fn put_after(name: &Name, old: Option<Xy>, words: String) -> Change {
    let end = old.map_or(name.span.end, |old| old.span.end);
    Edit::at(Span { start: name.span.end, end, ..name.span }, words).into()
}

impl Sprite<'_> {
    /// `map` leads from places in its picture to those in the new one. What is in the air stays where it is.
    pub(super) fn keep_footing(&self, map: &dyn Fn(Point) -> Point) -> Change {
        let (design, key) = (self.design, name_key(self.name));
        let Some(program) = self.project.program() else { return Change::default() };
        let Some(object) = program.objects.position(|it| name_key(&it.name) == key && !it.fixed_to_screen) else {
            return Change::default();
        };
        let (body, hot_spot) = (self.body(), self.art.hot_spot);
        let bottom = body.top + body.height;
        let new_bottom = map(Point::new(0, bottom)).y;
        let across = |x: i32| x - hot_spot.x + body.left..x - hot_spot.x + body.left + body.width;

        let mut changes = Vec::new();
        let mut is_painted_standing = false;
        for written in design.declared(Block::Level) {
            let Some(level) = program.levels.iter().find(|level| level.name == written.name) else { continue };
            let floors = Floors::of(program, level);
            let mut placed = BTreeSet::new();
            for line in written.spots().filter_map(|spot| design.declaration(spot)) {
                let Declaration::Place { thing, at, .. } = line else { continue };
                if name_key(&thing.text) != key {
                    continue;
                }
                placed.insert((at.x, at.y));
                let shift = floors.shift(across(at.x), at.y + bottom - hot_spot.y, at.y + new_bottom - map(hot_spot).y);
                if shift != 0 {
                    changes.push(put_after(thing, Some(*at), format!(" at {}, {}", at.x, at.y + shift)));
                }
            }
            let mut painted =
                level.instances.iter().filter(|it| it.object == object && !placed.contains(&(it.x, it.y)));
            is_painted_standing |= painted.any(|it| {
                let top = it.y - hot_spot.y;
                floors.shift(across(it.x), top + bottom, top + new_bottom) != 0
            });
        }
        if is_painted_standing {
            changes.push(self.move_keys(bottom - new_bottom));
        }
        changes.into_iter().collect()
    }

    /// A key puts the top left of the picture in its cell.
    fn move_keys(&self, down: i32) -> Change {
        let design = self.design;
        let of_game = design.lines(&Owner::Game).map(|(spot, _)| spot);
        let spots = design.declared(Block::Level).flat_map(Body::spots).chain(of_game);
        let moved = |line: &Declaration| match line {
            Declaration::Key { thing, offset, .. } if name_key(&thing.text) == name_key(self.name) => {
                let (x, y) = offset.map_or((0, down), |offset| (offset.x, offset.y + down));
                let words = if (x, y) == (0, 0) { String::new() } else { format!(" offset {x}, {y}") };
                Some(put_after(thing, *offset, words))
            }
            _ => None,
        };
        spots.filter_map(|spot| moved(design.declaration(spot)?)).collect()
    }
}
