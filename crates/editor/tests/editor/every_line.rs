//! Each kind of declaration in the grammar is written by some control of the editor.

use crate::window::{SHEET_PATH, Window, host_with};
use Step::{Click, Colour, Drag, Fill};
use egui::accesskit::Role;
use egui::{Key, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use fastloop_syntax::{FORMS, LineKind, Text, TokenKind, parse_line, tokens};
use std::collections::BTreeSet;
use std::mem::discriminant;

const MAP: &str =
    r#"{"orientation": "orthogonal", "width": 20, "height": 15, "tilewidth": 16, "tileheight": 16, "layers": []}"#;

enum Step {
    Click(&'static [&'static str]),
    Fill(&'static str, &'static str),
    /// Changes the colour on that button.
    Colour(&'static str),
    /// Within that picture, between places given as shares of its size.
    Drag(&'static str, [(f32, f32); 2]),
}

const GAME: &[Step] = &[
    Click(&["Game", "Usual sizes", "320 × 240"]),
    Fill("Game title", "Mine"),
    Fill("Rate", "50"),
    Colour("Background colour"),
    Click(&["Add a key for fire 1", "Key Z", "Fades out", "Fades in"]),
    Colour("Colour to fade to"),
    Colour("Colour to fade from"),
    Click(&["+ New global"]),
    Fill("Name", "score"),
    Click(&["Kind of score", "Saved between runs", "Kind of score", "Constant", "+ New list"]),
    Fill("Name", "Waves"),
    Click(&["Save Waves", "+ New grid"]),
    Fill("Name", "Map"),
    Click(&["Save Map", "+ Sheet"]),
    Fill("Name", "more"),
];

const EVENTS: &[Step] = &[
    Click(&["+ Group"]),
    Fill("Name", "Rules"),
    Click(&["Who Group Rules runs for", "For each Bat"]),
    Click(&["+ Phrase", "Add a condition of your own…", "OK", "+ Phrase", "Add an action of your own…", "OK"]),
];

const THINGS: &[Step] = &[
    Click(&["Objects", "Bat", "Extend it in this game", "New family"]),
    Fill("Name", "Foe"),
    Click(&["Holds every solid object", "+ Member", "Bat", "New backdrop"]),
    Fill("Name", "Wall"),
    Click(&["Platform: jumped through from below", "Ladder: climbed", "Obstacle: a floor or a wall"]),
    Click(&["Scenery: only looked at"]),
    Fill("Parallax across", "0.5"),
    Click(&["New object"]),
    Fill("Name", "Box"),
    Colour("Colour"),
    Click(&["Look", "Circle", "Look", "Slope up", "Look", "Slope down", "Look", "Polygon", "Look", "Pixel art"]),
    Fill("Scale", "200"),
    Fill("Scale", "50"),
    Click(&["Invisible", "Fixed to screen", "Size from map", "Solid"]),
    Click(&["Kind of solid", "A platform", "Kind of solid", "A ladder", "+ New value"]),
    Fill("Name", "speed"),
    Click(&["+ New timer"]),
    Fill("Name", "reload"),
    Fill("Its layer", "1"),
    Fill("Its opacity", "50"),
    Click(&["Has a tint", "How it blends", "Add: light, fire", "How it blends", "Subtract"]),
    Click(&["How it blends", "Multiply: shadow", "How it blends", "Normal"]),
];

const WORDS: &[Step] = &[
    Click(&["Objects", "Sign", "Only words", "Has a font size", "Has an outline"]),
    Fill("Outline width", "2"),
    Colour("Colour of its words"),
    Click(&["Align centre", "Align right", "Align left", "Align top", "Align bottom", "Align middle"]),
    Click(&["Which font", "Sans", "Which font", "Sans bold", "Which font", "Pixel", "Which font", "A font file…"]),
    Fill("Path", "/pack/chunky.ttf"),
    Click(&["Which font", "Letters from a picture…"]),
    Fill("Path", "/pack/coin.png"),
];

const SPRITES: &[Step] = &[
    Click(&["Objects", "New object from pictures"]),
    Fill("Path", "/pack/flag.png"),
    Click(&["New object from pictures"]),
    Fill("Path", "/pack/fox_run.png"),
    Drag("Sprite sheet", [(0.1, 0.5), (0.6, 0.5)]),
    Click(&["Add"]),
    Fill("Speed", "12"),
    Click(&["Loop", "+ New point"]),
    Fill("Name", "Gun"),
    Click(&["Show frame 2", "Set it for", "This frame"]),
    Drag("Sprite picture", [(0.55, 0.45), (0.6, 0.4)]),
    Click(&["Place the hot spot"]),
    Drag("Sprite picture", [(0.45, 0.45), (0.4, 0.4)]),
    Click(&["Drag the mask"]),
    Drag("Sprite picture", [(0.5, 0.5), (0.55, 0.5)]),
    Fill("Hot spot X", "3"),
    Click(&["Duplicate the frame"]),
    Fill("Time of this frame", "200"),
];

const LEVELS: &[Step] = &[
    Click(&["Levels", "New level"]),
    Fill("Name", "One"),
    Click(&["Bat"]),
    Drag("Level picture", [(0.5, 0.5); 2]),
    Click(&["Paint"]),
    Drag("Level picture", [(0.4, 0.4); 2]),
    Click(&["Tiles", "New tileset"]),
    Fill("Path", "/pack/tiles.png"),
    Click(&["16 × 16"]),
    Drag("Tiles of the tileset", [(0.9, 0.1); 2]),
    Click(&["Platform", "Slope up"]),
    Drag("Tiles of the tileset", [(0.1, 0.9), (0.6, 0.9)]),
    Click(&["Backdrop that it counts as", "Spikes"]),
    Drag("Tiles of the tileset", [(0.1, 0.1), (0.6, 0.9)]),
    Click(&["Make a terrain"]),
    Drag("Tiles of the tileset", [(0.9, 0.5); 2]),
    Click(&["Piece for corners top left"]),
    Drag("Tiles of the tileset", [(0.9, 0.9); 2]),
    Click(&["It joins the chosen tiles", "Back to the level"]),
    Drag("Level picture", [(0.5, 0.6); 2]),
    Click(&["Set up"]),
    Fill("Spacing between the tiles", "1"),
    Fill("Margin around the tiles", "1"),
];

const LAYERS: &[Step] = &[
    Click(&["Levels", "New level"]),
    Fill("Name", "Two"),
    Click(&["Background"]),
    Fill("Path", "/pack/sky.png"),
    Click(&["New layer", "Scenery only"]),
    Fill("Layer opacity", "80"),
    Click(&["Level options", "Use a Tiled map…"]),
    Fill("Path", "/pack/one.tmj"),
];

fn take(window: &mut Window, step: &Step, seen: &mut BTreeSet<String>) {
    match *step {
        Click(labels) => {
            for label in labels {
                assert!(window.harness.query_all_by_label(label).next().is_some(), "nothing is called {label}");
                window.click(label);
                seen.extend(window.text().lines().map(str::to_owned));
            }
        }
        Fill(label, text) => window.fill(label, text),
        Colour(label) => {
            window.harness.get_by_role_and_label(Role::Button, label).click();
            window.settle();
            window.click("Orange");
            window.press(Key::Escape);
        }
        Drag(label, shares) => {
            let picture = window.harness.get_by_label(label).rect();
            let [from, to]: [Pos2; 2] = shares.map(|(x, y)| picture.min + vec2(x, y) * picture.size());
            window.drag(from, to);
        }
    }
    seen.extend(window.text().lines().map(str::to_owned));
}

/// Every line that the game's sheet holds at some time, but for those that it starts with. An `end` counts anyway.
fn lines_written_by(steps: &[Step]) -> BTreeSet<String> {
    let sheet = "include \"pack.sheet\"\nobject \"Sign\" 60 x 20\nend object\n";
    let host = host_with(sheet);
    let things = "object \"Bat\" 8 x 8\nend object\n";
    host.put("/games/mine/pack.sheet", format!("{things}backdrop \"Spikes\" 8 x 8\nend backdrop\n"));
    host.put("/pack/one.tmj", MAP);
    crate::first_game::put_files(&host, "/pack");
    let mut window = Window::open(host, SHEET_PATH).for_editing();
    window.harness.set_size(vec2(1600.0, 1400.0));
    let mut seen = BTreeSet::new();
    for step in steps {
        take(&mut window, step, &mut seen);
    }
    assert_eq!(window.editor().project().problems().iter().find(|it| it.is_error()), None, "{}", window.text());
    seen.retain(|line| line.starts_with("end") || sheet.lines().all(|first| first != line));
    seen
}

/// It is the same kind of declaration, and has all the words of the example but for a name that is given a value.
fn is_like(line: &str, example: &str) -> bool {
    let kind = |text| match parse_line(Text::lone(text), &mut Vec::new()).kind {
        LineKind::Declaration(declaration) => Some(discriminant(&*declaration)),
        _ => None,
    };
    let words =
        |text| Vec::from_iter(tokens(Text::lone(text)).filter(|it| it.kind == TokenKind::Word).map(|it| it.text.str));
    let mut wanted = words(example.split('=').next().unwrap());
    match wanted[0] {
        "condition" | "action" | "control" => wanted.truncate(1),
        "global" | "saved" | "constant" | "value" | "timer" if !example.contains('"') => _ = wanted.pop(),
        _ => wanted.retain(|word| word.len() > 1),
    }
    kind(line) == kind(example) && wanted.iter().all(|word| words(line).contains(word))
}

#[test]
fn each_example_in_the_grammar_is_like_a_line_that_some_control_writes() {
    let walks = [GAME, EVENTS, THINGS, WORDS, SPRITES, LEVELS, LAYERS];
    let written: Vec<_> = std::thread::scope(|scope| {
        let walks = walks.map(|steps| scope.spawn(move || lines_written_by(steps)));
        walks.into_iter().flat_map(|walk| walk.join().unwrap()).collect()
    });
    // A box is what holds with no line, so choosing it takes the line out.
    let examples = FORMS.iter().flat_map(|form| form.examples).filter(|example| **example != "shape box");
    let unreached: Vec<_> = examples.filter(|example| !written.iter().any(|line| is_like(line, example))).collect();
    assert!(unreached.is_empty(), "no control writes {unreached:#?}\namong {written:#?}");
}
