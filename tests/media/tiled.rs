//! Maps look as they do in Tiled, whichever version saved them. `scripts/compare-with-tiled.py` asks Tiled itself.

use crate::{Folder, blues, encoded};
use base64::Engine;
use image::ImageFormat;

const ACROSS: u32 = 1 << 31;
const DIAGONAL: u32 = 1 << 29;

/// Its tiles are 1 2 / 3 4 and 5 6 / 7 8.
const TILESET: &str =
    r#"<tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>"#;
const DOOR: &str = "object \"Door\" 2 x 2\ncolour #0000c8\nvalue speed\nvalue say = \"\"\nend object\n";
const WALL: &str = "backdrop \"Wall\" 2 x 2\ncolour #000009\nend backdrop\n";

fn sheet(things: &str) -> Folder {
    Folder::new(&format!("screen 4 x 4\nbackground #000000\nlevel \"L\"\nmap \"a.map\"\nend level\n{things}"))
        .with("t.png", blues(4, &[1, 2, 5, 6, 3, 4, 7, 8]))
}

/// A map of 2 x 2 cells, each 2 x 2 pixels.
fn xml(attributes: &str, inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="2" height="2" tilewidth="2" tileheight="2" {attributes}>{inside}</map>"#
    )
}

fn map(things: &str, inside: &str) -> Folder {
    sheet(things).with("a.map", xml("", inside))
}

