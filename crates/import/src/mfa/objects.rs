//! An object's definition. Two that are equal are one object, which several frames have a copy of.

use super::bytes::Bytes;
use super::{Colour, Events, Movement, Read, events, movements};

pub const FIRST_EXTENSION: u32 = 32;

const GLOBAL: u32 = 4;
const COUNTER_FORMAT_CHUNK: u8 = 22;
const TALLY_FORMAT_CHUNK: u8 = 23;
const TINT_CHUNK: u8 = 45;
const FLAGS_CHUNK: u8 = 57;
const SHOWS_A_FRAME: u32 = 0x4000;

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Object<'a> {
    /// Fusion's number for its type.
    pub kind: u32,
    pub name: String,
    /// Fusion's number for its ink effect.
    pub ink: u32,
    /// From 0 to 255.
    pub transparency: u8,
    pub tint: Option<Colour>,
    pub has_shader: bool,
    pub has_transition: bool,
    /// It keeps its values from frame to frame.
    pub is_global: bool,
    /// How many digits a number is padded to.
    pub digits: Option<u8>,
    options: u32,
    more_options: u32,
    pub qualifiers: Vec<i16>,
    pub values: Vec<Value>,
    pub strings: Vec<Value>,
    pub flags: Vec<Value>,
    /// The first is in force at the start.
    pub movements: Vec<Movement>,
    pub body: Body<'a>,
}

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub enum Body<'a> {
    Quick(Scenery, Quick),
    Backdrop(Scenery, u32),
    /// By their numbers. One that is not used has no directions.
    Active(Vec<Animation>),
    Text(Words),
    Score(Tally),
    Lives(Tally),
    Counter(Counter),
    /// With its private data.
    Extension(&'a [u8]),
    /// A question, formatted text or a sub-application.
    #[default]
    Other,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub name: String,
    pub start: Start,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Start {
    Whole(i32),
    /// Its bits.
    Decimal(u64),
    Text(String),
}

#[derive(Debug)]
pub struct Behaviour {
    pub name: String,
    pub events: Events,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scenery {
    /// 0 is none, 1 an obstacle, 2 a platform and 3 a ladder.
    pub obstacle: u32,
    pub by_box: bool,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Quick {
    pub size: (i32, i32),
    /// 1 is a line, 2 a rectangle and 3 an ellipse.
    pub shape: i32,
    pub border: (i32, Colour),
    pub fill: Fill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fill {
    None,
    Plain(Colour),
    Gradient { from: Colour, to: Colour, is_vertical: bool },
    Tiles(u32),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Animation {
    pub name: String,
    pub directions: Vec<Direction>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Direction {
    pub number: u32,
    /// At rest and at the top speed, in hundredths of a picture a tick.
    pub speeds: (u32, u32),
    /// 0 loops.
    pub times: u32,
    pub loops_back_to: u32,
    pub pictures: Vec<u32>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Words {
    pub size: (i32, i32),
    pub font: u32,
    pub colour: Colour,
    /// 1 is centred, 2 right, 4 halfway down and 8 at the bottom.
    pub alignment: u32,
    pub paragraphs: Vec<String>,
}

/// A player's score or lives.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    /// From 1.
    pub player: u32,
    pub pictures: Vec<u32>,
    pub is_text: bool,
    pub colour: Colour,
    pub font: u32,
    pub size: (i32, i32),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Counter {
    pub start: i32,
    pub minimum: i32,
    pub maximum: i32,
    /// 0 is hidden, 1 digits, 2 a vertical bar, 3 a horizontal one, 4 an animation and 5 text.
    pub display: i32,
    pub colour: Colour,
    pub fill: Fill,
    /// A bar grows from the right, or from the bottom.
    pub grows_backward: bool,
    pub size: (i32, i32),
    pub pictures: Vec<u32>,
    pub font: u32,
}

impl Object<'_> {
    pub fn is_scenery(&self) -> bool {
        self.kind < 2
    }

    pub fn keeps_to_screen(&self) -> bool {
        self.options & 0x800 != 0
    }

    pub fn is_destroyed_if_far(&self) -> bool {
        self.options & 0x2000 == 0
    }

    pub fn is_created_at_start(&self) -> bool {
        self.options & 0x2_0000 == 0
    }

    pub fn collides_by_box(&self) -> bool {
        self.more_options & 4 != 0
    }

    pub fn is_visible(&self) -> bool {
        self.more_options & 8 != 0
    }

    pub fn rotates_by_itself(&self) -> bool {
        self.more_options & 0x80 != 0
    }

    pub fn animations(&self) -> &[Animation] {
        if let Body::Active(animations) = &self.body { animations } else { &[] }
    }
}

/// With its handle and its behaviours.
pub fn read<'a>(bytes: &mut Bytes<'a>) -> Read<(u32, Object<'a>, Vec<Behaviour>)> {
    let (kind, handle, name) = (bytes.u32()?, bytes.u32()?, bytes.text()?);
    let (_, ink, strength, _, flags) = (bytes.u32()?, bytes.u32()? & 0xfff, bytes.u32()?, bytes.u32()?, bytes.u32()?);
    let transparency = if ink == 1 { strength.saturating_mul(2).min(255) as u8 } else { 0 };
    let mut object = Object { kind, name, ink, transparency, is_global: flags & GLOBAL != 0, ..Object::default() };
    bytes.skip(8)?;
    for (id, mut chunk) in bytes.chunks()? {
        match id {
            COUNTER_FORMAT_CHUNK | TALLY_FORMAT_CHUNK => {
                let [flags, digits] = chunk.array()?;
                object.digits = (flags & 1 != 0).then_some(digits);
            }
            TINT_CHUNK => {
                let [blue, green, red, opacity] = chunk.array()?;
                object.tint = Some(u32::from_be_bytes([0, red, green, blue])).filter(|&tint| tint != 0xffffff);
                object.transparency = object.transparency.max(255 - opacity);
                object.has_shader = chunk.u32()? != 0;
            }
            FLAGS_CHUNK => object.flags = chunk.list(value)?,
            _ => {}
        }
    }
    let behaviours = if object.is_scenery() { Vec::new() } else { shared_part(bytes, &mut object)? };
    object.body = body(bytes, kind)?;
    Ok((handle, object, behaviours))
}

pub fn value(bytes: &mut Bytes<'_>) -> Read<Value> {
    let name = bytes.text()?;
    let start = match bytes.u32()? {
        0 => Start::Whole(bytes.i32()?),
        1 => Start::Decimal(bytes.u64()?),
        2 => Start::Text(bytes.text()?),
        _ => return Err(bytes.damaged("a value is neither a number nor a text")),
    };
    Ok(Value { name, start })
}

fn shared_part(bytes: &mut Bytes<'_>, object: &mut Object<'_>) -> Read<Vec<Behaviour>> {
    (object.options, object.more_options) = (bytes.u32()?, bytes.u32()?);
    bytes.skip(4)?;
    let qualifiers = (0..9).map(|_| bytes.i16()).collect::<Read<Vec<_>>>()?;
    object.qualifiers.extend(qualifiers.into_iter().take_while(|&number| number != -1));
    object.values = bytes.list(value)?;
    object.strings = bytes.list(value)?;
    object.movements = bytes.list(movements::read)?;
    let behaviours = bytes.list(|bytes| Ok(Behaviour { name: bytes.text()?, events: events::boxed(bytes)? }))?;
    object.has_transition = bytes.transition()?.is_some() | bytes.transition()?.is_some();
    Ok(behaviours)
}

fn size(bytes: &mut Bytes<'_>) -> Read<(i32, i32)> {
    Ok((bytes.i32()?, bytes.i32()?))
}

fn body<'a>(bytes: &mut Bytes<'a>, kind: u32) -> Read<Body<'a>> {
    let scenery = |bytes: &mut Bytes<'_>| Ok(Scenery { obstacle: bytes.u32()?, by_box: bytes.u32()? == 1 });
    Ok(match kind {
        0 => Body::Quick(scenery(bytes)?, quick(bytes)?),
        1 => Body::Backdrop(scenery(bytes)?, bytes.u32()?),
        2 => Body::Active(animations(bytes)?),
        3 => Body::Text(size(bytes).and_then(|size| words(bytes, size))?),
        4 => {
            let size = size(bytes)?;
            words(bytes, size)?;
            words(bytes, size)?;
            Body::Other
        }
        5 => Body::Score(tally(bytes)?),
        6 => Body::Lives(tally(bytes)?),
        7 => Body::Counter(counter(bytes)?),
        8 => {
            bytes.skip(16)?;
            bytes.blob()?;
            Body::Other
        }
        9 => {
            bytes.skip_texts(1)?;
            bytes.skip(8)?;
            let options = bytes.u32()?;
            bytes.skip(if options & SHOWS_A_FRAME != 0 { 8 } else { 4 })?;
            Body::Other
        }
        FIRST_EXTENSION.. => Body::Extension(extension_data(bytes)?),
        _ => return Err(bytes.damaged("an object is of no known type")),
    })
}

fn quick(bytes: &mut Bytes<'_>) -> Read<Quick> {
    let (size, shape, border) = (size(bytes)?, bytes.i32()?, (bytes.i32()?, bytes.colour()?));
    let (kind, from, to, flags, picture) = (bytes.u32()?, bytes.colour()?, bytes.colour()?, bytes.u32()?, bytes.u32()?);
    let fill = match kind {
        1 => Fill::Plain(from),
        2 => Fill::Gradient { from, to, is_vertical: flags & 1 != 0 },
        3 => Fill::Tiles(picture),
        _ => Fill::None,
    };
    Ok(Quick { size, shape, border, fill })
}

fn animations(bytes: &mut Bytes<'_>) -> Read<Vec<Animation>> {
    if bytes.u8()? == 0 {
        return Ok(Vec::new());
    }
    bytes.list(|bytes| {
        let (name, mut directions) = (bytes.text()?, bytes.list(direction)?);
        directions.sort_by_key(|direction| direction.number);
        directions.dedup_by_key(|direction| direction.number);
        Ok(Animation { name, directions })
    })
}

fn direction(bytes: &mut Bytes<'_>) -> Read<Direction> {
    let (number, speeds) = (bytes.u32()? % 32, (bytes.u32()?, bytes.u32()?));
    Ok(Direction {
        number,
        speeds,
        times: bytes.u32()?,
        loops_back_to: bytes.u32()?,
        pictures: bytes.list(Bytes::u32)?,
    })
}

fn words(bytes: &mut Bytes<'_>, size: (i32, i32)) -> Read<Words> {
    let (font, colour, alignment, _relief) = (bytes.u32()?, bytes.colour()?, bytes.u32()?, bytes.u32()?);
    let paragraphs = bytes.list(|bytes| {
        let text = bytes.text()?;
        bytes.skip(4).map(|()| text)
    })?;
    Ok(Words { size, font, colour, alignment, paragraphs })
}

fn tally(bytes: &mut Bytes<'_>) -> Read<Tally> {
    let (player, pictures, is_text) = (bytes.u32()?, bytes.list(Bytes::u32)?, bytes.u32()? != 0);
    Ok(Tally { player, pictures, is_text, colour: bytes.colour()?, font: bytes.u32()?, size: size(bytes)? })
}

fn counter(bytes: &mut Bytes<'_>) -> Read<Counter> {
    let (start, minimum, maximum, display) = (bytes.i32()?, bytes.i32()?, bytes.i32()?, bytes.i32()?);
    let (is_gradient, colour, to, is_vertical) =
        (bytes.i32()? == 2, bytes.colour()?, bytes.colour()?, bytes.i32()? != 0);
    let fill = if is_gradient { Fill::Gradient { from: colour, to, is_vertical } } else { Fill::Plain(colour) };
    let (grows_backward, size, pictures, font) =
        (bytes.i32()? != 0, size(bytes)?, bytes.list(Bytes::u32)?, bytes.u32()?);
    Ok(Counter { start, minimum, maximum, display, colour, fill, grows_backward, size, pictures, font })
}

/// Without the five numbers that start every extension's.
fn extension_data<'a>(bytes: &mut Bytes<'a>) -> Read<&'a [u8]> {
    animations(bytes)?;
    if bytes.i32()? == -1 {
        bytes.skip_texts(2)?;
        bytes.skip(4)?;
        bytes.skip_texts(1)?;
    }
    Ok(bytes.blob()?.rest().get(20..).unwrap_or_default())
}
