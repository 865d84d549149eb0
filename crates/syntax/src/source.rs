//! Files, places in them, and pieces of text that remember where they came from.

use crate::Shift;
use index_vec::IndexVec;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) const QUOTE_MARKS: [char; 4] = ['"', '“', '”', '„'];

index_vec::define_index_type! {
    /// A file's place in its [`Sources`].
    pub struct FileId = u32;
    DEFAULT = FileId::MAIN;
}

impl FileId {
    /// The file that was opened, which may include others.
    pub const MAIN: FileId = FileId::from_raw_unchecked(0);
}

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}

/// A slice of a file, with its place.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    pub str: &'a str,
    pub span: Span,
}

impl<'a> Text<'a> {
    pub fn whole(file: FileId, str: &'a str) -> Self {
        Text { str, span: Span { file, start: 0, end: str.len() as u32 } }
    }

    /// A text that stands by itself, such as a watch.
    pub fn lone(str: &'a str) -> Self {
        Text::whole(FileId::MAIN, str)
    }

    /// By offsets within this text.
    #[inline]
    pub fn slice(self, range: Range<usize>) -> Self {
        let (start, end) = (self.span.start + range.start as u32, self.span.start + range.end as u32);
        Text { str: &self.str[range], span: Span { start, end, ..self.span } }
    }

    /// By a span of the file that lies within this text.
    #[inline]
    pub fn part(self, span: Span) -> Self {
        self.slice((span.start - self.span.start) as usize..(span.end - self.span.start) as usize)
    }

    /// All that follows `span`.
    #[inline]
    pub fn after(self, span: Span) -> Self {
        self.part(Span { start: span.end, ..self.span })
    }

    #[inline]
    pub fn trim(self) -> Self {
        let rest = self.str.trim_ascii_start();
        let start = self.str.len() - rest.len();
        let text = self.slice(start..start + rest.trim_ascii_end().len());
        let ends = [text.str.as_bytes().first(), text.str.as_bytes().last()];
        if ends.into_iter().flatten().all(u8::is_ascii_graphic) { text } else { text.trim_any_space() }
    }

    fn trim_any_space(self) -> Self {
        let start = self.str.len() - self.str.trim_start_matches(is_space).len();
        self.slice(start..start.max(self.str.trim_end_matches(is_space).len()))
    }

    /// The lines without their ends, which may be LF, CRLF or a lone CR.
    pub fn lines(self) -> impl Iterator<Item = Text<'a>> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let rest = self.str.get(start..).filter(|rest| !rest.is_empty())?;
            let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
            let line = self.slice(start..start + length);
            start += length + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
            Some(line)
        })
    }
}

pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}')
}

/// A name or a piece of text as it reads without its quotes or backticks. The span includes them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

impl Name {
    /// Reads a quoted, backticked or bare token.
    pub fn read(token: Text<'_>) -> Name {
        let mut name = Name { text: String::new(), span: token.span };
        name.take_text(token.str);
        name
    }

    /// Whether it is the word `self`, with no quotes or backticks.
    pub fn is_self(&self) -> bool {
        self.text.eq_ignore_ascii_case("self") && (self.span.end - self.span.start) as usize == self.text.len()
    }

    /// Reads the token that `shift` leads to, which lies within `line`, into the memory that this has already.
    pub(crate) fn reread(&mut self, line: Text<'_>, shift: Shift) {
        shift.apply(&mut self.span);
        self.text.clear();
        self.take_text(line.part(self.span).str);
    }

    fn take_text(&mut self, token: &str) {
        let Some(opened) = token.strip_prefix(QUOTE_MARKS) else {
            self.text.push_str(token.trim_matches('`'));
            return;
        };
        let mut characters = opened.chars();
        characters.next_back();
        if characters.as_str().bytes().all(|byte| byte.is_ascii() && byte != b'"') {
            self.text.push_str(characters.as_str());
            return;
        }
        while let Some(character) = characters.next() {
            if QUOTE_MARKS.contains(&character) {
                // Inside a text, a quote is written twice.
                characters.next();
                self.text.push('"');
            } else if matches!(character, '\u{A0}' | '\u{202F}') {
                self.text.push(' ');
            } else {
                self.text.push(character);
            }
        }
    }
}

/// Writes text as a literal that reads back the same.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace(QUOTE_MARKS, "\"\""))
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    line_starts: Vec<u32>,
}

impl SourceFile {
    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// As [`Text::lines`] gives them, with no search for their ends.
    pub fn lines(&self, file: FileId) -> impl Iterator<Item = Text<'_>> {
        let whole = Text::whole(file, &self.text);
        let ends = self.line_starts.iter().skip(1).map(|&next| next as usize).chain([self.text.len()]);
        self.line_starts.iter().zip(ends).map(move |(&start, end)| {
            let line = &whole.str[start as usize..end];
            let line = line.strip_suffix('\n').unwrap_or(line);
            let line = line.strip_suffix('\r').unwrap_or(line);
            whole.slice(start as usize..start as usize + line.len())
        })
    }

    /// The line that holds a byte, counted from 1.
    pub fn line_number(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset).max(1) as u32
    }

    /// The bytes of a line counted from 1, without its end or a byte order mark.
    pub fn line_range(&self, line: u32) -> Range<usize> {
        let start_of = |index: usize| self.line_starts.get(index).map_or(self.text.len(), |&at| at as usize);
        let (start, end) = (start_of((line as usize).saturating_sub(1)), start_of(line as usize));
        let end = start + self.text[start..end].trim_end_matches(['\r', '\n']).len();
        end - self.text[start..end].trim_start_matches('\u{FEFF}').len()..end
    }

    /// Line and column of a byte, from 1, with the column in characters.
    pub fn position(&self, offset: u32) -> (u32, u32) {
        let line = self.line_number(offset);
        let before = self.text.get(self.line_range(line).start..offset as usize).unwrap_or("");
        (line, before.chars().count() as u32 + 1)
    }
}

/// The files that spans point into.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub files: IndexVec<FileId, Arc<SourceFile>>,
}

impl Sources {
    pub fn add(&mut self, path: impl Into<PathBuf>, text: String) -> FileId {
        let line_starts = Text::lone(&text).lines().map(|line| line.span.start).collect();
        self.files.push(SourceFile { path: path.into(), text, line_starts }.into())
    }

    pub fn main(&self) -> &SourceFile {
        self.file(FileId::MAIN)
    }

    #[inline]
    pub fn file(&self, file: FileId) -> &SourceFile {
        &self.files[file]
    }

    #[inline]
    pub fn whole(&self, file: FileId) -> Text<'_> {
        Text::whole(file, &self.file(file).text)
    }

    #[inline]
    pub fn text(&self, span: Span) -> Text<'_> {
        self.whole(span.file).part(span)
    }

    pub fn line_number(&self, span: Span) -> u32 {
        self.file(span.file).line_number(span.start)
    }

    /// `path:line`.
    pub fn locate(&self, span: Span) -> String {
        format!("{}:{}", self.file(span.file).path.display(), self.line_number(span))
    }
}
