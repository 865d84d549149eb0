//! Internal to fastloop: a search of the player's inputs for a way to make some conditions hold.
//!
//! It knows nothing of what a game means. It runs frames, and compares the worlds that they leave. Time and
//! threads come from the host.

mod answer;
mod assumptions;
mod background;
mod expand;
mod exploration;
mod frontier;
mod likeness;
mod novelty;
mod question;
mod search;
mod stop;

pub use answer::{Answer, Progress, Reason, Report, Stopping};
pub use assumptions::Assumptions;
pub use background::{Monitor, Running};
pub use exploration::{Exploration, Start};
pub use likeness::Likeness;
pub use question::{Goal, MOST_CONTROLS, Question, read_size};
