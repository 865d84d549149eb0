use crate::{answer, length, reach, start};
use fastloop_explore::{Answer, Exploration, Goal, Monitor, Question, Reason, read_size};
use std::time::Duration;

const ENDLESS: &str = "global n\n+ always\n- set n to n * 2\n+ repeat while joystick up\n- add 1 to n";
const WALKER: &str = r#"
object "Walker" 2 x 2
end object
level "Path"
    place "Walker" at 0, 7
end level
+ repeat while joystick right
+ X position("Walker") < 5
    - add 1 to X position("Walker")
"#;

#[test]
fn each_limit_is_named() {
    let debugger = start(ENDLESS);
    let run = |question| Exploration::new(&debugger, question, "goal").unwrap().run(&Monitor::default());
    let report = run(Question { frames: Some(5), ..reach("n = 32") });
    assert_eq!(
        report.to_string(),
        "undecided after every way of up to 5 frames (33 states): the limit on frames came first"
    );
    assert_eq!(length(&run(Question { frames: Some(6), ..reach("n = 32") }).answer), Some(6));
    assert_eq!(run(Question { frames: Some(0), ..reach("n = 1") }).answer, Answer::Undecided(Reason::Frames));
    assert_eq!(run(Question { time: Duration::ZERO, ..reach("never") }).answer, Answer::Undecided(Reason::Time));
    let report = run(Question { memory: 1 << 20, ..reach("never") });
    assert_eq!(report.answer, Answer::Undecided(Reason::Memory));
    assert!((1 << 19..=1 << 20).contains(&report.progress.bytes), "{report:?}");
}

#[test]
fn a_search_in_the_background_can_be_cancelled() {
    let running = Exploration::new(&start(ENDLESS), reach("never"), "goal").unwrap().spawn();
    while running.monitor.progress().depth < 5 {
        std::thread::yield_now();
    }
    running.monitor.cancel();
    while running.report().is_none() {
        std::thread::yield_now();
    }
    assert_eq!(running.report().unwrap().answer, Answer::Undecided(Reason::Cancelled));
}

#[test]
fn a_spot_is_reached_or_the_places_show_how_near_it_came() {
    let debugger = start(WALKER);
    let to = |x| Question { follow: Some(0), ..Question::new(Goal::spot(debugger.world(), 0, (x, 8))) };
    assert_eq!(length(&answer(&debugger, to(6))), Some(5));
    let monitor = Monitor::default();
    assert_eq!(Exploration::new(&debugger, to(7), "goal").unwrap().run(&monitor).answer, Answer::Impossible);
    assert_eq!(monitor.places(2), [(2, 7), (3, 7), (4, 7), (5, 7)]);
}

#[test]
fn sizes_read_as_people_write_them() {
    assert_eq!(["2 GiB", "2g", "2048MiB"].map(|size| read_size(size).unwrap()), [2 << 30; 3]);
    assert!(read_size("plenty").is_err());
}
