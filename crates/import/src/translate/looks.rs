//! An active's pictures and animations, and the effects that any object can have.

use super::cast::{Slot, Who};
use super::facts::Trait;
use super::naming;
use super::translator::Translator;
use crate::builder::collisions::Mobility;
use crate::builder::{Affects, Block, Mark};
use crate::mfa::{Direction, Object};
use fastloop_syntax::quote;

const STOPPED: usize = 0;
const APPEARING: usize = 3;
const DISAPPEARING: usize = 4;
/// An animation that plays several times is written out, up to so many pictures.
const LONGEST_REPEAT: usize = 1000;
const MOST_PICTURES: usize = 10_000;
pub const ANIMATED: &str = "Fusion Animated";

/// Each direction that is drawn, with its animation's number.
fn drawn<'o>(object: &'o Object<'_>) -> impl Iterator<Item = (usize, &'o Direction)> {
    let animations = object.animations().iter().enumerate().take(u16::MAX.into());
    let all = animations.flat_map(|(at, animation)| animation.directions.iter().map(move |direction| (at, direction)));
    all.filter(|(_, direction)| !direction.pictures.is_empty())
}

pub fn effects(block: &mut Block, object: &Object<'_>) {
    if object.transparency > 0 {
        block.line(format_args!("opacity {}", 100 - u32::from(object.transparency) * 100 / 255));
    }
    match object.ink {
        0 | 1 | 13 => {}
        9 => block.line("blend add"),
        11 => block.line("blend subtract"),
        number => block.lost(Mark::new("ink effects", Affects::Looks, format!("effect {number}"))),
    }
    match object.tint.map(naming::colour) {
        Some(tint) if object.is_scenery() => block.lost(Mark::new("tinted backdrops", Affects::Looks, tint)),
        Some(tint) => block.line(format_args!("tint {tint}")),
        None => {}
    }
    if object.has_shader {
        block.lost(Mark::new("shaders", Affects::Looks, format!("{} has one", block.quoted())));
    }
    if object.has_transition {
        block.lost(Mark::new("objects' transitions", Affects::Looks, format!("{} fades in or out", block.quoted())));
    }
}

pub fn lost_picture(block: &mut Block, affects: Affects) {
    let detail = format!("one of {}", block.quoted());
    block.lost(Mark::new("pictures that are missing, damaged or over 8,192 pixels", affects, detail));
}

impl Translator<'_, '_> {
    pub fn has_animation(&self, who: Who, number: usize) -> bool {
        self.cast.objects(who).any(|object| drawn(object).any(|(at, _)| at == number))
    }

    pub fn can_disappear(&self, who: Who) -> bool {
        self.has_animation(who, DISAPPEARING)
    }

    /// The speed that stands for 0. An animation of so many pictures must end within two million frames.
    pub fn slowest(&self, pictures: usize) -> f64 {
        (pictures as f64 * f64::from(self.rate()) / 2000.0).ceil() / 1000.0
    }

    /// Whether it has a choice to make, of an animation, an angle or a speed.
    pub fn picks_animations(&self, who: Who, object: &Object<'_>) -> bool {
        let Some((_, first)) = drawn(object).next() else { return false };
        drawn(object).nth(1).is_some() || object.rotates_by_itself() || self.speed_varies(who, first)
    }

    /// The values of a member of "Fusion Animated".
    pub fn animation_values(&self, block: &mut Block, who: Who, object: &Object<'_>) {
        let Some((first, _)) = drawn(object).next() else { return };
        if first != STOPPED {
            block.value("resting animation", quote(&self.cast.slot_name(who, Slot::Animation, first as u16)));
        }
        if self.has_animation(who, APPEARING) {
            block.value("forced animation", quote("Appearing"));
        }
        let mut speeds = String::new();
        for (number, direction) in drawn(object) {
            if self.speed_varies(who, direction) || self.is(who, Trait::Paced) {
                let (lower, higher) = self.speeds(who, direction);
                speeds += &format!("|{}={lower},{higher}", self.animation_name(who, object, number, direction));
            }
        }
        if !speeds.is_empty() {
            block.value("animation speeds", quote(&speeds));
        }
        if object.rotates_by_itself() {
            block.value("rotates automatically", 1);
        }
    }

    /// At rest and at its top speed. What has no movement is half way between the two.
    fn speeds(&self, who: Who, direction: &Direction) -> (u32, u32) {
        let (lower, higher) = (direction.speeds.0.min(100), direction.speeds.1.min(100));
        let mean = lower.midpoint(higher);
        if self.mobility_of(who) == Mobility::Still { (mean, mean) } else { (lower, higher) }
    }

