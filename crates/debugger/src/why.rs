//! Why an event ran, or did not, from the machine's own record of the frame.

use crate::following::Following;
use crate::gauge::Measure;
use crate::reason::times;
use crate::survey::Survey;
use crate::{Cause, Debugger, History, Moment, Outcome, Reason, ReasonKind, StepReport, Why};
use fastloop_compiler::meaning::{Action, Condition, LoopName, Trigger};
use fastloop_compiler::{Event, EventId, Home};
use fastloop_program::{ClauseId, GroupId, PhraseId, ids_in};
use fastloop_runtime::{FrameTrigger, Instance, Nesting, PassedOver, Skip, Tally, Watch};
use fastloop_session::Loaded;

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

/// An event's conditions as they were the last time that it ran, which need not be the last time they were tested.
fn last_run(loaded: &Loaded, watch: &Watch, event: EventId, depth: usize) -> Vec<Finding> {
    let began = watch.tally(loaded.first_step(event)).at_last_run;
    let mut findings = Vec::new();
    for clause in loaded.tested(event) {
        let step = watch.tally(clause).at_last_run;
        if step.is_some() && step >= began {
            findings.push(Finding { depth, kind: ReasonKind::Held, clause: Some(clause), step });
        }
    }
    findings
}

/// Each of an event's conditions that has been false.
fn failures(loaded: &Loaded, tally: impl Fn(ClauseId) -> Tally, event: EventId, depth: usize) -> Vec<Finding> {
    let mut findings = Vec::new();
    for clause in loaded.tested(event) {
        let Tally { failed, reached, last_failure, .. } = tally(clause);
        if failed > 0 {
            let kind = ReasonKind::False { failed, reached };
            findings.push(Finding { depth, kind, clause: Some(clause), step: Some(last_failure) });
        }
    }
    findings
}

/// Reads the survey's counts, and runs nothing.
struct Explainer<'a> {
    history: &'a History,
    survey: &'a Survey,
    /// If the question is about one instance.
    following: Option<&'a Following>,
    findings: Vec<Finding>,
}

impl<'a> Explainer<'a> {
    fn say(&mut self, depth: usize, kind: ReasonKind, clause: Option<ClauseId>, step: Option<u64>) {
        self.findings.push(Finding { depth, kind, clause, step });
    }

    fn tally(&self, clause: ClauseId) -> Tally {
        self.watch().tally(clause)
    }

    /// A condition's tally without the tests that are under way, or that a limit cut short.
    fn decided(&self, clause: ClauseId) -> Tally {
        let mut tally = self.tally(clause);
        // Else the test that is under way is another instance's.
        if tally.failed > 0 && tally.last == self.survey.watch.tally(clause).last {
            let mut callers = self.survey.end.callers();
            callers.retain(|caller| caller.clause == clause && matches!(caller.nesting, Nesting::Phrase(_)));
            let watch = &self.survey.watch;
            let is_interrupted = watch.interrupted() == Some(clause)
                || watch.interrupted_on_return() == Some(clause) && self.history.clauses.has_body_to_test(clause);
            let undecided = callers.len() as u64 + u64::from(is_interrupted);
            tally.reached = tally.reached.saturating_sub(undecided).max(tally.failed);
        }
        tally
    }

    /// Says so, if the event asked for a change of level and a later action asked for another.
    fn overruled(&mut self, event: EventId) {
        let clauses = &self.history.clauses;
        let watch = &self.survey.watch;
        let has_run = |&clause: &ClauseId| watch.tally(clause).reached > 0 && watch.interrupted() != Some(clause);
        let changes = || clauses.all().filter(|&clause| clauses.level_change(clause).is_some()).filter(has_run);
        let Some(winner) = changes().max_by_key(|&clause| watch.tally(clause).last) else { return };
        let lost = changes().filter(|&clause| {
            clauses.outline().clause(clause).event == event
                && clauses.level_change(clause) != clauses.level_change(winner)
        });
        if let Some(action) = lost.filter(|&clause| self.tally(clause).reached > 0).last() {
            self.say(0, ReasonKind::Overruled { action }, Some(winner), Some(watch.tally(winner).last));
        }
    }

