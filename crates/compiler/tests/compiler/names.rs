//! Where things are named, and what a clause reads.

use crate::compiled;
use fastloop_compiler::{Compiled, EventId, Symbol};
use fastloop_program::{AnimationNameId, ClauseId, ListId};

fn lines_naming(game: &Compiled, symbol: Symbol) -> Vec<(u32, &str)> {
    let spans = game.mentions.iter().filter(|mention| mention.1 == symbol).map(|mention| mention.0);
    spans.map(|span| (game.sources.line_number(span), game.sources.text(span).str)).collect()
}

#[test]
fn lists_grids_and_animations_are_mentioned() {
    let game = compiled(
        r#"list "Waves" = 1, 2
        grid "Board" 2 x 2
        object "A"
        ink x #ffffff
        animation "Run"
        |x|x|
        end object
        + animation "run" of "A" is playing
        - set cell("Board", 0, 0) to item("waves", 0)
        - play animation "Run" on "A""#,
    );
    assert_eq!(game.diagnostics, []);
    assert_eq!(lines_naming(&game, Symbol::List(ListId::new(0))), [(1, "\"Waves\""), (9, "\"waves\"")]);
    assert_eq!(lines_naming(&game, Symbol::List(ListId::new(1))), [(2, "\"Board\""), (9, "\"Board\"")]);
    assert_eq!(
        lines_naming(&game, Symbol::Animation(AnimationNameId::new(0))),
        [(5, "\"Run\""), (8, "\"run\""), (10, "\"Run\"")]
    );
}

#[test]
fn each_event_has_its_own_names_for_the_parameters() {
    let game =
        compiled("+ on call \"f\" with a\n++ a > 0\n-- log a\n+ on call \"f\" with b\n- log b\n+ always\n- log 1");
    let names = |event| {
        let action = game.outline.event(EventId::new(event)).clauses().end - 1;
        Vec::from_iter(game.outline.locals_at(action, &game.symbols).iter().map(|(name, _)| name.text.as_str()))
    };
    assert_eq!([1, 2, 3].map(names), [vec!["a"], vec!["b"], vec![]]);
}

#[test]
fn a_clause_reads_the_built_ins_that_it_names_and_not_those_that_its_phrase_uses() {
    let game = compiled(
        "object \"A\" 8 x 8\nend object\n+ \"A\" has left the level by the right\n- log level width + count(\"A\")",
    );
    let labels = |clause| Vec::from_iter(game.readings(ClauseId::new(clause)).into_iter().map(|reading| reading.label));
    assert_eq!(labels(0), [""; 0]);
    assert_eq!(labels(1), ["level width", "count(\"A\")"]);
}

#[test]
fn an_unknown_family_is_to_be_declared_as_one() {
    let game = compiled("object \"A\" 8 x 8\nin family \"Enemies\"\nend object");
    assert_eq!(game.diagnostics[0].help, "Declare it with: family \"Enemies\"");
}
