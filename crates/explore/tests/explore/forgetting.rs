//! The search forgets what cannot matter, and nothing else.

use crate::nested_sheets::nested_sheet;
use crate::scratch_sheets::scratch_sheet;
use crate::{Paused, length, reach, report, start};
use fastloop_explore::{Answer, Likeness, Question, Reason};
use fastloop_program::{Column, Point, Value};
use fastloop_runtime::{Forgotten, Input, Instance, Limit, Scope, World};
use fastloop_session::Loaded;
use fastloop_testkit::{for_each_game, random_inputs, same};
use fastrand::Rng;
use std::ops::Range;

const THINGS: &str = "global won\nglobal n\nglobal s\nobject \"A\" 4 x 4\nvalue v\nvalue w\nvalue on\ntimer t\nend object\n\
                      level \"L\"\nplace \"A\" at 0, 0\nplace \"A\" at 9, 0\nend level\n";

/// The names of the values that are kept in a search for `won = 1`.
fn kept(events: &str) -> String {
    let game = start(&format!("{THINGS}{events}"));
    names_kept(&game, "won = 1").into_iter().filter(|name| name != "won").collect::<Vec<_>>().join(" ")
}

pub fn names_kept(game: &Paused, conditions: &str) -> Vec<String> {
    let forgotten = game.ask(reach(conditions)).likeness().forgotten;
    let program = game.world.program();
    let globals = program.globals.iter().filter(|global| !forgotten.has_register(global.register));
    let mut names = Vec::from_iter(globals.map(|global| global.name.clone()));
    for (id, object) in program.objects.iter_enumerated() {
        let built_in = [("X".to_owned(), Column::X), ("flip".to_owned(), Column::X_FLIP)];
        let values = object.values.iter().chain(&built_in).filter(|(_, column)| !forgotten.has_column(id, *column));
        names.extend(values.map(|(name, _)| name.clone()));
    }
    names
}

#[test]
fn a_value_that_is_always_written_first_adds_no_states() {
    let game = start(
        "global x\nglobal scratch\n+ always\n- set scratch to x * 100\n\
         ++ repeat while joystick right\n-- set x to min(scratch / 100 + 1, 40)\n\
         ++ repeat while joystick left\n-- set x to max(scratch / 100 - 1, 0)",
    );
    let states = |forgets| report(&game, Question { forgets, ..reach("x > 99") }).progress.states;
    assert_eq!((states(true), states(false)), (42, 122));
}

#[test]
fn a_counter_a_clock_and_dice_that_lead_nowhere_leave_a_proof_within_reach() {
    let shown = "+ always\n- add 1 to n\n- set s to frame + random(9)\n- set text(\"A\") to str(n)\n\
                 - add 1 to X position(\"A\")\n+ n > 5\n- set v(\"A\") to s";
    let report = report(&start(&format!("{THINGS}{shown}")), reach("won = 1"));
    assert_eq!((report.answer, report.progress.states), (Answer::Impossible, 2));
}

#[test]
fn only_a_write_that_surely_comes_first_lets_a_value_be_forgotten() {
    let read = "+ s = 1\n- set won to 1\n";
    let read_all = "+ v(\"A\") = 1\n- set won to 1\n";
    let each = |events: &str| format!("group \"Each\" for each \"A\"\n{events}end group\n");
    let (write_own, read_own) = ("+ always\n- set v to 0\n", "+ v = 1\n- set won to 1\n");
    let off = "+ never\n- deactivate group \"G\"\n";
    for (events, expected) in [
        (format!("+ always\n- set s to n\n{read}"), "n"),
        (format!("{read}+ always\n- set s to n"), "n s"),
        (format!("+ n = 0\n- set s to 0\n{read}"), "n s"),
        (format!("+ n = 0\n- set s to 0\n+ else\n{read}"), "n s"),
        (format!("+ always\n- call \"f\"\n{read}+ on call \"f\"\n- set s to 0"), ""),
        (
            format!("+ always\n- call \"f\"\n{read}+ on call \"f\"\n+ n = 0\n- return\n+ on call \"f\"\n- set s to 0"),
            "n s",
        ),
        (format!("+ always\n- start fastloop(\"f\") n times\n{read}+ on loop \"f\"\n- set s to 0"), "n s"),
        (format!("group \"G\"\n+ always\n- set s to 0\nend group\n{read}{off}"), "s"),
        ("+ always\n- set s to 0\n- wait 1 frames\n- set won to s".into(), "s"),
        (format!("+ always\n- set v(\"A\") to 0\n{read_all}"), ""),
        (format!("+ w(\"A\") = 0\n- set v(\"A\") to 0\n{read_all}"), "v w"),
        ("+ w(\"A\") = 0\n- set v(\"A\") to n\n- set won to v(\"A\")".into(), "n w"),
        ("+ w(\"A\") = 0\n- set v(\"A\") to 0\n++ pick all \"A\"\n-- set won to v(\"A\")".into(), "v w"),
        (format!("+ always\n- create \"A\" at 0, 0\n- set v(\"A\") to 0\n{read_all}"), "v"),
        (each(&format!("{write_own}{read_own}")), ""),
        (each(&format!("{write_own}{read_all}")), "v"),
        // A frozen instance takes no turn.
        (each(write_own) + read_all, "v"),
        (each(&format!("+ always\n- call \"f\"\n{read_own}+ on call \"f\"\n- set v to 0\n")), ""),
        ("+ always\n- set t(\"A\") to n\n+ t(\"A\") runs out\n- set won to 1".into(), "n t"),
    ] {
        assert_eq!(kept(&events), expected, "{events}");
    }
}

