//! Making a browser's keys, clipboard and dropped files come as a window's do.

use eframe::egui::{DroppedFile, Event, Key, Modifiers};
use std::path::{Path, PathBuf};
use std::pin::Pin;

pub fn is_wanted(event: &Event, game_has_keys: bool, is_typing: bool) -> bool {
    match *event {
        // On a Mac these type letters, and are no commands.
        Event::Key { key: Key::N | Key::T, modifiers, pressed: true, .. } if modifiers.alt => !is_typing,
        // Ctrl with C, V or X comes both as a key and as a deed. A game needs the one, and the editor the other.
        Event::Copy | Event::Cut | Event::Paste(_) => !game_has_keys,
        // When Ctrl goes up, eframe makes all other keys go up too. But Ctrl is fire 2.
        Event::Key { pressed: false, physical_key: None, .. } => !game_has_keys,
        Event::Key { key, modifiers, pressed: true, .. } => game_has_keys || !is_for_clipboard(key, modifiers),
        _ => true,
    }
}

fn is_for_clipboard(key: Key, modifiers: Modifiers) -> bool {
    match key {
        Key::C | Key::V | Key::X => modifiers.command && !modifiers.alt,
        Key::Insert => modifiers.command || modifiers.shift,
        _ => false,
    }
}

/// One that the page has put among the host's files.
#[derive(Debug)]
pub struct Dropped(pub PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes_async(&self) -> Pin<Box<dyn Future<Output = Result<Vec<u8>, String>> + '_>> {
        Box::pin(std::future::ready(Err("it is read through the host".to_owned())))
    }
}
