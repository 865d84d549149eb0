//! Why a file cannot be used, or cannot be used whole.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The file is not there, or may not be read.
    Unreadable,
    /// It is damaged, or of a kind that is not read.
    Unusable,
    /// It is past a limit by itself.
    TooLarge,
    /// It is past a limit together with the game's other files.
    NoRoom,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub cause: Cause,
    pub message: String,
    pub help: &'static str,
}

/// A part of a file that is left out, though the rest is used.
#[derive(Clone, Debug, PartialEq)]
pub struct Omission {
    pub what: String,
    pub help: &'static str,
}

/// What a decoder says against some bytes. It names no file, as several may hold the same bytes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Flaw {
    pub cause: Cause,
    pub reason: String,
    pub help: &'static str,
}

impl Flaw {
    pub fn unusable(reason: impl Into<String>, help: &'static str) -> Flaw {
        Flaw { cause: Cause::Unusable, reason: reason.into(), help }
    }

    pub fn too_large(reason: impl Into<String>, help: &'static str) -> Flaw {
        Flaw { cause: Cause::TooLarge, reason: reason.into(), help }
    }

    /// `verb` is what cannot be done with the file, such as "played".
    pub fn of_file(self, path: &Path, verb: &str) -> Refusal {
        let message = format!("{} cannot be {verb}: {}", path.display(), self.reason);
        Refusal { cause: self.cause, message, help: self.help }
    }
}
