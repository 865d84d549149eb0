//! Internal to fastloop: seeded, generated games for its property tests, and the oracle that they are run against.
//!
//! Every sheet compiles and, unless it is wild, stays far below the limits. Each has the whole globals `g0` to `g2`, the
//! decimal `gd` and the text `gt`, the objects "A" to "D" with the values `v` and `d`, and the families
//! "F" (A and B, with `hp`) and "G" (B and C, with `mp`).

mod damage;
mod generator;
mod hunt;
pub mod mfa;
mod oracle;
mod run;
mod staffed;

pub use damage::damaged;
pub use hunt::{
    Case, PLENTY_OF_WORK, expect, for_each_game, for_each_long_game, for_each_small_game, for_each_wild_game, same,
};
pub use oracle::{Oracle, log};
pub use run::Run;
pub use staffed::Staffed;

use fastloop_host::InMemory;
use fastloop_program::{Control, Controls};
use fastloop_runtime::Input;
use fastloop_session::{Loaded, Problem};
use fastrand::Rng;
use generator::Kind;
use std::path::Path;

/// The controls that every generated sheet may read.
pub const CONTROLS: [Control; 3] = [Control::LEFT, Control::RIGHT, Control::FIRE_1];

/// Four samples of silence.
const WAV: &[u8] =
    b"RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x08\0\0\0\0\0\0\0\0\0\0\0";

/// One that names no other file.
pub fn random_sheet(seed: u64) -> String {
    generator::sheet(seed, Kind::Alone)
}

/// With the sounds that generated sheets name.
pub fn load(sheet: &str) -> Result<Loaded, Problem> {
    let mut files = InMemory::default().with("game.sheet", sheet);
    for name in generator::SOUND_FILES {
        files = files.with(name, WAV);
    }
    Loaded::open(Path::new("game.sheet"), &files)
}

/// Of [`CONTROLS`] alone.
pub fn random_inputs(seed: u64, frames: usize) -> Vec<Input> {
    let mut rng = Rng::with_seed(!seed);
    let input = |_| Input { held: some_of(&CONTROLS, &mut rng), ..Input::default() };
    (0..frames).map(input).collect()
}

/// Of all that a generated sheet may read: also a second player, a key and the mouse.
pub fn random_play(seed: u64, frames: usize) -> Vec<Input> {
    let mut rng = Rng::with_seed(!seed);
    let mut controls = CONTROLS.to_vec();
    controls.extend([Control::LEFT.of_player(2), Control::key("Z"), Some(Control::LEFT_MOUSE)].into_iter().flatten());
    let input = |_| Input { held: some_of(&controls, &mut rng), pointer: (rng.i32(0..32), rng.i32(0..32)).into() };
    (0..frames).map(input).collect()
}

fn some_of(controls: &[Control], rng: &mut Rng) -> Controls {
    controls.iter().copied().filter(|_| rng.bool()).collect()
}
