//! Internal to fastloop: replays, and looking into a running game.
//!
//! It has no copy of any rule of the language: what it knows, it learns by running the machine.

mod loaded;
pub mod replay;
mod session;

pub use loaded::{Check, Loaded, Problem, render_all};
pub use session::{Options, Session};
