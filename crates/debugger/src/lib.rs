//! Internal to fastloop: replays, and looking into a running game.
//!
//! It has no copy of any rule of the language: what it knows, it learns by running the machine.
//! [`Debugger`] is the way in. Its methods are spread over the modules here, a job to each.

mod anchor;
mod breakpoints;
mod clauses;
mod debugger;
mod editing;
mod history;
mod last_write;
mod overlap;
mod report;
mod samples;
mod search;
mod stepping;
mod summary;
mod timeline;
mod walk;
mod watch;
mod why;

pub use anchor::Anchor;
pub use breakpoints::{Breakpoint, Hit, Place};
pub use debugger::Debugger;
pub use fastloop_session::ClauseMap;
pub use last_write::{Cause, Write};
pub use overlap::Overlap;
pub use report::{Change, Outcome, Picked, Read, StackEntry, StepReport};
pub use samples::Samples;
pub use search::Search;
pub use stepping::{Direction, Step};
pub use summary::{ClauseSummary, Summary};
pub use timeline::{Moment, Timeline};
pub use watch::Watch;
pub use why::{Reason, Why};
