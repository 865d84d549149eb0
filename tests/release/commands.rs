//! Each released command line still exits and prints as it did.

use crate::shape::Shape;
use crate::{all_releases, copy_of};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Call {
    name: String,
    arguments: Vec<String>,
    /// The file to give as standard input.
    input: Option<PathBuf>,
    status: i32,
    keeps: Keeps,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Keeps {
    All,
    #[serde(rename = "first word")]
    FirstWord,
    #[serde(rename = "last line")]
    LastLine,
    Json,
    Help,
    Status,
}

struct Release {
    folder: PathBuf,
    calls: Vec<Call>,
}

#[test]
fn every_released_call_exits_and_prints_as_it_did() {
    let mut broken = Vec::new();
    for folder in all_releases() {
        let calls = serde_json::from_slice(&std::fs::read(folder.join("calls.json")).unwrap()).unwrap();
        let games = copy_of(&folder.join("games"));
        let release = Release { folder, calls };
        assert!(!release.calls.is_empty());
        for call in &release.calls {
            if let Err(fault) = release.check(call, games.path()) {
                broken.push(format!("{}: fastloop {:?}\n{fault}", call.name, call.arguments));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n\n"));
}

impl Release {
    fn check(&self, call: &Call, games: &Path) -> Result<(), String> {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_fastloop"));
        command.current_dir(games).env("FASTLOOP_DATA", games.join("data")).args(&call.arguments);
        if let Some(input) = &call.input {
            command.pipe_stdin(games.join(input)).unwrap();
        }
        let output = command.output().unwrap();
        if output.status.code() != Some(call.status) {
            let message = String::from_utf8_lossy(&output.stderr);
            return Err(format!("it ends with {}, and was {}\n{message}", output.status, call.status));
        }
        let now = String::from_utf8(output.stdout).unwrap();
        match call.keeps {
            Keeps::All => same(&now, &self.printed(call)),
            Keeps::FirstWord => same(first_word(&now), first_word(&self.printed(call))),
            Keeps::LastLine => same(last_line(&now), last_line(&self.printed(call))),
            Keeps::Json => self.check_json(call, &serde_json::from_str(&now).map_err(|error| error.to_string())?),
            Keeps::Help => none(listed_in_help(&self.printed(call)).difference(&listed_in_help(&now))),
            Keeps::Status => Ok(()),
        }
    }

    fn printed(&self, call: &Call) -> String {
        std::fs::read_to_string(self.folder.join(format!("outputs/{}.txt", call.name))).unwrap()
    }

    fn check_json(&self, call: &Call, now: &Value) -> Result<(), String> {
        let released = |call: &Call| serde_json::from_str::<Value>(&self.printed(call)).unwrap();
        none(Shape::of(&released(call)).beyond(&Shape::of(now)))?;

        // A script is ready for whatever the command gave in any call.
        let mut known = Shape::default();
        for other in &self.calls {
            if other.keeps == Keeps::Json && other.arguments[0] == call.arguments[0] {
                known.add("", &released(other));
            }
        }
        let mut surprises = BTreeSet::new();
        known.surprises("", now, &mut surprises);
        none(surprises)
    }
}

fn same(now: &str, released: &str) -> Result<(), String> {
    if now == released { Ok(()) } else { Err(format!("it prints\n{now}\nand printed\n{released}")) }
}

fn none(faults: impl IntoIterator<Item = impl std::fmt::Debug>) -> Result<(), String> {
    let faults: Vec<_> = faults.into_iter().collect();
    if faults.is_empty() { Ok(()) } else { Err(format!("lost or changed: {faults:#?}")) }
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or_default()
}

fn last_line(text: &str) -> &str {
    text.lines().last().unwrap_or_default()
}

/// The commands and options that start a line under those headings.
fn listed_in_help(help: &str) -> BTreeSet<&str> {
    let mut listed = BTreeSet::new();
    let mut heading = "";
    for line in help.lines() {
        if !line.is_empty() && !line.starts_with(' ') {
            heading = line;
        } else if heading == "Commands:" {
            listed.extend(line.split_whitespace().next());
        } else {
            let words = line.split([' ', ',']).filter(|word| !word.is_empty());
            listed.extend(words.take_while(|word| word.starts_with('-')));
        }
    }
    assert!(listed.contains("--help"), "this is no help:\n{help}");
    listed
}
