//! Replays: a recording, a test and a bug report in one.

mod playback;
mod reader;
mod recording;
mod shape;

pub use playback::{Playback, Remark, Setting};
pub use reader::patterns;
pub use recording::Recording;

use crate::{Loaded, Problem};
use fastloop_compiler::Assignment;
use fastloop_compiler::compile;
use fastloop_host::{Files, ReadError, read_text, relative_to};
use fastloop_program::Controls;
use fastloop_program::limits::REPLAY_BYTES;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, Sources, Span, parse_expression, parse_expressions};
use std::path::{Path, PathBuf};

/// A replay's lines. Those that name a game's values are compiled when they are reached.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    pub sources: Sources,
    pub game: Option<Name>,
    pub level: Option<Name>,
    pub seed: u64,
    steps: Vec<Step>,
    /// The lines that could not be read.
    unreadable: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
enum Step {
    Hold { held: Controls, frames: u64 },
    Tap(Controls),
    Until(Box<Until>),
    Pointer(i32, i32),
    Set(Box<Set>),
    Expect(Span),
    Never(Span),
}

#[derive(Clone, Debug)]
struct Until {
    held: Controls,
    conditions: Span,
    within: u64,
}

#[derive(Clone, Debug)]
struct Set {
    target: Span,
    literal: Span,
    id: Option<i32>,
}

impl Replay {
    /// Fails only if the file cannot be read. Faults within it are [`Replay::errors`].
    pub fn read(path: &Path, files: &dyn Files) -> Result<Replay, Problem> {
        Ok(Replay::parse(path, read_text(files, path, REPLAY_BYTES)?))
    }

    pub fn parse(path: &Path, text: String) -> Replay {
        let mut sources = Sources::default();
        let file = sources.add(path, text);
        let replay = reader::read(sources.whole(file));
        Replay { sources, ..replay }
    }

    pub fn unreadable(&self) -> &[Diagnostic] {
        &self.unreadable
    }

    /// The sheet that its `play` line names.
    pub fn game_path(&self, files: &dyn Files) -> Option<PathBuf> {
        let written = self.game.as_ref()?;
        Some(crate::Session::sheet_path(&relative_to(&self.sources.main().path, &written.text, files), files))
    }

    /// Its game, as `open` gives it for the sheet's path. The error points into the replay.
    pub fn find_game<T>(
        &self,
        files: &dyn Files,
        open: impl FnOnce(&Path) -> Result<T, ReadError>,
    ) -> Result<T, Diagnostic> {
        let (Some(path), Some(written)) = (self.game_path(files), &self.game) else {
            let message = "this replay does not say which game it plays";
            return Err(Diagnostic::error(DiagnosticCode::MissingGame, Span::default(), message)
                .help("Start it with a line such as: play \"game.sheet\""));
        };
        open(&path).map_err(|error| {
            Diagnostic::error(DiagnosticCode::UnreadableFile, written.span, error.message).help(error.help)
        })
    }

    pub fn open_game(&self, files: &dyn Files) -> Result<Loaded, Problem> {
        let compiled = self.find_game(files, |path| compile(path, files)).map_err(|error| {
            Problem::all(self.unreadable.iter().cloned().chain([error]), &self.sources).expect("there is an error")
        })?;
        Loaded::or_errors(compiled.into())
    }

    /// Every line that cannot be read, or that does not fit this game.
    pub fn errors(&self, loaded: &Loaded, with_level: bool) -> Vec<Diagnostic> {
        let mut errors = self.unreadable.clone();
        if let Some(level) = self.level.as_ref().filter(|_| with_level) {
            errors.extend(
                loaded.level(&level.text).err().map(|(message, help)| {
                    Diagnostic::error(DiagnosticCode::UnknownName, level.span, message).help(help)
                }),
            );
        }
        for step in &self.steps {
            errors.extend(match step {
                Step::Expect(conditions) | Step::Never(conditions) => {
                    loaded.check(self.sources.text(*conditions), None).err()
                }
                Step::Until(until) => loaded.check(self.sources.text(until.conditions), None).err(),
                Step::Set(set) => self.setting(set, loaded).err(),
                Step::Hold { .. } | Step::Tap(_) | Step::Pointer(..) => None,
            });
        }
        errors.sort_by_key(|error| error.span);
        errors
    }

    fn setting(&self, set: &Set, loaded: &Loaded) -> Result<Setting, Diagnostic> {
        let [target, literal] = [set.target, set.literal].map(|span| self.sources.text(span));
        let assignment = loaded.compiled.assignment(&parse_expression(target)?, &parse_expressions(literal)?)?;
        if set.id.is_some() && !matches!(assignment, Assignment::Column(..)) {
            return Err(Diagnostic::error(
                DiagnosticCode::NoSuchInstance,
                set.target,
                match assignment {
                    Assignment::Global(..) => "a global belongs to no instance",
                    Assignment::View(..) => "the view belongs to no instance",
                    _ => "a list belongs to no instance",
                },
            )
            .help("Remove `for id`."));
        }
        Ok(Setting { target: target.str.to_owned(), literal: literal.str.to_owned(), id: set.id, assignment })
    }
}
