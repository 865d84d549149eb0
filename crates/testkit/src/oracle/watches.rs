//! Comparing watches, which can read what the game itself never does and so has no column for.

use super::Oracle;
use super::selection::Selection;
use super::values::Scene;
use crate::same;
use fastloop_compiler::meaning::Meaning;
use fastloop_program::{ClauseId, PROPERTIES, Type, Value};
use fastloop_runtime::{Scope, World};
use fastloop_session::Loaded;
use fastloop_syntax::parse_expression;
use std::collections::BTreeSet;

impl Oracle<'_> {
    /// Between frames, every property of every object and family. Gives the built-ins that this took.
    pub fn check_watches(&mut self, loaded: &Loaded, world: &mut World) -> Result<BTreeSet<&'static str>, String> {
        // Reads are noted in a step.
        self.begin_step(ClauseId::default());
        for subject in self.program.subjects.iter().filter(|subject| !subject.is_self) {
            for (property, column) in PROPERTIES {
                let watch = format!("{property}(\"{}\")", subject.name);
                let probe = loaded.typed("watch", &watch, |loaded, text| loaded.watch(text, None));
                let found = world.evaluate(&probe.map_err(|problem| problem.to_string())?, Scope::Fresh);
                same(&watch, Ok(self.watched(loaded, &watch, column.kind)), found)?;
            }
        }
        Ok(std::mem::take(&mut self.log).built_ins)
    }

    fn watched(&mut self, loaded: &Loaded, watch: &str, kind: Type) -> Value {
        let understood = loaded
            .typed("watch", watch, |loaded, text| loaded.compiled.understand_expression(&parse_expression(text)?));
        let mut lowered = understood.expect("it compiled as a probe").lowered;
        let Meaning::Expression(term) = lowered.meaning else { unreachable!("it is an expression") };
        lowered.terms[term].value_type = kind;
        // Its words are not in the sheet, for the log to quote.
        lowered.terms[term].built_in = None;
        let mut selection = Selection::new();
        self.name(&mut selection, lowered.names());
        let binding = self.firsts(&selection, &lowered.reads().collect::<Vec<_>>());
        self.value(Scene { terms: &lowered.terms, selection: &selection, binding: &binding }, term)
    }
}
