//! What runs, but rarely means what was meant.

use crate::{files_in, in_project};
use fastloop_compiler::{Compiled, compile};
use fastloop_host::{Disk, InMemory};
use std::path::Path;

const THINGS: &str = "family \"F\"\nend family\nobject \"A\" 8 x 8\nin family \"F\"\nend object\nobject \"C\" 8 x 8\nin family \"F\"\nend object\nobject \"B\" 8 x 8\nend object\n\
                      level \"One\"\nplace \"A\" at 0, 0\nplace \"A\" at 9, 0\nplace \"B\" at 0, 0\nplace \"C\" at 0, 0\nplace \"C\" at 9, 0\nend level\n";

fn messages(game: &Compiled) -> Vec<String> {
    fastloop_analysis::Analysis::of(game).diagnostics().into_iter().map(|found| found.message).collect()
}

#[test]
fn each_warning_is_given_and_its_fix_ends_it() {
    // The events, the part that the fix replaces, what it puts there, and words of the warning.
    #[rustfmt::skip]
    let cases = [
        ("+ always\n- start fastloop(\"go\") 2 times\n//", "//", "+ on loop \"go\"\n- log 1", "no event runs on the loop"),
        ("+ on loop \"go\"\n- log 1\n//", "//", "+ always\n- start fastloop(\"go\") 2 times", "nothing starts the loop"),
        ("+ always\n- start fastloop(\"go\") -1 times\n+ on loop \"go\"\n- log 1", "log 1", "stop fastloop(\"go\")", "nothing stops the loop"),
        ("+ always\n- start fastloop(\"go\") -1 times\n//", "//", "+ on loop \"go\"\n- stop fastloop(\"go\")", "never ends"),
        ("+ always\n- call \"f\"\n//", "//", "+ on call \"f\"\n- log 1", "no event answers"),
        ("+ always\n- start fastloop(\"go\") X(\"A\") times\n+ on loop \"go\"\n- add 1 to Y(\"A\")", "X(\"A\")", "3", "first one's count"),
        ("+ always\n- destroy \"A\"\n++ X(\"A\") > 0\n-- log 1", "destroy", "hide", "parent has destroyed"),
        ("+ always\n- create \"A\" at 0, 0\n- destroy \"A\"", "destroy", "hide", "only the new"),
        ("+ X(\"A\") > 0\n+ OR\n+ frame > 3\n- hide \"A\"", "OR", "OR (logical)", "block"),
        ("+ NEGATE: \"A\" overlapping \"B\"\n- hide \"A\"", "NEGATE: \"A\" overlapping", "\"A\" is clear of", "overlap"),
        ("+ X(\"A\") > 0\n+ OR\n+ frame > 3\n- log X(\"A\")", "OR", "OR (logical)", "reads 0"),
        ("+ X(\"A\") > 0\n//\n- call \"f\" with X(\"A\")\n+ on call \"f\" with x\n- log x", "//", "+ for each \"A\"", "calls just once"),
        ("+ X(\"A\") > 0\n- hide \"F\"", "X(\"A\")", "X(\"F\")", "every \"C\" too"),
        ("+ X(\"A\") > 0\n- call \"f\"\n+ on call \"f\"\n- hide \"F\"", "X(\"A\")", "X(\"F\")", "the call on line"),
        ("+ for each \"A\"\n+ only one action when event loops\n- log 1", "\"A\"", "\"B\"", "for the whole event"),
        ("+ X(\"A\") > frame\n+ run this event once\n- hide \"A\"", "run this event once", "always", "for the whole event"),
        ("//\n+ X(\"A\") = X(\"C\")\n- set Y(\"A\") to Y(\"C\")", "//", "+ for each \"A\"", "in order of creation"),
        ("global mood = \"wait\"\n+ mood = \"hnut\"\n- set mood to \"hunt\"", "hnut", "hunt", "is never \"hnut\""),
        ("+ level name = \"one\"\n- log 1", "\"one\"", "\"One\"", "is never \"one\""),
        ("object \"G\" 2 x 2\nlist \"L\"\nend object", "list \"L\"\nend object", "end object\nlist \"L\"", "not one for each"),
        ("action hide \"A\"\n+ always\n- log 1\nend action", "hide", "conceal", "hides the built-in"),
        ("group \"G\" for each \"A\"\n+ always\n- add 1 to X(\"A\")\nend group", "X(\"A\")", "X(self)", "whose turn it is"),
        ("group \"G\" for each \"A\"\n+ X(self) > 1\n//\n- hide \"A\"\nend group", "//", "+ pick all \"A\"", "whose turn it is"),
        ("condition \"A\" is far\n+ X(\"A\") > 80\nend condition", "> 80", "> X(self)", "whose turn it is"),
        ("group \"G\" for each \"A\"\n+ frame = 2\n- unfreeze self\nend group", "unfreeze", "freeze", "passes over a frozen"),
        ("+ always\n- create \"A\" at 0, 0\n//\n- destroy \"A\"", "//", "- wait 9 frames", "only the new"),
        ("+ always\n- wait 0.5 frames\n- log 1", "0.5", "30", "whole frames"),
        ("+ always\n- let r = call \"f\"\n- log r\n+ on call \"f\"\n- log 1", "log 1", "return 1", "never returns"),
        ("+ always\n- add 0.5 to X(\"A\")", "0.5", "1", "fraction"),
        ("global d = 0.5\n+ d > 0\n- set d to frame / 2", "/ 2", "/ 2.0", "whole divided by whole"),
        ("global g\n+ always\n- log 1", "log 1", "log g", "never read"),
        ("+ frame > 5\n+ frame < 3\n- log 1", "< 3", "< 30", "can"),
        ("+ frame > 5\n\n+ frame < 30\n- log 1", "\n\n", "\n", "blank line"),
    ];
    let warnings = |events: &str| {
        let files = InMemory::default().with("game.sheet", format!("{THINGS}{events}"));
        let game = compile(Path::new("game.sheet"), &files).unwrap();
        assert!(game.program.is_some(), "{events}");
        messages(&game)
    };
    for (events, faulty, mended, words) in cases {
        let found = warnings(events);
        assert!(found.len() == 1 && found[0].contains(words), "{events}\n{found:?}");
        assert_eq!(warnings(&events.replacen(faulty, mended, 1)), [""; 0], "{events}");
    }
}