#[test]
fn all_that_can_lead_to_the_goal_or_to_a_limit_is_kept() {
    for (events, expected) in [
        ("+ n = 1\n- set s to 1", ""),
        ("+ n = 1\n- do nothing\n+ else\n- set won to 1", "n"),
        ("+ n = 1\n+ OR\n+ s = 1\n- set won to 1", "n s"),
        ("+ n = 1\n- set s to random(2)\n+ random(2) = 1\n- set won to 1", "n"),
        ("+ n = 1\n- start fastloop(\"f\") s times\n+ on loop \"f\"\n- do nothing", "n s"),
        ("+ always\n- call \"f\"\n+ on call \"f\"\n+ n = 1\n- call \"f\"", "n"),
        ("condition \"A\" is hot\n+ v > n\nend condition\n+ \"A\" is hot\n- set won to 1", "n v"),
        ("condition \"A\" is hot\n+ v > n\nend condition\n+ \"A\" is hot\n- set s to 1", ""),
        ("+ n = 1\n- toggle X flip(\"A\")\n+ \"A\" overlapping backdrop\n- set won to 1", "X"),
        // No event sets `on`, and no instance has it.
        ("+ on(\"A\") = 1\n- set won to n", ""),
        ("+ on(\"A\") = 1\n- set won to n\n+ s = 1\n- set on(\"A\") to 1", "n s on"),
    ] {
        assert_eq!(kept(events), expected, "{events}");
    }
}

#[test]
fn the_goal_reads_what_the_last_frame_left_once_the_game_has_ended() {
    let game = start(
        "global s\n+ always\n- set s to 0\n- end game\n\
         + repeat while joystick left\n+ NEGATE: repeat while joystick up\n- set s to 1",
    );
    assert_eq!(length(&report(&game, reach("s = 1 and repeat while joystick up")).answer), Some(2));
}

#[test]
fn a_limit_that_only_a_forgotten_value_meets_hides_no_way() {
    let game = start(
        "global n\nglobal noise = \"x\"\n+ always\n- add 1 to n\n\
         + NEGATE: repeat while joystick up\n- set noise to noise + noise + noise + noise + noise + noise + noise + noise",
    );
    assert_eq!(length(&report(&game, reach("n = 9")).answer), Some(9));
    let answer = report(&game, Question { frames: Some(8), ..reach("n = 9") }).answer;
    assert!(matches!(answer, Answer::Undecided(Reason::Frames | Reason::Fault(Limit::Text))), "{answer:?}");
}

fn seeds(usual: u64) -> Range<u64> {
    0..std::env::var("FASTLOOP_SHEETS").ok().and_then(|count| count.parse().ok()).unwrap_or(usual)
}

#[test]
fn a_search_that_forgets_gives_the_answers_of_one_that_does_not() {
    let (mut smaller, mut found_later) = (0, 0);
    for seed in seeds(150) {
        let sheet = scratch_sheet(seed);
        let game = start(&sheet);
        for goal in ["won = 1", "won = 2 and p(\"A\") = 2"] {
            let [short, whole] =
                [true, false].map(|forgets| report(&game, Question { forgets, frames: Some(5), ..reach(goal) }));
            assert_eq!(length(&short.answer), length(&whole.answer), "seed {seed}, {goal}\n{sheet}");
            smaller += usize::from(short.progress.states < whole.progress.states);
            let Answer::Found(inputs) = short.answer else { continue };
            found_later += usize::from(inputs.len() > 1);
            let mut world = game.world.clone();
            for input in inputs {
                world.run_frame(input).unwrap();
            }
            let check = game.loaded.check(fastloop_syntax::Text::lone(goal), None).unwrap();
            assert_eq!(world.holds(&check.probe, Scope::Fresh), Ok(true), "seed {seed}, {goal}\n{sheet}");
        }
    }
    assert!(smaller >= 50 && found_later >= 10, "{smaller} had fewer states, and {found_later} took a few frames");
}

