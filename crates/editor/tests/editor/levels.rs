//! Tiles, layers and selections in the Levels view.

use crate::window::{SHEET_PATH, Window, host_with};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use fastloop_assets::Pixels;
use fastloop_document::gestures::canvas::png_of;
use fastloop_program::{LevelId, Size};

const THINGS: &str = r#"screen 320 x 240

object "Coin" 16 x 16
end object

object "Bat" 16 x 16
    value path across = 64
    value path down = 0
    value path points = ""
end object

backdrop "Spikes" 16 x 16
    scenery
end backdrop
"#;
const TILESET: &str = "\ntileset \"Cave\"\n    image \"cave.png\"\n    cell 16 x 16\n    terrain g \"Grass\"\n        piece 6\nend tileset\n";

fn grey(width: i32, height: i32) -> Vec<u8> {
    png_of(&Pixels::from_fn(Size::new(width, height), |_, _| 0xff80_8080))
}

fn level_with(tileset: &str, lines: &[&str]) -> Window {
    let lines = String::from_iter(lines.iter().map(|line| format!("    {line}\n")));
    let host = host_with(&format!("{THINGS}{tileset}\nlevel \"One\"\n{lines}end level\n"));
    host.put("/games/mine/cave.png", grey(64, 64));
    host.put("/downloads/far_hills.png", grey(160, 120));
    let mut window = Window::open(host, SHEET_PATH).for_editing();
    window.click("Levels");
    window
}

impl Window {
    /// The lines of the first block that starts so, without its own two.
    #[track_caller]
    fn block_is(&self, head: &str, lines: &[&str]) {
        let block = self.text().lines().skip_while(|line| !line.starts_with(head)).skip(1);
        assert_eq!(Vec::from_iter(block.map_while(|line| line.strip_prefix("    "))), lines, "{}", self.text());
        assert_eq!(self.editor().project().compiled().diagnostics, []);
    }

    fn cell(&self, (column, row): (u8, u8)) -> Pos2 {
        self.in_level((f32::from(column) * 16.0 + 8.0, f32::from(row) * 16.0 + 8.0))
    }

    fn stroke(&mut self, from: (u8, u8), to: (u8, u8)) {
        self.drag(self.cell(from), self.cell(to));
    }

    fn drag_with(&mut self, button: PointerButton, modifiers: Modifiers, from: Pos2, to: Pos2) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.harness.event(Event::ModifiersChanged(modifiers));
        for event in [Event::PointerMoved(from), press(from, true), Event::PointerMoved(to), press(to, false)] {
            self.harness.event(event);
            self.harness.step();
        }
        self.send(Event::ModifiersChanged(Modifiers::NONE));
    }

    /// In a tileset of 4 x 4.
    fn mark_tiles(&mut self, first: u8, last: u8) {
        let picture = self.harness.get_by_label("Tiles of the tileset").rect();
        let middle = |number: u8| vec2(f32::from((number - 1) % 4) + 0.5, f32::from((number - 1) / 4) + 0.5);
        let [from, to] = [first, last].map(|number| picture.min + middle(number) * picture.size() / 4.0);
        self.drag(from, to);
    }

    fn middle_of(&self, label: &str) -> Pos2 {
        self.harness.get_by_label(label).rect().center()
    }

    pub fn click_all(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.click(label));
    }
}

#[test]
fn a_tileset_is_made_of_a_picture_and_its_tiles_are_given_kinds_and_masks() {
    let mut window = level_with("", &[]);
    window.click_all(&["Tiles", "New tileset"]);
    window.fill("Path", "/games/mine/cave.png");
    window.click("32 × 32");
    window.block_is("tileset \"Cave\"", &["image \"cave.png\"", "cell 32 x 32"]);
    window.click("16 × 16");
    window.mark_tiles(1, 4);
    window.click("Platform");
    window.mark_tiles(2, 2);
    window.click_all(&["Obstacle", "Slope up"]);
    window.mark_tiles(5, 5);
    window.click_all(&["Backdrop that it counts as", "Spikes"]);
    let corner = window.middle_of("Mask corner 1");
    window.drag(corner, corner + vec2(0.0, 64.0));
    let spikes = "tile 5 counts as \"Spikes\" mask polygon 0,8 16,0 16,16 0,16";
    let tiles = ["tile 1 platform", "tile 3 to 4 platform", "tile 2 mask slope up", spikes];
    window.block_is("tileset", &[&["image \"cave.png\"", "cell 16 x 16"][..], &tiles[..]].concat());
}

