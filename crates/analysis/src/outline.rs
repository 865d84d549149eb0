//! One file as a tree of its blocks, values and events.

use fastloop_compiler::{Compiled, EventId, Home};
use fastloop_syntax::{Block, Declaration, FileId, LineKind, MAX_NESTING, Name, Span};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// For an event: the first line of its title, or else its first condition.
    pub name: String,
    pub kind: ItemKind,
    /// From its first line to its last.
    pub span: Span,
    /// Its name, or its first condition.
    pub head: Span,
    pub children: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Block(Block),
    Global,
    Value,
    Event,
}

pub fn of_file(game: &Compiled, file: FileId) -> Vec<Item> {
    let events = &game.outline;
    let starts: FxHashMap<_, _> = events
        .roots
        .iter()
        .chain(events.bodies.iter().flatten())
        .map(|&id| (events.clause(events.event(id).conditions.start).span, id))
        .collect();
    let mut tree = Tree::default();
    for line in game.lines.iter().filter(|line| line.span.file == file) {
        let item = |name: &Name, kind| Item {
            name: name.text.clone(),
            kind,
            span: line.code,
            head: if name.text.is_empty() { line.code } else { name.span },
            children: Vec::new(),
        };
        match &line.kind {
            LineKind::Declaration(declaration) => match &**declaration {
                Declaration::Begin { block, name, .. } => tree.open(item(name, ItemKind::Block(*block))),
                Declaration::Extend { name, .. } => tree.open(item(name, ItemKind::Block(Block::Object))),
                Declaration::Group { name, .. } => tree.open(item(name, ItemKind::Block(Block::Group))),
                Declaration::Phrase(heading) => {
                    let name = Name { text: game.sources.text(heading.span).str.to_owned(), span: heading.span };
                    tree.open(item(&name, ItemKind::Block(Block::of_phrase(heading.role))));
                }
                Declaration::Global(global) | Declaration::SavedGlobal(global) | Declaration::Constant(global) => {
                    tree.add(item(&global.name, ItemKind::Global))
                }
                Declaration::Value(value) | Declaration::Timer(value) => tree.add(item(&value.name, ItemKind::Value)),
                Declaration::End(block) => tree.end(*block, line.code),
                _ => {}
            },
            LineKind::Clause(_) if let Some(&id) = starts.get(&line.code) => {
                if !matches!(events.event(id).home, Home::Phrase(_)) {
                    tree.close_body();
                }
                tree.add(event_item(game, id, line.code));
            }
            _ => {}
        }
    }
    while !tree.open.is_empty() {
        tree.close();
    }
    tree.top
}

fn event_item(game: &Compiled, id: EventId, first_line: Span) -> Item {
    let (outline, sources) = (&game.outline, &game.sources);
    let event = outline.event(id);
    let head = outline.clause(event.conditions.start).text;
    let mut titles = event.title.iter().map(|&title| sources.text(title).str.trim_start_matches('/').trim());
    let name = titles.find(|title| !title.is_empty()).unwrap_or(sources.text(head).str).to_owned();
    // An event may go on in an included file.
    let mut lines = outline.clauses[outline.clauses_under(id)].iter().rev().map(|clause| clause.span);
    let last_line = lines.find(|span| span.file == first_line.file).unwrap_or(first_line);
    Item { name, kind: ItemKind::Event, span: first_line.to(last_line), head, children: Vec::new() }
}

#[derive(Default)]
struct Tree {
    top: Vec<Item>,
    open: Vec<Item>,
}

impl Tree {
    fn add(&mut self, item: Item) {
        match self.open.last_mut() {
            Some(parent) => {
                parent.span.end = parent.span.end.max(item.span.end);
                parent.children.push(item);
            }
            None => self.top.push(item),
        }
    }

    fn open(&mut self, item: Item) {
        self.close_body();
        if self.open.len() > MAX_NESTING { self.add(item) } else { self.open.push(item) }
    }

    fn close(&mut self) {
        if let Some(item) = self.open.pop() {
            self.add(item);
        }
    }

    /// Only groups hold blocks and the game's events, so any other open block lacks its `end`.
    fn close_body(&mut self) {
        if self.open.last().is_some_and(|item| item.kind != ItemKind::Block(Block::Group)) {
            self.close();
        }
    }

    fn end(&mut self, block: Block, line: Span) {
        if block == Block::Group {
            self.close_body();
        }
        if let Some(item) = self.open.last_mut().filter(|item| item.kind == ItemKind::Block(block)) {
            item.span.end = item.span.end.max(line.end);
            self.close();
        }
    }
}
