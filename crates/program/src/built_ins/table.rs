//! Every built-in: its operands in the order worked out, what it senses, and what a call costs.
//!
//! A cost is in eighths of a unit of work, which is about a nanosecond. `cargo bench --bench work` checks them.
//! One that was released may rise only as far as `tests/release` allows.

use super::operands::{Any, Colour, Decimal, Instance, Memory, Selection, Sound, Text, Timer, Whole};
use super::{BuiltIn, Form, InRegisters, Kind, Operands, Translate};
use crate::PointId;
use crate::declare_table;
use crate::{AnimationNameId, Clock, Column, GroupId, LevelId, ListId, ObjectId, Players, Senses, SubjectId, Terrain};
use crate::{Askers, Axis, Control, Curve, Outcomes};
use serde::{Deserialize, Serialize};

const NOTHING: Senses = Senses::NOTHING;

declare_table! {
    WholeFunction in Whole;

    Round { of: Decimal } senses NOTHING, cost 11;
    Floor { of: Decimal } senses NOTHING, cost 11;
    Ceil { of: Decimal } senses NOTHING, cost 11;
    Random { below: Whole } senses Senses::RANDOMNESS, cost 6;
    RandomRange { low: Whole, high: Whole } senses Senses::RANDOMNESS, cost 6;
    // The compiler chooses among the rows of `approach`, and of `if`, by the types of their operands.
    WholeApproach { from: Any, goal: Any, step: Any } senses NOTHING, cost 13;
    WholeIf { left: Any, outcomes: Outcomes, right: Any, then: Any, otherwise: Any } senses NOTHING, cost 15;
    BitAnd { a: Whole, b: Whole } senses NOTHING, cost 10;
    BitOr { a: Whole, b: Whole } senses NOTHING, cost 10;
    BitXor { a: Whole, b: Whole } senses NOTHING, cost 10;

    Length { text: Text } senses NOTHING, cost 8;
    Find { text: Text, part: Text } senses NOTHING, cost 39;
    FindNext { text: Text, part: Text, first: Whole } senses NOTHING, cost 55;
    FindLast { text: Text, part: Text } senses NOTHING, cost 55;

    Milliseconds {} senses Senses::of_clock(Clock::Exact), cost 4;
    /// Of a loop whose name is worked out as the game runs.
    LoopIndex { name: Text } senses NOTHING, cost 0;
    LevelWidth {} senses NOTHING, cost 4;
    LevelHeight {} senses NOTHING, cost 4;
    ViewX {} senses Senses::VIEW, cost 4;
    ViewY {} senses Senses::VIEW, cost 4;
    ViewOffset { axis: Axis } senses Senses::VIEW, cost 10;
    MouseX {} senses Senses::POINTER, cost 4;
    MouseY {} senses Senses::POINTER, cost 4;
    MusicVolume {} senses NOTHING, cost 4;
    ChannelVolume { channel: Whole } senses Senses::SOUNDS, cost 11;

    Count { subject: SubjectId } senses NOTHING, cost 4;
    SelectedCount { subject: Selection } senses NOTHING, cost 13;
    AnimationFrame { instance: Instance } senses Senses::ANIMATIONS, cost 14;
    PointAlong { instance: Instance, point: PointId, axis: Axis } senses Senses::ANIMATIONS, cost 55;
    /// One that the object may have no column for. Only a probe needs it, as a game gives a column to all that it reads.
    WholeProperty { instance: Instance, column: Column } senses NOTHING, cost 14;

    WholeItem { list: ListId, place: Whole } senses NOTHING, cost 11;
    WholeCell { grid: ListId, x: Whole, y: Whole } senses NOTHING, cost 11;
    ItemCount { list: ListId } senses NOTHING, cost 3;
    ItemIndex { list: ListId, value: Any } senses NOTHING, cost 6;
}

