//! Sorting each key press into a command, the game's input, or something for the views.

use super::Editor;
use crate::command::{Command, RunCommand};
use crate::keyboard;
use crate::settings::View;
use crate::verbs::{DebugVerb, SheetVerb, Verb};
use egui::{Context, Event, EventFilter, FocusDirection, Id, Key, Modifiers, ViewportCommand};

pub fn picture_id() -> Id {
    Id::unique("game picture")
}

pub fn game_has_keys(context: &Context) -> bool {
    context.memory(|memory| memory.has_focus(picture_id())) && context.input(|input| input.focused)
}

/// Offers each event to `take`, and leaves in the input those that it does not want.
fn take_events(context: &Context, mut take: impl FnMut(&Event) -> bool) {
    let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
    events.retain(|event| !take(event));
    context.input_mut(|input| input.events = events);
}

impl Editor {
    pub(super) fn give_keys_to_game(&self, context: &Context) {
        context.memory_mut(|memory| memory.request_focus(picture_id()));
    }

    pub(super) fn hear_keys(&mut self, context: &Context) {
        let has_keys = game_has_keys(context) && !self.has_dialog();
        if !has_keys && let Some(run) = &mut self.run {
            run.keyboard.release_all();
        }
        let game_has_ctrl = has_keys && self.game_reads(Key::ControlLeft) && self.is_running();
        let has_dialog = self.has_dialog();
        let sheet_has_keys = self.sheet_has_keys(context);
        self.type_ahead
            .take_turn(context, has_dialog, |event| !game_has_ctrl && is_command(event, has_dialog, sheet_has_keys));
        if !self.has_dialog() {
            self.hear_run_keys(context, has_keys);
        }
        hear_clipboard_keys(context);
        if !self.has_dialog() && !game_has_ctrl {
            self.hear_editing_keys(context);
        }
    }

    fn sheet_has_keys(&self, context: &Context) -> bool {
        let is_free = context.memory(|memory| memory.focused().is_none()) && !context.any_popup_open();
        is_free && matches!(self.settings.view, View::Events | View::Grid)
    }

    fn is_running(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.is_running)
    }

    fn game_reads(&self, key: Key) -> bool {
        self.run.as_ref().is_some_and(|run| keyboard::is_read(key, run.program()))
    }

    /// The debugger's keys act at once, so that no frame is played between the press and its effect.
    fn hear_run_keys(&mut self, context: &Context, has_keys: bool) {
        let mut commands = Vec::new();
        take_events(context, |event| match event {
            Event::Key { .. } => self.hear_run_key(event, has_keys, &mut commands),
            Event::Text(_) => has_keys,
            _ => false,
        });
        if has_keys {
            let tab = self.game_reads(Key::Tab);
            let leaves = !tab && context.input(|input| input.key_pressed(Key::Tab));
            context.memory_mut(|memory| {
                let filter = EventFilter { tab, horizontal_arrows: true, vertical_arrows: true, escape: true };
                memory.set_focus_lock_filter(picture_id(), filter);
                // The filter holds only from the picture's second pass with the focus.
                if !leaves {
                    memory.move_focus(FocusDirection::None);
                }
            });
        }
        for command in commands {
            self.apply(context, command);
        }
    }

    /// Gives whether the key was the debugger's or the game's.
    fn hear_run_key(&mut self, event: &Event, has_keys: bool, commands: &mut Vec<Command>) -> bool {
        let &Event::Key { key, physical_key, pressed, repeat, modifiers } = event else { return false };
        let is_for_editing = pressed && modifiers.command && !(has_keys && self.game_reads(Key::ControlLeft));
        let is_for_game = has_keys && !is_for_editing && self.game_reads(physical_key.unwrap_or(key));
        let Some(run) = &mut self.run else { return false };
        if !repeat && matches!(key, Key::ShiftLeft | Key::ShiftRight) {
            run.keep_shift();
        }
        let verb = match Verb::for_main_key(modifiers, key) {
            Some(Verb::Debug(verb)) if pressed => Some(verb),
            _ => None,
        };
        // With no breakpoint to run back to, this is a pause in the middle of a jump.
        if verb == Some(DebugVerb::RunBack) && run.is_running && run.debugger.breakpoints().is_empty() {
            commands.push(RunCommand::Pause.into());
            return true;
        }
        if modifiers.shift && (verb.is_some() || is_for_editing) {
            run.take_back_shift();
        }
        if let Some(verb) = verb {
            commands.push(Command::Do(verb.into()));
        } else if is_for_game {
            run.keyboard.hear(event);
        } else if has_keys && pressed && key == Key::Escape {
            commands.push(RunCommand::Pause.into());
        } else {
            return false;
        }
        true
    }

    fn hear_editing_keys(&mut self, context: &Context) {
        // A drag holds places in the text, which another edit would move.
        let is_dragging = context.input(|input| input.pointer.any_down());
        let sheet_has_keys = self.sheet_has_keys(context) && !is_dragging;
        let in_a_field = context.text_edit_focused();
        let before = self.commands.len();
        take_events(context, |event| {
            let command = match *event {
                Event::Copy if sheet_has_keys => Command::Do(SheetVerb::Copy.into()),
                Event::Cut if sheet_has_keys => Command::Do(SheetVerb::Cut.into()),
                Event::Paste(ref text) if sheet_has_keys => Command::Paste(text.clone()),
                // The letter of a command is not typed into the dialog that it opens.
                Event::Text(_) => return self.commands.len() > before,
                Event::Key { key, modifiers, pressed: true, .. } => match Verb::for_key(modifiers, key) {
                    Some(Verb::Sheet(_) | Verb::Debug(_)) if !sheet_has_keys => return false,
                    Some(Verb::Undo | Verb::Redo) if in_a_field || is_dragging => return false,
                    Some(verb) => Command::Do(verb),
                    None if sheet_has_keys && is_navigation(key) => {
                        self.views.sheet.navigate(key, modifiers);
                        context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                        return true;
                    }
                    None => return false,
                },
                _ => return false,
            };
            self.commands.push(command);
            true
        });
    }
}

