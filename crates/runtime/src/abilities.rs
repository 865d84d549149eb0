//! What instances do by themselves from frame to frame, and the phrases that steer it: animation,
//! moving in a direction, and timers.

use crate::arithmetic::{cosine, sine};
use crate::natives::{Call, Native};
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Ability, Animation, Column, Object, TICKS_PER_FRAME};

pub(crate) fn named(name: &str) -> Option<Native> {
    Some(match name {
        "play animation" => |call| {
            let instance = call.instance(0);
            let animations = &call.game.program().objects[instance.object as usize].appearance.animations;
            if let Some(index) = animations.iter().position(|each| each.name_id == call.constant(1))
                && std::mem::replace(call.world.whole_mut(instance, Column::ANIMATION), index as i32) != index as i32
            {
                *call.world.whole_mut(instance, Column::ANIMATION_TICKS) = 0;
            }
            Ok(())
        },
        "show frame" => |call| {
            if let Some((animation, _)) = animation(call) {
                let passed = call.whole(1).clamp(1, animation.frames.len() as i32) as usize - 1;
                let instance = call.instance(0);
                *call.world.whole_mut(instance, Column::ANIMATION_TICKS) =
                    animation.ends[..passed].last().copied().unwrap_or(0);
            }
            Ok(())
        },
        "animation is playing" => |call| call.give(has_finished(call) == Some(false)),
        "animation has finished" => |call| call.give(has_finished(call) == Some(true)),
        "animation frame" => |call| call.give(animation(call).map_or(0, |(_, frame)| frame as i32 + 1)),
        "animation name" => |call| {
            let name = animation(call).map_or("", |(animation, _)| &animation.name);
            call.give_text(name.len(), |_, text| text.push_str(name))
        },
        "whole property" => |call| {
            let column = Column { index: call.constant(1), ..Column::X };
            call.give(unheld_start(call, column).unwrap_or_else(|| call.world.whole(call.instance(0), column)))
        },
        "decimal property" => |call| {
            let column = Column { index: call.constant(1), ..Column::ANGLE };
            let value =
                unheld_start(call, column).map_or_else(|| call.world.decimal(call.instance(0), column), f64::from);
            call.give_decimal(value)
        },

        "look at" => |call| {
            call.world.look_at(call.instance(0), (call.decimal(1), call.decimal(2)));
            call.world.charge(4)
        },
        "move forward" => |call| {
            call.world.move_forward(call.instance(0), call.decimal(1));
            call.world.charge(4)
        },
        "move toward" => move_toward,
        "launch" => launch,

        "timer runs out" => |call| {
            let instance = call.instance(0);
            let timers = &call.game.program().objects[instance.object as usize].timers;
            let timer = timers.iter().find(|timer| timer.id == call.constant(1));
            call.give(timer.is_some_and(|timer| call.world.whole(instance, ran_out_column(timer.column)) != 0))
        },
        _ => return None,
    })
}

fn animation<'a>(call: &Call<'a>) -> Option<(&'a Animation, usize)> {
    call.world.animation_in(call.game, call.instance(0))
}

/// `None` if the animation that the call names is not the present one.
fn has_finished(call: &Call<'_>) -> Option<bool> {
    let (animation, _) = animation(call).filter(|(animation, _)| animation.name_id == call.constant(1))?;
    Some(call.world.whole(call.instance(0), Column::ANIMATION_TICKS) >= animation.length())
}

/// What a property always is, if the instance has no column for it.
fn unheld_start(call: &Call<'_>, column: Column) -> Option<i32> {
    let Some(object) = call.game.program().objects.get(call.instance(0).object as usize) else { return Some(0) };
    let ability = Ability::of(column).filter(|&ability| !object.abilities.has(ability))?;
    ability.columns().iter().find(|own| own.0 == column).map(|own| own.1)
}

pub(crate) fn ran_out_column(timer: Column) -> Column {
    Column { index: timer.index + 1, ..timer }
}

fn move_toward(call: &mut Call<'_>) -> Result<(), Limit> {
    let (instance, goal, step) = (call.instance(0), (call.decimal(1), call.decimal(2)), call.decimal(3));
    let away = call.world.look_at(instance, goal);
    if step >= libm::hypot(away.0, away.1) {
        call.world.set_exact_position(instance, goal);
    } else {
        call.world.move_forward(instance, step);
    }
    call.world.charge(8)
}

