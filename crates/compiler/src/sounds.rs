//! Loading the sounds that a game's actions name.

use crate::meaning::BuiltIn;
use crate::meaning::TermKind;
use crate::{Outline, Report, Symbols, assets};
use fastloop_assets::Loader;
use fastloop_program::Sound;
use fastloop_program::built_ins::{Command, Predicate};
use fastloop_program::{IndexVec, SoundId};
use fastloop_syntax::{DiagnosticCode, Sources};
use rustc_hash::FxHashMap;

/// Each file is loaded once, and each action is given the index of its file in place of its mention's.
pub(crate) fn load(
    symbols: &Symbols,
    outline: &mut Outline,
    sources: &Sources,
    loader: &mut Loader<'_>,
    report: &mut Report,
) -> IndexVec<SoundId, Sound> {
    let mut sounds = IndexVec::new();
    let mut by_file = FxHashMap::default();
    // Finding the file that a path means asks the file system, and many actions write the same path.
    let mut by_spelling = FxHashMap::default();
    let mut indices = Vec::new();
    for written in &symbols.sounds {
        let outcome = by_spelling.entry((written.span.file, &written.text)).or_insert_with(|| {
            let path = assets::locate(written, sources, loader);
            let outcome = by_file.entry(loader.files().identity(&path)).or_insert_with(|| {
                let file = loader.sound(&path)?;
                assets::warn_of_omissions(report, written, file.omission.as_slice());
                let (bytes, milliseconds) = (file.bytes.clone(), file.milliseconds);
                Ok(sounds.push(Sound { path: written.text.clone(), bytes, milliseconds }))
            });
            outcome.clone()
        });
        // After an error there is no program, so the index does not matter.
        let index =
            outcome.clone().map_err(|refusal| assets::refused(refusal, DiagnosticCode::InvalidSound, written.span));
        let index = index.or_else(|error| {
            report.forgive(error)?;
            Ok(sounds.push(Sound { path: written.text.clone(), bytes: Default::default(), milliseconds: 0 }))
        });
        indices.push(report.take(index).unwrap_or_default());
    }
    if indices.is_empty() {
        return sounds;
    }
    for term in outline.clauses.iter_mut().flat_map(|clause| &mut clause.lowered).flat_map(|lowered| &mut lowered.terms)
    {
        if let TermKind::BuiltIn(
            BuiltIn::Action(
                Command::PlaySound { sound, .. }
                | Command::PlayMusic { sound, .. }
                | Command::PlayOnChannel { sound, .. }
                | Command::LoopOnChannel { sound, .. }
                | Command::StopSound { sound },
            )
            | BuiltIn::Test(Predicate::SoundIsPlaying { sound }),
        ) = &mut term.kind
        {
            *sound = indices[sound.index()];
        }
    }
    sounds
}
