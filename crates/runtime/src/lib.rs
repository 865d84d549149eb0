//! Internal to fastloop: a program, a world and one frame's input give the next world.
//!
//! The machine's stack is plain data, so a [`World`] can stop between any two clauses, be cloned and go
//! on. This crate never touches source text, files, a clock or a window.

mod arithmetic;
mod built_ins;
mod collision;
mod fault;
mod game;
mod machine;
mod ways;
mod world;

pub use collision::{Overlap, Stage};
pub use fault::{Fault, Limit};
pub use game::Game;
pub use machine::native;
pub use machine::{
    Caller, Ending, FrameTrigger, Listener, Nesting, Notice, OwnChange, PassedOver, Phase, Probe, Progress, Scope,
    Skip, Tally, Turns, Until, Watch,
};
pub use world::{Effect, Pasted, SharedItems, Standstill, Veil};
pub use world::{
    Figure, Forgotten, Hindrances, Input, Instance, Music, OutOfRange, Output, Pose, Snapshot, Table, View, Waiting,
    World,
};

/// An installed fastloop builds the web player from this.
#[cfg(not(target_family = "wasm"))]
pub static SOURCE: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
