//! Pixels to draw on.

use fastloop_program::{Blend, Rect, Size};
use std::ops::Range;

/// Rows of opaque pixels from the top, each as red, green, blue and 255.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<[u8; 4]>,
}

/// A pixel counted from the picture's top left. It may lie further outside it than a `Point` can say.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub left: i64,
    pub top: i64,
}

#[derive(Clone, Copy)]
pub(crate) struct Brush {
    /// As `0xaarrggbb`.
    pub colour: u32,
    pub blend: Blend,
}

impl Brush {
    pub fn normal(colour: u32) -> Brush {
        Brush { colour, blend: Blend::Normal }
    }
}

impl Corner {
    /// The top left of `bounds`, in a picture of `area`.
    #[inline]
    pub fn of(bounds: Rect, area: Rect) -> Corner {
        Corner { left: i64::from(bounds.left) - i64::from(area.left), top: i64::from(bounds.top) - i64::from(area.top) }
    }
}

impl Picture {
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// As `0xrrggbb`.
    pub fn colour_at(&self, x: i32, y: i32) -> u32 {
        assert!((0..self.width).contains(&x) && (0..self.height).contains(&y), "the pixel is in the picture");
        u32::from_be_bytes(self.pixels[(y * self.width + x) as usize]) >> 8
    }

    pub(crate) fn row(&mut self, y: i32) -> &mut [[u8; 4]] {
        &mut self.pixels[y as usize * self.width as usize..][..self.width as usize]
    }

    pub(crate) fn reset(&mut self, size: Size, colour: u32) {
        self.width = size.width;
        self.height = size.height;
        self.pixels.clear();
        self.pixels.resize(size.area(), (colour << 8 | 0xff).to_be_bytes());
    }

    /// Lays a colour over the part of a stretch of one row that is inside the picture. `columns` and `y` count
    /// from `corner`.
    #[inline]
    pub(crate) fn paint(&mut self, corner: Corner, columns: Range<impl Into<i64>>, y: impl Into<i64>, brush: Brush) {
        let start = (corner.left + columns.start.into()).max(0);
        let end = (corner.left + columns.end.into()).min(self.width.into());
        let y = corner.top + y.into();
        if start >= end || !(0..self.height.into()).contains(&y) {
            return;
        }
        let pixels = &mut self.pixels[y as usize * self.width as usize..][start as usize..end as usize];
        let [opacity, red, green, blue] = brush.colour.to_be_bytes();
        if brush.blend != Blend::Normal {
            return blend(pixels, brush);
        }
        if opacity == 255 {
            pixels.fill([red, green, blue, 255]);
            return;
        }
        let mix = |under: u8, over: u8| {
            ((u32::from(under) * u32::from(255 - opacity) + u32::from(over) * u32::from(opacity) + 127) / 255) as u8
        };
        for pixel in pixels {
            *pixel = [mix(pixel[0], red), mix(pixel[1], green), mix(pixel[2], blue), 255];
        }
    }
}

#[inline(never)]
fn blend(pixels: &mut [[u8; 4]], brush: Brush) {
    let [opacity, colour @ ..] = brush.colour.to_be_bytes();
    let share = |part: u8, of_255: u8| ((u32::from(part) * u32::from(of_255) + 127) / 255) as u8;
    for pixel in pixels {
        for (under, over) in pixel.iter_mut().zip(colour) {
            *under = match brush.blend {
                Blend::Add => under.saturating_add(share(over, opacity)),
                Blend::Subtract => under.saturating_sub(share(over, opacity)),
                Blend::Multiply => share(*under, 255 - share(255 - over, opacity)),
                Blend::Normal => unreachable!("it has a quicker way"),
            };
        }
    }
}
