//! Why a line cannot be read, and how much of it still can be.

use super::clauses::separators;
use super::reader::{Reader, Subject};
use super::{Piece, Reading, Why};
use crate::cues::{Likeness, cues};
use crate::lines::Marker;
use crate::tokens::{Kind, Token};
use fastloop_syntax::Role;

pub const HOW_TO_MEND: &str = "It is kept as a comment. Write it in the sheet's own words, which the reference lists.";

/// `reader` gives a fresh one for this line.
pub fn explain<'a>(tokens: &[Token], marker: Marker, reader: impl Fn() -> Reader<'a>, reading: &mut Reading) {
    let mut with_object = reader();
    with_object.subject = Subject::Inherited("A".into());
    reading.why = if with_decimal_points(tokens).is_some_and(|mended| reader().sequence(&mended).is_some()) {
        Why::new("it has a number with a decimal comma", "Write a point, as in 1.5, and import it again.")
    } else if has_placeholder(tokens) {
        let help = "It is kept as a comment. Write what the author leaves to you.";
        Why::new("it has a placeholder between asterisks", help)
    } else if with_object.clause(tokens, false).is_some() {
        let why =
            Why::new("it names no object", "Put the object first, as in `Player : Destroy`, and import it again.");
        if marker != Marker::None || tokens.len() > 1 {
            reading.pieces.push(Piece::Lost(Role::Action, why.clone()));
        }
        why
    } else {
        Why::new("its words are not known", HOW_TO_MEND)
    };
    if reading.pieces.is_empty() {
        reading.pieces = half_read(tokens, &mut reader(), reading).unwrap_or_default();
    }
}

/// With the first `1,5` as `1.5`, if there is one.
fn with_decimal_points(tokens: &[Token]) -> Option<Vec<Token>> {
    let is_split = |three: &[Token]| {
        three[0].kind == Kind::Number && three[1].is(",") && three[2].kind == Kind::Number && !three[2].spaced
    };
    let at = tokens.windows(3).position(is_split)?;
    let number = Token::new(Kind::Number, format!("{}.{}", tokens[at].text, tokens[at + 2].text), tokens[at].spaced);
    Some([&tokens[..at], &[number], &tokens[at + 3..]].concat())
}

fn has_placeholder(tokens: &[Token]) -> bool {
    let opens = |at: usize| at == 0 || tokens[at].spaced && tokens.get(at + 1).is_some_and(|next| !next.spaced);
    tokens.iter().filter(|token| token.is("*")).count() >= 2
        && (0..tokens.len()).any(|at| tokens[at].is("*") && opens(at))
}

/// `condition - action` on one line, where only one of the two can be read.
fn half_read(tokens: &[Token], reader: &mut Reader<'_>, whole: &Reading) -> Option<Vec<Piece>> {
    let lost = |role| Piece::Lost(role, whole.why.clone());
    let dashes = separators(tokens).filter(|&at| tokens[at].is_any("- > -> --> ---> => then") && tokens[at].spaced);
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
