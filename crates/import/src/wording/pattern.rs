//! Matching tokens against the wordings of `phrases`.

use super::reader::Reader;
use super::slots::Slot;
use crate::phrases::{self, Row};
use crate::tokens::{Token, bit};

const POINT: &str = "(? x_=|x_:? {number} , y_=|y_:? {number} )?";

/// The same, as what to add to a position.
const OFFSET: &str = "(? x_=|x_:? {offset} , y_=|y_:? {offset} )?";

pub struct Wording {
    elements: Vec<Element>,
    /// For each word that cannot be left out, the bits of its spellings.
    needs: Vec<u128>,
    ours: &'static str,
}

enum Element {
    /// Each spelling is a run of tokens. An empty one makes it optional.
    Words(Vec<Vec<&'static str>>),
    Slot(Slot),
}

pub fn wordings(table: &[Row]) -> Vec<Wording> {
    let need = |element: &Element| match element {
        Element::Words(spellings) => spellings.iter().try_fold(0, |bits, spelling| Some(bits | bit(spelling.first()?))),
        Element::Slot(_) => None,
    };
    let wording = |&(_, theirs, ours): &Row| {
        let elements = elements(theirs);
        Wording { needs: elements.iter().filter_map(need).collect(), elements, ours }
    };
    table.iter().filter(|row| !row.1.is_empty()).map(wording).collect()
}

/// Our wording of `tokens`, by the first in `table` that fits them.
pub fn translate(table: &[Wording], tokens: &[Token], reader: &mut Reader<'_>) -> Option<String> {
    let bits = tokens.iter().fold(0, |bits, token| bits | token.bit);
    reader.spend(table.len())?;
    let mut likely = table.iter().filter(|wording| wording.needs.iter().all(|need| need & bits != 0));
    likely.find_map(|wording| wording.translate(tokens, reader))
}

fn elements(wording: &'static str) -> Vec<Element> {
    let element = |part: &'static str| {
        if let "@" | "+@" = part {
            return elements(if part == "@" { POINT } else { OFFSET });
        }
        if let Some(slot) = part.strip_prefix('{') {
            return vec![Element::Slot(Slot::named(slot.trim_end_matches('}')))];
        }
        let spellings = part.trim_end_matches('?').split('|').map(|spelling| spelling.split('_').collect());
        vec![Element::Words(spellings.chain(part.ends_with('?').then(Vec::new)).collect())]
    };
    wording.split(' ').flat_map(element).collect()
}

impl Wording {
    fn translate(&self, tokens: &[Token], reader: &mut Reader<'_>) -> Option<String> {
        let filled = self.fit(0, tokens, &mut Vec::new(), reader)?;
        Some(phrases::fill(self.ours, |slot, _| filled[slot].clone()))
    }

    /// The keywords part the line first, and only then is each part read.
    fn fit<'t>(
        &self,
        element: usize,
        tokens: &'t [Token],
        parts: &mut Vec<(Slot, &'t [Token])>,
        reader: &mut Reader<'_>,
    ) -> Option<Vec<String>> {
        reader.spend(1)?;
        match self.elements.get(element) {
            None if tokens.is_empty() => {
                reader.attempt(|reader| parts.iter().map(|&(slot, part)| slot.read(part, reader)).collect())
            }
            None => None,
            Some(Element::Words(spellings)) => spellings.iter().find_map(|spelling| {
                let (start, rest) = tokens.split_at_checked(spelling.len())?;
                let is_spelt = start.iter().zip(spelling).all(|(token, word)| token.is(word));
                if is_spelt { self.fit(element + 1, rest, parts, reader) } else { None }
            }),
            Some(&Element::Slot(slot)) => {
                let shortest = if element + 1 == self.elements.len() { tokens.len() } else { 0 };
                let lengths = shortest..=tokens.len().min(slot.longest());
                lengths.filter(|&length| slot.could_be(&tokens[..length])).find_map(|length| {
                    parts.push((slot, &tokens[..length]));
                    let filled = self.fit(element + 1, &tokens[length..], parts, reader);
                    parts.pop();
                    filled
                })
            }
        }
    }
}
