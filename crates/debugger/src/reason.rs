//! The reasons that an event can have for running or not, and their words.

use crate::{Identity, StepReport};
use fastloop_compiler::EventId;
use fastloop_compiler::meaning::{Condition, Repeat, Trigger};
use fastloop_program::{ClauseId, Control, GroupId, PhraseId, SubjectId};
use fastloop_runtime::{Limit, Standstill};
use fastloop_session::Loaded;
use fastloop_syntax::quote;

#[derive(Clone, Debug, PartialEq)]
pub struct Why {
    pub event: EventId,
    /// The one instance that it is about, if it is about one.
    pub own: Option<Identity>,
    pub runs: u64,
    /// Such as `did not run on frame 58`.
    pub headline: String,
    pub reasons: Vec<Reason>,
}

/// One line of an explanation.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    /// 0, or one more than the reason that it explains.
    pub depth: usize,
    pub kind: ReasonKind,
    pub text: String,
    /// The line of the sheet that it is about.
    pub clause: Option<ClauseId>,
    /// The step that it is about, with the values read and a moment to go to.
    pub report: Option<StepReport>,
}

/// Each is something that the machine was heard to do. Those that speak of "it" are about [`Reason::clause`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReasonKind {
    NoFrameYet,
    GameHadEnded,
    StoodStill(Standstill),
    /// It held when the event last ran.
    Held,
    /// It was false when the event last ran, in another block of an `OR`.
    FalseInOtherBlock,
    False {
        failed: u64,
        reached: u64,
    },
    /// It was the frame's last change of level, and so took the place of that one.
    Overruled {
        action: ClauseId,
    },
    ParentDidNotRun,
    /// The question is about one instance, and that was not `self` here.
    NotItsTurn {
        is_frozen: bool,
    },
    GroupOff {
        group: GroupId,
        is_own: bool,
    },
    /// It switched off that group, or had that control ignored, on this frame of the run.
    DoneBy {
        frame: u64,
        is_same_frame: bool,
    },
    OffSinceStart,
    NotFirstFrame {
        frame: i32,
    },
    NotHeld(Control),
    HeldAlready(Control),
    Ignored(Control),
    NotStarted {
        trigger: Trigger,
        has_starters: bool,
    },
    /// It would start the loop or make the call.
    StarterDidNotRun,
    StarterGaveNoPasses,
    StarterNamedAnother,
    /// It is a `break`, which passed over the rest of a repeat.
    Break,
    /// It is a `return`, which passed over the rest of a call or of a turn.
    Returned,
    /// It is a `wait`, which put off the rest of its event on this frame.
    PutOff,
    /// It is a `wait` from an earlier frame, and the soonest to be over has so many frames to go.
    StillWaiting {
        frames_left: i32,
        is_held: bool,
    },
    /// No instance of its group's object took a turn, and so many were frozen.
    NoTurn {
        owner: SubjectId,
        frozen: u64,
        is_call: bool,
    },
    SelfDestroyed,
    NotUsed {
        phrase: PhraseId,
        has_uses: bool,
    },
    /// It is a use of a phrase, with no instance to run its body for.
    UseHadNoInstance,
    /// It is where the frame met that limit.
    Limit(Limit),
    /// The frame is only part way.
    NotYet,
    /// The frame is only part way through the event's conditions.
    BeingTested,
}

pub(crate) fn times(count: u64) -> String {
    if count == 1 { "once".to_owned() } else { format!("{count} times") }
}

fn falsehood(condition: Option<&Condition>) -> &'static str {
    match condition {
        Some(Condition::Else) => "was false, as an event before it ran",
        Some(Condition::Once | Condition::OnGroupActivation) => "was false, as it had been reached before",
        Some(Condition::OnlyWhenNew) => "was false, as the other conditions had held just before",
        Some(Condition::Repeat(Repeat::Times(_) | Repeat::ForEach(_))) => "had no passes",
        _ => "was false",
    }
}

fn not_started(loaded: &Loaded, trigger: Trigger) -> String {
    match trigger {
        Trigger::Loop(id) | Trigger::Each(id, _) => {
            format!("nothing started the loop {}", quote(&loaded.program().loops[id].name))
        }
        Trigger::Call(id) => format!("nothing called {}", quote(&loaded.program().functions[id].name)),
        Trigger::StartOfLevel | Trigger::Press(_) | Trigger::EndOfFrame => unreachable!("no action starts these"),
    }
}

