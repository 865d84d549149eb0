//! Each line's words in our wording.
//!
//! A bare name may be a counter, a value or a global, and only the rest of the text tells which. So
//! the text is read more than once, each time knowing the names that the last reading was sure of.

mod clauses;
mod expression;
mod pattern;
mod reader;
mod slots;
mod unreadable;
mod variables;

pub use clauses::Clause;

use crate::cues::{Cues, Likeness, cues, respelt};
use crate::library;
use crate::lines::{Kind, Line, Marker};
use crate::names::Names;
use crate::tokens::{self, Token, written};
use crate::uses::Use;
use clauses::without_remark;
use fastloop_program::name_key;
use fastloop_syntax::{Role, quote, spell_name};
use reader::{Guess, Knowledge, Reader, Subject};
use unreadable::{HOW_TO_MEND, explain};

const LONGEST_LINE_IN_TOKENS: usize = 250;

/// A part of a line.
#[derive(Clone, Debug)]
pub enum Piece {
    Read(Clause),
    /// With the reason and the fix.
    Lost(Role, Why),
}

#[derive(Clone, Debug, Default)]
pub struct Why {
    pub reason: String,
    pub help: String,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Empty if nothing could be read, not even which role the line has.
    pub pieces: Vec<Piece>,
    /// `X = 1` as an action.
    pub assignment: Option<Clause>,
    pub why: Why,
    pub cues: Cues,
}

impl Why {
    pub fn new(reason: &str, help: &str) -> Why {
        Why { reason: reason.into(), help: help.into() }
    }
}

impl Piece {
    pub fn role(&self) -> Role {
        match self {
            Piece::Read(clause) => clause.role,
            Piece::Lost(role, _) => *role,
        }
    }
}

impl Reading {
    pub fn role(&self) -> Option<Role> {
        self.pieces.first().map(Piece::role)
    }

    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.pieces.iter().filter_map(|piece| if let Piece::Read(clause) = piece { Some(clause) } else { None })
    }
}

pub fn read_all(lines: &[Line], existing: &Names) -> Vec<Reading> {
    let mut known = Knowledge { names: existing.clone(), own: own_properties(lines), ..Knowledge::default() };
    for pass in 0..2 {
        for clause in read_once(lines, &known, false).iter().flat_map(Reading::clauses) {
            if let Some(found) = library::recognise(clause.role, &clause.text) {
                known.movers.extend(found.names.iter().map(|name| name_key(name)));
            }
            for used in &clause.uses {
                let is_guessed = |name: &str| clause.guesses.iter().any(|guess| guess.name.eq_ignore_ascii_case(name));
                let owner_is_guessed = matches!(used, Use::Value { object, .. } if is_guessed(object));
                if !is_guessed(used.name()) && !owner_is_guessed {
                    known.names.add(used);
                } else if pass > 0 && matches!(used, Use::Global { .. }) {
                    known.guessed.add(used);
                }
            }
        }
    }
    read_once(lines, &known, true)
}

/// Fusion's direction and angle are never negative and cannot be added to, so such a one is a renamed value.
fn own_properties(lines: &[Line]) -> Vec<&'static str> {
    let is_own = |spellings: &str| {
        lines.iter().filter(|line| line.tokens.iter().any(|token| token.is_any(spellings))).any(|line| {
            let tokens = &line.tokens;
            let ends_negative = matches!(&tokens[..], [.., to, minus, _] if to.is_any("to = :") && minus.is("-"));
            let changes = tokens.iter().any(|token| token.is_any("add subtract sub"))
                && tokens.windows(2).any(|two| two[0].is_any("to from") && two[1].is_any(spellings));
            ends_negative || changes
        })
    };
    [("direction", "dir direction"), ("angle", "angle")]
        .into_iter()
        .filter(|pair| is_own(pair.1))
        .map(|pair| pair.0)
        .collect()
}

/// `is_final` asks why each unreadable line is so.
fn read_once(lines: &[Line], known: &Knowledge, is_final: bool) -> Vec<Reading> {
    let mut readings: Vec<Reading> = Vec::with_capacity(lines.len());
    let mut subject = Subject::Unnamed;
    for (at, line) in lines.iter().enumerate() {
        if let Kind::Owner(owner) = &line.kind {
            let owner = known.names.object(owner).unwrap_or(owner);
            for above in (0..at).rev().take_while(|&above| lines[above].kind == Kind::Words) {
                let is_last = readings[above].role() == Some(Role::Condition) || lines[above].gap > line.gap;
                readings[above] = read_line(&lines[above], known, &mut Subject::Named(owner.into()), is_final);
                if is_last {
                    break;
                }
            }
        }
        if line.kind != Kind::Words {
            subject = Subject::Unnamed;
        }
        let before = subject.clone();
        let mut reading = read_line(line, known, &mut subject, is_final);
        if before == Subject::Unnamed && reading.clauses().next().is_none() {
            reading = with_likely_object(line, known, readings.last()).unwrap_or(reading);
        }
        readings.push(reading);
    }
    readings
}

