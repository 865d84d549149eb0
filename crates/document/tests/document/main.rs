//! Editing a game, as gestures on a project.

mod gestures;
