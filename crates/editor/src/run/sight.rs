//! What the panels show of the present moment, worked out once for each.

use super::{Answer, Run};
use fastloop_debugger::{Moment, Overlap, StackEntry, StepReport, Summary};
use fastloop_program::{ClauseId, Value};
use fastloop_runtime::Instance;
use fastloop_syntax::Diagnostic;
use std::sync::Arc;

/// A summary runs its frame twice more. Past so much work in a frame, that would slow the game down, or
/// hold up a paused window.
const MOST_WORK_WHILE_RUNNING: u64 = 50_000;
const MOST_WORK_WHILE_PAUSED: u64 = 30_000_000;

#[derive(Default)]
pub struct Sight {
    /// The moment, the revision of the run, whether it is running, and the selected clause.
    seen: Option<(Moment, usize, bool, Option<ClauseId>)>,
    pub summary: Option<Arc<Summary>>,
    /// What the present clause is about to do.
    pub next: Option<StepReport>,
    pub stack: Vec<StackEntry>,
    pub picked: Vec<Instance>,
    pub overlap: Option<Overlap>,
    /// One for each watch.
    pub values: Vec<Result<Option<Value>, Diagnostic>>,
}

impl Run {
    /// `selected` is the clause that is selected in the sheet.
    pub fn look(&mut self, selected: Option<ClauseId>) {
        let debugger = &mut self.debugger;
        let now = debugger.moment();
        let is_paused = !self.is_running;
        let seen = Some((now, debugger.revision(), self.is_running, selected));
        if debugger.goal().is_some() {
            self.sight = Sight::default();
        } else if seen != self.sight.seen {
            let most_work = if is_paused { MOST_WORK_WHILE_PAUSED } else { MOST_WORK_WHILE_RUNNING };
            let is_light = debugger.world().work_done() <= most_work;
            let summary = is_light.then(|| debugger.summary());
            let last_test = || Some(summary.as_ref()?.clauses.get(selected? as usize)?.last.as_ref()?.moment);
            let test = if now.is_mid_frame() { Some(now) } else { last_test() };
            self.sight = Sight {
                seen,
                next: (is_light && now.is_mid_frame()).then(|| debugger.report(now)).flatten(),
                stack: debugger.stack(),
                picked: debugger.picked(),
                overlap: test.filter(|_| is_light && is_paused).and_then(|moment| debugger.overlap(moment)),
                values: Vec::new(),
                summary,
            };
            if let Answer::Event(why) = &self.answer
                && is_paused
                && is_light
            {
                self.answer = Answer::Event(debugger.why(why.event));
            }
        }
        self.sight.values = self.watches.iter().map(|watch| debugger.value(watch)).collect();
    }
}
