//! Putting one use of a sheet's own phrase into the words of another heading.

use super::Edit;
use fastloop_compiler::Compiled;
use fastloop_program::{PhraseId, name_key};
use fastloop_syntax::{
    Block, Declaration, Diagnostic, DiagnosticCode, Heading, HeadingPart, LineKind, Pattern, Role, Span, Text,
    checked_tokens, parse_line,
};

/// Its spans are of no use.
pub fn read_heading(role: Role, words: &str) -> Result<Heading, Diagnostic> {
    let mut errors = Vec::new();
    let line = parse_line(Text::lone(&format!("{} {words}", Block::of_phrase(role).keyword())), &mut errors);
    if let Some(error) = errors.into_iter().next() {
        return Err(error);
    }
    if let LineKind::Declaration(declaration) = line.kind
        && let Declaration::Phrase(heading) = *declaration
        && !words.contains(['\n', '\r'])
    {
        return Ok(heading);
    }
    let error = Diagnostic::error(DiagnosticCode::MalformedHeading, Span::default(), "that is no heading");
    Err(error.help("Write it on one line, as it will be used."))
}

/// Whether a use can tell them apart by nothing but its object.
pub fn are_worded_alike(one: &Heading, other: &Heading) -> bool {
    let is_alike = |pair: (&HeadingPart, &HeadingPart)| match pair {
        (HeadingPart::Word(one), HeadingPart::Word(other)) => name_key(&one.text) == name_key(&other.text),
        (one, other) => std::mem::discriminant(one) == std::mem::discriminant(other),
    };
    one.role == other.role && one.parts.len() == other.parts.len() && one.parts.iter().zip(&other.parts).all(is_alike)
}

pub fn slots(heading: &Heading) -> Vec<&HeadingPart> {
    heading.parts.iter().filter(|part| !matches!(part, HeadingPart::Word(_))).collect()
}

/// For each slot of `new`, the slot of `old` that it is. Parameters go by name, and those that are left by order.
pub fn match_slots(old: &Heading, new: &Heading) -> Option<Vec<usize>> {
    let (old_slots, new_slots) = (slots(old), slots(new));
    if old_slots.len() != new_slots.len() || old.owner().is_some() != new.owner().is_some() {
        return None;
    }
    let is_same = |one: &HeadingPart, other: &HeadingPart| match (one, other) {
        (HeadingPart::Owner(_), HeadingPart::Owner(_)) => true,
        (HeadingPart::Parameter(one), HeadingPart::Parameter(other)) => name_key(&one.text) == name_key(&other.text),
        _ => false,
    };
    let by_name = Vec::from_iter(new_slots.iter().map(|new| old_slots.iter().position(|old| is_same(old, new))));
    let mut left = (0..old_slots.len()).filter(|&slot| !by_name.contains(&Some(slot)));
    by_name.iter().map(|found| found.or_else(|| left.next())).collect()
}

/// The text at `span`, with those of the edits that lie in it. They are in order.
pub fn edited(words: Text<'_>, span: Span, edits: &[Edit]) -> String {
    let part = words.part(span).str;
    let start = span.range().start;
    let mut text = String::new();
    let mut copied = 0;
    for edit in edits.iter().filter(|edit| start <= edit.range.start && edit.range.end <= span.range().end) {
        text += &part[copied..edit.range.start - start];
        text += &edit.text;
        copied = edit.range.end - start;
    }
    text + &part[copied..]
}

/// `words` use the phrase. The edit leaves a `NEGATE` or a `while` before it, and takes in those of `inner` that it covers.
pub fn reworded(game: &Compiled, phrase: PhraseId, words: Text<'_>, new: &Heading, inner: &[Edit]) -> Option<Edit> {
    let phrases = &game.symbols.phrases;
    let old = &phrases.get(phrase).heading;
    let order = match_slots(old, new)?;
    let tokens = checked_tokens(words).ok()?;
    let readings = phrases.readings(old.role, words, &tokens);
    let reading = readings.iter().find(|reading| are_worded_alike(&phrases.get(reading.phrase).heading, old))?;
    let from = reading.negation.map_or(0, |negation| negation.end);
    let first =
        tokens.iter().skip(reading.is_while.into()).find(|token| token.span().start >= from && !token.is(":"))?;
    let argument = |slot: usize| Some(edited(words, reading.arguments[order[slot]].as_ref()?.span, inner));
    let text = Pattern::of_heading(new).write(|slot, _| argument(slot));
    Some(Edit { range: first.span().to(tokens.last()?.span()).range(), text })
}