    fn watch(&self) -> &'a Watch {
        self.following.map_or(&self.survey.watch, |following| &following.watch)
    }

    /// Whether a wait of that event with that `self` is one that the question is about.
    fn is_followed(&self, event: EventId, own: Option<Instance>) -> bool {
        let id = self.followed_id(self.event(event));
        id.is_none() || own.map(|own| self.survey.end.id(own)) == id
    }

    fn followed_id(&self, event: &Event) -> Option<i32> {
        Some(self.following?.followed.get(&event.home)?.own.id)
    }

    fn ran_only_for_others(&self, clause: ClauseId) -> bool {
        self.tally(clause).reached == 0 && self.survey.watch.tally(clause).reached > 0
    }

    /// Says so, if the instance that is followed was left out of an event that others came to.
    fn not_its_turn(&mut self, event: &Event, depth: usize) -> bool {
        let (Some(id), Some(owner)) = (self.followed_id(event), event.own) else { return false };
        if !ids_in(event.conditions.clone()).any(|clause| self.ran_only_for_others(clause)) {
            return false;
        }
        let end = &self.survey.end;
        let is_frozen = matches!(event.home, Home::Each(_))
            && !matches!(event.trigger, Some(Trigger::Call(_)))
            && end.find(owner, id).is_some_and(|own| end.is_frozen(own));
        self.say(depth, ReasonKind::NotItsTurn { is_frozen }, None, None);
        let clauses = &self.history.clauses;
        let leads_here = |&clause: &ClauseId| match (event.home, event.trigger) {
            (Home::Phrase(phrase), _) => clauses.lowered(clause).used().is_some_and(|used| used.phrase == phrase),
            (_, Some(trigger)) => clauses.outline().clause(clause).action().is_some_and(|it| starts(it, trigger)),
            (_, None) => false,
        };
        let mut starters = Vec::from_iter(clauses.all().filter(leads_here).filter(|&it| self.ran_only_for_others(it)));
        starters.truncate(if depth < MOST_DEPTH && !is_frozen { MOST_STARTERS } else { 0 });
        for clause in starters {
            self.not_reached(clause, depth + 1);
        }
        true
    }

    fn event(&self, event: EventId) -> &'a Event {
        self.history.clauses.outline().event(event)
    }

    fn runs(&self, event: EventId) -> u64 {
        self.tally(self.event(event).conditions.start).runs
    }

    fn not_run(&mut self, event: EventId, depth: usize) {
        let loaded = self.history.loaded();
        let failures = failures(loaded, |clause| self.decided(clause), event, depth);
        if !failures.is_empty() {
            return self.findings.extend(failures);
        }
        let (first, end) = (loaded.first_step(event), &self.survey.end);
        match self.event(event).parent {
            _ if self.tally(first).reached > 0 && end.is_mid_frame() && end.fault().is_none() => {
                self.say(depth, ReasonKind::BeingTested, None, None)
            }
            _ if self.tally(first).reached > 0 => self.cut_short(depth),
            Some(parent) if self.put_off(parent, first, depth) => {}
            Some(parent) if self.runs(parent) == 0 => {
                self.say(depth, ReasonKind::ParentDidNotRun, Some(loaded.first_step(parent)), None);
                self.not_run(parent, depth + 1);
            }
            Some(_) => self.left_early(first, depth),
            None => self.root_not_reached(self.event(event), depth),
        }
    }

    /// Says so, if a `wait` in the event stands before the clause and has put it off.
    fn put_off(&mut self, event: EventId, clause: ClauseId, depth: usize) -> bool {
        let outline = self.history.clauses.outline();
        let is_wait = |&earlier: &ClauseId| {
            earlier < clause && matches!(outline.clause(earlier).action(), Some(Action::Wait { .. }))
        };
        let end = &self.survey.end;
        for wait in ids_in(self.event(event).actions.clone()).rev().filter(is_wait) {
            let Tally { reached, last, .. } = self.tally(wait);
            if reached > 0 && self.survey.watch.interrupted() != Some(wait) {
                self.say(depth, ReasonKind::PutOff, Some(wait), Some(last));
                return true;
            }
            let waiting = end.waiting().filter(|waiting| end.program().waits[waiting.wait].clause == wait);
            let waiting = waiting.filter(|waiting| self.is_followed(event, waiting.own(end)));
            let soonest = waiting
                .map(|waiting| (waiting.own(end).is_some_and(|own| end.is_frozen(own)), waiting.frames_left))
                .min();
            if let Some((is_held, frames_left)) = soonest
                && !end.is_mid_frame()
                && end.fault().is_none()
            {
                self.say(depth, ReasonKind::StillWaiting { frames_left, is_held }, Some(wait), None);
                return true;
            }
        }
        false
    }

    /// What has come of the waits that the event began on earlier frames.
    fn earlier_waits(&self, event: EventId) -> Option<String> {
        let outline = self.history.clauses.outline();
        let is_wait = |&clause: &ClauseId| matches!(outline.clause(clause).action(), Some(Action::Wait { .. }));
        let end = &self.survey.end;
        let mut waits = ids_in(self.event(event).actions.clone()).filter(is_wait).rev();
        waits.find_map(|wait| {
            let words = self.history.loaded().words(wait);
            let next = wait + 1;
            if next < outline.clauses_under(event).end && self.tally(next).reached > 0 {
                Some(format!("the rest of it ran, as an earlier `{words}` was over"))
            } else if end.waiting().any(|waiting| {
                end.program().waits[waiting.wait].clause == wait && self.is_followed(event, waiting.own(end))
            }) {
                Some(format!("the rest of it is still put off by `{words}`"))
            } else {
                None
            }
        })
    }

    /// Says so, if a `return` in the same call or body stands before the clause and has run.
    fn returned(&mut self, clause: ClauseId, depth: usize) -> bool {
        let outline = self.history.clauses.outline();
        let root = |clause| outline.event(outline.root_of(outline.clause(clause).event));
        let is_call = matches!(root(clause).trigger, Some(Trigger::Call(_)));
        for earlier in ids_in(ClauseId::new(0)..clause).rev() {
            if let Tally { skip: Some(Skip::Returned), last, has_ended_call, .. } = self.tally(earlier)
                && root(earlier).trigger == root(clause).trigger
                && (root(earlier).home == root(clause).home || is_call && has_ended_call)
            {
                self.say(depth, ReasonKind::Returned, Some(earlier), Some(last));
                return true;
            }
        }
        false
    }

    /// Says so, if the turn that the event is a part of ended before it for the loss of `self`.
    fn lost_self(&mut self, event: &Event, depth: usize) -> bool {
        let outline = self.history.clauses.outline();
        let mut in_same_turn = outline
            .events
            .iter()
            .filter(|other| (other.depth, other.home, other.trigger) == (0, event.home, event.trigger));
        let is_lost = event.own.is_some()
            && in_same_turn.any(|other| {
                other.conditions.start <= event.conditions.start
                    && self.tally(other.conditions.start).turns.has_lost_self
            });
        if is_lost {
            self.say(depth, ReasonKind::SelfDestroyed, None, None);
        }
        is_lost
    }

    /// The event that holds the clause ran, or its parent did, and yet the clause was not reached.
    fn left_early(&mut self, clause: ClauseId, depth: usize) {
        let outline = self.history.clauses.outline();
        if self.put_off(outline.clause(clause).event, clause, depth) {
            return;
        }
        let root = outline.root_of(outline.clause(clause).event);
        for earlier in ids_in(outline.event(root).conditions.start..clause).rev() {
            if let Tally { skip: Some(Skip::BrokeTo(end)), last, .. } = self.tally(earlier)
                && clause < end
            {
                return self.say(depth, ReasonKind::Break, Some(earlier), Some(last));
            }
        }
        if !self.returned(clause, depth) {
            self.cut_short(depth);
        }
    }

    /// The machine passed over nothing, so it never got there.
    fn cut_short(&mut self, depth: usize) {
        match self.survey.end.fault() {
            Some(fault) => self.say(depth, ReasonKind::Limit(fault.limit), fault.clause, None),
            None if self.survey.end.is_mid_frame() => self.say(depth, ReasonKind::NotYet, None, None),
            None if self.following.is_some() => {
                self.say(depth, ReasonKind::NotItsTurn { is_frozen: false }, None, None)
            }
            None => {
                debug_assert!(false, "a whole frame reaches each event that the machine does not say it passed over")
            }
        }
    }

    fn root_not_reached(&mut self, event: &Event, depth: usize) {
        let first = event.conditions.start;
        // A `for each` group that is off is passed over as a whole, at its first event.
        let turn = event.first_of_turn.map(|first| self.tally(self.event(first).conditions.start));
        let is_around = |group: GroupId| {
            event.group.is_some_and(|own| (group..self.survey.end.program().groups[group].end).contains(&own))
        };
        let off = match self.tally(first).skip.or(turn.as_ref().and_then(|turn| turn.skip)) {
            Some(Skip::GroupOff { group, step }) if is_around(group) => Some((group, step)),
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
        if self.lost_self(event, depth) || self.returned(first, depth) || self.not_its_turn(event, depth) {
            return;
        }
        if let (Some(Tally { turns, .. }), Some(owner)) = (turn, event.own)
            && turns.rounds > 0
        {
            if turns.taken > 0 || turns.frozen == 0 && self.survey.end.fault().is_some() {
                return self.cut_short(depth);
            }
            let is_call = matches!(event.trigger, Some(Trigger::Call(_)));
            return self.say(depth, ReasonKind::NoTurn { owner, frozen: turns.frozen, is_call }, None, None);
        }
        if let Home::Phrase(phrase) = event.home {
            return self.not_used(phrase, depth);
        }
        match event.trigger {
            Some(Trigger::EndOfFrame) => self.cut_short(depth),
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

    fn not_used(&mut self, phrase: PhraseId, depth: usize) {
        let clauses = &self.history.clauses;
        let mut uses: Vec<_> = clauses
            .all()
            .filter(|&clause| clauses.lowered(clause).used().is_some_and(|used| used.phrase == phrase))
            .collect();
        let is_inside = self.survey.end.callers().iter().any(|caller| caller.nesting == Nesting::Phrase(phrase));
        if is_inside || self.survey.watch.interrupted().is_some_and(|clause| uses.contains(&clause)) {
            return self.cut_short(depth);
        }
        self.say(depth, ReasonKind::NotUsed { phrase, has_uses: !uses.is_empty() }, None, None);
        uses.truncate(if depth < MOST_DEPTH { MOST_STARTERS } else { 0 });
        for clause in uses {
            let Tally { reached, last, .. } = self.tally(clause);
            if reached > 0 {
                self.say(depth + 1, ReasonKind::UseHadNoInstance, Some(clause), Some(last));
            } else {
                self.not_reached(clause, depth + 1);
            }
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
        self.not_reached(clause, depth);
    }

    fn not_reached(&mut self, clause: ClauseId, depth: usize) {
        self.say(depth, ReasonKind::StarterDidNotRun, Some(clause), None);
        let event = self.history.clauses.outline().clause(clause).event;
        if self.runs(event) == 0 {
            if !self.put_off(event, clause, depth + 1) {
                self.not_run(event, depth + 1);
            }
        } else if self.history.clauses.is_action(clause) {
            self.left_early(clause, depth + 1);
        }
    }
}

/// Whether the action may start the events of that trigger.
fn starts(action: &Action, trigger: Trigger) -> bool {
    match *action {
        Action::StartLoop { name: LoopName::Known(id), .. } => trigger == Trigger::Loop(id),
        Action::StartLoop { name: LoopName::Computed(_), .. } => matches!(trigger, Trigger::Loop(_)),
        Action::StartLoopOver { id, named, .. } => trigger == Trigger::Each(id, named),
        Action::Call { function, .. } => trigger == Trigger::Call(function),
        _ => false,
    }
}

impl History {
    /// About the frame of `now`, up to it. `chosen` is as for [`History::summary`].
    pub async fn why(&self, event: EventId, now: Moment, chosen: Option<&[i32]>) -> Why {
        let asked = self.clauses.outline().event(event);
        let mut own = None;
        let mut runs = 0;
        let mut waits = None;
        let mut reasons = Vec::new();
        match self.survey(now).await {
            None => reasons.push(self.reason(0, ReasonKind::NoFrameYet, None, None)),
            Some(survey) if survey.start.has_ended() => {
                reasons.push(self.reason(0, ReasonKind::GameHadEnded, None, None))
            }
            Some(survey) if let Some(standstill) = survey.start.standstill() => {
                reasons.push(self.reason(0, ReasonKind::StoodStill(standstill), None, None))
            }
            Some(survey) => {
                let following = match chosen.filter(|_| asked.own.is_some()) {
                    Some(chosen) => Some(self.follow(&survey, chosen).await),
                    None => None,
                };
                let following = following.as_ref();
                own = following.and_then(|it| it.followed.get(&asked.home)).map(|followed| followed.own.clone());
                let mut explainer = Explainer { history: self, survey: &survey, following, findings: Vec::new() };
                runs = explainer.runs(event);
                if runs > 0 {
                    explainer.findings = last_run(self.loaded(), explainer.watch(), event, 0);
                    explainer.overruled(event);
                } else {
                    explainer.not_run(event, 0);
                    waits = explainer.earlier_waits(event);
                }
                let mut findings = explainer.findings;
                findings.reverse();
                while let Some(finding) = findings.pop() {
                    let inside = self.look_inside(&finding, now.frame).await;
                    findings.extend(inside.into_iter().rev());
                    self.detail(finding, now.frame, &mut reasons).await;
                }
            }
        }
        let whose = own.as_ref().map(|own| format!(" for {own}")).unwrap_or_default();
        let when = format!("on frame {}{whose}", now.frame);
        let headline = match (runs, now.is_mid_frame()) {
            (0, _) if let Some(waits) = waits => format!("did not start {when}, but {waits}"),
            (0, false) => format!("did not run {when}"),
            (0, true) => format!("has not run so far {when}"),
            _ => format!("ran {} {when}", times(runs)),
        };
        Why { event, own, runs, headline, reasons }
    }

    fn reason(&self, depth: usize, kind: ReasonKind, clause: Option<ClauseId>, report: Option<StepReport>) -> Reason {
        Reason { depth, kind, text: kind.text(self.loaded(), clause), clause, report }
    }

    /// What made a sheet's own condition false: the conditions of its body, as they went on that very step.
    async fn look_inside(&self, finding: &Finding, frame: u64) -> Vec<Finding> {
        let (ReasonKind::False { .. }, Some(clause), Some(step), 0..=MOST_DEPTH) =
            (finding.kind, finding.clause, finding.step, finding.depth)
        else {
            return Vec::new();
        };
        let Some(Condition::Own { used, negated }) = self.clauses.test(clause) else { return Vec::new() };
        let mut world = self.nearest(Moment { frame, step });
        self.bring(&mut world, Moment { frame, step }).await;
        let mut watch = Watch::new(self.loaded().program());
        self.run_through(&mut world, &mut watch, None).await;

        let body = self.clauses.outline().bodies[used.phrase][0];
        let depth = finding.depth + 1;
        // The use may stand in the very body that it runs, and is not its own reason.
        let tally = |tested: ClauseId| {
            let mut tally = watch.tally(tested);
            tally.reached -= u64::from(tested == clause);
            tally.failed -= u64::from(tested == clause);
            tally
        };
        if tally(self.loaded().first_step(body)).reached == 0 {
            vec![Finding { depth, kind: ReasonKind::UseHadNoInstance, clause: Some(clause), step: None }]
        } else if *negated {
            last_run(self.loaded(), &watch, body, depth)
        } else {
            failures(self.loaded(), tally, body, depth)
        }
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
        crate::job::finish(self.history.why(event, self.moment(), None))
    }

    /// The same for the instance with that id, if it can be the event's `self`.
    pub fn why_for(&self, event: EventId, id: i32) -> Option<Why> {
        let why = crate::job::finish(self.history.why(event, self.moment(), Some(&[id])));
        if why.own.as_ref()?.id == id { Some(why) } else { None }
    }
}
