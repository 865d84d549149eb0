//! Opening a sound file's container.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatReader;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadBytes};

/// Where a WAV file states its own length.
const WAV_LENGTH_AT: u64 = 4;

/// A file in which some four-byte lengths read as "not known", which makes the reader go on to the file's end.
struct Source {
    file: Cursor<Arc<[u8]>>,
    unknown_lengths: Vec<u64>,
}

pub(super) fn is_wav(file: &[u8]) -> bool {
    file.starts_with(b"RIFF")
}

pub(super) fn open(file: &Arc<[u8]>) -> Result<Box<dyn FormatReader>, Error> {
    if !is_wav(file) {
        return probe(file, Vec::new());
    }
    // Many programs write a WAV's length wrongly, and the reader refuses any part that reaches past it.
    let reader = probe(file, vec![WAV_LENGTH_AT])?;
    if reader.tracks().iter().any(|track| track.num_frames != Some(0)) {
        return Ok(reader);
    }
    // A recorder that was stopped never went back to fill in the lengths. A file that is truly empty has its own right.
    let samples_at = reader.into_inner().pos();
    let stated = file[WAV_LENGTH_AT as usize..].first_chunk().map_or(0, |&length| u32::from_le_bytes(length));
    let mut unknown_lengths = vec![WAV_LENGTH_AT];
    if u64::from(stated) + 8 != file.len() as u64 {
        unknown_lengths.push(samples_at.saturating_sub(4));
    }
    probe(file, unknown_lengths)
}

fn probe(file: &Arc<[u8]>, unknown_lengths: Vec<u64>) -> Result<Box<dyn FormatReader>, Error> {
    let source = Source { file: Cursor::new(file.clone()), unknown_lengths };
    let stream = MediaSourceStream::new(Box::new(source), Default::default());
    symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default())
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.file.position();
        let count = self.file.read(buffer)?;
        for &length_at in &self.unknown_lengths {
            for at in length_at.max(start)..(length_at + 4).min(start + count as u64) {
                buffer[(at - start) as usize] = 0xff;
            }
        }
        Ok(count)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

impl MediaSource for Source {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.file.get_ref().len() as u64)
    }
}
