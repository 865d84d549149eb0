//! The built-in properties, functions and bare names of expressions.

use super::Section;
use super::slots::Slots;
use crate::meaning::{Field, LoopName, Meaning, TermKind, Wanted};
use crate::resolve::Resolved;
use fastloop_program::built_ins::{DecimalFunction, TextFunction, WholeFunction};
use fastloop_program::{Axis, Binary, Clock, Column, Edge, Unary};

pub(super) fn declare(section: &mut Section) {
    properties(section);
    super::looks::expressions(section);
    super::movement::expressions(section);
    super::points::expressions(section);
    super::obstacles::expressions(section);
    game(section);
    numbers(section);
    super::maths::expressions(section);
    super::blending::expressions(section);
    super::text::expressions(section);
    super::lists::expressions(section);
    super::sound::expressions(section);
}

fn properties(section: &mut Section) {
    section.category("An instance");
    section.add_settable(
        &["X position({object})", "X({object})"],
        "Where its hot spot is, growing to the right. Can be set.",
        |s| column(s, Column::X),
    );
    section.add_settable(
        &["Y position({object})", "Y({object})"],
        "Where its hot spot is, growing downward. Can be set.",
        |s| column(s, Column::Y),
    );
    section.add_settable(
        &["X flip({object})"],
        "1 if its picture and mask are mirrored left to right, or 0. Can be set.",
        |s| column(s, Column::X_FLIP),
    );
    section.add_settable(&["Y flip({object})"], "1 if its picture and mask are upside down, or 0. Can be set.", |s| {
        column(s, Column::Y_FLIP)
    });
    section.add_settable(&["text({object})"], "The words that it shows. Can be set.", |s| column(s, Column::TEXT));
    section.add(&["width({object})"], "The width of its box.", |s| field(s, Field::Edge(Edge::Width)));
    section.add(&["height({object})"], "The height of its box.", |s| field(s, Field::Edge(Edge::Height)));
    section.add(&["left edge({object})"], "The first column of its box.", |s| field(s, Field::Edge(Edge::Left)));
    section.add(&["top edge({object})"], "The first row of its box.", |s| field(s, Field::Edge(Edge::Top)));
    section.add(&["right edge({object})"], "The first column past its box.", |s| field(s, Field::Edge(Edge::Right)));
    section.add(&["bottom edge({object})"], "The first row past its box.", |s| field(s, Field::Edge(Edge::Bottom)));
    section.add(&["id({object})"], "1 for the level's first instance of any object, and so on.", |s| {
        column(s, Column::ID)
    });
    section.add(&["count({object})"], "How many instances are not destroyed.", |s| {
        let subject = s.subject(0)?;
        s.built_in_expression(WholeFunction::Count { subject })
    });
    section.add(&["selected count({object})"], "How many instances are selected.", |s| {
        let subject = s.subject(0)?;
        s.built_in_expression(WholeFunction::SelectedCount { subject })
    });
    section.add_settable(
        &["value named({object}, {text})"],
        "Its declared number of that name, as a decimal, or 0 if it has none. Can be set.",
        |s| {
            let function = DecimalFunction::ValueNamed { instance: s.subject(0)?, name: s.text(1)? };
            s.built_in_expression(function)
        },
    );
    section.add_settable(
        &["text named({object}, {text})"],
        "Its declared text of that name, or \"\" if it has none. Can be set.",
        |s| {
            let function = TextFunction::TextNamed { instance: s.subject(0)?, name: s.text(1)? };
            s.built_in_expression(function)
        },
    );
}

fn field(s: &mut Slots<'_, '_>, field: Field) -> Resolved<Meaning> {
    let subject = s.subject(0)?;
    s.expression(TermKind::Field(subject, field))
}

fn column(s: &mut Slots<'_, '_>, column: Column) -> Resolved<Meaning> {
    field(s, Field::Column(column))
}

fn game(section: &mut Section) {
    section.category("The game");
    section
        .add(&["frame"], "The frame's number in this level, from 1.", |s| s.expression(TermKind::Frame(Clock::Exact)));
    section.add(&["timer"], "Milliseconds in this level: `frame * 1000 / rate`.", |s| {
        s.built_in_expression(WholeFunction::Milliseconds {})
    });
    section.add(
        &["loop index({loop})", "LoopIndex({loop})"],
        "The pass of that loop, from 0. It is 0 while the loop is not running.",
        |s| match s.loop_name(0)? {
            LoopName::Known(id) => s.expression(TermKind::LoopIndex(id)),
            LoopName::Computed(name) => s.built_in_expression(WholeFunction::LoopIndex { name }),
        },
    );
    section.add(&["repeat index"], "The pass of the innermost `repeat`, `for each` or `while`, from 0.", |s| {
        s.expression(TermKind::RepeatIndex)
    });
    section
        .add(&["level name"], "The level's name, as declared.", |s| s.built_in_expression(TextFunction::LevelName {}));
    section.add(&["level width"], "In pixels.", |s| s.built_in_expression(WholeFunction::LevelWidth {}));
    section.add(&["level height"], "In pixels.", |s| s.built_in_expression(WholeFunction::LevelHeight {}));
    section
        .add(&["screen width"], "In pixels.", |s| Ok(Meaning::Expression(s.constant(s.resolver.symbols.screen.width))));
    section.add(&["screen height"], "In pixels.", |s| {
        Ok(Meaning::Expression(s.constant(s.resolver.symbols.screen.height)))
    });
    section.add_settable(
        &["view X"],
        "The left of the screen, in level pixels. The view stays inside the level. Can be set.",
        |s| s.built_in_expression(WholeFunction::ViewX {}),
    );
    section.add_settable(
        &["view Y"],
        "The top of the screen, in level pixels. The view stays inside the level. Can be set.",
        |s| s.built_in_expression(WholeFunction::ViewY {}),
    );
    section.add_settable(
        &["view zoom"],
        "Scales the view about the middle of the screen, from 0.1 to 100: at 2, things look twice as large. Each level starts at 1. Can be set.",
        |s| s.built_in_expression(DecimalFunction::ViewZoom {}),
    );
    section.add_settable(
        &["view offset X"],
        "Shifts the picture right by so many pixels of the screen, even past the level's edge, as for a shake. Can be set.",
        |s| s.built_in_expression(WholeFunction::ViewOffset { axis: Axis::X }),
    );
    section.add_settable(&["view offset Y"], "The same, downward. Can be set.", |s| {
        s.built_in_expression(WholeFunction::ViewOffset { axis: Axis::Y })
    });
    section.add(&["mouse X"], "The pointer, in level pixels.", |s| s.built_in_expression(WholeFunction::MouseX {}));
    section.add(&["mouse Y"], "The pointer, in level pixels.", |s| s.built_in_expression(WholeFunction::MouseY {}));
}

