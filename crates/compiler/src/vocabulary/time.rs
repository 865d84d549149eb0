//! The level's clock, timer events, instances' timers, and freezing.

use super::Section;
use super::slots::{Slots, test};
use crate::VariableId;
use crate::meaning::{DecimalTerm, Field, Meaning, OwnMemory, Reach, TermKind, Test, WholeTerm};
use crate::resolve::Resolved;
use fastloop_program::built_ins::{Command, Predicate, WholeFunction};
use fastloop_program::{Ability, Binary, Clock, Outcomes};
use fastloop_syntax::DiagnosticCode;
use std::borrow::Cow;

pub(super) fn clock(section: &mut Section) {
    section.category("Time");
    section.add(&["every {number} frames|frame"], "`frame mod N` is 0.", |s| {
        let (frame, period) = (s.term(TermKind::Frame(Clock::Exact)), s.number(0)?);
        if let Some(period) = s.fixed_whole(period) {
            s.resolver.terms[frame].kind = TermKind::Frame(Clock::Period(period.unsigned_abs().max(1).into()));
        }
        test(
            Test::Compare(s.binary(Binary::Modulo, frame, period), Outcomes::EQUAL, s.constant(0)),
            Reach::Combinations,
        )
    });
    section.add(&["every {number} ms"], "`timer / N` is higher than on the frame before.", |s| {
        let period = s.whole(0)?;
        let clock = match s.fixed_whole(period.id()) {
            Some(period @ 0..) => Clock::every_ms(period.max(1) as u64, s.resolver.symbols.rate as u64),
            _ => Clock::Exact,
        };
        test(Test::Truth(s.built_in(Predicate::EveryMs { period, clock })), Reach::Combinations)
    });
    section.add(
        &["every {number} ms on its own clock"],
        "The same, by a clock that runs only on the frames on which this condition is reached.",
        |s| {
            let period = s.whole(0)?;
            s.built_in_test(Predicate::EveryOnOwnClock { period, memory: OwnMemory })
        },
    );
    section.add(
        &["on timer event {text:NAME}"],
        "Holds on each frame for which `fire timer event` has asked with that name.",
        |s| {
            let name = s.text(0)?;
            test(Test::Truth(s.built_in(Predicate::OnTimerEvent { name })), Reach::Combinations)
        },
    );
}

pub(super) fn timers(section: &mut Section) {
    section.category("Timers");
    section.add(
        &["{target:TIMER} runs out"],
        "Holds on the one frame after an instance's `timer` has counted down to 0. For a frozen instance, that waits until it is unfrozen.",
        |s| {
            let timer = s.value(0)?;
            match s.resolver.terms[timer].kind {
                TermKind::Field(subject, Field::Value(id)) if s.resolver.symbols.timers.contains(&id) => {
                    let listener = next_listener(s, id);
            s.built_in_test(Predicate::TimerRunsOut { instance: subject, timer: id, listener })
                }
                _ => Err(s.error(
                    DiagnosticCode::WrongKind,
                    0,
                    "this is not a timer",
                    "Declare it in an object with a line such as: timer fuse = 90",
                )),
            }
        },
    );

    section.category("Freezing");
    section.add(&["{object} is frozen"], "`freeze` has stopped the instance, and `unfreeze` has not let it go.", |s| {
        let instance = s.subject(0)?;
        s.built_in_test(Predicate::IsFrozen { instance })
    });
}

/// `None` in a probe.
fn next_listener(s: &mut Slots<'_, '_>, timer: VariableId) -> Option<u32> {
    let Cow::Owned(symbols) = &mut s.resolver.symbols else { return None };
    let count = symbols.timer_listeners.entry(timer).or_default();
    *count += 1;
    Some(*count - 1)
}

/// The frames that the milliseconds in a slot take, rounded up.
pub(super) fn frames_of(s: &mut Slots<'_, '_>, slot: usize) -> Resolved<WholeTerm> {
    let (milliseconds, rate, second) = (s.decimal(slot)?.id(), s.constant(s.resolver.symbols.rate), s.constant(1000));
    let thousandths = s.binary(Binary::Multiply, milliseconds, rate);
    let of = DecimalTerm::of(s.binary(Binary::Divide, thousandths, second), s.resolver);
    Ok(WholeTerm::of(s.built_in(WholeFunction::Ceil { of }), s.resolver))
}

pub(super) fn actions(section: &mut Section) {
    section.category("Time");
    section.add(
        &["fire timer event {text:NAME} after {number} ms"],
        "Makes `on timer event` hold on one later frame of this level. This event goes on at once.",
        |s| {
            let (name, frames) = (s.text(0)?, frames_of(s, 1)?);
            let times = WholeTerm::of(s.constant(1), s.resolver);
            s.built_in_action(Command::FireTimerEvent { name, frames, times })
        },
    );
    section.add(
        &["fire timer event {text:NAME} every {number} ms, {number:COUNT} times|time"],
        "The same, that many times. -1 goes on until it is cancelled.",
        |s| {
            let command = Command::FireTimerEvent { name: s.text(0)?, frames: frames_of(s, 1)?, times: s.whole(2)? };
            s.built_in_action(command)
        },
    );
    section.add(&["cancel timer event {text:NAME}"], "Drops every timer event of that name.", |s| {
        let name = s.text(0)?;
        s.built_in_action(Command::CancelTimerEvent { name })
    });

    section.category("Freezing");
    section.add(
        &["freeze {object}"],
        "Pauses the instance: its timers, its launch speed and its animation stand still. Events can still test and change it.",
        |s| freeze(s, true),
    );
    section.add(&["unfreeze {object}"], "Lets a frozen instance go on from where it stopped.", |s| freeze(s, false));
}

fn freeze(s: &mut Slots<'_, '_>, frozen: bool) -> Resolved<Meaning> {
    let instance = s.subject(0)?;
    s.require(instance, Ability::Freezing);
    s.built_in_action(Command::Freeze { instance, frozen })
}
