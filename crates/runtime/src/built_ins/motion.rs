//! Making instances, aiming them and moving them in a direction.

use super::Call;
use crate::arithmetic::{cosine, sine};
use crate::ways::Errand;
use crate::{Instance, Limit, World};
use fastloop_program::{Askers, WholeRegister};
use fastloop_program::{Column, ObjectId, Point, Register, Type};

/// A place that may lie between pixels, or the way from one to another.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub x: f64,
    pub y: f64,
}

impl Spot {
    /// From 0 to 360 degrees.
    fn direction(self) -> f64 {
        let degrees = libm::atan2(self.y, self.x).to_degrees();
        if degrees < 0.0 { degrees + 360.0 } else { degrees }
    }
}

impl Call<'_> {
    pub(super) fn create(&mut self, object: ObjectId, position: Point) -> Result<Instance, Limit> {
        let declared = &self.game.program().objects[object];
        let columns = declared.start_wholes.len() + declared.start_decimals.len() + 4 * declared.start_texts.len();
        // A text that is not empty needs memory of its own.
        let text_work = |text: &String| if text.is_empty() { 0 } else { 20 + text.len() / 64 };
        // Most of the time goes on fresh memory, as no row is used again within a frame.
        self.world.meter.charge(2 * columns + declared.start_texts.iter().map(text_work).sum::<usize>())?;
        self.world.create(self.game, object, position)
    }

    /// Gives the object's newest instance a value.
    pub(super) fn start_with(&mut self, object: ObjectId, column: Column, value: Register) -> Result<(), Limit> {
        let newest = Instance { object, row: self.world.table(object).rows() - 1 };
        match column.kind {
            Type::Whole if column == Column::X_FLIP || column == Column::Y_FLIP => {
                self.world.set_whole(newest, column, (self.number(value) != 0.0).into());
            }
            Type::Whole => self.world.set_whole(newest, column, self.number(value) as i32),
            Type::Decimal => self.world.set_decimal(newest, column, self.number(value)),
            Type::Text => {
                let length = self.text(value.text()).len();
                self.world.meter.charge(1 + length / 64)?;
                self.world.reserve(length)?;
                let state = &mut self.world.state;
                state.instances.tables[object].set_text(column.index, newest.row, &state.registers.texts[value.text()]);
            }
        }
        Ok(())
    }

    pub(super) fn errand(&self, goal: Point, cell: WholeRegister, askers: Askers) -> Errand {
        Errand { goal, cell_side: self.whole(cell), asking: self.world.asking(askers) }
    }

    pub(super) fn path_direction(&mut self, from: Point, errand: &Errand) -> Result<f64, Limit> {
        let to = self.world.next_waypoint(self.game, from, errand)?;
        Ok(Spot { x: f64::from(to.x) - f64::from(from.x), y: f64::from(to.y) - f64::from(from.y) }.direction())
    }

    pub(super) fn launch(&mut self, object: ObjectId, position: Point, speed: f64) -> Result<Instance, Limit> {
        let shot = self.create(object, position)?;
        self.world.set_decimal(shot, Column::LAUNCH_SPEED, speed);
        Ok(shot)
    }
}

impl World {
    fn exact_position(&self, instance: Instance) -> Spot {
        let Point { x, y } = self.position(instance);
        Spot {
            x: f64::from(x) + self.decimal(instance, Column::X_FRACTION),
            y: f64::from(y) + self.decimal(instance, Column::Y_FRACTION),
        }
    }

    fn set_exact_position(&mut self, instance: Instance, spot: Spot) {
        for (whole, fraction, exact) in
            [(Column::X, Column::X_FRACTION, spot.x), (Column::Y, Column::Y_FRACTION, spot.y)]
        {
            let nearest = (exact + 0.5).floor() as i32;
            self.set_whole(instance, whole, nearest);
            self.set_decimal(instance, fraction, (exact - f64::from(nearest)).clamp(-0.5, 0.5));
        }
    }

    /// Gives the way from the instance to the spot. One that is there already keeps its direction.
    pub(super) fn look_at(&mut self, instance: Instance, spot: Spot) -> Spot {
        let position = self.exact_position(instance);
        let away = Spot { x: spot.x - position.x, y: spot.y - position.y };
        if away.x != 0.0 || away.y != 0.0 {
            self.set_decimal(instance, Column::DIRECTION, away.direction());
        }
        away
    }

    pub(crate) fn move_forward(&mut self, instance: Instance, pixels: f64) {
        let direction = self.decimal(instance, Column::DIRECTION);
        let Spot { x, y } = self.exact_position(instance);
        self.set_exact_position(instance, Spot { x: x + pixels * cosine(direction), y: y + pixels * sine(direction) });
    }

    /// Gives how far away the goal was.
    pub(crate) fn move_toward(&mut self, instance: Instance, goal: Spot, pixels: f64) -> f64 {
        let away = self.look_at(instance, goal);
        let distance = libm::hypot(away.x, away.y);
        if pixels >= distance {
            self.set_exact_position(instance, goal);
        } else {
            self.move_forward(instance, pixels);
        }
        distance
    }
}
