//! What a phrase's lowering works with: its filled slots, and short ways to build a meaning.

use super::ParsedClause;
use crate::meaning::{Action, Condition, Field, LoopName, Meaning, Reach, Term, TermId, TermKind, Test, Wanted};
use crate::meaning::{AsTerms, BuiltIn, DecimalTerm, TextTerm, WholeTerm, visited_by};
use crate::resolve::{Resolved, Resolver, for_player, thing_name};
use crate::{Symbol, Thing, VariableKind, resolve_control};
use fastloop_program::built_ins::{Command, DecimalFunction, Predicate, WholeFunction};
use fastloop_program::{
    BackdropKind, Binary, Column, Control, GroupId, LevelId, ObjectId, Outcomes, SubjectId, Terrain, Type, Value,
};
use fastloop_program::{FunctionId, LoopId};
use fastloop_syntax::{
    Argument, ArgumentKind, Comparison, Diagnostic, DiagnosticCode, Expr, ExprKind, Name, Operator, Scenery, Span,
};
use std::borrow::Cow;

/// Slots are numbered from 0 in the order of the pattern. Asking a slot for what its kind does not
/// hold is a mistake in the vocabulary, and panics.
pub(crate) struct Slots<'s, 'r> {
    pub resolver: &'s mut Resolver<'r>,
    contents: Contents<'s>,
    pub span: Span,
}

