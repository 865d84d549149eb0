//! How fast the search goes on one core and on all, and how much memory a state takes.

use fastloop_explore::{Exploration, Goal, Monitor, Question, Report, Start};
use fastloop_host::{Desktop, Disk, Host};
use fastloop_session::{Options, Session};
use fastloop_testkit::Staffed;
use std::path::Path;

fn explore(sheet: &str, level: Option<&str>, question: Question, threads: usize) -> Report {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(sheet);
    let session =
        Session::open(&path, &Options { level: level.map(str::to_owned), ..Options::default() }, &Disk).unwrap();
    let start = Start { world: session.start(), seed: session.seed };
    Exploration::new(&session.loaded, start, question, "goal").unwrap().run(&Staffed(threads), &Monitor::default())
}

fn main() {
    let cores = Desktop.workers();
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
