use crate::{game, with_cursor};
use fastloop_analysis::Analysis;
use fastloop_syntax::{FileId, SlotKind};

/// The cursor's line as each completion would leave it.
fn results(events: &str) -> Vec<String> {
    let (compiled, cursor) = with_cursor(events);
    let line = events[..cursor].matches('\n').count();
    let apply = |completion: fastloop_analysis::Completion| {
        let mut text = compiled.sources.main().text.clone();
        text.replace_range(completion.replace, &completion.text);
        text.lines().nth(line).unwrap().to_owned()
    };
    Analysis::of(&compiled).complete(FileId::MAIN, cursor).into_iter().map(apply).collect()
}

#[test]
fn the_best_completion_comes_first() {
    for (typed, best) in [
        ("+ alw‸", "+ always"),
        ("+ start of‸", "+ start of level"),
        ("+ NEGATE: \"Pl‸", "+ NEGATE: \"Player Body\""),
        ("+ \"Bat\" overl‸", "+ \"Bat\" overlapping THING"),
        ("+ \"Bat\" overlapping \"W‸\"", "+ \"Bat\" overlapping \"Wall\""),
        ("+ \"Bat\" overlapping \"Wall\" ‸", "+ \"Bat\" overlapping \"Wall\" at offset DX, DY"),
        ("+ player presses fi‸", "+ player presses fire 1"),
        ("+ always\n- set jump s‸", "- set jump str(\"Player Body\")"),
        ("+ always\n- add 1 + ti‸", "- add 1 + `time to live`"),
        ("+ always\n- set position(‸", "- set position(\"Player Body\""),
        ("+ always\n- go to level ‸", "- go to level \"Cave\""),
        ("+ on loop \"fall\"\n- start fastloop(\"f‸\")", "- start fastloop(\"fall\")"),
        ("+ on call \"hit\" with damage\n++ da‸", "++ damage"),
        ("constant limit = 3\nglobal left = 2 * li‸", "global left = 2 * limit"),
        ("+ always\n- create \"Bat\" at 0, 0 with he‸", "- create \"Bat\" at 0, 0 with health"),
        ("obj‸", "object \"Player\" 16 x 16"),
        ("shape c‸", "shape circle"),
        ("in family ‸", "in family \"Enemy\""),
        ("place \"Bat\" at 0, 0 with ‸", "place \"Bat\" at 0, 0 with health"),
    ] {
        let found = results(typed);
        assert_eq!(found.first().map(String::as_str), Some(best), "{typed}: {found:?}");
    }
}

#[test]
fn only_what_fits_is_offered() {
    assert_eq!(results("+ health(‸) > 0"), ["+ health(\"Bat\") > 0", "+ health(\"Enemy\") > 0"]);
    assert!(!results("+ always\n- destroy ‸").iter().any(|line| line.contains("Wall")));
    assert!(!results("+ always\n- set ‸").iter().any(|line| line.contains("width")));
    assert_eq!(results("+ always // al‸"), [""; 0]);
}

#[test]
fn a_field_is_completed_as_an_expression() {
    let found = Analysis::of(&game("")).complete_slot(SlotKind::Number, "2 * cla", 7, None);
    let first = &found[0];
    assert_eq!((first.text.as_str(), first.replace.clone()), ("clamp(N, LOW, HIGH)", 4..7));
    assert_eq!(first.placeholders, [6..7, 9..12, 14..18]);
}
