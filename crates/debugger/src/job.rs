//! Work that can be put down and taken up again, on one thread.
//!
//! A question is an `async` function, which gives way after each slice. It waits for nothing, so it needs no waker.

use fastloop_host::Deadline;
use fastloop_runtime::{Listener, Progress, Until, Watch, World};
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Half a millisecond at most, or a few where every step is listened to.
const SLICE_WORK: u64 = 100_000;

/// A question that is being answered. Drop it to cancel.
pub struct Job<T>(Pin<Box<dyn Future<Output = T>>>);

impl<T> Job<T> {
    pub fn new(question: impl Future<Output = T> + 'static) -> Job<T> {
        Job(Box::pin(question))
    }

    /// Does at least one slice. Once it has given its answer, it must not be called again.
    pub fn work(&mut self, deadline: Deadline<'_>) -> Option<T> {
        loop {
            let answer = self.slice();
            if answer.is_some() || deadline.has_passed() {
                return answer;
            }
        }
    }

    pub fn finish(self) -> T {
        finish(self.0)
    }

    pub(crate) fn slice(&mut self) -> Option<T> {
        match self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(answer) => Some(answer),
            Poll::Pending => None,
        }
    }
}

pub(crate) fn finish<T>(question: impl Future<Output = T>) -> T {
    let mut question = pin!(question);
    loop {
        if let Poll::Ready(answer) = question.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return answer;
        }
    }
}

/// Ends a slice.
pub(crate) async fn give_way() {
    let mut has_waited = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending })
        .await
}

pub(crate) fn slice_until(step: u64) -> Until {
    Until { step, work: SLICE_WORK }
}

/// Runs on to that step of the frame under way, or to wherever the frame or the listener stops first.
pub(crate) async fn listen_until(step: u64, world: &mut World, watch: &mut Watch, listener: &mut dyn Listener) {
    while world.resume_watched(slice_until(step), watch, listener) == Ok(Progress::GaveWay) {
        give_way().await;
    }
}