declare_table! {
    DecimalFunction in Decimal;

    Sqrt { of: Decimal } senses NOTHING, cost 16;
    Sin { degrees: Decimal } senses NOTHING, cost 20;
    Cos { degrees: Decimal } senses NOTHING, cost 27;
    Tan { degrees: Decimal } senses NOTHING, cost 35;
    Atan2 { y: Decimal, x: Decimal } senses NOTHING, cost 23;
    Distance { x1: Decimal, y1: Decimal, x2: Decimal, y2: Decimal } senses NOTHING, cost 23;
    Val { text: Text } senses NOTHING, cost 48;
    Asin { of: Decimal } senses NOTHING, cost 27;
    Acos { of: Decimal } senses NOTHING, cost 27;
    Exp { of: Decimal } senses NOTHING, cost 27;
    Ln { of: Decimal } senses NOTHING, cost 27;
    Log10 { of: Decimal } senses NOTHING, cost 27;
    AngleDifference { from: Decimal, to: Decimal } senses NOTHING, cost 31;
    Lerp { from: Decimal, to: Decimal, share: Decimal } senses NOTHING, cost 15;
    Ease { curve: Curve, share: Decimal } senses NOTHING, cost 119;
    DecimalApproach { from: Any, goal: Any, step: Any } senses NOTHING, cost 15;
    DecimalIf { left: Any, outcomes: Outcomes, right: Any, then: Any, otherwise: Any } senses NOTHING, cost 15;
    ViewZoom {} senses Senses::VIEW, cost 11;

    RayLength { x: Whole, y: Whole, degrees: Decimal, most: Decimal, askers: Askers } senses NOTHING, cost 103;
    GroundAngle { x: Whole, y: Whole, radius: Whole, askers: Askers } senses NOTHING, cost 71;
    PathLength { x: Whole, y: Whole, goal_x: Whole, goal_y: Whole, cell: Whole, askers: Askers } senses NOTHING, cost 103;
    PathDirection { x: Whole, y: Whole, goal_x: Whole, goal_y: Whole, cell: Whole, askers: Askers } senses NOTHING, cost 167;

    DecimalProperty { instance: Instance, column: Column } senses NOTHING, cost 23;
    ValueNamed { instance: Instance, name: Text } senses NOTHING, cost 23;
    DecimalItem { list: ListId, place: Whole } senses NOTHING, cost 16;
    DecimalCell { grid: ListId, x: Whole, y: Whole } senses NOTHING, cost 16;
}

declare_table! {
    TextFunction in Text;

    Str { number: Decimal } senses NOTHING, cost 63;
    Pad { number: Whole, digits: Whole } senses NOTHING, cost 16;
    LeftPart { text: Text, count: Whole } senses NOTHING, cost 23;
    RightPart { text: Text, count: Whole } senses NOTHING, cost 23;
    MiddlePart { text: Text, first: Whole, count: Whole } senses NOTHING, cost 23;
    Piece { text: Text, separator: Text, place: Whole } senses NOTHING, cost 23;
    Replace { text: Text, old: Text, new: Text } senses NOTHING, cost 55;
    Upper { text: Text } senses NOTHING, cost 71;
    Lower { text: Text } senses NOTHING, cost 71;
    Trim { text: Text } senses NOTHING, cost 31;
    Hex { number: Whole } senses NOTHING, cost 47;
    BinaryDigits { number: Whole } senses NOTHING, cost 71;
    RoundedText { number: Decimal, places: Whole } senses NOTHING, cost 407;
    TextIf { left: Any, outcomes: Outcomes, right: Any, then: Any, otherwise: Any } senses NOTHING, cost 23;

    LevelName {} senses NOTHING, cost 3;
    AnimationName { instance: Instance } senses Senses::ANIMATIONS, cost 22;
    TextNamed { instance: Instance, name: Text } senses NOTHING, cost 23;
    TextItem { list: ListId, place: Whole } senses NOTHING, cost 14;
    TextCell { grid: ListId, x: Whole, y: Whole } senses NOTHING, cost 14;
}

