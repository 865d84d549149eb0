//! Text as the window shows it.

use fastloop_syntax::{Sources, Span};
use std::borrow::Cow;
use std::path::Path;

/// No more bytes of one line or value are laid out, so that a very long one does not slow drawing.
const LONGEST_SHOWN: usize = 1000;

/// As much of the start of `text` as is ever shown.
pub fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_SHOWN)]
}

/// The same, with a mark if there is more.
pub fn shortened(text: &str) -> Cow<'_, str> {
    match start_of(text) {
        start if start.len() < text.len() => format!("{start}…").into(),
        whole => whole.into(),
    }
}

/// `1 error`, `2 errors`.
pub fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}

pub fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// `game.sheet:12`, without the folder.
pub fn place(sources: &Sources, span: Span) -> String {
    format!("{}:{}", file_name(&sources.file(span.file).path), sources.line_number(span))
}
