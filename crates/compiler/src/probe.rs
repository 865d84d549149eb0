//! Compiling an expression, a list of conditions or an assignment against a finished game.

mod lists;

use crate::meaning::enumerated;
use crate::meaning::{Action, Condition, Field, Lowered, Meaning, Term, TermId, TermKind, Use};
use crate::resolve::{Resolved, Resolver};
use crate::{Compiled, Namespace, Report, Symbol, VariableId, VariableKind, emit, types};
use fastloop_program::built_ins::{Operand, WholeFunction};
use fastloop_program::limits::TEXT_BYTES;
use fastloop_program::{Axis, BuiltIn, ClauseId, Code, Column, Register, SubjectId, Type, Unary, Value};
use fastloop_program::{ListId, Program};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Expr, Span, Text, Token, spell_name, text_too_long};
use std::borrow::Cow;

/// Code for the runtime to evaluate, and the register that it leaves its answer in.
#[derive(Clone, Debug)]
pub struct ProbeCode {
    pub code: Code,
    pub result: Register,
}

/// One value that a clause or a probe reads or writes.
#[derive(Clone, Debug)]
pub struct Reading {
    /// An expression that means it in its clause, and one that does outside any, if there is one.
    pub label: String,
    pub watch: Option<String>,
    /// Whose value it is, if an instance's.
    pub subject: Option<SubjectId>,
    pub storage: Option<Storage>,
    pub written: bool,
    /// It is the local that the clause makes, and so holds nothing before.
    pub is_new: bool,
    pub probe: ProbeCode,
}

/// Where the machine keeps a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Register(Register),
    Column(SubjectId, Column),
}

impl Storage {
    /// Whether setting one may change the other, as with a family's value and its member's.
    pub fn overlaps(self, other: Storage, program: &Program) -> bool {
        let (Storage::Column(a, one), Storage::Column(b, another)) = (self, other) else { return self == other };
        let is_also_in_b = |object| program.subjects[b].members.binary_search(object).is_ok();
        one == another && program.subjects[a].members.iter().any(is_also_in_b)
    }
}

/// What a text outside the game means and names. Its terms' types are not worked out.
#[derive(Clone, Debug)]
pub struct Understood {
    pub lowered: Lowered,
    pub mentions: Vec<(Span, Symbol)>,
}

/// A replay's `set` line.
#[derive(Clone, Debug, PartialEq)]
pub enum Assignment {
    Global(Register, Value),
    Column(SubjectId, Column, Value),
    View(Axis, i32),
    ItemCount(ListId, usize),
    /// From that place on. A grid's cells go row by row.
    Items(ListId, usize, Vec<Value>),
}

fn axis_of_view(term: &Term) -> Option<Axis> {
    match term.kind {
        TermKind::BuiltIn(BuiltIn::Whole(WholeFunction::ViewX {})) => Some(Axis::X),
        TermKind::BuiltIn(BuiltIn::Whole(WholeFunction::ViewY {})) => Some(Axis::Y),
        _ => None,
    }
}

/// These take the tree of a text that is not part of the game, and their errors point into that text.
/// `inside` is a clause whose locals and `self` may be named.
impl Compiled {
    pub fn expression_probe(&self, expression: &Expr, inside: Option<ClauseId>) -> Resolved<ProbeCode> {
        let mut lowered = self.resolve(inside, |resolver| resolver.lone_expression(expression))?;
        self.check_probe(&mut lowered, expression.span)?;
        let Meaning::Expression(term) = lowered.meaning else { unreachable!("it was made one above") };
        Ok(self.term_probe(&lowered, term))
    }

