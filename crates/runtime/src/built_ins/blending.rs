//! Choosing between two values, and the numbers between two: `if`, `lerp`, `approach` and `ease`.

use super::Call;
use crate::Limit;
use crate::arithmetic::{cosine, sine};
use fastloop_program::{Curve, CurveEnds, CurveShape, Outcomes, Register, Type};

impl Call<'_> {
    /// A whole or a decimal.
    #[inline]
    pub(super) fn number(&self, register: Register) -> f64 {
        if register.kind == Type::Whole {
            self.whole(register.whole()).into()
        } else {
            self.decimal(register.decimal())
        }
    }

    pub(super) fn choose(
        &mut self,
        [left, right]: [Register; 2],
        outcomes: Outcomes,
        [then, otherwise]: [Register; 2],
    ) -> Result<Register, Limit> {
        let holds = if left.kind == Type::Text {
            self.world.meter.charge(self.text(left.text()).len() / 64)?;
            outcomes.holds_for_texts(self.text(left.text()), self.text(right.text()))
        } else {
            outcomes.holds(&self.number(left), &self.number(right))
        };
        Ok(if holds { then } else { otherwise })
    }

    /// Exact for wholes too, as a decimal holds the sum of any two.
    pub(super) fn approach(&self, from: Register, goal: Register, step: Register) -> f64 {
        let from = self.number(from);
        let step = self.number(step).abs();
        let (goal, least, most) = (self.number(goal), from - step, from + step);
        // `f64::max` may give either zero, by the platform.
        let raised = if goal < least { least } else { goal };
        if most < raised { most } else { raised }
    }
}

/// Exact at both ends, and wherever the two are the same.
pub(super) fn lerp(from: f64, to: f64, share: f64) -> f64 {
    if share == 1.0 { to } else { from + (to - from) * share }
}

/// In degrees. Exact wherever `sine` is.
pub(super) fn arc_sine(of: f64) -> f64 {
    if of.abs() == 0.5 { 60.0 * of } else { libm::asin(of.clamp(-1.0, 1.0)).to_degrees() }
}

pub(super) fn ease(curve: Curve, share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    match curve.ends {
        _ if curve.shape == CurveShape::Linear => share,
        CurveEnds::In => ease_in(curve.shape, share),
        CurveEnds::Out => 1.0 - ease_in(curve.shape, 1.0 - share),
        CurveEnds::InOut if share < 0.5 => ease_in(curve.shape, 2.0 * share) / 2.0,
        CurveEnds::InOut => 1.0 - ease_in(curve.shape, 2.0 - 2.0 * share) / 2.0,
    }
}

/// Robert Penner's curves.
fn ease_in(shape: CurveShape, t: f64) -> f64 {
    const OVERSHOOT: f64 = 1.70158;
    if t == 0.0 || t == 1.0 {
        return t;
    }
    match shape {
        CurveShape::Linear => t,
        CurveShape::Quad => t * t,
        CurveShape::Cubic => t * t * t,
        CurveShape::Quart => t * t * t * t,
        CurveShape::Quint => t * t * t * t * t,
        CurveShape::Sine => 1.0 - cosine(90.0 * t),
        CurveShape::Expo => libm::exp2(10.0 * t - 10.0),
        CurveShape::Circ => 1.0 - (1.0 - t * t).sqrt(),
        CurveShape::Back => t * t * ((OVERSHOOT + 1.0) * t - OVERSHOOT),
        CurveShape::Elastic => -libm::exp2(10.0 * t - 10.0) * sine(120.0 * (10.0 * t - 10.75)),
        CurveShape::Bounce => 1.0 - bounce(1.0 - t),
    }
}

/// A fall and three bounces, each a parabola about its top.
fn bounce(t: f64) -> f64 {
    let time = 2.75 * t;
    let (top, height) = match time {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    (time - top) * (time - top) + height
}
