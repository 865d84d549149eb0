//! Saved values: a small file for each game, outside the game's own folder.

use fastloop_host::{Entry, Folder, Host, folder_of, read_text};
use fastloop_program::{List, Program, Value, name_key};
use fastloop_runtime::{SharedItems, World};
use fastloop_syntax::{MAX_TOKENS, quote};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const VERSION: u64 = 1;
const FILE_BYTES: u64 = 256 << 20;
/// A value that changes on every frame must not keep the disk busy.
const TIME_BETWEEN_WRITES: Duration = Duration::from_secs(1);

/// By name. Each is text, so that a decimal comes back exactly and a value may change its type.
type Values = BTreeMap<String, String>;

pub struct Saves {
    host: Arc<dyn Host>,
    path: Option<PathBuf>,
    /// As the game last had them. `None` until they are loaded, and if the file cannot be read:
    /// what could not be read is never replaced.
    seen: Option<Values>,
    unwritten: Values,
    /// The same for lists and grids, which are made into text only to be written.
    seen_lists: BTreeMap<String, SharedItems>,
    unwritten_lists: BTreeMap<String, (List, SharedItems)>,
    next_write: Duration,
    /// The file, if there was one, when the game last had all that is in it. `None` if the game saves nothing.
    known: Option<Option<Entry>>,
}

impl Saves {
    pub fn new(host: Arc<dyn Host>, sheet: &Path) -> Saves {
        let name = file_name(&host.files().identity(sheet));
        Saves::named(host, name)
    }

    /// An exported game's go by its title, so that it can be moved, or replaced by a newer one.
    pub fn of_exported(host: Arc<dyn Host>, title: &str) -> Saves {
        let hash = xxhash_rust::xxh3::xxh3_64(title.as_bytes());
        Saves::named(host, format!("{}-exported-{hash:016x}.json", crate::loaded::file_stem(title)))
    }

    fn named(host: Arc<dyn Host>, name: String) -> Saves {
        let path = host.folder(Folder::Data).map(|data| data.join("saves").join(name));
        Saves {
            host,
            path,
            seen: None,
            unwritten: Values::new(),
            seen_lists: BTreeMap::new(),
            unwritten_lists: BTreeMap::new(),
            next_write: Duration::ZERO,
            known: None,
        }
    }

    /// Call before each run. Gives each value that was saved as the target and the literal of a replay's `set` line.
    pub fn load(&mut self, program: &Program) -> Result<Vec<(String, String)>, String> {
        self.flush()?;
        self.seen = None;
        let saved = || program.globals.iter().filter(|global| global.saved);
        let lists = || program.lists.iter().filter(|list| list.saved);
        let saves_any = saved().next().is_some() || lists().next().is_some();
        self.known = saves_any.then(|| self.entry());
        let stored = if saves_any { self.read()? } else { Values::new() };
        let mut settings = Vec::new();
        let mut seen = Values::new();
        for global in saved() {
            let key = name_key(&global.name);
            let value = stored.get(&key).and_then(|text| Value::from_saved(text, global.register.kind));
            if let Some(value) = &value {
                settings.push((format!("`{}`", global.name), value.literal()));
            }
            seen.insert(key, value.as_ref().unwrap_or(&global.start).to_string());
        }
        self.seen_lists.clear();
        for list in lists() {
            let items = stored.get(&list.saved_name()).and_then(|text| list.items_from_saved(text));
            settings.extend(items.iter().flat_map(|items| settings_of(list, items)));
            self.seen_lists.insert(list.saved_name(), items.unwrap_or_else(|| list.first_items()).into());
        }
        self.seen = Some(seen);
        Ok(settings)
    }

    /// In the place of [`Saves::load`], for a game that has no text to compile `set` lines against.
    pub fn load_into(&mut self, world: &mut World) -> Result<(), String> {
        let program = world.game().program().clone();
        self.load(&program)?;
        let seen = self.seen.as_ref().expect("they have just been loaded");
        for global in program.globals.iter().filter(|global| global.saved) {
            if let Some(value) = Value::from_saved(&seen[&name_key(&global.name)], global.register.kind) {
                world.set_register(global.register, &value);
            }
        }
        for (id, list) in program.lists.iter_enumerated().filter(|(_, list)| list.saved) {
            let items = &self.seen_lists[&list.saved_name()];
            let outcome = world.set_item_count(id, items.len()).and_then(|()| world.set_items(id, 0, items));
            outcome.map_err(|limit| format!("The saved list \"{}\" cannot be loaded: {limit}.", list.name))?;
        }
        Ok(())
    }

