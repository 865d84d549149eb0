//! The limit on one text.

use crate::{codes, compiled};
use fastloop_program::limits::TEXT_BYTES;
use fastloop_syntax::{DiagnosticCode, Text, parse_expression};

/// `$` stands for the literal.
const PLACES: &[&str] = &[
    "title $",
    "global t = $",
    "saved global t = $",
    "list \"L\" = \"a\", $",
    "grid \"G\" 1 x 1 = $",
    "object \"A\" 8 x 8\nvalue t = $\nend object",
    "object \"A\" 8 x 8\ntext $\nend object",
    "family \"F\"\nvalue t = $\nend family",
    "object \"A\" 8 x 8\nvalue t = \"\"\nend object\nlevel \"L\"\nplace \"A\" at 0, 0 with t = $\nend level",
    "object \"A\" 8 x 8\nend object\nkey \" \"A\" with text = $",
    "level $\nend level",
    "+ always\n- log $",
    "+ always\n- log len($) // A comment",
    "+ always\n- call \"f\" with 1, $",
    "+ always\n- start fastloop($) 1 times",
    "+ $ = \"\"\n- do nothing",
];

/// A literal of so many bytes. Its doubled quote counts as one.
fn literal(bytes: usize) -> String {
    format!("\"\"\"{}{}\"", "🙂".repeat(TEXT_BYTES / 4 - 1), "x".repeat(bytes + 3 - TEXT_BYTES))
}

#[test]
fn a_text_may_be_as_long_as_the_limit_wherever_it_stands_and_no_longer() {
    let [longest, too_long] = [TEXT_BYTES, TEXT_BYTES + 1].map(literal);
    for place in PLACES {
        assert_eq!(codes(&place.replace('$', &longest)), [], "{place}");
        assert_eq!(codes(&place.replace('$', &too_long)), [DiagnosticCode::PastLimit], "{place}");
    }
}

#[test]
fn a_replay_cannot_set_a_longer_one_by_joining_two() {
    let game = compiled("global t = \"\"");
    let assign = |text: &str| {
        let [target, value] = ["t", text].map(|text| parse_expression(Text::lone(text)).unwrap());
        game.assignment(&target, &[value]).err().map(|error| error.code)
    };
    assert_eq!(assign(&format!("{} + new line", literal(TEXT_BYTES - 1))), None);
    assert_eq!(assign(&format!("{} + new line", literal(TEXT_BYTES))), Some(DiagnosticCode::PastLimit));
}
