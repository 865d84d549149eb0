//! Internal to fastloop: the panels that edit a game.
//!
//! The text is the document. [`gestures`] turn each gesture into a minimal edit, a [`Project`] holds
//! the texts and their history, and the views only read them and emit commands, which the
//! [`Workbench`] applies in one place. This crate never opens a window.

mod command;
mod dialogs;
pub mod gestures;
mod host;
mod mapping;
mod project;
pub mod theme;
mod views;
mod workbench;

pub use host::{ClauseNote, Decorations, HostCommand, Library, Origin, Request, Settings, ThemeChoice, Verdict, View};
pub use mapping::map_clauses;
pub use project::Project;
pub use workbench::Workbench;
