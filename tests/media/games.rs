//! The finished games use most of what there is, so they show that going back stays exact with it.

use crate::screen_of;
use fastloop_debugger::{Debugger, Direction, Moment, Step};
use fastloop_host::Disk;
use fastloop_runtime::Input;
use fastloop_session::{Options, Session};
use std::path::Path;

#[test]
fn going_back_gives_the_same_world_and_picture() {
    for game in ["lantern", "sweeper"] {
        let replay = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(game).join("win.replay");
        let (mut debugger, failure) = Debugger::open(&Session::open(&replay, &Options::default(), &Disk).unwrap());
        assert_eq!(failure, None);
        let (mut plain, mut seen) = (debugger.world_after(0), Vec::new());
        for frame in 1..debugger.timeline().frames() {
            plain.run_frame(debugger.timeline().input(frame)).unwrap();
            seen.extend((frame % 397 == 0).then(|| (frame, plain.clone())));
        }
        assert!(seen.len() > 5);
        for (frame, world) in seen.into_iter().rev() {
            debugger.go_to(Moment::after(frame));
            for direction in [Direction::Forward, Direction::Back] {
                (0..20).for_each(|_| debugger.step(Step::Clause, direction, Input::default()));
            }
            assert!(*debugger.world() == world, "{game}, frame {frame}");
            assert!(screen_of(debugger.world()) == screen_of(&world), "{game}, frame {frame}");
        }
    }
}