declare_table! {
    Predicate in Test;

    /// `clock` is how much of the frame's number this period tells apart.
    EveryMs { period: Whole, clock: Clock } senses Senses::of_clock(clock), cost 7;
    EveryOnOwnClock { period: Whole, memory: Memory } senses NOTHING, cost 39;
    GameHasEnded {} senses NOTHING, cost 3;
    OnTimerEvent { name: Text } senses NOTHING, cost 15;
    ChannelIsPlaying { channel: Whole } senses Senses::SOUNDS, cost 31;
    SoundIsPlaying { sound: Sound } senses Senses::SOUNDS, cost 15;
    AnySoundIsPlaying {} senses Senses::SOUNDS, cost 10;
    /// `listener` numbers the game's conditions on this timer. A probe has none, as it must leave no trace.
    TimerRunsOut { instance: Instance, timer: Timer, listener: Option<u32> } senses NOTHING, cost 7;
    IsFrozen { instance: Instance } senses NOTHING, cost 10;
    AnimationIsPlaying { instance: Instance, name: AnimationNameId } senses Senses::ANIMATIONS, cost 22;
    AnimationHasFinished { instance: Instance, name: AnimationNameId } senses Senses::ANIMATIONS, cost 22;
    AnyAnimationHasFinished { instance: Instance } senses Senses::ANIMATIONS, cost 38;

    PickAll { subject: Selection } senses NOTHING, cost 20;
    PickAtRandom { subject: Selection } senses Senses::RANDOMNESS, cost 0;
    IsA { instance: Instance, object: ObjectId } senses NOTHING, cost 10;

    IsOutsideLevel { instance: Instance } senses NOTHING, cost 11;
    MouseIsOver { instance: Instance } senses Senses::POINTER, cost 21;
    BackdropAt { terrain: Terrain, x: Whole, y: Whole } senses NOTHING, cost 7;
    /// `x` and `y` are the offset that it starts from.
    RunsInto { instance: Instance, terrain: Terrain, dx: Whole, dy: Whole, x: Whole, y: Whole } senses NOTHING, cost 19;
    CollidesWithBackdrop { instance: Instance, terrain: Terrain, memory: Memory } senses NOTHING, cost 15;
    IsNextToBackdrop { instance: Instance, terrain: Terrain } senses NOTHING, cost 15;
    /// With `own`, only the instance's pixels of that colour count.
    TouchingColour { instance: Instance, colour: Colour, own: Option<Colour> } senses Senses::ALL_COLOURS, cost 23;
    ColourTouchingBackdrop { instance: Instance, own: Colour, terrain: Terrain } senses Senses::ANIMATIONS, cost 23;
}

