//! Internal to fastloop: what an editor knows about a sheet, with no window in it.
//!
//! The built-in editor and the language server both stand on this. Everything works on text with
//! errors. Offsets are in bytes, and one that is out of range finds nothing.

mod complete;
mod highlight;
mod hover;
mod names;
mod outline;
mod overlay;
mod rename;
mod words;

pub use complete::{Completion, CompletionKind, complete, complete_line, complete_slot};
pub use highlight::{Highlight, highlight, highlight_clause, highlight_expression};
pub use hover::{Hover, hover};
pub use names::{definition, name_of, references, symbol_at};
pub use outline::{Item, ItemKind, outline};
pub use overlay::Overlay;
pub use rename::{Edit, apply_edits, rename};

use fastloop_compiler::Compiled;
use fastloop_syntax::Diagnostic;

/// The compiler's errors and warnings with this crate's, in the order of the files and their lines.
pub fn diagnostics(compiled: &Compiled) -> Vec<Diagnostic> {
    compiled.diagnostics.clone()
}
