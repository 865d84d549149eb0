//! Past each limit comes an error that names it and the line. Just within it, a sheet runs.

use crate::{fastloop, load};
use fastloop_host::InMemory;
use fastloop_program::LevelId;
use fastloop_runtime::{Input, World};
use fastloop_session::Loaded;
use std::path::Path;

fn first_frame(sheet: &str) -> Result<(), String> {
    let loaded = load(sheet).map_err(|problem| problem.to_string())?;
    let mut world = World::new(loaded.game.clone(), LevelId::FIRST, 0);
    world.run_frame(Input::default()).map_err(|fault| loaded.problem(fault, &world).to_string())
}

#[track_caller]
fn check(sheet: &str, line: usize, limit: &str) {
    let message = first_frame(sheet).expect_err("it should be refused");
    assert!(message.contains(limit) && message.contains(&format!("game.sheet:{line}:")), "{message}");
}

#[test]
fn brackets() {
    let sheet = |depth: usize| format!("global a\n+ always\n- set a to {}1{}", "(".repeat(depth), ")".repeat(depth));
    first_frame(&sheet(100)).unwrap();
    check(&sheet(101), 3, "limit of 100");
    check(&sheet(1_000_000), 3, "limit of 100");
}

#[test]
fn tokens() {
    for (start, each) in [("1", " + a"), ("2", " ^ a"), ("1", " * a"), ("1 + ", "- - ")] {
        let sheet = |terms: usize| {
            format!(
                "global a\n+ always\n- set a to {start}{}{}",
                each.repeat(terms),
                if start.len() > 1 { "a" } else { "" }
            )
        };
        first_frame(&sheet(497)).unwrap();
        check(&sheet(499), 3, "limit of 1,000 tokens");
    }
}

#[test]
fn children_and_groups() {
    let children =
        |depth: usize| (1..=depth + 1).map(|marks| format!("{} always\n", "+".repeat(marks))).collect::<String>();
    first_frame(&children(100)).unwrap();
    check(&children(101), 102, "limit of 100");
    let groups = |depth: usize| {
        (0..depth).map(|id| format!("group \"{id}\"\n")).collect::<String>() + &"end group\n".repeat(depth)
    };
    first_frame(&groups(100)).unwrap();
    check(&groups(101), 101, "limit of 100");
}

#[test]
fn includes() {
    let open = |depth: usize| {
        let chain = (0..depth).fold(InMemory::default(), |files, id| {
            files.with(format!("{id}.sheet"), format!("include \"{}.sheet\"", id + 1))
        });
        Loaded::open(Path::new("0.sheet"), &chain.with(format!("{depth}.sheet"), "")).map(|_| ())
    };
    open(100).unwrap();
    assert!(open(101).unwrap_err().to_string().contains("limit of 100"));
    check("\ninclude \"game.sheet\"", 2, "cycle");
}

#[test]
fn loops_and_calls() {
    let sheet = |depth: usize| {
        format!("+ always\n- call \"f\" with 1\n+ on call \"f\" with n\n+ n < {depth}\n- call \"f\" with n + 1")
    };
    first_frame(&sheet(1000)).unwrap();
    check(&sheet(1001), 5, "limit of 1,000");
    check(
        "+ always\n- start fastloop(\"a\") 1 times\n+ on loop \"a\"\n- start fastloop(\"a\") 1 times",
        4,
        "limit of 1,000",
    );
}

#[test]
fn work() {
    let crowd = "object \"A\" 4 x 4\nend object\n+ repeat 3000 times\n- create \"A\" at 0, 0\n";
    for (sheet, line) in [
        ("+ always\n- start fastloop(\"a\") -1 times".to_owned(), 2),
        ("\n+ while always\n- do nothing".to_owned(), 2),
        (format!("{crowd}+ X(\"A\") = 0\n+ repeat 9999 times\n- add 0 to X(\"A\")"), 6),
        (format!("{crowd}+ \"A\" collides with \"A\"\n- do nothing"), 5),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("game.sheet"), sheet).unwrap();
        let run = fastloop().arg("run").arg(folder.path()).args(["--work-limit", "1000000"]).assert().code(1);
        let message = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(
            message.contains("work limit of 1000000") && message.contains(&format!("game.sheet:{line}:")),
            "{message}"
        );
    }
}

#[test]
fn a_heap_of_instances_does_not_cost_its_number_squared() {
    first_frame("object \"A\" 4 x 4\nend object\n+ repeat 30000 times\n- create \"A\" at 0, 0\n+ \"A\" overlapping \"A\"\n- do nothing").unwrap();
}

#[test]
fn instances_and_placed_backdrops() {
    let sheet =
        |count: usize| format!("object \"A\" 1 x 1\nend object\n+ repeat {count} times\n- create \"A\" at 0, 0");
    first_frame(&sheet(1_000_000)).unwrap();
    check(&sheet(1_000_001), 4, "1 million instances");
    let keys = "key # \"B\"\n".repeat(1000);
    check(
        &format!(
            "backdrop \"B\" 1 x 1\nend backdrop\nlevel \"L\"\ngrid 1 x 1\n|{}|\n{keys}end level",
            "#".repeat(1001)
        ),
        5,
        "1 million placed backdrops",
    );
}

#[test]
fn sizes() {
    first_frame("object \"A\" 8192 x 8192\nend object\nlevel \"L\"\nsize 1000000 x 1000000\nend level").unwrap();
    check("object \"A\" 8193 x 1\nend object", 1, "8,192 pixels");
    check("object \"A\"\nink a #ffffff\nscale 5000\n|aa|\nend object", 3, "8,192 pixels");
    check("level \"L\"\nsize 1 x 1000001\nend level", 2, "1 million pixels");
    check(
        "backdrop \"B\" 1 x 1\nend backdrop\nlevel \"L\"\nplace \"B\" at 0, 0 size 1000001 x 1\nend level",
        4,
        "1 million pixels",
    );
    let message = first_frame(&" ".repeat((16 << 20) + 1)).unwrap_err();
    assert!(message.contains("limit of 16 MiB"), "{message}");
}

#[test]
fn text_and_memory() {
    let doubled = |times: usize| format!("global t = \"x\"\n+ repeat {times} times\n- set t to t + t\n");
    first_frame(&doubled(20)).unwrap();
    check(&doubled(21), 3, "1 MiB");
    check(
        &(doubled(20)
            + "object \"A\" 1 x 1\nend object\n+ repeat 2000 times\n- create \"A\" at 0, 0\n- set text(\"A\") to t"),
        8,
        "memory limit of 1 GiB",
    );
}

#[test]
fn a_ring_of_attachments() {
    let objects = ["A", "B", "C"].map(|name| format!("object \"{name}\" 1 x 1\nend object\n")).concat();
    let made = ["A", "B", "C"].map(|name| format!("- create \"{name}\" at 0, 0\n")).concat();
    let chain = format!("{objects}+ always\n{made}- attach \"A\" to \"B\"\n- attach \"B\" to \"C\"\n");
    first_frame(&format!("{chain}- detach \"A\"\n- attach \"C\" to \"A\"")).unwrap();
    check(&format!("{chain}- attach \"C\" to \"A\""), 13, "ring of attachments");
}

#[test]
fn cells_of_a_path() {
    let sheet =
        |width: i32| format!("level \"L\"\nsize {width} x 2000\nend level\n+ always\n- log path length(0, 0, 9, 9, 2)");
    first_frame(&sheet(2000)).unwrap();
    check(&sheet(2001), 5, "limit of 1 million");
}
