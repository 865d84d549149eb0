//! Every built-in: its operands in the order worked out, what it senses, and what a call costs.
//!
//! A cost is in eighths of a unit of work, which is about a nanosecond. `cargo bench --bench work` checks them.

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

    Round { of: Decimal } senses NOTHING, cost 4;
    Floor { of: Decimal } senses NOTHING, cost 4;
    Ceil { of: Decimal } senses NOTHING, cost 4;
    Random { below: Whole } senses Senses::RANDOMNESS, cost 3;
    RandomRange { low: Whole, high: Whole } senses Senses::RANDOMNESS, cost 3;
    // The compiler chooses among the rows of `approach`, and of `if`, by the types of their operands.
    WholeApproach { from: Any, goal: Any, step: Any } senses NOTHING, cost 6;
    WholeIf { left: Any, outcomes: Outcomes, right: Any, then: Any, otherwise: Any } senses NOTHING, cost 8;
    BitAnd { a: Whole, b: Whole } senses NOTHING, cost 3;
    BitOr { a: Whole, b: Whole } senses NOTHING, cost 3;
    BitXor { a: Whole, b: Whole } senses NOTHING, cost 3;

    Length { text: Text } senses NOTHING, cost 8;
    Find { text: Text, part: Text } senses NOTHING, cost 40;
    FindNext { text: Text, part: Text, first: Whole } senses NOTHING, cost 48;
    FindLast { text: Text, part: Text } senses NOTHING, cost 48;

    Milliseconds {} senses Senses::of_clock(Clock::Exact), cost 6;
    /// Of a loop whose name is worked out as the game runs.
    LoopIndex { name: Text } senses NOTHING, cost 0;
    LevelWidth {} senses NOTHING, cost 4;
    LevelHeight {} senses NOTHING, cost 4;
    ViewX {} senses Senses::VIEW, cost 4;
    ViewY {} senses Senses::VIEW, cost 4;
    ViewOffset { axis: Axis } senses Senses::VIEW, cost 3;
    MouseX {} senses Senses::POINTER, cost 8;
    MouseY {} senses Senses::POINTER, cost 8;
    MusicVolume {} senses NOTHING, cost 4;
    ChannelVolume { channel: Whole } senses Senses::SOUNDS, cost 4;

    Count { subject: SubjectId } senses NOTHING, cost 6;
    SelectedCount { subject: Selection } senses NOTHING, cost 6;
    AnimationFrame { instance: Instance } senses Senses::ANIMATIONS, cost 7;
    PointAlong { instance: Instance, point: PointId, axis: Axis } senses Senses::ANIMATIONS, cost 48;
    /// One that the object may have no column for. Only a probe needs it, as a game gives a column to all that it reads.
    WholeProperty { instance: Instance, column: Column } senses NOTHING, cost 7;

    WholeItem { list: ListId, place: Whole } senses NOTHING, cost 4;
    WholeCell { grid: ListId, x: Whole, y: Whole } senses NOTHING, cost 4;
    ItemCount { list: ListId } senses NOTHING, cost 3;
    ItemIndex { list: ListId, value: Any } senses NOTHING, cost 6;
}

