//! Turning each clause's words into its meaning, by way of the vocabulary.

use crate::meaning::{Condition, Lowered, Meaning, Meeting};
use crate::resolve::{Resolved, Resolver};
use crate::vocabulary::{Slots, recognise};
use crate::{Namespace, Outline, Report, Symbols};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Expr, Role, Sources, Span, Text, Token, checked_tokens};
use std::borrow::Cow;

pub(crate) fn lower_all(sources: &Sources, symbols: Symbols, outline: &mut Outline, report: &mut Report) -> Symbols {
    let mut resolver = Resolver::new(Cow::Owned(symbols), report);
    for (id, clause) in (0..).zip(&mut outline.clauses) {
        let event = &outline.events[clause.event as usize];
        if event.depth == 0 && event.conditions.start == id {
            resolver.parameters = Namespace::default();
        }
        let text = sources.text(clause.text);
        let lowered = checked_tokens(text).and_then(|tokens| resolver.clause(clause.role, text, &tokens, clause.span));
        clause.lowered = resolver.report.take(lowered);
        if event.conditions.start == id && event.depth == 0 && !resolver.parameters.is_empty() {
            outline.parameters.insert(clause.event, resolver.parameters.clone());
        }
    }
    resolver.symbols.into_owned()
}

impl Resolver<'_> {
    /// `tokens` lie within `line`. An error about the clause as a whole points at `span`.
    pub fn clause(&mut self, role: Role, line: Text<'_>, tokens: &[Token<'_>], span: Span) -> Resolved<Lowered> {
        let meaning = self.meaning(role, line, tokens, span);
        let terms = std::mem::take(&mut self.terms);
        Ok(Lowered { meaning: meaning?, terms })
    }

    pub fn lone_expression(&mut self, expression: &Expr) -> Resolved<Lowered> {
        let meaning = Meaning::Expression(self.expression(expression)?);
        Ok(Lowered { meaning, terms: std::mem::take(&mut self.terms) })
    }

    pub fn meaning(&mut self, role: Role, line: Text<'_>, tokens: &[Token<'_>], span: Span) -> Resolved<Meaning> {
        let found = recognise(role, line, tokens, span, self.report.can_suggest())?;
        let meaning = found.phrase.lower(&mut Slots::new(self, &found.arguments, span, Some((line, found.tokens))))?;
        match (found.negation, meaning) {
            (Some(negation), Meaning::Condition(condition)) => self.negate(condition, negation).map(Meaning::Condition),
            (_, meaning) => Ok(meaning),
        }
    }

    fn negate(&self, condition: Condition, negation: Span) -> Resolved<Condition> {
        let (what, help) = match condition {
            Condition::Test { .. } | Condition::Meet { .. } if condition.remembers(&self.terms) => {
                ("`collides with`", "To test that two things are apart, negate `overlapping`.")
            }
            Condition::Test { test, reach, negated } => return Ok(Condition::Test { test, reach, negated: !negated }),
            Condition::Meet { first, other, offset, meeting } => {
                let meeting = match meeting {
                    Meeting::Each { overlapping, selected_only } => {
                        Meeting::Each { overlapping: !overlapping, selected_only }
                    }
                    _ => Meeting::NoOverlap,
                };
                return Ok(Condition::Meet { first, other, offset, meeting });
            }
            Condition::Trigger(_) => ("a trigger", "Remove NEGATE. A trigger says when an event runs."),
            Condition::Repeat(_) => {
                ("a repeat", "Remove NEGATE. To repeat until something holds, write `while NEGATE:` and the condition.")
            }
            Condition::Pick(_) | Condition::PickLowest { .. } => {
                ("a pick", "To test that there is none, write count(\"A\") = 0.")
            }
            Condition::Else => ("`else`", "Remove NEGATE, or make this event a child of the one above."),
            Condition::Or { .. } => ("`OR`", "Negate the conditions on each side of it."),
            Condition::Once | Condition::OnGroupActivation | Condition::OnlyWhenNew => {
                ("a condition that remembers", "Remove NEGATE, and put the opposite case in an `else` event.")
            }
        };
        Err(Diagnostic::error(DiagnosticCode::InvalidNegation, negation, format!("{what} cannot be negated"))
            .help(help))
    }
}
