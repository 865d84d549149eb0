//! Using a sheet's own conditions and actions.

use super::Oracle;
use super::log::Nest;
use super::selection::{Binding, Selection};
use super::turns::{Owner, Running};
use super::values::{Scene, converted};
use fastloop_compiler::meaning::Use;
use fastloop_program::ClauseId;

impl Oracle<'_> {
    pub(super) fn own_condition_holds(
        &mut self,
        clause: ClauseId,
        used: &Use,
        negated: bool,
        selection: &mut Selection,
    ) -> bool {
        let lowered = self.lowered(clause);
        let reads: Vec<_> = lowered.reads().collect();
        let mut passing: Vec<Binding> = match used.subject {
            Some(subject) => self.living_in_step(selection, subject, &reads),
            None => vec![self.firsts(selection, &reads)],
        };
        passing.retain(|binding| {
            self.note_turn(binding);
            self.run_phrase(clause, used, Scene { terms: &lowered.terms, selection, binding }) != negated
        });
        if let Some(subject) = used.subject {
            self.select(selection, subject, &Vec::from_iter(passing.iter().map(|binding| binding[&subject])));
        }
        !passing.is_empty()
    }

    /// The body, for one instance. Gives whether its first event ran, which for a condition is whether it holds.
    pub(super) fn run_phrase(&mut self, clause: ClauseId, used: &Use, scene: Scene<'_>) -> bool {
        let symbols = &self.compiled.symbols;
        let body = &self.compiled.outline.bodies[used.phrase];
        let values: Vec<_> = used.arguments.iter().map(|&argument| self.value(scene, argument)).collect();
        let owner = Owner {
            own: used.subject.map(|subject| scene.binding[&subject]),
            uses: [&self.running.owner.uses[..], &[clause]].concat(),
        };
        let (step, runs_before, depth) = (self.log.present, self.log.runs.len(), self.stack.len());
        self.stack.push(Nest { clause, pass: None });
        self.run_inside(Running { owner, ..Running::default() }, |oracle| {
            for ((_, parameter), value) in symbols.phrases.get(used.phrase).parameters.iter().zip(values) {
                oracle.variables.insert(parameter, converted(value, symbols.variable(parameter).value_type));
            }
            // A `return` ends here.
            _ = oracle.run_siblings(body, &Selection::new());
        });
        self.stack.truncate(depth);
        self.log.present = step;
        self.log.runs[runs_before..].iter().any(|run| Some(&run.event) == body.first() && run.depth == depth + 1)
    }
}