#[test]
fn a_terrain_is_made_of_a_block_of_tiles_and_goes_with_all_that_is_painted_of_it() {
    let mut window = level_with(TILESET, &[]);
    window.click("Tiles");
    window.mark_tiles(1, 7);
    window.click("Make a terrain");
    window.stroke((1, 0), (2, 0));
    window.block_is("level", &["size 320 x 240", "tiles \"Cave\"", "| .  a  a|"]);
    window.click("Set up");
    window.mark_tiles(16, 16);
    window.click_all(&["Piece for corners top left", "It joins the chosen tiles"]);
    for line in ["terrain a \"Terrain\" joins 16", "piece 3 edges top right", "piece 6", "piece 16 corners top left"] {
        window.has_line(line);
    }
    window.click("Delete terrain");
    window.block_is("level", &["size 320 x 240", "tiles \"Cave\"", "| .  .  .|"]);
    assert!(window.text().contains(TILESET), "{}", window.text());
    window.click_all(&["Delete tileset", "Delete"]);
    window.block_is("level", &["size 320 x 240"]);
}

#[test]
fn tiles_are_painted_filled_picked_and_rubbed_out_each_as_one_step() {
    let mut window = level_with(TILESET, &[]);
    let rows_are = |window: &Window, rows: &[&str]| {
        window.block_is("level", &[&["size 320 x 240", "tiles \"Cave\""][..], rows].concat());
    };
    window.click("Tiles");
    window.mark_tiles(12, 12);
    window.click("Rectangle");
    window.stroke((0, 1), (3, 2));
    rows_are(&window, &["||", "|12 12 12 12|", "|12 12 12 12|"]);
    window.click("Rubber");
    window.stroke((1, 0), (1, 4));
    window.click_all(&["Terrain Grass", "Fill"]);
    window.stroke((3, 2), (3, 2));
    rows_are(&window, &["||", "|12  .  g  g|", "|12  .  g  g|"]);
    window.click("Picker");
    window.stroke((0, 1), (2, 1));
    window.press(Key::X);
    window.stroke((1, 0), (1, 0));
    rows_are(&window, &["| g  . 12x|", "|12  .  g  g|", "|12  .  g  g|"]);
    window.command(Key::Z);
    window.command(Key::Z);
    rows_are(&window, &["||", "|12  . 12 12|", "|12  . 12 12|"]);
}

#[test]
fn a_stroke_reaches_the_text_when_it_ends_and_escape_takes_it_back() {
    let mut window = level_with(TILESET, &[]);
    window.click_all(&["Tiles", "Terrain Grass"]);
    let revision = window.editor().project().revision();
    window.send(Event::PointerMoved(window.cell((1, 1))));
    window.harness.drag_at(window.cell((1, 1)));
    window.send(Event::PointerMoved(window.cell((9, 9))));
    window.press(Key::Escape);
    window.harness.drop_at(window.cell((9, 9)));
    window.settle();
    assert_eq!(window.editor().project().revision(), revision);
    window.stroke((0, 0), (0, 0));
    window.block_is("level", &["size 320 x 240", "tiles \"Cave\"", "| g|"]);
}

#[test]
fn painted_things_and_tiles_keep_their_rows_apart() {
    let mut window = level_with(TILESET, &["size 320 x 240", "tiles \"Cave\"", "| 1|"]);
    window.click_all(&["Coin", "Paint"]);
    window.stroke((1, 0), (2, 0));
    window.block_is("level", &["size 320 x 240", "grid 16 x 16", "key C \"Coin\"", "|.CC|", "tiles \"Cave\"", "| 1|"]);
}

#[test]
fn blank_tiles_in_a_stamp_are_not_painted_as_unseen_walls() {
    let mut window = level_with(TILESET, &[]);
    window
        .host
        .put("/games/mine/cave.png", png_of(&Pixels::from_fn(Size::new(64, 64), |x, _| if x < 20 { !0 } else { 0 })));
    window.click("Tiles");
    window.mark_tiles(1, 3);
    window.stroke((1, 0), (1, 0));
    window.block_is("level", &["size 320 x 240", "tiles \"Cave\"", "| 1  2|"]);
}

