//! Keeping watches, breakpoints and the inspector's changes whole when what they name is renamed.

use super::Run;
use fastloop_analysis::Renamed;
use fastloop_debugger::{Place, Timeline};
use fastloop_session::Loaded;

impl Run {
    /// Before `loaded` takes the game's place. Gives the timeline to take afterwards, if that names anything renamed.
    pub(super) fn follow_renames(&mut self, loaded: &Loaded) -> Option<Timeline> {
        let old = self.debugger.loaded().compiled.clone();
        let renamed = Renamed { old: &old, new: &loaded.compiled };
        let carry = |expression: &mut String| {
            if let Some(carried) = renamed.expression(expression) {
                *expression = carried;
            }
        };
        for watch in self.watches.iter_mut().chain(&mut self.usual_watches) {
            carry(&mut watch.expression);
        }

        let mut breakpoints = self.debugger.breakpoints().to_vec();
        for breakpoint in &mut breakpoints {
            let inside = match &mut breakpoint.place {
                Place::Clause(clause) => Some(*clause),
                Place::Change(watch) => {
                    carry(&mut watch.expression);
                    None
                }
            };
            if let Some(carried) = renamed.conditions(&breakpoint.condition, inside) {
                breakpoint.condition = carried;
            }
        }
        if breakpoints != self.debugger.breakpoints() {
            self.debugger.set_breakpoints(breakpoints);
        }

        let timeline = self.debugger.timeline();
        let is_renamed = timeline.targets().any(|target| renamed.expression(target).is_some());
        if !is_renamed || !self.debugger.can_be_saved() {
            return None;
        }
        let mut timeline = timeline.clone();
        timeline.targets_mut().for_each(carry);
        Some(timeline)
    }
}
