//! Choosing, cutting, marking and painting pictures, and the list of a game's files.

use crate::window::{SHEET_PATH, Window, host_with};
use egui::{Key, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use fastloop_assets::Pixels;
use fastloop_document::gestures::canvas::png_of;
use fastloop_editor::Start;
use fastloop_program::Size;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const HERO: &str = "object \"Hero\"\n    animation \"Run\" from \"run.png\"\n    mask 8 x 14 at 4, 2\n    hot spot 8, 16\nend object\n";

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Err("the editor reads files through its host".into())
    }
}

/// Cells of 16 x 16, each with a figure of 8 x 14 in a shade of its own.
fn sheet_of(columns: i32, rows: i32) -> Vec<u8> {
    png_of(&Pixels::from_fn(Size::new(16 * columns, 16 * rows), |x, y| {
        let is_inside = (4..12).contains(&(x % 16)) && y % 16 >= 2;
        if is_inside { 0xff00_0100 + (y / 16 * columns + x / 16) as u32 } else { 0 }
    }))
}

fn designing(sheet: &str) -> Window {
    let host = host_with(sheet);
    host.put("/games/mine/run.png", sheet_of(3, 1));
    host.put("/home/Downloads/knight.png", sheet_of(4, 2));
    let mut window = Window::open(host, SHEET_PATH).for_editing();
    window.click("Objects");
    window
}

impl Window {
    fn drop_file(&mut self, path: &str) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.into())));
        self.settle();
    }

    /// Where that place of a picture of 16 x 16 is, which is shown 24 times as large.
    fn on_stage(&self, x: f32, y: f32) -> Pos2 {
        self.harness.get_by_label("Sprite picture").rect().center() + vec2(x - 8.0, y - 8.0) * 24.0
    }

    fn on_sheet(&self, column: f32, row: f32) -> Pos2 {
        let sheet = self.harness.get_by_label("Sprite sheet").rect();
        sheet.min + vec2(column + 0.5, row + 0.5) * sheet.width() / 4.0
    }

    #[track_caller]
    fn has_lines(&self, lines: &str) {
        assert!(self.text().contains(lines), "{}", self.text());
        assert_eq!(self.editor().project().compiled().diagnostics, []);
    }
}

#[test]
fn a_sprite_sheet_is_found_in_the_browser_and_cut_into_animations() {
    let mut window = designing("");
    for label in ["New object from pictures", "Downloads", "knight.png", "Use"] {
        window.click(label);
    }
    assert_eq!(window.value_of("Columns"), 4.0);
    window.drag(window.on_sheet(0.0, 0.0), window.on_sheet(2.0, 0.0));
    window.click("Add and cut another");
    window.click_at(window.on_sheet(3.0, 1.0));
    window.click_at(window.on_sheet(0.0, 1.0));
    window.fill("Animation name", "Run");
    window.has_lines(
        r#"object "Knight"
    animation "Idle" from "art/knight.png" cell 16 x 16 frames 1 to 3
    animation "Run"
        frame "art/knight.png" part 16 x 16 at 48, 16
        frame "art/knight.png" part 16 x 16 at 0, 16
    mask 8 x 14 at 4, 2
    hot spot 8, 9
end object"#,
    );
}

#[test]
fn a_height_that_is_typed_stays_and_the_feet_stay_on_the_ground() {
    let mut window = designing(HERO);
    window.fill("Height", "32");
    assert_eq!(window.value_of("Height"), 32.0);
    window.has_lines("mask 16 x 28 at 8, 4\n    hot spot 16, 32\n    scale 2\n");
    window.fill("Mask height", "30");
    assert_eq!(window.value_of("Mask height"), 30.0);
    window.has_lines("mask 16 x 30 at 8, 2\n    hot spot 16, 32\n");
}

#[test]
fn the_mask_the_hot_spot_and_a_point_of_one_frame_are_dragged() {
    let mut window = designing(HERO);
    window.drag(window.on_stage(12.0, 9.0), window.on_stage(14.0, 9.0));
    window.has_lines("mask 10 x 14 at 4, 2\n");
    window.click("Place the hot spot");
    window.click_at(window.on_stage(8.0, 8.0));
    window.has_lines("hot spot 8, 8\n");
    window.click("+ New point");
    window.fill("Name", "Gun");
    window.click_at(window.on_stage(13.5, 6.5));
    for label in ["Show frame 2", "Set it for", "This frame"] {
        window.click(label);
    }
    window.drag(window.on_stage(13.5, 6.5), window.on_stage(14.5, 4.5));
    window.has_lines("\"run.png\"\n        frame 2 point \"Gun\" at 14, 4\n");
    window.has_lines("point \"Gun\" at 13, 6\n");
}

#[test]
fn frames_are_timed_reordered_and_painted_and_each_step_is_undone() {
    let mut window = designing(HERO);
    window.fill("Speed", "12");
    window.click("Loop");
    let place = |window: &Window, label| window.harness.get_by_label(label).rect().center();
    window.drag(place(&window, "Show frame 1"), place(&window, "Show frame 3"));
    window.click("Line");
    window.drag(window.on_stage(0.5, 0.5), window.on_stage(15.5, 0.5));
    window.has_lines(
        r#""Run" speed 12 once
        frame "run.png" part 16 x 16 at 16, 0
        frame "run.png" part 16 x 16 at 32, 0
        frame "painted/hero-run-1.png"
"#,
    );
    let painted =
        window.editor().project().compiled().symbols.artwork("Hero").unwrap().clips[0].stills[2].pixels.clone();
    assert_eq!(painted.cells[..17], [[0xff00_0000; 16].as_slice(), &[0]].concat());
    for _ in 0..4 {
        window.command(Key::Z);
    }
    assert!(window.text() == HERO && !window.editor().project().has_unsaved_changes());
}