#[derive(Clone, Copy)]
enum Contents<'s> {
    Clause(&'s ParsedClause),
    /// What stands in the brackets of a built-in.
    Call(&'s [Expr]),
    /// A property stands bare, and so is that of `self`. The name is that of its object or family.
    Own(SubjectId, &'s Name),
}

/// What stands after `overlapping`.
pub(crate) enum Against {
    Backdrops(Terrain),
    Instances(SubjectId),
}

macro_rules! filled {
    ($slots:ident, $slot:expr, $kind:ident) => {
        match $slots.argument($slot) {
            Some(Argument { kind: ArgumentKind::$kind(contents), .. }) => contents,
            _ => unreachable!("the pattern's slot is of another kind"),
        }
    };
}

impl<'s, 'r> Slots<'s, 'r> {
    pub fn of_clause(resolver: &'s mut Resolver<'r>, clause: &'s ParsedClause, span: Span) -> Self {
        Slots { resolver, contents: Contents::Clause(clause), span }
    }

    pub fn of_call(resolver: &'s mut Resolver<'r>, arguments: &'s [Expr], span: Span) -> Self {
        Slots { resolver, contents: Contents::Call(arguments), span }
    }

    pub fn of_self(resolver: &'s mut Resolver<'r>, own: SubjectId, name: &'s Name) -> Self {
        Slots { resolver, contents: Contents::Own(own, name), span: name.span }
    }

    fn argument(&self, slot: usize) -> Option<&'s Argument> {
        match self.contents {
            Contents::Clause(clause) => clause.arguments[slot].as_ref(),
            Contents::Call(_) | Contents::Own(..) => {
                unreachable!("a built-in has only names and expressions, and leaves none out")
            }
        }
    }

    fn written(&self, slot: usize) -> &'s Expr {
        match self.contents {
            Contents::Clause(_) => filled!(self, slot, Expr),
            Contents::Call(arguments) => &arguments[slot],
            Contents::Own(..) => unreachable!("a property has no expression"),
        }
    }

    /// Whether an optional slot was written.
    pub fn has(&self, slot: usize) -> bool {
        self.argument(slot).is_some()
    }

    pub fn error(
        &self,
        code: DiagnosticCode,
        slot: usize,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        let span = match self.contents {
            Contents::Clause(_) => self.argument(slot).map_or(self.span, |argument| argument.span),
            Contents::Call(arguments) => arguments[slot].span,
            Contents::Own(..) => self.span,
        };
        Diagnostic::error(code, span, message).help(help)
    }

    pub fn name(&self, slot: usize) -> &'s Name {
        match self.contents {
            Contents::Clause(_) => filled!(self, slot, Name),
            Contents::Call(arguments) => thing_name(&arguments[slot]).expect("the call was checked against its slots"),
            Contents::Own(_, name) => name,
        }
    }

    pub fn subject(&mut self, slot: usize) -> Resolved<SubjectId> {
        if let Contents::Own(own, _) = self.contents { Ok(own) } else { self.resolver.subject(self.name(slot)) }
    }

    pub fn object(&mut self, slot: usize) -> Resolved<ObjectId> {
        let subject = self.subject(slot)?;
        if self.resolver.symbols.is_family(subject) {
            return Err(self.error(
                DiagnosticCode::WrongKind,
                slot,
                format!("\"{}\" is a family, not one object", self.resolver.symbols.subject(subject).name),
                "Name one of its members here.",
            ));
        }
        Ok(self.resolver.symbols.object(subject))
    }

    pub fn against(&mut self, slot: usize) -> Resolved<Against> {
        if let Some(Argument { kind: ArgumentKind::Scenery(scenery), .. }) = self.argument(slot) {
            return Ok(Against::Backdrops(Terrain::kind(match scenery {
                Scenery::Obstacle => BackdropKind::Obstacle,
                Scenery::Platform => BackdropKind::Platform,
                Scenery::Ladder => BackdropKind::Ladder,
            })));
        }
        Ok(match self.resolver.thing(self.name(slot))? {
            Thing::Subject(subject) => Against::Instances(subject),
            Thing::Backdrop(backdrop) => Against::Backdrops(Terrain::backdrop(backdrop)),
        })
    }

    pub fn terrain(&mut self, slot: usize) -> Resolved<Terrain> {
        match self.against(slot)? {
            Against::Backdrops(terrain) => Ok(terrain),
            Against::Instances(_) => Err(self.error(
                DiagnosticCode::WrongKind,
                slot,
                format!("\"{}\" is not a backdrop", self.name(slot).text),
                "This works with backdrop, platform, ladder or a backdrop's name. For an object, use `overlapping` with `at offset`.",
            )),
        }
    }

    pub fn group(&mut self, slot: usize) -> Resolved<GroupId> {
        let name = self.name(slot);
        let otherwise = || format!("Put events between `group \"{}\"` and `end group`.", name.text);
        let group = self.resolver.symbols.groups.find(name, "group", otherwise, self.resolver.report)?;
        self.resolver.report.mentions.push((name.span, Symbol::Group(group)));
        Ok(group)
    }

    pub fn level(&mut self, slot: usize) -> Resolved<LevelId> {
        self.resolver.symbols.level(self.name(slot), self.resolver.report)
    }

    pub fn loop_id(&mut self, slot: usize) -> Resolved<LoopId> {
        self.loop_called(self.name(slot))
    }

    fn loop_called(&mut self, name: &Name) -> Resolved<LoopId> {
        if let Cow::Owned(symbols) = &mut self.resolver.symbols {
            symbols.loops.intern(name);
        }
        let id = self.resolver.symbols.loops.find(
            name,
            "loop",
            || "Name a loop that the game starts.".into(),
            self.resolver.report,
        )?;
        self.resolver.report.mentions.push((name.span, Symbol::Loop(id)));
        Ok(id)
    }

    pub fn loop_name(&mut self, slot: usize) -> Resolved<LoopName> {
        match &self.written(slot).kind {
            ExprKind::Text(name) => self.loop_called(name).map(LoopName::Known),
            _ => self.text(slot).map(LoopName::Computed),
        }
    }

    pub fn function(&mut self, slot: usize) -> FunctionId {
        let name = self.name(slot);
        let symbols = self.resolver.symbols.to_mut();
        let id = symbols.functions.intern(name);
        symbols.parameters.resize(symbols.functions.len(), None);
        self.resolver.report.mentions.push((name.span, Symbol::Function(id)));
        id
    }

    /// None, if the slot was left out.
    pub fn names(&self, slot: usize) -> &'s [Name] {
        if self.has(slot) { filled!(self, slot, Names) } else { &[] }
    }

    /// Brings the names in an optional slot into scope, as the parameters of `function`.
    pub fn declare_parameters(&mut self, function: FunctionId, slot: usize) -> Resolved<()> {
        let names = self.names(slot);
        let symbols = self.resolver.symbols.to_mut();
        let known = symbols.parameters[function].clone();
        let variables = known.clone().filter(|known| known.len() == names.len()).unwrap_or_else(|| {
            names.iter().map(|name| symbols.add_variable(name, VariableKind::Parameter, Type::Whole)).collect()
        });
        symbols.parameters[function].get_or_insert_with(|| variables.clone());
        for (name, &variable) in names.iter().zip(&variables) {
            self.resolver.declare_local(name, variable)?;
        }
        match known.filter(|known| known.len() != names.len()) {
            Some(known) => Err(self.error(
                DiagnosticCode::WrongArgumentCount,
                slot,
                format!(
                    "an earlier `on call` for this function takes {} values, and this one {}",
                    known.len(),
                    names.len()
                ),
                "Give every `on call` of one function the same number of names after `with`.",
            )),
            None => Ok(()),
        }
    }

    pub fn colour(&self, slot: usize) -> u32 {
        *filled!(self, slot, Colour)
    }

    /// `None` if the slot was left out.
    pub fn count(&self, slot: usize) -> Option<u64> {
        self.has(slot).then(|| *filled!(self, slot, Count))
    }

    pub fn choice(&self, slot: usize) -> usize {
        *filled!(self, slot, Choice)
    }

    pub fn outcomes(&self, slot: usize) -> Outcomes {
        let comparison = match self.contents {
            Contents::Call(arguments) if let ExprKind::Binary(Operator::Compare(sign), ..) = &arguments[slot].kind => {
                sign
            }
            _ => filled!(self, slot, Comparison),
        };
        match comparison {
            Comparison::Equal => Outcomes::EQUAL,
            Comparison::Unequal => Outcomes::UNEQUAL,
            Comparison::Less => Outcomes::LESS,
            Comparison::AtMost => Outcomes::AT_MOST,
            Comparison::Greater => Outcomes::GREATER,
            Comparison::AtLeast => Outcomes::AT_LEAST,
        }
    }

    pub fn control(&self, slot: usize) -> Resolved<Control> {
        resolve_control(&filled!(self, slot, Controls)[0])
    }

    /// The control in the slot after `player_slot`, for the player whose number may be there.
    pub fn players_control(&self, player_slot: usize) -> Resolved<Control> {
        let control = self.control(player_slot + 1)?;
        if self.has(player_slot) {
            for_player(control, *filled!(self, player_slot, Count), self.span)
        } else {
            Ok(control)
        }
    }

    /// What a `while` holds.
    pub fn inner_condition(&mut self) -> Resolved<Condition> {
        let Contents::Clause(ParsedClause { inner: Some(inner), .. }) = self.contents else {
            unreachable!("the pattern has no slot for a condition")
        };
        match self.resolver.meaning(inner, self.span)? {
            Meaning::Condition(condition) => Ok(condition),
            _ => unreachable!("a condition lowers to a condition"),
        }
    }

    /// An expression of any type.
    pub fn value(&mut self, slot: usize) -> Resolved<TermId> {
        self.resolver.expression(self.written(slot))
    }

    /// None, if the slot was left out.
    pub fn values(&mut self, slot: usize) -> Resolved<Vec<TermId>> {
        let expressions: &[_] = if self.has(slot) { filled!(self, slot, Exprs) } else { &[] };
        expressions.iter().map(|expression| self.resolver.expression(expression)).collect()
    }

    /// Each `NAME = VALUE`. None, if the slot was left out.
    pub fn settings(&self, slot: usize) -> impl Iterator<Item = (&'s Name, &'s Expr)> + use<'s> {
        let settings: &'s [Expr] = if self.has(slot) { filled!(self, slot, Exprs) } else { &[] };
        settings.iter().map(|setting| match &setting.kind {
            ExprKind::Binary(_, name, value) if let ExprKind::Name(name) = &name.kind => (name, &**value),
            _ => unreachable!("a setting is read as a name and a value"),
        })
    }

    /// The text in a slot, if it is written as one.
    pub fn quoted(&self, slot: usize) -> Option<&'s Name> {
        if let ExprKind::Text(text) = &self.written(slot).kind { Some(text) } else { None }
    }

    pub fn number(&mut self, slot: usize) -> Resolved<TermId> {
        let term = self.value(slot)?;
        Ok(self.convert(term, Wanted::Number))
    }

    pub fn whole(&mut self, slot: usize) -> Resolved<WholeTerm> {
        let term = self.value(slot)?;
        Ok(WholeTerm::of(term, self.resolver))
    }

    pub fn decimal(&mut self, slot: usize) -> Resolved<DecimalTerm> {
        let term = self.value(slot)?;
        Ok(DecimalTerm::of(term, self.resolver))
    }

    pub fn text(&mut self, slot: usize) -> Resolved<TextTerm> {
        let term = self.value(slot)?;
        Ok(TextTerm::of(term, self.resolver))
    }

    /// The whole number that a term is, if it is written as one or as a constant.
    pub fn fixed_whole(&self, term: TermId) -> Option<i32> {
        let value = match &self.resolver.terms[term].kind {
            &TermKind::As(_, inner) => return self.fixed_whole(inner),
            TermKind::Literal(value) => value,
            TermKind::Variable(variable) => self.resolver.symbols.constants.get(variable)?,
            _ => return None,
        };
        if let &Value::Whole(whole) = value { Some(whole) } else { None }
    }

    /// `at offset DX, DY`, in this slot and the next.
    pub fn offset(&mut self, slot: usize) -> Resolved<Option<[TermId; 2]>> {
        if !self.has(slot) {
            return Ok(None);
        }
        Ok(Some([self.whole(slot)?.id(), self.whole(slot + 1)?.id()]))
    }

    /// `X, Y` in this slot and the next, measured from the object that may be in the one after.
    pub fn position(&mut self, slot: usize) -> Resolved<[WholeTerm; 2]> {
        let mut position = [self.number(slot)?, self.number(slot + 1)?];
        if self.has(slot + 2) {
            let origin = self.subject(slot + 2)?;
            for (coordinate, column) in position.iter_mut().zip([Column::X, Column::Y]) {
                let origin = self.column(origin, column);
                *coordinate = self.binary(Binary::Add, origin, *coordinate);
            }
        }
        Ok(position.map(|coordinate| WholeTerm::of(coordinate, self.resolver)))
    }

    pub fn term(&mut self, kind: TermKind) -> TermId {
        self.resolver.term(kind, self.span)
    }

    pub fn constant(&mut self, value: i32) -> TermId {
        self.term(TermKind::Literal(Value::Whole(value)))
    }

    pub fn column(&mut self, subject: SubjectId, column: Column) -> TermId {
        self.term(TermKind::Field(subject, Field::Column(column)))
    }

    pub fn binary(&mut self, operation: Binary, a: TermId, b: TermId) -> TermId {
        self.term(TermKind::Binary(operation, a, b))
    }

    pub fn convert(&mut self, term: TermId, wanted: Wanted) -> TermId {
        self.resolver.term(TermKind::As(wanted, term), self.resolver.terms[term].span)
    }

    pub fn built_in(&mut self, built_in: impl Into<BuiltIn>) -> TermId {
        self.term(TermKind::BuiltIn(built_in.into()))
    }

    pub fn expression(&mut self, kind: TermKind) -> Resolved<Meaning> {
        Ok(Meaning::Expression(self.term(kind)))
    }

    /// A built-in that the runtime works out.
    pub fn built_in_expression(&mut self, built_in: impl Into<BuiltIn>) -> Resolved<Meaning> {
        self.expression(TermKind::BuiltIn(built_in.into()))
    }

    /// A condition that the runtime decides: for each instance of the first input, if that is an
    /// instance, and otherwise once.
    pub fn built_in_test(&mut self, predicate: Predicate<AsTerms>) -> Resolved<Meaning> {
        let reach = visited_by(&predicate.into()).map_or(Reach::Once, Reach::Each);
        test(Test::Truth(self.built_in(predicate)), reach)
    }

    /// An action that the runtime does: for each instance of the first input, if that is an instance,
    /// and otherwise once.
    pub fn built_in_action(&mut self, command: Command<AsTerms>) -> Resolved<Meaning> {
        action(Action::Do { subject: visited_by(&command.into()), term: self.built_in(command) })
    }

    /// Sets one built-in column of the object in slot 0.
    pub fn set_column(&mut self, column: Column, value: i32) -> Resolved<Meaning> {
        let subject = self.subject(0)?;
        action(Action::Set(vec![(self.column(subject, column), self.constant(value))]))
    }
}

