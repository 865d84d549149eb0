//! Events as people write them, in and out.

use fastloop_compiler::{Compiled, compile};
use fastloop_host::InMemory;
use fastloop_import::import;
use std::path::Path;

fn compiled(sheet: &str) -> Compiled {
    compile(Path::new("game.sheet"), &InMemory::default().with("game.sheet", sheet)).unwrap()
}

/// The lines that make a sheet's events and groups, without spaces or capitals.
#[track_caller]
fn events(sheet: &str) -> Vec<String> {
    assert!(compiled(sheet).program.is_some(), "{sheet}");
    let lines = sheet.lines().map(str::trim);
    let kept = lines.filter(|line| ["+", "-", "group", "end group"].iter().any(|start| line.starts_with(start)));
    kept.map(|line| line.to_lowercase().replace(' ', "")).collect()
}

/// Each text, with the sheet that it means.
fn pairs() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/import/pairs");
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == "txt");
    paths.sort();
    assert_eq!(paths.len(), 8);
    let read = |path: &Path| std::fs::read_to_string(path).unwrap();
    paths.iter().map(|path| (read(path), read(&path.with_extension("sheet")))).collect()
}

#[test]
fn each_style_gives_the_events_that_it_means() {
    for (text, sheet) in pairs() {
        assert_eq!(events(&import(&text, None).sheet()), events(&sheet));
    }
}

#[test]
fn a_text_as_windows_word_processors_and_web_pages_leave_it_gives_the_same_events() {
    let changes: [fn(&str) -> String; 6] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.replace(' ', "\u{a0}"),
        |text| text.replace("    ", "\t").trim_end().to_owned(),
        |text| text.replace(" \"", " “").replace("(\"", "(“").replace('"', "”"),
        |text| text.replace(" - ", " – ").replace("\n- ", "\n– "),
        str::to_lowercase,
    ];
    for (text, sheet) in pairs() {
        for (index, change) in changes.iter().enumerate() {
            assert_eq!(events(&import(&change(&text), None).sheet()), events(&sheet), "change {index}");
        }
    }
}

#[test]
fn an_event_that_lost_a_condition_never_runs_and_the_line_is_reported() {
    let text = "+ Always\n+ \"Ball\" is getting close to window's edge\n- Destroy \"Ball\"\n";
    let imported = import(text, None);
    assert!(imported.events.contains("+ never\n"), "{}", imported.events);
    let comment = imported.events.lines().find(|line| line.contains("getting close")).unwrap();
    assert!(comment.trim_start().starts_with("//"));
    assert!(imported.reports.iter().any(|report| (9..52).contains(&report.span.start)));
}

#[test]
fn animations_directions_score_and_lives_become_our_phrases() {
    let text = "* Hero: animation Walking is playing\n    Hero : Set direction to 8\n    Player 1 : Add 100 to Score\n    \
                Player 1 : Subtract 1 from Number of Lives\n    Player 1 : Ignore Control\n";
    let wanted = [
        "+animation\"walking\"of\"hero\"isplaying",
        "-setdirection(\"hero\")to270",
        "-add100toscore",
        "-subtract1fromlives",
        "-ignorecontrolofplayer1",
    ];
    assert_eq!(events(&import(text, None).sheet()), wanted);
}

#[test]
fn only_what_the_game_lacks_is_declared() {
    let game = compiled("object \"Ball\" 4 x 4\n value speed\nend object");
    let imported = import("+ speed(ball) > 3\n- Destroy Bat", Some(&game));
    assert!(imported.declarations.contains("\"Bat\"") && !imported.declarations.contains("Ball"));
}

#[test]
fn a_sheet_keeps_its_declarations_whatever_they_are() {
    let declarations = [
        "saved global n = 3",
        "\u{feff}global n = 3",
        "list \"Waves\" = 1, 2",
        "object \"A\" 4 x 4\nend object // small",
    ];
    for declared in declarations {
        let sheet = format!("{declared}\n+ always\n- log 1\n");
        assert_eq!(import(&sheet, None).sheet(), sheet);
    }
}

#[test]
fn prose_holds_no_event() {
    assert_eq!(import("Always keep a backup - you will need it.\n\nThanks for reading!", None).event_count, 0);
}

#[test]
fn any_damaged_text_imports_to_a_sheet_that_compiles() {
    for (index, (text, _)) in pairs().iter().enumerate() {
        for seed in 0..10 {
            let damaged = fastloop_testkit::damaged(text, index as u64 * 100 + seed);
            let imported = import(&damaged, None);
            let game = compiled(&imported.sheet());
            assert!(game.program.is_some(), "{damaged}\n{:?}", game.diagnostics);
            assert_eq!(game.outline.events.len(), imported.event_count, "{damaged}");
        }
    }
}

#[test]
fn a_name_that_is_given_any_built_in_text_is_declared_as_text() {
    for text in ["Str$(1)", "Upper$(\"a\")", "Left$(\"abc\", 1)"] {
        let imported = import(&format!("+ Always\n- Special : Set greeting to {text}\n"), None);
        assert_eq!(imported.declarations, "global greeting = \"\"\n", "{text}: {}", imported.events);
    }
}
