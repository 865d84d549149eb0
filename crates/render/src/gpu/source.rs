//! What a quad's pixels come from.

use crate::text::{Writer, Writing};
use fastloop_program::{Look, Paint, Program, Sides, Size};

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// A shape is stretched to that size. A picture has its own.
    Look(&'a Look, Size),
    Words(&'a Writing<'a>),
}

impl Source<'_> {
    /// That part of it, as a [`super::Patch`] has it.
    pub fn pixels(self, part: Sides, program: &Program, writer: &mut Writer) -> Vec<[u8; 4]> {
        let pixels = match self {
            Source::Look(look, size) => pixels_of(look, size, part),
            Source::Words(writing) => writer.pixels(program, *writing, part),
        };
        pixels.into_iter().map(|pixel| pixel.rotate_left(8).to_be_bytes()).collect()
    }
}

fn pixels_of(look: &Look, size: Size, part: Sides) -> Vec<u32> {
    let (left, right) = (part.left as i32, part.right as i32);
    let width = (right - left) as usize;
    let mut pixels = vec![0; width * (part.bottom - part.top) as usize];
    for (row, y) in pixels.chunks_mut(width).zip(part.top as i32..) {
        if let Paint::Cells { columns, scale: 1, cells } = &look.paint {
            row.copy_from_slice(&cells[(y * columns + left) as usize..][..width]);
        } else {
            look.solid_runs(size, y, left..right, |run, colour| {
                row[(run.start - left) as usize..(run.end - left) as usize].fill(colour)
            });
        }
    }
    pixels
}
