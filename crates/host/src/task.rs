//! The outcome of work in the background.

use crate::Host;
use std::sync::mpsc::{Receiver, channel};

/// It is polled and never waited for, since a browser cannot wait. Dropping it does not stop the work.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn start(host: &dyn Host, work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        let (sender, receiver) = channel();
        // Sending fails only if the outcome is no longer wanted.
        host.spawn(Box::new(move || drop(sender.send(work()))));
        Task(receiver)
    }

    /// Gives the outcome once, when it is ready.
    pub fn poll(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}
