//! What each clause did in one frame. Its size depends on the sheet, not on the number of passes.

use crate::report::{MOST_INSTANCES, Reporter};
use crate::walk::{Visitor, walk};
use crate::{Debugger, Moment, Outcome, StepReport};
use fastloop_compiler::EventId;
use fastloop_compiler::meaning::Condition;
use fastloop_program::ClauseId;
use fastloop_runtime::World;
use std::sync::Arc;

/// A frame from its start up to a moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub until: Moment,
    pub steps: u64,
    /// By clause.
    pub clauses: Vec<ClauseSummary>,
    /// By event: how often its conditions held.
    pub runs: Vec<u64>,
}

/// An `OR` is never reached, as it is no step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClauseSummary {
    pub reached: u64,
    /// How often a condition was false.
    pub failed: u64,
    /// The last time that it was reached.
    pub last: Option<StepReport>,
    pub last_failure: Option<StepReport>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    reached: u64,
    /// A repeat holds once for each pass.
    held: u64,
    failed: u64,
    last: u64,
    last_failure: u64,
}

struct Counter {
    tallies: Vec<Tally>,
    until: u64,
    steps: u64,
    /// Announced, and not yet known to have held.
    open: Option<ClauseId>,
}

impl Counter {
    #[inline]
    fn close(&mut self) {
        if let Some(clause) = self.open.take() {
            let tally = &mut self.tallies[clause as usize];
            (tally.failed, tally.last_failure) = (tally.failed + 1, tally.last);
        }
    }
}

impl Visitor for Counter {
    fn before(&mut self, step: u64, clause: ClauseId, _: &mut World) -> bool {
        self.close();
        if step >= self.until {
            return true;
        }
        let tally = &mut self.tallies[clause as usize];
        (tally.reached, tally.last) = (tally.reached + 1, step);
        (self.open, self.steps) = (Some(clause), step + 1);
        false
    }

    fn after(&mut self, clause: ClauseId, _: &mut World) {
        self.tallies[clause as usize].held += 1;
        self.open.take_if(|open| *open == clause);
    }
}

impl Debugger {
    /// The present frame up to the present moment. It is kept until that changes, so ask freely.
    pub fn summary(&mut self) -> Arc<Summary> {
        let now = self.moment();
        let known = self.summary.take().filter(|summary| summary.until == now);
        let summary = known.unwrap_or_else(|| self.summarise(now).into());
        self.summary.insert(summary).clone()
    }

    /// Runs the frame twice: once to count, and once to report on the few steps that the count chose.
    pub fn summarise(&mut self, until: Moment) -> Summary {
        let clauses = self.clauses.clone();
        let tallies = vec![Tally::default(); clauses.outline().clauses.len()];
        let mut counter = Counter { tallies, until: until.step, steps: 0, open: None };
        if let Some(mut world) = self.rerun(until.frame) {
            walk(&mut world, 0, &mut counter);
            counter.close();
        }
        let Counter { tallies, steps, .. } = counter;
        let summary = |(tally, clause): (&Tally, ClauseId)| ClauseSummary {
            reached: tally.reached,
            failed: if clauses.is_action(clause) { 0 } else { tally.failed },
            ..ClauseSummary::default()
        };
        let mut summaries: Vec<_> = tallies.iter().zip(0..).map(summary).collect();
        if let Some(mut world) = self.rerun(until.frame).filter(|_| steps > 0) {
            let wanted = &|step: u64, clause: ClauseId| {
                let tally = &tallies[clause as usize];
                step == tally.last || step == tally.last_failure
            };
            let sink = &mut |report: StepReport| {
                let (summary, step) = (&mut summaries[report.clause as usize], report.moment.step);
                if report.outcome == Outcome::False {
                    summary.last_failure = Some(report.clone());
                }
                summary.last = Some(report);
                step + 1 < steps
            };
            Reporter { clauses: &clauses, most_instances: MOST_INSTANCES, focus: None, wanted, sink }
                .run(&mut world, None);
        }
        let runs = (0..clauses.outline().events.len() as EventId).map(|event| self.runs(event, &tallies)).collect();
        Summary { until, steps, clauses: summaries, runs }
    }

    fn runs(&self, event: EventId, tallies: &[Tally]) -> u64 {
        let outline = self.clauses.outline();
        let has_blocks = outline.conditions(event).any(|(_, condition)| matches!(condition, Condition::Or { .. }));
        match self.loaded().tested(event).last() {
            Some(last) if !has_blocks => tallies[last as usize].held,
            _ => tallies[self.loaded().first_step_of_run(event) as usize].reached,
        }
    }
}
