//! The edits of a rename, gathered by file.

use crate::reach::Reached;
use fastloop_host::Files;
use fastloop_syntax::{FileId, SourceFile, Sources, Span};
use indexmap::IndexMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// Text to put in the place of some bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct FileEdits {
    /// The file as it was read.
    pub source: Arc<SourceFile>,
    /// `None` for a replay or another game's sheet.
    pub file: Option<FileId>,
    /// In order, and never overlapping.
    pub edits: Vec<Edit>,
}

impl FileEdits {
    /// The file's whole new text.
    pub fn edited(&self) -> String {
        let old = &self.source.text;
        let mut new = String::with_capacity(old.len());
        let mut copied = 0;
        for edit in &self.edits {
            new += &old[copied..edit.range.start];
            new += &edit.text;
            copied = edit.range.end;
        }
        new + &old[copied..]
    }
}

/// By the file's identity, as two games may reach one sheet by two paths.
#[derive(Clone, Default)]
pub struct Edits(IndexMap<PathBuf, FileEdits>);

impl Edits {
    /// Puts `text` in the place of each span.
    pub fn add(&mut self, sources: &Sources, spans: &[Span], text: &str, files: &dyn Files) {
        for in_one_file in spans.chunk_by(|a, b| a.file == b.file) {
            let source = &sources.files[in_one_file[0].file];
            let fresh = || FileEdits { source: source.clone(), file: None, edits: Vec::new() };
            let file = self.0.entry(files.identity(&source.path)).or_insert_with(fresh);
            file.edits.extend(in_one_file.iter().map(|span| Edit { range: span.range(), text: text.to_owned() }));
        }
    }

    pub fn finish(self, own: &Reached) -> Vec<FileEdits> {
        let mut all = Vec::new();
        for (identity, mut file) in self.0 {
            file.file = own.identities.iter().position(|sheet| *sheet == identity).map(FileId::new);
            file.edits.sort_by_key(|edit| edit.range.start);
            file.edits.dedup();
            assert!(file.edits.windows(2).all(|two| two[0].range.end <= two[1].range.start), "names do not overlap");
            all.push(file);
        }
        all.sort_by_key(|file| (file.file.is_none(), file.file));
        all
    }
}
