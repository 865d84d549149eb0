//! Keeping what a game compiles to in step with its text.

use super::Project;
use super::store::{Document, Store};
use fastloop_analysis::Analysis;
use fastloop_compiler::{Compiled, Compiler};
use fastloop_host::{Entry, Files, ReadError, Stamp, Task};
use fastloop_syntax::Diagnostic;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// Past this many bytes of text, typing does not wait for the compiler.
const QUICK_TO_COMPILE: usize = 48 << 10;

pub(super) struct Checked {
    pub compiled: Arc<Compiled>,
    /// Its errors and warnings.
    pub problems: Vec<Diagnostic>,
    /// Each file that the compiler asked for and that was no document, as it was then.
    pub asked_for: BTreeMap<PathBuf, Option<Entry>>,
}

pub(super) fn check(path: &Path, store: &Store, compiler: &Mutex<Compiler>) -> Result<Checked, ReadError> {
    let files = Noting { store, asked_for: RefCell::default() };
    let compiled = compiler.lock().unwrap_or_else(PoisonError::into_inner).compile(path, &files)?;
    let problems = Analysis::of(&compiled).diagnostics();
    Ok(Checked { compiled: compiled.into(), problems, asked_for: files.asked_for.into_inner() })
}

/// Notes each file that is asked for, so that one that comes, goes or changes is noticed.
struct Noting<'a> {
    store: &'a Store,
    asked_for: RefCell<BTreeMap<PathBuf, Option<Entry>>>,
}

impl Noting<'_> {
    fn note(&self, path: &Path) {
        if self.store.built_in.is_none() && self.store.find(path).is_none() {
            self.asked_for.borrow_mut().entry(path.to_owned()).or_insert_with(|| self.store.base().entry(path));
        }
    }
}

impl Files for Noting<'_> {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        self.note(path);
        self.store.read(path, limit)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.store.identity(path)
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        self.note(path);
        self.store.entry(path)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        self.note(path);
        self.store.stamp(path)
    }

    fn is_stream(&self, path: &Path) -> bool {
        self.store.is_stream(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.store.list(folder)
    }
}

impl Project {
    pub fn is_settled(&self) -> bool {
        !self.is_stale && self.checking.is_none()
    }

    /// Does not return until [`Self::compiled`] is of the present text.
    pub fn settle(&mut self) {
        if !self.is_stale {
            self.take_finished_check();
        }
        if !self.is_settled() {
            self.is_stale = false;
            self.checking = None;
            self.adopt(check_again(&self.store, &self.compiler));
        }
    }

    /// Compiles a small game at once, and a large one in the background.
    pub fn catch_up(&mut self) {
        if self.is_small() {
            return self.settle();
        }
        self.take_finished_check();
        if self.is_stale && self.checking.is_none() {
            let store = self.store.clone();
            let compiler = self.compiler.clone();
            self.is_stale = false;
            self.checking = Some(Task::start(&**self.host(), move || check_again(&store, &compiler)));
        }
    }

    /// Whether it compiles in a small part of a picture's time.
    pub fn is_small(&self) -> bool {
        let sheets = self.file_documents.iter().map(|&index| &self.store.documents[index]);
        sheets.map(|sheet| sheet.text.len()).sum::<usize>() <= QUICK_TO_COMPILE
    }

    fn take_finished_check(&mut self) {
        if let Some(checked) = self.checking.as_ref().and_then(Task::poll) {
            self.checking = None;
            self.adopt(checked);
        }
    }

    fn adopt(&mut self, checked: Checked) {
        let old = std::mem::replace(&mut self.checked, checked);
        self.open_sheets();
        self.free_later(old);
    }

    /// Makes a document of each sheet that the game includes.
    pub(super) fn open_sheets(&mut self) {
        let compiled = &self.checked.compiled;
        self.file_documents.clear();
        for source in &compiled.sources.files {
            let read = |path| Document::of_file(path, source.text.clone().into());
            self.file_documents.push(self.store.find_or_add(&source.path, read));
        }
        if compiled.program.is_some() {
            self.program = compiled.program.clone();
        }
        self.checked.asked_for.retain(|path, _| self.store.find(path).is_none());
    }

    /// Freeing what a large game compiled to takes longer than a frame.
    pub fn free_later(&self, old: impl Send + 'static) {
        if !self.is_small() {
            self.host().spawn(Box::new(move || drop(old)));
        }
    }
}

fn check_again(store: &Store, compiler: &Mutex<Compiler>) -> Checked {
    check(&store.documents[0].path, store, compiler)
        .expect("the game's own sheet is a document, which can always be read")
}
