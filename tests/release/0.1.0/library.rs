//! A program that uses all of the library as 0.1.0 released it.

use fastloop::{Control, Error, Game, Value};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;

const X: &str = r#"X position("Hero")"#;

fn games() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/0.1.0/games")
}

// The traits and signatures are checked by compiling this.
const _: () = {
    const fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    const fn error<T: std::error::Error + Display>() {}
    const fn compared<T: PartialEq>() {}
    const fn key<T: Copy + Eq + Hash + FromStr<Err = Error>>() {}
    plain::<Game>();
    plain::<Error>();
    plain::<Value>();
    plain::<Control>();
    error::<Error>();
    compared::<Value>();
    key::<Control>();

    type Answer<T> = Result<T, Error>;
    let _: fn(PathBuf) -> Answer<Game> = Game::load;
    let _: fn(&'static str) -> Answer<Game> = Game::load;
    let _: fn(&str) -> Answer<Game> = Game::from_text;
    let _: fn(&mut Game, Option<&str>, u64) -> Answer<()> = Game::restart;
    let _: fn(&mut Game, &[Control]) -> Answer<()> = Game::step;
    let _: fn(&mut Game, i32, i32) = Game::move_pointer;
    let _: fn(&mut Game, &str) -> Answer<Value> = Game::value;
    let _: fn(&mut Game, &str) -> Answer<bool> = Game::holds;
    let _: fn(&Game) -> u64 = Game::frames_run;
    let _: fn(&Game) -> bool = Game::has_ended;
    let _: fn(i32) -> Value = Value::Whole;
    let _: fn(f64) -> Value = Value::Decimal;
    let _: fn(String) -> Value = Value::Text;
};

#[test]
fn a_game_is_loaded_stepped_and_read() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let mut game = Game::load(games().join("hall"))?;
    assert_eq!((game.frames_run(), game.has_ended()), (0, false));
    game.move_pointer(7, -2);
    game.step(&[Control::RIGHT, Control::FIRE_1])?;
    game.step(&[])?;
    assert_eq!(game.value(X)?, Value::Whole(3));
    assert_eq!(game.value("best time")?, Value::Decimal(1.0 / 3.0));
    assert_eq!(game.value("`name of the hero`")?, Value::Text("Zoë \"the\" 1".to_owned()));
    assert!(game.holds("mouse X = 7 and mouse Y = -2 and frame = 2")?);
    assert!(!game.holds(r#""Hero" overlapping backdrop"#)?);
    assert!(format!("{game:?}").starts_with("Game"));

    game.restart(Some("long hall"), 0)?;
    assert_eq!((game.frames_run(), game.value(X)?, game.value("jumps")?), (0, Value::Whole(10), Value::Whole(0)));
    game.restart(None, 0)?;
    assert_eq!(game.value("level name")?, Value::Text("Hall".to_owned()));
    Ok(())
}

#[test]
fn a_clone_goes_on_by_itself_on_another_thread() -> Result<(), Error> {
    let mut game = Game::load(games().join("hall/game.sheet"))?;
    game.step(&[Control::RIGHT])?;
    let mut clone = game.clone();
    let thread = std::thread::spawn(move || clone.step(&[Control::RIGHT]).and_then(|()| clone.value(X)));
    assert_eq!(thread.join().unwrap()?, Value::Whole(6));
    assert_eq!(game.value(X)?, Value::Whole(3));
    Ok(())
}

#[test]
fn a_seed_gives_the_same_numbers_and_a_game_can_end() -> Result<(), Error> {
    let mut game = Game::from_text("global roll\n+ always\n- set roll to random(1000000)\n- end game")?;
    game.restart(None, u64::MAX)?;
    game.step(&[])?;
    game.step(&[])?;
    assert_eq!((game.value("roll")?, game.has_ended(), game.frames_run()), (Value::Whole(893_942), true, 2));
    assert!(game.holds("game has ended")?);
    Ok(())
}

#[test]
fn each_control_has_its_spelling() -> Result<(), Error> {
    let controls = [
        (Control::UP, "up"),
        (Control::DOWN, "down"),
        (Control::LEFT, "left"),
        (Control::RIGHT, "right"),
        (Control::FIRE_1, "fire 1"),
        (Control::FIRE_2, "fire 2"),
        (Control::FIRE_3, "fire 3"),
        (Control::FIRE_4, "Fire 4"),
    ];
    for (control, spelling) in controls {
        assert_eq!(spelling.parse::<Control>()?, control);
    }
    // A constant can be a pattern.
    assert!(matches!("up".parse()?, Control::UP));

    for spelling in ["player 2 left", "key \"Z\"", "left mouse"] {
        let mut game = Game::from_text(&format!("global n\n+ repeat while {spelling} pressed\n- add 1 to n"))?;
        game.step(&[spelling.parse()?])?;
        game.step(&[Control::LEFT])?;
        assert_eq!(game.value("n")?, Value::Whole(1), "{spelling}");
    }
    Ok(())
}

#[test]
fn whatever_goes_wrong_is_an_error_that_names_it() -> Result<(), Error> {
    let mut game = Game::load(games().join("hall"))?;
    let mut endless = Game::from_text("+ always\n- call \"again\"\n+ on call \"again\"\n- call \"again\"")?;
    let errors = [
        (Game::load(games().join("absent.sheet")).unwrap_err(), "absent.sheet"),
        (Game::load(games().join("faults/error.sheet")).unwrap_err(), "error.sheet:4:16"),
        (Game::from_text("include \"other.sheet\"").unwrap_err(), "other.sheet"),
        ("rihgt".parse::<Control>().unwrap_err(), "rihgt"),
        (game.restart(Some("Cellar"), 0).unwrap_err(), "Cellar"),
        (game.value("jmups").unwrap_err(), "jmups"),
        (game.holds("jmups = 1").unwrap_err(), "jmups"),
        (endless.step(&[]).unwrap_err(), "game.sheet:4"),
    ];
    for (error, named) in errors {
        assert!(error.clone().to_string().contains(named), "{error}");
    }
    Ok(())
}
