//! Why an event ran, or did not, from the machine's own record of the frame.

use crate::gauge::Measure;
use crate::reason::times;
use crate::survey::Survey;
use crate::{Cause, Debugger, History, Moment, Outcome, Reason, ReasonKind, StepReport, Why};
use fastloop_compiler::meaning::{Action, LoopName, Trigger};
use fastloop_compiler::{Event, EventId};
use fastloop_program::{ClauseId, GroupId, ids_in};
use fastloop_runtime::{FrameTrigger, Nesting, PassedOver, Skip, Tally};

/// How far a chain of loops that nothing started is followed, and how many starters each lists.
const MOST_DEPTH: usize = 4;
const MOST_STARTERS: usize = 6;

/// A reason, before the frame is run again for its details.
struct Finding {
    depth: usize,
    kind: ReasonKind,
    clause: Option<ClauseId>,
    /// The step that it is about, or before which it was so.
    step: Option<u64>,
}

/// Reads the survey's counts, and runs nothing.
struct Explainer<'a> {
    history: &'a History,
    survey: &'a Survey,
    findings: Vec<Finding>,
}

impl<'a> Explainer<'a> {
    fn say(&mut self, depth: usize, kind: ReasonKind, clause: Option<ClauseId>, step: Option<u64>) {
        self.findings.push(Finding { depth, kind, clause, step });
    }

    fn tally(&self, clause: ClauseId) -> Tally {
        self.survey.watch.tally(clause)
    }

