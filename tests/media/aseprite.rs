//! Aseprite files, which look as Aseprite exports them.

use crate::{film, showing};
use flate2::{Compression, write::ZlibEncoder};
use std::io::Write;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const VISIBLE: u16 = 1;

type Chunk = Vec<u8>;

/// One row of pixels, in frames of 50 ms.
#[derive(Clone)]
struct Sprite {
    width: u16,
    bits: u16,
    flags: u16,
    pixel_ratio: [u8; 2],
    frames: Vec<(u16, Vec<Chunk>)>,
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn sized(body: Vec<u8>) -> Vec<u8> {
    [longs(&[body.len() as u32 + 4]), body].concat()
}

fn name(name: &str) -> Vec<u8> {
    [words(&[name.len() as u16]), name.into()].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// The kinds are 0 for pixels, 1 for a group and 2 for a tile map.
fn layer(flags: u16, kind: u16, depth: u16, blend_mode: u16, opacity: u8) -> Chunk {
    [words(&[0x2004, flags, kind, depth, 0, 0, blend_mode]), vec![opacity, 0, 0, 0], name("Layer"), longs(&[0])]
        .concat()
}

fn plain_layer() -> Chunk {
    layer(VISIBLE, 0, 0, 0, 255)
}

fn cel_head(layer: u16, kind: u16, z_index: i16) -> Chunk {
    [words(&[0x2005, layer, 0, 0]), vec![255], words(&[kind, z_index as u16]), vec![0; 5]].concat()
}

fn cel<const DEPTH: usize>(layer: u16, z_index: i16, pixels: &[[u8; DEPTH]]) -> Chunk {
    [cel_head(layer, 2, z_index), words(&[pixels.len() as u16, 1]), packed(pixels.as_flattened())].concat()
}

/// Each as its name, first frame, last frame and direction.
fn tags(tags: &[(&str, u16, u16, u8)]) -> Chunk {
    let mut chunk = [words(&[0x2018, tags.len() as u16]), vec![0; 8]].concat();
    for &(text, first, last, direction) in tags {
        chunk.extend([words(&[first, last]), vec![direction], vec![0; 12], name(text)].concat());
    }
    chunk
}

fn palette(size: u32, first: u32, colours: &[[u8; 4]]) -> Chunk {
    let head = longs(&[size, first, first + colours.len() as u32 - 1, 0, 0]);
    let entries = colours.iter().flat_map(|colour| [&[0, 0], &colour[..]].concat());
    [words(&[0x2019]), head, entries.collect()].concat()
}

impl Sprite {
    fn still(width: u16, chunks: &[Chunk]) -> Sprite {
        Sprite { width, bits: 32, flags: 1, pixel_ratio: [1, 1], frames: vec![(50, chunks.into())] }
    }

    /// Each frame is one pixel, with its shade of blue and its milliseconds.
    fn of_shades(frames: &[(u8, u16)], named: &[(&str, u16, u16, u8)]) -> Sprite {
        let frames = frames.iter().map(|&(shade, duration)| (duration, vec![cel(0, 0, &[[0, 0, shade, 255]])]));
        let mut sprite = Sprite { frames: frames.collect(), ..Sprite::still(1, &[]) };
        sprite.frames[0].1.splice(0..0, [plain_layer(), tags(named)]);
        sprite
    }

    fn bytes(&self) -> Vec<u8> {
        let head = words(&[0xa5e0, self.frames.len() as u16, self.width, 1, self.bits, self.flags, 0]);
        let mut file = [head, vec![0; 16], self.pixel_ratio.into(), vec![0; 92]].concat();
        for (duration, chunks) in &self.frames {
            let head = words(&[0xf1fa, chunks.len() as u16, *duration, 0, chunks.len() as u16, 0]);
            file.extend(sized([head, chunks.iter().cloned().flat_map(sized).collect()].concat()));
        }
        sized(file)
    }

    fn with_line(&self, line: &str) -> crate::Folder {
        showing(&format!("{} x 1", self.width), line).with("a.ase", self.bytes())
    }

    fn as_image(&self) -> crate::Folder {
        self.with_line("image \"a.ase\"")
    }

    /// The first pixel, every 50 ms.
    fn film(&self, line: &str, count: usize) -> Vec<u32> {
        film(&self.with_line(line), 3 * count).into_iter().step_by(3).collect()
    }
}

#[test]
fn a_tag_keeps_its_timing_and_direction() {
    let named = [("Forth", 0, 1, 0), ("Back", 2, 3, 1), ("Swing", 1, 3, 2), ("Sway", 1, 3, 3)];
    let sprite = Sprite::of_shades(&[(1, 50), (2, 100), (3, 50), (4, 50)], &named);
    assert_eq!(sprite.film("image \"a.ase\"", 6), [1, 2, 2, 1, 2, 2]);
    assert_eq!(sprite.film("animation \"Back\" from \"a.ase\"", 6), [4, 3, 4, 3, 4, 3]);
    assert_eq!(sprite.film("animation \"Swing\" from \"a.ase\"", 6), [2, 2, 3, 4, 3, 2]);
    assert_eq!(sprite.film("animation \"Sway\" from \"a.ase\"", 6), [4, 3, 2, 2, 3, 4]);
}

#[test]
fn of_two_tags_with_one_name_the_first_counts_and_the_second_is_named() {
    let sprite = Sprite::of_shades(&[(1, 50), (2, 50)], &[("Go", 0, 0, 0), ("go", 1, 1, 0)]);
    for line in ["image \"a.ase\"", "animation \"Go\" from \"a.ase\""] {
        assert_eq!(sprite.film(line, 2), [1, 1]);
        sprite.with_line(line).warns_of(&["second tag called \"go\", on the frames 2 to 2"]);
    }
}

#[test]
fn a_frame_can_be_cut_into_cells() {
    let sprite = Sprite::still(3, &[plain_layer(), cel(0, 0, &[1, 2, 3].map(|shade| [0, 0, shade, 255]))]);
    assert_eq!(sprite.film("animation \"Go\" from \"a.ase\" cell 1 x 1", 4), [1, 2, 3, 1]);
    assert_eq!(sprite.film("animation \"Go\" from \"a.ase\" cell 1 x 1 frames 2 to 3", 3), [2, 3, 2]);
}

#[test]
fn reference_layers_and_all_that_is_in_a_hidden_group_are_neither_drawn_nor_solid() {
    let over = [vec![layer(VISIBLE | 64, 0, 0, 0, 255)], vec![layer(0, 1, 0, 0, 255), layer(VISIBLE, 0, 1, 0, 255)]];
    for layers in over {
        let cels = [cel(0, 0, &[GREEN]), cel(layers.len() as u16, 0, &[RED, RED])];
        let folder = Sprite::still(2, &[&[plain_layer()], &layers[..], &cels].concat()).as_image();
        assert_eq!(folder.screen(), [0x00ff00, 0]);
        folder.passes("mouse at 1, 0\nwait 1\nexpect NEGATE: mouse is over \"A\"");
    }
}

#[test]
fn a_z_index_moves_a_cel_past_other_layers() {
    for (lower, upper, shown) in [(0, 0, 0xff0000), (1, 0, 0x00ff00), (0, -1, 0x00ff00), (1, 1, 0xff0000)] {
        let sprite = Sprite::still(1, &[plain_layer(), plain_layer(), cel(0, lower, &[GREEN]), cel(1, upper, &[RED])]);
        assert_eq!(sprite.as_image().screen(), [shown], "{lower} under {upper}");
    }
}

#[test]
fn a_group_is_faded_as_a_whole_if_the_file_says_so() {
    let inner = layer(VISIBLE, 0, 1, 0, 255);
    let chunks = [layer(VISIBLE, 1, 0, 0, 64), inner.clone(), inner, cel(1, 0, &[GREEN]), cel(2, 0, &[RED])];
    assert_eq!(Sprite { flags: 3, ..Sprite::still(1, &chunks) }.as_image().screen(), [0x400000]);
    assert_eq!(Sprite::still(1, &chunks).as_image().screen(), [0xff0000]);
}

#[test]
fn layers_are_blended_in_their_modes() {
    // Multiply, screen, darken, difference, addition and subtract.
    let modes = [(1, 0x641900), (2, 0xe48bff), (4, 0x804000), (10, 0x4824ff), (16, 0xffa4ff), (17, 0x482400)];
    for (mode, shown) in modes {
        let cels = [cel(0, 0, &[[200, 100, 0, 255]]), cel(1, 0, &[[128, 64, 255, 255]])];
        let sprite = Sprite::still(1, &[&[plain_layer(), layer(VISIBLE, 0, 0, mode, 255)], &cels[..]].concat());
        assert_eq!(sprite.as_image().screen(), [shown], "mode {mode}");
    }
}

fn tile_map() -> Sprite {
    let tiles = packed([[0; 4], [0; 4], RED, GREEN].as_flattened());
    let tileset = [words(&[0x2023]), longs(&[0, 6, 2]), words(&[2, 1, 1]), vec![0; 14], name("")].concat();
    let masks = longs(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    let map = [cel_head(0, 3, 0), words(&[3, 1, 32]), masks, vec![0; 10], packed(&longs(&[1, 1 | 1 << 31, 0]))];
    Sprite::still(
        6,
        &[[tileset, longs(&[tiles.len() as u32]), tiles].concat(), layer(VISIBLE, 2, 0, 0, 255), map.concat()],
    )
}

#[test]
fn a_tile_map_mirrors_its_tiles() {
    assert_eq!(tile_map().as_image().screen(), [0xff0000, 0x00ff00, 0x00ff00, 0xff0000, 0, 0]);
}

#[test]
fn a_palette_holds_from_its_frame_on_and_may_be_long_or_only_a_change() {
    let linked = [cel_head(0, 1, 0), words(&[0])].concat();
    let frames = vec![
        (50, vec![palette(300, 0, &[RED; 300]), plain_layer(), cel(0, 0, &[[1], [0]])]),
        (50, vec![palette(300, 1, &[GREEN]), linked.clone()]),
        (50, vec![linked]),
    ];
    let sprite = Sprite { bits: 8, frames, ..Sprite::still(2, &[]) };
    assert_eq!(sprite.as_image().screen(), [0xff0000, 0]);
    assert_eq!(sprite.film("image \"a.ase\"", 3), [0xff0000, 0x00ff00, 0x00ff00]);
}

#[test]
fn a_colour_profile_and_wide_pixels_do_not_change_what_is_exported() {
    let profile = [words(&[0x2007, 2, 0]), vec![0; 12], longs(&[3]), vec![1, 2, 3]].concat();
    let sprite = Sprite::still(1, &[profile, plain_layer(), cel(0, 0, &[GREEN])]);
    sprite.as_image().warns_of(&[]);
    let wide = Sprite { pixel_ratio: [2, 1], ..sprite }.as_image();
    assert_eq!(wide.screen(), [0x00ff00]);
    wide.warns_of(&["pixel aspect ratio 2:1"]);
}

#[test]
fn a_damaged_file_is_refused_at_its_line_or_drawn_but_never_panics() {
    let whole = tile_map().bytes();
    let holding = |bytes: &[u8]| showing("1 x 1", "image \"a.ase\"").with("a.ase", bytes);
    for length in (1..whole.len()).step_by(7) {
        holding(&whole[..length]).is_refused_at(4, "Aseprite");
    }
    Sprite::of_shades(&[(1, 50)], &[("Go", 0, 5, 0)]).as_image().is_refused_at(4, "the tag \"Go\"");
    for at in 0..whole.len() {
        for byte in [0, 0x7f] {
            let mut damaged = whole.clone();
            damaged[at] = byte;
            holding(&damaged).loads_or_is_refused_at(4);
        }
    }
}
