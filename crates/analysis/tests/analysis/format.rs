//! Formatting never changes a meaning, whichever file declares the names.

use fastloop_analysis::Workspace;
use fastloop_host::InMemory;
use fastloop_session::{Options, Session};
use fastrand::Rng;
use std::path::Path;

const PART: &str = "object \"A\" 4 x 4\nend object\n+ always\n    - log X(\"A\")\n";

fn formatted(path: &str, files: &[(&str, &str)]) -> Option<String> {
    let files = files.iter().fold(InMemory::default(), |all, &(path, text)| all.with(path, text));
    Workspace::new(&files).format(Path::new(path)).unwrap()
}

#[test]
fn a_part_is_respelt_only_if_that_is_right_in_every_game_that_includes_it() {
    let plain = ("game.sheet", "include \"lib/part.sheet\"");
    let part = ("lib/part.sheet", PART);
    assert_eq!(formatted(part.0, &[part, plain]), Some(PART.replace("X(", "X position(")));
    for game in ["other.sheet", "lib/other.sheet", "games/other/game.sheet"] {
        let up = "../".repeat(game.matches('/').count());
        let shadowing = format!("extend object \"A\"\nvalue X\nend object\ninclude \"{up}lib/part.sheet\"");
        assert_eq!(formatted(part.0, &[part, plain, (game, &shadowing)]), None, "{game}");
    }
}

#[test]
fn a_spelling_stays_where_the_game_is_not_known() {
    assert_eq!(formatted("part.sheet", &[("part.sheet", PART)]), None);
    assert_eq!(formatted("game.sheet", &[("game.sheet", &format!("include \"lost.sheet\"\n{PART}"))]), None);
    assert_eq!(formatted("a.replay", &[("a.replay", "expect X(\"A\") = LoopIndex(\"A\")\n")]), None);
    let whole = format!("level \"L\"\nend level\n{PART}");
    assert_eq!(formatted("pong.sheet", &[("pong.sheet", &whole)]), Some(whole.replace("X(", "X position(")));
}

#[test]
fn a_sheet_is_not_formatted_past_its_limit() {
    let nearly_full = format!("object \"A\"\n|o|\n//{}", "x".repeat((16 << 20) - 20));
    let refusal = Workspace::new(&InMemory::default().with("game.sheet", nearly_full)).format(Path::new("game.sheet"));
    assert_eq!(refusal.unwrap_err().code(), fastloop_syntax::DiagnosticCode::PastLimit);
}

/// Each is a built-in's proper name or another spelling of one, and may be declared too.
const OF_AN_OBJECT: [&str; 7] = ["X", "Y", "x  POSITION", "Width", "LoopIndex", "loop index", "LEN"];
const BARE: [&str; 4] = ["FRAME", "Timer", "level  Width", "view x"];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn operand(rng: &mut Rng) -> String {
    let name = pick(rng, &OF_AN_OBJECT);
    match rng.u8(..5) {
        0 => pick(rng, &BARE).to_owned(),
        1 => format!("{name} of \"A\""),
        2 => format!("`{name}`( \"a\" )"),
        _ => format!("{name}(\"A\")"),
    }
}

/// A game in three sheets and a replay, whose declarations and events fall into the sheets by chance.
fn scattered_game(rng: &mut Rng) -> Vec<(&'static str, String)> {
    let mut pieces = vec![
        "object \"A\" 4x6\nend object\n".to_owned(),
        "level \"L\"\nplace \"A\" at 70,90\nend level\n".to_owned(),
        "+always\n-start loop \"A\" 3 times\n".to_owned(),
    ];
    for (name, value) in OF_AN_OBJECT.iter().zip(1000..).filter(|(name, _)| !name.contains("POSITION")) {
        if rng.bool() {
            pieces.push(format!("extend object \"A\"\nvalue {name}={value}\nend object\n"));
        }
    }
    for (name, value) in BARE.iter().zip(2000..) {
        if rng.bool() {
            pieces.push(format!("GLOBAL {name} = {value}\n"));
        }
    }
    for _ in 0..6 {
        let trigger = pick(rng, &["always", "on loop(\"A\")"]);
        pieces.push(format!("+{trigger}\n= log {}+{}\n", operand(rng), operand(rng)));
    }
    let mut files = vec![
        ("game/main.sheet", "include \"parts/one.sheet\"\n".to_owned()),
        ("game/parts/one.sheet", String::new()),
        ("lib/two.sheet", String::new()),
    ];
    match rng.bool() {
        true => files[0].1 += "include \"../lib/two.sheet\"\n",
        false => files[1].1 += "include \"../../lib/two.sheet\"\n",
    }
    for piece in pieces {
        files[rng.usize(..3)].1 += &piece;
    }
    let waits =
        String::from_iter((0..4).map(|_| format!("WAIT until {}>{} within 1\n", operand(rng), rng.u32(..1500))));
    files.push(("game/a.replay", format!("play \"main.sheet\"\nwait 1\n{waits}")));
    files
}

/// All that is logged. How long the replay waits depends on what its conditions read.
fn log_of(files: &InMemory) -> Vec<String> {
    let session = Session::open(Path::new("game/a.replay"), &Options::default(), files).unwrap();
    let (mut world, mut playback) = (session.start(), session.playback(false));
    let mut log = Vec::new();
    while let Some(input) = playback.next_input(&mut world, &mut |_| {}) {
        world.run_frame(input).unwrap();
        log.extend(world.logged().map(|line| line.to_string()));
    }
    log
}

#[test]
fn formatting_files_one_by_one_never_changes_a_run() {
    let mut respelt = 0;
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut texts = scattered_game(&mut rng);
        rng.shuffle(&mut texts);
        let mut files = texts.iter().fold(InMemory::default(), |all, (path, text)| all.with(path, text.as_str()));
        let before = log_of(&files);
        for (path, old) in &texts {
            // With the rest of the game in sight, or alone.
            let alone = InMemory::default().with(path, old.as_str());
            let seen = if rng.u8(..4) == 0 && !old.contains("level \"L\"") { &alone } else { &files };
            let Some(new) = Workspace::new(seen).format(Path::new(path)).unwrap() else { continue };
            respelt += usize::from(new.contains("Y position"));
            files = files.with(path, new.as_str());
            assert_eq!(log_of(&files), before, "seed {seed}, {path}:\n{old}\n{new}");
        }
    }
    assert!(respelt > 20, "only {respelt} files were respelt, which shows too little");
}

#[test]
fn arithmetic_in_a_starting_value_is_spaced_as_in_an_event() {
    let untidy = "CONSTANT Color=( 1+2 )×-3\nconstant b=Color-1\nSaved List \"L\"=Color mod -2,- b\n";
    let tidy = "constant Color = (1 + 2) * -3\nconstant b = Color - 1\nsaved list \"L\" = Color mod -2, -b\n";
    assert_eq!(formatted("game.sheet", &[("game.sheet", untidy)]).as_deref(), Some(tidy));
}