declare_table! {
    DecimalFunction in Decimal;

    Sqrt { of: Decimal } senses NOTHING, cost 16;
    Sin { degrees: Decimal } senses NOTHING, cost 16;
    Cos { degrees: Decimal } senses NOTHING, cost 20;
    Tan { degrees: Decimal } senses NOTHING, cost 36;
    Atan2 { y: Decimal, x: Decimal } senses NOTHING, cost 16;
    Distance { x1: Decimal, y1: Decimal, x2: Decimal, y2: Decimal } senses NOTHING, cost 16;
    Val { text: Text } senses NOTHING, cost 48;
    Asin { of: Decimal } senses NOTHING, cost 20;
    Acos { of: Decimal } senses NOTHING, cost 20;
    Exp { of: Decimal } senses NOTHING, cost 20;
    Ln { of: Decimal } senses NOTHING, cost 20;
    Log10 { of: Decimal } senses NOTHING, cost 20;
    AngleDifference { from: Decimal, to: Decimal } senses NOTHING, cost 24;
    Lerp { from: Decimal, to: Decimal, share: Decimal } senses NOTHING, cost 8;
    Ease { curve: Curve, share: Decimal } senses NOTHING, cost 112;
    DecimalApproach { from: Any, goal: Any, step: Any } senses NOTHING, cost 8;
    DecimalIf { left: Any, outcomes: Outcomes, right: Any, then: Any, otherwise: Any } senses NOTHING, cost 8;
    ViewZoom {} senses Senses::VIEW, cost 4;

    RayLength { x: Whole, y: Whole, degrees: Decimal, most: Decimal, askers: Askers } senses NOTHING, cost 96;
    GroundAngle { x: Whole, y: Whole, radius: Whole, askers: Askers } senses NOTHING, cost 64;
    PathLength { x: Whole, y: Whole, goal_x: Whole, goal_y: Whole, cell: Whole, askers: Askers } senses NOTHING, cost 96;
    PathDirection { x: Whole, y: Whole, goal_x: Whole, goal_y: Whole, cell: Whole, askers: Askers } senses NOTHING, cost 160;

    DecimalProperty { instance: Instance, column: Column } senses NOTHING, cost 16;
    ValueNamed { instance: Instance, name: Text } senses NOTHING, cost 16;
    DecimalItem { list: ListId, place: Whole } senses NOTHING, cost 16;
    DecimalCell { grid: ListId, x: Whole, y: Whole } senses NOTHING, cost 16;
}

declare_table! {
    TextFunction in Text;

    Str { number: Decimal } senses NOTHING, cost 64;
    Pad { number: Whole, digits: Whole } senses NOTHING, cost 16;
    LeftPart { text: Text, count: Whole } senses NOTHING, cost 16;
    RightPart { text: Text, count: Whole } senses NOTHING, cost 16;
    MiddlePart { text: Text, first: Whole, count: Whole } senses NOTHING, cost 16;
    Piece { text: Text, separator: Text, place: Whole } senses NOTHING, cost 24;
    Replace { text: Text, old: Text, new: Text } senses NOTHING, cost 64;
    Upper { text: Text } senses NOTHING, cost 64;
    Lower { text: Text } senses NOTHING, cost 64;
    Trim { text: Text } senses NOTHING, cost 24;
    Hex { number: Whole } senses NOTHING, cost 40;
    BinaryDigits { number: Whole } senses NOTHING, cost 64;
    RoundedText { number: Decimal, places: Whole } senses NOTHING, cost 400;
    TextIf { left: Any, outcomes: Outcomes, right: Any, then: Any, otherwise: Any } senses NOTHING, cost 16;

    LevelName {} senses NOTHING, cost 4;
    AnimationName { instance: Instance } senses Senses::ANIMATIONS, cost 7;
    TextNamed { instance: Instance, name: Text } senses NOTHING, cost 16;
    TextItem { list: ListId, place: Whole } senses NOTHING, cost 7;
    TextCell { grid: ListId, x: Whole, y: Whole } senses NOTHING, cost 7;
}

