//! A movement as a family and its values.

use super::cast::Who;
use super::facts::Trait;
use super::slots::{direction_list, directions_in};
use super::translator::Translator;
use crate::builder::Affects;
use crate::builder::collisions::Mobility;
use crate::mfa::{Leg, Motion, Movement, Object};
use fastloop_syntax::quote;

/// A path's pause is taken to be in fiftieths of a second.
const MILLISECONDS_A_PAUSE: i32 = 20;

/// Its name in the sheets, its family, and who moves it.
fn sort(motion: &Motion) -> Option<(&'static str, &'static str, Mobility)> {
    Some(match motion {
        Motion::Static | Motion::Other(_) => return None,
        Motion::Mouse(_) => ("mouse", "Fusion Mouse Follower", Mobility::Steered),
        Motion::RaceCar { .. } => ("race car", "Fusion Race Car", Mobility::Steered),
        Motion::EightDirections { .. } => ("eight directions", "Fusion Eight Directions", Mobility::Steered),
        Motion::Platform { .. } => ("platform", "Fusion Platformer", Mobility::Steered),
        Motion::Ball { .. } => ("bouncing ball", "Fusion Ball", Mobility::MovesByItself),
        Motion::Path { .. } => ("path", "Fusion Path Follower", Mobility::MovesByItself),
        Motion::Pinball { .. } => ("pinball", "Fusion Pinball", Mobility::MovesByItself),
        Motion::SineWave { .. } => ("sine wave", "Fusion Sine Wave", Mobility::MovesByItself),
    })
}

pub fn family(movement: &Movement) -> Option<&'static str> {
    sort(&movement.motion).map(|sort| sort.1)
}

pub fn is_steered_by_player(movement: &Movement) -> bool {
    matches!(movement.motion, Motion::RaceCar { .. } | Motion::EightDirections { .. } | Motion::Platform { .. })
}

pub fn lost(movement: &Movement) -> Option<(String, Affects)> {
    let Motion::Other(file) = &movement.motion else { return None };
    Some((if file.starts_with("box2d") { "physics".into() } else { format!("the movement {file}") }, Affects::Play))
}

/// Only what flies off by itself draws its first direction at random.
pub fn start_directions(object: &Object<'_>) -> u32 {
    match object.movements.first() {
        Some(Movement { motion: Motion::Ball { .. } | Motion::Pinball { .. }, start_directions, .. }) => {
            *start_directions
        }
        Some(Movement { motion: Motion::Path { .. }, .. }) | None => 1,
        Some(movement) => 1 << directions_in(movement.start_directions).first().unwrap_or(&0),
    }
}

