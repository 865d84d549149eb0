//! Internal to fastloop: history, stepping and why.
//!
//! It has no copy of any rule of the language. The machine says what it reached, bound, skipped and changed, and
//! this crate listens. [`Debugger`] is the way in: it holds the present moment, and a [`History`] to put questions to.
//! Whatever may run a frame can be done in slices, so that a window keeps answering.

mod anchor;
mod breakpoints;
mod clauses;
mod debugger;
mod editing;
mod following;
mod gauge;
mod history;
mod job;
mod last_run;
mod last_write;
mod motion;
mod opening;
mod reason;
mod report;
mod reporter;
mod samples;
mod search;
mod snapshots;
mod stepping;
mod summary;
mod surroundings;
mod survey;
mod timeline;
mod trace;
mod watch;
mod why;

pub use anchor::Anchor;
pub use breakpoints::{Breakpoint, Hit, Place};
pub use debugger::Debugger;
pub use fastloop_runtime::Overlap;
pub use fastloop_session::ClauseMap;
pub use following::Followed;
pub use history::History;
pub use job::Job;
pub use last_write::{Cause, OwnCause, Write};
pub use reason::{Reason, ReasonKind, Why};
pub use report::{Change, Identity, Outcome, Picked, Read, StackEntry, StepReport};
pub use samples::Samples;
pub use stepping::{Direction, Step};
pub use summary::{ClauseSummary, Summary};
pub use surroundings::{Local, WaitingEvent};
pub use timeline::{Moment, Timeline};
pub use trace::{OwnChanges, TraceEntry, TraceFilter};
pub use watch::Watch;
