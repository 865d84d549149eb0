//! Internal to fastloop: a world to a picture, the same for the window, screenshots and the web.
//!
//! It never changes the world.

mod picture;
mod renderer;
mod sprite;
mod text;

pub use picture::Picture;
pub use renderer::Renderer;
