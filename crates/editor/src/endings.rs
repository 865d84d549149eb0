//! What is listed for each kind of file. A file of any name may still be typed.

pub const SOUNDS: &[&str] = fastloop_document::assets::FileKind::Sound.endings();
