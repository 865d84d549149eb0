//! The curves of `ease`, and their names.

use crate::name_key;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Curve {
    pub shape: CurveShape,
    pub ends: CurveEnds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CurveShape {
    Linear,
    Quad,
    Cubic,
    Quart,
    Quint,
    Sine,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

/// Where it is gentle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CurveEnds {
    In,
    Out,
    InOut,
}

impl Curve {
    pub const SHAPES: [(&str, CurveShape); 11] = [
        ("linear", CurveShape::Linear),
        ("quad", CurveShape::Quad),
        ("cubic", CurveShape::Cubic),
        ("quart", CurveShape::Quart),
        ("quint", CurveShape::Quint),
        ("sine", CurveShape::Sine),
        ("expo", CurveShape::Expo),
        ("circ", CurveShape::Circ),
        ("back", CurveShape::Back),
        ("elastic", CurveShape::Elastic),
        ("bounce", CurveShape::Bounce),
    ];

    /// Its ends, its shape, or both in either order: `in out`, `bounce`, `out back`.
    pub fn named(name: &str) -> Option<Curve> {
        let key = name_key(&name.replace('-', " "));
        let mut words: Vec<_> = key.split(' ').collect();
        let mut shape = CurveShape::Quad;
        if let Some(&(word, named)) = Curve::SHAPES.iter().find(|(word, _)| words.contains(word)) {
            words.retain(|other| *other != word);
            shape = named;
        }
        let ends = match words[..] {
            ["in"] => CurveEnds::In,
            ["out"] | [] => CurveEnds::Out,
            ["in", "out"] => CurveEnds::InOut,
            _ => return None,
        };
        Some(Curve { shape, ends })
    }
}
