//! Reading a clause as a use of one of the sheet's own phrases, and giving it that meaning.

use super::own::Unfit;
use super::recognise::split_negation;
use super::{OwnPhrase, OwnPhrases};
use crate::meaning::{Action, Condition, Meaning, Repeat, Use};
use crate::resolve::{Resolved, Resolver};
use crate::{Home, Thing};
use fastloop_program::PhraseId;
use fastloop_syntax::{
    ArgumentKind, Arguments, Diagnostic, DiagnosticCode, HeadingPart, Name, Role, Shift, Span, Text, Token, TokenKind,
    nearest, quote,
};

/// The ways in which a clause's words fit the sheet's own phrases. It needs no name but theirs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fits {
    /// Each with its wording, the likeliest first.
    ways: Vec<(usize, Resolved<Arguments>)>,
    negation: Option<Span>,
    is_while: bool,
}

/// What a clause comes to, if it is read as one of the sheet's own phrases.
pub(crate) enum Choice<'f> {
    Own(PhraseId, &'f Arguments),
    /// It is a built-in phrase if it can be, and otherwise this.
    BuiltInOr(Resolved<(PhraseId, &'f Arguments)>),
    BuiltIn,
}

/// One way to read a clause as a use of one of the sheet's own phrases, going by its words alone.
pub struct OwnReading {
    /// The first of those with these words. Which is meant depends on the object.
    pub phrase: PhraseId,
    pub arguments: Arguments,
    pub negation: Option<Span>,
    pub is_while: bool,
}

impl OwnPhrases {
    /// The likeliest first. `tokens` lie within `line` and have been checked.
    pub fn readings(&self, role: Role, line: Text<'_>, tokens: &[Token<'_>]) -> Vec<OwnReading> {
        if self.is_empty() {
            return Vec::new();
        }
        let Fits { ways, negation, is_while } = Fits::new(self, role, line, tokens);
        let mut readings = Vec::new();
        for (wording, arguments) in ways {
            if let Ok(arguments) = arguments {
                readings.push(OwnReading { phrase: self.alike(wording)[0], arguments, negation, is_while });
            }
        }
        readings
    }
}

impl Fits {
    /// `tokens` lie within `line` and have been checked.
    pub fn new(phrases: &OwnPhrases, role: Role, line: Text<'_>, mut tokens: &[Token<'_>]) -> Fits {
        let mut fits = Fits::default();
        if role == Role::Condition {
            if let [first, rest @ ..] = tokens
                && first.is("while")
            {
                fits.is_while = true;
                tokens = rest;
            }
            (fits.negation, tokens) = split_negation(tokens);
        }
        let words = tokens.iter().filter(|token| token.kind == TokenKind::Word).map(|token| token.text.str);
        for wording in phrases.candidates(role, words) {
            if let Some(arguments) = phrases.example(wording).pattern.read(line, tokens) {
                fits.ways.push((wording, arguments));
            }
        }
        fits
    }

    pub fn has_a_reading(&self) -> bool {
        self.ways.iter().any(|(_, arguments)| arguments.is_ok())
    }

    /// Moves it to another clause of the same text.
    pub fn shift(&mut self, words: Text<'_>, shift: Shift) {
        if let Some(negation) = &mut self.negation {
            shift.apply(negation);
        }
        for (_, arguments) in &mut self.ways {
            match arguments {
                Ok(arguments) => {
                    for argument in arguments.iter_mut().flatten() {
                        assert!(argument.reread(words, shift), "this very text has been read");
                    }
                }
                Err(error) => shift.apply(&mut error.span),
            }
        }
    }
}

fn owner_in(arguments: &Arguments) -> Option<&Name> {
    arguments
        .iter()
        .flatten()
        .find_map(|argument| if let ArgumentKind::Name(name) = &argument.kind { Some(name) } else { None })
}

