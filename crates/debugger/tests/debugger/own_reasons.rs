//! Judging what `why` says of turns, a sheet's own phrases, `return` and `wait`.

use crate::reasons::{Judge, Line};
use crate::traces::check_report;
use fastloop_compiler::meaning::{Action, Condition, Repeat, Trigger};
use fastloop_compiler::{EventId, Home};
use fastloop_debugger::ReasonKind;
use fastloop_program::{ClauseId, PhraseId, SubjectId};
use fastloop_testkit::log::TurnOutcome;
use fastloop_testkit::{expect, same};

impl Judge<'_> {
    /// The lines under a test. Only a sheet's own condition that is given as false has any.
    pub fn inside(&self, step: usize, line: &Line<'_>) -> Result<(), String> {
        let right = &self.log.steps[step];
        let condition = match self.played.outline().clause(right.clause).condition() {
            Some(Condition::Repeat(Repeat::While(inner))) => Some(&**inner),
            other => other,
        };
        // Deep down, bodies are no longer gone into.
        let (Some(Condition::Own { used, negated }), ReasonKind::False { .. }, 0..=4) =
            (condition, line.reason.kind, line.reason.depth)
        else {
            return same("the lines under a test", 0, line.under.len());
        };
        let body = self.played.outline().bodies[used.phrase][0];
        if right.inside.is_empty() {
            let kinds = line.under.iter().map(|it| (it.reason.kind, it.reason.clause)).collect();
            return same("the lines under a use", vec![(ReasonKind::UseHadNoInstance, Some(right.clause))], kinds);
        }
        if !negated {
            return self.tests(self.failures(body, right.inside.clone(), |_| true), &line.under);
        }
        let mut runs = self.log.runs.iter().filter(|run| run.event == body);
        let last = runs.rfind(|run| right.inside.contains(&run.tests[0])).ok_or("the body never held")?;
        self.ran(last, &line.under)
    }

    /// The line is about the last step of an action, which stands before `clause`.
    fn earlier_action(&self, clause: ClauseId, line: &Line<'_>) -> Result<(ClauseId, Option<&Action>), String> {
        let earlier = line.reason.clause.ok_or("it names no clause")?;
        expect(earlier < clause, || "that stands after it".into())?;
        if let Some(report) = &line.reason.report {
            same("the step", self.steps_of(earlier).pop(), Some(report.moment.step as usize))?;
            check_report(self.played, report)?;
        }
        Ok((earlier, self.played.outline().clause(earlier).action()))
    }

    pub fn returned(&self, clause: ClauseId, line: &Line<'_>) -> Result<(), String> {
        let (earlier, action) = self.earlier_action(clause, line)?;
        expect(matches!(action, Some(Action::Return(_))), || "that is no `return`".into())?;
        let steps = self.steps_of(earlier);
        let passed_over = self.log.returned_past.iter().filter(|(clauses, _)| clauses.contains(&clause));
        let mut returns = passed_over.map(|(_, steps_before)| steps_before - 1);
        expect(returns.any(|step| steps.contains(&step)), || "that `return` did not pass over it".into())
    }

    /// Gives that `wait`, if the clause is in the rest of its event.
    fn wait_before(&self, clause: ClauseId, line: &Line<'_>) -> Result<ClauseId, String> {
        let (wait, action) = self.earlier_action(clause, line)?;
        expect(matches!(action, Some(Action::Wait { .. })), || "that is no `wait`".into())?;
        let outline = self.played.outline();
        expect(outline.clauses_under(outline.clause(wait).event).contains(&clause), || "that is another's".into())?;
        Ok(wait)
    }

    pub fn put_off(&self, clause: ClauseId, line: &Line<'_>) -> Result<(), String> {
        let steps = self.steps_of(self.wait_before(clause, line)?);
        expect(steps.into_iter().any(|step| self.has_ended(step)), || "that `wait` did not run".into())
    }

    pub fn still_waiting(&self, clause: ClauseId, said: (bool, i32), line: &Line<'_>) -> Result<(), String> {
        let wait = self.wait_before(clause, line)?;
        let world = self.played.debugger.world();
        expect(!world.is_mid_frame() && world.fault().is_none(), || "the frame has not ended".into())?;
        let waiting = self.log.waiting.iter().filter(|waiting| waiting.0 == wait);
        same("the soonest", waiting.map(|&(_, is_held, frames)| (is_held, frames)).min(), Some(said))
    }

    pub fn lost_self(&self, event: EventId) -> Result<(), String> {
        let is_so = self.log.lost_self.iter().any(|&(lost, steps_before)| lost == event && self.is_past(steps_before));
        expect(is_so, || "no turn ended before it for that".into())
    }

    pub fn no_turn(&self, id: EventId, owner: SubjectId, frozen: u64, is_call: bool) -> Result<(), String> {
        let event = self.played.outline().event(id);
        same("`self`", event.own, Some(owner))?;
        same("whether it is called", matches!(event.trigger, Some(Trigger::Call(_))), is_call)?;
        let count = |wanted: TurnOutcome| {
            let all = self.log.turns.iter().filter(|it| Some(it.0) == event.first_of_turn && self.is_past(it.2));
            all.filter(|it| it.1 == wanted).count() as u64
        };
        expect(count(TurnOutcome::Reached) > 0, || "its group was not reached".into())?;
        same("the turns", count(TurnOutcome::Taken), 0)?;
        same("the frozen", count(TurnOutcome::Frozen), frozen)
    }

    fn uses(&self, phrase: PhraseId) -> Vec<ClauseId> {
        let clauses = &self.played.outline().clauses;
        let used = |clause: ClauseId| Some(clauses[clause].lowered.as_ref()?.used()?.phrase);
        clauses.indices().filter(|&clause| used(clause) == Some(phrase)).collect()
    }

    /// A use of it has begun for some instance, or was stopped before it got so far.
    pub fn may_have_been_used(&self, phrase: PhraseId) -> bool {
        let mut steps = self.uses(phrase).into_iter().flat_map(|clause| self.steps_of(clause));
        steps.any(|step| !self.log.steps[step].turns.is_empty() || !self.has_ended(step))
    }

    pub fn not_used(&self, id: EventId, phrase: PhraseId, has_uses: bool, line: &Line<'_>) -> Result<(), String> {
        same("its home", self.played.outline().event(id).home, Home::Phrase(phrase))?;
        expect(!self.may_have_been_used(phrase), || "it was used".into())?;
        let mut uses = self.uses(phrase);
        same("whether it has uses", !uses.is_empty(), has_uses)?;
        // Only the first few are listed, and deep down none.
        uses.truncate(if line.reason.depth < 4 { 6 } else { 0 });
        same("the uses", &uses, &line.under.iter().filter_map(|it| it.reason.clause).collect())?;
        for (clause, line) in uses.into_iter().zip(&line.under) {
            match self.steps_of(clause).pop() {
                Some(last) => self.tests(vec![(ReasonKind::UseHadNoInstance, last)], std::slice::from_ref(line))?,
                None => self.not_reached(clause, line)?,
            }
        }
        Ok(())
    }
}
