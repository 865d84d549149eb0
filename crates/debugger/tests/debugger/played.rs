//! A generated game played in the debugger, beside the oracle's record of the same frames.

use fastloop_compiler::Outline;
use fastloop_debugger::{Debugger, Timeline, TraceEntry, TraceFilter};
use fastloop_program::ClauseId;
use fastloop_testkit::log::Log;
use fastloop_testkit::{Case, Oracle};

pub struct Played<'a> {
    pub case: &'a Case,
    /// At the end of the last frame, or at a fault.
    pub debugger: Debugger,
    /// Of whole frames, as the oracle knows no limits.
    pub logs: Vec<Log>,
}

pub fn start(case: &Case, work_limit: u64) -> Debugger {
    Debugger::new(case.loaded.clone(), Timeline::new(None, case.seed), Some(work_limit))
}

impl<'a> Played<'a> {
    pub fn new(case: &'a Case, work_limit: u64) -> Played<'a> {
        let mut debugger = start(case, work_limit);
        let mut oracle = Oracle::new(&case.loaded, case.seed);
        let mut logs = Vec::new();
        for &input in &case.inputs {
            debugger.play_frame(input);
            logs.push(oracle.run_frame(input));
            if debugger.fault().is_some() {
                break;
            }
        }
        Played { case, debugger, logs }
    }

    pub fn frames(&self) -> u64 {
        self.logs.len() as u64
    }

    pub fn log(&self, frame: u64) -> &Log {
        &self.logs[frame as usize - 1]
    }

    pub fn outline(&self) -> &'a Outline {
        &self.case.loaded.compiled.outline
    }

    pub fn words(&self, clause: ClauseId) -> &'a str {
        self.case.loaded.words(clause)
    }

    pub fn trace(&self, frame: u64, filter: TraceFilter) -> Result<Vec<TraceEntry>, String> {
        let mut entries = Vec::new();
        let mut keep = |entry| {
            entries.push(entry);
            true
        };
        self.debugger
            .trace(frame, &TraceFilter { lists_all: true, ..filter }, &mut keep)
            .map_err(|error| error.message)?;
        Ok(entries)
    }
}
