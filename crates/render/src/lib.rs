//! Internal to fastloop: a world to a picture, the same for the window, screenshots and the web.
//!
//! It never changes the world.

mod canvas;
mod picture;
mod renderer;
mod sprite;
mod text;

pub use picture::Picture;
pub use renderer::Renderer;
pub use text::{missing_letters, sample};

/// An installed fastloop builds the web player from this.
#[cfg(not(target_family = "wasm"))]
pub static SOURCE: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
