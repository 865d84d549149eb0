//! Conditions and actions in their proper spelling.

use super::expressions::{Speller, as_written};
use super::single_spaced;
use crate::words::span_of;
use fastloop_compiler::resolve_control;
use fastloop_compiler::vocabulary::{OwnPhrases, Phrase, recognise};
use fastloop_program::PhraseId;
use fastloop_syntax::{
    Argument, ArgumentKind, Pattern, Role, Scenery, Slot, SlotKind, Text, Token, checked_tokens, quote,
};

/// A clause in its proper spelling, with what it was read as.
#[derive(PartialEq)]
struct Spelt {
    text: String,
    phrase: &'static Phrase,
    is_negated: bool,
}

impl Speller<'_> {
    /// `None` if it cannot be read, or if its proper spelling would read as something else.
    pub fn clause(&self, role: Role, words: Text<'_>) -> Option<String> {
        let new = match self.own_phrase(&self.symbols.phrases, role, words) {
            Some(new) => new,
            None if let Some(new) = self.built_in_phrase(role, words) => new,
            // It may be of a sheet that the game includes beside this one.
            None => self.games.iter().find_map(|game| self.own_phrase(&game.symbols.phrases, role, words))?,
        };
        if new == words.str {
            return Some(new);
        }
        let mut all_own = self.games.iter().map(|game| &game.symbols.phrases).chain([&self.symbols.phrases]);
        let reads_the_same = all_own.all(|own| fitting(own, role, words) == fitting(own, role, Text::lone(&new)));
        reads_the_same.then_some(new)
    }

    fn built_in_phrase(&self, role: Role, words: Text<'_>) -> Option<String> {
        let spelt = self.phrase(role, words, true)?;
        let is_stable = spelt.text == words.str || self.phrase(role, Text::lone(&spelt.text), true)? == spelt;
        is_stable.then_some(spelt.text)
    }

    fn own_phrase(&self, own: &OwnPhrases, role: Role, words: Text<'_>) -> Option<String> {
        let tokens = checked_tokens(words).ok()?;
        let found = own.readings(role, words, &tokens).into_iter().next()?;
        let written = self.filled(&own.get(found.phrase).pattern, &found.arguments, words, &tokens, &|_| None)?;
        let repeat = if found.is_while { "while " } else { "" };
        let negation = if found.negation.is_some() { "NEGATE: " } else { "" };
        let new = format!("{repeat}{negation}{written}");
        // For an object that the phrase does not cover, the words are a built-in phrase's.
        let built_in = |words| self.phrase(role, words, true);
        (built_in(words) == built_in(Text::lone(&new))).then_some(new)
    }

    fn phrase(&self, role: Role, words: Text<'_>, is_outer: bool) -> Option<Spelt> {
        let tokens = checked_tokens(words).ok()?;
        let found = recognise(role, words, &tokens, words.span, false).ok()?;
        // `while` holds a condition, which cannot hold another.
        let inner = |part: &[Token<'_>]| {
            if is_outer { Some(self.phrase(role, words.part(span_of(part)), false)?.text) } else { None }
        };
        let written = self.filled(found.phrase.pattern(), &found.arguments, words, found.tokens, &inner)?;
        let is_negated = found.negation.is_some();
        let text = if is_negated { format!("NEGATE: {written}") } else { written };
        Some(Spelt { text, phrase: found.phrase, is_negated })
    }

    /// `arguments` were read from `tokens`, which lie within `line`. `condition` writes a slot that holds one.
    pub fn filled(
        &self,
        pattern: &Pattern,
        arguments: &[Option<Argument>],
        line: Text<'_>,
        tokens: &[Token<'_>],
        condition: &dyn Fn(&[Token<'_>]) -> Option<String>,
    ) -> Option<String> {
        let mut written = Vec::new();
        for (argument, slot) in arguments.iter().zip(&pattern.slots) {
            written.push(match argument {
                Some(Argument { kind: ArgumentKind::Tokens(range), .. }) => Some(condition(&tokens[range.clone()])?),
                Some(argument) => Some(self.argument(line, slot, argument)?),
                None => None,
            });
        }
        Some(pattern.write(|index, _| written[index].take()))
    }

    fn argument(&self, line: Text<'_>, slot: &Slot, argument: &Argument) -> Option<String> {
        let written = line.part(argument.span).str;
        Some(match &argument.kind {
            ArgumentKind::Name(name) if name.is_self() && matches!(slot.kind, SlotKind::Object | SlotKind::Thing) => {
                "self".into()
            }
            ArgumentKind::Name(name) if written.starts_with(char::is_alphabetic) => quote(&single_spaced(&name.text)),
            ArgumentKind::Name(name) => quote(&name.text),
            ArgumentKind::Names(names) => {
                names.iter().map(|name| as_written(line, name)).collect::<Vec<_>>().join(", ")
            }
            ArgumentKind::Expr(name) if slot.kind == SlotKind::Loop => format!("({})", self.expression(line, name)),
            ArgumentKind::Expr(expression) => self.expression(line, expression),
            ArgumentKind::Exprs(all) => {
                all.iter().map(|each| self.expression(line, each)).collect::<Vec<_>>().join(", ")
            }
            ArgumentKind::Scenery(Scenery::Obstacle) => "backdrop".into(),
            ArgumentKind::Scenery(Scenery::Platform) => "platform".into(),
            ArgumentKind::Scenery(Scenery::Ladder) => "ladder".into(),
            ArgumentKind::Colour(colour) => format!("#{colour:06x}"),
            ArgumentKind::Comparison(comparison) => comparison.symbol().into(),
            ArgumentKind::Choice(choice) => slot.label.split('|').nth(*choice)?.into(),
            ArgumentKind::Controls(names) => {
                let controls = names.iter().map(|name| Some(resolve_control(name).ok()?.to_string()));
                controls.collect::<Option<Vec<_>>>()?.join(", ")
            }
            _ => written.to_owned(),
        })
    }
}

fn fitting(own: &OwnPhrases, role: Role, words: Text<'_>) -> Vec<PhraseId> {
    let tokens = checked_tokens(words).unwrap_or_default();
    own.readings(role, words, &tokens).iter().map(|reading| reading.phrase).collect()
}
