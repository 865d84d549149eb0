use crate::window::{NO_PLAYER_PATH, WALKER, Window};
use fastloop_editor::BuildPlayer;
use fastloop_session::Problem;
use fastloop_syntax::DiagnosticCode;
use std::sync::atomic::{AtomicBool, Ordering};

fn export(window: &mut Window, form: &str) {
    for label in ["File", "Export…", form, "Export"] {
        window.click(label);
    }
}

/// Paused, with an export that waits for `build`.
fn waiting_for(build: BuildPlayer) -> Window {
    let mut window = Window::after(WALKER, "wait 1");
    window.host.put(NO_PLAYER_PATH, "");
    window.harness.state_mut().build_player_with(build);
    export(&mut window, "A zip for itch.io");
    window.expect("This takes a few minutes");
    window
}

#[test]
fn each_form_is_handed_over_with_the_game_and_its_file_is_named() {
    let mut window = Window::after(WALKER, "wait 1");
    for (form, folder, file) in [
        ("A web page", "web", "Page-50"),
        ("A desktop program", "desktop", "Program-50"),
        ("A zip for itch.io", "web", "Zip-50"),
    ] {
        export(&mut window, form);
        window.expect(&format!("{folder}{}{file}", std::path::MAIN_SEPARATOR));
    }
    window.click("Show the folder");
    window.expect("web: unsupported");
}

#[test]
fn a_missing_player_is_built_and_the_export_follows() {
    let mut window = waiting_for(|_| Ok(()));
    assert!(!window.editor().has_dialog());
    window.host.delete(NO_PLAYER_PATH);
    window.wait_for("Zip-50");
    assert!(!window.shows("This takes a few minutes"));
}

#[test]
fn a_build_that_fails_says_why() {
    let mut window = waiting_for(|_| Err(Problem::new(DiagnosticCode::PlayerNotBuilt, "there is no Rust", "Get it.")));
    window.wait_for("there is no Rust. Get it.");
}

#[test]
fn a_build_can_be_stopped() {
    static WAS_STOPPED: AtomicBool = AtomicBool::new(false);
    let mut window = waiting_for(|hear| {
        WAS_STOPPED.store(hear(0.5, "Compiling").is_break(), Ordering::Relaxed);
        Ok(())
    });
    window.host.delete(NO_PLAYER_PATH);
    window.click("Stop the build");
    window.host.run_jobs();
    window.settle();
    assert!(WAS_STOPPED.load(Ordering::Relaxed) && !window.shows("Zip-50"));
}
