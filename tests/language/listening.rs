//! What the machine tells a watch and its listener, against the oracle's own record.

use fastloop_compiler::Outline;
use fastloop_compiler::meaning::{Action, Condition, Lowered, Repeat, Trigger};
use fastloop_program::{ClauseId, Column, Control, SubjectId, Value};
use fastloop_runtime::{
    Ending, FrameTrigger, Input, Listener, Notice, PassedOver, Phase, Progress, Skip, Until, Watch, World,
};
use fastloop_testkit::log::{self, Log, Nest, Press, Step, Writer};
use fastloop_testkit::{Case, Oracle, expect, for_each_game, same};
use std::collections::{BTreeMap, BTreeSet};

const FRAMES: usize = 5;

struct Heard {
    clause: ClauseId,
    stack: Vec<Nest>,
    turns: Vec<BTreeMap<SubjectId, i32>>,
    ending: Option<Ending>,
    picked: BTreeMap<SubjectId, Vec<i32>>,
}

/// The writer, the instance's id, the name of the value, and what it was and became.
type OwnChange = (Writer, i32, String, Value, Value);

struct Recorder<'a> {
    outline: &'a Outline,
    steps: Vec<Heard>,
    /// The steps that have not ended. All but the last are a sheet's own conditions.
    open: Vec<usize>,
    own_changes: Vec<OwnChange>,
}

fn lowered(outline: &Outline, clause: ClauseId) -> &Lowered {
    outline.clause(clause).lowered.as_ref().unwrap()
}

impl Listener for Recorder<'_> {
    fn stops_before(&mut self, clause: ClauseId, world: &mut World) -> bool {
        let callers = world.callers().into_iter();
        let stack =
            callers.map(|caller| Nest { clause: caller.clause, pass: (caller.pass > 0).then_some(caller.pass) });
        self.open.push(self.steps.len());
        self.steps.push(Heard {
            clause,
            stack: stack.collect(),
            turns: Vec::new(),
            ending: None,
            picked: BTreeMap::new(),
        });
        false
    }

    fn ended(&mut self, clause: ClauseId, ending: Ending, world: &mut World) {
        let step = &mut self.steps[self.open.pop().expect("a clause ends once")];
        assert_eq!(step.clause, clause, "the latest clause ends first");
        step.ending = Some(ending);
        for subject in lowered(self.outline, clause).names() {
            step.picked.insert(subject, world.selected(subject).into_iter().map(|each| world.id(each)).collect());
        }
    }

    fn notice(&mut self, notice: Notice, world: &mut World) {
        match notice {
            Notice::Turn => {
                let step = &mut self.steps[*self.open.last().unwrap()];
                let lowered = lowered(self.outline, step.clause);
                let subjects = lowered.subjects()[0].into_iter().chain(lowered.reads());
                step.turns.push(subjects.filter_map(|it| Some((it, world.id(world.bound(it)?)))).collect());
            }
            Notice::OwnChange(change) => {
                let values = &world.program().objects[change.instance.object].values;
                let (writer, name) = match change.phase {
                    Phase::Animations => (Writer::Animation, "animation frame"),
                    Phase::Launches if change.column == Column::X => (Writer::Launch, "X position"),
                    Phase::Launches => (Writer::Launch, "Y position"),
                    Phase::Attachments if change.column == Column::X => (Writer::Attachment, "X position"),
                    Phase::Attachments => (Writer::Attachment, "Y position"),
                    Phase::LostOwners => (Writer::LostOwner, "destroyed"),
                    Phase::Timers => (Writer::Timer, &*values.iter().find(|it| it.1 == change.column).unwrap().0),
                    Phase::Begin | Phase::Events | Phase::ClearUp | Phase::NewGame | Phase::LevelChange => {
                        panic!("{change:?}")
                    }
                };
                self.own_changes.push((writer, world.id(change.instance), name.to_owned(), change.old, change.new));
            }
            Notice::Done(_) => {}
        }
    }
}

