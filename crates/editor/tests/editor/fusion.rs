//! Opening a Fusion project, and its list of losses.

use crate::window::Window;
use egui::{Event, Key};
use fastloop_host::Memory;
use fastloop_testkit::mfa::Project;
use std::sync::Arc;

fn host() -> Arc<Memory> {
    let host = Memory::default();
    host.put("/games/Ball.mfa", Project::sample().bytes());
    host.into()
}

#[test]
fn a_project_opens_as_a_folder_beside_it_and_each_loss_leads_to_its_line() {
    let mut window = Window::open(host(), "/games/Ball.mfa");
    assert_eq!(window.host.text("/games/Ball/game.sheet").as_deref(), Some(window.text()));
    window.expect("Not imported: 1 thing of play");
    window.click("Play: physics (1)");
    let line = window.text().lines().position(|line| line.contains("NOT IMPORTED")).unwrap() + 1;
    window.click(&format!("Line {line}: \"Ball\" apply an impulse (10, 90)"));
    window.write("    - log 1");
    window.settle();
    assert_eq!(window.text().lines().nth(line - 1), Some("    - log 1"));
    assert!(!window.shows("Not imported"));
}

#[test]
fn an_earlier_import_that_was_changed_is_left_alone() {
    let host = host();
    host.put("/games/Ball/game.sheet", "title \"Mine\"");
    let mut window = Window::open(host, "/games/Ball");
    for answer in ["Stay here", "Open the earlier one"] {
        window.command(Key::O);
        window.fill("Path", "/games/Ball.mfa");
        assert!(window.editor().project().path().ends_with("Ball 2/game.sheet"));
        window.click(answer);
    }
    assert_eq!(window.text(), "title \"Mine\"");
    assert_eq!(window.host.text("/games/Ball/game.sheet").unwrap(), "title \"Mine\"");
}

#[test]
fn a_pasted_bounce_brings_its_movement() {
    let mut window = Window::editing("object \"Ball\" 8 x 8\nend object\n\n+ always\n    - log 1\n");
    window.send(Event::Paste("* Ball leaves the play area\n    Ball : Bounce".into()));
    window.settle();
    assert!(window.text().contains("- bounce \"Ball\" off the edge"), "{}", window.text());
    assert!(window.editor().project().compiled().program.is_some(), "{}", window.text());
}

#[test]
fn a_tutorial_pasted_into_a_blank_game_gets_a_level_and_shows_what_it_lacks() {
    let mut window = Window::editing("screen 640 x 480\n");
    window
        .send(Event::Paste("* Always\n    Eel : Set X position to 9\n\n* Eel feels hungry\n    Eel : Destroy".into()));
    window.settle();
    assert!(window.text().contains("place \"Eel\" at"), "{}", window.text());
    assert!(window.text().contains("// Lacks: * Eel feels hungry\n+ never\n"), "{}", window.text());
    window.expect("* Eel feels hungry");
}
