//! A time by which a slice of work should stop.

use crate::Host;
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Deadline<'a>(Option<(&'a dyn Host, Duration)>);

impl<'a> Deadline<'a> {
    pub const NEVER: Deadline<'static> = Deadline(None);

    pub fn after(host: &'a dyn Host, wait: Duration) -> Deadline<'a> {
        Deadline(Some((host, host.now().saturating_add(wait))))
    }

    pub fn has_passed(self) -> bool {
        match self.0 {
            Some((host, end)) => host.now() >= end,
            None => false,
        }
    }
}