#[test]
fn after_a_background_and_tiles_a_thing_is_placed_in_the_main_layer_and_a_tall_one_is_painted_standing() {
    let mut window = level_with(&format!("{TILESET}object \"Hero\" 16 x 20\nend object\n"), &["size 320 x 240"]);
    window.click_all(&["Tiles", "Terrain Grass", "Background"]);
    window.fill("Path", "/downloads/far_hills.png");
    window.press(Key::B);
    window.stroke((0, 0), (0, 0));
    window.click_all(&["Things", "Hero"]);
    window.stroke((2, 2), (2, 2));
    window.click("Paint");
    window.stroke((1, 0), (1, 0));
    let painted = ["size 320 x 240", "grid 16 x 16", "key H \"Hero\" offset 0, -4", "|.H|"];
    let rest = ["tiles \"Cave\"", "| g|", "place \"Hero\" at 32, 28", "layer -1 \"Far hills\" parallax 0.1, 0"];
    let picture = "    picture \"art/far_hills.png\" at 0, 0 size 320 x 240 repeat across";
    window.block_is("level", &[&painted[..], &rest[..], &[picture][..]].concat());
}

#[test]
fn layers_are_added_ordered_and_removed_and_a_locked_one_is_left_alone() {
    let mut window = level_with("", &["place \"Coin\" at 0, 0"]);
    window.click("Background");
    window.fill("Path", "/downloads/far_hills.png");
    window.fill("Parallax across", "0.25");
    window.click_all(&["Layer Main", "New layer", "Spikes"]);
    window.stroke((0, 0), (0, 0));
    window.click_all(&["Select", "Lock Layer 1"]);
    window.stroke((0, 0), (2, 0));
    window.click("Move layer back");
    let picture = "    picture \"art/far_hills.png\" at 0, 0 size 320 x 240 repeat across";
    let hills = ["place \"Coin\" at 32, 0", "layer -2 \"Far hills\" parallax 0.25, 0", picture];
    window.block_is("level", &[&hills[..], &["layer -1 \"Layer 1\"", "    place \"Spikes\" at 0, 0"][..]].concat());
    window.click("Delete layer");
    window.block_is("level", &hills);
}

#[test]
fn many_things_are_selected_moved_copied_and_deleted_together() {
    let mut window =
        level_with("", &["place \"Coin\" at 32, 32", "place \"Coin\" at 64, 32", "place \"Spikes\" at 160, 96"]);
    window.stroke((1, 1), (5, 3));
    window.drag_with(PointerButton::Primary, Modifiers::SHIFT, window.cell((10, 6)), window.cell((10, 6)));
    window.expect("3 things");
    window.stroke((2, 2), (2, 3));
    let moved = ["place \"Coin\" at 32, 48", "place \"Coin\" at 64, 48", "place \"Spikes\" at 160, 112"];
    window.block_is("level", &moved);
    window.drag_with(PointerButton::Primary, Modifiers::SHIFT, window.cell((10, 7)), window.cell((10, 7)));
    window.send(Event::Copy);
    window.send(Event::PointerMoved(window.cell((3, 10))));
    window.send(Event::Paste(String::new()));
    window.command(Key::D);
    let copies = [32, 64, 80, 112].map(|x| format!("place \"Coin\" at {x}, 160"));
    window.block_is("level", &[&moved[..], &copies.each_ref().map(String::as_str)[..]].concat());
    window.drag_with(PointerButton::Secondary, Modifiers::NONE, window.cell((2, 3)), window.cell((2, 3)));
    window.click("Select all like it");
    window.press(Key::Delete);
    window.block_is("level", &moved[2..]);
}

#[test]
fn a_box_can_take_tiles_and_painted_cells_along() {
    let lines = ["size 320 x 240", "grid 16 x 16", "key c \"Coin\"", "|.c|", "tiles \"Cave\"", "||", "| 1  2  3|"];
    let mut window = level_with(TILESET, &lines);
    window.click("A box selects tiles too");
    window.stroke((2, 2), (1, 0));
    window.stroke((2, 1), (4, 1));
    window.block_is("level", &[&lines[..3], &["|...c|", "tiles \"Cave\"", "||", "| 1  .  .  2  3|"][..]].concat());
}

