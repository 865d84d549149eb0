//! The rules on where a condition may stand, and which events are triggered.

use crate::meaning::{Action, Condition, TermKind, Test, Trigger};
use crate::{EventId, Outline, Report, Symbols};
use fastloop_program::ControlState;
use fastloop_syntax::DiagnosticCode;

pub(crate) fn check(outline: &mut Outline, symbols: &Symbols, report: &mut Report) {
    let mut in_repeat = vec![false; outline.events.len()];
    for id in outline.events.indices() {
        outline.events[id].trigger = trigger(outline, id);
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
                Some(Action::Call { function, arguments }) => {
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

fn trigger(outline: &Outline, id: EventId) -> Option<Trigger> {
    let event = outline.event(id);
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
