//! Expressions and assignments.

use super::instance::{Key, id_of};
use super::log::{Place, Read, Source, Write};
use super::selection::{Binding, Selection};
use super::{At, Oracle, arithmetic};
use fastloop_compiler::VariableId;
use fastloop_compiler::meaning::{Field, Term, TermId, TermKind};
use fastloop_program::{Column, Edge, SubjectId, Type, Value};

/// What a term is worked out from.
#[derive(Clone, Copy)]
pub struct Scene<'s> {
    pub terms: &'s [Term],
    pub selection: &'s Selection,
    pub binding: &'s Binding,
}

pub fn converted(value: Value, kind: Type) -> Value {
    match (kind, value.number()) {
        (Type::Whole, Some(number)) => Value::Whole(number.trunc() as i32),
        (Type::Decimal, Some(number)) => Value::Decimal(number),
        _ => value,
    }
}

fn key_of(field: Field) -> Key {
    match field {
        Field::Value(variable) => Key::Value(variable),
        Field::Column(column) => Key::Property(column),
        Field::Edge(_) => unreachable!("an edge is worked out, not held"),
    }
}

impl Oracle<'_> {
    pub(super) fn number(&mut self, scene: Scene<'_>, term: TermId) -> f64 {
        self.value(scene, term).number().expect("it is a number")
    }

    pub(super) fn whole(&mut self, scene: Scene<'_>, term: TermId) -> i32 {
        self.number(scene, term) as i32
    }

    pub(super) fn value(&mut self, scene: Scene<'_>, term: TermId) -> Value {
        let term = &scene.terms[term];
        let value = match term.kind {
            TermKind::Literal(ref value) => Some(value.clone()),
            TermKind::Variable(variable) => Some(self.variables[&variable].clone()),
            TermKind::Field(subject, field) => scene.binding.get(&subject).map(|&at| self.field(at, field)),
            TermKind::Frame(_) => Some(Value::Whole(self.level.frame)),
            TermKind::RepeatIndex => Some(Value::Whole(self.repeat_index)),
            TermKind::LoopIndex(id) => Some(Value::Whole(self.loop_index(id))),
            TermKind::As(_, inner) => Some(self.value(scene, inner)),
            TermKind::Unary(operation, operand) => Some(arithmetic::unary(operation, &self.value(scene, operand))),
            TermKind::Binary(operation, left, right) => {
                Some(arithmetic::binary(operation, &self.value(scene, left), &self.value(scene, right)))
            }
            TermKind::BuiltIn(built_in) => self.built_in(scene, built_in),
        };
        let value = converted(value.unwrap_or(Value::zero(term.value_type)), term.value_type);
        self.note_read(scene, term, &value);
        value
    }

    fn field(&self, at: At, field: Field) -> Value {
        match field {
            Field::Edge(edge) => Value::Whole(self.edge(at, edge)),
            held => self.instance(at).cells[&key_of(held)].clone(),
        }
    }

    fn place_of(&self, variable: VariableId) -> Place {
        Place { name: self.name_of(Key::Value(variable)).to_owned(), id: None }
    }

    fn edge(&self, at: At, edge: Edge) -> i32 {
        let bounds = self.mask(at).bounds;
        match edge {
            Edge::Width => bounds.right - bounds.left,
            Edge::Height => bounds.bottom - bounds.top,
            Edge::Left => bounds.left,
            Edge::Top => bounds.top,
            Edge::Right => bounds.right,
            Edge::Bottom => bounds.bottom,
        }
    }

    fn label(&self, subject: SubjectId, key: Key) -> String {
        if self.is_self(subject) {
            return format!("{}(self)", self.name_of(key));
        }
        format!("{}(\"{}\")", self.name_of(key), self.program.subjects[subject].name)
    }

    fn note_read(&mut self, scene: Scene<'_>, term: &Term, value: &Value) {
        let (label, is_stored) = match term.kind {
            TermKind::Variable(variable) => (self.name_of(Key::Value(variable)).to_owned(), true),
            TermKind::Field(subject, field @ (Field::Value(_) | Field::Column(Column::X | Column::Y))) => {
                (self.label(subject, key_of(field)), true)
            }
            TermKind::Field(subject, _) if self.is_self(subject) => {
                let Some(property) = term.built_in else { return };
                (format!("{}(self)", property.name()), false)
            }
            TermKind::Frame(_) => ("frame".to_owned(), true),

            TermKind::Literal(_) | TermKind::As(..) | TermKind::Unary(..) | TermKind::Binary(..) => return,
            _ if term.built_in.is_some() => (self.compiled.sources.text(term.span).str.to_owned(), false),
            _ => return,
        };
        let source = match term.instance() {
            Some(subject) => {
                scene.binding.get(&subject).map_or(Source::Nobody(subject), |&at| Source::Instance(id_of(at)))
            }
            None => Source::Game,
        };
        self.step().reads.push(Read { label, source, value: value.clone(), is_stored });
    }

    /// A test of overlap goes by this, though it does not say so.
    pub(super) fn note_position(&mut self, subject: SubjectId, at: At) {
        for column in [Column::X, Column::Y] {
            self.note_stored(subject, at, Key::Property(column));
        }
    }

    pub(super) fn note_stored(&mut self, subject: SubjectId, at: At, key: Key) {
        let label = self.label(subject, key);
        let value = self.instance(at).cells[&key].clone();
        self.step().reads.push(Read { label, source: Source::Instance(id_of(at)), value, is_stored: true });
    }

    /// A call's result, in a new local.
    pub(super) fn keep(&mut self, local: &Term, value: Value) {
        let TermKind::Variable(variable) = local.kind else { unreachable!("a result goes to a local") };
        self.variables.insert(variable, converted(value, local.value_type));
    }

    /// All values are worked out before any is set.
    pub(super) fn assign(&mut self, scene: Scene<'_>, pairs: &[(TermId, TermId)]) {
        let by = self.writer();
        let values: Vec<_> = pairs.iter().map(|&(_, value)| self.value(scene, value)).collect();
        for (&(target, _), value) in pairs.iter().zip(values) {
            let mut new = converted(value, scene.terms[target].value_type);
            match scene.terms[target].kind {
                TermKind::Variable(variable) => {
                    let is_let = self
                        .compiled
                        .sources
                        .text(self.compiled.outline.clause(self.present_clause()).text)
                        .str
                        .starts_with("let ");
                    let old = self.variables.insert(variable, new.clone()).filter(|_| !is_let);
                    self.log.writes.push(Write { by, place: self.place_of(variable), old, new });
                }
                TermKind::Field(subject, field) => {
                    if [Column::X_FLIP, Column::Y_FLIP].map(Field::Column).contains(&field) {
                        new = Value::Whole((new != Value::Whole(0)).into());
                    }
                    self.store(by, scene.binding[&subject], key_of(field), new);
                }
                _ => unreachable!("nothing else can be set"),
            }
        }
    }
}
