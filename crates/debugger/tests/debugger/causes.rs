//! What `why` says last changed a value in generated games, against the oracle's own record.

use crate::played::Played;
use crate::traces::check_report;
use fastloop_compiler::meaning::Action;
use fastloop_debugger::{Cause, Moment, OwnCause, Watch, Write};
use fastloop_program::Value;
use fastloop_testkit::log::{self, Place, Writer};
use fastloop_testkit::{Case, PLENTY_OF_WORK, for_each_game, for_each_long_game, same};
use std::collections::BTreeSet;

const FRAMES: usize = 5;

/// A [`Write`], without its reports and with no step for what no action did.
#[derive(Clone, Debug, PartialEq)]
struct Answer {
    frame: u64,
    step: Option<u64>,
    cause: Cause,
    old: Option<Value>,
    repeated: Option<Moment>,
}

impl Answer {
    fn of(write: &Write) -> Answer {
        Answer {
            frame: write.moment.frame,
            step: matches!(write.cause, Cause::Action(_)).then_some(write.moment.step),
            cause: write.cause.clone(),
            old: write.old.clone(),
            repeated: write.repeated.as_ref().map(|repeated| repeated.moment),
        }
    }

    fn own(frame: u64, cause: Cause, old: Option<Value>) -> Answer {
        Answer { frame, step: None, cause, old, repeated: None }
    }

    fn action(played: &Played<'_>, frame: u64, step: usize, old: Option<Value>) -> Answer {
        let cause = Cause::Action(played.log(frame).steps[step].clause);
        Answer { frame, step: Some(step as u64), cause, old, repeated: None }
    }
}

/// Goes through the record from the start, up to `now`.
fn right_answer(played: &Played<'_>, place: &Place, now: Moment) -> Answer {
    let mut answer = Answer::own(0, Cause::Start, None);
    let mut repeat = None;
    let mut restart = None;
    for frame in 1..=now.frame {
        let log = played.log(frame);
        let is_past = |by: Writer| Moment::after(frame) <= now || by < Writer::Step(now.step as usize);
        let made = log.created.iter().find(|made| Some(made.0) == place.id && is_past(Writer::Step(made.1)));
        if let Some(&(_, step)) = made {
            answer = Answer::action(played, frame, step, None);
            repeat = None;
        }
        let writes: Vec<_> = log.writes.iter().filter(|write| write.place == *place && is_past(write.by)).collect();
        // One action may turn an instance several times, and it is where that ends that counts.
        for together in writes.chunk_by(|one, next| one.by == next.by) {
            let write = log::Write { old: together[0].old.clone(), ..together[together.len() - 1].clone() };
            let old = write.old.clone();
            let latest = match write.by {
                Writer::Step(step) if made.is_some_and(|made| made.1 == step) => continue,
                Writer::Step(step) => Answer::action(played, frame, step, old),
                Writer::Animation => Answer::own(frame, Cause::Own(OwnCause::Animation), old),
                Writer::Timer => Answer::own(frame, Cause::Own(OwnCause::Timer), old),
                Writer::Attachment => Answer::own(frame, Cause::Own(OwnCause::Attachment), old),
                Writer::LostOwner => Answer::own(frame, Cause::Own(OwnCause::LostOwner), old),
                Writer::Launch => {
                    Answer::own(frame, Cause::Own(OwnCause::Launch(Some(log.launch_speeds[&place.id.unwrap()]))), old)
                }
            };
            if write.is_change() {
                answer = latest;
                repeat = None;
            } else if let Cause::Action(clause) = latest.cause
                && matches!(played.outline().clause(clause).action(), Some(Action::Set(_)))
            {
                repeat = Some(latest);
            }
        }
        let mut clauses = log.steps.iter().map(|step| step.clause);
        restart = clauses.rfind(|&clause| played.words(clause) == "restart game").or(restart);
        if let Some((_, old)) = log.put_back.iter().find(|(name, _)| *name == place.name)
            && place.id.is_none()
            && Moment::after(frame) <= now
        {
            answer = Answer::own(frame, Cause::NewGame(restart), Some(old.clone()));
            repeat = None;
        }
        if log.began_level && place.id.is_some() && Moment::after(frame) <= now {
            answer = Answer::own(frame, Cause::LevelStart, None);
            repeat = None;
        }
    }
    match repeat {
        Some(repeat) if answer.cause == Cause::Start => repeat,
        Some(repeat) => Answer { repeated: Some(Moment { frame: repeat.frame, step: repeat.step.unwrap() }), ..answer },
        None => answer,
    }
}

