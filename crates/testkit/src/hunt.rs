//! Trying a property on many generated games, and cutting down the first that it fails on.

use crate::generator::{self, Kind};
use crate::{load, random_play};
use fastloop_runtime::{Input, World};
use fastloop_session::Loaded;
use std::fmt::{Debug, Display};
use std::iter::StepBy;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Far more than a generated frame needs, and little enough to notice an endless one at once.
pub const PLENTY_OF_WORK: u64 = 10_000_000;

pub struct Case {
    pub seed: u64,
    pub loaded: Loaded,
    /// One for each frame.
    pub inputs: Vec<Input>,
}

impl Case {
    /// Before the first frame.
    pub fn world(&self) -> World {
        World::new(self.loaded.game.clone(), Default::default(), self.seed)
    }

    /// Cutting a line can make a loop endless, and the oracle knows no limits.
    fn ends(&self) -> bool {
        let mut world = self.world();
        world.set_work_limit(PLENTY_OF_WORK);
        self.inputs.iter().all(|&input| world.run_frame(input).is_ok())
    }
}

/// Panics with a small sheet if the property fails on any.
///
/// `FASTLOOP_SHEETS=10000` asks for a longer hunt than `usual_count`, and `FASTLOOP_SHEETS=70..72` for just those seeds.
pub fn for_each_game(usual_count: u64, frames: usize, property: impl FnMut(&Case) -> Result<(), String>) {
    hunt(Kind::Ordinary, usual_count, frames, property);
}

/// The same for games of a few events.
pub fn for_each_small_game(usual_count: u64, frames: usize, property: impl FnMut(&Case) -> Result<(), String>) {
    hunt(Kind::Small, usual_count, frames, property);
}

/// The same for games with the largest and smallest numbers. They may meet any limit, and are not for the oracle.
pub fn for_each_wild_game(usual_count: u64, frames: usize, property: impl FnMut(&Case) -> Result<(), String>) {
    hunt(Kind::Wild, usual_count, frames, property);
}

/// The same for games with such long frames that a debugger runs them in slices, and keeps worlds on the way.
pub fn for_each_long_game(usual_count: u64, frames: usize, property: impl FnMut(&Case) -> Result<(), String>) {
    hunt(Kind::Long, usual_count, frames, property);
}

fn hunt(kind: Kind, usual_count: u64, frames: usize, mut property: impl FnMut(&Case) -> Result<(), String>) {
    for seed in seeds(usual_count, kind) {
        let case_of = |sheet: &str| load(sheet).map(|loaded| Case { seed, loaded, inputs: random_play(seed, frames) });
        let sheet = generator::sheet(seed, kind);
        let case = case_of(&sheet).unwrap_or_else(|problem| panic!("seed {seed}\n{problem}"));
        let Err(mut fault) = without_panic(|| property(&case)) else { continue };
        // Cutting down takes a while.
        eprintln!("seed {seed}, before it is cut down: {fault}");
        let smallest = cut_down(&sheet, |sheet| {
            let Ok(case) = case_of(sheet) else { return false };
            let outcome = without_panic(|| if kind == Kind::Wild || case.ends() { property(&case) } else { Ok(()) });
            outcome.map_err(|smaller| fault = smaller).is_err()
        });
        panic!("seed {seed}: {fault}\n\n{smallest}\n");
    }
}

/// A failed assertion is cut down like any other fault.
fn without_panic(check: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
    catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|_| Err("it panics, as shown above".to_owned()))
}

fn seeds(usual_count: u64, kind: Kind) -> StepBy<Range<u64>> {
    let Ok(asked) = std::env::var("FASTLOOP_SHEETS") else { return (0..usual_count).step_by(1) };
    let (first, end) = asked.split_once("..").unwrap_or(("0", &asked));
    let number = |text: &str| text.parse().expect("FASTLOOP_SHEETS is a count, or a range such as 5..9");
    // A long game takes about as long as so many others.
    (number(first)..number(end)).step_by(if kind == Kind::Long { 100 } else { 1 })
}

/// Takes out runs of lines for as long as it still fails.
fn cut_down(sheet: &str, mut still_fails: impl FnMut(&str) -> bool) -> String {
    let mut lines: Vec<_> = sheet.lines().filter(|line| !line.is_empty()).collect();
    for length in [32, 16, 8, 4, 2, 1, 5, 3, 2, 1] {
        let mut end = lines.len();
        while end >= length {
            let shorter = [&lines[..end - length], &lines[end..]].concat();
            if still_fails(&shorter.join("\n")) {
                lines = shorter;
                end -= length;
            } else {
                end -= length.div_ceil(5);
            }
        }
    }
    lines.join("\n")
}

pub fn same<T: PartialEq + Debug>(what: impl Display, right: T, found: T) -> Result<(), String> {
    if right == found { Ok(()) } else { Err(format!("{what} should be {right:?}, and is {found:?}")) }
}

pub fn expect(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}
