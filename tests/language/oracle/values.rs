//! Expressions and assignments.

use super::{Binding, Oracle, Selection};
use fastloop_compiler::meaning::{Field, Input, Native, Term, TermId, TermKind};
use fastloop_program::{Binary, Column, Edge, Type, Unary, Value};

fn converted(value: Value, kind: Type) -> Value {
    match (kind, value.number()) {
        (Type::Whole, Some(number)) => Value::Whole(number as i32),
        (Type::Decimal, Some(number)) => Value::Decimal(number),
        _ => value,
    }
}

/// What a term is worked out from.
#[derive(Clone, Copy)]
pub struct Scene<'s> {
    pub terms: &'s [Term],
    pub selection: &'s Selection,
    pub binding: &'s Binding,
}

impl Oracle<'_> {
    pub fn number(&mut self, scene: Scene<'_>, term: TermId) -> f64 {
        self.value(scene, term).number().unwrap()
    }

    pub fn cell(&self, instance: usize, column: Column) -> i32 {
        self.instances[instance].cells[&column].number().unwrap() as i32
    }

    fn column(&self, instance: usize, field: Field) -> Column {
        let object = self.instances[instance].object;
        let mut values =
            self.compiled.symbols.subject(object).values.iter().zip(&self.program.objects[object as usize].values);
        match field {
            Field::Value(variable) => values.find(|((_, id), _)| *id == variable).unwrap().1.1,
            Field::Column(column) => column,
            _ => unimplemented!(),
        }
    }

    pub fn value(&mut self, scene: Scene<'_>, term: TermId) -> Value {
        let kind = scene.terms[term].value_type;
        let value = match scene.terms[term].kind {
            TermKind::Literal(ref value) => value.clone(),
            TermKind::Variable(variable) => self.variables[&variable].clone(),
            TermKind::Field(subject, field) => match (scene.binding.get(&subject), field) {
                (None, _) => Value::zero(kind),
                (Some(&instance), Field::Edge(edge)) => {
                    let object = &self.program.objects[self.instances[instance].object as usize];
                    Value::Whole(if edge == Edge::Height {
                        object.look.height
                    } else {
                        self.cell(instance, Column::X) - object.hot_spot.0 + object.look.width
                    })
                }
                (Some(&instance), _) => self.instances[instance].cells[&self.column(instance, field)].clone(),
            },
            TermKind::Frame(_) => Value::Whole(self.frame),
            TermKind::RepeatIndex => Value::Whole(self.repeat_index),
            TermKind::LoopIndex(id) => {
                Value::Whole(self.loops.iter().rev().find(|running| running.0 == id).map_or(0, |running| running.1))
            }
            TermKind::As(_, inner) => self.value(scene, inner),
            TermKind::Unary(operation, a) => Value::Decimal(match (operation, self.number(scene, a)) {
                (Unary::Negate, a) => -a,
                (Unary::Abs, a) => a.abs(),
                (_, a) => f64::from(i8::from(a > 0.0) - i8::from(a < 0.0)),
            }),
            // Generated wholes stay small, so a decimal holds them exactly.
            TermKind::Binary(operation, a, b) => {
                Value::Decimal(match (operation, self.number(scene, a), self.number(scene, b)) {
                    (Binary::Add, a, b) => a + b,
                    (Binary::Subtract, a, b) => a - b,
                    (Binary::Multiply, a, b) => a * b,
                    (Binary::Divide | Binary::Modulo, _, 0.0) => 0.0,
                    (Binary::Divide, a, b) => a / b,
                    (Binary::Modulo, a, b) => a % b,
                    (Binary::Min, a, b) => a.min(b),
                    (Binary::Max, a, b) => a.max(b),
                    _ => unimplemented!(),
                })
            }
            TermKind::Native(ref native) => self.native(scene, native),
            #[allow(unreachable_patterns)]
            _ => unimplemented!(),
        };
        converted(value, kind)
    }

    fn native(&mut self, scene: Scene<'_>, native: &Native) -> Value {
        let input = |input: &Input| match *input {
            Input::Term(term) => self.value(scene, term),
            Input::Instance(subject) => Value::Whole(scene.binding[&subject] as i32),
            Input::Selection(number) | Input::Constant(number) => Value::Whole(number as i32),
            _ => unimplemented!(),
        };
        let inputs: Vec<_> = native.inputs.iter().map(input).collect();
        let whole = |at: usize| inputs[at].number().unwrap() as i32;
        Value::Whole(match native.name {
            "count" => self.living(whole(0) as u32).len() as i32,
            "selected count" => self.selected(scene.selection, whole(0) as u32).len() as i32,
            "random" => self.random_below(whole(0) as usize) as i32,
            "is a" => (self.instances[whole(0) as usize].object == whole(1) as u32).into(),
            "len" => inputs[0].to_string().len() as i32,
            "str" => return Value::Text(whole(0).to_string()),
            "create" => self.create(whole(0) as u32, whole(1), whole(2)) as i32,
            "destroy" => std::mem::replace(&mut self.instances[whole(0) as usize].destroyed, true).into(),
            "restart level" => *self.next_level.insert(self.level) as i32,
            "next level" => *self.next_level.insert(self.level + 1) as i32,
            "go to level" => *self.next_level.insert(whole(0) as usize) as i32,
            other => unimplemented!("{other}"),
        })
    }

    pub fn random_below(&mut self, bound: usize) -> usize {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mix = |bits: u64, (shift, factor): (u32, u64)| (bits ^ bits >> shift).wrapping_mul(factor);
        let bits =
            [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)].into_iter().fold(self.random, mix);
        ((u128::from(bits) * bound as u128) >> 64) as usize
    }

    pub fn assign(&mut self, scene: Scene<'_>, pairs: &[(TermId, TermId)]) {
        let values: Vec<_> = pairs
            .iter()
            .map(|&(target, value)| converted(self.value(scene, value), scene.terms[target].value_type))
            .collect();
        for (&(target, _), value) in pairs.iter().zip(values) {
            match scene.terms[target].kind {
                TermKind::Variable(variable) => self.variables.insert(variable, value),
                TermKind::Field(subject, field) => {
                    let (instance, column) = (scene.binding[&subject], self.column(scene.binding[&subject], field));
                    let is_flip = column == Column::X_FLIP || column == Column::Y_FLIP;
                    let value = if is_flip { Value::Whole((value != Value::Whole(0)).into()) } else { value };
                    self.instances[instance].cells.insert(column, value)
                }
                _ => unreachable!(),
            };
        }
    }

    pub fn give(&mut self, variable: u32, value: Value) -> Option<Value> {
        self.variables.insert(variable, converted(value, self.compiled.symbols.variable(variable).value_type))
    }
}
