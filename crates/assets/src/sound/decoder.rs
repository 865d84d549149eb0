//! A file's samples at its own rate, decoded as they are asked for.

use super::{Sample, Unplayable, source};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::packet::Packet;

const HIGHEST_RATE: u32 = 1_000_000;

/// The samples end early where the file is cut short.
pub struct Decoder {
    reader: Box<dyn FormatReader>,
    track: Track,
    /// The last packet's samples, with one value for each channel in turn.
    values: Vec<f32>,
    channels: usize,
    at: usize,
    has_ended: bool,
}

struct Track {
    id: u32,
    codec: Box<dyn AudioDecoder>,
    rate: u32,
    stated_length: Option<u64>,
}

impl Track {
    fn of(reader: &dyn FormatReader) -> Result<Track, Unplayable> {
        let track = reader.default_track(TrackType::Audio).ok_or(Unplayable::NoSound)?;
        let parameters = track.codec_params.as_ref().and_then(|all| all.audio()).ok_or(Unplayable::NoSound)?;
        if parameters.codec == CODEC_ID_OPUS {
            return Err(Unplayable::OtherFormat("Opus"));
        }
        let Some(rate @ 1..=HIGHEST_RATE) = parameters.sample_rate else {
            return Err(Unplayable::Damaged("its sample rate makes no sense".into()));
        };
        let codec = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())?;
        Ok(Track { id: track.id, codec, rate, stated_length: track.num_frames })
    }
}

/// The readers are meant never to panic, but a damaged file must not end the editor if one does.
pub(super) fn guarded<T>(read: impl FnOnce() -> Result<T, Unplayable>) -> Result<T, Unplayable> {
    let outcome = catch_unwind(AssertUnwindSafe(read));
    outcome.unwrap_or_else(|_| Err(Unplayable::Damaged("its numbers contradict each other".into())))
}

impl Decoder {
    pub fn open(file: &Arc<[u8]>) -> Result<Decoder, Unplayable> {
        guarded(|| {
            let reader = source::open(file).map_err(|error| Unplayable::of_unopened(file, error))?;
            let track = Track::of(&*reader)?;
            Ok(Decoder { reader, track, values: Vec::new(), channels: 1, at: 0, has_ended: false })
        })
    }

    /// Samples a second. It can change where one Ogg stream follows another.
    pub fn rate(&self) -> u32 {
        self.track.rate
    }

    /// How many samples the file says that it holds.
    pub(super) fn stated_length(&self) -> Option<u64> {
        self.track.stated_length
    }

    pub(super) fn next_packet(&mut self) -> Result<Option<Packet>, Unplayable> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track.id => {}
                Ok(packet) => return Ok(packet),
                Err(Error::ResetRequired) => self.track = Track::of(&*self.reader)?,
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Gives how many samples it held.
    pub(super) fn decode(&mut self, packet: &Packet) -> Result<u64, Unplayable> {
        self.values.clear();
        self.at = 0;
        let samples = self.track.codec.decode(packet)?;
        self.channels = samples.spec().channels().count().max(1);
        samples.copy_to_vec_interleaved(&mut self.values);
        Ok(samples.frames() as u64)
    }

    /// Gives whether there are more samples.
    fn refill(&mut self) -> Result<bool, Unplayable> {
        while let Some(packet) = self.next_packet()? {
            // A packet that cannot be decoded is left out, as other players do. A cut MP3 starts with some.
            if matches!(self.decode(&packet), Ok(1..)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Iterator for Decoder {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.at == self.values.len() && !self.has_ended {
            self.has_ended = guarded(|| self.refill()) != Ok(true);
        }
        if self.has_ended {
            return None;
        }
        let values = &self.values[self.at..][..self.channels];
        self.at += self.channels;
        // A file of floats may hold anything, and one NaN would silence all that it is mixed with.
        let heard = |value: f32| if value.is_finite() { value } else { 0.0 };
        Some(match *values {
            [left, right] => [heard(left), heard(right)],
            // One channel goes to both sides. More than two are averaged.
            _ => [heard(values.iter().sum::<f32>() / values.len() as f32); 2],
        })
    }
}