declare_table! {
    Predicate in Test;

    /// `clock` is how much of the frame's number this period tells apart.
    EveryMs { period: Whole, clock: Clock } senses Senses::of_clock(clock), cost 7;
    EveryOnOwnClock { period: Whole, memory: Memory } senses NOTHING, cost 32;
    GameHasEnded {} senses NOTHING, cost 3;
    OnTimerEvent { name: Text } senses NOTHING, cost 8;
    ChannelIsPlaying { channel: Whole } senses Senses::SOUNDS, cost 24;
    SoundIsPlaying { sound: Sound } senses Senses::SOUNDS, cost 8;
    AnySoundIsPlaying {} senses Senses::SOUNDS, cost 3;
    /// `listener` numbers the game's conditions on this timer. A probe has none, as it must leave no trace.
    TimerRunsOut { instance: Instance, timer: Timer, listener: Option<u32> } senses NOTHING, cost 8;
    IsFrozen { instance: Instance } senses NOTHING, cost 3;
    AnimationIsPlaying { instance: Instance, name: AnimationNameId } senses Senses::ANIMATIONS, cost 7;
    AnimationHasFinished { instance: Instance, name: AnimationNameId } senses Senses::ANIMATIONS, cost 7;
    AnyAnimationHasFinished { instance: Instance } senses Senses::ANIMATIONS, cost 7;

    PickAll { subject: Selection } senses NOTHING, cost 6;
    PickAtRandom { subject: Selection } senses Senses::RANDOMNESS, cost 16;
    IsA { instance: Instance, object: ObjectId } senses NOTHING, cost 3;

    IsOutsideLevel { instance: Instance } senses NOTHING, cost 12;
    MouseIsOver { instance: Instance } senses Senses::POINTER, cost 14;
    BackdropAt { terrain: Terrain, x: Whole, y: Whole } senses NOTHING, cost 8;
    /// `x` and `y` are the offset that it starts from.
    RunsInto { instance: Instance, terrain: Terrain, dx: Whole, dy: Whole, x: Whole, y: Whole } senses NOTHING, cost 12;
    CollidesWithBackdrop { instance: Instance, terrain: Terrain, memory: Memory } senses NOTHING, cost 8;
    /// With `own`, only the instance's pixels of that colour count.
    TouchingColour { instance: Instance, colour: Colour, own: Option<Colour> } senses Senses::ALL_COLOURS, cost 16;
    ColourTouchingBackdrop { instance: Instance, own: Colour, terrain: Terrain } senses Senses::ANIMATIONS, cost 16;
}