/// The fixes of the warnings of a game whose "Hero" has that movement.
fn fixes_with_movement(sheet: &str, family: &str, rest: &str) -> Vec<String> {
    let hero = format!("include \"{sheet}.sheet\"\nobject \"Hero\" 8 x 8\nin family \"{family}\"\nend object");
    let level = "level \"One\"\nplace \"Hero\" at 0, 0\nend level";
    let mut files = InMemory::default().with("game.sheet", format!("{hero}\n{level}\n{rest}"));
    for sheet in files_in("sheets", "sheet") {
        files = files.with(sheet.strip_prefix(in_project("sheets")).unwrap(), std::fs::read(&sheet).unwrap());
    }
    let game = compile(Path::new("game.sheet"), &files).unwrap();
    assert!(game.program.is_some(), "{rest}: {:?}", messages(&game));
    fastloop_analysis::Analysis::of(&game).diagnostics().into_iter().map(|it| it.help).collect()
}

#[test]
fn a_collision_that_a_ready_movement_stops_short_of_is_warned_of() {
    let things = "backdrop \"Wall\" 8 x 8\nend backdrop\nbackdrop \"Rungs\" 8 x 8\nladder\nend backdrop\n\
                  object \"Door\" 8 x 8\nsolid\nend object\nobject \"Coin\" 8 x 8\nend object\n";
    for (sheet, family) in [("top-down", "Top Down"), ("bounce", "Bouncer")] {
        let fixes = |condition: &str| fixes_with_movement(sheet, family, &format!("{things}+ {condition}\n- log 1"));
        for (condition, wall) in [
            (r#""Hero" collides with backdrop"#, "backdrop"),
            (r#""Hero" collides with "Wall""#, r#""Wall""#),
            (r#""Hero" overlapping "Wall""#, r#""Wall""#),
            (r#""Door" collides with "Hero""#, r#""Door""#),
        ] {
            let mended = format!("\"Hero\" is next to {wall}");
            assert_eq!(fixes(condition), [format!("Use `{mended}`.")]);
            assert_eq!(fixes(&mended), [""; 0]);
        }
        for condition in [
            r#""Hero" overlapping "Wall" at offset 0, 1"#,
            r#""Hero" overlapping backdrop"#,
            r#""Hero" collides with "Rungs""#,
            r#""Hero" collides with "Coin""#,
            r#""Coin" collides with backdrop"#,
            "frame = 9\n- set solid(\"Door\") to 0\n+ \"Hero\" collides with \"Door\"",
        ] {
            assert_eq!(fixes(condition), [""; 0], "{condition}");
        }
    }
}

#[test]
fn so_is_a_chaser_with_nowhere_to_go() {
    let count = |rest| fixes_with_movement("chase", "Chaser", rest).len();
    let (prey, errand) =
        ("object \"Fox\" 8 x 8\nin family \"Chased\"\nend object", "+ always\n- send \"Hero\" to 9, 9");
    assert_eq!(["", prey, errand].map(count), [1, 0, 0]);
}

#[test]
fn our_examples_draw_none() {
    for path in [files_in("examples", "sheet"), files_in("templates", "sheet")]
        .concat()
        .iter()
        .filter(|path| path.ends_with("game.sheet"))
    {
        let found = messages(&compile(path, &Disk).unwrap());
        assert!(found.is_empty(), "{}: {found:?}", path.display());
    }
}

#[test]
fn nor_does_a_movement_that_has_no_member_yet() {
    for path in files_in("sheets", "sheet").iter().filter(|path| path.parent() == Some(Path::new("sheets"))) {
        let mut files = InMemory::default().with("game.sheet", format!("include \"{}\"", path.display()));
        for sheet in files_in("sheets", "sheet") {
            files = files.with(&sheet, std::fs::read(&sheet).unwrap());
        }
        let game = compile(Path::new("game.sheet"), &files).unwrap();
        let found = messages(&game);
        assert!(game.program.is_some(), "{}: {found:?}", path.display());
        assert!(found.is_empty() || path.to_string_lossy().contains("tutorial"), "{}: {found:?}", path.display());
    }
}
