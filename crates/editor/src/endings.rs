//! What the system's file dialog lists for each kind of file. A file of any name may still be typed.

pub const PICTURES: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp", "webp", "aseprite", "ase"];
pub const MAPS: &[&str] = &["tmx", "tmj", "json", "xml"];
pub const SOUNDS: &[&str] = &["wav", "ogg", "oga", "mp3", "flac"];
