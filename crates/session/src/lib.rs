//! Internal to fastloop: loading a game, its replays, and driving a run of it.
//!
//! It never looks inside a frame: that is the debugger's job.

mod clause_map;
mod loaded;
pub mod overwrite;
mod places;
mod problem;
pub mod replay;
mod saves;
mod session;

pub use clause_map::{ClauseMap, LineMap};
pub use loaded::{Check, Loaded, make_native_code_in_background};
pub use problem::{Place, Problem};
pub use saves::Saves;
pub use session::{Options, Session};
