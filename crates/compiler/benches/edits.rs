//! What a compile costs after each kind of edit: `cargo bench -p fastloop-compiler --bench edits`.

use cpu_time::ProcessTime;
use fastloop_compiler::Compiler;
use fastloop_host::InMemory;
use fastrand::Rng;
use std::path::Path;

const EVENTS: usize = 10_000;
const ROUNDS: usize = 9;
const OBJECTS: usize = 100;
const VALUES: [&str; 6] = ["hp", "speed", "cooldown", "jump power", "coins held", "time since last hit"];

/// Every line is different, but they are of a few forms, and nearly all name `score` or "Hero".
fn alike() -> String {
    let mut sheet = "global score\nobject \"Hero\" 8 x 8\nvalue hp\nend object\n".to_owned();
    for id in 0..EVENTS {
        sheet += &format!(
            "\n// Event {id}\n+ hp(\"Hero\") + {id} > score\n+ NEGATE: \"Hero\" overlapping backdrop at offset 0, {id}\n    - set score to (score + {id}) mod 1000\n"
        );
    }
    sheet
}

/// Many things, phrases and expressions at random, so that few clauses share a skeleton.
fn varied() -> String {
    let mut rng = Rng::with_seed(1);
    let mut sheet = "global score\n".to_owned();
    for id in 0..OBJECTS {
        let values: String = VALUES.iter().map(|value| format!("value {value}\n")).collect();
        sheet += &format!("global g{}{id}\nobject {} 8 x 8\n{values}end object\n", "x".repeat(id % 9), object(id));
    }
    sheet += "level \"One\"\n";
    for _ in 0..1000 {
        sheet += &format!("place {} at {}, {}\n", object(rng.usize(..OBJECTS)), rng.u16(..), rng.u16(..));
    }
    sheet += "end level\n";
    for id in 0..EVENTS {
        let [first, second] = [condition(&mut rng), condition(&mut rng)];
        sheet += &format!("\n// Event {id}\n+ {first}\n+ {second}\n    - {}\n", action(&mut rng));
    }
    sheet
}

fn object(id: usize) -> String {
    if id == 0 { "\"Hero\"".into() } else { format!("\"Thing{}{id}\"", "s".repeat(id % 11)) }
}

fn place(rng: &mut Rng) -> String {
    let id = rng.usize(..OBJECTS);
    match rng.u8(..10) {
        0 => "score".into(),
        1..4 => format!("g{}{id}", "x".repeat(id % 9)),
        4 | 5 => format!("X position({})", object(id)),
        _ => format!("{}({})", VALUES[rng.usize(..VALUES.len())], object(id)),
    }
}

fn expression(rng: &mut Rng) -> String {
    let number = rng.u16(..) >> rng.u8(..16);
    match rng.u8(..5) {
        0 => number.to_string(),
        1 => place(rng),
        2 => format!("{} + {number}", place(rng)),
        3 => format!("{number} * {}", place(rng)),
        _ => format!("min({}, {number})", place(rng)),
    }
}

fn condition(rng: &mut Rng) -> String {
    let [one, other] = [(); 2].map(|()| object(rng.usize(..OBJECTS)));
    match rng.u8(..6) {
        0 => format!("{one} overlapping {other}"),
        1 => format!("{one} overlapping backdrop at offset 0, {}", expression(rng)),
        _ => format!("{} > {}", place(rng), expression(rng)),
    }
}

fn action(rng: &mut Rng) -> String {
    match rng.u8(..5) {
        0 => format!("create {} at {}, 0", object(rng.usize(..OBJECTS)), expression(rng)),
        1 | 2 => format!("add {} to {}", expression(rng), place(rng)),
        _ => format!("set {} to {}", place(rng), expression(rng)),
    }
}

/// The text of the first event, from its title on.
fn first_event(sheet: &str) -> &str {
    &sheet[sheet.find("// Event 0\n").unwrap()..sheet.find("// Event 1\n").unwrap()]
}

/// Milliseconds to compile `after` and drop the result for `before`, by a compiler that has seen only that.
fn time(before: &str, after: &str, is_valid: bool) -> f64 {
    let (path, mut compiler) = (Path::new("game.sheet"), Compiler::default());
    let [before, after] = [before, after].map(|sheet| InMemory::default().with(path, sheet));
    let old = compiler.compile(path, &before).unwrap();
    let clock = ProcessTime::now();
    let new = compiler.compile(path, &after).unwrap();
    drop(old);
    let elapsed = clock.elapsed();
    assert_eq!(new.program.is_some(), is_valid, "{:?}", new.diagnostics.first());
    elapsed.as_secs_f64() * 1e3
}

fn median(before: &str, after: &str, is_valid: bool) -> f64 {
    let mut times: Vec<_> = (0..ROUNDS).map(|_| time(before, after, is_valid)).collect();
    times.sort_by(f64::total_cmp);
    times[ROUNDS / 2]
}

fn main() {
    type Edit = fn(&str) -> String;
    let edits: [(&str, Edit, bool); 11] = [
        ("Switch an event off", |sheet| sheet.replacen("// Event 0\n", "// Event 0\n+ never\n", 1), true),
        ("Insert an event", |sheet| sheet.replacen("// Event 0\n", "+ score > 1\n- log 2\n// Event 0\n", 1), true),
        ("Move an event", |sheet| sheet.replacen(first_event(sheet), "", 1) + first_event(sheet), true),
        ("Delete an event", |sheet| sheet.replacen(first_event(sheet), "", 1), true),
        ("Edit a clause", |sheet| sheet.replacen(" > ", " <= 7 + ", 1), true),
        ("Mistype a clause", |sheet| sheet.replacen(" overlapping ", " ovrlapping ", 1), false),
        ("Add a value", |sheet| sheet.replacen("value hp\n", "value mana\nvalue hp\n", 1), true),
        ("Add an object", |sheet| format!("object \"New\" 8 x 8\nend object\n{sheet}"), true),
        ("Rename an object", |sheet| sheet.replace("\"Hero\"", "\"The heroine\""), true),
        ("Rename a global", |sheet| sheet.replace("score", "points won"), true),
        ("Remove a global in use", |sheet| sheet.replacen("global score\n", "", 1), false),
    ];
    let games = [alike(), varied()];
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with("--")).unwrap_or_default();
    println!("| {EVENTS} events, ms | Alike | Varied |\n| --- | --- | --- |");
    if "First compile".contains(&wanted) {
        let [alike, varied] = games.each_ref().map(|sheet| median("", sheet, true));
        println!("| First compile | {alike:.1} | {varied:.1} |");
    }
    for (name, edit, is_valid) in edits.into_iter().filter(|edit| edit.0.contains(&wanted)) {
        let [alike, varied] = games.each_ref().map(|sheet| median(sheet, &edit(sheet), is_valid));
        println!("| {name} | {alike:.1} | {varied:.1} |");
    }
}
