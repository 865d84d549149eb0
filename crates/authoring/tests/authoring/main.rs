//! Editing a game, as gestures on a project and by the labels of its panels.

mod bench;
mod first_game;
mod gestures;
mod saving;
mod views;
