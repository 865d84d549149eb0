//! Matching tokens against the wordings of `phrases`.

use super::reader::Reader;
use super::slots::Slot;
use crate::tokens::Token;

const POINT: &str = "(? x_=|x_:? {number} , y_=|y_:? {number} )?";

pub struct Wording {
    elements: Vec<Element>,
    ours: &'static str,
}

enum Element {
    /// Each spelling is a run of tokens. An empty one makes it optional.
    Words(Vec<Vec<&'static str>>),
    Slot(Slot),
}

pub fn wordings(table: &[(&'static str, &'static str)]) -> Vec<Wording> {
    table.iter().map(|&(theirs, ours)| Wording { elements: elements(theirs), ours }).collect()
}

fn elements(wording: &'static str) -> Vec<Element> {
    let element = |part: &'static str| {
        if part == "@" {
            return elements(POINT);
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
    /// Our wording of `tokens`, if they are worded like this.
    pub fn translate(&self, tokens: &[Token], reader: &mut Reader<'_>) -> Option<String> {
        // Most wordings are ruled out by one word that the line lacks.
        let could_fit = self.elements.iter().all(|element| match element {
            Element::Words(spellings) => spellings
                .iter()
                .any(|spelling| spelling.first().is_none_or(|word| tokens.iter().any(|token| token.is(word)))),
            Element::Slot(_) => true,
        });
        let filled = could_fit.then(|| self.fit(0, tokens, &mut Vec::new(), reader))??;
        let mut parts = self.ours.split('$');
        let start = parts.next().unwrap_or_default().to_owned();
        Some(parts.fold(start, |text, part| text + &filled[usize::from(part.as_bytes()[0] - b'0')] + &part[1..]))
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
                is_spelt.then(|| self.fit(element + 1, rest, parts, reader))?
            }),
            Some(&Element::Slot(slot)) => {
                let shortest = if element + 1 == self.elements.len() { tokens.len() } else { 0 };
                (shortest..=tokens.len().min(slot.longest())).find_map(|length| {
                    parts.push((slot, &tokens[..length]));
                    let filled = self.fit(element + 1, &tokens[length..], parts, reader);
                    parts.pop();
                    filled
                })
            }
        }
    }
}
