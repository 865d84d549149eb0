//! What `why` says of events in generated games, against the oracle's own record.
//!
//! Each line of an answer must be true, and each event must get one that accounts for it.

use crate::played::Played;
use crate::traces::check_report;
use fastloop_compiler::meaning::Trigger;
use fastloop_compiler::{EventId, Home};
use fastloop_debugger::{Moment, Outcome, Reason, ReasonKind, TraceEntry, TraceFilter, Why};
use fastloop_program::{ClauseId, Control, GroupId, ids_in};
use fastloop_testkit::log::{EventRun, Log, Press, Skip, Switch};
use fastloop_testkit::{Case, PLENTY_OF_WORK, Run, expect, for_each_game, for_each_long_game, same};
use std::collections::BTreeSet;
use std::ops::Range;

const FRAMES: usize = 4;

/// A reason, with those that explain it.
pub struct Line<'a> {
    pub reason: &'a Reason,
    pub under: Vec<Line<'a>>,
}

fn lines(reasons: &[Reason], depth: usize) -> Vec<Line<'_>> {
    let mut all = Vec::new();
    for part in reasons.chunk_by(|_, next| next.depth > depth) {
        assert_eq!(part[0].depth, depth);
        all.push(Line { reason: &part[0], under: lines(&part[1..], depth + 1) });
    }
    all
}

/// The oracle's record of one frame, as far as the machine has got.
#[derive(Clone)]
pub struct Judge<'a> {
    pub played: &'a Played<'a>,
    frame: u64,
    pub log: &'a Log,
    /// How many steps have begun, and which of them have not ended.
    pub begun: usize,
    unfinished: Vec<usize>,
    /// Whether the machine has gone on from the last of those to the next.
    has_gone_on: bool,
}

