//! What the editor asks after an edit, on a game of 10,000 events: `cargo bench -p fastloop-analysis`.

use fastloop_analysis::{Analysis, Workspace};
use fastloop_compiler::{Symbol, compile};
use fastloop_host::InMemory;
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

const EVENTS: usize = 10_000;
const ROUNDS: usize = 21;

fn measure<T>(name: &str, work: impl Fn() -> T) {
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let started = Instant::now();
        black_box(work());
        times.push(started.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    println!("{name:44}{:8.2}{:8.2}", times[0], times[ROUNDS / 2]);
}

fn main() {
    let mut sheet = "object \"Ball\" 8 x 8\n    value pace\nend object\n".to_owned();
    for n in 0..EVENTS {
        sheet += &format!(
            "\n// Event {n}\n+ pace(\"Ball\") < {n}\n+ \"Ball\" overlapping backdrop\n    - add {n} to pace(\"Ball\")\n"
        );
    }
    let files = InMemory::default().with("game.sheet", sheet);
    let game = Arc::new(compile(Path::new("game.sheet"), &files).expect("the sheet is in memory"));
    let ball = Symbol::Thing(game.symbols.things.get("Ball").expect("it is declared above"));
    let rename = |name| Workspace::new(&files).rename(&game, ball, name).expect("the name is free");

    println!("{:44}{:>8}{:>8}", "Milliseconds", "least", "median");
    measure("Warnings", || Analysis::of(&game).diagnostics());
    measure("Listing 30,000 uses", || Workspace::new(&files).uses(&game, ball));
    measure("Renaming them to a new word", || rename("Hero"));
    measure("Renaming them to a word that the game has", || rename("Event"));
}
