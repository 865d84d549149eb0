//! Whether work is charged for the time that it takes: `cargo bench --bench work [WORD…]`.
//!
//! Each row is one clause in a loop without end, and says how long the default limit takes to stop it.
//! `--write FOLDER` saves the sheets, to try them on another build.

use cpu_time::ProcessTime;
use fastloop_host::InMemory;
use fastloop_program::limits::WORK_PER_FRAME;
use fastloop_program::{BuiltIn, LevelId};
use fastloop_runtime::{Fault, Input, Limit, Progress, Until, Watch, World};
use fastloop_session::Loaded;
use std::collections::BTreeSet;
use std::path::Path;

/// The work that is timed. It is scaled up to the default limit.
const SAMPLE: u64 = WORK_PER_FRAME / 20;
const ROUNDS: usize = 3;
const PROMISED_SECONDS: f64 = 2.0;
const WORLD: &str = include_str!("sheets/work.sheet");
const CLAUSES: &str = include_str!("sheets/work-clauses.txt");

/// The members of the family "Kinds", each with one instance.
fn many_kinds() -> String {
    let mut text = String::new();
    for kind in 0..100 {
        text += &format!("object \"K{kind}\" 4 x 4\nin family \"Kinds\"\nend object\n");
        text += &format!("+ start of level\n- create \"K{kind}\" at {}, 3000\n", kind * 10);
    }
    text
}

/// An object with many values, and an object and a backdrop with many corners.
fn large_declarations() -> String {
    let values: String = (0..200).map(|id| format!("value v{id}\nvalue t{id} = \"text\"\n")).collect();
    let corners: String = (0..900).map(|id| format!(" {},{}", id / 2, id % 2 * 450)).collect();
    format!(
        "object \"Laden\" 4 x 4\n{values}end object
        object \"Star\" 450 x 450\nshape polygon{corners}\nend object
        backdrop \"Saw\" 450 x 450\nshape polygon{corners}\nend backdrop\n"
    )
}

/// `clauses` has `;` between its lines.
fn sheet(clauses: &str) -> String {
    let body = clauses.replace(" ; ", "\n");
    let triggered = if body.starts_with("on ") { body } else { format!("on loop \"k\"\n{body}") };
    let declared = large_declarations() + &many_kinds();
    format!("{WORLD}{declared}+ frame = 2\n- start fastloop(\"k\") -1 times\n+ {triggered}\n")
}

fn load(sheet: &str) -> Loaded {
    let silence = include_bytes!("../examples/lantern/sounds/jump.wav");
    let files = InMemory::default().with("game.sheet", sheet).with("a.wav", &silence[..]);
    Loaded::open(Path::new("game.sheet"), &files).unwrap_or_else(|problem| panic!("{problem}"))
}

/// Runs the frame to its limit.
type Way = fn(&mut World) -> Result<Progress, Fault>;

fn played(world: &mut World) -> Result<Progress, Fault> {
    world.begin_unmarked_frame(Input::default());
    world.resume(Until::END)
}

/// As `why` runs it, counting every clause.
fn watched(world: &mut World) -> Result<Progress, Fault> {
    let mut watch = Watch::new(world.program());
    world.begin_frame(Input::default());
    world.resume_watched(Until::END, &mut watch, &mut ())
}

/// Seconds until the default limit would stop the frame, going by so much work, and which limit stopped it.
fn time_to_stop(loaded: &Loaded, way: Way, work: u64) -> (f64, Limit) {
    let mut world = World::new(loaded.game.clone(), LevelId::FIRST, 0);
    world.run_frame(Input::default()).expect("the first frame only sets things up");
    world.set_work_limit(work);
    let start = ProcessTime::now();
    let fault = way(&mut world).expect_err("the loop has no end");
    let share = if fault.limit == Limit::Work { world.work_done() as f64 / WORK_PER_FRAME as f64 } else { 1.0 };
    (start.elapsed().as_secs_f64() / share, fault.limit)
}

fn cell(loaded: &Loaded, way: Way) -> String {
    let samples = (0..ROUNDS).map(|_| time_to_stop(loaded, way, SAMPLE));
    let (mut seconds, mut limit) = samples.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are rounds");
    // A frame's first building of masks and ground is free, so a sample can overstate the whole.
    if seconds > PROMISED_SECONDS {
        (seconds, limit) = time_to_stop(loaded, way, WORK_PER_FRAME);
    }
    if limit == Limit::Work { format!("{seconds:.2}") } else { format!("{seconds:.2} ({limit:?})") }
}

fn main() {
    // The interpreter is the slower, and is all that the web has.
    fastloop_native::switch_off();
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let rows: Vec<_> = CLAUSES.lines().filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
    if let [flag, folder] = &arguments[..]
        && flag == "--write"
    {
        for (number, clauses) in rows.iter().enumerate() {
            std::fs::write(Path::new(folder).join(format!("{number:03}.sheet")), sheet(clauses)).unwrap();
        }
        return;
    }

    let mut untried: BTreeSet<_> = BuiltIn::names().collect();
    println!("| In a loop without end | Seconds to stop | Under `why` |\n| --- | --- | --- |");
    for clauses in rows {
        if !arguments.is_empty() && !arguments.iter().any(|word| clauses.contains(word)) {
            continue;
        }
        let loaded = load(&sheet(clauses));
        for built_in in &loaded.program().code.built_ins {
            untried.remove(built_in.name());
        }
        println!("| `{clauses}` | {} | {} |", cell(&loaded, played), cell(&loaded, watched));
    }
    if arguments.is_empty() {
        println!("\nBuilt-ins that no row calls: {untried:?}");
    }
}
