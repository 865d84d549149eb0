//! Reading a file as text, with a message for each way in which that fails.

use crate::Files;
use std::io;
use std::path::Path;

/// Why a file could not be read, and what to do about it.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadError {
    pub message: String,
    pub help: &'static str,
}

impl std::fmt::Display for ReadError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "error: {}\n  = help: {}", self.message, self.help)
    }
}

impl std::error::Error for ReadError {}

impl ReadError {
    pub fn new(path: &Path, limit: u64, error: &io::Error) -> ReadError {
        let path = path.display();
        let (message, help) = match error.kind() {
            io::ErrorKind::NotFound => {
                (format!("there is no file {path}"), "Check the spelling of its name and of its folder.")
            }
            io::ErrorKind::FileTooLarge => (
                format!("{path} is past the limit of {} MiB for a file of its kind", limit >> 20),
                "Split it, or make it smaller.",
            ),
            io::ErrorKind::InvalidFilename => (
                format!("{path} is no path that this system allows"),
                "Keep each name in it short and, on Windows, free of < > : \" | ? and *.",
            ),
            _ => (format!("{path} cannot be read: {error}"), "Check that it is a file, and that you may read it."),
        };
        ReadError { message, help }
    }
}

pub fn read_text(files: &dyn Files, path: &Path, limit: u64) -> Result<String, ReadError> {
    let bytes = files.read(path, limit).map_err(|error| ReadError::new(path, limit, &error))?;
    String::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
        ReadError {
            message: format!("{}:{line}:{column}: this file is not UTF-8 text", path.display()),
            help: "Open it in your text editor, choose Save As, and set the encoding to UTF-8.",
        }
    })
}
