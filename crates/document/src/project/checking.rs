//! Keeping what a game compiles to in step with its text.

use super::Project;
use super::store::{Document, Store};
use fastloop_analysis::Analysis;
use fastloop_compiler::{Compiled, Compiler, Symbol};
use fastloop_host::{Entry, Files, ReadError, Stamp, Task};
use fastloop_syntax::{Diagnostic, DiagnosticCode};
use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Past this many bytes of text, typing does not wait for the compiler.
const QUICK_TO_COMPILE: usize = 48 << 10;

pub(super) struct Checked {
    pub version: u64,
    pub compiled: Arc<Compiled>,
    /// Its errors and warnings.
    pub problems: Vec<Diagnostic>,
    /// Each file that the compiler asked for and that was no document, as it was then.
    pub asked_for: BTreeMap<PathBuf, Option<Entry>>,
}

/// Shared with the background. Whoever comes to it first compiles a version, and the other finds that done.
#[derive(Default)]
pub(super) struct Checker {
    /// It remembers each line, so that an edit costs little.
    pub compiler: Compiler,
    /// The latest version that it has compiled, and the outcome until that is taken.
    version: u64,
    finished: Option<Checked>,
}

impl Checker {
    pub fn check(&mut self, path: &Path, store: &Store, version: u64) -> Result<Checked, ReadError> {
        let files = Noting { store, asked_for: RefCell::default() };
        self.compiler.forgives_files = true;
        let mut problems = Vec::new();
        let find_problems = |game: &Compiled| problems = problems_of(game);
        let compiled = self.compiler.compile_beside(path, &files, &*store.host, find_problems)?;
        Ok(Checked { version, compiled: compiled.into(), problems, asked_for: files.asked_for.into_inner() })
    }

    fn catch_up(&mut self, version: u64, store: &Store) {
        if self.version < version {
            let checked = self.check(&store.documents[0].path, store, version);
            self.finished = Some(checked.expect("the game's own sheet is a document, which can always be read"));
            self.version = version;
        }
    }
}

/// A value is made before the events that use it, so that no line names it yet is no cause for a warning.
fn problems_of(game: &Compiled) -> Vec<Diagnostic> {
    let mut problems = Analysis::of(game).diagnostics();
    if problems.iter().any(|problem| problem.code == DiagnosticCode::NeverRead) {
        let mut named = HashSet::new();
        for &(span, symbol) in &game.mentions {
            let Symbol::Variable(id) = symbol else { continue };
            let declared = game.symbols.variable(id).name.span;
            if span != declared {
                named.insert(declared);
            }
        }
        problems.retain(|problem| problem.code != DiagnosticCode::NeverRead || named.contains(&problem.span));
    }
    problems
}

fn lock(checker: &Mutex<Checker>) -> MutexGuard<'_, Checker> {
    checker.lock().unwrap_or_else(PoisonError::into_inner)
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
        !self.is_stale && self.checked.version == self.version
    }

    /// Does not return until [`Self::compiled`] is of the present text, and no sketch.
    pub fn settle(&mut self) {
        if !self.is_settled() {
            let version = self.version_to_check();
            lock(&self.checker).catch_up(version, &self.store);
            self.adopt_finished();
        }
    }

    pub(super) fn version_to_check(&mut self) -> u64 {
        self.version += u64::from(std::mem::take(&mut self.is_stale));
        self.version
    }

    /// Compiles a small game at once, and a large one in the background.
    pub fn catch_up(&mut self) {
        self.take_compiled();
        self.compile_behind();
    }

    /// Takes up what the background has finished. A small game is compiled here and now.
    pub fn take_compiled(&mut self) {
        if self.is_small() {
            self.settle();
        } else if self.checking.as_ref().and_then(Task::poll).is_some() {
            self.adopt_finished();
        }
    }

    /// Starts on the present text, unless the background is still at work on an earlier one.
    pub fn compile_behind(&mut self) {
        if !self.is_settled() && self.checking.is_none() {
            let store = self.store.clone();
            let checker = self.checker.clone();
            let version = self.version_to_check();
            self.checking = Some(Task::start(&**self.host(), move || lock(&checker).catch_up(version, &store)));
        }
    }

    /// Whether it compiles in a small part of a picture's time.
    pub fn is_small(&self) -> bool {
        self.sheet_texts().map(str::len).sum::<usize>() <= QUICK_TO_COMPILE
    }

    pub(super) fn sheet_texts(&self) -> impl Iterator<Item = &str> {
        self.file_documents.iter().map(|&index| self.store.documents[index].text.as_str())
    }

    fn adopt_finished(&mut self) {
        self.checking = None;
        let mut checker = lock(&self.checker);
        let checked = checker.finished.take().expect("each version is compiled once and taken once");
        self.sketcher.share_assets(&checker.compiler);
        drop(checker);
        let outdated = self.sketched.take_if(|sketched| sketched.version <= checked.version);
        let old = std::mem::replace(&mut self.checked, checked);
        self.open_sheets();
        self.free_later((old, outdated));
    }

    /// Makes a document of each sheet that the game includes.
    pub(super) fn open_sheets(&mut self) {
        let compiled = self.compiled().clone();
        self.file_documents.clear();
        for source in &compiled.sources.files {
            let read = |path| Document::of_file(path, source.text.clone().into());
            self.file_documents.push(self.store.find_or_add(&source.path, read));
        }
        if let Some(program) = &self.checked.compiled.program {
            self.program = Some(program.clone());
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
