//! Painting `|rows|`, which pixel art and drawn levels share.

use super::design::{Body, Design, Spot};
use super::{Change, Edit};
use fastloop_syntax::{Declaration, LevelLine, LineKind, Span};
use std::collections::BTreeMap;

pub const EMPTY: char = '.';

/// A column and a row.
pub type Cell = (usize, usize);

pub struct Rows<'a> {
    design: &'a Design,
    pub body: &'a Body,
    /// Each row's line, and what stands between its bars.
    lines: Vec<(Spot, Span)>,
    /// Where they go if there are none yet.
    first_line: usize,
}

impl<'a> Rows<'a> {
    /// Without those of a drawn animation, or of tiles.
    pub fn of(design: &'a Design, body: &'a Body) -> Rows<'a> {
        let mut lines = Vec::new();
        let mut in_animation = false;
        let mut in_tiles = false;
        for spot in body.spots() {
            match (&design.page(spot.file).line(spot.line).kind, design.declaration(spot)) {
                (_, Some(Declaration::Animation(animation))) => in_animation = animation.file.is_none(),
                (_, Some(Declaration::Frame(frame))) => in_animation &= frame.file.is_none(),
                (_, Some(other)) => in_tiles = matches!(other, Declaration::InLevel(LevelLine::Tiles(_))),
                (LineKind::Row(cells), _) if !in_animation && !in_tiles => lines.push((spot, *cells)),
                _ => {}
            }
        }
        Rows { design, body, lines, first_line: body.inside.end }
    }

    pub(super) fn start_at(&mut self, line: usize) {
        self.first_line = line;
    }

    pub(super) fn start(&self) -> usize {
        self.lines.first().map_or(self.first_line, |(spot, _)| spot.line)
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.lines.iter().map(|line| line.0)
    }

    pub fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.lines.iter().map(|line| self.design.slice(line.1))
    }

    pub fn size(&self) -> Cell {
        (self.texts().map(|row| row.chars().count()).max().unwrap_or(0), self.lines.len())
    }

    pub fn at(&self, (column, row): Cell) -> Option<char> {
        let &(_, span) = self.lines.get(row)?;
        let cell = self.design.slice(span).chars().nth(column)?;
        if cell == EMPTY || cell.is_whitespace() { None } else { Some(cell) }
    }

    /// The rows grow to hold the cells. If there are none yet, they start at `first_size`.
    pub fn paint(&self, cells: &[(Cell, char)], first_size: Cell) -> Change {
        let changes = cells.iter().filter(|&&(cell, ink)| self.at(cell).unwrap_or(EMPTY) != ink);
        let mut by_row: BTreeMap<usize, Vec<(usize, char)>> = BTreeMap::new();
        for &((column, row), ink) in changes {
            by_row.entry(row).or_default().push((column, ink));
        }
        let Some((&lowest, _)) = by_row.last_key_value() else { return Change::default() };
        let (width, height) = if self.lines.is_empty() { first_size } else { self.size() };
        let painted = |row: usize, old: &str| -> String {
            let mut cells: Vec<_> = old.chars().collect();
            for &(column, ink) in by_row.get(&row).into_iter().flatten() {
                cells.resize(cells.len().max(column + 1), EMPTY);
                cells[column] = ink;
            }
            cells.into_iter().collect()
        };
        let mut plan = self.design.page(self.body.head.file).plan();
        for (row, &(_, span)) in self.lines.iter().enumerate().filter(|(row, _)| by_row.contains_key(row)) {
            plan.replace(span, painted(row, self.design.slice(span)));
        }
        let new = (self.lines.len()..height.max(lowest + 1)).map(|row| painted(row, &".".repeat(width)));
        plan.insert(self.end(), new.map(|row| self.line(&row)));
        plan.finish()
    }

    pub fn rub_out(&self, is_unwanted: impl Fn(char) -> bool) -> Change {
        let mut change = Change::default();
        for &(_, span) in &self.lines {
            let row = self.design.slice(span);
            if row.contains(&is_unwanted) {
                change.edits.push(Edit::at(span, row.replace(&is_unwanted, &EMPTY.to_string())));
            }
        }
        change
    }

    /// Cuts the rows, or fills them out with empty cells.
    pub fn resize(&self, (width, height): Cell) -> Change {
        let fitted = |row: &str| row.chars().chain(std::iter::repeat(EMPTY)).take(width).collect::<String>();
        let mut plan = self.design.page(self.body.head.file).plan();
        for spot in self.spots().skip(height) {
            plan.remove(spot.line);
        }
        plan.insert(self.end(), (self.lines.len()..height).map(|_| self.line(&fitted(""))));
        let kept = self.lines.iter().take(height).map(|&(_, span)| Edit::at(span, fitted(self.design.slice(span))));
        kept.map(Change::from).chain([plan.finish()]).collect()
    }

    fn end(&self) -> usize {
        self.lines.last().map_or(self.first_line, |(spot, _)| spot.line + 1)
    }

    pub fn line(&self, cells: &str) -> String {
        self.design.indented(self.body, &format!("|{cells}|"))
    }
}

/// Each cell on the way, so that a quick stroke leaves no gaps.
pub fn stroke(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
    let between = move |a: usize, b: usize, step: usize| (a * (steps - step) + b * step + steps / 2) / steps;
    (0..=steps).map(move |step| (between(from.0, to.0, step), between(from.1, to.1, step)))
}

/// The first of `wishes`, or else any letter or digit, that is free to stand for something.
pub fn free_character(wishes: impl IntoIterator<Item = char>, is_taken: impl Fn(char) -> bool) -> char {
    let others = ('a'..='z').chain('A'..='Z').chain('0'..='9').chain('À'..=char::MAX).filter(|it| it.is_alphanumeric());
    wishes.into_iter().chain(others).find(|&character| !is_taken(character)).unwrap_or('?')
}
