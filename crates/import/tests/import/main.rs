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
    assert_eq!(paths.len(), 12);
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

/// The messages of the reports, and the sheet.
fn reported(text: &str) -> (String, String) {
    let imported = import(text, None);
    (Vec::from_iter(imported.reports.iter().map(|report| report.message.as_str())).join("\n"), imported.sheet())
}

#[test]
fn a_line_that_cannot_be_read_is_marked_at_either_end_of_its_event() {
    let (_, sheet) = reported("IF Diver is facing a direction ......\nIF Upon pressing \"X\"\nDO Diver : Destroy\n");
    assert!(sheet.contains("+ never\n// NOT IMPORTED (line 1)"), "{sheet}");
    let (reports, sheet) =
        reported("- Diver is overlapping Pearl\n- Destroy Pearl\n- Spawn bubbles at Diver's position\n");
    assert!(
        reports.contains("action is left out") && sheet.contains("NOT IMPORTED (line 3)") && !sheet.contains("never"),
        "{sheet}"
    );
    let (reports, _) = reported("write\n\n“Open group “Sinking””\n“Run Loop Sink for 40 times”\n");
    assert_eq!(reports.matches("no condition stands above it").count(), 2, "{reports}");
}

#[test]
fn what_fusion_has_built_in_is_never_taken_for_a_new_value() {
    let (_, sheet) =
        reported("* Current frame of Torch = 3\n    Torch : Set Alterable Value A to Image( \"Torch\" )\n");
    assert_eq!(
        events(&sheet),
        ["+(animationframe(\"torch\")-1)=3", "-setvaluea(\"torch\")to(animationframe(\"torch\")-1)"]
    );
    let (_, sheet) = reported("* Always\n    Torch : Set Alterable Value A to XAction( \"Torch\" )\n");
    assert!(sheet.contains("NOT IMPORTED"), "{sheet}");
    let (reports, sheet) = reported(
        "* Always\n    The mouse pointer and keyboard : Hide Windows mouse pointer\n    Buoy : Set Y position to Y Bottom Frame - frame\n",
    );
    assert_eq!(events(&sheet), ["+always", "-hidepointer", "-setyposition(\"buoy\")to(viewy+screenheight)-frame"]);
    assert!(reports.contains("number of the level"), "{reports}");
}

#[test]
fn numbered_lists_odd_names_and_bare_assignments_are_read() {
    for number in ["1. ", "1 - ", "(1) ", "1.1 ", "a) ", "1 "] {
        let (_, sheet) = reported(&format!("{number}Always\n{number}Destroy Ball\n"));
        assert_eq!(events(&sheet), ["+always", "-destroy\"ball\""], "{number}");
    }
    let (_, sheet) = reported(
        "* Bad-Guy is overlapping Wall of Fire\n    Enemy #2 : Set X position to X of Bad-Guy + 1\n    Destroy Wall of Fire\n",
    );
    let wanted = [
        "+\"bad-guy\"overlapping\"walloffire\"",
        "-setxposition(\"enemy#2\")toxposition(\"bad-guy\")+1",
        "-destroy\"walloffire\"",
    ];
    assert_eq!(events(&sheet), wanted);
    let (_, sheet) = reported("Upon pressing \"A\"\nGlobal Value A = 3\nGlobal Value B = 4\n");
    assert_eq!(events(&sheet), ["+playerpresseskey\"a\"", "-setglobalato3", "-setglobalbto4"]);
}

#[test]
fn an_angle_parts_a_condition_from_its_actions_and_the_only_object_is_the_subject() {
    let (_, sheet) = reported("Collision between (DIVER) and (SHARK) > (DIVER) Destroy + Set Counter to 3\n");
    assert_eq!(events(&sheet), ["+\"diver\"collideswith\"shark\"", "-destroy\"diver\"", "-setcounter(\"counter\")to3"]);
    let (reports, sheet) = reported("Every 00\"-10\nSet X Position to X(\"Diver\")+3\n");
    assert_eq!(events(&sheet), ["+every100ms", "-setxposition(\"diver\")toxposition(\"diver\")+3"]);
    assert!(reports.contains("names no object"), "{reports}");
}

#[test]
fn a_shell_command_is_no_event() {
    let command = "Builder.exe Reef/Reef.proj /p:Mode=Fast /p:Target=Arm\n";
    assert_eq!(import(&format!("```cmd\n{command}```\n"), None).event_count, 0);
    assert_eq!(import(command, None).event_count, 0);
}

