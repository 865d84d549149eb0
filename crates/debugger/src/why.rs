//! Why an event ran, or did not.

use crate::clauses::Clauses;
use crate::walk::{Visitor, walk};
use crate::{Debugger, Outcome, StepReport, Summary};
use fastloop_compiler::EventId;
use fastloop_compiler::meaning::{Action, Condition, LoopName, Repeat, Trigger};
use fastloop_program::{ClauseId, GroupId};
use fastloop_runtime::World;
use fastloop_syntax::quote;

/// How far a chain of loops that nothing started is followed, and how many starters each lists.
const MOST_DEPTH: usize = 4;
const MOST_STARTERS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Why {
    pub event: EventId,
    pub runs: u64,
    /// Such as `did not run on frame 58`.
    pub headline: String,
    pub reasons: Vec<Reason>,
}

/// One line of an explanation.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    /// 0, or one more than the reason that it explains.
    pub depth: usize,
    pub text: String,
    /// The line of the sheet that it is about.
    pub clause: Option<ClauseId>,
    /// The step that it is about, with the values read and a moment to go to.
    pub report: Option<StepReport>,
}

/// For each group: whether its own switch was ever off, whether ever on, and what last switched it off.
struct Switches<'a> {
    clauses: &'a Clauses,
    until: u64,
    groups: Vec<(bool, bool, Option<ClauseId>)>,
}

impl Visitor for Switches<'_> {
    fn before(&mut self, step: u64, _: ClauseId, _: &mut World) -> bool {
        step >= self.until
    }

    fn after(&mut self, clause: ClauseId, _: &mut World) {
        if let Some(&Action::Switch { group, on, .. }) = self.clauses.outline().clause(clause).action() {
            let (was_off, was_on, by) = self.groups[group as usize];
            self.groups[group as usize] = (was_off || !on, was_on || on, if on { by } else { Some(clause) });
        }
    }
}

struct Explainer<'a> {
    clauses: &'a Clauses,
    summary: &'a Summary,
    groups: Vec<(bool, bool, Option<ClauseId>)>,
    level_frame: i32,
    pressed: &'a dyn Fn(fastloop_program::Control) -> bool,
    reasons: Vec<Reason>,
}

fn times(count: u64) -> String {
    if count == 1 { "once".to_owned() } else { format!("{count} times") }
}

impl Explainer<'_> {
    fn say(&mut self, depth: usize, text: String, clause: Option<ClauseId>, report: Option<&StepReport>) {
        self.reasons.push(Reason { depth, text, clause, report: report.cloned() });
    }

    fn not_run(&mut self, event: EventId, depth: usize) {
        let (loaded, summary) = (&self.clauses.loaded, self.summary);
        let said = self.reasons.len();
        for clause in loaded.tested(event) {
            let tested = &summary.clauses[clause as usize];
            let Some(report) = &tested.last_failure else { continue };
            let verdict = match self.clauses.outline().clause(clause).condition() {
                Some(Condition::Else) => "was false, as an event before it ran",
                Some(Condition::Once | Condition::OnGroupActivation) => "was false, as it had been reached before",
                Some(Condition::OnlyWhenNew) => "was false, as the other conditions had held just before",
                Some(Condition::Repeat(Repeat::Times(_) | Repeat::ForEach(_))) => "had no passes",
                _ => "was false",
            };
            let often = Some(tested).filter(|tested| tested.reached > 1);
            let often =
                often.map_or(String::new(), |tested| format!(" ({} of {} times)", tested.failed, tested.reached));
            self.say(depth, format!("`{}` {verdict}{often}", loaded.words(clause)), Some(clause), Some(report));
        }
        if self.reasons.len() == said {
            self.not_reached(event, depth);
        }
        if self.reasons.len() == said {
            let is_over = !summary.until.is_mid_frame();
            let text = if is_over { "a `break` or a limit came first" } else { "its turn has not come yet" };
            self.say(depth, text.to_owned(), None, None);
        }
    }

    fn not_reached(&mut self, event: EventId, depth: usize) {
        let (loaded, declared) = (&self.clauses.loaded, self.clauses.outline().event(event));
        if let Some(parent) = declared.parent {
            if self.summary.runs[parent as usize] == 0 {
                self.say(depth, "its parent event did not run".to_owned(), Some(loaded.first_step(parent)), None);
                self.not_run(parent, depth + 1);
            }
            return;
        }
        let groups = &loaded.program().groups;
        let around = || std::iter::successors(declared.group, |&group| groups[group as usize].parent);
        let always_off = around().filter(|&group| !self.groups[group as usize].1).last();
        let ever_off = around().find(|&group| self.groups[group as usize].0);
        if let Some(group) = always_off {
            return self.inactive(group, declared.group, depth);
        }
        match declared.trigger {
            Some(Trigger::StartOfLevel) if self.level_frame != 1 => {
                let text = format!("it runs on a level's first frame, and this is its frame {}", self.level_frame);
                self.say(depth, text, Some(declared.conditions.start), None);
            }
            Some(Trigger::Press(control)) if !(self.pressed)(control) => self.say(
                depth,
                format!("{control} did not go down on this frame"),
                Some(declared.conditions.start),
                None,
            ),
            Some(trigger @ (Trigger::Loop(_) | Trigger::Each(..) | Trigger::Call(_))) => {
                let starters = self.starters(trigger);
                let was_started = starters.iter().any(|&clause| self.summary.clauses[clause as usize].reached > 0);
                match ever_off.filter(|_| was_started) {
                    Some(group) => self.inactive(group, declared.group, depth),
                    None => self.not_started(trigger, &starters, depth),
                }
            }
            _ => ever_off.into_iter().for_each(|group| self.inactive(group, declared.group, depth)),
        }
    }

    fn inactive(&mut self, group: GroupId, own: Option<GroupId>, depth: usize) {
        let name = quote(&self.clauses.loaded.program().groups[group as usize].name);
        let whose =
            if own == Some(group) { format!("its group {name}") } else { format!("the group {name} around it") };
        self.say(depth, format!("{whose} was inactive"), None, None);
        if let Some(clause) = self.groups[group as usize].2 {
            let text = format!("`{}` ran on this frame", self.clauses.loaded.words(clause));
            self.say(depth + 1, text, Some(clause), self.summary.clauses[clause as usize].last.as_ref());
        }
    }

    fn starters(&self, trigger: Trigger) -> Vec<ClauseId> {
        let starts = |action: &Action| match (action, trigger) {
            (&Action::StartLoop { name: LoopName::Known(id), .. }, Trigger::Loop(wanted)) => id == wanted,
            (Action::StartLoop { name: LoopName::Computed(_), .. }, Trigger::Loop(_)) => true,
            (&Action::StartLoopOver { id, subject }, _) => trigger == Trigger::Each(id, subject),
            (&Action::Call { function, .. }, _) => trigger == Trigger::Call(function),
            _ => false,
        };
        let clauses = self.clauses.outline().clauses.iter().zip(0..);
        clauses.filter(|(clause, _)| clause.action().is_some_and(starts)).map(|(_, id)| id).collect()
    }

    fn not_started(&mut self, trigger: Trigger, starters: &[ClauseId], depth: usize) {
        let (loaded, summary) = (&self.clauses.loaded, self.summary);
        let last = |clause: ClauseId| summary.clauses[clause as usize].last.as_ref();
        if summary.until.is_mid_frame() && starters.iter().any(|&clause| last(clause).is_some()) {
            return;
        }
        let text = match trigger {
            Trigger::Loop(id) | Trigger::Each(id, _) => {
                format!("nothing started the loop {}", quote(&loaded.program().loops[id as usize].name))
            }
            Trigger::Call(id) => format!("nothing called {}", quote(&loaded.program().functions[id as usize].name)),
            _ => return,
        };
        let text = if starters.is_empty() { text + ": no action in the sheet does" } else { text };
        self.say(depth, text, None, None);
        for &clause in starters.iter().take(if depth < MOST_DEPTH { MOST_STARTERS } else { 0 }) {
            let verdict = if last(clause).is_some() { "ran, but gave it no passes" } else { "did not run" };
            self.say(depth + 1, format!("`{}` {verdict}", loaded.words(clause)), Some(clause), last(clause));
            if last(clause).is_none() {
                self.not_run(self.clauses.outline().clause(clause).event, depth + 2);
            }
        }
    }
}

