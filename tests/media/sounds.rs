//! Sound files that cannot be played.

use crate::Folder;

#[test]
fn a_missing_damaged_or_oversized_sound_is_refused_at_its_line() {
    let folder = || Folder::new("+ always\n- play sound \"a\"");
    let wav = include_bytes!("../../examples/lantern/sounds/jump.wav");
    folder().with("a", wav).passes("wait 1");
    folder().is_refused_at(2, "no file");
    for damaged in [&wav[..30], &wav[..900], &include_bytes!("../../examples/lantern/sounds/theme.ogg")[..500], b"ID3"]
    {
        folder().with("a", damaged).is_refused_at(2, "cannot be played");
    }
    folder().with("a", vec![0; 65 << 20]).is_refused_at(2, "64 MiB");
}
