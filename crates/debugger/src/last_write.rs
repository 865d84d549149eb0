//! What last changed a value.

use crate::gauge::{Gauge, Measure};
use crate::search::Finder;
use crate::{Debugger, History, Job, Moment, StepReport, Watch};
use fastloop_compiler::Storage;
use fastloop_program::{Ability, ClauseId, Column, IndexVec, SubjectId, Value};
use fastloop_runtime::{Ending, Listener, Notice, Phase, World};
use fastloop_syntax::Diagnostic;

#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    /// For an action, just before it. Go there, and ask about what it read, to follow a value back.
    pub moment: Moment,
    pub cause: Cause,
    /// `None` if the instance did not exist. The same as `new` if nothing has changed it, but an action has set it.
    pub old: Option<Value>,
    pub new: Option<Value>,
    /// For an action: its stack, and what it read.
    pub report: Option<StepReport>,
    /// The last action since then that set it to what it held already.
    pub repeated: Option<Box<Write>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Action(ClauseId),
    /// The inspector, or a replay: the `set` line.
    Setting(String),
    /// The level began, with its instances as they are placed.
    LevelStart,
    /// The game began again, as that `restart game` had asked. `None` if that was before the run's first frame.
    NewGame(Option<ClauseId>),
    /// The frame's number, the input, or the pass of a loop.
    Time,
    Own(OwnCause),
    /// It is as it was at the start of the run.
    Start,
}

/// Something that the machine does by itself. It displays as words that follow "by".
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OwnCause {
    Animation,
    /// A destroyed instance went, at the end of the frame.
    ClearUp,
    Timer,
    /// With the instance's launch speed, if the value is one instance's.
    Launch(Option<f64>),
    Attachment,
    LostOwner,
}

impl std::fmt::Display for OwnCause {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            OwnCause::Animation => out.write_str("its animation, which plays by itself"),
            OwnCause::ClearUp => out.write_str("a destroyed instance going, at the end of the frame"),
            OwnCause::Timer => out.write_str("its timer, which counts down at the end of each frame"),
            OwnCause::Attachment => {
                out.write_str("its owner, which it is attached to and follows at the end of each frame")
            }
            OwnCause::LostOwner => out.write_str("an attached instance going with its destroyed owner"),
            OwnCause::Launch(Some(speed)) => {
                write!(out, "its launch speed of {speed}, which moves it at the end of each frame")
            }
            OwnCause::Launch(None) => out.write_str("a launch speed, which moves an instance at the end of each frame"),
        }
    }
}

struct LastWrite<'a> {
    measure: &'a Measure,
    /// For each clause that sets the very value: where it writes.
    targets: IndexVec<ClauseId, Option<Storage>>,
    value: Option<Value>,
    /// The action that is running, with the moment before it, and whether it has set the value.
    open: Option<(ClauseId, Moment)>,
    has_set: bool,
    change: Option<Write>,
    /// The last write of the same value in the present stretch, and in a later one.
    repeat: Option<(ClauseId, Moment)>,
    later_repeat: Option<(ClauseId, Moment)>,
}

impl LastWrite<'_> {
    /// Gives whether the value has changed.
    fn look(&mut self, world: &mut World, moment: Moment, cause: impl FnOnce() -> Cause) -> bool {
        let new = self.measure.read(world);
        if new == self.value {
            return false;
        }
        let old = std::mem::replace(&mut self.value, new.clone());
        // Of a group or a control, the question is what switched it off.
        if self.measure.gauge().is_some() || new == Measure::HOLDS {
            self.change = Some(Write { moment, cause: cause(), old, new, report: None, repeated: None });
            self.repeat = None;
        }
        true
    }

    /// A new level's instance is another one, even with the same id and value, and its groups start afresh.
    fn look_at_new_level(&mut self, world: &mut World, moment: Moment) {
        if self.measure.gauge().is_none_or(|gauge| gauge.id.is_some() && !gauge.subjects().is_empty()) {
            self.value = None;
        }
        self.look(world, moment, || Cause::LevelStart);
    }

    fn launch_speed(&self, world: &World) -> Option<f64> {
        let instance = self.measure.gauge()?.instance(world)?;
        if !world.program().objects[instance.object].abilities.has(Ability::Motion) {
            return None;
        }
        let speed = world.decimal(instance, Column::LAUNCH_SPEED);
        if speed == 0.0 { None } else { Some(speed) }
    }

    fn note_turn(&mut self, world: &World) {
        if self.later_repeat.is_none()
            && let Some((clause, _)) = self.open
            && let Some(Storage::Column(subject, _)) = self.targets[clause]
            && let Some(instance) = world.bound(subject)
        {
            self.has_set |= self.measure.gauge().is_some_and(|gauge| gauge.id == Some(world.id(instance)));
        }
    }
}

