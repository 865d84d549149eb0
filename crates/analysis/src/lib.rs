//! Internal to fastloop: what an editor knows about a sheet, with no window in it.
//!
//! The built-in editor and the language server both stand on this. Everything works on text with
//! errors. Offsets are in bytes, and one that is out of range finds nothing.

mod check;
mod complete;
mod format;
mod highlight;
mod hover;
mod names;
mod outline;
mod overlay;
mod rename;
mod warnings;
mod words;

pub use check::{Findings, check, diagnostics};
pub use complete::{Completion, CompletionKind, complete, complete_line, complete_slot};
pub use format::{format_file, format_path, format_replay, format_sheet};
pub use highlight::{Highlight, highlight, highlight_clause, highlight_expression};
pub use hover::{Hover, hover};
pub use names::{definition, name_of, references, symbol_at};
pub use outline::{Item, ItemKind, outline};
pub use overlay::Overlay;
pub use rename::{Edit, apply_edits, rename};
pub use warnings::warnings;
