//! Reading a replay's lines.

use super::{Replay, Set, Step, Until};
use fastloop_compiler::resolve_control;
use fastloop_program::Controls;
use fastloop_syntax::{
    ArgumentKind, Arguments, Diagnostic, DiagnosticCode, Expr, ExprKind, Name, Pattern, Span, Text, Token,
    checked_tokens, decimal_comma, nearest,
};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// A recording is the same few lines over and over, so so many of them are remembered as read.
const MOST_REMEMBERED: usize = 1 << 16;
const MOST_ERRORS: usize = 10_000;

enum Line {
    Game(Name),
    Level(Name),
    Seed(u64),
    Step(Step),
}

struct Form {
    pattern: Pattern,
    read: fn(&Filled) -> Result<Line, Diagnostic>,
}

static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let form = |spelling, read| Form { pattern: Pattern::new(spelling), read };
    vec![
        form("play {quoted:game.sheet}", |line| Ok(Line::Game(line.name(0)))),
        form("level {level}", |line| Ok(Line::Level(line.name(0)))),
        form("seed {count}", |line| Ok(Line::Seed(line.count(0)))),
        form("wait {count} [frames|frame]", |line| {
            Ok(Line::Step(Step::Hold { held: Controls::NONE, frames: line.count(0) }))
        }),
        form("wait until {condition} within {count} [frames|frame]", |line| Ok(line.until(Controls::NONE, 0))),
        form("hold {controls} for {count} [frames|frame]", |line| {
            Ok(Line::Step(Step::Hold { held: line.controls(0)?, frames: line.count(1) }))
        }),
        form("hold {controls} until {condition} within {count} [frames|frame]", |line| {
            Ok(line.until(line.controls(0)?, 1))
        }),
        form("tap {controls}", |line| Ok(Line::Step(Step::Tap(line.controls(0)?)))),
        form("mouse at {number:X}, {number:Y}", |line| Ok(Line::Step(Step::Pointer(line.whole(0)?, line.whole(1)?)))),
        form("set {target} to {value:LITERAL} for id {number}", |line| Ok(line.set(Some(line.whole(2)?)))),
        form("set {target} to {values:LITERAL}", |line| Ok(line.set(None))),
        form("expect {condition}", |line| Ok(Line::Step(Step::Expect(line.span(0))))),
        form("never {condition}", |line| Ok(Line::Step(Step::Never(line.span(0))))),
    ]
});

/// How each kind of line is spelled, in the order that they are tried.
pub fn patterns() -> impl Iterator<Item = &'static Pattern> {
    FORMS.iter().map(|form| &form.pattern)
}

pub(super) fn read(text: Text<'_>) -> Replay {
    let mut replay = Replay::default();
    let mut remembered: FxHashMap<&str, Step> = FxHashMap::default();
    let (mut has_frames, mut has_seed) = (false, false);
    for line in text.lines().map(Text::trim).filter(|line| !line.str.is_empty() && !line.str.starts_with("//")) {
        if let Some(step) = remembered.get(line.str) {
            replay.steps.push(step.clone());
            continue;
        }
        let outcome = read_line(line).and_then(|read| {
            let (word, is_repeated) = match read {
                Line::Game(name) => ("play", replay.game.replace(name).is_some()),
                Line::Level(name) => ("level", replay.level.replace(name).is_some()),
                Line::Seed(seed) => {
                    replay.seed = seed;
                    ("seed", std::mem::replace(&mut has_seed, true))
                }
                Line::Step(step) => {
                    has_frames |= matches!(step, Step::Hold { frames: 1.., .. } | Step::Tap(_) | Step::Until(_));
                    if matches!(step, Step::Hold { .. } | Step::Tap(_) | Step::Pointer(..))
                        && remembered.len() < MOST_REMEMBERED
                    {
                        remembered.insert(line.str, step.clone());
                    }
                    replay.steps.push(step);
                    return Ok(());
                }
            };
            match () {
                () if is_repeated => Err(Diagnostic::error(
                    DiagnosticCode::MalformedReplay,
                    line.span,
                    format!("a replay has one `{word}` line"),
                )
                .help("Remove one of them.")),
                () if has_frames && word != "play" => Err(Diagnostic::error(
                    DiagnosticCode::MalformedReplay,
                    line.span,
                    format!("`{word}` must come before the first frame"),
                )
                .help("Move it above the first wait, hold or tap.")),
                () => Ok(()),
            }
        });
        replay.unreadable.extend(outcome.err());
        if replay.unreadable.len() == MOST_ERRORS {
            break;
        }
    }
    replay
}