fn watches(played: &Played<'_>) -> Vec<(Watch, Place)> {
    let world = played.debugger.world();
    let mut watches = Vec::new();
    for global in &world.program().globals {
        watches.push((Watch::new(&global.name), Place { name: global.name.clone(), id: None }));
    }
    for (id, object) in world.program().objects.iter_enumerated() {
        let own: Vec<_> = world.instances().filter(|instance| instance.object == id).collect();
        let attached = own.iter().find(|&&instance| world.attached_to(instance).is_some());
        let Some(&instance) = attached.or(own.get(played.case.seed as usize % own.len().max(1))) else { continue };
        let mut names: Vec<_> = object.values.iter().map(|value| value.0.as_str()).collect();
        names.extend(object.properties().map(|property| property.0).take(2));
        names.push(if attached.is_some() || played.case.seed.is_multiple_of(2) { "X position" } else { "Y position" });
        if !object.appearance.animations.is_empty() {
            names.push("animation frame");
        }
        for name in names {
            let place = Place { name: name.to_owned(), id: Some(world.id(instance)) };
            let watch = Watch { expression: format!("{name}(\"{}\")", object.name), id: place.id };
            watches.push((watch, place));
        }
    }
    watches
}

fn kind_of(answer: &Answer) -> &'static str {
    match answer.cause {
        Cause::Action(_) if answer.old.is_none() => "creation",
        Cause::Action(_) if answer.repeated.is_some() => "repeated",
        Cause::Action(_) => "action",
        Cause::LevelStart | Cause::NewGame(_) => "level",
        Cause::Own(OwnCause::Animation) => "animation",
        Cause::Own(OwnCause::Timer) => "timer",
        Cause::Own(OwnCause::Launch(_)) => "launch",
        Cause::Own(OwnCause::Attachment) => "attachment",
        Cause::Start => "start",
        Cause::Setting(_) | Cause::Time | Cause::Own(OwnCause::ClearUp | OwnCause::LostOwner) => {
            panic!("{answer:?} is no cause of a stored value here")
        }
    }
}

#[test]
fn the_last_write_is_the_one_that_the_oracle_made() {
    let mut kinds = BTreeSet::new();
    let mut check = |case: &Case| {
        let mut played = Played::new(case, PLENTY_OF_WORK);
        let last = played.frames();
        let middle = Moment { frame: last - 1, step: played.log(last - 1).steps.len() as u64 / 2 };
        played.debugger.go_to([Moment::after(last), middle][case.seed as usize / 2 % 2]);
        let now = played.debugger.moment();
        for (watch, place) in watches(&played) {
            let write = played.debugger.last_write(&watch).map_err(|error| error.message)?;
            let right = right_answer(&played, &place, now);
            same(format_args!("at {now:?}, the last write to {watch}"), &right, &Answer::of(&write))?;
            same(format_args!("the new value of {watch}"), &played.debugger.value(&watch).unwrap(), &write.new)?;
            same("the moment of its report", right.step, write.report.as_ref().map(|report| report.moment.step))?;
            // That of an instance's value lists only its own turn.
            if let (Some(report), None) = (&write.report, watch.id) {
                check_report(&played, report)?;
            }
            kinds.insert(kind_of(&right));
        }
        Ok(())
    };
    for_each_game(40, FRAMES, &mut check);
    for_each_long_game(1, FRAMES, &mut check);
    assert_eq!(
        kinds,
        ["action", "animation", "attachment", "creation", "launch", "level", "repeated", "start", "timer"].into()
    );
}
