//! How time and memory grow with a game, and what drawing costs: `cargo bench --bench growth [WORDS]`.

use cpu_time::ProcessTime;
use fastloop_host::InMemory;
use fastloop_program::LevelId;
use fastloop_render::{Picture, Renderer};
use fastloop_runtime::{Input, World};
use fastloop_session::Loaded;
use std::path::Path;

const ROUNDS: usize = 5;
const FRAMES: usize = 20;

/// Spread over an area that grows with their number, so that each has as many neighbours.
fn scattered(object: &str, count: usize) -> String {
    let side = (count as f64).sqrt() as usize * 40;
    format!(
        "object \"{object}\" 8 x 8\nshape circle\nvalue hits\nend object
        + start of level\n+ repeat {count} times\n- create \"{object}\" at random({side}), random({side})
        + always\n- add id(\"{object}\") mod 5 - 2 to X position(\"{object}\")\n"
    )
}

fn overlapping(count: usize) -> String {
    scattered("A", count) + &scattered("B", count) + "+ \"A\" overlapping \"B\"\n- add 1 to hits(\"B\")"
}

fn overlapping_one_by_one(count: usize) -> String {
    scattered("A", count)
        + "+ for each \"A\"\n- add 1 to Y position(\"A\")\n++ \"A\" overlapping another \"A\"\n-- add 1 to hits(\"A\")"
}

fn touching_colour(count: usize) -> String {
    scattered("A", count)
        + &scattered("B", count).replace("shape", "colour #ff0000\nshape")
        + "+ \"A\" touching colour #ff0000\n- add 1 to hits(\"A\")"
}

fn backdrops(count: usize) -> String {
    let row = format!("|{}|\n", "#.".repeat(500));
    let level = format!(
        "backdrop \"Block\" 16 x 16\nend backdrop\nlevel \"L\"\ngrid 16 x 16\nkey # \"Block\"\n{}end level\n",
        row.repeat(count / 500)
    );
    level + &scattered("A", 1000) + "+ \"A\" overlapping backdrop\n- add 1 to hits(\"A\")"
}

fn area(square_kilopixels: usize) -> String {
    let side = ((square_kilopixels as f64).sqrt() * 1000.0) as usize;
    let level = format!(
        "backdrop \"Hill\" 16 x 16\nshape slope up\nend backdrop\nlevel \"L\"\nsize {side} x {side}\nplace \"Hill\" at 0, 0 size {side} x {side}\nend level\n"
    );
    level
        + &scattered("A", 1000)
        + &format!("+ \"A\" overlapping backdrop at offset {0}, {0}\n- centre view on {0}, {0}", side / 2 - 600)
}

fn events(count: usize) -> String {
    let event = |id: usize| {
        format!(
            "\n// Event {id}\n+ hits(\"A\") + {id} > score\n+ NEGATE: \"A\" overlapping backdrop at offset 0, {id}\n    - set score to (score + {id}) mod 1000\n"
        )
    };
    format!("global score\n{}{}", scattered("A", 1), (0..count).map(event).collect::<String>())
}

/// In pairs that overlap.
fn family(count: usize) -> String {
    let mut sheet = "family \"All\"\nvalue hits\nend family\n".to_owned();
    let mut places = String::new();
    for id in 0..count {
        sheet += &format!("object \"A{id}\" 8 x 8\nin family \"All\"\nend object\n");
        places += &format!("place \"A{id}\" at {}, {}\n", id / 2 % 50 * 20, id / 100 * 20);
    }
    sheet + &format!("level \"L\"\n{places}end level\n+ \"All\" overlapping \"All\"\n- add 1 to hits(\"All\")")
}

fn named_backdrops(count: usize) -> String {
    let mut sheet = scattered("A", 1);
    let mut places = String::new();
    for id in 0..count {
        sheet += &format!("backdrop \"B{id}\" 16 x 16\nend backdrop\n");
        sheet += &format!("+ \"A\" overlapping \"B{id}\"\n- add 1 to hits(\"A\")\n");
        places += &format!("place \"B{id}\" at {}, {}\n", id % 100 * 16, id / 100 * 16);
    }
    sheet + &format!("level \"L\"\n{places}end level")
}

fn animations(count: usize) -> String {
    let mut declared = String::new();
    let mut events = String::new();
    for id in 0..count {
        declared += &format!("animation \"N{id}\"\n|aa|a.|\n");
        events += &format!("+ always\n- play animation \"N{id}\" on \"A\"\n");
    }
    format!("object \"A\"\nink a #ffffff\n{declared}end object\nlevel \"L\"\nplace \"A\" at 0, 0\nend level\n{events}")
}

/// Through a maze of 100 x 100 cells, toward a goal that is in another cell on every frame.
fn chasers(count: usize) -> String {
    let row =
        |y: usize| (0..100).map(|x| if x % 4 == 3 && (y + x * 7) % 25 > 1 { '#' } else { '.' }).collect::<String>();
    let rows: String = (0..100).map(|y| format!("|{}|\n", row(y))).collect();
    format!(
        "include \"chase.sheet\"\nbackdrop \"Wall\" 16 x 16\nend backdrop
        object \"Hero\" 12 x 12\nin family \"Chased\"\nend object
        object \"Ghost\" 12 x 12\nin family \"Chaser\"\nvalue chase speed = 20\nend object
        level \"L\"\ngrid 16 x 16\nkey # \"Wall\"\n{rows}place \"Hero\" at 2, 2\nend level
        + start of level\n+ repeat {count} times\n- create \"Ghost\" at random(25) * 64, random(100) * 16
        + always\n- set Y position(\"Hero\") to frame mod 100 * 16"
    )
}

fn on_screen(count: usize) -> String {
    scattered("A", count).replace(&format!("random({})", (count as f64).sqrt() as usize * 40), "random(480)")
}

/// Milliseconds to load and run the first frame, to run a later one, and to draw one.
fn times(sheet: &str) -> [f64; 3] {
    let mut clock = ProcessTime::now();
    let mut lap =
        |frames: usize| std::mem::replace(&mut clock, ProcessTime::now()).elapsed().as_secs_f64() * 1e3 / frames as f64;
    let files = InMemory::default()
        .with("game.sheet", sheet)
        .with("chase.sheet", include_str!("../sheets/chase.sheet"))
        .with("bodies.sheet", include_str!("../sheets/bodies.sheet"));
    let loaded = Loaded::open(Path::new("game.sheet"), &files).unwrap_or_else(|problem| panic!("{problem}"));
    let mut world = World::new(loaded.game.clone(), LevelId::FIRST, 0);
    world.run_frame(Input::default()).unwrap();
    let load = lap(1);
    (0..FRAMES).for_each(|_| world.run_frame(Input::default()).unwrap());
    let frame = lap(FRAMES);
    let (mut renderer, mut picture) = (Renderer::default(), Picture::default());
    (0..FRAMES).for_each(|_| renderer.draw_screen(&world, &mut picture));
    [load, frame, lap(FRAMES)]
}

fn main() {
    // The interpreter is the slower, and is all that the web has.
    fastloop_native::switch_off();
    type Sheet = fn(usize) -> String;
    let games: [(&str, Sheet, usize); 11] = [
        ("instances on the screen", on_screen, 1000),
        ("instances on each side of an overlap", overlapping, 5000),
        ("instances testing overlap one by one", overlapping_one_by_one, 1000),
        ("instances on each side of a colour test", touching_colour, 1000),
        ("members of \"Chaser\" in a maze", chasers, 200),
        ("backdrops", backdrops, 100_000),
        ("million pixels of level", area, 100_000),
        ("events", events, 1000),
        ("objects in a family that overlaps itself", family, 1000),
        ("named backdrops, each tested", named_backdrops, 1000),
        ("animations of one object, each played", animations, 1000),
    ];
    println!("| Game | Load, ms | Frame, ms | Draw, ms | Peak MiB |\n| --- | --- | --- | --- | --- |");
    for (what, sheet, small) in games {
        if std::env::args().skip(1).any(|filter| !filter.starts_with('-') && !what.contains(&filter)) {
            continue;
        }
        for size in [small, small * 10] {
            let (sheet, mut best) = (sheet(size), [f64::INFINITY; 3]);
            let memory = allocation_counter::measure(|| _ = times(&sheet)).bytes_max as f64 / f64::from(1 << 20);
            (0..ROUNDS)
                .for_each(|_| best.iter_mut().zip(times(&sheet)).for_each(|(best, time)| *best = best.min(time)));
            println!("| {size} {what} | {:.1} | {:.3} | {:.2} | {memory:.1} |", best[0], best[1], best[2]);
        }
    }
}