fn read_line(line: Text<'_>) -> Result<Line, Diagnostic> {
    let tokens = checked_tokens(line)?;
    match FORMS.iter().find_map(|form| Some((form, form.pattern.read(line, &tokens)?))) {
        Some((form, arguments)) => (form.read)(&Filled(arguments?)),
        None => Err(unreadable(line, &tokens)),
    }
}

fn unreadable(line: Text<'_>, tokens: &[Token<'_>]) -> Diagnostic {
    let usages: Vec<_> = FORMS.iter().map(|form| form.pattern.usage(false)).collect();
    let keyword = |usage: &'_ String| usage.split(' ').next().unwrap_or_default().to_owned();
    let keywords: Vec<_> = usages.iter().map(keyword).collect();
    let meant = tokens.first().and_then(|first| nearest(first.text.str, keywords.iter().map(String::as_str)));
    let help = match meant {
        Some(meant) => format!(
            "Write it like this: {}",
            usages.iter().filter(|usage| keyword(usage) == meant).cloned().collect::<Vec<_>>().join("  or  ")
        ),
        None => {
            "A replay's lines start with play, level, seed, wait, hold, tap, mouse, set, expect or never.".to_owned()
        }
    };
    decimal_comma(tokens).unwrap_or_else(|| {
        Diagnostic::error(DiagnosticCode::MalformedReplay, line.span, "this line of the replay cannot be read")
            .help(help)
    })
}

/// The slots of a line that matched a form.
struct Filled(Arguments);

impl Filled {
    fn kind(&self, slot: usize) -> Option<&ArgumentKind> {
        self.0[slot].as_ref().map(|argument| &argument.kind)
    }

    fn span(&self, slot: usize) -> Span {
        self.0[slot].as_ref().map(|argument| argument.span).unwrap_or_default()
    }

    fn name(&self, slot: usize) -> Name {
        if let Some(ArgumentKind::Name(name)) = self.kind(slot) { name.clone() } else { Name::default() }
    }

    fn count(&self, slot: usize) -> u64 {
        if let Some(ArgumentKind::Count(count)) = self.kind(slot) { *count } else { 0 }
    }

    fn whole(&self, slot: usize) -> Result<i32, Diagnostic> {
        let written = match self.kind(slot) {
            Some(ArgumentKind::Expr(Expr { kind: ExprKind::Whole(value), .. })) => Some(*value),
            Some(ArgumentKind::Expr(Expr { kind: ExprKind::Negative(inner), .. }))
                if let ExprKind::Whole(value) = inner.kind =>
            {
                Some(-value)
            }
            _ => None,
        };
        written.and_then(|value| value.try_into().ok()).ok_or_else(|| {
            Diagnostic::error(DiagnosticCode::NotALiteral, self.span(slot), "this must be a plain whole number")
                .help("Write one such as 12.")
        })
    }

    fn controls(&self, slot: usize) -> Result<Controls, Diagnostic> {
        if let Some(ArgumentKind::Controls(names)) = self.kind(slot) {
            names.iter().map(resolve_control).collect()
        } else {
            Ok(Controls::NONE)
        }
    }

    fn until(&self, held: Controls, slot: usize) -> Line {
        Line::Step(Step::Until(Until { held, conditions: self.span(slot), within: self.count(slot + 1) }.into()))
    }

    fn set(&self, id: Option<i32>) -> Line {
        Line::Step(Step::Set(Set { target: self.span(0), literal: self.span(1), id }.into()))
    }
}
