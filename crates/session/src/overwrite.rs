//! The one rule for writing over a file: nothing that a user wrote is replaced unless they have seen it and asked.
//!
//! An earlier output of the same kind is nobody's writing, so a script can be run again. Outputs carry no mark
//! of their maker, and are known by their shape.

use crate::replay::Replay;
use crate::{Options, Problem, Session};
use fastloop_host::{Entry, Files};
use fastloop_runtime::Scope;
use fastloop_syntax::{DiagnosticCode, Span, Text};
use std::path::{Path, PathBuf};

/// A larger file is no output of ours.
const LARGEST_OUTPUT: u64 = 1 << 30;
/// The longest replay that is played to see whether a search made it.
const MOST_FRAMES_PLAYED: u64 = 100_000;
const PICTURE_SIGNATURES: [&[u8]; 2] = [b"\x89PNG\r\n\x1a\n", b"GIF89a"];

/// What is about to be written.
#[derive(Clone, Copy)]
pub enum Output<'a> {
    /// A screenshot or a GIF, of the game that has these assets.
    Picture { assets: &'a [PathBuf] },
    /// A recording, or what a search has found for the conditions `check`.
    Replay { check: Option<&'a str> },
    /// Just this text.
    Text(&'a str),
    /// A file that can tell whether it is still as it was written.
    Sealed { is_untouched: fn(&[u8]) -> bool },
}

/// Call it before the work, and again before the write if the work was long. A refusal has the code
/// [`DiagnosticCode::WouldOverwrite`]. Whoever can ask the user may then ask.
pub fn check(path: &Path, output: Output<'_>, files: &dyn Files) -> Result<(), Problem> {
    match files.entry(path) {
        None => return Ok(()),
        Some(Entry::Folder) => return Err(Problem::cannot_write(path, "it is a folder")),
        Some(Entry::File(_)) if files.is_stream(path) => return Ok(()),
        Some(Entry::File(_)) => {}
    }
    let refuse = |reason: &str, help: &str| {
        Err(Problem::new(DiagnosticCode::WouldOverwrite, format!("{} {reason}", path.display()), help))
    };
    if let Output::Picture { assets } = output
        && assets.iter().any(|asset| files.identity(asset) == files.identity(path))
    {
        return refuse("is a part of the game, so it is not replaced", "Choose another name.");
    }
    if files.read(path, LARGEST_OUTPUT).is_ok_and(|old| loses_nothing(path, &old, output, files)) {
        return Ok(());
    }
    let move_it = "Choose another name, or move that file away.";
    match output {
        Output::Picture { .. } => refuse("is there already, and is not a PNG or a GIF", move_it),
        Output::Replay { .. } => refuse("is there already, and holds lines that were typed", move_it),
        Output::Text(_) => refuse("exists already", "Choose another name, or add --force to replace it."),
        Output::Sealed { .. } => refuse(
            "is there already, and is not as an export left it",
            "Choose another folder, or move that file away.",
        ),
    }
}

fn loses_nothing(path: &Path, old: &[u8], output: Output<'_>, files: &dyn Files) -> bool {
    if old.trim_ascii().is_empty() {
        return true;
    }
    match (output, str::from_utf8(old)) {
        (Output::Picture { .. }, _) => PICTURE_SIGNATURES.iter().any(|signature| old.starts_with(signature)),
        (Output::Sealed { is_untouched }, _) => is_untouched(old),
        (_, Err(_)) => false,
        (Output::Replay { check }, Ok(old)) => is_untyped(&Replay::parse(path, old.to_owned()), check, files),
        (Output::Text(new), Ok(old)) => old == new,
    }
}

fn is_untyped(old: &Replay, new_check: Option<&str>, files: &dyn Files) -> bool {
    let Some(recorded) = old.recorded_again() else { return false };
    if !lines(&recorded).eq(lines(&old.sources.main().text)) {
        return false;
    }
    match (&old.checks()[..], new_check) {
        ([], _) => true,
        (&[old_check], Some(new_check)) => {
            let is_written_again = old.sources.text(old_check).str.split_whitespace().eq(new_check.split_whitespace());
            is_written_again || first_holds_at_the_end(old, old_check, files).unwrap_or(false)
        }
        _ => false,
    }
}

/// Git may change the ends of lines, an editor may add a byte order mark, and `fmt` takes a blank line off the end.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    Text::lone(text.trim_start_matches('\u{FEFF}').trim_end()).lines().map(|line| line.str)
}

/// A search stops on the frame on which its conditions come to hold. A check that someone has added to a recording
/// has mostly held for a while by its end, or with `never` does not hold at all.
fn first_holds_at_the_end(replay: &Replay, conditions: Span, files: &dyn Files) -> Option<bool> {
    let session = Session::open(&replay.sources.main().path, &Options::default(), files).ok()?;
    let check = session.loaded.check(replay.sources.text(conditions), None).ok()?;
    let mut world = session.start();
    let mut playback = session.playback(false);
    let mut held_a_frame_ago = false;
    while world.frames_run() <= MOST_FRAMES_PLAYED {
        let next = playback.next_checked_input(&mut world).ok()?;
        let holds = world.holds(&check.probe, Scope::Fresh).ok()?;
        let Some(input) = next else { return Some(holds && !held_a_frame_ago) };
        held_a_frame_ago = holds;
        world.run_frame(input).ok()?;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastloop_host::InMemory;

    const GAME: &str = "global g\n+ always\n- add 1 to g";
    const RECORDING: &str =
        "play \"game.sheet\"\nseed 3\n\nwait 2\nmouse at 4, 5\nhold right for 1\nset g to 3\nwait 2\n";

    fn may_replace(old: impl Into<Vec<u8>>, output: Output<'_>) -> bool {
        let files = InMemory::default().with("game.sheet", GAME).with("old.replay", old);
        match check(Path::new("old.replay"), output, &files) {
            Ok(()) => true,
            Err(refusal) => {
                assert_eq!(refusal.code(), DiagnosticCode::WouldOverwrite);
                false
            }
        }
    }

    #[test]
    fn a_recording_is_replaced_until_anything_is_typed_in_it() {
        let recording = Output::Replay { check: None };
        for untyped in ["", " \n", RECORDING, &format!("\u{FEFF}{}", RECORDING.replace('\n', "\r\n")), "play \"x\"\n"] {
            assert!(may_replace(untyped, recording), "{untyped}");
        }
        for line in
            ["// why", "wait 1 // why", "expect g = 5", "never g < 0", "tap left", "wait until g = 9 within 9", "oops"]
        {
            assert!(!may_replace(format!("{RECORDING}{line}\n"), recording), "{line}");
        }
        assert!(!may_replace("play \"game.sheet\"\nwait 5\n", recording));
        assert!(!may_replace(b"play \"game.sheet\"\n\n// caf\xe9\n", recording));
    }

    #[test]
    fn a_search_replaces_what_a_search_found() {
        let search = Output::Replay { check: Some("g  =  7") };
        for (check, is_a_searchs) in [
            ("expect g = 7", true),
            ("expect g = 5", true),
            ("never g = 5", true),
            ("expect g > 1", false),
            ("expect g = 6", false),
            ("never g < 0", false),
            ("expect g = 5\nexpect g = 7", false),
            ("expect g = 7 // mine", false),
        ] {
            assert_eq!(may_replace(format!("{RECORDING}{check}\n"), search), is_a_searchs, "{check}");
        }
    }

    #[test]
    fn a_picture_replaces_a_picture_that_the_game_does_not_use() {
        let png = b"\x89PNG\r\n\x1a\n...";
        assert!(may_replace(png, Output::Picture { assets: &[] }));
        assert!(may_replace(b"GIF89a...", Output::Picture { assets: &[] }));
        assert!(!may_replace(png, Output::Picture { assets: &["./old.replay".into()] }));
        assert!(!may_replace(GAME, Output::Picture { assets: &[] }));
    }
}
