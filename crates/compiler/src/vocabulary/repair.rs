//! Guessing what a line that is no phrase was meant to be, so that its error can show it mended.
//!
//! A guess is offered only if it is itself a phrase. None is ever run.

use super::recognise::{is_phrase, split_negation};
use super::{Phrase, phrases};
use fastloop_syntax::{Element, Pattern, Role, Text, Token, TokenKind, checked_tokens, nearest};
use std::sync::LazyLock;

/// Trying every small change to a longer line takes too long, and such a line is rarely one slip away.
const MOST_TOKENS: usize = 40;

/// Habits from speech and from other languages. `$0` stands for what was in the first slot, and `;` parts lines.
const CONDITION_HABITS: &[(&str, &str)] = &[
    ("if|when {condition} [then]", "$0"),
    ("{condition} then|do", "$0"),
    ("{condition} and {condition}", "$0;$1"),
    ("{condition} & & {condition}", "$0;$1"),
    ("{condition} or {condition}", "$0;OR;$1"),
    ("{condition} | | {condition}", "$0;OR;$1"),
    ("{value} = > {value}", "$0 >= $1"),
    ("{value} = < {value}", "$0 <= $1"),
    ("{value} {comparison} {value} {comparison} {value}", "$0 $1 $2;$2 $3 $4"),
    ("{object} cannot|cant {condition}", "NEGATE: $0 can $1"),
    ("{object} can not {condition}", "NEGATE: $0 can $1"),
    ("{object} is not|isnt {condition}", "NEGATE: $0 $1"),
    ("{object} is not|isnt {condition}", "NEGATE: $0 is $1"),
    ("{object} [is] touches|touching|hits|on {thing}", "$0 overlapping $1"),
    ("{value} is greater|more|higher|bigger than {value}", "$0 > $1"),
    ("{value} is less|lower|smaller than {value}", "$0 < $1"),
    ("{value} is not {value}", "$0 <> $1"),
    ("{value} is equal to {value}", "$0 = $1"),
    ("{value} is|equals {value}", "$0 = $1"),
    ("[repeat] [while] {control} [is] pressed|held|down", "repeat while $0 pressed"),
    ("repeat while {control}", "repeat while $0 pressed"),
    ("every {count} seconds|second|s", "every $0000 ms"),
    ("every frame", "always"),
];

const ACTION_HABITS: &[(&str, &str)] = &[
    ("{target} + = {value}", "add $1 to $0"),
    ("{target} - = {value}", "subtract $1 from $0"),
    ("{target} + +", "add 1 to $0"),
    ("{target} - -", "subtract 1 from $0"),
    ("[set] {target} = {value}", "set $0 to $1"),
    ("increase|raise|change {target} by {value}", "add $1 to $0"),
    ("decrease|reduce|lower {target} by {value}", "subtract $1 from $0"),
    ("multiply {target} by {value}", "set $0 to $0 * ($1)"),
    ("divide {target} by {value}", "set $0 to $0 / ($1)"),
    ("subtract|sub {value} to|from {target}", "subtract $0 from $1"),
    ("delete|remove|kill {object}", "destroy $0"),
    ("create|spawn {object}", "create $0 at 0, 0"),
    ("move {object} to {number}, {number}", "set position($0) to $1, $2"),
    ("print|say {value}", "log $0"),
    ("{condition} and {condition}", "$0;$1"),
];

static HABITS: LazyLock<[Vec<(Pattern, &str)>; 2]> = LazyLock::new(|| {
    [CONDITION_HABITS, ACTION_HABITS]
        .map(|habits| habits.iter().map(|&(habit, mended)| (Pattern::new(habit), mended)).collect())
});

/// Whether a user who typed this guess would have a phrase.
fn would_be_read(role: Role, guess: &str) -> bool {
    let line = Text::lone(guess);
    let Ok(tokens) = checked_tokens(line) else { return false };
    let tokens = if role == Role::Condition { split_negation(&tokens).1 } else { &tokens };
    is_phrase(role, line, tokens)
}

