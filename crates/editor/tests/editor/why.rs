use crate::window::{WALKER, Window};
use egui::Key;
use fastloop_host::Memory;
use std::path::Path;

#[test]
fn an_event_says_which_condition_was_false() {
    let mut window = Window::after(WALKER, "hold right for 20");
    window.select("add 1 to X position");
    window.press(Key::F1);
    window.expect("This event did not run on frame 20");
    window.expect("overlapping backdrop at offset 1, 0 was false (3 of 3 times)");
    window.click("X position(\"Player\") = 42");
    window.expect("went from 41 to 42 on frame 14");
}

#[test]
fn a_test_of_what_is_not_there_names_that_once() {
    let sheet = format!("{WALKER}\nobject \"Gate\" 4 x 4\nend object\n+ \"Player\" is next to \"Gate\"\n- log 77\n");
    let mut window = Window::after(&sheet, "wait 2");
    window.select("log 77");
    window.press(Key::F1);
    window.expect("It had no Gate to read.");
}

#[test]
fn an_event_that_did_not_run_leads_to_the_last_frame_on_which_it_did() {
    let mut window = Window::after(WALKER, "hold right for 20");
    window.select("add 1 to X position");
    window.press(Key::F1);
    window.click("When did it last run?");
    window.expect("This event ran 3 times on frame 14");

    let mut window = Window::after(WALKER, "wait 20");
    window.select("add 1 to X position");
    window.press(Key::F1);
    window.click("When did it last run?");
    window.expect("This event has not run on any earlier frame.");
    window.expect("did not run on frame 20");
}

#[test]
fn the_values_that_an_action_read_can_be_followed() {
    let mut window = Window::after(WALKER, "hold right for 2\nwait 50");
    window.click("What last changed X position?");
    window.expect("went from 5 to 6 on frame 2");
    window.click("Go to that moment");
    window.expect("Frame 2, step");
    window.click("X position(\"Player\") = 5");
    window.expect("went from 4 to 5 on frame 2");
}

#[test]
fn the_tutorials_shake_is_found_in_three_clicks() {
    let host = Memory::default();
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for folder in ["tests/cases/tutorial", "sheets"] {
        for file in top.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            host.put(Path::new(folder).join(file.file_name().unwrap()), std::fs::read(&file).unwrap_or_default());
        }
    }
    let mut window = Window::open(host.into(), "/tests/cases/tutorial/walls.replay");
    window.click_at(window.frame_in("Plot of X position(\"Player Body\")", 61));
    window.click("What last changed X position?");
    window.expect("went from 159 to 158 on frame 61");
    window.click("Go to that moment");
    assert_eq!(window.present(), "set X position(\"Player Body\") to X position(\"Player Body\") - 1");
    window.expect("Xmove, pass 2 of 2");
}
