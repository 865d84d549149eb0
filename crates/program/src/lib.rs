//! Internal to fastloop: a compiled game as plain data.
//!
//! This is all that the compiler and the runtime share. It depends on no other crate of the project.

mod appearance;
pub mod built_ins;
mod code;
mod columns;
mod control;
mod curve;
mod game;
mod geometry;
mod ids;
pub mod limits;
mod links;
mod look;
mod op;
mod operators;
mod saved_lists;
mod senses;
mod style;
mod tint;
mod value;

pub use appearance::*;
pub use built_ins::BuiltIn;
pub use code::*;
pub use columns::*;
pub use control::{Control, Controls, KEY_NAMES, Players};
pub use curve::{Curve, CurveEnds, CurveShape};
pub use game::*;
pub use geometry::{Axis, Flips, Point, Rect, Sides, Size};
pub use ids::*;
pub use index_vec::{self, IndexSlice, IndexVec};
pub use links::{Askers, Attachment, Link, NEIGHBOURING};
pub use look::{Look, Paint, Shape};
pub use op::*;
pub use operators::*;
pub use senses::{Clock, Senses};
pub use style::{AlignDown, Blend, Fade, Fades, Font, Outline, Typeface};
pub use tint::{Tint, multiply_colours};
pub use value::{PerType, Type, Value, name_key, write_name_key};

/// An installed fastloop builds the web player from this.
#[cfg(not(target_family = "wasm"))]
pub static SOURCE: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
