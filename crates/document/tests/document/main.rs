//! Editing and saving a game, with no window.

mod copying;
mod forms;
mod gestures;
mod losing_nothing;
mod movements;
mod renamed_tests;
mod sprites;
