//! Telling a replay that was recorded from one that was typed.

use super::{Recording, Replay, Step};
use fastloop_program::Point;
use fastloop_runtime::Input;
use fastloop_syntax::Span;

impl Replay {
    /// What a recording of the same inputs and checks would hold. `None` if it has a line that none holds.
    pub(crate) fn recorded_again(&self) -> Option<String> {
        let level = self.level.as_ref().map(|level| level.text.as_str());
        let mut recording = Recording::new(&self.game.as_ref()?.text, level, self.seed);
        let words = |span: Span| self.sources.text(span).str;
        let mut input = Input::default();
        for step in &self.steps {
            match step {
                &Step::Hold { held, frames } => recording.frames(Input { held, ..input }, frames),
                &Step::Pointer(x, y) => input.pointer = Point::new(x, y),
                Step::Set(set) => {
                    let instance = set.id.map(|id| format!(" for id {id}")).unwrap_or_default();
                    recording.line(&format!("set {} to {}{instance}", words(set.target), words(set.literal)));
                }
                &Step::Expect(conditions) => recording.line(&format!("expect {}", words(conditions))),
                &Step::Never(conditions) => recording.line(&format!("never {}", words(conditions))),
                Step::Tap(_) | Step::Until(_) => return None,
            }
        }
        Some(recording.finish())
    }

    /// The conditions of each `expect` and `never`.
    pub(crate) fn checks(&self) -> Vec<Span> {
        let checks = self.steps.iter().filter_map(|step| match step {
            Step::Expect(conditions) | Step::Never(conditions) => Some(*conditions),
            _ => None,
        });
        checks.collect()
    }
}
