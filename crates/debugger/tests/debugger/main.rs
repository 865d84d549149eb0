mod causes;
mod editing;
mod following;
mod looking;
mod moving;
mod own_reasons;
mod played;
mod properties;
mod reasons;
mod surroundings;
mod traces;

use fastloop_debugger::{Debugger, Timeline, Watch};
use fastloop_host::InMemory;
use fastloop_program::{ClauseId, Control};
use fastloop_runtime::Input;
use fastloop_session::{Loaded, Options, Session};
use std::path::Path;

/// A box that walks right, three pixels a frame, until it meets a wall after 10.
const WALKER: &str = r#"
global steps
object "Box" 4 x 4
    value speed = 3
end object
backdrop "Wall" 8 x 8
end backdrop
level "Hall"
    place "Box" at 0, 0
    place "Wall" at 14, 2
end level

+ repeat while joystick right
    - start fastloop("move") speed("Box") times
    - add 100 to steps

+ on loop "move"
+ NEGATE: "Box" overlapping backdrop at offset 1, 0
    - call "shift" with 1

+ on call "shift" with amount
    - add amount to X position("Box")
"#;

fn load(sheet: &str) -> Loaded {
    Loaded::open(Path::new("game.sheet"), &InMemory::default().with("game.sheet", sheet)).unwrap()
}

fn session(sheet: &str, replay: &str) -> Session {
    let files = InMemory::default().with("game.sheet", sheet).with("run.replay", replay);
    Session::open(Path::new("run.replay"), &Options::default(), &files).unwrap()
}

fn start(sheet: &str) -> Debugger {
    Debugger::new(load(sheet), Timeline::default(), None)
}

fn after(sheet: &str, lines: &str) -> Debugger {
    Debugger::open(&session(sheet, &format!("play \"game.sheet\"\n{lines}"))).0
}

fn right() -> Input {
    Input { held: [Control::RIGHT].into_iter().collect(), pointer: Default::default() }
}

fn clause(debugger: &Debugger, start: &str) -> ClauseId {
    fastloop_program::ids_from_0().find(|&clause| debugger.loaded().words(clause).starts_with(start)).unwrap()
}

fn value(debugger: &mut Debugger, expression: &str) -> String {
    debugger.value(&Watch::new(expression)).unwrap().unwrap().to_string()
}

fn x(debugger: &mut Debugger) -> String {
    value(debugger, r#"X position("Box")"#)
}
