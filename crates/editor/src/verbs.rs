//! The commands that have a name and perhaps a key, for the menus, the buttons and the palette.

use crate::command::{Command, Commands};
use crate::settings::{ThemeChoice, View};
use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use fastloop_debugger::{Direction, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    New,
    Gallery,
    Open,
    Save,
    SaveAs,
    SaveTest,
    OpenReplay,
    RunTests,
    Export,
    /// These two are only in a browser.
    DownloadZip,
    Share,
    Undo,
    Redo,
    Palette,
    Find,
    Rename,
    Problems,
    GameBeside,
    Manual,
    FirstGame,
    Show(View),
    Theme(ThemeChoice),
    Sheet(SheetVerb),
    Debug(DebugVerb),
}

/// These act on what is selected in the event sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SheetVerb {
    AddEvent,
    AddChild,
    AddCondition,
    AddAction,
    AddGroup,
    AddOwnCondition,
    AddOwnAction,
    Title,
    Change,
    Negate,
    Disable,
    Duplicate,
    Delete,
    Cut,
    Copy,
    Paste,
    SelectAll,
    MoveUp,
    MoveDown,
    Nest,
    Unnest,
    Fold,
}

/// The keys of these work while the game has the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DebugVerb {
    RunOrPause,
    RunBack,
    Restart,
    Step(Step, Direction),
    Breakpoint,
    Why,
}

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const ALT: Modifiers = Modifiers::ALT;
/// A browser keeps Ctrl with N and T for its own windows and tabs.
const CTRL_OR_ALT: Modifiers = if cfg!(target_family = "wasm") { ALT } else { CTRL };

const fn key(modifiers: Modifiers, key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(modifiers, key))
}

pub const VERBS: &[(Verb, &str, Option<KeyboardShortcut>)] = {
    use DebugVerb as D;
    use Direction::{Back, Forward};
    use SheetVerb as S;
    use Verb::*;
    &[
        (Sheet(S::AddEvent), "Add event", key(NONE, Key::E)),
        (Sheet(S::AddCondition), "Add condition", key(NONE, Key::C)),
        (Sheet(S::AddAction), "Add action", key(NONE, Key::A)),
        (Sheet(S::AddChild), "Add child event", key(NONE, Key::S)),
        (Sheet(S::AddGroup), "Add group", key(NONE, Key::G)),
        (Sheet(S::AddOwnCondition), "Add a condition of your own…", None),
        (Sheet(S::AddOwnAction), "Add an action of your own…", None),
        (Sheet(S::Title), "Write title", key(NONE, Key::T)),
        (Sheet(S::Change), "Change", key(NONE, Key::Enter)),
        (Sheet(S::Negate), "Negate", key(NONE, Key::N)),
        (Sheet(S::Disable), "Switch off or on", key(NONE, Key::D)),
        (Sheet(S::Duplicate), "Duplicate", key(CTRL, Key::D)),
        (Sheet(S::Delete), "Delete", key(NONE, Key::Delete)),
        (Sheet(S::Cut), "Cut", key(CTRL, Key::X)),
        (Sheet(S::Copy), "Copy", key(CTRL, Key::C)),
        (Sheet(S::Paste), "Paste", key(CTRL, Key::V)),
        (Sheet(S::SelectAll), "Select all", key(CTRL, Key::A)),
        (Sheet(S::MoveUp), "Move up", key(ALT, Key::ArrowUp)),
        (Sheet(S::MoveDown), "Move down", key(ALT, Key::ArrowDown)),
        (Sheet(S::Nest), "Nest in the row above", key(ALT, Key::ArrowRight)),
        (Sheet(S::Unnest), "Move out of its parent", key(ALT, Key::ArrowLeft)),
        (Sheet(S::Fold), "Fold or unfold group", key(NONE, Key::Space)),
        (New, "New game", key(CTRL_OR_ALT, Key::N)),
        (Gallery, "Templates and examples…", key(CTRL_OR_ALT.plus(SHIFT), Key::N)),
        (Open, "Open…", key(CTRL, Key::O)),
        (Save, "Save", key(CTRL, Key::S)),
        (SaveAs, "Save as…", key(CTRL_SHIFT, Key::S)),
        (SaveTest, "Save as test…", None),
        (OpenReplay, "Open a replay…", None),
        (RunTests, "Run all tests", key(CTRL_OR_ALT, Key::T)),
        (Export, "Export…", None),
        (DownloadZip, "Download as zip", None),
        (Share, "Share a link…", None),
        (Undo, "Undo", key(CTRL, Key::Z)),
        (Redo, "Redo", key(CTRL, Key::Y)),
        (Palette, "All commands…", key(CTRL, Key::P)),
        (Find, "Search", key(CTRL, Key::F)),
        (Rename, "Rename…", key(NONE, Key::F2)),
        (Problems, "Show or hide problems", key(CTRL, Key::M)),
        (GameBeside, "Show or hide the game", key(CTRL, Key::G)),
        (Show(View::Events), "Show events", key(CTRL, Key::Num1)),
        (Show(View::Grid), "Show grid of ticks", key(CTRL, Key::Num2)),
        (Show(View::Objects), "Show objects", key(CTRL, Key::Num3)),
        (Show(View::Levels), "Show levels", key(CTRL, Key::Num4)),
        (Show(View::Assets), "Show pictures, sounds and fonts", key(CTRL, Key::Num7)),
        (Show(View::Text), "Show text", key(CTRL, Key::Num5)),
        (Show(View::Game), "Show the game's settings and globals", key(CTRL, Key::Num6)),
        (Manual, "Manual", key(SHIFT, Key::F1)),
        (FirstGame, "A first game, step by step", None),
        (Theme(ThemeChoice::Light), "Light theme", None),
        (Theme(ThemeChoice::Dark), "Dark theme", None),
        (Theme(ThemeChoice::System), "The system's theme", None),
        (Debug(D::RunOrPause), "Run or pause", key(NONE, Key::F5)),
        (Debug(D::RunBack), "Run back to the last breakpoint", key(SHIFT, Key::F5)),
        (Debug(D::Restart), "Restart", key(NONE, Key::F4)),
        (Debug(D::Step(Step::Frame, Forward)), "Step a frame", key(NONE, Key::F6)),
        (Debug(D::Step(Step::Frame, Back)), "Step back a frame", key(SHIFT, Key::F6)),
        (Debug(D::Step(Step::Event, Forward)), "Step an event", key(NONE, Key::F10)),
        (Debug(D::Step(Step::Event, Back)), "Step back an event", key(SHIFT, Key::F10)),
        (Debug(D::Step(Step::Clause, Forward)), "Step a condition or action", key(NONE, Key::F11)),
        (Debug(D::Step(Step::Clause, Back)), "Step back a condition or action", key(SHIFT, Key::F11)),
        (Debug(D::Step(Step::Over, Forward)), "Step over a loop, call or phrase", key(NONE, Key::F7)),
        (Debug(D::Step(Step::Over, Back)), "Step back over a loop, call or phrase", key(SHIFT, Key::F7)),
        (Debug(D::Step(Step::Out, Forward)), "Step out of this loop or call", key(NONE, Key::F8)),
        (Debug(D::Step(Step::Out, Back)), "Step back out of this loop or call", key(SHIFT, Key::F8)),
        (Debug(D::Breakpoint), "Set or clear breakpoint", key(NONE, Key::F9)),
        (Debug(D::Why), "Why did it run, or not?", key(NONE, Key::F1)),
    ]
};

