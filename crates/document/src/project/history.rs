//! The one undo history of all documents and views.

use super::store::Document;
use std::ops::Range;
use std::sync::Arc;

pub(super) struct Splice {
    pub document: usize,
    pub start: usize,
    old: String,
    new: String,
}

struct Step {
    splices: Vec<Splice>,
    /// The next change with this key joins this step.
    key: Option<&'static str>,
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
}

impl Splice {
    /// Makes the change, and remembers only the bytes that differ.
    pub fn apply(documents: &mut [Document], document: usize, range: Range<usize>, new: &str) -> Option<Splice> {
        let old = &documents[document].text[range.clone()];
        let alike = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        };
        let front = alike(&mut old.chars().zip(new.chars()));
        let back = alike(&mut old[front..].chars().rev().zip(new[front..].chars().rev()));
        let (old, new) = (old[front..old.len() - back].to_owned(), new[front..new.len() - back].to_owned());
        let splice = Splice { document, start: range.start + front, old, new };
        (splice.old != splice.new).then(|| splice.swap(documents))
    }

    /// Puts `new` in the place of `old`, and returns the splice that takes that back.
    fn swap(self, documents: &mut [Document]) -> Splice {
        let text = Arc::make_mut(&mut documents[self.document].text);
        text.replace_range(self.start..self.start + self.old.len(), &self.new);
        Splice { old: self.new, new: self.old, ..self }
    }
}

impl History {
    pub fn record(&mut self, splices: Vec<Splice>, key: Option<&'static str>) {
        self.undone.clear();
        match self.done.last_mut() {
            Some(last) if key.is_some() && last.key == key => last.splices.extend(splices),
            _ => self.done.push(Step { splices, key }),
        }
    }

    pub fn close_step(&mut self) {
        if let Some(last) = self.done.last_mut() {
            last.key = None;
        }
    }

    pub fn can_travel(&self, back: bool) -> bool {
        !(if back { &self.done } else { &self.undone }).is_empty()
    }

    /// Undoes or redoes a step, and returns the document and the byte where its last change ends.
    pub fn travel(&mut self, back: bool, documents: &mut [Document]) -> Option<(usize, usize)> {
        let (from, to) = if back { (&mut self.done, &mut self.undone) } else { (&mut self.undone, &mut self.done) };
        let splices: Vec<_> = from.pop()?.splices.into_iter().rev().map(|splice| splice.swap(documents)).collect();
        let place = splices.last().map(|splice| (splice.document, splice.start + splice.old.len()));
        to.push(Step { splices, key: None });
        self.close_step();
        place
    }
}
