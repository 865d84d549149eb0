//! A text's Stop and Bounce. It does not say which movement an object has, so one is guessed from what is done to it.

use crate::builder::collisions::{self, Contact, Mobility, Movers, With};
use crate::builder::{Event, Item, Part};
use crate::library::{self, Need, OBSTACLE, Sheets};
use crate::names::Names;
use crate::shapes::Shape;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Span, quote};
use indexmap::IndexMap;

const MOVER: &str = "Fusion Mover";

/// Its name, its family and its values.
type Guess = (&'static str, &'static str, &'static [&'static str]);

const BALL: Guess = ("bouncing ball", "Fusion Ball", &["movement speed = 40", "start directions = \"04 12 20 28\""]);
const WALKER: Guess =
    ("eight directions", "Fusion Eight Directions", &["movement top speed = 30", "movement deceleration = 50"]);
const PLATFORMER: Guess = ("platform", "Fusion Platformer", &["movement top speed = 30", "movement deceleration = 50"]);

struct Guessed(IndexMap<String, Guess>);

impl Movers for Guessed {
    fn mobility(&self, name: &str) -> Mobility {
        match self.0.get(name) {
            Some(&BALL) => Mobility::MovesByItself,
            Some(_) => Mobility::Steered,
            None => Mobility::Still,
        }
    }

    fn is_akin(&self, one: &str, other: &str) -> bool {
        one == other
    }
}

/// Each need, with the clause that has it and that clause's origin.
fn needs(items: &[Item]) -> Vec<(Need, String, Option<usize>)> {
    let clauses = items.iter().filter_map(Item::event).flat_map(Event::clauses);
    let of_clause = |(role, clause): (_, &crate::builder::Clause)| {
        Vec::from_iter(
            library::needs(role, &clause.text).into_iter().map(|need| (need, clause.text.clone(), clause.origin)),
        )
    };
    clauses.flat_map(of_clause).collect()
}

pub struct Surroundings<'a> {
    pub existing: &'a Names,
    /// The text speaks of platforms or jumping.
    pub is_of_platforms: bool,
    /// The line of a clause, by its origin.
    pub span_of: &'a dyn Fn(usize) -> Span,
}

/// Backs the objects out of what they hit, and adds to `missing` what they need. Gives the sheets to include.
pub fn bridge(
    items: &mut [Item],
    around: &Surroundings<'_>,
    missing: &mut Names,
    reports: &mut Vec<Diagnostic>,
) -> Sheets {
    // One of our own movements has its own Stop, which a second would clash with.
    let is_free = |object: &str| !around.existing.is_in(object, "Moving Body");
    let mut guessed = Guessed(IndexMap::new());
    let mut first_uses = IndexMap::new();
    for (need, clause, origin) in needs(items) {
        if let Need::Family { object, family: MOVER } = need
            && is_free(&object)
        {
            let stopped = if around.is_of_platforms { PLATFORMER } else { WALKER };
            let is_of_a_ball = ["bounce ", "reverse ", "start ", "wrap "].iter().any(|verb| clause.starts_with(verb));
            let guess = guessed.0.entry(object.clone()).or_insert(stopped);
            *guess = if is_of_a_ball { BALL } else { *guess };
            first_uses.entry(object).or_insert(origin);
        }
    }
    back_all_out(items, &guessed);

    let mut sheets = Sheets::default();
    for (object, &(name, family, values)) in
        guessed.0.iter().filter(|(object, _)| !around.existing.is_in(object, MOVER))
    {
        missing.join(
            object,
            family,
            values.iter().map(|value| format!("value {value}")).chain([format!("value movement = {}", quote(name))]),
        );
        sheets.add(library::sheet_of(family));
        let message = format!("the text does not say how {} moves, so it is given the {name} movement", quote(object));
        let span = first_uses[object].map(around.span_of).unwrap_or_default();
        reports.push(
            Diagnostic::warning(DiagnosticCode::ImportGuessed, span, message)
                .help(format!("Tune its `movement` values, or give it another of those in {}.", library::FOLDER)),
        );
    }
    for (need, ..) in needs(items) {
        match need {
            Need::Sheet(sheet) => sheets.add(sheet),
            Need::Family { object, family } if is_free(&object) => {
                sheets.add(library::sheet_of(family));
                let known_as =
                    (family == OBSTACLE).then(|| format!("value known as = {}", quote(&format!("|{object}|"))));
                if !around.existing.is_in(&object, family) {
                    missing.join(&object, family, known_as);
                }
            }
            Need::Family { .. } => {}
        }
    }
    sheets
}

fn back_all_out(items: &mut [Item], guessed: &Guessed) {
    let edges = ["\"A\" is outside the level", "\"A\" is leaving the level by the {side}"].map(Shape::new);
    for at in 0..items.len() {
        let Some(event) = items[at].event().filter(|event| event.depth == 0) else { continue };
        let children =
            items[at + 1..].iter().take_while(|item| item.event().is_some_and(|child| child.depth > 0)).count();
        // It is tried on a copy, so that an event with no Stop or Bounce keeps its wording.
        let mut event = event.clone();
        // The library sees an edge crossed only while the collisions run.
        let is_at_edge = |contact: Contact| contact.with == With::Edge;
        let must_run_at_once = event.conditions.iter().filter_map(|part| Contact::of(part.text()?)).any(is_at_edge);
        for clause in event.conditions.iter_mut().filter_map(Part::clause_mut) {
            if let Some(found) = edges.iter().find_map(|shape| shape.fit(&clause.text)) {
                let side = found.parameters.first().map_or(String::new(), |side| format!(" by {}", quote(side)));
                clause.text = format!("{} leaves the play area{side}", quote(&found.names[0]));
            }
        }
        let contacts = event.conditions.iter().filter_map(|part| Contact::of(part.text()?));
        let is_immediate = contacts.clone().any(|contact| contact.is_immediate);
        let has_trigger = event.conditions.iter().any(|part| part.is(crate::kinds::ClauseKind::Trigger));
        let mut copy =
            Vec::from_iter([Item::Event(event)].into_iter().chain(items[at + 1..][..children].iter().cloned()));
        if collisions::back_out(&mut copy, guessed) || must_run_at_once {
            if let Some(event) = copy[0].event_mut().filter(|_| is_immediate && !has_trigger) {
                collisions::run_at_once(event);
            }
            items[at..=at + children].swap_with_slice(&mut copy);
        }
    }
}
