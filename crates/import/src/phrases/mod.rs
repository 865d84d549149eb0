//! Fusion's conditions, actions and expressions, each with our wording. Both importers read these tables.
//!
//! A row has Fusion's number for it, how people word it, and ours. Either of the first two may be missing. Of the
//! wordings, the first that fits is taken.
//!
//! In a wording, `a|b` is either word, `a_b` is two words, `a?` may be left out and `@` is a point, which
//! fills two slots, as does the offset `+@`. `{…}` is a slot: see `wording::slots`. In ours, `$0` is the first slot. A
//! project fills them with the object and then with the parameters: see `translate::slots`.

mod actions;
mod conditions;
mod expressions;
pub mod lost;

pub use actions::{ACTIONS, ASSIGNMENT};
pub use conditions::CONDITIONS;
pub use expressions::{NUMBERS, TEXTS};

pub type Row = (Code, &'static str, &'static str);

/// Whose it is, and its number there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// No project holds it in this form.
    Typed,
    System(i16),
    Sound(i16),
    Storyboard(i16),
    Timer(i16),
    Create(i16),
    Input(i16),
    Player(i16),
    /// What objects of every type have.
    Object(i16),
    Active(i16),
    Text(i16),
    Counter(i16),
    Extension(Known, i16),
    /// Of any other type of object.
    Other(i16),
}

/// The extensions that have a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Platform,
    Button,
    Ini,
    Touch,
    HiScore,
}

impl Known {
    pub fn of_file(file: &str) -> Option<Known> {
        Some(match file.to_lowercase().as_str() {
            "platform.mfx" => Known::Platform,
            "kcbutton.mfx" => Known::Button,
            "kcini.mfx" => Known::Ini,
            "multipletouch.mfx" => Known::Touch,
            "kchisc.mfx" => Known::HiScore,
            _ => return None,
        })
    }
}

pub fn ours(table: &[Row], code: Code) -> Option<&'static str> {
    table.iter().find(|row| row.0 == code).map(|row| row.2)
}

/// How many slots our wording fills.
pub fn slot_count(ours: &str) -> usize {
    ours.split('$').skip(1).map(|part| usize::from(part.as_bytes()[0] - b'0') + 1).max().unwrap_or(0)
}

/// `slot` is given each one's number, and whether an operator stands beside it.
pub fn fill(ours: &str, mut slot: impl FnMut(usize, bool) -> String) -> String {
    let is_operator = |word: Option<&str>| matches!(word, Some("+" | "-" | "*" | "/" | "mod"));
    let mut parts = ours.split('$');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        // Each starts with the digit that followed its `$`.
        let is_operand =
            is_operator(text.split_whitespace().next_back()) || is_operator(part[1..].split_whitespace().next());
        text += &slot(usize::from(part.as_bytes()[0] - b'0'), is_operand);
        text += &part[1..];
    }
    text
}
