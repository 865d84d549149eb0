//! Everything that the user can ask of the debugger, and the keys that ask for it.

use crate::HostCommand;
use crate::files::Errand;
use egui::{Key, KeyboardShortcut, Modifiers};
use fastloop_compiler::EventId;
use fastloop_debugger::Direction::{Back, Forward};
use fastloop_debugger::{Breakpoint, Direction, Moment, Place, Step, Watch};
use fastloop_explore::Goal;
use fastloop_program::{ClauseId, Control, LevelId};
use std::ops::Range;
use std::path::PathBuf;

/// Clauses and events are those of the running game, which the text may be ahead of.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    RunOrPause,
    Pause,
    RunBack,
    Restart,
    StartLevel(LevelId, Option<(i32, i32)>),
    Step(Step, Direction),
    GoTo(Moment),
    /// Drops the recorded inputs after the present, and runs.
    NewFuture,
    StopWaiting,
    Speed(f64),
    Latch(Control, bool),
    SetControl(Control, Range<u64>, bool),
    UndoInputs,

    Inspect(Inspected),
    SetValue(Watch, String),
    ToggleWatch(Watch),
    BreakAtSelection,
    ToggleBreakpoint(Place),
    ChangeBreakpoint(usize, Breakpoint),
    WhySelection,
    WhyEvent(EventId),
    WhyValue(Watch),
    /// Goes to the step that read a value, and asks where that came from.
    Follow(Moment, Watch),
    Reveal(ClauseId),
    ClearLog,
    Dismiss,

    MarkSpot((i32, i32)),
    /// With no goal, for a way to the marked spot. The flag asks for a quick search.
    Explore(Option<Goal>, bool),
    CancelSearch,
    OpenFoundWay,
    ForgetSearch,

    OpenExample(PathBuf),
    Ask(Errand),
    Do(Errand, PathBuf),
    CloseDialog,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inspected {
    /// By its id.
    Instance(i32),
    Globals,
    Groups,
}

/// A command with a name, for the menus, the buttons and the palette.
pub struct Named {
    pub name: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
    pub command: Command,
}

const fn named(name: &'static str, key: Option<(Modifiers, Key)>, command: Command) -> Named {
    let shortcut = match key {
        Some((modifiers, key)) => Some(KeyboardShortcut::new(modifiers, key)),
        None => None,
    };
    Named { name, shortcut, command }
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;

pub static DEBUG_COMMANDS: [Named; 15] = [
    named("Run or pause", Some((PLAIN, Key::F5)), Command::RunOrPause),
    named("Run back to the last breakpoint", Some((SHIFT, Key::F5)), Command::RunBack),
    named("Restart", Some((PLAIN, Key::F4)), Command::Restart),
    named("Step a frame", Some((PLAIN, Key::F6)), Command::Step(Step::Frame, Forward)),
    named("Step back a frame", Some((SHIFT, Key::F6)), Command::Step(Step::Frame, Back)),
    named("Step an event", Some((PLAIN, Key::F10)), Command::Step(Step::Event, Forward)),
    named("Step back an event", Some((SHIFT, Key::F10)), Command::Step(Step::Event, Back)),
    named("Step a condition or action", Some((PLAIN, Key::F11)), Command::Step(Step::Clause, Forward)),
    named("Step back a condition or action", Some((SHIFT, Key::F11)), Command::Step(Step::Clause, Back)),
    named("Step over a loop or call", Some((PLAIN, Key::F7)), Command::Step(Step::Over, Forward)),
    named("Step back over a loop or call", Some((SHIFT, Key::F7)), Command::Step(Step::Over, Back)),
    named("Step out of this loop or call", Some((PLAIN, Key::F8)), Command::Step(Step::Out, Forward)),
    named("Step back out of this loop or call", Some((SHIFT, Key::F8)), Command::Step(Step::Out, Back)),
    named("Breakpoint on the selected line", Some((PLAIN, Key::F9)), Command::BreakAtSelection),
    named("Why did the selected event run, or not?", Some((PLAIN, Key::F1)), Command::WhySelection),
];

pub static GAME_COMMANDS: [Named; 3] = [
    named("Save as test…", None, Command::Ask(Errand::SaveTest)),
    named("Open a replay…", None, Command::Ask(Errand::OpenReplay)),
    named("Export for the web…", None, Command::Ask(Errand::Export)),
];

pub fn all_named() -> impl Iterator<Item = &'static Named> {
    DEBUG_COMMANDS.iter().chain(&GAME_COMMANDS)
}

pub fn for_palette() -> Vec<HostCommand> {
    all_named().map(|named| HostCommand { id: named.name, name: named.name, shortcut: named.shortcut }).collect()
}

pub fn for_key(key: Key, modifiers: Modifiers) -> Option<Command> {
    let fits = |shortcut: KeyboardShortcut| shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers);
    all_named().find(|named| named.shortcut.is_some_and(fits)).map(|named| named.command.clone())
}
