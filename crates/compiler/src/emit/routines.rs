//! What the machine must know of each loop, function, phrase and wait, beside its code.

use crate::layout::Layout;
use crate::meaning::{Action, TermKind, Trigger};
use crate::{EventId, Outline, Symbols, VariableId, VariableKind};
use fastloop_program::{ClauseId, Function, IndexVec, Loop, Program, Register, Type, Wait, WaitId, ids_in, register};
use fastloop_syntax::Sources;
use std::collections::BTreeSet;

pub(super) struct Describer<'a> {
    pub symbols: &'a Symbols,
    pub layout: &'a Layout,
    pub outline: &'a Outline,
    pub sources: &'a Sources,
}

impl Describer<'_> {
    pub fn describe(&self, program: &mut Program, waits: &IndexVec<WaitId, ClauseId>) {
        for (name, id) in self.symbols.loops.iter() {
            program.loops.push(Loop {
                name: name.text.clone(),
                index_register: self.layout.loop_index(id),
                locals: Vec::new(),
            });
        }
        for (name, id) in self.symbols.functions.iter() {
            let parameters = self.registers(self.symbols.parameters[id].iter().flatten().copied());
            let locals = self.registers(self.symbols.results.get(&id).copied());
            program.functions.push(Function { name: name.text.clone(), parameters, locals });
        }
        for &root in &self.outline.roots {
            let owner = match self.outline.event(root).trigger {
                Some(Trigger::Loop(id) | Trigger::Each(id, _)) => &mut program.loops[id].locals,
                Some(Trigger::Call(id)) => &mut program.functions[id].locals,
                Some(Trigger::StartOfLevel | Trigger::Press(_) | Trigger::EndOfFrame) | None => {
                    &mut program.frame_locals
                }
            };
            owner.extend(self.locals(root));
        }
        for (id, body) in self.outline.bodies.iter_enumerated() {
            let phrase = self.symbols.phrases.get(id);
            let parameters = self.registers(phrase.parameters.iter().map(|(_, id)| id));
            let locals = body.iter().flat_map(|&root| self.locals(root)).collect();
            program.phrases.push(Function { name: phrase.usage(), parameters, locals });
        }

        program.waits = waits.iter().map(|&clause| self.wait(clause)).collect();
        // The rest of an event runs outside its loop or call.
        let waiting_roots: BTreeSet<_> =
            waits.iter().map(|&wait| self.outline.root_of(self.outline.clause(wait).event)).collect();
        program.frame_locals.extend(waiting_roots.into_iter().flat_map(|root| self.locals(root)));
        program.frame_locals.extend(program.waits.iter().flat_map(|wait| &wait.kept).map(|&(_, register)| register));
        if !self.symbols.results.is_empty() {
            program
                .frame_locals
                .extend([Type::Whole, Type::Decimal, Type::Text].map(|kind| self.layout.handover(kind)));
        }
        program.frame_locals.sort_unstable_by_key(|register| (register.kind, register.index));
        program.frame_locals.dedup();
    }

    fn registers(&self, variables: impl IntoIterator<Item = VariableId>) -> Vec<Register> {
        variables.into_iter().map(|variable| self.layout.register(variable)).collect()
    }

    fn locals(&self, root: EventId) -> Vec<Register> {
        let declared = self.outline.locals_under(root).map(|(_, id)| id);
        self.registers(declared.filter(|&id| self.symbols.variable(id).kind == VariableKind::Local))
    }

    fn wait(&self, clause: ClauseId) -> Wait {
        let event = self.outline.clause(clause).event;
        debug_assert!(matches!(self.outline.clause(clause).action(), Some(Action::Wait { .. })));
        let mut used = BTreeSet::new();
        let mut reads_repeat_index = false;
        let rest = &self.outline.clauses[clause + 1..self.outline.clauses_under(event).end];
        for term in rest.iter().flat_map(|clause| &clause.lowered).flat_map(|lowered| &lowered.terms) {
            match term.kind {
                TermKind::Variable(variable) => _ = used.insert(variable),
                TermKind::RepeatIndex => reads_repeat_index = true,
                _ => {}
            }
        }
        let locals = self.outline.locals_at(clause, self.symbols).into_iter().filter(|(_, id)| used.contains(id));
        let mut kept: Vec<_> = locals.map(|(name, id)| (name.text.clone(), self.layout.register(id))).collect();
        if reads_repeat_index {
            kept.push(("repeat index".to_owned(), register::REPEAT_INDEX.into()));
        }
        let words = |clause| self.sources.text(self.outline.clause(clause).text).str;
        let leading = ids_in(self.outline.event(event).conditions.clone()).take(4).chain([clause]);
        Wait {
            clause,
            signature: leading.map(words).collect::<Vec<_>>().join("\n"),
            owner: self.outline.event(event).own,
            kept,
        }
    }
}
