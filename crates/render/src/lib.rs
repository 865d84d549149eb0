//! Internal to fastloop: a world to a display list, and that to a picture in software or to a mesh for the GPU.
//!
//! It never changes the world.

mod canvas;
pub mod gpu;
mod items;
mod list;
mod order;
mod picture;
mod renderer;
mod sprite;
mod text;

pub use list::DisplayList;
pub use picture::Picture;
pub use renderer::Renderer;
pub use text::{missing_letters, sample};

/// An installed fastloop builds the web player from this.
#[cfg(not(target_family = "wasm"))]
pub static SOURCE: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
