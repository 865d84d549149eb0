//! The window's keys and mouse buttons, as a game's controls.

use crate::key_caps::KeyCaps;
use egui::{Event, Key};
use fastloop_program::{Control, Controls, Program};

/// Keys count by their place on the keyboard, so a game plays the same with any layout.
#[derive(Default)]
pub struct Keyboard {
    /// Kept as keys, since two of them can be one control: the left and the right Shift.
    keys_down: Vec<Key>,
    buttons_down: Controls,
    /// What went down since the last frame, and may be up again.
    tapped: Controls,
}

/// The control that a sheet calls `key "NAME"`.
pub fn control_of(key: Key) -> Option<Control> {
    Control::key(match key {
        Key::ShiftLeft | Key::ShiftRight => "Shift",
        Key::ControlLeft | Key::ControlRight => "Ctrl",
        Key::AltLeft | Key::AltRight => "Alt",
        other => other.name(),
    })
}

/// Whether pressing that key does anything in the game.
pub fn is_read(key: Key, program: &Program) -> bool {
    control_of(key).is_some_and(|key| !as_read([key].into_iter().collect(), program).is_empty())
}

/// Adds the controls that these keys are bound to, and keeps only what the sheet reads.
pub fn as_read(held: Controls, program: &Program) -> Controls {
    let bound = program.bindings.iter().filter(|(_, keys)| !(*keys & held).is_empty()).map(|&(control, _)| control);
    (held | bound.collect()) & program.code.senses.controls
}

/// Which keys play, such as `Left, Right` and `Shift (fire 1)`.
pub fn key_hints(program: &Program, caps: &KeyCaps) -> Vec<String> {
    let hint = |control: Control| {
        let bound = program.bindings.iter().find(|binding| binding.0 == control).map(|binding| binding.1);
        let keys = bound.into_iter().flat_map(Controls::iter).filter_map(Control::key_name);
        let keys = Vec::from_iter(keys.map(|key| caps.label(key))).join(" or ");
        if let Some(key) = control.key_name() {
            Some(caps.label(key))
        } else if control.player().is_none() {
            Some(control.to_string())
        } else if keys.is_empty() {
            None
        } else if keys.eq_ignore_ascii_case(&control.to_string()) {
            Some(format!("{keys} arrow"))
        } else {
            Some(format!("{keys} ({control})"))
        }
    };
    program.code.senses.controls.iter().filter_map(hint).collect()
}

impl Keyboard {
    pub fn hear(&mut self, event: &Event) {
        match *event {
            Event::Key { key, physical_key, pressed, repeat: false, .. } => {
                let key = physical_key.unwrap_or(key);
                self.keys_down.retain(|&down| down != key);
                if pressed {
                    self.keys_down.push(key);
                    if let Some(key) = control_of(key) {
                        self.tapped.set(key, true);
                    }
                }
            }
            Event::WindowFocused(false) => self.release_all(),
            _ => {}
        }
    }

    /// Follows the mouse buttons, of which only presses on `picture` count.
    pub fn hear_mouse(&mut self, picture: &egui::Response) {
        for event in picture.ctx.input(|input| input.events.clone()) {
            let Event::PointerButton { button, pressed, .. } = event else { continue };
            let control = match button {
                egui::PointerButton::Primary => Control::LEFT_MOUSE,
                egui::PointerButton::Secondary => Control::RIGHT_MOUSE,
                _ => continue,
            };
            let is_down = pressed && picture.contains_pointer();
            self.buttons_down.set(control, is_down);
            if is_down {
                self.tapped.set(control, true);
            }
        }
    }

    pub fn release_all(&mut self) {
        *self = Keyboard::default();
    }

    /// Drops the presses that no frame has seen.
    pub fn forget_taps(&mut self) {
        self.tapped = Controls::NONE;
    }

    /// The keys and buttons for one frame. A tap between two frames is held for the second.
    pub fn take(&mut self) -> Controls {
        let keys: Controls = self.keys_down.iter().copied().filter_map(control_of).collect();
        keys | self.buttons_down | std::mem::take(&mut self.tapped)
    }
}
