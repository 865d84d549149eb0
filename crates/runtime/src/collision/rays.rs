//! Following a line from the centre of a pixel through every pixel that it crosses.
//!
//! Where it goes exactly through a corner, the two pixels beside it stop it only if both are solid. So it cannot slip
//! between them, and can still run along a slope.

use super::Asking;
use super::chunks::Chunk;
use super::obstacles::OBSTACLES;
use crate::arithmetic::{cosine, sine};
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Point, Sides};

/// A direction is made whole at this length, so that every step after that is exact.
const DIRECTION_LENGTH: f64 = (1 << 28) as f64;
/// So that the pixels of one stretch fit a chunk.
const STRETCH: i64 = 62;
/// Past this many pixels, it is worth finding where the obstacles end.
const LONG: i64 = 4096;

/// Steps from the start: along the axis that the line follows more closely, and along the other.
#[derive(Clone, Copy, PartialEq)]
struct Steps {
    along: i64,
    aside: i64,
}

struct Line {
    start: Point,
    signs: (i64, i64),
    is_steep: bool,
    /// Its direction. `along` is above 0, and `aside` from 0 to that.
    slope: Steps,
}

impl Line {
    fn new(start: Point, dx: i64, dy: i64) -> Line {
        let slope = Steps { along: dx.abs().max(dy.abs()).max(1), aside: dx.abs().min(dy.abs()) };
        let sign = |of: i64| if of < 0 { -1 } else { 1 };
        Line { start, signs: (sign(dx), sign(dy)), is_steep: dy.abs() > dx.abs(), slope }
    }

    #[inline]
    fn pixel(&self, steps: Steps) -> (i64, i64) {
        let (x, y) = if self.is_steep { (steps.aside, steps.along) } else { (steps.along, steps.aside) };
        (i64::from(self.start.x) + self.signs.0 * x, i64::from(self.start.y) + self.signs.1 * y)
    }

    /// Where it is after so many whole steps, and its lead there: above 0 if it next crosses an edge to the side,
    /// below 0 if one ahead, and 0 at a corner.
    fn after(&self, along: i64) -> (Steps, i64) {
        let (run, rise) = (i128::from(self.slope.along), i128::from(self.slope.aside));
        let aside = (2 * i128::from(along) * rise + run) / (2 * run);
        let lead = (2 * i128::from(along) + 1) * rise - (2 * aside + 1) * run;
        (Steps { along, aside: aside as i64 }, lead as i64)
    }

    /// The first and the last step at which it can be in `area`, or beside it.
    fn steps_within(&self, area: Sides) -> (i64, i64) {
        let (start, sign, sides) = if self.is_steep {
            (self.start.y, self.signs.1, [area.top - 1, area.bottom])
        } else {
            (self.start.x, self.signs.0, [area.left - 1, area.right])
        };
        let [a, b] = sides.map(|side| (side - i64::from(start)) * sign);
        (a.min(b), a.max(b))
    }

    /// `rows` has the obstacles in `area`, which holds both ends.
    fn first_solid(&self, (mut at, mut lead): (Steps, i64), end: Steps, area: Sides, rows: &Chunk) -> Option<Steps> {
        let is_solid = |steps: Steps| {
            let (x, y) = self.pixel(steps);
            rows[(y - area.top) as usize] >> (x - area.left) & 1 != 0
        };
        while !is_solid(at) {
            if at == end {
                return None;
            }
            let beside = Steps { aside: at.aside + 1, ..at };
            if lead == 0 && is_solid(beside) && is_solid(Steps { along: at.along + 1, ..at }) {
                return Some(beside);
            }
            let (goes_along, goes_aside) = (i64::from(lead <= 0), i64::from(lead >= 0));
            at = Steps { along: at.along + goes_along, aside: at.aside + goes_aside };
            lead += 2 * (goes_along * self.slope.aside - goes_aside * self.slope.along);
        }
        Some(at)
    }
}

impl World {
    pub(crate) fn ray_length(
        &mut self,
        game: &Game,
        start: Point,
        degrees: f64,
        most: f64,
        asking: &Asking,
    ) -> Result<f64, Limit> {
        let most = most.max(0.0);
        let [dx, dy] = [cosine(degrees), sine(degrees)].map(|part| (part * DIRECTION_LENGTH).round() as i64);
        // No step along its axis is shorter than a pixel, and no two pixels are further apart than the last number.
        let last = (most.min(f64::from(u32::MAX)) as i64).saturating_add(1);
        let hit = self.first_obstacle(game, &Line::new(start, dx, dy), last, asking)?;
        let length = |Steps { along, aside }| (along as f64 * along as f64 + aside as f64 * aside as f64).sqrt();
        Ok(hit.map_or(most, |hit| length(hit).min(most)))
    }

    /// Both ends are on the line.
    pub(crate) fn is_line_clear(
        &mut self,
        game: &Game,
        from: Point,
        to: Point,
        asking: &Asking,
    ) -> Result<bool, Limit> {
        let (dx, dy) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
        Ok(self.first_obstacle(game, &Line::new(from, dx, dy), dx.abs().max(dy.abs()), asking)?.is_none())
    }

    /// Up to the step `last`.
    fn first_obstacle(
        &mut self,
        game: &Game,
        line: &Line,
        mut last: i64,
        asking: &Asking,
    ) -> Result<Option<Steps>, Limit> {
        let mut along = 0;
        if last > LONG {
            let within = line.steps_within(self.around_all_obstacles(game)?);
            along = within.0.max(0);
            last = last.min(within.1);
        }
        if along > last {
            return Ok(None);
        }
        let mut rows = [0; 64];
        let mut from = line.after(along);
        loop {
            let to = line.after(last.min(from.0.along + STRETCH));
            let [(x1, y1), (x2, y2)] = [from.0, to.0].map(|steps| line.pixel(steps));
            let area = Sides { left: x1.min(x2), top: y1.min(y2), right: x1.max(x2) + 1, bottom: y1.max(y2) + 1 };
            self.meter.spend(6);
            if self.find_obstacles(game, area, asking, &mut rows)? {
                let hit = line.first_solid(from, to.0, area, &rows);
                let end = hit.unwrap_or(to.0);
                self.meter.spend((end.along - from.0.along + end.aside - from.0.aside) as usize * 2 / 3);
                if hit.is_some() {
                    return Ok(hit);
                }
            }
            if to.0.along == last {
                return Ok(None);
            }
            from = to;
        }
    }

    fn around_all_obstacles(&mut self, game: &Game) -> Result<Sides, Limit> {
        let mut around = game.stage(self.level()).extent;
        for &object in game.solid_objects(OBSTACLES) {
            self.meter.charge(1 + self.table(object).rows() as usize)?;
            for row in 0..self.table(object).rows() {
                around = around.union(self.measure(game, Instance { object, row }).sides());
            }
        }
        Ok(around)
    }
}
