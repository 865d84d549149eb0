//! What a sheet declares: things, levels and groups, with numbers in place of names.

use crate::{Abilities, Appearance, Code, Control, Controls, Look, Plane, Register, Type, Value};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub type ObjectId = u32;
/// An object or a family. Objects come first, so an [`ObjectId`] is also its subject's id.
pub type SubjectId = u32;
pub type BackdropId = u32;
pub type LevelId = u32;
pub type GroupId = u32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub title: String,
    pub screen: (i32, i32),
    pub rate: i32,
    pub background: u32,
    pub globals: Vec<Global>,
    pub objects: Vec<Object>,
    pub subjects: Vec<Subject>,
    pub backdrops: Vec<Backdrop>,
    /// Never empty.
    pub levels: Vec<Level>,
    /// In sheet order, so those inside a group follow it.
    pub groups: Vec<Group>,
    pub loops: Vec<Loop>,
    pub functions: Vec<Function>,
    /// Each player's control with the keys that press it.
    pub bindings: Vec<(Control, Controls)>,
    /// One for each `run this event once` and `on group activation`: 1 once it has been reached.
    pub once_registers: Vec<u32>,
    /// One for each `only one action when event loops`: the frame after the last on which its event held.
    pub streak_registers: Vec<u32>,
    /// How many `collides with` conditions there are. Each remembers its own pairs.
    pub collision_memories: u32,
    pub code: Code,
    pub sounds: Vec<Sound>,
    /// The first of two whole registers, if the game has music: what loops, and its volume.
    pub music_registers: Option<u32>,
    /// A whole register with a bit for each player whose controls are ignored, if any ever are.
    pub ignored_register: Option<u32>,
    pub lists: Vec<List>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sound {
    /// As the sheet writes it.
    pub path: String,
    /// A whole WAV, Ogg, MP3 or FLAC file.
    pub bytes: Arc<[u8]>,
}

/// A list, or a grid as its rows one after another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct List {
    pub name: String,
    pub kind: Type,
    pub grid: Option<(i32, i32)>,
    /// A list's items, or the one value that fills a grid.
    pub start: Vec<Value>,
}

/// A value that counts down. The column after it holds 1 on the frame after it reached 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    /// The same in all members of the family that declares it.
    pub id: u32,
    pub column: Column,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Global {
    pub name: String,
    pub register: Register,
    pub start: Value,
    /// It outlasts the program. Whoever plays the game loads and stores it.
    pub saved: bool,
}

/// Where an instance keeps one value. A family's value has the same column in all its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Column {
    pub kind: Type,
    pub index: u32,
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
    pub const TEXT: Column = Column { kind: Type::Text, index: 0 };
    /// How many columns of each [`Type`] every object has before its own values.
    pub const BUILT_IN: [u32; 3] = [9, 0, 1];

    pub(crate) const fn whole(index: u32) -> Column {
        Column { kind: Type::Whole, index }
    }

    pub(crate) const fn decimal(index: u32) -> Column {
        Column { kind: Type::Decimal, index }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub name: String,
    /// Its box and its mask, and its picture unless `appearance` has another.
    pub look: Look,
    /// From the top left of the box.
    pub hot_spot: (i32, i32),
    /// Drawn as its text and not as its look.
    pub is_text: bool,
    pub fixed_to_screen: bool,
    /// Its own values and its families'.
    pub values: Vec<(String, Column)>,
    /// What a new instance holds in each column.
    pub start_wholes: Vec<i32>,
    pub start_decimals: Vec<f64>,
    pub start_texts: Vec<String>,
    pub appearance: Appearance,
    pub abilities: Abilities,
    pub timers: Vec<Timer>,
    /// The kind of backdrop that an instance counts as while its `solid` is not 0.
    pub solid_as: BackdropKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub name: String,
    /// In rising order. An object is its own only member.
    pub members: Vec<ObjectId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BackdropKind {
    Obstacle,
    Platform,
    Ladder,
    Scenery,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backdrop {
    pub name: String,
    pub look: Look,
    pub kind: BackdropKind,
    pub appearance: Appearance,
    pub plane: Plane,
    /// For a map's tile: the declared backdrop whose name finds it.
    pub counts_as: Option<BackdropId>,
}

/// The backdrop pixels that a test looks at: those of a kind, of one backdrop, or of a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layer(pub u32);

impl Layer {
    const KINDS: u32 = 4;
    const COLOUR: u32 = 1 << 31;

    pub const fn kind(kind: BackdropKind) -> Layer {
        Layer(kind as u32)
    }

    pub const fn backdrop(backdrop: BackdropId) -> Layer {
        Layer(Layer::KINDS + backdrop)
    }

    pub const fn colour(colour: u32) -> Layer {
        Layer(Layer::COLOUR | colour)
    }

    pub fn only_colour(self) -> Option<u32> {
        (self.0 & Layer::COLOUR != 0).then_some(self.0 & 0xff_ffff)
    }

    pub fn includes(self, backdrop: BackdropId, kind: BackdropKind) -> bool {
        self == Layer::kind(kind) || self == Layer::backdrop(backdrop) || self.only_colour().is_some()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub name: String,
    pub size: (i32, i32),
    pub instances: Vec<PlacedInstance>,
    /// In the order drawn.
    pub backdrops: Vec<PlacedBackdrop>,
    /// The `with` lists, which the instances of one `key` share.
    pub settings: Vec<Vec<(Column, Value)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedInstance {
    pub object: ObjectId,
    pub x: i32,
    pub y: i32,
    /// An index into [`Level::settings`].
    pub settings: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedBackdrop {
    pub backdrop: BackdropId,
    pub x: i32,
    pub y: i32,
    pub size: (i32, i32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub parent: Option<GroupId>,
    /// The id past the last group inside this one.
    pub end: GroupId,
    pub starts: GroupStart,
    /// Those of its `on group activation` conditions.
    pub activation_registers: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum GroupStart {
    Active,
    Inactive,
    InLevel(LevelId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loop {
    pub name: String,
    /// Holds `loop index`. The register after it holds the number of passes, which `stop` sets to 0.
    pub index_register: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<Register>,
}
