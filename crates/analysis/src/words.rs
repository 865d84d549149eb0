//! Small readings of lines and tokens that several parts of this crate share.

use fastloop_compiler::Compiled;
use fastloop_compiler::vocabulary::{built_ins, phrases};
use fastloop_program::Control;
use fastloop_syntax::{
    Element, FORMS, FileId, Form, MAX_TOKENS, RESERVED_WORDS, Role, SlotKind, Span, Text, Token, TokenKind, tokens,
};
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::LazyLock;

/// The line that holds `offset`, without its end.
pub fn line_at(game: &Compiled, file: FileId, offset: usize) -> Option<Text<'_>> {
    let source = game.sources.files.get(file)?;
    let (before, after) = source.text.split_at_checked(offset)?;
    let start = before.rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let end = offset + after.find(['\n', '\r']).unwrap_or(after.len());
    Some(game.sources.whole(file).slice(start..end))
}

/// Each line that has an error, once.
pub fn faulty_lines(game: &Compiled) -> impl Iterator<Item = Text<'_>> {
    let errors = game.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let mut lines = Vec::from_iter(errors.map(|error| (error.span.file, game.sources.line_number(error.span))));
    lines.dedup();
    lines.into_iter().map(|(file, line)| game.sources.whole(file).slice(game.sources.file(file).line_range(line)))
}

/// The rest of each comment that an import has left in the place of a line.
pub fn marks(game: &Compiled) -> impl Iterator<Item = Text<'_>> {
    const START: &str = "// NOT IMPORTED (";
    let sheet = game.sources.whole(FileId::MAIN);
    sheet.str.match_indices(START).map(move |(at, _)| {
        let first = at + START.len();
        sheet.slice(first..sheet.str[first..].find(['\n', '\r']).map_or(sheet.str.len(), |length| first + length))
    })
}

/// Whether an `include` has failed, so that any name may be declared or used unseen.
pub fn lacks_a_sheet(game: &Compiled) -> bool {
    faulty_lines(game).any(|line| tokens(line).next().is_some_and(|first| first.is("include")))
}

/// Whether a phrase, a built-in or a declaration has this word, which is in lower case, in any of its spellings.
pub fn is_of_the_language(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<String>> = LazyLock::new(|| {
        let mut spellings = Vec::from(RESERVED_WORDS);
        for example in FORMS.iter().flat_map(|form| form.examples) {
            let words = tokens(Text::lone(example)).filter(|token| token.kind == TokenKind::Word);
            spellings.extend(words.map(|word| word.text.str));
        }
        spellings.extend(Control::names());
        spellings.push("self");
        for phrase in phrases(Role::Condition).iter().chain(phrases(Role::Action)).chain(built_ins()) {
            for pattern in phrase.patterns() {
                for element in &pattern.elements {
                    if let Element::Word(words) = element {
                        spellings.extend(words.iter().map(|word| &**word));
                    }
                }
                let choices = pattern.slots.iter().filter(|slot| slot.kind == SlotKind::Choice);
                spellings.extend(choices.map(|slot| &*slot.label));
            }
        }
        let mut words = FxHashSet::default();
        for spelling in spellings {
            words.extend(spelling.split(|letter: char| !letter.is_alphanumeric()).map(str::to_lowercase));
        }
        words
    });
    WORDS.contains(word)
}

/// A cursor at either end of a span is on it.
pub fn touches(span: Span, offset: usize) -> bool {
    (span.start as usize..=span.end as usize).contains(&offset)
}

/// No more than a line may hold, and without the comment.
pub fn code_tokens(text: Text<'_>) -> Vec<Token<'_>> {
    tokens(text).filter(|token| token.kind != TokenKind::Comment).take(MAX_TOKENS).collect()
}

/// `tokens` are not empty.
pub fn span_of(tokens: &[Token<'_>]) -> Span {
    tokens[0].span().to(tokens[tokens.len() - 1].span())
}

pub fn is_bare_word(token: &Token<'_>) -> bool {
    token.kind == TokenKind::Word && !token.is_reserved()
}

/// The stretches of `tokens` that could each be one bare name.
pub fn bare_runs(tokens: &[Token<'_>]) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for at in (0..tokens.len()).filter(|&at| is_bare_word(&tokens[at])) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

pub fn form_of(keyword: &Token<'_>) -> Option<&'static Form> {
    FORMS.iter().find(|form| keyword.is(form.keyword) || form.keyword == "colour" && keyword.is("color"))
}

/// A declaration in its parts. After `key`, `ink` and `terrain` comes any one character, which is no token.
pub struct DeclarationParts<'a> {
    pub keyword: Token<'a>,
    pub character: Option<Text<'a>>,
    pub rest: Text<'a>,
}

impl<'a> DeclarationParts<'a> {
    pub fn read(line: Text<'a>) -> Option<Self> {
        let keyword = tokens(line).next().filter(|token| token.kind == TokenKind::Word)?;
        let rest = line.after(keyword.span());
        if (keyword.is("key") || keyword.is("ink") || keyword.is("terrain"))
            && let Some(first) = rest.trim().str.chars().next()
        {
            let character = rest.trim().slice(0..first.len_utf8());
            return Some(DeclarationParts { keyword, character: Some(character), rest: rest.after(character.span) });
        }
        Some(DeclarationParts { keyword, character: None, rest })
    }

    /// Where the names of values begin among the tokens of [`Self::rest`].
    pub fn names_from(&self, rest: &[Token<'_>]) -> usize {
        if ["global", "constant", "value", "timer"].iter().any(|word| self.keyword.is(word)) {
            0
        } else if self.keyword.is("saved") && rest.first().is_some_and(|first| first.is("global")) {
            1
        } else {
            let is_of_items = ["list", "grid", "saved"].iter().any(|word| self.keyword.is(word));
            rest.iter()
                .position(|token| token.is(if is_of_items { "=" } else { "with" }))
                .map_or(rest.len(), |at| at + 1)
        }
    }
}