    fn speed_varies(&self, who: Who, direction: &Direction) -> bool {
        let (lower, higher) = self.speeds(who, direction);
        lower != higher && direction.pictures.len() > 1
    }

    fn animation_name(&self, who: Who, object: &Object<'_>, number: usize, direction: &Direction) -> String {
        let name = self.cast.slot_name(who, Slot::Animation, number as u16);
        if object.animations()[number].directions.len() > 1 { format!("{name} {}", direction.number) } else { name }
    }

    /// Just the first picture, if that is all that it needs.
    pub fn still(&mut self, block: &mut Block, who: Who, object: &Object<'_>) {
        let handle = drawn(object).next().map(|(_, direction)| direction.pictures[0]);
        let found = handle.and_then(|handle| {
            Some((self.assets.picture(handle, &self.cast[who].name)?, &self.project.pictures[&handle]))
        });
        let Some((path, picture)) = found else {
            block.size = Some((1, 1));
            if handle.is_some() {
                lost_picture(block, Affects::Play);
            }
            return;
        };
        block.line(format_args!("image {}", quote(&path)));
        if picture.hot_spot != (0, 0) {
            block.line(format_args!("hot spot {}, {}", picture.hot_spot.0, picture.hot_spot.1));
        }
        if self.is(who, Trait::HasActionPoint) {
            block.line(format_args!("point \"Action\" at {}, {}", picture.action_point.0, picture.action_point.1));
        }
        if object.collides_by_box() {
            block.line(format_args!("mask {} x {} at 0, 0", picture.width, picture.height));
        }
    }

    pub fn pictures(&mut self, block: &mut Block, who: Who, object: &Object<'_>, is_animated: bool) {
        let count: usize = drawn(object).map(|(_, direction)| direction.pictures.len()).sum();
        if count == 0 || count == 1 && !is_animated && !self.is(who, Trait::Framed) {
            return self.still(block, who, object);
        }
        let mut has_any = false;
        for (number, direction) in drawn(object) {
            let mut frames =
                Vec::from_iter(direction.pictures.iter().filter_map(|&handle| self.frame(who, object, handle)));
            if frames.len() < direction.pictures.len() {
                lost_picture(block, Affects::Play);
            }
            if frames.is_empty() {
                continue;
            }
            let repeated = frames.get(direction.loops_back_to as usize..).unwrap_or_default().to_vec();
            let more = repeated.len().saturating_mul(direction.times.saturating_sub(1) as usize).min(LONGEST_REPEAT);
            frames.extend(repeated.iter().cycle().take(more).cloned());
            frames.truncate(MOST_PICTURES);
            let name = self.animation_name(who, object, number, direction);
            // The sheet scales one that is listed in `animation speeds`, which it could not do from 0.
            let least = u32::from(self.speed_varies(who, direction) || self.is(who, Trait::Paced));
            let speed = f64::from(self.speeds(who, direction).1.max(least)) * f64::from(self.rate()) / 100.0;
            let once = if direction.times > 0 || number == APPEARING || number == DISAPPEARING { " once" } else { "" };
            if direction.times == 0 && direction.loops_back_to > 0 {
                block.lost(Mark::new(
                    "loops that go back to a later picture",
                    Affects::Looks,
                    "it loops from its first",
                ));
            }
            block.line(format_args!(
                "animation {} speed {}{once}",
                quote(&name),
                speed.max(self.slowest(frames.len()))
            ));
            frames.iter().for_each(|frame| block.line(frame));
            has_any = true;
        }
        if !has_any {
            block.size = Some((1, 1));
        } else if !object.collides_by_box() {
            block.line("mask follows picture");
        }
    }

    fn frame(&mut self, who: Who, object: &Object<'_>, handle: u32) -> Option<String> {
        let (path, picture) = (self.assets.picture(handle, &self.cast[who].name)?, &self.project.pictures[&handle]);
        let mut line = format!("frame {} hot spot {}, {}", quote(&path), picture.hot_spot.0, picture.hot_spot.1);
        if self.is(who, Trait::HasActionPoint) {
            line += &format!(" point \"Action\" at {}, {}", picture.action_point.0, picture.action_point.1);
        }
        if object.collides_by_box() {
            line += &format!(" mask {} x {} at 0, 0", picture.width, picture.height);
        }
        Some(line)
    }
}
