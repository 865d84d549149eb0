//! A movement's settings. Speeds are in eighths of a pixel a tick, and sets of directions have a bit for each.

use super::Read;
use super::bytes::Bytes;

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Movement {
    /// From 1, or 0 for none.
    pub player: i16,
    pub moves_at_start: bool,
    pub start_directions: u32,
    pub motion: Motion,
}

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub enum Motion {
    #[default]
    Static,
    /// The left, right, top and bottom of its area, from where it starts.
    Mouse([i16; 4]),
    RaceCar {
        speed: i16,
        acceleration: i16,
        deceleration: i16,
        turning: i16,
        may_reverse: bool,
    },
    EightDirections {
        speed: i16,
        acceleration: i16,
        deceleration: i16,
        directions: u32,
    },
    Ball {
        speed: i16,
        randomiser: i16,
        angles: i16,
        security: i16,
        deceleration: i16,
    },
    Path {
        loops: bool,
        returns: bool,
        reverses: bool,
        legs: Vec<Leg>,
    },
    Platform {
        speed: i16,
        acceleration: i16,
        deceleration: i16,
        jump_control: i16,
        gravity: i16,
        strength: i16,
    },
    Pinball {
        speed: i32,
        deceleration: i32,
        gravity: i32,
    },
    SineWave {
        speed: i32,
        goal: (i32, i32),
        swing: i32,
        swing_speed: i32,
        ending: i32,
    },
    /// The file of a plug-in, in lower case.
    Other(String),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Leg {
    pub speed: u8,
    pub by: (i16, i16),
    pub pause: i16,
    pub name: String,
}

pub fn read(bytes: &mut Bytes<'_>) -> Read<Movement> {
    bytes.skip_texts(1)?;
    let module = bytes.text()?.to_lowercase();
    bytes.skip(4)?;
    let mut data = bytes.blob()?;
    if !module.is_empty() {
        // A plug-in's data is its own, and may be of another shape in another version.
        let known = plug_in(&module, &mut data).ok().flatten();
        return Ok(known.unwrap_or(Movement { motion: Motion::Other(module), ..Movement::default() }));
    }
    let (player, kind, moves_at_start) = (data.i16()?, data.i16()?, data.u8()? != 0);
    data.skip(3)?;
    Ok(Movement { player, moves_at_start, start_directions: data.u32()?, motion: built_in(kind, &mut data)? })
}

fn shorts<const N: usize>(data: &mut Bytes<'_>) -> Read<[i16; N]> {
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = data.i16()?;
    }
    Ok(numbers)
}

fn built_in(kind: i16, data: &mut Bytes<'_>) -> Read<Motion> {
    Ok(match kind {
        0 => Motion::Static,
        1 => Motion::Mouse(shorts(data)?),
        2 => {
            let [speed, acceleration, deceleration, turning, _, _, reverse] = shorts(data)?;
            Motion::RaceCar { speed, acceleration, deceleration, turning, may_reverse: reverse != 0 }
        }
        3 => {
            let [speed, acceleration, deceleration, _] = shorts(data)?;
            Motion::EightDirections { speed, acceleration, deceleration, directions: data.u32()? }
        }
        4 => {
            let [speed, randomiser, angles, security, deceleration] = shorts(data)?;
            Motion::Ball { speed, randomiser, angles: 8 << angles.clamp(0, 2), security, deceleration }
        }
        5 => {
            let [count, _, _] = shorts(data)?;
            let [loops, returns, reverses, _] = data.array()?.map(|flag| flag != 0);
            Motion::Path { loops, returns, reverses, legs: (0..count).map(|_| leg(data)).collect::<Read<_>>()? }
        }
        9 => {
            let [speed, acceleration, deceleration, jump_control, gravity, strength] = shorts(data)?;
            Motion::Platform { speed, acceleration, deceleration, jump_control, gravity, strength }
        }
        other => Motion::Other(format!("number {other}")),
    })
}

fn leg(data: &mut Bytes<'_>) -> Read<Leg> {
    let [_, size] = data.array()?;
    let mut leg = data.rest_of(size.into(), 2)?;
    let [speed, _] = leg.array()?;
    let [dx, dy, _, _, _, pause] = shorts(&mut leg)?;
    Ok(Leg { speed, by: (dx, dy), pause, name: leg.ended_text() })
}

fn plug_in(module: &str, data: &mut Bytes<'_>) -> Read<Option<Movement>> {
    data.skip(1)?;
    Ok(match module {
        "pinball.mvx" => {
            let motion = Motion::Pinball { speed: data.i32()?, deceleration: data.i32()?, gravity: data.i32()? };
            Some(Movement { player: 0, start_directions: data.u32()?, moves_at_start: data.u32()? & 1 != 0, motion })
        }
        "clickteam-sinewave.mvx" => {
            let (moves_at_start, speed, goal) = (data.u32()? & 1 != 0, data.i32()?, (data.i32()?, data.i32()?));
            let (swing, swing_speed, _phase, ending) = (data.i32()?, data.i32()?, data.i32()?, data.i32()?);
            let motion = Motion::SineWave { speed, goal, swing, swing_speed, ending };
            Some(Movement { moves_at_start, motion, ..Movement::default() })
        }
        _ => None,
    })
}
