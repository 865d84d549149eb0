//! What keys do to a text and its cursor. Offsets are in bytes.

use egui::{Key, Modifiers};
use fastloop_document::gestures::line_end;
use std::ops::Range;

const TAB: &str = "    ";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cursor {
    pub at: usize,
    /// The other end of the selection.
    pub anchor: usize,
}

/// The line around an offset, without its end or a byte order mark.
pub fn line_around(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind(['\r', '\n']).map_or(first_offset(text), |end| end + 1).min(at);
    start..text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length)
}

fn first_offset(text: &str) -> usize {
    text.len() - text.trim_start_matches('\u{FEFF}').len()
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub fn word_around(text: &str, at: usize) -> Range<usize> {
    text[..at].trim_end_matches(is_in_word).len()..text.len() - text[at..].trim_start_matches(is_in_word).len()
}

/// A line end is one step, whatever its bytes.
fn step_back(text: &str, at: usize, by_word: bool) -> usize {
    let before = &text[..at];
    let word = before.trim_end_matches([' ', '\t']).trim_end_matches(is_in_word).len();
    let one = before.strip_suffix("\r\n").map_or_else(|| text.floor_char_boundary(at.saturating_sub(1)), str::len);
    let to = if by_word { word.min(one) } else { one };
    to.max(first_offset(text))
}

fn step_on(text: &str, at: usize, by_word: bool) -> usize {
    let word = text.len() - text[at..].trim_start_matches([' ', '\t']).trim_start_matches(is_in_word).len();
    let one = if text[at..].starts_with("\r\n") { at + 2 } else { text.ceil_char_boundary(at + 1) };
    if by_word { word.max(one) } else { one }
}

fn lines_away(text: &str, at: usize, lines: isize) -> usize {
    let mut line = line_around(text, at);
    let column = text[line.start..at].chars().count();
    for _ in 0..lines.abs() {
        let next = if lines < 0 { step_back(text, line.start, false) } else { step_on(text, line.end, false) };
        line = line_around(text, next);
    }
    text[line.clone()].char_indices().nth(column).map_or(line.end, |(offset, _)| line.start + offset)
}

impl Cursor {
    pub fn new(at: usize) -> Cursor {
        Cursor { at, anchor: at }
    }

    pub fn range(self) -> Range<usize> {
        self.at.min(self.anchor)..self.at.max(self.anchor)
    }

    /// The same place in a text that something else has changed. A selection that the change reaches is dropped.
    pub fn carried(self, old: &str, new: &str) -> Cursor {
        let front = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
        let ends = old.bytes().skip(front).rev().zip(new.bytes().skip(front).rev());
        let back = ends.take_while(|(a, b)| a == b).count();
        if self.range().end <= front {
            return self;
        }
        if self.range().start >= old.len() - back {
            return Cursor { at: self.at + new.len() - old.len(), anchor: self.anchor + new.len() - old.len() };
        }
        // Its line is most likely still there, as after a renaming.
        let line = line_around(old, self.at);
        let number = old[..line.start].matches('\n').count();
        let start: usize = new.split_inclusive('\n').take(number).map(str::len).sum();
        Cursor::new((start + self.at - line.start).min(line_around(new, start).end))
    }

    pub fn keep_within(&mut self, text: &str) {
        for end in [&mut self.at, &mut self.anchor] {
            *end = text.floor_char_boundary(*end).max(first_offset(text));
            *end -= usize::from(text[..*end].ends_with('\r') && text[*end..].starts_with('\n'));
        }
    }

    /// In place of the selection, with the text's own line ends.
    pub fn insert(&mut self, text: &mut String, new: &str) {
        let new = new.replace("\r\n", "\n").replace(['\r', '\n'], line_end(text));
        text.replace_range(self.range(), &new);
        *self = Cursor::new(self.range().start + new.len());
    }

    /// Gives whether the key is one that moves the cursor.
    pub fn navigate(&mut self, text: &str, key: Key, modifiers: Modifiers, page: isize) -> bool {
        let line = line_around(text, self.at);
        let far = modifiers.command || modifiers.alt;
        let indented = line.end - text[line.clone()].trim_start().len();
        let collapses = self.at != self.anchor && !modifiers.shift;
        self.at = match key {
            Key::ArrowLeft if collapses => self.range().start,
            Key::ArrowRight if collapses => self.range().end,
            Key::ArrowLeft => step_back(text, self.at, far),
            Key::ArrowRight => step_on(text, self.at, far),
            Key::ArrowUp => lines_away(text, self.at, -1),
            Key::ArrowDown => lines_away(text, self.at, 1),
            Key::PageUp => lines_away(text, self.at, -page),
            Key::PageDown => lines_away(text, self.at, page),
            Key::Home if far => first_offset(text),
            Key::End if far => text.len(),
            Key::Home if self.at == indented => line.start,
            Key::Home => indented,
            Key::End => line.end,
            Key::A if modifiers.command => {
                *self = Cursor { anchor: first_offset(text), at: text.len() };
                return true;
            }
            _ => return false,
        };
        if !modifiers.shift {
            self.anchor = self.at;
        }
        true
    }

    pub fn edit(&mut self, text: &mut String, key: Key, modifiers: Modifiers) {
        let by_word = modifiers.command || modifiers.alt;
        let line = line_around(text, self.range().start);
        match key {
            Key::Backspace | Key::Delete => {
                if self.at == self.anchor {
                    let step = if key == Key::Delete { step_on } else { step_back };
                    self.at = step(text, self.at, by_word);
                }
                self.insert(text, "");
            }
            Key::Enter => {
                let before = &text[line.start..self.range().start];
                let indent = format!("\n{}", &before[..before.len() - before.trim_start().len()]);
                self.insert(text, &indent);
            }
            Key::Tab if modifiers.shift || self.range().end > line.end => {
                self.indent(text, line.start, modifiers.shift);
            }
            Key::Tab => self.insert(text, TAB),
            _ => {}
        }
    }

    /// Each selected line, of which the first is at `start`.
    fn indent(&mut self, text: &mut String, start: usize, outwards: bool) {
        let range = start..line_around(text, self.range().end).end;
        let mut new = String::new();
        for line in text[range.clone()].split_inclusive('\n') {
            if outwards {
                new += line.strip_prefix(TAB).unwrap_or(line.trim_start_matches([' ', '\t']));
                continue;
            }
            if !line.trim().is_empty() {
                new += TAB;
            }
            new += line;
        }
        text.replace_range(range, &new);
        *self = Cursor { anchor: start, at: start + new.len() };
    }
}
