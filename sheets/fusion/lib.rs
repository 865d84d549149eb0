//! Internal to fastloop: the text of the sheets in this folder, for the importer. It is a crate because a packaged
//! crate can carry only the files in its own folder.

macro_rules! sheets {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!($name, ".sheet")))),*]
    };
}

/// Names and texts. Each stands after those that it includes.
pub const SHEETS: &[(&str, &str)] = sheets!(
    "system",
    "active",
    "mover",
    "steering",
    "more-players",
    "bouncing-ball",
    "eight-directions",
    "mouse",
    "path",
    "pinball",
    "platform",
    "race-car",
    "sine-wave",
    "platform-movement-object",
    "animation",
    "button",
    "hi-score",
    "ini",
    "touch"
);
