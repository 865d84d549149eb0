//! What `trace` says of generated games, against the oracle's own record.

use crate::played::Played;
use fastloop_compiler::EventId;
use fastloop_compiler::meaning::Action;
use fastloop_debugger::{Change, Moment, Outcome, StepReport, TraceEntry, TraceFilter};
use fastloop_program::{SubjectId, Value};
use fastloop_runtime::Phase;
use fastloop_testkit::log::{Log, Nest, Place, Source, Step, Write, Writer};
use fastloop_testkit::{PLENTY_OF_WORK, Run, expect, for_each_game, same};
use std::collections::{BTreeMap, BTreeSet};

const FRAMES: usize = 3;

/// Who wrote where, with the old value and the new.
type Written = (Writer, Place, Option<String>, String);

fn written(write: &Write) -> Written {
    (write.by, write.place.clone(), write.old.as_ref().map(Value::literal), write.new.literal())
}

fn shown(by: Writer, changes: &[Change]) -> Vec<Written> {
    let mut all = Vec::new();
    for change in changes {
        let name = change.label.split('(').next().unwrap();
        for (id, old, new) in &change.values {
            all.push((by, Place { name: name.to_owned(), id: *id }, old.as_ref().map(Value::literal), new.literal()));
        }
    }
    all
}

fn sorted(mut all: Vec<Written>) -> Vec<Written> {
    all.sort();
    all
}

fn writer_of(entry: &TraceEntry) -> Writer {
    match entry {
        TraceEntry::Step(report) => Writer::Step(report.moment.step as usize),
        TraceEntry::Own(own) => match own.phase {
            Phase::Animations => Writer::Animation,
            Phase::Timers => Writer::Timer,
            Phase::Launches => Writer::Launch,
            Phase::Attachments => Writer::Attachment,
            Phase::LostOwners => Writer::LostOwner,
            other => panic!("{other:?} changes no value"),
        },
    }
}

fn shown_in(entry: &TraceEntry) -> Vec<Written> {
    match entry {
        TraceEntry::Step(report) => shown(writer_of(entry), &report.changes),
        TraceEntry::Own(own) => shown(writer_of(entry), &own.changes),
    }
}

fn steps_in(entries: &[TraceEntry]) -> Vec<&StepReport> {
    entries.iter().filter_map(|entry| if let TraceEntry::Step(report) = entry { Some(report) } else { None }).collect()
}

fn check_reads(right: &Step, report: &StepReport) -> Result<(), String> {
    let literals =
        |values: &[(Option<i32>, Value)]| values.iter().map(|it| (it.0, it.1.literal())).collect::<BTreeSet<_>>();
    for read in &report.reads {
        let mut values = Vec::new();
        let mut nobody = false;
        for own in right.reads.iter().filter(|own| own.label == read.label) {
            match own.source {
                // A count may go up from turn to turn of a `create`. The first is shown.
                Source::Game if !values.is_empty() => {}
                Source::Game => values.push((None, own.value.clone())),
                Source::Instance(id) => values.push((Some(id), own.value.clone())),
                Source::Nobody(_) => nobody = true,
            }
        }
        // The game's own values are shown even where no instance was there to compare them with.
        if right.turns.is_empty() && matches!(read.values[..], [(None, _)]) {
            continue;
        }
        let (values, listed) = (literals(&values), literals(&read.values));
        if read.more == 0 {
            same(&read.label, &values, &listed)?;
        } else {
            expect(listed.is_subset(&values), || format!("{read} is not among {values:?}"))?;
        }
        same(
            format_args!("whether {} stood in", read.label),
            nobody && values.is_empty(),
            read.stood_in_for.is_some(),
        )?;
    }
    for own in right.reads.iter().filter(|own| own.is_stored) {
        expect(report.reads.iter().any(|read| read.label == own.label), || format!("{} is left out", own.label))?;
    }
    Ok(())
}

fn check_changes(played: &Played<'_>, log: &Log, report: &StepReport) -> Result<(), String> {
    let by = Writer::Step(report.moment.step as usize);
    let found = sorted(shown(by, &report.changes));
    let mut right: Vec<_> = log.writes.iter().filter(|write| write.by == by).map(written).collect();
    // A sheet cannot read these two. Other actions than `set` say in their words what they change.
    let is_set = matches!(played.outline().clause(report.clause).action(), Some(Action::Set(_)));
    right.retain(|write| is_set && !["hidden", "colour"].contains(&&*write.1.name));
    if report.changes.iter().all(|change| change.more == 0) {
        same("what it wrote", sorted(right), found)
    } else {
        expect(found.iter().all(|write| right.contains(write)), || format!("{found:?} is not among {right:?}"))
    }
}