impl Resolver<'_> {
    pub fn check_settable(&self, term: TermId) -> Resolved<()> {
        let Term { kind, span, .. } = &self.terms[term];
        let (message, help) = match *kind {
            TermKind::Variable(variable) if self.symbols.constants.contains_key(&variable) => (
                "a constant cannot be set",
                "To change it as the game runs, declare it with `global` in place of `constant`.",
            ),
            TermKind::Field(_, Field::Edge(_)) => {
                ("the size and edges of an object cannot be set", "To move it, set its X position or Y position.")
            }
            TermKind::Literal(_) => (
                "a plain number or text cannot be changed",
                "Are the two the wrong way round? Write `add 1 to score` or `set score to 1`.",
            ),
            TermKind::BuiltIn(
                BuiltIn::Whole(WholeFunction::WholeProperty { .. })
                | BuiltIn::Decimal(DecimalFunction::DecimalProperty { .. }),
            ) => (
                "this object's instances do not keep that property, as nothing in the game uses it",
                "Give it a starting value in the sheet, as in: place \"Player\" at 0, 0 with angle = 0",
            ),
            TermKind::Variable(_) => return Ok(()),
            TermKind::Field(_, field) if field != Field::Column(Column::ID) => return Ok(()),
            _ => (
                "this cannot be set",
                "Name a global, an object's value such as speed(\"Player\"), or its X position, Y position, X flip, Y flip or text.",
            ),
        };
        Err(Diagnostic::error(DiagnosticCode::NotSettable, *span, message).help(help))
    }
}

pub(super) fn condition(condition: Condition) -> Resolved<Meaning> {
    Ok(Meaning::Condition(condition))
}

pub(super) fn test(test: Test, reach: Reach) -> Resolved<Meaning> {
    condition(Condition::Test { test, reach, negated: false })
}

pub(super) fn action(action: Action) -> Resolved<Meaning> {
    Ok(Meaning::Action(action))
}
