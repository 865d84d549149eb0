//! Internal to fastloop: what an editor knows about a game, with no window in it.
//!
//! The built-in editor, the language server and the command line all come in by two doors. [`Analysis`]
//! answers from one compiled game alone. [`Workspace`] answers what takes other files too: replays, and
//! games that share a sheet. Colouring needs neither, as a line tells its own colours.
//!
//! Everything works on text with errors, and nothing here writes a file. Offsets are in bytes, and one
//! that is out of range finds nothing.

mod analysis;
mod complete;
mod format;
mod highlight;
mod hover;
mod names;
mod nearby;
mod outline;
mod overlay;
mod reach;
mod rename;
mod replays;
mod uses;
mod warnings;
mod words;
mod workspace;

pub use analysis::Analysis;
pub use complete::{Completion, CompletionKind};
pub use format::format_sheet;
pub use highlight::{Highlight, highlight, highlight_clause, highlight_expression};
pub use hover::Hover;
pub use nearby::Nearby;
pub use outline::{Item, ItemKind};
pub use overlay::Overlay;
pub use rename::{Edit, FileEdits, Rename, Renamed, are_worded_alike, read_heading};
pub use uses::{Use, UseKind};
pub use workspace::{Findings, Workspace};