impl ReasonKind {
    pub(crate) fn text(self, loaded: &Loaded, clause: Option<ClauseId>) -> String {
        let it = clause.map_or("", |clause| loaded.words(clause));
        let condition = clause.and_then(|clause| loaded.compiled.outline.clause(clause).condition());
        let group_name = |group: GroupId| quote(&loaded.program().groups[group].name);
        match self {
            ReasonKind::NoFrameYet => "no frame has run yet".to_owned(),
            ReasonKind::GameHadEnded => "the game had ended".to_owned(),
            ReasonKind::StoodStill(Standstill::Paused { until }) => {
                format!("the game was paused until {until} is pressed")
            }
            ReasonKind::StoodStill(Standstill::FadingOut { .. }) => "the level was fading out".to_owned(),
            ReasonKind::Held => format!("`{it}` held"),
            ReasonKind::FalseInOtherBlock => format!("`{it}` was false"),
            ReasonKind::False { reached: 1, .. } => format!("`{it}` {}", falsehood(condition)),
            ReasonKind::False { failed, reached } => {
                format!("`{it}` {} ({failed} of {reached} times)", falsehood(condition))
            }
            ReasonKind::Overruled { action } => {
                format!("`{}` was overruled, as `{it}` ran later in the frame", loaded.words(action))
            }
            ReasonKind::NotItsTurn { is_frozen: true } => "this instance is frozen, so it had no turn".to_owned(),
            ReasonKind::NotItsTurn { is_frozen: false } => "this instance has had no turn here".to_owned(),
            ReasonKind::ParentDidNotRun => "its parent event did not run".to_owned(),
            ReasonKind::GroupOff { group, is_own: true } => format!("its group {} was inactive", group_name(group)),
            ReasonKind::GroupOff { group, is_own: false } => {
                format!("the group {} around it was inactive", group_name(group))
            }
            ReasonKind::DoneBy { is_same_frame: true, .. } => format!("`{it}` ran on this frame"),
            ReasonKind::DoneBy { frame, .. } => format!("`{it}` ran on frame {frame}"),
            ReasonKind::OffSinceStart => "it has been so from the start".to_owned(),
            ReasonKind::NotFirstFrame { frame } => {
                format!("it runs on a level's first frame, and this is its frame {frame}")
            }
            ReasonKind::NotHeld(control) => format!("{control} did not go down on this frame"),
            ReasonKind::HeldAlready(control) => format!("{control} did not go down on this frame: it was held already"),
            ReasonKind::Ignored(control) => format!("{control} was held, but that player's control is ignored"),
            ReasonKind::NotStarted { trigger, has_starters: true } => not_started(loaded, trigger),
            ReasonKind::NotStarted { trigger, has_starters: false } => {
                not_started(loaded, trigger) + ": no action in the sheet does"
            }
            ReasonKind::StarterDidNotRun => format!("`{it}` did not run"),
            ReasonKind::StarterGaveNoPasses => format!("`{it}` ran, but gave it no passes"),
            ReasonKind::StarterNamedAnother => format!("`{it}` ran, but named another loop"),
            ReasonKind::Break => format!("`{it}` ended the repeat before its turn"),
            ReasonKind::Returned => format!("`{it}` ended the call before its turn"),
            ReasonKind::PutOff => format!("`{it}` put it off"),
            ReasonKind::StillWaiting { is_held: true, .. } => format!("`{it}` is held, as its `self` is frozen"),
            ReasonKind::StillWaiting { frames_left: 0, .. } => format!("`{it}` is over on the next frame"),
            ReasonKind::StillWaiting { frames_left, .. } => format!("`{it}` is over in {} frames", frames_left + 1),
            ReasonKind::NoTurn { owner, frozen, is_call } => {
                let owner = quote(&loaded.program().subjects[owner].name);
                match frozen {
                    0 if is_call => format!("its group is for each {owner}, and the call had none selected"),
                    0 => format!("its group is for each {owner}, and there was none"),
                    _ => format!("its group is for each {owner}, and every one was frozen"),
                }
            }
            ReasonKind::SelfDestroyed => "`self` had been destroyed, which ends its turn".to_owned(),
            ReasonKind::NotUsed { phrase, has_uses } => {
                let never = if has_uses { "" } else { ": no line in the sheet does" };
                format!("nothing used `{}`{never}", loaded.program().phrases[phrase].name)
            }
            ReasonKind::UseHadNoInstance => format!("`{it}` had no instance to run for"),
            ReasonKind::Limit(Limit::Work) => "the frame passed the work limit before its turn".to_owned(),
            ReasonKind::Limit(limit) => format!("the frame was stopped before its turn, as {limit}"),
            ReasonKind::NotYet => "its turn has not come yet".to_owned(),
            ReasonKind::BeingTested => "its conditions are being tested, and none has been false so far".to_owned(),
        }
    }
}