declare_table! {
    Command in Action;

    Create { object: ObjectId, x: Whole, y: Whole } senses NOTHING, cost 96;
    /// `made` is the command that makes the object's newest instance. So the value is worked out before that exists.
    StartValue { value: Any, of: Timer, object: ObjectId, made: Any } senses NOTHING, cost 15;
    StartProperty { value: Any, of: Column, object: ObjectId, made: Any } senses NOTHING, cost 15;
    Destroy { instance: Instance } senses NOTHING, cost 14;
    BringToFront { instance: Instance } senses NOTHING, cost 3;
    SendToBack { instance: Instance } senses NOTHING, cost 3;
    /// Reading `x` is what gives the clause an instance of `other`.
    PutBeside { instance: Instance, other: SubjectId, x: Whole, in_front: bool } senses NOTHING, cost 15;
    Freeze { instance: Instance, frozen: bool } senses NOTHING, cost 17;
    /// `x` and `y` are the owner's position, and reading that is what gives the clause an instance of it.
    Attach { instance: Instance, owner: SubjectId, x: Whole, y: Whole } senses NOTHING, cost 31;
    /// `x` and `y` are where the point is now.
    AttachToPoint { instance: Instance, owner: SubjectId, point: PointId, x: Whole, y: Whole } senses Senses::ANIMATIONS, cost 39;
    Detach { instance: Instance } senses NOTHING, cost 19;

    LookAt { instance: Instance, x: Decimal, y: Decimal } senses NOTHING, cost 39;
    MoveForward { instance: Instance, pixels: Decimal } senses NOTHING, cost 47;
    MoveToward { instance: Instance, x: Decimal, y: Decimal, pixels: Decimal } senses NOTHING, cost 95;
    MoveAround { instance: Instance, x: Whole, y: Whole, pixels: Decimal, cell: Whole, askers: Askers } senses NOTHING, cost 103;
    Launch { object: ObjectId, x: Whole, y: Whole, speed: Decimal, degrees: Decimal } senses NOTHING, cost 135;
    LaunchToward { object: ObjectId, x: Whole, y: Whole, speed: Decimal, aim_x: Decimal, aim_y: Decimal }
        senses NOTHING, cost 151;

    PlayAnimation { instance: Instance, name: AnimationNameId } senses NOTHING, cost 3;
    PlayAnimationNamed { instance: Instance, name: Text } senses NOTHING, cost 55;
    ShowFrame { instance: Instance, frame: Whole } senses NOTHING, cost 3;

    Paste { instance: Instance } senses NOTHING, cost 167;
    HidePointer { hidden: bool } senses NOTHING, cost 10;
    ClearPasted {} senses NOTHING, cost 15;
    /// As `0xrrggbb`.
    SetBackground { colour: Whole } senses NOTHING, cost 10;

    // Each goes by the values of its operand's kind: numbers, or texts.
    SetNamed { instance: Instance, name: Text, value: Any } senses NOTHING, cost 31;
    AddToNamed { instance: Instance, name: Text, value: Any } senses NOTHING, cost 31;
    ToggleNamed { instance: Instance, name: Text } senses NOTHING, cost 31;

    SetItem { list: ListId, place: Whole, value: Any } senses NOTHING, cost 8;
    AddToItem { list: ListId, place: Whole, value: Any } senses NOTHING, cost 8;
    ToggleItem { list: ListId, place: Whole } senses NOTHING, cost 8;
    SetCell { grid: ListId, x: Whole, y: Whole, value: Any } senses NOTHING, cost 10;
    AddToCell { grid: ListId, x: Whole, y: Whole, value: Any } senses NOTHING, cost 10;
    ToggleCell { grid: ListId, x: Whole, y: Whole } senses NOTHING, cost 10;
    Append { list: ListId, value: Any } senses NOTHING, cost 8;
    Insert { list: ListId, place: Whole, value: Any } senses NOTHING, cost 16;
    RemoveItem { list: ListId, place: Whole } senses NOTHING, cost 16;
    ClearList { list: ListId } senses NOTHING, cost 8;
    SortList { list: ListId } senses NOTHING, cost 16;
    ShuffleList { list: ListId } senses Senses::RANDOMNESS, cost 16;
    FillGrid { grid: ListId, value: Any } senses NOTHING, cost 16;

    /// Of a loop whose name is worked out as the game runs.
    StopLoop { name: Text } senses NOTHING, cost 0;
    SwitchGroup { group: GroupId, on: bool } senses NOTHING, cost 3;
    CentreView { x: Whole, y: Whole } senses NOTHING, cost 0;
    ScrollView { axis: Axis, to: Whole } senses NOTHING, cost 19;
    ZoomView { zoom: Decimal } senses NOTHING, cost 31;
    OffsetView { axis: Axis, to: Whole } senses NOTHING, cost 10;
    RestartLevel {} senses NOTHING, cost 3;
    RestartGame {} senses NOTHING, cost 3;
    GoToLevel { level: LevelId } senses NOTHING, cost 3;
    GoToLevelNamed { name: Text } senses NOTHING, cost 71;
    NextLevel {} senses NOTHING, cost 3;
    EndGame {} senses NOTHING, cost 3;
    IgnoreControl { players: Players } senses NOTHING, cost 22;
    RestoreControl { players: Players } senses NOTHING, cost 3;
    Pause { until: Control } senses Senses::of_press(until), cost 10;
    FireTimerEvent { name: Text, frames: Whole, times: Whole } senses NOTHING, cost 71;
    CancelTimerEvent { name: Text } senses NOTHING, cost 15;

    // Each is also charged for what it asks of the world outside, if it asks anything.
    Log { value: Any } senses NOTHING, cost 0;
    PlaySound { sound: Sound, volume: Whole } senses NOTHING, cost 0;
    PlayMusic { sound: Sound, looping: bool } senses NOTHING, cost 10;
    StopMusic {} senses NOTHING, cost 0;
    StopAllSounds {} senses NOTHING, cost 0;
    SetMusicVolume { volume: Whole } senses NOTHING, cost 0;
    PlayOnChannel { sound: Sound, times: Whole, channel: Whole } senses NOTHING, cost 10;
    LoopOnChannel { sound: Sound, channel: Whole } senses NOTHING, cost 31;
    StopChannel { channel: Whole } senses NOTHING, cost 10;
    StopSound { sound: Sound } senses NOTHING, cost 7;
    SetChannelVolume { channel: Whole, volume: Whole } senses NOTHING, cost 10;
}
