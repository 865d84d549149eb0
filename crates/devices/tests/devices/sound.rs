use fastloop_devices::{Mixer, SAMPLE_RATE};
use fastloop_host::InMemory;

use hound::{SampleFormat, WavSpec, WavWriter};
use std::io::Cursor;

const PER_FRAME: usize = SAMPLE_RATE as usize / 60;

/// A sixtieth of a second at one level in each channel.
fn wav(levels: &[f32], sample_rate: u32, bits_per_sample: u16, sample_format: SampleFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let format = WavSpec { channels: levels.len() as u16, sample_rate, bits_per_sample, sample_format };
    let mut writer = WavWriter::new(&mut file, format).unwrap();
    for &level in (0..sample_rate / 60).flat_map(|_| levels) {
        match sample_format {
            SampleFormat::Float => writer.write_sample(level).unwrap(),
            SampleFormat::Int => {
                writer.write_sample((level * 2f32.powi(i32::from(bits_per_sample) - 1)) as i32).unwrap()
            }
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}

fn files() -> InMemory {
    let level = |level| wav(&[level], SAMPLE_RATE, 16, SampleFormat::Int);
    InMemory::default()
        .with("a.wav", level(0.25))
        .with("b.wav", level(0.5))
        .with("tone.ogg", include_bytes!("tone.ogg"))
}

fn mix(files: InMemory, sheet: &str, replay: &str) -> Vec<[f32; 2]> {
    let session = crate::session(files, sheet, replay);
    let (mut world, mut playback) = (session.start(), session.playback(true));
    let (mut mixer, mut track) = (Mixer::default(), Vec::new());
    while let Some(input) = playback.next_checked_input(&mut world).unwrap() {
        world.run_frame(input).unwrap();
        mixer.follow(&world);
        let mut block = [[9.0; 2]; PER_FRAME];
        mixer.fill(&mut block);
        track.extend(block);
    }
    track
}

/// The left channel's level on each frame, which must be the same from its first sample to its last.
fn levels(sheet: &str, replay: &str) -> Vec<f32> {
    let level = |frame: &[[f32; 2]]| {
        assert!(frame.iter().all(|sample| *sample == frame[0]));
        frame[0][0]
    };
    mix(files(), sheet, replay).chunks(PER_FRAME).map(level).collect()
}

#[test]
fn each_effect_of_a_replay_is_at_its_frame() {
    let sheet = r#"
        + player presses fire 1
            - play sound "a.wav"
        + player presses up
            - play sound "b.wav"
        + player presses down
            - play sound "b.wav" at volume 25
    "#;
    let found = levels(sheet, "wait 1\ntap fire 1\ntap up\ntap fire 1, up\ntap down");
    assert_eq!(found, [0.0, 0.25, 0.0, 0.5, 0.0, 0.75, 0.0, 0.125, 0.0]);
}

#[test]
fn an_effect_that_one_frame_asks_for_often_is_no_louder() {
    assert_eq!(levels("+ frame = 1\n+ repeat 500 times\n- play sound \"a.wav\"", "wait 2"), [0.25, 0.0]);
}

#[test]
fn music_loops_without_a_gap_and_obeys_the_sheet() {
    let sheet = r#"
        + frame = 1
            - play music "b.wav"
        + frame = 3
            - set the music volume to 50
        + frame = 4
            - stop music
        + frame = 5
            - play music "a.wav" once
        + frame = 7
            - play music "a.wav" once
        + frame = 8
            - play music "b.wav"
        + frame = 9
            - play sound "a.wav"
            - stop all sounds
    "#;
    assert_eq!(levels(sheet, "wait 9"), [0.5, 0.5, 0.25, 0.0, 0.125, 0.0, 0.125, 0.25, 0.0]);
}

#[test]
fn every_kind_of_wav_has_the_same_level_and_length() {
    use SampleFormat::{Float, Int};
    for (rate, bits, format) in
        [(12_000, 8, Int), (22_080, 16, Int), (48_000, 24, Int), (96_000, 32, Int), (44_100, 32, Float)]
    {
        let files = InMemory::default().with("a.wav", wav(&[0.5, -0.25], rate, bits, format));
        let track = mix(files, "+ start of level\n- play sound \"a.wav\"", "wait 2");
        assert_eq!(track[PER_FRAME / 2], [0.5, -0.25], "{bits} bits");
        let length = track.iter().filter(|sample| sample[0] != 0.0).count();
        assert!(length.abs_diff(PER_FRAME) <= 1, "{length} samples at {rate}");
    }
}

/// The file is half a second of 440 Hz at half level, at 22,050 samples a second.
#[test]
fn an_ogg_keeps_its_pitch_and_is_not_restarted_while_it_loops() {
    let track = mix(files(), "+ always\n- play music \"tone.ogg\"", "wait 60");
    let rises = track.windows(2).filter(|pair| pair[0][0] < 0.25 && pair[1][0] >= 0.25).count();
    let power = track.iter().map(|sample| sample[1] * sample[1]).sum::<f32>() / track.len() as f32;
    assert!(rises.abs_diff(440) <= 2 && (power - 0.125).abs() < 0.01, "{rises} Hz, power {power}");
}

#[test]
fn a_pause_is_silent_and_the_music_goes_on_after_it() {
    let sheet = "+ start of level\n- play music \"tone.ogg\"";
    let (mut world, mut mixer) = (crate::session(files(), sheet, "").start(), Mixer::default());
    let mut block = [[0.0; 2]; PER_FRAME];
    for expected in mix(files(), sheet, "wait 3").chunks(PER_FRAME) {
        world.run_frame(Default::default()).unwrap();
        mixer.follow(&world);
        mixer.fill(&mut block);
        assert_eq!(block, expected);
        mixer.pause();
        mixer.fill(&mut block);
        assert_eq!(block, [[0.0; 2]; PER_FRAME]);
    }
}

#[cfg(all(target_os = "linux", not(feature = "sound")))]
#[test]
fn with_no_device_it_says_so_once_and_only_if_the_game_has_sound() {
    let mut devices = fastloop_devices::Devices::default();
    let mut notices = |sheet| {
        let mut world = crate::session(files(), sheet, "").start();
        let notice = |_| {
            world.run_frame(Default::default()).unwrap();
            devices.play(&world);
            devices.take_notice()
        };
        (0..5).filter_map(notice).count()
    };
    assert_eq!([notices("global n"), notices("+ always\n- play sound \"a.wav\"")], [0, 1]);
}

#[test]
fn a_channel_plays_one_thing_at_a_time_at_its_own_volume() {
    let sheet = r#"
        + frame = 1
            - loop sound "a.wav" on channel 1
            - play sound "b.wav" 2 times on channel 2
        + frame = 4
            - set channel volume(1) to 50
        + frame = 5
            - play sound "b.wav" on channel 1
        + frame = 7
            - loop sound "a.wav" on channel 3
            - loop sound "b.wav" on channel 4
            - loop sound "b.wav" on channel 33
        + frame = 8
            - stop sound "b.wav"
        + frame = 9
            - stop channel 3
    "#;
    assert_eq!(levels(sheet, "wait 9"), [0.75, 0.75, 0.25, 0.125, 0.25, 0.0, 0.75, 0.25, 0.0]);
}

#[test]
fn a_channel_is_playing_until_its_file_has_had_its_time() {
    let replay = "wait 11\nexpect channel 2 is playing\nwait 1\nexpect NEGATE: any sound is playing";
    let heard = levels("+ frame = 1\n- play sound \"a.wav\" 10 times on channel 2", replay);
    assert_eq!(heard.iter().filter(|&&level| level > 0.0).count(), 10);
}
