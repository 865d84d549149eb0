//! Rewording a sheet's own phrase, and carrying typed text over a rename.

use fastloop_analysis::{Renamed, Workspace};
use fastloop_compiler::compile;
use fastloop_host::InMemory;
use std::path::Path;
use std::sync::Arc;

const PHRASES: &str = r#"global score = 0
family "Actor"
    value health = 3
end family
condition "Actor" is weak
+ health = 1
end condition
action hurt "Actor" by {harm} for {points}
+ harm > 0
    - subtract 1 from health
    - add points to score
    - hurt self by harm - 1 for points
end action
"#;
const GAME: &str = r#"include "actors.sheet"
object "Bat" 8 x 8
    in family "Actor"
end object
+ NEGATE: "Bat" is weak // not yet
    - HURT "Bat" by 1 + 1 for 5
+ while "Actor" is weak
    - destroy "Bat"
"#;
const TEST: &str = "play \"game.sheet\"\nexpect score = 0 and NEGATE: \"Bat\" is weak\n";
const FILES: [(&str, &str); 4] =
    [("actors.sheet", PHRASES), ("game.sheet", GAME), ("other.sheet", GAME), ("a.replay", TEST)];

/// The text of each file afterwards, and the cautions.
fn reword(phrase: usize, heading: &str) -> Result<([String; 4], Vec<String>), String> {
    let files = FILES.iter().fold(InMemory::default(), |files, &(path, text)| files.with(path, text));
    let game = Arc::new(compile(Path::new("game.sheet"), &files).unwrap());
    assert!(game.program.is_some(), "{:?}", game.diagnostics);
    let rename = Workspace::new(&files).reword(&game, phrase.into(), heading).map_err(|it| it.summary())?;
    let texts = FILES.map(|(path, text)| {
        rename.files.iter().find(|file| file.source.path.ends_with(path)).map_or(text.into(), |file| file.edited())
    });
    Ok((texts, rename.cautions.iter().map(|caution| caution.summary()).collect()))
}

#[test]
fn every_use_is_reworded_in_sheets_and_replays() {
    let (texts, cautions) = reword(0, "\"Actor\" is nearly dead").unwrap();
    assert_eq!(texts, FILES.map(|(_, text)| text.replace("is weak", "is nearly dead")));
    assert_eq!(cautions, [""; 0]);
}

#[test]
fn slots_may_move_and_parameters_take_new_names() {
    let ([phrases, game, ..], _) = reword(1, "earn {points}, dealing {damage} to \"Actor\"").unwrap();
    assert!(game.contains("- earn 5, dealing 1 + 1 to \"Bat\"\n"), "{game}");
    assert!(phrases.contains("+ damage > 0\n"), "{phrases}");
    assert!(phrases.contains("- earn points, dealing damage - 1 to self\n"), "{phrases}");
}

#[test]
fn a_wording_that_changes_what_a_line_means_is_refused() {
    assert!(reword(1, "hurt \"Actor\" by {score} for {points}").unwrap_err().contains("something else"));
    assert!(reword(0, "\"Nobody\" is weak").unwrap_err().contains("would make an error"));
    assert!(reword(0, "\"Actor\" is {").unwrap_err().contains("never closed"));
}

#[test]
fn with_other_slots_the_uses_are_left_and_named() {
    let ([phrases, game, ..], cautions) = reword(0, "\"Actor\" is under {level}").unwrap();
    assert!(phrases.contains("is under {level}"));
    assert_eq!(game, GAME);
    assert!(cautions[0].contains("game.sheet:5") && cautions[0].contains("and 1 more"), "{cautions:?}");
}

#[test]
fn typed_text_follows_a_rename_and_nothing_else() {
    let whole = GAME.replace("include \"actors.sheet\"\n", PHRASES);
    let game = |text: &str| compile(Path::new("g.sheet"), &InMemory::default().with("g.sheet", text)).unwrap();
    let old = game(&whole);
    let typed = "\"Bat\" is weak and health(\"Bat\") > score";
    for (from, to) in [("Bat", "Big bat"), ("health", "hit points"), ("is weak", "looks ill")] {
        let new = game(&whole.replace(from, to));
        assert_eq!(Renamed { old: &old, new: &new }.conditions(typed, None), Some(typed.replace(from, to)));
    }
    let deleted = game(&whole.replace("global score = 0\n", "").replace("add points to score", "log str(points)"));
    assert_eq!(Renamed { old: &old, new: &deleted }.expression("score"), None);
}
