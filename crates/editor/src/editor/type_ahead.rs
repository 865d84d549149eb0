//! Keys that come faster than pictures.
//!
//! A command takes effect after the picture that hears it, and may change what the next key means. So each is heard
//! by itself, and the keys after it wait their turn.

use egui::{Context, Event, Key};
use std::collections::VecDeque;

/// A dialog's new page is measured before it shows, and its fields take no keys until then.
const PASSES_TO_OPEN: u8 = 2;

#[derive(Default)]
pub struct TypeAhead {
    waiting: VecDeque<Event>,
    passes_since_command: u8,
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
