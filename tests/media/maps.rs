//! Maps from Tiled.

use crate::{Folder, blues};
use base64::Engine;
use fastloop_compiler::compile;
use flate2::{Compression, read};
use std::io::Read;

const SHEET: &str = "screen 4 x 4\nbackground #000000\nlevel \"L\"\nmap \"a.tmx\"\nend level\n\
                     object \"Bat\" 1 x 1\ninvisible\nvalue speed\nend object\nbackdrop \"Spikes\" 1 x 1\nscenery\nend backdrop";

/// The second tile collides only by its bottom row, and the third counts as "Spikes".
const TILESET: &str = r#"<tileset name="t" tilewidth="2" tileheight="2" tilecount="3" columns="3">
    <image source="t.png" width="6" height="2"/>
    <tile id="1"><objectgroup><object id="1" x="0" y="1" width="2" height="1"/></objectgroup></tile>
    <tile id="2" type="Spikes"/></tileset>"#;

const ACROSS: u32 = 1 << 31;
const DOWN: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

fn folder(attributes: &str, layers: &str) -> Folder {
    let map = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
        <map version="1.10" {attributes} tilewidth="2" tileheight="2"><tileset firstgid="1" source="tiles/t.tsx"/>{layers}</map>"#
    );
    let tiles = blues(6, &[1, 2, 5, 5, 6, 6, 3, 0, 5, 5, 6, 6]);
    Folder::new(SHEET).with("a.tmx", map).with("tiles/t.tsx", TILESET).with("tiles/t.png", tiles)
}

fn finite(layers: &str) -> Folder {
    folder(r#"orientation="orthogonal" width="2" height="2""#, layers)
}

fn layer(name: &str, attributes: &str, data: &str) -> String {
    format!(r#"<layer id="1" name="{name}" width="2" height="2"><data {attributes}>{data}</data></layer>"#)
}

/// The attributes and the text of those cells in each of Tiled's layer formats.
fn encodings(cells: &[u32]) -> [(&'static str, String); 5] {
    let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let text = |packer: &mut dyn Read| {
        let mut packed = Vec::new();
        packer.read_to_end(&mut packed).unwrap();
        format!("\n   {}\n  ", base64::engine::general_purpose::STANDARD.encode(packed))
    };
    [
        (r#"encoding="csv""#, cells.iter().map(u32::to_string).collect::<Vec<_>>().join(",\n")),
        (r#"encoding="base64""#, text(&mut &bytes[..])),
        (r#"encoding="base64" compression="zlib""#, text(&mut read::ZlibEncoder::new(&bytes[..], Compression::fast()))),
        (r#"encoding="base64" compression="gzip""#, text(&mut read::GzEncoder::new(&bytes[..], Compression::fast()))),
        (
            r#"encoding="base64" compression="zstd""#,
            text(&mut &ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest)[..]),
        ),
    ]
}

#[test]
fn each_encoding_finite_or_infinite_gives_the_same_level_with_its_flipped_tiles() {
    let cells = [1, 1 | ACROSS, 1 | DOWN, 1 | DIAGONAL | ACROSS];
    let mut chunk = [0; 256];
    [0, 1, 16, 17].into_iter().zip(cells).for_each(|(at, cell)| chunk[at] = cell);
    let small = encodings(&cells).map(|(attributes, data)| finite(&layer("Ground", attributes, &data)));
    let endless = encodings(&chunk).map(|(attributes, data)| {
        let data = format!(r#"<chunk x="0" y="0" width="16" height="16">{data}</chunk>"#);
        folder(r#"orientation="orthogonal" width="2" height="2" infinite="1""#, &layer("Ground", attributes, &data))
    });
    for folder in small.iter().chain(&endless) {
        assert_eq!(folder.screen(), [1, 2, 2, 1, 3, 0, 0, 3, 3, 0, 3, 1, 1, 2, 0, 2]);
        folder.passes("expect backdrop at 3, 1 and NEGATE: backdrop at 2, 1 and level width = 4 and level height = 4");
    }
}

#[test]
fn collision_shapes_and_classes_decide_what_a_tile_is() {
    finite(&layer("Ground", r#"encoding="csv""#, &format!("2,{},3,0", 2 | DOWN))).passes(
        "expect backdrop at 0, 1 and NEGATE: backdrop at 0, 0 and backdrop at 2, 0 and NEGATE: backdrop at 2, 1\n\
         expect \"Spikes\" at 0, 2 and NEGATE: backdrop at 0, 2",
    );
    finite(&layer("Platform", r#"encoding="csv""#, "1,0,0,0"))
        .passes("expect platform at 0, 0 and NEGATE: backdrop at 0, 0");
}

#[test]
fn objects_become_instances_and_what_cannot_be_used_is_named() {
    let folder = finite(
        r#"<objectgroup id="2" name="Things">
        <object id="1" type="bat" x="3" y="2"><properties><property name="speed" type="int" value="7"/>
            <property name="mood" value="cross"/></properties><point/></object>
        <object id="2" name="Route" x="0" y="0"><polyline points="0,0 2,2"/></object>
        <object id="3" class="ladder" x="1" y="1" width="1" height="2"/></objectgroup>"#,
    );
    folder.passes("expect X(\"Bat\") = 3 and Y(\"Bat\") = 2 and speed(\"Bat\") = 7 and ladder at 1, 2");
    let warnings = format!("{:?}", compile("game.sheet".as_ref(), &folder.0).unwrap().diagnostics);
    assert!(warnings.contains("mood") && warnings.contains("Route"), "{warnings}");
}

#[test]
fn a_missing_damaged_or_oversized_map_is_refused_at_its_line() {
    let good = || finite(&layer("Ground", r#"encoding="csv""#, "1,0,0,0"));
    Folder::new(SHEET).is_refused_at(4, "no file");
    good().with("a.tmx", "<map").is_refused_at(4, "a.tmx");
    good().with("tiles/t.tsx", "{}").is_refused_at(4, "t.tsx");
    good().with("tiles/t.png", "").is_refused_at(4, "t.png");
    folder(r#"orientation="isometric" width="2" height="2""#, "").is_refused_at(4, "orthogonal");
    let huge = r#"<layer id="1" name="A" width="90000" height="90000"><data encoding="csv">1</data></layer>"#;
    folder(r#"orientation="orthogonal" width="90000" height="90000""#, huge).is_refused_at(4, "limit");
    for (attributes, data) in [
        (r#"encoding="csv""#, "1,0"),
        (r#"encoding="csv""#, "1,x,0,0"),
        (r#"encoding="base64" compression="zlib""#, "AAAA"),
    ] {
        finite(&layer("Ground", attributes, data)).is_refused_at(4, "a.tmx");
    }
}
