//! Saved values: a small file for each game, outside the game's own folder.

use fastloop_host::{Disk, Files, read_text, write_atomically};
use fastloop_program::{Program, Type, Value, name_key};
use fastloop_runtime::World;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const VERSION: u64 = 1;
const FILE_BYTES: u64 = 256 << 20;
/// A value that changes on every frame must not keep the disk busy.
const TIME_BETWEEN_WRITES: Duration = Duration::from_secs(1);

/// By name. Each is text, so that a decimal comes back exactly and a value may change its type.
type Values = BTreeMap<String, String>;

/// Where fastloop keeps what belongs to this user. `FASTLOOP_DATA` overrides it.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("FASTLOOP_DATA").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(directories::ProjectDirs::from("", "", "fastloop")?.data_dir().into()))
}

pub struct Saves {
    path: Option<PathBuf>,
    /// As the game last had them. `None` until they are loaded, and if the file cannot be read:
    /// what could not be read is never replaced.
    seen: Option<Values>,
    unwritten: Values,
    written_at: Option<Instant>,
}

impl Saves {
    pub fn of_game(sheet: &Path) -> Saves {
        Saves::at(data_folder().map(|data| data.join("saves").join(file_name(sheet))))
    }

    pub fn in_folder(folder: impl AsRef<Path>, sheet: &Path) -> Saves {
        Saves::at(Some(folder.as_ref().join(file_name(sheet))))
    }

    fn at(path: Option<PathBuf>) -> Saves {
        Saves { path, seen: None, unwritten: Values::new(), written_at: None }
    }

    /// Call before each run. Gives each value that was saved as the target and the literal of a replay's `set` line.
    pub fn load(&mut self, program: &Program) -> Result<Vec<(String, String)>, String> {
        self.flush()?;
        self.seen = None;
        let saved = || program.globals.iter().filter(|global| global.saved);
        let stored = if saved().next().is_some() { self.read()? } else { Values::new() };
        let (mut settings, mut seen) = (Vec::new(), Values::new());
        for global in saved() {
            let key = name_key(&global.name);
            let value = stored.get(&key).and_then(|text| parse(text, global.register.kind));
            settings.extend(value.iter().map(|value| (format!("`{}`", global.name), value.literal())));
            seen.insert(key, value.as_ref().unwrap_or(&global.start).to_string());
        }
        self.seen = Some(seen);
        Ok(settings)
    }

    /// Call after each frame that is played live. A failure is told once, and ends saving for this run.
    pub fn store(&mut self, world: &World) -> Result<(), String> {
        let Some(seen) = &mut self.seen else { return Ok(()) };
        for global in world.program().globals.iter().filter(|global| global.saved) {
            let (key, value) = (name_key(&global.name), world.register(global.register).to_string());
            // One that an edit has just declared starts from where it stands.
            if seen.insert(key.clone(), value.clone()).is_some_and(|before| before != value) {
                self.unwritten.insert(key, value);
            }
        }
        if self.written_at.is_none_or(|at| at.elapsed() >= TIME_BETWEEN_WRITES) { self.flush() } else { Ok(()) }
    }

    /// Writes what has changed now. Values that the game no longer declares stay in the file.
    pub fn flush(&mut self) -> Result<(), String> {
        if self.unwritten.is_empty() {
            return Ok(());
        }
        self.written_at = Some(Instant::now());
        let changes = std::mem::take(&mut self.unwritten);
        self.write(changes).inspect_err(|_| self.seen = None)
    }

    fn path(&self) -> Result<&Path, String> {
        self.path
            .as_deref()
            .ok_or_else(|| "There is no home folder for saved values. Set FASTLOOP_DATA to a folder.".into())
    }

    fn read(&self) -> Result<Values, String> {
        let path = self.path()?;
        if !path.exists() {
            return Ok(Values::new());
        }
        let refuse = |why: String| format!("{why}. Nothing is loaded or saved until that file is mended or removed.");
        let damaged = |error| refuse(format!("The saved values in {} are damaged: {error}", path.display()));
        let text = read_text(&Disk, path, FILE_BYTES).map_err(|error| refuse(error.message))?;
        let mut file: BTreeMap<String, serde_json::Value> =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(damaged)?;
        if file.get("version") != Some(&json!(VERSION)) {
            return Err(refuse(format!("{} was saved by another version of fastloop", path.display())));
        }
        serde_json::from_value(file.remove("values").unwrap_or_default()).map_err(damaged)
    }

    fn write(&self, changes: Values) -> Result<(), String> {
        let (path, mut values) = (self.path()?, self.read()?);
        values.extend(changes);
        let text = format!("{:#}\n", json!({ "version": VERSION, "values": values }));
        let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        folder
            .and_then(|()| write_atomically(path, text.as_bytes()))
            .map_err(|error| format!("Values cannot be saved in {}: {error}", path.display()))
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.flush().unwrap_or_else(|message| eprintln!("{message}"));
    }
}

/// Games are told apart by where they are, as two copies of one example have the same title.
fn file_name(sheet: &Path) -> String {
    let sheet = Disk.identity(sheet);
    let folder = sheet.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let hint: String = folder.chars().filter(|letter| letter.is_alphanumeric() || *letter == '-').take(40).collect();
    format!("{hint}-{:016x}.json", xxhash_rust::xxh3::xxh3_64(sheet.to_string_lossy().as_bytes()))
}

/// `None` if it no longer fits the type, or is a number that no literal can say.
fn parse(text: &str, kind: Type) -> Option<Value> {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
    match kind {
        Type::Whole => number.map(|number| Value::Whole(number as i32)),
        Type::Decimal => number.map(Value::Decimal),
        Type::Text => Some(Value::Text(text.to_owned())),
    }
}