    /// Call after each frame that is played live. A failure is told once, and ends saving for this run.
    pub fn store(&mut self, world: &World) -> Result<(), String> {
        let Some(seen) = &mut self.seen else { return Ok(()) };
        for global in world.program().globals.iter().filter(|global| global.saved) {
            let key = name_key(&global.name);
            let value = world.register(global.register).to_string();
            // One that an edit has just declared starts from where it stands.
            if seen.insert(key.clone(), value.clone()).is_some_and(|before| before != value) {
                self.unwritten.insert(key, value);
            }
        }
        for (id, list) in world.program().lists.iter_enumerated().filter(|(_, list)| list.saved) {
            let items = world.shared_list(id);
            let before = self.seen_lists.insert(list.saved_name(), items.clone());
            if before.is_some_and(|before| !SharedItems::ptr_eq(&before, &items) && before != items) {
                self.unwritten_lists.insert(list.saved_name(), (list.clone(), items));
            }
        }
        if self.is_all_written() || self.host.now() < self.next_write && !world.has_ended() {
            return Ok(());
        }
        self.flush()
    }

    /// Whether another window has saved since they were loaded. A game that goes on without loading them again may
    /// replace a best score with a lower one.
    pub fn have_changed_elsewhere(&self) -> bool {
        self.seen.is_some() && self.known.is_some_and(|known| known != self.entry())
    }

    fn entry(&self) -> Option<Entry> {
        self.host.files().entry(self.path.as_deref()?)
    }

    /// Writes what has changed now. Values that the game no longer declares stay in the file.
    pub fn flush(&mut self) -> Result<(), String> {
        if self.is_all_written() {
            return Ok(());
        }
        self.next_write = self.host.now() + TIME_BETWEEN_WRITES;
        let mut changes = std::mem::take(&mut self.unwritten);
        let lists = std::mem::take(&mut self.unwritten_lists);
        changes.extend(lists.into_iter().map(|(name, (list, items))| (name, list.to_saved(&items))));
        let was_known = !self.have_changed_elsewhere();
        let outcome = self.write(changes);
        if outcome.is_err() {
            self.seen = None;
        } else if was_known {
            self.known = Some(self.entry());
        }
        outcome
    }

    fn is_all_written(&self) -> bool {
        self.unwritten.is_empty() && self.unwritten_lists.is_empty()
    }

    fn path(&self) -> Result<&Path, String> {
        let homeless = "There is no home folder for saved values. Set FASTLOOP_DATA to a folder.";
        self.path.as_deref().ok_or_else(|| homeless.to_owned())
    }

    fn read(&self) -> Result<Values, String> {
        let path = self.path()?;
        if self.host.files().entry(path).is_none() {
            return Ok(Values::new());
        }
        let refuse = |why: String| format!("{why}. Nothing is loaded or saved until that file is mended or removed.");
        let damaged = |error| refuse(format!("The saved values in {} are damaged: {error}", path.display()));
        let text = read_text(self.host.files(), path, FILE_BYTES).map_err(|error| refuse(error.message))?;
        let mut file: BTreeMap<String, serde_json::Value> =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(damaged)?;
        if file.get("version") != Some(&json!(VERSION)) {
            return Err(refuse(format!("{} was saved by another version of fastloop", path.display())));
        }
        serde_json::from_value(file.remove("values").unwrap_or_default()).map_err(damaged)
    }

    fn write(&self, changes: Values) -> Result<(), String> {
        let path = self.path()?;
        let mut values = self.read()?;
        values.extend(changes);
        let text = format!("{:#}\n", json!({ "version": VERSION, "values": values }));
        let fail = |error| format!("Values cannot be saved in {}: {error}", path.display());
        self.host.files().make_folder(folder_of(path)).map_err(fail)?;
        self.host.files().write(path, text.as_bytes()).map_err(fail)
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        if let Err(message) = self.flush() {
            eprintln!("{message}");
        }
    }
}

/// The targets and literals that give a list those items, each short enough for a line.
fn settings_of(list: &List, items: &[Value]) -> Vec<(String, String)> {
    let name = quote(&list.name);
    let tokens = |item: &Value| if let Value::Text(text) = item { 2 + 5 * text.matches('\n').count() } else { 3 };
    let mut settings = Vec::new();
    if list.grid.is_none() {
        settings.push((format!("item count({name})"), items.len().to_string()));
    }
    let mut first = 0;
    while first < items.len() {
        let mut total = 0;
        let fitting = items[first..].iter().take_while(|item| {
            total += tokens(item);
            total < MAX_TOKENS * 9 / 10
        });
        let part = &items[first..][..fitting.count().max(1)];
        let target = match list.grid {
            Some(size) => format!("cell({name}, {}, {})", first % size.width as usize, first / size.width as usize),
            None => format!("item({name}, {first})"),
        };
        if list.grid.is_none() || part.iter().any(|item| *item != list.start[0]) {
            settings.push((target, part.iter().map(Value::literal).collect::<Vec<_>>().join(", ")));
        }
        first += part.len();
    }
    settings
}

/// Games are told apart by where they are, as two copies of one example have the same title.
fn file_name(sheet: &Path) -> String {
    let folder = sheet.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let hint: String = folder.chars().filter(|letter| letter.is_alphanumeric() || *letter == '-').take(40).collect();
    format!("{hint}-{:016x}.json", xxhash_rust::xxh3::xxh3_64(sheet.to_string_lossy().as_bytes()))
}
