//! Where each piece of a picture lies in the GPU's one texture.

use crate::text::{Pen, Writing};
use fastloop_program::{ObjectId, Point, Size};
use rustc_hash::FxHashMap;

/// Pictures are cut into pieces with no longer a side. So any picture fits, and only what shows of it takes room.
pub(super) const PIECE: i64 = 256;
/// The first rows are kept for a zoom's table, which has so many entries to a line.
pub(super) const TABLE: Size = Size::new(1024, 16);
pub(super) const SMALLEST: Size = Size::new(1024, 1024);
/// 128 MiB.
const LARGEST: Size = Size::new(4096, 8192);
const KEPT_WORD_BYTES: usize = 16 << 20;

/// All that decides a source's pixels, in one program.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Look { address: usize, size: Size },
    Words(usize),
}

/// A source, and the left, top, right and bottom of a part of it.
pub(super) type Piece = (Name, [i64; 4]);

/// Nothing is ever taken out. Once it is full, another takes its place.
pub(super) struct Atlas {
    pub size: Size,
    /// How many meshes have been drawn from it.
    pub age: u32,
    pub places: FxHashMap<Piece, Point>,
    /// The next free place on the last shelf of each height. Heights are powers of two.
    shelves: [Option<Point>; PIECE.ilog2() as usize + 1],
    /// The first row that no shelf has.
    free_row: i32,
    words: FxHashMap<(ObjectId, Size, Pen, String), usize>,
    word_bytes: usize,
}

impl Default for Atlas {
    fn default() -> Atlas {
        Atlas::new(SMALLEST)
    }
}

impl Atlas {
    pub fn new(size: Size) -> Atlas {
        Atlas {
            size,
            age: 0,
            places: FxHashMap::default(),
            shelves: Default::default(),
            free_row: TABLE.height,
            words: FxHashMap::default(),
            word_bytes: 0,
        }
    }

    /// With twice the room, if that is allowed.
    pub fn next_size(&self, longest_side: i32) -> Option<Size> {
        let Size { width, height } = self.size;
        let next = if width < height { Size::new(2 * width, height) } else { Size::new(width, 2 * height) };
        (next.area() <= LARGEST.area() && next.longer_side() <= longest_side).then_some(next)
    }

    /// A long text can show as little as a short one, so the atlas may never fill up with them.
    pub fn has_too_many_words(&self) -> bool {
        self.word_bytes > KEPT_WORD_BYTES
    }

    pub fn name_of(&mut self, Writing { object, words, pen }: Writing<'_>) -> Name {
        let count = self.words.len();
        let number = self.words.entry((object, words.size, pen, words.text.to_owned())).or_insert_with(|| {
            self.word_bytes += size_of::<Writing<'_>>() + words.text.len();
            count
        });
        Name::Words(*number)
    }

    /// Finds room for a piece that it lacks, unless it is full.
    pub fn add(&mut self, piece: Piece, size: Size) -> Option<Point> {
        assert!(size.area() > 0 && i64::from(size.longer_side()) <= PIECE, "a piece is neither empty nor too large");
        let height = size.height.cast_unsigned().next_power_of_two();
        let shelf = &mut self.shelves[height.ilog2() as usize];
        let place = match *shelf {
            Some(free) if free.x + size.width <= self.size.width => free,
            _ if self.free_row + height.cast_signed() > self.size.height => return None,
            _ => {
                let place = Point::new(0, self.free_row);
                self.free_row += height.cast_signed();
                place
            }
        };
        *shelf = Some(place + Point::new(size.width, 0));
        self.places.insert(piece, place);
        Some(place)
    }
}
