//! Each workload beside the same work written by hand: `cargo bench --bench compare [WORKLOAD…]`.
//!
//! Each contestant is given enough frames to last half a second, warming up and compiling included. They take turns, and
//! the lowest time of each counts. Every run's checksum must be fastloop's after as many frames.

use cpu_time::ProcessTime;
use fastloop_host::Disk;
use fastloop_program::{Control, LevelId, Program, Value};
use fastloop_runtime::{Game, Input, Scope, World};
use fastloop_session::{Options, Session};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

const ROUNDS: usize = 3;
const LEAST_MICROSECONDS: f64 = 500_000.0;
/// Frames are this many times a power of two.
const FEWEST_FRAMES: u32 = 75;

/// The file, and what its checksum is made of.
const WORKLOADS: &[(&str, &[&str])] = &[
    ("runner.replay", &["X position(\"Player Body\")", "Y position(\"Player Body\")", "sum"]),
    ("walkers.sheet", &["sum X", "sum Y", "sum turns"]),
    ("fallers.sheet", &["sum Y", "sum hits"]),
    ("bullets.sheet", &["sum hits", "sum X"]),
    ("swarm.sheet", &["sum X", "sum Y"]),
    ("loop.sheet", &["a", "b", "c"]),
    ("branches.sheet", &["start", "steps", "highest"]),
    ("life.sheet", &["living", "total"]),
    ("words.sheet", &["letters", "found"]),
    ("barrage.sheet", &["hits", "count(\"Shot\")"]),
    ("crowd.sheet", &["X position(\"Runner\")", "Y position(\"Runner\")"]),
];

enum Contestant {
    Ours {
        is_native: bool,
    },
    /// The player's WebAssembly.
    Web(PathBuf),
    /// Commands, of which the first that has the workload is used.
    Peer(Vec<Vec<PathBuf>>),
}

struct Workload {
    name: &'static str,
    watches: &'static [&'static str],
    session: Session,
    inputs: Vec<Input>,
    /// fastloop's world after so many frames.
    results: HashMap<u32, World>,
}

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(path)
}

fn contestants(scratch: &Path) -> Vec<(&'static str, Contestant)> {
    let has = |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
    let mut all = vec![("fastloop", Contestant::Ours { is_native: true })];
    let rust = scratch.join("native");
    if has(Command::new("rustc").arg("-O").arg(here("peers/native.rs")).arg("-o").arg(&rust)) {
        all.push(("Rust", Contestant::Peer(vec![vec![rust]])));
    }
    for (name, program) in [("LuaJIT", "luajit"), ("Lua 5.4", "lua5.4")] {
        if has(Command::new(program).arg("-v")) {
            let commands = ["peers/peer.lua", "peers/movement.lua"].map(|script| vec![program.into(), here(script)]);
            all.push((name, Contestant::Peer(commands.into())));
        }
    }
    if here("peers/gdevelop/node_modules").exists() {
        all.push(("GDevelop", Contestant::Peer(vec![vec!["node".into(), here("peers/gdevelop/bench.js")]])));
    }
    all.push(("Interpreter", Contestant::Ours { is_native: false }));
    if let Some(player) = std::env::var_os("FASTLOOP_PLAYER") {
        all.push(("Web player", Contestant::Web(player.into())));
    }
    all
}

/// Microseconds a frame and the checksum, or `None` if it fails.
fn timed(command: &mut Command) -> Option<(f64, String)> {
    let line = String::from_utf8(command.output().ok()?.stdout).ok()?;
    let mut words = line.split_whitespace().skip(1);
    Some((words.next()?.parse().ok()?, words.next()?.to_owned()))
}

