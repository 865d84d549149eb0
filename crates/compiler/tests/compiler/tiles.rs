//! Tilesets, terrains, layers and pictures, by the backdrops that they come to.

use crate::GAME;
use fastloop_compiler::{Compiled, Compiler};
use fastloop_host::InMemory;
use fastloop_program::{Backdrop, BackdropKind, Column, LevelId, Point, Program, Rect, Value};
use fastloop_syntax::DiagnosticCode::{self, *};
use std::path::Path;

const NINE: &str = "terrain g \"Grass\"
    piece 1 edges top left\npiece 2 edges top\npiece 3 edges top right
    piece 5 edges left\npiece 6\npiece 7 edges right
    piece 9 edges bottom left\npiece 10 edges bottom\npiece 11 edges bottom right";

/// Sixteen tiles of 4 x 4. A pixel's red is its tile's number, and its green and blue its place in the tile.
fn sixteen_tiles() -> Vec<u8> {
    let pixel = |x: u32, y: u32| image::Rgba([(y / 4 * 4 + x / 4 + 1) as u8, (x % 4) as u8, (y % 4) as u8, 255]);
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_fn(16, 16, pixel).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn sheet(tileset: &str, level: &str) -> String {
    format!(
        "screen 40 x 40\nobject \"Hero\" 2 x 2\nend object\nbackdrop \"Spikes\" 4 x 4\nscenery\nend backdrop
        backdrop \"Wall\" 4 x 4\nend backdrop
        tileset \"Set\"\nimage \"tiles.png\"\ncell 4 x 4\n{tileset}\nend tileset\nlevel \"L\"\n{level}\nend level"
    )
}

fn compiled(sheet: &str) -> Compiled {
    let files = InMemory::default().with(GAME, sheet).with("tiles.png", sixteen_tiles());
    Compiler::default().compile(Path::new(GAME), &files).unwrap()
}

fn program(sheet: &str) -> Program {
    let game = compiled(sheet);
    assert_eq!(game.diagnostics, []);
    Program::clone(&game.program.unwrap())
}

fn backdrop_at(program: &Program, x: i32, y: i32) -> (&Backdrop, Point) {
    let mut placed = program.levels[LevelId::FIRST].backdrops.iter();
    let placed = placed.rfind(|it| it.rect().meets(Rect::pixel(Point::new(x, y)))).expect("something is there");
    (&program.backdrops[placed.backdrop], Point::new(x - placed.x, y - placed.y))
}

/// The tile that shows at a pixel, and which pixel of it.
fn shown(program: &Program, x: i32, y: i32) -> [u8; 3] {
    let (backdrop, at) = backdrop_at(program, x, y);
    let look = backdrop.picture();
    let [_, rest @ ..] = look.pixel(at.x % look.width, at.y % look.height).to_be_bytes();
    rest
}

fn quarters(program: &Program, column: i32, row: i32) -> [u8; 4] {
    [(0, 0), (3, 0), (0, 3), (3, 3)].map(|(x, y)| shown(program, column * 4 + x, row * 4 + y)[0])
}

#[test]
fn tiles_are_numbered_row_by_row_and_can_be_mirrored_and_turned() {
    let game = program(&sheet("", "tiles \"Set\"\n|. 6 6x|\n||\n|16y 16r|"));
    assert_eq!([shown(&game, 4, 0), shown(&game, 8, 0)], [[6, 0, 0], [6, 3, 0]]);
    assert_eq!([shown(&game, 0, 8), shown(&game, 7, 8)], [[16, 0, 3], [16, 0, 0]]);
    assert_eq!(<(i32, i32)>::from(game.levels[LevelId::FIRST].size), (12, 12));
}

#[test]
fn a_margin_and_a_spacing_are_passed_over_and_a_size_stretches_each_tile() {
    let text = sheet("cell 2 x 2 margin 1 spacing 2", "tiles \"Set\"\n|6|");
    let game = program(&text.replace("tileset \"Set\"", "tileset \"Set\" 6 x 6"));
    assert_eq!([shown(&game, 0, 0), shown(&game, 5, 5)], [[6, 1, 1], [6, 2, 2]]);
}

#[test]
fn each_tile_has_its_kind_and_its_mask_and_a_later_line_amends_an_earlier() {
    let rules = "tile 2 to 3 platform\ntile 3 mask slope up\ntile 4 counts as \"Spikes\"";
    let game = program(&sheet(rules, "tiles \"Set\"\n|1 2 3 3x 4|"));
    let tile = |column: i32| backdrop_at(&game, column * 4, 0).0;
    use BackdropKind::*;
    assert_eq!([0, 1, 2, 4].map(|column| tile(column).kind), [Obstacle, Platform, Platform, Scenery]);
    assert_eq!(game.backdrops[tile(4).counts_as.unwrap()].name, "Spikes");
    let top_corners = |column| [0, 3].map(|x| tile(column).look.pixel(x, 1) != 0);
    assert_eq!([1, 2, 3].map(top_corners), [[true, true], [false, true], [true, false]]);
}

#[test]
fn a_terrain_picks_its_edges_and_makes_what_it_lacks_from_quarters() {
    let rows = "|.|\n|. g g g . g . g g g|\n|. g g g|\n|. g g g|";
    let game = program(&sheet(NINE, &format!("size 80 x 80\ntiles \"Set\"\n{rows}")));
    let block = [1, 2, 3].map(|row| [1, 2, 3].map(|column| quarters(&game, column, row)[3]));
    assert_eq!(block, [[1, 2, 3], [5, 6, 7], [9, 10, 11]]);
    assert_eq!(quarters(&game, 5, 1), [1, 3, 9, 11]);
    assert_eq!(quarters(&game, 8, 1), [2, 2, 10, 10]);
}

#[test]
fn a_terrain_has_inner_corners_and_no_edge_at_the_rim_of_the_level_or_at_a_tile_that_it_joins() {
    let terrain = NINE.replace("\"Grass\"", "\"Grass\" joins 15") + "\npiece 4 corners top left";
    let game = program(&sheet(&terrain, "size 24 x 8\ntiles \"Set\"\n|. g g 15 g 16|\n|g g g g g g|"));
    assert_eq!([0, 1, 2].map(|column| quarters(&game, column, 1)), [[2; 4], [4; 4], [6; 4]]);
    assert_eq!([2, 4].map(|column| quarters(&game, column, 0)), [[6; 4], [7; 4]]);
}

#[test]
fn pieces_for_one_place_are_scattered() {
    let game = program(&sheet("terrain g \"G\"\npiece 1\npiece 2", "tiles \"Set\"\n|g g g g g g g g g g g g|"));
    let tiles = Vec::from_iter((0..12).map(|column| quarters(&game, column, 0)[0]));
    assert!(tiles.contains(&1) && tiles.contains(&2), "{tiles:?}");
}

#[test]
fn a_layer_gives_its_number_parallax_and_opacity_to_all_in_it() {
    let level = "place \"Wall\" at 0, 0\nlayer -2 \"Far\" opacity 50 parallax 0.5, 1
        place \"Wall\" at 8, 0\nplace \"Hero\" at 0, 0\nlayer 1 \"Near\" scenery\ntiles \"Set\"\n|. 1|";
    let game = program(&sheet("", level));
    let facts = |x| {
        let Backdrop { kind, plane, .. } = backdrop_at(&game, x, 0).0;
        (*kind == BackdropKind::Obstacle, plane.layer, plane.opacity, plane.parallax.0)
    };
    assert_eq!([0, 8, 4].map(facts), [(true, 0, 100, 1.0), (false, -2, 50, 0.5), (false, 1, 100, 1.0)]);
    let level = &game.levels[LevelId::FIRST];
    assert_eq!(level.settings, [[(Column::LAYER, Value::Whole(-2)), (Column::OPACITY, Value::Whole(50))]]);
    assert_eq!([level.parallax_of(-2), level.parallax_of(1)], [Some((0.5, 1.0)), None]);
}

#[test]
fn a_picture_is_stretched_and_repeats_in_step_with_its_place_as_far_as_the_view_goes() {
    let level = "size 400 x 40\nlayer -1 \"Sky\" parallax 2\npicture \"tiles.png\" at 5, 0 size 32 x 32 repeat across";
    let game = program(&sheet("", level));
    assert_eq!([5, 4, 5 + 32 * 24].map(|x| shown(&game, x, 31)), [[13, 0, 3], [16, 3, 3], [13, 0, 3]]);
}

#[test]
fn each_mistake_has_its_own_message_at_its_own_place() {
    let cases: [(&str, &str, DiagnosticCode, &str); 11] = [
        ("", "tiles \"Sett\"\n|1|", UnknownName, "\"Sett\""),
        ("", "tiles \"Set\"\n|1 q q|", MissingKey, "q"),
        ("", "tiles \"Set\"\n|1 1,2|", InvalidKey, "1,2"),
        ("", "tiles \"Set\"\n|17|", OutOfRange, "17"),
        ("", "layer 1 \"A\"\nlayer 1 \"B\"", DeclaredTwice, "layer 1 \"B\""),
        ("", "layer 1", MisplacedLine, "layer 1"),
        ("piece 1", "", MisplacedLine, "piece 1"),
        ("terrain 1 \"A\"", "", InvalidKey, "terrain 1 \"A\""),
        ("tile 1 counts as \"Hero\"", "", WrongKind, "\"Hero\""),
        ("cell 17 x 4", "", WrongSize, "cell 17 x 4"),
        ("terrain a \"A\"\npiece 1 corners top bottom", "", MalformedDeclaration, "piece 1 corners top bottom"),
    ];
    for (tileset, level, code, place) in cases {
        let game = compiled(&sheet(tileset, level));
        let found = Vec::from_iter(game.diagnostics.iter().map(|it| (it.code, game.sources.text(it.span).str)));
        assert_eq!(found, [(code, place)]);
    }
}

#[test]
fn without_its_picture_a_tileset_is_still_ground_to_stand_on() {
    let files = InMemory::default().with(GAME, sheet("", "tiles \"Set\"\n|7|\nmap \"gone.tmx\""));
    let mut compiler = Compiler::default();
    compiler.forgives_files = true;
    let game = compiler.compile(Path::new(GAME), &files).unwrap();
    assert_eq!(Vec::from_iter(game.diagnostics.iter().map(|it| it.code)), [UnreadableFile; 2]);
    assert_eq!(backdrop_at(&game.program.unwrap(), 0, 0).0.kind, BackdropKind::Obstacle);
}
