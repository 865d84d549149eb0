//! Nothing that a user wrote is replaced unless they have seen it and asked.

use crate::window::{SHEET_PATH, Window, host_with};
use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use fastloop_editor::Start;
use fastloop_host::Files;
use std::path::Path;

const SHEET: &str = "\u{feff}// Mine\r\n+\talways   // as typed\r\n=log 1\r\n";
const EDITED: &str = "\u{feff}// Mine\r\n+\talways   // as typed\r\n=log 1\r\n\r\n+ never\r\n    - log 2\r\n";

fn edit(window: &mut Window) {
    window.send(Event::Paste("+ never\n    - log 2".into()));
    assert_eq!(window.text(), EDITED);
}

fn edited() -> Window {
    let mut window = Window::editing(SHEET);
    edit(&mut window);
    window
}

impl Window {
    /// Gives whether it would close.
    pub fn try_to_close(&mut self) -> bool {
        self.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        self.harness.step();
        let stays =
            self.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose);
        self.settle();
        !stays
    }

    fn save_as(&mut self, path: &str) {
        self.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        self.fill("Path", path);
    }
}

#[test]
fn saving_keeps_every_untouched_byte() {
    let mut window = edited();
    assert_eq!(window.on_disk(), SHEET);
    window.command(Key::S);
    assert_eq!(window.on_disk(), EDITED);
    assert!(window.try_to_close());
}

#[test]
fn a_failed_save_says_why_and_keeps_the_text() {
    let mut window = edited();
    window.host.delete(SHEET_PATH);
    window.host.make_folder(SHEET_PATH.as_ref()).unwrap();
    window.command(Key::S);
    window.expect("could not be saved");
    assert!(window.text() == EDITED && window.editor().project().has_unsaved_changes());
}

#[test]
fn closing_with_unsaved_changes_asks() {
    let mut window = edited();
    assert!(!window.try_to_close());
    window.click("Cancel");
    assert!(window.on_disk() == SHEET && !window.try_to_close());
    window.click("Save");
    assert_eq!(window.on_disk(), EDITED);
}

#[test]
fn after_a_crash_the_unsaved_text_is_offered_again() {
    let mut window = Window::start(edited().kill(), Start::New);
    window.expect("+ + never");
    window.click("Recover");
    assert!(window.text() == EDITED && window.on_disk() == SHEET);
    window.command(Key::S);
    assert_eq!(window.on_disk(), EDITED);
    assert!(!Window::open(window.kill(), SHEET_PATH).editor().has_dialog());
}

#[test]
fn a_recovered_draft_does_not_replace_newer_work_unseen() {
    let host = edited().kill();
    let newer = format!("{SHEET}// Newer work\r\n");
    host.put(SHEET_PATH, &newer);
    let mut window = Window::open(host, SHEET_PATH);
    window.click("Recover");
    window.expect("− // Newer work");
    window.click("Not now");
    window.command(Key::S);
    window.expect("− // Newer work");
    assert_eq!((window.text(), window.on_disk()), (EDITED, newer));
    window.click("Keep mine");
    assert_eq!(window.on_disk(), EDITED);
}

#[test]
fn a_file_changed_on_disk_reloads_or_asks() {
    let mut window = Window::editing("title \"Old\"");
    window.change_sheet(SHEET);
    edit(&mut window);
    window.change_sheet("title \"Theirs\"");
    window.click("Keep mine");
    assert_eq!(window.text(), EDITED);
    window.change_sheet("title \"Theirs again\"");
    window.click("Load the file");
    assert_eq!(window.text(), "title \"Theirs again\"");
    window.command(Key::Z);
    assert_eq!(window.text(), EDITED);
}

#[test]
fn an_outside_edit_that_is_not_utf8_is_shown_and_enter_does_not_give_it_up() {
    let theirs = [SHEET.as_bytes(), b"// caf\xe9\r\n"].concat();
    let mut window = Window::editing(SHEET);
    window.change_sheet(&theirs);
    window.expect("no longer UTF-8");
    window.click("Not now");
    edit(&mut window);
    window.command(Key::S);
    window.expect("− // caf");
    window.press(Key::Enter);
    assert_eq!(window.host.read(SHEET_PATH.as_ref(), u64::MAX).unwrap(), theirs);
    window.click("Keep mine");
    assert_eq!(window.on_disk(), EDITED);
}

#[test]
fn a_renamed_folder_is_not_made_again_but_can_be_followed() {
    let moved = "/games/renamed/game.sheet";
    let mut window = edited();
    window.host.rename("/games/mine", "/games/renamed");
    window.settle();
    window.click("Not now");
    window.command(Key::S);
    window.expect("/games/renamed");
    window.click("Work there");
    assert_eq!((window.host.entry("/games/mine".as_ref()), window.host.text(moved)), (None, Some(EDITED.into())));
    window.host.put(moved, "title \"Reloaded\"");
    window.settle();
    assert_eq!(window.editor().title(), "Reloaded");
}

#[test]
fn a_folder_that_is_deleted_and_made_again_is_still_watched() {
    let part = "/games/mine/lib/part.sheet";
    let mut window = Window::editing("include \"lib/part.sheet\"");
    for title in ["One", "Two"] {
        window.host.delete("/games/mine/lib");
        window.settle();
        window.host.put(part, "title \"Made again\"");
        window.settle();
        window.host.put(part, format!("title \"{title}\""));
        window.settle();
        assert_eq!(window.editor().title(), title);
    }
}

#[test]
fn saving_an_example_asks_where_and_copies_what_it_includes() {
    let mut window = Window::start(Default::default(), Start::Example("examples/shared/game.sheet".into()));
    window.command(Key::S);
    window.fill("Path", SHEET_PATH);
    assert_eq!(window.on_disk(), "include \"drift.sheet\"\n");
    assert!(window.host.text("/games/mine/drift.sheet").is_some());
}

#[test]
fn save_as_keeps_the_history_and_undo_never_breaks_the_copy() {
    let host = host_with("title \"A\"\ninclude \"../rules.sheet\"\n");
    host.put("/games/rules.sheet", "global g\n");
    let mut window = Window::open(host, SHEET_PATH).for_editing();
    window.type_at_end("// one");
    window.press(Key::Home);
    window.write("// two ");
    window.command(Key::Z);
    window.save_as("/copy");
    let copied = "title \"A\"\ninclude \"rules.sheet\"\n";
    assert_eq!(window.editor().project().path(), Path::new("/copy/game.sheet"));
    window.command(Key::Y);
    assert_eq!(window.text(), format!("{copied}// two // one"));
    for _ in 0..3 {
        window.command(Key::Z);
    }
    assert_eq!(window.text(), copied);
}

#[test]
fn save_as_shows_another_game_before_it_replaces_it() {
    let mut window = edited();
    window.host.put("/games/other/game.sheet", "// Another game");
    window.save_as("/games/other");
    window.expect("− // Another game");
    assert_eq!(window.host.text("/games/other/game.sheet").unwrap(), "// Another game");
    window.click("Replace");
    assert_eq!(window.host.text("/games/other/game.sheet").unwrap(), EDITED);
}
