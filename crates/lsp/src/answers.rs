//! The client's questions about one game, put to `fastloop-analysis`.

use crate::documents::Documents;
use crate::positions::Positions;
use fastloop_analysis::{Analysis, Completion, CompletionKind, Item, ItemKind};
use fastloop_compiler::{Compiled, Symbol};
use fastloop_syntax::{Block, FileId, SourceFile, Span};
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionResponse, DocumentSymbol, DocumentSymbolResponse,
    GotoDefinitionResponse, Hover, HoverContents, InsertTextFormat, Location, MarkupContent, MarkupKind,
    PrepareRenameResponse, SymbolKind, TextDocumentPositionParams as Cursor, TextEdit, Url,
};
use std::collections::BTreeSet;
use std::sync::Arc;

/// `span` is in an open file.
fn range_of(game: &Compiled, span: Span) -> lsp_types::Range {
    Positions::in_open(game.sources.file(span.file)).range(span.range())
}

pub fn place(documents: &mut Documents<'_>, cursor: &Cursor) -> Option<(Arc<Compiled>, FileId, usize)> {
    let (game, file) = documents.game(&cursor.text_document.uri)?;
    let offset = Positions::in_open(game.sources.file(file)).offset(cursor.position);
    Some((game, file, offset))
}

pub fn symbol_at(documents: &mut Documents<'_>, cursor: &Cursor) -> Option<(Arc<Compiled>, Span, Symbol)> {
    let (game, file, offset) = place(documents, cursor)?;
    let (span, symbol) = Analysis::of(&game).symbol_at(file, offset)?;
    Some((game, span, symbol))
}

fn locate(documents: &Documents<'_>, game: &Compiled, spans: &[Span]) -> Vec<Location> {
    let files = Vec::from_iter(game.sources.files.iter().map(|source| documents.known(source)));
    let locate = |span: &Span| {
        let known = files[span.file.index()].as_ref()?;
        Some(Location::new(known.uri.clone(), known.positions.range(span.range())))
    };
    spans.iter().filter_map(locate).collect()
}

pub fn complete(documents: &mut Documents<'_>, cursor: &Cursor, takes_snippets: bool) -> Option<CompletionResponse> {
    let (game, file, offset) = place(documents, cursor)?;
    let found = Analysis::of(&game).complete(file, offset).into_iter().enumerate();
    let items = found.map(|(rank, it)| completion_item(it, rank, game.sources.file(file), takes_snippets));
    // Names are several words long, so the client cannot narrow the list by itself.
    Some(CompletionList { is_incomplete: true, items: items.collect() }.into())
}

pub fn hover(documents: &mut Documents<'_>, cursor: &Cursor) -> Option<Hover> {
    let (game, file, offset) = place(documents, cursor)?;
    let about = Analysis::of(&game).hover(file, offset)?;
    // Plain, since the names in it are the user's own text.
    let words = MarkupContent { kind: MarkupKind::PlainText, value: format!("{}\n\n{}", about.title, about.text) };
    Some(Hover { contents: HoverContents::Markup(words), range: Some(range_of(&game, about.span)) })
}

pub fn definition(documents: &mut Documents<'_>, cursor: &Cursor) -> Option<GotoDefinitionResponse> {
    let (game, file, offset) = place(documents, cursor)?;
    let analysis = Analysis::of(&game);
    let spans = match analysis.symbol_at(file, offset) {
        Some((_, symbol)) => analysis.definition(symbol),
        None => vec![analysis.heading_at(file, offset)?],
    };
    Some(locate(documents, &game, &spans).into())
}

pub fn references(documents: &mut Documents<'_>, cursor: &Cursor, with_declaration: bool) -> Option<Vec<Location>> {
    let (game, _, symbol) = symbol_at(documents, cursor)?;
    let mut spans = Analysis::of(&game).references(symbol);
    if !with_declaration {
        let declared = BTreeSet::from_iter(Analysis::of(&game).definition(symbol));
        spans.retain(|span| !declared.contains(span));
    }
    Some(locate(documents, &game, &spans))
}

pub fn name_at(documents: &mut Documents<'_>, cursor: &Cursor) -> Option<PrepareRenameResponse> {
    let (game, file, offset) = place(documents, cursor)?;
    let analysis = Analysis::of(&game);
    let (span, placeholder) = match analysis.symbol_at(file, offset) {
        Some((span, symbol)) => (span, analysis.name_of(symbol)?.text.clone()),
        None => {
            let (span, phrase) = analysis.phrase_at(file, offset)?;
            (span, game.sources.text(game.symbols.phrases.get(phrase).span()).str.to_owned())
        }
    };
    Some(PrepareRenameResponse::RangeWithPlaceholder { range: range_of(&game, span), placeholder })
}

pub fn outline(documents: &mut Documents<'_>, uri: &Url) -> Option<DocumentSymbolResponse> {
    let (game, file) = documents.game(uri)?;
    Some(symbols(&game, Analysis::of(&game).outline(file)).into())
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
        detail: if completion.help.is_empty() { None } else { Some(completion.help) },
        sort_text: Some(format!("{rank:05}")),
        filter_text: Some(format!("{}{}", &file.text[completion.replace.clone()], completion.text)),
        insert_text_format: is_snippet.then_some(InsertTextFormat::SNIPPET),
        text_edit: Some(TextEdit::new(Positions::in_open(file).range(completion.replace), text).into()),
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
fn symbols(game: &Compiled, items: Vec<Item>) -> Vec<DocumentSymbol> {
    let symbol = |item: Item| DocumentSymbol {
        kind: match item.kind {
            ItemKind::Block(Block::Group) => SymbolKind::NAMESPACE,
            ItemKind::Block(Block::Family) => SymbolKind::INTERFACE,
            ItemKind::Block(Block::Condition | Block::Action) => SymbolKind::FUNCTION,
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
