//! Each of the client's questions, put to `fastloop-analysis`.

use crate::positions;
use crate::workspace::Workspace;
use fastloop_analysis::{self as ide, Completion, CompletionKind, ItemKind};
use fastloop_compiler::{Compiled, Symbol};
use fastloop_syntax::{Block, FileId, SourceFile, Sources, Span};
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionResponse, DocumentSymbol, DocumentSymbolResponse,
    GotoDefinitionResponse, Hover, HoverContents, InsertTextFormat, Location, MarkupContent, MarkupKind,
    PrepareRenameResponse, SymbolKind, TextDocumentPositionParams as Cursor, TextEdit, Url, WorkspaceEdit,
};
use std::collections::HashMap;
use std::sync::Arc;

fn range_of(game: &Compiled, span: Span) -> lsp_types::Range {
    positions::range(game.sources.file(span.file), span.range())
}

impl Workspace {
    fn place(&mut self, cursor: &Cursor) -> Option<(Arc<Compiled>, FileId, usize)> {
        let (game, file) = self.game(&cursor.text_document.uri)?;
        let offset = positions::offset(game.sources.file(file), cursor.position);
        Some((game, file, offset))
    }

    fn symbol(&mut self, cursor: &Cursor) -> Option<(Arc<Compiled>, Span, Symbol)> {
        let (game, file, offset) = self.place(cursor)?;
        ide::symbol_at(&game, file, offset).map(|(span, symbol)| (game, span, symbol))
    }

    fn locate(&self, game: &Compiled, spans: impl IntoIterator<Item = Span>) -> Vec<Location> {
        let uris: Vec<_> = game.sources.files.iter().map(|file| self.uri_of(&file.path)).collect();
        let locate = |span: Span| Some(Location::new(uris[span.file.index()].clone()?, range_of(game, span)));
        spans.into_iter().filter_map(locate).collect()
    }

    pub fn complete(&mut self, cursor: &Cursor) -> Option<CompletionResponse> {
        let (game, file, offset) = self.place(cursor)?;
        let found = ide::complete(&game, file, offset).into_iter().enumerate();
        let items = found.map(|(rank, it)| completion_item(it, rank, game.sources.file(file), self.takes_snippets));
        // Names are several words long, so the client cannot narrow the list by itself.
        Some(CompletionList { is_incomplete: true, items: items.collect() }.into())
    }

    pub fn hover(&mut self, cursor: &Cursor) -> Option<Hover> {
        let (game, file, offset) = self.place(cursor)?;
        let about = ide::hover(&game, file, offset)?;
        // Plain, since the names in it are the user's own text.
        let words = MarkupContent { kind: MarkupKind::PlainText, value: format!("{}\n\n{}", about.title, about.text) };
        Some(Hover { contents: HoverContents::Markup(words), range: Some(range_of(&game, about.span)) })
    }

    pub fn definition(&mut self, cursor: &Cursor) -> Option<GotoDefinitionResponse> {
        let (game, _, symbol) = self.symbol(cursor)?;
        Some(self.locate(&game, ide::definition(&game, symbol)).into())
    }

    pub fn references(&mut self, cursor: &Cursor, with_declaration: bool) -> Option<Vec<Location>> {
        let (game, _, symbol) = self.symbol(cursor)?;
        let left_out = if with_declaration { Vec::new() } else { ide::definition(&game, symbol) };
        Some(self.locate(&game, ide::references(&game, symbol).into_iter().filter(|span| !left_out.contains(span))))
    }

    pub fn name_at(&mut self, cursor: &Cursor) -> Option<PrepareRenameResponse> {
        let (game, span, symbol) = self.symbol(cursor)?;
        let placeholder = ide::name_of(&game.symbols, symbol)?.text.clone();
        Some(PrepareRenameResponse::RangeWithPlaceholder { range: range_of(&game, span), placeholder })
    }

