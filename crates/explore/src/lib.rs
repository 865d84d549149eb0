//! Internal to fastloop: a search of the player's inputs for a way to make some conditions hold.
//!
//! It knows nothing of what a game means. It runs frames, and compares the worlds that they leave.

mod answer;
mod background;
mod expand;
mod frontier;
mod novelty;
mod question;
mod search;

pub use answer::{Answer, Progress, Reason, Report};
pub use background::{Monitor, Running};
pub use question::{Goal, MOST_CONTROLS, Question, read_size};
pub use search::Exploration;
