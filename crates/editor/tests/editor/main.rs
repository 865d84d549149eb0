//! The editor and the player, driven by their labels and keys.

mod breakpoints;
mod exploring;
mod files;
mod keys;
mod live_editing;
mod player;
mod stepping;
mod timeline;
mod why;
mod window;
