//! The pixels of all the obstacles in a small area, and the angle of the ground that they make.

use super::chunks::{Chunk, Surface};
use super::mask::bits;
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Askers, BackdropKind, Column, Point, Rect, Sides, Terrain};

pub(crate) const OBSTACLES: Terrain = Terrain::kind(BackdropKind::Obstacle);
/// So that its disc fits a chunk.
const LARGEST_RADIUS: i32 = 31;

/// The instances that ask about obstacles, and so are none themselves. There is room for both ends of a line of sight.
#[derive(Clone, Copy, Default)]
pub(crate) struct Asking {
    instances: [Instance; Askers::MOST + 2],
    count: usize,
}

impl Asking {
    pub fn with(mut self, instance: Instance) -> Asking {
        self.instances[self.count] = instance;
        self.count += 1;
        self
    }

    pub fn instances(&self) -> &[Instance] {
        &self.instances[..self.count]
    }
}

impl World {
    pub(crate) fn asking(&self, askers: Askers) -> Asking {
        askers.subjects().iter().filter_map(|&subject| self.bound(subject)).fold(Asking::default(), Asking::with)
    }

    /// `area` is at most 64 pixels each way. Fills a word for each of its rows, and gives whether any bit is set.
    pub(super) fn find_obstacles(
        &mut self,
        game: &Game,
        area: Sides,
        asking: &Asking,
        rows: &mut Chunk,
    ) -> Result<bool, Limit> {
        let (width, height) = (area.right - area.left, area.bottom - area.top);
        assert!((1..=64).contains(&width) && (1..=64).contains(&height), "the area fits a chunk");
        let rows = &mut rows[..height as usize];
        rows.fill(0);
        self.meter.charge(6 + rows.len() / 4)?;
        self.add_ground(game, area, rows)?;
        if let (Ok(left), Ok(top)) = (area.left.try_into(), area.top.try_into()) {
            self.add_solid_instances(
                game,
                Rect { left, top, width: width as i32, height: height as i32 },
                asking,
                rows,
            )?;
        }
        let mut all = 0;
        for row in rows {
            *row &= bits(0..width);
            all |= *row;
        }
        Ok(all != 0)
    }

    fn add_ground(&mut self, game: &Game, area: Sides, rows: &mut [u64]) -> Result<(), Limit> {
        let inside = area.intersection(game.stage(self.level()).extent);
        if inside.is_empty() {
            return Ok(());
        }
        let mut workshop = self.workshop(game);
        for row in inside.top >> 6..=(inside.bottom - 1) >> 6 {
            for column in inside.left >> 6..=(inside.right - 1) >> 6 {
                let Some(chunk) = workshop.chunk(Surface::ground(OBSTACLES), column as i32, row as i32)? else {
                    continue;
                };
                let shift = (column << 6) - area.left;
                for y in inside.top.max(row << 6)..inside.bottom.min((row + 1) << 6) {
                    let word = chunk[y as usize % 64];
                    rows[(y - area.top) as usize] |= if shift < 0 { word >> -shift } else { word << shift };
                }
            }
        }
        Ok(())
    }

    fn add_solid_instances(&mut self, game: &Game, area: Rect, asking: &Asking, rows: &mut [u64]) -> Result<(), Limit> {
        for &object in game.solid_objects(OBSTACLES) {
            self.any_near(game, object, Some(area), |world, instance| {
                if world.whole(instance, Column::SOLID) == 0 || asking.instances().contains(&instance) {
                    return Ok(false);
                }
                let body = world.body(game, instance, Point::ZERO);
                if body.bounds.meets(area) {
                    let pixels = world.pixels(game, body)?;
                    let shared = body.bounds.sides().intersection(area.sides());
                    world.meter.spend(1 + (shared.bottom - shared.top) as usize / 2);
                    for y in shared.top..shared.bottom {
                        rows[(y - i64::from(area.top)) as usize] |= pixels.solid().word(area.left.into(), y);
                    }
                }
                Ok(false)
            })?;
        }
        Ok(())
    }

    /// Straight into the ground is toward the mean of its pixels in a disc. Those near the rim count for less, as
    /// they come and go with each pixel that the disc moves.
    pub(crate) fn ground_angle(&mut self, game: &Game, at: Point, radius: i32, asking: &Asking) -> Result<f64, Limit> {
        let radius = i64::from(radius.clamp(1, LARGEST_RADIUS));
        let (x, y) = (i64::from(at.x), i64::from(at.y));
        let area = Sides { left: x - radius, top: y - radius, right: x + radius + 1, bottom: y + radius + 1 };
        let mut rows = [0; 64];
        if !self.find_obstacles(game, area, asking, &mut rows)? {
            return Ok(0.0);
        }
        self.meter.charge((radius * (radius + 1)) as usize * 2)?;
        let (mut across, mut down) = (0, 0);
        for (dy, mut row) in (-radius..=radius).zip(rows) {
            while row != 0 {
                let dx = i64::from(row.trailing_zeros()) - radius;
                let weight = ((radius + 1).pow(2) - dx * dx - dy * dy).max(0);
                across += weight * dx;
                down += weight * dy;
                row &= row - 1;
            }
        }
        Ok(libm::atan2(-across as f64, down as f64).to_degrees())
    }
}
