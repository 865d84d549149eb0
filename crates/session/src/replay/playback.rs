//! Going through a replay's lines beside a world. Every run that follows a replay is driven from here.

use super::{Replay, Step};
use crate::{Check, Loaded};
use fastloop_compiler::Assignment;
use fastloop_program::{Controls, Point};
use fastloop_runtime::{Input, Limit, Scope, World};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Span};

/// What a line did between two frames.
pub enum Remark {
    /// This `set` line has just been carried out.
    Set(Setting),
    /// It points into the replay, which goes on with its next line.
    Failed(Diagnostic),
}

enum Next {
    Frame(Input),
    Remark(Remark),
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
            &Assignment::View(axis, to) => {
                world.scroll_view_along(axis, to);
                Ok(true)
            }
            Assignment::ItemCount(list, count) => world.set_item_count(*list, *count).map(|()| true),
            Assignment::Items(list, first, items) => world.set_items(*list, *first, items).map(|()| true),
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
    pointer: Point,
    /// How many frames the run lasts, whatever the length of the replay.
    frames: Option<u64>,
}

impl<'a> Playback<'a> {
    pub fn new(replay: &'a Replay, loaded: &'a Loaded, checking: bool) -> Self {
        Playback {
            replay,
            loaded,
            checking,
            step: 0,
            frames_of_step: 0,
            awaited: None,
            forbidden: Vec::new(),
            has_unchecked_frame: false,
            pointer: Point::ZERO,
            frames: None,
        }
    }

    /// With `frames`, the run is cut short there, or goes on past the replay's end with nothing held.
    pub fn lasting(self, frames: Option<u64>) -> Self {
        Playback { frames, ..self }
    }

    /// Carries out the lines up to the next frame, and gives that frame's input. `None` when the run is over.
    pub fn next_input(&mut self, world: &mut World, hear: &mut dyn FnMut(Remark)) -> Option<Input> {
        assert!(!world.is_mid_frame(), "a replay's lines stand between frames");
        if self.frames.is_some_and(|frames| world.frames_run() >= frames) {
            return None;
        }
        loop {
            match if self.is_over() { Ok(Next::End) } else { self.advance(world) } {
                Ok(Next::Frame(input)) => return Some(input),
                Ok(Next::Remark(remark)) => hear(remark),
                Ok(Next::End) if self.frames.is_some() => {
                    return Some(Input { held: Controls::NONE, pointer: self.pointer });
                }
                Ok(Next::End) => return None,
                Err(failure) => {
                    self.next_step();
                    hear(Remark::Failed(failure));
                }
            }
        }
    }

    /// The same for a caller that stops at the first line to fail.
    pub fn next_checked_input(&mut self, world: &mut World) -> Result<Option<Input>, Diagnostic> {
        let mut first_failure = None;
        let input = self.next_input(world, &mut |remark| {
            if let Remark::Failed(failure) = remark {
                first_failure.get_or_insert(failure);
            }
        });
        first_failure.map_or(Ok(input), Err)
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.step >= self.replay.steps.len() && self.forbidden.is_empty()
    }

    fn next_step(&mut self) {
        self.step += 1;
        self.frames_of_step = 0;
        self.awaited = None;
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
                    return Ok(Next::Remark(Remark::Failed(failure(
                        span,
                        "this must never hold, but it does",
                        &check,
                        world,
                    ))));
                }
            }
        }
        let Playback { replay, loaded, .. } = *self;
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
                &Step::Pointer(x, y) => self.pointer = Point::new(x, y),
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
                    return Ok(Next::Remark(Remark::Set(setting)));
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
