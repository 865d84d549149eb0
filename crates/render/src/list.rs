//! The display list: all that shows of a world, in the order of drawing. Software and the GPU play the same one.

use crate::picture::Corner;
use crate::sprite::Ink;
use crate::text::Writing;
use fastloop_program::{Flips, Look, Program, Size};
use fastloop_runtime::{Figure, Veil};
use std::sync::Arc;

pub struct DisplayList<'a> {
    pub(crate) program: &'a Arc<Program>,
    pub(crate) size: Size,
    pub(crate) background: u32,
    /// In level pixels, from the first that shows.
    pub(crate) level: Vec<Item<'a>>,
    /// It concerns only `level`.
    pub(crate) zoom: Option<Zoom>,
    /// What is fixed to the screen.
    pub(crate) fixed: Vec<Item<'a>>,
    pub(crate) veils: Vec<Veil>,
}

/// The pixel of the level that each column and each row of the screen shows. Neither ever goes down.
#[derive(Clone, PartialEq)]
pub(crate) struct Zoom {
    pub columns: Vec<i32>,
    pub rows: Vec<i32>,
}

pub(crate) struct Item<'a> {
    /// The top left of its bounds.
    pub corner: Corner,
    pub ink: Ink,
    pub mark: Mark<'a>,
}

/// The large ones are boxed, as most of a long list is tiles.
pub(crate) enum Mark<'a> {
    /// At a size other than the look's own, a shape is stretched and a picture is repeated.
    Upright {
        look: &'a Look,
        size: Size,
        flips: Flips,
    },
    /// Turned or scaled.
    Turned(Box<Figure<'a>>),
    Words(Box<Writing<'a>>),
    /// They are cut to the box of the figure's look, and turned with it. Words are never mirrored.
    TurnedWords(Box<(Writing<'a>, Figure<'a>)>),
}

impl<'a> DisplayList<'a> {
    pub(crate) fn empty(program: &'a Arc<Program>, size: Size, background: u32) -> DisplayList<'a> {
        DisplayList { program, size, background, level: Vec::new(), zoom: None, fixed: Vec::new(), veils: Vec::new() }
    }

    /// Of the picture that it makes.
    pub fn size(&self) -> Size {
        self.size
    }
}
