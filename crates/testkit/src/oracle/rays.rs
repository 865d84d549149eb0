//! Rays, lines of sight and the ground's angle.

use super::arithmetic::{angle_to, cosine, sine};
use super::pixels::Pixel;
use super::selection::Binding;
use super::touching::Ground;
use super::{At, Oracle};
use fastloop_program::{Askers, BackdropKind, Terrain};

pub const OBSTACLES: Terrain = Terrain::kind(BackdropKind::Obstacle);

fn distance(from: Pixel, to: Pixel) -> f64 {
    (f64::from(to.0 - from.0).powi(2) + f64::from(to.1 - from.1).powi(2)).sqrt()
}

/// The first solid pixel on the line from the centre of `start`, unless it first comes to one at which it `ends`.
fn first_solid(ground: &Ground<'_>, start: Pixel, (dx, dy): (i64, i64), ends: impl Fn(Pixel) -> bool) -> Option<Pixel> {
    let mut at = start;
    while !ground.has(at) {
        if ends(at) {
            return None;
        }
        let across = (at.0 + dx.signum() as i32, at.1);
        let down = (at.0, at.1 + dy.signum() as i32);
        // When the line gets to the far side of this column, and to that of this row.
        let leaves_column = (2 * i64::from((at.0 - start.0).abs()) + 1) * dy.abs();
        let leaves_row = (2 * i64::from((at.1 - start.1).abs()) + 1) * dx.abs();
        at = match leaves_column.cmp(&leaves_row) {
            std::cmp::Ordering::Less => across,
            std::cmp::Ordering::Greater => down,
            _ if !ground.has(across) || !ground.has(down) => (across.0, down.1),
            _ if distance(start, across) < distance(start, down) => across,
            _ => down,
        };
    }
    Some(at)
}

impl Oracle<'_> {
    pub(super) fn askers(&self, binding: &Binding, askers: Askers) -> Vec<At> {
        let read = askers.subjects().iter().filter_map(|subject| binding.get(subject).copied());
        read.chain(self.running.owner.own).collect()
    }

    pub(super) fn middle(&self, at: At) -> Pixel {
        let bounds = self.mask(at).bounds;
        (bounds.left + (bounds.right - bounds.left) / 2, bounds.top + (bounds.bottom - bounds.top) / 2)
    }

    pub(super) fn ray_length(&self, start: Pixel, degrees: f64, most: f64, askers: &[At]) -> f64 {
        let ground = self.ground_without(OBSTACLES, |at| askers.contains(&at));
        let whole = |part: f64| (part * 2f64.powi(28)).round() as i64;
        let direction = (whole(cosine(degrees)), whole(sine(degrees)));
        let hit = first_solid(&ground, start, direction, |pixel| distance(start, pixel) > most);
        hit.map_or(most, |hit| distance(start, hit).min(most)).max(0.0)
    }

    pub(super) fn can_see(&self, a: At, b: At, within: f64, askers: &[At]) -> bool {
        let (from, to) = (self.middle(a), self.middle(b));
        let ground = self.ground_without(OBSTACLES, |at| at == a || at == b || askers.contains(&at));
        let direction = ((to.0 - from.0).into(), (to.1 - from.1).into());
        let is_clear = || self.is_fixed(a) || first_solid(&ground, from, direction, |pixel| pixel == to).is_none();
        self.can_meet(a, b) && distance(from, to) <= within && is_clear()
    }

    pub(super) fn ground_angle(&self, (x, y): Pixel, radius: i32, askers: &[At]) -> f64 {
        let ground = self.ground_without(OBSTACLES, |at| askers.contains(&at));
        let rim = radius.clamp(1, 31) + 1;
        let mut into_ground = (0, 0);
        for (dx, dy) in (-rim..=rim).flat_map(|dx| (-rim..=rim).map(move |dy| (dx, dy))) {
            let weight = rim * rim - dx * dx - dy * dy;
            if weight > 0 && ground.has((x + dx, y + dy)) {
                into_ground = (into_ground.0 + weight * dx, into_ground.1 + weight * dy);
            }
        }
        // Along the ground is a quarter turn from into it.
        angle_to(into_ground.1.into(), (-into_ground.0).into())
    }
}
