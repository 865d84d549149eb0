use crate::{files, game, with_cursor};
use fastloop_analysis::{apply_edits, definition, hover, outline, references, rename, symbol_at};
use fastloop_syntax::FileId;

/// All files after the name at the cursor is renamed.
fn renamed(events: &str, new_name: &str) -> Result<String, String> {
    let (compiled, cursor) = with_cursor(events);
    let (_, symbol) = symbol_at(&compiled, FileId::MAIN, cursor).unwrap();
    let edits = rename(&compiled, &files(&events.replace('‸', "")), symbol, new_name)?;
    Ok(compiled.sources.files.iter_enumerated().map(|(file, source)| apply_edits(&source.text, file, &edits)).collect())
}

#[test]
fn a_name_leads_to_its_declaration_and_uses() {
    let (compiled, cursor) = with_cursor("+ jump‸ str(\"Player Body\") > 0\n- add oops to jump str(\"Player Body\")");
    let (_, symbol) = symbol_at(&compiled, FileId::MAIN, cursor).unwrap();
    let places = |spans: Vec<_>| spans.into_iter().map(|span| compiled.sources.locate(span)).collect::<Vec<_>>();
    assert_eq!(places(definition(&compiled, symbol)), ["things.sheet:7"]);
    assert_eq!(
        places(references(&compiled, symbol)),
        ["game.sheet:1", "game.sheet:2", "things.sheet:7", "things.sheet:15"]
    );
}

#[test]
fn a_function_is_defined_by_its_events() {
    let (compiled, cursor) = with_cursor("+ always\n- call \"‸f\"\n+ on call \"F\"\n- do nothing");
    let found = definition(&compiled, symbol_at(&compiled, FileId::MAIN, cursor).unwrap().1);
    assert_eq!(found.iter().map(|&span| compiled.sources.line_number(span)).collect::<Vec<_>>(), [3]);
}

#[test]
fn renaming_adds_what_the_new_name_needs() {
    let text = renamed("+ sc‸ore > 0\n- add SCORE to score", "number of coins").unwrap();
    assert_eq!(text.matches("`number of coins`").count(), 4);
    let text = renamed("+ jump str(Player ‸Body) > 0\n- log \"Player Body\"", "The \"Kid\"").unwrap();
    assert!(text.starts_with("+ jump str(\"The \"\"Kid\"\"\") > 0\n- log \"Player Body\""), "{text}");
    assert_eq!(text.matches("Kid").count(), 3);
    assert!(renamed("+ `time ‸to live` > 0\n- do nothing", "`life`").unwrap().starts_with("+ life > 0"));
}

#[test]
fn renaming_refuses_clashes() {
    for (events, new_name, reason) in [
        ("+ always\n- destroy \"B‸at\"", "wall", "already a backdrop"),
        ("+ sc‸ore > frame\n- do nothing", "frame", "already means something else at game.sheet:1"),
        ("+ on call \"f\" with da‸mage\n- log damage + score", "score", "already means something else"),
        ("+ hea‸lth(\"Bat\") > width(\"Bat\")\n- do nothing", "width", "already means something else"),
        ("+ hea‸lth(\"Bat\") > 0\n- do nothing", "X position", "would make an error"),
        ("+ sc‸ore > 0\n- do nothing", " ", "empty"),
    ] {
        let refusal = renamed(events, new_name).unwrap_err();
        assert!(refusal.contains(reason), "{new_name}: {refusal}");
    }
}

#[test]
fn hovering_explains_names_built_ins_and_phrases() {
    let said = |events| {
        let (compiled, cursor) = with_cursor(events);
        hover(&compiled, FileId::MAIN, cursor).map(|found| format!("{} | {}", found.title, found.text))
    };
    assert_eq!(
        said("+ hea‸lth(\"Bat\") > 0").unwrap(),
        "value health = 3 | An instance's value that holds a whole number. Held by: \"Bat\", \"Enemy\". From things.sheet, line 4."
    );
    assert!(said("+ ab‸s(oops) > 0").unwrap().starts_with("abs(N) | "));
    assert!(said("+ pick \"Bat\" at ran‸dom").unwrap().starts_with("pick \"A\" at random | "));
    assert_eq!(said("+ always // fr‸ame"), None);
}

#[test]
fn the_outline_nests_events_in_groups() {
    let compiled =
        game("group \"G\"\n// Title\n+ always\n- oops\n+ never\n- do nothing\nend group\nobject \"Unended\"\nvalue v");
    let top = outline(&compiled, FileId::MAIN);
    let names = |items: &[fastloop_analysis::Item]| items.iter().map(|item| item.name.clone()).collect::<Vec<_>>();
    assert_eq!(names(&top), ["G", "Unended"]);
    assert_eq!(names(&top[0].children), ["Title", "never"]);
    assert_eq!(names(&top[1].children), ["v"]);
    assert!(compiled.sources.text(top[0].span).str.ends_with("end group"));
}
