//! A thing's pictures as its lines give them, with the place that each comes from. Editors show and change this.

use fastloop_assets::Pixels;
use fastloop_program::{Cel, Look, Point, Rect, Size};
use fastloop_syntax::{Marks, Name};

/// Places count from the top left of the thing's own picture, whatever its mask.
#[derive(Clone, Debug)]
pub struct Artwork {
    /// Its shape, rows or image, or else its first frame.
    pub look: Look,
    /// Its rows or its image.
    pub picture: Option<Still>,
    pub clips: Vec<Clip>,
    pub zoom: Zoom,
    pub hot_spot: Point,
    /// What its `mask` line makes.
    pub mask: Option<Cel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    Times(i32),
    Percent(i32),
}

/// An animation before it is scaled.
#[derive(Clone, Debug)]
pub struct Clip {
    pub name: Name,
    /// Never empty.
    pub stills: Vec<Still>,
    pub looping: bool,
    /// The file that it is cut from cannot be read, so one frame stands in for all.
    pub is_unread: bool,
}

/// One picture before it is scaled.
#[derive(Clone, Debug)]
pub struct Still {
    pub pixels: Pixels,
    /// `None` if it is drawn in rows.
    pub cut: Option<Cut>,
    /// Unless its marks say otherwise.
    pub seconds: f64,
    pub marks: Marks,
    /// Where it is drawn, once scaled.
    pub place: Rect,
    /// What its marks make, from its own top left.
    pub mask: Option<Cel>,
}

/// Where in a file a picture is.
#[derive(Clone, Debug, PartialEq)]
pub struct Cut {
    pub file: Name,
    /// From 0, in a file of several frames.
    pub frame: Option<usize>,
    pub part: Option<(Point, Size)>,
    /// Stands for what the file holds. `None` if it cannot be read.
    pub content: Option<u128>,
}

impl Zoom {
    pub fn percent(self) -> i32 {
        match self {
            Zoom::Times(times) => times.saturating_mul(100),
            Zoom::Percent(percent) => percent,
        }
    }

    /// No side is less than 1.
    pub fn applied_to(self, size: Size) -> Size {
        let side = |side: i32| ((i64::from(side) * i64::from(self.percent()) + 50) / 100).clamp(1, i32::MAX.into());
        Size::new(side(size.width) as i32, side(size.height) as i32)
    }
}

impl Still {
    pub fn new(pixels: Pixels, cut: Option<Cut>, seconds: f64) -> Still {
        Still { place: Rect::new(Point::ZERO, pixels.size), pixels, cut, seconds, marks: Marks::default(), mask: None }
    }

    /// In seconds.
    pub fn duration(&self) -> f64 {
        self.marks.milliseconds.map_or(self.seconds, |(milliseconds, _)| f64::from(milliseconds) / 1000.0)
    }

    /// Its file cannot be read, and its pixels only stand in.
    pub fn is_unread(&self) -> bool {
        self.cut.as_ref().is_some_and(|cut| cut.content.is_none())
    }
}
