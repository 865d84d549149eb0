//! Rewriting layout and spelling. Comments, meaning and lines that cannot be read stay as they are.

mod declarations;
mod expressions;
mod phrases;
mod replay;
mod sheet;

pub use replay::format_replay;
pub use sheet::{format_file, format_sheet};

use crate::check::game_of_replay;
use fastloop_compiler::compile;
use fastloop_host::{Files, ReadError, read_text};
use fastloop_program::limits::REPLAY_BYTES;
use fastloop_session::Session;
use fastloop_session::replay::Replay;
use fastloop_syntax::{FileId, Text};
use std::path::Path;

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// The new text of a sheet or a replay, or `None` if that is the same as the old.
pub fn format_path(path: &Path, files: &dyn Files) -> Result<Option<String>, ReadError> {
    let (sources, new) = if Session::is_replay(path) {
        let replay = Replay::parse(path, read_text(files, path, REPLAY_BYTES)?);
        let symbols = game_of_replay(&replay, files).map(|game| game.symbols).unwrap_or_default();
        let new = format_replay(&replay.sources.main().text, &symbols);
        (replay.sources, new)
    } else {
        let game = compile(path, files)?;
        let new = format_file(&game, FileId::MAIN);
        (game.sources, new)
    };
    Ok((new != sources.main().text).then_some(new))
}

/// A file's new text. It keeps the old one's byte order mark and its kind of line end, has no blank line
/// at either end, and never two together.
struct Page {
    text: String,
    line_end: &'static str,
    has_lines: bool,
    owes_blank: bool,
}

impl Page {
    fn like(old: &str) -> Page {
        let line_end = match old.find(['\r', '\n']).map(|at| &old.as_bytes()[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        let text = if old.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.to_owned() } else { String::new() };
        Page { text, line_end, has_lines: false, owes_blank: false }
    }

    fn blank(&mut self) {
        self.owes_blank = self.has_lines;
    }

    fn line(&mut self, depth: usize, code: &str, comment: Option<Text<'_>>) {
        if std::mem::take(&mut self.owes_blank) {
            self.text += self.line_end;
        }
        self.text.extend(std::iter::repeat_n("    ", depth));
        self.text += code;
        if let Some(comment) = comment {
            self.text += if code.is_empty() { "" } else { " " };
            self.text += comment.trim().str;
        }
        self.text += self.line_end;
        self.has_lines = true;
    }

    fn untouched(&mut self, line: Text<'_>) {
        let has_mark = line.span.start == 0;
        self.line(0, line.str.strip_prefix(BYTE_ORDER_MARK).filter(|_| has_mark).unwrap_or(line.str), None);
    }
}

/// A bare name with single spaces between its words.
fn single_spaced(words: &str) -> String {
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}
