//! A replay's `set` of a list's items or a grid's cells.

use super::{Assignment, only, plain_value};
use crate::Compiled;
use crate::meaning::{BuiltIn, TermKind};
use crate::resolve::Resolved;
use fastloop_program::built_ins::{DecimalFunction, TextFunction, WholeFunction};
use fastloop_program::limits::ITEMS;
use fastloop_program::{ListId, Size, Type, Value};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Expr, ExprKind, Span};

fn out_of_range(span: Span, most: usize) -> Diagnostic {
    Diagnostic::error(DiagnosticCode::OutOfRange, span, format!("this must be a whole number from 0 to {most}"))
        .help("Places in a list or a grid count from 0.")
}

impl Compiled {
    /// `None` if the target is no part of a list or a grid.
    pub(super) fn assignment_to_list(&self, target: &Expr, literals: &[Expr]) -> Resolved<Option<Assignment>> {
        let lowered = self.resolve(None, |resolver| resolver.lone_expression(target))?;
        let (Some(TermKind::BuiltIn(read)), ExprKind::Call(_, arguments)) =
            (lowered.terms.last().map(|term| &term.kind), &target.kind)
        else {
            return Ok(None);
        };
        let (list, first, room) = match *read {
            BuiltIn::Whole(WholeFunction::ItemCount { list }) => {
                return Ok(Some(Assignment::ItemCount(list, self.place(only(literals)?, ITEMS)?)));
            }
            BuiltIn::Whole(WholeFunction::WholeItem { list, .. })
            | BuiltIn::Decimal(DecimalFunction::DecimalItem { list, .. })
            | BuiltIn::Text(TextFunction::TextItem { list, .. }) => {
                (list, self.place(&arguments[1], ITEMS - 1)?, ITEMS)
            }
            BuiltIn::Whole(WholeFunction::WholeCell { grid, .. })
            | BuiltIn::Decimal(DecimalFunction::DecimalCell { grid, .. })
            | BuiltIn::Text(TextFunction::TextCell { grid, .. }) => {
                let size = self.shape_of(grid).1.expect("a grid has a size");
                let x = self.place(&arguments[1], size.width as usize - 1)?;
                let y = self.place(&arguments[2], size.height as usize - 1)?;
                (grid, y * size.width as usize + x, size.area())
            }
            _ => return Ok(None),
        };
        if let Some(extra) = literals.get(room - first) {
            let error =
                Diagnostic::error(DiagnosticCode::OutOfRange, extra.span, "there is no place left for this value");
            return Err(error.help("Give fewer values, or start at an earlier place."));
        }
        let kind = self.shape_of(list).0;
        let items = literals.iter().map(|literal| self.item(literal, kind)).collect::<Resolved<_>>()?;
        Ok(Some(Assignment::Items(list, first, items)))
    }

    fn shape_of(&self, id: ListId) -> (Type, Option<Size>) {
        let (_, list) = self.symbols.lists.iter().find(|(_, list)| list.id == id).expect("it was found by its name");
        (list.kind, list.grid)
    }

    fn plain(&self, literal: &Expr) -> Resolved<Value> {
        plain_value(&self.resolve(None, |resolver| resolver.lone_expression(literal))?.terms, literal.span)
    }

    fn place(&self, literal: &Expr, most: usize) -> Resolved<usize> {
        match self.plain(literal)? {
            Value::Whole(place @ 0..) if place as usize <= most => Ok(place as usize),
            _ => Err(out_of_range(literal.span, most)),
        }
    }

    fn item(&self, literal: &Expr, kind: Type) -> Resolved<Value> {
        match (self.plain(literal)?, kind) {
            (Value::Whole(whole), Type::Decimal) => Ok(Value::Decimal(whole.into())),
            (value, _) if value.kind() == kind => Ok(value),
            _ => {
                let holds = ["whole numbers", "numbers", "texts"][kind as usize];
                let message = format!("this does not fit, as that list or grid holds {holds}");
                Err(Diagnostic::error(DiagnosticCode::TypeMismatch, literal.span, message)
                    .help(format!("Give it {holds}.")))
            }
        }
    }
}
