//! What each line is by its shape alone: its marker and its words, or a part of the layout.

use crate::tokens::{Token, tokens};
use fastloop_syntax::{Span, Text};
use regex::Regex;
use std::sync::LazyLock;

/// What a line starts with. Only `Then` has one meaning in all styles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Marker {
    #[default]
    None,
    Plus(usize),
    Dash(usize),
    Star,
    /// `IF`, `WHEN` and `AND`, which may just as well start a sentence.
    If,
    /// `DO` and `THEN`, likewise.
    Do,
    /// An arrow, `=` or dots.
    Then,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Kind {
    Words,
    /// A number, a rule, a heading or a code fence.
    #[default]
    Break,
    GroupStart {
        name: String,
        inactive: bool,
    },
    GroupEnd,
    /// `(Your A object)`.
    Owner(String),
    /// `[DISABLED]` alone.
    Disabled,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub kind: Kind,
    pub number: usize,
    pub span: Span,
    /// All of it, with plain spaces, quotes and dashes.
    pub written: String,
    /// The blank lines above it.
    pub gap: usize,
    pub indent: usize,
    pub marker: Marker,
    pub tokens: Vec<Token>,
    /// The `//` comments above it and at its end.
    pub comments: Vec<String>,
    pub disabled: bool,
}

macro_rules! patterns {
    ($($name:ident = $pattern:literal;)*) => {
        $(static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));)*
    };
}

