//! What is typed goes where the user meant it, however fast it comes and whatever happens meanwhile.

use crate::window::{SHEET_PATH, WALKER, Window, host_with, key_event};
use egui::{Event, Key, Modifiers, pos2};

fn typed(text: &str) -> Vec<Event> {
    let mut events = Vec::new();
    for character in text.chars() {
        let key = if character == '\n' { Some(Key::Enter) } else { Key::from_name(&character.to_string()) };
        events.extend(key.map(|key| key_event(key, true, Modifiers::NONE)));
        if character != '\n' {
            events.push(Event::Text(character.into()));
        }
        events.extend(key.map(|key| key_event(key, false, Modifiers::NONE)));
    }
    events
}

fn command(key: Key) -> Vec<Event> {
    vec![key_event(key, true, Modifiers::COMMAND), key_event(key, false, Modifiers::COMMAND)]
}

impl Window {
    /// As when the window has been busy.
    fn all_at_once(&mut self, events: &[Vec<Event>]) {
        self.harness.input_mut().events.extend(events.concat());
        self.harness.run_steps(30);
    }
}

#[test]
fn keys_that_come_together_keep_their_order_around_a_command() {
    let mut window = Window::editing("");
    window.type_at_end("// ");
    window.all_at_once(&[typed("one"), command(Key::S), typed(" two"), command(Key::Z), typed(" three")]);
    assert_eq!((window.on_disk().as_str(), window.text()), ("// one", "// one three"));
}

#[test]
fn words_typed_ahead_of_their_dialog_are_not_taken_for_commands() {
    let mut window = Window::editing("+ never\n    - log 1\n");
    window.press(Key::End);
    window.all_at_once(&[typed("ealways\nalog 25\ngDead ends\n")]);
    let added = "\n+ always\n    - log 25\n\ngroup \"Dead ends\"\n\nend group\n";
    assert_eq!(window.text(), format!("+ never\n    - log 1\n{added}"));
}

#[test]
fn a_half_typed_field_is_kept_however_it_is_left_but_by_escape() {
    let changed = WALKER.replace("speed = 3", "speed = 45");
    let left_by = |leave: &dyn Fn(&mut Window)| {
        let mut window = Window::editing(WALKER);
        window.click("Objects");
        window.click("Player");
        window.type_into("Start of speed", "45");
        leave(&mut window);
        window
    };
    assert_eq!(left_by(&|window| window.command(Key::S)).on_disk(), changed);
    assert_eq!(left_by(&|window| window.command(Key::Num1)).text(), changed);
    assert_eq!(left_by(&|window| window.click("Wall")).text(), changed);
    assert!(left_by(&|window| window.click("Invisible")).text().contains("speed = 45\n    invisible"));
    left_by(&|window| assert!(!window.try_to_close()));
    assert_eq!(left_by(&|window| window.press(Key::Escape)).text(), WALKER);
}

#[test]
fn a_stray_click_does_not_close_a_form() {
    let mut window = Window::editing("");
    window.press(Key::G);
    window.write("Enemies");
    window.click_at(pos2(20.0, 700.0));
    window.click("OK");
    assert_eq!(window.text(), "group \"Enemies\"\n\nend group\n");
}

#[test]
fn a_selection_follows_its_words_when_the_file_reloads_and_never_covers_others() {
    let selecting = |theirs: &str| {
        let mut window = Window::editing("// keep\n// old");
        window.type_at_end("");
        window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::ArrowLeft);
        window.change_sheet(theirs);
        window.write("!");
        window.text().to_owned()
    };
    assert_eq!(selecting("// theirs\n// keep\n// old"), "// theirs\n// keep\n// !");
    assert_eq!(selecting("// keep\n// theirs"), "// keep\n// !theirs");
}

#[test]
fn typing_stays_in_its_file_when_an_include_above_it_goes() {
    let host = host_with("include \"a.sheet\"\ninclude \"b.sheet\"\ninclude \"c.sheet\"\n");
    for name in ["a", "b", "c"] {
        host.put(format!("/games/mine/{name}.sheet"), format!("// {name}"));
    }
    let mut window = Window::open(host, SHEET_PATH).for_editing();
    window.click("b.sheet");
    window.type_at_end("");
    window.change_sheet("include \"b.sheet\"\ninclude \"c.sheet\"\n");
    window.write("!");
    window.command(Key::S);
    assert_eq!(window.host.text("/games/mine/b.sheet").unwrap(), "// b!");
}

#[test]
fn typing_goes_on_after_a_question() {
    let mut window = Window::editing("");
    window.type_at_end("// one");
    window.change_sheet("// theirs");
    window.click("Not now");
    window.write(" two");
    assert_eq!(window.text(), "// one two");
}
