//! Events that have a `self`, and are written as if they had none.

use super::Warner;
use super::census::Census;
use fastloop_compiler::meaning::{Action, BuiltIn, Condition, Lowered, Repeat, TermKind, Trigger};
use fastloop_compiler::{Clause, Compiled, Event, EventId, Home};
use fastloop_program::SubjectId;
use fastloop_program::built_ins::Command;
use fastloop_syntax::DiagnosticCode;

#[derive(Default)]
pub struct Turns {
    /// The object or family of the present event's `self`, if there can be several.
    owner: Option<SubjectId>,
    /// Whether the event at the top depth, or any under it, names `self`.
    uses_self: bool,
    /// Whether a frozen instance never comes to that event.
    passes_over_frozen: bool,
    /// The depth of the event that first named the owner, if the present one is that or under it.
    named_at: Option<usize>,
    depth: usize,
}

fn names_self(game: &Compiled, lowered: &Lowered) -> bool {
    lowered.names().any(|subject| game.symbols.is_self(subject))
}

impl Turns {
    /// Events come in sheet order, each before its clauses.
    pub fn enter(&mut self, game: &Compiled, census: &Census, id: EventId, event: &Event) {
        self.depth = event.depth;
        self.named_at = self.named_at.filter(|&depth| depth < event.depth);
        if event.depth > 0 {
            return;
        }
        self.owner = event.own.map(|own| game.symbols.named(own)).filter(|&owner| census.has_several(owner));
        self.passes_over_frozen = matches!(event.home, Home::Each(_))
            && !matches!(event.trigger, Some(Trigger::Call(_) | Trigger::Loop(_) | Trigger::Each(..)));
        if self.owner.is_some() {
            let mut clauses = game.outline.clauses[game.outline.clauses_under(id)].iter();
            self.uses_self = clauses.any(|it| it.lowered.as_ref().is_none_or(|lowered| names_self(game, lowered)));
        }
    }

    pub fn clause(&mut self, warner: &mut Warner<'_>, clause: &Clause, lowered: &Lowered) {
        self.check_unfreezing(warner, clause, lowered);
        let Some(owner) = self.owner.filter(|_| self.named_at.is_none()) else { return };
        let is_about_owner =
            lowered.subjects().contains(&Some(owner)) || lowered.reads().any(|subject| subject == owner);
        let is_on_purpose = match (clause.condition(), clause.action()) {
            (Some(Condition::Pick(_) | Condition::PickLowest { .. } | Condition::Repeat(Repeat::ForEach(_))), _) => {
                lowered.names().any(|subject| subject == owner)
            }
            (Some(&Condition::Trigger(Trigger::Each(_, subject))), _) => subject == owner,
            (Some(_), _) => is_about_owner && self.uses_self,
            (_, Some(&Action::Create { object, .. })) => warner.game.symbols.subject(owner).members.contains(&object),
            (_, Some(Action::StartLoopOver { .. })) => return,
            (_, _) => false,
        };
        if is_on_purpose || is_about_owner {
            self.named_at = Some(self.depth);
        }
        if is_about_owner && !is_on_purpose {
            let name = warner.subject(owner);
            warner.warn(
                DiagnosticCode::NameForSelf,
                clause.text,
                format!("{name} in quotes means all of them here, and not just the one whose turn it is"),
                format!("Write `self` for {name}. If all are meant, put `+ pick all {name}` before this."),
            );
        }
    }

    fn check_unfreezing(&mut self, warner: &mut Warner<'_>, clause: &Clause, lowered: &Lowered) {
        if !self.passes_over_frozen {
            return;
        }
        if let Some(&Action::Do { subject: Some(subject), term }) = clause.action()
            && let TermKind::BuiltIn(BuiltIn::Action(Command::Freeze { frozen: false, .. })) = lowered.terms[term].kind
            && warner.game.symbols.is_self(subject)
        {
            let name = warner.subject(warner.game.symbols.named(subject));
            warner.warn(
                DiagnosticCode::NeverRuns,
                clause.text,
                "a `for each` group passes over a frozen instance, so it never comes here to be let go",
                format!("Move this event out of the group, and write {name} for `self`."),
            );
        }
    }
}
