use crate::{game, with_cursor};
use fastloop_analysis::Analysis;
use fastloop_syntax::FileId;

#[test]
fn a_name_leads_to_its_declaration_and_uses() {
    let (compiled, cursor) = with_cursor("+ jump‸ str(\"Player Body\") > 0\n- add oops to jump str(\"Player Body\")");
    let (_, symbol) = Analysis::of(&compiled).symbol_at(FileId::MAIN, cursor).unwrap();
    let places = |spans: Vec<_>| spans.into_iter().map(|span| compiled.sources.locate(span)).collect::<Vec<_>>();
    assert_eq!(places(Analysis::of(&compiled).definition(symbol)), ["things.sheet:7"]);
    assert_eq!(
        places(Analysis::of(&compiled).references(symbol)),
        ["game.sheet:1", "game.sheet:2", "things.sheet:7", "things.sheet:15"]
    );
}

#[test]
fn a_function_is_defined_by_its_events() {
    let (compiled, cursor) = with_cursor("+ always\n- call \"‸f\"\n+ on call \"F\"\n- do nothing");
    let found = Analysis::of(&compiled).definition(Analysis::of(&compiled).symbol_at(FileId::MAIN, cursor).unwrap().1);
    assert_eq!(found.iter().map(|&span| compiled.sources.line_number(span)).collect::<Vec<_>>(), [3]);
}

#[test]
fn hovering_explains_names_built_ins_and_phrases() {
    let said = |events| {
        let (compiled, cursor) = with_cursor(events);
        Analysis::of(&compiled).hover(FileId::MAIN, cursor).map(|found| format!("{} | {}", found.title, found.text))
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
    let top = Analysis::of(&compiled).outline(FileId::MAIN);
    let names = |items: &[fastloop_analysis::Item]| items.iter().map(|item| item.name.clone()).collect::<Vec<_>>();
    assert_eq!(names(&top), ["G", "Unended"]);
    assert_eq!(names(&top[0].children), ["Title", "never"]);
    assert_eq!(names(&top[1].children), ["v"]);
    assert!(compiled.sources.text(top[0].span).str.ends_with("end group"));
}