    fn event(&self, event: EventId) -> &'a Event {
        self.history.clauses.outline().event(event)
    }

    fn runs(&self, event: EventId) -> u64 {
        self.tally(self.event(event).conditions.start).runs
    }

    /// Its conditions as they were the last time that it ran, which need not be the last time they were tested.
    fn ran(&mut self, event: EventId) {
        let loaded = self.history.loaded();
        let began = self.tally(loaded.first_step(event)).at_last_run;
        for clause in loaded.tested(event) {
            let step = self.tally(clause).at_last_run;
            if step.is_some() && step >= began {
                self.say(0, ReasonKind::Held, Some(clause), step);
            }
        }
    }

    fn not_run(&mut self, event: EventId, depth: usize) {
        let loaded = self.history.loaded();
        let said = self.findings.len();
        for clause in loaded.tested(event) {
            let Tally { failed, reached, last_failure, .. } = self.tally(clause);
            if failed > 0 {
                self.say(depth, ReasonKind::False { failed, reached }, Some(clause), Some(last_failure));
            }
        }
        if self.findings.len() > said {
            return;
        }
        let first = loaded.first_step(event);
        match self.event(event).parent {
            _ if self.tally(first).reached > 0 => self.cut_short(depth),
            Some(parent) if self.runs(parent) == 0 => {
                self.say(depth, ReasonKind::ParentDidNotRun, Some(loaded.first_step(parent)), None);
                self.not_run(parent, depth + 1);
            }
            Some(_) => self.left_early(first, depth),
            None => self.root_not_reached(self.event(event), depth),
        }
    }

    /// The event that holds the clause ran, or its parent did, and yet the clause was not reached.
    fn left_early(&mut self, clause: ClauseId, depth: usize) {
        let outline = self.history.clauses.outline();
        let root = outline.root_of(outline.clause(clause).event);
        for earlier in ids_in(outline.event(root).conditions.start..clause).rev() {
            if let Tally { skip: Some(Skip::BrokeTo(end)), last, .. } = self.tally(earlier)
                && clause < end
            {
                return self.say(depth, ReasonKind::Break, Some(earlier), Some(last));
            }
        }
        self.cut_short(depth);
    }

    /// The machine passed over nothing, so it never got there.
    fn cut_short(&mut self, depth: usize) {
        match self.survey.end.fault() {
            Some(fault) => self.say(depth, ReasonKind::Limit(fault.limit), fault.clause, None),
            None if self.survey.end.is_mid_frame() => self.say(depth, ReasonKind::NotYet, None, None),
            None => {
                debug_assert!(false, "a whole frame reaches each event that the machine does not say it passed over")
            }
        }
    }

    fn root_not_reached(&mut self, event: &Event, depth: usize) {
        let first = event.conditions.start;
        let off = match self.tally(first).skip {
            Some(Skip::GroupOff { group, step }) => Some((group, step)),
            _ => event.group.and_then(|group| self.off_throughout(group)).map(|group| (group, 0)),
        };
        if let Some((group, step)) = off {
            return self.say(
                depth,
                ReasonKind::GroupOff { group, is_own: event.group == Some(group) },
                None,
                Some(step),
            );
        }
        match event.trigger {
            Some(Trigger::StartOfLevel) => self.not_triggered(FrameTrigger::StartOfLevel, first, depth),
            Some(Trigger::Press(control)) => self.not_triggered(FrameTrigger::Press(control), first, depth),
            Some(trigger @ (Trigger::Loop(id) | Trigger::Each(id, _))) => {
                self.not_started(trigger, Nesting::Loop(id), depth)
            }
            Some(trigger @ Trigger::Call(id)) => self.not_started(trigger, Nesting::Call(id), depth),
            None => self.cut_short(depth),
        }
    }

    /// A group around the event that was off at the start, and that no action switched on.
    fn off_throughout(&self, group: GroupId) -> Option<GroupId> {
        let off = self.survey.start.switched_off_around(group)?;
        let switches_on = |action: &Action| matches!(*action, Action::Switch { group, on: true, .. } if group == off);
        if self.actions(switches_on).into_iter().any(|clause| self.tally(clause).reached > 0) {
            None
        } else {
            Some(off)
        }
    }

    fn actions(&self, wanted: impl Fn(&Action) -> bool) -> Vec<ClauseId> {
        let clauses = self.history.clauses.outline().clauses.iter_enumerated();
        clauses.filter(|(_, clause)| clause.action().is_some_and(&wanted)).map(|(id, _)| id).collect()
    }

    fn not_triggered(&mut self, trigger: FrameTrigger, first: ClauseId, depth: usize) {
        let Some((why, step)) = self.survey.watch.passed_over(trigger) else { return self.cut_short(depth) };
        match why {
            PassedOver::NotFirstFrame(frame) => self.say(depth, ReasonKind::NotFirstFrame { frame }, Some(first), None),
            PassedOver::NotHeld(control) => self.say(depth, ReasonKind::NotHeld(control), Some(first), None),
            PassedOver::HeldAlready(control) => self.say(depth, ReasonKind::HeldAlready(control), Some(first), None),
            PassedOver::Ignored(control) => self.say(depth, ReasonKind::Ignored(control), Some(first), Some(step)),
        }
    }

    fn not_started(&mut self, trigger: Trigger, nesting: Nesting, depth: usize) {
        let mut starters = self.actions(|action| starts(action, trigger));
        let end = &self.survey.end;
        let is_inside =
            end.callers().iter().any(|caller| caller.nesting == nesting && starters.contains(&caller.clause));
        let was_stopped_starting = self.survey.watch.interrupted().is_some_and(|clause| starters.contains(&clause));
        if is_inside || was_stopped_starting {
            return self.cut_short(depth);
        }
        self.say(depth, ReasonKind::NotStarted { trigger, has_starters: !starters.is_empty() }, None, None);
        starters.truncate(if depth < MOST_DEPTH { MOST_STARTERS } else { 0 });
        for clause in starters {
            self.explain_starter(clause, nesting, depth + 1);
        }
    }

    fn explain_starter(&mut self, clause: ClauseId, nesting: Nesting, depth: usize) {
        let declared = self.history.clauses.outline().clause(clause);
        let tally = self.tally(clause);
        if tally.reached > 0 {
            let is_computed = matches!(declared.action(), Some(Action::StartLoop { name: LoopName::Computed(_), .. }));
            let named_another = is_computed && tally.named_loop.map(Nesting::Loop) != Some(nesting);
            let kind = if named_another { ReasonKind::StarterNamedAnother } else { ReasonKind::StarterGaveNoPasses };
            return self.say(depth, kind, Some(clause), Some(tally.last));
        }
        self.say(depth, ReasonKind::StarterDidNotRun, Some(clause), None);
        if self.runs(declared.event) == 0 {
            self.not_run(declared.event, depth + 1)
        } else {
            self.left_early(clause, depth + 1)
        }
    }
}

