//! Copying files from elsewhere into a game, over nothing that is there.

use super::{FileKind, NewFile, files_under, in_natural_order, read_picture, read_sound};
use crate::Project;
use fastloop_analysis::Overlay;
use fastloop_compiler::compile;
use fastloop_host::{Entry, ReadError};
use fastloop_syntax::quote;
use std::path::{Path, PathBuf};

const LARGEST_FILE: u64 = 256 << 20;
const MOST_BYTES: usize = 1 << 30;

#[derive(Default)]
pub struct Brought {
    /// Where the game will find each.
    pub paths: Vec<PathBuf>,
    /// For the change that uses them.
    pub files: Vec<NewFile>,
}

/// With the pictures, sounds, fonts and maps of each folder in its place.
pub fn files_among(project: &Project, paths: &[PathBuf]) -> Vec<PathBuf> {
    let files = project.host().files();
    let each = |path: &PathBuf| if files.is_folder(path) { files_under(files, path) } else { vec![path.clone()] };
    let mut all: Vec<_> = paths.iter().flat_map(each).collect();
    all.sort_by(|a, b| in_natural_order(a, b));
    all
}

/// A file that the game has already stays where it is. One that cannot be shown or played is refused.
pub fn bring(project: &Project, sources: &[PathBuf]) -> Result<Brought, String> {
    let mut brought = Brought::default();
    for source in sources {
        let kind = FileKind::of(source)
            .or_else(|| super::has_ending(source, FileKind::Map.endings()).then_some(FileKind::Map));
        match kind {
            Some(FileKind::Picture) => drop(read_picture(project, source)?),
            Some(FileKind::Sound) => drop(read_sound(project, source)?),
            _ => {}
        }
        let place = match kind {
            _ if is_own(project, source) => source.clone(),
            Some(FileKind::Map) => project.folder().join(brought.copy_map(project, source)?),
            _ => project.folder().join(brought.copy(project, source, kind.map_or("files", FileKind::folder))?),
        };
        brought.paths.push(place);
        if brought.files.iter().map(|file| file.bytes.len()).sum::<usize>() > MOST_BYTES {
            return Err("Together these files are past the limit of 1 GiB. Choose fewer.".into());
        }
    }
    Ok(brought)
}

fn is_own(project: &Project, path: &Path) -> bool {
    let files = project.files();
    if !project.is_on_disk() {
        return !path.has_root();
    }
    // A file that is only held has no place on the disk to be known by.
    files.identity(path).starts_with(files.identity(project.folder())) || project.held_paths().any(|held| held == path)
}

fn read(project: &Project, path: &Path) -> Result<Vec<u8>, String> {
    let files = project.host().files();
    if files.is_stream(path) {
        return Err(format!("{} is a device or a pipe, and not a file.", path.display()));
    }
    files.read(path, LARGEST_FILE).map_err(|error| {
        let ReadError { message, help } = ReadError::new(path, LARGEST_FILE, &error);
        format!("{message}. {help}")
    })
}

/// Without the characters that a sheet would read as others.
fn plain(name: Option<&std::ffi::OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().replace(|it: char| it.is_control() || "\"“”„\\".contains(it), "-")
}

impl Brought {
    /// `None` if nothing is there, or else whether those bytes are.
    fn holds(&self, project: &Project, place: &Path, bytes: &[u8]) -> Option<bool> {
        // Windows and macOS do not tell names apart by their capitals.
        if let Some(file) = self.files.iter().find(|file| file.path.as_os_str().eq_ignore_ascii_case(place)) {
            return Some(file.path == place && *file.bytes == *bytes);
        }
        let path = project.folder().join(place);
        project.files().entry(&path)?;
        Some(project.files().read(&path, bytes.len() as u64).is_ok_and(|there| there == bytes))
    }

    fn add(&mut self, project: &Project, path: PathBuf, bytes: Vec<u8>, source: &Path) {
        if self.holds(project, &path, &bytes).is_none() {
            self.files.push(NewFile { path, bytes: bytes.into(), origin: Some(source.to_owned()) });
        }
    }

    /// Packs of art use one name in many folders, so the folder's name tells a second apart.
    fn copy(&mut self, project: &Project, source: &Path, folder: &str) -> Result<PathBuf, String> {
        let bytes = read(project, source)?;
        let (stem, above) = (plain(source.file_stem()), plain(source.parent().and_then(Path::file_name)));
        let ending = source.extension().map_or(String::new(), |ending| format!(".{}", plain(Some(ending))));
        let is_a_number = stem.bytes().all(|byte| byte.is_ascii_digit());
        let stems = [stem.clone(), format!("{above}-{stem}")].into_iter().skip(is_a_number.into());
        let stems = stems.chain((2..).map(|number| format!("{above}-{stem}-{number}")));
        let mut places = stems.map(|stem| Path::new(folder).join(stem + &ending));
        let place = places.find(|place| self.holds(project, place, &bytes) != Some(false)).expect("numbers never end");
        self.add(project, place.clone(), bytes, source);
        Ok(place)
    }

    /// A map finds its tilesets and pictures by paths, so all keep their places towards each other.
    fn copy_map(&mut self, project: &Project, map: &Path) -> Result<PathBuf, String> {
        let disk = project.host().files();
        let map = &disk.identity(map);
        let sheet = map.with_extension("sheet");
        let name = map.file_name().unwrap_or_default().to_string_lossy();
        let text = format!("level \"Map\"\nmap {}\nend level\n", quote(&name));
        let game = compile(&sheet, &Overlay::new(disk, [(&*sheet, &*text)])).map_err(|error| error.message)?;
        let mut parts = vec![(map.clone(), read(project, map)?)];
        for path in game.assets.iter().map(|path| disk.identity(path)) {
            if path != *map && matches!(disk.entry(&path), Some(Entry::File(_))) {
                let bytes = read(project, &path)?;
                parts.push((path, bytes));
            }
        }
        let root = map.ancestors().skip(1).find(|root| parts.iter().all(|(path, _)| path.starts_with(root)));
        let root = root.ok_or("The map uses files on another drive. Put them beside it in Tiled first.")?;
        let place = |folder: &Path, path: &Path| folder.join(path.strip_prefix(root).expect("the root holds them all"));
        let numbered = (2..).map(|number| PathBuf::from(format!("maps-{number}")));
        let mut folders = std::iter::once(PathBuf::from(FileKind::Map.folder())).chain(numbered);
        let is_free = |folder: &PathBuf| {
            parts.iter().all(|(path, bytes)| self.holds(project, &place(folder, path), bytes) != Some(false))
        };
        let folder = folders.find(is_free).expect("numbers never end");
        for (path, bytes) in parts {
            self.add(project, place(&folder, &path), bytes, &path);
        }
        Ok(place(&folder, map))
    }
}
