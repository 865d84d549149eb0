//! Conditions on the level's clock and on instances' timers.

use super::Section;
use super::slots::test;
use crate::meaning::{Field, Reach, TermKind, Test};
use fastloop_program::built_ins::Predicate;
use fastloop_program::{Binary, Clock, Outcomes};
use fastloop_syntax::DiagnosticCode;

pub(super) fn clock(section: &mut Section) {
    section.category("Time");
    section.add(&["every {number} frames|frame"], "`frame mod N` is 0.", |s| {
        let clock = s.literal(0).map_or(Clock::Exact, |period| Clock::Period(period.max(1) as u64));
        let (frame, period) = (s.term(TermKind::Frame(clock)), s.number(0)?);
        test(
            Test::Compare(s.binary(Binary::Modulo, frame, period), Outcomes::EQUAL, s.constant(0)),
            Reach::Combinations,
        )
    });
    section.add(&["every {number} ms"], "`timer / N` is higher than on the frame before.", |s| {
        let period = s.whole(0)?;
        let clock = s
            .literal(0)
            .map_or(Clock::Exact, |period| Clock::every_ms(period.max(1) as u64, s.resolver.symbols.rate as u64));

        test(Test::Truth(s.built_in(Predicate::EveryMs { period, clock })), Reach::Combinations)
    });
}

pub(super) fn timers(section: &mut Section) {
    section.category("Timers");
    section.add(
        &["{target:TIMER} runs out"],
        "Holds on the one frame after an instance's `timer` has counted down to 0.",
        |s| {
            let timer = s.value(0)?;
            match s.resolver.terms[timer].kind {
                TermKind::Field(subject, Field::Value(id)) if s.resolver.symbols.timers.contains(&id) => {
                    s.built_in_test(Predicate::TimerRunsOut { instance: subject, timer: id })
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
}
