//! `for each` groups and a sheet's own phrases.

use crate::window::Window;
use egui::Key;

const SHEET: &str = r#"family "Actor"
    value alert = 0
end family
object "Guard" 4 x 4
    in family "Actor"
end object
object "Bar" 4 x 1
end object
level "Yard"
    place "Guard" at 0, 0
    place "Guard" at 10, 0
end level

action hurt "Actor" by {dx}
+ always
    - add dx to alert
end action

group "Guarding" for each "Guard"
+ X position = 10
    - hurt self by 2
    - centre view on X position("Guard"), 0
end group
"#;

#[test]
fn a_group_shows_the_chosen_instance_and_so_does_why() {
    let mut window = Window::after(SHEET, "wait 1");
    window.select("X position = 10");
    window.press(Key::F1);
    window.expect("did not run on frame 1 for \"Guard\" id 1");
    window.expect("X position(\"Guard\") for id 1 = 0");
    window.click("Group Guarding shows Guard 1");
    window.click("Show Guard 2");
    window.expect("Group Guarding shows Guard 2");
    window.expect("ran once on frame 1 for \"Guard\" id 2");
}

#[test]
fn a_phrase_is_reworded_with_its_uses() {
    let mut window = Window::editing(SHEET);
    window.select("hurt self by 2");
    window.press(Key::F2);
    window.press(Key::Enter);
    window.fill("Wording", "rouse \"Actor\" by {dx}");
    assert_eq!(window.text(), SHEET.replace("hurt", "rouse"));
}

#[test]
fn a_new_phrase_has_new_words_and_stands_outside_groups() {
    let mut window = Window::editing(SHEET);
    window.select("X position = 10");
    window.click("+ Phrase");
    window.click("Add an action of your own…");
    window.click("OK");
    assert!(window.text().contains("end group\n\naction heal \"Guard\" by {amount}\n"), "{}", window.text());

    window.click("+ Phrase");
    window.click("Add an action of your own…");
    window.write("calm Guard by {amount}");
    window.expect("Write \"Guard\" for it to be self");
    window.command(Key::A);
    window.write("hurt \"Guard\" by {amount}");
    window.expect("There is already hurt \"Actor\" by {dx}");
}

#[test]
fn a_phrases_form_has_its_own_names_and_objects() {
    let mut window = Window::editing(SHEET);
    window.select("hurt self by 2");
    window.press(Key::Enter);
    assert!(window.shows("dx") && !window.shows("X offset"));
    window.type_into("Actor", "a");
    assert!(window.shows("Use Guard") && !window.shows("Use Bar"));
}

#[test]
fn the_grid_ticks_the_view_under_the_game() {
    let mut window = Window::editing(SHEET);
    window.click("Grid");
    window.expect("Event 2, Game, actions: 1");
    window.expect("Event 2, Guard, actions: 1");
}

#[test]
fn watches_and_breakpoints_follow_a_rename_and_its_undoing() {
    let mut window = Window::after(SHEET, "wait 1\nset alert(\"Guard\") to 5\nwait 1");
    window.click("Breakpoint on event 2");
    window.click("Breakpoints (1)");
    window.type_into("Condition of breakpoint 1", "alert > 99");
    window.click("Watches");
    window.type_into("New watch", "alert(\"Guard\") + 1");
    window.click("Add watch");
    window.press(Key::F2);
    window.fill("Old name", "alert");
    window.fill("Name", "alarm");
    window.click("Rename");
    assert_eq!(window.debugger().breakpoints()[0].condition, "alarm > 99");
    assert!(window.debugger().breakpoint_error(0).is_none());
    window.expect("alarm(\"Guard\") + 1 = 6");
    window.command(Key::Z);
    assert_eq!(window.debugger().breakpoints()[0].condition, "alert > 99");
}
