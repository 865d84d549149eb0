//! Keeping watches, breakpoints and the inspector's changes whole when what they name is renamed.

use super::Run;
use fastloop_analysis::Renamed;
use fastloop_debugger::{Place, Timeline};
use fastloop_session::Loaded;
use std::collections::BTreeMap;

/// What watches and conditions said before the renames that are not saved yet. It is this that is kept for next
/// time, as the renames may be given up. A draft that is recovered renames them again.
#[derive(Default)]
pub struct SavedWords(BTreeMap<String, String>);

impl SavedWords {
    pub fn of(&self, words: &str) -> String {
        self.0.get(words).map_or(words, String::as_str).to_owned()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn replace(&mut self, words: &mut String, carried: Option<String>) {
        if let Some(carried) = carried {
            self.0.insert(carried.clone(), self.of(words));
            *words = carried;
        }
    }
}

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
        self.carry_words(renamed);

        let timeline = self.debugger.timeline();
        let is_renamed = timeline.targets().any(|target| renamed.expression(target).is_some());
        if !is_renamed || !self.debugger.can_be_saved() {
            return None;
        }
        let mut timeline = timeline.clone();
        timeline.targets_mut().for_each(carry);
        Some(timeline)
    }

    /// For a run that starts with unsaved text, and with the watches and breakpoints that were stored for `saved`.
    pub fn follow_renames_since(&mut self, saved: &Loaded) {
        let new = self.debugger.loaded().compiled.clone();
        self.carry_words(Renamed { old: &saved.compiled, new: &new });
    }

    fn carry_words(&mut self, renamed: Renamed<'_>) {
        for watch in self.watches.iter_mut().chain(&mut self.usual_watches) {
            let carried = renamed.expression(&watch.expression);
            self.saved_words.replace(&mut watch.expression, carried);
        }

        let mut breakpoints = self.debugger.breakpoints().to_vec();
        for breakpoint in &mut breakpoints {
            let inside = match &mut breakpoint.place {
                Place::Clause(clause) => Some(*clause),
                Place::Change(watch) => {
                    let carried = renamed.expression(&watch.expression);
                    self.saved_words.replace(&mut watch.expression, carried);
                    None
                }
            };
            let carried = renamed.conditions(&breakpoint.condition, inside);
            self.saved_words.replace(&mut breakpoint.condition, carried);
        }
        if breakpoints != self.debugger.breakpoints() {
            self.debugger.set_breakpoints(breakpoints);
        }
    }
}
