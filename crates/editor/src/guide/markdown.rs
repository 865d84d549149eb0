//! A page of Markdown, as the few kinds of block that the manual uses.

use fastloop_host::{Files, read_text};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::path::Path;

pub enum Block {
    /// With its level, from 1.
    Heading(u8, String),
    Paragraph(Vec<Run>),
    /// With its bullet or its number.
    Item(String, Vec<Run>),
    Code(String),
    /// The first row is its head.
    Table(Vec<Vec<Vec<Run>>>),
    Picture {
        written: String,
        words: String,
    },
}

/// Words in one style.
#[derive(Clone, Default)]
pub struct Run {
    pub text: String,
    pub is_code: bool,
    pub is_strong: bool,
    pub is_slanted: bool,
    pub link: Option<String>,
}

pub fn plain(runs: &[Run]) -> String {
    runs.iter().map(|run| &*run.text).collect()
}

impl Block {
    pub fn words(&self) -> String {
        match self {
            Block::Heading(_, words) | Block::Code(words) | Block::Picture { words, .. } => words.clone(),
            Block::Paragraph(runs) | Block::Item(_, runs) => plain(runs),
            Block::Table(rows) => Vec::from_iter(rows.iter().flatten().map(|cell| plain(cell))).join(" "),
        }
    }
}

/// A page that is not there has no blocks.
pub fn read(files: &dyn Files, path: &Path) -> Vec<Block> {
    let text = read_text(files, path, u64::MAX).unwrap_or_default();
    let mut reader = Reader::default();
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
        reader.hear(event);
    }
    reader.blocks
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    runs: Vec<Run>,
    style: Run,
    /// For each list that is open, the number of its next item if it has numbers.
    lists: Vec<Option<u64>>,
    marker: Option<String>,
    rows: Vec<Vec<Vec<Run>>>,
    picture: String,
}

impl Reader {
    fn hear(&mut self, event: Event<'_>) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) => self.add(&text, false),
            Event::Code(text) => self.add(&text, true),
            Event::SoftBreak => self.add(" ", false),
            Event::HardBreak => self.add("\n", false),
            Event::InlineHtml(tag) if &*tag == "<br>" => self.add("\n", false),
            _ => {}
        }
    }

    fn add(&mut self, text: &str, is_code: bool) {
        self.runs.push(Run { text: text.into(), is_code, ..self.style.clone() });
    }

    fn take_words(&mut self) -> String {
        plain(&std::mem::take(&mut self.runs))
    }

    fn end_paragraph(&mut self) {
        let runs = std::mem::take(&mut self.runs);
        if plain(&runs).trim().is_empty() {
            return;
        }
        self.blocks.push(match self.marker.take() {
            Some(marker) => Block::Item(marker, runs),
            None => Block::Paragraph(runs),
        });
    }

    fn start(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::Strong => self.style.is_strong = true,
            Tag::Emphasis => self.style.is_slanted = true,
            Tag::Link { dest_url, .. } => self.style.link = Some(dest_url.into_string()),
            Tag::Image { dest_url, .. } if self.rows.is_empty() => {
                self.end_paragraph();
                self.picture = dest_url.into_string();
            }
            Tag::List(first) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Tag::Item => {
                self.marker = Some(match self.lists.last_mut() {
                    Some(Some(next)) => format!("{}.", std::mem::replace(next, *next + 1)),
                    _ => "•".to_owned(),
                });
            }
            Tag::CodeBlock(_) => self.end_paragraph(),
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.style.is_strong = false,
            TagEnd::Emphasis => self.style.is_slanted = false,
            TagEnd::Link => self.style.link = None,
            TagEnd::Paragraph | TagEnd::Item => self.end_paragraph(),
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::Image if self.rows.is_empty() => {
                let words = self.take_words();
                self.blocks.push(Block::Picture { written: std::mem::take(&mut self.picture), words });
            }
            TagEnd::Heading(level) => {
                let words = self.take_words();
                self.blocks.push(Block::Heading(level as u8, words));
            }
            TagEnd::CodeBlock => {
                let code = self.take_words();
                self.blocks.push(Block::Code(code.trim_end().into()));
            }
            TagEnd::TableCell => {
                let row = self.rows.last_mut().expect("a cell is in a row");
                row.push(std::mem::take(&mut self.runs));
            }
            TagEnd::Table => self.blocks.push(Block::Table(std::mem::take(&mut self.rows))),
            _ => {}
        }
    }
}
