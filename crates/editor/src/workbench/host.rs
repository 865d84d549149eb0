//! The plain data that passes between the workbench and the window that holds it.

use fastloop_compiler::EventId;
use fastloop_program::{ClauseId, LevelId};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::PathBuf;

/// What a running game adds to the event sheet. The ids are those of [`crate::Workbench::compiled`].
#[derive(Clone, Debug, Default)]
pub struct Decorations {
    /// How often each event ran in this frame. One that ran is lit.
    pub runs: HashMap<EventId, u64>,
    pub clauses: HashMap<ClauseId, ClauseNote>,
    /// The clause that the debugger stands at.
    pub present: Option<ClauseId>,
    /// Each with its condition, or an empty text.
    pub breakpoints: HashMap<ClauseId, String>,
    /// Set it for one frame to bring that clause into view, in whichever file and group it is.
    pub scroll_to: Option<ClauseId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClauseNote {
    pub verdict: Option<Verdict>,
    /// Shown under the clause, such as `speed: 3 → 4`. May be empty.
    pub values: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    True,
    False,
    NotReached,
}

/// What the user has asked for that only the host can do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// An event was selected, or one of its clauses.
    Selected {
        event: EventId,
        clause: Option<ClauseId>,
    },
    /// For an event, this is its first condition.
    ToggleBreakpoint(ClauseId),
    Why(EventId),
    /// Start this level afresh, with the player at that pixel of it if one is given.
    PlayFromHere {
        level: LevelId,
        at: Option<(i32, i32)>,
    },
    /// The [`HostCommand`] with this id was chosen in the palette.
    Host(&'static str),
    /// Unsaved changes are dealt with, so the window may close.
    Close,
}

/// A command of the host's, which the palette lists. The host listens for its key itself.
#[derive(Clone, Copy, Debug)]
pub struct HostCommand {
    pub id: &'static str,
    pub name: &'static str,
    pub shortcut: Option<egui::KeyboardShortcut>,
}

/// What is remembered from one run to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: ThemeChoice,
    pub view: View,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    pub show_problems: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThemeChoice {
    Light,
    Dark,
    #[default]
    #[serde(other)]
    System,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum View {
    Grid,
    Objects,
    Levels,
    Text,
    #[default]
    #[serde(other)]
    Events,
}
