//! Each line's words in our wording.
//!
//! A bare name may be a counter, a value or a global, and only the rest of the text tells which. So
//! the text is read more than once, each time knowing the names that the last reading was sure of.

mod clauses;
mod expression;
mod pattern;
mod phrases;
mod reader;
mod slots;
mod variables;

pub use clauses::Clause;

use crate::cues::{Cues, Likeness, cues};
use crate::lines::{Kind, Line, Marker};
use crate::names::Names;
use crate::tokens::{self, Token, written};
use crate::uses::Use;
use clauses::{separators, without_remark};
use fastloop_syntax::{Role, quote, spell_name};
use reader::{Guess, Knowledge, Reader, Subject};

const LONGEST_LINE_IN_TOKENS: usize = 250;
const HOW_TO_MEND: &str = "It is kept as a comment. Write it in the sheet's own words, which the reference lists.";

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
        for clause in read_once(lines, &known).iter().flat_map(Reading::clauses) {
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
    read_once(lines, &known)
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

fn read_once(lines: &[Line], known: &Knowledge) -> Vec<Reading> {
    let mut readings: Vec<Reading> = Vec::with_capacity(lines.len());
    let mut subject = Subject::Unnamed;
    for (at, line) in lines.iter().enumerate() {
        if let Kind::Owner(owner) = &line.kind {
            let owner = known.names.object(owner).unwrap_or(owner);
            for above in (0..at).rev().take_while(|&above| lines[above].kind == Kind::Words) {
                let is_last = readings[above].role() == Some(Role::Condition) || lines[above].gap > line.gap;
                readings[above] = read_line(&lines[above], known, &mut Subject::Named(owner.into()));
                if is_last {
                    break;
                }
            }
        }
        if line.kind != Kind::Words {
            subject = Subject::Unnamed;
        }
        readings.push(read_line(line, known, &mut subject));
    }
    readings
}

fn read_line(line: &Line, known: &Knowledge, subject: &mut Subject) -> Reading {
    let mut reading = Reading { cues: cues(&line.tokens, &known.names), ..Reading::default() };
    let before = std::mem::take(subject);
    let why = |reason: &str, help: &str| Why { reason: reason.into(), help: help.into() };
    if line.tokens.is_empty() || line.tokens.len() > LONGEST_LINE_IN_TOKENS {
        return Reading { why: why("it is too long", HOW_TO_MEND), ..reading };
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
    if let Some(clauses) = clauses {
        *subject = first.subject;
        if clauses[0].role == Role::Condition && line.marker != Marker::None {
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

    reading.why = why("these are not words that the importer knows", HOW_TO_MEND);
    let with_points: Vec<_> = tokens::tokens(&line.written.replace(',', "."));
    let has_decimal_comma = tokens.windows(3).any(|three| {
        three[0].kind == tokens::Kind::Number
            && three[1].is(",")
            && three[2].kind == tokens::Kind::Number
            && !three[2].spaced
    });
    let start = with_points.iter().position(|token| token.text == tokens[0].text).unwrap_or(0);
    if has_decimal_comma && reader(&before).sequence(&with_points[start..]).is_some() {
        reading.why = why("it has a number with a decimal comma", "Write a point, as in 1.5, and import it again.");
    } else if tokens.iter().filter(|token| token.is("*")).count() >= 2 && has_placeholder(tokens) {
        reading.why = why(
            "it has a placeholder between asterisks",
            "It is kept as a comment. Write what the author leaves to you.",
        );
    } else if let Some(clauses) = reader(&Subject::Inherited("A".into())).clause(tokens, false) {
        reading.why = why("it names no object", "Put the object first, as in `Player : Destroy`, and import it again.");
        if reading.cues.likeness > Likeness::Title || line.marker != Marker::None || tokens.len() > 1 {
            reading.pieces.push(Piece::Lost(clauses[0].role, reading.why.clone()));
        }
    }
    if reading.pieces.is_empty() {
        reading.pieces = half_read(tokens, &mut reader(&before), &reading).unwrap_or_default();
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

fn has_placeholder(tokens: &[Token]) -> bool {
    let opens = |at: usize| at == 0 || tokens[at].spaced && tokens.get(at + 1).is_some_and(|next| !next.spaced);
    (0..tokens.len()).any(|at| tokens[at].is("*") && opens(at))
}

/// A line that is already as a sheet would have it, with no name in it that needs a guess.
fn in_our_words(tokens: &[Token], names: &Names) -> Option<Vec<Clause>> {
    let respelt = |token: &Token| match token.kind {
        tokens::Kind::Quoted => Token { text: quote(&token.text), ..token.clone() },
        tokens::Kind::SingleQuoted => Token { text: spell_name(&token.text), ..token.clone() },
        _ => token.clone(),
    };
    let text = written(&tokens.iter().map(respelt).collect::<Vec<_>>());
    let is_plain = |used: &Use| !matches!(used, Use::Global { .. } | Use::Value { .. }) || names.has(used);
    let clause = [Role::Condition, Role::Action].into_iter().find_map(|role| Clause::new(role, &text))?;
    clause.uses.iter().all(is_plain).then(|| vec![clause])
}

/// `condition - action` on one line, where only one of the two can be read.
fn half_read(tokens: &[Token], reader: &mut Reader<'_>, whole: &Reading) -> Option<Vec<Piece>> {
    let lost = |role| Piece::Lost(role, whole.why.clone());
    let dashes = separators(tokens).filter(|&at| tokens[at].is_any("- -> --> ---> => then") && tokens[at].spaced);
    let names = &reader.known.names;
    let halves: Vec<_> = dashes.take(6).map(|at| (&tokens[..at], &tokens[at + 1..])).collect();
    let is_prose = tokens.len() > 3 && whole.cues.likeness == Likeness::Prose;
    halves.iter().find_map(|&(left, right)| {
        let (left_cues, right_cues) = (cues(left, names), cues(right, names));
        let is_action = right_cues.of_action && !is_prose;
        let is_condition = left_cues.of_condition || left_cues.likeness >= Likeness::Unsure && !left_cues.of_action;
        match (reader.sequence(left), reader.sequence(right)) {
            (Some(tests), _)
                if tests[0].role == Role::Condition && (is_action || right[0].is("(") || right_cues.has_prefix) =>
            {
                Some(tests.into_iter().map(Piece::Read).chain([lost(Role::Action)]).collect())
            }
            (None, Some(actions)) if actions[0].role == Role::Action && is_condition => {
                Some([lost(Role::Condition)].into_iter().chain(actions.into_iter().map(Piece::Read)).collect())
            }
            (None, None) if left_cues.of_condition && is_action => {
                Some(vec![lost(Role::Condition), lost(Role::Action)])
            }
            _ => None,
        }
    })
}
