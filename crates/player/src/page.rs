//! A game and the player as one HTML file, which needs no server.

use base64::prelude::{BASE64_STANDARD, Engine};
use fastloop_program::{Control, Program, name_key};
use flate2::{Compression, write::GzEncoder};
use serde_json::json;
use std::io::Write;
use xxhash_rust::xxh3::xxh3_64;

const TEMPLATE: &str = include_str!("../web/page.html");
const STYLE: &str = include_str!("../web/player.css");
const LOADING: &str = include_str!("../web/loading.js");
const SCRIPTS: &[&str] = &[
    include_str!("../web/gamepads.js"),
    include_str!("../web/touch.js"),
    include_str!("../web/controls.js"),
    include_str!("../web/layout.js"),
    include_str!("../web/saves.js"),
    include_str!("../web/sound.js"),
    include_str!("../web/screen.js"),
    include_str!("../web/player.js"),
];
const SEAL: &str = "<!-- exported by fastloop, checksum ";

/// `places` has one for each clause. `player` is this crate, built from [`crate::source::files`].
pub fn write(program: &Program, places: &[String], player: &[u8]) -> String {
    let (game, player) = (packed(&crate::shipped::encode(program, places)), packed(player));
    // In one pass over the template, so that nothing in a title is taken for a gap.
    let parts = TEMPLATE.split("@@").enumerate().map(|(at, part)| match part {
        _ if at % 2 == 0 => part.to_owned(),
        "title" if program.title.trim().is_empty() => "A fastloop game".to_owned(),
        "title" => program.title.replace('&', "&amp;").replace('<', "&lt;"),
        "style" => STYLE.to_owned(),
        // `<` can only stand inside a string, where this means the same and cannot end the element.
        "settings" => settings(program).to_string().replace('<', "\\u003c"),
        "game" => game.clone(),
        "player" => player.clone(),
        "length" => (game.len() + player.len()).to_string(),
        "loading" => LOADING.to_owned(),
        "script" => SCRIPTS.join("\n"),
        _ => unreachable!("the template has no gap called {part}"),
    });
    let page: String = parts.collect();
    let seal = seal(&page);
    page + &seal + "\n"
}

/// Compressed first, as a server's own compression does poorly on what is already base64.
fn packed(bytes: &[u8]) -> String {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let compressed = encoder.write_all(bytes).and_then(|()| encoder.finish());
    BASE64_STANDARD.encode(compressed.expect("writing to memory cannot fail"))
}

/// Whether this is a page that [`write`] gave, so that nobody's work is lost if it is replaced.
pub fn is_untouched(page: &str) -> bool {
    page.rfind(SEAL).is_some_and(|at| page[at..].trim_end() == seal(&page[..at]))
}

fn seal(page: &str) -> String {
    // Git may change the ends of lines.
    format!("{SEAL}{:016x} -->", xxh3_64(page.replace('\r', "").as_bytes()))
}

/// What the scripts need to know of the game. `Settings` in `web/player.js` describes it.
fn settings(program: &Program) -> serde_json::Value {
    let senses = &program.code.senses;
    let mut controls = Vec::new();
    for (number, control) in Control::all().enumerate() {
        if senses.controls.contains(control) {
            controls.push(json!({ "number": number, "name": control.to_string(), "keys": keys(program, control) }));
        }
    }
    let mut saved = Vec::new();
    for (number, global) in program.globals.iter().enumerate() {
        if global.saved {
            saved.push(json!({ "number": number, "name": name_key(&global.name) }));
        }
    }
    for (number, list) in (program.globals.len()..).zip(&program.lists) {
        if list.saved {
            saved.push(json!({ "number": number, "name": list.saved_name() }));
        }
    }
    json!({
        "title": program.title,
        "width": program.screen.width,
        "height": program.screen.height,
        "rate": program.rate,
        "readsPointer": senses.pointer,
        "controls": controls,
        "saved": saved,
        "sounds": program.sounds.len(),
        "sampleRate": fastloop_assets::sound::SAMPLE_RATE,
    })
}

/// The names of the keys that press it. A key presses itself.
fn keys(program: &Program, control: Control) -> Vec<&'static str> {
    let mut names = Vec::new();
    for &(bound, keys) in &program.bindings {
        if bound == control {
            names.extend(keys.iter().filter_map(Control::key_name));
        }
    }
    names.extend(control.key_name());
    names
}
