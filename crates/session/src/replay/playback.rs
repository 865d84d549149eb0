//! Going through a replay's lines beside a world.

use super::{Replay, Step};
use crate::{Check, Loaded};
use fastloop_compiler::Assignment;
use fastloop_program::Controls;
use fastloop_runtime::{Input, Limit, Scope, World};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Span};

pub enum Next {
    /// Run one frame with this input, and ask again.
    Frame(Input),
    /// This `set` line has just been carried out.
    Set(Setting),
    /// It points into the replay. Asking again goes on with the next line.
    Failed(Diagnostic),
    End,
}

/// A change to a value between two frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub target: String,
    pub literal: String,
    pub id: Option<i32>,
    pub assignment: Assignment,
}

impl Setting {
    /// Gives whether there was anything to change.
    pub fn apply(&self, world: &mut World) -> Result<bool, Limit> {
        match &self.assignment {
            Assignment::Global(register, value) => {
                world.set_register(*register, value);
                Ok(true)
            }
            Assignment::Column(subject, column, value) => Ok(world.set_column(*subject, *column, self.id, value)? > 0),
        }
    }
}

/// As a replay's line.
impl std::fmt::Display for Setting {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "set {} to {}", self.target, self.literal)?;
        self.id.map_or(Ok(()), |id| write!(out, " for id {id}"))
    }
}

pub struct Playback<'a> {
    replay: &'a Replay,
    loaded: &'a Loaded,
    checking: bool,
    step: usize,
    frames_of_step: u64,
    /// The conditions of the present step, if it is an `until`.
    awaited: Option<Check>,
    forbidden: Vec<(Span, Check)>,
    has_unchecked_frame: bool,
    pointer: (i32, i32),
}

impl<'a> Playback<'a> {
    pub fn new(replay: &'a Replay, loaded: &'a Loaded, checking: bool) -> Self {
        let (step, frames_of_step, awaited, forbidden) = (0, 0, None, Vec::new());
        Playback {
            replay,
            loaded,
            checking,
            step,
            frames_of_step,
            awaited,
            forbidden,
            has_unchecked_frame: false,
            pointer: (0, 0),
        }
    }

    /// The input for frames past the replay's end: nothing held, and the pointer where it was left.
    pub fn idle(&self) -> Input {
        Input { held: Controls::NONE, pointer: self.pointer }
    }

    /// `world` is between two frames.
    pub fn next(&mut self, world: &mut World) -> Next {
        self.advance(world).unwrap_or_else(|failure| {
            self.next_step();
            Next::Failed(failure)
        })
    }

    fn next_step(&mut self) {
        (self.step, self.frames_of_step, self.awaited) = (self.step + 1, 0, None);
    }

    fn frame(&mut self, held: Controls) -> Result<Next, Diagnostic> {
        self.frames_of_step += 1;
        self.has_unchecked_frame = true;
        Ok(Next::Frame(Input { held, pointer: self.pointer }))
    }

    fn advance(&mut self, world: &mut World) -> Result<Next, Diagnostic> {
        if std::mem::take(&mut self.has_unchecked_frame) {
            for at in 0..self.forbidden.len() {
                if holds(&self.forbidden[at].1, self.forbidden[at].0, world)? {
                    let (span, check) = self.forbidden.remove(at);
                    return Ok(Next::Failed(failure(span, "this must never hold, but it does", &check, world)));
                }
            }
        }
        let (replay, loaded) = (self.replay, self.loaded);
        let compile = |conditions: Span| loaded.check(replay.sources.text(conditions), None);
        while let Some(step) = replay.steps.get(self.step) {
            match step {
                &Step::Hold { held, frames } if self.frames_of_step < frames => return self.frame(held),
                &Step::Tap(held) if self.frames_of_step < 2 => {
                    return self.frame(if self.frames_of_step == 0 { held } else { Controls::NONE });
                }
                Step::Until(until) => {
                    let check = self.awaited.take().map_or_else(|| compile(until.conditions), Ok)?;
                    if !holds(&check, until.conditions, world)? {
                        if self.frames_of_step == until.within {
                            return Err(failure(
                                until.conditions,
                                &format!("{} frames have passed, and this still does not hold", until.within),
                                &check,
                                world,
                            ));
                        }
                        self.awaited = Some(check);
                        return self.frame(until.held);
                    }
                }
                &Step::Pointer(x, y) => self.pointer = (x, y),
                Step::Set(set) => {
                    let setting = replay.setting(set, loaded)?;
                    let changed = setting.apply(world).map_err(|limit| past_limit(set.literal, limit))?;
                    if let Some(id) = set.id.filter(|_| !changed) {
                        let message =
                            format!("after frame {}, no instance of this object has the id {id}", world.frames_run());
                        return Err(Diagnostic::error(DiagnosticCode::NoSuchInstance, set.target, message)
                            .help("Correct the id, or remove `for id` to set it in all instances."));
                    }
                    self.next_step();
                    return Ok(Next::Set(setting));
                }
                &Step::Expect(conditions) if self.checking => {
                    let check = compile(conditions)?;
                    if !holds(&check, conditions, world)? {
                        return Err(failure(conditions, "this does not hold", &check, world));
                    }
                }
                &Step::Never(conditions) if self.checking => self.forbidden.push((conditions, compile(conditions)?)),
                _ => {}
            }
            self.next_step();
        }
        Ok(Next::End)
    }
}

fn holds(check: &Check, span: Span, world: &mut World) -> Result<bool, Diagnostic> {
    world.holds(&check.probe, Scope::Fresh).map_err(|limit| past_limit(span, limit))
}

fn past_limit(span: Span, limit: Limit) -> Diagnostic {
    Diagnostic::error(DiagnosticCode::RunPastLimit, span, limit.to_string()).help(limit.help())
}

fn failure(span: Span, what: &str, check: &Check, world: &mut World) -> Diagnostic {
    let values = check.values(world);
    let help = if values.is_empty() { values } else { format!("It read {values}") };
    Diagnostic::error(DiagnosticCode::CheckFailed, span, format!("after frame {}, {what}", world.frames_run()))
        .help(help)
}
