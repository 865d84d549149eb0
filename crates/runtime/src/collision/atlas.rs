//! The footprints that a game's own events test, each as one picture of the whole level.
//!
//! All the worlds of a game share them, and no ledger lists them: an atlas has only as many pages as could all be
//! drawn in about a quarter of a second. Which those are goes by the program alone. Any other surface is left to the
//! [caches](super::caches).

use super::BackdropTest;
use super::chunks::{Plan, Surface};
use crate::Game;
use fastloop_program::built_ins::Predicate;
use fastloop_program::{BuiltIn, Flips, LevelId, ObjectId, Op, Point, SubjectId, Terrain};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

const MOST_WORK: u64 = 50_000_000;
const MOST_BYTES: u64 = 48 << 20;
const MOST_PAGES_OF_ONE_OBJECT: usize = 32;
/// The commonest first.
const FLIPS: [Flips; 4] =
    [Flips::NONE, Flips { x: true, y: false }, Flips { x: false, y: true }, Flips { x: true, y: true }];

pub(crate) struct Atlas {
    level: LevelId,
    /// The first chunk, and how many there are each way. Those of the last column and the last row are empty.
    first: Point,
    columns: u32,
    rows: u32,
    /// By [`Surface::owner`].
    pages: Vec<Vec<Page>>,
}

pub(super) struct Page {
    surface: Surface,
    bits: OnceLock<Bits>,
}

/// Each chunk is drawn when it is first needed. Threads that draw one at the same time write the same words.
struct Bits {
    words: Box<[AtomicU64]>,
    is_drawn: Box<[AtomicBool]>,
}

/// A whole page, row by row, with a bit for each place of a box's top left. Its last column and row stand for all outside.
#[derive(Clone, Copy)]
pub struct Chart<'a> {
    pub words: &'a [AtomicU64],
    pub corner: Point,
    pub words_in_row: u32,
    pub height: u32,
}

/// What the events test, in their order. `None` is a single pixel.
fn tests(game: &Game) -> IndexSet<(Option<SubjectId>, BackdropTest), FxBuildHasher> {
    let code = &game.program().code;
    let mut tests = IndexSet::default();
    for op in &code.lean.ops {
        match *op {
            Op::UnlessOnBackdrop { standing, subject, terrain, .. } => {
                tests.insert((Some(subject), BackdropTest { terrain, standing }));
            }
            Op::BuiltIn { call, .. } => match code.built_ins[call] {
                BuiltIn::Test(
                    Predicate::RunsInto { instance, terrain, .. }
                    | Predicate::IsNextToBackdrop { instance, terrain }
                    | Predicate::CollidesWithBackdrop { instance, terrain, .. },
                ) => _ = tests.insert((Some(instance), BackdropTest::overlapping(terrain))),
                BuiltIn::Test(Predicate::BackdropAt { terrain, .. }) => {
                    _ = tests.insert((None, BackdropTest::overlapping(terrain)))
                }
                _ => {}
            },
            _ => {}
        }
    }
    tests
}

/// About the work of finding and painting all the level's backdrops for one page. Some lie in several chunks.
fn painting_work(game: &Game, level: LevelId) -> u64 {
    let program = game.program();
    let mut work = 0;
    for placed in &program.levels[level].backdrops {
        let row_work = 1 + program.backdrops[placed.backdrop].look.row_work(placed.size.width.min(128) as usize) as u64;
        let columns = 2 + placed.size.width as u64 / 64;
        work += columns * (10 + placed.size.height as u64 * row_work);
    }
    work
}

impl Atlas {
    pub fn new(game: &Game, level: LevelId) -> Atlas {
        let extent = game.stage(level).extent;
        let first = Point::new((extent.left >> 6) as i32 - 1, (extent.top >> 6) as i32 - 1);
        let mut atlas = Atlas {
            level,
            first,
            columns: ((extent.right >> 6) + 2 - i64::from(first.x)) as u32,
            rows: ((extent.bottom >> 6) + 2 - i64::from(first.y)) as u32,
            pages: Vec::new(),
        };
        atlas.add_pages(game);
        atlas
    }

