use crate::window::{REPLAY_PATH, SHEET_PATH, WALKER, host_with, key_event};
use egui::{Event, Key, Modifiers, ViewportCommand, pos2, vec2};
use egui_kittest::Harness;
use fastloop_editor::{Happening, Player};
use fastloop_program::Point;
use fastloop_runtime::Input;
use fastloop_session::{Options, Session};
use std::cell::RefCell;
use std::time::Duration;

/// Gives the inputs of the frames that ran, and whether the window was asked to close.
fn play(sheet: &str, replay: &str, seconds_a_pass: f32, passes: &[Vec<Event>]) -> (Vec<Input>, bool) {
    let host = host_with(sheet);
    host.put(REPLAY_PATH, format!("play \"game.sheet\"\n{replay}"));
    let session = Session::open(REPLAY_PATH.as_ref(), &Options::default(), &*host).unwrap();
    let mut inputs = Vec::new();
    let mut closes = false;
    let report =
        |happening: Happening<'_>| inputs.extend(if let Happening::Frame(it) = happening { Some(it) } else { None });
    let mut player = Player::new(host, &session, report);
    // The harness runs some passes of its own as it is built.
    let show = |ui: &mut egui::Ui, has_begun: &mut bool| has_begun.then(|| player.ui(ui).unwrap()).unwrap_or_default();
    let builder = Harness::builder().with_size(vec2(416.0, 216.0)).with_step_dt(seconds_a_pass);
    let mut harness = builder.build_ui_state(show, false);
    *harness.state_mut() = true;
    harness.step();
    for events in passes {
        harness.input_mut().events.extend(events.iter().cloned());
        harness.step();
        closes |= harness.output().viewport_output.values().any(|it| it.commands.contains(&ViewportCommand::Close));
    }
    drop(harness);
    drop(player);
    (inputs, closes)
}

const ONE_FRAME: f32 = 0.020_001;

fn tap(key: Key) -> Vec<Event> {
    vec![key_event(key, true, Modifiers::NONE), key_event(key, false, Modifiers::NONE)]
}

fn held(sheet: &str, replay: &str, passes: &[Vec<Event>]) -> Vec<String> {
    play(sheet, replay, ONE_FRAME, passes).0.iter().map(|input| input.held.to_string()).collect()
}

#[test]
fn the_game_keeps_its_rate_on_any_monitor() {
    for monitor in [30, 60, 144] {
        let frames = play(WALKER, "", 1.0001 / monitor as f32, &vec![Vec::new(); monitor]).0.len();
        assert_eq!(frames, 50, "at {monitor} Hz");
    }
}

#[test]
fn a_new_level_is_not_drawn_before_its_first_frame_and_the_rate_is_kept() {
    let frames = |sheet: &str, passes: usize| play(sheet, "", ONE_FRAME, &vec![Vec::new(); passes]).0.len();
    let restarting = "rate 50\n+ frame = 3\n- restart level";
    assert_eq!([2, 3, 4, 5].map(|passes| frames(restarting, passes)), [2, 4, 4, 5]);
    assert_eq!(frames("rate 50\n+ always\n- restart level", 50), 51);
}

#[test]
fn a_tap_inside_one_frame_counts_for_that_frame() {
    assert_eq!(held(WALKER, "", &[tap(Key::ShiftLeft), vec![]]), ["fire 1", ""]);
}

