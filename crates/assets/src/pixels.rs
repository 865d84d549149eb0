//! A block of pixels, and the memory that a game's pictures may take.

use crate::Cause;
use crate::refusal::Flaw;
use crate::{Point, Size};
use fastloop_program::limits::MEMORY_BYTES;
use std::sync::Arc;

/// Rows of `0xaarrggbb`.
#[derive(Clone, Debug, PartialEq)]
pub struct Pixels {
    pub size: Size,
    pub cells: Arc<[u32]>,
}

impl Pixels {
    pub fn from_fn(size: Size, mut pixel: impl FnMut(i32, i32) -> u32) -> Pixels {
        let mut cells = Vec::with_capacity(size.width as usize * size.height as usize);
        for y in 0..size.height {
            for x in 0..size.width {
                cells.push(pixel(x, y));
            }
        }
        Pixels { size, cells: cells.into() }
    }

    pub(crate) fn from_rgba(size: Size, pixels: &[[u8; 4]]) -> Pixels {
        assert_eq!(pixels.len(), size.width as usize * size.height as usize);
        // What colour an unseen pixel has depends on how the file was saved, and must not matter.
        let cell = |&[r, g, b, a]: &[u8; 4]| if a == 0 { 0 } else { u32::from_be_bytes([a, r, g, b]) };
        Pixels { size, cells: pixels.iter().map(cell).collect() }
    }

    pub fn at(&self, x: i32, y: i32) -> u32 {
        self.cells[(y * self.size.width + x) as usize]
    }

    pub fn part(&self, corner: Point, size: Size) -> Pixels {
        if size == self.size {
            return self.clone();
        }
        Pixels::from_fn(size, |x, y| self.at(corner.x + x, corner.y + y))
    }

    /// Each new pixel is the mean of those that it covers, which count as far as they are opaque.
    pub fn resized(&self, size: Size) -> Pixels {
        let covered = |at: i32, old: i32, new: i32| {
            let edge = |at: i32| (i64::from(at) * i64::from(old) / i64::from(new)) as i32;
            edge(at)..edge(at + 1).max(edge(at) + 1)
        };
        Pixels::from_fn(size, |x, y| {
            let (mut sums, mut opacity, mut count) = ([0u64; 3], 0u64, 0u64);
            for row in covered(y, self.size.height, size.height) {
                for column in covered(x, self.size.width, size.width) {
                    let [alpha, parts @ ..] = self.at(column, row).to_be_bytes().map(u64::from);
                    sums = [0, 1, 2].map(|at| sums[at] + parts[at] * alpha);
                    opacity += alpha;
                    count += 1;
                }
            }
            if opacity < count {
                return 0;
            }
            let [red, green, blue] = sums.map(|sum| ((sum + opacity / 2) / opacity) as u8);
            u32::from_be_bytes([(opacity / count) as u8, red, green, blue])
        })
    }
}

/// The bytes that are left for pictures.
#[derive(Clone, Copy)]
pub(crate) struct Room(u64);

impl Room {
    pub const ALL: Room = Room(MEMORY_BYTES as u64 / 2);

    pub fn take(&mut self, size: Size, count: usize) -> Result<(), Flaw> {
        const EACH_PICTURE: u64 = 128;
        let each = size.width as u64 * size.height as u64 * 4 + EACH_PICTURE;
        self.0 = self.0.checked_sub(each.saturating_mul(count as u64)).ok_or_else(|| Flaw {
            cause: Cause::NoRoom,
            reason: "with this, the game's pictures are past the limit of 512 MiB".into(),
            help: "Use smaller images or fewer frames. A pixel takes 4 bytes, whatever the file's size.",
        })?;
        Ok(())
    }
}
