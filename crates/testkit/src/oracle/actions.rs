//! Actions: whom they run for, and the loops and calls that they start.

use super::events::Exit;
use super::instance::id_of;
use super::log::{Nest, Switch};
use super::selection::Selection;
use super::values::{Scene, converted};
use super::{Oracle, RunningLoop};
use fastloop_compiler::meaning::{Action, Condition, LoopName, Passing, TermId, Trigger};
use fastloop_program::{ClauseId, FunctionId, GroupId, LoopId, SubjectId, Value};

impl Oracle<'_> {
    pub(super) fn act(&mut self, clause: ClauseId, selection: &mut Selection) -> Result<(), Exit> {
        let step = self.begin_step(clause);
        let lowered = self.lowered(clause);
        let action = self.compiled.outline.clause(clause).action().expect("it is an action");
        self.name(selection, lowered.names());
        let reads: Vec<_> = lowered.reads().collect();
        let subject = match action {
            Action::Create { .. } => reads.first().copied(),
            Action::StartLoopOver { .. } => None,
            _ => lowered.subjects()[0],
        };
        let bindings = match subject {
            Some(subject) => self.with_partners(lowered, selection, subject, &reads),
            None => vec![self.firsts(selection, &reads)],
        };

        let first_new = self.level.instances.len();
        let mut ended = Ok(());
        for binding in &bindings {
            let noted = matches!(action, Action::Own(_)).then(|| self.log.steps[step].clone());
            self.note_turn(binding);
            ended = self.act_once(clause, action, Scene { terms: &lowered.terms, selection, binding });
            // The step of a sheet's own action is over once it has entered the body.
            if let Some(noted) = noted.filter(|noted| !noted.turns.is_empty()) {
                self.log.steps[step] = noted;
            }
        }
        if let Action::Create { object, .. } = *action {
            let new = first_new..self.level.instances.len();
            self.log.created.extend(new.clone().map(|at| (id_of(at), step)));
            selection.insert(object, new.collect());
            self.note_picks(step, [object.into()], selection);
        }
        self.note_picks(step, lowered.names(), selection);
        ended
    }

    fn act_once(&mut self, clause: ClauseId, action: &Action, scene: Scene<'_>) -> Result<(), Exit> {
        match *action {
            Action::Set(ref pairs) => self.assign(scene, pairs),
            Action::Do { term, .. }
            | Action::Create { term, .. }
            | Action::Destroy { term, .. }
            | Action::Switch { term, .. } => _ = self.value(scene, term),
            Action::StartLoop { name, passes } => {
                let id = match name {
                    LoopName::Known(id) => Some(id),
                    LoopName::Computed(name) => {
                        let name = self.value(scene, name.id()).to_string();
                        self.loop_called(&name)
                    }
                };
                self.step().named_loop = id;
                let passes = self.whole(scene, passes);
                if let Some(id) = id {
                    self.count_passes(clause, id, passes);
                }
            }
            Action::StartLoopOver { id, subject, .. } => self.pass_for_each(clause, id, subject, scene.selection),
            Action::StopLoop(id) => self.stop_loop(id),
            Action::Call { function, ref arguments, kept } => {
                let step = self.present_step();
                let result = self.call(clause, function, arguments, scene);
                self.log.present = step;
                if let Some(Passing { to, from }) = kept {
                    self.keep(&scene.terms[to], result.unwrap_or(Value::zero(scene.terms[from].value_type)));
                }
            }
            Action::Own(ref used) => _ = self.run_phrase(clause, used, scene),
            Action::Return(result) => {
                let value =
                    result.map(|Passing { to, from }| converted(self.value(scene, from), scene.terms[to].value_type));
                if !self.running.is_later_turn && self.running.result.is_none() {
                    self.running.result = value;
                }
                return Err(Exit::Return);
            }
            Action::Wait { frames } => {
                let frames = self.whole(scene, frames);
                self.put_off(clause, frames, scene.selection);
            }
            Action::Break if self.is_in_repeat() => return Err(Exit::Break),
            Action::Break | Action::Nothing => {}
        }
        Ok(())
    }

    /// One outside the present loop or call does not count.
    fn is_in_repeat(&self) -> bool {
        self.stack.last().is_some_and(|nest| self.compiled.outline.clause(nest.clause).condition().is_some())
    }

    pub(super) fn switch_group(&mut self, group: GroupId, on: bool) {
        let was_on = std::mem::replace(&mut self.level.switches[group], on);
        if on != was_on {
            self.note_switching(Switch::Group(group), on);
        }
        if on && !was_on {
            let outline = &self.compiled.outline;
            self.level.reached.retain(|&(clause, _)| {
                let clause = outline.clause(clause);
                let is_about_group = matches!(clause.condition(), Some(Condition::OnGroupActivation));
                !is_about_group || outline.event(clause.event).group != Some(group)
            });
        }
    }

    pub(super) fn loop_called(&self, name: &str) -> Option<LoopId> {
        let words = |name: &str| name.split_whitespace().map(str::to_uppercase).collect::<Vec<_>>();
        self.program.loops.position(|declared| words(&declared.name) == words(name))
    }

    pub(super) fn loop_index(&self, id: LoopId) -> i32 {
        self.loops.iter().rfind(|running| running.id == id).map_or(0, |running| running.index)
    }

    pub(super) fn stop_loop(&mut self, id: LoopId) {
        if let Some(innermost) = self.loops.iter_mut().rfind(|running| running.id == id) {
            innermost.stopped = true;
        }
    }

    fn count_passes(&mut self, clause: ClauseId, id: LoopId, passes: i32) {
        self.loops.push(RunningLoop { id, index: 0, stopped: false });
        while passes == -1 || self.loop_index(id) < passes {
            if !self.run_pass(clause, Trigger::Loop(id), &Selection::new()) {
                break;
            }
        }
        self.loops.pop();
    }

    fn pass_for_each(&mut self, clause: ClauseId, id: LoopId, subject: SubjectId, selection: &Selection) {
        self.loops.push(RunningLoop { id, index: 0, stopped: false });
        let named = self.compiled.symbols.named(subject);
        for at in self.selected(selection, subject) {
            let mut only = Selection::new();
            self.select(&mut only, named, &[at]);
            if !self.instance(at).destroyed && !self.run_pass(clause, Trigger::Each(id, named), &only) {
                break;
            }
        }
        self.loops.pop();
    }

    /// One of the innermost loop. Gives whether another may follow.
    fn run_pass(&mut self, clause: ClauseId, trigger: Trigger, selection: &Selection) -> bool {
        let innermost = self.loops.len() - 1;
        self.stack.push(Nest { clause, pass: Some(self.loops[innermost].index as u32 + 1) });
        self.run_inside(self.started_here(), |oracle| oracle.run_roots(Some(trigger), selection));
        self.stack.pop();
        self.loops[innermost].index += 1;
        !self.loops[innermost].stopped
    }

    fn call(
        &mut self,
        clause: ClauseId,
        function: FunctionId,
        arguments: &[TermId],
        scene: Scene<'_>,
    ) -> Option<Value> {
        let values: Vec<_> = arguments.iter().map(|&argument| self.value(scene, argument)).collect();
        let symbols = &self.compiled.symbols;
        let parameters = symbols.parameters[function].as_ref()?;
        self.stack.push(Nest { clause, pass: None });
        let result = self.run_inside(self.started_here(), |oracle| {
            for (&parameter, value) in parameters.iter().zip(values) {
                oracle.variables.insert(parameter, converted(value, symbols.variable(parameter).value_type));
            }
            oracle.run_roots(Some(Trigger::Call(function)), scene.selection);
        });
        self.stack.pop();
        result
    }
}