#[test]
fn dropped_files_are_copied_into_a_new_game_and_listed() {
    let mut window = Window::start(Default::default(), Start::New).for_editing();
    window.host.put("/pack/bat/1.png", sheet_of(1, 1));
    window.host.put("/pack/bat/2.png", sheet_of(1, 1));
    window.host.put("/pack/sky.png", sheet_of(2, 2));
    window.click("Objects");
    window.drop_file("/pack/bat");
    window.has_lines(
        "object \"Bat\"\n    animation \"Idle\"\n        frame \"art/bat-1.png\"\n        frame \"art/bat-2.png\"\n",
    );
    window.click("Events");
    window.drop_file("/pack/sky.png");
    window.expect("32 × 32 pixels");
    window.click("bat-2.png");
    window.expect("frame \"art/bat-2.png\"");
}

#[test]
fn the_game_runs_without_a_missing_picture_which_is_then_found() {
    let mut window = designing(&HERO.replace("run.png", "gone.png"));
    window.expect("1 error");
    assert!(window.editor().debugger().is_some());
    for label in ["Assets", "Find it…", "This game", "run.png", "Use"] {
        window.click(label);
    }
    assert_eq!(window.text(), HERO);
    window.host.delete("/games/mine/run.png");
    window.settle();
    window.expect("It is missing");
    window.host.put("/games/mine/run.png", sheet_of(3, 1));
    window.settle();
    window.expect("No problems");
}

#[test]
fn a_game_is_opened_through_our_own_browser_where_the_system_has_no_dialog() {
    let mut window = designing("");
    window.host.put("/home/other/game.sheet", "title \"Other\"");
    window.command(Key::O);
    window.click("Browse…");
    window.click("System dialog…");
    window.host.run_jobs();
    window.settle();
    window.expect("no file dialog of its own");
    for label in ["Home", "other"] {
        window.click(label);
    }
    window.harness.run_steps(20);
    window.click("game.sheet");
    window.click("Open");
    assert_eq!(window.editor().title(), "Other");
}

#[test]
fn each_line_of_an_object_a_backdrop_or_a_family_has_its_field() {
    let mut window = designing(
        "object \"Hero\" 16 x 16\nend object\nbackdrop \"Sky\" 8 x 8\nend backdrop\nfamily \"Kin\"\nend family\n",
    );
    let clicks = |window: &mut Window, labels: &[&str], line: &str| {
        for label in labels {
            window.click(label);
        }
        window.has_lines(line);
    };
    window.drag(window.on_stage(16.0, 8.0), window.on_stage(19.0, 8.0));
    window.has_lines("object \"Hero\" 19 x 16\nend");
    window.command(Key::Z);
    window.click("Duplicate");
    window.fill("Name", "Twin");
    window.has_lines("end object\n\nobject \"Twin\" 16 x 16\nend object\n");
    window.command(Key::Z);
    clicks(&mut window, &["Look", "Polygon"], "shape polygon 0,16 8,0 16,16\n");
    window.drag(window.on_stage(4.0, 8.0), window.on_stage(1.0, 2.0));
    window.has_lines("shape polygon 0,16 1,2 8,0 16,16\n");
    clicks(&mut window, &["Mask shape", "A circle"], "mask circle 16 x 16 at 0, 0\n");
    clicks(&mut window, &["Turns and scales with it"], "mask circle 16 x 16 at 0, 0 fixed\n");
    clicks(&mut window, &["Solid", "Kind of solid", "A ladder"], "solid ladder\n");
    clicks(&mut window, &["Only words"], "text \"Text\"\n");
    clicks(&mut window, &["Kin", "Holds every solid object"], "holds every solid object\n");
    clicks(&mut window, &["Sky", "Platform: jumped through from below"], "platform\n");
    window.fill("Parallax across", "0.5");
    window.fill("Its opacity", "40");
    window.has_lines("backdrop \"Sky\" 8 x 8\n    parallax 0.5, 1\n    opacity 40\nend");
}

#[test]
fn a_name_that_is_typed_is_looked_for_in_the_folder_that_shows() {
    let mut window = designing("");
    window.click("New object from pictures");
    window.click("Downloads");
    window.fill("Path", "knight.png");
    assert_eq!(window.value_of("Columns"), 4.0);
}

#[test]
fn pictures_with_different_names_can_become_an_object_each() {
    let mut window = designing("");
    for name in ["door", "slime_1", "slime_2"] {
        let path = format!("/home/Downloads/{name}.png");
        window.host.put(&path, sheet_of(1, 1));
        window.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.into())));
    }
    window.settle();
    window.click("One for each name");
    let objects = &window.editor().project().program().unwrap().objects;
    assert_eq!(Vec::from_iter(objects.iter().map(|object| object.name.as_str())), ["Door", "Slime"]);
    window.has_line("frame \"art/slime_2.png\"");
}
