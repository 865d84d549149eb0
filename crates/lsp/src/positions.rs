//! Between offsets in bytes and the protocol's lines and UTF-16 columns.

use fastloop_syntax::SourceFile;
use lsp_types::{Position, Range};

#[derive(Clone, Copy)]
pub struct Positions<'a> {
    file: &'a SourceFile,
    counts_byte_order_mark: bool,
}

pub fn width(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

impl<'a> Positions<'a> {
    /// The text is the client's own, so if it holds a byte order mark, the client counts that as a column.
    pub fn in_open(file: &'a SourceFile) -> Positions<'a> {
        Positions { file, counts_byte_order_mark: true }
    }

    /// The client takes a byte order mark off when it reads the file.
    pub fn in_closed(file: &'a SourceFile) -> Positions<'a> {
        Positions { file, counts_byte_order_mark: false }
    }

    pub fn range(self, bytes: std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A column past the line's end means its end.
    pub fn offset(self, position: Position) -> usize {
        let bytes = self.line_bytes(position.line);
        let mut column = 0;
        for (at, character) in self.file.text[bytes.clone()].char_indices() {
            column += character.len_utf16() as u32;
            if column > position.character {
                return bytes.start + at;
            }
        }
        bytes.end
    }

    fn position(self, offset: usize) -> Position {
        let line = self.file.line_number(offset as u32) - 1;
        let bytes = self.line_bytes(line);
        if offset == self.file.text.len() && offset > bytes.end {
            return Position::new(line + 1, 0);
        }
        Position::new(line, width(self.file.text.get(bytes.start..offset.min(bytes.end)).unwrap_or("")))
    }

    /// A mark that starts any other line, where two files were joined, is a character to every client.
    fn line_bytes(self, line: u32) -> std::ops::Range<usize> {
        const MARK: char = '\u{FEFF}';
        let (text, words) = (&self.file.text, self.file.line_range(line.saturating_add(1)));
        let start = text[..words.start].trim_end_matches(MARK).len();
        if start == 0 && !self.counts_byte_order_mark && text.starts_with(MARK) {
            MARK.len_utf8()..words.end
        } else {
            start..words.end
        }
    }
}