    /// `tokens` lie within `line`, are not empty, and are conditions joined by `and`. Also gives what they read.
    pub fn conditions_probe(
        &self,
        line: Text<'_>,
        tokens: &[Token<'_>],
        inside: Option<ClauseId>,
    ) -> Resolved<(ProbeCode, Vec<Reading>)> {
        let mut all = Vec::new();
        for (part, span) in joined_conditions(line, tokens) {
            let mut lowered = self.resolve(inside, |resolver| resolver.lone_condition(line, part, span))?;
            self.check_probe(&mut lowered, span)?;
            all.push(lowered);
        }
        let mut readings: Vec<_> =
            all.iter().flat_map(|lowered| self.readings_of(lowered, |span| line.part(span).str)).collect();
        readings.extend(all.iter().filter_map(Lowered::used).flat_map(|used| self.readings_inside(used)));
        let mut seen = indexmap::IndexSet::new();
        readings.retain(|reading| seen.insert(reading.label.clone()));
        let (code, result) = emit::conditions(&self.symbols, &self.layout, &self.outline, &all);
        Ok((ProbeCode { code, result }, readings))
    }

    pub fn assignment(&self, target: &Expr, literals: &[Expr]) -> Resolved<Assignment> {
        if let Some(assignment) = self.assignment_to_list(target, literals)? {
            return Ok(assignment);
        }
        let literal = only(literals)?;
        let mut lowered = self.resolve(None, |resolver| {
            let pair = (resolver.expression(target)?, resolver.expression(literal)?);
            if axis_of_view(&resolver.terms[pair.0]).is_none() {
                resolver.check_settable(pair.0)?;
            }
            Ok(resolver.finish(Meaning::Action(Action::Set(vec![pair]))))
        })?;
        self.check_probe(&mut lowered, target.span)?;
        let value = plain_value(&lowered.terms[1..], literal.span)?;
        let value = match (value, &lowered.terms[0]) {
            (value, Term { kind: TermKind::Field(_, Field::Column(Column::X_FLIP | Column::Y_FLIP)), .. }) => {
                Value::Whole(value.number().is_some_and(|number| number.trunc() != 0.0).into())
            }
            (Value::Whole(whole), Term { value_type: Type::Decimal, .. }) => Value::Decimal(whole.into()),
            (Value::Decimal(decimal), Term { value_type: Type::Whole, kind, .. }) => {
                if decimal.fract() != 0.0 && !matches!(kind, TermKind::Field(_, Field::Column(_))) {
                    let error = Diagnostic::error(
                        DiagnosticCode::TypeMismatch,
                        literal.span,
                        "this is a decimal, but what it goes into holds whole numbers",
                    );
                    return Err(error.help("Give it a whole number, or declare it with a decimal, as in = 0.0"));
                }
                Value::Whole(decimal as i32)
            }
            (value, _) => value,
        };
        if let (Some(axis), &Value::Whole(to)) = (axis_of_view(&lowered.terms[0]), &value) {
            return Ok(Assignment::View(axis, to));
        }
        Ok(match self.storage(&lowered.terms[0]).expect("what can be set is kept somewhere") {
            Storage::Register(register) => Assignment::Global(register, value),
            Storage::Column(subject, column) => Assignment::Column(subject, column, value),
        })
    }

    /// `None` for a term that is worked out.
    pub fn storage(&self, term: &Term) -> Option<Storage> {
        match term.kind {
            TermKind::Variable(variable) => Some(Storage::Register(self.layout.register(variable))),
            TermKind::Field(subject, Field::Value(variable)) => {
                Some(Storage::Column(subject, self.layout.column(variable)))
            }
            TermKind::Field(subject, Field::Column(column)) => Some(Storage::Column(subject, column)),
            _ => None,
        }
    }

    /// `column` is X or Y.
    pub fn position_reading(&self, subject: SubjectId, column: Column) -> Reading {
        let kind = TermKind::Field(subject, Field::Column(column));
        let terms = vec![Term { kind, value_type: Type::Whole, span: Span::default(), built_in: None }];
        let lowered = Lowered { meaning: Meaning::Expression(TermId::new(0)), terms, attachments: Vec::new() };
        self.readings_of(&lowered, |_| "").pop().expect("a position is a value of the world")
    }

    /// The values that one of the game's clauses reads and writes, each once.
    pub fn readings(&self, clause: ClauseId) -> Vec<Reading> {
        self.outline
            .clause(clause)
            .lowered
            .iter()
            .flat_map(|lowered| self.readings_of(lowered, |span| self.sources.text(span).str))
            .collect()
    }

    fn readings_of<'t>(&self, lowered: &Lowered, source: impl Fn(Span) -> &'t str) -> Vec<Reading> {
        let targets = if let Meaning::Action(Action::Set(pairs)) = &lowered.meaning { &pairs[..] } else { &[] };
        let mut readings: Vec<Reading> = Vec::new();
        for (at, term) in enumerated(&lowered.terms) {
            // The local that keeps a result has it only after the call's own steps.
            if matches!(lowered.meaning, Meaning::Action(Action::Call { kept: Some(kept), .. }) if kept.to == at) {
                continue;
            }
            let Some(label) = self.label(term, &source) else { continue };
            let written = targets.iter().any(|&(target, _)| target == at);
            let variable = if let TermKind::Variable(id) = term.kind { Some(self.symbols.variable(id)) } else { None };
            let is_new = variable.is_some_and(|it| it.kind == VariableKind::Local && it.name.span == term.span);
            // A new local may be worked out from the one that it hides.
            match readings.iter_mut().find(|reading| reading.label == label && reading.is_new == is_new) {
                Some(known) => known.written |= written,
                None => readings.push(Reading {
                    watch: self.watch(term, &label),
                    label,
                    subject: term.instance(),
                    storage: self.storage(term),
                    written,
                    is_new,
                    probe: self.term_probe(lowered, at),
                }),
            }
        }
        readings
    }

