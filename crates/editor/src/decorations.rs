//! Marking the event sheet with what the game did. Each mark is worked out only for a row that is in view.

use crate::run::Run;
use fastloop_compiler::{Compiled, EventId};
use fastloop_debugger::{Outcome, Place, StepReport, Summary};
use fastloop_program::{ClauseId, ids_in};
use fastloop_session::ClauseMap;
use std::sync::Arc;

/// Between the running game's clauses and those of the text, which differ while the text has errors.
pub struct Bridge {
    game: Arc<Compiled>,
    text: Arc<Compiled>,
    /// `None` if they are the same.
    to_game: Option<ClauseMap>,
}

impl Bridge {
    pub fn new(game: &Arc<Compiled>, text: &Arc<Compiled>) -> Bridge {
        let to_game = if Arc::ptr_eq(game, text) { None } else { Some(ClauseMap::new(text, game)) };
        Bridge { game: game.clone(), text: text.clone(), to_game }
    }

    pub fn is_for(&self, text: &Arc<Compiled>) -> bool {
        Arc::ptr_eq(&self.text, text)
    }

    pub fn clause_in_text(&self, clause: ClauseId) -> Option<ClauseId> {
        match &self.to_game {
            Some(map) => map.origin(clause),
            None => Some(clause),
        }
    }

    pub fn clause_in_game(&self, clause: ClauseId) -> Option<ClauseId> {
        match &self.to_game {
            Some(map) => map.get(clause),
            None => Some(clause),
        }
    }

    pub fn event_in_game(&self, event: EventId) -> Option<EventId> {
        let clause = ids_in(self.text.outline.event(event).clauses()).find_map(|clause| self.clause_in_game(clause))?;
        Some(self.game.outline.clause(clause).event)
    }
}

/// What a running game adds to the event sheet. The ids are those of the text.
#[derive(Clone, Copy)]
pub struct Decorations<'a>(pub Option<(&'a Run, &'a Bridge)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    True,
    False,
    NotReached,
}

impl<'a> Decorations<'a> {
    fn in_game(self, clause: ClauseId) -> Option<(&'a Run, ClauseId)> {
        let (run, bridge) = self.0?;
        Some((run, bridge.clause_in_game(clause)?))
    }

    /// How often the event ran in this frame. One that ran is lit.
    pub fn runs(self, event: EventId) -> u64 {
        let count = |(run, bridge): (&Run, &Bridge)| Some(summary(run)?.runs[bridge.event_in_game(event)?]);
        self.0.and_then(count).unwrap_or(0)
    }

    /// Whether the debugger stands at the clause.
    pub fn is_present(self, clause: ClauseId) -> bool {
        let Some((run, clause)) = self.in_game(clause) else { return false };
        run.present_clause() == Some(clause)
    }

    /// Its condition, which may be empty.
    pub fn breakpoint(self, clause: ClauseId) -> Option<&'a str> {
        let (run, clause) = self.in_game(clause)?;
        let mut breakpoints = run.debugger.breakpoints().iter();
        Some(&breakpoints.find(|it| it.enabled && it.place == Place::Clause(clause))?.condition)
    }

    pub fn verdict(self, condition: ClauseId) -> Option<Verdict> {
        let (run, clause) = self.in_game(condition)?;
        Some(match report(run, summary(run)?, clause).map(|report| report.outcome) {
            None => Verdict::NotReached,
            Some(Outcome::False) => Verdict::False,
            Some(_) => Verdict::True,
        })
    }

    /// What to show under the clause, such as `speed: 3 → 4`.
    pub fn values(self, clause: ClauseId) -> Option<String> {
        let (run, clause) = self.in_game(clause)?;
        // Values that change on every frame cannot be read, and would make the rows jump.
        if run.is_running {
            return None;
        }
        let text = values(report(run, summary(run)?, clause)?);
        if text.is_empty() { None } else { Some(text) }
    }
}

fn summary(run: &Run) -> Option<&Summary> {
    run.sight.summary.as_deref().filter(|summary| summary.until.frame > 0)
}

/// What the clause is about to do, or else what it last did.
fn report<'a>(run: &'a Run, summary: &'a Summary, clause: ClauseId) -> Option<&'a StepReport> {
    match &run.sight.next {
        Some(next) if next.clause == clause => Some(next),
        _ => summary.clauses[clause].last.as_ref(),
    }
}

fn values(report: &StepReport) -> String {
    let text = if report.changes.is_empty() { report.reads_text() } else { report.changes_text() };
    // The clause above them names the object already.
    let reads = report.reads.iter().map(|read| &read.label).filter(|_| report.changes.is_empty());
    let names = reads.chain(report.changes.iter().map(|change| &change.label));
    let mut objects: Vec<_> = names.filter_map(|label| Some(&label[label.find("(\"")?..])).collect();
    objects.dedup();
    match objects[..] {
        [only] if !text.contains("(self)") => text.replace(only, ""),
        _ => text.replace("(self)", ""),
    }
}
