//! The built-in properties, functions and bare names of expressions.

use super::Section;
use super::slots::Slots;
use crate::meaning::Input::{Constant, Selection, Term};
use crate::meaning::{Field, LoopName, Meaning, Native, TermKind, Wanted};
use crate::resolve::Resolved;
use fastloop_program::{Binary, Clock, Column, Edge, Senses, Type, Unary};

pub(super) fn declare(section: &mut Section) {
    properties(section);
    super::looks::expressions(section);
    super::movement::expressions(section);
    game(section);
    numbers(section);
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
        let inputs = [Constant(s.subject(0)?)];
        s.native_expression(Native::new("count", inputs).gives(Type::Whole))
    });
    section.add(&["selected count({object})"], "How many instances are selected.", |s| {
        let inputs = [Selection(s.subject(0)?)];
        s.native_expression(Native::new("selected count", inputs).gives(Type::Whole))
    });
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
        reading(s, "timer", Senses { clock: Clock::Exact, ..Senses::default() })
    });
    section.add(
        &["loop index({loop})", "LoopIndex({loop})"],
        "The pass of that loop, from 0. It is 0 while the loop is not running.",
        |s| match s.loop_name(0)? {
            LoopName::Known(id) => s.expression(TermKind::LoopIndex(id)),
            LoopName::Computed(name) => s.native_expression(Native::new("loop index", [Term(name)]).gives(Type::Whole)),
        },
    );
    section.add(&["repeat index"], "The pass of the innermost `repeat`, `for each` or `while`, from 0.", |s| {
        s.expression(TermKind::RepeatIndex)
    });
    section.add(&["level name"], "The level's name, as declared.", |s| {
        s.native_expression(Native::new("level name", []).gives(Type::Text))
    });
    section.add(&["level width"], "In pixels.", |s| reading(s, "level width", Senses::default()));
    section.add(&["level height"], "In pixels.", |s| reading(s, "level height", Senses::default()));
    section.add(&["screen width"], "In pixels.", |s| Ok(Meaning::Expression(s.constant(s.resolver.symbols.screen.0))));
    section.add(&["screen height"], "In pixels.", |s| Ok(Meaning::Expression(s.constant(s.resolver.symbols.screen.1))));
    section.add(&["view X"], "The left of the screen, in level pixels.", |s| {
        reading(s, "view X", Senses { view: true, ..Senses::default() })
    });
    section.add(&["view Y"], "The top of the screen, in level pixels.", |s| {
        reading(s, "view Y", Senses { view: true, ..Senses::default() })
    });
    section.add(&["mouse X"], "The pointer, in level pixels.", |s| {
        reading(s, "mouse X", Senses { pointer: true, ..Senses::default() })
    });
    section.add(&["mouse Y"], "The pointer, in level pixels.", |s| {
        reading(s, "mouse Y", Senses { pointer: true, ..Senses::default() })
    });
}

fn reading(s: &mut Slots<'_, '_>, name: &'static str, senses: Senses) -> Resolved<Meaning> {
    s.native_expression(Native::new(name, []).gives(Type::Whole).senses(senses))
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
    section.add(&["int({number})"], "The whole part: toward zero.", |s| s.whole(0).map(Meaning::Expression));
    section.add(&["round({number})"], "The nearest whole number. Halves go away from zero.", |s| {
        of_decimals(s, "round", 1, Type::Whole)
    });
    section.add(&["floor({number})"], "The whole number at or below it.", |s| of_decimals(s, "floor", 1, Type::Whole));
    section.add(&["ceil({number})"], "The whole number at or above it.", |s| of_decimals(s, "ceil", 1, Type::Whole));
    section.add(&["sqrt({number})"], "The square root, or 0 for a negative number.", |s| {
        of_decimals(s, "sqrt", 1, Type::Decimal)
    });
    section.add(&["sin({number:DEGREES})"], "The sine.", |s| of_decimals(s, "sin", 1, Type::Decimal));
    section.add(&["cos({number:DEGREES})"], "The cosine.", |s| of_decimals(s, "cos", 1, Type::Decimal));
    section.add(&["tan({number:DEGREES})"], "The tangent.", |s| of_decimals(s, "tan", 1, Type::Decimal));
    section.add(&["atan2({number:Y}, {number:X})"], "The angle to that point, from -180 to 180 degrees.", |s| {
        of_decimals(s, "atan2", 2, Type::Decimal)
    });
    section.add(
        &["distance({number:X1}, {number:Y1}, {number:X2}, {number:Y2})"],
        "How far apart two points are.",
        |s| of_decimals(s, "distance", 4, Type::Decimal),
    );
    section.add(&["random({number})"], "A whole number from 0 to N - 1, by the run's seed. 0 if N is below 1.", |s| {
        let inputs = [Term(s.whole(0)?)];
        s.native_expression(
            Native::new("random", inputs).gives(Type::Whole).senses(Senses { randomness: true, ..Senses::default() }),
        )
    });
    section.add(
        &["random range({number:LOW}, {number:HIGH})"],
        "A whole number from LOW to HIGH, both included, by the run's seed.",
        |s| {
            let native = Native::new("random range", [Term(s.whole(0)?), Term(s.whole(1)?)]).gives(Type::Whole);
            s.native_expression(native.senses(Senses { randomness: true, ..Senses::default() }))
        },
    );
}

fn of_two(s: &mut Slots<'_, '_>, operation: Binary) -> Resolved<Meaning> {
    let (a, b) = (s.number(0)?, s.number(1)?);
    s.expression(TermKind::Binary(operation, a, b))
}

pub(super) fn of_decimals(s: &mut Slots<'_, '_>, name: &'static str, count: usize, result: Type) -> Resolved<Meaning> {
    let inputs = (0..count).map(|slot| s.decimal(slot).map(Term)).collect::<Resolved<Vec<_>>>()?;
    s.native_expression(Native::new(name, inputs).gives(result))
}