    /// The values that the body of a sheet's own condition reads, as they are called outside it.
    fn readings_inside(&self, used: &Use) -> Vec<Reading> {
        let body = self.outline.clauses_under(self.outline.bodies[used.phrase][0]);
        let mut terms = Vec::new();
        for lowered in self.outline.clauses[body].iter().filter_map(|clause| clause.lowered.as_ref()) {
            for term in &lowered.terms {
                let kind = match (&term.kind, used.subject) {
                    (&TermKind::Field(subject, field), Some(named)) if self.symbols.is_self(subject) => {
                        TermKind::Field(named, field)
                    }
                    (&TermKind::Variable(id), _) if self.symbols.variable(id).kind == VariableKind::Global => {
                        TermKind::Variable(id)
                    }
                    _ => continue,
                };
                terms.push(Term { kind, ..*term });
            }
        }
        let read = Lowered { meaning: Meaning::Expression(TermId::new(0)), terms, attachments: Vec::new() };
        self.readings_of(&read, |span| self.sources.text(span).str)
    }

    /// Where a local or a parameter is kept.
    pub fn register(&self, variable: VariableId) -> Register {
        self.layout.register(variable)
    }

    fn watch(&self, term: &Term, label: &str) -> Option<String> {
        if let TermKind::Variable(variable) = term.kind
            && self.symbols.variable(variable).kind != VariableKind::Global
        {
            return None;
        }
        match term.instance().or(term.selection()) {
            Some(subject) if self.symbols.is_self(subject) => {
                let owner = fastloop_syntax::quote(&self.symbols.subject(subject).name);
                Some(format!("{}({owner})", self.property_name(term)?))
            }
            _ => Some(label.to_owned()),
        }
    }

    fn property_name(&self, term: &Term) -> Option<String> {
        match term.kind {
            TermKind::Field(_, Field::Value(variable)) => {
                Some(spell_name(&self.symbols.variable(variable).name.text).to_string())
            }
            TermKind::Field(_, Field::Column(Column::X)) => Some("X position".into()),
            TermKind::Field(_, Field::Column(Column::Y)) => Some("Y position".into()),
            TermKind::Field(..) => term.built_in.map(|phrase| phrase.name().to_owned()),
            _ => None,
        }
    }

