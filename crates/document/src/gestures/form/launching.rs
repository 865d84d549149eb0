//! The forms that launch a shot, which have two objects and must be aimed.

use super::offered::value_of;
use super::{Form, subject_named};
use fastloop_compiler::Compiled;
use fastloop_program::{Column, SubjectId, Type, name_key};
use fastloop_syntax::SlotKind;

/// The values that hold the way that it was last steered, and whether its picture is mirrored to match.
const STEERED_ALL_WAYS: [(&str, &str); 2] =
    [("top down direction", "top down faces"), ("step direction", "step faces")];

/// As a ship in a scrolling shooter: it is not mirrored, and has no animation for going up.
fn never_turns(game: &Compiled, subject: SubjectId, faces: &str) -> bool {
    let (Some(program), Some(object)) = (&game.program, game.symbols.as_object(subject)) else { return false };
    let object = &program.objects[object];
    let is_off = |(name, column): &(String, Column)| {
        name == faces && column.kind == Type::Whole && object.start_wholes[column.index.index()] == 0
    };
    let mut animations = game.symbols.animations_of(subject).map(|id| name_key(&game.symbols.animations.name(id).text));
    object.values.iter().any(is_off) && !animations.any(|name| name.ends_with(" up"))
}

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
        let subject = subject_named(compiled, shooter, own)?;
        let has = |name: &&str| compiled.symbols.subject(subject).values.get(name).is_some();
        if let Some(&(direction, faces)) = STEERED_ALL_WAYS.iter().find(|(direction, _)| has(direction)) {
            Some(if never_turns(compiled, subject, faces) { "0".to_owned() } else { value_of(direction, shooter, own) })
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
