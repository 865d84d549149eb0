//! Sheets and replays as they are really saved and typed.

use crate::{load, played};
use fastloop_session::replay::Replay;
use fastloop_testkit::{damaged, random_sheet};
use std::path::Path;

const REPLAY: &str = "seed 3\nnever g0 < -9999 and \"A\" overlapping backdrop\nhold right, fire 1 for 2\nset g1 to -4\n\
                      mouse at 3, 4\ntap key \"Z\"\nwait until g2 - 1 > 0 within 3\nexpect v(\"A\") = 0\n";

const CHANGES: [fn(&str) -> String; 5] = [
    |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
    |text| text.replace("    ", "\t").trim_end().to_owned(),
    |text| text.replace(" - ", "\u{a0}-\u{a0}").replace(" to ", "\u{a0}to\u{a0}"),
    |text| text.replace("(\"A\")", "(“A”)").replace("\"B\"", "“B”"),
    |text| text.replace(" - ", " – ").replace("\n- ", "\n– ").replace("set ", "SET ").replace("\"A\"", "\"a\""),
];

#[test]
fn an_untidy_sheet_runs_as_the_clean_one_does() {
    for seed in 0..10 {
        let sheet = random_sheet(seed);
        for (index, change) in CHANGES.iter().enumerate() {
            assert!(played(&change(&sheet), seed, 4) == played(&sheet, seed, 4), "seed {seed}, change {index}");
        }
    }
}

#[test]
fn an_untidy_replay_is_read() {
    let game = load(&random_sheet(0)).unwrap();
    for change in CHANGES {
        assert_eq!(Replay::parse(Path::new("a.replay"), change(REPLAY)).errors(&game, true), []);
    }
}

#[test]
fn a_decimal_comma_is_named() {
    for sheet in ["global g = 1,5", "global g\n+ always\n- add 0,5 to g", "global g\n+ g > 2,25\n- log g"] {
        let message = load(sheet).err().unwrap().to_string();
        assert!(message.contains("comma"), "{message}");
    }
}

#[test]
fn a_damaged_sheet_loads_or_is_refused_at_a_line() {
    let refusals: Vec<_> = (0..200).filter_map(|seed| load(&damaged(&random_sheet(seed), seed)).err()).collect();
    assert!(refusals.len() > 100);
    refusals.iter().for_each(|problem| assert!(problem.to_string().contains("game.sheet:"), "{problem}"));
}

#[test]
fn a_damaged_replay_is_read_or_refused_at_a_line() {
    let game = load(&random_sheet(0)).unwrap();
    let mut refusals = 0;
    for seed in 0..500 {
        let replay = Replay::parse(Path::new("a.replay"), damaged(REPLAY, seed));
        for error in replay.errors(&game, true) {
            assert!(error.render(&replay.sources).contains("a.replay:"));
            refusals += 1;
        }
    }
    assert!(refusals > 250);
}