    /// `None` for a term that is not a value of the world.
    fn label<'t>(&self, term: &Term, source: impl Fn(Span) -> &'t str) -> Option<String> {
        let is_plain = |operand| matches!(operand, Operand::Fixed | Operand::Selection(_));
        match term.kind {
            TermKind::Field(subject, _) if self.symbols.is_self(subject) => {
                Some(format!("{}(self)", self.property_name(term)?))
            }
            TermKind::Field(subject, Field::Value(_) | Field::Column(Column::X | Column::Y)) => Some(format!(
                "{}({})",
                self.property_name(term)?,
                fastloop_syntax::quote(&self.symbols.subject(subject).name)
            )),
            TermKind::Variable(variable) if self.symbols.variable(variable).kind == VariableKind::Result => None,
            TermKind::Frame(_) => Some("frame".to_owned()),
            TermKind::Variable(_) => Some(source(term.span).to_owned()),
            TermKind::BuiltIn(_) if !term.operands().all(is_plain) => None,
            TermKind::Field(..) | TermKind::RepeatIndex | TermKind::LoopIndex(_) | TermKind::BuiltIn(_)
                if term.built_in.is_some() =>
            {
                Some(source(term.span).to_owned())
            }
            _ => None,
        }
    }

    fn term_probe(&self, lowered: &Lowered, term: TermId) -> ProbeCode {
        let (code, result) = emit::expression(&self.symbols, &self.layout, lowered, term);
        ProbeCode { code, result }
    }

    pub fn understand_expression(&self, expression: &Expr) -> Resolved<Understood> {
        let mut report = Report::default();
        let lowered = self.resolver(None, &mut report).lone_expression(expression)?;
        Ok(Understood { lowered, mentions: report.mentions })
    }

    /// Each of the conditions that are joined by `and`, with its place. They may name the locals and the `self` of `inside`.
    pub fn understand_conditions(
        &self,
        line: Text<'_>,
        tokens: &[Token<'_>],
        inside: Option<ClauseId>,
    ) -> Vec<(Span, Resolved<Understood>)> {
        let mut all = Vec::new();
        for (part, span) in joined_conditions(line, tokens) {
            let mut report = Report::default();
            let lowered = self.resolver(inside, &mut report).lone_condition(line, part, span);
            all.push((span, lowered.map(|lowered| Understood { lowered, mentions: report.mentions })));
        }
        all
    }

    fn resolver<'a>(&'a self, inside: Option<ClauseId>, report: &'a mut Report) -> Resolver<'a> {
        let mut resolver = Resolver::new(Cow::Borrowed(&self.symbols), report);
        if let Some(clause) = inside {
            resolver.own = self.outline.event(self.outline.clause(clause).event).own;
            let mut locals = Namespace::default();
            for (name, variable) in self.outline.locals_at(clause, &self.symbols).into_iter().rev() {
                // An outer one of the same name is hidden.
                _ = locals.declare(name, variable);
            }
            resolver.locals.push(locals);
        }
        resolver
    }

    fn resolve<T>(&self, inside: Option<ClauseId>, work: impl FnOnce(&mut Resolver<'_>) -> Resolved<T>) -> Resolved<T> {
        work(&mut self.resolver(inside, &mut Report::default()))
    }

    /// A probe changes nothing, so it can hold nothing that would.
    fn check_probe(&self, lowered: &mut Lowered, span: Span) -> Resolved<()> {
        let within = || Some(format!("{}, which this condition has in its body,", self.refused_in_bodies(lowered)?));
        if let Some(what) = refused(lowered).map(String::from).or_else(within) {
            let error = Diagnostic::error(DiagnosticCode::NotInProbe, span, format!("{what} cannot be used here"));
            return Err(
                error.help("A check or a watch only looks at the game as it stands. Test values, overlap or controls.")
            );
        }
        types::annotate(&mut lowered.terms, &self.symbols);
        if let Some(used) = lowered.used() {
            for ((name, parameter), &given) in
                self.symbols.phrases.get(used.phrase).parameters.iter().zip(&used.arguments)
            {
                let given = &lowered.terms[given];
                if (self.symbols.variable(parameter).value_type, given.value_type) == (Type::Whole, Type::Decimal) {
                    let message = format!("this is a decimal, but the game gives `{}` only whole numbers", name.text);
                    return Err(Diagnostic::error(DiagnosticCode::TypeMismatch, given.span, message)
                        .help("Use int(…) or round(…)."));
                }
            }
        }
        types::check(lowered, &self.symbols)
    }

    fn refused_in_bodies(&self, lowered: &Lowered) -> Option<&'static str> {
        let mut reached = indexmap::IndexSet::from([lowered.used()?.phrase]);
        let mut looked_at = 0;
        while let Some(&phrase) = reached.get_index(looked_at) {
            looked_at += 1;
            let clauses = self.outline.bodies[phrase]
                .iter()
                .flat_map(|&body| &self.outline.clauses[self.outline.event(body).clauses()]);
            for clause in clauses.filter(|clause| !matches!(clause.condition(), Some(Condition::Or { .. }))) {
                let lowered = clause.lowered.as_ref()?;
                if let Some(what) = refused(lowered) {
                    return Some(what);
                }
                reached.extend(lowered.used().map(|used| used.phrase));
            }
        }
        None
    }
}

