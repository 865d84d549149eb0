//! What has stood in the way of sights, ways and collisions, for the debugger to tell. The game cannot read it.

use super::World;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hindrances {
    /// One that saw nothing had an obstacle in its line of sight.
    pub is_sight_blocked: bool,
    /// One that saw nothing had this as the nearest of those beyond its range.
    pub out_of_range: Option<OutOfRange>,
    pub has_no_way: bool,
    /// A `collides with` passed over a touch that was not new.
    pub was_touching: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutOfRange {
    pub distance: f64,
    pub range: f64,
}

impl World {
    /// Those since this was last called.
    pub fn take_hindrances(&mut self) -> Hindrances {
        std::mem::take(&mut self.scratch.hindrances)
    }
}
