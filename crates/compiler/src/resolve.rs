//! Giving each name in an expression its meaning.

use crate::meaning::{Field, Meaning, Term, TermId, TermKind};
use crate::vocabulary::{self, Phrase, Slots};
use crate::{Namespace, Report, Symbol, Symbols, Thing, VariableId};
use fastloop_program::{Binary, Column, Control, KEY_NAMES, SubjectId, Type, Unary, Value, limits};
use fastloop_syntax::{
    Argument, ArgumentKind, ControlName, Diagnostic, DiagnosticCode, Expr, ExprKind, Name, Operator, SlotKind, Span,
    nearest, spell_name, whole_too_large,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

pub(crate) type Resolved<T> = Result<T, Diagnostic>;

/// Lowers one clause at a time.
pub(crate) struct Resolver<'a> {
    /// Owned while a game is compiled, as its clauses declare loops and functions. Borrowed for a probe.
    pub symbols: Cow<'a, Symbols>,
    pub report: &'a mut Report,
    /// Those of the `on call` event that the clause is in.
    pub parameters: Namespace<VariableId>,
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
            parameters: Namespace::default(),
            terms: Vec::new(),
            known_abilities: FxHashSet::default(),
            hidden_properties: FxHashMap::default(),
        }
    }

    pub fn term(&mut self, kind: TermKind, span: Span) -> TermId {
        self.terms.push(Term { kind, value_type: Type::Whole, span, is_built_in: false });
        self.terms.len() - 1
    }

    /// A probe comes too late to add anything to the game.
    pub fn needs(&mut self, note: impl FnOnce(&mut crate::symbols::Needs)) {
        if let Cow::Owned(symbols) = &mut self.symbols {
            note(&mut symbols.needs);
        }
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
            ExprKind::Text(text) if text.len() > limits::TEXT_BYTES => return Err(text_too_long(span)),
            ExprKind::Text(text) => TermKind::Literal(Value::Text(text.clone())),
            ExprKind::Name(name) => return self.bare_name(name),
            ExprKind::Call(name, arguments) => return self.call(name, arguments, span),
            ExprKind::Bracketed(inner) => return self.expression(inner),
            ExprKind::Negative(inner) => TermKind::Unary(Unary::Negate, self.expression(inner)?),
            ExprKind::Binary(operator, left, right) => {
                TermKind::Binary(binary(*operator), self.expression(left)?, self.expression(right)?)
            }
        };
        Ok(self.term(kind, span))
    }

    fn bare_name(&mut self, name: &Name) -> Resolved<TermId> {
        if let Some(variable) = self.parameters.get(&name.text).or_else(|| self.symbols.globals.get(&name.text)) {
            self.report.mentions.push((name.span, Symbol::Variable(variable)));
            return Ok(self.term(TermKind::Variable(variable), name.span));
        }
        match vocabulary::built_in(&name.text) {
            Some(phrase) if phrase.pattern().slots.is_empty() => self.built_in(phrase, &[], name.span),
            phrase => Err(self.unknown_name(name, phrase)),
        }
    }

    fn unknown_name(&self, name: &Name, built_in: Option<&Phrase>) -> Diagnostic {
        let (symbols, written) = (&self.symbols, spell_name(&name.text));
        let error = |code, message: String, help: String| Diagnostic::error(code, name.span, message).help(help);
        let unknown = format!("nothing is called `{}`", name.text);
        if !self.report.can_suggest() {
            return error(DiagnosticCode::UnknownName, unknown, "Declare it, or check its spelling.".into());
        }
        let key = fastloop_program::name_key(&name.text);
        if key == "true" || key == "false" {
            return error(DiagnosticCode::UnknownName, unknown, "Write 1 for true and 0 for false.".into());
        }
        if let Some((word @ ("if" | "when"), _)) = key.split_once(' ') {
            return error(
                DiagnosticCode::UnknownName,
                unknown,
                format!("Leave out `{word}`: the + says that this is a condition."),
            );
        }
        if let Some(owner) = symbols.subjects.iter().find(|subject| subject.values.get(&name.text).is_some()) {
            return error(
                DiagnosticCode::MissingOwner,
                format!("`{}` is a value of an object, which must be named", name.text),
                format!("Write {written}(\"{}\").", owner.name),
            );
        }
        if let Some(phrase) = built_in {
            return error(
                DiagnosticCode::WrongArgumentCount,
                format!("`{}` needs brackets after it", name.text),
                format!("Write it like this: {}", phrase.usage()),
            );
        }
        if symbols.things.get(&name.text).is_some() {
            return error(
                DiagnosticCode::WrongKind,
                format!("\"{}\" is a thing, not a value", name.text),
                format!("Name one of its values, as in X position(\"{}\").", name.text),
            );
        }
        let bare_built_ins =
            vocabulary::built_ins().filter(|phrase| phrase.pattern().slots.is_empty()).map(Phrase::name);
        let values = symbols.subjects.iter().flat_map(|subject| subject.values.names());
        match nearest(
            &name.text,
            self.parameters
                .names()
                .chain(symbols.globals.names())
                .chain(bare_built_ins.map(|name| name as &str))
                .chain(values),
        ) {
            Some(near) => error(DiagnosticCode::UnknownName, unknown, format!("Did you mean `{near}`?")),
            None => error(
                DiagnosticCode::UnknownName,
                unknown,
                format!("Declare it with: global {written}. If it is text, put it in double quotes."),
            ),
        }
    }

    fn call(&mut self, name: &Name, arguments: &[Expr], span: Span) -> Resolved<TermId> {
        let owner = if let [only] = arguments { thing_name(only) } else { None };
        let has_value = |owner: &Name| match self.symbols.things.get(&owner.text) {
            Some(Thing::Subject(subject)) => self.symbols.subject(subject).values.get(&name.text).is_some(),
            _ => false,
        };
        let is_quoted = matches!(arguments, [Expr { kind: ExprKind::Text(_), .. }]);
        match (vocabulary::built_in(&name.text), owner) {
            (Some(phrase), owner) if !owner.as_ref().is_some_and(has_value) => self.built_in(phrase, arguments, span),
            (_, Some(owner)) if is_quoted || self.symbols.things.get(&owner.text).is_some() => {
                let subject = self.subject(&owner)?;
                let variable = value_of(&self.symbols, subject, name, self.report)?;
                Ok(self.term(TermKind::Field(subject, Field::Value(variable)), span))
            }
            (_, owner) => {
                let is_a_value =
                    || self.symbols.subjects.iter().any(|subject| subject.values.get(&name.text).is_some());
                if let Some(owner) = owner.filter(|_| self.report.can_suggest() && is_a_value()) {
                    self.subject(&owner)?;
                }
                let near =
                    nearest(&name.text, vocabulary::built_ins().map(Phrase::name)).and_then(vocabulary::built_in);
                let help = match near {
                    _ if self.symbols.globals.get(&name.text).is_some() => {
                        "It is a global, so it takes no brackets. To multiply, write *.".to_owned()
                    }
                    Some(near) => format!("Did you mean {}?", near.usage()),
                    None => format!("An object's value is written like {}(\"Player\").", spell_name(&name.text)),
                };
                Err(Diagnostic::error(
                    DiagnosticCode::UnknownFunction,
                    name.span,
                    format!("there is no function called `{}`", name.text),
                )
                .help(help))
            }
        }
    }

    fn built_in(&mut self, phrase: &'static Phrase, arguments: &[Expr], span: Span) -> Resolved<TermId> {
        let slots = &phrase.pattern().slots;
        let misuse = |code, message: String, span: Span| {
            Diagnostic::error(code, span, message).help(format!("Write it like this: {}", phrase.usage()))
        };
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
        let argument = |(expression, slot): (&Expr, &fastloop_syntax::Slot)| {
            let kind = match slot.kind {
                SlotKind::Number | SlotKind::Text | SlotKind::Value | SlotKind::Loop => {
                    ArgumentKind::Expr(expression.clone())
                }
                _ => ArgumentKind::Name(thing_name(expression).ok_or_else(|| {
                    misuse(DiagnosticCode::NotAName, "this should be a name in double quotes".into(), expression.span)
                })?),
            };
            Ok(Some(Argument { kind, span: expression.span }))
        };
        let arguments = arguments.iter().zip(slots).map(argument).collect::<Resolved<Vec<_>>>()?;
        match phrase.lower(&mut Slots::new(self, &arguments, span, None))? {
            Meaning::Expression(term) => {
                self.terms[term].is_built_in = true;
                Ok(term)
            }
            _ => unreachable!("a built-in lowers to an expression"),
        }
    }

    /// An object or a family.
    pub fn subject(&mut self, name: &Name) -> Resolved<SubjectId> {
        match self.symbols.thing(name, self.report)? {
            Thing::Subject(subject) => Ok(subject),
            Thing::Backdrop(_) => Err(Diagnostic::error(DiagnosticCode::WrongKind, name.span, format!("\"{}\" is a backdrop, which has no instances", name.text))
                .help("Name an object here. A backdrop can only be tested against, as in: \"Player\" overlapping \"Wall\". To move, change or destroy it, declare it as an object.")),
        }
    }
}