/// The help that shows the mended line or lines, if there is a likely mend.
pub(super) fn suggestion(role: Role, line: Text<'_>, tokens: &[Token<'_>]) -> Option<String> {
    if tokens.is_empty() || tokens.len() > MOST_TOKENS {
        return None;
    }
    let mut guesses =
        by_habit(role, line, tokens).chain(by_one_change(role, line, tokens).into_iter().map(|guess| vec![guess]));
    let lines = guesses.find(|lines| lines.iter().all(|words| would_be_read(role, words)))?;
    let mark = if role == Role::Condition { '+' } else { '-' };
    Some(match &lines[..] {
        [only] => format!("Did you mean: {only}"),
        _ => lines
            .iter()
            .fold("Put each on a line of its own:".to_owned(), |help, words| format!("{help}\n{mark} {words}")),
    })
}

fn by_habit<'a>(role: Role, line: Text<'a>, tokens: &'a [Token<'a>]) -> impl Iterator<Item = Vec<String>> + 'a {
    HABITS[role as usize].iter().filter_map(move |(habit, mended)| {
        let arguments = habit.read(line, tokens)?.ok()?;
        let fill = |template: &str| {
            let mut parts = template.split('$');
            let start = parts.next().unwrap_or_default().to_owned();
            parts.fold(start, |words, part| {
                let slot = arguments[usize::from(part.as_bytes()[0] - b'0')].as_ref();
                words + slot.map_or("", |argument| line.part(argument.span).str) + &part[1..]
            })
        };
        Some(mended.split(';').map(fill).collect())
    })
}

fn by_one_change(role: Role, line: Text<'_>, tokens: &[Token<'_>]) -> Vec<String> {
    let whole = line.part(tokens[0].span().to(tokens[tokens.len() - 1].span()));
    let offset = |at: u32| (at - whole.span.start) as usize;
    let replaced = |first: usize, last: usize, new: &str| {
        format!(
            "{}{new}{}",
            &whole.str[..offset(tokens[first].span().start)],
            &whole.str[offset(tokens[last].span().end)..]
        )
    };
    let elements = phrases(role).iter().flat_map(Phrase::patterns).flat_map(|pattern| &pattern.elements);
    let keywords: Vec<_> = elements
        .filter_map(|element| if let Element::Word(spellings) = element { Some(&*spellings[0]) } else { None })
        .collect();
    let is_name = |token: &Token<'_>| token.kind == TokenKind::Word && !keywords.contains(&token.text.str);
    let last = tokens.len() - 1;

    let mut guesses = Vec::new();
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| is_name(token)) {
        guesses.extend(nearest(token.text.str, keywords.iter().copied()).map(|keyword| replaced(at, at, keyword)));
    }
    if [";", ".", ",", ":"].iter().any(|mark| tokens[last].is(mark)) {
        guesses.push(replaced(last, last, ""));
    }
    // Every run of words that are no keywords, in quotes.
    let runs = tokens.chunk_by(|a, b| is_name(a) && is_name(b)).filter(|run| is_name(&run[0])).rev();
    guesses.push(runs.fold(whole.str.to_owned(), |mut words, run| {
        words.insert(offset(run[run.len() - 1].span().end), '"');
        words.insert(offset(run[0].span().start), '"');
        words
    }));
    if let Some(open) =
        tokens.iter().rposition(|token| token.is("(")).filter(|&open| tokens[last].is(")") && open + 1 < last)
    {
        guesses.push(replaced(open, last, line.part(tokens[open + 1].span().to(tokens[last - 1].span())).str));
    }
    for missing in ["to", "from", "at", "times"] {
        guesses.extend(
            tokens
                .iter()
                .enumerate()
                .rev()
                .map(|(at, token)| replaced(at, at, &format!("{} {missing}", token.text.str))),
        );
    }
    guesses
}

/// What to say of a line that starts with neither a mark nor a declaration's word.
pub(crate) fn unmarked(line: Text<'_>) -> Option<String> {
    let tokens = checked_tokens(line).ok().filter(|tokens| !tokens.is_empty())?;
    let words = line.part(tokens[0].span().to(tokens[tokens.len() - 1].span())).str;
    let as_condition =
        if tokens[0].is("if") || tokens[0].is("when") { line.after(tokens[0].span()).trim().str } else { words };
    Some(if tokens.iter().rev().nth(1).is_some_and(|token| token.is("=")) && as_condition == words {
        format!(
            "To declare it, write `value {words}` in an object or `global {words}` outside. As a condition, start it with +."
        )
    } else if would_be_read(Role::Action, words) {
        format!("An action starts with a dash: - {words}")
    } else {
        would_be_read(Role::Condition, as_condition)
            .then(|| format!("A condition starts with a plus: + {as_condition}"))?
    })
}
