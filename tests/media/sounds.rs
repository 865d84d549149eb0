//! Sound files as programs write them, and those that cannot be played.

use crate::Folder;
use fastloop_assets::sound::{Decoder, Sample};

/// Made with ffmpeg from two seconds of 440 Hz at half level. The Ogg has many pages, and the tiny one 10 ms on one.
const OGG: &[u8] = include_bytes!("sounds/tone.ogg");
const TINY_OGG: &[u8] = include_bytes!("sounds/tiny.ogg");
/// These have a quarter of a second, at 8,000 samples a second.
const SHORT_TONES: [(&str, &[u8]); 4] = [
    ("MP3", include_bytes!("sounds/tone.mp3")),
    ("FLAC", include_bytes!("sounds/tone.flac")),
    ("IMA ADPCM", include_bytes!("sounds/ima.wav")),
    ("MS ADPCM", include_bytes!("sounds/ms.wav")),
];

fn holding(file: &[u8]) -> Folder {
    Folder::new("+ always\n- play sound \"a\"").with("a", file)
}

/// What the game plays, which must load with no warning.
#[track_caller]
fn samples(file: &[u8]) -> Vec<Sample> {
    let folder = holding(file);
    folder.warns_of(&[]);
    Decoder::open(&folder.world().program().sounds.iter().next().unwrap().bytes).unwrap().collect()
}

/// How far the samples stray from the tone at most.
fn strays(samples: &[Sample], rate: f32) -> f32 {
    let tone = |at: usize| 0.5 * (f64::from(440.0 / rate) * at as f64 * std::f64::consts::TAU).sin() as f32;
    samples.iter().enumerate().map(|(at, sample)| (sample[0] - tone(at)).abs()).fold(0.0, f32::max)
}

fn chunk(name: &[u8; 4], stated: u32, body: &[u8]) -> Vec<u8> {
    [name, &stated.to_le_bytes()[..], body, &[0][..body.len() % 2]].concat()
}

/// A mono format chunk for 8,000 samples a second.
fn format(bits: u8, bytes_a_second: u32, extra: &[u8]) -> Vec<u8> {
    let body =
        [&[1, 0, 1, 0, 0x40, 0x1f, 0, 0], &bytes_a_second.to_le_bytes()[..], &[bits / 8, 0, bits, 0], extra].concat();
    chunk(b"fmt ", body.len() as u32, &body)
}

fn wav(stated: Option<u32>, chunks: &[&[u8]]) -> Vec<u8> {
    let body = [b"WAVE", &chunks.concat()[..]].concat();
    chunk(b"RIFF", stated.unwrap_or(body.len() as u32), &body)
}

#[test]
fn a_wav_plays_whole_however_its_lengths_and_chunks_are_written() {
    let values = || (0..2000i16).map(|at| at * 16);
    let data: Vec<u8> = values().flat_map(i16::to_le_bytes).collect();
    let wide: Vec<u8> = values().flat_map(|value| (i32::from(value) << 16).to_le_bytes()).collect();
    let usual = format(16, 16_000, &[]);
    let with_length = |stated| chunk(b"data", stated, &data);
    let files = [
        ("plain", wav(None, &[&usual, &with_length(4000)])),
        ("an odd chunk", wav(None, &[&usual, &chunk(b"bext", 3, b"odd"), &with_length(4000)])),
        ("a chunk after", wav(None, &[&usual, &with_length(4000), &chunk(b"cue ", 4, &[9; 4])])),
        ("streamed", wav(Some(u32::MAX), &[&usual, &with_length(u32::MAX)])),
        ("streamed by sox", wav(Some(0x7fff_f024), &[&usual, &with_length(0x7fff_f000)])),
        ("never finished", wav(Some(0), &[&usual, &with_length(0)])),
        ("8 bytes short", wav(None, &[&usual, &with_length(4008)])),
        ("too small in all", wav(Some(4000), &[&usual, &with_length(4000)])),
        ("a wrong byte rate", wav(None, &[&format(16, 8000, &[]), &with_length(4000)])),
        ("a format of 18 bytes", wav(None, &[&format(32, 32_000, &[0, 0]), &chunk(b"data", 8000, &wide)])),
    ];
    let expected: Vec<_> = values().map(|value| [f32::from(value) / 32768.0; 2]).collect();
    for (kind, file) in files {
        assert!(samples(&file) == expected, "{kind}");
    }
    assert!(samples(&wav(None, &[&usual, &chunk(b"data", 0, &[]), &chunk(b"cue ", 4, &[9; 4])])).is_empty());
}

#[test]
fn an_ogg_has_no_gap_and_no_padding() {
    let tone = samples(OGG);
    assert_eq!(tone.len(), 88_200);
    assert!(strays(&tone, 44_100.0) < 0.1, "{}", strays(&tone, 44_100.0));
    assert_eq!(samples(TINY_OGG).len(), 441);
    assert_eq!(samples(&[OGG, TINY_OGG].concat()).len(), 88_200 + 441);
}

#[test]
fn compressed_sounds_start_on_time_and_keep_their_pitch() {
    for (kind, file) in SHORT_TONES {
        let tone = samples(file);
        // ADPCM is padded to a whole block.
        assert!(tone.len() == 2000 || kind.ends_with("ADPCM") && tone.len() < 2100, "{kind}: {}", tone.len());
        // 200 samples are a whole number of waves, by when an encoder has settled.
        assert!(strays(&tone[200..1800], 8000.0) < 0.1, "{kind}: {}", strays(&tone[200..1800], 8000.0));
    }
}

#[test]
fn a_sound_whose_end_is_missing_plays_with_a_warning() {
    let wav = include_bytes!("../../examples/lantern/sounds/jump.wav");
    for file in [&wav[..wav.len() * 3 / 4], &OGG[..OGG.len() - 100]] {
        holding(file).warns_of(&["its end"]);
    }
}

#[test]
fn a_sound_that_cannot_be_played_is_refused_at_its_line_with_the_cause() {
    let wav = include_bytes!("../../examples/lantern/sounds/jump.wav");
    Folder::new("+ always\n- play sound \"a\"").is_refused_at(2, "no file");
    let refusals: [(&[u8], &str); 9] = [
        (&wav[..30], "cut short"),
        (&wav[..900], "cut short"),
        (&OGG[..500], "cut short"),
        (b"ID3", "cannot be played"),
        (b"", "empty"),
        (b"<html>Not found</html>", "not a WAV, Ogg, MP3 or FLAC file"),
        (b"\0\0\0\x20ftypM4A ", "M4A"),
        (include_bytes!("sounds/tiny.opus"), "Opus"),
        (&vec![0; 65 << 20], "64 MiB"),
    ];
    for (file, cause) in refusals {
        holding(file).is_refused_at(2, cause);
    }
}
