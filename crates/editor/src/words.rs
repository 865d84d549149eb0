//! Text as the window shows it.

use fastloop_compiler::Compiled;
use fastloop_syntax::{Sources, Span};
use std::borrow::Cow;
use std::collections::HashMap;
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

/// `Gate`, of `X position("Gate")`.
pub fn owner_in(label: &str) -> &str {
    label.split('"').nth(1).unwrap_or("instance")
}

/// `1 error`, `2 errors`.
pub fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}

pub fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// `game.sheet:12`, without the folder.
/// Each as the Events view numbers it among its file's, if it is in an event that is switched on.
pub fn event_numbers(game: &Compiled, spans: &[Span]) -> Vec<Option<usize>> {
    let mut numbers = vec![None; spans.len()];
    let mut counts = HashMap::new();
    for event in &game.outline.events {
        let clauses = &game.outline.clauses[event.clauses()];
        let (Some(first), Some(last)) = (clauses.first(), clauses.last()) else { continue };
        let count = counts.entry(first.span.file).or_insert(0);
        *count += 1;
        for (span, number) in spans.iter().zip(&mut numbers) {
            if span.file == first.span.file && (first.span.start..=last.span.end).contains(&span.start) {
                *number = Some(*count);
            }
        }
    }
    numbers
}

/// Such as `event 8 (game.sheet:209)`.
pub fn places(game: &Compiled, spans: &[Span]) -> Vec<String> {
    let named = |(&span, number)| match number {
        Some(number) => format!("event {number} ({})", place(&game.sources, span)),
        None => place(&game.sources, span),
    };
    spans.iter().zip(event_numbers(game, spans)).map(named).collect()
}

pub fn place(sources: &Sources, span: Span) -> String {
    format!("{}:{}", file_name(&sources.file(span.file).path), sources.line_number(span))
}
