//! What a sheet declares: things, levels and groups, with numbers in place of names.

use crate::{
    Abilities, Appearance, BackdropId, Code, Column, Control, Controls, FunctionId, GroupId, IndexVec, LevelId, ListId,
    Look, LoopId, ObjectId, Plane, Point, Rect, Register, Size, SoundId, SubjectId, Type, Value, WholeRegister,
};
use crate::{ClauseId, MarkId, MemoryId, PhraseId, WaitId};
use crate::{Fades, Font, FontId, Typeface, TypefaceId};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub title: String,
    pub screen: Size,
    pub rate: i32,
    pub background: u32,
    pub globals: Vec<Global>,
    pub objects: IndexVec<ObjectId, Object>,
    /// The last is [`Program::own_subject`].
    pub subjects: IndexVec<SubjectId, Subject>,
    pub backdrops: IndexVec<BackdropId, Backdrop>,
    /// Never empty.
    pub levels: IndexVec<LevelId, Level>,
    /// In sheet order, so those inside a group follow it.
    pub groups: IndexVec<GroupId, Group>,
    pub loops: IndexVec<LoopId, Loop>,
    pub functions: IndexVec<FunctionId, Function>,
    pub phrases: IndexVec<PhraseId, Function>,
    pub waits: IndexVec<WaitId, Wait>,
    /// The locals that no loop or call puts back as they were.
    pub frame_locals: Vec<Register>,
    /// Each player's control with the keys that press it.
    pub bindings: Vec<(Control, Controls)>,
    /// One for each `run this event once` and `on group activation`: 1 once it has been reached.
    pub once_registers: Vec<WholeRegister>,
    /// One for each `only one action when event loops`: the frame after the last on which its event held.
    pub streak_registers: Vec<WholeRegister>,
    /// How many `collides with` conditions there are. Each remembers its own pairs.
    pub collision_memories: u32,
    /// Those of them that remember apart for each `self` and each use, in rising order.
    pub own_collision_memories: Vec<MemoryId>,
    pub marks: IndexVec<MarkId, Mark>,
    pub code: Code,
    pub sounds: IndexVec<SoundId, Sound>,
    pub fonts: IndexVec<FontId, Font>,
    pub typefaces: IndexVec<TypefaceId, Typeface>,
    pub lists: IndexVec<ListId, List>,
    /// Their names.
    pub points: IndexVec<crate::PointId, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sound {
    /// As the sheet writes it.
    pub path: String,
    /// A whole WAV, Ogg, MP3 or FLAC file.
    pub bytes: Arc<[u8]>,
    /// How long it plays.
    pub milliseconds: u32,
}

/// A list, or a grid as its rows one after another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct List {
    pub name: String,
    pub kind: Type,
    pub grid: Option<Size>,
    /// A list's items, or the one value that fills a grid.
    pub start: Vec<Value>,
    /// As for a global.
    pub saved: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Global {
    pub name: String,
    pub register: Register,
    pub start: Value,
    /// It outlasts the program. Whoever plays the game loads and stores it.
    pub saved: bool,
    /// It holds `start` for ever.
    pub is_constant: bool,
}

impl Global {
    /// Whether `restart game` puts it back to `start`.
    pub fn starts_again(&self) -> bool {
        !self.saved && !self.is_constant
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub name: String,
    /// Its box and its mask, and its picture unless `appearance` has another.
    pub look: Look,
    /// From the top left of the box.
    pub hot_spot: Point,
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
    /// The values that count down.
    pub timers: Vec<Column>,
    /// The kind of backdrop that an instance counts as while its `solid` is not 0.
    pub solid_as: BackdropKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub name: String,
    /// In rising order. An object is its own only member.
    pub members: Vec<ObjectId>,
    /// It stands for `self` alone, which is an instance of one of the members.
    pub is_self: bool,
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
    /// For a tile, or for a backdrop in a level's layer: the declared backdrop whose name finds it.
    pub counts_as: Option<BackdropId>,
}

/// The backdrop pixels that a test looks at: those of a kind, of one backdrop, or of a colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Terrain(u32);

impl Terrain {
    const KINDS: u32 = 4;
    const COLOUR: u32 = 1 << 31;

