//! WAV and Ogg Vorbis files as stereo samples, decoded as they are played.

use std::io::Cursor;
use std::sync::Arc;

/// Left and right, from -1 to 1.
pub type Sample = [f32; 2];

pub struct Decoded {
    /// Samples a second.
    pub rate: u32,
    /// They end early where the file is damaged.
    pub samples: Box<dyn Iterator<Item = Sample> + Send>,
}

pub fn decode(file: Arc<[u8]>) -> Option<Decoded> {
    let decoded = if file.starts_with(b"OggS") { ogg(Cursor::new(file)) } else { wav(Cursor::new(file)) };
    decoded.filter(|decoded| decoded.rate > 0)
}

fn wav(file: Cursor<Arc<[u8]>>) -> Option<Decoded> {
    let reader = hound::WavReader::new(file).ok()?;
    let format = reader.spec();
    let samples = match format.sample_format {
        hound::SampleFormat::Float => stereo(reader.into_samples::<f32>().map_while(Result::ok), format.channels),
        hound::SampleFormat::Int => {
            let full = 2f32.powi(i32::from(format.bits_per_sample) - 1);
            let values = reader.into_samples::<i32>().map_while(Result::ok);
            stereo(values.map(move |value| value as f32 / full), format.channels)
        }
    };
    Some(Decoded { rate: format.sample_rate, samples })
}

fn ogg(file: Cursor<Arc<[u8]>>) -> Option<Decoded> {
    let mut reader = lewton::inside_ogg::OggStreamReader::new(file).ok()?;
    let (rate, channels) = (reader.ident_hdr.audio_sample_rate, reader.ident_hdr.audio_channels);
    let (serial, mut given) = (reader.stream_serial(), 0);
    let packets = std::iter::from_fn(move || {
        let mut packet = reader.read_dec_packet_itl().ok()??;
        // lewton leaves the padding on a sound of a single page, which would be a gap in a loop.
        if let Some(length) = reader.get_last_absgp().filter(|_| reader.stream_serial() == serial) {
            packet.truncate(length.saturating_mul(channels.into()).saturating_sub(given) as usize);
        }
        given += packet.len() as u64;
        Some(packet)
    });
    let values = packets.flatten();
    Some(Decoded { rate, samples: stereo(values.map(|value| f32::from(value) / 32768.0), channels.into()) })
}

/// One channel goes to both sides. More than two are averaged, as the formats order them differently.
fn stereo(
    mut values: impl Iterator<Item = f32> + Send + 'static,
    channels: u16,
) -> Box<dyn Iterator<Item = Sample> + Send> {
    Box::new(std::iter::from_fn(move || {
        let first = values.next()?;
        if channels == 2 {
            return Some([first, values.next()?]);
        }
        let sum = (1..channels).try_fold(first, |sum, _| Some(sum + values.next()?))?;
        Some([sum / f32::from(channels); 2])
    }))
}
