//! The ways of arranging events that a sheet may do without. Unlike a theme, each changes where other clauses stand.

use super::Generator;
use super::Kind;
use fastrand::Rng;

/// A rationed event takes from it, and runs only while some is left.
pub(super) const RATION_GLOBAL: &str = "global ration";
pub(super) const NEW_RATION: &str = "\n+ always\n    - set ration to 8";

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Features {
    /// `for each` groups.
    pub turns: bool,
    pub phrases: bool,
    /// With `return`.
    pub locals: bool,
    pub waits: bool,
}

impl Features {
    pub fn of(seed: u64, kind: Kind) -> Features {
        let mut rng = Rng::with_seed(seed.rotate_left(32) ^ 1);
        if rng.u32(..3) == 0 {
            return Features::default();
        }
        let [turns, phrases, locals, waits] = [(); 4].map(|()| rng.u32(..3) > u32::from(kind == Kind::Small));
        Features { turns, phrases, locals, waits }
    }

    pub fn any(self) -> bool {
        self != Features::default()
    }
}

impl Generator {
    /// `None` most of the time.
    pub(super) fn condition_of_features(&mut self) -> Option<String> {
        if self.features.phrases && self.one_in(5) {
            let negation = self.any(&["", "", "NEGATE: "]);
            return Some(format!("{negation}{}", self.own_condition()?));
        }
        let own = self.scope.own;
        match own {
            Some(own) if self.one_in(4) => Some(self.condition_of_self(own)),
            None if self.scope.is_in_body && self.one_in(4) => Some(
                self.any(&["run this event once", "only one action when event loops", "\"A\" collides with \"G\""])
                    .into(),
            ),
            _ => None,
        }
    }

    /// `None` most of the time.
    pub(super) fn action_of_features(&mut self) -> Option<String> {
        if !self.features.any() {
            return None;
        }
        let may_use_phrases = self.features.phrases && (self.scope.is_rationed || self.first_startable < 2);
        match self.rng.u32(..22) {
            0..=3 if self.features.locals => self.action_on_locals(),
            4 | 5 if self.features.locals => self.returning(),
            6 | 7 if self.features.waits => Some(self.wait()),
            8..=10 if may_use_phrases => Some(self.own_action()),
            11 | 12 if self.features.turns => Some(self.action_on_turns()),
            13 | 14 if self.scope.is_rationed && self.first_startable < super::ROUTINES => {
                Some(self.start_of_routine())
            }
            _ => None,
        }
    }
}
