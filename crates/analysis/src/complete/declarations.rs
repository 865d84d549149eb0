//! What may follow the start of a line that is no clause.

use super::CompletionKind;
use super::offers::{Offer, Scope, keywords, names, placeholder};
use fastloop_compiler::Thing;
use fastloop_program::KEY_NAMES;
use fastloop_syntax::{FORMS, Form, Name, SlotKind, Text, Token, TokenKind, spell_name, tokens};

const BLOCKS: [&str; 5] = ["object", "family", "backdrop", "level", "group"];

pub fn after(scope: &Scope<'_>, before: &[Token<'_>]) -> Vec<Offer> {
    let symbols = &scope.compiled.symbols;
    let placeable = || scope.things(|thing| !matches!(thing, Thing::Subject(subject) if symbols.is_family(subject)));
    match before {
        [] => FORMS.iter().flat_map(examples).collect(),
        [first] if first.is("end") => keywords(BLOCKS),
        [first] if first.is("place") => placeable(),
        [first, _] if first.is("key") => placeable(),
        [first] if first.is("control") => scope.for_slot(SlotKind::Control),
        [first, .., last] if first.is("control") && last.is("key") => names(KEY_NAMES.into_iter(), "A key."),
        [first, _] if first.is("extend") => scope.subjects(|subject| !symbols.is_family(subject)),
        [first, _] if first.is("in") => scope.subjects(|subject| symbols.is_family(subject)),
        [first, _] if first.is("group") => keywords(["inactive", "in level"]),
        [first, .., last] if first.is("group") && last.is("level") => scope.for_slot(SlotKind::Level),
        [.., last] if last.is("with") || last.is(",") && before.iter().any(|token| token.is("with")) => {
            let owner = before.iter().find(|token| token.kind == TokenKind::Quoted);
            match owner.and_then(|owner| symbols.things.get(&Name::read(owner.text).text)) {
                Some(Thing::Subject(subject)) => {
                    let values = symbols.subject(subject).values.iter();
                    values.map(|(name, id)| scope.variable(spell_name(&name.text), id)).collect()
                }
                _ => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}

/// A form's example may be several, parted by commas and `or`.
fn examples(form: &Form) -> Vec<Offer> {
    let keyword = form.keyword;
    let lines = match keyword {
        "end" => BLOCKS.map(|block| format!("end {block}")).join("\n"),
        "global" | "value" => return vec![offer(format!("{keyword} {} = {}", placeholder("name"), placeholder("0")))],
        _ => [", ", " or "].iter().fold(form.example.to_owned(), |example, joint| {
            example.replace(&format!("{joint}{keyword} "), &format!("\n{keyword} "))
        }),
    };
    lines.lines().map(|line| offer(with_placeholders(line))).collect()
}

fn offer(text: String) -> Offer {
    Offer::new(CompletionKind::Declaration, text, "")
}

fn with_placeholders(example: &str) -> String {
    let (mut marked, mut copied) = (String::new(), 0);
    for token in tokens(Text::lone(example)) {
        if matches!(token.kind, TokenKind::Quoted | TokenKind::Number | TokenKind::Colour) {
            marked += &example[copied..token.span().range().start];
            marked += &placeholder(token.text.str);
            copied = token.span().range().end;
        }
    }
    marked + &example[copied..]
}