    fn add_pages(&mut self, game: &Game) {
        let program = game.program();
        let selves: IndexSet<ObjectId, FxBuildHasher> = program
            .subjects
            .iter()
            .filter(|subject| subject.is_self)
            .flat_map(|subject| &subject.members)
            .copied()
            .collect();
        let selves = Vec::from_iter(selves);
        let tests = tests(game);
        let chunks = u64::from(self.columns) * u64::from(self.rows);
        let painting = if tests.is_empty() { 0 } else { painting_work(game, self.level) };
        let (mut work, mut bytes) = (0, 0);
        let mut add = |surface: Surface| {
            if self.pages.len() <= surface.owner() {
                self.pages.resize_with(surface.owner() + 1, Vec::new);
            }
            let pages = &mut self.pages[surface.owner()];
            if pages.len() == MOST_PAGES_OF_ONE_OBJECT || pages.iter().any(|page| page.surface == surface) {
                return true;
            }
            work += painting + chunks.saturating_mul(100 + surface.smearing_work(game)).min(MOST_WORK);
            bytes += chunks * 512;
            let fits = work <= MOST_WORK && bytes <= MOST_BYTES;
            if fits {
                pages.push(Page { surface, bits: OnceLock::new() });
            }
            fits
        };
        for flips in FLIPS {
            for &(subject, test) in &tests {
                let objects = match subject {
                    None if add(Surface::ground(test.terrain)) => continue,
                    None => return,
                    Some(subject) if subject == program.own_subject() => &selves,
                    Some(subject) => game.members(subject),
                };
                for &object in objects {
                    let silhouette = &game.silhouettes[object];
                    let is_wanted = silhouette.has_footprint() && (flips == Flips::NONE || !silhouette.is_box);
                    if is_wanted && !add(Surface::footprint(object, flips, test)) {
                        return;
                    }
                }
            }
        }
    }

    #[inline]
    pub(super) fn find(&self, surface: Surface) -> Option<&Page> {
        self.pages.get(surface.owner())?.iter().find(|page| page.surface == surface)
    }

    /// Whether the page's test holds with the top left of the box there.
    #[inline]
    pub(super) fn holds(&self, game: &Game, page: &Page, corner: Point) -> bool {
        let column = ((corner.x >> 6) - self.first.x) as u32;
        let row = ((corner.y >> 6) - self.first.y) as u32;
        let bits = self.bits(page);
        if column >= self.columns || row >= self.rows {
            return false;
        }
        if !bits.is_drawn[(row * self.columns + column) as usize].load(Ordering::Acquire) {
            self.draw(game, page, column, row);
        }
        let y = row * 64 + corner.y as u32 % 64;
        bits.words[(y * self.columns + column) as usize].load(Ordering::Relaxed) >> (corner.x & 63) & 1 != 0
    }

    #[inline]
    fn bits<'a>(&self, page: &'a Page) -> &'a Bits {
        page.bits.get_or_init(|| Bits {
            words: (0..64 * self.rows * self.columns).map(|_| AtomicU64::new(0)).collect(),
            is_drawn: (0..self.rows * self.columns).map(|_| AtomicBool::new(false)).collect(),
        })
    }

    #[cold]
    fn draw(&self, game: &Game, page: &Page, column: u32, row: u32) {
        let bits = self.bits(page);
        if let Some(plan) =
            Plan::new(game, self.level, page.surface, self.first.x + column as i32, self.first.y + row as i32)
        {
            for (y, word) in (row * 64..).zip(plan.build()) {
                debug_assert!(
                    word == 0 || column + 1 < self.columns && row + 1 < self.rows,
                    "the last chunks are empty"
                );
                if word != 0 {
                    bits.words[(y * self.columns + column) as usize].store(word, Ordering::Relaxed);
                }
            }
        }
        bits.is_drawn[(row * self.columns + column) as usize].store(true, Ordering::Release);
    }

    /// Draws the rest of a page. `None` if there is no such page, or nothing has yet looked at it.
    fn chart(&self, game: &Game, surface: Surface) -> Option<Chart<'_>> {
        let page = self.find(surface)?;
        let bits = page.bits.get()?;
        for (at, is_drawn) in (0..).zip(&bits.is_drawn) {
            if !is_drawn.load(Ordering::Acquire) {
                self.draw(game, page, at % self.columns, at / self.columns);
            }
        }
        let corner = Point::new(self.first.x * 64, self.first.y * 64);
        Some(Chart { words: &bits.words, corner, words_in_row: self.columns, height: self.rows * 64 })
    }
}

impl Game {
    /// It never changes, and lasts as long as the game. A box is never flipped.
    pub fn footprint_chart(
        &self,
        level: LevelId,
        object: ObjectId,
        flips: Flips,
        test: BackdropTest,
    ) -> Option<Chart<'_>> {
        self.atlas(level).chart(self, Surface::footprint(object, flips, test))
    }

    /// The same for a single pixel.
    pub fn ground_chart(&self, level: LevelId, terrain: Terrain) -> Option<Chart<'_>> {
        self.atlas(level).chart(self, Surface::ground(terrain))
    }
}