    pub fn rename(&mut self, cursor: &Cursor, new_name: &str) -> Result<WorkspaceEdit, String> {
        let (game, _, symbol) = self.symbol(cursor).ok_or("Put the cursor on a name that the game declares.")?;
        let edits = ide::rename(&game, &self.files(), symbol, new_name)?;
        let mut changes: HashMap<Url, Vec<TextEdit>> = HashMap::new();
        for (place, edit) in self.locate(&game, edits.iter().map(|edit| edit.span)).into_iter().zip(&edits) {
            changes.entry(place.uri).or_default().push(TextEdit::new(place.range, edit.text.clone()));
        }
        Ok(WorkspaceEdit::new(changes))
    }

    pub fn outline(&mut self, uri: &Url) -> Option<DocumentSymbolResponse> {
        let (game, file) = self.game(uri)?;
        Some(symbols(&game, ide::outline(&game, file)).into())
    }

    pub fn format(&mut self, uri: &Url) -> Option<Vec<TextEdit>> {
        let new = match self.game(uri) {
            Some((game, file)) => Some(ide::format_file(&game, file)),
            None => ide::format_path(self.path(uri)?, &self.files()).ok()?,
        };
        let mut sources = Sources::default();
        let old = sources.add("", self.text(uri)?.to_owned());
        let old = sources.file(old);
        let edit = |new| TextEdit::new(positions::range(old, 0..old.text.len()), new);
        Some(new.filter(|new| *new != old.text).map(edit).into_iter().collect())
    }
}

fn completion_item(completion: Completion, rank: usize, file: &SourceFile, takes_snippets: bool) -> CompletionItem {
    let is_snippet = takes_snippets && !completion.placeholders.is_empty();
    let text = if is_snippet { snippet(&completion) } else { completion.text.clone() };
    CompletionItem {
        kind: Some(match completion.kind {
            CompletionKind::Phrase | CompletionKind::Declaration => CompletionItemKind::SNIPPET,
            CompletionKind::Keyword => CompletionItemKind::KEYWORD,
            CompletionKind::Name => CompletionItemKind::CLASS,
            CompletionKind::Value => CompletionItemKind::VARIABLE,
            CompletionKind::BuiltIn => CompletionItemKind::FUNCTION,
            CompletionKind::Control => CompletionItemKind::ENUM_MEMBER,
        }),
        detail: Some(completion.help).filter(|help| !help.is_empty()),
        sort_text: Some(format!("{rank:05}")),
        filter_text: Some(format!("{}{}", &file.text[completion.replace.clone()], completion.text)),
        insert_text_format: is_snippet.then_some(InsertTextFormat::SNIPPET),
        text_edit: Some(TextEdit::new(positions::range(file, completion.replace), text).into()),
        label: completion.text,
        ..Default::default()
    }
}

fn snippet(completion: &Completion) -> String {
    let plain = |text: &str| text.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}");
    let (mut snippet, mut done) = (String::new(), 0);
    for (range, number) in completion.placeholders.iter().zip(1..) {
        let (before, inside) = (&completion.text[done..range.start], &completion.text[range.clone()]);
        snippet += &format!("{}${{{number}:{}}}", plain(before), plain(inside));
        done = range.end;
    }
    snippet + &plain(&completion.text[done..])
}

#[allow(deprecated, reason = "the protocol's type has a field that is no longer used")]
fn symbols(game: &Compiled, items: Vec<ide::Item>) -> Vec<DocumentSymbol> {
    let symbol = |item: ide::Item| DocumentSymbol {
        kind: match item.kind {
            ItemKind::Block(Block::Group) => SymbolKind::NAMESPACE,
            ItemKind::Block(Block::Family) => SymbolKind::INTERFACE,
            ItemKind::Block(Block::Level) => SymbolKind::MODULE,
            ItemKind::Block(_) => SymbolKind::CLASS,
            ItemKind::Global => SymbolKind::VARIABLE,
            ItemKind::Value => SymbolKind::FIELD,
            ItemKind::Event => SymbolKind::EVENT,
        },
        // The protocol forbids an empty name.
        name: if item.name.trim().is_empty() { "…".into() } else { item.name },
        range: range_of(game, item.span),
        selection_range: range_of(game, item.head),
        children: Some(symbols(game, item.children)),
        detail: None,
        tags: None,
        deprecated: None,
    };
    items.into_iter().map(symbol).collect()
}