fn check_picks(played: &Played<'_>, log: &Log, step: usize, report: &StepReport) -> Result<(), String> {
    let right = &log.steps[step];
    let is_self = |subject: SubjectId| played.case.loaded.program().subjects[subject].is_self;
    for picked in &report.picked {
        let ids = &right.picked[&picked.subject];
        same(format_args!("how many {} it picked", picked.name), ids.len(), picked.ids.len() + picked.more)?;
        same(format_args!("the {} that it picked", picked.name), &ids[..picked.ids.len()], &picked.ids)?;
    }
    let is_use = matches!(played.outline().clause(right.clause).action(), Some(Action::Own(_)));
    let action_starts_others = is_use || right.held.is_none() && log.triggered.values().any(|&first| first <= step + 1);
    if right.held != Some(false) && (!action_starts_others || !report.picked.is_empty()) {
        same(
            "the number of objects picked",
            right.picked.keys().filter(|&&it| !is_self(it)).count(),
            report.picked.len(),
        )?;
    }
    Ok(())
}

/// Any report, from a trace or from an answer.
pub fn check_report(played: &Played<'_>, report: &StepReport) -> Result<(), String> {
    let Moment { frame, step } = report.moment;
    let log = played.log(frame);
    let right = log.steps.get(step as usize).ok_or_else(|| format!("frame {frame} has no step {step}"))?;
    let check = || {
        same("the clause", right.clause, report.clause)?;
        let stack: Vec<_> = report.stack.iter().map(|entry| Nest { clause: entry.clause, pass: entry.pass }).collect();
        same("what it is inside", &right.stack, &stack)?;
        same("`self`", right.own, report.own.as_ref().map(|own| own.id))?;
        let held = match report.outcome {
            Outcome::True => Some(true),
            Outcome::False => Some(false),
            Outcome::Done => None,
            Outcome::Interrupted => {
                return expect(frame == played.frames() && played.debugger.fault().is_some(), || {
                    "it met no limit".into()
                });
            }
        };
        same("whether it held", right.held, held)?;
        same("the control that is ignored", right.ignored, report.ignored)?;
        check_reads(right, report)?;
        check_changes(played, log, report)?;
        check_picks(played, log, step as usize, report)
    };
    check().map_err(|fault| format!("on frame {frame}, at step {step}, `{}`: {fault}", played.words(right.clause)))
}

fn check_steps(played: &Played<'_>, frame: u64, entries: &[TraceEntry]) -> Result<(), String> {
    for (step, report) in (0..).zip(steps_in(entries)) {
        same("the moment", Moment { frame, step }, report.moment)?;
        check_report(played, report)?;
    }
    expect(entries.iter().map(writer_of).is_sorted(), || format!("frame {frame} is out of order"))
}

fn own_changes(log: &Log) -> Vec<Written> {
    let is_own = |write: &&Write| !matches!(write.by, Writer::Step(_)) && write.is_change();
    sorted(log.writes.iter().filter(is_own).map(written).collect())
}

#[test]
fn a_trace_has_each_step_with_what_it_read_wrote_and_picked_and_what_changed_by_itself() {
    let mut writers = BTreeSet::new();
    let mut stand_ins = 0;
    for_each_game(60, FRAMES, |case| {
        let played = Played::new(case, PLENTY_OF_WORK);
        for frame in 1..=played.frames() {
            let log = played.log(frame);
            let entries = played.trace(frame, TraceFilter::default())?;
            check_steps(&played, frame, &entries)?;
            let steps = steps_in(&entries);
            same("the number of steps", log.steps.len(), steps.len())?;
            let own = entries.iter().filter(|entry| matches!(entry, TraceEntry::Own(_)));
            let own = sorted(own.flat_map(shown_in).collect());
            same("what changed by itself", &own_changes(log), &own)?;
            writers.extend(own.iter().map(|write| write.0));
            stand_ins += steps.iter().flat_map(|step| &step.reads).filter(|read| read.stood_in_for.is_some()).count();
        }
        Ok(())
    });
    assert_eq!(
        writers,
        [Writer::Animation, Writer::LostOwner, Writer::Timer, Writer::Launch, Writer::Attachment].into()
    );
    assert!(stand_ins > 10, "{stand_ins}");
}

#[test]
fn a_frame_that_meets_a_limit_is_traced_as_far_as_it_got() {
    let mut interruptions = 0;
    for_each_game(40, FRAMES, |case| {
        for limit in &Run::free(case, PLENTY_OF_WORK).telling_limits(case.seed)[1..] {
            let played = Played::new(case, *limit);
            let entries = played.trace(played.frames(), TraceFilter::default())?;
            check_steps(&played, played.frames(), &entries)?;
            let steps = steps_in(&entries);
            for at in (0..steps.len()).filter(|&at| steps[at].outcome == Outcome::Interrupted) {
                let is_around_last = played.log(played.frames()).steps[at].inside.contains(&(steps.len() - 1));
                expect(at == steps.len() - 1 || is_around_last, || format!("step {at} is said to be interrupted"))?;
                interruptions += 1;
            }
            let mut world = played.debugger.world_after(played.frames() - 1);
            let mut begun = 0;
            world.begin_frame(case.inputs[played.logs.len() - 1]);
            while world.step() == Ok(fastloop_runtime::Progress::Stopped) {
                begun += 1;
            }
            same("the number of steps", begun, steps.len())?;
        }
        Ok(())
    });
    assert!(interruptions > 30, "{interruptions}");
}

