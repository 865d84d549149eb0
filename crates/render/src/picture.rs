//! Pixels to draw on.

use std::ops::Range;

/// Rows of opaque pixels from the top, each as red, green, blue and 255.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// As `0xrrggbb`.
    pub fn colour_at(&self, x: i32, y: i32) -> u32 {
        u32::from_be_bytes(self.pixels[(y * self.width + x) as usize]) >> 8
    }

    pub(crate) fn reset(&mut self, (width, height): (i32, i32), colour: u32) {
        self.width = width;
        self.height = height;
        self.pixels.clear();
        self.pixels.resize(width as usize * height as usize, (colour << 8 | 0xff).to_be_bytes());
    }

    /// Lays `0xaarrggbb` over the part of a stretch of one row that is inside the picture.
    #[inline]
    pub(crate) fn paint(&mut self, columns: Range<i64>, y: i64, colour: u32) {
        let (start, end) = (columns.start.max(0), columns.end.min(self.width.into()));
        if start >= end || !(0..self.height.into()).contains(&y) {
            return;
        }
        let pixels = &mut self.pixels[y as usize * self.width as usize..][start as usize..end as usize];
        let [opacity, red, green, blue] = colour.to_be_bytes();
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