impl Resolver<'_> {
    pub(crate) fn choose_own<'f>(&self, fits: &'f Fits) -> Resolved<Choice<'f>> {
        let mut choice = Choice::BuiltIn;
        for (wording, arguments) in &fits.ways {
            let chosen = match arguments {
                Ok(arguments) => self.phrase_for(*wording, owner_in(arguments)).map(|phrase| (phrase, arguments)),
                Err(error) => Err(error.clone()),
            };
            match chosen {
                // In its own body it does not hide the built-in phrase, which it may well be built on.
                Ok((phrase, arguments)) if self.home != Home::Phrase(phrase) => {
                    return Ok(Choice::Own(phrase, arguments));
                }
                Err(error) if error.code == DiagnosticCode::AmbiguousPhrase => return Err(error),
                _ if matches!(choice, Choice::BuiltIn) => choice = Choice::BuiltInOr(chosen),
                _ => {}
            }
        }
        Ok(choice)
    }

    fn phrase_for(&self, wording: usize, owner: Option<&Name>) -> Resolved<PhraseId> {
        let phrases = &self.symbols.phrases;
        let first = phrases.alike(wording)[0];
        let Some(name) = owner else { return Ok(first) };
        let subject = match (self.own_named(name), self.symbols.things.get(&name.text)) {
            (Some(subject), _) | (None, Some(Thing::Subject(subject))) => subject,
            // Lowering says what is wrong with the name.
            (None, _) => return Ok(first),
        };
        let named = quote(&self.symbols.subject(subject).name);
        let what = if phrases.get(first).role() == Role::Condition { "condition" } else { "action" };
        phrases.choose(wording, subject, &self.symbols).map_err(|unfit| match unfit {
            Unfit::NoneCovers => {
                let owners: Vec<_> =
                    phrases.alike(wording).iter().take(5).map(|&id| phrases.get(id).owner_name()).collect();
                let family = phrases
                    .alike(wording)
                    .iter()
                    .map(|&id| phrases.get(id))
                    .find(|phrase| phrase.own.is_some_and(|own| self.symbols.is_family(own)));
                let help = match family {
                    _ if self.symbols.is_family(subject) => {
                        format!("Name one of those here, or declare the {what} for {named} too.")
                    }
                    Some(family) => {
                        format!("Put `in family {}` in {named}, or declare the {what} for it too.", family.owner_name())
                    }
                    None => format!("Declare it for {named} too, or for a family that holds both."),
                };
                let all = if self.symbols.is_family(subject) { "all of " } else { "" };
                let message = format!("this {what} is for {}, and not for {all}{named}", owners.join(" or "));
                Diagnostic::error(DiagnosticCode::NotAMember, name.span, message).help(help)
            }
            Unfit::TwoFit(one, other) => {
                let message = format!(
                    "{} and {} both have this {what}, and {named} is in both",
                    phrases.get(one).owner_name(),
                    phrases.get(other).owner_name()
                );
                Diagnostic::error(DiagnosticCode::AmbiguousPhrase, name.span, message)
                    .help(format!("Name the family that is meant, or declare the {what} for {named} itself."))
            }
        })
    }

    pub(crate) fn own_meaning(&mut self, fits: &Fits, phrase: PhraseId, arguments: &Arguments) -> Resolved<Meaning> {
        let mut used = Use { phrase, subject: None, arguments: Vec::new() };
        for argument in arguments.iter().flatten() {
            match &argument.kind {
                ArgumentKind::Name(name) => used.subject = Some(self.subject(name)?),
                ArgumentKind::Expr(expression) => used.arguments.push(self.expression(expression)?),
                _ => unreachable!("a heading has only a quoted name and parameters"),
            }
        }
        if self.symbols.phrases.get(phrase).role() == Role::Action {
            return Ok(Meaning::Action(Action::Own(used)));
        }
        let condition = Condition::Own { used, negated: fits.negation.is_some() };
        Ok(Meaning::Condition(if fits.is_while {
            Condition::Repeat(Repeat::While(condition.into()))
        } else {
            condition
        }))
    }

    /// A better help for a clause that is no phrase, if it is nearly one of the sheet's own.
    pub(crate) fn nearest_own(&self, role: Role, tokens: &[Token<'_>]) -> Option<String> {
        let words: Vec<_> = tokens.iter().filter(|token| token.kind == TokenKind::Word).take(40).collect();
        let first = split_negation(tokens).1.first()?;
        let starts_alike = |phrase: &OwnPhrase| match &phrase.heading.parts[0] {
            HeadingPart::Word(word) => first.is(&word.text) || nearest(first.text.str, [word.text.as_str()]).is_some(),
            HeadingPart::Owner(_) => first.kind == TokenKind::Quoted || first.is("self"),
            HeadingPart::Parameter(_) => true,
        };
        let score = |phrase: &OwnPhrase| {
            let mut score = 0;
            for wanted in phrase.words().filter(|word| word.starts_with(char::is_alphabetic)) {
                let weight = if wanted.len() > 2 { 4 } else { 1 };
                if words.iter().any(|word| word.is(wanted)) {
                    score += weight;
                } else if weight > 1 && words.iter().any(|word| nearest(word.text.str, [wanted]).is_some()) {
                    score += 3;
                } else {
                    score -= weight + 1;
                }
            }
            2 * score + i32::from(phrase.role() == role)
        };
        let scored = self
            .symbols
            .phrases
            .iter()
            .filter(|(_, phrase)| starts_alike(phrase))
            .map(|(id, phrase)| (score(phrase), std::cmp::Reverse(id)));
        let (_, std::cmp::Reverse(best)) = scored.max().filter(|&(score, _)| score > 1)?;
        let phrase = self.symbols.phrases.get(best);
        let says_not = words.iter().skip(1).any(|word| word.is("not"))
            && !phrase.words().any(|word| word.eq_ignore_ascii_case("not"));
        let usage = phrase.usage();
        Some(match (role, phrase.role()) {
            (Role::Condition, Role::Action) => format!("`{usage}` is an action. Start its line with -."),
            (Role::Action, Role::Condition) => format!("`{usage}` is a condition. Start its line with +."),
            (Role::Condition, _) if says_not => format!("Did you mean: NEGATE: {usage}"),
            _ => format!("Did you mean: {usage}"),
        })
    }
}
