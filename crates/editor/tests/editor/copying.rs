//! Events that are copied from one window to another.

use crate::window::{SHEET_PATH, Window, host_with, real_library};
use egui::{Event, Key, OutputCommand};
use fastloop_editor::Start;
use fastloop_host::Host;

const OTHER: &str = "/games/other/game.sheet";
const SOURCE: &str = r#"include "sheets/path.sheet"
constant most = 3
global lives = most // Hearts.
global unused

object "Bat"
    in family "Path Follower"
    value health = most
    image "art/bat.png"
end object

object "Hero" 9 x 9
end object

action hurt "Bat"
+ always
    - subtract 1 from health
end action

+ "Bat" overlapping "Hero"
    - hurt "Bat"
    - subtract 1 from lives
"#;
const TARGET: &str = "title \"Other\"\n\nobject \"Hero\" 4 x 4\nend object\n\n+ always\n    - log 1\n";

impl Window {
    fn copy_last_event(&mut self) -> String {
        self.press(Key::End);
        self.harness.event(Event::Copy);
        self.harness.step();
        match &self.harness.output().platform_output.commands[..] {
            [OutputCommand::CopyText(text)] => text.clone(),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn they_bring_what_they_name_and_replace_nothing() {
    let library = real_library();
    let read = |path: &str| fastloop_host::Files::read(&library.files, path.as_ref(), u64::MAX).unwrap();
    let host = host_with(SOURCE);
    for sheet in ["sheets/path.sheet", "sheets/bodies.sheet"] {
        host.put(format!("/games/mine/{sheet}"), read(sheet));
    }
    host.put("/games/mine/art/bat.png", read("examples/lantern/art/bat.png"));
    host.put("/games/other/art/bat.png", "another picture");
    host.put(OTHER, TARGET);
    let open = |path: &str| Window::with_library(host.clone(), Start::Disk(path.into()), library.clone()).for_editing();

    let mut source = open(SHEET_PATH);
    let copied = source.copy_last_event();
    assert!(SOURCE.ends_with(&copied));
    source.send(Event::Paste(copied.clone()));
    assert_eq!(source.text(), format!("{SOURCE}\n{copied}"));

    let mut target = open(OTHER);
    target.send(Event::Paste(copied.replace('\n', "\r\n")));
    for line in [
        "include \"sheets/path.sheet\"",
        "constant most = 3",
        "global lives = most // Hearts.",
        "image \"art/bat-2.png\"",
        "action hurt \"Bat\"",
        "- hurt \"Bat\"",
    ] {
        target.has_line(line);
    }
    assert!(!target.text().contains("unused") && !target.text().contains("9 x 9"), "{}", target.text());
    target.command(Key::Z);
    assert_eq!(target.text(), TARGET);
    target.command(Key::Y);
    target.command(Key::S);
    let copy = host.files().read("/games/other/art/bat-2.png".as_ref(), u64::MAX).unwrap();
    assert_eq!(copy, read("examples/lantern/art/bat.png"));
    assert_eq!(host.text("/games/other/art/bat.png").unwrap(), "another picture");
}

#[test]
fn they_bring_a_file_that_is_not_saved_yet() {
    let host = host_with(TARGET);
    crate::first_game::put_files(&host, "/home/first-game");
    let mut source = Window::start(host.clone(), Start::New).for_editing();
    source.click("+ Event");
    source.fill("Search phrases", "always");
    source.click("+ Action");
    source.fill("Search phrases", "play sound");
    source.click("Browse…");
    source.fill("Path", "/home/first-game/ding.wav");
    source.click("OK");
    source.select("Event 1");
    let copied = source.copy_last_event();

    let mut target = Window::open(host, SHEET_PATH).for_editing();
    target.send(Event::Paste(copied));
    target.has_line("- play sound \"sounds/ding.wav\"");
}
