//! One line's conditions and actions: their prefixes, their negations, and what parts them.

use super::pattern::{self, Wording, wordings};
use super::reader::{Guess, Reader, Subject};
use super::variables::is_a_player;
use crate::kinds::ClauseKind;
use crate::tokens::{Kind, Token, last_bracket, outer, written};
use crate::uses::{Use, uses, uses_of_phrase};
use crate::{library, phrases};
use fastloop_compiler::vocabulary::recognise;
use fastloop_syntax::{Role, Text, checked_tokens, quote};
use std::sync::LazyLock;

static CONDITIONS: LazyLock<Vec<Wording>> = LazyLock::new(|| wordings(phrases::CONDITIONS));
static ACTIONS: LazyLock<Vec<Wording>> = LazyLock::new(|| wordings(phrases::ACTIONS));
static ASSIGNMENT: LazyLock<Vec<Wording>> = LazyLock::new(|| wordings(phrases::ASSIGNMENT));

/// The columns of Fusion's event editor that are no objects.
const SYSTEM_OBJECTS: [&str; 17] = [
    "special",
    "special conditions",
    "special object",
    "system",
    "new objects",
    "create",
    "create new objects",
    "storyboard",
    "storyboard controls",
    "sound",
    "sounds",
    "the timer",
    "timer",
    "keyboard",
    "mouse",
    "the mouse pointer and keyboard",
    "mouse and keyboard",
];
const NEGATIONS: &str = "negate negated not neg";
const SEPARATORS: &str = "- > -> --> ---> => ==> : , ; + & and then or";
const MENUS: &str = "movement position direction animation visibility order flags alterable values strings scale angle";
const IN_MENUS: &str = "stop start bounce reverse wrap set add subtract toggle change make look bring move";
const LONGEST_PREFIX: usize = 8;
const MOST_CLAUSES_ON_A_LINE: usize = 12;

/// A condition or an action in our wording.
#[derive(Clone, Debug)]
pub struct Clause {
    pub role: Role,
    pub kind: ClauseKind,
    pub text: String,
    pub uses: Vec<Use>,
    pub guesses: Vec<Guess>,
}

impl Clause {
    /// `None` if neither the vocabulary nor the library has such a phrase.
    pub fn new(role: Role, text: &str) -> Option<Clause> {
        let words = Text::lone(text);
        let tokens = checked_tokens(words).ok()?;
        let (kind, uses) = match recognise(role, words, &tokens, words.span, false) {
            Ok(found) => (ClauseKind::of(&found), uses(&found, words)?),
            Err(_) => (ClauseKind::Other, uses_of_phrase(&library::recognise(role, text)?)?),
        };
        Some(Clause { role, kind, text: text.to_owned(), uses, guesses: Vec::new() })
    }
}

/// The places where one clause may end and another start.
pub fn separators(tokens: &[Token]) -> impl Iterator<Item = usize> {
    // As in `/p:Mode`.
    let is_within_a_word = |at: usize| tokens[at].is_any(": >") && !tokens[at].spaced && !tokens[at + 1].spaced;
    outer(tokens)
        .filter(move |&at| at > 0 && at + 1 < tokens.len() && tokens[at].is_any(SEPARATORS) && !is_within_a_word(at))
}

