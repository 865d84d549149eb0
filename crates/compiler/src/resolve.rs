//! Giving each name in an expression its meaning.

mod scope;
mod unknown;

pub use scope::property_named;

use crate::meaning::{Field, Meaning, Term, TermId, TermKind};
use crate::vocabulary::{self, Phrase, Slots};
use crate::{Home, Namespace, Report, Symbol, Symbols, Thing, VariableId};
use fastloop_program::{Binary, Column, Control, FunctionId, SubjectId, Type, Unary, Value};
use fastloop_syntax::{
    ControlName, Diagnostic, DiagnosticCode, Expr, ExprKind, Name, Operator, SlotKind, Span, whole_too_large,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

pub(crate) type Resolved<T> = Result<T, Diagnostic>;

/// Lowers one clause at a time.
pub(crate) struct Resolver<'a> {
    /// Owned while a game is compiled, as its clauses declare loops and functions. Borrowed for a probe.
    pub symbols: Cow<'a, Symbols>,
    pub report: &'a mut Report,
    /// The parameters and locals of the phrase and the events that the clause is in, the innermost last.
    pub locals: Vec<Namespace<VariableId>>,
    pub home: Home,
    /// What `self` is.
    pub own: Option<SubjectId>,
    /// That of the `on call` event that the clause is in.
    pub function: Option<FunctionId>,
    pub terms: Vec<Term>,
    /// These two keep each clause from looking at all the members of a family again.
    pub known_abilities: FxHashSet<(SubjectId, u8)>,
    pub hidden_properties: FxHashMap<(SubjectId, Column), bool>,
}

impl<'a> Resolver<'a> {
    pub fn new(symbols: Cow<'a, Symbols>, report: &'a mut Report) -> Self {
        Resolver {
            symbols,
            report,
            locals: Vec::new(),
            home: Home::Game,
            own: None,
            function: None,
            terms: Vec::new(),
            known_abilities: FxHashSet::default(),
            hidden_properties: FxHashMap::default(),
        }
    }

    pub fn term(&mut self, kind: TermKind, span: Span) -> TermId {
        self.terms.push(Term { kind, value_type: Type::Whole, span, built_in: None });
        TermId::new(self.terms.len() - 1)
    }

    pub fn expression(&mut self, expression: &Expr) -> Resolved<TermId> {
        fastloop_syntax::with_stack_for(1, || self.expression_here(expression))
    }

    fn expression_here(&mut self, expression: &Expr) -> Resolved<TermId> {
        let span = expression.span;
        let whole = |value: i64| {
            i32::try_from(value).map(|value| TermKind::Literal(Value::Whole(value))).map_err(|_| whole_too_large(span))
        };
        let kind = match &expression.kind {
            ExprKind::Whole(value) => whole(*value)?,
            ExprKind::Negative(inner) if let ExprKind::Whole(value) = inner.kind => whole(-value)?,
            ExprKind::Decimal(value) => TermKind::Literal(Value::Decimal(*value)),
            ExprKind::Text(text) => TermKind::Literal(Value::Text(text.text.clone())),
            ExprKind::Name(name) => return self.bare_name(name),
            ExprKind::Call(name, arguments) => return self.call(name, arguments, span),
            ExprKind::Bracketed(inner) => return self.expression(inner),
            ExprKind::Negative(inner) => TermKind::Unary(Unary::Negate, self.expression(inner)?),
            ExprKind::Binary(operator, left, right) => {
                TermKind::Binary(binary(*operator, span)?, self.expression(left)?, self.expression(right)?)
            }
        };
        Ok(self.term(kind, span))
    }

    fn bare_name(&mut self, name: &Name) -> Resolved<TermId> {
        let local = self.local(name);
        if local.is_none()
            && let Some(term) = self.of_self(name)
        {
            return term;
        }
        if let Some(variable) = local.or_else(|| self.symbols.globals.get(&name.text)) {
            self.report.mentions.push((name.span, Symbol::Variable(variable)));
            return Ok(self.term(TermKind::Variable(variable), name.span));
        }
        match vocabulary::built_in(&name.text) {
            Some(phrase) if phrase.pattern().slots.is_empty() => self.built_in(phrase, &[], name.span),
            phrase => Err(self.unknown_name(name, phrase)),
        }
    }

    fn call(&mut self, name: &Name, arguments: &[Expr], span: Span) -> Resolved<TermId> {
        let owner = if let [only] = arguments { thing_name(only) } else { None };
        let own = owner.and_then(|owner| self.own_named(owner));
        let thing = own.map(Thing::Subject).or_else(|| self.symbols.things.get(&owner?.text));
        // An object's own value hides a built-in of its name.
        if let Some(owner) = owner
            && let Some(thing @ Thing::Subject(subject)) = thing
            && let Some(variable) = self.symbols.subject(subject).values.get(&name.text)
        {
            if own.is_none() {
                self.report.mentions.push((owner.span, Symbol::Thing(thing)));
            }
            self.report.mentions.push((name.span, Symbol::Variable(variable)));
            return Ok(self.term(TermKind::Field(subject, Field::Value(variable)), span));
        }
        if let Some(phrase) = vocabulary::built_in(&name.text) {
            return self.built_in(phrase, arguments, span);
        }
        if let Some(owner) = owner {
            let is_quoted = matches!(arguments[0].kind, ExprKind::Text(_));
            let is_a_value = || self.symbols.subjects.iter().any(|subject| subject.values.get(&name.text).is_some());
            if is_quoted
                || thing.is_some()
                || owner.is_self() && self.symbols.globals.get(&owner.text).is_none()
                || self.report.can_suggest() && is_a_value()
            {
                let subject = self.subject(owner)?;
                return Err(unknown::value(&self.symbols, subject, name, self.report));
            }
        }
        Err(self.unknown_function(name))
    }

