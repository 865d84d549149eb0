//! Images, strips and Aseprite files, and how they are drawn.

use crate::{Folder, blues, png, screen_of};
use fastloop_runtime::Input;
use png::BitDepth::{Eight, Sixteen, Two};
use png::ColorType::{GrayscaleAlpha, Indexed, Rgba};

fn showing(screen: &str, lines: &str) -> Folder {
    Folder::new(&format!(
        "screen {screen}\nbackground #000000\nobject \"A\"\n{lines}\nend object\nlevel \"L\"\nplace \"A\" at 0, 0\nend level"
    ))
}

/// The first pixel after each of so many frames.
fn film(folder: &Folder, frames: usize) -> Vec<u32> {
    let mut world = folder.world();
    let next = |_| {
        world.run_frame(Input::default()).unwrap();
        screen_of(&world)[0]
    };
    (0..frames).map(next).collect()
}

/// One layer of 1 x 1 frames, each with its shade of blue and its milliseconds, and tags as name, first, last and direction.
fn aseprite(frames: &[(u8, u16)], tags: &[(&str, u16, u16, u8)]) -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let sized = |body: Vec<u8>| [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat();
    let name = |name: &str| [words(&[name.len() as u16]), name.into()].concat();
    let tag = |&(text, first, last, direction): &(&str, u16, u16, u8)| {
        [words(&[first, last]), vec![direction], vec![0; 12], name(text)].concat()
    };
    let mut file =
        [words(&[0xa5e0, frames.len() as u16, 1, 1, 32, 1, 0]), vec![0; 16], vec![1, 1], vec![0; 92]].concat();
    for (index, &(shade, duration)) in frames.iter().enumerate() {
        let mut chunks = Vec::new();
        if index == 0 {
            chunks.push([words(&[0x2004, 1, 0, 0, 0, 0, 0]), vec![255, 0, 0, 0], name("Layer")].concat());
            chunks
                .push([words(&[0x2018, tags.len() as u16]), vec![0; 8], tags.iter().flat_map(tag).collect()].concat());
        }
        chunks
            .push([words(&[0x2005, 0, 0, 0]), vec![255], vec![0; 9], words(&[1, 1]), vec![0, 0, shade, 255]].concat());
        let head = words(&[0xf1fa, chunks.len() as u16, duration, 0, chunks.len() as u16, 0]);
        file.extend(sized([head, chunks.into_iter().flat_map(sized).collect()].concat()));
    }
    sized(file)
}

#[test]
fn palette_grey_and_16_bit_images_give_the_same_picture_and_mask() {
    let colour = [1, 2, 3, 0, 0x40, 0x40, 0x40, 255, 255, 255, 255, 255];
    for image in [
        png((3, 1), Rgba, Eight, &colour),
        png((3, 1), Rgba, Sixteen, &colour.map(|byte| [byte; 2]).concat()),
        png((3, 1), GrayscaleAlpha, Eight, &[7, 0, 0x40, 255, 255, 255]),
        png((3, 1), Indexed, Two, &[0b0001_1000]),
    ] {
        let folder = showing("3 x 1", "image \"a.png\"").with("a.png", image);
        assert_eq!(folder.screen(), [0, 0x404040, 0xffffff]);
        folder.passes("wait 1\nexpect NEGATE: mouse is over \"A\"\nmouse at 1, 0\nwait 1\nexpect mouse is over \"A\"");
    }
}

#[test]
fn strips_and_sprite_sheets_are_cut_into_frames() {
    let run = |line| {
        film(&showing("1 x 1", line).with("a.png", blues(3, &[1, 2, 3])).with("b.png", blues(2, &[1, 2, 3, 4])), 7)
    };
    assert_eq!(run("animation \"Go\" from \"a.png\" speed 30"), [1, 1, 2, 2, 3, 3, 1]);
    assert_eq!(run("animation \"Go\" from \"a.png\" frames 3 speed 60 once"), [1, 2, 3, 3, 3, 3, 3]);
    assert_eq!(run("animation \"Go\" from \"b.png\" cell 1 x 1 frames 2 to 4 speed 60"), [2, 3, 4, 2, 3, 4, 2]);
}

