//! An instance's values by their names.

use super::instance::Key;
use super::values::converted;
use super::{At, Oracle};
use fastloop_program::{Type, Value};

impl Oracle<'_> {
    fn key_named(&self, at: At, name: &str, kind: Type) -> Option<Key> {
        let key = Key::Value(self.compiled.symbols.subject(self.instance(at).object.into()).values.get(name)?);
        ((self.instance(at).cells[&key].kind() == Type::Text) == (kind == Type::Text)).then_some(key)
    }

    pub(super) fn named(&self, at: At, name: &str, kind: Type) -> Value {
        let held = self.key_named(at, name, kind).map(|key| self.instance(at).cells[&key].clone());
        converted(held.unwrap_or(Value::zero(kind)), kind)
    }

    pub(super) fn set_named(&mut self, at: At, name: &str, value: Value) {
        if let Some(key) = self.key_named(at, name, value.kind()) {
            let kind = self.instance(at).cells[&key].kind();
            self.store(self.writer(), at, key, converted(value, kind));
        }
    }
}
