//! Internal to fastloop: compiles the hot parts of a game to machine code, with Cranelift.
//!
//! The interpreter is the definition. It runs a game until that has done enough work to be worth compiling, and for a
//! while notes what it meets. Another thread then compiles just what was met. Wherever native code comes to anything
//! else, or near a limit, it gives the frame back to the interpreter, which notes that too. So native code decides
//! nothing by itself: the bits, the work and the faults are the interpreter's.
//!
//! Only [`raw`] is unsafe.

mod compile;
mod driver;
mod emit;
mod profile;
mod raw;
mod routines;
mod tiers;

pub use tiers::{Pace, Tally, start_compiler};

use fastloop_runtime::Game;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

/// The layout of a world is read as that of a 64-bit, little-endian machine.
const CAN_RUN: bool = cfg!(all(any(target_arch = "x86_64", target_arch = "aarch64"), target_endian = "little"));

static IS_WANTED: LazyLock<AtomicBool> =
    LazyLock::new(|| AtomicBool::new(std::env::var_os("FASTLOOP_NO_NATIVE").is_none_or(|value| value.is_empty())));

/// For the games that are loaded from now on. Setting `FASTLOOP_NO_NATIVE` does the same from the start.
pub fn switch_off() {
    IS_WANTED.store(false, Ordering::Relaxed);
}

/// Lets the game's unmarked frames be compiled, unless that is switched off.
pub fn accelerate(game: &Game) {
    if IS_WANTED.load(Ordering::Relaxed) {
        accelerate_at(game, Pace::USUAL);
    }
}

/// The same whatever the switch says. A game keeps the first pace that it is given.
pub fn accelerate_at(game: &Game, pace: Pace) -> Arc<Tally> {
    let tiers = Arc::new(tiers::Tiers::new(game, pace));
    let tally = tiers.tally.clone();
    if CAN_RUN {
        game.accelerate_with(Box::new(driver::Drivers(tiers)));
    }
    tally
}
