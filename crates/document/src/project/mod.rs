//! An open game: its documents, their history, and what they compile to.

mod checking;
mod copying;
mod held;
mod history;
mod late_tests;
mod outside;
mod recovery;
mod saving;
mod sketching;
mod store;

pub(crate) use held::Held;
pub use outside::Conflict;
pub(crate) use recovery::Unsaved;
pub(crate) use saving::LARGEST_DOCUMENT;
pub use saving::{Obstacle, write_over};

use crate::Origin;
use crate::gestures::{Change, Edit, Page};
use checking::{Checked, Checker};
use fastloop_compiler::{Compiled, Compiler};
use fastloop_host::{Files, Host, InMemory, ReadError, Task};
use fastloop_program::Program;
use fastloop_program::limits::SHEET_BYTES;
use fastloop_syntax::{Diagnostic, FileId};
use history::{History, Splice, Way};
use late_tests::Renaming;
use sketching::Sketched;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use store::{Document, Store};

const GAME_SHEET: &str = "game.sheet";
const NEW_GAME: &str =
    "title \"My game\"\nscreen 320 x 240\nbackground #1d2b53\nfont sans\n\nlevel \"Level 1\"\nend level\n";

/// Each splice moves all the text after it. More edits of one file than this are made as one.
const MOST_SPLICES: usize = 32;

pub struct Project {
    store: Store,
    history: History,
    checker: Arc<Mutex<Checker>>,
    checked: Checked,
    /// The checker's compiler may be at work when a sketch is wanted.
    sketcher: Compiler,
    /// Of a later version than `checked`.
    sketched: Option<Sketched>,
    /// The document of each file of the compiled game.
    file_documents: Vec<usize>,
    program: Option<Arc<Program>>,
    /// Something has changed since `version` went up.
    is_stale: bool,
    /// Counts the states of the files that have been asked for, as a compile or as a sketch.
    version: u64,
    checking: Option<Task<()>>,
    revision: u64,
    /// The fingerprints of the versions of held files that the user has seen, and so may write over.
    seen: std::collections::BTreeSet<u128>,
}

/// So that it means the same file wherever it is shown or stored.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The edits are in order.
fn edited(old: &str, edits: &[Edit]) -> String {
    let mut new = String::with_capacity(old.len());
    let mut copied = 0;
    for edit in edits {
        new += &old[copied..edit.range.start];
        new += &edit.text;
        copied = edit.range.end;
    }
    new + &old[copied..]
}

impl Project {
    pub fn open(host: Arc<dyn Host>, origin: Origin) -> Result<Project, ReadError> {
        let (path, built_in) = match origin {
            Origin::Disk(path) if host.files().is_folder(&path) => (absolute(&path.join(GAME_SHEET)), None),
            Origin::Disk(path) => (absolute(&path), None),
            Origin::BuiltIn { path, files } => (path, Some(files)),
            Origin::New => (GAME_SHEET.into(), Some(InMemory::default().with(GAME_SHEET, NEW_GAME))),
        };
        let store = Store { host, built_in: built_in.map(Arc::new), documents: Vec::new(), held: Default::default() };
        let mut checker = Checker::default();
        let mut project = Project {
            checked: checker.check(&path, &store, 0)?,
            sketcher: checker.compiler.twin(),
            sketched: None,
            checker: Arc::new(Mutex::new(checker)),
            version: 0,
            store,
            history: History::default(),
            file_documents: Vec::new(),
            program: None,
            is_stale: false,
            checking: None,
            revision: 0,
            seen: Default::default(),
        };
        project.open_sheets();
        Ok(project)
    }

    pub fn host(&self) -> &Arc<dyn Host> {
        &self.store.host
    }

    /// The game's own sheet.
    pub fn path(&self) -> &Path {
        &self.store.documents[0].path
    }

    pub fn is_on_disk(&self) -> bool {
        self.store.built_in.is_none()
    }

    /// The game's files, with the unsaved text.
    pub fn files(&self) -> &dyn Files {
        &self.store
    }

    /// Whether or not it has errors. After [`Self::sketch`], it may be a sketch.
    pub fn compiled(&self) -> &Arc<Compiled> {
        self.sketched.as_ref().map_or(&self.checked.compiled, |sketched| &sketched.game)
    }

    /// The latest that is no sketch.
    pub fn checked(&self) -> &Arc<Compiled> {
        &self.checked.compiled
    }

    /// At their places in [`Self::compiled`].
    pub fn problems(&self) -> &[Diagnostic] {
        self.sketched.as_ref().map_or(&self.checked.problems, |sketched| &sketched.problems)
    }

    /// For drawing, as it may have no code. From the latest text that had no error.
    pub fn program(&self) -> Option<&Arc<Program>> {
        self.sketched.as_ref().and_then(|sketched| sketched.scenery.as_ref()).or(self.program.as_ref())
    }

    /// Goes up with each change of any text.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A file's present text, which [`Self::compiled`] lags behind after [`Self::catch_up`].
    pub fn text(&self, file: FileId) -> &Arc<String> {
        &self.document(file).text
    }