/// Each value's name, and what it starts as. `is_switch` asks also for those that another movement may have changed.
pub fn settings(movement: &Movement, is_switch: bool) -> Vec<(&'static str, String)> {
    let numbers =
        |pairs: &[(&'static str, i16)]| Vec::from_iter(pairs.iter().map(|&(name, number)| (name, number.to_string())));
    let steered = |speed, acceleration, deceleration| {
        let mut all = numbers(&[
            ("movement top speed", speed),
            ("movement acceleration", acceleration),
            ("movement deceleration", deceleration),
        ]);
        all.extend((is_switch || movement.player != 1).then(|| ("movement player", movement.player.to_string())));
        all
    };
    let flying = |speed: i32| match (movement.moves_at_start, is_switch) {
        (true, false) => vec![("movement speed", speed.to_string())],
        (moves, _) => vec![
            ("movement speed", if moves { speed } else { 0 }.to_string()),
            ("movement kept speed", speed.to_string()),
            ("movement stopped", u8::from(!moves).to_string()),
        ],
    };
    let mut all = vec![("movement", quote(sort(&movement.motion).map_or("static", |sort| sort.0)))];
    if is_switch && !is_steered_by_player(movement) {
        all.push(("movement top speed", "250".into()));
    }
    match movement.motion {
        Motion::Static | Motion::Other(_) => all.push(("movement speed", "0".into())),
        Motion::Mouse([left, right, top, bottom]) => all.extend(numbers(&[
            ("movement zone left", left),
            ("movement zone right", right),
            ("movement zone top", top),
            ("movement zone bottom", bottom),
        ])),
        Motion::RaceCar { speed, acceleration, deceleration, turning, may_reverse } => {
            all.extend(steered(speed, acceleration, deceleration));
            all.extend(numbers(&[("movement turning", turning), ("movement may reverse", may_reverse.into())]));
        }
        Motion::EightDirections { speed, acceleration, deceleration, directions } => {
            const EIGHT: u32 = 0x1111_1111;
            all.extend(steered(speed, acceleration, deceleration));
            all.extend(
                (is_switch || directions & EIGHT != EIGHT)
                    .then(|| ("movement directions", direction_list(directions & EIGHT))),
            );
        }
        Motion::Platform { speed, acceleration, deceleration, jump_control, gravity, strength } => {
            all.extend(steered(speed, acceleration, deceleration));
            all.extend(numbers(&[("movement gravity", gravity), ("movement jump strength", strength)]));
            let control = ["none", "up and a side", "first button", "second button"].get(jump_control as usize);
            all.push(("movement jump control", quote(control.unwrap_or(&"none"))));
        }
        Motion::Ball { speed, randomiser, angles, security, deceleration } => {
            all.extend(flying(speed.into()));
            all.extend(numbers(&[
                ("movement deceleration", deceleration),
                ("movement angles", angles),
                ("movement randomiser", randomiser),
                ("movement security", security),
            ]));
        }
        Motion::Path { loops, returns, reverses, ref legs } => {
            all.push(("movement legs", quote(&Vec::from_iter(legs.iter().map(leg)).join(";"))));
            let options = [("movement loops", loops), ("movement returns", returns), ("movement reverses", reverses)];
            all.extend(
                options
                    .iter()
                    .filter(|option| is_switch || option.1)
                    .map(|&(name, is_on)| (name, u8::from(is_on).to_string())),
            );
            if is_switch {
                all.extend(numbers(&[
                    ("fusion leg", -1),
                    ("fusion leg way", 1),
                    ("fusion path over", 0),
                    ("movement stopped", 0),
                ]));
            }
        }
        Motion::Pinball { speed, deceleration, gravity } => {
            all.extend(flying(speed));
            all.extend([
                ("movement deceleration", deceleration.to_string()),
                ("movement gravity", gravity.to_string()),
            ]);
        }
        Motion::SineWave { speed, goal, swing, swing_speed, ending } => {
            all.extend(flying(speed));
            let ending = ["stop", "restart"].get(ending as usize).unwrap_or(&"go back");
            all.extend([
                ("movement goal X", goal.0.to_string()),
                ("movement goal Y", goal.1.to_string()),
                ("movement swing", swing.to_string()),
                ("movement swing speed", swing_speed.to_string()),
                ("movement ending", quote(ending)),
            ]);
        }
    }
    all
}

fn leg(leg: &Leg) -> String {
    let name = super::naming::name(&leg.name.replace([',', ';'], " "), "");
    let numbers = format!("{},{},{},{}", leg.by.0, leg.by.1, leg.speed, i32::from(leg.pause) * MILLISECONDS_A_PAUSE);
    if name.is_empty() { numbers } else { format!("{numbers},{name}") }
}

impl<'a> Translator<'a, '_> {
    /// Those that an object can come to have.
    pub fn movements(&self, who: Who) -> &'a [Movement] {
        let all = self.cast[who].object.map_or(&[][..], |object| &object.movements);
        if self.is(who, Trait::SwitchesMovement) { all } else { &all[..all.len().min(1)] }
    }

    pub fn mobility_of(&self, who: Who) -> Mobility {
        let movements = self.cast[who].members.iter().flat_map(|&member| self.movements(member));
        let launched = self.is(who, Trait::Launched).then_some(Mobility::MovesByItself);
        movements
            .filter_map(|movement| Some(sort(&movement.motion)?.2))
            .chain(launched)
            .max()
            .unwrap_or(Mobility::Still)
    }

    pub fn rate(&self) -> i32 {
        self.project.rate.clamp(1, 1000)
    }

    /// Steps of movement in a tick of that frame.
    pub fn pace(&self, frame: usize) -> f64 {
        let base = self.project.frames[frame].timer_base.filter(|base| (1..=1000).contains(base));
        base.map_or(1.0, |base| (f64::from(base) / f64::from(self.rate()) * 1000.0).round() / 1000.0)
    }
}
