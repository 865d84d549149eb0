//! Reading lines and clauses, which needs none of the game's names, and so is remembered between compiles.

use crate::Report;
use crate::memo::Memo;
use crate::resolve::Resolved;
use crate::vocabulary::{Fits, KEYWORDS, OwnPhrases, ParsedClause, repair};
use fastloop_syntax::{
    Diagnostic, Keywords, Line, LineKind, Role, Shift, Span, Text, checked_tokens, parse_line, parse_plain_line,
};

#[derive(Clone, Default)]
pub(crate) struct Parser {
    lines: Memo<ParsedLine>,
    /// By skeleton and role.
    skeletons: Memo<Placed>,
    /// The clauses that their skeleton does not explain, as they have a mistake. By their text from the marker on, and
    /// by whether a mend was looked for.
    others: Memo<Placed>,
    key: Vec<u8>,
}

/// Remembers how clauses fit a sheet's own phrases, for as long as those are worded the same.
#[derive(Default)]
pub(crate) struct OwnParser {
    wordings: Vec<String>,
    /// `None` if there are no such phrases.
    keywords: Option<Keywords>,
    /// By text and role, each with the place that its spans are now measured from.
    fits: Memo<(Fits, Span)>,
    key: Vec<u8>,
}

impl OwnParser {
    /// Call it before each compile's clauses.
    pub fn prepare(&mut self, phrases: &OwnPhrases) {
        self.fits.end_round();
        if !self.wordings.iter().eq(phrases.wordings()) {
            self.wordings = phrases.wordings().cloned().collect();
            self.keywords = if self.wordings.is_empty() { None } else { Some(phrases.keywords()) };
            self.fits = Memo::default();
        }
    }

    /// `None` if it can be seen at once to fit none.
    pub fn clause(&mut self, phrases: &OwnPhrases, role: Role, words: Text<'_>) -> Option<&Fits> {
        if !self.keywords.as_ref()?.may_be_in(words.str) {
            return None;
        }
        self.key.clear();
        self.key.extend(words.str.as_bytes());
        self.key.push(role as u8);
        let (fits, place) = self.fits.get(&self.key, || {
            (Fits::new(phrases, role, words, &checked_tokens(words).unwrap_or_default()), words.span)
        });
        fits.shift(words, Shift::between(std::mem::replace(place, words.span), words.span));
        Some(fits)
    }
}

#[derive(Clone)]
struct ParsedLine {
    line: Line,
    diagnostics: Vec<Diagnostic>,
    /// A better help for a line that is of no known kind, once it has been looked for.
    mend: Option<Option<String>>,
}

/// A parse, and the place that its spans are now measured from.
#[derive(Clone)]
struct Placed {
    parsed: Resolved<ParsedClause>,
    place: Span,
}

impl Parser {
    pub fn line(&mut self, text: Text<'_>, report: &mut Report) -> Line {
        if let Some(line) = parse_plain_line(text) {
            return line;
        }
        let known = self.lines.get(text.str.as_bytes(), || {
            let mut diagnostics = Vec::new();
            ParsedLine { line: parse_line(text, &mut diagnostics), diagnostics, mend: None }
        });
        let shift = Shift::between(known.line.span, text.span);
        for mut diagnostic in known.diagnostics.iter().cloned() {
            shift.apply(&mut diagnostic.span);
            report.diagnostics.push(diagnostic);
        }
        if known.line.kind == LineKind::Unknown
            && report.can_suggest()
            && let Some(mend) = known.mend.get_or_insert_with(|| repair::unmarked(text.trim()))
        {
            report.diagnostics.last_mut().expect("a line of no known kind is an error").help.clone_from(mend);
        }
        let mut line = known.line.clone();
        shift.line(&mut line);
        line
    }

    /// `whole` is the clause from its marker on, and `words` is what follows the marker.
    pub fn clause(&mut self, role: Role, whole: Text<'_>, words: Text<'_>, suggest: bool) -> Resolved<&ParsedClause> {
        self.key.clear();
        self.key.extend(words.str.as_bytes());
        KEYWORDS.blank_out(&mut self.key);
        self.key.push(role as u8);
        // The skeleton itself is parsed, so that the tree cannot depend on which clause came first.
        let known = self.skeletons.get(&self.key, || {
            let text = Text::lone(str::from_utf8(&self.key[..words.str.len()]).expect("only ASCII is blanked out"));
            Placed { parsed: parse(role, text, text.span, false), place: text.span }
        });
        let shift = known.move_to(words.span);
        if let Ok(clause) = &mut known.parsed
            && clause.reread(words, shift)
        {
            return Ok(clause);
        }

        self.key.clear();
        self.key.extend(whole.str.as_bytes());
        self.key.push(suggest.into());
        let known = self
            .others
            .get(&self.key, || Placed { parsed: parse(role, words, whole.span, suggest), place: whole.span });
        let shift = known.move_to(whole.span);
        match &mut known.parsed {
            Ok(clause) => {
                assert!(clause.reread(words, shift), "this very text has been read");
                Ok(clause)
            }
            Err(error) => {
                shift.apply(&mut error.span);
                Err(error.clone())
            }
        }
    }

