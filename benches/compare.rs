//! Each workload beside the same work written by hand: `cargo bench --bench compare [WORKLOAD…]`.
//!
//! Every peer that is installed runs in turn, several times, and the lowest time of each counts.

use cpu_time::ProcessTime;
use fastloop_host::Disk;
use fastloop_runtime::{Input, Scope};

use fastloop_session::{Options, Session};
use std::path::{Path, PathBuf};
use std::process::Command;

const ROUNDS: usize = 7;

struct Workload {
    file: &'static str,
    frames: usize,
    watches: &'static [&'static str],
    /// Where there are no peers, the time is the machine's own, and its tests vouch for the result.
    checksum: Option<&'static str>,
}

#[rustfmt::skip]
const WORKLOADS: &[Workload] = &[
    Workload { file: "loop.sheet", frames: 600, watches: &["a", "b", "c"], checksum: Some("604,24068,3949") },
    Workload { file: "swarm.sheet", frames: 600, watches: &["sum X", "sum Y"], checksum: Some("78232,382156") },
    Workload { file: "fallers.sheet", frames: 600, watches: &["sum Y", "sum hits"], checksum: Some("22706,12161") },
    Workload { file: "bullets.sheet", frames: 600, watches: &["sum hits", "sum X"], checksum: Some("8948,1981372") },
    Workload { file: "barrage.sheet", frames: 600, watches: &["hits", "count(\"Shot\")"], checksum: Some("614,8990") },
    Workload { file: "tutorial.replay", frames: 30_000, watches: &[], checksum: None },
    Workload { file: "crowd.sheet", frames: 200, watches: &[], checksum: None },
];

struct Peer {
    name: &'static str,
    command: Vec<PathBuf>,
    rounds: usize,
}

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(path)
}

fn peers(scratch: &Path) -> Vec<Peer> {
    let native = scratch.join("native");
    let has = |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
    let mut peers = Vec::new();
    if has(Command::new("rustc").arg("-O").arg(here("peers/native.rs")).arg("-o").arg(&native)) {
        peers.push(Peer { name: "Rust", command: vec![native], rounds: ROUNDS });
    }
    for (name, program) in [("LuaJIT", "luajit"), ("Lua 5.4", "lua5.4")] {
        if has(Command::new(program).arg("-v")) {
            peers.push(Peer { name, command: vec![program.into(), here("peers/peer.lua")], rounds: ROUNDS });
        }
    }
    if here("peers/gdevelop/node_modules").exists() {
        peers.push(Peer { name: "GDevelop", command: vec!["node".into(), here("peers/gdevelop/bench.js")], rounds: 1 });
    }
    peers
}

/// Microseconds of CPU a frame and the checksum; `None` if the peer lacks this workload.
fn run_peer(peer: &Peer, workload: &str) -> Option<(f64, String)> {
    let output = Command::new(&peer.command[0]).args(&peer.command[1..]).arg(workload).output().ok()?;
    let line = String::from_utf8(output.stdout).ok()?;
    let mut words = line.split_whitespace().skip(1);
    Some((words.next()?.parse().ok()?, words.next()?.to_owned()))
}

/// The first frame is set-up, and is not timed.
fn run_ours(workload: &Workload) -> (f64, String) {
    let session = Session::open(&here("sheets").join(workload.file), &Options::default(), &Disk)
        .unwrap_or_else(|problem| panic!("{problem}"));
    let (mut world, mut playback, mut inputs) = (session.start(), session.playback(false), Vec::new());
    while let Some(input) = playback.next_checked_input(&mut world).unwrap() {
        inputs.push(input);
    }
    inputs.resize(inputs.len().max(1), Input::default());
    world.run_frame(inputs[0]).unwrap();
    let start = ProcessTime::now();
    inputs.iter().cycle().take(workload.frames).skip(1).for_each(|&input| world.run_frame(input).unwrap());
    let time = start.elapsed().as_secs_f64() * 1e6 / (workload.frames - 1) as f64;
    let value = |watch: &&str| {
        let probe = session.loaded.typed("watch", watch, |loaded, text| loaded.watch(text, None)).unwrap();
        world.evaluate(&probe, Scope::Fresh).unwrap().to_string()
    };
    (time, workload.watches.iter().map(value).collect::<Vec<_>>().join(","))
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let scratch = tempfile::tempdir().unwrap();
    let peers = peers(scratch.path());
    println!("Microseconds of CPU a frame. In brackets, how many times as fast fastloop is.\n");
    println!("| Workload | fastloop |{}", peers.iter().map(|peer| format!(" {} |", peer.name)).collect::<String>());
    println!("{}|", "| --- ".repeat(peers.len() + 2));
    for workload in WORKLOADS {
        let name = workload.file.split('.').next().unwrap();
        if !wanted.is_empty() && !wanted.iter().any(|wanted| wanted == name) {
            continue;
        }
        let mut best = vec![f64::INFINITY; peers.len() + 1];
        for round in 0..ROUNDS {
            let theirs = peers.iter().map(|peer| {
                (round < peer.rounds && workload.checksum.is_some()).then(|| run_peer(peer, name)).flatten()
            });
            for (best, run) in best.iter_mut().zip([Some(run_ours(workload))].into_iter().chain(theirs)) {
                let Some((time, checksum)) = run else { continue };
                assert!(workload.checksum.is_none_or(|right| right == checksum), "{name} gave the checksum {checksum}");
                *best = best.min(time);
            }
        }
        let cell = |time: &f64| {
            if time.is_finite() { format!(" {time:.1} ({:.2}) |", time / best[0]) } else { " |".to_owned() }
        };
        println!("| `{name}` | {:.1} |{}", best[0], best[1..].iter().map(cell).collect::<String>());
    }
}
