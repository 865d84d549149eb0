//! Following lines and clauses from one version of a game to the next.

use fastloop_compiler::Compiled;
use fastloop_program::{ClauseId, IndexVec};
use fastloop_syntax::{SourceFile, Sources, Text};
use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffTag};
use std::ops::Range;

/// A diff takes time with the square of its length, so a longer stretch is first cut into pieces.
const MOST_LINES_DIFFED: usize = 1000;

/// For each line of one text, its place in the next. Lines count from 0.
pub struct LineMap {
    /// How many lines at the start are as they were.
    front: usize,
    /// The places of the lines that follow those.
    middle: Vec<Option<usize>>,
    /// Where the first of the remaining lines, which are as they were, now is.
    back: usize,
}

impl LineMap {
    /// Only the stretch between the first and the last change is looked at line by line.
    pub fn new(old: &SourceFile, new: &SourceFile) -> LineMap {
        let (old_part, new_part) = differing_lines(&old.text, &new.text);
        let front = if old_part.start == old.text.len() {
            Text::lone(&old.text).lines().count()
        } else {
            old.line_number(old_part.start as u32) as usize - 1
        };
        let old_lines = trimmed_lines(&old.text[old_part]);
        let new_lines = trimmed_lines(&new.text[new_part]);
        let mut middle = vec![None; old_lines.len()];
        match_lines(&old_lines, &new_lines, front, &mut middle);
        LineMap { front, middle, back: front + new_lines.len() }
    }

    /// `None` if it was deleted. A line that was changed where it stands keeps its place.
    pub fn get(&self, line: usize) -> Option<usize> {
        let Some(index) = line.checked_sub(self.front) else { return Some(line) };
        match self.middle.get(index) {
            Some(&place) => place,
            None => Some(self.back + index - self.middle.len()),
        }
    }
}

fn trimmed_lines(text: &str) -> Vec<&str> {
    Text::lone(text).lines().map(|line| line.str.trim()).collect()
}

/// The bytes of each text that are left once the whole lines that both start and end with are set aside.
fn differing_lines(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    let (old, new) = (old.as_bytes(), new.as_bytes());
    let is_line_end = |byte: &u8| *byte == b'\n';
    let alike = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let front = old[..alike].iter().rposition(is_line_end).map_or(0, |end| end + 1);
    let alike = old[front..].iter().rev().zip(new[front..].iter().rev()).take_while(|(a, b)| a == b).count();
    let back = old[old.len() - alike..].iter().position(is_line_end).map_or(0, |end| alike - end - 1);
    (front..old.len() - back, front..new.len() - back)
}

/// Fills in `places`, one for each of `old`. The first of `new` is line `first`.
fn match_lines(old: &[&str], new: &[&str], first: usize, places: &mut [Option<usize>]) {
    let (mut from, mut to) = (0, 0);
    for (old_end, new_end) in landmarks(old, new).into_iter().chain([(old.len(), new.len())]) {
        match_stretch(&old[from..old_end], &new[to..new_end], first + to, &mut places[from..old_end]);
        if let Some(place) = places.get_mut(old_end) {
            *place = Some(first + new_end);
        }
        from = old_end + 1;
        to = new_end + 1;
    }
    follow_moved_lines(old, new, first, places);
}

fn match_stretch(old: &[&str], new: &[&str], first: usize, places: &mut [Option<usize>]) {
    if old == new || old.len().max(new.len()) > MOST_LINES_DIFFED {
        for (line, place) in places.iter_mut().enumerate().take(new.len()) {
            *place = Some(first + line);
        }
        return;
    }
    for step in similar::capture_diff_slices(Algorithm::Myers, old, new) {
        if let (DiffTag::Equal | DiffTag::Replace, from, to) = step.as_tag_tuple() {
            for (from, to) in from.zip(to) {
                places[from] = Some(first + to);
            }
        }
    }
}

/// The lines that stand once in each text, as their places in both, in the order of `old`.
fn single_lines(old: &[&str], new: &[&str]) -> Vec<(usize, usize)> {
    #[derive(Default)]
    struct Tally {
        in_old: usize,
        in_new: usize,
        place_in_new: usize,
    }
    let mut tallies: FxHashMap<&str, Tally> = FxHashMap::with_capacity_and_hasher(old.len(), Default::default());
    for line in old {
        tallies.entry(line).or_default().in_old += 1;
    }
    for (place, line) in new.iter().enumerate() {
        if let Some(tally) = tallies.get_mut(line) {
            tally.in_new += 1;
            tally.place_in_new = place;
        }
    }
    let tallied = old.iter().map(|line| &tallies[line]).enumerate();
    let single = tallied.filter(|(_, tally)| tally.in_old == 1 && tally.in_new == 1);
    single.map(|(place, tally)| (place, tally.place_in_new)).collect()
}

