//! Internal to fastloop: pictures, maps and sounds, each decoded once.
//!
//! One compile reads its files through one [`Loader`], which keeps what it decodes in a [`Cache`] that outlives it.
//! This crate knows nothing of sheets, and files reach it only through [`fastloop_host::Files`].

mod aseprite;
mod cache;
mod font;
mod loader;
pub mod map;
mod picture;
mod pixels;
mod refusal;
pub mod sound;

pub use cache::Cache;
pub use fastloop_program::{Point, Size};
pub use font::{FontFile, SANS, SANS_BOLD};
pub use loader::{Loader, SoundFile};
pub use picture::{Direction, Picture, Tag};
pub use pixels::Pixels;
pub use refusal::{Cause, Omission, Refusal};

/// The module [`sound`], which needs only `symphonia`. An installed fastloop builds it into the web player.
#[cfg(not(target_family = "wasm"))]
pub static SOUND_SOURCE: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src/sound");
