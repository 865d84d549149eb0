//! The functions of text.

use super::Section;
use super::expressions::of_decimals;
use super::slots::Slots;
use crate::meaning::Input::Term;
use crate::meaning::{Meaning, Native, TermKind};
use crate::resolve::Resolved;
use fastloop_program::{Type, Value};

pub(super) fn expressions(section: &mut Section) {
    section.category("Text");
    section.add(&["str({number})"], "The number as text, in its shortest exact form.", |s| {
        of_decimals(s, "str", 1, Type::Text)
    });
    section.add(&["val({text})"], "The text as a decimal, or 0 if it is no number.", |s| {
        of_texts(s, "val", 1, 0, Type::Decimal)
    });
    section.add(&["len({text})"], "How many characters it has.", |s| of_texts(s, "len", 1, 0, Type::Whole));
    section.add(&["left part({text}, {number:COUNT})"], "Its first so many characters.", |s| {
        of_texts(s, "left part", 1, 1, Type::Text)
    });
    section.add(&["right part({text}, {number:COUNT})"], "Its last so many characters.", |s| {
        of_texts(s, "right part", 1, 1, Type::Text)
    });
    section.add(
        &["middle part({text}, {number:FIRST}, {number:COUNT})"],
        "So many characters from that place on. The first is at 0.",
        |s| of_texts(s, "middle part", 1, 2, Type::Text),
    );
    section.add(
        &["piece({text}, {text:SEPARATOR}, {number})"],
        "One of the pieces between the separators. The first is 0.",
        |s| of_texts(s, "piece", 2, 1, Type::Text),
    );
    section.add(&["find({text}, {text:PART})"], "The place where that part first starts, from 0, or -1.", |s| {
        of_texts(s, "find", 2, 0, Type::Whole)
    });
    section.add(&["replace({text}, {text:OLD}, {text:NEW})"], "The text with NEW in place of each OLD.", |s| {
        of_texts(s, "replace", 3, 0, Type::Text)
    });
    section.add(&["upper({text})"], "The text in capitals.", |s| of_texts(s, "upper", 1, 0, Type::Text));
    section.add(&["lower({text})"], "The text in small letters.", |s| of_texts(s, "lower", 1, 0, Type::Text));
    section.add(&["pad({number}, {number:DIGITS})"], "A whole number as text, with zeros in front: 00042.", |s| {
        of_texts(s, "pad", 0, 2, Type::Text)
    });
    section.add(&["new line"], "A line break.", |s| s.expression(TermKind::Literal(Value::Text("\n".into()))));
}

/// A function of so many texts, and then so many whole numbers.
fn of_texts(s: &mut Slots<'_, '_>, name: &'static str, texts: usize, wholes: usize, result: Type) -> Resolved<Meaning> {
    let input = |slot| if slot < texts { s.text(slot) } else { s.whole(slot) }.map(Term);
    let inputs = (0..texts + wholes).map(input).collect::<Resolved<Vec<_>>>()?;
    s.native_expression(Native::new(name, inputs).gives(result))
}