fn binary(operator: Operator) -> Binary {
    match operator {
        Operator::Add => Binary::Add,
        Operator::Subtract => Binary::Subtract,
        Operator::Multiply => Binary::Multiply,
        Operator::Divide => Binary::Divide,
        Operator::Modulo => Binary::Modulo,
        Operator::Power => Binary::Power,
    }
}

/// `"Player Body"` or `Player Body`, where a thing is named in brackets.
fn thing_name(expression: &Expr) -> Option<Name> {
    match &expression.kind {
        ExprKind::Text(text) => Some(Name { text: text.clone(), span: expression.span }),
        ExprKind::Name(name) => Some(name.clone()),
        _ => None,
    }
}

pub(crate) fn text_too_long(span: Span) -> Diagnostic {
    Diagnostic::error(DiagnosticCode::PastLimit, span, "this text is past the limit of 1 MiB for one text value")
        .help("Make it shorter.")
}

pub(crate) fn value_of(
    symbols: &Symbols,
    subject: SubjectId,
    name: &Name,
    report: &mut Report,
) -> Resolved<VariableId> {
    let owner = symbols.subject(subject);
    if let Some(variable) = owner.values.get(&name.text) {
        report.mentions.push((name.span, Symbol::Variable(variable)));
        return Ok(variable);
    }
    let properties = vocabulary::built_ins()
        .filter(|phrase| phrase.pattern().slots.first().is_some_and(|slot| slot.kind == SlotKind::Object));
    let kind = if symbols.is_family(subject) { "family" } else { "object" };
    let declare = format!("it in the {kind} \"{}\" with: value {}", owner.name, spell_name(&name.text));
    let help = match report
        .can_suggest()
        .then(|| nearest(&name.text, owner.values.names().chain(properties.map(|phrase| phrase.name() as &str))))
        .flatten()
    {
        _ if ["colour", "color"].iter().any(|word| name.text.eq_ignore_ascii_case(word)) => {
            format!("To paint it, give the colour as #rrggbb: set colour(\"{}\") to #ff0000", owner.name)
        }
        _ if symbols.globals.get(&name.text).is_some() => {
            format!("`{}` is a global, which is written with no object after it.", name.text)
        }
        Some(near) if near.contains(' ') && !name.text.contains(' ') => {
            format!("Did you mean `{near}`? If not, declare {declare}")
        }
        Some(near) => format!("Did you mean `{near}`?"),
        None => format!("Declare {declare}"),
    };
    Err(Diagnostic::error(
        DiagnosticCode::UnknownValue,
        name.span,
        format!("\"{}\" has no value called `{}`", owner.name, name.text),
    )
    .help(help))
}