/// The most single lines that have kept their order.
fn landmarks(old: &[&str], new: &[&str]) -> Vec<(usize, usize)> {
    let single = single_lines(old, new);
    // For each length, the run of that length that ends earliest in `new`; and for each line, the one before it.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = Vec::with_capacity(single.len());
    for (index, &(_, place)) in single.iter().enumerate() {
        let length = ends.partition_point(|&end| single[end].1 < place);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let run = std::iter::successors(ends.last().copied(), |&index| before[index]);
    let mut landmarks: Vec<_> = run.map(|index| single[index]).collect();
    landmarks.reverse();
    landmarks
}

/// A line that went from one place and came to another has moved, and keeps its breakpoint.
fn follow_moved_lines(old: &[&str], new: &[&str], first: usize, places: &mut [Option<usize>]) {
    let mut is_taken = vec![false; new.len()];
    for place in places.iter().flatten() {
        is_taken[place - first] = true;
    }
    let mut arrived: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for line in (0..new.len()).rev().filter(|&line| !is_taken[line]) {
        arrived.entry(new[line]).or_default().push(first + line);
    }
    for (line, place) in old.iter().zip(places) {
        if place.is_none() {
            *place = arrived.get_mut(line).and_then(Vec::pop);
        }
    }
}

/// Where each clause of one version of a game went in the next. Either may have errors.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClauseMap(IndexVec<ClauseId, Option<ClauseId>>);

impl ClauseMap {
    pub fn new(old: &Compiled, new: &Compiled) -> ClauseMap {
        let mut by_line: Vec<Vec<Option<ClauseId>>> = vec![Vec::new(); new.sources.files.len()];
        for (id, clause) in new.outline.clauses.iter_enumerated() {
            let lines = &mut by_line[clause.span.file.index()];
            // A file's clauses are in the order of its lines.
            lines.resize(new.sources.line_number(clause.span) as usize - 1, None);
            lines.push(Some(id));
        }
        let follow_file = |(index, file): (usize, &std::sync::Arc<SourceFile>)| {
            let successor = successor(&old.sources, index, &new.sources)?;
            Some((LineMap::new(file, &new.sources.files[successor]), &by_line[successor]))
        };
        let files: Vec<_> = old.sources.files.iter().enumerate().map(follow_file).collect();
        let follow = |clause: &fastloop_compiler::Clause| {
            let (places, clauses) = files[clause.span.file.index()].as_ref()?;
            let line = places.get(old.sources.line_number(clause.span) as usize - 1)?;
            clauses.get(line)?.filter(|&id| new.outline.clause(id).role == clause.role)
        };
        ClauseMap(old.outline.clauses.iter().map(follow).collect())
    }

    /// `None` if it was deleted. A line that was changed where it stands is still the same clause.
    pub fn get(&self, old: ClauseId) -> Option<ClauseId> {
        *self.0.get(old)?
    }

    /// The clause that has become `new`.
    pub fn origin(&self, new: ClauseId) -> Option<ClauseId> {
        self.0.position(|place| *place == Some(new))
    }
}

/// The file of `new` that a file of `old` has become.
fn successor(old: &Sources, file: usize, new: &Sources) -> Option<usize> {
    let same_path = new.files.iter().position(|after| after.path == old.files[file].path);
    // After Save As the files have other paths, but the same order.
    let has_same_place = file == 0 || new.files.len() == old.files.len();
    same_path.or(has_same_place.then_some(file))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(old: &str, new: &str) -> Vec<Option<usize>> {
        let mut sources = Sources::default();
        sources.add("old", old.to_owned());
        sources.add("new", new.to_owned());
        let map = LineMap::new(&sources.files[0], &sources.files[1]);
        (0..trimmed_lines(old).len()).map(|line| map.get(line)).collect()
    }

    #[test]
    fn a_line_is_followed_through_each_kind_of_edit() {
        assert_eq!(places("a\nb\nc\n", "a\nb\nc\n"), [Some(0), Some(1), Some(2)]);
        assert_eq!(places("a\nb\nc\n", "a\nnew\nb\nc\n"), [Some(0), Some(2), Some(3)]);
        assert_eq!(places("a\nb\nc", "a\nc"), [Some(0), None, Some(1)]);
        assert_eq!(places("a\r\nb\r\nc\r\n", "a\r\nbb\r\nc\r\n"), [Some(0), Some(1), Some(2)]);
        assert_eq!(places("a\nb\nc\n", "c\na\nb\n"), [Some(1), Some(2), Some(0)]);
        assert_eq!(places("a\rb\r", "new\ra\rb\r"), [Some(1), Some(2)]);
        assert_eq!(places("a\n", "a\nb\n"), [Some(0)]);
        assert_eq!(places("é\n", ""), [None]);
    }

    #[test]
    fn a_long_text_with_every_line_changed_keeps_its_places() {
        let text = |name: &str| (0..50_000).map(|line| format!("{name} {line}\n")).collect::<String>();
        assert!(places(&text("old"), &text("new")).into_iter().eq((0..50_000).map(Some)));
    }
}