    fn built_in(&mut self, phrase: &'static Phrase, arguments: &[Expr], span: Span) -> Resolved<TermId> {
        let slots = &phrase.pattern().slots;
        let misuse = |code, message: String, span: Span| {
            Diagnostic::error(code, span, message).help(format!("Write it like this: {}", phrase.usage()))
        };
        let spread;
        let mut arguments = arguments;
        if slots.iter().any(|slot| slot.kind == SlotKind::Comparison) {
            let message = || format!("`{}` takes a comparison and two values in brackets", phrase.name());
            spread = spread_comparison(arguments)
                .ok_or_else(|| misuse(DiagnosticCode::WrongArgumentCount, message(), span))?;
            arguments = &spread;
        }
        if arguments.len() != slots.len() {
            let plural = if slots.len() == 1 { "" } else { "s" };
            let error = misuse(
                DiagnosticCode::WrongArgumentCount,
                format!("`{}` takes {} value{plural} in brackets, not {}", phrase.name(), slots.len(), arguments.len()),
                span,
            );
            let comma = arguments.windows(2).any(|two| {
                matches!((&two[0].kind, &two[1].kind), (_, ExprKind::Whole(_)))
                    && two[0].span.end + 1 == two[1].span.start
            });
            let help = if comma {
                format!("{}. A decimal comma will not do: write a point, as in 1.5", error.help)
            } else {
                error.help.clone()
            };
            return Err(error.help(help));
        }
        for (argument, slot) in arguments.iter().zip(slots) {
            let takes_name = !matches!(
                slot.kind,
                SlotKind::Number | SlotKind::Text | SlotKind::Value | SlotKind::Loop | SlotKind::Comparison
            );
            if takes_name && thing_name(argument).is_none() {
                let message = "this should be a name in double quotes".into();
                return Err(misuse(DiagnosticCode::NotAName, message, argument.span));
            }
        }
        let meaning = phrase.lower(&mut Slots::of_call(self, arguments, span))?;
        Ok(self.name_built_in(phrase, meaning))
    }

    fn name_built_in(&mut self, phrase: &'static Phrase, meaning: Meaning) -> TermId {
        let Meaning::Expression(term) = meaning else { unreachable!("a built-in lowers to an expression") };
        self.terms[term].built_in = Some(phrase);
        term
    }

    /// An object or a family.
    pub fn subject(&mut self, name: &Name) -> Resolved<SubjectId> {
        match self.thing(name)? {
            Thing::Subject(subject) => Ok(subject),
            Thing::Backdrop(_) => Err(Diagnostic::error(DiagnosticCode::WrongKind, name.span, format!("\"{}\" is a backdrop, which has no instances", name.text))
                .help("Name an object here. A backdrop can only be tested against, as in: \"Player\" overlapping \"Wall\". To move, change or destroy it, declare it as an object.")),
        }
    }
}

pub(crate) fn binary(operator: Operator, span: Span) -> Resolved<Binary> {
    Ok(match operator {
        Operator::Add => Binary::Add,
        Operator::Subtract => Binary::Subtract,
        Operator::Multiply => Binary::Multiply,
        Operator::Divide => Binary::Divide,
        Operator::Modulo => Binary::Modulo,
        Operator::Power => Binary::Power,
        Operator::Compare(_) => {
            let error = Diagnostic::error(DiagnosticCode::MalformedExpression, span, "a comparison is not a value");
            return Err(error.help("To choose a value by one, write it first in `if`, as in: if(lives > 0, 1, 0)"));
        }
    })
}

/// One expression for each slot of `if`. The comparison as a whole stands for its sign.
fn spread_comparison(arguments: &[Expr]) -> Option<[Expr; 5]> {
    let [test, then, otherwise] = arguments else { return None };
    let ExprKind::Binary(Operator::Compare(_), left, right) = &test.kind else { return None };
    Some(fastloop_syntax::with_stack_for(fastloop_syntax::MAX_TOKENS, || {
        [&**left, test, &**right, then, otherwise].map(Expr::clone)
    }))
}

/// `"Player Body"` or `Player Body`, where a thing is named in brackets.
pub(crate) fn thing_name(expression: &Expr) -> Option<&Name> {
    match &expression.kind {
        ExprKind::Text(name) | ExprKind::Name(name) => Some(name),
        _ => None,
    }
}

pub(crate) fn value_of(
    symbols: &Symbols,
    subject: SubjectId,
    name: &Name,
    report: &mut Report,
) -> Resolved<VariableId> {
    let Some(variable) = symbols.subject(subject).values.get(&name.text) else {
        return Err(unknown::value(symbols, subject, name, report));
    };
    report.mentions.push((name.span, Symbol::Variable(variable)));
    Ok(variable)
}

pub fn resolve_control(control: &ControlName) -> Result<Control, Diagnostic> {
    let name = &control.name;
    let found = if control.is_key { Control::key(&name.text) } else { Control::named(&name.text) };
    let found = found.ok_or_else(|| unknown::control(control))?;
    match control.player {
        Some(player) => for_player(found, player, name.span),
        None => Ok(found),
    }
}

pub(crate) fn for_player(control: Control, player: u64, span: Span) -> Resolved<Control> {
    control.of_player(player).ok_or_else(|| {
        Diagnostic::error(DiagnosticCode::UnknownControl, span, format!("player {player} has no such control"))
            .help("There are players 1 to 4, each with up, down, left, right and fire 1 to fire 4.")
    })
}
