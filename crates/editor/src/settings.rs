//! What is remembered from one run of the editor to the next.

use fastloop_debugger::{Anchor, Breakpoint, Place, Watch};
use fastloop_host::{Folder, Host, folder_of};
use fastloop_session::Loaded;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 256 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: ThemeChoice,
    pub view: View,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    /// Within the library, if that was open later than any of those.
    pub last_example: Option<PathBuf>,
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
    Game,
    Objects,
    Assets,
    Levels,
    Text,
    #[default]
    #[serde(other)]
    Events,
}

impl View {
    /// It shows things and their places, and not events.
    pub fn is_design(self) -> bool {
        matches!(self, View::Game | View::Objects | View::Assets | View::Levels)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub side_width: f32,
    /// Of the game beside a view of the design.
    pub preview_width: f32,
    pub details_height: f32,
    pub timeline_height: f32,
    pub tab: Tab,
    pub overlays: Overlays,
    /// After an edit the game goes on from where it is, and does not play its inputs again.
    pub carry_on: bool,
    pub steps_into_included: bool,
}

impl Default for Layout {
    fn default() -> Layout {
        Layout {
            side_width: 654.0,
            preview_width: 440.0,
            details_height: 228.0,
            timeline_height: 184.0,
            tab: Tab::Inspector,
            overlays: Overlays::default(),
            carry_on: false,
            steps_into_included: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tab {
    Watches,
    Why,
    Breakpoints,
    Log,
    Explore,
    Tests,
    #[serde(other)]
    Inspector,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overlays {
    pub hidden: bool,
    pub masks: bool,
    pub hot_spots: bool,
    pub trail: bool,
}

impl Default for Overlays {
    fn default() -> Overlays {
        Overlays { hidden: true, masks: false, hot_spots: false, trail: false }
    }
}

/// What is remembered of one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameNotes {
    /// `None` until the user has chosen any.
    pub watches: Option<Vec<Watch>>,
    breakpoints: Vec<StoredBreakpoint>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct StoredBreakpoint {
    at: Option<Anchor>,
    on_change: Option<Watch>,
    condition: String,
    disabled: bool,
    id: Option<i32>,
}

impl GameNotes {
    pub fn new(watches: &[Watch], breakpoints: &[Breakpoint], loaded: &Loaded) -> GameNotes {
        let store = |breakpoint: &Breakpoint| {
            let (at, on_change) = match &breakpoint.place {
                &Place::Clause(clause) => (Some(Anchor::of(loaded, clause)), None),
                Place::Change(watch) => (None, Some(watch.clone())),
            };
            StoredBreakpoint {
                at,
                on_change,
                condition: breakpoint.condition.clone(),
                disabled: !breakpoint.enabled,
                id: breakpoint.id,
            }
        };
        GameNotes { watches: Some(watches.to_vec()), breakpoints: breakpoints.iter().map(store).collect() }
    }

    /// With other words for each expression and condition.
    pub fn reworded(mut self, reword: impl Fn(&str) -> String) -> GameNotes {
        for watch in self.watches.iter_mut().flatten() {
            watch.expression = reword(&watch.expression);
        }
        for breakpoint in &mut self.breakpoints {
            breakpoint.condition = reword(&breakpoint.condition);
            if let Some(watch) = &mut breakpoint.on_change {
                watch.expression = reword(&watch.expression);
            }
        }
        self
    }

    /// Leaves out those whose line is gone.
    pub fn breakpoints(&self, loaded: &Loaded) -> Vec<Breakpoint> {
        let restore = |stored: &StoredBreakpoint| {
            let at = stored.at.as_ref().and_then(|anchor| anchor.find(loaded)).map(Place::Clause);
            let place = at.or(stored.on_change.clone().map(Place::Change))?;
            Some(Breakpoint { place, condition: stored.condition.clone(), enabled: !stored.disabled, id: stored.id })
        };
        self.breakpoints.iter().filter_map(restore).collect()
    }
}

/// A JSON object of sections. Each is read and written on its own, so a section that is missing, damaged
/// or from a later version costs no other, and two editors keep each other's games.
pub struct SettingsFile {
    host: Arc<dyn Host>,
    /// With none, nothing is remembered.
    path: Option<PathBuf>,
}

fn parse(bytes: &[u8]) -> Option<Value> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    serde_json::from_slice(bytes).ok().filter(Value::is_object)
}

impl SettingsFile {
    pub fn new(host: Arc<dyn Host>) -> SettingsFile {
        SettingsFile { path: host.folder(Folder::Settings).map(|folder| folder.join("editor.json")), host }
    }

    pub fn read<T: DeserializeOwned + Default>(&self, section: &[&str]) -> T {
        let bytes = self.path.as_ref().and_then(|path| self.host.files().read(path, LARGEST_FILE).ok());
        let Some(whole) = bytes.as_deref().and_then(parse) else { return T::default() };
        T::deserialize(section.iter().fold(&whole, |value, name| &value[name])).unwrap_or_default()
    }

    /// Keeps the section's fields that this version does not know.
    pub fn write(&self, section: &[&str], fields: &impl Serialize) -> io::Result<()> {
        let (Some(path), Value::Object(fields)) = (&self.path, serde_json::to_value(fields)?) else { return Ok(()) };
        let files = self.host.files();
        let mut whole = Value::Null;
        if files.entry(path).is_some() {
            let bytes = files.read(path, LARGEST_FILE)?;
            match parse(&bytes) {
                Some(stored) => whole = stored,
                // It may hold watches and conditions that the user typed.
                None => files.write(&path.with_extension("damaged.json"), &bytes)?,
            }
        }
        let mut object = as_object(&mut whole);
        object.entry("version").or_insert(json!(VERSION));
        for &name in section {
            object = as_object(object.entry(name).or_insert(Value::Null));
        }
        object.extend(fields);
        files.make_folder(folder_of(path))?;
        files.write(path, &serde_json::to_vec_pretty(&whole)?)
    }
}

fn as_object(value: &mut Value) -> &mut Map<String, Value> {
    if !value.is_object() {
        *value = json!({});
    }
    value.as_object_mut().expect("it was just made one")
}