impl Reader<'_> {
    /// Conditions and then actions, any number of each.
    pub fn sequence(&mut self, tokens: &[Token]) -> Option<Vec<Clause>> {
        self.rest_of_line(tokens, true, 0)
    }

    fn rest_of_line(&mut self, tokens: &[Token], may_test: bool, count: usize) -> Option<Vec<Clause>> {
        let tokens = match tokens {
            [word, rest @ ..] if count > 0 && word.is_any("and then") => rest,
            _ => tokens,
        };
        if let [or, rest @ ..] = tokens
            && or.is("or")
            && may_test
            && count == 0
            && let Some(rest) = self.rest_of_line(rest, true, 1).filter(|rest| rest[0].role == Role::Condition)
        {
            return Some([vec![Clause::new(Role::Condition, "OR")?], rest].concat());
        }
        let before = self.subject.clone();
        if count == MOST_CLAUSES_ON_A_LINE {
            return self.clause(tokens, may_test);
        }
        for at in separators(tokens) {
            let Some(mut first) = self.clause(&tokens[..at], may_test) else { continue };
            let is_test = first[0].role == Role::Condition;
            if let Some(rest) = self.rest_of_line(&tokens[at + 1..], is_test, count + 1) {
                let is_or = tokens[at].is("or");
                if !is_or || is_test && rest[0].role == Role::Condition {
                    if is_or {
                        first.push(Clause::new(Role::Condition, "OR")?);
                    }
                    return Some([first, rest].concat());
                }
            }
            self.subject = before.clone();
        }
        self.clause(tokens, may_test)
    }

    /// One wording, which may come to two of our clauses. It leaves the subject for the next.
    pub fn clause(&mut self, tokens: &[Token], may_test: bool) -> Option<Vec<Clause>> {
        if let Some(action) = self.action(tokens, &ACTIONS) {
            return Some(action);
        }
        let before = std::mem::take(&mut self.subject);
        let condition = if may_test { self.finish(Role::Condition, |reader| reader.negatable(tokens)) } else { None };
        self.subject = if condition.is_some() { Subject::Unnamed } else { before };
        condition
    }

    pub fn assignment(&mut self, tokens: &[Token]) -> Option<Vec<Clause>> {
        self.action(tokens, &ASSIGNMENT)
    }

    fn action(&mut self, tokens: &[Token], table: &[Wording]) -> Option<Vec<Clause>> {
        let clauses = self.finish(Role::Action, |reader| reader.prefixed(tokens, table))?;
        if let Some(actor) = self.actor.take() {
            self.subject = Subject::Inherited(actor);
        }
        Some(clauses)
    }

    fn finish(&mut self, role: Role, read: impl FnOnce(&mut Self) -> Option<String>) -> Option<Vec<Clause>> {
        self.guesses.clear();
        self.actor = None;
        let text = read(self)?;
        self.spend(text.len())?;
        let mut clauses: Vec<_> = text.lines().map(|text| Clause::new(role, text)).collect::<Option<_>>()?;
        clauses.first_mut()?.guesses = std::mem::take(&mut self.guesses);
        Some(clauses)
    }

    fn negatable(&mut self, tokens: &[Token]) -> Option<String> {
        let is_x = tokens.first()?.is("x");
        self.wary_of_x = is_x && !tokens.get(1)?.is_any("speed velocity vel spd");
        let unnegated = without_negation(tokens);
        let plain = if unnegated.is_none() { self.prefixed(tokens, &CONDITIONS) } else { None };
        self.wary_of_x = false;
        if plain.is_some() {
            return plain;
        }
        let positive = match unnegated {
            Some(positive) => positive,
            None if is_x => tokens[1..].to_vec(),
            None => return None,
        };
        let Some(condition) = self.prefixed(&positive, &CONDITIONS) else {
            return if is_x { None } else { self.prefixed(tokens, &CONDITIONS) };
        };
        match condition.strip_prefix("NEGATE: ") {
            _ if condition.contains('\n') => None,
            Some(positive) => Some(positive.to_owned()),
            None => Some(format!("NEGATE: {condition}")),
        }
    }

    /// With or without its object in front: `A : act`, `A - act`, `(A) act` or `A act`.
    fn prefixed(&mut self, tokens: &[Token], table: &[Wording]) -> Option<String> {
        // `Player 2 : Ignore control` has a wording of its own.
        if tokens.iter().any(|token| token.is_any("control controls fire"))
            && let Some(text) = pattern::translate(table, tokens, self)
        {
            return Some(text);
        }
        if tokens.iter().take(LONGEST_PREFIX).any(|token| token.is(":"))
            && let Some(text) = self.after_prefix(tokens, table, true)
        {
            return Some(text);
        }
        pattern::translate(table, tokens, self)
            .or_else(|| self.after_prefix(tokens, table, true))
            .or_else(|| self.after_prefix(tokens, table, false))
    }

    /// The longest prefix is tried first. `is_marked` asks for one that a colon or a dash sets off.
    fn after_prefix(&mut self, tokens: &[Token], table: &[Wording], is_marked: bool) -> Option<String> {
        for at in (1..tokens.len().min(LONGEST_PREFIX + 1)).rev() {
            let Some((subject, rest, must_be_used)) = self.prefix(tokens, at, is_marked) else { continue };
            let before = std::mem::replace(&mut self.subject, subject);
            let text = self.attempt(|reader| {
                let text = pattern::translate(table, rest, reader)?;
                let is_used = reader.subject_name().is_some_and(|name| text.contains(&quote(name)));
                (is_used || !must_be_used).then_some(text)
            });
            self.subject = before;
            if text.is_some() {
                return text;
            }
        }
        None
    }

    /// The subject that the first `at` tokens name, the rest, and whether only its use would show it to be one.
    pub fn prefix<'t>(
        &mut self,
        tokens: &'t [Token],
        at: usize,
        is_marked: bool,
    ) -> Option<(Subject, &'t [Token], bool)> {
        let (name, rest) = tokens.split_at(at);
        let is_set_off =
            rest[0].is(":") || rest[0].is_any("- -> >") && rest[0].spaced && rest.get(1)?.kind == Kind::Word;
        if is_set_off != is_marked {
            return None;
        }
        let (has_colon, rest) = (rest[0].is(":"), without_menu(&rest[usize::from(is_set_off)..]));
        let is_known = self.known_object(name).is_some();
        if is_set_off && !is_known && SYSTEM_OBJECTS.contains(&written(name).to_lowercase().as_str()) {
            return Some((Subject::System, rest, false));
        }
        let object = self.object(name)?;
        let is_plain = name[0].kind == Kind::Word;
        if !is_set_off && is_plain && !is_known && !rest[0].is_any("set add subtract sub destroy make toggle reappear")
        {
            return None;
        }
        if is_a_player(&object) {
            return Some((Subject::Player(object), rest, false));
        }
        if !is_set_off && is_plain && !is_known {
            self.guess(
                "",
                format!("`{object}` is taken to be the object of this action"),
                "If it is not, change the action.",
            );
        }
        Some((Subject::Named(object), rest, !(is_known || !is_plain || has_colon && name.len() <= 2)))
    }
}

