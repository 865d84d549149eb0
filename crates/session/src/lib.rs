//! Internal to fastloop: loading a game, its replays, and driving a run of it.
//!
//! It never looks inside a frame: that is the debugger's job.

mod loaded;
mod places;
pub mod replay;
mod session;

pub use loaded::{Check, Loaded, Problem, render_all};
pub use session::{Options, Session};
