//! Internal to fastloop: the player in an exported web page.
//!
//! Compiled to WebAssembly it is the runtime and the renderer behind a few plain functions, which
//! `web/player.js` calls. Compiled into fastloop it writes the page, and carries the source that the
//! WebAssembly is built from. It never sees a sheet's text.

#[cfg(target_family = "wasm")]
mod exports;
#[cfg(any(not(target_family = "wasm"), feature = "page"))]
pub mod page;
pub mod shipped;
#[cfg(not(target_family = "wasm"))]
pub mod source;
#[cfg(not(target_family = "wasm"))]
pub mod workshop;
