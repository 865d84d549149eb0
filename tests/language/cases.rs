//! The folders under `tests/cases`. Adding a case takes no Rust.

use crate::{fastloop, files_in};
use fastloop_compiler::compile;
use fastloop_host::{Disk, InMemory};
use fastloop_session::{Options, Session};
use std::fs::{read, read_to_string};

#[test]
fn every_replay_passes() {
    for replay in files_in("tests/cases", "replay") {
        if let Err(problem) = Session::open(&replay, &Options::default(), &Disk).and_then(|session| session.test()) {
            panic!("{}\n{problem}", replay.display());
        }
    }
}

/// The faulty line ends in `// error`, or in `// error: WORD` if the message must hold that word.
#[test]
fn each_faulty_sheet_gets_one_error_at_its_marked_line() {
    for path in files_in("tests/cases/errors", "sheet") {
        let text = read_to_string(&path).unwrap();
        let (before, after) = text.split_once(" // error").unwrap();
        let (word, rest) = after.split_once('\n').unwrap_or((after, ""));
        let compiled = compile(&path, &InMemory::default().with(&path, format!("{before}\n{rest}"))).unwrap();
        let errors: Vec<_> = compiled.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).collect();
        let lines: Vec<_> = errors.iter().map(|error| compiled.sources.line_number(error.span) as usize).collect();
        assert_eq!(lines, [before.split('\n').count()], "{}", path.display());
        let message = format!("{} {}", errors[0].message, errors[0].help).to_lowercase();
        assert!(message.contains(&word.trim_start_matches(':').trim().to_lowercase()), "{}: {message}", path.display());
    }
}

#[test]
fn the_tutorial_runs_as_its_traces_say() {
    for trace in files_in("tests/cases/tutorial", "csv") {
        let header = csv::Reader::from_path(&trace).unwrap().headers().unwrap().clone();
        let watches = header.iter().skip(1).flat_map(|column| ["--watch", column]);
        fastloop()
            .arg("run")
            .arg(trace.with_extension("replay"))
            .args(watches)
            .assert()
            .success()
            .stdout(read(&trace).unwrap());
    }
}

#[test]
fn files_as_other_programs_save_them_run_the_same() {
    let changes: [fn(&str) -> String; 6] = [
        |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\r").trim_end().to_owned(),
        |text| text.replace("    ", "\t"),
        |text| text.replace(' ', "\u{A0}"),
        |text| text.replace(" \"", " “").replace("(\"", "(“").replace('"', "”"),
        |text| text.replace(" - ", " – ").replace(" -1", " −1"),
    ];
    for replay in files_in("tests/cases/full", "replay") {
        for (at, change) in changes.iter().enumerate() {
            let pair = [replay.clone(), replay.with_extension("sheet")];
            let files = pair
                .iter()
                .fold(InMemory::default(), |files, path| files.with(path, change(&read_to_string(path).unwrap())));
            if let Err(problem) = Session::open(&replay, &Options::default(), &files).and_then(|session| session.test())
            {
                panic!("change {at} to {}\n{problem}", replay.display());
            }
        }
    }
}
