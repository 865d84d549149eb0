//! The forms that launch a shot, which have two objects and must be aimed.

use super::offered::value_of;
use super::{Form, subject_named};
use fastloop_compiler::Compiled;
use fastloop_program::SubjectId;
use fastloop_syntax::SlotKind;

impl Form {
    fn labelled(&self, label: &str) -> Option<usize> {
        self.slots().iter().position(|slot| slot.label == label)
    }

    fn shot(&self) -> Option<usize> {
        self.labelled("Shot").filter(|&shot| self.slots()[shot].kind == SlotKind::Object && !self.phrase.is_own())
    }

    /// The field for the object that launches.
    pub fn shooter(&self) -> Option<usize> {
        self.shot().and(self.labelled("A"))
    }

    /// The same with its shot as the shooter, if it launches one.
    pub(super) fn turned_about(&self, compiled: &Compiled, own: Option<SubjectId>) -> Option<Form> {
        let mut form = self.clone();
        form.fields.swap(self.shot()?, self.shooter()?);
        form.aim(compiled, own, "");
        Some(form)
    }

    /// The way that the shooter faces, if a ready movement knows that. None of them sets `direction`.
    fn heading(&self, compiled: &Compiled, shooter: &str, own: Option<SubjectId>) -> Option<String> {
        let values = &compiled.symbols.subject(subject_named(compiled, shooter, own)?).values;
        let has = |name: &&str| values.get(name).is_some();
        if let Some(name) = ["top down direction", "step direction"].into_iter().find(has) {
            Some(value_of(name, shooter, own))
        } else if has(&"car top speed") {
            Some(value_of("angle", shooter, own))
        } else {
            ["body facing", "path facing"]
                .iter()
                .any(has)
                .then(|| format!("180 * {}", value_of("X flip", shooter, own)))
        }
    }

    /// Fills in the direction for its shooter, unless the user has written one. `earlier` is the shooter before.
    pub fn aim(&mut self, compiled: &Compiled, own: Option<SubjectId>, earlier: &str) {
        let (Some(shooter), Some(degrees)) = (self.shooter(), self.labelled("DEGREES")) else { return };
        let written = self.fields[degrees].trim();
        if written.is_empty() || self.heading(compiled, earlier.trim(), own).is_some_and(|usual| usual == written) {
            self.fields[degrees] = self.heading(compiled, self.fields[shooter].trim(), own).unwrap_or_default();
        }
    }
}