#[test]
fn a_thing_is_scaled_and_turned_by_its_handles_about_its_middle() {
    let mut window = level_with("", &["place \"Coin\" at 96, 96"]);
    window.stroke((6, 6), (6, 6));
    window.drag(window.in_level((112.0, 112.0)), window.in_level((128.0, 128.0)));
    window.block_is("level", &["place \"Coin\" at 96, 96 with scale = 2"]);
    window.drag(window.in_level((112.0, 96.0)) - vec2(0.0, 20.0), window.in_level((160.0, 112.0)));
    window.block_is("level", &["place \"Coin\" at 128, 96 with scale = 2, angle = 90"]);
    window.fill("Placed angle", "0");
    window.press(Key::X);
    window.block_is("level", &["place \"Coin\" at 128, 96 with scale = 2, X flip = 1"]);
}

#[test]
fn the_points_of_a_path_are_dragged_added_and_removed() {
    let mut window = level_with("", &["place \"Bat\" at 32, 32"]);
    window.stroke((2, 2), (2, 2));
    window.drag(window.middle_of("Path point 1"), window.cell((8, 4)));
    window.block_is("level", &["place \"Bat\" at 32, 32 with path across = 96, path down = 32"]);
    window.drag(window.middle_of("New Path point 2"), window.cell((8, 8)));
    window.block_is("level", &["place \"Bat\" at 32, 32 with path points = \"96,32 96,96\""]);
    window.drag_with(PointerButton::Secondary, Modifiers::NONE, window.cell((8, 4)), window.cell((8, 4)));
    window.block_is("level", &["place \"Bat\" at 32, 32 with path points = \"96,96\""]);
}

#[test]
fn a_level_grows_at_its_top_and_all_in_it_keeps_its_place_on_the_ground() {
    let mut window = level_with(TILESET, &["place \"Coin\" at 32, 32", "tiles \"Cave\"", "| 1|", "size 320 x 240"]);
    let edge = window.middle_of("Top edge");
    window.drag(edge, edge + (window.cell((0, 0)) - window.cell((0, 1))));
    window.block_is("level", &["place \"Coin\" at 32, 48", "tiles \"Cave\"", "||", "| 1|", "size 320 x 256"]);
    window.expect("Screen");
}

#[test]
fn levels_are_duplicated_and_reordered() {
    let mut window = level_with("", &["place \"Coin\" at 32, 32"]);
    window.click_all(&["Level options", "Duplicate level", "Level options", "Move earlier"]);
    let levels = &window.editor().project().program().unwrap().levels;
    assert_eq!(Vec::from_iter(levels.iter().map(|level| level.name.as_str())), ["One 2", "One"]);
    assert_eq!(levels[LevelId::FIRST].instances, levels[LevelId::new(1)].instances);
}

#[test]
fn a_level_from_tiled_says_so_and_says_why_if_it_cannot_be_opened_there() {
    let mut window = level_with("", &["map \"one.tmj\""]);
    let map =
        r#"{"orientation": "orthogonal", "width": 20, "height": 15, "tilewidth": 16, "tileheight": 16, "layers": []}"#;
    window.host.put("/games/mine/one.tmj", map);
    window.settle();
    window.expect("Made in Tiled");
    window.click("Open in Tiled");
    window.expect("/games/mine/one.tmj");
}

#[test]
fn a_level_moves_past_several_in_one_step_that_undo_names() {
    let mut window = level_with("", &[]);
    window.click_all(&["Level options", "Duplicate level", "Level options", "Duplicate level"]);
    assert_eq!(window.editor().project().next_steps()[0].as_deref(), Some("adding level \"One 3\""));
    window.click("Level options");
    window.harness.get_by_label_contains("Move to").click();
    window.settle();
    window.click("Before One");
    assert_eq!(window.editor().project().next_steps()[0].as_deref(), Some("moving level \"One 3\""));
    assert!(
        window
            .text()
            .ends_with("level \"One 3\"\nend level\n\nlevel \"One\"\nend level\n\nlevel \"One 2\"\nend level\n")
    );
}

#[test]
fn locks_hold_in_every_level_and_the_next_start_has_them_and_the_open_level() {
    let mut window = level_with("", &["layer -1 \"Sea\""]);
    window.click_all(&["Lock Sea", "Hide Main", "Level options", "Duplicate level"]);
    window.expect("Unlock Sea");
    window.command(Key::S);
    let mut window = Window::open(window.kill(), SHEET_PATH).for_editing();
    window.click("Levels");
    assert!(window.shows("Unlock Sea") && window.shows("Show Main"));
    window.click_all(&["Level options", "Move earlier"]);
    assert_eq!(window.editor().project().program().unwrap().levels[LevelId::FIRST].name, "One 2");
}

