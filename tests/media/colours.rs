//! Tints, blending, fades, pasted pictures and the order of drawing.

use crate::{Folder, film};

/// One pixel, with "A" over a grey background and "B" over that.
fn pixel(lines_of_a: &str, rest: &str) -> Folder {
    Folder::new(&format!(
        "screen 1 x 1\nbackground #808080\nobject \"A\" 1 x 1\ncolour #c04000\n{lines_of_a}\nend object\n\
         object \"B\" 1 x 1\ncolour #0000ff\ninvisible\nend object\n\
         level \"L\"\nplace \"A\" at 0, 0\nplace \"B\" at 0, 0\nend level\n{rest}"
    ))
}

/// The pixel after each frame, on which the next of these actions runs.
fn after_each(actions: &[&str]) -> Vec<u32> {
    let events: String = actions.iter().zip(1..).map(|(it, frame)| format!("+ frame = {frame}\n- {it}\n")).collect();
    film(&pixel("", &events), actions.len())
}

#[test]
fn each_blend_meets_what_is_under_it() {
    for (lines, expected) in [
        ("blend add", 0xff_c080),
        ("blend add\nopacity 50", 0xe0_a080),
        ("blend subtract", 0x00_4080),
        ("blend multiply", 0x60_2000),
        ("blend multiply\nopacity 0", 0x80_8080),
        ("blend add\nblend normal", 0xc0_4000),
    ] {
        assert_eq!(pixel(lines, "").screen(), [expected], "{lines}");
    }
    let glow = "screen 1 x 1\nbackground #102030\nbackdrop \"G\" 1 x 1\ncolour #010203\nblend add\nend backdrop\n";
    assert_eq!(Folder::new(&format!("{glow}level \"L\"\nplace \"G\" at 0, 0\nend level")).screen(), [0x11_2233]);
}

#[test]
fn a_tint_multiplies_and_can_be_taken_off() {
    assert_eq!(pixel("tint #80ff00", "").screen(), [0x60_4000]);
    let actions = [
        "set tint(\"A\") to #ff0000",
        "set tint(\"A\") to rgb(-5, 999, frame)",
        "set colour(\"A\") to rgb(1, 2, frame)",
        "restore colours of \"A\"",
    ];
    assert_eq!(after_each(&actions), [0xc0_0000, 0x00_4000, 0x01_0203, 0xc0_4000]);
}

#[test]
fn a_pasted_picture_outlasts_its_instance_and_lies_under_the_living() {
    let actions = [
        "paste \"B\" into background",
        "destroy \"B\"\n- hide \"A\"",
        "clear pasted pictures",
        "set background colour to #123456",
        "paste \"A\" into background\n- restart level",
    ];
    assert_eq!(after_each(&actions), [0xc0_4000, 0x00_00ff, 0x80_8080, 0x12_3456, 0xc0_4000]);
}

#[test]
fn an_instance_can_be_put_next_to_another() {
    let actions = ["show \"B\"", "put \"B\" behind \"A\"", "put \"B\" in front of \"A\""];
    assert_eq!(after_each(&actions), [0x00_00ff, 0xc0_4000, 0x00_00ff]);
}

#[test]
fn a_change_of_level_fades_out_and_in_but_the_start_of_the_game_does_not() {
    let sheet = "screen 1 x 1\nbackground #0000c8\nfade out 2 frames\nfade in 4 frames from #ff0000\n\
                 global n\n+ always\n- add 1 to n\n+ n = 2\n- restart level";
    let expected = [0x00_00c8, 0x00_0064, 0x00_0000, 0xff_0000, 0xbf_0032, 0x7f_0064, 0x3f_0097, 0x00_00c8];
    assert_eq!(film(&Folder::new(sheet), 8), expected);
}
