//! Constants, and working out the starting values that are written as arithmetic.

use super::Declarer;
use super::blocks::Blocks;
use crate::resolve::{Resolved, binary};
use crate::{Namespace, Symbol};
use fastloop_program::limits::{MEMORY_BYTES, TEXT_BYTES};
use fastloop_program::{Binary, Value};
use fastloop_syntax::{
    Declaration, Diagnostic, DiagnosticCode, Expr, ExprKind, Literal, Name, Span, Variable, nearest, spell_name,
    text_too_long, whole_too_large, with_stack_for,
};

const MOST_NAMED_OF_A_RING: usize = 8;

#[derive(Default)]
pub(super) struct Constants {
    /// The place of each in `values`.
    places: Namespace<usize>,
    values: Vec<Worked>,
    /// Where formulas name them.
    mentions: Vec<Name>,
    /// Of all the texts that formulas have copied, as a few short lines can ask for any amount.
    text_bytes: usize,
}

#[derive(Clone, PartialEq)]
enum Worked {
    NotYet,
    /// It waits for those that it names.
    Begun,
    Out(Value),
}

impl Declarer<'_, '_> {
    /// Each is worked out after those that it names, so they may stand in any order.
    pub(super) fn work_out_constants(&mut self, blocks: &Blocks<'_>) {
        let mut declared = Vec::new();
        for (declaration, _) in &blocks.settings {
            // A name that is taken is reported when it is declared among the globals.
            if let Declaration::Constant(constant) = declaration
                && self.constants.places.declare(&constant.name, declared.len()).is_ok()
            {
                declared.push(constant);
            }
        }
        self.constants.values = vec![Worked::NotYet; declared.len()];
        for first in 0..declared.len() {
            if self.constants.values[first] == Worked::NotYet {
                self.work_out_from(first, &declared);
            }
        }
    }

    /// With a stack of its own, as a chain of constants may be as long as the sheet.
    fn work_out_from(&mut self, first: usize, declared: &[&Variable]) {
        self.constants.values[first] = Worked::Begun;
        let mut path = vec![(first, names_in(declared[first]))];
        while let Some((place, unvisited)) = path.last_mut() {
            let place = *place;
            let Some(name) = unvisited.pop() else {
                self.constants.values[place] = Worked::Out(self.starting_value(declared[place]));
                path.pop();
                continue;
            };
            let Some(named) = self.constants.places.get(&name.text) else { continue };
            match self.constants.values[named] {
                Worked::NotYet => {
                    self.constants.values[named] = Worked::Begun;
                    path.push((named, names_in(declared[named])));
                }
                Worked::Begun => {
                    let back = path.iter().rev().map(|(place, _)| *place).take_while(|&place| place != named);
                    let between: Vec<_> = back.take(MOST_NAMED_OF_A_RING).map(|place| &declared[place].name).collect();
                    self.report.diagnostics.push(ring(name, &between));
                }
                Worked::Out(_) => {}
            }
        }
    }

    pub(super) fn constant(&self, name: &Name) -> Value {
        match self.constants.places.get(&name.text).map(|place| &self.constants.values[place]) {
            Some(Worked::Out(value)) => value.clone(),
            // Only within a ring, which has its error.
            _ => Value::Whole(0),
        }
    }

    /// Once every global is declared.
    pub(super) fn mention_constants(&mut self) {
        for name in &self.constants.mentions {
            if let Some(variable) = self.declared.symbols.globals.get(&name.text) {
                self.report.mentions.push((name.span, Symbol::Variable(variable)));
                self.declared.symbols.constants_in_starts.insert(variable);
            }
        }
    }

    pub(super) fn starting_value(&mut self, variable: &Variable) -> Value {
        variable.literal.as_ref().map_or(Value::Whole(0), |(literal, _)| self.literal_value(literal))
    }

    /// 0 for one with an error, which it reports.
    pub(super) fn literal_value(&mut self, literal: &Literal) -> Value {
        match literal {
            Literal::Whole(value) => Value::Whole(*value),
            Literal::Decimal(value) => Value::Decimal(*value),
            Literal::Text(value) => Value::Text(value.clone()),
            Literal::Formula(formula) => {
                let value = self.work_out(formula);
                self.report.take(value).unwrap_or(Value::Whole(0))
            }
        }
    }

    fn work_out(&mut self, formula: &Expr) -> Resolved<Value> {
        let value = with_stack_for(1, || self.work_out_here(formula))?;
        if let Value::Text(text) = &value {
            self.constants.text_bytes += text.len();
            if text.len() > TEXT_BYTES {
                return Err(text_too_long(formula.span));
            }
            if self.constants.text_bytes > MEMORY_BYTES / 4 {
                let message = "with this text, the game is past the memory limit of 1 GiB";
                let error = Diagnostic::error(DiagnosticCode::PastLimit, formula.span, message);
                return Err(error.help("Use long texts in fewer starting values."));
            }
        }
        Ok(value)
    }