/// The operands are the object, X, Y and speed, then a direction or a point to aim at.
fn launch(call: &mut Call<'_>) -> Result<(), Limit> {
    let object = &call.game.program().objects[call.constant(0) as usize];
    call.world.charge(8 + (object.start_wholes.len() + object.start_decimals.len() + object.start_texts.len()) / 4)?;
    let instance = call.world.create(call.game, call.constant(0), (call.whole(1), call.whole(2)))?;
    call.world.set_decimal(instance, Column::LAUNCH_SPEED, call.decimal(3));
    match call.declared.operands.len() {
        5 => call.world.set_decimal(instance, Column::DIRECTION, call.decimal(4)),
        _ => _ = call.world.look_at(instance, (call.decimal(4), call.decimal(5))),
    }
    Ok(())
}

/// Whether the object's instances change between frames with no event.
pub(crate) fn acts_by_itself(object: &Object) -> bool {
    !object.appearance.animations.is_empty() || !object.timers.is_empty() || object.abilities.has(Ability::Motion)
}

impl World {
    fn exact_position(&self, instance: Instance) -> (f64, f64) {
        let exact = |whole, fraction| f64::from(self.whole(instance, whole)) + self.decimal(instance, fraction);
        (exact(Column::X, Column::X_FRACTION), exact(Column::Y, Column::Y_FRACTION))
    }

    fn set_exact_position(&mut self, instance: Instance, (x, y): (f64, f64)) {
        for (whole, fraction, exact) in [(Column::X, Column::X_FRACTION, x), (Column::Y, Column::Y_FRACTION, y)] {
            let nearest = (exact + 0.5).floor() as i32;
            *self.whole_mut(instance, whole) = nearest;
            self.set_decimal(instance, fraction, (exact - f64::from(nearest)).clamp(-0.5, 0.5));
        }
    }

    /// Gives the way from the instance to the point. One that is there already keeps its direction.
    fn look_at(&mut self, instance: Instance, point: (f64, f64)) -> (f64, f64) {
        let position = self.exact_position(instance);
        let away = (point.0 - position.0, point.1 - position.1);
        if away != (0.0, 0.0) {
            let degrees = libm::atan2(away.1, away.0).to_degrees();
            self.set_decimal(instance, Column::DIRECTION, if degrees < 0.0 { degrees + 360.0 } else { degrees });
        }
        away
    }

    fn move_forward(&mut self, instance: Instance, pixels: f64) {
        let (direction, (x, y)) = (self.decimal(instance, Column::DIRECTION), self.exact_position(instance));
        self.set_exact_position(instance, (x + pixels * cosine(direction), y + pixels * sine(direction)));
    }

    /// At the start of a frame, so that an animation's first frame is drawn for its full time.
    pub(crate) fn advance_animations(&mut self, game: &Game) {
        for &object in &game.restless_objects {
            for instance in (0..self.table(object).rows).map(|row| Instance { object, row }) {
                let Some((animation, _)) = self.animation_in(game, instance) else { break };
                let step =
                    (self.decimal(instance, Column::ANIMATION_SPEED) * f64::from(TICKS_PER_FRAME)).round() as i32;
                let (ticks, length) =
                    (self.whole_mut(instance, Column::ANIMATION_TICKS), i64::from(animation.length()));
                let later = i64::from(*ticks) + i64::from(step);
                *ticks = if animation.looping { later.rem_euclid(length) } else { later.clamp(0, length) } as i32;
            }
        }
    }

    pub(crate) fn advance_timers_and_launches(&mut self, game: &Game) {
        for &object in &game.restless_objects {
            let declared = &game.program().objects[object as usize];
            for instance in (0..self.table(object).rows).map(|row| Instance { object, row }) {
                for timer in &declared.timers {
                    let left = self.whole(instance, timer.column);
                    *self.whole_mut(instance, timer.column) = left - i32::from(left > 0);
                    *self.whole_mut(instance, ran_out_column(timer.column)) = i32::from(left == 1);
                }
                if declared.abilities.has(Ability::Motion) && self.decimal(instance, Column::LAUNCH_SPEED) != 0.0 {
                    self.move_forward(instance, self.decimal(instance, Column::LAUNCH_SPEED));
                }
            }
        }
    }
}
