use crate::{answer, length, reach, report, start, start_with};
use fastloop_explore::{Answer, Goal, Monitor, Question, Reason, read_size};
use fastloop_host::{Desktop, Memory};
use fastloop_program::{Control, ObjectId, Point};
use fastloop_runtime::Input;
use fastloop_session::Options;
use std::sync::Arc;
use std::time::Duration;

const ENDLESS: &str = "global n\n+ always\n- set n to n * 2\n+ repeat while joystick up\n- add 1 to n";
const NOT_SOON: &str = "n = -1";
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
    let game = start(ENDLESS);
    let run = |question| report(&game, question);
    let report = run(Question { frames: Some(5), ..reach("n = 32") });
    assert_eq!(
        report.to_string(),
        "undecided after every way of up to 5 frames (33 states): the limit on frames came first"
    );
    assert_eq!(length(&run(Question { frames: Some(6), ..reach("n = 32") }).answer), Some(6));
    assert_eq!(run(Question { frames: Some(0), ..reach("n = 1") }).answer, Answer::Undecided(Reason::Frames));
    assert_eq!(run(Question { time: Duration::ZERO, ..reach("never") }).answer, Answer::Undecided(Reason::Time));
    let report = run(Question { memory: 1 << 20, ..reach(NOT_SOON) });
    assert_eq!(report.answer, Answer::Undecided(Reason::Memory));
    assert!((1 << 19..=1 << 20).contains(&report.progress.bytes), "{report:?}");
}

#[test]
fn a_search_in_the_background_can_be_cancelled() {
    let running = start(ENDLESS).ask(reach(NOT_SOON)).spawn(Arc::new(Desktop));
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
fn a_search_in_slices_gives_way_and_finds_the_same() {
    let exploration = start(ENDLESS).ask(reach("n = 32"));
    let host = Arc::new(Memory::default());
    let mut running = exploration.clone().in_slices(host.clone());
    let mut slices = 0;
    while running.report().is_none() {
        running.work(fastloop_host::Deadline::after(&*host, Duration::ZERO));
        slices += 1;
    }
    assert!(slices >= 6, "{slices}");
    assert_eq!(running.report().unwrap().answer, exploration.run(&Desktop, &Monitor::default()).answer);
}

/// No limit on work would ever end this frame, and the host's clock moves only when it is looked at.
#[test]
fn the_time_limit_holds_within_an_endless_frame() {
    let sheet = "global n\n+ always\n- start fastloop(\"on\") -1 times\n+ on loop \"on\"\n- add 1 to n";
    let game = start_with(sheet, &Options { work_limit: Some(u64::MAX), ..Options::default() });
    for quick in [false, true] {
        let host = Memory::default();
        host.tick_at_each_look(Duration::from_secs(1));
        let question = Question { time: Duration::from_secs(8), quick, ..reach("never") };
        let report = game.ask(question).run(&host, &Monitor::default());
        assert_eq!((report.answer, report.progress.frames_tried), (Answer::Undecided(Reason::Time), 0));
    }
}

#[test]
fn the_time_is_looked_at_on_every_frame() {
    let host = Memory::default();
    host.tick_at_each_look(Duration::from_secs(1));
    let question = Question { time: Duration::from_secs(100), ..reach(NOT_SOON) };
    let report = start(ENDLESS).ask(question).run(&host, &Monitor::default());
    assert_eq!(report.answer, Answer::Undecided(Reason::Time));
    assert!((50..100).contains(&report.progress.frames_tried), "{report:?}");
}

#[test]
fn a_spot_is_reached_or_the_places_show_how_near_it_came() {
    let game = start(WALKER);
    let walker = ObjectId::new(0);
    let to = |x| Question { follow: Some(walker), ..Question::new(Goal::spot(&game.world, walker, Point::new(x, 8))) };
    assert_eq!(length(&answer(&game, to(6))), Some(5));
    let monitor = Monitor::default();
    assert_eq!(game.ask(to(7)).run(&Desktop, &monitor).answer, Answer::Impossible);
    assert_eq!(monitor.places(2), [(2, 7), (3, 7), (4, 7), (5, 7)].map(Point::from));
}

#[test]
fn sizes_read_as_people_write_them() {
    assert_eq!(["2 GiB", "2g", "2048MiB"].map(|size| read_size(size).unwrap()), [2 << 30; 3]);
    assert!(read_size("plenty").is_err());
}

const LONG_FRAMES: &str = "global n\nglobal heavy\n+ repeat while joystick right\n- add 1 to n\n\
    + repeat while joystick left\n- start fastloop(\"on\") passes times\n+ on loop \"on\"\n- add 1 to heavy";

fn with_long_frames(passes: i32) -> crate::Paused {
    let options = Options { work_limit: Some(20_000_000), ..Options::default() };
    start_with(&format!("global passes = {passes}\n{LONG_FRAMES}"), &options)
}

#[test]
fn one_endless_frame_is_told_and_the_search_goes_on_past_the_others() {
    let report = report(&with_long_frames(-1), reach("n = 2"));
    assert_eq!(report.to_string(), "found in 2 frames: there may be a shorter way");
    let stopping = report.stopping.unwrap();
    assert_eq!(stopping.inputs.len(), 1);
    assert!(
        stopping.problem.to_string().contains("frame 1 is past the work limit of 20000000"),
        "{}",
        stopping.problem
    );
}

#[test]
fn a_long_frame_that_ends_is_searched_like_any_other() {
    let game = with_long_frames(3_000_000);
    let mut world = game.world.clone();
    world.run_frame(Input { held: [Control::LEFT].into_iter().collect(), ..Input::default() }).unwrap();
    assert!(world.work_done() > 4_000_000, "the frame is to outlast the search's first patience");

    let report = report(&game, reach("heavy = 3000000 and n = 1"));
    assert_eq!(report.to_string(), "found in 1 frame: there is no shorter way with left, right");
    assert!(report.stopping.is_none());
}

#[test]
fn constants_keep_their_values_after_an_input_has_stopped_the_game() {
    let game = start(
        "constant step = 2\nglobal n\n+ repeat while joystick left\n- call \"f\"\n+ on call \"f\"\n- call \"f\"\n\
         + repeat while joystick right\n- add step to n",
    );
    assert_eq!(length(&answer(&game, reach("n = 6"))), Some(3));
}
