//! What each clause did in one frame. Its size depends on the sheet, not on the number of passes.

use crate::{Debugger, History, Moment, Outcome, StepReport};
use fastloop_compiler::EventId;
use fastloop_program::{ClauseId, IndexVec};

/// A frame from its start up to a moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub until: Moment,
    pub steps: u64,
    pub clauses: IndexVec<ClauseId, ClauseSummary>,
    /// How often each event's conditions held.
    pub runs: IndexVec<EventId, u64>,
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

impl History {
    pub async fn summary(&self, until: Moment) -> Summary {
        let outline = self.clauses.outline();
        let mut summary = Summary {
            until,
            steps: 0,
            clauses: outline.clauses.iter().map(|_| ClauseSummary::default()).collect(),
            runs: outline.events.iter().map(|_| 0).collect(),
        };
        let Some(survey) = self.survey(until).await else { return summary };
        for (id, event) in outline.events.iter_enumerated() {
            summary.runs[id] = survey.watch.tally(event.conditions.start).runs;
        }
        let mut steps = Vec::new();
        for (clause, counts) in summary.clauses.iter_mut_enumerated() {
            let tally = survey.watch.tally(clause);
            counts.reached = tally.reached;
            counts.failed = tally.failed;
            summary.steps += tally.reached;
            if tally.reached > 0 {
                steps.push(tally.last);
            }
            if tally.failed > 0 && tally.last_failure != tally.last {
                steps.push(tally.last_failure);
            }
        }
        steps.sort_unstable();
        for report in self.reports(until.frame, &steps, None).await {
            let counts = &mut summary.clauses[report.clause];
            if report.outcome == Outcome::False {
                counts.last_failure = Some(report.clone());
            }
            counts.last = Some(report);
        }
        summary
    }
}

impl Debugger {
    /// [`History::summary`] up to the present moment, in one go.
    pub fn summary(&self) -> Summary {
        crate::job::finish(self.history.summary(self.moment()))
    }
}
