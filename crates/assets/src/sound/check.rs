//! Whether a file can be played, and if not, why.

use super::decoder::guarded;
use super::{Decoder, source};
use std::fmt;
use std::sync::Arc;
use symphonia::core::errors::Error;

/// A WAV's stated length may be out by this many samples without a word being said.
const SLIGHTLY_SHORT: u64 = 256;
/// A program that streams a WAV states some huge length, far past what a file may hold.
const STREAMED: u64 = 1 << 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playable {
    pub ending: Ending,
    /// Rounded up.
    pub milliseconds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Whole,
    /// All but its last part can be played.
    Early,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unplayable {
    Empty,
    Unknown,
    OtherFormat(&'static str),
    /// A known format, holding its samples in a way that is not read.
    OtherEncoding(&'static str),
    NoSound,
    CutShort,
    Damaged(String),
}

/// Goes through the whole file, but decodes only its start, which is far quicker.
pub fn check(file: &Arc<[u8]>) -> Result<Playable, Unplayable> {
    if let Some(name) = other_format(file) {
        return Err(Unplayable::OtherFormat(name));
    }
    let mut decoder = Decoder::open(file)?;
    // An MP3's length is often only an estimate.
    let states_its_length = source::is_wav(file) || file.starts_with(b"fLaC");
    let stated = decoder.stated_length().filter(|&length| states_its_length && length < STREAMED);
    guarded(|| {
        let mut held = 0;
        // What came of decoding, up to the first packet that could be.
        let mut decoded = None;
        let mut last = None;
        let stopped_by = loop {
            let packet = match decoder.next_packet() {
                Ok(Some(packet)) => packet,
                Ok(None) => break None,
                Err(reason) => break Some(reason),
            };
            held += packet.dur.get();
            if !matches!(decoded, Some(Ok(_))) {
                decoded = Some(decoder.decode(&packet));
            }
            last = Some(packet);
        };
        // A WAV's last packet claims its full length even where the file ends within it.
        if source::is_wav(file)
            && let Some(last) = last
        {
            held -= last.dur.get().saturating_sub(decoder.decode(&last).unwrap_or(0));
        }
        let ending = match (decoded, stopped_by, stated) {
            (Some(Err(reason)), ..) | (None, Some(reason), _) => Err(reason),
            (_, _, Some(stated)) if held + SLIGHTLY_SHORT >= stated => Ok(Ending::Whole),
            (_, _, Some(stated)) if held < stated / 2 => Err(Unplayable::CutShort),
            (_, _, Some(_)) => Ok(Ending::Early),
            // A streamed WAV has no end but the file's.
            (_, Some(Unplayable::CutShort), None) if source::is_wav(file) => Ok(Ending::Whole),
            (_, Some(_), None) => Ok(Ending::Early),
            (_, None, None) => Ok(Ending::Whole),
        }?;
        let milliseconds = held.saturating_mul(1000).div_ceil(decoder.rate().into());
        Ok(Playable { ending, milliseconds: milliseconds.try_into().unwrap_or(u32::MAX) })
    })
}

fn other_format(file: &[u8]) -> Option<&'static str> {
    const MARKS: [(usize, &[u8], &str); 10] = [
        (4, b"ftyp", "MP4 or M4A"),
        (0, b"MThd", "MIDI"),
        (0, b"FORM", "AIFF"),
        (0, b"caff", "CAF"),
        (0, b"RF64", "RF64"),
        (0, b"\x1a\x45\xdf\xa3", "WebM or Matroska"),
        (0, b"\x30\x26\xb2\x75", "WMA"),
        (0, b"Extended Module", "XM"),
        (0, b"IMPM", "IT"),
        (28, b"Speex   ", "Speex"),
    ];
    let is_there = |at: usize, mark: &[u8]| file.get(at..).is_some_and(|rest| rest.starts_with(mark));
    MARKS.into_iter().find(|&(at, mark, _)| is_there(at, mark)).map(|(.., name)| name)
}

impl Unplayable {
    pub(super) fn of_unopened(file: &[u8], error: Error) -> Unplayable {
        let is_known = [&b"RIFF"[..], b"OggS", b"fLaC", b"ID3"].iter().any(|mark| file.starts_with(mark));
        match error {
            _ if file.is_empty() => Unplayable::Empty,
            _ if !is_known => Unplayable::Unknown,
            Error::Unsupported(_) if !source::is_wav(file) => Unplayable::NoSound,
            error => error.into(),
        }
    }
}

impl From<Error> for Unplayable {
    fn from(error: Error) -> Unplayable {
        match error {
            // The bytes are in memory, so reading can fail only at their end.
            Error::IoError(_) => Unplayable::CutShort,
            Error::Unsupported(what) => Unplayable::OtherEncoding(what),
            error => Unplayable::Damaged(error.to_string()),
        }
    }
}

impl fmt::Display for Unplayable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Unplayable::Empty => write!(out, "the file is empty"),
            Unplayable::Unknown => write!(out, "it is not a WAV, Ogg, MP3 or FLAC file"),
            Unplayable::OtherFormat(name) => write!(out, "it is in the format {name}, which is not read"),
            Unplayable::OtherEncoding(what) => write!(out, "it holds its sound in a way that is not read ({what})"),
            Unplayable::NoSound => write!(out, "no sound can be found in it"),
            Unplayable::CutShort => write!(out, "the file is cut short"),
            Unplayable::Damaged(how) => write!(out, "the file is damaged ({how})"),
        }
    }
}
