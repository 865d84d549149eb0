//! The host of a program that has a disk and threads.

use crate::{Disk, Files, Host, Job};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub struct Desktop;

impl Host for Desktop {
    fn files(&self) -> &dyn Files {
        &Disk
    }

    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn spawn(&self, job: Job) {
        std::thread::spawn(job);
    }

    fn run_together<'a>(&self, mut jobs: Vec<Box<dyn FnOnce() + Send + 'a>>) {
        let Some(own) = jobs.pop() else { return };
        std::thread::scope(|scope| {
            for job in jobs {
                scope.spawn(job);
            }
            own();
        });
    }

    fn workers(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }
}
