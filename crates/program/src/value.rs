//! The three types of the language, and how names compare.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Type {
    Whole,
    Decimal,
    Text,
}

/// One of something for each [`Type`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerType<T> {
    pub whole: T,
    pub decimal: T,
    pub text: T,
}

impl Type {
    pub const ALL: [Type; 3] = [Type::Whole, Type::Decimal, Type::Text];
}

impl<T> std::ops::Index<Type> for PerType<T> {
    type Output = T;

    fn index(&self, kind: Type) -> &T {
        match kind {
            Type::Whole => &self.whole,
            Type::Decimal => &self.decimal,
            Type::Text => &self.text,
        }
    }
}

impl<T> std::ops::IndexMut<Type> for PerType<T> {
    fn index_mut(&mut self, kind: Type) -> &mut T {
        match kind {
            Type::Whole => &mut self.whole,
            Type::Decimal => &mut self.decimal,
            Type::Text => &mut self.text,
        }
    }
}

/// The value of an expression.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Whole(i32),
    Decimal(f64),
    Text(String),
}

impl Value {
    pub fn zero(kind: Type) -> Value {
        match kind {
            Type::Whole => Value::Whole(0),
            Type::Decimal => Value::Decimal(0.0),
            Type::Text => Value::Text(String::new()),
        }
    }

    /// Reads a saved value, which is stored as it displays. `None` if the global's type has changed so that it
    /// no longer fits.
    pub fn from_saved(text: &str, kind: Type) -> Option<Value> {
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
        match kind {
            Type::Whole => number.map(|number| Value::Whole(number as i32)),
            Type::Decimal => number.map(Value::Decimal),
            Type::Text => Some(Value::Text(text.to_owned())),
        }
    }

    pub fn kind(&self) -> Type {
        match self {
            Value::Whole(_) => Type::Whole,
            Value::Decimal(_) => Type::Decimal,
            Value::Text(_) => Type::Text,
        }
    }

    /// A whole or a decimal as a number; `None` for text.
    pub fn number(&self) -> Option<f64> {
        match self {
            Value::Whole(value) => Some(f64::from(*value)),
            Value::Decimal(value) => Some(*value),
            Value::Text(_) => None,
        }
    }

    /// As a sheet would write it: text is in quotes, with `new line` between its lines.
    pub fn literal(&self) -> String {
        match self {
            Value::Text(text) => format!("\"{}\"", text.replace('"', "\"\"").replace('\n', "\" + new line + \"")),
            number => number.to_string(),
        }
    }
}

/// A decimal prints in the shortest form that reads back exactly, always with a point.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Whole(value) => write!(out, "{value}"),
            // Adding zero turns -0.0 into 0.0.
            Value::Decimal(value) if value.fract() == 0.0 => write!(out, "{}.0", value + 0.0),
            Value::Decimal(value) => write!(out, "{value}"),
            Value::Text(text) => out.write_str(text),
        }
    }
}

/// Two names are the same if their keys are: letter case is ignored, and a run of spaces is one.
pub fn name_key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    write_name_key(name, &mut key);
    key
}

/// [`name_key`], in place of what `key` holds.
pub fn write_name_key(name: &str, key: &mut String) {
    key.clear();
    // Nearly every name is like this, and the compiler looks up each name of each clause.
    if name.as_bytes().split(|&byte| byte == b' ').all(|word| !word.is_empty() && word.iter().all(u8::is_ascii_graphic))
    {
        key.push_str(name);
        key.make_ascii_lowercase();
        return;
    }
    for word in name.split_whitespace() {
        if !key.is_empty() {
            key.push(' ');
        }
        if word.is_ascii() {
            key.extend(word.chars().map(|letter| letter.to_ascii_lowercase()));
        } else {
            // By way of capitals, so that ß meets SS and ς meets σ.
            key.extend(word.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase));
        }
    }
}
