//! Internal to fastloop: a game that is being edited.
//!
//! The text is the document. [`gestures`] turn each gesture into a minimal edit, and a [`Project`] holds
//! the texts, their history and what they compile to. Nothing here draws.

pub mod gestures;
mod origin;
mod project;

pub use origin::{Library, Origin};
pub use project::{Draft, Drafts, Project, Watcher};
