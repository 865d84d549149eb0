//! The editor and the player, driven by their labels and keys.

mod art;
mod breakpoints;
mod copying;
mod every_line;
mod exploring;
mod files;
mod first_game;
mod forms;
mod fusion;
mod keys;
mod levels;
mod live_editing;
mod long_work;
mod phrases;
mod player;
mod renaming;
mod room;
mod saving;
mod stepping;
mod style;
mod timeline;
mod typing;
mod views;
mod way_in;
mod why;
mod window;
