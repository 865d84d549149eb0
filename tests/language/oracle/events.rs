//! Frames, events and actions.

use super::values::Scene;
use super::{Oracle, Selection};
use fastloop_compiler::EventId;
use fastloop_compiler::meaning::{Action, Condition, LoopName, Lowered, Repeat, Trigger};
use fastloop_program::{ClauseId, Control, Controls, GroupId};
use std::collections::BTreeSet;

/// A `break` on its way out to the innermost repeat.
struct Break;

impl<'a> Oracle<'a> {
    pub fn run_frame(&mut self, held: Controls) {
        if self.ended {
            return;
        }
        (self.held, self.frame) = ([self.held[1], held], self.frame + 1);
        let pressed = Control::all().filter(|&control| held.contains(control) && !self.held[0].contains(control));
        let triggers: Vec<_> =
            (self.frame == 1).then_some(Trigger::StartOfLevel).into_iter().chain(pressed.map(Trigger::Press)).collect();
        triggers.into_iter().map(Some).chain([None]).for_each(|trigger| self.run_triggered(trigger, &Selection::new()));
        match self.next_level.take() {
            Some(level) if level < self.program.levels.len() => self.start_level(level),
            Some(_) => self.ended = true,
            None => {}
        }
    }

    pub fn is_active(&self, group: Option<GroupId>) -> bool {
        group.is_none_or(|group| {
            self.switches[group as usize] && self.is_active(self.program.groups[group as usize].parent)
        })
    }

    fn run_triggered(&mut self, trigger: Option<Trigger>, selection: &Selection) {
        let outline = &self.compiled.outline;
        let events: Vec<_> =
            outline.roots.iter().copied().filter(|&event| outline.event(event).trigger == trigger).collect();
        assert!(self.run_siblings(&events, selection).is_ok());
    }

    fn run_siblings(&mut self, events: &[EventId], selection: &Selection) -> Result<(), Break> {
        let (outline, mut chain_ran) = (&self.compiled.outline, false);
        for &id in events {
            chain_ran &= outline.starts_with_else(id);
            if !chain_ran && (outline.event(id).depth > 0 || self.is_active(outline.event(id).group)) {
                let mut conditions: Vec<_> = outline.conditions(id).collect();
                conditions.sort_by_key(|(_, condition)| matches!(condition, Condition::OnlyWhenNew));
                self.run_event(id, &conditions, selection.clone(), &mut chain_ran)?;
            }
        }
        Ok(())
    }

