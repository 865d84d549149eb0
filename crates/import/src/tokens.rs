//! A line's words as tokens. Unlike a sheet's, they allow for single quotes, `Str$` and Fusion's times.

use regex::Regex;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    Quoted,
    SingleQuoted,
    Symbol,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Without its quotes.
    pub text: String,
    /// Whether a space comes before it.
    pub spaced: bool,
    /// See [`bit`].
    pub bit: u128,
}

/// One of 128 bits, the same for a word in any letter case. A line that lacks the bit lacks the word.
pub fn bit(word: &str) -> u128 {
    1 << (word.bytes().fold(0u32, |hash, byte| (hash ^ u32::from(byte | 32)).wrapping_mul(0x9e37_79b1)) >> 25)
}

impl Token {
    pub fn new(kind: Kind, text: String, spaced: bool) -> Token {
        Token { kind, bit: bit(&text), text, spaced }
    }

    /// Whether this is that word, number or symbol, in any letter case.
    pub fn is(&self, spelling: &str) -> bool {
        self.text.len() == spelling.len() && self.text.eq_ignore_ascii_case(spelling) && !self.is_quoted()
    }

    /// `spellings` are in lower case, and parted by spaces.
    pub fn is_any(&self, spellings: &str) -> bool {
        let word = self.text.to_ascii_lowercase();
        let stands_alone = |(at, _)| {
            let (before, after): (&str, &str) = (&spellings[..at], &spellings[at + word.len()..]);
            (before.is_empty() || before.ends_with(' ')) && (after.is_empty() || after.starts_with(' '))
        };
        !self.is_quoted() && spellings.contains(&word) && spellings.match_indices(&word).any(stands_alone)
    }

    pub fn is_quoted(&self) -> bool {
        matches!(self.kind, Kind::Quoted | Kind::SingleQuoted)
    }
}

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"(?x)
        (?:(?<minutes>[0-9]{1,3})'\ ?)? (?<seconds>[0-9]{1,4}) (?:"|'') (?: \ ?-\ ? (?<hundredths>[0-9]{2}) \b | \B )
        | (?<number>[0-9]+(?:\.[0-9]+)? | \B\.[0-9]+)
        | (?<word>[\p{XID_Start}_]\p{XID_Continue}*\$?)
        | "(?<quoted>(?:[^"]|"")*)" | ''(?<twice>[^']+)'' | `(?<backticked>[^`]+)`
        | \B'(?<single>[^']+)'\B
        | <= | >= | <> | != | == | \+= | -= | =+> | -+> | \S"#,
    )
    .expect("the pattern is valid")
});

pub fn tokens(text: &str) -> Vec<Token> {
    let mut found = Vec::new();
    for parts in TOKEN.captures_iter(text) {
        let whole = parts.get_match();
        let spaced = text[..whole.start()].ends_with(' ');
        let part = |name| parts.name(name).map(|part| part.as_str());
        let mut push = |kind, text: String| found.push(Token::new(kind, text, spaced));
        if part("seconds").is_some() {
            let of = |name| part(name).and_then(|digits| digits.parse::<u32>().ok()).unwrap_or(0);
            push(Kind::Number, (of("minutes") * 60_000 + of("seconds") * 1000 + of("hundredths") * 10).to_string());
            push(Kind::Word, "ms".into());
        } else if let Some(quoted) = part("quoted").or(part("twice")) {
            push(Kind::Quoted, quoted.replace("\"\"", "\""));
        } else if let Some(quoted) = part("single").or(part("backticked")) {
            push(Kind::SingleQuoted, quoted.into());
        } else {
            let kind = part("number").map(|_| Kind::Number).or(part("word").map(|_| Kind::Word));
            push(kind.unwrap_or(Kind::Symbol), whole.as_str().into());
        }
    }
    found
}

/// The tokens as they were written, but for quotes.
pub fn written(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.spaced && !text.is_empty() {
            text.push(' ');
        }
        text += &token.text;
    }
    text
}

/// The places of the tokens that stand outside brackets, with each outermost `(`.
pub fn outer(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..tokens.len()).filter(move |&at| {
        let outside = depth == 0;
        depth += i32::from(tokens[at].is("(")) - i32::from(tokens[at].is(")"));
        outside
    })
}

/// For tokens that end in a bracketed part: what comes before it, and what is in it.
pub fn last_bracket(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let open = outer(tokens).last()?;
    let inside = tokens.get(open + 1..tokens.len() - 1)?;
    (tokens[open].is("(") && tokens.last()?.is(")")).then_some((&tokens[..open], inside))
}

/// The tokens without the brackets around them all, if there are any.
pub fn unbracketed(tokens: &[Token]) -> &[Token] {
    match last_bracket(tokens) {
        Some(([], inside)) => inside,
        _ => tokens,
    }
}
