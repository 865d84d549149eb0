//! What a search is asked, and how much effort it may take.

use fastloop_program::{Controls, ObjectId, Point};
use fastloop_runtime::World;
use fastloop_syntax::quote;
use std::time::Duration;

/// Each control doubles the inputs to try on every frame.
pub const MOST_CONTROLS: usize = 16;
/// How many are tried when none is named.
pub(crate) const DEFAULT_CONTROLS: usize = 8;

/// Conditions joined by `and`, as in a replay.
#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// They may hold already.
    Reach(String),
    /// Tested after each frame that the search runs.
    Never(String),
}

impl Goal {
    /// That the box of an instance of `object` comes to cover that pixel of the level that `world` is in.
    pub fn spot(world: &World, object: ObjectId, Point { x, y }: Point) -> Goal {
        let program = world.program();
        let name = quote(&program.objects[object].name);
        let mut conditions = format!(
            "left edge({name}) <= {x} and right edge({name}) > {x} and top edge({name}) <= {y} and bottom edge({name}) > {y}"
        );
        if program.levels.len() > 1 {
            conditions += &format!(" and level name = {}", quote(&program.levels[world.level()].name));
        }
        Goal::Reach(conditions)
    }

    pub fn conditions(&self) -> &str {
        let (Goal::Reach(conditions) | Goal::Never(conditions)) = self;
        conditions
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub goal: Goal,
    /// At most [`MOST_CONTROLS`]. With none given, the first 8 that the sheet or the goal reads.
    pub controls: Option<Controls>,
    /// The longest sequence to try.
    pub frames: Option<u64>,
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
    /// Prefer new places and held inputs. Such a search proves nothing.
    pub quick: bool,
    /// Leave out of a state what cannot matter to the goal. It changes how many states there are, and no answer.
    pub forgets: bool,
    /// The object whose positions are collected, and whose new places a quick search looks for.
    pub follow: Option<ObjectId>,
    /// A quick search goes on first from wherever that object has come nearer to this than before.
    pub towards: Option<Point>,
}

impl Question {
    pub fn new(goal: Goal) -> Question {
        let time = Duration::from_secs(60);
        Question {
            goal,
            controls: None,
            frames: None,
            time,
            memory: 2 << 30,
            quick: false,
            forgets: true,
            follow: None,
            towards: None,
        }
    }
}

/// An amount of memory as people write it.
pub fn read_size(text: &str) -> Result<u64, String> {
    let size = parse_size::Config::new().with_binary().parse_size(text.trim());
    size.map_err(|error| format!("{error}: write a size such as 500MiB or 2GiB"))
}
