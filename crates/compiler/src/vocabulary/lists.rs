//! Lists and grids of values.

use super::Section;
use super::slots::{Slots, test};
use crate::Symbol;
use crate::meaning::{Meaning, Reach, TermId, Test, Wanted};
use crate::resolve::Resolved;
use crate::symbols::List;
use fastloop_program::Size;
use fastloop_program::built_ins::{Command, DecimalFunction, TextFunction, WholeFunction};
use fastloop_program::{Outcomes, Type};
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
        let command = Command::Append { list: list.id, value: stored(s, 0, list)? };
        s.built_in_action(command)
    });
    section.add(
        &["insert {value} at {number} in|into list {quoted:List}"],
        "Puts the value at that place, from 0. Later items move along.",
        |s| {
            let list = named(s, 2, false)?;
            let command = Command::Insert { list: list.id, place: s.whole(1)?, value: stored(s, 0, list)? };
            s.built_in_action(command)
        },
    );
    section.add(&["remove item {number} from list {quoted:List}"], "Takes out that item. The first is 0.", |s| {
        let command = Command::RemoveItem { list: named(s, 1, false)?.id, place: s.whole(0)? };
        s.built_in_action(command)
    });
    section.add(&["clear list {quoted:List}"], "Takes out every item.", |s| {
        let list = named(s, 0, false)?.id;
        s.built_in_action(Command::ClearList { list })
    });
    section.add(&["sort list {quoted:List}"], "Puts the lowest item first.", |s| {
        let list = named(s, 0, false)?.id;
        s.built_in_action(Command::SortList { list })
    });
    section.add(&["shuffle list {quoted:List}"], "Puts the items in any order, by the run's seed.", |s| {
        let list = named(s, 0, false)?.id;
        s.built_in_action(Command::ShuffleList { list })
    });
    section.add(&["fill grid {quoted:Grid} with {value}"], "Sets every cell.", |s| {
        let grid = named(s, 0, true)?;
        let command = Command::FillGrid { grid: grid.id, value: stored(s, 1, grid)? };
        s.built_in_action(command)
    });
}

pub(super) fn expressions(section: &mut Section) {
    section.category("Lists and grids");
    section.add_settable(&["item({quoted:List}, {number})"], "The item at that place, from 0. Can be set.", |s| {
        let list = named(s, 0, false)?;
        let place = s.whole(1)?;
        match list.kind {
            Type::Whole => s.built_in_expression(WholeFunction::WholeItem { list: list.id, place }),
            Type::Decimal => s.built_in_expression(DecimalFunction::DecimalItem { list: list.id, place }),
            Type::Text => s.built_in_expression(TextFunction::TextItem { list: list.id, place }),
        }
    });
    section.add(&["item count({quoted:List})"], "How many items the list has.", |s| {
        let list = named(s, 0, false)?.id;
        s.built_in_expression(WholeFunction::ItemCount { list })
    });
    section.add(&["item index({quoted:List}, {value})"], "The first place of that value, or -1.", |s| {
        index_of(s).map(Meaning::Expression)
    });
    section.add_settable(
        &["cell({quoted:Grid}, {number:X}, {number:Y})"],
        "The cell in that column and row, both from 0. Can be set.",
        |s| {
            let grid = named(s, 0, true)?;
            let x = s.whole(1)?;
            let y = s.whole(2)?;
            match grid.kind {
                Type::Whole => s.built_in_expression(WholeFunction::WholeCell { grid: grid.id, x, y }),
                Type::Decimal => s.built_in_expression(DecimalFunction::DecimalCell { grid: grid.id, x, y }),
                Type::Text => s.built_in_expression(TextFunction::TextCell { grid: grid.id, x, y }),
            }
        },
    );
    section.add(&["grid width({quoted:Grid})"], "How many columns it has.", |s| grid_side(s, |size| size.width));
    section.add(&["grid height({quoted:Grid})"], "How many rows it has.", |s| grid_side(s, |size| size.height));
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

fn stored(s: &mut Slots<'_, '_>, slot: usize, list: List) -> Resolved<TermId> {
    let value = s.value(slot)?;
    Ok(s.convert(value, Wanted::exactly(list.kind)))
}

fn index_of(s: &mut Slots<'_, '_>) -> Resolved<TermId> {
    let list = named(s, 0, false)?;
    let value = if list.kind == Type::Text { s.text(1)?.id() } else { s.number(1)? };
    Ok(s.built_in(WholeFunction::ItemIndex { list: list.id, value }))
}

fn grid_side(s: &mut Slots<'_, '_>, side: fn(Size) -> i32) -> Resolved<Meaning> {
    let size = named(s, 0, true)?.grid.unwrap_or_default();
    Ok(Meaning::Expression(s.constant(side(size))))
}
