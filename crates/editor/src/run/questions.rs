//! Asking why. An answer may take more than one picture's time.

use super::{Arrival, Notice, Run};
use fastloop_compiler::EventId;
use fastloop_debugger::{Cause, Job, Moment, Watch, Why, Write};
use fastloop_host::Deadline;

/// Past this, a frame that is being played is worth a word.
const LONG_FRAME_WORK: u64 = 10_000_000;

pub enum Answer {
    None,
    Event(Why),
    /// Each value was read by the action that changed the one before it.
    Values(Vec<(Watch, Write)>),
}

pub(super) enum Question {
    Event(Job<Why>),
    Value(Watch, Job<Write>),
}

impl Run {
    pub fn is_busy(&self) -> bool {
        self.debugger.is_busy() || self.question.is_some()
    }

    pub fn busy_text(&self) -> Option<String> {
        let world = self.debugger.world();
        let now = world.frames_run();
        let searched = self.debugger.history().searched_frame();
        match (self.debugger.goal(), &self.question) {
            (Some(_), _) if self.debugger.is_seeking() => Some(format!("Looking back from frame {now}")),
            (Some(goal), _) if goal.frame != now => {
                Some(format!("Playing the inputs again: frame {now} of {}", goal.frame))
            }
            (Some(_), _) if world.work_done() >= LONG_FRAME_WORK => Some(format!("Frame {now} is taking long")),
            (None, Some(Question::Value(..))) => Some(format!("Looking back for a change: frame {searched}")),
            (None, Some(Question::Event(_))) => Some(format!("Looking into frame {now}")),
            (Some(_), _) | (None, None) => None,
        }
    }

    pub fn stop_waiting(&mut self) {
        self.pause();
        self.debugger.cancel_work();
        self.arrival = Arrival::Replay;
    }

    pub fn why_event(&mut self, event: EventId) {
        self.pause();
        let history = self.debugger.history().clone();
        let now = self.moment();
        let wanted = self.wanted_ids();
        self.answer = Answer::None;
        self.question = Some(Question::Event(Job::new(async move { history.why(event, now, Some(&wanted)).await })));
        self.work_for_one_picture();
    }

    pub fn why_value(&mut self, watch: Watch, continues_chain: bool) {
        self.pause();
        match self.debugger.search_last_write(&watch) {
            Ok(search) => self.question = Some(Question::Value(watch, search)),
            Err(error) => return self.notice = Some(Notice::at(&watch.expression, &error)),
        }
        if !continues_chain {
            self.answer = Answer::None;
        }
    }

    /// Goes to the step that read a value, and asks where that came from.
    pub fn follow_value(&mut self, moment: Moment, watch: Watch) {
        self.go_to(moment);
        self.why_value(watch, matches!(self.answer, Answer::Values(_)));
    }

    pub(super) fn work_on_question(&mut self, deadline: Deadline<'_>) {
        match self.question.take() {
            Some(Question::Event(mut job)) => match job.work(deadline) {
                Some(why) => self.answer = Answer::Event(why),
                None => self.question = Some(Question::Event(job)),
            },
            Some(Question::Value(watch, mut job)) => match job.work(deadline) {
                Some(write) => self.show_write(watch, write),
                None => self.question = Some(Question::Value(watch, job)),
            },
            None => {}
        }
    }

    fn show_write(&mut self, watch: Watch, write: Write) {
        if let Cause::Action(clause) = write.cause {
            self.reveal = Some(clause);
        }
        match &mut self.answer {
            Answer::Values(chain) => {
                // Following another value of an earlier answer forks the chain there.
                let now = self.debugger.moment();
                chain.retain(|(_, earlier)| earlier.moment >= now);
                chain.push((watch, write));
            }
            answer => *answer = Answer::Values(vec![(watch, write)]),
        }
    }
}
