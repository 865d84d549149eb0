//! Declaring lists and grids of values.

use super::{Declarer, checked_size};
use crate::{Symbol, symbols};
use fastloop_program::limits::{ITEMS, LEVEL_SIDE, MEMORY_BYTES};
use fastloop_program::{List, Size, Type, Value};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Literal, Name, Span, Xy};

impl Declarer<'_, '_> {
    /// `zero` gives the type of a list with no items.
    pub(super) fn list(
        &mut self,
        name: &Name,
        grid: Option<Xy>,
        items: &[(Literal, Span)],
        zero: Option<&Literal>,
        saved: bool,
    ) -> Result<(), Diagnostic> {
        let mut start: Vec<_> = items.iter().map(|item| self.literal_value(&item.0)).collect();
        let kind = start
            .iter()
            .map(Value::kind)
            .chain(zero.map(|zero| self.literal_value(zero).kind()))
            .max()
            .unwrap_or(Type::Whole);
        let lists = &mut self.declared.program.lists;
        let id = lists.next_idx();
        self.declared
            .symbols
            .lists
            .declare(name, symbols::List { id, kind, saved, grid: grid.map(|size| Size::new(size.x, size.y)) })?;
        self.report.mentions.push((name.span, Symbol::List(id)));
        lists.push(List { name: name.text.clone(), kind, grid: None, start: Vec::new(), saved });

        if let Some(at) = start.iter().position(|item| kind == Type::Text && item.kind() != kind) {
            return Err(Diagnostic::error(
                DiagnosticCode::TypeMismatch,
                items[at].1,
                "this is a number, in a list of texts",
            )
            .help("Put it in quotes, or keep the numbers in a list of their own."));
        }
        let grid = grid.map(|size| checked_size(size, LEVEL_SIDE, "a grid")).transpose()?;
        let count = grid.map_or(start.len(), Size::area);
        if count > ITEMS {
            let error = Diagnostic::error(
                DiagnosticCode::PastLimit,
                name.span,
                format!("\"{}\" is past the limit of 1 million values", name.text),
            );
            return Err(error.help("Make it smaller."));
        }
        if grid.is_some() {
            start.resize(1, Value::zero(kind));
            self.grid_bytes += count * (size_of::<Value>() + start[0].to_string().len());
            if self.grid_bytes > MEMORY_BYTES / 2 {
                let error = Diagnostic::error(
                    DiagnosticCode::PastLimit,
                    name.span,
                    "with this grid, the game is past the memory limit of 1 GiB",
                );
                return Err(error.help("Use fewer or smaller grids."));
            }
        }
        for item in start.iter_mut().filter(|_| kind == Type::Decimal) {
            *item = Value::Decimal(item.number().unwrap_or_default());
        }
        lists[id] = List { name: name.text.clone(), kind, grid, start, saved };
        Ok(())
    }
}
