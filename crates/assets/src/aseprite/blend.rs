//! Aseprite's blend modes. The formulas are those of the W3C's compositing standard, rounded as Aseprite rounds.

use super::file::Rgba;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    Dodge,
    Burn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Colour,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

/// Red, green and blue, from 0 to 1.
type Colour = [f64; 3];

/// The product of two shares of 255, rounded.
pub(super) fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    ((product >> 8) + product) >> 8
}

fn divided(a: i32, b: i32) -> i32 {
    if a == 0 {
        0
    } else if a >= b {
        255
    } else {
        (a * 255 + b / 2) / b
    }
}

impl Mode {
    pub fn numbered(number: u16) -> Option<Mode> {
        use Mode::*;
        #[rustfmt::skip]
        const ALL: [Mode; 19] = [
            Normal, Multiply, Screen, Overlay, Darken, Lighten, Dodge, Burn, HardLight, SoftLight, Difference,
            Exclusion, Hue, Saturation, Colour, Luminosity, Addition, Subtract, Divide,
        ];
        ALL.get(usize::from(number)).copied()
    }

    pub fn blend(self, under: Rgba, over: Rgba, opacity: u8) -> Rgba {
        let plain = lay(under, over, opacity);
        if self == Mode::Normal || under[3] == 0 || over[3] == 0 {
            return plain;
        }
        let [red, green, blue] = self.mix(under, over);
        let mixed = lay(under, [red, green, blue, over[3]], opacity);
        // The less there is underneath, the less the mode counts.
        let cover = i32::from(under[3]);
        let both = times(cover, times(over[3].into(), opacity.into()));
        between(between(plain, mixed, cover), mixed, both)
    }

    fn mix(self, under: Rgba, over: Rgba) -> [u8; 3] {
        let each = |part: fn(i32, i32) -> i32| [0, 1, 2].map(|at| part(under[at].into(), over[at].into()) as u8);
        let whole = |mix: fn(Colour, Colour) -> Colour| {
            let shares = |colour: Rgba| [0, 1, 2].map(|at| f64::from(colour[at]) / 255.0);
            mix(shares(under), shares(over)).map(|share| (share * 255.0) as u8)
        };
        match self {
            Mode::Normal => each(|_, over| over),
            Mode::Multiply => each(times),
            Mode::Screen => each(screen),
            Mode::Overlay => each(|under, over| hard_light(over, under)),
            Mode::Darken => each(i32::min),
            Mode::Lighten => each(i32::max),
            Mode::Dodge => each(|under, over| divided(under, 255 - over)),
            Mode::Burn => each(|under, over| 255 - divided(255 - under, over)),
            Mode::HardLight => each(hard_light),
            Mode::SoftLight => each(soft_light),
            Mode::Difference => each(|under, over| (under - over).abs()),
            Mode::Exclusion => each(|under, over| under + over - 2 * times(under, over)),
            Mode::Hue => whole(|under, over| lit(saturated(over, saturation(under)), luminosity(under))),
            Mode::Saturation => whole(|under, over| lit(saturated(under, saturation(over)), luminosity(under))),
            Mode::Colour => whole(|under, over| lit(over, luminosity(under))),
            Mode::Luminosity => whole(|under, over| lit(under, luminosity(over))),
            Mode::Addition => each(|under, over| (under + over).min(255)),
            Mode::Subtract => each(|under, over| (under - over).max(0)),
            Mode::Divide => each(divided),
        }
    }
}

fn lay(under: Rgba, over: Rgba, opacity: u8) -> Rgba {
    let cover = times(over[3].into(), opacity.into());
    if under[3] == 0 {
        return [over[0], over[1], over[2], cover as u8];
    }
    let alpha = cover + i32::from(under[3]) - times(under[3].into(), cover);
    let part = |at: usize| (i32::from(under[at]) + (i32::from(over[at]) - i32::from(under[at])) * cover / alpha) as u8;
    [part(0), part(1), part(2), alpha as u8]
}

/// So many 255ths of the way from one colour to another.
fn between(from: Rgba, to: Rgba, share: i32) -> Rgba {
    [0, 1, 2, 3].map(|at| (i32::from(from[at]) + times(i32::from(to[at]) - i32::from(from[at]), share)) as u8)
}

fn screen(under: i32, over: i32) -> i32 {
    under + over - times(under, over)
}

fn hard_light(under: i32, over: i32) -> i32 {
    if over < 128 { times(under, 2 * over) } else { screen(under, 2 * over - 255) }
}

fn soft_light(under: i32, over: i32) -> i32 {
    let under = f64::from(under) / 255.0;
    let over = f64::from(over) / 255.0;
    let lighter = if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
    let share = if over <= 0.5 {
        under - (1.0 - 2.0 * over) * under * (1.0 - under)
    } else {
        under + (2.0 * over - 1.0) * (lighter - under)
    };
    (share * 255.0 + 0.5) as i32
}

fn lowest([red, green, blue]: Colour) -> f64 {
    red.min(green).min(blue)
}

fn highest([red, green, blue]: Colour) -> f64 {
    red.max(green).max(blue)
}

fn luminosity([red, green, blue]: Colour) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn saturation(colour: Colour) -> f64 {
    highest(colour) - lowest(colour)
}

fn saturated(colour: Colour, wanted: f64) -> Colour {
    let own = saturation(colour);
    if own > 0.0 { colour.map(|part| (part - lowest(colour)) * wanted / own) } else { [0.0; 3] }
}

fn lit(colour: Colour, wanted: f64) -> Colour {
    let shift = wanted - luminosity(colour);
    let mut colour = colour.map(|part| part + shift);
    let (light, low, high) = (luminosity(colour), lowest(colour), highest(colour));
    if low < 0.0 {
        colour = colour.map(|part| light + (part - light) * light / (light - low));
    }
    if high > 1.0 {
        colour = colour.map(|part| light + (part - light) * (1.0 - light) / (high - light));
    }
    colour
}
