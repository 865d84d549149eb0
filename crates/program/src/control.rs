//! What a player can hold down.

use crate::name_key;
use serde::{Deserialize, Serialize};
use std::fmt;

const PAD_NAMES: [&str; 8] = ["up", "down", "left", "right", "fire 1", "fire 2", "fire 3", "fire 4"];
/// Those that are neither a player's nor one key.
const OTHER_NAMES: [&str; 3] = ["left mouse", "right mouse", "any key"];
/// The keys that the window and the browser need, beside F1 to F12.
const WINDOW_KEYS: [&str; 4] = ["Ctrl", "Alt", "Tab", "Escape"];
#[rustfmt::skip]
pub const KEY_NAMES: [&str; 60] = [
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T",
    "U", "V", "W", "X", "Y", "Z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Up", "Down", "Left", "Right", "Space", "Enter", "Shift", "Ctrl", "Alt", "Tab", "Backspace", "Escape",
];
const FIRST_KEY: u8 = Control::PLAYERS * PAD_NAMES.len() as u8;
const FIRST_MOUSE: u8 = FIRST_KEY + KEY_NAMES.len() as u8;

/// A player's direction or fire button, a key, or a mouse button. The order is that in which presses run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Control(u8);

impl Control {
    pub const PLAYERS: u8 = 4;
    pub const UP: Control = Control(0);
    pub const DOWN: Control = Control(1);
    pub const LEFT: Control = Control(2);
    pub const RIGHT: Control = Control(3);
    pub const FIRE_1: Control = Control(4);
    pub const FIRE_2: Control = Control(5);
    pub const FIRE_3: Control = Control(6);
    pub const FIRE_4: Control = Control(7);
    pub const LEFT_MOUSE: Control = Control(FIRST_MOUSE);
    pub const RIGHT_MOUSE: Control = Control(FIRST_MOUSE + 1);
    pub const ANY_KEY: Control = Control(FIRST_MOUSE + 2);

    pub fn all() -> impl Iterator<Item = Control> {
        (0..FIRST_MOUSE + OTHER_NAMES.len() as u8).map(Control)
    }

    /// What presses [`Control::ANY_KEY`]: the fire buttons, and each key that the window has no use for.
    pub fn as_any_key() -> Controls {
        let is_for_window = |key: &str| WINDOW_KEYS.contains(&key) || key.len() > 1 && key.starts_with('F');
        let counts = |control: &Control| match control.key_name() {
            Some(key) => !is_for_window(key),
            None => control.player().is_some() && control.0 % 8 >= Control::FIRE_1.0,
        };
        Control::all().filter(counts).collect()
    }

    /// The names that [`Control::named`] knows.
    pub fn names() -> impl Iterator<Item = &'static str> {
        PAD_NAMES.into_iter().chain(OTHER_NAMES)
    }

    /// One of player 1's controls, such as `fire 1`, or a mouse button.
    pub fn named(name: &str) -> Option<Control> {
        let key = name_key(name);
        let among =
            |names: &[&str], first: u8| Some(Control(first + names.iter().position(|name| *name == key)? as u8));
        among(&PAD_NAMES, 0).or_else(|| among(&OTHER_NAMES, FIRST_MOUSE))
    }

    pub fn key(name: &str) -> Option<Control> {
        KEY_NAMES.iter().position(|key| key.eq_ignore_ascii_case(name.trim())).map(|at| Control(FIRST_KEY + at as u8))
    }

    /// The same direction or fire button of a player from 1 to 4. Keys and the mouse are player 1's alone.
    pub fn of_player(self, player: u64) -> Option<Control> {
        match player {
            1 if self.0 >= FIRST_KEY => Some(self),
            1..=4 if self.0 < FIRST_KEY => Some(Control(self.0 % 8 + (player as u8 - 1) * 8)),
            _ => None,
        }
    }

    /// From 1; `None` for a key or a mouse button.
    pub fn player(self) -> Option<u8> {
        if self.0 < FIRST_KEY { Some(self.0 / 8 + 1) } else { None }
    }

    pub fn key_name(self) -> Option<&'static str> {
        KEY_NAMES.get(usize::from(self.0.checked_sub(FIRST_KEY)?)).copied()
    }
}

/// As a replay writes it.
impl fmt::Display for Control {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pad_name = PAD_NAMES[usize::from(self.0 % 8)];
        match (self.player(), self.key_name()) {
            (Some(1), _) => out.write_str(pad_name),
            (Some(player), _) => write!(out, "player {player} {pad_name}"),
            (_, Some(key)) => write!(out, "key \"{key}\""),
            _ => out.write_str(OTHER_NAMES[usize::from(self.0 - FIRST_MOUSE)]),
        }
    }
}

/// A set of controls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Controls([u64; 2]);

impl Controls {
    pub const NONE: Controls = Controls([0; 2]);

    #[inline]
    pub fn contains(self, control: Control) -> bool {
        self.0[usize::from(control.0 >> 6 & 1)] >> (control.0 & 63) & 1 != 0
    }

    pub fn set(&mut self, control: Control, held: bool) {
        let (word, bit) = (&mut self.0[usize::from(control.0 >> 6 & 1)], 1 << (control.0 & 63));
        *word = if held { *word | bit } else { *word & !bit };
    }

    pub fn words(self) -> [u64; 2] {
        self.0
    }

    pub fn from_words(words: [u64; 2]) -> Controls {
        Controls(words)
    }

    pub fn without(self, other: Controls) -> Controls {
        Controls([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }

    pub fn is_empty(self) -> bool {
        self == Controls::NONE
    }

    pub fn iter(self) -> impl Iterator<Item = Control> {
        Control::all().filter(move |&control| self.contains(control))
    }
}

impl FromIterator<Control> for Controls {
    fn from_iter<I: IntoIterator<Item = Control>>(controls: I) -> Self {
        let mut set = Controls::NONE;
        for control in controls {
            set.set(control, true);
        }
        set
    }
}

impl std::ops::BitOr for Controls {
    type Output = Controls;

    fn bitor(self, other: Controls) -> Controls {
        Controls([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl std::ops::BitAnd for Controls {
    type Output = Controls;

    fn bitand(self, other: Controls) -> Controls {
        Controls([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

/// As a replay writes it: `right, fire 1`.
impl fmt::Display for Controls {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, control) in self.iter().enumerate() {
            if at > 0 {
                out.write_str(", ")?;
            }
            write!(out, "{control}")?;
        }
        Ok(())
    }
}

/// A set of the four players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Players(u8);

impl Players {
    pub const NONE: Players = Players(0);
    pub const ALL: Players = Players(0b1111);

    /// `None` unless the number is from 1 to 4.
    pub fn only(player: u64) -> Option<Players> {
        if (1..=u64::from(Control::PLAYERS)).contains(&player) { Some(Players(1 << (player - 1))) } else { None }
    }

    pub fn with(self, other: Players) -> Players {
        Players(self.0 | other.0)
    }

    pub fn without(self, other: Players) -> Players {
        Players(self.0 & !other.0)
    }

    /// Their directions and fire buttons.
    #[inline]
    pub fn controls(self) -> Controls {
        let mut pads = 0;
        for player in 0..Control::PLAYERS {
            if self.0 >> player & 1 != 0 {
                pads |= 0xff << (player as usize * PAD_NAMES.len());
            }
        }
        Controls([pads, 0])
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn from_bits(bits: u8) -> Players {
        Players(bits & Players::ALL.0)
    }
}
