//! Load a fastloop game, step it with controls, and read its values.
//!
//! ```
//! use fastloop::{Control, Game, Value};
//!
//! let mut game = Game::from_text(r#"
//!     object "Player" 8 x 8
//!     end object
//!
//!     level "Start"
//!         place "Player" at 10, 0
//!     end level
//!
//!     + repeat while joystick right
//!         - add 2 to X position("Player")
//! "#)?;
//! for _ in 0..5 {
//!     game.step(&[Control::RIGHT])?;
//! }
//! assert_eq!(game.value(r#"X position("Player")"#)?, Value::Whole(20));
//! # Ok::<(), fastloop::Error>(())
//! ```

#![warn(missing_docs)]

use fastloop_host::{Disk, Files, InMemory};
use fastloop_program::{LevelId, Point};
use fastloop_runtime::{Input, Limit, Scope, World};
use fastloop_session::{Loaded, Problem, Session};
use fastloop_syntax::DiagnosticCode;
use std::fmt;
use std::path::Path;

/// A running game. A clone goes on from the same moment, on its own.
#[derive(Clone)]
pub struct Game {
    loaded: Loaded,
    world: World,
    pointer: Point,
}

/// A file that cannot be read, an error in a sheet or an expression, or a limit that was passed.
/// It displays as the command line would print it.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Problem);

/// The value of an expression.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// 32 bits, wrapping.
    Whole(i32),
    /// 64-bit floating point.
    Decimal(f64),
    /// Any text.
    Text(String),
}

/// Something that a player can hold. Parse one from a replay's spelling: `"player 2 left".parse()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Control(fastloop_program::Control);

#[allow(missing_docs, reason = "each is player 1's control of that name")]
impl Control {
    pub const UP: Control = Control(fastloop_program::Control::UP);
    pub const DOWN: Control = Control(fastloop_program::Control::DOWN);
    pub const LEFT: Control = Control(fastloop_program::Control::LEFT);
    pub const RIGHT: Control = Control(fastloop_program::Control::RIGHT);
    pub const FIRE_1: Control = Control(fastloop_program::Control::FIRE_1);
    pub const FIRE_2: Control = Control(fastloop_program::Control::FIRE_2);
    pub const FIRE_3: Control = Control(fastloop_program::Control::FIRE_3);
    pub const FIRE_4: Control = Control(fastloop_program::Control::FIRE_4);
}

impl std::str::FromStr for Control {
    type Err = Error;

    fn from_str(name: &str) -> Result<Control, Error> {
        let control = fastloop_compiler::vocabulary::lone_control(fastloop_syntax::Text::lone(name));
        control.map(Control).map_err(|error| Error(Problem::without_place(error)))
    }
}

impl Game {
    /// Loads a `.sheet`, or a folder that holds `game.sheet`. It stands before the first frame of its first level.
    pub fn load(path: impl AsRef<Path>) -> Result<Game, Error> {
        Game::open(&Session::sheet_path(path.as_ref(), &Disk), &Disk)
    }

    /// The same for a sheet's text, which cannot include files.
    pub fn from_text(sheet: &str) -> Result<Game, Error> {
        Game::open(Path::new("game.sheet"), &InMemory::default().with("game.sheet", sheet))
    }

    fn open(path: &Path, files: &dyn Files) -> Result<Game, Error> {
        let loaded = Loaded::open(path, files).map_err(Error)?;
        Ok(Game { world: World::new(loaded.game.clone(), LevelId::FIRST, 0), loaded, pointer: Point::ZERO })
    }

    /// Starts a new run with that seed, in the named level or else the first.
    pub fn restart(&mut self, level: Option<&str>, seed: u64) -> Result<(), Error> {
        let level = level
            .map_or(Ok(LevelId::FIRST), |name| self.loaded.level(name))
            .map_err(|(message, help)| Error(Problem::new(DiagnosticCode::UnknownName, message, help)))?;
        self.world = World::new(self.loaded.game.clone(), level, seed);
        Ok(())
    }

    /// Runs one frame with just these controls held.
    pub fn step(&mut self, held: &[Control]) -> Result<(), Error> {
        let input = Input { held: held.iter().map(|control| control.0).collect(), pointer: self.pointer };
        self.world.run_frame(input).map_err(|fault| Error(self.loaded.problem(fault, &self.world)))
    }

    /// Puts the pointer at that pixel of the screen, from the next frame on.
    pub fn move_pointer(&mut self, x: i32, y: i32) {
        self.pointer = Point::new(x, y);
    }

    /// Works out an expression, such as `speed("Player") * 2`, from each object's first instance.
    pub fn value(&mut self, expression: &str) -> Result<Value, Error> {
        let probe =
            self.loaded.typed("expression", expression, |loaded, text| loaded.watch(text, None)).map_err(Error)?;
        Ok(match self.world.evaluate(&probe, Scope::Fresh).map_err(past_limit)? {
            fastloop_program::Value::Whole(value) => Value::Whole(value),
            fastloop_program::Value::Decimal(value) => Value::Decimal(value),
            fastloop_program::Value::Text(value) => Value::Text(value),
        })
    }

    /// Tests conditions joined by `and`, as a replay's `expect` does.
    pub fn holds(&mut self, conditions: &str) -> Result<bool, Error> {
        let check =
            self.loaded.typed("conditions", conditions, |loaded, text| loaded.check(text, None)).map_err(Error)?;
        self.world.holds(&check.probe, Scope::Fresh).map_err(past_limit)
    }

    /// How many frames have run since the start.
    pub fn frames_run(&self) -> u64 {
        self.world.frames_run()
    }

    /// Whether the sheet has ended the game.
    pub fn has_ended(&self) -> bool {
        self.world.has_ended()
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Game").field("frames_run", &self.frames_run()).finish_non_exhaustive()
    }
}

fn past_limit(limit: Limit) -> Error {
    Error(Problem::new(DiagnosticCode::RunPastLimit, limit, limit.help()))
}