fn numbers(section: &mut Section) {
    section.category("Numbers");
    section.add(&["abs({number})"], "The number without its sign.", |s| {
        let number = s.number(0)?;
        s.expression(TermKind::Unary(Unary::Abs, number))
    });
    section.add(&["sign({number})"], "-1, 0 or 1, as a whole number.", |s| {
        let number = s.number(0)?;
        let sign = s.term(TermKind::Unary(Unary::Sign, number));
        s.expression(TermKind::As(Wanted::Whole, sign))
    });
    section.add(&["min({number:A}, {number:B})"], "The lower of the two.", |s| of_two(s, Binary::Min));
    section.add(&["max({number:A}, {number:B})"], "The higher of the two.", |s| of_two(s, Binary::Max));
    section.add(
        &["clamp({number}, {number:LOW}, {number:HIGH})"],
        "N, but no lower than LOW and no higher than HIGH.",
        |s| {
            let (number, low, high) = (s.number(0)?, s.number(1)?, s.number(2)?);
            let raised = s.binary(Binary::Max, number, low);
            s.expression(TermKind::Binary(Binary::Min, raised, high))
        },
    );
    section.add(&["int({number})"], "The whole part: toward zero.", |s| Ok(Meaning::Expression(s.whole(0)?.id())));
    section.add(&["round({number})"], "The nearest whole number. Halves go away from zero.", |s| {
        let function = WholeFunction::Round { of: s.decimal(0)? };
        s.built_in_expression(function)
    });
    section.add(&["floor({number})"], "The whole number at or below it.", |s| {
        let function = WholeFunction::Floor { of: s.decimal(0)? };
        s.built_in_expression(function)
    });
    section.add(&["ceil({number})"], "The whole number at or above it.", |s| {
        let function = WholeFunction::Ceil { of: s.decimal(0)? };
        s.built_in_expression(function)
    });
    section.add(&["sqrt({number})"], "The square root, or 0 for a negative number.", |s| {
        let function = DecimalFunction::Sqrt { of: s.decimal(0)? };
        s.built_in_expression(function)
    });
    section.add(&["sin({number:DEGREES})"], "The sine.", |s| {
        let function = DecimalFunction::Sin { degrees: s.decimal(0)? };
        s.built_in_expression(function)
    });
    section.add(&["cos({number:DEGREES})"], "The cosine.", |s| {
        let function = DecimalFunction::Cos { degrees: s.decimal(0)? };
        s.built_in_expression(function)
    });
    section.add(&["tan({number:DEGREES})"], "The tangent.", |s| {
        let function = DecimalFunction::Tan { degrees: s.decimal(0)? };
        s.built_in_expression(function)
    });
    section.add(
        &["asin({number})"],
        "The angle with that sine, from -90 to 90 degrees. Past 1 or -1, N counts as that.",
        |s| {
            let function = DecimalFunction::Asin { of: s.decimal(0)? };
            s.built_in_expression(function)
        },
    );
    section.add(
        &["acos({number})"],
        "The angle with that cosine, from 0 to 180 degrees. Past 1 or -1, N counts as that.",
        |s| {
            let function = DecimalFunction::Acos { of: s.decimal(0)? };
            s.built_in_expression(function)
        },
    );
    section.add(&["atan2({number:Y}, {number:X})"], "The angle to that point, from -180 to 180 degrees.", |s| {
        let function = DecimalFunction::Atan2 { y: s.decimal(0)?, x: s.decimal(1)? };
        s.built_in_expression(function)
    });
    section.add(
        &["distance({number:X1}, {number:Y1}, {number:X2}, {number:Y2})"],
        "How far apart two points are.",
        |s| {
            let function = DecimalFunction::Distance {
                x1: s.decimal(0)?,
                y1: s.decimal(1)?,
                x2: s.decimal(2)?,
                y2: s.decimal(3)?,
            };
            s.built_in_expression(function)
        },
    );
    section.add(&["random({number})"], "A whole number from 0 to N - 1, by the run's seed. 0 if N is below 1.", |s| {
        let below = s.whole(0)?;
        s.built_in_expression(WholeFunction::Random { below })
    });
    section.add(
        &["random range({number:LOW}, {number:HIGH})"],
        "A whole number from LOW to HIGH, both included, by the run's seed.",
        |s| {
            let function = WholeFunction::RandomRange { low: s.whole(0)?, high: s.whole(1)? };
            s.built_in_expression(function)
        },
    );
}

fn of_two(s: &mut Slots<'_, '_>, operation: Binary) -> Resolved<Meaning> {
    let (a, b) = (s.number(0)?, s.number(1)?);
    s.expression(TermKind::Binary(operation, a, b))
}
