//! Internal to fastloop: a compiled game as plain data.
//!
//! This is all that the compiler and the runtime share. It depends on no other crate of the project.

mod code;
mod control;
mod game;
pub mod limits;
mod look;
mod op;
mod value;

pub use code::*;
pub use control::{Control, Controls, KEY_NAMES};
pub use game::*;
pub use look::{Look, Paint, Shape};
pub use op::*;
pub use value::{Type, Value, name_key};
