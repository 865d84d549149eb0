//! Internal to fastloop: seeded, generated games for its property tests.
//!
//! Every sheet compiles and stays far below the limits. Each has the whole globals `g0` to `g2`, the
//! decimal `gd` and the text `gt`, the objects "A" to "D" with the values `v` and `d`, and the families
//! "F" (A and B, with `hp`) and "G" (B and C, with `mp`).

mod clauses;
mod damage;
mod events;
mod staffed;

pub use damage::damaged;
pub use staffed::Staffed;

use fastloop_program::{Control, Point};
use fastloop_runtime::Input;
use fastrand::Rng;

/// The controls that generated sheets read.
pub const CONTROLS: [Control; 3] = [Control::LEFT, Control::RIGHT, Control::FIRE_1];

pub fn random_sheet(seed: u64) -> String {
    events::sheet(Rng::with_seed(seed))
}

pub fn random_inputs(seed: u64, frames: usize) -> Vec<Input> {
    let mut rng = Rng::with_seed(!seed);
    let input = |_| Input { held: CONTROLS.into_iter().filter(|_| rng.bool()).collect(), pointer: Point::new(0, 0) };
    (0..frames).map(input).collect()
}

/// Writes one sheet.
struct Generator {
    rng: Rng,
    text: String,
    /// Routines start only those with a higher number, so nothing runs for ever.
    first_startable: usize,
    in_repeat: bool,
    has_parameter: bool,
}

impl Generator {
    fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    fn any<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }
}
