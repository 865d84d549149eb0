//! A number that is being dragged up and down.

use super::Edit;
use fastloop_syntax::{RESERVED_WORDS, Span};

pub struct DraggedNumber {
    span: Span,
    /// In units of its last decimal place, so that a drag keeps its type and its precision.
    start: i64,
    present: i64,
    decimals: usize,
}

impl DraggedNumber {
    /// `digits` lies in `clause`, both in `source`. A minus sign of its own goes with it.
    pub fn new(source: &str, clause: Span, digits: Span) -> Option<DraggedNumber> {
        let is_sign = source[clause.start as usize..digits.start as usize].strip_suffix('-').is_some_and(|before| {
            let word = before.split_whitespace().next_back().unwrap_or("add").to_lowercase();
            word.ends_with(|last| "(,=<>+-*/^".contains(last))
                || RESERVED_WORDS.iter().chain(&["add", "subtract", "offset", "on"]).any(|known| *known == word)
        });
        let span = Span { start: digits.start - u32::from(is_sign), ..digits };
        let text = &source[span.range()];
        let decimals = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let start = text.replace('.', "").parse().ok()?;
        Some(DraggedNumber { span, start, present: start, decimals })
    }

    /// The edit that puts it so many steps from where it started, unless it is there.
    pub fn move_by(&mut self, steps: i64) -> Option<Edit> {
        let value = self.start.saturating_add(steps);
        if std::mem::replace(&mut self.present, value) == value {
            return None;
        }
        let mut text = format!("{}{:02$}", if value < 0 { "-" } else { "" }, value.unsigned_abs(), self.decimals + 1);
        if self.decimals > 0 {
            text.insert(text.len() - self.decimals, '.');
        }
        let edit = Edit::at(self.span, text);
        self.span.end = self.span.start + edit.text.len() as u32;
        Some(edit)
    }
}
