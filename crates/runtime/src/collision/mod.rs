//! Pixel-exact tests: an instance against backdrops, another instance, a colour or a point.

mod apart;
mod atlas;
mod backdrops;
mod bodies;
mod broad_phase;
mod caches;
mod chunks;
mod colours;
mod evidence;
mod grid;
mod mask;
mod meeting;
mod neighbours;
mod obstacles;
mod pieces;
mod rays;
mod slots;
mod solid;
mod stage;

pub use apart::{Glance, MOST_ROWS_GLANCED_AT};
pub(crate) use atlas::Atlas;
pub use atlas::Chart;
pub use backdrops::BackdropTest;
pub(crate) use bodies::Body;
pub(crate) use caches::{Caches, Ledger};
pub(crate) use chunks::LARGEST_FOOTPRINT;
pub use evidence::Overlap;
pub(crate) use mask::Mask;
pub(crate) use neighbours::PlaceIndex;
pub(crate) use obstacles::{Asking, OBSTACLES};
pub use stage::Stage;

#[derive(Default)]
pub(crate) struct Buffers {
    /// Boxed, as each test takes it out of the world.
    pub meeting: Option<Box<meeting::Buffers>>,
    near_rows: Vec<u32>,
    /// While there is one, each test of overlap adds to it.
    evidence: Option<Overlap>,
}
