//! The numbers between two others, as a textbook writes them.

use super::arithmetic::{cosine, sine};
use fastloop_program::{Curve, CurveEnds, CurveShape};

pub fn approach(from: f64, goal: f64, step: f64) -> f64 {
    if from < goal { goal.min(from + step.abs()) } else { goal.max(from - step.abs()) }
}

pub fn angle_difference(from: f64, to: f64) -> f64 {
    let turn = (to - from) % 360.0;
    [turn, turn - 360.0, turn + 360.0].into_iter().find(|&turn| -180.0 < turn && turn <= 180.0).unwrap_or(0.0)
}

pub fn arc_sine(of: f64) -> f64 {
    match of {
        0.5 => 30.0,
        -0.5 => -30.0,
        _ => libm::asin(of.clamp(-1.0, 1.0)).to_degrees(),
    }
}

pub fn ease(Curve { shape, ends }: Curve, share: f64) -> f64 {
    let t = share.clamp(0.0, 1.0);
    let power = |t: f64, times: usize| std::iter::repeat_n(t, times).product();
    let ease_in = |t: f64| match shape {
        _ if t == 0.0 || t == 1.0 => t,
        CurveShape::Linear => t,
        CurveShape::Quad => power(t, 2),
        CurveShape::Cubic => power(t, 3),
        CurveShape::Quart => power(t, 4),
        CurveShape::Quint => power(t, 5),
        CurveShape::Sine => 1.0 - cosine(t * 90.0),
        CurveShape::Expo => libm::exp2(t * 10.0 - 10.0),
        CurveShape::Circ => 1.0 - (1.0 - power(t, 2)).sqrt(),
        CurveShape::Back => power(t, 2) * (t * (1.0 + 1.70158) - 1.70158),
        CurveShape::Elastic => -libm::exp2(t * 10.0 - 10.0) * sine((t * 10.0 - 10.75) * 120.0),
        CurveShape::Bounce => {
            let arcs = [(0.0, 0.0), (1.5, 0.75), (2.25, 0.9375), (2.625, 0.984375)];
            let heights = arcs.map(|(top, height)| power((1.0 - t) * 2.75 - top, 2) + height);
            1.0 - heights.into_iter().fold(1.0, f64::min)
        }
    };
    match ends {
        _ if shape == CurveShape::Linear => t,
        CurveEnds::In => ease_in(t),
        CurveEnds::Out => 1.0 - ease_in(1.0 - t),
        CurveEnds::InOut if t < 0.5 => ease_in(t * 2.0) / 2.0,
        CurveEnds::InOut => 1.0 - ease_in(2.0 - t * 2.0) / 2.0,
    }
}