#[test]
fn keys_count_by_their_place_and_only_what_the_sheet_reads_is_recorded() {
    let sheet =
        "rate 50\ncontrol fire 1 = key \"W\"\n+ player presses fire 1\n+ player presses key \"Ctrl\"\n- do nothing";
    let azerty = Event::Key {
        key: Key::Z,
        physical_key: Some(Key::W),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    let passes = [tap(Key::ShiftLeft), tap(Key::ControlRight), vec![azerty], vec![Event::WindowFocused(false)]];
    assert_eq!(held(sheet, "", &passes), ["", "key \"Ctrl\"", "fire 1", ""]);
}

#[test]
fn the_pointer_is_in_screen_pixels_and_recorded_only_if_read() {
    let pointer = |sheet: &str| play(sheet, "", ONE_FRAME, &[vec![Event::PointerMoved(pos2(50.0, 30.0))]]).0[0].pointer;
    assert_eq!(pointer(WALKER), Point::new(0, 0));
    assert_eq!(pointer(&format!("{WALKER}+ mouse X > 0\n- do nothing")), Point::new(10, 5));
}

#[test]
fn a_replay_plays_and_then_hands_over() {
    assert_eq!(held(WALKER, "hold right for 1", &[tap(Key::ShiftLeft), tap(Key::ShiftLeft)]), ["right", "fire 1"]);
}

#[test]
fn escape_closes_unless_the_sheet_reads_it() {
    let closes = |sheet: &str| play(sheet, "", ONE_FRAME, &[tap(Key::Escape)]).1;
    assert!(closes(WALKER));
    assert!(!closes(&format!("{WALKER}+ player presses key \"Escape\"\n- do nothing")));
}

#[test]
fn an_endless_frame_does_not_hold_up_the_window() {
    let host = host_with("+ always\n- start fastloop(\"spin\") -1 times\n+ on loop \"spin\"\n+ frame < 0\n- log 1");
    host.tick_at_each_look(Duration::from_millis(50));
    let session = Session::open(SHEET_PATH.as_ref(), &Options::default(), &*host).unwrap();
    let player = Player::new(host, &session, |_| {});
    let mut harness = Harness::new_ui_state(|ui, player: &mut Player<'_>| player.ui(ui).unwrap(), player);
    harness.run_steps(2);
    assert!(harness.state().world().is_mid_frame());
    harness.input_mut().events.extend(tap(Key::Escape));
    harness.step();
    assert!(harness.output().viewport_output.values().any(|it| it.commands.contains(&ViewportCommand::Close)));
}

#[test]
fn an_exported_game_keeps_its_saved_values_by_its_title() {
    let sheet = |title: &str| {
        format!(
            "title \"{title}\"\nsaved global runs\nsaved list \"Runs\"\n+ start of level\n- add 1 to runs\n\
             - append runs to list \"Runs\"\n- log str(runs) + \" \" + str(item count(\"Runs\"))"
        )
    };
    let host = host_with("");
    let mut logged = Vec::new();
    for (path, title) in [("/a.sheet", "One"), ("/b.sheet", "One"), ("/a.sheet", "Two")] {
        host.put(path, sheet(title));
        let session = Session::open(path.as_ref(), &Options::default(), &*host).unwrap();
        let report = |happening: Happening<'_>| {
            logged.extend(if let Happening::Message(line) = happening { Some(line.to_owned()) } else { None })
        };
        let player = Player::exported(host.clone(), session.start(), |fault, _| panic!("{fault}"), report);
        let show = |ui: &mut egui::Ui, player: &mut Player<'_>| player.ui(ui).unwrap();
        let mut harness = Harness::builder().with_step_dt(ONE_FRAME).build_ui_state(show, player);
        harness.run_steps(3);
        harness.state_mut().play_again(session.start());
        harness.run_steps(3);
    }
    assert_eq!(logged, ["1 1", "2 2", "3 3", "4 4", "1 1", "2 2"]);
}

#[test]
fn a_second_window_keeps_the_best_score_of_the_first() {
    let host = host_with(
        "saved global best\nglobal score\n+ player presses fire 1\n- add 1 to score\n\
         + score > best\n- set best to score\n+ player presses fire 3\n- log best",
    );
    let session = Session::open(SHEET_PATH.as_ref(), &Options::default(), &*host).unwrap();
    for is_exported in [false, true] {
        let logged = RefCell::new(Vec::new());
        let report = |happening: Happening<'_>| {
            if let Happening::Message(line) = happening {
                logged.borrow_mut().push(line.to_owned());
            }
        };
        let open = || {
            let player = if is_exported {
                Player::exported(host.clone(), session.start(), |fault, _| panic!("{fault}"), report)
            } else {
                Player::new(host.clone(), &session, report)
            };
            let show = |ui: &mut egui::Ui, player: &mut Player<'_>| player.ui(ui).unwrap();
            Harness::builder().with_step_dt(ONE_FRAME).build_ui_state(show, player)
        };
        let press = |window: &mut Harness<'_, Player<'_>>, keys: &[Key]| {
            for &key in keys {
                window.input_mut().events.extend(tap(key));
                window.run_steps(4);
            }
        };
        let (mut first, mut second) = (open(), open());
        press(&mut first, &[Key::ShiftLeft; 3]);
        drop(first);
        press(&mut second, &[Key::ShiftLeft, Key::Space]);
        drop(second);
        press(&mut open(), &[Key::Space]);
        assert_eq!(logged.take(), ["3", "3"]);
    }
}
