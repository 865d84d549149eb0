//! What each clause did in one frame. Its size depends on the sheet, not on the number of passes.

use crate::{Debugger, Followed, History, Moment, Outcome, StepReport};
use fastloop_compiler::{EventId, Home};
use fastloop_program::{ClauseId, IndexVec};
use rustc_hash::FxHashMap;

/// A frame from its start up to a moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub until: Moment,
    pub steps: u64,
    pub clauses: IndexVec<ClauseId, ClauseSummary>,
    /// How often each event's conditions held.
    pub runs: IndexVec<EventId, u64>,
    /// The groups and phrases of which only one instance's part is counted.
    pub followed: FxHashMap<Home, Followed>,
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
    /// With `chosen`, events that have a `self` are counted for one instance: the one whose turn it is, or else the
    /// first of those ids that fits, or else the first to have had a turn.
    pub async fn summary(&self, until: Moment, chosen: Option<&[i32]>) -> Summary {
        let outline = self.clauses.outline();
        let mut summary = Summary {
            until,
            steps: 0,
            clauses: outline.clauses.iter().map(|_| ClauseSummary::default()).collect(),
            runs: outline.events.iter().map(|_| 0).collect(),
            followed: FxHashMap::default(),
        };
        let Some(survey) = self.survey(until).await else { return summary };
        let following = match chosen {
            Some(chosen) => Some(self.follow(&survey, chosen).await),
            None => None,
        };
        let watch = following.as_ref().map_or(&survey.watch, |following| &following.watch);
        for (id, event) in outline.events.iter_enumerated() {
            summary.runs[id] = watch.tally(event.conditions.start).runs;
        }
        let mut steps = Vec::new();
        for (clause, counts) in summary.clauses.iter_mut_enumerated() {
            let tally = watch.tally(clause);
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
        summary.followed = following.map(|following| following.followed).unwrap_or_default();
        summary
    }
}

impl Debugger {
    /// [`History::summary`] up to the present moment, in one go.
    pub fn summary(&self) -> Summary {
        crate::job::finish(self.history.summary(self.moment(), None))
    }

    /// The same, following one instance through each group and phrase.
    pub fn summary_for(&self, chosen: &[i32]) -> Summary {
        crate::job::finish(self.history.summary(self.moment(), Some(chosen)))
    }
}
