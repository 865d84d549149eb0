//! A display list as work for a GPU: one texture, the atlas, and rectangles that are drawn from it.
//!
//! A rectangle is of whole pixels of the game's screen. The shader finds each one's texel as software does, so nothing
//! is smoothed, and tiles have no seams. The window and the web page have only to pass a [`Mesh`] on.

mod atlas;
mod mesher;
mod quads;
mod source;

use fastloop_program::{Blend, Rect, Size};
pub(crate) use mesher::Mesher;

/// These two want a `#version` line before them: `330`, or `300 es`.
pub const VERTEX_SHADER: &str = include_str!("vertex.glsl");
pub const FRAGMENT_SHADER: &str = include_str!("fragment.glsl");

/// The vertex shader's five inputs, of four little-endian floats each. `vertex.glsl` says what they mean.
pub type Quad = [[u8; 4]; 20];

/// One picture.
pub struct Mesh {
    pub size: Size,
    /// As `0xrrggbb`.
    pub background: u32,
    /// If this is there, the atlas starts afresh at that size.
    pub new_atlas: Option<Size>,
    /// These are written into the atlas before anything is drawn.
    pub patches: Vec<Patch>,
    pub quads: Vec<Quad>,
    /// All the quads, in order.
    pub batches: Vec<Batch>,
}

pub struct Patch {
    pub area: Rect,
    /// Rows of red, green, blue and opacity, not multiplied together.
    pub pixels: Vec<[u8; 4]>,
}

/// So many quads that one call draws.
#[derive(Clone, Copy)]
pub struct Batch {
    pub blending: Blending,
    pub count: usize,
}

/// How the shader's colour `over` changes the red, green and blue that are `under` it. `screen.js` goes by their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blending {
    /// `over + under * (1 - over's alpha)`. With no alpha, this adds.
    Cover,
    /// `under - over`
    Subtract,
    /// `under * (1 - over)`
    Darken,
}

impl Blending {
    fn of(blend: Blend) -> Blending {
        match blend {
            Blend::Normal | Blend::Add => Blending::Cover,
            Blend::Subtract => Blending::Subtract,
            Blend::Multiply => Blending::Darken,
        }
    }
}
