//! One file as numbered lines, and a plan of which to add, change and remove.

use super::{Change, Edit, line_end};
use fastloop_compiler::Compiled;
use fastloop_syntax::{Declaration, FileId, Line, LineKind, SourceFile, Span};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// Lines count from 0.
#[derive(Clone)]
pub struct Page {
    pub compiled: Arc<Compiled>,
    pub file: FileId,
    lines: Vec<u32>,
}

impl Page {
    pub fn new(compiled: Arc<Compiled>, file: FileId) -> Page {
        let lines = compiled.lines.iter().zip(0..).filter(|(line, _)| line.span.file == file);
        Page { lines: lines.map(|(_, index)| index).collect(), compiled, file }
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    pub fn line(&self, line: usize) -> &Line {
        &self.compiled.lines[self.lines[line] as usize]
    }

    pub fn source_file(&self) -> &SourceFile {
        self.compiled.sources.file(self.file)
    }

    pub fn source(&self) -> &str {
        &self.source_file().text
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.source()[span.range()]
    }

    /// Past any byte order mark. The line after the last starts at the end of the file.
    pub fn start(&self, line: usize) -> usize {
        self.source_file().line_range(line as u32 + 1).start
    }

    pub fn text(&self, line: usize) -> &str {
        &self.source()[self.start(line)..self.line(line).span.end as usize]
    }

    pub fn indent(&self, line: usize) -> &str {
        let text = self.text(line);
        &text[..text.len() - text.trim_start().len()]
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.source_file().line_number(offset as u32) as usize - 1
    }

    pub fn declaration(&self, line: usize) -> Option<&Declaration> {
        if let LineKind::Declaration(declaration) = &self.line(line).kind { Some(declaration) } else { None }
    }

    pub fn is_empty_line(&self, line: usize) -> bool {
        self.line(line).kind == LineKind::Blank && self.line(line).comment.is_none()
    }

    pub fn is_comment(&self, line: usize) -> bool {
        self.line(line).kind == LineKind::Blank && self.line(line).comment.is_some()
    }

    pub fn plan(&self) -> Plan<'_> {
        Plan {
            page: self,
            inserted: BTreeMap::new(),
            gaps: BTreeMap::new(),
            replacements: Vec::new(),
            focus: None,
            focus_is_clause: false,
        }
    }
}

pub struct Plan<'a> {
    page: &'a Page,
    /// By the line that they go above.
    inserted: BTreeMap<usize, Vec<String>>,
    /// Where each run of removed lines starts and ends, so that a long one is crossed in one step.
    gaps: BTreeMap<usize, usize>,
    replacements: Vec<Edit>,
    /// A line, and how far into what is inserted above it.
    focus: Option<(usize, usize)>,
    pub focus_is_clause: bool,
}

impl Plan<'_> {
    /// Above `line`, and below what was already inserted there.
    pub fn insert(&mut self, line: usize, texts: impl IntoIterator<Item = String>) {
        self.inserted.entry(line).or_default().extend(texts);
    }

    /// The same, with an empty line on each side that lacks one.
    pub fn insert_apart(&mut self, line: usize, texts: Vec<String>, focus: usize) {
        let needs_gap = |neighbour: Option<usize>| neighbour.is_some_and(|line| !self.page.is_empty_line(line));
        let above = needs_gap(self.kept_above(line));
        let below = needs_gap(self.kept_from(line));
        if above {
            self.insert(line, [String::new()]);
        }
        self.focus_on_next(line, focus);
        self.insert(line, texts);
        if below {
            self.insert(line, [String::new()]);
        }
    }

    /// Selects a line of those that will next be inserted above `line`, or else `line` itself.
    pub fn focus_on_next(&mut self, line: usize, offset: usize) {
        self.focus = Some((line, self.inserted.get(&line).map_or(0, Vec::len) + offset));
    }

    pub fn remove(&mut self, line: usize) {
        self.remove_run(line..line + 1);
    }

    pub fn remove_run(&mut self, mut run: Range<usize>) {
        // It swallows each gap that it touches.
        while let Some((&start, &end)) = self.gaps.range(..=run.end).next_back()
            && end >= run.start
        {
            self.gaps.remove(&start);
            run = start.min(run.start)..end.max(run.end);
        }
        self.gaps.insert(run.start, run.end);
    }

    /// Takes out the empty line that removing the paragraph at `line` has left over.
    pub fn close_gap(&mut self, line: usize) {
        let is_empty = |line: Option<usize>| line.is_none_or(|line| self.page.is_empty_line(line));
        let above = self.kept_above(line);
        let below = self.kept_from(line);
        if is_empty(above)
            && is_empty(below)
            && let Some(spare) = below.or(above)
        {
            self.remove(spare);
        }
    }

    pub fn is_removed(&self, line: usize) -> bool {
        self.gap_around(line).is_some()
    }

    fn gap_around(&self, line: usize) -> Option<Range<usize>> {
        let (&start, &end) = self.gaps.range(..=line).next_back()?;
        if line < end { Some(start..end) } else { None }
    }

    fn kept_above(&self, line: usize) -> Option<usize> {
        let above = line.checked_sub(1)?;
        match self.gap_around(above) {
            Some(gap) => gap.start.checked_sub(1),
            None => Some(above),
        }
    }

    fn kept_from(&self, line: usize) -> Option<usize> {
        let kept = self.gap_around(line).map_or(line, |gap| gap.end);
        if kept < self.page.line_count() { Some(kept) } else { None }
    }

    /// The line to select, as it is numbered afterwards.
    fn focus(&self) -> Option<usize> {
        let (line, offset) = self.focus?;
        let inserted: usize = self.inserted.range(..line).map(|(_, texts)| texts.len()).sum();
        let removed: usize = self.gaps.range(..line).map(|(&start, &end)| end.min(line) - start).sum();
        Some(line + offset + inserted - removed)
    }

    /// Within a line that is kept.
    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.replacements.push(Edit::at(span, text));
    }

    pub fn finish(self) -> Change {
        let page = self.page;
        let source = self.page.source();
        let end = line_end(source);
        let count = page.line_count();
        let focus_is_clause = self.focus_is_clause;
        let is_unended = count > 0 && !source.ends_with(['\r', '\n']) && !self.is_removed(count - 1);
        let focus = self.focus();
        let mut pieces = Vec::from_iter(self.gaps.iter().map(|(&start, &end)| (start..end, String::new())));
        for (&line, texts) in &self.inserted {
            let ended = |text: &String| {
                if line == count && is_unended { format!("{end}{text}") } else { format!("{text}{end}") }
            };
            pieces.push((line..line, texts.iter().map(ended).collect()));
        }
        pieces.sort_by_key(|(lines, _)| lines.start);
        let mut edits: Vec<Edit> = Vec::new();
        for (lines, text) in pieces {
            let range = page.start(lines.start)..page.start(lines.end);
            match edits.last_mut() {
                Some(last) if last.range.end >= range.start => {
                    last.range.end = last.range.end.max(range.end);
                    last.text += &text;
                }
                _ => edits.push(Edit { file: page.file, range, text }),
            }
        }
        // What is added to the end of an unended last line comes before the lines that follow it.
        let (mut all, mut others): (Vec<_>, Vec<_>) =
            self.replacements.into_iter().partition(|edit| edit.range.start == source.len());
        all.append(&mut edits);
        all.append(&mut others);
        Change { edits: all, focus, focus_is_clause, ..Change::default() }
    }
}
