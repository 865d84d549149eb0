//! The limits that a running game can pass.

use fastloop_program::ClauseId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("this frame is past the work limit")]
    Work,
    #[error("loops and calls are nested past the limit of 1,000")]
    Nesting,
    #[error("the game is past the limit of 1 million instances")]
    Instances,
    #[error("the game is past the memory limit of 1 GiB")]
    Memory,
    #[error("this text is past the limit of 1 MiB for one text value")]
    Text,
    #[error("this list is past the limit of 1 million items")]
    Items,
    #[error("this would make a ring of attachments, in which an instance follows itself")]
    Ring,
    #[error("the level has more of these cells than the limit of 1 million")]
    Cells,
    #[error("the game is past the limit of 100,000 events that are waiting")]
    Waits,
}

impl Limit {
    /// The likely fix.
    pub fn help(self) -> &'static str {
        match self {
            Limit::Work => {
                "Does a loop never stop? End it with `stop fastloop` or `break`, or let its `while` become false. If the work is meant, spread it over several frames, or raise --work-limit in a command that takes it."
            }
            Limit::Nesting => "A loop or a function keeps starting itself. Give it a condition that ends that.",
            Limit::Instances => {
                "Does a loop that creates them never stop? If not, create fewer, or destroy those that are no longer needed."
            }
            Limit::Memory => "Keep fewer instances, values or long texts at one time.",
            Limit::Waits => {
                "An event starts to wait again and again before its waits end. Add a condition, such as `only one action when event loops`."
            }
            Limit::Items => "Remove the items that are no longer needed, or clear the list.",
            Limit::Ring => {
                "The owner is this instance, or follows it already. Pick another owner, or `detach` it first."
            }
            Limit::Cells => "Find the way in larger cells, such as the level's tiles.",
            Limit::Text => "A text that is added to again and again must be cleared at some point.",
        }
    }
}

/// A limit was passed. The world stays as it was at that clause, and runs no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{limit}")]
pub struct Fault {
    pub limit: Limit,
    /// `None` if it came as a level was being set up.
    pub clause: Option<ClauseId>,
}