/// An action that does not say whose it is, as that of the only object in it. A lone Stop or Bounce is that of the
/// first object in the condition above it.
fn with_likely_object(line: &Line, known: &Knowledge, above: Option<&Reading>) -> Option<Reading> {
    let in_brackets = line.tokens.windows(3).filter(|it| it[0].is("(") && it[1].is_quoted() && it[2].is(")"));
    let mut objects = Vec::from_iter(in_brackets.map(|it| it[1].text.clone()));
    objects.dedup();
    if matches!(&line.tokens[..], [word] if word.is_any("stop bounce reverse")) {
        let tested = above?.clauses().find(|clause| clause.role == Role::Condition)?;
        objects.extend(
            tested.uses.first().filter(|used| matches!(used, Use::Object(_))).map(|used| used.name().to_owned()),
        );
    }
    let [object] = &objects[..] else { return None };
    let mut reading = read_line(line, known, &mut Subject::Inherited(object.clone()), false);
    let [Piece::Read(clause @ Clause { role: Role::Action, .. })] = &mut reading.pieces[..] else { return None };
    let message = format!("this action names no object, so it is taken to be that of {}", quote(object));
    clause.guesses.push(Guess { name: String::new(), message, help: "If it is another's, change the name.".into() });
    Some(reading)
}

fn read_line(line: &Line, known: &Knowledge, subject: &mut Subject, is_final: bool) -> Reading {
    let mut reading = Reading { cues: cues(&line.tokens, &known.names), ..Reading::default() };
    let before = std::mem::take(subject);
    if line.tokens.is_empty() || line.tokens.len() > LONGEST_LINE_IN_TOKENS {
        return Reading { why: Why::new("it is too long", HOW_TO_MEND), ..reading };
    }
    let tokens = match &line.tokens[..] {
        [words @ .., end] if end.is_any(": ; , .") && !words.is_empty() => words,
        all => all,
    };
    let reader = |subject: &Subject| Reader::new(known, subject.clone(), tokens.len());

    let mut first = reader(&before);
    let clauses = first.sequence(tokens).or_else(|| in_our_words(tokens, &known.names)).or_else(|| {
        first = reader(&before);
        let mut clauses =
            first.sequence(without_remark(tokens)?).filter(|all| all[all.len() - 1].role == Role::Action)?;
        let (message, help) = ("the words in brackets are taken for a remark", "If they change the action, change it.");
        clauses[0].guesses.push(Guess { name: String::new(), message: message.into(), help: help.into() });
        Some(clauses)
    });
    let clauses = clauses.or_else(|| {
        let (mended, meant) = respelt(tokens, &known.names)?;
        first = reader(&before);
        let mut clauses = first.sequence(&mended)?;
        let message = format!("a word of this line is taken for `{meant}`");
        clauses[0].guesses.push(Guess { name: String::new(), message, help: "If it is not, change the line.".into() });
        Some(clauses)
    });
    if let Some(clauses) = clauses {
        *subject = first.subject;
        if clauses[0].role == Role::Condition {
            let mut second = reader(&before);
            reading.assignment = second.assignment(tokens).and_then(|mut clauses| clauses.pop());
            if reading.assignment.is_some() && matches!(line.marker, Marker::Then | Marker::Do) {
                *subject = second.subject;
                reading.pieces.extend(reading.assignment.take().map(Piece::Read));
                return reading;
            }
        }
        return Reading { pieces: clauses.into_iter().map(Piece::Read).collect(), ..reading };
    }

    if is_final {
        explain(tokens, line.marker, || reader(&before), &mut reading);
    }
    let mut last = reader(&before);
    let prefix = (1..tokens.len().min(6)).find_map(|at| last.prefix(tokens, at, true));
    let names_another = tokens.iter().any(|token| token.is_quoted() || known.names.object(&token.text).is_some());
    *subject = match prefix {
        Some((Subject::Named(name), ..)) => Subject::Inherited(name),
        None if reading.cues.of_action && !names_another && reading.cues.likeness > Likeness::Prose => before,
        _ => Subject::Unnamed,
    };
    reading
}

/// A line that is already as a sheet would have it, with no name in it that needs a guess.
fn in_our_words(tokens: &[Token], names: &Names) -> Option<Vec<Clause>> {
    let respelt = |token: &Token| match token.kind {
        tokens::Kind::Quoted => Token::new(token.kind, quote(&token.text), token.spaced),
        tokens::Kind::SingleQuoted => Token::new(token.kind, spell_name(&token.text), token.spaced),
        _ => token.clone(),
    };
    let text = written(&tokens.iter().map(respelt).collect::<Vec<_>>());
    let is_plain = |used: &Use| !matches!(used, Use::Global { .. } | Use::Value { .. }) || names.has(used);
    let clause = [Role::Condition, Role::Action].into_iter().find_map(|role| Clause::new(role, &text))?;
    clause.uses.iter().all(is_plain).then(|| vec![clause])
}