fn listen(world: &mut World, input: Input, watch: &mut Watch, listener: &mut dyn Listener) -> Result<(), String> {
    world.begin_frame(input);
    same("the outcome", Ok(Progress::Finished), world.resume_watched(Until::END, watch, listener))
}

fn check_step(outline: &Outline, right: &Step, heard: &Heard) -> Result<(), String> {
    same("the clause", right.clause, heard.clause)?;
    same("what it is inside", &right.stack, &heard.stack)?;
    let clause = outline.clause(right.clause);
    let may_enter = matches!(
        clause.action(),
        Some(Action::Call { .. } | Action::StartLoop { .. } | Action::StartLoopOver { .. } | Action::Own(_))
    );
    let ending = if right.held == Some(false) { Ending::Failed } else { Ending::Completed };
    if !may_enter || heard.ending != Some(Ending::Entered) {
        same("the ending", Some(ending), heard.ending)?;
    }
    if heard.ending == Some(Ending::Completed) {
        for (subject, ids) in &heard.picked {
            same(format_args!("the selection of subject {subject}"), &right.picked[subject], ids)?;
        }
    }
    let condition = match clause.condition() {
        Some(Condition::Repeat(Repeat::While(inner))) => Some(&**inner),
        other => other,
    };
    // The machine takes no turns where there is nothing to work out for an instance.
    let lowered = lowered(outline, right.clause);
    let has_own_turns = !matches!(clause.action(), Some(Action::StartLoopOver { .. }))
        && !matches!(condition, Some(Condition::Meet { .. }))
        && lowered.subjects()[0].is_some();
    if has_own_turns || lowered.reads().next().is_some() {
        same("the instances bound", &right.turns, &heard.turns)?;
    }
    Ok(())
}

fn own_changes(log: &Log) -> Vec<OwnChange> {
    let mut changes = Vec::new();
    for write in &log.writes {
        if !matches!(write.by, Writer::Step(_)) && write.is_change() {
            changes.push((
                write.by,
                write.place.id.unwrap(),
                write.place.name.clone(),
                write.old.clone().unwrap(),
                write.new.clone(),
            ));
        }
    }
    changes
}

/// The order among instances is not promised.
fn in_order(mut changes: Vec<OwnChange>) -> Vec<OwnChange> {
    changes.sort_by_key(|change| (change.1, change.2.clone()));
    changes
}

#[test]
fn a_listener_hears_each_step_with_its_outcome_its_instances_and_what_it_is_inside() {
    let mut writers = BTreeSet::new();
    for_each_game(60, FRAMES, |case| {
        let outline = &case.loaded.compiled.outline;
        let mut world = case.world();
        let mut oracle = Oracle::new(&case.loaded, case.seed);
        for (&input, frame) in case.inputs.iter().zip(1..) {
            let mut watch = Watch::new(case.loaded.program());
            watch.attend_to_all(true);
            watch.attend_to_own_changes();
            let mut recorder = Recorder { outline, steps: Vec::new(), open: Vec::new(), own_changes: Vec::new() };
            listen(&mut world, input, &mut watch, &mut recorder)?;
            let log = oracle.run_frame(input);
            for (right, heard) in log.steps.iter().zip(&recorder.steps) {
                let words = case.loaded.words(right.clause);
                check_step(outline, right, heard)
                    .map_err(|fault| format!("on frame {frame}, at `{words}`, {fault}"))?;
            }
            same("the number of steps", log.steps.len(), recorder.steps.len())?;
            writers.extend(recorder.own_changes.iter().map(|change| change.0));
            same("what changed by itself", in_order(own_changes(&log)), in_order(recorder.own_changes))?;
            oracle.check(&world)?;
        }
        Ok(())
    });
    assert_eq!(
        writers,
        [Writer::Animation, Writer::LostOwner, Writer::Timer, Writer::Launch, Writer::Attachment].into()
    );
}

