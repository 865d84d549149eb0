//! Internal to fastloop: a game that is being edited.
//!
//! The text is the document. [`gestures`] turn each gesture into a minimal edit, and a [`Project`] holds
//! the texts, their history and what they compile to. Nothing here draws, and no file is written over unless
//! it holds what the user last saw in it.

pub mod assets;
mod contents;
mod drafts;
pub mod gestures;
mod origin;
mod project;
mod watching;

pub use contents::{Contents, Difference, Side};
pub use drafts::{Abandoned, Drafts};
pub use origin::{Library, Origin};
pub use project::{Conflict, Obstacle, Project, write_over};
pub use watching::Watcher;
