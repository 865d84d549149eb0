//! Reading a Fusion project: one little-endian stream with no alignment. No count or size in it is trusted.

mod banks;
mod bytes;
mod events;
mod frames;
mod movements;
mod objects;
mod parameters;

pub use banks::{Font, Picture, Sound};
pub use events::{EventObject, Events, Node, Row, Step, Target};
pub use frames::{Frame, Instance, Layer};
pub use movements::{Leg, Motion, Movement};
pub use objects::{
    Animation, Behaviour, Body, Counter, Direction, Fill, Object, Quick, Scenery, Start, Tally, Value, Words,
};
pub use parameters::{Data, Expression, Parameter, Position, Token};

use bytes::Bytes;
use std::collections::BTreeMap;
use std::path::Path;

/// The largest file that is read.
pub const PROJECT_BYTES: u64 = 512 << 20;

/// Why a file cannot be opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// It goes on from the file's name, as in "is cut off".
    pub message: String,
    pub help: &'static str,
}

impl Refusal {
    pub(crate) fn new(message: impl Into<String>, help: &'static str) -> Refusal {
        Refusal { message: message.into(), help }
    }

    pub fn too_large() -> Refusal {
        Refusal::new("is past the limit of 512 MiB for a Fusion project", "Take its largest sounds out in Fusion.")
    }
}

type Read<T> = Result<T, Refusal>;

/// As `0xrrggbb`.
pub type Colour = u32;

#[derive(Debug, Default)]
pub struct Project<'a> {
    pub build: u32,
    pub title: String,
    pub window: (i32, i32),
    pub rate: i32,
    pub score: i32,
    pub lives: i32,
    /// Whether sounds go on from one frame to the next.
    pub keeps_sounds: bool,
    /// Each player's Windows key codes: up, down, left, right and fire 1 to 4.
    pub controls: Vec<Vec<u32>>,
    pub fonts: BTreeMap<u32, Font>,
    pub sounds: Vec<Sound<'a>>,
    pub music: Vec<Sound<'a>>,
    pub pictures: BTreeMap<u32, Picture<'a>>,
    pub palette: Vec<Colour>,
    pub global_values: Vec<Value>,
    pub global_strings: Vec<Value>,
    pub global_events: Events,
    /// By the type of their objects.
    pub extensions: BTreeMap<u32, Extension>,
    /// In playing order.
    pub frames: Vec<Frame<'a>>,
}

#[derive(Debug)]
pub struct Extension {
    pub file: String,
    pub name: String,
    pub is_unicode: bool,
}

/// Whether a file is named as one of Fusion's: a project, or else something to be refused as none.
pub fn has_fusions_ending(path: &Path) -> bool {
    let endings = ["mfa", "cca", "gam", "ccn", "exe"];
    path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// Whether a file starts as a project does, whatever its name.
pub fn is_project(start: &[u8]) -> bool {
    (start.starts_with(b"MFU2") || start.starts_with(b"MMF2")) && start.get(5) == Some(&0)
}

pub fn read(file: &[u8]) -> Result<Project<'_>, Refusal> {
    if file.len() as u64 > PROJECT_BYTES {
        return Err(Refusal::too_large());
    }
    if !file.starts_with(b"MFU2") && !file.starts_with(b"MMF2") {
        return Err(what_else_it_is(file));
    }
    let mut bytes = Bytes::new(file, file.starts_with(b"MFU2"));
    let mut project = Project::default();
    header(&mut bytes, &mut project)?;
    banks::read(&mut bytes, &mut project)?;
    settings(&mut bytes, &mut project)?;
    bytes.enter("the list of frames");
    let offsets = bytes.list(Bytes::u32)?;
    bytes.skip(4)?;
    for offset in offsets {
        bytes.enter("a frame");
        if offset as usize != bytes.place() {
            return Err(bytes.damaged("it does not start where the list of frames says"));
        }
        project.frames.push(frames::read(&mut bytes)?);
    }
    bytes.enter("the closing settings");
    bytes.chunks()?;
    Ok(project)
}

fn what_else_it_is(file: &[u8]) -> Refusal {
    let starts = |tags: &[&[u8]]| tags.iter().any(|tag| file.starts_with(tag));
    if starts(&[b"MZ", b"PAME", b"PAMU", b"wwww", b"PK\x03\x04"]) {
        Refusal::new(
            "is a built game or an archive, and no Fusion project",
            "Use the .mfa file that it was made from. If it is an archive, unpack it first.",
        )
    } else if starts(&[b"CnC", b"GAME", b"GAPP", b"MMF"]) {
        Refusal::new(
            "is in a format older than Multimedia Fusion 2",
            "Open it in Multimedia Fusion 2 or Fusion 2.5, and save it as an .mfa file.",
        )
    } else {
        Refusal::new("is no Fusion project", "Use an .mfa file saved by Multimedia Fusion 2 or Fusion 2.5.")
    }
}

fn header(bytes: &mut Bytes<'_>, project: &mut Project<'_>) -> Read<()> {
    bytes.skip(4)?;
    let version = bytes.u16()?;
    if !(4..=7).contains(&version) {
        let age = if version < 4 { "older" } else { "newer" };
        return Err(Refusal::new(
            format!("has format version {version}, which is {age} than those that can be read, 4 to 7"),
            "Save it again from Fusion 2.5.",
        ));
    }
    bytes.skip(6)?;
    project.build = bytes.u32()?;
    if version >= 5 {
        bytes.skip(4)?;
    }
    project.title = bytes.text()?;
    bytes.skip_texts(2)?;
    bytes.blob()?;
    Ok(())
}

fn settings(bytes: &mut Bytes<'_>, project: &mut Project<'_>) -> Read<()> {
    bytes.enter("the application's settings");
    bytes.skip_texts(6)?;
    project.window = (bytes.i32()?, bytes.i32()?);
    bytes.skip(8)?;
    project.keeps_sounds = bytes.u32()? & 4 != 0;
    bytes.skip_texts(2)?;
    (project.score, project.lives, project.rate) = (bytes.i32()?, bytes.i32()?, bytes.i32()?);
    bytes.skip(4)?;
    bytes.skip_texts(4)?;
    bytes.blob()?;
    bytes.list(|bytes| bytes.skip_texts(1))?;
    project.controls = bytes.list(|bytes| {
        bytes.skip(4)?;
        bytes.list(Bytes::u32)
    })?;
    bytes.blob()?;
    bytes.skip(4)?;
    bytes.list(|bytes| bytes.skip(8))?;
    project.global_values = bytes.list(objects::value)?;
    project.global_strings = bytes.list(objects::value)?;
    bytes.enter("the global events");
    project.global_events = events::boxed(bytes)?;
    bytes.enter("the list of extensions");
    bytes.skip(4)?;
    bytes.list(|bytes| bytes.skip(4))?;
    bytes.list(|bytes| bytes.skip_texts(1).and_then(|()| bytes.skip(4)))?;
    project.extensions.extend(bytes.list(extension)?);
    Ok(())
}

fn extension(bytes: &mut Bytes<'_>) -> Read<(u32, Extension)> {
    let (handle, file, name) = (bytes.u32()?, bytes.text()?, bytes.text()?);
    bytes.skip(4)?;
    bytes.skip_texts(1)?;
    let is_unicode = bytes.is_unicode && bytes.u32()? != 0;
    Ok((handle.saturating_add(objects::FIRST_EXTENSION), Extension { file, name, is_unicode }))
}

/// The text at the start of an extension's own data, up to its first zero.
pub(crate) fn text_in(data: &[u8], is_unicode: bool) -> String {
    Bytes::new(data, is_unicode).ended_text()
}
