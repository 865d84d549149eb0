//! Running a program: frames, instructions, loops and selections, and watching them.

mod by_column;
mod by_instance;
mod calling_out;
mod execute;
mod flow;
mod frame;
mod inner_loop;
mod lanes;
mod links;
pub mod native;
mod own_changes;
mod partners;
mod probe;
mod selection;
mod turns;
mod uses;
mod waiting;
mod watch;

pub(crate) use flow::Flow;
pub use flow::{Caller, Nesting};
pub use frame::{Progress, Until};
pub use probe::{Probe, Scope};
pub(crate) use selection::{Rows, Selections};
pub use watch::{Ending, FrameTrigger, Listener, Notice, OwnChange, PassedOver, Phase, Skip, Tally, Turns, Watch};

use crate::{Game, Instance};
use fastloop_program::Code;

/// The code being run, which is the game's own or a probe's.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub game: &'a Game,
    pub code: &'a Code,
    pub kernels: Option<&'a dyn native::Kernels>,
}

#[derive(Default)]
pub(crate) struct Buffers {
    by_instance: by_instance::Buffers,
    links: links::Buffers,
    native: native::Buffers,
    partners: partners::Partners,
    /// Boxed, as each clause takes it out of the world.
    by_column: Option<Box<by_column::Buffers>>,
    survivors: Vec<u32>,
    saved_cursors: Vec<Instance>,
    pub instances: Vec<Instance>,
    pub name_key: String,
    gone_ids: Vec<i32>,
    /// Empty, with the room that the parameters of finished calls had.
    spare_texts: Vec<String>,
}
