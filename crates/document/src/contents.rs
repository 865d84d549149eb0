//! What a file holds at one moment, and how that differs from a text.

use fastloop_host::{Files, ReadError};
use fastloop_session::LineMap;
use fastloop_syntax::{Sources, Text};
use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    Absent,
    Text(Arc<String>),
    /// It is not UTF-8.
    Bytes(Arc<Vec<u8>>),
}

/// A line that only one of two versions has.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub side: Side,
    /// In its own version, from 1.
    pub line: usize,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    File,
    Editor,
}

impl Contents {
    pub fn read(files: &dyn Files, path: &Path, limit: u64) -> Result<Contents, ReadError> {
        match files.read(path, limit) {
            Ok(bytes) => Ok(match String::from_utf8(bytes) {
                Ok(text) => Contents::Text(text.into()),
                Err(error) => Contents::Bytes(error.into_bytes().into()),
            }),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(Contents::Absent)
            }
            Err(error) => Err(ReadError::new(path, limit, &error)),
        }
    }

    pub fn bytes(&self) -> Option<&[u8]> {
        match self {
            Contents::Absent => None,
            Contents::Text(text) => Some(text.as_bytes()),
            Contents::Bytes(bytes) => Some(bytes),
        }
    }

    /// A draft keeps this, to tell later whether its file has changed since.
    pub(crate) fn fingerprint(&self) -> Option<String> {
        Some(format!("{:032x}", xxhash_rust::xxh3::xxh3_128(self.bytes()?)))
    }

    /// The lines that would go and come if `text` were written in its place.
    pub fn differences(&self, text: &str) -> Vec<Difference> {
        let theirs: Cow<'_, str> = String::from_utf8_lossy(self.bytes().unwrap_or_default());
        let mut sources = Sources::default();
        let old = sources.add("", theirs.to_string());
        let new = sources.add("", text.to_owned());
        let places = LineMap::new(sources.file(old), sources.file(new));
        let mine: Vec<_> = Text::lone(text).lines().map(|line| line.str).collect();
        let of_mine = |line: usize| Difference { side: Side::Editor, line: line + 1, text: mine[line].to_owned() };

        let mut differences = Vec::new();
        let mut next = 0;
        for (line, words) in Text::lone(&theirs).lines().enumerate() {
            match places.get(line) {
                Some(place) if place >= next && mine.get(place) == Some(&words.str) => {
                    differences.extend((next..place).map(of_mine));
                    next = place + 1;
                }
                _ => differences.push(Difference { side: Side::File, line: line + 1, text: words.str.to_owned() }),
            }
        }
        differences.extend((next..mine.len()).map(of_mine));
        differences
    }
}