#[test]
fn an_aseprite_tag_keeps_its_timing_and_direction() {
    let frames = [(1, 50), (2, 100), (3, 50), (4, 50)];
    let file = aseprite(&frames, &[("Forth", 0, 1, 0), ("Back", 2, 3, 1), ("Swing", 1, 3, 2)]);
    let run = |line| {
        film(&showing("1 x 1", line).with("a.aseprite", file.clone()), 18).into_iter().step_by(3).collect::<Vec<_>>()
    };
    assert_eq!(run("image \"a.aseprite\""), [1, 2, 2, 1, 2, 2]);
    assert_eq!(run("animation \"Back\" from \"a.aseprite\""), [4, 3, 4, 3, 4, 3]);
    assert_eq!(run("animation \"Swing\" from \"a.aseprite\""), [2, 2, 3, 4, 3, 2]);
}

#[test]
fn a_missing_damaged_or_oversized_picture_is_refused_at_its_line() {
    let (folder, good) = (|| showing("1 x 1", "image \"a.png\""), blues(2, &[1, 2]));
    folder().is_refused_at(4, "no file");
    folder().with("a.png", &good[..good.len() - 20]).is_refused_at(4, "PNG file is damaged or cut short");
    folder().with("a.png", b"\xff\xd8\xff\xe0 a photograph").is_refused_at(4, "JPEG");
    folder().with("a.png", blues(8193, &[1; 8193])).is_refused_at(4, "8,192");
    let whole = aseprite(&[(1, 50), (2, 50)], &[("Go", 0, 1, 0)]);
    for length in (7..whole.len()).step_by(7) {
        showing("1 x 1", "image \"a.ase\"").with("a.ase", &whole[..length]).is_refused_at(4, "Aseprite");
    }
    showing("1 x 1", "image \"a.ase\"")
        .with("a.ase", aseprite(&[(1, 50)], &[("Go", 0, 5, 0)]))
        .is_refused_at(4, "Aseprite");
}

#[test]
fn a_turned_and_scaled_instance_overlaps_with_just_the_pixels_that_are_drawn() {
    for pose in ["angle = 30", "angle = 200, scale = 1.7", "X scale = 0.6, X flip = 1, angle = -95"] {
        let folder = Folder::new(&format!(
            "screen 24 x 24\nbackground #000000\nobject \"A\"\nink x #0000ff\n|xxxxxx|\n|x.....|\n|xx..x.|\nhot spot 2, 1\nend object\n\
             object \"Probe\" 1 x 1\ninvisible\nend object\nlevel \"L\"\nplace \"A\" at 12, 12 with {pose}\nplace \"Probe\" at 0, 0\nend level"
        ));
        let screen = folder.screen();
        assert!(screen.iter().filter(|&&pixel| pixel != 0).count() >= 4);
        let test = |(at, &pixel): (usize, &u32)| {
            let (x, y, verb) = (at % 24, at / 24, if pixel == 0 { "is clear of" } else { "overlapping" });
            format!("set X(\"Probe\") to {x}\nset Y(\"Probe\") to {y}\nexpect \"Probe\" {verb} \"A\"\n")
        };
        folder.passes(&screen.iter().enumerate().map(test).collect::<String>());
    }
}

#[test]
fn layers_opacity_and_parallax_are_drawn() {
    let folder = Folder::new(
        "screen 4 x 1\nbackground #000000\nbackdrop \"Far\" 1 x 1\ncolour #000010\nparallax 0.5\nend backdrop\n\
         backdrop \"Fog\" 1 x 1\ncolour #0000f0\nlayer 1\nopacity 50\nend backdrop\nobject \"A\" 2 x 1\ncolour #000020\nend object\n\
         level \"L\"\nsize 40 x 1\nplace \"Far\" at 8, 0\nplace \"Fog\" at 11, 0\nplace \"A\" at 10, 0\nend level\n\
         + always\n- centre view on 12, 0",
    );
    let mut world = folder.world();
    world.run_frame(Input::default()).unwrap();
    assert_eq!(screen_of(&world), [0x20, 0x88, 0, 0x10]);
}

#[test]
fn text_is_aligned_in_its_box() {
    let inked = |align: &str| {
        let sheet = format!(
            "screen 60 x 10\nbackground #000000\nobject \"A\" 60 x 10\ntext \"H\"\nfont size 10\nfont colour #0000ff\nalign {align}\n\
             end object\nlevel \"L\"\nplace \"A\" at 0, 0\nend level"
        );
        Folder::new(&sheet).screen().iter().position(|&pixel| pixel == 0xff).unwrap() % 60
    };
    assert_eq!(["left", "centre", "right"].map(inked), [0, 27, 54]);
}
