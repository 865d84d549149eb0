//! Internal to fastloop: the editor's window with its debugger, and the window of a game alone.
//!
//! The `views` of the document and the `panels` of the debugger read state and emit commands, and the [`Editor`]
//! applies them in one place. This crate never depends on eframe, reaches files, time and threads only through
//! the host, and holds no rule of the language.

mod arriving;
mod command;
mod decorations;
mod dialogs;
mod editor;
mod fusion;
mod guide;
mod icons;
mod key_caps;
mod keyboard;
mod notice;
mod pace;
mod panels;
mod player;
mod run;
mod screen;
mod settings;
mod shelf;
mod suite;
mod theme;
mod verbs;
mod views;
mod web;
mod words;

pub use editor::{BuildPlayer, Editor, Export, Form, Parcel, Start, game_has_keys};
pub use fastloop_document::Library;
pub use guide::{FIRST_GAME, library_of};
pub use key_caps::KeyCaps;
pub use player::{Happening, Player};
pub use suite::{Outcome, Test};
pub use web::Page;
