//! Turning each clause's words into its meaning, by way of the vocabulary.

use crate::meaning::{Condition, Lowered, Meaning, Meeting};
use crate::parser::Parser;
use crate::resolve::{Resolved, Resolver};
use crate::vocabulary::{ParsedClause, Slots};
use crate::{Namespace, Outline, Report, Symbols};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Expr, Role, Sources, Span, Text, Token};
use std::borrow::Cow;

pub(crate) fn lower_all(
    sources: &Sources,
    symbols: Symbols,
    outline: &mut Outline,
    parser: &mut Parser,
    report: &mut Report,
) -> Symbols {
    let mut resolver = Resolver::new(Cow::Owned(symbols), report);
    for (id, clause) in outline.clauses.iter_mut_enumerated() {
        let event = &outline.events[clause.event];
        let starts_root = event.depth == 0 && event.conditions.start == id;
        if starts_root {
            resolver.parameters = Namespace::default();
        }
        let (whole, words) = (sources.text(clause.span), sources.text(clause.text));
        let parsed = parser.clause(clause.role, whole, words, resolver.report.can_suggest());
        let lowered = parsed.and_then(|parsed| resolver.clause(parsed, clause.span));
        clause.lowered = resolver.report.take(lowered);
        if starts_root && !resolver.parameters.is_empty() {
            outline.parameters.insert(clause.event, resolver.parameters.clone());
        }
    }
    resolver.symbols.into_owned()
}

impl Resolver<'_> {
    /// An error about the clause as a whole points at `span`.
    fn clause(&mut self, clause: &ParsedClause, span: Span) -> Resolved<Lowered> {
        self.terms.clear();
        let meaning = self.meaning(clause, span)?;
        Ok(self.finish(meaning))
    }

    /// `tokens` lie within `line`, and are at `span`.
    pub fn lone_condition(&mut self, line: Text<'_>, tokens: &[Token<'_>], span: Span) -> Resolved<Lowered> {
        self.clause(&ParsedClause::new(Role::Condition, line, tokens, span, true)?, span)
    }

    pub fn lone_expression(&mut self, expression: &Expr) -> Resolved<Lowered> {
        let meaning = Meaning::Expression(self.expression(expression)?);
        Ok(self.finish(meaning))
    }

    /// The terms get a list of just their size, and the resolver keeps its own for the next clause.
    pub fn finish(&mut self, meaning: Meaning) -> Lowered {
        let mut terms = Vec::with_capacity(self.terms.len());
        terms.append(&mut self.terms);
        Lowered { meaning, terms, attachments: Vec::new() }
    }

    pub fn meaning(&mut self, clause: &ParsedClause, span: Span) -> Resolved<Meaning> {
        let meaning = clause.phrase.lower(&mut Slots::of_clause(self, clause, span))?;
        match (clause.negation, meaning) {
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
                    Meeting::Linked { link, negated } => Meeting::Linked { link, negated: !negated },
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
