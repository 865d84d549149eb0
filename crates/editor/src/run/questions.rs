//! Asking why, and other work that takes more than one picture's time.

use super::{Notice, Run};
use crate::player::WORK_PER_PICTURE;
use fastloop_compiler::EventId;
use fastloop_debugger::{Cause, Hit, Moment, Search, Watch, Why, Write};
use std::task::Poll;

pub enum Answer {
    None,
    Event(Why),
    /// Each value was read by the action that changed the one before it.
    Values(Vec<(Watch, Write)>),
}

pub(super) enum Job {
    LastWrite(Watch, Box<Search<Write>>),
    LastHit(Box<Search<Hit>>),
}

impl Run {
    pub fn is_busy(&self) -> bool {
        self.debugger.goal().is_some() || self.job.is_some()
    }

    pub fn busy_text(&self) -> Option<String> {
        let now = self.world().frames_run();
        Some(match (self.debugger.goal(), &self.job) {
            (Some(goal), _) => format!("Playing the inputs again: frame {now} of {}", goal.frame),
            (_, Some(Job::LastWrite(_, search))) => format!("Looking back for a change: frame {}", search.frame()),
            (_, Some(Job::LastHit(search))) => format!("Looking back for a breakpoint: frame {}", search.frame()),
            (None, None) => return None,
        })
    }

    pub fn stop_waiting(&mut self) {
        self.pause();
        self.debugger.cancel_work();
    }

    pub fn why_event(&mut self, event: EventId) {
        self.pause();
        self.answer = Answer::Event(self.debugger.why(event));
    }

    pub fn why_value(&mut self, watch: Watch, continues_chain: bool) {
        self.pause();
        match self.debugger.search_last_write(&watch) {
            Ok(search) => self.job = Some(Job::LastWrite(watch, search.into())),
            Err(error) => {
                self.notice = Some(Notice::at(&watch.expression, &error));
                return;
            }
        }
        if !continues_chain {
            self.answer = Answer::None;
        }
    }

    /// Goes to the step that read a value, and asks where that came from.
    pub fn follow_value(&mut self, moment: Moment, watch: Watch) {
        self.debugger.go_to(moment);
        self.why_value(watch, matches!(self.answer, Answer::Values(_)));
    }

    pub fn run_back(&mut self) {
        self.pause();
        self.job = Some(Job::LastHit(self.debugger.search_back().into()));
    }

    pub(super) fn work(&mut self) {
        if self.debugger.goal().is_some() {
            if self.debugger.work(WORK_PER_PICTURE) {
                self.notice_fault();
            }
            return;
        }
        match self.job.take() {
            Some(Job::LastWrite(watch, mut search)) => match search.work(&mut self.debugger, WORK_PER_PICTURE) {
                Poll::Pending => self.job = Some(Job::LastWrite(watch, search)),
                Poll::Ready(Some(write)) => self.show_write(watch, write),
                Poll::Ready(None) => {}
            },
            Some(Job::LastHit(mut search)) => match search.work(&mut self.debugger, WORK_PER_PICTURE) {
                Poll::Pending => self.job = Some(Job::LastHit(search)),
                Poll::Ready(hit) => {
                    self.debugger.go_to(hit.map_or(Moment::START, |hit| hit.moment));
                    self.reveal = self.debugger.clause();
                    self.notice = Some(Notice::news(match hit {
                        Some(_) => "Stopped at a breakpoint.",
                        None => "No breakpoint came before that, so this is the start.",
                    }));
                }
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