/// Whether the action may start the events of that trigger.
fn starts(action: &Action, trigger: Trigger) -> bool {
    match *action {
        Action::StartLoop { name: LoopName::Known(id), .. } => trigger == Trigger::Loop(id),
        Action::StartLoop { name: LoopName::Computed(_), .. } => matches!(trigger, Trigger::Loop(_)),
        Action::StartLoopOver { id, subject } => trigger == Trigger::Each(id, subject),
        Action::Call { function, .. } => trigger == Trigger::Call(function),
        _ => false,
    }
}

impl History {
    /// About the frame of `now`, up to it.
    pub async fn why(&self, event: EventId, now: Moment) -> Why {
        let mut runs = 0;
        let mut reasons = Vec::new();
        match self.survey(now).await {
            None => reasons.push(self.reason(0, ReasonKind::NoFrameYet, None, None)),
            Some(survey) if survey.start.has_ended() => {
                reasons.push(self.reason(0, ReasonKind::GameHadEnded, None, None))
            }
            Some(survey) => {
                let mut explainer = Explainer { history: self, survey: &survey, findings: Vec::new() };
                runs = explainer.runs(event);
                if runs > 0 {
                    explainer.ran(event);
                } else {
                    explainer.not_run(event, 0);
                }
                for finding in explainer.findings {
                    self.detail(finding, now.frame, &mut reasons).await;
                }
            }
        }
        let headline = match (runs, now.is_mid_frame()) {
            (0, false) => format!("did not run on frame {}", now.frame),
            (0, true) => format!("has not run so far on frame {}", now.frame),
            _ => format!("ran {} on frame {}", times(runs), now.frame),
        };
        Why { event, runs, headline, reasons }
    }

    fn reason(&self, depth: usize, kind: ReasonKind, clause: Option<ClauseId>, report: Option<StepReport>) -> Reason {
        Reason { depth, kind, text: kind.text(self.loaded(), clause), clause, report }
    }

    /// Adds the finding with what its step read, or with the action behind it.
    async fn detail(&self, Finding { depth, mut kind, clause, step }: Finding, frame: u64, reasons: &mut Vec<Reason>) {
        let Some(step) = step else { return reasons.push(self.reason(depth, kind, clause, None)) };
        let moment = Moment { frame, step };
        let measure = match kind {
            ReasonKind::GroupOff { group, .. } => Some(Measure::IsSwitchedOff(group)),
            ReasonKind::Ignored(control) => Some(Measure::IsIgnored(control)),
            _ => None,
        };
        if let Some(measure) = measure {
            reasons.push(self.reason(depth, kind, clause, None));
            return reasons.push(self.action_behind(&measure, moment, depth + 1).await);
        }
        let report = self.report(moment).await.expect("the survey counted this step");
        if kind == ReasonKind::Held && report.outcome == Outcome::False {
            kind = ReasonKind::FalseInOtherBlock;
        }
        let ignored = report.ignored;
        reasons.push(self.reason(depth, kind, clause, Some(report)));
        if let Some(control) = ignored {
            reasons.push(self.action_behind(&Measure::IsIgnored(control), moment, depth + 1).await);
        }
    }

    async fn action_behind(&self, measure: &Measure, moment: Moment, depth: usize) -> Reason {
        if self.clauses.all().any(|clause| measure.may_be_changed_by(&self.clauses, clause)) {
            let write = self.last_write(measure, moment).await;
            if let Cause::Action(clause) = write.cause {
                let frame = write.moment.frame;
                let kind = ReasonKind::DoneBy { frame, is_same_frame: frame == moment.frame };
                return self.reason(depth, kind, Some(clause), write.report);
            }
        }
        self.reason(depth, ReasonKind::OffSinceStart, None, None)
    }
}

impl Debugger {
    /// [`History::why`] at the present moment, in one go.
    pub fn why(&self, event: EventId) -> Why {
        crate::job::finish(self.history.why(event, self.moment()))
    }
}
