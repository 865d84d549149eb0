//! The conditions and actions that a sheet declares for itself, and which of them a clause means.

use crate::{Namespace, Symbols, VariableId};
use fastloop_program::{IndexVec, PhraseId, SubjectId};
use fastloop_syntax::{Heading, HeadingPart, Keywords, Pattern, Role, Span, quote};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

#[derive(Clone, Debug)]
pub struct OwnPhrase {
    pub heading: Heading,
    pub pattern: Pattern,
    /// The comments directly above its heading, as one line.
    pub help: String,
    /// Its `self`.
    pub own: Option<SubjectId>,
    pub parameters: Namespace<VariableId>,
}

#[derive(Clone, Debug, Default)]
pub struct OwnPhrases {
    /// In sheet order, also those whose heading has an error.
    all: IndexVec<PhraseId, OwnPhrase>,
    /// The phrases that are written alike, by how. See [`wording`].
    wordings: IndexMap<String, Vec<PhraseId>, FxBuildHasher>,
    /// The places in `wordings`, by each one's longest word in lower case.
    by_word: FxHashMap<String, Vec<usize>>,
}

/// Why no one phrase of a wording is meant.
pub(crate) enum Unfit {
    NoneCovers,
    TwoFit(PhraseId, PhraseId),
}

impl OwnPhrase {
    /// How it is written, with placeholders.
    pub fn usage(&self) -> String {
        self.pattern.usage(false)
    }

    pub fn role(&self) -> Role {
        self.heading.role
    }

    /// An included sheet gives no help for the phrases that are only its own workings. Lists put them last.
    pub fn is_inner(&self) -> bool {
        self.help.is_empty() && self.span().file != fastloop_syntax::FileId::MAIN
    }

    pub fn span(&self) -> Span {
        self.heading.span
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.heading
            .parts
            .iter()
            .filter_map(|part| if let HeadingPart::Word(word) = part { Some(word.text.as_str()) } else { None })
    }

    /// Whether that object or family may stand in the place of its quoted name.
    pub fn covers(&self, subject: SubjectId, symbols: &Symbols) -> bool {
        let Some(own) = self.own else { return false };
        let (covered, named) = (&symbols.subject(own).members, &symbols.subject(subject).members);
        if named.is_empty() {
            return symbols.is_nested_in(symbols.named(subject), symbols.named(own));
        }
        named.iter().all(|member| covered.binary_search(member).is_ok())
    }

    pub(crate) fn owner_name(&self) -> String {
        self.heading.owner().map_or(String::new(), |owner| quote(&owner.text))
    }
}

/// The same for two headings that no use can tell apart but by its object.
fn wording(heading: &Heading) -> String {
    let mut key = format!("{:?}", heading.role);
    for part in &heading.parts {
        key.push(' ');
        match part {
            HeadingPart::Word(word) => key += &word.text.to_lowercase(),
            HeadingPart::Owner(_) => key.push('"'),
            HeadingPart::Parameter(_) => key.push('{'),
        }
    }
    key
}

impl OwnPhrases {
    pub fn get(&self, id: PhraseId) -> &OwnPhrase {
        &self.all[id]
    }

    /// Those that can be used, in sheet order.
    pub fn iter(&self) -> impl Iterator<Item = (PhraseId, &OwnPhrase)> {
        self.all.iter_enumerated().filter(|(_, phrase)| !phrase.heading.parts.is_empty())
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Gives whether it is the first with those words for its object.
    pub(crate) fn add(&mut self, phrase: OwnPhrase) -> bool {
        let id = self.all.push(phrase);
        let phrase = &self.all[id];
        let alphabetic = phrase.words().filter(|word| word.starts_with(char::is_alphabetic));
        let Some(longest) = alphabetic.max_by_key(|word| word.len()) else { return true };
        let entry = self.wordings.entry(wording(&phrase.heading));
        let at = entry.index();
        let alike = entry.or_default();
        if alike.is_empty() {
            self.by_word.entry(longest.to_lowercase()).or_default().push(at);
        }
        let has_unknown_owner = phrase.own.is_none() && phrase.heading.owner().is_some();
        if !has_unknown_owner && alike.iter().any(|&other| self.all[other].own == phrase.own) {
            return false;
        }
        alike.push(id);
        true
    }

    /// Reading a clause depends on these alone.
    pub(crate) fn wordings(&self) -> impl Iterator<Item = &String> {
        self.wordings.keys()
    }

    /// A clause that has none of these uses none of the phrases.
    pub(crate) fn keywords(&self) -> Keywords {
        Keywords::only(self.by_word.keys().map(String::as_str))
    }

    /// The wordings that a clause with these words may have. The one with the most words of its own comes first.
    pub(crate) fn candidates<'t>(&self, role: Role, words: impl Iterator<Item = &'t str>) -> Vec<usize> {
        let mut found: Vec<usize> =
            words.filter_map(|word| self.by_word.get(&word.to_lowercase())).flatten().copied().collect();
        found.retain(|&wording| self.example(wording).role() == role);
        found.sort_by_cached_key(|&wording| (std::cmp::Reverse(self.example(wording).words().count()), wording));
        found.dedup();
        found
    }

    /// One of the phrases with that wording.
    pub(crate) fn example(&self, wording: usize) -> &OwnPhrase {
        &self.all[self.wordings[wording][0]]
    }

    pub(crate) fn alike(&self, wording: usize) -> &[PhraseId] {
        &self.wordings[wording]
    }

    /// Of the phrases with the same words as `like`, the one that is meant for `subject`.
    pub fn meant_for(&self, like: PhraseId, subject: SubjectId, symbols: &Symbols) -> Option<PhraseId> {
        self.choose(self.wordings.get_index_of(&wording(&self.all[like].heading))?, subject, symbols).ok()
    }

    /// The phrase of that wording that is for `subject`: its own, or else that of the one family that covers it.
    pub(crate) fn choose(&self, wording: usize, subject: SubjectId, symbols: &Symbols) -> Result<PhraseId, Unfit> {
        let owner = |id: PhraseId| self.all[id].own.map(|own| symbols.named(own));
        let alike = self.alike(wording);
        if let Some(&exact) = alike.iter().find(|&&id| owner(id) == Some(symbols.named(subject))) {
            return Ok(exact);
        }
        let mut covering: Vec<_> = alike.iter().copied().filter(|&id| self.all[id].covers(subject, symbols)).collect();
        let is_of_family = |&id: &PhraseId| owner(id).is_some_and(|owner| symbols.is_family(owner));
        // A family of one member is covered by that member's phrase too, but it may gain another.
        if covering.iter().any(is_of_family) {
            covering.retain(is_of_family);
        }
        match covering[..] {
            [] => Err(Unfit::NoneCovers),
            [only] => Ok(only),
            [one, other, ..] => Err(Unfit::TwoFit(one, other)),
        }
    }
}
