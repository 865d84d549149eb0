//! Turning each clause's words into its meaning, by way of the vocabulary.

use crate::meaning::{Condition, Lowered, Meaning, Meeting};
use crate::parser::{OwnParser, Parser};
use crate::resolve::{Resolved, Resolver};
use crate::vocabulary::{Choice, Fits, ParsedClause, Slots};
use crate::{Clause, EventId, Home, Namespace, Outline, Report, Symbols};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Expr, Role, Sources, Span, Text, Token, TokenKind, checked_tokens};
use std::borrow::Cow;

pub(crate) fn lower_all(
    sources: &Sources,
    symbols: Symbols,
    outline: &mut Outline,
    parser: &mut Parser,
    own_parser: &mut OwnParser,
    report: &mut Report,
) -> Symbols {
    own_parser.prepare(&symbols.phrases);
    let mut resolver = Resolver::new(Cow::Owned(symbols), report);
    for id in outline.events.indices() {
        resolver.enter(outline, id);
        for at in fastloop_program::ids_in(outline.event(id).clauses()) {
            let clause = &mut outline.clauses[at];
            clause.lowered = resolver.lower(clause, sources, parser, own_parser);
        }
        if let Some(locals) = resolver.locals.last()
            && !locals.is_empty()
        {
            outline.locals.insert(id, locals.clone());
        }
    }
    resolver.symbols.into_owned()
}

impl Resolver<'_> {
    /// `None` if it has an error, which is reported. Its event has been entered.
    pub fn lower(
        &mut self,
        clause: &Clause,
        sources: &Sources,
        parser: &mut Parser,
        own_parser: &mut OwnParser,
    ) -> Option<Lowered> {
        let (whole, words) = (sources.text(clause.span), sources.text(clause.text));
        let fits = own_parser.clause(&self.symbols.phrases, clause.role, words);
        let suggest = self.report.can_suggest();
        let mut lowered = self.clause(fits, || parser.clause(clause.role, whole, words, suggest), clause.span);
        if let Err(error) = &mut lowered
            && suggest
        {
            if error.code == DiagnosticCode::UnknownPhrase {
                self.mention_nearest_own(error, clause.role, &checked_tokens(words).unwrap_or_default());
            }
            self.mention_likely_cause(error, words);
        }
        self.report.take(lowered)
    }

    /// An event is entered after those that it is under.
    pub fn enter(&mut self, outline: &Outline, id: EventId) {
        let event = outline.event(id);
        if event.depth == 0 {
            self.home = event.home;
            self.own = event.own;
            self.function = None;
            self.locals.clear();
            self.locals.push(match event.home {
                Home::Phrase(phrase) => self.symbols.phrases.get(phrase).parameters.clone(),
                Home::Game | Home::Each(_) => Namespace::default(),
            });
        }
        self.locals.truncate(1 + event.depth);
        self.locals.push(Namespace::default());
    }

    /// The sheet's own phrases come before the built-in ones. An error about the clause as a whole points at `span`.
    fn clause<'p>(
        &mut self,
        fits: Option<&Fits>,
        built_in: impl FnOnce() -> Resolved<&'p ParsedClause>,
        span: Span,
    ) -> Resolved<Lowered> {
        self.terms.clear();
        let meaning = match fits {
            None => self.meaning(built_in()?, span)?,
            Some(fits) => match self.choose_own(fits)? {
                Choice::Own(phrase, arguments) => self.own_meaning(fits, phrase, arguments)?,
                Choice::BuiltIn => self.meaning(built_in()?, span)?,
                Choice::BuiltInOr(own) => match built_in() {
                    Ok(parsed) => self.meaning(parsed, span)?,
                    Err(_) => {
                        let (phrase, arguments) = own?;
                        self.own_meaning(fits, phrase, arguments)?
                    }
                },
            },
        };
        Ok(self.finish(meaning))
    }

    /// These slips make a clause read as something quite different, whose error would mislead.
    fn mention_likely_cause(&self, error: &mut Diagnostic, words: Text<'_>) {
        if !matches!(error.code, DiagnosticCode::UnknownPhrase | DiagnosticCode::MalformedExpression) {
            return;
        }
        let tokens = checked_tokens(words).unwrap_or_default();
        if tokens.windows(2).skip(1).any(|two| two[0].is("call") && two[1].kind == TokenKind::Quoted)
            && !tokens[0].is("on")
        {
            error.help =
                "A call is an action of its own. Keep its result first, as in: let answer = call \"Function\"".into();
        }
        if let [set, what, to, ..] = &tokens[..]
            && self.own.is_some()
            && set.is("set")
            && ["position", "colour", "color"].iter().any(|word| what.is(word))
            && to.is("to")
        {
            error.help = format!("Did you mean: set {}(self){}", what.text.str, words.after(what.span()).str);
        }
        for variable in &self.symbols.variables {
            let name = Vec::from_iter(variable.name.text.split_whitespace());
            let is_spelt = |run: &[Token<'_>]| run.iter().zip(&name).all(|(token, word)| token.is(word));
            if name.len() > 1
                && tokens.windows(name.len()).any(|run| is_spelt(run) && run.iter().any(Token::is_reserved))
            {
                error.help = format!("The name `{}` needs its backticks here too.", variable.name.text);
            }
        }
    }

    fn mention_nearest_own(&self, error: &mut Diagnostic, role: Role, tokens: &[Token<'_>]) {
        if let Some(help) = self.nearest_own(role, tokens) {
            error.help = help;
        }
    }

    /// `tokens` lie within `line`, and are at `span`.
    pub fn lone_condition(&mut self, line: Text<'_>, tokens: &[Token<'_>], span: Span) -> Resolved<Lowered> {
        let fits = Fits::new(&self.symbols.phrases, Role::Condition, line, tokens);
        let built_in = ParsedClause::new(Role::Condition, line, tokens, span, true);
        let mut lowered = self.clause(Some(&fits), || built_in.as_ref().map_err(Diagnostic::clone), span);
        if let Err(error) = &mut lowered
            && error.code == DiagnosticCode::UnknownPhrase
        {
            self.mention_nearest_own(error, Role::Condition, tokens);
        }
        lowered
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
            Condition::Own { used, negated } => return Ok(Condition::Own { used, negated: !negated }),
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