declare_table! {
    Command in Action;

    Create { object: ObjectId, x: Whole, y: Whole } senses NOTHING, cost 96;
    /// `made` is the command that makes the object's newest instance. So the value is worked out before that exists.
    StartValue { value: Any, of: Timer, object: ObjectId, made: Any } senses NOTHING, cost 8;
    StartProperty { value: Any, of: Column, object: ObjectId, made: Any } senses NOTHING, cost 8;
    Destroy { instance: Instance } senses NOTHING, cost 7;
    BringToFront { instance: Instance } senses NOTHING, cost 12;
    SendToBack { instance: Instance } senses NOTHING, cost 12;
    /// Reading `x` is what gives the clause an instance of `other`.
    PutBeside { instance: Instance, other: SubjectId, x: Whole, in_front: bool } senses NOTHING, cost 8;
    Freeze { instance: Instance, frozen: bool } senses NOTHING, cost 10;
    /// `x` and `y` are the owner's position, and reading that is what gives the clause an instance of it.
    Attach { instance: Instance, owner: SubjectId, x: Whole, y: Whole } senses NOTHING, cost 24;
    /// `x` and `y` are where the point is now.
    AttachToPoint { instance: Instance, owner: SubjectId, point: PointId, x: Whole, y: Whole } senses Senses::ANIMATIONS, cost 32;
    Detach { instance: Instance } senses NOTHING, cost 12;

    LookAt { instance: Instance, x: Decimal, y: Decimal } senses NOTHING, cost 32;
    MoveForward { instance: Instance, pixels: Decimal } senses NOTHING, cost 48;
    MoveToward { instance: Instance, x: Decimal, y: Decimal, pixels: Decimal } senses NOTHING, cost 96;
    MoveAround { instance: Instance, x: Whole, y: Whole, pixels: Decimal, cell: Whole, askers: Askers } senses NOTHING, cost 96;
    Launch { object: ObjectId, x: Whole, y: Whole, speed: Decimal, degrees: Decimal } senses NOTHING, cost 128;
    LaunchToward { object: ObjectId, x: Whole, y: Whole, speed: Decimal, aim_x: Decimal, aim_y: Decimal }
        senses NOTHING, cost 144;

    PlayAnimation { instance: Instance, name: AnimationNameId } senses NOTHING, cost 7;
    PlayAnimationNamed { instance: Instance, name: Text } senses NOTHING, cost 48;
    ShowFrame { instance: Instance, frame: Whole } senses NOTHING, cost 7;

    Paste { instance: Instance } senses NOTHING, cost 160;
    HidePointer { hidden: bool } senses NOTHING, cost 3;
    ClearPasted {} senses NOTHING, cost 8;
    /// As `0xrrggbb`.
    SetBackground { colour: Whole } senses NOTHING, cost 3;

    // Each goes by the values of its operand's kind: numbers, or texts.
    SetNamed { instance: Instance, name: Text, value: Any } senses NOTHING, cost 24;
    AddToNamed { instance: Instance, name: Text, value: Any } senses NOTHING, cost 24;
    ToggleNamed { instance: Instance, name: Text } senses NOTHING, cost 24;

    SetItem { list: ListId, place: Whole, value: Any } senses NOTHING, cost 16;
    AddToItem { list: ListId, place: Whole, value: Any } senses NOTHING, cost 16;
    ToggleItem { list: ListId, place: Whole } senses NOTHING, cost 16;
    SetCell { grid: ListId, x: Whole, y: Whole, value: Any } senses NOTHING, cost 16;
    AddToCell { grid: ListId, x: Whole, y: Whole, value: Any } senses NOTHING, cost 16;
    ToggleCell { grid: ListId, x: Whole, y: Whole } senses NOTHING, cost 16;
    Append { list: ListId, value: Any } senses NOTHING, cost 16;
    Insert { list: ListId, place: Whole, value: Any } senses NOTHING, cost 16;
    RemoveItem { list: ListId, place: Whole } senses NOTHING, cost 16;
    ClearList { list: ListId } senses NOTHING, cost 16;
    SortList { list: ListId } senses NOTHING, cost 16;
    ShuffleList { list: ListId } senses Senses::RANDOMNESS, cost 16;
    FillGrid { grid: ListId, value: Any } senses NOTHING, cost 16;

    /// Of a loop whose name is worked out as the game runs.
    StopLoop { name: Text } senses NOTHING, cost 0;
    SwitchGroup { group: GroupId, on: bool } senses NOTHING, cost 3;
    CentreView { x: Whole, y: Whole } senses NOTHING, cost 8;
    ScrollView { axis: Axis, to: Whole } senses NOTHING, cost 12;
    ZoomView { zoom: Decimal } senses NOTHING, cost 24;
    OffsetView { axis: Axis, to: Whole } senses NOTHING, cost 3;
    RestartLevel {} senses NOTHING, cost 3;
    GoToLevel { level: LevelId } senses NOTHING, cost 3;
    GoToLevelNamed { name: Text } senses NOTHING, cost 64;
    NextLevel {} senses NOTHING, cost 3;
    EndGame {} senses NOTHING, cost 3;
    IgnoreControl { players: Players } senses NOTHING, cost 7;
    RestoreControl { players: Players } senses NOTHING, cost 3;
    Pause { until: Control } senses Senses::of_press(until), cost 3;
    FireTimerEvent { name: Text, frames: Whole, times: Whole } senses NOTHING, cost 64;
    CancelTimerEvent { name: Text } senses NOTHING, cost 8;

    // Each is also charged for what it asks of the world outside, if it asks anything.
    Log { value: Any } senses NOTHING, cost 0;
    PlaySound { sound: Sound, volume: Whole } senses NOTHING, cost 0;
    PlayMusic { sound: Sound, looping: bool } senses NOTHING, cost 3;
    StopMusic {} senses NOTHING, cost 0;
    StopAllSounds {} senses NOTHING, cost 0;
    SetMusicVolume { volume: Whole } senses NOTHING, cost 0;
    PlayOnChannel { sound: Sound, times: Whole, channel: Whole } senses NOTHING, cost 3;
    LoopOnChannel { sound: Sound, channel: Whole } senses NOTHING, cost 24;
    StopChannel { channel: Whole } senses NOTHING, cost 3;
    StopSound { sound: Sound } senses NOTHING, cost 0;
    SetChannelVolume { channel: Whole, volume: Whole } senses NOTHING, cost 3;
}
