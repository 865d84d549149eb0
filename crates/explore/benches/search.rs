//! How fast the search goes on one core and on all, and how much memory a state takes. Name rows to run only those.

use fastloop_explore::{Exploration, Goal, Monitor, Progress, Question, Report, Start};
use fastloop_host::{Desktop, Disk, Host};
use fastloop_session::{Options, Session};
use fastloop_testkit::Staffed;
use std::path::Path;
use std::time::Duration;

fn explore(sheet: &str, level: Option<&str>, question: Question, threads: usize) -> Report {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(sheet);
    let session =
        Session::open(&path, &Options { level: level.map(str::to_owned), ..Options::default() }, &Disk).unwrap();
    let start = Start { world: session.start(), seed: session.seed };
    Exploration::new(&session.loaded, start, question, "goal").unwrap().run(&Staffed(threads), &Monitor::default())
}

fn speed() {
    let cores = Desktop.workers();
    let question = Question { frames: Some(70), forgets: false, ..Question::new(Goal::Reach("never".into())) };
    for threads in [1, cores] {
        let progress = explore("examples/tutorial/game.sheet", None, question.clone(), threads).progress;
        let rate = progress.frames_tried as f64 / progress.elapsed.as_secs_f64();
        let bytes = progress.bytes / progress.states;
        println!(
            "the tutorial on {threads} of {cores} cores: {rate:.0} frames a second, {} states of {bytes} bytes",
            progress.states
        );
    }
}

fn inside_an_obstacle(sheet: &str, body: &str, forgets: bool) {
    let goal = Goal::Never(format!("\"{body}\" overlapping backdrop"));
    let question = Question { time: Duration::from_secs(600), forgets, ..Question::new(goal) };
    let report = explore(sheet, None, question, Desktop.workers());
    let Progress { elapsed, frames_tried, .. } = report.progress;
    println!("inside an obstacle, {sheet}, forgetting: {forgets}, {elapsed:.1?}, {frames_tried} frames: {report}");
}

fn quick() {
    let question = Question { quick: true, ..Question::new(Goal::Reach(r#"lit("Beacon") = 1"#.into())) };
    for level in ["The Meadow", "The Cave", "The Peak"] {
        let report = explore("examples/lantern/game.sheet", Some(level), question.clone(), Desktop.workers());
        let Progress { elapsed, states, .. } = report.progress;
        println!("to Lantern's beacon in {level}, {elapsed:.1?}, {states} states: {report}");
    }
}

fn main() {
    const ROOM: &str = "sheets/checks/platformer/room.sheet";
    let rows: [(&str, fn()); 5] = [
        ("speed", speed),
        ("tutorial", || inside_an_obstacle("crates/explore/tests/rooms/tutorial-fixed.sheet", "Player Body", true)),
        ("platformer", || inside_an_obstacle(ROOM, "Hero", true)),
        ("unforgetting", || inside_an_obstacle(ROOM, "Hero", false)),
        ("quick", quick),
    ];
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    for (name, row) in rows {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            row();
        }
    }
}