/// Whether it may change what the keys after it mean.
fn is_command(event: &Event, has_dialog: bool, sheet_has_keys: bool) -> bool {
    let &Event::Key { key, modifiers, pressed: true, .. } = event else {
        return sheet_has_keys && !has_dialog && matches!(event, Event::Cut | Event::Paste(_));
    };
    if clipboard_verb(key, modifiers).is_some() {
        return true;
    }
    if has_dialog {
        return matches!(key, Key::Enter | Key::Escape | Key::ArrowUp | Key::ArrowDown);
    }
    match Verb::for_key(modifiers, key) {
        Some(Verb::Sheet(_)) => sheet_has_keys,
        Some(Verb::Debug(_)) => sheet_has_keys || Verb::for_main_key(modifiers, key).is_some(),
        Some(_) => true,
        None => false,
    }
}

/// The window hands these over as plain keys, since Ctrl is fire 2 and a game may use C, V or X beside it.
fn hear_clipboard_keys(context: &Context) {
    let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
    events.retain_mut(|event| {
        let Event::Key { key, modifiers, pressed: true, .. } = *event else { return true };
        match clipboard_verb(key, modifiers) {
            Some(SheetVerb::Cut) => *event = Event::Cut,
            Some(SheetVerb::Copy) => *event = Event::Copy,
            Some(_) => {
                context.send_viewport_cmd(ViewportCommand::RequestPaste);
                return false;
            }
            None => {}
        }
        true
    });
    context.input_mut(|input| input.events = events);
}

fn clipboard_verb(key: Key, modifiers: Modifiers) -> Option<SheetVerb> {
    // AltGr, which types letters on many keyboards, may come as Ctrl with Alt.
    let command = modifiers.command && !modifiers.alt;
    match key {
        Key::Cut => Some(SheetVerb::Cut),
        Key::Copy => Some(SheetVerb::Copy),
        Key::Paste => Some(SheetVerb::Paste),
        Key::X if command => Some(SheetVerb::Cut),
        Key::C | Key::Insert if command => Some(SheetVerb::Copy),
        Key::V if command => Some(SheetVerb::Paste),
        Key::Delete if modifiers.shift && cfg!(windows) => Some(SheetVerb::Cut),
        Key::Insert if modifiers.shift => Some(SheetVerb::Paste),
        _ => None,
    }
}

fn is_navigation(key: Key) -> bool {
    use Key::*;
    matches!(key, ArrowUp | ArrowDown | ArrowLeft | ArrowRight | PageUp | PageDown | Home | End)
}
