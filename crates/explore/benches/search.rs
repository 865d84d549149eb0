//! How fast the search goes on one core and on all, and how much memory a state takes.

use fastloop_debugger::{Debugger, Timeline};
use fastloop_explore::{Exploration, Goal, Monitor, Question, Report};
use fastloop_host::Disk;
use fastloop_session::Loaded;
use std::path::Path;

fn explore(sheet: &str, level: Option<&str>, question: Question, threads: usize) -> Report {
    let loaded = Loaded::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(sheet), &Disk).unwrap();
    let exploration =
        Exploration::new(&Debugger::new(loaded, Timeline::new(level.map(str::to_owned), 0), None), question, "goal")
            .unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| exploration.run(&Monitor::default()))
}

fn main() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let question = Question { frames: Some(70), ..Question::new(Goal::Reach("never".into())) };
    for threads in [1, cores] {
        let progress = explore("examples/tutorial/game.sheet", None, question.clone(), threads).progress;
        let (rate, bytes) =
            (progress.frames_tried as f64 / progress.elapsed.as_secs_f64(), progress.bytes / progress.states);
        println!(
            "the tutorial on {threads} of {cores} cores: {rate:.0} frames a second, {} states of {bytes} bytes",
            progress.states
        );
    }
    for (room, body) in [("tutorial", "Player Body"), ("tutorial-fixed", "Player Body"), ("platformer", "Hero")] {
        let question = Question::new(Goal::Never(format!("\"{body}\" overlapping backdrop")));
        let report = explore(&format!("crates/explore/tests/rooms/{room}.sheet"), None, question, cores);
        println!("inside an obstacle, {room}, {:.1?}: {report}", report.progress.elapsed);
    }
    let question = Question { quick: true, ..Question::new(Goal::Reach(r#"lit("Beacon") = 1"#.into())) };
    let report = explore("examples/lantern/game.sheet", Some("The Meadow"), question, cores);
    println!("to Lantern's first beacon, {:.1?}: {report}", report.progress.elapsed);
}
