//! The keys and types of some JSON, with the values left out.

use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// The types found at each path, such as `[].read[].id`.
#[derive(Default)]
pub struct Shape(BTreeMap<String, BTreeSet<&'static str>>);

impl Shape {
    pub fn of(value: &Value) -> Shape {
        let mut shape = Shape::default();
        shape.add("", value);
        shape
    }

    pub fn add(&mut self, path: &str, value: &Value) {
        self.0.entry(path.to_owned()).or_default().insert(type_of(value));
        if let Some(items) = value.as_array() {
            for item in items {
                self.add(&format!("{path}[]"), item);
            }
        }
        if let Some(fields) = value.as_object() {
            for (key, field) in fields {
                self.add(&format!("{path}.{key}"), field);
            }
        }
    }

    /// The paths and types that this has and `other` has not.
    pub fn beyond(&self, other: &Shape) -> Vec<String> {
        let mut beyond = Vec::new();
        for (path, types) in &self.0 {
            for kind in types {
                if !other.0.get(path).is_some_and(|others| others.contains(kind)) {
                    beyond.push(format!("{path} is no longer {kind}"));
                }
            }
        }
        beyond
    }

    /// What in `value` would surprise a reader of this shape. A key that it never knew would not.
    pub fn surprises(&self, path: &str, value: &Value, found: &mut BTreeSet<String>) {
        let Some(types) = self.0.get(path) else { return };
        if !types.contains(type_of(value)) {
            found.insert(format!("{path} is {}, and was one of {types:?}", type_of(value)));
        }
        if let Some(items) = value.as_array() {
            for item in items {
                self.surprises(&format!("{path}[]"), item, found);
            }
        }
        if let Some(fields) = value.as_object() {
            for key in self.keys_under(path) {
                match fields.get(key) {
                    Some(field) => self.surprises(&format!("{path}.{key}"), field, found),
                    None => _ = found.insert(format!("{path}.{key} is missing")),
                }
            }
        }
    }

    fn keys_under(&self, path: &str) -> Vec<&str> {
        let below = self.0.keys().filter_map(|known| known.strip_prefix(path)?.strip_prefix('.'));
        below.filter(|rest| !rest.contains(['.', '['])).collect()
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "true or false",
        Value::Number(number) if number.is_f64() => "a decimal",
        Value::Number(_) => "a whole number",
        Value::String(_) => "text",
        Value::Array(_) => "an array",
        Value::Object(_) => "an object",
    }
}

#[test]
fn a_new_key_is_no_surprise_but_a_lost_or_changed_one_is() {
    use serde_json::json;
    let released = Shape::of(&json!([{ "line": 1, "read": [{ "id": null }, { "id": 2 }] }]));
    let surprises = |value: Value| {
        let mut found = BTreeSet::new();
        released.surprises("", &value, &mut found);
        found.len()
    };
    assert_eq!(surprises(json!([{ "line": 5, "read": [{ "id": 7, "new": "" }], "code": [1] }])), 0);
    assert_eq!(surprises(json!([{ "line": 5, "read": [] }, { "read": [] }])), 1);
    assert_eq!(surprises(json!([{ "line": null, "read": [{ "id": "7" }] }])), 2);
    assert_eq!(released.beyond(&Shape::of(&json!([{ "line": 5, "read": [{ "id": 7 }] }]))).len(), 1);
}