/// Second keys that people expect.
const OTHER_KEYS: &[(Verb, Modifiers, Key)] = &[
    (Verb::Redo, CTRL_SHIFT, Key::Z),
    (Verb::Palette, CTRL_SHIFT, Key::P),
    (Verb::Sheet(SheetVerb::Delete), NONE, Key::Backspace),
    (Verb::Debug(DebugVerb::Breakpoint), NONE, Key::B),
    (Verb::Debug(DebugVerb::Why), NONE, Key::W),
];

impl From<SheetVerb> for Verb {
    fn from(verb: SheetVerb) -> Verb {
        Verb::Sheet(verb)
    }
}

impl From<DebugVerb> for Verb {
    fn from(verb: DebugVerb) -> Verb {
        Verb::Debug(verb)
    }
}

impl Verb {
    fn entry(self) -> (&'static str, Option<KeyboardShortcut>) {
        let &(_, name, shortcut) = VERBS.iter().find(|entry| entry.0 == self).expect("every verb is in the table");
        (name, shortcut)
    }

    pub fn name(self) -> &'static str {
        self.entry().0
    }

    /// The verb whose key in the menus this is.
    pub fn for_main_key(modifiers: Modifiers, key: Key) -> Option<Verb> {
        let fits = |wanted: KeyboardShortcut| wanted.logical_key == key && modifiers.matches_exact(wanted.modifiers);
        VERBS.iter().find(|entry| entry.2.is_some_and(fits)).map(|entry| entry.0)
    }

    pub fn for_key(modifiers: Modifiers, key: Key) -> Option<Verb> {
        let other = OTHER_KEYS.iter().find(|other| other.2 == key && modifiers.matches_exact(other.1));
        Verb::for_main_key(modifiers, key).or(other.map(|other| other.0))
    }

    pub fn keys(self, ui: &Ui) -> String {
        self.entry().1.map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default()
    }

    /// Its name with its key, for a tooltip.
    pub fn hint(self, ui: &Ui) -> String {
        match self.entry() {
            (name, Some(_)) => format!("{name} ({})", self.keys(ui)),
            (name, None) => name.to_owned(),
        }
    }

    pub fn menu_item(self, ui: &mut Ui, enabled: bool, commands: &mut Commands) {
        let button = egui::Button::new(self.name()).shortcut_text(self.keys(ui));
        if ui.add_enabled(enabled, button).accessible_name(self.name()).clicked() {
            commands.push(Command::Do(self));
        }
    }
}

pub fn menu_items(ui: &mut Ui, verbs: impl IntoIterator<Item = Verb>, commands: &mut Commands) {
    for verb in verbs {
        verb.menu_item(ui, true, commands);
    }
}
