//! What the events do with a game's objects and values, which decides how those are declared.

use super::cast::{Slot, Who};
use super::fractions::Holder;
use std::collections::BTreeSet;

pub type Facts = BTreeSet<Fact>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    Of(Who, Trait),
    /// One of the author's, by whether it holds text and by its index.
    Global(bool, u16),
    /// A line that declares a global or a list of our own.
    Declaration(String),
    /// An action for the start of each level.
    AtStart(String),
    /// An action for the start of each frame.
    EachFrame(String),
    /// A global that counts the instances that pass a test.
    Count {
        global: String,
        test: String,
        who: Who,
    },
    /// A player, from 0, whose controls are read.
    Player(u16),
    /// As a level starts, that player's control is given the key with that code.
    Key(u16, i32, u32),
    /// An action changes it.
    Assigned(Holder),
    /// It can come to hold a decimal.
    Decimal(Holder),
    /// What is put in the second is worked out from the first.
    Feeds(Holder, Holder),
    /// It stands in a division that has no side which is always decimal.
    Divided(Holder),
    /// A second value says whether it is decimal now.
    Followed(Holder),
    /// An event waits for the moment at which that player's lives reach 0.
    Mortal(u16),
    /// An event runs as a frame or the application ends.
    AwaitsTheEnd,
    TimerIsSet,
    ScalesOneWay,
    Restarts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trait {
    Uses(Slot, u16),
    /// A value of our own, such as a counter's.
    Has(&'static str),
    /// It is named in a condition.
    Tested,
    Created,
    Launched,
    Destroyed,
    /// Its place in the level is read or set.
    Placed,
    Flashes,
    /// The number of its picture is read.
    Framed,
    /// An event forces the speed of its animation.
    Paced,
    HasActionPoint,
    SwitchesMovement,
    /// It is left in the background as that kind of obstacle.
    Pasted(u32),
    /// An event uses what only its own extension has.
    NeedsExtension,
}