impl Judge<'_> {
    pub fn has_ended(&self, step: usize) -> bool {
        step < self.begun && !self.unfinished.contains(&step)
    }

    pub fn is_past(&self, steps_before: usize) -> bool {
        steps_before < self.begun + usize::from(self.has_gone_on)
    }

    pub fn steps_of(&self, clause: ClauseId) -> Vec<usize> {
        (0..self.begun).filter(|&step| self.log.steps[step].clause == clause).collect()
    }

    pub fn runs(&self, event: EventId) -> Vec<&EventRun> {
        self.log.runs.iter().filter(|run| run.event == event && self.is_past(run.steps_before)).collect()
    }

    fn skips(&self, event: EventId) -> Vec<&Skip> {
        self.log.skips.iter().filter(|skip| skip.event == event && self.is_past(skip.steps_before)).collect()
    }

    fn press(&self, control: Control) -> Option<Press> {
        let (press, steps_before) = self.log.presses[&control];
        self.is_past(steps_before).then_some(press)
    }

    fn answer(&self, why: &Why) -> Result<(), String> {
        let lines = lines(&why.reasons, 0);
        let runs = self.runs(why.event);
        same("the number of runs", runs.len() as u64, why.runs)?;
        if self.log.had_ended {
            return same("the reasons", vec![ReasonKind::GameHadEnded], why.reasons.iter().map(|it| it.kind).collect());
        }
        if let Some(standstill) = self.log.standstill {
            let expected = vec![ReasonKind::StoodStill(standstill)];
            return same("the reasons", expected, why.reasons.iter().map(|it| it.kind).collect());
        }
        let Some(last) = runs.last() else { return self.not_run(why.event, &lines) };
        let overruling = Vec::from_iter(self.overruling(why.event));
        let (tests, rest) = lines.split_at(lines.len().saturating_sub(overruling.len()));
        same(
            "what overruled it",
            overruling,
            rest.iter().map(|line| (line.reason.kind, line.reason.clause)).collect(),
        )?;
        self.ran(last, tests)
    }

    /// By the words of the actions that ran.
    fn overruling(&self, event: EventId) -> Option<(ReasonKind, Option<ClauseId>)> {
        let is_change = |&clause: &ClauseId| {
            let starts = ["restart level", "restart game", "next level", "end game", "go to level \""];
            starts.iter().any(|start| self.played.words(clause).starts_with(start))
        };
        let ended = (0..self.begun).filter(|&step| self.has_ended(step));
        let changes = Vec::from_iter(ended.map(|step| self.log.steps[step].clause).filter(is_change));
        let &winner = changes.last()?;
        let lost = changes.iter().filter(|&&clause| {
            self.played.outline().clause(clause).event == event
                && self.played.words(clause) != self.played.words(winner)
        });
        Some((ReasonKind::Overruled { action: *lost.max()? }, Some(winner)))
    }

    pub fn ran(&self, run: &EventRun, lines: &[Line<'_>]) -> Result<(), String> {
        let kind = |step: usize| match self.log.steps[step].held {
            Some(true) => ReasonKind::Held,
            _ => ReasonKind::FalseInOtherBlock,
        };
        self.tests(run.tests.iter().map(|&step| (kind(step), step)).collect(), lines)
    }

    /// The lines are about just those steps.
    pub fn tests(&self, mut right: Vec<(ReasonKind, usize)>, lines: &[Line<'_>]) -> Result<(), String> {
        let mut found = Vec::new();
        for line in lines {
            let report = line.reason.report.as_ref().ok_or_else(|| format!("`{}` has no report", line.reason.text))?;
            same("the clause", Some(report.clause), line.reason.clause)?;
            check_report(self.played, report)?;
            let step = report.moment.step as usize;
            match self.log.steps[step].ignored {
                Some(control) => self.switched_off(Switch::Player(control.player().unwrap()), &[step], &line.under)?,
                None => self.inside(step, line)?,
            }
            found.push((line.reason.kind, step));
        }
        right.sort_by_key(|test| test.1);
        found.sort_by_key(|test| test.1);
        same("the tests", right, found)
    }

    /// Each of the event's conditions that was false among those steps, with the last time.
    pub fn failures(
        &self,
        event: EventId,
        among: Range<usize>,
        has_ended: impl Fn(usize) -> bool,
    ) -> Vec<(ReasonKind, usize)> {
        let mut failures = Vec::new();
        for clause in ids_in(self.played.outline().event(event).conditions.clone()) {
            let mut steps: Vec<_> = among.clone().filter(|&step| self.log.steps[step].clause == clause).collect();
            steps.retain(|&step| has_ended(step));
            let reached = steps.len() as u64;
            steps.retain(|&step| self.log.steps[step].held == Some(false));
            if let Some(&last) = steps.last() {
                failures.push((ReasonKind::False { failed: steps.len() as u64, reached }, last));
            }
        }
        failures
    }

    fn not_run(&self, event: EventId, lines: &[Line<'_>]) -> Result<(), String> {
        same("the runs of an event that is said not to have run", 0, self.runs(event).len())?;
        let failures = self.failures(event, 0..self.begun, |step| self.has_ended(step));
        match lines {
            _ if !failures.is_empty() => self.tests(failures, lines),
            [line] => self
                .no_test_failed(event, line)
                .map_err(|fault| format!("where it says \"{}\", {fault}", line.reason.text)),
            _ => Err(format!("there are {} reasons for an event that failed no test", lines.len())),
        }
    }

    fn no_test_failed(&self, id: EventId, line: &Line<'_>) -> Result<(), String> {
        let event = self.played.outline().event(id);
        let press = |control, press| {
            same("the trigger", event.trigger, Some(Trigger::Press(control)))?;
            same("the press", self.press(control), Some(press))
        };
        match line.reason.kind {
            ReasonKind::ParentDidNotRun => self.not_run(event.parent.ok_or("it has no parent")?, &line.under),
            ReasonKind::GroupOff { group, is_own } => {
                same("whether the group is its own", event.group == Some(group), is_own)?;
                self.group_off(id, group, &line.under)
            }
            ReasonKind::NotFirstFrame { frame } => {
                same("the trigger", event.trigger, Some(Trigger::StartOfLevel))?;
                same("the frame", self.log.level_frame, frame)?;
                expect(frame > 1, || "it is the first".into())
            }
            ReasonKind::NotHeld(control) => press(control, Press::NotHeld),
            ReasonKind::HeldAlready(control) => press(control, Press::HeldAlready),
            ReasonKind::Ignored(control) => {
                press(control, Press::Ignored)?;
                self.switched_off(
                    Switch::Player(control.player().unwrap()),
                    &[self.log.presses[&control].1],
                    &line.under,
                )
            }
            ReasonKind::NotStarted { trigger, has_starters } => {
                same("the trigger", event.trigger, Some(trigger))?;
                self.not_started(trigger, has_starters, line)
            }
            ReasonKind::BeingTested => {
                let steps = &self.log.steps[..self.begun];
                let has_begun = steps.iter().any(|step| event.conditions.contains(&step.clause));
                expect(has_begun, || "none of its conditions has been reached".into())?;
                expect(self.played.debugger.world().is_mid_frame(), || "the frame is over".into())
            }
            ReasonKind::Break | ReasonKind::Limit(_) | ReasonKind::NotYet => {
                self.turn_did_not_come(id)?;
                self.cut_short(event.conditions.start, line)
            }
            ReasonKind::Returned | ReasonKind::PutOff | ReasonKind::StillWaiting { .. } => {
                self.cut_short(event.conditions.start, line)
            }
            ReasonKind::SelfDestroyed => self.lost_self(id),
            ReasonKind::NoTurn { owner, frozen, is_call } => self.no_turn(id, owner, frozen, is_call),
            ReasonKind::NotUsed { phrase, has_uses } => self.not_used(id, phrase, has_uses, line),
            ReasonKind::UseHadNoInstance
            | ReasonKind::NoFrameYet
            | ReasonKind::GameHadEnded
            | ReasonKind::StoodStill(_)
            | ReasonKind::Held
            | ReasonKind::Overruled { .. }
            | ReasonKind::FalseInOtherBlock
            | ReasonKind::False { .. }
            | ReasonKind::DoneBy { .. }
            | ReasonKind::OffSinceStart
            | ReasonKind::StarterDidNotRun
            | ReasonKind::StarterGaveNoPasses
            | ReasonKind::NotItsTurn { .. }
            | ReasonKind::StarterNamedAnother => Err("that is no reason here".into()),
        }
    }

    /// None of the more telling reasons holds.
    fn turn_did_not_come(&self, id: EventId) -> Result<(), String> {
        let event = self.played.outline().event(id);
        same("how often it was skipped", 0, self.skips(id).len())?;
        let could_come = match (event.parent, event.trigger) {
            (None, _) if let Home::Phrase(phrase) = event.home => self.may_have_been_used(phrase),
            (Some(parent), _) => !self.runs(parent).is_empty(),
            (None, None | Some(Trigger::EndOfFrame)) => true,
            (None, Some(Trigger::StartOfLevel)) => self.log.level_frame == 1 || !self.is_past(0),
            (None, Some(Trigger::Press(control))) => matches!(self.press(control), None | Some(Press::WentDown)),
            (None, Some(trigger)) => {
                let was_starting = self.unfinished.contains(&self.begun.wrapping_sub(1));
                was_starting || self.log.triggered.get(&trigger).is_some_and(|&first| first <= self.begun)
            }
        };
        expect(could_come, || "something else kept it from running".into())
    }

    /// The frame or the repeat ended before that clause.
    fn cut_short(&self, clause: ClauseId, line: &Line<'_>) -> Result<(), String> {
        let world = self.played.debugger.world();
        match line.reason.kind {
            ReasonKind::Limit(limit) => same("the limit", world.fault().map(|fault| fault.limit), Some(limit)),
            ReasonKind::NotYet => expect(world.is_mid_frame(), || "the frame is over".into()),
            ReasonKind::Returned => self.returned(clause, line),
            ReasonKind::PutOff => self.put_off(clause, line),
            ReasonKind::StillWaiting { frames_left, is_held } => {
                self.still_waiting(clause, (is_held, frames_left), line)
            }
            ReasonKind::Break => {
                let passed_over = |&(step, repeating): &(usize, EventId)| {
                    let own = self.log.steps[step].clause;
                    let rest = own + 1..self.played.outline().clauses_under(repeating).end;
                    step < self.begun && Some(own) == line.reason.clause && rest.contains(&clause)
                };
                expect(self.log.breaks.iter().any(passed_over), || "that `break` did not pass over it".into())
            }
            other => Err(format!("{other:?} is no reason here")),
        }
    }

    fn group_off(&self, event: EventId, group: GroupId, under: &[Line<'_>]) -> Result<(), String> {
        let skips = self.skips(event).into_iter().filter(|skip| skip.off.contains(&group));
        let mut moments: Vec<_> = skips.map(|skip| skip.steps_before).collect();
        let groups = &self.played.case.loaded.program().groups;
        let is_around =
            self.played.outline().event(event).group.is_some_and(|own| (group..groups[group].end).contains(&own));
        let was_switched =
            self.log.switchings.iter().any(|it| it.switch == Switch::Group(group) && self.has_ended(it.step));
        if is_around && self.log.groups_off.contains(&group) && !was_switched {
            moments.push(0);
        }
        expect(!moments.is_empty(), || "the group was on at its turn".into())?;
        self.switched_off(Switch::Group(group), &moments, under)
    }

    /// The one line names the action by which it was off, with one of those numbers of steps done.
    fn switched_off(&self, switch: Switch, moments: &[usize], lines: &[Line<'_>]) -> Result<(), String> {
        let [Line { reason, .. }] = lines else {
            return Err(format!("{} lines say what switched it off", lines.len()));
        };
        let found = (reason.kind, reason.clause, reason.report.as_ref().map(|report| report.moment));
        let mut right = Vec::new();
        for &steps_before in moments {
            right.push(match self.last_switching_off(switch, steps_before) {
                Some(moment @ Moment { frame, step }) => {
                    let kind = ReasonKind::DoneBy { frame, is_same_frame: frame == self.frame };
                    (kind, Some(self.played.log(frame).steps[step as usize].clause), Some(moment))
                }
                None => (ReasonKind::OffSinceStart, None, None),
            });
        }
        expect(right.contains(&found), || format!("{switch:?} was off by {right:?}, and not by {found:?}"))
    }

    /// In this level.
    fn last_switching_off(&self, switch: Switch, steps_before: usize) -> Option<Moment> {
        for frame in (self.frame + 1 - self.log.level_frame as u64..=self.frame).rev() {
            let mut switchings = self.played.log(frame).switchings.iter();
            let last =
                switchings.rfind(|it| it.switch == switch && !it.on && (frame < self.frame || it.step < steps_before));
            if let Some(last) = last {
                return Some(Moment { frame, step: last.step as u64 });
            }
        }
        None
    }

    fn not_started(&self, trigger: Trigger, has_starters: bool, line: &Line<'_>) -> Result<(), String> {
        expect(!self.log.triggered.get(&trigger).is_some_and(|&first| self.is_past(first)), || {
            "it was started".into()
        })?;
        let starts_in_some_frame = self.played.logs.iter().any(|log| log.triggered.contains_key(&trigger));
        expect(has_starters || !starts_in_some_frame, || "an action starts it on another frame".into())?;
        // Deep down, the starters are no longer listed.
        if line.reason.depth < 4 {
            same("whether starters are listed", has_starters, !line.under.is_empty())?;
        }
        line.under.iter().try_for_each(|starter| self.starter(trigger, starter))
    }

    /// The clause would start a loop, make a call or use a phrase.
    pub fn not_reached(&self, clause: ClauseId, line: &Line<'_>) -> Result<(), String> {
        same("what is said of a starter that did not run", ReasonKind::StarterDidNotRun, line.reason.kind)?;
        let declared = self.played.outline().clause(clause);
        let has_run = !self.runs(declared.event).is_empty();
        let is_about_wait = |why: &Line<'_>| {
            matches!(why.reason.kind, ReasonKind::PutOff | ReasonKind::StillWaiting { .. })
                && why.reason.clause.is_some_and(|wait| self.played.outline().clause(wait).event == declared.event)
        };
        match &line.under[..] {
            // It is in a block of an `OR` that was false before it.
            [] if has_run && declared.condition().is_some() => Ok(()),
            [why] if has_run || is_about_wait(why) => self.cut_short(clause, why),
            lines => self.not_run(declared.event, lines),
        }
    }

    fn starter(&self, trigger: Trigger, line: &Line<'_>) -> Result<(), String> {
        let clause = line.reason.clause.ok_or("a starter is a clause")?;
        let Some(&last) = self.steps_of(clause).last() else { return self.not_reached(clause, line) };
        let right = match trigger {
            Trigger::Loop(id) if self.log.steps[last].named_loop != Some(id) => ReasonKind::StarterNamedAnother,
            _ => ReasonKind::StarterGaveNoPasses,
        };
        self.tests(vec![(right, last)], std::slice::from_ref(line))
    }
}

/// Asks about every event. The answer must be right by one of the judges.
fn check_every_event(played: &Played<'_>, judges: &[Judge<'_>], kinds: &mut BTreeSet<String>) -> Result<(), String> {
    for (id, event) in played.outline().events.iter_enumerated() {
        let why = played.debugger.why(id);
        let faults: Vec<_> = judges.iter().filter_map(|judge| judge.answer(&why).err()).collect();
        if faults.len() == judges.len() {
            let texts: Vec<_> = why.reasons.iter().map(|reason| (reason.depth, &reason.text)).collect();
            let (now, words) = (played.debugger.moment(), played.words(event.conditions.start));
            return Err(format!(
                "at {now:?}, of event {id}, `{words}`, it says {texts:?}, but {}",
                faults.join("; or ")
            ));
        }
        for reason in &why.reasons {
            kinds.insert(format!("{:?}", reason.kind).chars().take_while(char::is_ascii_alphabetic).collect());
        }
    }
    Ok(())
}

fn judge<'a>(played: &'a Played<'a>, frame: u64, begun: usize) -> Judge<'a> {
    let log = played.log(frame);
    let unfinished = (0..begun).filter(|&step| log.steps[step].inside.contains(&begun)).collect();
    Judge { played, frame, log, begun, unfinished, has_gone_on: true }
}

#[track_caller]
fn assert_met(kinds: &BTreeSet<String>, wanted: &str) {
    let missing: Vec<_> = wanted.split_whitespace().filter(|&kind| !kinds.contains(kind)).collect();
    assert!(missing.is_empty(), "no generated game gave these reasons: {missing:?}");
}

#[test]
fn each_reason_is_true_of_a_whole_frame() {
    let mut kinds = BTreeSet::new();
    let mut check = |case: &Case| {
        let mut played = Played::new(case, PLENTY_OF_WORK);
        for frame in [played.frames(), 1 + case.seed % 3] {
            played.debugger.go_to(Moment::after(frame));
            check_every_event(&played, &[judge(&played, frame, played.log(frame).steps.len())], &mut kinds)?;
        }
        Ok(())
    };
    for_each_game(100, FRAMES, &mut check);
    for_each_long_game(1, FRAMES, &mut check);
    assert_met(&kinds, "GameHadEnded Held FalseInOtherBlock False ParentDidNotRun GroupOff DoneBy OffSinceStart Break");
    assert_met(&kinds, "NotFirstFrame NotHeld HeldAlready Ignored");
    assert_met(&kinds, "NotStarted StarterDidNotRun StarterGaveNoPasses StarterNamedAnother");
    assert_met(&kinds, "Returned PutOff StillWaiting NoTurn SelfDestroyed NotUsed UseHadNoInstance");
}

#[test]
fn each_reason_is_true_of_a_frame_that_is_part_way() {
    let mut kinds = BTreeSet::new();
    for_each_game(30, FRAMES, |case| {
        let mut played = Played::new(case, PLENTY_OF_WORK);
        let frame = 1 + case.seed % played.frames();
        let steps = played.log(frame).steps.len();
        for step in [0, steps / 3, steps * 4 / 5].into_iter().filter(|&step| step < steps) {
            played.debugger.go_to(Moment { frame, step: step as u64 });
            check_every_event(&played, &[judge(&played, frame, step)], &mut kinds)?;
        }
        Ok(())
    });
    assert_met(&kinds, "NotYet");
}

#[test]
fn each_reason_is_true_of_a_frame_that_met_a_limit() {
    let mut kinds = BTreeSet::new();
    for_each_game(30, FRAMES, |case| {
        for limit in &Run::free(case, PLENTY_OF_WORK).telling_limits(case.seed)[1..] {
            let played = Played::new(case, *limit);
            let frame = played.frames();
            let mut outcomes = Vec::new();
            for entry in played.trace(frame, TraceFilter::default())? {
                if let TraceEntry::Step(report) = entry {
                    outcomes.push(report.outcome);
                }
            }
            let unfinished = (0..outcomes.len()).filter(|&step| outcomes[step] == Outcome::Interrupted).collect();
            let whole = Judge { unfinished, ..judge(&played, frame, outcomes.len()) };
            let mut judges = vec![Judge { has_gone_on: false, ..whole.clone() }];
            // It may have stopped somewhere between two steps, and the oracle cannot tell where.
            let last = outcomes.len().checked_sub(1);
            if last.is_none_or(|last| whole.has_ended(last) || !whole.log.steps[last].inside.is_empty()) {
                judges.push(whole);
            }
            check_every_event(&played, &judges, &mut kinds)?;
        }
        Ok(())
    });
    assert_met(&kinds, "Limit");
}

#[test]
fn the_last_run_of_an_event_is_on_the_frame_that_the_oracle_has() {
    for_each_game(15, FRAMES, |case| {
        let mut played = Played::new(case, PLENTY_OF_WORK);
        let now = played.frames();
        for event in played.outline().events.indices() {
            let has_run = |&frame: &u64| played.log(frame).runs.iter().any(|run| run.event == event);
            let right = Moment::after((1..now).rfind(has_run).unwrap_or(now));
            played.debugger.go_to(Moment::after(now));
            played.debugger.head_for_last_run(event);
            played.debugger.finish_work();
            same(format_args!("where event {event} last ran"), right, played.debugger.moment())?;
        }
        Ok(())
    });
}

#[test]
fn a_summary_counts_what_the_oracle_did() {
    for_each_game(30, FRAMES, |case| {
        let played = Played::new(case, PLENTY_OF_WORK);
        let log = played.log(played.frames());
        let judge = judge(&played, played.frames(), log.steps.len());
        let summary = played.debugger.summary();
        same("the number of steps", log.steps.len() as u64, summary.steps)?;
        for (event, &runs) in summary.runs.iter_enumerated() {
            same(format_args!("the runs of event {event}"), judge.runs(event).len() as u64, runs)?;
        }
        for (clause, counts) in summary.clauses.iter_enumerated() {
            let steps = judge.steps_of(clause);
            let failures = steps.iter().copied().filter(|&step| log.steps[step].held == Some(false)).collect();
            for (right, count, last) in
                [(steps, counts.reached, &counts.last), (failures, counts.failed, &counts.last_failure)]
            {
                let found = (count as usize, last.as_ref().map(|report| report.moment.step as usize));
                same(played.words(clause), (right.len(), right.last().copied()), found)?;
                last.iter().try_for_each(|report| check_report(&played, report))?;
            }
        }
        Ok(())
    });
}
