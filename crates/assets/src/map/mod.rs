//! Maps from Tiled 1.0 to 1.12, in XML or JSON.
//!
//! The best-kept crate, `tiled` 0.16, reads no JSON map and no project's classes. It refuses a tileset with no
//! `tilecount` and a colour property that is unset, both of which Tiled saves. So this is a reader of our own.
//!
//! One [`part::Part`] stands for an XML
//! element or a JSON object, and one set of functions reads either. Each file is read and cached by itself, and a
//! [`LinkedMap`] joins a map to its tilesets, templates and project.

mod cells;
mod layers;
mod linked;
mod objects;
mod part;
mod project;
mod properties;
mod stance;
mod tileset;

pub use cells::{Cell, Flips, Gid};
pub use layers::{Content, Layer, Map, RenderOrder};
pub use linked::{Cutout, LinkedMap, TileRef};
pub use objects::{Object, Outline, WrittenObject};
pub use properties::{Properties, Property};
pub use stance::{Spot, Stance};
pub use tileset::{Image, Tile, Tileset};

/// A colour to multiply by, as `0xaarrggbb`, that changes nothing.
pub const NO_TINT: u32 = u32::MAX;

const FILE_BYTES: u64 = 64 << 20;
const MOST_CELLS: u64 = 16_000_000;
