//! The numbers that stand for a game's parts. Each kind has a type, so that none can index another's table.

/// Declares ids for [`IndexVec`](crate::IndexVec) tables. The crate that uses it depends on `serde`.
#[macro_export]
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)+) => {$(
        $crate::index_vec::define_index_type! {
            $(#[$doc])*
            pub struct $name = u32;
            DEFAULT = $name::from_raw_unchecked(0);
            DISPLAY_FORMAT = "{}";
        }
    )+};
}

ids! {
    ObjectId,
    /// An object or a family. Objects come first, with the numbers of their [`ObjectId`]s.
    SubjectId,
    BackdropId,
    LevelId,
    GroupId,
    LoopId,
    FunctionId,
    /// A sheet's own condition or action.
    PhraseId,
    /// One `wait` action.
    WaitId,
    /// What one condition remembers for each instance, or for each use of a phrase.
    MarkId,
    /// A list or a grid.
    ListId,
    SoundId,
    FontId,
    TypefaceId,
    /// The same for every animation of one name in the game.
    AnimationNameId,
    /// The same for every point of one name in the game.
    PointId,
    /// What one `collides with` condition remembers.
    MemoryId,
    /// A condition or an action, numbered in sheet order.
    ClauseId,
    /// Among the columns of one type.
    ColumnIndex,
    WholeRegister,
    DecimalRegister,
    TextRegister,
    /// An instruction's place in a listing.
    Address,
    KernelId,
    BuiltInId,
    TextId,
    ObjectListId,
    ArgumentListId,
}

impl From<ObjectId> for SubjectId {
    #[inline]
    fn from(object: ObjectId) -> SubjectId {
        SubjectId::from_raw_unchecked(object.raw())
    }
}

impl SubjectId {
    /// A family of one is run as that object, which is quicker to reach.
    pub fn plainest(self, members: &[ObjectId]) -> SubjectId {
        match members {
            [only] => SubjectId::from(*only),
            _ => self,
        }
    }
}

impl LevelId {
    pub const FIRST: LevelId = LevelId::from_raw_unchecked(0);
}

/// The ids of a range, in order.
pub fn ids_in<I: index_vec::Idx>(range: std::ops::Range<I>) -> impl DoubleEndedIterator<Item = I> + Clone {
    (range.start.index()..range.end.index()).map(I::from_usize)
}

/// Every id in order, to number a list with.
pub fn ids_from_0<I: index_vec::Idx>() -> impl Iterator<Item = I> {
    (0..).map(I::from_usize)
}
