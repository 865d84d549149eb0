//! What the panels show of the present moment, worked out once for each.

use super::{Answer, Run};
use crate::player::WORK_PER_PICTURE;
use fastloop_compiler::EventId;
use fastloop_debugger::{History, Job, Local, Moment, Overlap, StackEntry, StepReport, Summary, Why};
use fastloop_host::Deadline;
use fastloop_program::{ClauseId, Value};
use fastloop_runtime::Instance;
use fastloop_syntax::Diagnostic;
use std::sync::Arc;

/// A summary runs its frame up to four times more. Past so much work in a frame, that would slow the game down.
const MOST_WORK_WHILE_RUNNING: u64 = 50_000;

#[derive(Default)]
pub struct Sight {
    seen: Option<Viewpoint>,
    /// The parts that need the frame run again come when this is done.
    pending: Option<Job<Details>>,
    pub summary: Option<Arc<Summary>>,
    /// What the present clause is about to do.
    pub next: Option<StepReport>,
    pub stack: Vec<StackEntry>,
    pub own: Option<Instance>,
    pub locals: Vec<Local>,
    pub picked: Vec<Instance>,
    pub overlap: Option<Overlap>,
    /// One for each watch.
    pub values: Vec<Result<Option<Value>, Diagnostic>>,
}

#[derive(Clone, PartialEq)]
struct Viewpoint {
    moment: Moment,
    revision: usize,
    is_running: bool,
    selected: Option<ClauseId>,
    wanted_ids: Vec<i32>,
}

struct Details {
    summary: Arc<Summary>,
    next: Option<StepReport>,
    overlap: Option<Overlap>,
    why: Option<Why>,
}

/// `asked` is the event that the Why panel is about.
async fn details(history: History, view: Viewpoint, known: Option<Arc<Summary>>, asked: Option<EventId>) -> Details {
    let summary = match known {
        Some(summary) => summary,
        None => history.summary(view.moment, Some(&view.wanted_ids)).await.into(),
    };
    let next = history.report(view.moment).await;
    let mut details = Details { summary, next, overlap: None, why: None };
    if view.is_running {
        return details;
    }
    let last_of_selected = view.selected.and_then(|clause| details.summary.clauses.get(clause)?.last.as_ref());
    if let Some(test) = details.next.as_ref().or(last_of_selected) {
        details.overlap = history.overlap(test.moment).await;
    }
    if let Some(event) = asked {
        details.why = Some(history.why(event, view.moment, Some(&view.wanted_ids)).await);
    }
    details
}

impl Run {
    /// `selected` is the clause that is selected in the sheet. Gives whether there is more to come.
    pub fn look(&mut self, selected: Option<ClauseId>) -> bool {
        let view = Viewpoint {
            moment: self.debugger.moment(),
            revision: self.debugger.revision(),
            is_running: self.is_running,
            selected,
            wanted_ids: self.wanted_ids(),
        };
        // A running game's marks may lag for the few pictures of a gesture. Working them out goes over every clause.
        let may_lag = self.is_hurried && self.is_running;
        if self.debugger.is_busy() {
            self.sight = Sight { values: std::mem::take(&mut self.sight.values), ..Sight::default() };
        } else if !may_lag && Some(&view) != self.sight.seen.as_ref() {
            self.begin_looking(view);
        }
        if !may_lag {
            self.take_details();
        }
        if self.still().is_none() || self.sight.values.len() != self.watches.len() {
            self.sight.values = self.watches.iter().map(|watch| self.debugger.value(watch)).collect();
        }
        self.sight.pending.is_some()
    }

    fn begin_looking(&mut self, view: Viewpoint) {
        let is_same_moment = self.sight.seen.as_ref().is_some_and(|seen| {
            (seen.moment, seen.revision, &seen.wanted_ids) == (view.moment, view.revision, &view.wanted_ids)
        });
        let summary = if is_same_moment { self.sight.summary.take() } else { None };
        let asked = if let Answer::Event(why) = &self.answer { Some(why.event) } else { None };
        self.sight = Sight {
            seen: Some(view.clone()),
            stack: self.debugger.stack(),
            own: self.debugger.own(),
            locals: self.debugger.locals(),
            picked: self.debugger.picked(),
            ..Sight::default()
        };
        if !self.is_running || self.world().work_done() <= MOST_WORK_WHILE_RUNNING {
            self.sight.pending = Some(Job::new(details(self.debugger.history().clone(), view, summary.clone(), asked)));
            self.sight.summary = summary;
        }
    }

    fn take_details(&mut self) {
        let time = self.time_for(WORK_PER_PICTURE / 3);
        let Some(job) = &mut self.sight.pending else { return };
        let Some(details) = job.work(Deadline::after(&*self.host, time)) else { return };
        self.sight.pending = None;
        self.sight.summary = Some(details.summary);
        self.sight.next = details.next;
        self.sight.overlap = details.overlap;
        if let (Answer::Event(shown), Some(why)) = (&mut self.answer, details.why)
            && shown.event == why.event
        {
            *shown = why;
        }
    }
}
