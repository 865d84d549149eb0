//! Fonts, blending, and the fades between levels.

use crate::{FontId, Look, Size};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Font {
    /// As the sheet writes it: a path, or the name of one that is built in.
    pub name: String,
    /// A whole TrueType or OpenType file.
    pub bytes: Arc<[u8]>,
}

/// What one `font` line names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Typeface {
    /// Never empty. A letter comes from the first that has it.
    Fonts(Vec<FontId>),
    /// In rising order of letter, and each of the size of a cell.
    Pictures { cell: Size, letters: Vec<(char, Look)> },
}

/// Around each letter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub colour: u32,
    /// At least 1.
    pub width: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum AlignDown {
    Top,
    #[default]
    Middle,
    Bottom,
}

/// How a thing's pixels meet those that are under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blend {
    #[default]
    Normal,
    Add,
    Subtract,
    Multiply,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fades {
    pub arriving: Fade,
    pub leaving: Fade,
}

/// One of 0 frames is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fade {
    pub frames: u32,
    pub colour: u32,
}
