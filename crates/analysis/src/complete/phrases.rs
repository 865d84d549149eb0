//! What may follow the start of a condition, an action or an expression.

use super::CompletionKind;
use super::offers::{Offer, Scope, keywords};
use crate::words::{is_bare_word, span_of};
use fastloop_compiler::Thing;
use fastloop_compiler::vocabulary::{OwnPhrase, built_in, phrases};
use fastloop_syntax::{Element, HeadingPart, Name, Pattern, Role, SlotKind, Text, Token, TokenKind, quote};

pub fn in_clause(scope: &Scope<'_>, role: Role, line: Text<'_>, all: &[Token<'_>]) -> Vec<Offer> {
    let is_prefix = |token: &&Token<'_>| ["negate", "not", ":", "while"].iter().any(|word| token.is(word));
    let before = if role == Role::Condition { &all[all.iter().take_while(is_prefix).count()..] } else { all };
    let mut slots = Vec::new();
    let mut offers = Vec::new();
    let mut continuations = Vec::new();
    let own = scope
        .game
        .symbols
        .phrases
        .iter()
        .map(|(_, phrase)| phrase)
        .filter(|phrase| phrase.role() == role && may_cover(scope, phrase, before));
    let (inner, own): (Vec<_>, Vec<_>) = own.partition(|phrase| phrase.is_inner());
    let [inner, own] = [inner, own].map(|all| all.into_iter().map(|phrase| (&phrase.pattern, phrase.help.as_str())));
    for (pattern, help) in own.chain(phrases(role).iter().map(|phrase| (phrase.pattern(), phrase.help))).chain(inner) {
        for rest in continuations_of(pattern, line, before) {
            let first = if let Element::Slot(slot) = rest.elements[0] { Some(&rest.slots[slot]) } else { None };
            match first {
                Some(slot) if slot.kind == SlotKind::Choice => offers.extend(keywords(slot.label.split('|'))),
                Some(slot) if slot.kind == SlotKind::Loop => {
                    let bracketed = |name| Offer::new(CompletionKind::Name, format!("({})", quote(name)), "A loop.");
                    offers.extend(scope.game.symbols.loops.names().map(bracketed));
                }
                Some(slot) if slot.kind == SlotKind::Settings => offers.extend(scope.settings(before)),
                Some(slot) if !slots.contains(&slot.kind) => slots.push(slot.kind),
                _ => {}
            }
            if first.is_none() || before.is_empty() {
                continuations.push(Offer::of_pattern(CompletionKind::Phrase, &rest, help));
            }
        }
    }
    if before.last().is_some_and(|last| last.is("(") || last.kind == TokenKind::Symbol && slots.is_empty()) {
        continuations.clear();
    }
    if all.is_empty() && role == Role::Condition {
        continuations.push(Offer::new(CompletionKind::Keyword, "NEGATE: ", "Inverts the condition after it."));
    }
    let named = slots.iter().flat_map(|&kind| scope.for_slot(kind));
    if before.is_empty() {
        continuations.extend(named);
        return continuations;
    }
    offers.extend(named.chain(continuations));
    if slots.is_empty() {
        offers.extend(in_expression(scope, line, before));
    }
    offers
}

/// Whether it is for the object that has been typed, if one has.
fn may_cover(scope: &Scope<'_>, phrase: &OwnPhrase, before: &[Token<'_>]) -> bool {
    let symbols = &scope.game.symbols;
    // Before the first parameter, each part of a heading is one token.
    let mut leading = phrase.heading.parts.iter().take_while(|part| !matches!(part, HeadingPart::Parameter(_)));
    let Some(typed) = leading.position(|part| matches!(part, HeadingPart::Owner(_))).and_then(|at| before.get(at))
    else {
        return true;
    };
    match (scope.own(), symbols.things.get(&Name::read(typed.text).text)) {
        (Some(own), _) if typed.is("self") => phrase.covers(own, symbols),
        (_, Some(Thing::Subject(subject))) => phrase.covers(subject, symbols),
        _ => false,
    }
}

/// What is left of the phrase's proper spelling, for each way in which `before` is the start of it.
fn continuations_of(whole: &Pattern, line: Text<'_>, before: &[Token<'_>]) -> Vec<Pattern> {
    let mut found = Vec::new();
    for (cut, next) in whole.elements.iter().enumerate() {
        if matches!(next, Element::Optional(_)) && cut + 1 < whole.elements.len() && before.is_empty() {
            break;
        }
        // An optional part that the cut falls in is being written, so it is optional no more.
        let is_cut_through = |at: usize| matches!(whole.elements[at], Element::Optional(length) if cut <= at + length);
        let start = whole.part((0..cut).filter(|&at| !is_cut_through(at)));
        if !matches!(next, Element::Optional(_)) && matches!(start.read(line, before), Some(Ok(_))) {
            found.push(whole.part(cut..whole.elements.len()));
        }
    }
    found
}

pub fn in_expression(scope: &Scope<'_>, line: Text<'_>, before: &[Token<'_>]) -> Vec<Offer> {
    let Some((last, earlier)) = before.split_last() else { return scope.operands(false) };
    if (last.is("(") || last.is("of"))
        && let Some(owners) = arguments_of(scope, line, earlier)
    {
        return owners;
    }
    if last.is("mod") || last.kind == TokenKind::Symbol && !last.is(")") { scope.operands(false) } else { Vec::new() }
}

/// The names that the value or built-in at the end of `tokens` takes, if it takes a name.
fn arguments_of(scope: &Scope<'_>, line: Text<'_>, tokens: &[Token<'_>]) -> Option<Vec<Offer>> {
    let symbols = &scope.game.symbols;
    let last = tokens.last()?;
    if last.is("fastloop") || last.is("loop") {
        return Some(scope.for_slot(SlotKind::LoopName));
    }
    let words = if last.kind == TokenKind::Backticked {
        1
    } else {
        tokens.iter().rev().take_while(|token| is_bare_word(token)).count()
    };
    // A phrase's own words may lead the name, so the longest that means anything is taken.
    for start in tokens.len() - words..tokens.len() {
        let name = Name::read(line.part(span_of(&tokens[start..]))).text;
        if let Some(slot) = built_in(&name).and_then(|phrase| phrase.pattern().slots.first()) {
            return Some(scope.for_slot(slot.kind));
        }
        let owners = scope.instances(|subject| symbols.subject(subject).values.get(&name).is_some());
        if !owners.is_empty() {
            return Some(owners);
        }
    }
    None
}