#[test]
fn a_tutorials_stop_and_bounce_work_in_a_level_of_its_own() {
    let text = "* Ball collides with the background\n    Ball : Bounce\n\n* Ball leaves the play area on the top\n    Ball : Bounce\n\n\
                * Start of Frame\n    Ball : Set speed to 60\n\n* Hero collides with the background\n    Hero : Stop\n";
    let replay = "play \"game.sheet\"\nnever \"Ball\" is outside the level\nnever \"Hero\" overlapping backdrop\nhold down for 300\n\
                  expect movement speed(\"Ball\") = 60 and bottom edge(\"Hero\") = 448";
    let sheet = import(text, None).sheet();
    let files = InMemory::default().with("game.sheet", sheet.as_str()).with("try.replay", replay);
    let session = fastloop_session::Session::open(Path::new("try.replay"), &Default::default(), &files);
    if let Err(problem) = session.and_then(|session| session.test()) {
        panic!("{problem}");
    }
    let again = import("* Ball collides with Bat\n    Ball : Bounce\n", Some(&compiled(&sheet)));
    assert!(
        again.events.contains("bounce \"Ball\" against \"Bat\"") && !again.declarations.contains("Ball"),
        "{again:?}"
    );
}

#[test]
fn a_misspelt_word_is_guessed_and_a_strange_line_under_a_condition_is_reported() {
    let (reports, sheet) =
        reported("• Diver collides with Pearl\n  ◦ destory Pearl\n  ◦ subract 1 from alterable value air of Diver\n");
    assert_eq!(
        events(&sheet),
        ["+\"diver\"collideswith\"pearl\"", "-destroy\"pearl\"", "-subtract1fromair(\"diver\")"]
    );
    assert!(reports.contains("`destroy`") && reports.contains("`subtract`"), "{reports}");
    let (_, sheet) = reported("• Diver collides with Pearl\n  ◦ gulp noisily\n");
    assert!(sheet.contains("NOT IMPORTED (line 2)"), "{sheet}");
}

/// The first event's lines.
#[track_caller]
fn first_event(text: &str) -> String {
    let events = import(text, None).events;
    Vec::from_iter(events.lines().take_while(|line| !line.is_empty()).map(str::trim)).join("; ")
}

#[test]
fn sides_ways_whole_seconds_and_menus_are_read() {
    assert_eq!(
        first_event("* Timer is greater than 60\"\n    Boat : Launch Torpedo toward the right at speed 16\n"),
        "+ timer > 60000; - launch \"Torpedo\" from \"Boat\" with speed 2 in direction 0"
    );
    assert_eq!(
        first_event("* Eel leaves the play area on the top, left or right\n    Eel : Destroy\n"),
        "+ on call \"collisions\"; + \"Eel\" leaves the play area by \"top left right\"; - destroy \"Eel\""
    );
    assert_eq!(
        first_event("IF Upon pressing \"S\"\nTHEN Eel: Movement > Stop\n"),
        "+ player presses key \"S\"; - stop \"Eel\""
    );
}

#[test]
fn a_tutorial_starts_in_its_own_level_even_if_it_names_another() {
    let imported = import("* Always\n    Destroy Eel\n\n* Upon pressing \"N\"\n    Jump to frame \"Reef\"\n", None);
    let levels = Vec::from_iter(imported.declarations.lines().filter(|line| line.starts_with("level ")));
    assert_eq!(levels, ["level \"Try it\"", "level \"Reef\""]);
}

#[test]
fn what_is_only_used_up_does_not_start_empty() {
    let (reports, sheet) = reported(
        "* Eel collides with Diver\n    Subtract 10 from air counter\n    Player 1 : Subtract 1 from Number of Lives\n\n\
         * air counter <= 0\n    Restart the frame\n\n* Number of lives of Player 1 reaches 0\n    End the application\n",
    );
    assert!(sheet.contains("value counter = 100\n") && sheet.contains("global lives = 3\n"), "{sheet}");
    assert_eq!(reports.matches("does not say what").count(), 2, "{reports}");
}

#[test]
fn a_copied_direction_stays_plain_and_what_wraps_moves_by_itself() {
    let (_, sheet) = reported(
        "* Eel leaves the play area\n    Eel : Wrap around play area\n    Eel : Set direction to Dir(\"Diver\")\n",
    );
    assert!(sheet.contains("- set direction(\"Eel\") to direction(\"Diver\")\n"), "{sheet}");
    assert!(sheet.contains("value movement = \"bouncing ball\"\n"), "{sheet}");
}