#[test]
fn in_a_tall_level_a_background_with_no_seam_drifts_both_ways() {
    let mut window = level_with("", &["size 640 x 480"]);
    window.host.put("/downloads/sky.png", png_of(&Pixels::from_fn(Size::new(160, 120), |_, y| 0xff00_0000 + y as u32)));
    for name in ["sky", "far_hills"] {
        window.click("Background");
        window.fill("Path", &format!("/downloads/{name}.png"));
    }
    window.has_line("picture \"art/sky.png\" at 0, 0 size 320 x 240 repeat across");
    window.has_line("layer -1 \"Far hills\" parallax 0.3");
    window.has_line("picture \"art/far_hills.png\" at 0, 0 repeat across repeat down");
}

#[test]
fn a_terrain_becomes_a_floor_with_a_solid_edge() {
    let mut window = level_with(&TILESET.replace("piece 6", "piece 6\n        piece 2 edges top"), &[]);
    window.click_all(&["Tiles", "Set up", "Not solid"]);
    window.has_line("tile 2 scenery");
    window.click("Solid edge");
    window.has_line("tile 6 scenery");
    assert!(!window.text().contains("tile 2"));
}

#[test]
fn selected_tiles_have_a_panel_of_their_own() {
    let mut window = level_with(TILESET, &["size 320 x 240", "tiles \"Cave\"", "||", "| .  1  2|"]);
    window.click_all(&["Select", "A box selects tiles too"]);
    window.stroke((4, 3), (0, 0));
    window.expect("cells of tiles");
    window.click("Remove");
    assert!(!window.text().contains("1  2"));
}

#[test]
fn a_files_uses_are_named_by_their_levels_and_lead_there() {
    let mut window = level_with("", &["picture \"cave.png\" at 0, 0"]);
    window.click_all(&["Assets", "picture \"cave.png\" at 0, 0"]);
    window.expect("Level picture");
}

#[test]
fn a_click_that_comes_with_a_dialogs_enter_is_for_the_window_behind() {
    let mut window = level_with("", &[]);
    let pos = window.harness.get_by_label("Game").rect().center();
    window.click("New level");
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    let enter = |pressed| crate::window::key_event(Key::Enter, pressed, Modifiers::NONE);
    let typed = [Event::Text("Two".into()), enter(true), enter(false)];
    window.harness.input_mut().events.extend(typed.into_iter().chain([
        Event::PointerMoved(pos),
        button(true),
        button(false),
    ]));
    window.harness.run_steps(8);
    window.has_line("level \"Two\"");
    window.expect("Game title");
}

#[test]
fn the_layers_fit_their_panel_with_the_game_beside_them() {
    let mut window = level_with("", &["place \"Coin\" at 0, 0"]);
    window.harness.set_size(vec2(1280.0, 720.0));
    window.press(Key::F5);
    let level = window.harness.get_by_label("Level picture").rect();
    assert!(level.width() > 560.0 && level.left() >= window.harness.get_by_label("Hide Main").rect().right());
}

#[test]
fn playing_from_a_place_beyond_the_first_screen_brings_it_into_view() {
    let mut window = level_with("", &["size 960 x 240", "place \"Coin\" at 16, 16"]);
    window.click("Play from here");
    window.click_at(window.middle_of("Level picture"));
    assert!((470..490).contains(&window.x()), "{}", window.x());
    assert_eq!(window.debugger().world().view().x, window.x() - 160);
}

#[test]
fn a_run_that_began_in_a_later_level_says_so_and_offers_the_beginning() {
    let level = |name| format!("level \"{name}\"\nplace \"Hero\" at 0, 0\nend level\n");
    let mut window =
        Window::running(&format!("object \"Hero\" 8 x 8\nend object\n{}{}", level("Title"), level("Cave")));
    assert!(!window.shows("Restart goes back"));
    window.click("Debug");
    window.harness.get_by_label_contains("Start in level").click();
    window.settle();
    window.click_all(&["Cave", "Restart"]);
    window.expect("Restart goes back to Cave.");
    window.click("Play from the beginning");
    assert!(!window.shows("Restart goes back"));
    assert_eq!(window.debugger().world().level(), fastloop_program::LevelId::FIRST);
}
