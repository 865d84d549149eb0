//! Editing and saving a game, with no window.

mod copying;
mod gestures;
mod losing_nothing;
mod movements;
mod renamed_tests;
