//! Internal to fastloop: the editor in a browser, as a static site.
//!
//! This crate is the host and the window. The scripts in `web` do all that a browser makes wait: loading, storage,
//! sound and the user's files. It holds no rule of the editor.
#![cfg(target_family = "wasm")]

mod app;
mod export;
mod host;
mod input;
mod page;
