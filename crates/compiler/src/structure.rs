//! The rules on where a condition may stand, and which events are triggered.

use crate::meaning::{Action, Condition, TermKind, Test, Trigger};
use crate::{EventId, Home, Outline, Report, Symbols};
use fastloop_program::ControlState;
use fastloop_syntax::{DiagnosticCode, Role};
use rustc_hash::FxHashMap;

pub(crate) fn check(outline: &mut Outline, symbols: &Symbols, report: &mut Report) {
    check_bodies(outline, symbols, report);
    check_waits(outline, report);
    let mut in_repeat = vec![false; outline.events.len()];
    let mut firsts_of_turns = FxHashMap::default();
    for id in outline.events.indices() {
        outline.events[id].trigger = trigger(outline, id);
        let event = &mut outline.events[id];
        if let (Home::Each(group), 0) = (event.home, event.depth) {
            event.first_of_turn = Some(*firsts_of_turns.entry((group, event.trigger)).or_insert(id));
        }
        check_conditions(outline, id, report);
        let event = outline.event(id);
        let mut repeating = event.parent.is_some_and(|parent| in_repeat[parent.index()]);
        for clause in &outline.clauses[event.clauses()] {
            repeating |= clause.lowered.is_none() || matches!(clause.condition(), Some(Condition::Repeat(_)));
            let mut terms = clause.lowered.iter().flat_map(|lowered| &lowered.terms);
            if let Some(term) = terms.find(|term| !repeating && matches!(term.kind, TermKind::RepeatIndex)) {
                let help = "It counts a `repeat`, `for each` or `while` of this event or its parents. For a fastloop, write loop index(\"name\").";
                report.warning(DiagnosticCode::OutsideRepeat, term.span, "`repeat index` is always 0 here", help);
            }
            match clause.action() {
                Some(Action::Break) if !repeating => {
                    let help = "It leaves a `repeat`, `for each` or `while` of this event or its parents. For a fastloop, write stop fastloop(\"name\").";
                    report.warning(DiagnosticCode::OutsideRepeat, clause.text, "`break` does nothing here", help);
                }
                Some(Action::Call { function, arguments, .. }) => {
                    if let Some(parameters) =
                        symbols.parameters[*function].as_ref().filter(|known| known.len() != arguments.len())
                    {
                        let name = &symbols.functions.name(*function).text;
                        let names: Vec<_> =
                            parameters.iter().map(|&id| symbols.variable(id).name.text.as_str()).collect();
                        let with = if names.is_empty() { String::new() } else { format!(" with {}", names.join(", ")) };
                        let plural = if names.len() == 1 { "" } else { "s" };
                        let message = format!(
                            "\"{name}\" takes {} value{plural}, but this call gives {}",
                            names.len(),
                            arguments.len()
                        );
                        report.error(
                            DiagnosticCode::WrongArgumentCount,
                            clause.text,
                            message,
                            format!("Write it like this: call \"{name}\"{with}"),
                        );
                    }
                }
                _ => {}
            }
        }
        in_repeat[id.index()] = repeating;
    }
}

/// A condition's body only tests.
fn check_bodies(outline: &Outline, symbols: &Symbols, report: &mut Report) {
    for (id, phrase) in symbols.phrases.iter().filter(|(_, phrase)| phrase.role() == Role::Condition) {
        let Some(&body) = outline.bodies[id].first() else {
            let help = "Put the conditions that must hold, each after a +, before `end condition`.";
            report.error(DiagnosticCode::MalformedBody, phrase.span(), "this condition has nothing to test", help);
            continue;
        };
        for clause in &outline.clauses[outline.clauses_under(body)] {
            let (what, help) = match clause.condition() {
                _ if clause.role == Role::Action => {
                    ("an action", "To change something, declare an `action` in its place.")
                }
                _ if clause.event != body => {
                    ("a child event", "Give every line one +. For one case or another, use `OR`.")
                }
                Some(Condition::Repeat(_)) => ("a repeat", "Its conditions are tested once for each instance."),
                _ => continue,
            };
            report.error(
                DiagnosticCode::MalformedBody,
                clause.text,
                format!("a condition's body cannot hold {what}"),
                help,
            );
            break;
        }
    }
}