patterns! {
    MARKUP = r"(?i)\[/?(?:b|i|u|code|quote|list|color|size|font|indent)(?:=[^\]]*)?\]|\[\*\]|</?(?:b|i|p|br|pre|code|li|ul) ?/?>|\*\*";
    DISABLED = r"(?i)\[ ?(?:disabled|inactive|deactivated) ?\]|\(disabled\)";
    GROUP_END = r#"(?i)^\W*(?:end(?: of)?(?: the)? group(?: ?:? ?"[^"]*")?|group end)\W*$"#;
    GROUP_START = r#"(?ix)^(?: [=\-_*\#~\[\ ]* group (?:\ of\ events)? \ ?:?\ ? (?:"(?<a>[^"]+)"|'(?<b>[^']+)')
        | [=\-_~\[]{2,} \ ? group \ ?[:\ ]\ ? (?<c>[^"=\[\]()]*[^"=\[\]()\ \-_~]) )
        [=\-_*\#~\]:\ ]* (?<state>inactive|\([^()]*\))? [=\-_*\#~\]\ ]*$"#;
    STARTS_OFF = r"(?i)disabled|inactive|deactivated|not active|closed|\boff\b";
    OWNER = r#"(?i)^\( ?(?:your|on your|under your) "?([^"]+?)"?(?: object)? ?\)$"#;
    BREAK = r"(?ix)^(?: [\W_]* | (?:```|~~~)\w* | \#{1,6}\ [^0-9].* | [=\-_~]+\ ?[^=\-_~\ ].*[=\-_~] | [=\-_~]{2,}.*[=\-_~]{2,}
        | \W*(?:(?:event|line|step)\ ?\#?)?[0-9]+\W* | \W*(?:conditions?|events?|code|new\ event|if|when)\W* )$";
    LABEL = r"(?i)^\W*(?:actions?|then|do|and)\W*$";
    DECORATION = r#"(?ix)^(?:[|>]\ ?)* (?: (?:event\ |line\ |step\ )?\#?[0-9]{1,4}(?:\.[0-9]{1,2}|[a-z])*\ ?(?:[):]|\.\ )\ ?
        | (?:\#[0-9]{1,4}|\([0-9]{1,4}\)|\[[0-9]{1,4}\]|[a-z]\))\  | [0-9]{1,4}\ (?<star>\*\ [a-z])
        | [0-9]{1,4}(?:\.|\ -\ |(?:\.[0-9]{1,2})*\ )(?<word>[a-z"][a-z]*) )?"#;
    AFTER_AN_AMOUNT = r"(?i)^(?:chances?|mod|is|times|x)$";
    SHELL_FENCE = r"(?i)^(?:```|~~~)(?:cmd|bat|batch|sh|bash|shell|console|powershell|ps1|zsh)$";
    MARKER = r"(?ix)^(?: (?<then>(?:-+|=+)\ ?>+|=+|\.{2,}\ ?-+|\.{4,}|(?:actions?|act)\ ?:) | (?<plus>\++) | (?<dash>-+) | (?<bullet>•) | (?<star>\*)
        | (?<if>(?:if|when|and)\b\ ?:?|(?:conditions?|cond|event)\ ?:) | (?<do>(?:do|then)\b\ ?:?) )\ ?";
}

/// The last line is a break, which holds the comments at the end.
pub fn read(text: Text<'_>) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut comments = Vec::new();
    let mut blanks = 0;
    // The most blank lines in a row since the last line that was kept.
    let mut gap = 0;
    let mut after_label = false;
    let mut is_in_commands = false;
    for (whole, number) in text.lines().zip(1..) {
        let written = plain(whole.str);
        let clean = MARKUP.replace_all(&written, "");
        let (code, comment) = without_comment(clean.trim());
        if code.starts_with("```") || code.starts_with("~~~") {
            is_in_commands = SHELL_FENCE.is_match(code);
        } else if is_in_commands {
            continue;
        }
        if code.is_empty() && comment.is_none() {
            blanks += 1;
            continue;
        }
        gap = gap.max(std::mem::take(&mut blanks));
        comments.extend(comment.map(str::to_owned));
        if code.is_empty() {
            continue;
        }
        if LABEL.is_match(code) {
            after_label = true;
            continue;
        }
        let indent = whole.str.chars().take_while(|&space| is_space(space)).map(|space| match space {
            '\t' => 4,
            '\u{FEFF}' => 0,
            _ => 1,
        });
        let (gap, comments) = (std::mem::take(&mut gap), std::mem::take(&mut comments));
        let mut line = Line { number, span: whole.trim().span, gap, indent: indent.sum(), comments, ..shape(code) };
        if std::mem::take(&mut after_label) {
            line.gap = 0;
        }
        line.written = written;
        lines.push(line);
    }
    lines.push(Line { comments, gap: usize::MAX, ..Line::default() });
    lines
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || character.is_control() || matches!(character, '\u{FEFF}' | '\u{200B}')
}

/// Undoes what word processors and web pages do to spaces, quotes, dashes and arrows.
fn plain(line: &str) -> String {
    let mut text = String::with_capacity(line.len());
    for character in line.chars() {
        match character {
            _ if is_space(character) && (text.is_empty() || text.ends_with(' ')) => {}
            _ if is_space(character) => text.push(' '),
            '“' | '”' | '„' | '″' | '«' | '»' => text.push('"'),
            '‘' | '’' | '′' | '´' => text.push('\''),
            '—' if text.chars().all(|before| before == '-') && text.len() < 8 => text += "--",
            '–' | '—' | '−' | '‐' | '‑' => text.push('-'),
            '•' | '·' | '◦' | '▪' | '●' | '‣' => text.push('•'),
            '→' | '⇒' | '➔' => text += "->",
            '…' => text += "...",
            '≤' => text += "<=",
            '≥' => text += ">=",
            '≠' => text += "<>",
            '×' => text.push('*'),
            _ => text.push(character),
        }
    }
    text.trim_end().to_owned()
}

fn without_comment(line: &str) -> (&str, Option<&str>) {
    let mut quoted = false;
    for (at, character) in line.char_indices() {
        // The mark for seconds, as in 01"-50, opens no quote.
        let is_seconds = !quoted && line[..at].ends_with(|digit: char| digit.is_ascii_digit());
        quoted ^= character == '"' && !is_seconds;
        let is_address = line[..at].ends_with(':');
        if !quoted && !is_address && line[at..].starts_with("//") {
            return (line[..at].trim_end(), Some(line[at + 2..].trim()));
        }
    }
    (line, None)
}

fn shape(code: &str) -> Line {
    let disabled = DISABLED.is_match(code);
    let code = DISABLED.replace_all(code, "");
    let code = code.trim();
    let of_kind = |kind| Line { kind, disabled, ..Line::default() };
    if GROUP_END.is_match(code) {
        return of_kind(Kind::GroupEnd);
    }
    if let Some(group) = GROUP_START.captures(code) {
        let name = ["a", "b", "c"].iter().find_map(|name| group.name(name)).map_or("", |name| name.as_str().trim());
        let inactive = disabled || group.name("state").is_some_and(|state| STARTS_OFF.is_match(state.as_str()));
        return Line { disabled: false, ..of_kind(Kind::GroupStart { name: name.into(), inactive }) };
    }
    if let Some(owner) = OWNER.captures(code) {
        return of_kind(Kind::Owner(owner[1].into()));
    }
    if disabled && !code.contains(|digit: char| digit.is_ascii_digit()) && BREAK.is_match(code) {
        return of_kind(Kind::Disabled);
    }
    if BREAK.is_match(code) {
        return of_kind(Kind::Break);
    }
    let decoration = DECORATION.captures(code);
    let start = decoration.map_or(0, |found| match (found.name("star"), found.name("word")) {
        (_, Some(word)) if AFTER_AN_AMOUNT.is_match(word.as_str()) => 0,
        (Some(kept), _) | (_, Some(kept)) => kept.start(),
        _ => found.get_match().end(),
    });
    let (marker, words) = marked(&code[start..]);
    let words = words
        .strip_prefix('`')
        .and_then(|inner| inner.strip_suffix('`'))
        .filter(|inner| !inner.contains('`'))
        .unwrap_or(words);
    Line { marker, tokens: tokens(unquoted(words)), ..of_kind(Kind::Words) }
}

/// A whole line in quotes, without them. `"A" overlapping "B"` is not one.
fn unquoted(words: &str) -> &str {
    let Some(inner) = words.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else { return words };
    let before_a_quote = inner.split('"').next().unwrap_or_default();
    let opens_another = before_a_quote.ends_with([' ', '(']) && inner.matches('"').count() % 2 == 0;
    if inner.contains(' ') && (before_a_quote == inner || opens_another) { inner } else { words }
}

/// A bullet may stand before the marker proper, and a word such as `IF` after it.
fn marked(code: &str) -> (Marker, &str) {
    let Some((first, rest)) = one_marker(code) else { return (Marker::None, code) };
    match one_marker(rest) {
        Some((Marker::If | Marker::Do, words)) => (first, words),
        Some((second, words)) if second != Marker::Star && matches!(first, Marker::Star | Marker::Dash(1)) => {
            (second, words)
        }
        _ => (first, rest),
    }
}

fn one_marker(code: &str) -> Option<(Marker, &str)> {
    let found = MARKER.captures(code)?;
    let (mark, rest) = code.split_at(found.get_match().end());
    let is_minus_sign = mark == "-" && rest.starts_with(|digit: char| digit.is_ascii_digit());
    let is_emphasis = mark == "*" && rest.ends_with('*');
    if is_minus_sign || is_emphasis {
        return None;
    }
    let marks = mark.trim_end().len();
    let by_group = [
        ("then", Marker::Then),
        ("plus", Marker::Plus(marks)),
        ("dash", Marker::Dash(marks)),
        ("bullet", Marker::Dash(1)),
        ("star", Marker::Star),
        ("if", Marker::If),
        ("do", Marker::Do),
    ];
    let (_, marker) = by_group.into_iter().find(|(group, _)| found.name(group).is_some())?;
    Some((marker, rest))
}
