//! Lists and grids of values.

use super::Section;
use super::slots::{Slots, test};
use crate::Symbol;
use crate::meaning::Input::{self, Constant, Term};
use crate::meaning::{Meaning, Native, Reach, TermId, Test, Wanted};
use crate::resolve::Resolved;
use crate::symbols::List;
use fastloop_program::{Outcomes, Senses, Type};
use fastloop_syntax::DiagnosticCode;

pub(super) fn conditions(section: &mut Section) {
    section.category("Lists and grids");
    section.add(&["list {quoted:List} contains {value}"], "One of the list's items is that value.", |s| {
        let index = index_of(s)?;
        test(Test::Compare(index, Outcomes::AT_LEAST, s.constant(0)), Reach::Combinations)
    });
}

pub(super) fn actions(section: &mut Section) {
    section.category("Lists and grids");
    section.add(&["append {value} to list {quoted:List}"], "Puts the value at the end of the list.", |s| {
        let list = named(s, 1, false)?;
        let inputs = [Constant(list.id), stored(s, 0, list)?];
        s.native_action(Native::new("append", inputs))
    });
    section.add(
        &["insert {value} at {number} in|into list {quoted:List}"],
        "Puts the value at that place, from 0. Later items move along.",
        |s| {
            let list = named(s, 2, false)?;
            let inputs = [Constant(list.id), Term(s.whole(1)?), stored(s, 0, list)?];
            s.native_action(Native::new("insert", inputs))
        },
    );
    section.add(&["remove item {number} from list {quoted:List}"], "Takes out that item. The first is 0.", |s| {
        let inputs = [Constant(named(s, 1, false)?.id), Term(s.whole(0)?)];
        s.native_action(Native::new("remove item", inputs))
    });
    section.add(&["clear list {quoted:List}"], "Takes out every item.", |s| on_list(s, "clear list", false));
    section.add(&["sort list {quoted:List}"], "Puts the lowest item first.", |s| on_list(s, "sort list", false));
    section.add(&["shuffle list {quoted:List}"], "Puts the items in any order, by the run's seed.", |s| {
        on_list(s, "shuffle list", true)
    });
    section.add(&["fill grid {quoted:Grid} with {value}"], "Sets every cell.", |s| {
        let grid = named(s, 0, true)?;
        let inputs = [Constant(grid.id), stored(s, 1, grid)?];
        s.native_action(Native::new("fill grid", inputs))
    });
}

pub(super) fn expressions(section: &mut Section) {
    section.category("Lists and grids");
    section.add_settable(&["item({quoted:List}, {number})"], "The item at that place, from 0. Can be set.", |s| {
        let list = named(s, 0, false)?;
        let inputs = [Constant(list.id), Term(s.whole(1)?)];
        s.native_expression(Native::new("item", inputs).gives(list.kind))
    });
    section.add(&["item count({quoted:List})"], "How many items the list has.", |s| {
        let inputs = [Constant(named(s, 0, false)?.id)];
        s.native_expression(Native::new("item count", inputs).gives(Type::Whole))
    });
    section.add(&["item index({quoted:List}, {value})"], "The first place of that value, or -1.", |s| {
        index_of(s).map(Meaning::Expression)
    });
    section.add_settable(
        &["cell({quoted:Grid}, {number:X}, {number:Y})"],
        "The cell in that column and row, both from 0. Can be set.",
        |s| {
            let grid = named(s, 0, true)?;
            let inputs = [Constant(grid.id), Term(s.whole(1)?), Term(s.whole(2)?)];
            s.native_expression(Native::new("item", inputs).gives(grid.kind))
        },
    );
    section.add(&["grid width({quoted:Grid})"], "How many columns it has.", |s| grid_side(s, |size| size.0));
    section.add(&["grid height({quoted:Grid})"], "How many rows it has.", |s| grid_side(s, |size| size.1));
}

fn named(s: &mut Slots<'_, '_>, slot: usize, is_grid: bool) -> Resolved<List> {
    let (name, what, size) = if is_grid { (s.name(slot), "grid", " 10 x 10") } else { (s.name(slot), "list", "") };
    let otherwise = || format!("Declare it with: {what} \"{}\"{size}", name.text);
    let list = s.resolver.symbols.lists.find(name, what, otherwise, s.resolver.report)?;
    s.resolver.report.mentions.push((name.span, Symbol::List(list.id)));
    if list.grid.is_some() != is_grid {
        let help = format!("A list has item(\"{0}\", N), and a grid has cell(\"{0}\", X, Y).", name.text);
        return Err(s.error(DiagnosticCode::WrongKind, slot, format!("\"{}\" is not a {what}", name.text), help));
    }
    Ok(list)
}

fn stored(s: &mut Slots<'_, '_>, slot: usize, list: List) -> Resolved<Input> {
    let value = s.value(slot)?;
    Ok(Term(s.convert(value, Wanted::exactly(list.kind))))
}

fn index_of(s: &mut Slots<'_, '_>) -> Resolved<TermId> {
    let list = named(s, 0, false)?;
    let value = if list.kind == Type::Text { s.text(1)? } else { s.number(1)? };
    Ok(s.native(Native::new("item index", [Constant(list.id), Term(value)]).gives(Type::Whole)))
}

fn on_list(s: &mut Slots<'_, '_>, name: &'static str, randomness: bool) -> Resolved<Meaning> {
    let inputs = [Constant(named(s, 0, false)?.id)];
    s.native_action(Native::new(name, inputs).senses(Senses { randomness, ..Senses::default() }))
}

fn grid_side(s: &mut Slots<'_, '_>, side: fn((i32, i32)) -> i32) -> Resolved<Meaning> {
    let size = named(s, 0, true)?.grid.unwrap_or_default();
    Ok(Meaning::Expression(s.constant(side(size))))
}
