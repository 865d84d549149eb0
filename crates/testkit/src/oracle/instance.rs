//! An instance, and the values that it holds.

use super::log::{Place, Write, Writer};
use super::{At, Oracle};
use fastloop_compiler::VariableId;
use fastloop_program::{ClauseId, Column, Object, ObjectId, PROPERTIES, Type, Value};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Those that every object has.
const COMMON_PROPERTIES: [(&str, Column); 8] = [
    ("X position", Column::X),
    ("Y position", Column::Y),
    ("id", Column::ID),
    ("X flip", Column::X_FLIP),
    ("Y flip", Column::Y_FLIP),
    ("text", Column::TEXT),
    ("hidden", Column::HIDDEN),
    ("colour", Column::TINT),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Value(VariableId),
    Property(Column),
}

pub struct Instance {
    pub object: ObjectId,
    pub destroyed: bool,
    pub cells: FxHashMap<Key, Value>,
    /// The part of a pixel that moves have left over.
    pub fraction: (f64, f64),
    pub animation: usize,
    /// In thousandths of a frame.
    pub animation_time: i64,
    /// The timers that have reached 0, each with the conditions that have found so and the frame on which they did.
    pub ran_out: BTreeMap<VariableId, BTreeMap<ClauseId, i32>>,
    pub frozen: bool,
    /// For any part of this frame.
    pub was_frozen: bool,
    /// With the offset from it.
    pub owner: Option<(At, (i32, i32))>,
    pub owner_point: Option<fastloop_program::PointId>,
}

/// What the manual says that a property holds until it is set.
fn usual_value(column: Column) -> Value {
    if column == Column::OPACITY {
        Value::Whole(100)
    } else if [Column::SCALE, Column::X_SCALE, Column::Y_SCALE, Column::ANIMATION_SPEED].contains(&column) {
        Value::Decimal(1.0)
    } else {
        Value::zero(column.kind)
    }
}

fn declared_value(object: &Object, column: Column) -> Value {
    let index = column.index.index();
    match column.kind {
        Type::Whole => Value::Whole(object.start_wholes[index]),
        Type::Decimal => Value::Decimal(object.start_decimals[index]),
        Type::Text => Value::Text(object.start_texts[index].clone()),
    }
}

impl<'a> Oracle<'a> {
    pub(super) fn create(&mut self, object: ObjectId, (x, y): (i32, i32)) -> At {
        let at = self.level.instances.len();
        let mut cells =
            FxHashMap::from_iter(PROPERTIES.map(|(_, column)| (Key::Property(column), usual_value(column))));
        for (key, column) in self.columns(object) {
            cells.insert(key, declared_value(&self.program.objects[object], column));
        }
        for (column, value) in [(Column::X, x), (Column::Y, y), (Column::ID, id_of(at))] {
            cells.insert(Key::Property(column), Value::Whole(value));
        }
        self.level.instances.push(Instance {
            object,
            destroyed: false,
            cells,
            fraction: (0.0, 0.0),
            animation: 0,
            animation_time: 0,
            ran_out: BTreeMap::new(),
            frozen: false,
            was_frozen: false,
            owner: None,
            owner_point: None,
        });
        self.level.drawing_order.push(at);
        at
    }

    /// Where the compiled game keeps each thing that the object's instances hold.
    pub(super) fn columns(&self, object: ObjectId) -> Vec<(Key, Column)> {
        let declared = &self.program.objects[object];
        let variables = self.compiled.symbols.subject(object.into()).values.iter();
        let values = variables.zip(&declared.values).map(|((_, id), (_, column))| (Key::Value(id), *column));
        let properties = COMMON_PROPERTIES.into_iter().chain(declared.properties());
        values.chain(properties.map(|(_, column)| (Key::Property(column), column))).collect()
    }

    pub(super) fn key_of_column(&self, object: ObjectId, column: Column) -> Key {
        self.columns(object).into_iter().find(|own| own.1 == column).expect("the object has that column").0
    }

    pub(super) fn name_of(&self, key: Key) -> &'a str {
        match key {
            Key::Value(variable) => &self.compiled.symbols.variable(variable).name.text,
            Key::Property(column) => {
                let mut all = COMMON_PROPERTIES.into_iter().chain(PROPERTIES);
                all.find(|property| property.1 == column).expect("it is a property").0
            }
        }
    }

    pub(super) fn instance(&self, at: At) -> &Instance {
        &self.level.instances[at]
    }

    pub(super) fn object_of(&self, at: At) -> &'a Object {
        &self.program.objects[self.instance(at).object]
    }

    pub(super) fn all_living(&self) -> Vec<At> {
        (0..self.level.instances.len()).filter(|&at| !self.instance(at).destroyed).collect()
    }

    pub(super) fn property(&self, at: At, column: Column) -> f64 {
        self.instance(at).cells[&Key::Property(column)].number().expect("it is a number")
    }

    pub(super) fn position(&self, at: At) -> (i32, i32) {
        (self.property(at, Column::X) as i32, self.property(at, Column::Y) as i32)
    }

    pub(super) fn store(&mut self, by: Writer, at: At, key: Key, new: Value) {
        let old = self.level.instances[at].cells.insert(key, new.clone()).expect("the instance has that value");
        let place = Place { name: self.name_of(key).to_owned(), id: Some(id_of(at)) };
        self.log.writes.push(Write { by, place, old: Some(old), new });
    }
}

pub fn id_of(at: At) -> i32 {
    at as i32 + 1
}
