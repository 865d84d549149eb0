//! Sorting each key press into a shortcut, the game's input, or something for the other panels.

use crate::Editor;
use crate::command::{self, Command};
use crate::keyboard;
use egui::{Context, Event, EventFilter, FocusDirection, Id, Key};

pub fn picture_id() -> Id {
    Id::unique("game picture")
}

pub fn game_has_keys(context: &Context) -> bool {
    context.memory(|memory| memory.has_focus(picture_id())) && context.input(|input| input.focused)
}

impl Editor {
    pub(crate) fn give_keys_to_game(&self, context: &Context) {
        context.memory_mut(|memory| memory.request_focus(picture_id()));
    }

    /// Carries out the debugger's shortcuts, and takes the game's keys out of the input. Gives whether
    /// Ctrl is one of those.
    pub(crate) fn hear_keys(&mut self, context: &Context) -> bool {
        let has_dialog = self.dialog.is_some() || self.workbench.has_dialog();
        let Some(run) = &mut self.run else { return false };
        let (has_keys, program) = (game_has_keys(context) && !has_dialog, run.world().game().program().clone());
        let reads = |key| has_keys && keyboard::is_read(key, &program);
        if !has_keys {
            run.keyboard.release_all();
        }
        let mut commands = Vec::new();
        let mut is_for_others = |event: &Event| {
            let &Event::Key { key, physical_key, pressed, modifiers, .. } = event else {
                return !(has_keys && matches!(event, Event::Text(_)));
            };
            let shortcut = command::for_key(key, modifiers).filter(|_| pressed && !has_dialog);
            // With no breakpoint to run back to, this is a pause in the middle of a jump.
            if shortcut == Some(Command::RunBack) && run.is_running && run.debugger.breakpoints().is_empty() {
                commands.push(Command::Pause);
                return false;
            }
            let is_for_workbench = pressed && modifiers.command && !reads(Key::ControlLeft);
            if modifiers.shift && (shortcut.is_some() || is_for_workbench) {
                run.take_back_shift();
            }
            let is_for_game = shortcut.is_none() && !is_for_workbench && reads(physical_key.unwrap_or(key));
            if is_for_game {
                run.keyboard.hear(event);
            }
            let escape = (has_keys && !is_for_game && pressed && key == Key::Escape).then_some(Command::Pause);
            let command = shortcut.or(escape);
            let is_taken = is_for_game || command.is_some();
            commands.extend(command);
            !is_taken
        };
        context.input_mut(|input| input.events.retain(&mut is_for_others));
        if has_keys {
            let tab = reads(Key::Tab);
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
        let has_ctrl = reads(Key::ControlLeft) && run.is_running;
        commands.into_iter().for_each(|command| self.apply(command, context));
        has_ctrl
    }
}