/// What keeps a clause out of a probe, if anything does.
fn refused(lowered: &Lowered) -> Option<&'static str> {
    let is_random = |term: &Term| matches!(&term.kind, TermKind::BuiltIn(built_in) if built_in.senses().randomness);
    match &lowered.meaning {
        Meaning::Condition(Condition::Trigger(_)) => Some("a trigger"),
        Meaning::Condition(Condition::Repeat(_)) => Some("a repeat"),
        Meaning::Condition(Condition::Else | Condition::Or { .. }) => Some("`else` or `OR`"),
        Meaning::Condition(condition) if condition.remembers(&lowered.terms) => Some("a condition that remembers"),
        _ => lowered.terms.iter().any(is_random).then_some("randomness"),
    }
}

/// The tokens between each two `and`s, with their place.
fn joined_conditions<'t>(line: Text<'_>, tokens: &'t [Token<'t>]) -> impl Iterator<Item = (&'t [Token<'t>], Span)> {
    let whole = line.span;
    tokens.split(|token| token.is("and")).map(move |part| match (part.first(), part.last()) {
        (Some(first), Some(last)) => (part, first.span().to(last.span())),
        _ => (part, whole),
    })
}

/// The text that plain texts and `new line` come to, if that is all that the terms join.
fn joined_text(terms: &[Term]) -> Option<String> {
    let parts = terms.iter().map(|term| match &term.kind {
        TermKind::Literal(Value::Text(text)) => Some(text.as_str()),
        TermKind::Binary(fastloop_program::Binary::Add, ..) => Some(""),
        _ => None,
    });
    parts.collect()
}

/// `terms` are all those of one expression.
fn plain_value(terms: &[Term], span: Span) -> Resolved<Value> {
    Ok(match terms {
        [Term { kind: TermKind::Literal(value), .. }] => value.clone(),
        [
            Term { kind: TermKind::Literal(Value::Decimal(value)), .. },
            Term { kind: TermKind::Unary(Unary::Negate, _), .. },
        ] => Value::Decimal(-value),
        terms if let Some(text) = joined_text(terms) => {
            if text.len() > TEXT_BYTES {
                return Err(text_too_long(span));
            }
            Value::Text(text)
        }
        _ => {
            return Err(Diagnostic::error(DiagnosticCode::NotALiteral, span, "this must be a plain number or text")
                .help("Write one such as 3, -0.5 or \"Hello\"."));
        }
    })
}

fn only(literals: &[Expr]) -> Resolved<&Expr> {
    let [_, second, ..] = literals else { return Ok(&literals[0]) };
    Err(Diagnostic::error(
        DiagnosticCode::NotALiteral,
        second.span,
        "only an item or a cell can be set to several values",
    )
    .help("Give it one. A decimal has a point, as in 1.5"))
}