fn tiles(gids: [u32; 4]) -> String {
    let [a, b, c, d] = gids;
    format!(r#"<layer name="A" width="2" height="2"><data encoding="csv">{a},{b},{c},{d}</data></layer>"#)
}

fn objects(things: &str, attributes: &str, objects: &str) -> Folder {
    map(things, &format!(r#"{TILESET}<objectgroup name="O" {attributes}>{objects}</objectgroup>"#))
}

/// The screen's rows, with a digit for each shade, `.` for none and `#` for a greater one.
#[track_caller]
fn shows(folder: &Folder, expected: &str) {
    let letter = |&pixel: &u32| if pixel == 0 { '.' } else { char::from_digit(pixel, 10).unwrap_or('#') };
    let rows: Vec<String> = folder.screen().chunks(4).map(|row| row.iter().map(letter).collect()).collect();
    assert_eq!(rows.join(" "), expected);
}

#[test]
fn a_map_is_the_same_in_each_form_that_tiled_has_saved() {
    let layer = tiles([1, 0, 0, 2]);
    let embedded = base64::engine::general_purpose::STANDARD.encode(blues(4, &[1, 2, 5, 6, 3, 4, 7, 8]));
    let json = |tileset: &str, data: &str| {
        format!(
            r#"{{"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 2, "tileheight": 2, "version": 1,
            "tilesets": [{{"firstgid": 1, {tileset}}}], "layers": [{{"type": "tilelayer", "width": 2, "height": 2, {data}}}]}}"#
        )
    };
    let own = r#""image": "t.png", "tilewidth": 2, "tileheight": 2"#;
    let old_wang_set = r##"<wangsets><wangset name="w" tile="-1"><wangcornercolor color="#ff0000" tile="-1"/>
        <wangtile tileid="0" wangid="0x10101010"/></wangset></wangsets></tileset>"##;
    let as_elements =
        r#"<layer width="2" height="2"><data><tile gid="1"/><tile/><tile gid="0"/><tile gid="2"/></data></layer>"#;
    let forms = [
        xml("", &format!("{TILESET}{layer}")),
        format!(
            "\u{feff}<?xml version=\"1.0\"?>\r\n<!DOCTYPE map SYSTEM \"map.dtd\">\r\n{}",
            xml("", &format!("{TILESET}{as_elements}"))
        ),
        xml("", &format!("{}{layer}", TILESET.replace("</tileset>", old_wang_set))),
        xml("", &format!(r#"{TILESET}<tileset firstgid="3" source=":/automap-tiles.tsx"/>{layer}"#)),
        xml("", &format!(r#"<tileset firstgid="1" source="sets\t.tsj"/>{layer}"#)),
        xml(
            "",
            &format!(
                "{}{layer}",
                TILESET.replace(
                    r#"source="t.png"/>"#,
                    &format!(r#"format="png"><data encoding="base64">{embedded}</data></image>"#)
                )
            ),
        ),
        json(own, r#""data": [1, 0, 0, 2]"#),
        json(
            r#""source": "sets\/t.tsj""#,
            r#""encoding": "base64", "compression": "", "data": "AQAAAAAAAAAAAAAAAgAAAA==""#,
        ),
        json(
            own,
            r#""chunks": [{"x": 1, "y": 1, "width": 1, "height": 1, "data": [2]}, {"x": 0, "y": 0, "width": 1, "height": 1, "data": [1]}]"#,
        ),
    ];
    for form in forms {
        let tileset = r#"{"type": "tileset", "image": "..\\t.png", "tilewidth": 2, "tileheight": 2}"#;
        let folder = sheet("").with("a.map", form).with("sets/t.tsj", tileset);
        shows(&folder, "12.. 34.. ..56 ..78");
        folder.warns_of(&[]);
    }
}

#[test]
fn a_tileset_may_be_any_kind_of_picture() {
    for format in [ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::WebP] {
        let folder = map("", &format!("{TILESET}{}", tiles([2, 0, 0, 0])));
        shows(&folder.with("t.png", encoded(format, 4, &[1, 2, 5, 6, 3, 4, 7, 8])), "56.. 78.. .... ....");
    }
}

#[test]
fn tiles_are_cut_from_the_image_as_it_is_now() {
    let stale = r#"<tileset firstgid="1" name="t" tilewidth="2" tileheight="2" tilecount="1" columns="1">
        <image source="t.png" width="2" height="2"/></tileset>
        <tileset firstgid="9" name="c"><tile id="0"><image source="t.png" width="1" height="1"/></tile>
        <tile id="5" x="1" y="0" width="2" height="1"><image source="t.png"/></tile></tileset>"#;
    shows(&map("", &format!("{stale}{}", tiles([2, 14, 9, 0]))), "56.. 7825 1256 3478");
    let shrunk = map("", &format!("{TILESET}{}", tiles([3, 1, 0, 0])));
    shows(&shrunk, "..12 ..34 .... ....");
    shrunk.warns_of(&["tile 2 of the tileset \"t\""]);
}

#[test]
fn a_tileset_says_how_its_tiles_are_cut_and_where_they_are_drawn() {
    let with = |attributes: &str, inside: &str, gids| {
        map("", &format!(r#"<tileset firstgid="1" name="t" {attributes}>{inside}</tileset>{}"#, tiles(gids)))
    };
    let image = r#"<image source="t.png"/>"#;
    shows(&with(r#"tilewidth="1" tileheight="1" margin="1" spacing="1""#, image, [1, 2, 0, 0]), ".... 4.8. .... ....");
    let moved = r#"<tileoffset x="1" y="-1"/><image source="t.png" trans="000004"/>"#;
    shows(&with(r#"tilewidth="2" tileheight="2""#, moved, [0, 0, 1, 0]), ".... .12. .3.. ....");
    shows(&with(r#"tilewidth="3" tileheight="2""#, image, [0, 0, 1 | DIAGONAL, 0]), ".... 13.. 24.. 57..");
    shows(&with(r#"tilewidth="1" tileheight="2" tilerendersize="grid""#, image, [1, 0, 0, 0]), "11.. 33.. .... ....");
    let fitted = r#"tilewidth="4" tileheight="2" tilerendersize="grid" fillmode="preserve-aspect-fit""#;
    shows(&with(fitted, image, [1, 0, 0, 0]), ".... 37.. .... ....");
}

#[test]
fn large_tiles_overlap_in_the_maps_render_order() {
    let wide = TILESET.replace(r#"tilewidth="2""#, r#"tilewidth="4""#);
    let drawn = |order| sheet("").with("a.map", xml(order, &format!("{wide}{}", tiles([1, 1, 0, 0]))));
    shows(&drawn(r#"renderorder="right-down""#), "1212 3434 .... ....");
    shows(&drawn(r#"renderorder="left-down""#), "1256 3478 .... ....");
}

#[test]
fn an_infinite_map_is_shifted_and_may_have_empty_layers() {
    let layers = r#"<layer name="Empty" width="2" height="2"><data encoding="csv"/></layer>
        <layer name="A" width="2" height="2"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">0,2</chunk></data></layer>
        <objectgroup><object id="1" gid="1" x="0" y="2"/></objectgroup>"#;
    shows(&sheet("").with("a.map", xml(r#"infinite="1""#, &format!("{TILESET}{layers}"))), "56.. 78.. ..12 ..34");
}

#[test]
fn groups_move_fade_and_tint_what_is_in_them() {
    let inner = r#"<imagelayer name="I" offsety="1" opacity="0.5"><image source="w.png"/></imagelayer>"#;
    let group = format!(r##"<group offsetx="2" opacity="0.8" tintcolor="#000080">{inner}</group>"##);
    assert_eq!(map("", &group).with("w.png", blues(1, &[200])).screen()[6], 40);
}

#[test]
fn an_image_layer_has_a_position_or_an_offset_and_may_repeat() {
    let layer =
        |attributes| map("", &format!(r#"<imagelayer name="I" {attributes}><image source="t.png"/></imagelayer>"#));
    shows(&layer(r#"x="1" y="2""#), ".... .... .125 .347");
    shows(&layer(r#"offsetx="1" offsety="-1" repeatx="1""#), "8347 .... .... ....");
    map("", r#"<imagelayer name="Sketch"><image source="gone.png"/></imagelayer>"#).warns_of(&["no file gone.png"]);
}

#[test]
fn a_tile_object_is_stretched_flipped_turned_and_aligned() {
    let drawn = |attributes: &str| objects("", "", &format!(r#"<object id="1" {attributes}/>"#));
    shows(&drawn(r#"gid="1" x="0" y="4" width="4" height="4""#), "1122 1122 3344 3344");
    shows(&drawn(&format!(r#"gid="{}" x="0" y="2" width="4" height="2""#, 1 | ACROSS)), "2211 4433 .... ....");
    shows(&drawn(r#"gid="1" x="1" y="0" width="4" height="2" rotation="90""#), ".31. .31. .42. .42.");
    shows(&drawn(r#"gid="1" x="4" y="2" width="-4" height="2""#), "2211 4433 .... ....");
    shows(&drawn(r#"gid="1" x="0" y="2" width="2" height="-2""#), ".... .... 34.. 12..");
    assert_eq!(drawn(r#"gid="2" x="0" y="2" opacity="0.5""#).screen()[..2], [3, 3]);
    let centred = TILESET.replace("name=", r#"objectalignment="center" name="#);
    let object = r#"<objectgroup><object id="1" gid="1" x="2" y="2" rotation="180"/></objectgroup>"#;
    shows(&map("", &format!("{centred}{object}")), ".... .43. .21. ....");
}

#[test]
fn a_stretched_tile_objects_collision_shape_is_stretched_with_it() {
    let shape =
        r#"<tile id="0"><objectgroup><object x="0" y="1" width="1" height="1"/></objectgroup></tile></tileset>"#;
    let object =
        r#"<objectgroup><object id="1" type="obstacle" gid="1" x="0" y="4" width="4" height="4"/></objectgroup>"#;
    map("", &format!("{}{object}", TILESET.replace("</tileset>", shape)))
        .passes("expect backdrop at 1, 2 and NEGATE: backdrop at 2, 2 and NEGATE: backdrop at 1, 1");
}

#[test]
fn objects_are_drawn_by_y_unless_the_layer_says_index_and_keep_their_ids() {
    let scenery = r#"<object id="1" gid="1" x="0" y="3"/><object id="2" gid="2" x="1" y="2"/>"#;
    shows(&objects("", "", scenery), ".56. 128. 34.. ....");
    shows(&objects("", r#"draworder="index""#, scenery), ".56. 178. 34.. ....");
    let things = format!("{DOOR}object \"Key\" 2 x 2\ncolour #000001\nend object");
    let instances = r#"<object id="1" type="Key" x="0" y="1"/><object id="2" type="Door" x="1" y="0"/>"#;
    shows(&objects(&things, "", instances), ".##. 11#. 11.. ....");
    shows(&objects(&things, r#"draworder="index""#, instances), ".##. 1##. 11.. ....");
    objects(&things, "", instances).passes("expect id(\"Key\") < id(\"Door\")");
}

#[test]
fn an_instance_is_stretched_with_its_tile_and_takes_a_shapes_size_only_if_it_asks() {
    let stretched = r#"<object id="1" type="Door" gid="1" x="1" y="4" width="3" height="4"/>"#;
    let rectangle = r#"<object id="1" type="Door" x="1" y="0" width="1" height="4"/>"#;
    let door_with = |line: &str| DOOR.replace("value speed", line);
    for door in [DOOR.to_owned(), door_with("hot spot 2, 1")] {
        shows(&objects(&door, "", stretched), ".### .### .### .###");
        shows(&objects(&door, "", rectangle), ".##. .##. .... ....");
        objects(&door, "", rectangle).warns_of(&[]);
    }
    let asking = objects(&door_with("size from map\nhot spot 2, 1"), "", rectangle);
    shows(&asking, ".#.. .#.. .#.. .#..");
    asking.passes("expect width(\"Door\") = 1 and height(\"Door\") = 4");
    objects(&door_with("invisible"), "", rectangle).warns_of(&["`size from map`"]);
    objects(&door_with("invisible\nsize from map"), "", rectangle).warns_of(&[]);

    let scaled_too = r#"<object id="1" type="Door" gid="1" x="0" y="2" width="4" height="4">
        <properties><property name="scale" type="int" value="2"/></properties></object>"#;
    objects(DOOR, "", scaled_too).passes("expect width(\"Door\") = 4");
}

#[test]
fn a_declared_backdrop_takes_its_objects_outline() {
    let triangle = r#"<object id="1" type="Wall" x="0" y="4"><polygon points="0,0 4,0 4,-4"/></object>"#;
    shows(&objects(WALL, "", triangle), "...9 ..99 .999 9999");
    objects(WALL, "", triangle).passes("expect \"Wall\" at 3, 1 and backdrop at 3, 1 and NEGATE: backdrop at 0, 0");
    let ellipse = r#"<object id="1" type="Wall" x="0" y="0" width="4" height="4"><ellipse/></object>"#;
    shows(&objects(WALL, "", ellipse), ".99. 9999 9999 .99.");
    let pictured = "backdrop \"Wall\"\nimage \"t.png\"\nend backdrop";
    shows(&objects(pictured, "", ellipse), ".25. 3478 1256 .47.");
    let turned = r#"<object id="1" type="Wall" x="2" y="0" width="4" height="1" rotation="90"/>"#;
    shows(&objects(WALL, "", turned), ".9.. .9.. .9.. .9..");
    shows(&objects(pictured, "", turned), ".1.. .2.. .5.. .6..");
}

#[test]
fn a_capsule_has_round_ends() {
    objects("", "", r#"<object id="1" type="obstacle" x="0" y="0" width="32" height="16"><capsule/></object>"#).passes(
        "expect NEGATE: backdrop at 1, 1 and backdrop at 8, 0 and backdrop at 0, 8 and NEGATE: backdrop at 30, 14",
    );
}

#[test]
fn an_object_layer_hides_fades_and_tints_its_instances_and_backdrops() {
    let things = format!("{DOOR}{WALL}object \"Art\"\nimage \"w.png\"\nopacity 50\nend object");
    let placed = r#"<object id="1" type="Door" x="0" y="0"/><object id="2" type="Wall" x="2" y="0"/><object id="3" type="Art" x="0" y="2"/>"#;
    let styled = |attributes| objects(&things, attributes, placed).with("w.png", blues(1, &[160]));
    let shades = |attributes| [0, 2, 8].map(|at| styled(attributes).screen()[at]);
    assert_eq!(shades(""), [200, 9, 80]);
    assert_eq!(shades(r#"visible="0""#), [0, 0, 0]);
    styled(r#"visible="0""#).passes("expect \"Wall\" at 2, 0 and NEGATE: \"Door\" is visible");
    assert_eq!(shades(r#"opacity="0.5""#), [100, 5, 40]);
    assert_eq!(shades(r##"tintcolor="#ff0080""##), [100, 4, 40]);
    let in_layer =
        r#"<properties><property name="layer" type="int" value="3"/></properties><object id="1" type="Door"/>"#;
    objects(DOOR, "", in_layer).passes("expect layer(\"Door\") = 3");
}

#[test]
fn a_property_comes_from_the_object_its_template_its_tile_or_its_class() {
    let speed = |value: u8| format!(r#"<properties><property name="speed" type="int" value="{value}"/></properties>"#);
    let project = r#"{"folders": ["."], "propertyTypes": [{"name": "Way", "type": "enum", "values": ["up"]},
        {"name": "Door", "type": "class", "members": [{"name": "speed", "type": "int", "value": 5}]}]}"#;
    let tileset = TILESET.replace("</tileset>", &format!(r#"<tile id="1" type="Door">{}</tile></tileset>"#, speed(6)));
    let cases = [
        (r#"<object id="1" type="Door"/>"#.to_owned(), 5),
        (r#"<object id="1" template="parts/bare.tx" class="Door"/>"#.to_owned(), 5),
        (r#"<object id="1" gid="2"/>"#.to_owned(), 6),
        (r#"<object id="1" template="parts/tile.tx"/>"#.to_owned(), 6),
        (r#"<object id="1" template="parts/door.tj"/>"#.to_owned(), 7),
        (format!(r#"<object id="1" template="parts/door.tj">{}</object>"#, speed(8)), 8),
    ];
    for (object, expected) in cases {
        map(DOOR, &format!("{tileset}<objectgroup>{object}</objectgroup>"))
            .with("game.tiled-project", project)
            .with("t.tsx", &*tileset)
            .with("parts/bare.tx", r#"<template><object width="2" height="2"/></template>"#)
            .with("parts/tile.tx", r#"<template><tileset firstgid="4" source="../t.tsx"/><object gid="5"/></template>"#)
            .with("parts/door.tj", r#"{"type": "template", "object": {"type": "Door", "properties": {"speed": 7}}}"#)
            .passes(&format!("expect speed(\"Door\") = {expected}"));
    }
    objects(DOOR, "", r#"<object id="1" type="Door"/>"#)
        .with("old.tiled-project", r#"{"folders": [], "objectTypesFile": "types.xml"}"#)
        .with("types.xml", r#"<objecttypes><objecttype name="Door"><property name="speed" type="int" default="4"/></objecttype></objecttypes>"#)
        .passes("expect speed(\"Door\") = 4");
}

#[test]
fn every_kind_of_property_loads_and_what_cannot_be_shown_is_named() {
    let door = r#"<object id="1" type="Door"><properties><property name="glow" type="color" value=""/>
        <property name="target" type="object" value="0"/><property name="say">two
lines</property><property name="waves" type="list"><item type="int" value="3"/></property>
        <property name="stats" type="class" propertytype="Stats"><properties/></property></properties></object>
        <object id="2" width="4" height="2"><text wrap="1"></text></object>"#;
    let folder = objects(DOOR, r#"mode="multiply""#, door);
    folder.passes("expect say(\"Door\") = \"two\" + new line + \"lines\"");
    folder.warns_of(&["blend mode \"multiply\"", "`stats`", "`waves`", "the text of object 2"]);
}

#[test]
fn what_is_not_an_orthogonal_map_is_named_for_what_it_is() {
    let files = [
        (r#"{"__header__": {"fileType": "LDtk Project JSON"}, "levels": []}"#, "LDtk"),
        (r#"{"type": "world", "maps": []}"#, "Tiled world"),
        (r#"<map orientation="oblique"/>"#, "it is oblique"),
        (r#"{"orientation": "hexagonal"}"#, "it is hexagonal"),
        (TILESET, "a Tiled tileset, not a map"),
        ("return { version = 1 }", "neither XML nor JSON"),
        ("<map>\n<layer opacity=\"0,5\"/></map>", "in line 2, `opacity` should be a number"),
    ];
    for (file, cause) in files {
        sheet("").with("a.map", file).is_refused_at(4, cause);
    }
    map("", &format!("{}{}", "<group>".repeat(20_000), "</group>".repeat(20_000))).is_refused_at(4, "limit of 100");
}

#[test]
fn a_missing_file_is_named_with_the_file_that_needs_it_and_its_twin_in_other_capitals() {
    let naming = |image: &str| {
        map("", &format!(r#"<tileset firstgid="1" source="t.tsx"/>{}"#, tiles([1, 0, 0, 0])))
            .with("t.tsx", TILESET.replace("t.png", image))
            .with("art/u.png", blues(1, &[1]))
    };
    naming("C:/Users/me/t.png").is_refused_at(4, "t.tsx needs another file: there is no file");
    naming("T.PNG").is_refused_at(4, "there is no file T.PNG, but there is t.png");
    naming("Art/u.png").is_refused_at(4, "but there is art");
    map("", r#"<objectgroup><object template="gone.tx"/></objectgroup>"#).is_refused_at(4, "a.map needs another file");
}

#[test]
fn no_number_in_a_map_makes_it_panic() {
    let whole = xml(
        r#"infinite="1""#,
        r#"<tileset firstgid="1" tilewidth="2" tileheight="2" margin="0" spacing="0"><tileoffset x="1" y="1"/><image source="t.png"/>
        <tile id="0"><objectgroup><object x="0" y="0" width="1" height="1" rotation="9"/></objectgroup>
        <animation><frame tileid="1" duration="9"/></animation></tile><tile id="1" x="1" y="1" width="1" height="1"><image source="t.png"/></tile></tileset>
        <layer x="1" offsetx="1" opacity="1" parallaxx="1"><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk></data></layer>
        <imagelayer offsetx="1" parallaxx="1" repeatx="1"><image source="t.png"/></imagelayer>
        <objectgroup offsety="1"><object id="1" gid="1" x="1" y="1" width="3" height="3" rotation="9"/>
        <object type="Door" gid="2" x="1" width="3" height="3"/><object type="Wall" x="1" width="3" height="3" rotation="9"/>
        <object type="obstacle" y="1" width="3" height="3"><capsule/></object></objectgroup>"#,
    );
    let pieces: Vec<_> = whole.split('"').collect();
    let things = format!("{DOOR}backdrop \"Wall\"\nimage \"t.png\"\nend backdrop");
    for at in (0..pieces.len()).filter(|&at| pieces[at].parse::<u8>().is_ok()) {
        for extreme in ["0", "-1", "0.001", "2147483647", "-2147483648", "1e300", "nan"] {
            let mut pieces = pieces.clone();
            pieces[at] = extreme;
            sheet(&things).with("a.map", pieces.join("\"")).loads_or_is_refused_at(4);
        }
    }
}
