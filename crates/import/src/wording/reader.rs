//! The state of reading one line, and what may be a name.

use super::variables::is_a_property;
use crate::cues::{CHATTY, VERBS};
use crate::names::Names;
use crate::tokens::{Kind, Token, unbracketed, written};
use std::collections::HashSet;

/// The steps that one line may take. Real lines take a small part of it.
const FUEL_A_TOKEN: usize = 4000;
const MOST_WORDS_IN_A_NAME: usize = 5;
/// A bare name that holds one of these is a piece of a sentence, unless the name is known.
const JOINING_WORDS: &str = "the an is are was were has have be been not to from times of mod and or at by with for if \
    when while than then into as all any each every another overlapping overlaping collides equals whatever";

/// Something that the words leave open, and how it was settled.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub name: String,
    pub message: String,
    pub help: String,
}

/// What is known about the names in a text.
#[derive(Default)]
pub struct Knowledge {
    pub names: Names,
    /// Globals that are no more than a guess.
    pub guessed: Names,
    /// Names of Fusion's properties that this text uses for values of its own.
    pub own: Vec<&'static str>,
    /// The objects that are stopped, bounced and so on, by [`fastloop_program::name_key`]. Their speed is a movement's.
    pub movers: HashSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Subject {
    #[default]
    Unnamed,
    /// `Special :` and its like.
    System,
    /// `Player 2 :`, which may be an object too.
    Player(String),
    /// On this line, or by `(Your A object)`.
    Named(String),
    /// By the action above.
    Inherited(String),
}

pub struct Reader<'a> {
    pub known: &'a Knowledge,
    pub subject: Subject,
    pub guesses: Vec<Guess>,
    /// The object that the action changes.
    pub actor: Option<String>,
    /// Whether a leading `X` may be a negation, and so starts no unknown name.
    pub wary_of_x: bool,
    /// Whether an unexplained name is a counter, as at the start of a comparison, or else a global.
    pub counters_first: bool,
    fuel: usize,
}

impl<'a> Reader<'a> {
    pub fn new(known: &'a Knowledge, subject: Subject, tokens: usize) -> Self {
        Reader {
            known,
            subject,
            guesses: Vec::new(),
            actor: None,
            wary_of_x: false,
            counters_first: false,
            fuel: tokens * FUEL_A_TOKEN,
        }
    }

    pub fn spend(&mut self, steps: usize) -> Option<()> {
        let left = self.fuel.checked_sub(steps);
        self.fuel = left.unwrap_or(0);
        left.map(|_| ())
    }

    /// Leaves no trace if it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (guesses, actor) = (self.guesses.len(), self.actor.clone());
        let outcome = read(self);
        if outcome.is_none() {
            self.guesses.truncate(guesses);
            self.actor = actor;
        }
        outcome
    }

    pub fn guess(&mut self, name: &str, message: String, help: &str) {
        self.guesses.push(Guess { name: name.into(), message, help: help.into() });
    }

    pub fn is_own(&self, property: &str) -> bool {
        self.known.own.contains(&property)
    }

    pub fn acts_on(&mut self, object: &str) {
        self.actor.get_or_insert_with(|| object.to_owned());
    }

    pub fn subject_name(&self) -> Option<&str> {
        match &self.subject {
            Subject::Named(name) | Subject::Inherited(name) | Subject::Player(name) => Some(name),
            Subject::Unnamed | Subject::System => None,
        }
    }

    /// The same, as the object that the action changes.
    pub fn subject(&mut self) -> Option<String> {
        let name = self.subject_name()?.to_owned();
        self.acts_on(&name);
        Some(name)
    }

    /// An object's name, as it was first spelt.
    pub fn object(&mut self, tokens: &[Token]) -> Option<String> {
        self.spend(tokens.len())?;
        let tokens = unbracketed(tokens);
        if let Some(known) = self.known_object(tokens) {
            return Some(known);
        }
        let name = match tokens {
            [name] if name.is_quoted() => name.text.trim().to_owned(),
            [word] if word.is("self") => self.subject_name()?.to_owned(),
            [the, rest @ ..] if the.is_any("the a an") && !rest.is_empty() => return self.object(rest),
            [rest @ .., word] if word.is("object") && self.known_object(rest).is_some() => return self.object(rest),
            // In `Ship X position`, the object is not `Ship X`.
            [.., axis] if axis.is_any("x y") => return None,
            _ if self.is_bare_name(tokens) || self.is_name_with_of(tokens) => written(tokens),
            _ => return None,
        };
        (!name.is_empty()).then_some(name)
    }

    /// Such as `Wall of Fire`, where nothing says that it is a value of an object.
    fn is_name_with_of(&self, tokens: &[Token]) -> bool {
        let Some(at) = tokens.iter().position(|token| token.is("of")) else { return false };
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        let is_a_value = is_a_property(&written(before)) || self.known.names.is_a_value(&written(before));
        before.len() <= 2
            && self.is_bare_name(before)
            && self.is_bare_name(after)
            && !is_a_value
            && self.known_object(after).is_none()
    }

    pub fn known_object(&self, tokens: &[Token]) -> Option<String> {
        self.known.names.object(&written(unbracketed(tokens))).map(str::to_owned)
    }

    /// The name of a loop, a group, a level or an animation, which is declared by nothing else.
    pub fn label(&mut self, tokens: &[Token]) -> Option<String> {
        match unbracketed(tokens) {
            [name] if name.is_quoted() && name.text.trim().is_empty() => None,
            [name] if name.is_quoted() => Some(name.text.clone()),
            [number] if number.kind == Kind::Number => Some(number.text.clone()),
            [hash, number] if hash.is("#") && number.kind == Kind::Number => Some(number.text.clone()),
            [word] if word.is_any(VERBS) => Some(word.text.clone()),
            bare => self.is_bare_name(bare).then(|| written(bare)),
        }
    }

    /// A few words that could be a name. `Group.Enemies` and `Bad-Guy` are.
    pub fn is_bare_name(&self, tokens: &[Token]) -> bool {
        let Some(first) = tokens.first() else { return false };
        let fits = |(at, token): (usize, &Token)| match token.kind {
            Kind::Word => {
                let is_article = token.is("a") && at + 1 < tokens.len();
                !(is_article || token.is_any(JOINING_WORDS) || token.is_any(CHATTY) || token.text.ends_with('$'))
            }
            Kind::Number => at > 0 && !token.text.contains('.'),
            Kind::Symbol if token.is("#") => at > 0 && tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Number),
            Kind::Symbol => {
                token.is_any(". -") && at > 0 && !token.spaced && tokens.get(at + 1).is_some_and(|next| !next.spaced)
            }
            Kind::Quoted | Kind::SingleQuoted => false,
        };
        tokens.iter().filter(|token| token.kind != Kind::Symbol).count() <= MOST_WORDS_IN_A_NAME
            && !(first.is_any(VERBS) && (tokens.len() > 1 || !first.is_any("bounce change")))
            && !(self.wary_of_x && first.is("x"))
            && tokens.iter().enumerate().all(fits)
    }
}
