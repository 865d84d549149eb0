//! Where a game's clauses and events stand in its text.

use crate::Loaded;
use fastloop_compiler::EventId;
use fastloop_program::{ClauseId, ids_in};

impl Loaded {
    /// A clause's words, without its marker.
    pub fn words(&self, clause: ClauseId) -> &str {
        self.compiled.sources.text(self.compiled.outline.clause(clause).text).str
    }

    /// `path:line`.
    pub fn locate(&self, clause: ClauseId) -> String {
        self.compiled.sources.locate(self.compiled.outline.clause(clause).span)
    }

    /// Each clause's `file:line`, for an export. The author's folders are left out.
    pub fn places(&self) -> Vec<String> {
        let sources = &self.compiled.sources;
        let place = |clause: &fastloop_compiler::Clause| {
            let file = sources.file(clause.span.file).path.file_name().unwrap_or_default();
            format!("{}:{}", file.display(), sources.line_number(clause.span))
        };
        self.compiled.outline.clauses.iter().map(place).collect()
    }

    /// An event's conditions in the order tested. `OR` is no step.
    pub fn tested(&self, event: EventId) -> impl Iterator<Item = ClauseId> {
        self.compiled.outline.tested(event)
    }

    /// The condition that is tested first.
    pub fn first_step(&self, event: EventId) -> ClauseId {
        self.tested(event).next().unwrap_or(self.compiled.outline.event(event).conditions.start)
    }

    /// Where a breakpoint on the event as a whole goes: the first step once its conditions have held.
    pub fn first_step_of_run(&self, event: EventId) -> ClauseId {
        let declared = self.compiled.outline.event(event);
        let child = declared.children.first().map(|&child| self.first_step(child));
        ids_in(declared.actions.clone()).next().or(child).unwrap_or_else(|| self.first_step(event))
    }
}
