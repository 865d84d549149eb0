//! What instances do by themselves, and the phrases that steer it: moves, timers and animation.

use super::arithmetic::{angle_to, cosine, sine};
use super::instance::{Key, id_of};
use super::log::{Place, Write, Writer};
use super::{At, Oracle};
use fastloop_compiler::VariableId;
use fastloop_program::{Animation, AnimationNameId, Column, ObjectId, Value};

fn duration(animation: &Animation) -> i64 {
    i64::from(*animation.ends.last().expect("an animation has a frame"))
}

/// From 0, so many thousandths of a frame after the start. The last stays if it plays once.
pub fn frame_showing(animation: &Animation, time: i64) -> usize {
    let time = if animation.looping { time.rem_euclid(duration(animation)) } else { time };
    animation.ends.iter().position(|&end| time < end.into()).unwrap_or(animation.ends.len() - 1)
}

impl<'a> Oracle<'a> {
    fn exact_position(&self, at: At) -> (f64, f64) {
        let (x, y) = self.position(at);
        let fraction = self.instance(at).fraction;
        (f64::from(x) + fraction.0, f64::from(y) + fraction.1)
    }

    /// It goes to the nearest pixel, and keeps the rest for its next move.
    fn move_to(&mut self, by: Writer, at: At, (x, y): (f64, f64)) {
        let nearest = ((x + 0.5).floor(), (y + 0.5).floor());
        self.store(by, at, Key::Property(Column::X), Value::Whole(nearest.0 as i32));
        self.store(by, at, Key::Property(Column::Y), Value::Whole(nearest.1 as i32));
        self.level.instances[at].fraction = ((x - nearest.0).clamp(-0.5, 0.5), (y - nearest.1).clamp(-0.5, 0.5));
    }

    /// One that is there already keeps its direction.
    pub(super) fn look_at(&mut self, by: Writer, at: At, goal: (f64, f64)) {
        let (x, y) = self.exact_position(at);
        if goal != (x, y) {
            let degrees = angle_to(goal.0 - x, goal.1 - y);
            let direction = if degrees < 0.0 { degrees + 360.0 } else { degrees };
            self.store(by, at, Key::Property(Column::DIRECTION), Value::Decimal(direction));
        }
    }

    pub(super) fn move_forward(&mut self, by: Writer, at: At, pixels: f64) {
        let (x, y) = self.exact_position(at);
        let direction = self.property(at, Column::DIRECTION);
        self.move_to(by, at, (x + pixels * cosine(direction), y + pixels * sine(direction)));
    }

    /// Gives how far away the goal was.
    pub(super) fn move_toward(&mut self, by: Writer, at: At, goal: (f64, f64), pixels: f64) -> f64 {
        let (x, y) = self.exact_position(at);
        let distance = libm::hypot(goal.0 - x, goal.1 - y);
        self.look_at(by, at, goal);
        if pixels < distance {
            self.move_forward(by, at, pixels);
        } else {
            self.move_to(by, at, goal);
        }
        distance
    }

    /// It makes the instance, which is then given its direction.
    pub(super) fn launch(&mut self, object: ObjectId, from: (i32, i32), speed: f64) -> At {
        let at = self.create(object, from);
        self.store(self.writer(), at, Key::Property(Column::LAUNCH_SPEED), Value::Decimal(speed));
        at
    }

    pub(super) fn freeze(&mut self, at: At, frozen: bool) {
        self.level.instances[at].frozen = frozen;
        self.level.instances[at].was_frozen |= frozen;
    }

    /// A condition finds it on one frame only, and never while the instance is frozen.
    pub(super) fn runs_out(&mut self, at: At, timer: VariableId) -> bool {
        let clause = self.present_clause();
        let instance = &mut self.level.instances[at];
        match instance.ran_out.get_mut(&timer) {
            Some(found) if !instance.frozen => *found.entry(clause).or_insert(self.level.frame) == self.level.frame,
            _ => false,
        }
    }

    pub(super) fn advance_timers_and_launches(&mut self) {
        for at in self.all_living() {
            let instance = &mut self.level.instances[at];
            if !std::mem::replace(&mut instance.was_frozen, instance.frozen) {
                instance.ran_out.clear();
            }
            if instance.frozen {
                continue;
            }
            for &timer in &self.compiled.symbols.timers {
                let Some(&Value::Whole(left @ 1..)) = self.instance(at).cells.get(&Key::Value(timer)) else { continue };
                self.store(Writer::Timer, at, Key::Value(timer), Value::Whole(left - 1));
                if left == 1 {
                    self.level.instances[at].ran_out.insert(timer, Default::default());
                }
            }
            let speed = self.property(at, Column::LAUNCH_SPEED);
            if speed != 0.0 {
                self.log.launch_speeds.insert(id_of(at), speed);
                self.move_forward(Writer::Launch, at, speed);
            }
        }
    }

    /// The present one.
    pub(super) fn animation(&self, at: At) -> Option<&'a Animation> {
        self.object_of(at).appearance.animations.get(self.instance(at).animation)
    }

    /// From 1, or 0 with no animation.
    pub(super) fn animation_frame(&self, at: At) -> i32 {
        self.animation(at).map_or(0, |animation| frame_showing(animation, self.instance(at).animation_time) as i32 + 1)
    }

    /// `None` if that is not its present animation.
    pub(super) fn has_finished(&self, at: At, name: AnimationNameId) -> Option<bool> {
        let animation = self.animation(at).filter(|animation| animation.name_id == name)?;
        Some(!animation.looping && self.instance(at).animation_time >= duration(animation))
    }

    pub(super) fn play_animation(&mut self, at: At, name: AnimationNameId) {
        let wanted = self.object_of(at).appearance.animations.iter().position(|each| each.name_id == name);
        if let Some(wanted) = wanted
            && wanted != self.instance(at).animation
        {
            self.set_animation(self.writer(), at, wanted, 0);
        }
    }

    fn set_animation(&mut self, by: Writer, at: At, animation: usize, time: i64) {
        let old = Value::Whole(self.animation_frame(at));
        self.level.instances[at].animation = animation;
        self.level.instances[at].animation_time = time;
        let place = Place { name: "animation frame".to_owned(), id: Some(id_of(at)) };
        self.log.writes.push(Write { by, place, old: Some(old), new: Value::Whole(self.animation_frame(at)) });
    }

    /// A frame that it does not have means the nearest that it has.
    pub(super) fn show_frame(&mut self, at: At, frame: i32) {
        let Some(animation) = self.animation(at) else { return };
        let frames_before = (frame.max(1) as usize).min(animation.ends.len()) - 1;
        let start = if frames_before == 0 { 0 } else { animation.ends[frames_before - 1] };
        self.set_animation(self.writer(), at, self.instance(at).animation, start.into());
    }

    pub(super) fn advance_animations(&mut self) {
        for at in self.all_living() {
            let Some(animation) = self.animation(at) else { continue };
            if self.instance(at).frozen {
                continue;
            }
            let passed = (self.property(at, Column::ANIMATION_SPEED) * 1000.0).round() as i64;
            let mut time = self.instance(at).animation_time + passed;
            if !animation.looping {
                time = time.clamp(0, duration(animation));
            }
            self.set_animation(Writer::Animation, at, self.instance(at).animation, time);
        }
    }
}
