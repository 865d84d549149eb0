//! What is printed on the user's letter keys. A sheet names a key by its place on an American keyboard.

use egui::{Event, Key};
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub struct KeyCaps(BTreeMap<&'static str, char>);

impl KeyCaps {
    fn id() -> egui::Id {
        egui::Id::unique("key caps")
    }

    pub fn known(context: &egui::Context) -> KeyCaps {
        context.data(|data| data.get_temp(KeyCaps::id())).unwrap_or_default()
    }

    /// A keyboard for another alphabet has the American letters on it as well.
    pub fn learn(context: &egui::Context, place: Key, printed: char) {
        let is_letter = matches!(place.name().as_bytes(), [b'A'..=b'Z']);
        if is_letter && printed.is_ascii_graphic() {
            let mut caps = KeyCaps::known(context);
            caps.0.insert(place.name(), printed.to_ascii_uppercase());
            context.data_mut(|data| data.insert_temp(KeyCaps::id(), caps));
        }
    }

    /// Each press tells of one key, even if the layout has changed or the system does not say what it is.
    pub(crate) fn learn_from_presses(context: &egui::Context) {
        let plain_press = |event: &Event| match *event {
            Event::Key { key, physical_key: Some(place), pressed: true, modifiers, .. } if modifiers.is_none() => {
                Some((place, key.symbol_or_name().parse().ok()?))
            }
            _ => None,
        };
        for (place, printed) in context.input(|input| Vec::from_iter(input.events.iter().filter_map(plain_press))) {
            KeyCaps::learn(context, place, printed);
        }
    }

    /// Of the key that a sheet calls `name`.
    pub(crate) fn label(&self, name: &str) -> String {
        self.0.get(name).map_or_else(|| name.to_owned(), char::to_string)
    }
}
