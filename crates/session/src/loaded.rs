//! A game that compiled, ready to run and to be asked questions in its own language.

use crate::Problem;
use fastloop_compiler::{Compiled, ProbeCode, Reading, compile};
use fastloop_host::{Files, Host};
use fastloop_program::{ClauseId, LevelId, Program};
use fastloop_runtime::{Fault, Game, Limit, Probe, Scope, World};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Sources, Text, checked_tokens, nearest, parse_expression};
use std::path::Path;
use std::sync::Arc;

const MOST_INSTANCES_SHOWN: usize = 8;

#[derive(Clone)]
pub struct Loaded {
    pub compiled: Arc<Compiled>,
    pub game: Arc<Game>,
}

/// Conditions to test against a world, and the values that they read.
#[derive(Clone)]
pub struct Check {
    pub probe: Probe,
    readings: Vec<Reading>,
}

fn probe(code: ProbeCode) -> Probe {
    Probe::new(code.code, code.result)
}

pub(crate) fn file_stem(title: &str) -> String {
    let title: String = title.to_lowercase().chars().take(50).collect();
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = Vec::from_iter(words).join("-");
    // Windows keeps these names for devices.
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
    match stem {
        _ if stem.is_empty() => "game".to_owned(),
        _ if is_device => stem + "-game",
        _ => stem,
    }
}

/// Has native code made at the priority of the host's background work, so that it does not hold up the compiling of edits.
pub fn make_native_code_in_background(host: &dyn Host) {
    host.spawn(Box::new(|| {
        #[cfg(not(target_family = "wasm"))]
        fastloop_native::start_compiler();
    }));
}

impl Loaded {
    /// `None` if the game has errors.
    pub fn new(compiled: Arc<Compiled>) -> Option<Loaded> {
        let game = Game::new(compiled.program.clone()?);
        #[cfg(not(target_family = "wasm"))]
        fastloop_native::accelerate(&game);
        Some(Loaded { game, compiled })
    }

    pub fn open(path: &Path, files: &dyn Files) -> Result<Loaded, Problem> {
        Loaded::or_errors(compile(path, files)?.into())
    }

    pub fn or_errors(compiled: Arc<Compiled>) -> Result<Loaded, Problem> {
        let errors = compiled.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        match Problem::all(errors.cloned(), &compiled.sources) {
            Some(problem) => Err(problem),
            None => Ok(Loaded::new(compiled).expect("a game with no errors has a program")),
        }
    }

    pub fn program(&self) -> &Program {
        self.game.program()
    }

    /// The title, as a name that a file can have on any system: `rock-sweeper`.
    pub fn file_stem(&self) -> String {
        file_stem(&self.program().title)
    }

    /// On failure, gives a message and its help.
    pub fn level(&self, name: &str) -> Result<LevelId, (String, String)> {
        let levels = &self.compiled.symbols.levels;
        levels.get(name).ok_or_else(|| {
            let help = match nearest(name, levels.names()) {
                Some(near) => format!("Did you mean \"{near}\"?"),
                None if levels.is_empty() => "This game declares no levels.".to_owned(),
                None => format!("Its levels are \"{}\".", levels.names().take(20).collect::<Vec<_>>().join("\", \"")),
            };
            (format!("there is no level called \"{name}\""), help)
        })
    }

    /// Compiles an expression. `inside` is a clause whose parameters it may name.
    pub fn watch(&self, text: Text<'_>, inside: Option<ClauseId>) -> Result<Probe, Diagnostic> {
        let compiled = parse_expression(text).and_then(|it| self.compiled.expression_probe(&it, inside));
        match compiled {
            Err(error) if self.check(text, inside).is_ok() => {
                Err(error
                    .help("This is a condition, and a value is needed here. Name one of the values that it tests."))
            }
            _ => compiled.map(probe),
        }
    }

    /// Compiles conditions joined by `and`.
    pub fn check(&self, text: Text<'_>, inside: Option<ClauseId>) -> Result<Check, Diagnostic> {
        let (code, readings) = self.compiled.conditions_probe(text, &checked_tokens(text)?, inside)?;
        Ok(Check { probe: probe(code), readings })
    }

    /// Compiles text that is in no file, such as an option's. An error calls it `origin`.
    pub fn typed<T>(
        &self,
        origin: &str,
        text: &str,
        compile: impl FnOnce(&Loaded, Text<'_>) -> Result<T, Diagnostic>,
    ) -> Result<T, Problem> {
        let mut sources = Sources::default();
        let file = sources.add(origin, text.to_owned());
        compile(self, sources.whole(file)).map_err(|diagnostic| Problem::at(diagnostic, &sources))
    }

    /// The limit that stopped `world`, at its line of the sheet.
    pub fn diagnose(&self, fault: Fault, world: &World) -> Diagnostic {
        let levels = &self.compiled.symbols.levels;
        let level = (!levels.is_empty()).then(|| levels.name(world.level()).span);
        let span = fault.clause.map(|clause| self.compiled.outline.clause(clause).text).or(level).unwrap_or_default();
        let message = match fault.limit {
            Limit::Work => format!("frame {} is past the work limit of {}", world.frames_run(), world.work_limit()),
            limit => format!("on frame {}, {limit}", world.frames_run()),
        };
        Diagnostic::error(DiagnosticCode::RunPastLimit, span, message).help(fault.limit.help())
    }

    pub fn problem(&self, fault: Fault, world: &World) -> Problem {
        Problem::at(self.diagnose(fault, world), &self.compiled.sources)
    }
}

impl Check {
    /// What its values are now, as in `X position("Ball") = 3; score = 10`.
    pub fn values(&self, world: &mut World) -> String {
        let describe = |reading: &Reading| {
            let probe = probe(reading.probe.clone());
            let instances = reading.subject.map(|subject| (subject, world.selected(subject)));
            let mut value =
                |scope| world.evaluate(&probe, scope).map_or_else(|limit| limit.to_string(), |value| value.literal());
            let values = match instances {
                None => value(Scope::Fresh),
                Some((_, instances)) if instances.is_empty() => {
                    return format!("{} has no instance to read", reading.label);
                }
                Some((subject, instances)) => {
                    let shown = instances
                        .iter()
                        .take(MOST_INSTANCES_SHOWN)
                        .map(|&instance| value(Scope::Only(subject, instance)));
                    shown
                        .chain((instances.len() > MOST_INSTANCES_SHOWN).then(|| "…".to_owned()))
                        .collect::<Vec<_>>()
                        .join(", ")
                }
            };
            format!("{} = {values}", reading.label)
        };
        self.readings.iter().map(describe).collect::<Vec<_>>().join("; ")
    }
}
