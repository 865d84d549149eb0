//! The window answers, and drafts are written, however long the game takes.

use crate::window::{REPLAY_PATH, SHEET_PATH, WALKER, Window, host_with};
use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;
use fastloop_debugger::Moment;
use std::time::Duration;

const COUNTER: &str = "global g = 0\n+ on loop \"spin\"\n    - add 1 to g\n+ always\n    - start fastloop(\"spin\") ";
/// Any work meets its deadline at its first look at the clock, or its second.
const SLOW: Duration = Duration::from_millis(20);

impl Window {
    fn is_within_a_frame(&self) -> bool {
        self.debugger().is_busy() && self.debugger().world().is_mid_frame()
    }
}

#[test]
fn typing_goes_on_and_is_drafted_during_an_endless_frame() {
    let mut window = Window::running(COUNTER.trim_end());
    window.host.tick_at_each_look(SLOW);
    window.type_at_end(" -1 times");
    window.write(" // more");
    assert!(window.is_within_a_frame());

    let shown = |window: &Window| window.value_of("Value of g");
    let before = (shown(&window), window.debugger().world().work_done());
    window.settle();
    assert_eq!(shown(&window), before.0);
    assert!(window.debugger().world().work_done() > before.1);

    let mut window = Window::open(window.kill(), SHEET_PATH);
    window.click("Recover");
    assert_eq!(window.text(), format!("{COUNTER}-1 times // more"));
}

#[test]
fn a_slow_game_shows_only_whole_frames() {
    let host = host_with(&format!("{COUNTER}400000 times\n+ g < 0\n- do nothing"));
    host.tick_at_each_look(SLOW);
    let mut window = Window::open(host, SHEET_PATH);
    let mut halves = 0;
    while window.debugger().world().frames_run() < 4 {
        window.harness.step();
        if window.debugger().world().frames_run() > 1 {
            assert_eq!(window.value_of("Value of g") % 400_000.0, 0.0);
            halves += usize::from(window.is_within_a_frame());
        }
    }
    assert!(halves > 0);
}

#[test]
fn a_long_replay_opens_while_the_sheet_is_edited_or_can_be_left() {
    let opening = || {
        let host = host_with(WALKER);
        host.put(REPLAY_PATH, "play \"game.sheet\"\nhold right for 5\nwait 95");
        host.tick_at_each_look(SLOW);
        let window = Window::open(host, REPLAY_PATH);
        window.expect("Playing the replay");
        window
    };
    let mut window = opening();
    window.change_sheet(WALKER.replace("speed = 3", "speed = 4"));
    window.host.tick_at_each_look(Duration::ZERO);
    window.settle();
    assert_eq!((window.moment(), window.x()), (Moment::after(100), 20));

    let mut window = opening();
    window.click("Leave the replay");
    window.expect("Running");
}

#[test]
fn a_long_look_back_can_be_stopped() {
    let mut window = Window::after(WALKER, "hold right for 1\nwait 2000");
    window.host.tick_at_each_look(SLOW);
    window.click("What last changed X position?");
    window.expect("Looking back for a change");
    window.click("Stop here");
    assert!(!window.shows("Looking back"));
    window.press(Key::F6);
    assert_eq!(window.moment(), Moment::after(2002));
}

#[test]
fn a_click_counts_though_the_wait_ends_while_the_button_is_down() {
    let host = host_with(WALKER);
    host.put(REPLAY_PATH, "play \"game.sheet\"\nwait 500");
    host.tick_at_each_look(SLOW);
    let mut window = Window::open(host, REPLAY_PATH);
    window.click("Objects");
    let pos = window.harness.get_by_label("New object").rect().center();
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    window.send(Event::PointerMoved(pos));
    window.send(button(true));
    window.expect("Playing the replay");
    window.host.tick_at_each_look(Duration::ZERO);
    window.settle();
    assert!(!window.shows("Playing the replay"));
    window.send(button(false));
    assert!(window.editor().has_dialog());
}

#[test]
fn an_endless_frame_is_explained_in_plain_words() {
    let mut window = Window::running("global g\n+ frame = 20\n+ while g >= 0\n- set g to len(\"abc\" + str(g))\n");
    window.wait_for("event 1 (game.sheet:3): frame 20 was stopped, as it took too long.");
}