    pub fn end_compile(&mut self) {
        self.lines.end_round();
        self.skeletons.end_round();
        self.others.end_round();
    }
}

impl Placed {
    fn move_to(&mut self, place: Span) -> Shift {
        Shift::between(std::mem::replace(&mut self.place, place), place)
    }
}

fn parse(role: Role, words: Text<'_>, span: Span, suggest: bool) -> Resolved<ParsedClause> {
    ParsedClause::new(role, words, &checked_tokens(words)?, span, suggest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vocabulary::phrases;
    use fastloop_syntax::{FORMS, FileId, SlotKind};
    use fastloop_testkit::{damaged, random_sheet};

    /// Every spelling of every phrase with each of its optional parts, each kind of declaration, and generated events.
    fn samples() -> Vec<String> {
        let mut lines = Vec::new();
        for (role, mark) in [(Role::Condition, '+'), (Role::Action, '-')] {
            for pattern in phrases(role).iter().flat_map(|phrase| phrase.patterns()) {
                for turn in 0..6 {
                    let any = |choices: &[&str]| Some(choices[turn % choices.len()].to_owned());
                    let words = pattern.write(|index, slot| match slot.kind {
                        _ if turn == 5 && pattern.is_optional(index) => None,
                        SlotKind::Thing => any(&["a backdrop", "ladder", "a platform", "\"Wall\"", "the background"]),
                        SlotKind::Count => any(&["1", "2", "00000000000000000001", "99999999999999999999"]),
                        SlotKind::Colour => any(&["#abcdef", "#fedcba", "#123456", "#654321"]),
                        SlotKind::Control => {
                            any(&["player 2 left", "player 3 down", "key \"Z\"", "left mouse", "fire 2"])
                        }
                        SlotKind::Choice => any(&Vec::from_iter(slot.label.split('|'))),
                        SlotKind::Names => any(&["a, b", "`c d`, e", "f"]),
                        SlotKind::Condition => {
                            any(&["not x > 1", "NEGATE: y > 2", "while always", "repeat while up pressed"])
                        }
                        SlotKind::Number | SlotKind::Text | SlotKind::Value | SlotKind::Values | SlotKind::Target => {
                            any(&[
                                "+12 mod -.5",
                                "+34 mod -.6",
                                "hp of \"A\" + \"B\" hp",
                                "\"é\"\"x\" + “y”",
                                "7mod(2)^x1",
                            ])
                        }
                        _ => Some(slot.placeholder()),
                    });
                    lines.push(format!("{mark} {words}"));
                }
            }
        }
        lines.extend(FORMS.iter().flat_map(|form| form.examples).map(|&example| example.to_owned()));
        lines.extend(
            [
                "key # \"A\" offset 1, 2 with a = 1, b = \"c\" // A comment",
                "place \"A\" at 1, 2 size 3 x 4 with a = 1",
                "group \"G\" in level \"L\"",
                "extend object \"A\" 1 x 1",
                "shape polygon 0,8 4,0 8,8",
                "mask \"mask.png\"",
                "grid \"G\" 2 x 2 = 1",
                "|..##| // A row",
                "+ // Nothing",
            ]
            .map(String::from),
        );
        lines.extend((0..4).flat_map(|seed| random_sheet(seed).lines().map(String::from).collect::<Vec<_>>()));
        lines
    }

    #[test]
    fn what_is_remembered_is_what_would_be_read() {
        let mut parser = Parser::default();
        let mut phrases_read = 0;
        for (seed, sample) in (0..).zip(samples()) {
            let file =
                [&sample, &damaged(&sample, seed), &sample, &sample.to_uppercase()].map(String::as_str).join("\n");
            for text in Text::whole(FileId::new(seed as usize % 3), &file).lines() {
                let (mut report, mut diagnostics) = (Report::default(), Vec::new());
                let line = parser.line(text, &mut report);
                assert_eq!(line, parse_line(text, &mut diagnostics), "{}", text.str);
                let places = |all: &[Diagnostic]| Vec::from_iter(all.iter().map(|each| (each.code, each.span)));
                assert_eq!(places(&report.diagnostics), places(&diagnostics), "{}", text.str);

                let LineKind::Clause(clause) = line.kind else { continue };
                let words = text.part(clause.text);
                let read = parse(clause.role, words, line.code, false);
                let remembered = parser.clause(clause.role, text.part(line.code), words, false);
                assert_eq!(remembered, read.as_ref().map_err(Diagnostic::clone), "{}", text.str);
                phrases_read += usize::from(read.is_ok());
            }
        }
        assert!(phrases_read > 2000, "{phrases_read}");
    }
}
