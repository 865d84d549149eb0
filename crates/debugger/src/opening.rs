//! Putting a session's replay on a timeline.

use crate::job::{finish, give_way};
use crate::{Debugger, Job, Moment, Timeline};
use fastloop_program::LevelId;
use fastloop_session::Session;
use fastloop_session::replay::{Playback, Remark};
use fastloop_syntax::Diagnostic;

/// The lines of a replay that failed, each with the frame that it follows.
type Failures = Vec<(u64, Diagnostic)>;

impl Debugger {
    /// Puts the whole replay on the timeline, and stands at its first failure or else at its end. The failure points
    /// into `session.replay.sources`.
    pub fn opening(session: Session) -> Job<(Debugger, Option<Diagnostic>)> {
        Job::new(async move {
            let mut debugger = Debugger::at_start_of(&session);
            let mut playback = session.playback(true);
            let mut failures = Failures::new();
            while debugger.add_frame(&mut playback, &mut failures) {
                debugger.arrive_at(Moment::after(debugger.timeline().frames())).await;
            }
            let Some((frame, failure)) = failures.into_iter().next() else { return (debugger, None) };
            debugger.arrive_at(Moment::after(frame)).await;
            (debugger, Some(failure))
        })
    }

    /// [`Debugger::opening`] in one go.
    pub fn open(session: &Session) -> (Debugger, Option<Diagnostic>) {
        Debugger::opening(session.clone()).finish()
    }

    /// Runs exactly that many frames, or else the replay's length, without its checks. Also gives the lines that
    /// could not be carried out.
    pub fn run(session: &Session, frames: Option<u64>) -> (Debugger, Vec<Diagnostic>) {
        let mut debugger = Debugger::at_start_of(session);
        let mut playback = session.playback(false).lasting(frames);
        let mut failures = Failures::new();
        while debugger.add_frame(&mut playback, &mut failures) {
            let end = Moment::after(debugger.timeline().frames());
            if frames == Some(end.frame) {
                // Questions about it are to come. Surveying it now saves running a long frame twice.
                debugger.history.recent.behind.replace(Some(debugger.world.clone()));
                finish(debugger.history.survey(end));
            }
            debugger.go_to(end);
        }
        (debugger, failures.into_iter().map(|(_, failure)| failure).collect())
    }

    fn at_start_of(session: &Session) -> Debugger {
        let name = &session.loaded.program().levels[session.level].name;
        let level = if session.level == LevelId::FIRST { None } else { Some(name.clone()) };
        Debugger::new(session.loaded.clone(), Timeline::new(level, session.seed), session.work_limit)
    }

    /// Carries out the replay's lines up to its next frame, and gives whether there is one.
    fn add_frame(&mut self, playback: &mut Playback<'_>, failures: &mut Failures) -> bool {
        if self.world.fault().is_some() {
            return false;
        }
        let frame = self.world.frames_run();
        let mut settings = Vec::new();
        let input = playback.next_input(&mut self.world, &mut |remark| match remark {
            Remark::Set(setting) => settings.push(setting),
            Remark::Failed(failure) => failures.push((frame, failure)),
        });
        if !settings.is_empty() {
            self.history.timeline_mut().settings.insert(frame, settings);
            self.history.invalidate(frame);
            self.history.remember(&self.world);
        }
        let Some(input) = input else { return false };
        self.history.timeline_mut().push(input);
        true
    }

    async fn arrive_at(&mut self, moment: Moment) {
        self.head_for(moment);
        while !self.work_one_slice() {
            give_way().await;
        }
        give_way().await;
    }
}