fn check_tallies(case: &Case, log: &Log, watch: &Watch) -> Result<(), String> {
    for clause in case.loaded.compiled.outline.clauses.indices() {
        let words = case.loaded.words(clause);
        let steps: Vec<_> = (0..).zip(&log.steps).filter(|(_, step)| step.clause == clause).collect();
        let failures: Vec<_> = steps.iter().filter(|(_, step)| step.held == Some(false)).collect();
        let tally = watch.tally(clause);
        let reached = (steps.len() as u64, steps.last().map_or(0, |step| step.0));
        same(format_args!("how often and when `{words}` was reached"), reached, (tally.reached, tally.last))?;
        let failed = (failures.len() as u64, failures.last().map_or(0, |step| step.0));
        same(format_args!("how often and when `{words}` was false"), failed, (tally.failed, tally.last_failure))?;
    }
    Ok(())
}

fn why_not_pressed(log: &Log, control: Control) -> Option<(PassedOver, u64)> {
    let (press, steps_before) = log.presses[&control];
    let why = match press {
        Press::WentDown => return None,
        Press::NotHeld => PassedOver::NotHeld(control),
        Press::HeldAlready => PassedOver::HeldAlready(control),
        Press::Ignored => PassedOver::Ignored(control),
    };
    Some((why, steps_before as u64))
}

fn check_events(case: &Case, log: &Log, watch: &Watch) -> Result<(), String> {
    for (id, event) in case.loaded.compiled.outline.events.iter_enumerated() {
        let tally = watch.tally(event.conditions.start);
        same(
            format_args!("the runs of event {id}"),
            log.runs.iter().filter(|run| run.event == id).count() as u64,
            tally.runs,
        )?;
        // A whole `for each` group is passed over at its first event.
        let is_noted =
            |skip: &&log::Skip| skip.event == id && (!skip.is_before_turns || event.first_of_turn == Some(id));
        let first_skip = log.skips.iter().find(is_noted);
        let skip =
            first_skip.map(|skip| Skip::GroupOff { group: *skip.off.last().unwrap(), step: skip.steps_before as u64 });
        same(format_args!("the skip of event {id}"), skip, tally.skip)?;
        if log.had_ended || log.standstill.is_some() {
            continue;
        }
        let (trigger, why) = match event.trigger {
            Some(Trigger::StartOfLevel) => {
                let why = (log.level_frame != 1).then_some((PassedOver::NotFirstFrame(log.level_frame), 0));
                (FrameTrigger::StartOfLevel, why)
            }
            Some(Trigger::Press(control)) => (FrameTrigger::Press(control), why_not_pressed(log, control)),
            Some(Trigger::EndOfFrame | Trigger::Loop(_) | Trigger::Each(..) | Trigger::Call(_)) | None => continue,
        };
        same(format_args!("why {trigger:?} was passed over"), why, watch.passed_over(trigger))?;
    }
    Ok(())
}

#[test]
fn a_watch_counts_the_same_whichever_clauses_it_attends_to() {
    let mut skips = 0;
    for_each_game(60, FRAMES, |case| {
        let mut world = case.world();
        let mut oracle = Oracle::new(&case.loaded, case.seed);
        for (&input, frame) in case.inputs.iter().zip(0..) {
            let outline = &case.loaded.compiled.outline;
            let is_attended = |clause: ClauseId| frame > 0 && clause.index().is_multiple_of(frame);
            let mut watch = Watch::new(case.loaded.program());
            for clause in outline.clauses.indices() {
                watch.attend_to(clause, is_attended(clause));
            }
            let mut recorder = Recorder { outline, steps: Vec::new(), open: Vec::new(), own_changes: Vec::new() };
            listen(&mut world, input, &mut watch, &mut recorder)?;
            let log = oracle.run_frame(input);
            let attended: Vec<_> = log.steps.iter().filter(|step| is_attended(step.clause)).collect();
            same("the number of steps heard", attended.len(), recorder.steps.len())?;
            for (right, heard) in attended.into_iter().zip(&recorder.steps) {
                check_step(outline, right, heard)?;
            }
            expect(recorder.own_changes.is_empty(), || "it heard of changes that it did not ask for".into())?;
            check_tallies(case, &log, &watch)?;
            check_events(case, &log, &watch)?;
            skips += log.skips.len();
        }
        Ok(())
    });
    assert!(skips > 50, "{skips}");
}
