//! An open game: its documents, their history, and what they compile to. Nothing here draws.

mod drafts;
mod history;
mod saving;
mod store;
mod watching;

pub use drafts::{Draft, Drafts};
pub use watching::Watcher;

use crate::Origin;
use crate::gestures::{Change, Page};
use fastloop_compiler::{Compiled, compile};
use fastloop_host::{Files, InMemory, ReadError};
use fastloop_program::Program;
use fastloop_program::limits::SHEET_BYTES;
use fastloop_syntax::{Diagnostic, FileId};
use history::{History, Splice};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use store::{Document, Store};

const GAME_SHEET: &str = "game.sheet";
const NEW_GAME: &str = "title \"My game\"\nscreen 320 x 240\nbackground #1d2b53\n\nlevel \"Level 1\"\nend level\n";
/// Past this many bytes of text, typing and dragging do not wait for the compiler.
const QUICK_TO_COMPILE: usize = 48 << 10;

/// A game with its errors and warnings.
type Checked = (Arc<Compiled>, Vec<Diagnostic>);

fn check(path: &Path, store: &Store) -> Result<Checked, ReadError> {
    let compiled = compile(path, store)?;
    let problems = fastloop_analysis::Analysis::of(&compiled).diagnostics();
    Ok((compiled.into(), problems))
}

pub struct Project {
    store: Store,
    history: History,
    compiled: Arc<Compiled>,
    problems: Vec<Diagnostic>,
    /// The document of each file of `compiled`.
    file_documents: Vec<usize>,
    program: Option<Arc<Program>>,
    /// The text has changed since the latest compile began.
    changed: bool,
    compiling: Option<JoinHandle<Result<Checked, ReadError>>>,
    asset_stamps: Vec<saving::Stamp>,
    revision: u64,
}

impl Project {
    pub fn open(origin: Origin) -> Result<Project, ReadError> {
        let (path, memory) = match origin {
            Origin::Disk(path) => {
                let path = if path.is_dir() { path.join(GAME_SHEET) } else { path };
                (std::path::absolute(&path).unwrap_or(path), None)
            }
            Origin::BuiltIn { path, files } => (path, Some(Arc::new(files))),
            Origin::New => (GAME_SHEET.into(), Some(Arc::new(InMemory::default().with(GAME_SHEET, NEW_GAME)))),
        };
        let store = Store { memory, documents: Vec::new() };
        let checked = check(&path, &store)?;
        let mut project = Project {
            store,
            history: History::default(),
            compiled: checked.0.clone(),
            problems: Vec::new(),
            file_documents: Vec::new(),
            program: None,
            changed: false,
            compiling: None,
            asset_stamps: Vec::new(),
            revision: 0,
        };
        project.adopt(checked);
        Ok(project)
    }

    /// The game's own sheet.
    pub fn path(&self) -> &Path {
        &self.store.documents[0].path
    }

    pub fn is_on_disk(&self) -> bool {
        self.store.memory.is_none()
    }

    pub fn files(&self) -> &dyn Files {
        &self.store
    }

    pub fn compiled(&self) -> &Arc<Compiled> {
        &self.compiled
    }

    /// Those of [`Self::compiled`].
    pub fn problems(&self) -> &[Diagnostic] {
        &self.problems
    }

    /// From the latest text that had no error.
    pub fn program(&self) -> Option<&Arc<Program>> {
        self.program.as_ref()
    }

    /// Goes up with each change of any text.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A file's present text, which is ahead of [`Self::compiled`] unless [`Self::is_settled`].
    pub fn text(&self, file: FileId) -> &Arc<String> {
        &self.document(file).text
    }

    pub fn page(&self, file: FileId) -> Page {
        Page::new(self.compiled.clone(), file)
    }

    fn document(&self, file: FileId) -> &Document {
        &self.store.documents[self.file_documents[file.index()]]
    }

    pub fn is_unsaved(&self, file: FileId) -> bool {
        self.needs_saving(self.file_documents[file.index()])
    }

    pub fn has_unsaved_changes(&self) -> bool {
        (0..self.store.documents.len()).any(|index| self.needs_saving(index))
    }

    fn needs_saving(&self, index: usize) -> bool {
        let document = &self.store.documents[index];
        match &document.saved {
            Some(saved) if !document.missing => *saved != document.text,
            _ => self.file_documents.contains(&index),
        }
    }