impl Listener for LastWrite<'_> {
    fn stops_before(&mut self, clause: ClauseId, world: &mut World) -> bool {
        let moment = Moment::of(world);
        if self.measure.gauge().is_some_and(|gauge| gauge.has_other_sources) {
            // A loop's index changes between actions, and must not be laid to this one.
            self.look(world, moment, || Cause::Time);
        }
        self.open = Some((clause, moment));
        self.has_set = matches!(self.targets[clause], Some(Storage::Register(_)));
        false
    }

    fn ended(&mut self, clause: ClauseId, ending: Ending, world: &mut World) {
        let (_, moment) = self.open.take().expect("a clause is announced before it ends");
        let has_changed = self.look(world, moment, || Cause::Action(clause));
        if !has_changed && self.has_set && ending == Ending::Completed {
            self.repeat = Some((clause, moment));
        }
    }

    fn notice(&mut self, notice: Notice, world: &mut World) {
        let moment = Moment::of(world);
        let cause = match notice {
            Notice::Turn => return self.note_turn(world),
            Notice::OwnChange(_) => return,
            Notice::Done(Phase::Begin | Phase::Events) => Cause::Time,
            Notice::Done(Phase::Animations) => Cause::Own(OwnCause::Animation),
            Notice::Done(Phase::ClearUp) => Cause::Own(OwnCause::ClearUp),
            Notice::Done(Phase::Timers) => Cause::Own(OwnCause::Timer),
            Notice::Done(Phase::Launches) => Cause::Own(OwnCause::Launch(self.launch_speed(world))),
            Notice::Done(Phase::Attachments) => Cause::Own(OwnCause::Attachment),
            Notice::Done(Phase::LostOwners) => Cause::Own(OwnCause::LostOwner),
            // An instance's value is a matter of the level that has started.
            Notice::Done(Phase::NewGame) if self.measure.gauge().is_none_or(Gauge::reads_instances) => return,
            Notice::Done(Phase::NewGame) => Cause::NewGame(None),
            Notice::Done(Phase::LevelChange) if world.has_ended() => return,
            Notice::Done(Phase::LevelChange) => return self.look_at_new_level(world, moment),
        };
        self.look(world, moment, || cause);
    }
}

impl Finder for LastWrite<'_> {
    fn begin(&mut self, world: &mut World) {
        self.value = self.measure.read(world);
    }

    fn apply_settings(&mut self, history: &History, world: &mut World) {
        for setting in history.timeline().settings_after(world.frames_run()) {
            _ = setting.apply(world);
            self.look(world, Moment::of(world), || Cause::Setting(setting.to_string()));
        }
    }

    fn end_stretch(&mut self) -> bool {
        self.later_repeat = self.later_repeat.or(self.repeat.take());
        self.change.is_some()
    }
}

impl History {
    /// The last change before `limit`.
    pub(crate) async fn last_write(&self, measure: &Measure, limit: Moment) -> Write {
        let clauses = &self.clauses;
        let mut watch = fastloop_runtime::Watch::new(self.loaded().program());
        for clause in clauses.all() {
            watch.attend_to(clause, measure.may_be_changed_by(clauses, clause));
        }
        let mut finder = LastWrite {
            measure,
            targets: clauses.all().map(|clause| measure.gauge()?.target_in(clauses, clause)).collect(),
            value: None,
            open: None,
            has_set: false,
            change: None,
            repeat: None,
            later_repeat: None,
        };
        self.search_back(limit, &mut watch, &mut finder).await;
        if finder.change.is_none() {
            let mut world = self.untouched();
            finder.begin(&mut world);
            finder.apply_settings(self, &mut world);
        }
        let moment = Moment::after(self.first_frame());
        let start = Write { moment, cause: Cause::Start, old: None, new: finder.value, report: None, repeated: None };
        let mut write = finder.change.unwrap_or(start);

        if let Cause::NewGame(action) = &mut write.cause {
            *action = self.last_of(|clause| clauses.restarts_game(clause), write.moment).await;
        }
        let focus = measure.gauge().and_then(|gauge| gauge.id);
        if let Cause::Action(_) = write.cause {
            write.report = self.report_for(write.moment, focus).await;
        }
        if let Some((clause, moment)) = finder.later_repeat {
            let report = self.report_for(moment, focus).await;
            let repeat =
                Write { moment, cause: Cause::Action(clause), old: write.new.clone(), report, ..write.clone() };
            if write.cause == Cause::Start {
                return repeat;
            }
            write.repeated = Some(repeat.into());
        }
        write
    }
}

fn first_id(world: &World, subject: SubjectId) -> Option<i32> {
    let members = &world.program().subjects[subject].members;
    let instances = world.instances().filter(|instance| members.binary_search(&instance.object).is_ok());
    instances.map(|instance| world.id(instance)).min()
}

impl Debugger {
    /// Looks for the last change before the present moment, or the one that it is heading for. A watch of one object
    /// with no id follows the instance that is its first then.
    pub fn search_last_write(&self, watch: &Watch) -> Result<Job<Write>, Diagnostic> {
        let mut gauge = Gauge::new(self.loaded(), watch)?;
        let history = self.history.clone();
        let limit = self.goal().unwrap_or(self.moment());
        Ok(Job::new(async move {
            if let (&[subject], None) = (gauge.subjects(), gauge.id) {
                // The search needs the survey anyway, and it leaves the world at its end.
                gauge.id = match history.survey(limit).await {
                    Some(survey) => first_id(&survey.end, subject),
                    None => first_id(&history.world_at(limit).await, subject),
                };
            }
            history.last_write(&Measure::Value(gauge), limit).await
        }))
    }

    /// The same in one go.
    pub fn last_write(&self, watch: &Watch) -> Result<Write, Diagnostic> {
        Ok(self.search_last_write(watch)?.finish())
    }
}
