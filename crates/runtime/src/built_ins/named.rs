//! An instance's values, by a name that is worked out as the game runs.

use super::Call;
use crate::arithmetic::a_number;
use crate::{Instance, Limit};
use fastloop_program::{Column, Register, SubjectId, TextRegister, Type, limits};

#[derive(Clone, Copy)]
struct Held {
    instance: Instance,
    column: Column,
}

impl Call<'_> {
    /// `None` if there is none, or if it holds a number where `kind` is text, or the reverse.
    fn held(&mut self, subject: SubjectId, name: TextRegister, kind: Type) -> Result<Option<Held>, Limit> {
        self.world.make_name_key(name)?;
        let instance = self.instance(subject);
        let column = self.game.value_named(instance.object, &self.world.scratch.machine.name_key);
        let fits = |column: &Column| (column.kind == Type::Text) == (kind == Type::Text);
        Ok(column.filter(fits).map(|column| Held { instance, column }))
    }

    fn held_number(&self, Held { instance, column }: Held) -> f64 {
        if column.kind == Type::Whole {
            self.world.whole(instance, column).into()
        } else {
            self.world.decimal(instance, column)
        }
    }

    fn hold_number(&mut self, Held { instance, column }: Held, number: f64) {
        if column.kind == Type::Whole {
            self.world.set_whole(instance, column, number as i32);
        } else {
            self.world.set_decimal(instance, column, a_number(number));
        }
    }

    fn hold_text(&mut self, Held { instance, column }: Held, new: TextRegister, is_added: bool) -> Result<(), Limit> {
        let old = if is_added { self.world.table(instance.object).text(column, instance.row) } else { "" };
        let text = [old, self.text(new)].concat();
        if text.len() > limits::TEXT_BYTES {
            return Err(Limit::Text);
        }
        self.world.meter.charge(4 + text.len() / 32)?;
        self.world.reserve(self.text(new).len())?;
        self.world.state.instances.tables[instance.object].set_text(column.index, instance.row, &text);
        Ok(())
    }

    pub(super) fn value_named(&mut self, subject: SubjectId, name: TextRegister) -> Result<f64, Limit> {
        Ok(self.held(subject, name, Type::Decimal)?.map_or(0.0, |held| self.held_number(held)))
    }

    pub(super) fn text_named(&mut self, subject: SubjectId, name: TextRegister, to: TextRegister) -> Result<(), Limit> {
        let held = self.held(subject, name, Type::Text)?;
        self.world.write_text(to, |world, out| {
            if let Some(Held { instance, column }) = held {
                out.push_str(world.table(instance.object).text(column, instance.row));
            }
        })
    }

    pub(super) fn change_named(
        &mut self,
        subject: SubjectId,
        name: TextRegister,
        value: Register,
        is_added: bool,
    ) -> Result<(), Limit> {
        let Some(held) = self.held(subject, name, value.kind)? else { return Ok(()) };
        if value.kind == Type::Text {
            return self.hold_text(held, value.text(), is_added);
        }
        let old = if is_added { self.held_number(held) } else { 0.0 };
        self.hold_number(held, old + self.number(value));
        Ok(())
    }

    pub(super) fn toggle_named(&mut self, subject: SubjectId, name: TextRegister) -> Result<(), Limit> {
        if let Some(held) = self.held(subject, name, Type::Decimal)? {
            self.hold_number(held, if self.held_number(held) == 0.0 { 1.0 } else { 0.0 });
        }
        Ok(())
    }
}