/// By the time that the rest of an event runs, the call and the repeats around it are over.
fn check_waits(outline: &Outline, report: &mut Report) {
    #[derive(Clone, Copy, Default)]
    struct Past {
        has_waited: bool,
        has_repeated_since: bool,
    }
    let mut after_actions: Vec<Past> = Vec::with_capacity(outline.events.len());
    for event in &outline.events {
        let mut past = event.parent.map_or(Past::default(), |parent| after_actions[parent.index()]);
        for clause in &outline.clauses[event.clauses()] {
            past.has_repeated_since |= matches!(clause.condition(), Some(Condition::Repeat(_)));
            let (word, over) = match clause.action() {
                Some(Action::Wait { .. }) => {
                    past = Past { has_waited: true, has_repeated_since: false };
                    continue;
                }
                Some(Action::Return(_)) if past.has_waited => ("return", "call"),
                Some(Action::Break) if past.has_waited && !past.has_repeated_since => ("break", "repeat"),
                _ => continue,
            };
            let help = format!(
                "The {over} goes on without waiting, and is over by then. Move `{word}` to an event of its own."
            );
            report.error(DiagnosticCode::AfterWait, clause.text, format!("`{word}` cannot follow a `wait`"), help);
        }
        after_actions.push(past);
    }
}

fn trigger(outline: &Outline, id: EventId) -> Option<Trigger> {
    let event = outline.event(id);
    if matches!(event.home, Home::Phrase(_)) {
        return None;
    }
    let has_or = || outline.conditions(id).any(|(_, condition)| matches!(condition, Condition::Or { .. }));
    match *outline.clause(event.conditions.start).condition().filter(|_| event.depth == 0)? {
        Condition::Trigger(trigger) => Some(trigger),
        Condition::Test { test: Test::Control(control, ControlState::Pressed), negated: false, .. } if !has_or() => {
            Some(Trigger::Press(control))
        }
        _ => None,
    }
}

fn check_conditions(outline: &Outline, id: EventId, report: &mut Report) {
    let event = outline.event(id);
    let first_or = outline
        .conditions(id)
        .find_map(|(_, condition)| if let Condition::Or { logical } = condition { Some(*logical) } else { None });
    let is_or = |clause| matches!(outline.clause(clause).condition(), Some(Condition::Or { .. }));
    for (clause, condition) in outline.conditions(id) {
        let is_first = clause == event.conditions.start;
        let (code, message, help) = match condition {
            Condition::Trigger(_) if matches!(event.home, Home::Phrase(_)) => (
                DiagnosticCode::MisplacedTrigger,
                "a trigger cannot be in the body of a phrase",
                "Move this event out of it, into a `for each` group if it needs `self`.",
            ),
            Condition::Trigger(_) if event.depth > 0 => (
                DiagnosticCode::MisplacedTrigger,
                "a trigger cannot be in a child event",
                "Make it an event of its own, with one +.",
            ),
            Condition::Trigger(_) if !is_first => (
                DiagnosticCode::MisplacedTrigger,
                "a trigger must be the first condition of its event",
                "Move it to the top of the event. If the conditions above are another event's, end that one with an action, or `- do nothing`.",
            ),
            Condition::Else if !is_first => (
                DiagnosticCode::MisplacedElse,
                "`else` must be the first condition of its event",
                "Move it to the top of the event. If the conditions above are another event's, end that one with an action, or `- do nothing`.",
            ),
            Condition::Else => match event.previous {
                None => (
                    DiagnosticCode::MisplacedElse,
                    "`else` has no event before it",
                    "Put it after the event whose opposite it is, with the same number of + marks.",
                ),
                Some(previous) if outline.event(previous).trigger.is_some() => (
                    DiagnosticCode::MisplacedElse,
                    "`else` cannot follow a triggered event",
                    "Put both cases in children of the trigger, marked ++. For a press, put `+ always` above it, or use NEGATE.",
                ),
                Some(previous) if outline.event(previous).home != event.home => (
                    DiagnosticCode::MisplacedElse,
                    "`else` cannot reach into or out of a `for each` group",
                    "Put it in the same group as the event whose opposite it is.",
                ),
                Some(_) => continue,
            },
            Condition::Or { logical } if Some(*logical) != first_or => (
                DiagnosticCode::MisplacedOr,
                "one event cannot use both `OR` and `OR (logical)`",
                "Use the same kind throughout the event.",
            ),
            Condition::Or { .. } if is_first || clause + 1 == event.conditions.end || is_or(clause + 1) => (
                DiagnosticCode::MisplacedOr,
                "`OR` needs a condition on each side",
                "Add the missing condition, or remove the OR.",
            ),
            Condition::Repeat(_) if first_or.is_some() => (
                DiagnosticCode::MisplacedOr,
                "a repeat cannot share an event with `OR`",
                "Put the repeat, or the OR and its conditions, in a child event.",
            ),
            _ => continue,
        };
        report.error(code, outline.clause(clause).text, message, help);
    }
}
