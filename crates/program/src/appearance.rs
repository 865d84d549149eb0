//! How a thing is drawn, where that is more than its mask: pictures, animations, layers and lettering.

use crate::{AlignDown, Blend, Outline, TypefaceId};
use crate::{AnimationNameId, Backdrop, Clock, Look, Object, PlacedBackdrop, Point, PointId, Rect};
use serde::{Deserialize, Serialize};

/// Animation time is counted in this many parts of a game's frame.
pub const TICKS_PER_FRAME: i32 = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Appearance {
    /// What is drawn in place of the look, if there is no animation.
    pub still: Option<Cel>,
    pub animations: Vec<Animation>,
    /// The top left of the thing's own picture, from that of its box.
    pub corner: Point,
    pub mask: MaskMode,
    /// From the top left of its box.
    pub points: Vec<(PointId, Point)>,
    pub lettering: Lettering,
    pub blend: Blend,
}

/// One picture of a thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cel {
    pub look: Look,
    /// Its top left, from that of the thing's box.
    pub offset: Point,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Animation {
    pub name: String,
    pub name_id: AnimationNameId,
    /// Never empty.
    pub cels: Vec<Cel>,
    /// The tick at which each cel ends, rising.
    pub ends: Vec<i32>,
    pub looping: bool,
    /// One for each cel, or none.
    pub marks: Vec<CelMarks>,
}

/// What an object has in place of its own while one cel shows, from the top left of its box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CelMarks {
    pub mask: Option<Cel>,
    pub points: Vec<(PointId, Point)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MaskMode {
    /// The look, turned and scaled with the picture.
    #[default]
    Turning,
    Fixed,
    /// The mask of the cel that shows, or else its pixels.
    FollowsPicture,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lettering {
    /// The height of a line of the pixel font, or the em of any other. `None` is one line, as large as fits.
    pub size: Option<i32>,
    pub colour: Option<u32>,
    pub align: Align,
    pub align_down: AlignDown,
    /// `None` is the pixel font.
    pub typeface: Option<TypefaceId>,
    pub outline: Option<Outline>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

/// Where and how strongly a backdrop is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plane {
    pub layer: i32,
    /// From 0 to 100.
    pub opacity: i32,
    /// The part of the view's movement that it follows.
    pub parallax: (f64, f64),
}

impl Default for Plane {
    fn default() -> Self {
        Plane { layer: 0, opacity: 100, parallax: (1.0, 1.0) }
    }
}

impl Plane {
    pub fn has_parallax(&self) -> bool {
        self.parallax != (1.0, 1.0)
    }
}

impl Animation {
    /// In ticks.
    pub fn length(&self) -> i32 {
        self.ends.last().copied().unwrap_or(1)
    }

    /// The index of the cel that shows so many ticks after the start.
    pub fn cel_at(&self, ticks: i64) -> usize {
        let ticks = if self.looping { ticks.rem_euclid(self.length().into()) } else { ticks };
        self.ends.partition_point(|&end| i64::from(end) <= ticks).min(self.cels.len() - 1)
    }
}

impl Appearance {
    /// What shows at the start, if that is not the look.
    pub fn first_cel(&self) -> Option<&Cel> {
        self.animations.first().map(|animation| &animation.cels[0]).or(self.still.as_ref())
    }
}

impl Object {
    /// What a new instance shows.
    pub fn picture(&self) -> &Look {
        self.appearance.first_cel().map_or(&self.look, |cel| &cel.look)
    }
}

impl Backdrop {
    pub fn picture(&self) -> &Look {
        self.appearance.first_cel().map_or(&self.look, |cel| &cel.look)
    }

    /// What is drawn for one of these on that frame of its level, and the box that it fills.
    pub fn picture_on(&self, frame: i32, placed: &PlacedBackdrop) -> (&Look, Rect) {
        let cel = match self.appearance.animations.first() {
            Some(animation) => {
                let ticks = i64::from((frame - 1).max(0)) * i64::from(TICKS_PER_FRAME);
                Some(&animation.cels[animation.cel_at(ticks)])
            }
            None => self.appearance.still.as_ref(),
        };
        match cel {
            None => (&self.look, placed.rect()),
            Some(cel) if placed.size != self.look.size() => (&cel.look, placed.rect()),
            Some(cel) => (&cel.look, Rect::new(placed.rect().corner() + cel.offset, cel.look.size())),
        }
    }

    /// How much of the frame's number its picture goes by.
    pub fn clock(&self) -> Clock {
        match self.appearance.animations.first() {
            Some(animation) if animation.cels.len() == 1 => Clock::Unread,
            Some(animation) if animation.looping => Clock::repeating_after(animation.length() as u64),
            Some(_) => Clock::Exact,
            None => Clock::Unread,
        }
    }
}
