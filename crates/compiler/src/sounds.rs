//! Loading and checking the sounds that a game's actions name.

use crate::meaning::{Input, TermKind};
use crate::{Outline, Report, Symbols, assets};
use fastloop_host::Files;
use fastloop_program::Sound;
use fastloop_program::limits::{ALL_SOUND_BYTES, SOUND_BYTES};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, Sources};
use indexmap::IndexMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

/// Each file is loaded once, and each action is given the index of its file in place of its mention's.
pub(crate) fn load(
    symbols: &Symbols,
    outline: &mut Outline,
    sources: &Sources,
    files: &dyn Files,
    assets: &mut Vec<PathBuf>,
    report: &mut Report,
) -> Vec<Sound> {
    let mut loaded: IndexMap<PathBuf, Result<Sound, Diagnostic>> = IndexMap::new();
    let mut total = 0;
    let mut load = |written: &Name| {
        let path = assets::locate(written, sources, files);
        let entry = loaded.entry(files.identity(&path));
        let index = entry.index() as u32;
        let outcome = entry.or_insert_with(|| {
            let bytes = assets::read(&path, SOUND_BYTES, written.span, files, assets)?;
            total += bytes.len() as u64;
            if total > ALL_SOUND_BYTES {
                let error = Diagnostic::error(
                    DiagnosticCode::PastLimit,
                    written.span,
                    "with this one, the sounds are past the limit of 256 MiB",
                );
                return Err(error.help("Save the longest as Ogg Vorbis, which is far smaller than WAV."));
            }
            check(&bytes).map_err(|reason| damaged(written, &path, &reason))?;
            Ok(Sound { path: written.text.clone(), bytes: bytes.into() })
        });
        if let Err(error) = outcome {
            report.diagnostics.push(Diagnostic { span: written.span, ..error.clone() });
        }
        index
    };
    let indices: Vec<_> = symbols.sounds.iter().map(&mut load).collect();
    for term in outline.clauses.iter_mut().flat_map(|clause| &mut clause.lowered).flat_map(|lowered| &mut lowered.terms)
    {
        if let TermKind::Native(native) = &mut term.kind
            && let ("play sound" | "play music", [Input::Constant(mention), ..]) = (native.name, &mut native.inputs[..])
        {
            *mention = indices[*mention as usize];
        }
    }
    loaded.into_values().flatten().collect()
}

fn damaged(written: &Name, path: &Path, reason: &str) -> Diagnostic {
    Diagnostic::error(
        DiagnosticCode::InvalidSound,
        written.span,
        format!("{} cannot be played: {reason}", path.display()),
    )
    .help("Open it in a sound editor and export it as WAV (16-bit PCM) or as Ogg Vorbis.")
}

/// A file's first bytes say what it is, whatever its name.
fn check(bytes: &[u8]) -> Result<(), String> {
    match bytes {
        [b'R', b'I', b'F', b'F', ..] => {
            check_wav(bytes).map_err(|error| format!("this WAV file is damaged or compressed ({error})"))
        }
        [b'O', b'g', b'g', b'S', ..] => check_vorbis(bytes),
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => Err("it is an MP3 file".into()),
        [] => Err("the file is empty".into()),
        _ => Err("it is neither WAV nor Ogg Vorbis".into()),
    }
}

fn check_wav(bytes: &[u8]) -> hound::Result<()> {
    let mut reader = hound::WavReader::new(Cursor::new(bytes))?;
    if reader.spec().sample_rate == 0 {
        return Err(hound::Error::FormatError("its sample rate is 0"));
    }
    // Reading the last moment shows that the file is whole, and that its samples are of a known kind.
    reader.seek(reader.duration().saturating_sub(1))?;
    match reader.spec().sample_format {
        hound::SampleFormat::Float => reader.samples::<f32>().try_for_each(|sample| sample.map(drop)),
        hound::SampleFormat::Int => reader.samples::<i32>().try_for_each(|sample| sample.map(drop)),
    }
}

/// Every page has a checksum, so the whole file is checked without decoding its sound.
fn check_vorbis(bytes: &[u8]) -> Result<(), String> {
    let reader = lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes))
        .map_err(|error| format!("this Ogg file is damaged, or holds Opus or FLAC and not Vorbis ({error})"))?;
    let mut packets = reader.into_inner();
    while packets.read_packet().map_err(|error| format!("this Ogg file is damaged ({error})"))?.is_some() {}
    Ok(())
}