/// Gives each forgotten value another, in each instance.
fn scramble(world: &mut World, forgotten: &Forgotten, rng: &mut Rng) {
    let program = world.game().program().clone();
    let mut other = |old: Value| match old {
        Value::Whole(_) => Value::Whole(rng.i32(0..3)),
        Value::Decimal(_) => Value::Decimal(rng.i32(0..3).into()),
        Value::Text(_) => Value::Text("x".repeat(rng.usize(0..3))),
    };
    for global in program.globals.iter().filter(|global| forgotten.has_register(global.register)) {
        world.set_register(global.register, &other(world.register(global.register)));
    }
    for instance @ Instance { object, row } in Vec::from_iter(world.instances()) {
        let declared = program.objects[object].values.iter().map(|&(_, column)| column);
        for column in declared.chain([Column::X, Column::Y, Column::HIDDEN]) {
            if forgotten.has_column(object, column) {
                let value = other(world.table(object).value(column, row));
                world.set_column(object.into(), column, Some(world.id(instance)), &value).unwrap();
            }
        }
    }
}

/// All the values that are kept.
fn remembered(world: &World, forgotten: &Forgotten) -> Vec<Value> {
    let program = world.program();
    let globals = program.globals.iter().filter(|global| !forgotten.has_register(global.register));
    let mut values = Vec::from_iter(globals.map(|global| world.register(global.register)));
    for instance @ Instance { object, row } in world.instances() {
        values.push(Value::Whole(world.is_frozen(instance).into()));
        let declared = program.objects[object].values.iter().map(|&(_, column)| column);
        let columns = declared.chain([Column::ID, Column::X, Column::Y]);
        let kept = columns.filter(|&column| !forgotten.has_column(object, column));
        values.extend(kept.map(|column| world.table(object).value(column, row)));
    }
    values
}

/// Plays twice, and in one run scrambles all that is forgotten before each frame. Gives whether that could be tried.
fn scrambling_changes_nothing(
    loaded: &Loaded,
    world: World,
    goal: &str,
    inputs: &[Input],
    seed: u64,
) -> Result<bool, String> {
    let likeness = |world: &World| -> Likeness {
        Paused { loaded: loaded.clone(), world: world.clone(), seed }.ask(reach(goal)).likeness()
    };
    let first = likeness(&world);
    let mut rng = Rng::with_seed(seed);
    let (mut plain, mut scrambled) = (world.clone(), world);
    for &input in inputs {
        scramble(&mut scrambled, &first.forgotten, &mut rng);
        // A value that no event writes is taken to stay as it is, so this would be another question.
        if likeness(&scrambled) != first {
            return Ok(false);
        }
        let input = Input { pointer: Point::ZERO, ..input };
        if plain.run_frame(input).and(scrambled.run_frame(input)).is_err() {
            return Ok(false);
        }
        let [expected, got] = [&plain, &scrambled].map(|world| remembered(world, &first.forgotten));
        same(format_args!("what is kept after frame {}", plain.frames_run()), expected, got)?;
    }
    Ok(true)
}

/// Gives the sheets that could be tried to the end.
fn scramble_each(sheet_of: fn(u64) -> String, count: u64) -> Vec<Paused> {
    let mut tried = Vec::new();
    for seed in seeds(count) {
        let sheet = sheet_of(seed);
        let game = start(&sheet);
        match scrambling_changes_nothing(&game.loaded, game.world.clone(), "won = 1", &random_inputs(seed, 6), seed) {
            Ok(true) => tried.push(game),
            Ok(false) => {}
            Err(fault) => panic!("seed {seed}: {fault}\n{sheet}"),
        }
    }
    tried
}

#[test]
fn nothing_that_is_kept_depends_on_what_is_forgotten() {
    let tried = scramble_each(scratch_sheet, 300).len();
    assert!(tried >= 150, "only {tried} sheets could be tried");
}

#[test]
fn nor_does_it_wherever_a_write_and_a_read_stand() {
    let tried = scramble_each(nested_sheet, 800);
    let keeps_scratch = |game: &&Paused| names_kept(game, "won = 1").iter().any(|name| name == "r" || name == "s");
    let kept = tried.iter().filter(keeps_scratch).count();
    assert!(kept >= 100 && tried.len() - kept >= 100, "the scratch value was kept in {kept} of {}", tried.len());
}

#[test]
fn nor_does_it_in_sheets_that_use_the_whole_language() {
    for_each_game(60, 5, |case| {
        scrambling_changes_nothing(&case.loaded, case.world(), "g0 = 1", &case.inputs, case.seed).map(|_| ())
    });
}
