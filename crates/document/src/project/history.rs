//! The one undo history of all documents and views.

use super::held::Swap;
use super::late_tests::Renaming;
use super::store::{Document, Store};
use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

/// A change that is yet to be made: `new` in the place of `old`.
#[derive(Clone)]
pub(super) struct Splice {
    document: usize,
    start: usize,
    old: String,
    new: String,
}

struct Step {
    /// The last is made first.
    splices: Vec<Splice>,
    swaps: Vec<Swap>,
    /// The next change with this key joins this step.
    key: Option<&'static str>,
    renaming: Option<Renaming>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Back,
    Forward,
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
}

impl Splice {
    /// Makes the change, and gives the splice that takes it back, which holds only the bytes that differ.
    pub fn apply(documents: &mut [Document], document: usize, range: Range<usize>, new: &str) -> Option<Splice> {
        let old = &documents[document].text[range.clone()];
        if old == new {
            return None;
        }
        let front = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count());
        let (old, new) = (&old[front..], &new[front..]);
        let alike = old.bytes().rev().zip(new.bytes().rev()).take_while(|(a, b)| a == b).count();
        let back = old.len() - old.ceil_char_boundary(old.len() - alike);
        let splice = Splice {
            document,
            start: range.start + front,
            old: old[..old.len() - back].to_owned(),
            new: new[..new.len() - back].to_owned(),
        };
        Some(splice.make(documents))
    }

    /// Gives the splice that takes it back.
    fn make(self, documents: &mut [Document]) -> Splice {
        let text = &mut documents[self.document].text;
        let range = self.start..self.start + self.old.len();
        assert!(text[range.clone()] == self.old, "the history is out of step with the text");
        // A view holds the old text too, so it is never changed where it lies.
        *text = Arc::new([&text[..range.start], &self.new, &text[range.end..]].concat());
        Splice { old: self.new, new: self.old, ..self }
    }
}

impl History {
    pub fn record(&mut self, splices: Vec<Splice>, swaps: Vec<Swap>, key: Option<&'static str>) {
        self.undone.clear();
        match self.done.last_mut() {
            Some(last) if key.is_some() && last.key == key => {
                last.splices.extend(splices);
                last.swaps.extend(swaps);
            }
            _ => self.done.push(Step { splices, swaps, key, renaming: None }),
        }
    }

    /// Takes in a change that is no step: every version, earlier or later, now has it. `undoing` takes it back.
    pub fn rewrite(&mut self, undoing: Splice) {
        carry_through(&mut self.done, undoing.clone());
        carry_through(&mut self.undone, undoing);
    }

    /// That of the next step that way, if there is such a step.
    pub fn renaming(&mut self, way: Way) -> Option<&mut Option<Renaming>> {
        let steps = if way == Way::Back { &mut self.done } else { &mut self.undone };
        Some(&mut steps.last_mut()?.renaming)
    }

    pub fn close_step(&mut self) {
        if let Some(last) = self.done.last_mut() {
            last.key = None;
        }
    }

    /// What the next step that way did when it was made, such as `adding level "Cave"`.
    pub fn describe(&self, way: Way, documents: &[Document]) -> Option<String> {
        let step = if way == Way::Back { self.done.last() } else { self.undone.last() }?;
        let Some(splice) = step.splices.last() else { return Some("a change of pictures or sounds".into()) };
        let text = &documents[splice.document].text;
        let line_start = text[..splice.start].rfind('\n').map_or(0, |end| end + 1);
        let rest = text[splice.start + splice.old.len()..].lines().next().unwrap_or_default();
        let with = |part: &str| [&text[line_start..splice.start], part, rest].concat();
        let [before, after] = if way == Way::Back { [&splice.new, &splice.old] } else { [&splice.old, &splice.new] };
        let count = |text: &String| text.matches('\n').count() as isize;
        let is_move = step.splices.iter().map(|splice| count(&splice.new) - count(&splice.old)).sum::<isize>() == 0;
        let (verb, lines) = match count(after).cmp(&count(before)) {
            Ordering::Equal => ("changing", with(after)),
            Ordering::Greater => (if is_move { "moving" } else { "adding" }, with(after)),
            Ordering::Less => (if is_move { "moving" } else { "removing" }, with(before)),
        };
        let line = lines.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or("a line");
        Some(if line.starts_with('|') { "painting".into() } else { format!("{verb} {line}") })
    }

    pub fn can_travel(&self, way: Way) -> bool {
        match way {
            Way::Back => !self.done.is_empty(),
            Way::Forward => !self.undone.is_empty(),
        }
    }

    /// Undoes or redoes a step. Gives the document of each of its changes and the byte where that ends, in order.
    pub fn travel(&mut self, way: Way, store: &mut Store) -> Option<Vec<(usize, usize)>> {
        let (from, to) = match way {
            Way::Back => (&mut self.done, &mut self.undone),
            Way::Forward => (&mut self.undone, &mut self.done),
        };
        let step = from.pop()?;
        let splices: Vec<_> = step.splices.into_iter().rev().map(|splice| splice.make(&mut store.documents)).collect();
        let swaps = step.swaps.into_iter().rev().map(|swap| swap.make(store)).collect();
        let places = splices.iter().map(|splice| (splice.document, splice.start + splice.old.len())).collect();
        to.push(Step { splices, swaps, key: None, renaming: None });
        self.close_step();
        Some(places)
    }
}

/// Shifts the steps so that they fit a text on which `undoing` has not been made. The first step that touches the
/// same bytes makes it after all.
fn carry_through(steps: &mut [Step], mut undoing: Splice) {
    for step in steps.iter_mut().rev() {
        for index in (0..step.splices.len()).rev() {
            let splice = &mut step.splices[index];
            if splice.document != undoing.document {
                continue;
            }
            if splice.start + splice.old.len() <= undoing.start {
                undoing.start = undoing.start + splice.new.len() - splice.old.len();
            } else if splice.start >= undoing.start + undoing.new.len() {
                splice.start = splice.start + undoing.old.len() - undoing.new.len();
            } else {
                step.splices.insert(index + 1, undoing);
                return;
            }
        }
    }
}
