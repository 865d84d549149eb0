//! Custom properties.

use super::part::Part;
use crate::refusal::Flaw;
use serde_json::Value;
use std::collections::BTreeMap;

pub type Properties = BTreeMap<String, Property>;

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Flag(bool),
    Whole(i32),
    Decimal(f64),
    /// A file's path is text too.
    Text(String),
    /// A colour or an object that has not been chosen.
    Unset,
    /// A colour, an object, a list or a class.
    Other,
}

pub(super) fn of(owner: Part<'_>) -> Result<Properties, Flaw> {
    match owner {
        Part::Xml(_) => match owner.child("properties") {
            Some(properties) => listed(&properties.children("property", ""), "value"),
            None => Ok(Properties::new()),
        },
        Part::Json(value) if value["properties"].is_object() => Ok(by_name(&value["properties"])),
        Part::Json(_) => listed(&owner.children("", "properties"), "value"),
    }
}

/// Parts with a name, a type, and a value that is called `key`.
pub(super) fn listed(parts: &[Part<'_>], key: &str) -> Result<Properties, Flaw> {
    let mut properties = Properties::new();
    for &part in parts {
        let property = match (part.text("type").unwrap_or("string"), part) {
            ("bool", _) => Property::Flag(part.flag(key)?.unwrap_or(false)),
            ("int", _) => of_number(part.number(key)?.unwrap_or(0.0)),
            ("float", _) => Property::Decimal(part.number(key)?.unwrap_or(0.0)),
            // Text of several lines is the element's content.
            ("string" | "file", Part::Xml(_)) if !part.has(key) => Property::Text(part.content()),
            ("string" | "file", Part::Xml(_)) => Property::Text(part.owned_text(key)),
            ("string" | "file", Part::Json(value)) => of_json(&value[key]),
            ("color", _) if part.text(key).is_none() => Property::Unset,
            ("object", _) if matches!(part.number(key), Ok(None | Some(0.0))) => Property::Unset,
            _ => Property::Other,
        };
        properties.insert(part.owned_text("name"), property);
    }
    Ok(properties)
}

/// As JSON had them before Tiled 1.2.
pub(super) fn by_name(object: &Value) -> Properties {
    object.as_object().into_iter().flatten().map(|(name, value)| (name.clone(), of_json(value))).collect()
}

fn of_json(value: &Value) -> Property {
    match value {
        Value::Null => Property::Unset,
        Value::Bool(flag) => Property::Flag(*flag),
        Value::Number(number) => number.as_f64().map_or(Property::Other, of_number),
        Value::String(text) => Property::Text(text.clone()),
        Value::Array(_) | Value::Object(_) => Property::Other,
    }
}

fn of_number(number: f64) -> Property {
    if number == f64::from(number as i32) { Property::Whole(number as i32) } else { Property::Decimal(number) }
}
