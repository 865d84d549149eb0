//! Where an instance keeps its values and its properties.

use crate::{ColumnIndex, Object, PerType, Type};
use serde::{Deserialize, Serialize};

/// Where an instance keeps one value. A family's value has the same column in all its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Column {
    pub kind: Type,
    pub index: ColumnIndex,
}

impl Column {
    pub const X: Column = Column::whole(0);
    pub const Y: Column = Column::whole(1);
    pub const ID: Column = Column::whole(2);
    pub const DESTROYED: Column = Column::whole(3);
    pub const HIDDEN: Column = Column::whole(4);
    pub const X_FLIP: Column = Column::whole(5);
    pub const Y_FLIP: Column = Column::whole(6);
    /// A [`Tint`](crate::Tint).
    pub const TINT: Column = Column::whole(7);
    /// Higher is drawn later.
    pub const DEPTH: Column = Column::whole(8);
    pub const TEXT: Column = Column { kind: Type::Text, index: ColumnIndex::from_raw_unchecked(0) };
    /// How many columns of each [`Type`] every object has before its own values.
    pub const BUILT_IN: PerType<u32> = PerType { whole: 9, decimal: 0, text: 1 };

    /// Beside a timer's column: not 0 from when the timer reached 0 until the events have had a frame to find that.
    pub fn ran_out(self) -> Column {
        Column { index: self.index + 1, ..self }
    }

    const fn whole(index: u32) -> Column {
        Column { kind: Type::Whole, index: ColumnIndex::from_raw_unchecked(index) }
    }

    const fn decimal(index: u32) -> Column {
        Column { kind: Type::Decimal, index: ColumnIndex::from_raw_unchecked(index) }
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
    /// Whether it is frozen, or has been during this frame.
    pub const FROZEN: Column = Column::whole(14);
    /// The id of the instance that it is attached to, or 0. Then that one's object, and the offset from it.
    pub const OWNER: Column = Column::whole(15);
    pub const OWNER_OBJECT: Column = Column::whole(16);
    pub const X_FROM_OWNER: Column = Column::whole(17);
    pub const Y_FROM_OWNER: Column = Column::whole(18);
    /// One more than the id of the owner's point that it is attached to, or 0.
    pub const OWNER_POINT: Column = Column::whole(19);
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
    Freezing,
    Attaching,
}

impl Ability {
    pub const ALL: [Ability; 8] = [
        Ability::Animation,
        Ability::Layer,
        Ability::Opacity,
        Ability::Solid,
        Ability::Motion,
        Ability::Turning,
        Ability::Freezing,
        Ability::Attaching,
    ];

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
            Ability::Freezing => &[(Column::FROZEN, 0)],
            Ability::Attaching => &[
                (Column::OWNER, 0),
                (Column::OWNER_OBJECT, 0),
                (Column::X_FROM_OWNER, 0),
                (Column::Y_FROM_OWNER, 0),
                (Column::OWNER_POINT, 0),
            ],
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
    pub fn widths(self) -> PerType<u32> {
        let mut widths = Column::BUILT_IN;
        for (column, _) in self.columns() {
            widths[column.kind] = widths[column.kind].max(column.index.raw() + 1);
        }
        widths
    }
}

impl Object {
    /// The built-in properties that this object has beyond those of every object.
    pub fn properties(&self) -> impl Iterator<Item = (&'static str, Column)> {
        PROPERTIES
            .into_iter()
            .filter(|(_, column)| Ability::of(*column).is_some_and(|needed| self.abilities.has(needed)))
    }
}