#[test]
fn a_trace_of_some_events_has_just_their_steps() {
    for_each_game(30, FRAMES, |case| {
        let played = Played::new(case, PLENTY_OF_WORK);
        let events: Vec<EventId> = played.outline().events.indices().step_by(3).collect();
        let steps = played.log(played.frames()).steps.iter().enumerate();
        let own = steps.filter(|(_, step)| events.contains(&played.outline().clause(step.clause).event));
        let right: Vec<_> = own.map(|(at, _)| Writer::Step(at)).collect();
        let entries = played.trace(played.frames(), TraceFilter { events, ..TraceFilter::default() })?;
        same("the steps", right, entries.iter().map(writer_of).collect())?;
        steps_in(&entries).into_iter().try_for_each(|report| check_report(&played, report))
    });
}

#[test]
fn a_trace_of_one_value_has_each_change_to_it_whatever_made_that() {
    let mut changes = 0;
    for_each_game(40, FRAMES, |case| {
        let played = Played::new(case, PLENTY_OF_WORK);
        let frame = played.frames();
        let log = played.log(frame);
        let world = played.debugger.world_after(frame - 1);
        let mut by_name = BTreeMap::new();
        for write in log.writes.iter().filter(|write| write.is_change()) {
            by_name.insert((&write.place.name, matches!(write.by, Writer::Step(_))), &write.place);
        }
        by_name.retain(|_, place| !["hidden", "colour", "destroyed"].contains(&&*place.name));
        for place in by_name.into_values() {
            let value = match place.id {
                None if world.program().globals.iter().any(|global| global.name == place.name) => place.name.clone(),
                None => continue,
                Some(id) => match world.instances().find(|&instance| world.id(instance) == id) {
                    Some(instance) => format!("{}(\"{}\")", place.name, world.program().objects[instance.object].name),
                    None => continue,
                },
            };
            let entries =
                played.trace(frame, TraceFilter { value: Some(value), id: place.id, ..TraceFilter::default() })?;
            let is_change = |write: &Written| write.1 == *place && write.2.as_ref() != Some(&write.3);
            let right: Vec<_> = log.writes.iter().map(written).filter(is_change).collect();
            changes += right.len();
            same(
                format_args!("the changes to {place:?}"),
                right,
                entries.iter().flat_map(shown_in).filter(is_change).collect(),
            )?;
        }
        Ok(())
    });
    assert!(changes > 200, "{changes}");
}

#[test]
fn a_trace_of_one_instance_has_the_steps_that_it_had_a_part_in() {
    let mut kept = 0;
    for_each_game(40, FRAMES, |case| {
        let played = Played::new(case, PLENTY_OF_WORK);
        let frame = played.frames();
        let log = played.log(frame);
        for id in [1, 2 + case.seed as i32 % 7] {
            let entries = played.trace(frame, TraceFilter { id: Some(id), ..TraceFilter::default() })?;
            let found: BTreeSet<_> = entries.iter().map(writer_of).collect();
            for (at, step) in log.steps.iter().enumerate() {
                let was_read = step.reads.iter().any(|read| read.source == Source::Instance(id));
                let was_bound = was_read
                    || step.own == Some(id)
                    || step.turns.iter().any(|turn| turn.values().any(|&each| each == id));
                let was_picked = step.picked.values().any(|ids| ids.contains(&id));
                let what = format!("whether step {at}, `{}`, is shown for id {id}", played.words(step.clause));
                // One that only stays selected beside those that were used may be shown or not.
                if was_bound || !was_picked {
                    same(what, was_bound, found.contains(&Writer::Step(at)))?;
                }
            }
            let mut own = own_changes(log);
            own.retain(|write| write.1.id == Some(id));
            let shown = entries.iter().filter(|entry| matches!(entry, TraceEntry::Own(_))).flat_map(shown_in);
            same("what changed by itself", own, sorted(shown.collect()))?;
            kept += found.len();
        }
        Ok(())
    });
    assert!(kept > 200, "{kept}");
}

#[test]
fn a_step_shows_just_the_targets_that_it_reads_and_all_the_positions_that_decide_an_overlap() {
    let mut debugger = crate::start(
        r#"object "A" 2 x 2
end object
object "B" 2 x 2
end object
level "L"
    place "A" at 1, 2
    place "B" at 30, 40
    place "B" at 50, 60
end level
+ always
    - set position("A") to X position("A") + 1, 7
+ "A" overlapping "B" at offset X position("B"), 0
    - do nothing
"#,
    );
    debugger.play_frame(Default::default());
    let reads = |step| debugger.report(Moment { frame: 1, step }).unwrap().reads_text();
    assert_eq!(reads(1), r#"X position("A") = 1"#);
    assert_eq!(
        reads(2),
        r#"X position("B") = 30, 50; X position("A") = 2; Y position("A") = 7; Y position("B") = 40, 60"#
    );
}
