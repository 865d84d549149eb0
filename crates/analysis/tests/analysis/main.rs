mod complete;
mod format;
mod highlight;
mod navigate;
mod rename;
mod reword;
mod tiles;

use fastloop_compiler::{Compiled, compile};
use fastloop_host::InMemory;
use std::path::Path;

const THINGS: &str = r#"global score
global `time to live` = 1.5
family "Enemy"
    value health = 3
end family
object "Player Body" 8 x 8
    value jump str = 10
end object
object "Bat" 8 x 8
    in family "Enemy"
end object
backdrop "Wall" 8 x 8
end backdrop
level "Cave"
    place "Player Body" at 0, 0 with jump str = 4
    place "Bat" at 20, 0
    place "Bat" at 40, 0
end level
"#;

/// A game of these events, which includes [`THINGS`] at its end.
fn files(events: &str) -> InMemory {
    InMemory::default().with("game.sheet", format!("{events}\ninclude \"things.sheet\"\n")).with("things.sheet", THINGS)
}

fn game(events: &str) -> Compiled {
    compile(Path::new("game.sheet"), &files(events)).unwrap()
}

/// The game without its `‸`, and where that was.
fn with_cursor(events: &str) -> (Compiled, usize) {
    (game(&events.replace('‸', "")), events.find('‸').unwrap())
}
