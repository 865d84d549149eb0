//! Anything that has a name can be given another, in the game and in its tests.

use crate::window::{REPLAY_PATH, SHEET_PATH, Window, host_with};
use egui::Key;
use fastloop_session::{Options, Session};

const SHEET: &str = r#"list "Waves" = 3, 5

object "Bat"
    value wings = 2
    ink x #ffffff
    animation "Flap"
    |x|
end object

level "Cave"
    place "Bat" at 8, 8
end level

+ level name = "Cave"
+ animation name("Bat") = "Flap"
    - set wings("Bat") to item("Waves", 0)
"#;
const TEST: &str = r#"play "game.sheet"
wait 1
expect wings("Bat") = item("Waves", 0)
expect level name = "Cave"
expect animation name("Bat") = "Flap"
"#;

fn window() -> Window {
    let host = host_with(SHEET);
    host.put(REPLAY_PATH, TEST);
    Window::open(host, SHEET_PATH).for_editing()
}

impl Window {
    #[track_caller]
    fn finish_renaming(&mut self, old: &str, new: &str) {
        self.expect(&format!("Rename {old} everywhere"));
        self.fill("Name", new);
        self.expect("run.replay:");
        self.click("Rename");
        assert_eq!(self.host.text(REPLAY_PATH).unwrap(), TEST);
        self.command(Key::S);
        assert_eq!(self.on_disk(), SHEET.replace(old, new));
        assert_eq!(self.host.text(REPLAY_PATH).unwrap(), TEST.replace(old, new));
        assert!(Session::open(REPLAY_PATH.as_ref(), &Options::default(), &*self.host).unwrap().test().is_ok());

        self.command(Key::Z);
        self.command(Key::S);
        assert_eq!((self.on_disk(), self.host.text(REPLAY_PATH).unwrap()), (SHEET.into(), TEST.into()));
    }
}

#[test]
fn each_kind_of_name_is_renamed_from_the_list_of_all() {
    let mut window = window();
    for old in ["Bat", "wings", "Cave", "Waves", "Flap"] {
        window.press(Key::F2);
        window.fill("Old name", old);
        window.finish_renaming(old, "Другой");
    }
}

#[test]
fn the_name_at_hand_is_the_one_on_offer() {
    let mut window = window();
    window.select("level name");
    window.press(Key::ArrowRight);
    window.press(Key::F2);
    window.press(Key::Enter);
    window.finish_renaming("wings", "arms");

    window.type_at_end("");
    for _ in 0..8 {
        window.press(Key::ArrowLeft);
    }
    window.press(Key::F2);
    window.finish_renaming("Waves", "Tides");
}

#[test]
fn lists_and_animations_are_renamed_where_they_are_shown() {
    let mut window = window();
    let list = ["Game", "More for Waves", "Rename everywhere"];
    let animation = ["Objects", "Bat", "More for this animation", "Rename it in all things…"];
    for (old, labels) in [("Waves", &list[..]), ("Flap", &animation)] {
        for label in labels {
            window.click(label);
        }
        window.finish_renaming(old, "Other");
    }
}

fn rename_wings(window: &mut Window) {
    window.press(Key::F2);
    window.fill("Old name", "wings");
    window.fill("Name", "arms");
    window.click("Rename");
}

#[test]
fn undoing_and_redoing_reach_a_test_that_was_saved_afterwards() {
    let mut window = window();
    rename_wings(&mut window);
    let late = REPLAY_PATH.replace("run", "late");
    window.host.put(&late, TEST.replace("wings", "arms"));
    for (key, name) in [(Key::Z, "wings"), (Key::Y, "arms"), (Key::Z, "wings")] {
        window.command(key);
        window.command(Key::S);
        assert_eq!(window.on_disk(), SHEET.replace("wings", name));
        for path in [REPLAY_PATH, &late] {
            assert_eq!(window.host.text(path).unwrap(), TEST.replace("wings", name), "{path}");
        }
    }
}

#[test]
fn after_a_kill_watches_have_the_names_of_whichever_text_is_kept() {
    for (saves, answer, name) in
        [(false, Some("Not now"), "wings"), (false, Some("Recover"), "arms"), (true, None, "arms")]
    {
        let host = host_with(SHEET);
        host.put(REPLAY_PATH, TEST);
        let mut window = Window::open(host, SHEET_PATH);
        window.click("Watches");
        window.type_into("New watch", "wings(\"Bat\") + 1");
        window.click("Add watch");
        rename_wings(&mut window);
        if saves {
            window.command(Key::S);
        }
        let mut window = Window::open(window.kill(), SHEET_PATH);
        if let Some(answer) = answer {
            window.click(answer);
        }
        window.expect(&format!("{name}(\"Bat\") + 1 = "));
    }
}
