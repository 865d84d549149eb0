//! Between offsets in bytes and the protocol's lines and UTF-16 columns.

use fastloop_syntax::SourceFile;
use lsp_types::{Position, Range};

/// A client that sends a byte order mark counts it as a column.
fn line_bytes(file: &SourceFile, line: u32) -> std::ops::Range<usize> {
    let range = file.line_range(line.saturating_add(1));
    if line == 0 { 0..range.end } else { range }
}

pub fn width(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

pub fn position(file: &SourceFile, offset: usize) -> Position {
    let line = file.line_number(offset as u32) - 1;
    let bytes = line_bytes(file, line);
    if offset == file.text.len() && offset > bytes.end {
        return Position::new(line + 1, 0);
    }
    Position::new(line, width(file.text.get(bytes.start..offset.min(bytes.end)).unwrap_or("")))
}

pub fn range(file: &SourceFile, bytes: std::ops::Range<usize>) -> Range {
    Range::new(position(file, bytes.start), position(file, bytes.end))
}

/// A column past the line's end means its end.
pub fn offset(file: &SourceFile, position: Position) -> usize {
    let (bytes, mut column) = (line_bytes(file, position.line), 0);
    let is_there = |&(_, character): &(usize, char)| {
        column += character.len_utf16() as u32;
        column > position.character
    };
    file.text[bytes.clone()].char_indices().find(is_there).map_or(bytes.end, |(at, _)| bytes.start + at)
}
