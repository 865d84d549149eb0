//! What a phrase says of itself is what the compiler does with it.

use crate::codes;
use fastloop_compiler::vocabulary::{Phrase, built_ins, phrases};
use fastloop_syntax::{DiagnosticCode, Pattern, Role, SlotKind};

const DECLARATIONS: &str = r#"list "List" = 1
    grid "Grid" 2 x 2
    object "A"
    ink x #ffffff
    point "Point" at 0, 0
    animation "Run"
    |x|x|
    end object
"#;

fn example(phrase: &Phrase) -> String {
    phrase.pattern().write(|index, slot| match slot.kind {
        _ if phrase.pattern().is_optional(index) => None,
        SlotKind::Number | SlotKind::Value | SlotKind::Target => Some("1".into()),
        SlotKind::Text => Some("\"a\"".into()),
        _ => Some(slot.placeholder()),
    })
}

#[test]
fn just_the_built_ins_that_say_so_can_be_set() {
    for phrase in built_ins() {
        let found = codes(&format!("{DECLARATIONS}+ always\n- set {0} to {0}", example(phrase)));
        let expected = if phrase.can_be_set() { vec![] } else { vec![DiagnosticCode::NotSettable] };
        let errors: Vec<_> = found.into_iter().filter(|&code| code != DiagnosticCode::OutsideRepeat).collect();
        assert_eq!(errors, expected, "{}", phrase.usage());
        assert_eq!(phrase.help.ends_with("Can be set."), phrase.can_be_set(), "{}", phrase.usage());
    }
}

#[test]
fn just_the_triggers_must_come_first() {
    for phrase in phrases(Role::Condition) {
        let found = codes(&format!("{DECLARATIONS}+ always\n+ {}\n- do nothing", example(phrase)));
        assert_eq!(found.contains(&DiagnosticCode::MisplacedTrigger), phrase.is_trigger(), "{}", phrase.usage());
    }
}

#[test]
fn a_pattern_is_written_as_it_is_spelt() {
    for (spelling, short, long) in [
        ("a (b) c(d)", "a (b) c(d)", "a (b) c(d)"),
        ("f({loop}), {number} [to {number:X}, {number:Y}]", "f(\"Loop\"), N", "f(\"Loop\"), N to X, Y"),
        ("stop {loop}", "stop(\"Loop\")", "stop(\"Loop\")"),
    ] {
        let pattern = Pattern::new(spelling);
        assert_eq!([pattern.usage(false), pattern.usage(true)], [short, long]);
    }
}