/// Without the menu that it is found in, as in `Movement > Stop`.
fn without_menu(tokens: &[Token]) -> &[Token] {
    let arrow = tokens.iter().take(3).position(|token| token.is_any("> -> =>")).filter(|&at| at > 0);
    match arrow.map(|at| (&tokens[..at], &tokens[at + 1..])) {
        Some((menu, rest @ [verb, ..])) if menu.iter().all(|word| word.is_any(MENUS)) && verb.is_any(IN_MENUS) => rest,
        _ => tokens,
    }
}

/// The condition without its `NEGATE`, `(Negate)` or `not`, if it has one.
fn without_negation(tokens: &[Token]) -> Option<Vec<Token>> {
    let is_mark = |token: &Token| token.is_any(NEGATIONS);
    match tokens {
        [open, word, close, rest @ ..]
            if open.is_any("( [") && (is_mark(word) || word.is("x")) && close.is_any(") ]") =>
        {
            Some(rest.to_vec())
        }
        [rest @ .., open, word, close] if open.is_any("( [") && is_mark(word) && close.is_any(") ]") => {
            Some(rest.to_vec())
        }
        [word, mark, rest @ ..] if is_mark(word) && (mark.is(":") || mark.is("-") && rest.first()?.spaced) => {
            Some(rest.to_vec())
        }
        [word, rest @ ..] if is_mark(word) || word.is("!") => Some(rest.to_vec()),
        _ => {
            let is_comparison = |at: usize| tokens.get(at).is_some_and(|next| next.is_any("equal equals"));
            let at = outer(tokens).find(|&at| tokens[at].is("not") && !is_comparison(at + 1));
            let short = tokens.windows(3).position(|three| three[0].is("isn") && three[1].is("'") && three[2].is("t"));
            let is = Token::new(Kind::Word, "is".into(), true);
            at.map(|at| [&tokens[..at], &tokens[at + 1..]].concat())
                .or_else(|| short.map(|at| [&tokens[..at], &[is], &tokens[at + 3..]].concat()))
        }
    }
}

/// The tokens before a remark in brackets at their end.
pub fn without_remark(tokens: &[Token]) -> Option<&[Token]> {
    let (before, remark) = last_bracket(tokens)?;
    let is_words = remark.iter().filter(|token| token.kind == Kind::Word).count() >= 2;
    (is_words && !before.is_empty() && tokens[before.len()].spaced).then_some(before)
}
