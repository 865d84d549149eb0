//! Formatting, renaming and completing the lines of tilesets and layers.

use crate::{files, game, with_cursor};
use fastloop_analysis::{Analysis, Workspace};
use fastloop_host::InMemory;
use fastloop_syntax::FileId;
use std::path::Path;
use std::sync::Arc;

const TIDY: &str = r#"tileset "Rocks"
    image "rocks.png"
    cell 16 x 16 spacing 1
    tile 2 to 3 platform mask polygon 0,8 16,8 16,16
    terrain G "Grass" joins 7, 8
        piece 1 edges top corners bottom left, bottom right
end tileset

level "Hill"
    size 64 x 64
    layer -1 "Far" parallax 0.5, 0
        picture "sky.png" at 0, -8 repeat across
        // The ridge
        tiles "Rocks"
        | .  G 12x|
end level
"#;

#[test]
fn pieces_stand_in_from_their_terrain_and_lines_from_their_layer() {
    let untidy = TIDY.replace("    ", "").replace("16 x 16", "16x16").replace("edges top", "EDGES  Top");
    let files = InMemory::default().with("game.sheet", untidy);
    assert_eq!(Workspace::new(&files).format(Path::new("game.sheet")).unwrap().as_deref(), Some(TIDY));
}

#[test]
fn a_tileset_is_renamed_where_its_tiles_are_used() {
    let (game, files) = (Arc::new(game(TIDY)), files(TIDY));
    let (_, symbol) = Analysis::of(&game).symbol_at(FileId::MAIN, TIDY.rfind("Rocks").unwrap()).unwrap();
    let rename = Workspace::new(&files).rename(&game, symbol, "Cliffs").unwrap();
    assert!(rename.files[0].edited().starts_with(&TIDY.replace("Rocks", "Cliffs")));
}

#[test]
fn tilesets_kinds_masks_and_backdrops_are_offered() {
    let cases = [
        ("tiles \"R‸", "\"Rocks\""),
        ("tile 2 pl‸", "platform"),
        ("tile 3 counts as \"W‸", "\"Wall\""),
        ("tile 3 mask pi‸", "pixels"),
        ("piece 3 edges bo‸", "bottom"),
        ("layer 1 \"Near\" pa‸", "parallax"),
    ];
    for (typed, best) in cases {
        let (game, cursor) = with_cursor(&format!("{TIDY}{typed}"));
        assert_eq!(Analysis::of(&game).complete(FileId::MAIN, cursor)[0].text, best, "{typed}");
    }
}
