//! Internal to fastloop: the editor's window with its debugger, and the window of a game alone.
//!
//! Panels read state and emit commands, and one place applies them. This crate never depends on eframe,
//! and holds no rule of the language.

mod apply;
mod command;
mod decorations;
mod dialogs;
mod editor;
mod files;
mod keyboard;
mod keys;
mod layout;
mod pace;
mod panels;
mod player;
mod run;
mod screen;
mod settings;
mod theme;
mod views;
mod workbench;

pub use editor::{Editor, Export, FindSaves, Host, Start};
pub use fastloop_document::{Library, Origin, Project};
pub use files::path_from;
pub use player::{Happening, Player};
pub use workbench::Workbench;
pub use workbench::host::{ClauseNote, Decorations, HostCommand, Request, Settings, ThemeChoice, Verdict, View};