impl Debugger {
    /// About the present frame, up to the present moment.
    pub fn why(&mut self, event: EventId) -> Why {
        self.finish_work();
        let (now, summary, clauses) = (self.moment(), self.summary(), self.clauses.clone());
        let runs = summary.runs[event as usize];
        let headline = match (runs, now.is_mid_frame()) {
            (0, false) => format!("did not run on frame {}", now.frame),
            (0, true) => format!("has not run so far on frame {}", now.frame),
            _ => format!("ran {} on frame {}", times(runs), now.frame),
        };
        let only = |text: &str| vec![Reason { depth: 0, text: text.to_owned(), clause: None, report: None }];
        let reasons = match self.rerun(now.frame) {
            None => only("no frame has run yet"),
            Some(world) if world.has_ended() => only("the game had ended"),
            Some(_) if runs > 0 => self.reasons_for_run(event, &summary),
            Some(mut world) => {
                let level_frame = world.frame();
                let is_on = (0..world.program().groups.len() as GroupId).map(|group| world.is_switched_on(group));
                let groups = is_on.map(|on| (!on, on, None)).collect();
                let mut switches = Switches { clauses: &clauses, until: now.step, groups };
                walk(&mut world, 0, &mut switches);
                let [before, held] = [now.frame - 1, now.frame].map(|frame| self.timeline().input(frame).held);
                let pressed = &|control| held.contains(control) && !before.contains(control);
                let (groups, reasons) = (switches.groups, Vec::new());
                let mut explainer =
                    Explainer { clauses: &clauses, summary: &summary, groups, level_frame, pressed, reasons };
                explainer.not_run(event, 0);
                explainer.reasons
            }
        };
        Why { event, runs, headline, reasons }
    }

    /// Its conditions as they were the last time that it ran, which need not be the last time they were tested.
    fn reasons_for_run(&mut self, event: EventId, whole: &Summary) -> Vec<Reason> {
        let loaded = self.loaded().clone();
        let run = &whole.clauses[loaded.first_step_of_run(event) as usize].last;
        let summary = self.summarise(run.as_ref().map_or(whole.until, |report| report.moment));
        let last = |clause: ClauseId| summary.clauses[clause as usize].last.clone();
        let began = last(loaded.first_step(event)).map(|report| report.moment);
        let reports = loaded.tested(event).filter_map(last).filter(|report| Some(report.moment) >= began);
        let reason = |report: StepReport| {
            let verdict = if report.outcome == Outcome::False { "was false" } else { "held" };
            let text = format!("`{}` {verdict}", loaded.words(report.clause));
            Reason { depth: 0, text, clause: Some(report.clause), report: Some(report) }
        };
        reports.map(reason).collect()
    }
}
