//! The page `docs/reference.md`, written from the vocabulary.

use super::{Phrase, built_ins, phrases};
use fastloop_syntax::Role;

const INTRODUCTION: &str = "\
# Reference

Every condition, action and built-in expression. [The language guide](language.md) explains how they work
together, and lists the declarations.

Words in capitals, and names such as `\"A\"`, stand for what you write. A second form shows the parts that may
be left out.
";

pub fn reference() -> String {
    let mut page = INTRODUCTION.to_owned();
    let parts: [(&str, Vec<&Phrase>); 3] = [
        ("Conditions", phrases(Role::Condition).iter().collect()),
        ("Actions", phrases(Role::Action).iter().collect()),
        ("Expressions", built_ins().collect()),
    ];
    for (title, phrases) in parts {
        page += &format!("\n## {title}\n");
        for category in phrases.chunk_by(|a, b| a.category == b.category) {
            page += &format!("\n### {}\n\n| Written | Meaning |\n| --- | --- |\n", category[0].category);
            for phrase in category {
                let mut forms = vec![phrase.usage(), phrase.pattern().usage(true)];
                forms.dedup();
                page += &format!("| `{}` | {} |\n", forms.join("`<br>`").replace('|', "\\|"), phrase.help);
            }
        }
    }
    page
}
