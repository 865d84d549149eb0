//! Images and strips, and how they are drawn.

use crate::{Folder, blues, encoded, film, png, screen_of, showing};
use fastloop_runtime::Input;
use image::ImageFormat;
use png::BitDepth::{Eight, Sixteen, Two};
use png::ColorType::{GrayscaleAlpha, Indexed, Rgba};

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
fn each_format_gives_the_same_picture_whatever_the_files_name() {
    for format in [ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP] {
        let strip = encoded(format, 3, &[7, 0, 9]);
        assert_eq!(showing("3 x 1", "image \"a.png\"").with("a.png", strip.clone()).screen(), [7, 0, 9], "{format:?}");
        assert_eq!(film(&showing("1 x 1", "animation \"Go\" from \"a\" speed 60").with("a", strip), 3), [7, 0, 9]);
    }
}

#[test]
fn a_photograph_stands_the_way_that_its_camera_noted() {
    let mut plain = Vec::new();
    let halves = image::GrayImage::from_fn(16, 8, |x, _| [if x < 8 { 255 } else { 0 }].into());
    image::codecs::jpeg::JpegEncoder::new_with_quality(&mut plain, 100).encode_image(&halves).unwrap();
    let quarter_turn = b"\xff\xe1\0\x22Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let turned = [&plain[..2], quarter_turn, &plain[2..]].concat();
    for (file, size) in [(plain, (16, 8)), (turned, (8, 16))] {
        let folder = showing("1 x 1", "image \"a.jpg\"").with("a.jpg", file);
        assert_eq!(folder.screen(), [0xffffff]);
        folder.passes(&format!("expect width(\"A\") = {} and height(\"A\") = {}", size.0, size.1));
    }
}

#[test]
fn a_jpeg_that_is_cut_short_is_warned_of() {
    let mut file = Vec::new();
    let noise = image::GrayImage::from_fn(64, 64, |x, y| [(x * x * 7 + y * y * 13) as u8].into());
    image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, 100).encode_image(&noise).unwrap();
    let folder = |bytes: &[u8]| showing("1 x 1", "image \"a.jpg\"").with("a.jpg", bytes);
    folder(&file).warns_of(&[]);
    folder(&file[..file.len() / 2]).warns_of(&["the end of this JPEG is missing"]);
}

#[test]
fn an_animated_gif_keeps_its_timing_and_what_earlier_frames_left() {
    let mut file = Vec::new();
    let mut encoder = gif::Encoder::new(&mut file, 2, 1, &[0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 9]).unwrap();
    for (hundredths, pixels) in [(5, &[0, 3][..]), (0, &[1]), (5, &[2])] {
        let frame = gif::Frame {
            delay: hundredths,
            width: pixels.len() as u16,
            height: 1,
            buffer: pixels.into(),
            ..Default::default()
        };
        encoder.write_frame(&frame).unwrap();
    }
    drop(encoder);
    let with = |line| showing("2 x 1", line).with("a.gif", file.clone());
    assert_eq!(film(&with("image \"a.gif\""), 15).into_iter().step_by(3).collect::<Vec<_>>(), [1, 2, 2, 3, 1]);
    assert_eq!(with("animation \"Go\" from \"a.gif\" frames 3 to 3").screen(), [3, 9]);
}

#[test]
fn a_missing_damaged_or_oversized_picture_is_refused_at_its_line() {
    let (folder, good) = (|| showing("1 x 1", "image \"a.png\""), blues(2, &[1, 2]));
    folder().is_refused_at(4, "no file");
    folder().with("a.png", &good[..good.len() - 20]).is_refused_at(4, "PNG file is damaged or cut short");
    folder().with("a.png", b"\xff\xd8\xff\xe0 a photograph").is_refused_at(4, "JPEG");
    folder().with("a.png", blues(8193, &[1; 8193])).is_refused_at(4, "8,192");
    folder().with("a.png", b"II*\0 a scan").is_refused_at(4, "TIFF");
    folder().with("a.png", "<svg/>").is_refused_at(4, "not a PNG, JPEG, GIF, BMP, WebP or Aseprite file");
    folder().with("a.png", b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02").is_refused_at(4, "512 MiB");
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