    fn lowered(&self, clause: ClauseId) -> &'a Lowered {
        self.compiled.outline.clause(clause).lowered.as_ref().unwrap()
    }

    /// The rest of an event, from these conditions on.
    fn run_event(
        &mut self,
        id: EventId,
        conditions: &[(ClauseId, &Condition)],
        mut selection: Selection,
        ran: &mut bool,
    ) -> Result<(), Break> {
        let or = conditions
            .iter()
            .find_map(|(_, condition)| if let Condition::Or { logical } = condition { Some(*logical) } else { None });
        match (or, conditions.split_first()) {
            (Some(logical), _) => {
                let (blocks, last) = conditions.split_at(
                    conditions.partition_point(|(_, condition)| !matches!(condition, Condition::OnlyWhenNew)),
                );
                if self.any_block_holds(blocks, logical, &mut selection) {
                    self.run_event(id, last, selection, ran)
                } else {
                    Ok(())
                }
            }
            (_, Some((&(clause, Condition::Repeat(repeat)), rest))) => {
                let outer_index = self.repeat_index;
                _ = self.repeat(id, clause, repeat, rest, selection, ran);
                self.repeat_index = outer_index;
                Ok(())
            }
            (_, Some((&(clause, condition), rest))) => {
                if self.holds(clause, self.lowered(clause), condition, &mut selection) {
                    self.run_event(id, rest, selection, ran)
                } else {
                    Ok(())
                }
            }
            (_, None) => {
                *ran = true;
                let event = self.compiled.outline.event(id);
                event.actions.clone().try_for_each(|clause| self.act(clause, &mut selection))?;
                self.run_siblings(&event.children, &selection)
            }
        }
    }

    fn any_block_holds(
        &mut self,
        conditions: &[(ClauseId, &Condition)],
        logical: bool,
        selection: &mut Selection,
    ) -> bool {
        let named = |oracle: &Self, block: &[(ClauseId, &Condition)]| -> BTreeSet<_> {
            block
                .iter()
                .flat_map(|&(clause, _)| oracle.lowered(clause).names())
                .flat_map(|subject| oracle.members(subject).to_vec())
                .collect()
        };
        self.name(selection, named(self, conditions).into_iter());
        let (mut united, mut any) = (Selection::new(), false);
        for block in conditions.split(|(_, condition)| matches!(condition, Condition::Or { .. })) {
            let mut own = selection.clone();
            if block.iter().all(|&(clause, condition)| self.holds(clause, self.lowered(clause), condition, &mut own)) {
                any = true;
                named(self, block)
                    .into_iter()
                    .for_each(|object| united.entry(object).or_default().extend(&own[&object]));
            }
        }
        for object in named(self, conditions).into_iter().filter(|object| !logical || united.contains_key(object)) {
            self.select(selection, object, united.get(&object).map_or(&[], Vec::as_slice));
        }
        any
    }

    fn repeat(
        &mut self,
        id: EventId,
        clause: ClauseId,
        repeat: &Repeat,
        rest: &[(ClauseId, &Condition)],
        mut selection: Selection,
        ran: &mut bool,
    ) -> Result<(), Break> {
        let lowered = self.lowered(clause);
        let (mut passes, mut turns) = (i32::MAX, Vec::new().into_iter());
        if !matches!(repeat, Repeat::While(_)) {
            self.name(&mut selection, lowered.names());
        }
        match *repeat {
            Repeat::Times(count) => {
                let binding = &self.firsts(&selection, &lowered.reads().collect::<Vec<_>>());
                passes = self.number(Scene { terms: &lowered.terms, selection: &selection, binding }, count) as i32;
            }
            Repeat::ForEach(subject) => turns = self.selected(&selection, subject).into_iter(),
            Repeat::While(_) => {}
        }
        for index in 0..passes {
            self.repeat_index = index;
            let mut own = selection.clone();
            let goes_on = match repeat {
                Repeat::Times(_) => true,
                Repeat::While(condition) => self.holds(clause, lowered, condition, &mut own),
                Repeat::ForEach(subject) => turns
                    .find(|&turn| !self.instances[turn].destroyed)
                    .map(|turn| self.select(&mut own, *subject, &[turn]))
                    .is_some(),
            };
            if !goes_on {
                break;
            }
            self.run_event(id, rest, own, ran)?;
        }
        Ok(())
    }

    fn act(&mut self, clause: ClauseId, selection: &mut Selection) -> Result<(), Break> {
        let (lowered, action) = (self.lowered(clause), self.compiled.outline.clause(clause).action().unwrap());
        self.name(selection, lowered.names());
        let reads: Vec<_> = lowered.reads().collect();
        let subject =
            if matches!(action, Action::Create { .. }) { reads.first().copied() } else { lowered.subjects()[0] };
        let bindings = match subject.filter(|_| !matches!(action, Action::StartLoopOver { .. })) {
            Some(subject) => self.paired(selection, subject, &reads).into_iter().map(|(_, binding)| binding).collect(),
            None => vec![self.firsts(selection, &reads)],
        };
        let first_new = self.instances.len();
        for binding in &bindings {
            self.act_once(action, Scene { terms: &lowered.terms, selection, binding })?;
        }
        if let Action::Create { object, .. } = action {
            selection.insert(*object, (first_new..self.instances.len()).collect());
        }
        Ok(())
    }

    fn act_once(&mut self, action: &Action, scene: Scene<'_>) -> Result<(), Break> {
        match *action {
            Action::Set(ref pairs) => self.assign(scene, pairs),
            Action::Do { term, .. } | Action::Create { term, .. } | Action::Destroy { term, .. } => {
                _ = self.value(scene, term)
            }
            Action::Switch { group, on, .. } => {
                let outline = &self.compiled.outline;
                if !std::mem::replace(&mut self.switches[group as usize], on) && on {
                    let is_its = |clause: &fastloop_compiler::Clause| {
                        matches!(clause.condition(), Some(Condition::OnGroupActivation))
                            && outline.event(clause.event).group == Some(group)
                    };
                    self.reached.retain(|&clause| !is_its(outline.clause(clause)));
                }
            }
            Action::StartLoop { name: LoopName::Known(id), passes } => {
                let mut passes = 0..self.number(scene, passes) as i32;
                self.run_loop(id, Trigger::Loop(id), |_| passes.next().map(|_| Selection::new()));
            }
            Action::StartLoopOver { id, subject } => {
                let mut turns = self.selected(scene.selection, subject).into_iter();
                self.run_loop(id, Trigger::Each(id, subject), |oracle| {
                    let mut only = Selection::new();
                    oracle.select(&mut only, subject, &[turns.find(|&turn| !oracle.instances[turn].destroyed)?]);
                    Some(only)
                });
            }
            Action::StopLoop(id) => self
                .loops
                .iter_mut()
                .rev()
                .filter(|running| running.0 == id)
                .take(1)
                .for_each(|running| running.2 = true),
            Action::Call { function, ref arguments } => {
                let value = self.value(scene, arguments[0]);
                if let Some(&[parameter]) = self.compiled.symbols.parameters[function as usize].as_deref() {
                    let outer = self.give(parameter, value);
                    self.run_triggered(Some(Trigger::Call(function)), scene.selection);
                    outer.into_iter().for_each(|outer| _ = self.give(parameter, outer));
                }
            }
            Action::Break => return Err(Break),
            _ => unimplemented!(),
        }
        Ok(())
    }

    fn run_loop(&mut self, id: u32, trigger: Trigger, mut next_pass: impl FnMut(&Self) -> Option<Selection>) {
        let at = self.loops.len();
        self.loops.push((id, 0, false));
        while let Some(selection) = next_pass(self).filter(|_| !self.loops[at].2) {
            self.run_triggered(Some(trigger), &selection);
            self.loops[at].1 += 1;
        }
        self.loops.pop();
    }
}
