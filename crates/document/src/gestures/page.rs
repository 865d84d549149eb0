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
            lines: BTreeMap::new(),
            gaps: BTreeMap::new(),
            replacements: Vec::new(),
            focus: None,
            focus_is_clause: false,
        }
    }
}

#[derive(Default)]
struct LinePlan {
    above: Vec<String>,
    removed: bool,
}

pub struct Plan<'a> {
    page: &'a Page,
    lines: BTreeMap<usize, LinePlan>,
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
        self.lines.entry(line).or_default().above.extend(texts);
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
        self.focus = Some((line, self.lines.get(&line).map_or(0, |plan| plan.above.len()) + offset));
    }

    pub fn remove(&mut self, line: usize) {
        if std::mem::replace(&mut self.lines.entry(line).or_default().removed, true) {
            return;
        }
        let start = self.kept_above(line).map_or(0, |kept| kept + 1);
        let end = self.gaps.remove(&(line + 1)).unwrap_or(line + 1);
        self.gaps.insert(start, end);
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
        self.lines.get(&line).is_some_and(|plan| plan.removed)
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
        let mut focus = line + offset;
        for (_, earlier) in self.lines.range(..line) {
            focus = focus + earlier.above.len() - usize::from(earlier.removed);
        }
        Some(focus)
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
        let mut edits: Vec<Edit> = Vec::new();
        for (&line, plan) in &self.lines {
            let ended = |text: &String| {
                if line == count && is_unended { format!("{end}{text}") } else { format!("{text}{end}") }
            };
            let range = page.start(line)..page.start(line + usize::from(plan.removed));
            let text: String = plan.above.iter().map(ended).collect();
            match edits.last_mut() {
                Some(last) if last.range.end == range.start => {
                    last.range.end = range.end;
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
