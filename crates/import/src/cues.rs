//! What a line that cannot be read looks like: prose, a title, or a part of an event.

use crate::names::Names;
use crate::tokens::{Kind, Token, written};

/// Words that start actions, and hardly ever names.
pub const VERBS: &str = "set add sub subtract destroy create make toggle activate deactivate bounce launch spread \
    ignore restore reappear restart bring change";
/// Words that start actions, and names too.
const MILD_VERBS: &str = "start stop play shoot look move jump go flash paste reverse select center centre scroll \
    display hide show end next pause resume send swap force run open close load save clear call replace increase \
    decrease rotate face wrap fire turn";
/// Words of an author who is talking to a reader.
pub const CHATTY: &str = "you your youre we our i my it its this that thats these those they them he she him his her \
    will would should could so now here there because but which what how why just like lets also very some dont";
const CONDITION_WORDS: &str = "overlapping overlaping overlaps collides colides pressed pressing presses clicks \
    joystick facing leaves enters reached stopped bouncing playing finished pick negate compare restrict chances \
    zone upon equals activated";
const FUSION_WORDS: &str = "alterable flag animation movement loop fastloop timer collision backdrop every repeat \
    sample counter direction mouse";
const LONG_WORDS: &str = "always position invisible visible background collide application";
const LONGEST_CLAUSE_IN_WORDS: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    #[default]
    Prose,
    /// A few words, none of which belongs to events.
    Title,
    Unsure,
    /// It uses the words or signs of events.
    Clause,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cues {
    pub likeness: Likeness,
    pub of_action: bool,
    pub of_condition: bool,
    /// It starts with `Name :`, as Fusion's actions do.
    pub has_prefix: bool,
}

impl Cues {
    /// So much that it should not go unmentioned, even outside any event.
    pub fn is_like_a_clause(self) -> bool {
        self.likeness == Likeness::Clause && (self.of_action || self.of_condition)
    }
}

/// The tokens with the first misspelt word of Fusion's put right, and the word that it is taken for.
pub fn respelt(tokens: &[Token], names: &Names) -> Option<(Vec<Token>, &'static str)> {
    let known =
        || [VERBS, MILD_VERBS, CONDITION_WORDS, FUSION_WORDS, LONG_WORDS].into_iter().flat_map(str::split_whitespace);
    tokens.iter().enumerate().take(LONGEST_CLAUSE_IN_WORDS).find_map(|(at, token)| {
        let word = token.text.to_lowercase();
        let is_strange =
            token.kind == Kind::Word && names.object(&word).is_none() && known().all(|known| known != word);
        // An ending makes another word, as prose has it: "destroys", "created".
        let is_slip = |known: &&str| {
            let is_near = known.len() > 5 && known.len().abs_diff(word.len()) < 2 && !word.starts_with(*known);
            is_near && word.starts_with(&known[..1]) && strsim::osa_distance(known, &word) == 1
        };
        let meant = known().filter(|_| is_strange).find(is_slip)?;
        let mut mended = tokens.to_vec();
        mended[at] = Token::new(Kind::Word, meant.into(), token.spaced);
        Some((mended, meant))
    })
}

pub fn cues(tokens: &[Token], names: &Names) -> Cues {
    let has = |words| tokens.iter().any(|token| token.is_any(words));
    let words = tokens.iter().filter(|token| token.kind == Kind::Word).count();
    let start = &tokens[..tokens.len().min(LONGEST_CLAUSE_IN_WORDS)];
    let object_at = |at: usize| {
        (at + 1..=start.len().min(at + 4)).rev().find(|&end| names.object(&written(&start[at..end])).is_some())
    };
    let prefix = start.iter().take(6).position(|token| token.is_any(": - )")).map(|at| at + 1);
    let verb_at = |at: usize| tokens.get(at).is_some_and(|token| token.is_any(VERBS) || token.is_any(MILD_VERBS));
    let has_sign = has("= == < > <= >= <> !=");
    let has_call = tokens.windows(2).any(|two| two[0].is("(") && two[1].kind == Kind::Quoted);
    let is_statement = tokens.iter().skip(1).take(5).any(|token| token.is_any("is has are"));
    let names_an_object = (0..start.len()).any(|at| object_at(at).is_some());

    let starts_with_verb = [Some(0), prefix, object_at(0)].into_iter().flatten().any(verb_at);
    let is_placeholder = tokens.first().is_some_and(|token| token.is("*")) && verb_at(1);
    let sounds_like_condition =
        has_sign || has(CONDITION_WORDS) || is_statement && (names_an_object || has(FUSION_WORDS));
    let is_plain_verb = tokens.first().is_some_and(|token| token.is_any(VERBS))
        || prefix.is_some_and(|at| tokens.get(at).is_some_and(|token| token.is_any(VERBS)));
    let is_start_of = tokens.get(1).is_some_and(|token| token.is("of"));
    let of_action = is_plain_verb || (starts_with_verb || is_placeholder) && !sounds_like_condition && !is_start_of;

    let ends_a_sentence = tokens.last().is_some_and(|token| token.is_any(". ! ? : ,"));
    let is_chatty = tokens.windows(2).any(|two| two[0].is_any(CHATTY) && !two[1].is("event"))
        || tokens.last().is_some_and(|token| token.is_any(CHATTY));
    let likeness = if has_call && has_sign && !ends_a_sentence {
        Likeness::Clause
    } else if ends_a_sentence || is_chatty && !has_sign || words > LONGEST_CLAUSE_IN_WORDS {
        Likeness::Prose
    } else if has_sign || has_call {
        Likeness::Clause
    } else if words <= 2 && !(names_an_object && words == 2) {
        Likeness::Title
    } else if sounds_like_condition || has(FUSION_WORDS) || of_action && names_an_object {
        Likeness::Clause
    } else if words <= 3 && !names_an_object {
        Likeness::Title
    } else {
        Likeness::Unsure
    };
    let has_prefix = prefix.is_some_and(|at| at < tokens.len() && tokens[at - 1].is(":"));
    Cues { likeness, of_action, of_condition: sounds_like_condition && !of_action, has_prefix }
}
