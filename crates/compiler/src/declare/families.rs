//! Families that are inside other families.

use super::Declarer;
use super::blocks::Body;
use fastloop_program::SubjectId;
use fastloop_syntax::{Declaration, DiagnosticCode, MAX_NESTING, Name};

/// Families go by their place among the families.
pub(super) struct Nesting {
    /// Each comes after all that it is in.
    pub order: Vec<usize>,
    /// For each, those that its own lines put it in. They make no ring.
    pub outer: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    Begun,
    Done { depth: usize },
}

impl Declarer<'_, '_> {
    pub(super) fn nest_families(&mut self, families: &[Vec<&Body<'_>>]) -> Nesting {
        let mut nesting = Nesting { order: Vec::new(), outer: vec![Vec::new(); families.len()] };
        let mut visits = vec![Visit::NotYet; families.len()];
        for first in 0..families.len() {
            if visits[first] != Visit::NotYet {
                continue;
            }
            visits[first] = Visit::Begun;
            let mut path = vec![(first, self.families_named_in(&families[first]))];
            while let Some((family, unvisited)) = path.last_mut() {
                let family = *family;
                let Some(&(outer, name)) = unvisited.last() else {
                    let depth_of = |&outer: &usize| if let Visit::Done { depth } = visits[outer] { depth } else { 0 };
                    visits[family] =
                        Visit::Done { depth: 1 + nesting.outer[family].iter().map(depth_of).max().unwrap_or(0) };
                    nesting.order.push(family);
                    path.pop();
                    continue;
                };
                if visits[outer] == Visit::NotYet {
                    visits[outer] = Visit::Begun;
                    path.push((outer, self.families_named_in(&families[outer])));
                    continue;
                }
                unvisited.pop();
                match visits[outer] {
                    Visit::Done { depth: ..MAX_NESTING } => nesting.outer[family].push(outer),
                    Visit::Done { .. } => {
                        let message = "families are nested past the limit of 100";
                        self.report.error(DiagnosticCode::PastLimit, name.span, message, "Use fewer levels of them.");
                    }
                    Visit::NotYet | Visit::Begun => self.report_ring(families[family][0].name, name, outer == family),
                }
            }
        }
        nesting
    }

    /// From the last line to the first.
    fn families_named_in<'a>(&mut self, bodies: &[&Body<'a>]) -> Vec<(usize, &'a Name)> {
        let mut named = Vec::new();
        for declaration in bodies.iter().flat_map(|body| body.declarations()) {
            let Declaration::InFamily(name) = declaration else { continue };
            let found = self.subject_of_kind(name, true);
            if let Some(family) = self.report.take(found) {
                named.push((self.place_of_family(family), name));
            }
        }
        named.reverse();
        named
    }

    pub(super) fn place_of_family(&self, family: SubjectId) -> usize {
        family.index() - self.declared.symbols.object_count as usize
    }

    pub(super) fn family_at(&self, place: usize) -> SubjectId {
        SubjectId::new(self.declared.symbols.object_count as usize + place)
    }

    fn report_ring(&mut self, inner: &Name, outer: &Name, is_itself: bool) {
        let message = if is_itself {
            format!("the family \"{}\" cannot be in itself", inner.text)
        } else {
            format!("the family \"{0}\" cannot be in \"{1}\", as \"{1}\" is already in \"{0}\"", inner.text, outer.text)
        };
        self.report.error(DiagnosticCode::Ring, outer.span, message, "Families cannot make a ring. Remove this line.");
    }
}
