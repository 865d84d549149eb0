//! What [`Column::TINT`](crate::Column::TINT) does to an instance's colours.

const MULTIPLY: u32 = 0x01;
const REPLACE: u32 = 0xff;

/// Each holds `0xrrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tint {
    None,
    /// From `set colour`.
    Replace(u32),
    /// From the tint of a map's layer.
    Multiply(u32),
}

impl Tint {
    #[inline]
    pub fn from_column(value: i32) -> Tint {
        let colour = value as u32 & 0xff_ffff;
        match value as u32 >> 24 {
            0 => Tint::None,
            MULTIPLY => Tint::Multiply(colour),
            _ => Tint::Replace(colour),
        }
    }

    pub fn to_column(self) -> i32 {
        match self {
            Tint::None => 0,
            Tint::Replace(colour) => (REPLACE << 24 | colour) as i32,
            Tint::Multiply(colour) => (MULTIPLY << 24 | colour) as i32,
        }
    }

    /// To a pixel, as `0xaarrggbb`. Its opacity stays.
    #[inline]
    pub fn apply(self, pixel: u32) -> u32 {
        match self {
            Tint::None => pixel,
            Tint::Replace(colour) => pixel & 0xff00_0000 | colour,
            Tint::Multiply(colour) => multiply_colours(pixel, 0xff00_0000 | colour),
        }
    }
}

/// Each of the four parts of `0xaarrggbb` by its like, as shares of 255.
pub fn multiply_colours(one: u32, other: u32) -> u32 {
    let (one, other) = (one.to_be_bytes(), other.to_be_bytes());
    u32::from_be_bytes([0, 1, 2, 3].map(|at| (u32::from(one[at]) * u32::from(other[at]) / 255) as u8))
}
