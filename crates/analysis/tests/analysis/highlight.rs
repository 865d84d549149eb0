use fastloop_analysis::{highlight, highlight_expression};

fn shown(line: &str) -> String {
    highlight(line, &Default::default())
        .into_iter()
        .map(|(range, kind)| format!("{kind:?}[{}]", &line[range]))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_phrase_is_told_from_the_names_in_it() {
    assert_eq!(
        shown(r#"  -- set jump str("É") to abs(level) + "x" // up"#),
        "ActionMark[--] Keyword[set] Value[jump str] Operator[(] Name[\"É\"] Operator[)] Keyword[to] BuiltIn[abs] \
         Operator[(] Value[level] Operator[)] Operator[+] Text[\"x\"] Comment[// up]"
    );
    assert_eq!(
        shown("+ NEGATE: repeat while fire 1 pressed"),
        "ConditionMark[+] Negation[NEGATE:] Keyword[repeat] Keyword[while] Control[fire 1] Keyword[pressed]"
    );
}

#[test]
fn a_built_in_of_several_words_takes_text_too() {
    assert!(shown(r#"- log left part("abc", 1)"#).contains("BuiltIn[left part] Operator[(] Text[\"abc\"]"));
}

#[test]
fn declarations_and_rows() {
    assert_eq!(shown(r#"key " "A" with top speed = 2"#).split(' ').nth(1), Some("Row[\"]"));
    assert_eq!(shown("value top speed = 2"), "Keyword[value] Value[top speed] Operator[=] Number[2]");
    assert_eq!(shown("|//| // x"), "Row[|//|] Comment[// x]");
    assert_eq!(shown("color #0000ff"), "Keyword[color] Colour(255)[#0000ff]");
}

#[test]
fn a_half_typed_line_is_still_coloured() {
    assert_eq!(shown("- add 1 to"), "ActionMark[-] Keyword[add] Number[1] Keyword[to]");
    assert_eq!(highlight_expression("frame +").len(), 2);
}