    fn work_out_here(&mut self, formula: &Expr) -> Resolved<Value> {
        let span = formula.span;
        let whole = |value: i64| i32::try_from(value).map(Value::Whole).map_err(|_| whole_too_large(span));
        match &formula.kind {
            ExprKind::Whole(value) => whole(*value),
            ExprKind::Negative(inner) if let ExprKind::Whole(value) = inner.kind => whole(-value),
            ExprKind::Decimal(value) => Ok(Value::Decimal(*value)),
            ExprKind::Text(text) => Ok(Value::Text(text.text.clone())),
            ExprKind::Name(name) if self.constants.places.get(&name.text).is_some() => {
                self.constants.mentions.push(name.clone());
                Ok(self.constant(name))
            }
            ExprKind::Name(name) if fastloop_program::name_key(&name.text) == "new line" => {
                Ok(Value::Text("\n".into()))
            }
            ExprKind::Name(name) => Err(self.not_a_constant(name)),
            ExprKind::Call(..) => {
                let message = "a starting value is arithmetic on plain numbers, texts and constants";
                let error = Diagnostic::error(DiagnosticCode::NotALiteral, span, message);
                Err(error.help(
                    "To work out anything else, use a global or a value, and set it in a `start of level` event.",
                ))
            }
            ExprKind::Bracketed(inner) => self.work_out(inner),
            ExprKind::Negative(inner) => combined(Binary::Multiply, Value::Whole(-1), self.work_out(inner)?, span),
            ExprKind::Binary(operator, left, right) => {
                combined(binary(*operator, span)?, self.work_out(left)?, self.work_out(right)?, span)
            }
        }
    }

    fn not_a_constant(&self, name: &Name) -> Diagnostic {
        let near = if self.report.can_suggest() { nearest(&name.text, self.constants.places.names()) } else { None };
        let help = match near {
            Some(near) => format!("Did you mean `{near}`?"),
            None => format!(
                "A starting value can name only constants. Declare it with: constant {} = 1. If it is text, put it in double quotes.",
                spell_name(&name.text)
            ),
        };
        let message = format!("there is no constant called `{}`", name.text);
        Diagnostic::error(DiagnosticCode::UnknownName, name.span, message).help(help)
    }
}

fn combined(operation: Binary, a: Value, b: Value, span: Span) -> Resolved<Value> {
    let mismatch = |message| {
        let help = "Only + works on text, and it joins two texts. Put quotes round a number to make it one.";
        Err(Diagnostic::error(DiagnosticCode::TypeMismatch, span, message).help(help))
    };
    match (&a, &b, a.number().zip(b.number())) {
        (&Value::Whole(a), &Value::Whole(b), _) => Ok(Value::Whole(operation.of_wholes(a, b))),
        (_, _, Some((a, b))) => Ok(Value::Decimal(operation.of_decimals(a, b, libm::fmod, libm::pow))),
        _ if operation != Binary::Add => mismatch("this arithmetic needs numbers, but is given text"),
        (Value::Text(a), Value::Text(b), _) => Ok(Value::Text(format!("{a}{b}"))),
        _ => mismatch("text and a number cannot be added together"),
    }
}

fn names_in(constant: &Variable) -> Vec<&Name> {
    let Some((Literal::Formula(formula), _)) = &constant.literal else { return Vec::new() };
    let mut names = Vec::new();
    let mut waiting = vec![&**formula];
    while let Some(part) = waiting.pop() {
        match &part.kind {
            ExprKind::Name(name) => names.push(name),
            ExprKind::Negative(inner) | ExprKind::Bracketed(inner) => waiting.push(inner),
            ExprKind::Binary(_, left, right) => waiting.extend([&**left, &**right]),
            ExprKind::Whole(_) | ExprKind::Decimal(_) | ExprKind::Text(_) | ExprKind::Call(..) => {}
        }
    }
    names
}

/// `between` leads from the last of the ring back toward `name`.
fn ring(name: &Name, between: &[&Name]) -> Diagnostic {
    let mut message = format!("the constant `{}` is worked out from itself", name.text);
    if !between.is_empty() {
        let names: Vec<_> = between.iter().rev().map(|name| format!("`{}`", name.text)).collect();
        message += &format!(", by way of {}", names.join(" and "));
    }
    Diagnostic::error(DiagnosticCode::Ring, name.span, message).help("Break the ring: give one of them a plain number.")
}