impl Workload {
    fn open(file: &'static str, watches: &'static [&'static str]) -> Workload {
        let session = Session::open(&here("sheets").join(file), &Options::default(), &Disk)
            .unwrap_or_else(|problem| panic!("{problem}"));
        let (mut world, mut playback, mut inputs) = (session.start(), session.playback(false), Vec::new());
        while let Some(input) = playback.next_checked_input(&mut world).unwrap() {
            inputs.push(input);
        }
        inputs.resize(inputs.len().max(1), Input::default());
        Workload { name: file.split('.').next().unwrap(), watches, session, inputs, results: HashMap::new() }
    }

    fn program(&self, frames: u32) -> Program {
        let mut program = self.session.loaded.program().clone();
        if let Some(last_frame) = program.globals.iter_mut().find(|global| global.name == "last frame") {
            last_frame.start = Value::Whole(frames as i32);
        }
        program
    }

    /// The first frame is set-up, and is not timed. The time is that of all threads.
    fn run_ours(&self, frames: u32, is_native: bool) -> (f64, World) {
        let game = Game::new(Arc::new(self.program(frames)));
        if is_native {
            fastloop_native::accelerate(&game);
        }
        let mut world = World::new(game, LevelId::FIRST, 0);
        world.run_frame(self.inputs[0]).unwrap();
        let start = ProcessTime::now();
        for &input in self.inputs.iter().cycle().take(frames as usize).skip(1) {
            world.run_frame(input).unwrap();
        }
        (start.elapsed().as_secs_f64() * 1e6 / f64::from(frames - 1), world)
    }

    fn result(&mut self, frames: u32) -> World {
        if !self.results.contains_key(&frames) {
            self.results.insert(frames, self.run_ours(frames, true).1);
        }
        self.results[&frames].clone()
    }

    fn checksum(&mut self, frames: u32) -> String {
        let mut world = self.result(frames);
        let value = |watch: &&str| {
            let probe = self.session.loaded.typed("watch", watch, |loaded, text| loaded.watch(text, None)).unwrap();
            world.evaluate(&probe, Scope::Fresh).unwrap().to_string()
        };
        self.watches.iter().map(value).collect::<Vec<_>>().join(",")
    }

    fn run_on_web(&mut self, player: &Path, frames: u32, scratch: &Path) -> f64 {
        let [program, inputs, state] = ["program", "inputs.json", "state"].map(|name| scratch.join(name));
        std::fs::write(&program, fastloop_player::shipped::encode(&self.program(frames), &[])).unwrap();
        let numbers = |input: &Input| {
            Vec::from_iter(
                (0..)
                    .zip(Control::all())
                    .filter(|&(_, it)| input.held.contains(it))
                    .map(|(number, _): (u32, _)| number),
            )
        };
        std::fs::write(&inputs, format!("{:?}", Vec::from_iter(self.inputs.iter().map(numbers)))).unwrap();
        let mut node = Command::new("node");
        let (time, _) =
            timed(node.arg(here("peers/web.js")).args([player, &program, &inputs]).arg(frames.to_string()).arg(&state))
                .expect("Node runs a player that was built from this source");
        assert!(
            std::fs::read_to_string(state).unwrap() == format!("{:?}", self.result(frames)),
            "{} ends otherwise on the web",
            self.name
        );
        time
    }

    /// Microseconds of CPU a frame; `None` if the contestant lacks this workload.
    fn run(&mut self, contestant: &Contestant, frames: u32, scratch: &Path) -> Option<f64> {
        match contestant {
            Contestant::Ours { is_native } => {
                let (time, world) = self.run_ours(frames, *is_native);
                if *is_native {
                    self.results.entry(frames).or_insert_with(|| world.clone());
                }
                assert!(world == self.result(frames), "{} ends in two ways", self.name);
                Some(time)
            }
            Contestant::Web(player) => Some(self.run_on_web(player, frames, scratch)),
            Contestant::Peer(commands) => {
                let run = |words: &Vec<PathBuf>| {
                    timed(Command::new(&words[0]).args(&words[1..]).arg(self.name).arg(frames.to_string()))
                };
                let (time, checksum) = commands.iter().find_map(run)?;
                assert_eq!(checksum, self.checksum(frames), "the checksums of {} after {frames} frames", self.name);
                Some(time)
            }
        }
    }

    /// One that lasts long enough. `frames` is raised until it does.
    fn long_run(&mut self, contestant: &Contestant, frames: &mut u32, scratch: &Path) -> Option<f64> {
        loop {
            let time = self.run(contestant, *frames, scratch)?;
            let shortfall = LEAST_MICROSECONDS / (time * f64::from(*frames));
            if shortfall <= 1.0 {
                return Some(time);
            }
            *frames *= (shortfall.ceil() as u32).min(16).next_power_of_two();
        }
    }
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let scratch = tempfile::tempdir().unwrap();
    let contestants = contestants(scratch.path());
    println!("Microseconds of CPU a frame. In brackets, how many times as fast fastloop is.\n");
    println!("| Workload |{}", contestants.iter().map(|(name, _)| format!(" {name} |")).collect::<String>());
    println!("{}|", "| --- ".repeat(contestants.len() + 1));
    for &(file, watches) in WORKLOADS {
        if !wanted.is_empty() && !wanted.iter().any(|wanted| file.split('.').next() == Some(wanted)) {
            continue;
        }
        let mut workload = Workload::open(file, watches);
        let mut bests = vec![(FEWEST_FRAMES, f64::INFINITY); contestants.len()];
        for _ in 0..ROUNDS {
            for ((_, contestant), (frames, best)) in contestants.iter().zip(&mut bests) {
                *best = best.min(workload.long_run(contestant, frames, scratch.path()).unwrap_or(f64::INFINITY));
            }
        }
        let ours = bests[0].1;
        let shown = |time: f64| format!("{time:.*}", if time < 10.0 { 2 } else { usize::from(time < 100.0) });
        let cell = |&(_, time): &(u32, f64)| {
            if time.is_finite() { format!(" {} ({:.2}) |", shown(time), time / ours) } else { " |".to_owned() }
        };
        println!("| `{}` | {} |{}", workload.name, shown(ours), bests[1..].iter().map(cell).collect::<String>());
    }
}
