//! What to say about the word under the pointer.

use crate::names::{definition, phrase_at, symbol_at};
use crate::words::{DeclarationParts, form_of, line_at, touches};
use crate::{Highlight, highlight};
use fastloop_compiler::vocabulary::{OwnPhrases, Phrase, built_in, recognise};
use fastloop_compiler::{Compiled, Symbol, Symbols, Thing, VariableId, VariableKind};
use fastloop_program::{SubjectId, Type};
use fastloop_syntax::{FileId, LineKind, Span, Text, checked_tokens, parse_line, quote, spell_name, tokens};

const MOST_LISTED: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Hover {
    /// What it is about.
    pub span: Span,
    /// One line of sheet: a declaration, or a phrase with placeholders.
    pub title: String,
    /// Plain sentences. Only a phrase's help has `code` in backticks.
    pub text: String,
}

pub fn at(game: &Compiled, file: FileId, offset: usize) -> Option<Hover> {
    let line = line_at(game, file, offset)?;
    if let Some((span, symbol)) = symbol_at(game, file, offset) {
        return about_symbol(game, span, symbol);
    }
    let parsed = parse_line(line, &mut Vec::new());
    if !touches(parsed.code, offset) {
        return None;
    }
    match parsed.kind {
        LineKind::Clause(clause) => {
            about_built_in(line, offset).or_else(|| about_own_words(game, line, offset)).or_else(|| {
                let text = line.part(clause.text);
                let tokens = checked_tokens(text).ok()?;
                Some(about_phrase(recognise(clause.role, text, &tokens, text.span, false).ok()?.phrase, text.span))
            })
        }
        _ => {
            let keyword = DeclarationParts::read(line)?.keyword;
            let form = form_of(&keyword).filter(|_| touches(keyword.span(), offset))?;
            Some(Hover { span: keyword.span(), title: form.example(), text: "How this line is written.".into() })
        }
    }
}

/// `self`, one of its bare properties, or else the sheet's own phrase that the clause uses.
fn about_own_words(game: &Compiled, line: Text<'_>, offset: usize) -> Option<Hover> {
    let file = line.span.file;
    let clause = game.outline.clauses.iter().find(|clause| clause.text.file == file && touches(clause.text, offset))?;
    if let Some(own) = game.outline.event(clause.event).own
        && let Some(word) = tokens(line).find(|token| token.is("self") && touches(token.span(), offset))
    {
        let text = format!("The one {} that these events are running for.", quote(&game.symbols.subject(own).name));
        return Some(Hover { span: word.span(), title: "self".into(), text });
    }
    for term in clause.lowered.iter().flat_map(|lowered| &lowered.terms) {
        if let Some(property) = term.built_in
            && term.instance().is_some()
            && touches(term.span, offset)
        {
            return Some(about_phrase(property, term.span));
        }
    }
    let (span, phrase) = phrase_at(game, file, offset)?;
    let phrase = game.symbols.phrases.get(phrase);
    let text = format!("{} {}", phrase.help, whereabouts(game, phrase.span()));
    Some(Hover { span, title: phrase.usage(), text: text.trim_start().to_owned() })
}

pub fn help_of(game: &Compiled, variable: VariableId) -> &str {
    let declared = game.symbols.variable(variable);
    if !matches!(declared.kind, VariableKind::Global | VariableKind::Value) {
        return "";
    }
    let span = declared.name.span;
    let Some(line) = line_at(game, span.file, span.start as usize).filter(|line| line.str.contains("//")) else {
        return "";
    };
    let comment = tokens(line).find(|token| token.kind == fastloop_syntax::TokenKind::Comment);
    comment.map_or("", |comment| comment.text.str.trim_start_matches('/').trim())
}

fn whereabouts(game: &Compiled, place: Span) -> String {
    let file_name = game.sources.file(place.file).path.file_name().unwrap_or_default().to_string_lossy();
    format!("From {file_name}, line {}.", game.sources.line_number(place))
}

fn about_phrase(phrase: &Phrase, span: Span) -> Hover {
    Hover { span, title: phrase.pattern().usage(true), text: phrase.help.into() }
}

fn about_built_in(line: Text<'_>, offset: usize) -> Option<Hover> {
    let names = highlight(line.str, &OwnPhrases::default()).into_iter().filter(|piece| piece.1 == Highlight::BuiltIn);
    let name = names.map(|piece| line.slice(piece.0)).find(|name| touches(name.span, offset))?;
    Some(about_phrase(built_in(name.str)?, name.span))
}

fn about_symbol(game: &Compiled, span: Span, symbol: Symbol) -> Option<Hover> {
    let symbols = &game.symbols;
    let place = *definition(game, symbol).first()?;
    let mut text = match symbol {
        Symbol::Thing(Thing::Subject(subject)) => about_subject(symbols, subject),
        Symbol::Variable(variable) => about_variable(symbols, variable),
        _ => String::new(),
    };
    let line = line_at(game, place.file, place.start as usize)?;
    text += &whereabouts(game, place);
    Some(Hover { span, title: line.trim().str.to_owned(), text })
}

fn about_subject(symbols: &Symbols, id: SubjectId) -> String {
    let subject = symbols.subject(id);
    let related = match symbols.as_object(id) {
        None => listed("Members", subject.members.iter().map(|&member| quote(&symbols.subject(member.into()).name))),
        Some(object) => {
            let holders =
                symbols.named_subjects().filter(|(other, holder)| *other != id && holder.members.contains(&object));
            listed("Families", holders.map(|(_, family)| quote(&family.name)))
        }
    };
    related + &listed("Values", subject.values.names().map(spell_name))
}

fn about_variable(symbols: &Symbols, id: VariableId) -> String {
    let variable = symbols.variable(id);
    if let Some(value) = symbols.constants.get(&id).filter(|value| value.kind() != Type::Text) {
        return format!("A constant: {value}.");
    }
    let kind = match variable.kind {
        VariableKind::Global if symbols.constants.contains_key(&id) => "A constant",
        VariableKind::Global => "A global",
        VariableKind::Parameter => "A parameter",
        VariableKind::Local => "A local",
        VariableKind::Result => "A result",
        VariableKind::Value => "An instance's value",
    };
    let holders = symbols
        .named_subjects()
        .map(|(_, subject)| subject)
        .filter(|subject| subject.values.get(&variable.name.text) == Some(id));
    let holders = listed("Held by", holders.map(|holder| quote(&holder.name)));
    format!("{kind} that holds {}. {holders}", type_in_words(variable.value_type))
}

pub(crate) fn type_in_words(value_type: Type) -> &'static str {
    match value_type {
        Type::Whole => "a whole number",
        Type::Decimal => "a decimal",
        Type::Text => "text",
    }
}

fn listed(heading: &str, mut items: impl Iterator<Item = String>) -> String {
    let mut shown = Vec::from_iter(items.by_ref().take(MOST_LISTED));
    let more = items.count();
    if more > 0 {
        shown.push(format!("and {more} more"));
    }
    if shown.is_empty() { String::new() } else { format!("{heading}: {}. ", shown.join(", ")) }
}
