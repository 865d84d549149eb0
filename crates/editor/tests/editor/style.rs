//! The fields for fonts, tints, blending and fades.

use crate::window::{SHEET_PATH, Window, host_with};
use egui::Key;

const SIGN: &str = "object \"Sign\" 60 x 20\n    text \"AB\"\nend object\n\nlevel \"One\"\nend level\n";

fn designing(view: &str) -> Window {
    let host = host_with(SIGN);
    host.put("/home/Downloads/bars.ttf", include_bytes!("../../../../tests/media/fonts/bars.ttf"));
    host.put("/home/Downloads/digits.png", include_bytes!("../../../../templates/platformer/art/coin.png"));
    let mut window = Window::open(host, SHEET_PATH).for_editing();
    window.click(view);
    window
}

/// Each row is what to click, and the line that the sheet then has.
fn walk(window: &mut Window, steps: &[(&[&str], &str)]) {
    for (labels, line) in steps {
        labels.iter().for_each(|label| window.click(label));
        assert!(window.text().lines().any(|own| own.trim() == *line), "no `{line}` in:\n{}", window.text());
    }
}

#[test]
fn an_objects_words_and_blending_are_set_by_clicks() {
    let mut window = designing("Objects");
    walk(
        &mut window,
        &[
            (&["Which font", "Sans bold"], "font sans bold"),
            (&["Which font", "Pixel"], "font pixel"),
            (&["Has a font size"], "font size 16"),
            (&["Has an outline"], "font outline #000000"),
            (&["Align right"], "align right"),
            (&["Align top"], "align top"),
            (&["How it blends", "Add: light, fire"], "blend add"),
            (&["Has a tint"], "tint #ffc9c9"),
        ],
    );
    window.fill("Outline width", "3");
    for label in ["Has a font size", "Has a tint", "Which font", "The game's"] {
        window.click(label);
    }
    let lines = "    font outline #000000 width 3\n    align right\n    align top\n    blend add\nend object";
    assert_eq!(window.text(), SIGN.replace("end object", lines));
}

#[test]
fn a_chosen_font_is_copied_into_the_game_and_another_can_fill_in() {
    let mut window = designing("Objects");
    window.click("Which font");
    window.click("A font file…");
    window.fill("Path", "/home/Downloads/bars.ttf");
    walk(
        &mut window,
        &[(&["+ Font", "Sans"], "font \"fonts/bars.ttf\", sans"), (&["Do without Sans"], "font \"fonts/bars.ttf\"")],
    );
    window.command(Key::S);
    assert!(fastloop_host::Files::entry(&*window.host, "/games/mine/fonts/bars.ttf".as_ref()).is_some());

    window.click("Which font");
    window.click("Letters from a picture…");
    window.fill("Path", "/home/Downloads/digits.png");
    window.fill("Letters in the picture", "ABCD");
    walk(&mut window, &[(&["In several rows"], "font \"art/digits.png\" letters \"ABCD\" cell 8 x 8")]);
}

#[test]
fn the_games_font_and_fades_are_set_by_clicks() {
    let mut window = designing("Game");
    walk(
        &mut window,
        &[
            (&["Which font", "Sans"], "font sans"),
            (&["Fades out"], "fade out 20 frames"),
            (&["Fades in"], "fade in 20 frames"),
        ],
    );
    window.fill("Frames to fade in", "45");
    assert!(window.text().starts_with("font sans\nfade out 20 frames\nfade in 45 frames\n"), "{}", window.text());
}

#[test]
fn a_level_can_have_a_fade_of_its_own() {
    let mut window = designing("Levels");
    window.click("Fades out");
    window.fill("Frames to fade out", "0");
    assert!(window.text().ends_with("level \"One\"\n    fade out 0 frames\nend level\n"), "{}", window.text());
}
