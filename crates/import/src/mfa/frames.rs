//! A frame, which is a level: its layers, its own copy of each object, their instances and its events.

use super::bytes::Bytes;
use super::{Behaviour, Colour, Events, Object, Read, events, objects};

const TIMER_BASED: u32 = 0x100;
const NO_GLOBAL_EVENTS: u32 = 0x400;
const FOLDER: u32 = 0x7000_0004;
const STAND_IN: u16 = 8;
const HIGHEST_LAYER: u32 = 10_000;
const SCROLLING_AREA_CHUNK: u8 = 33;
const TIMER_BASE_CHUNK: u8 = 39;

#[derive(Debug, Default)]
pub struct Frame<'a> {
    pub handle: u32,
    pub name: String,
    pub size: (i32, i32),
    /// The right and the bottom of the area that can be scrolled.
    pub scrolls_to: Option<(i32, i32)>,
    pub background: Colour,
    pub has_global_events: bool,
    /// Steps of movement in a second, if they follow the clock.
    pub timer_base: Option<i32>,
    /// From back to front.
    pub layers: Vec<Layer>,
    /// In and out: the milliseconds and the colour.
    pub transitions: [Option<(u32, Colour)>; 2],
    /// Each with its handle.
    pub objects: Vec<(u32, Object<'a>, Vec<Behaviour>)>,
    pub instances: Vec<Instance>,
    pub events: Events,
}

#[derive(Debug)]
pub struct Layer {
    pub name: String,
    pub is_hidden: bool,
    pub wraps: (bool, bool),
    pub scrolling: (f32, f32),
}

#[derive(Debug)]
pub struct Instance {
    pub x: i32,
    pub y: i32,
    pub layer: u32,
    pub object: u32,
    /// It only marks where events create or launch its object.
    pub is_stand_in: bool,
}

pub fn read<'a>(bytes: &mut Bytes<'a>) -> Read<Frame<'a>> {
    let (handle, name, size, background) = (bytes.u32()?, bytes.text()?, (bytes.i32()?, bytes.i32()?), bytes.colour()?);
    let options = bytes.u32()?;
    let has_global_events = options & NO_GLOBAL_EVENTS == 0;
    let mut frame = Frame { handle, name, size, background, has_global_events, ..Frame::default() };
    bytes.skip(4)?;
    bytes.skip_texts(2)?;
    bytes.skip(8)?;
    bytes.list(|bytes| bytes.skip(4))?;
    bytes.skip(8)?;
    frame.layers = bytes.list(layer)?;
    frame.transitions = [bytes.transition()?, bytes.transition()?];
    bytes.enter("a frame's objects");
    frame.objects = bytes.list(objects::read)?;
    bytes.list(folder)?;
    bytes.enter("a frame's instances");
    frame.instances = bytes.list(instance)?;
    bytes.enter("a frame's events");
    bytes.skip(4)?;
    frame.events = events::read(bytes)?;
    bytes.enter("a frame's settings");
    for (id, mut chunk) in bytes.chunks()? {
        if id == TIMER_BASE_CHUNK && options & TIMER_BASED != 0 {
            frame.timer_base = Some(chunk.i32()?);
        } else if id == SCROLLING_AREA_CHUNK {
            chunk.skip(8)?;
            frame.scrolls_to = Some((chunk.i32()?, chunk.i32()?));
        }
    }
    Ok(frame)
}

fn layer(bytes: &mut Bytes<'_>) -> Read<Layer> {
    let (name, flags, scrolling) = (bytes.text()?, bytes.u32()?, (bytes.f32()?, bytes.f32()?));
    Ok(Layer { name, is_hidden: flags & 8 != 0, wraps: (flags & 0x20 != 0, flags & 0x40 != 0), scrolling })
}

fn folder(bytes: &mut Bytes<'_>) -> Read<()> {
    if bytes.u32()? != FOLDER {
        return bytes.skip(4);
    }
    bytes.skip_texts(1)?;
    bytes.list(|bytes| bytes.skip(4)).map(|_| ())
}

fn instance(bytes: &mut Bytes<'_>) -> Read<Instance> {
    let (x, y, layer, _handle, flags) = (bytes.i32()?, bytes.i32()?, bytes.u32()?, bytes.u32()?, bytes.u16()?);
    bytes.skip(6)?;
    let object = bytes.u32()?;
    bytes.skip(4)?;
    Ok(Instance { x, y, layer: layer.min(HIGHEST_LAYER), object, is_stand_in: flags & STAND_IN != 0 })
}
