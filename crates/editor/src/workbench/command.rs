//! What views ask for, and the named commands of the menus and the palette.

use crate::dialogs::Dialog;
use crate::{Origin, Request, ThemeChoice, View};
use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use fastloop_document::gestures::Change;
use fastloop_syntax::{FileId, Span};
use std::path::PathBuf;

pub(crate) type Commands = Vec<Command>;

pub(crate) enum Command {
    Edit(Change),
    /// A part of a gesture that goes on, such as typing or a drag. Parts with one key are undone together.
    Adjust(Change, &'static str),
    /// A dragged number was let go.
    Release,
    /// The next adjustment is undone by itself.
    EndStep,
    Ask(Box<Dialog>),
    AddAction {
        row: usize,
        object: Option<String>,
    },
    Do(Verb),
    Paste(String),
    Reveal(Span),
    ShowFile(FileId),
    Host(Request),
    /// Asks first if there are unsaved changes.
    Leave(Leaving),
    Discard(Leaving),
    Save {
        to: Option<PathBuf>,
        then: Option<Leaving>,
    },
    Resolve {
        path: PathBuf,
        take_disk: bool,
    },
    Recover {
        file: PathBuf,
        draft: Option<fastloop_document::Draft>,
    },
}

#[derive(Clone)]
pub(crate) enum Leaving {
    Open(Origin),
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verb {
    New,
    Open,
    Save,
    SaveAs,
    Undo,
    Redo,
    Palette,
    Find,
    Problems,
    Show(View),
    Theme(ThemeChoice),
    Sheet(SheetVerb),
}

/// These act on what is selected in the event sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SheetVerb {
    AddEvent,
    AddChild,
    AddCondition,
    AddAction,
    AddGroup,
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
    Breakpoint,
    Why,
}

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const ALT: Modifiers = Modifiers::ALT;

const fn key(modifiers: Modifiers, key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(modifiers, key))
}

pub(crate) const VERBS: &[(Verb, &str, Option<KeyboardShortcut>)] = {
    use SheetVerb as S;
    use Verb::*;
    &[
        (Sheet(S::AddEvent), "Add event", key(NONE, Key::E)),
        (Sheet(S::AddCondition), "Add condition", key(NONE, Key::C)),
        (Sheet(S::AddAction), "Add action", key(NONE, Key::A)),
        (Sheet(S::AddChild), "Add child event", key(NONE, Key::S)),
        (Sheet(S::AddGroup), "Add group", key(NONE, Key::G)),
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
        (Sheet(S::Breakpoint), "Set or clear breakpoint", key(NONE, Key::B)),
        (Sheet(S::Why), "Why did it run, or not?", key(NONE, Key::W)),
        (New, "New game", key(CTRL, Key::N)),
        (Open, "Open…", key(CTRL, Key::O)),
        (Save, "Save", key(CTRL, Key::S)),
        (SaveAs, "Save as…", key(CTRL_SHIFT, Key::S)),
        (Undo, "Undo", key(CTRL, Key::Z)),
        (Redo, "Redo", key(CTRL, Key::Y)),
        (Palette, "All commands…", key(CTRL, Key::P)),
        (Find, "Search", key(CTRL, Key::F)),
        (Problems, "Show or hide problems", key(CTRL, Key::M)),
        (Show(View::Events), "Show events", key(CTRL, Key::Num1)),
        (Show(View::Grid), "Show grid of ticks", key(CTRL, Key::Num2)),
        (Show(View::Objects), "Show objects", key(CTRL, Key::Num3)),
        (Show(View::Levels), "Show levels", key(CTRL, Key::Num4)),
        (Show(View::Text), "Show text", key(CTRL, Key::Num5)),
        (Theme(ThemeChoice::Light), "Light theme", None),
        (Theme(ThemeChoice::Dark), "Dark theme", None),
        (Theme(ThemeChoice::System), "The system's theme", None),
    ]
};

/// Second keys that people expect.
const OTHER_KEYS: &[(Verb, Modifiers, Key)] = &[
    (Verb::Redo, CTRL_SHIFT, Key::Z),
    (Verb::Palette, CTRL_SHIFT, Key::P),
    (Verb::Sheet(SheetVerb::Delete), NONE, Key::Backspace),
];

impl From<SheetVerb> for Verb {
    fn from(verb: SheetVerb) -> Verb {
        Verb::Sheet(verb)
    }
}

impl Verb {
    fn entry(self) -> (&'static str, Option<KeyboardShortcut>) {
        VERBS.iter().find(|entry| entry.0 == self).map_or(("", None), |&(_, name, shortcut)| (name, shortcut))
    }

    pub fn for_key(modifiers: Modifiers, key: Key) -> Option<Verb> {
        let listed =
            VERBS.iter().filter_map(|&(verb, _, shortcut)| Some((verb, shortcut?.modifiers, shortcut?.logical_key)));
        let mut all = listed.chain(OTHER_KEYS.iter().copied());
        all.find(|&(_, wanted, wanted_key)| wanted_key == key && modifiers.matches_exact(wanted)).map(|(verb, ..)| verb)
    }

    /// Its name with its key, for a tooltip.
    pub fn hint(self, ui: &Ui) -> String {
        match self.entry() {
            (name, Some(shortcut)) => format!("{name} ({})", ui.ctx().format_shortcut(&shortcut)),
            (name, None) => name.to_owned(),
        }
    }

    pub fn menu_item(self, ui: &mut Ui, enabled: bool, commands: &mut Commands) {
        let (name, shortcut) = self.entry();
        let keys = shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
        if ui.add_enabled(enabled, egui::Button::new(name).shortcut_text(keys)).accessible_name(name).clicked() {
            commands.push(Command::Do(self));
        }
    }
}
