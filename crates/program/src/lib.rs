//! Internal to fastloop: a compiled game as plain data.
//!
//! This is all that the compiler and the runtime share. It depends on no other crate of the project.

mod appearance;
mod code;
mod control;
mod game;
pub mod limits;
mod look;
mod op;
mod tint;
mod value;

pub use appearance::*;
pub use code::*;
pub use control::{Control, Controls, KEY_NAMES};
pub use game::*;
pub use look::{Look, Paint, Shape};
pub use op::*;
pub use tint::{Tint, multiply_colours};
pub use value::{Type, Value, name_key, write_name_key};

/// An installed fastloop builds the web player from this.
#[cfg(not(target_family = "wasm"))]
pub static SOURCE: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
