//! The functions of text.

use super::Section;
use fastloop_program::built_ins::{DecimalFunction, TextFunction, WholeFunction};

use crate::meaning::TermKind;
use fastloop_program::Value;

pub(super) fn expressions(section: &mut Section) {
    section.category("Text");
    section.add(&["str({number})"], "The number as text, in its shortest exact form.", |s| {
        let function = TextFunction::Str { number: s.decimal(0)? };
        s.built_in_expression(function)
    });
    section.add(&["val({text})"], "The text as a decimal, or 0 if it is no number.", |s| {
        let function = DecimalFunction::Val { text: s.text(0)? };
        s.built_in_expression(function)
    });
    section.add(&["len({text})"], "How many characters it has.", |s| {
        let function = WholeFunction::Length { text: s.text(0)? };
        s.built_in_expression(function)
    });
    section.add(&["left part({text}, {number:COUNT})"], "Its first so many characters.", |s| {
        let function = TextFunction::LeftPart { text: s.text(0)?, count: s.whole(1)? };
        s.built_in_expression(function)
    });
    section.add(&["right part({text}, {number:COUNT})"], "Its last so many characters.", |s| {
        let function = TextFunction::RightPart { text: s.text(0)?, count: s.whole(1)? };
        s.built_in_expression(function)
    });
    section.add(
        &["middle part({text}, {number:FIRST}, {number:COUNT})"],
        "So many characters from that place on. The first is at 0.",
        |s| {
            let function = TextFunction::MiddlePart { text: s.text(0)?, first: s.whole(1)?, count: s.whole(2)? };
            s.built_in_expression(function)
        },
    );
    section.add(
        &["piece({text}, {text:SEPARATOR}, {number})"],
        "One of the pieces between the separators. The first is 0.",
        |s| {
            let function = TextFunction::Piece { text: s.text(0)?, separator: s.text(1)?, place: s.whole(2)? };
            s.built_in_expression(function)
        },
    );
    section.add(&["find({text}, {text:PART})"], "The place where that part first starts, from 0, or -1.", |s| {
        let function = WholeFunction::Find { text: s.text(0)?, part: s.text(1)? };
        s.built_in_expression(function)
    });
    section.add(&["find next({text}, {text:PART}, {number:FIRST})"], "The same, looking from that place on.", |s| {
        let function = WholeFunction::FindNext { text: s.text(0)?, part: s.text(1)?, first: s.whole(2)? };
        s.built_in_expression(function)
    });
    section.add(&["find last({text}, {text:PART})"], "The place where that part last starts, or -1.", |s| {
        let function = WholeFunction::FindLast { text: s.text(0)?, part: s.text(1)? };
        s.built_in_expression(function)
    });
    section.add(&["replace({text}, {text:OLD}, {text:NEW})"], "The text with NEW in place of each OLD.", |s| {
        let function = TextFunction::Replace { text: s.text(0)?, old: s.text(1)?, new: s.text(2)? };
        s.built_in_expression(function)
    });
    section.add(&["upper({text})"], "The text in capitals.", |s| {
        let function = TextFunction::Upper { text: s.text(0)? };
        s.built_in_expression(function)
    });
    section.add(&["lower({text})"], "The text in small letters.", |s| {
        let function = TextFunction::Lower { text: s.text(0)? };
        s.built_in_expression(function)
    });
    section.add(&["trim({text})"], "The text without spaces or line breaks at its ends.", |s| {
        let text = s.text(0)?;
        s.built_in_expression(TextFunction::Trim { text })
    });
    section.add(&["pad({number}, {number:DIGITS})"], "A whole number as text, with zeros in front: 00042.", |s| {
        let function = TextFunction::Pad { number: s.whole(0)?, digits: s.whole(1)? };
        s.built_in_expression(function)
    });
    section.add(
        &["rounded text({number}, {number:PLACES})"],
        "The number as text, with so many places after the point, from 0 to 15: 2.50.",
        |s| {
            let function = TextFunction::RoundedText { number: s.decimal(0)?, places: s.whole(1)? };
            s.built_in_expression(function)
        },
    );
    section.add(&["hex({number})"], "A whole number's 32 bits in base 16: FF.", |s| {
        let number = s.whole(0)?;
        s.built_in_expression(TextFunction::Hex { number })
    });
    section.add(&["binary({number})"], "The same in base 2: 101.", |s| {
        let number = s.whole(0)?;
        s.built_in_expression(TextFunction::BinaryDigits { number })
    });
    section.add(&["new line"], "A line break.", |s| s.expression(TermKind::Literal(Value::Text("\n".into()))));
}
