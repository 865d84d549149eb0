//! Marking the event sheet with what the game did.

use crate::run::Run;
use crate::{ClauseNote, Decorations, Verdict};
use fastloop_compiler::{Compiled, EventId};
use fastloop_debugger::{Outcome, Place, StepReport};
use fastloop_program::ClauseId;
use fastloop_session::ClauseMap;
use fastloop_syntax::Role;
use std::sync::Arc;

/// Between the running game's clauses and those of the text, which differ while the text has errors.
pub struct Bridge {
    game: Arc<Compiled>,
    text: Arc<Compiled>,
    /// `None` if they are the same.
    to_text: Option<ClauseMap>,
}

impl Bridge {
    pub fn new(game: &Arc<Compiled>, text: &Arc<Compiled>) -> Bridge {
        let to_text = (!Arc::ptr_eq(game, text)).then(|| ClauseMap::new(game, text));
        Bridge { game: game.clone(), text: text.clone(), to_text }
    }

    pub fn is_for(&self, text: &Arc<Compiled>) -> bool {
        Arc::ptr_eq(&self.text, text)
    }

    pub fn clause_in_text(&self, clause: ClauseId) -> Option<ClauseId> {
        self.to_text.as_ref().map_or(Some(clause), |map| map.get(clause))
    }

    pub fn clause_in_game(&self, clause: ClauseId) -> Option<ClauseId> {
        let Some(map) = &self.to_text else { return Some(clause) };
        map.origin(clause)
    }

    fn event_in_text(&self, event: EventId) -> Option<EventId> {
        let clause = self.game.outline.event(event).clauses().find_map(|clause| self.clause_in_text(clause))?;
        Some(self.text.outline.clause(clause).event)
    }

    pub fn event_in_game(&self, event: EventId) -> Option<EventId> {
        let clause = self.text.outline.events.get(event as usize)?.clauses().find_map(|it| self.clause_in_game(it))?;
        Some(self.game.outline.clause(clause).event)
    }

    pub fn decorations(&self, run: &Run) -> Decorations {
        let present = run.debugger.clause().or(run.world().fault().and_then(|fault| fault.clause));
        let mut marks = Decorations { present: present.and_then(|it| self.clause_in_text(it)), ..Default::default() };
        for breakpoint in run.debugger.breakpoints().iter().filter(|breakpoint| breakpoint.enabled) {
            if let Place::Clause(clause) = breakpoint.place {
                marks.breakpoints.extend(self.clause_in_text(clause).map(|it| (it, breakpoint.condition.clone())));
            }
        }
        let Some(summary) = run.sight.summary.as_ref().filter(|summary| summary.until.frame > 0) else { return marks };
        for (&runs, event) in summary.runs.iter().zip(0..).filter(|(runs, _)| **runs > 0) {
            marks.runs.extend(self.event_in_text(event).map(|event| (event, runs)));
        }
        for (done, clause) in summary.clauses.iter().zip(0..) {
            let report = run.sight.next.as_ref().filter(|next| next.clause == clause).or(done.last.as_ref());
            let is_condition = self.game.outline.clause(clause).role != Role::Action;
            let verdict = is_condition.then(|| match report.map(|report| report.outcome) {
                None => Verdict::NotReached,
                Some(Outcome::False) => Verdict::False,
                Some(_) => Verdict::True,
            });
            // Values that change on every frame cannot be read, and would make the rows jump.
            let values = report.filter(|_| !run.is_running).map(values).unwrap_or_default();
            marks.clauses.extend(self.clause_in_text(clause).map(|clause| (clause, ClauseNote { verdict, values })));
        }
        marks
    }
}

fn values(report: &StepReport) -> String {
    let text = if report.changes.is_empty() { report.reads_text() } else { report.changes_text() };
    // The clause above them names the object already.
    let reads = report.reads.iter().map(|read| &read.label).filter(|_| report.changes.is_empty());
    let names = reads.chain(report.changes.iter().map(|change| &change.label));
    let mut objects: Vec<_> = names.filter_map(|label| Some(&label[label.find("(\"")?..])).collect();
    objects.dedup();
    if let [only] = objects[..] { text.replace(only, "") } else { text }
}
