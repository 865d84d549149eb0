//! How long going back takes after an hour of play, and how much memory the history holds.

use fastloop_debugger::{Debugger, Direction, Moment, Step, Timeline};
use fastloop_host::{Disk, InMemory};
use fastloop_runtime::Input;
use fastloop_session::Loaded;
use fastloop_testkit::random_inputs;
use std::path::Path;
use std::time::{Duration, Instant};

const JUMPS: u64 = 200;
const MILLION_PASSES: &str = "global a\n+ always\n- start fastloop(\"work\") 1000000 times\n\
    + on loop \"work\"\n+ a >= 0\n- set a to (a + loop index(\"work\")) mod 1000";

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    format!("median {:.2?}, worst {:.2?}", times[times.len() / 2], times[times.len() - 1])
}

fn an_hour_of(sheet: &str) {
    let loaded = Loaded::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(sheet), &Disk).unwrap();
    let frames = 3600 * loaded.program().rate as u64;
    let (mut debugger, mut most_bytes) = (Debugger::new(loaded, Timeline::default(), None), 0);
    for input in random_inputs(1, frames as usize / 20).into_iter().flat_map(|input| [input; 20]) {
        debugger.play_frame(input);
        most_bytes = most_bytes.max(debugger.history_bytes());
    }
    let (mut jumps, mut steps) = (Vec::new(), Vec::new());
    for jump in 1..=JUMPS {
        jumps.push(timed(|| debugger.go_to(Moment::after(1 + jump * 2_654_435_761 % frames))));
        for step in [Step::Frame, Step::Event, Step::Clause] {
            steps.push(timed(|| debugger.step(step, Direction::Back, Input::default())));
        }
    }
    println!("{sheet}, {frames} frames: history at most {:.1} MiB", most_bytes as f64 / f64::from(1 << 20));
    println!("    a jump: {}\n    a step back: {}", spread(jumps), spread(steps));
}

fn a_million_passes() {
    let loaded =
        Loaded::open(Path::new("game.sheet"), &InMemory::default().with("game.sheet", MILLION_PASSES)).unwrap();
    let mut debugger = Debugger::new(loaded, Timeline::default(), None);
    debugger.play_frame(Input::default());
    let summary = timed(|| _ = debugger.summary());
    let step = timed(|| debugger.step(Step::Clause, Direction::Back, Input::default()));
    println!("a frame of a million passes: its summary {summary:.2?}, a step back from its end {step:.2?}");
}

fn main() {
    ["examples/tutorial/game.sheet", "benches/sheets/swarm.sheet"].into_iter().for_each(an_hour_of);
    a_million_passes();
}