    pub fn page(&self, file: FileId) -> Page {
        Page::new(self.compiled().clone(), file)
    }

    fn index_of(&self, file: FileId) -> usize {
        self.file_documents[file.index()]
    }

    fn document(&self, file: FileId) -> &Document {
        &self.store.documents[self.index_of(file)]
    }

    /// How `path` is written in that file.
    pub fn spell_path(&self, file: FileId, path: &Path) -> String {
        let folder = fastloop_host::folder_of(&self.document(file).path);
        let relative = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned());
        relative.to_string_lossy().replace('\\', "/")
    }

    /// Makes the change as one step of the history. Changes in a row that have one `key` make one step.
    /// Then settle, sketch or catch up.
    pub fn apply(&mut self, mut change: Change, key: Option<&'static str>) -> Result<(), String> {
        let added: usize = change.edits.iter().map(|edit| edit.text.len().saturating_sub(edit.range.len())).sum();
        if change.edits.iter().any(|edit| (self.text(edit.file).len() + added) as u64 > SHEET_BYTES) {
            return Err("That would take the sheet past its limit of 16 MiB. Move some events to another file.".into());
        }
        let swaps = self.take_files(change.files)?;
        for (path, text) in change.new_files {
            self.store.find_or_add(&path, |path| Document::without_file(path, text.into()));
        }
        let mut splices = Vec::new();
        for rewrite in change.rewrites {
            let index = self.store.find_or_add(&rewrite.path, |path| Document::of_file(path, rewrite.old.into()));
            splices.extend(self.replace_text(index, &rewrite.new));
            let sheets = change.edits.iter().map(|edit| self.file_documents[edit.file.index()]);
            self.store.documents[index].follows.extend(sheets);
        }
        change.edits.sort_by_key(|edit| (edit.file, edit.range.start, edit.range.end));
        for edits in change.edits.chunk_by(|a, b| a.file == b.file) {
            let index = self.index_of(edits[0].file);
            if edits.len() > MOST_SPLICES {
                let text = edited(self.text(edits[0].file), edits);
                splices.extend(self.replace_text(index, &text));
                continue;
            }
            for edit in edits.iter().rev() {
                splices.extend(Splice::apply(&mut self.store.documents, index, edit.range.clone(), &edit.text));
            }
        }
        let renamed = change.renames.filter(|_| !splices.is_empty());
        self.record_with_files(splices, swaps, key);
        if let Some(named) = renamed {
            let renaming = Renaming::back_to(self.compiled(), named);
            *self.history.renaming(Way::Back).expect("a step was just recorded") = renaming;
        }
        Ok(())
    }

    fn replace_text(&mut self, document: usize, text: &str) -> Option<Splice> {
        let whole = 0..self.store.documents[document].text.len();
        Splice::apply(&mut self.store.documents, document, whole, text)
    }

    fn record(&mut self, splices: Vec<Splice>, key: Option<&'static str>) {
        self.record_with_files(splices, Vec::new(), key);
    }

    fn record_with_files(&mut self, splices: Vec<Splice>, swaps: Vec<held::Swap>, key: Option<&'static str>) {
        if !splices.is_empty() || !swaps.is_empty() {
            self.history.record(splices, swaps, key);
            self.touch();
        }
    }

    fn touch(&mut self) {
        self.is_stale = true;
        self.revision += 1;
    }

    /// The next change starts a step of its own, whatever its key.
    pub fn close_step(&mut self) {
        self.history.close_step();
    }

    /// The steps that Undo and Redo would take, in words.
    pub fn next_steps(&self) -> [Option<String>; 2] {
        [Way::Back, Way::Forward].map(|way| self.history.describe(way, &self.store.documents))
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_travel(Way::Back)
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_travel(Way::Forward)
    }

    /// Gives the file and the byte that changed. Then settle, sketch or catch up.
    pub fn undo(&mut self) -> Option<(FileId, usize)> {
        self.travel(Way::Back)
    }

    pub fn redo(&mut self) -> Option<(FileId, usize)> {
        self.travel(Way::Forward)
    }

    fn travel(&mut self, way: Way) -> Option<(FileId, usize)> {
        let plan = self.history.renaming(way)?.take().map(|renaming| self.plan_again(renaming));
        let places = self.history.travel(way, &mut self.store)?;
        if let Some((rewrites, back)) = plan {
            let changed = places.iter().map(|&(document, _)| document);
            let sheets = Vec::from_iter(changed.filter(|document| self.file_documents.contains(document)));
            self.rewrite_the_rest(rewrites, &sheets);
            let way_back = if way == Way::Back { Way::Forward } else { Way::Back };
            *self.history.renaming(way_back).expect("a step was just taken") = back;
        }
        self.touch();
        places.into_iter().rev().find_map(|(document, at)| {
            let file = self.file_documents.iter().position(|&index| index == document)?;
            Some((FileId::new(file), at))
        })
    }
}
