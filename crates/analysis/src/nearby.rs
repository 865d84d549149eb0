//! Finding the sheets and replays around a folder. No file says who includes it or plays it, so they are looked for.

use fastloop_host::{Files, relative_to};
use fastloop_program::limits::{REPLAY_BYTES, SHEET_BYTES};
use fastloop_session::Session;
use fastloop_session::replay::Replay;
use fastloop_syntax::{Declaration, LineKind, Text, parse_line};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

/// How many entries are looked at under the folder itself, and how many in each search around it. A game may lie
/// in a home folder, which must not be read whole.
const MOST_WITHIN: usize = 20_000;
const MOST_AROUND: usize = 2_000;
/// For each folder above, the nearest first, how many levels of folders under it are searched.
const LEVELS_UNDER_ANCESTORS: [usize; 3] = [2, 0, 0];
const ALL_LEVELS: usize = usize::MAX;

/// What all searches so far have found. Paths are identities, and the nearest to the first search come first.
#[derive(Default)]
pub struct Nearby {
    /// Each sheet with those that it includes.
    sheets: IndexMap<PathBuf, Vec<PathBuf>>,
    /// Each replay with the sheet that it plays, if it says.
    pub replays: IndexMap<PathBuf, Option<PathBuf>>,
    /// Each folder that has been listed, with how many levels under it were to be.
    folders: IndexMap<PathBuf, usize>,
    /// A game's own folder holds more than was looked at.
    pub is_cut_short: bool,
}

struct Search<'a> {
    files: &'a dyn Files,
    found: &'a mut Nearby,
}

impl Nearby {
    pub fn search_around(&mut self, folder: &Path, files: &dyn Files) {
        let mut search = Search { files, found: self };
        let is_complete = search.walk(folder, ALL_LEVELS, MOST_WITHIN);
        for (ancestor, levels) in folder.ancestors().skip(1).zip(LEVELS_UNDER_ANCESTORS) {
            search.walk(ancestor, levels, MOST_AROUND);
        }
        self.is_cut_short |= !is_complete;
    }

    /// `path` is a file or a folder.
    pub fn search_in(&mut self, path: &Path, files: &dyn Files) {
        let mut search = Search { files, found: self };
        if files.is_folder(path) {
            search.walk(path, ALL_LEVELS, MOST_WITHIN);
        } else {
            search.file(path);
        }
    }

    /// The sheets that include `sheet`, themselves or through others, and that are run: no sheet includes
    /// them, or a replay plays them.
    pub fn games_including(&self, sheet: &Path) -> Vec<PathBuf> {
        let mut includers: FxHashMap<&Path, Vec<&Path>> = FxHashMap::default();
        for (includer, parts) in &self.sheets {
            for part in parts {
                includers.entry(part).or_default().push(includer);
            }
        }
        let mut above = FxHashSet::default();
        let mut waiting = vec![sheet];
        while let Some(part) = waiting.pop() {
            for &includer in includers.get(part).into_iter().flatten() {
                if includer != sheet && above.insert(includer) {
                    waiting.push(includer);
                }
            }
        }
        let is_run = |path: &Path| !includers.contains_key(path) || self.is_played(path);
        self.sheets.keys().filter(|path| above.contains(path.as_path()) && is_run(path)).cloned().collect()
    }

    pub fn is_played(&self, sheet: &Path) -> bool {
        self.replays.values().any(|played| played.as_deref() == Some(sheet))
    }
}

impl Search<'_> {
    /// Breadth first, so that what is left out is the furthest. Gives whether it came to the end.
    fn walk(&mut self, top: &Path, levels: usize, mut entries_left: usize) -> bool {
        let mut waiting = VecDeque::from([(top.to_owned(), levels)]);
        let known_before = self.found.folders.len();
        while let Some((folder, levels)) = waiting.pop_front() {
            // An earlier search may have been here, or a link may lead back to a folder above it.
            let identity = self.files.identity(&folder);
            if self.found.folders.get(&identity).is_some_and(|&searched| searched >= levels) {
                continue;
            }
            self.found.folders.insert(identity, levels);
            for path in self.files.list(&folder).unwrap_or_default() {
                if entries_left == 0 {
                    // None of these folders is known to have been searched to its end.
                    self.found.folders.truncate(known_before);
                    return false;
                }
                entries_left -= 1;
                if is_hidden(&path) {
                    continue;
                }
                self.file(&path);
                if levels > 0 && self.files.is_folder(&path) {
                    waiting.push_back((path, if levels == ALL_LEVELS { levels } else { levels - 1 }));
                }
            }
        }
        true
    }

    fn file(&mut self, path: &Path) {
        if Session::is_replay(path) {
            self.replay(path);
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sheet")) {
            self.sheet(path);
        }
    }

    fn replay(&mut self, path: &Path) {
        let identity = self.files.identity(path);
        if self.found.replays.contains_key(&identity) {
            return;
        }
        let Some(text) = self.read(path, REPLAY_BYTES) else { return };
        let played = lines_with(&text, "play").find_map(|line| {
            let sheet = Replay::parse(path, line.str.to_owned()).game_path(self.files)?;
            Some(self.files.identity(&sheet))
        });
        self.found.replays.insert(identity, played);
    }

    /// The sheets that it includes are noted too, wherever they lie and whatever they are called.
    fn sheet(&mut self, path: &Path) {
        let mut waiting = vec![path.to_owned()];
        while let Some(path) = waiting.pop() {
            let identity = self.files.identity(&path);
            if self.found.sheets.contains_key(&identity) {
                continue;
            }
            let text = self.read(&path, SHEET_BYTES).unwrap_or_default();
            let mut parts = Vec::new();
            for line in lines_with(&text, "include") {
                if let LineKind::Declaration(declaration) = parse_line(line, &mut Vec::new()).kind
                    && let Declaration::Include(name) = &*declaration
                {
                    let part = relative_to(&path, &name.text, self.files);
                    parts.push(self.files.identity(&part));
                    waiting.push(part);
                }
            }
            self.found.sheets.insert(identity, parts);
        }
    }

    /// A file in another encoding is still found, so that whoever needs its text can say what is wrong with it.
    fn read(&self, path: &Path, limit: u64) -> Option<String> {
        // Reading a pipe would wait for ever.
        if self.files.is_stream(path) {
            return None;
        }
        Some(String::from_utf8_lossy(&self.files.read(path, limit).ok()?).into_owned())
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Only these are worth parsing.
fn lines_with<'a>(text: &'a str, first_word: &'a str) -> impl Iterator<Item = Text<'a>> {
    let starts_so =
        |line: &Text<'_>| line.str.get(..first_word.len()).is_some_and(|it| it.eq_ignore_ascii_case(first_word));
    Text::lone(text).lines().map(Text::trim).filter(starts_so)
}