pub fn resolve_control(control: &ControlName) -> Result<Control, Diagnostic> {
    let name = &control.name;
    let found = if control.is_key { Control::key(&name.text) } else { Control::named(&name.text) };
    let found = found.ok_or_else(|| {
        let bare = name.text.trim_matches(['"', '“', '”']);
        let (what, help) = match (control.is_key, nearest(bare, KEY_NAMES), nearest(bare, Control::names())) {
            (true, Some(key), _) => ("key", format!("Did you mean \"{key}\"?")),
            (true, None, _) => ("key", format!("The keys are letters, digits, F1 to F12, {}.", KEY_NAMES[48..].join(", "))),
            (false, ..) if Control::key(bare).is_some() => ("control", format!("A key is written like this: key \"{bare}\"")),
            (false, _, Some(near)) => ("control", format!("Did you mean `{near}`?")),
            (false, ..) => ("control", "The controls are up, down, left, right, fire 1 to fire 4, left mouse, right mouse, and keys such as key \"Z\".".to_owned()),
        };
        Diagnostic::error(DiagnosticCode::UnknownControl, name.span, format!("there is no {what} called `{}`", name.text)).help(help)
    })?;
    control.player.map_or(Ok(found), |player| for_player(found, player, name.span))
}

pub(crate) fn for_player(control: Control, player: u64, span: Span) -> Resolved<Control> {
    control.of_player(player).ok_or_else(|| {
        Diagnostic::error(DiagnosticCode::UnknownControl, span, format!("player {player} has no such control"))
            .help("There are players 1 to 4, each with up, down, left, right and fire 1 to fire 4.")
    })
}
