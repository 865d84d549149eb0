//! How a thing is drawn, where that is more than its mask: pictures, animations, layers and lettering.

use crate::{Backdrop, BackdropId, Column, Layer, Look, Object};
use serde::{Deserialize, Serialize};

/// Animation time is counted in this many parts of a game's frame.
pub const TICKS_PER_FRAME: i32 = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Appearance {
    /// What is drawn in place of the look, if there is no animation.
    pub still: Option<Frame>,
    pub animations: Vec<Animation>,
    /// The top left of the thing's own picture, from that of its box.
    pub corner: (i32, i32),
    pub mask: MaskMode,
    pub lettering: Lettering,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub look: Look,
    /// Its top left, from that of the thing's box.
    pub offset: (i32, i32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Animation {
    pub name: String,
    /// The same for every animation of this name in the game.
    pub name_id: u32,
    /// Never empty.
    pub frames: Vec<Frame>,
    /// The tick at which each frame ends, rising.
    pub ends: Vec<i32>,
    pub looping: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MaskMode {
    /// The look, turned and scaled with the picture.
    #[default]
    Turning,
    Fixed,
    FollowsPicture,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lettering {
    /// The height of a line. `None` is one line, as large as fits.
    pub size: Option<i32>,
    pub colour: Option<u32>,
    pub align: Align,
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

    /// The index of the frame that shows so many ticks after the start.
    pub fn frame_at(&self, ticks: i64) -> usize {
        let ticks = if self.looping { ticks.rem_euclid(self.length().into()) } else { ticks };
        self.ends.partition_point(|&end| i64::from(end) <= ticks).min(self.frames.len() - 1)
    }
}

impl Appearance {
    /// What shows at the start, if that is not the look.
    pub fn first_frame(&self) -> Option<&Frame> {
        self.animations.first().map(|animation| &animation.frames[0]).or(self.still.as_ref())
    }
}

impl Object {
    /// What a new instance shows.
    pub fn picture(&self) -> &Look {
        self.appearance.first_frame().map_or(&self.look, |frame| &frame.look)
    }

    /// The built-in properties that this object has beyond those of every object.
    pub fn properties(&self) -> impl Iterator<Item = (&'static str, Column)> {
        PROPERTIES
            .into_iter()
            .filter(|(_, column)| Ability::of(*column).is_some_and(|needed| self.abilities.has(needed)))
    }
}

impl Backdrop {
    pub fn picture(&self) -> &Look {
        self.appearance.first_frame().map_or(&self.look, |frame| &frame.look)
    }

    /// The pixels of this backdrop, whose id is `id`, that a test of `layer` looks at.
    #[inline]
    pub fn look_in(&self, id: BackdropId, layer: Layer) -> Option<&Look> {
        if self.plane.has_parallax() || !layer.includes(self.counts_as.unwrap_or(id), self.kind) {
            None
        } else if layer.only_colour().is_some() {
            (self.plane.opacity > 0).then(|| self.picture())
        } else {
            Some(&self.look)
        }
    }
}

/// The columns that only some objects have. An object has all those below the last that it needs.
impl Column {
    /// An index into the object's animations.
    pub const ANIMATION: Column = Column::whole(9);
    pub const ANIMATION_TICKS: Column = Column::whole(10);
    pub const LAYER: Column = Column::whole(11);
    pub const OPACITY: Column = Column::whole(12);
    pub const SOLID: Column = Column::whole(13);
    pub const ANIMATION_SPEED: Column = Column::decimal(0);
    pub const DIRECTION: Column = Column::decimal(1);
    pub const LAUNCH_SPEED: Column = Column::decimal(2);
    /// The parts of a pixel that earlier moves left over.
    pub const X_FRACTION: Column = Column::decimal(3);
    pub const Y_FRACTION: Column = Column::decimal(4);
    pub const ANGLE: Column = Column::decimal(5);
    pub const SCALE: Column = Column::decimal(6);
    pub const X_SCALE: Column = Column::decimal(7);
    pub const Y_SCALE: Column = Column::decimal(8);
}

/// Those that a sheet can read and set, by name.
pub const PROPERTIES: [(&str, Column); 10] = [
    ("angle", Column::ANGLE),
    ("scale", Column::SCALE),
    ("X scale", Column::X_SCALE),
    ("Y scale", Column::Y_SCALE),
    ("opacity", Column::OPACITY),
    ("layer", Column::LAYER),
    ("animation speed", Column::ANIMATION_SPEED),
    ("direction", Column::DIRECTION),
    ("launch speed", Column::LAUNCH_SPEED),
    ("solid", Column::SOLID),
];

/// Something that an object pays for only if the sheet uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    Animation,
    Layer,
    Opacity,
    Solid,
    Motion,
    Turning,
}

impl Ability {
    pub const ALL: [Ability; 6] =
        [Ability::Animation, Ability::Layer, Ability::Opacity, Ability::Solid, Ability::Motion, Ability::Turning];

    /// Its columns, each with what a new instance holds there.
    pub fn columns(self) -> &'static [(Column, i32)] {
        match self {
            Ability::Animation => &[(Column::ANIMATION, 0), (Column::ANIMATION_TICKS, 0), (Column::ANIMATION_SPEED, 1)],
            Ability::Layer => &[(Column::LAYER, 0)],
            Ability::Opacity => &[(Column::OPACITY, 100)],
            Ability::Solid => &[(Column::SOLID, 0)],
            Ability::Motion => {
                &[(Column::DIRECTION, 0), (Column::LAUNCH_SPEED, 0), (Column::X_FRACTION, 0), (Column::Y_FRACTION, 0)]
            }
            Ability::Turning => &[(Column::ANGLE, 0), (Column::SCALE, 1), (Column::X_SCALE, 1), (Column::Y_SCALE, 1)],
        }
    }

    /// The one that a built-in column belongs to; `None` for a column that every object has.
    pub fn of(column: Column) -> Option<Ability> {
        Ability::ALL.into_iter().find(|ability| ability.columns().iter().any(|own| own.0 == column))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Abilities(u8);

impl Abilities {
    #[inline]
    pub fn has(self, ability: Ability) -> bool {
        self.0 >> ability as u8 & 1 != 0
    }

    pub fn add(&mut self, ability: Ability) {
        self.0 |= 1 << ability as u8;
    }

    pub fn columns(self) -> impl Iterator<Item = (Column, i32)> {
        Ability::ALL.into_iter().filter(move |&ability| self.has(ability)).flat_map(Ability::columns).copied()
    }

    /// How many columns of each type come before the object's own values.
    pub fn widths(self) -> [u32; 3] {
        let mut widths = Column::BUILT_IN;
        for (column, _) in self.columns() {
            widths[column.kind as usize] = widths[column.kind as usize].max(column.index + 1);
        }
        widths
    }
}
