//! Rows of tiles, and how they are written.

use fastloop_program::{Point, Size};
use std::fmt::Write;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tile {
    #[default]
    Empty,
    Plain(u16, Turn),
    /// By its letter.
    Terrain(u8),
}

/// A quarter turn clockwise, and then mirrors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    pub quarter: bool,
    pub x: bool,
    pub y: bool,
}

/// Rows may differ in length. All around them is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    rows: Vec<Vec<Tile>>,
}

impl Turn {
    /// With one more quarter turn clockwise.
    pub fn turned(self) -> Turn {
        // Turning a mirrored tile is mirroring the turned one the other way, and a half turn is both mirrors.
        Turn { quarter: !self.quarter, x: self.y != self.quarter, y: self.x != self.quarter }
    }

    /// The pixel of the upright tile that shows at `at`. A tile that is no square is stretched to fill its cell.
    pub(super) fn source(self, at: Point, Size { width, height }: Size) -> Point {
        let x = if self.x { width - 1 - at.x } else { at.x };
        let y = if self.y { height - 1 - at.y } else { at.y };
        if self.quarter { Point::new(y * width / height, (width - 1 - x) * height / width) } else { Point::new(x, y) }
    }
}

impl Tile {
    pub fn read(word: &str) -> Option<Tile> {
        let bytes = word.as_bytes();
        let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        match bytes {
            [b'.'] => return Some(Tile::Empty),
            [letter] if letter.is_ascii_alphabetic() => return Some(Tile::Terrain(*letter)),
            _ => {}
        }
        let mut turn = Turn::default();
        for letter in &bytes[digits..] {
            let way = match letter.to_ascii_lowercase() {
                b'r' => &mut turn.quarter,
                b'x' => &mut turn.x,
                b'y' => &mut turn.y,
                _ => return None,
            };
            if std::mem::replace(way, true) {
                return None;
            }
        }
        Some(Tile::Plain(word[..digits].parse().ok()?, turn))
    }
}

impl std::fmt::Display for Tile {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Tile::Empty => out.write_char('.'),
            Tile::Terrain(letter) => out.write_char(letter.into()),
            Tile::Plain(number, Turn { quarter, x, y }) => {
                write!(out, "{number}")?;
                [(quarter, 'r'), (x, 'x'), (y, 'y')]
                    .iter()
                    .filter(|way| way.0)
                    .try_for_each(|way| out.write_char(way.1))
            }
        }
    }
}

/// One for each cell.
pub fn words_of_row(row: &str) -> impl Iterator<Item = &str> {
    row.split_whitespace()
}

impl Grid {
    /// A word that is no tile is an empty cell.
    pub fn read<'a>(rows: impl IntoIterator<Item = &'a str>) -> Grid {
        let row = |text| words_of_row(text).map(|word| Tile::read(word).unwrap_or_default()).collect();
        Grid { rows: rows.into_iter().map(row).collect() }
    }

    pub fn push_row(&mut self, row: Vec<Tile>) {
        self.rows.push(row);
    }

    /// In cells.
    pub fn size(&self) -> Size {
        Size::new(self.rows.iter().map(Vec::len).max().unwrap_or(0) as i32, self.rows.len() as i32)
    }

    /// Up to its last cell that is not empty.
    pub fn row(&self, row: usize) -> &[Tile] {
        let cells = self.rows.get(row).map_or(&[][..], Vec::as_slice);
        &cells[..cells.iter().rposition(|&tile| tile != Tile::Empty).map_or(0, |last| last + 1)]
    }

    #[inline]
    pub fn at(&self, Point { x, y }: Point) -> Tile {
        self.rows.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or_default()
    }

    /// Gives whether that changed it. Nothing lies left of or above 0, 0.
    pub fn set(&mut self, cell: Point, tile: Tile) -> bool {
        if cell.x < 0 || cell.y < 0 || self.at(cell) == tile {
            return false;
        }
        let (x, y) = (cell.x as usize, cell.y as usize);
        self.rows.resize(self.rows.len().max(y + 1), Vec::new());
        let row = &mut self.rows[y];
        row.resize(row.len().max(x + 1), Tile::Empty);
        row[x] = tile;
        true
    }

    /// Those that are not empty, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Point, Tile)> {
        let rows = (0..).zip(&self.rows);
        let all = rows.flat_map(|(y, row)| (0..).zip(row).map(move |(x, &tile)| (Point::new(x, y), tile)));
        all.filter(|&(_, tile)| tile != Tile::Empty)
    }

    /// What stands between a row's bars. Each cell is `width` characters wide, if it can be, so that columns line up.
    pub fn write_row(&self, row: usize, width: usize) -> String {
        let (mut text, mut word) = (String::new(), String::new());
        for (column, tile) in self.row(row).iter().enumerate() {
            word.clear();
            write!(word, "{tile}").expect("a string takes any text");
            let end = (column + 1) * (width + 1) - 1;
            let gap = end.saturating_sub(text.len() + word.len()).max(usize::from(column > 0));
            text.extend(std::iter::repeat_n(' ', gap));
            text += &word;
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_written_in_columns_and_read_back() {
        let grid = Grid::read(["1 12RX . g 130 . .", "", "."]);
        assert_eq!(grid.write_row(0, 3), "  1 12rx  .   g 130");
        assert_eq!(Grid::read([grid.write_row(0, 3).as_str()]).row(0), grid.row(0));
        assert_eq!(grid.write_row(2, 3), "");
        for word in ["gg", "1q", "1xx", "-1", "é", "99999999999", "x1"] {
            assert_eq!(Tile::read(word), None, "{word}");
        }
    }

    #[test]
    fn turning_any_turned_tile_turns_what_it_shows() {
        let (size, at) = (Size::new(8, 8), Point::new(1, 3));
        let quarter = Turn::default().turned();
        assert_eq!(quarter.source(Point::new(7, 0), size), Point::ZERO);
        for bits in 0..8 {
            let turn = Turn { quarter: bits & 1 != 0, x: bits & 2 != 0, y: bits & 4 != 0 };
            assert_eq!(turn.turned().source(at, size), turn.source(quarter.source(at, size), size));
        }
    }
}
