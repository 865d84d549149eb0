//! Expressions and assignments.

use super::instance::{Key, id_of};
use super::log::{Place, Read, Write};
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
        let kind = scene.terms[term].value_type;
        let value = match scene.terms[term].kind {
            TermKind::Literal(ref value) => value.clone(),
            TermKind::Variable(variable) => self.read_variable(variable),
            TermKind::Field(subject, field) => match scene.binding.get(&subject) {
                Some(&at) => self.read_field(subject, at, field),
                None => Value::zero(kind),
            },
            TermKind::Frame(_) => Value::Whole(self.level.frame),
            TermKind::RepeatIndex => Value::Whole(self.repeat_index),
            TermKind::LoopIndex(id) => Value::Whole(self.loop_index(id)),
            TermKind::As(_, inner) => self.value(scene, inner),
            TermKind::Unary(operation, operand) => arithmetic::unary(operation, &self.value(scene, operand)),
            TermKind::Binary(operation, left, right) => {
                arithmetic::binary(operation, &self.value(scene, left), &self.value(scene, right))
            }
            TermKind::BuiltIn(built_in) => self.built_in(scene, built_in).unwrap_or(Value::zero(kind)),
        };
        converted(value, kind)
    }

    fn place_of(&self, variable: VariableId) -> Place {
        Place { name: self.compiled.symbols.variable(variable).name.text.clone(), id: None }
    }

    fn read_variable(&mut self, variable: VariableId) -> Value {
        let place = self.place_of(variable);
        self.note_read(place.name.clone(), place, self.variables[&variable].clone())
    }

    fn read_field(&mut self, subject: SubjectId, at: At, field: Field) -> Value {
        let (name, value) = match field {
            Field::Edge(edge) => self.edge(at, edge),
            held => (self.name_of(key_of(held)), self.instance(at).cells[&key_of(held)].clone()),
        };
        let label = format!("{name}(\"{}\")", self.program.subjects[subject].name);
        self.note_read(label, Place { name: name.to_owned(), id: Some(id_of(at)) }, value)
    }

    fn edge(&self, at: At, edge: Edge) -> (&'static str, Value) {
        let bounds = self.mask(at).bounds;
        let (name, pixels) = match edge {
            Edge::Width => ("width", bounds.right - bounds.left),
            Edge::Height => ("height", bounds.bottom - bounds.top),
            Edge::Left => ("left edge", bounds.left),
            Edge::Top => ("top edge", bounds.top),
            Edge::Right => ("right edge", bounds.right),
            Edge::Bottom => ("bottom edge", bounds.bottom),
        };
        (name, Value::Whole(pixels))
    }

    fn note_read(&mut self, label: String, place: Place, value: Value) -> Value {
        let step = self.present_step();
        self.log.steps[step].reads.push(Read { place, label, value: value.clone() });
        value
    }

    /// All values are worked out before any is set.
    pub(super) fn assign(&mut self, scene: Scene<'_>, pairs: &[(TermId, TermId)]) {
        let by = self.writer();
        let values: Vec<_> = pairs.iter().map(|&(_, value)| self.value(scene, value)).collect();
        for (&(target, _), value) in pairs.iter().zip(values) {
            let mut new = converted(value, scene.terms[target].value_type);
            match scene.terms[target].kind {
                TermKind::Variable(variable) => {
                    let old = self.variables.insert(variable, new.clone()).expect("it is declared");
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
