//! The game's tests: the replays in its folder that play it, run a slice at a time.

use crate::words;
use fastloop_analysis::Nearby;
use fastloop_debugger::{Debugger, Job};
use fastloop_document::Project;
use fastloop_host::{Deadline, folder_of};
use fastloop_session::{Options, Session};
use fastloop_syntax::{Diagnostic, Sources};
use std::path::PathBuf;

/// A replay that is being played to its end or its first failure.
pub struct Playing {
    job: Job<(Debugger, Option<Diagnostic>)>,
    replay: Sources,
}

impl Playing {
    pub fn new(session: Session) -> Playing {
        Playing { replay: session.replay.sources.clone(), job: Debugger::opening(session) }
    }

    /// When it is over, gives the debugger and what the replay found wrong.
    pub fn work(&mut self, deadline: Deadline<'_>) -> Option<(Debugger, Option<String>)> {
        let (debugger, failure) = self.job.work(deadline)?;
        let in_words = |failure: Diagnostic| {
            let condition = words::shortened(self.replay.text(failure.span).str);
            let place = words::place(&self.replay, failure.span);
            format!("{place}: {}: {condition}. {}", failure.message, failure.help)
        };
        Some((debugger, failure.map(in_words)))
    }
}

#[derive(Default)]
pub struct Suite {
    /// `None` until they have been looked for.
    tests: Option<Vec<Test>>,
    /// The first that is waiting.
    playing: Option<Playing>,
    /// The project's, when they were last started.
    revision: u64,
}

pub struct Test {
    pub path: PathBuf,
    /// From the game's folder.
    pub name: String,
    pub outcome: Outcome,
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    NotRun,
    Waiting,
    Passed { frames: u64 },
    Failed(String),
}

fn find(project: &Project) -> Vec<Test> {
    let files = project.files();
    let game = files.identity(project.path());
    let folder = files.identity(folder_of(project.path()));
    let mut nearby = Nearby::default();
    nearby.search_in(&folder, files);
    let mut tests = Vec::new();
    for (path, _) in nearby.replays.into_iter().filter(|(_, played)| played.as_ref() == Some(&game)) {
        let name = path.strip_prefix(&folder).unwrap_or(&path).with_extension("").display().to_string();
        tests.push(Test { path, name, outcome: Outcome::NotRun });
    }
    tests
}

impl Suite {
    pub fn list(&mut self, project: &Project) {
        self.tests.get_or_insert_with(|| find(project));
    }

    pub fn tests(&self) -> &[Test] {
        self.tests.as_deref().unwrap_or_default()
    }

    /// Looks for them again, and runs each on the present text.
    pub fn start(&mut self, project: &Project) {
        let mut tests = find(project);
        for test in &mut tests {
            test.outcome = Outcome::Waiting;
        }
        *self = Suite { tests: Some(tests), playing: None, revision: project.revision() };
    }

    pub fn stop(&mut self) {
        self.playing = None;
        for test in self.tests.iter_mut().flatten().filter(|test| test.outcome == Outcome::Waiting) {
            test.outcome = Outcome::NotRun;
        }
    }

    pub fn is_running(&self) -> bool {
        self.tests().iter().any(|test| test.outcome == Outcome::Waiting)
    }

    pub fn is_out_of_date(&self, project: &Project) -> bool {
        self.revision != project.revision() && self.tests().iter().any(|test| test.outcome != Outcome::NotRun)
    }

    pub fn work(&mut self, project: &Project, deadline: Deadline<'_>) {
        let Some(test) = self.tests.iter_mut().flatten().find(|test| test.outcome == Outcome::Waiting) else { return };
        let Some(playing) = &mut self.playing else {
            match Session::open(&test.path, &Options::default(), project.files()) {
                Ok(session) => self.playing = Some(Playing::new(session)),
                Err(problem) => test.outcome = Outcome::Failed(problem.summary()),
            }
            return;
        };
        let Some((debugger, failure)) = playing.work(deadline) else { return };
        let frames = debugger.moment().frame;
        let fault = debugger.fault().map(|fault| format!("On frame {frames}, {}.", fault.message));
        test.outcome = failure.or(fault).map_or(Outcome::Passed { frames }, Outcome::Failed);
        self.playing = None;
    }
}
