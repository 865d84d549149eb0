//! Editing and saving a game, with no window.

mod copying;
mod gestures;
mod losing_nothing;
mod renamed_tests;