    /// Makes the change as one step of the history. Changes in a row that have one `key` make one step.
    /// Call [`Self::settle`] or [`Self::catch_up`] afterwards.
    pub fn apply(&mut self, mut change: Change, key: Option<&'static str>) -> Result<(), String> {
        let added: usize = change.edits.iter().map(|edit| edit.text.len().saturating_sub(edit.range.len())).sum();
        if change.edits.iter().any(|edit| (self.text(edit.file).len() + added) as u64 > SHEET_BYTES) {
            return Err("That would take the sheet past its limit of 16 MiB. Move some events to another file.".into());
        }
        for (path, text) in change.new_files {
            self.add_document(path, text);
        }
        change.edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let splices = change.edits.into_iter().rev().filter_map(|edit| {
            Splice::apply(&mut self.store.documents, self.file_documents[edit.file.index()], edit.range, &edit.text)
        });
        let splices = splices.collect();
        self.record(splices, key);
        Ok(())
    }

    fn add_document(&mut self, path: PathBuf, text: String) -> usize {
        self.store.find(&path).unwrap_or_else(|| {
            self.store.documents.push(Document { path, text: text.into(), saved: None, missing: false });
            self.store.documents.len() - 1
        })
    }

    fn replace_text(&mut self, document: usize, text: &str) -> Option<Splice> {
        let whole = 0..self.store.documents[document].text.len();
        Splice::apply(&mut self.store.documents, document, whole, text)
    }

    fn record(&mut self, splices: Vec<Splice>, key: Option<&'static str>) {
        if !splices.is_empty() {
            self.history.record(splices, key);
            self.touch();
        }
    }

    fn touch(&mut self) {
        self.changed = true;
        self.revision += 1;
    }

    /// The next change starts a step of its own, whatever its key.
    pub fn close_step(&mut self) {
        self.history.close_step();
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_travel(true)
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_travel(false)
    }

    /// Returns the file and the byte that changed.
    pub fn undo(&mut self) -> Option<(FileId, usize)> {
        self.travel(true)
    }

    pub fn redo(&mut self) -> Option<(FileId, usize)> {
        self.travel(false)
    }

    fn travel(&mut self, back: bool) -> Option<(FileId, usize)> {
        let (document, at) = self.history.travel(back, &mut self.store.documents)?;
        self.touch();
        self.catch_up();
        Some((FileId::new(self.file_documents.iter().position(|&index| index == document)?), at))
    }

    pub fn is_settled(&self) -> bool {
        !self.changed && self.compiling.is_none()
    }

    /// Waits until [`Self::compiled`] is of the present text.
    pub fn settle(&mut self) {
        if self.changed {
            (self.changed, self.compiling) = (false, None);
            self.take(check(self.path(), &self.store));
        } else if let Some(Ok(outcome)) = self.compiling.take().map(JoinHandle::join) {
            self.take(outcome);
        }
    }

    /// Compiles a small game at once, and a large one on another thread.
    pub fn catch_up(&mut self) {
        if self.store.documents.iter().map(|document| document.text.len()).sum::<usize>() <= QUICK_TO_COMPILE {
            return self.settle();
        }
        if let Some(Ok(outcome)) = self.compiling.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            self.take(outcome);
        }
        if self.changed && self.compiling.is_none() {
            let (path, store) = (self.path().to_owned(), self.store.clone());
            let thread = std::thread::Builder::new().stack_size(16 << 20).spawn(move || check(&path, &store));
            (self.changed, self.compiling) = (thread.is_err(), thread.ok());
        }
    }

    fn take(&mut self, outcome: Result<Checked, ReadError>) {
        // The game's own sheet is a document, which can always be read.
        if let Ok(checked) = outcome {
            self.adopt(checked);
        }
    }

    fn adopt(&mut self, (compiled, problems): Checked) {
        self.problems = problems;
        self.file_documents.clear();
        for source in &compiled.sources.files {
            let index = self.store.find(&source.path).unwrap_or_else(|| {
                let index = self.add_document(source.path.clone(), source.text.clone());
                let document = &mut self.store.documents[index];
                document.saved = Some(document.text.clone());
                index
            });
            self.file_documents.push(index);
        }
        self.program = compiled.program.clone().or(self.program.take());
        let old = std::mem::replace(&mut self.compiled, compiled);
        if old.sources.main().text.len() > QUICK_TO_COMPILE {
            // Freeing a large game's tree takes longer than a frame.
            std::thread::spawn(move || drop(old));
        }
        self.asset_stamps = self.stamp_assets();
    }
}
