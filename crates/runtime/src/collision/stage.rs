//! A level's backdrops in a spatial index.

use fastloop_program::{Backdrop, BackdropId, Clock, IndexVec, LevelId, Point, Program, Rect, Sides};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// Backdrops are found by their place in the level's list.
pub struct Stage {
    level: LevelId,
    all: Shelves,
    /// Those whose picture changes from frame to frame.
    pub(super) animated: Shelves,
    /// So that a test of one name does not go through all the others.
    by_name: OnceLock<FxHashMap<BackdropId, Shelves>>,
    /// Around all the backdrops and their pictures together.
    pub(super) extent: Sides,
}

/// Backdrops are sorted into classes by width and by height, and each class has a grid whose cells
/// are as large as its members. So each backdrop has one entry, whatever its size.
#[derive(Default)]
pub(super) struct Shelves(Vec<Class>);

struct Class {
    x_shift: u32,
    y_shift: u32,
    /// Sorted.
    entries: Vec<Entry>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    row: i32,
    column: i32,
    placed: u32,
}

/// Around its box and every picture of it, which may be larger, from the top left of the box.
fn reach(backdrop: &Backdrop) -> Rect {
    let appearance = &backdrop.appearance;
    let cels = appearance.animations.iter().take(1).flat_map(|animation| &animation.cels);
    let mut sides = Rect::new(Point::ZERO, backdrop.look.size()).sides();
    for cel in cels.chain(&appearance.still) {
        sides = sides.union(Rect::new(cel.offset, cel.look.size()).sides());
    }
    let Sides { left, top, right, bottom } = sides;
    Rect { left: left as i32, top: top as i32, width: (right - left) as i32, height: (bottom - top) as i32 }
}

impl Stage {
    pub(crate) fn new(program: &Program, level: LevelId) -> Stage {
        let backdrops = &program.levels[level].backdrops;
        let mut all = Shelves::default();
        let mut animated = Shelves::default();
        let mut extent = backdrops.first().map(|first| first.rect().sides()).unwrap_or_default();
        let mut reaches: IndexVec<BackdropId, Option<Rect>> = program.backdrops.iter().map(|_| None).collect();
        for (index, placed) in (0..).zip(backdrops) {
            let backdrop = &program.backdrops[placed.backdrop];
            let mut rect = placed.rect();
            // At any other size, the picture fills just the box.
            if placed.size == backdrop.look.size() {
                rect = reaches[placed.backdrop].get_or_insert_with(|| reach(backdrop)).moved(rect.corner());
            }
            all.add(index, rect);
            if backdrop.clock() != Clock::Unread {
                animated.add(index, rect);
            }
            extent = extent.union(rect.sides());
        }
        all.sort();
        animated.sort();
        Stage { level, all, animated, by_name: OnceLock::new(), extent }
    }

    /// Visits every placed backdrop that reaches into `area`, and a few near it, in no useful order.
    pub fn near(&self, area: Rect, visit: impl FnMut(u32)) {
        self.all.near(area.sides(), visit);
    }

    /// The backdrops that count as the named one, or with no name all of them.
    pub(super) fn shelves(&self, program: &Program, name: Option<BackdropId>) -> Option<&Shelves> {
        match name {
            Some(name) => self.by_name.get_or_init(|| self.sort_by_name(program)).get(&name),
            None => Some(&self.all),
        }
    }

    fn sort_by_name(&self, program: &Program) -> FxHashMap<BackdropId, Shelves> {
        let mut by_name: FxHashMap<BackdropId, Shelves> = FxHashMap::default();
        for (index, placed) in (0..).zip(&program.levels[self.level].backdrops) {
            let name = program.backdrops[placed.backdrop].counts_as.unwrap_or(placed.backdrop);
            by_name.entry(name).or_default().add(index, placed.rect());
        }
        for shelves in by_name.values_mut() {
            shelves.sort();
        }
        by_name
    }
}

impl Shelves {
    fn add(&mut self, placed: u32, rect: Rect) {
        let shift = |side: i32| (side.max(64) as u32).next_power_of_two().ilog2();
        let x_shift = shift(rect.width);
        let y_shift = shift(rect.height);
        let Point { x, y } = rect.corner();
        let entry = Entry { row: y >> y_shift, column: x >> x_shift, placed };
        match self.0.iter_mut().find(|class| class.x_shift == x_shift && class.y_shift == y_shift) {
            Some(class) => class.entries.push(entry),
            None => self.0.push(Class { x_shift, y_shift, entries: vec![entry] }),
        }
    }

    fn sort(&mut self) {
        for class in &mut self.0 {
            class.entries.sort_unstable();
        }
    }

    /// Gives the work of looking.
    pub fn near(&self, area: Sides, mut visit: impl FnMut(u32)) -> usize {
        let mut work = 0;
        for class in &self.0 {
            // A backdrop reaches at most one cell past the one that its top left is in.
            let first = ((area.left >> class.x_shift) - 1) as i32;
            let last = ((area.right - 1) >> class.x_shift) as i32;
            let last_row = ((area.bottom - 1) >> class.y_shift) as i32;
            let mut row = ((area.top >> class.y_shift) - 1) as i32;
            let mut rest = &class.entries[..];
            while row <= last_row {
                rest = &rest[rest.partition_point(|entry| (entry.row, entry.column) < (row, first))..];
                work += 4;
                for entry in rest.iter().take_while(|entry| entry.row == row && entry.column <= last) {
                    visit(entry.placed);
                    work += 1;
                }
                let Some(next) = rest.first() else { break };
                row = next.row.max(row + 1);
            }
        }
        work
    }
}