    pub const fn kind(kind: BackdropKind) -> Terrain {
        Terrain(kind as u32)
    }

    pub fn backdrop(backdrop: BackdropId) -> Terrain {
        Terrain(Terrain::KINDS + backdrop.raw())
    }

    pub const fn colour(colour: u32) -> Terrain {
        Terrain(Terrain::COLOUR | colour)
    }

    pub fn only_colour(self) -> Option<u32> {
        if self.0 & Terrain::COLOUR != 0 { Some(self.0 & 0xff_ffff) } else { None }
    }

    pub fn only_backdrop(self) -> Option<BackdropId> {
        if (Terrain::KINDS..Terrain::COLOUR).contains(&self.0) {
            Some(BackdropId::from_raw(self.0 - Terrain::KINDS))
        } else {
            None
        }
    }

    /// A number that no other terrain has.
    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }

    /// Whether a test of this terrain looks at the backdrop with that id.
    #[inline]
    pub fn includes(self, id: BackdropId, backdrop: &Backdrop) -> bool {
        if backdrop.plane.has_parallax() {
            false
        } else if self.only_colour().is_some() {
            backdrop.plane.opacity > 0
        } else {
            self == Terrain::kind(backdrop.kind) || self == Terrain::backdrop(backdrop.counts_as.unwrap_or(id))
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub name: String,
    pub size: Size,
    pub fades: Fades,
    pub instances: Vec<PlacedInstance>,
    /// In the order drawn.
    pub backdrops: Vec<PlacedBackdrop>,
    /// The `with` lists, which the instances of one `key` share.
    pub settings: Vec<Vec<(Column, Value)>>,
    /// The layers whose instances are drawn with a parallax, in rising order.
    pub parallaxes: Vec<(i32, (f64, f64))>,
    /// The instances and the backdrops that each of its maps gave.
    pub mapped: Vec<[std::ops::Range<usize>; 2]>,
}

impl Level {
    pub fn parallax_of(&self, layer: i32) -> Option<(f64, f64)> {
        Some(self.parallaxes[self.parallaxes.binary_search_by_key(&layer, |entry| entry.0).ok()?].1)
    }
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
    pub size: Size,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub parent: Option<GroupId>,
    /// The id past the last group inside this one.
    pub end: GroupId,
    pub starts: GroupStart,
    /// Those of its `on group activation` conditions.
    pub activation_registers: Vec<WholeRegister>,
    pub activation_marks: Vec<MarkId>,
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
    pub index_register: WholeRegister,
    /// Those of its events. Each run of the loop has its own.
    pub locals: Vec<Register>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<Register>,
    /// With its result. Each call has its own.
    pub locals: Vec<Register>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    pub clause: ClauseId,
    /// The words that lead to it, by which it is known again after an edit.
    pub signature: String,
    /// What its `self` is an instance of.
    pub owner: Option<SubjectId>,
    /// The locals and parameters that the rest of its event uses, by name, and the `repeat index` if it reads that.
    pub kept: Vec<(String, Register)>,
}

/// How long a mark lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Level,
    /// Until a whole frame passes without it being made again.
    Streak,
}

impl Program {
    /// What the code calls every `self`. It has no members, so no selection is ever narrowed for it.
    #[inline]
    pub fn own_subject(&self) -> SubjectId {
        self.subjects.last_idx()
    }

    /// `None` for a family.
    #[inline]
    pub fn as_object(&self, subject: SubjectId) -> Option<ObjectId> {
        if subject.index() < self.objects.len() { Some(ObjectId::from_raw_unchecked(subject.raw())) } else { None }
    }
}

impl PlacedBackdrop {
    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::new(Point::new(self.x, self.y), self.size)
    }
}
