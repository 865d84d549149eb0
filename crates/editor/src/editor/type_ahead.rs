//! Keys that come faster than pictures.
//!
//! A command takes effect after the picture that hears it, and may change what the next key means. So each is heard
//! by itself, and the keys after it wait their turn.

use egui::{Context, Event, Id, Key, Plugin, RawInput};
use std::collections::VecDeque;

/// A dialog's new page is measured before it shows, and its fields take no keys until then.
const PASSES_TO_OPEN: u8 = 2;

#[derive(Default)]
pub struct TypeAhead {
    waiting: VecDeque<Event>,
    passes_since_command: u8,
}

/// A click that comes after the Enter of a dialog is meant for the window behind. It must be held back before egui
/// has matched it with the dialog.
#[derive(Default)]
struct ClickAhead {
    waiting: Vec<Event>,
}

/// If the last pass showed a dialog, this holds whether a click must wait even though no key comes with it.
fn dialog_keys_id() -> Id {
    Id::unique("keys for the dialog")
}

impl Plugin for ClickAhead {
    fn debug_name(&self) -> &'static str {
        "clicks ahead of a dialog"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        input.events.splice(0..0, self.waiting.drain(..));
        let Some(Some(mut is_behind)) = context.data(|data| data.get_temp::<Option<bool>>(dialog_keys_id())) else {
            return;
        };
        let first = input.events.iter().position(|event| {
            is_behind |= matches!(event, Event::Key { key: Key::Enter | Key::Escape, pressed: true, .. });
            is_behind && matches!(event, Event::PointerButton { pressed: true, .. })
        });
        if let Some(first) = first {
            self.waiting = input.events.split_off(first);
        }
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        if !self.waiting.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}

fn is_from_keyboard(event: &Event) -> bool {
    matches!(event, Event::Key { .. } | Event::Text(_) | Event::Ime(_) | Event::Copy | Event::Cut | Event::Paste(_))
}

fn is_release(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: false, .. })
}

/// Whether a text comes with it.
fn writes(event: &Event) -> bool {
    let Event::Key { key, modifiers, .. } = event else { return false };
    !modifiers.command && (*key == Key::Space || key.name().len() == 1)
}

impl TypeAhead {
    /// Call it at the end of each pass. A dialog that has just closed shields the window for one more.
    pub fn hold_clicks(&self, context: &Context, showed_dialog: bool, has_dialog: bool) {
        context.add_plugin(ClickAhead::default());
        let must_wait = !has_dialog || self.waiting.iter().any(|event| !is_release(event));
        context.data_mut(|data| data.insert_temp(dialog_keys_id(), showed_dialog.then_some(must_wait)));
    }

    /// Leaves in the input either one command, or the keys that came before the next command or click.
    pub fn take_turn(&mut self, context: &Context, has_dialog: bool, is_command: impl Fn(&Event) -> bool) {
        let mut heard = Vec::new();
        let mut before_click = None;
        for event in context.input_mut(|input| std::mem::take(&mut input.events)) {
            match event {
                // The window answers a key that was heard earlier than those that wait.
                Event::Paste(_) => self.waiting.push_front(event),
                _ if is_from_keyboard(&event) => self.waiting.push_back(event),
                Event::PointerButton { .. } => {
                    before_click.get_or_insert(self.waiting.len());
                    heard.push(event);
                }
                _ => heard.push(event),
            }
        }

        let has_dialog = has_dialog || context.memory(|memory| memory.top_modal_layer().is_some());
        self.passes_since_command = self.passes_since_command.saturating_add(1);
        if !has_dialog || self.passes_since_command > PASSES_TO_OPEN {
            let keys = &self.waiting.make_contiguous()[..];
            let keys = &keys[..before_click.unwrap_or(keys.len())];
            let count = match keys.iter().position(is_command) {
                Some(at) if keys[..at].iter().all(is_release) => {
                    self.passes_since_command = 0;
                    let has_text = writes(&keys[at]) && matches!(keys.get(at + 1), Some(Event::Text(_)));
                    at + 1 + usize::from(has_text)
                }
                Some(at) => at,
                None => keys.len(),
            };
            heard.extend(self.waiting.drain(..count));
        }
        context.input_mut(|input| input.events = heard);
        if !self.waiting.is_empty() || has_dialog && self.passes_since_command <= PASSES_TO_OPEN {
            context.request_repaint();
        }
    }
}
