//! The rest of an event, put off by `wait`.

use super::Oracle;
use super::log::Nest;
use super::selection::Selection;
use super::turns::{Owner, Running};
use fastloop_compiler::{VariableId, VariableKind};
use fastloop_program::{ClauseId, Value};
use std::collections::BTreeMap;

pub struct Waiting {
    clause: ClauseId,
    frames_left: i32,
    selection: Selection,
    locals: BTreeMap<VariableId, Value>,
    repeat_index: i32,
    owner: Owner,
}

impl Oracle<'_> {
    pub(super) fn put_off(&mut self, clause: ClauseId, frames: i32, selection: &Selection) {
        let mut locals = self.variables.clone();
        locals.retain(|&id, _| self.compiled.symbols.variable(id).kind != VariableKind::Global);
        self.level.waiting.push(Waiting {
            clause,
            frames_left: frames.max(1),
            selection: selection.clone(),
            locals,
            repeat_index: self.repeat_index,
            owner: self.running.owner.clone(),
        });
    }

    fn is_held(&self, waiting: &Waiting) -> bool {
        waiting.owner.own.is_some_and(|own| self.instance(own).frozen || self.instance(own).destroyed)
    }

    pub(super) fn run_those_that_have_waited(&mut self) {
        let mut at = 0;
        while let Some(waiting) = self.level.waiting.get(at) {
            if waiting.frames_left > 0 || self.is_held(waiting) {
                at += 1;
                continue;
            }
            let Waiting { clause, mut selection, locals, repeat_index, owner, .. } = self.level.waiting.remove(at);
            for selected in selection.values_mut() {
                selected.retain(|&at| !self.instance(at).destroyed);
            }

            self.stack.push(Nest { clause, pass: None });
            self.run_inside(Running { owner, ..Running::default() }, |oracle| {
                oracle.variables.extend(locals);
                oracle.repeat_index = repeat_index;
                let ended = oracle.run_actions(oracle.compiled.outline.clause(clause).event, clause + 1, selection);
                assert!(ended.is_ok(), "neither `return` nor `break` follows a `wait`");
            });
            self.stack.pop();
        }
    }

    pub(super) fn count_waits_down(&mut self) {
        let mut all = std::mem::take(&mut self.level.waiting);
        all.retain(|waiting| waiting.owner.own.is_none_or(|own| !self.instance(own).destroyed));
        for waiting in &mut all {
            if !self.is_held(waiting) {
                waiting.frames_left = (waiting.frames_left - 1).max(0);
            }
        }
        self.level.waiting = all;
    }

    pub(super) fn note_waiting(&mut self) {
        self.log.waiting = self.level.waiting.iter().map(|it| (it.clause, self.is_held(it), it.frames_left)).collect();
    }

    /// Each with the frames that it has left.
    pub(super) fn waits(&self) -> Vec<(ClauseId, i32)> {
        self.level.waiting.iter().map(|waiting| (waiting.clause, waiting.frames_left)).collect()
    }
}
