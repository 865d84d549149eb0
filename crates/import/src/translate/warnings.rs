//! What Fusion does without a word and a sheet is warned of, so that the warnings that are left are the author's.

use crate::builder::{Affects, Mark};
use crate::shapes::Shape;
use fastloop_analysis::Analysis;
use fastloop_compiler::Compiled;
use fastloop_syntax::{DiagnosticCode, FileId};

/// The sheet with each fraction dropped on purpose, and each text marked that its font cannot draw. `None` if it has
/// none of either.
pub fn mended(sheet: &str, compiled: &Compiled) -> Option<String> {
    let set = Shape::new("set {target} to {value}");
    let mut insertions = Vec::new();
    for warning in Analysis::of(compiled).diagnostics().iter().filter(|warning| warning.span.file == FileId::MAIN) {
        let place = warning.span.range();
        let words = &sheet[place.clone()];
        let cut = match warning.code {
            DiagnosticCode::WholeDivision => Some(words),
            DiagnosticCode::LostFraction => set.fit(words).map(|found| found.parameters[1]),
            DiagnosticCode::MissingLetters => {
                let start = sheet[..place.start].rfind('\n').map_or(0, |end| end + 1);
                let indent = " ".repeat(sheet[start..].bytes().take_while(|&byte| byte == b' ').count());
                let mark = Mark::new("letters that the built-in font lacks", Affects::Looks, words);
                insertions.push((start, format!("{indent}{mark}\n")));
                None
            }
            _ => None,
        };
        if let Some(cut) = cut {
            insertions.extend([(place.end - cut.len(), "int(".into()), (place.end, ")".into())]);
        }
    }
    insertions.sort();
    let (mut mended, mut done) = (String::new(), 0);
    for (at, words) in &insertions {
        mended += &sheet[done..*at];
        mended += words;
        done = *at;
    }
    (!insertions.is_empty()).then(|| mended + &sheet[done..])
}
