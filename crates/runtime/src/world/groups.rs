//! Which groups of events are switched on.

use super::codec::{Reader, Writer};
use super::state::{Lens, Part};
use crate::{Game, Limit, World};
use fastloop_program::{GroupId, GroupStart, IndexVec, LevelId, Program, ids_in};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Groups {
    /// Each group's own switch, and whether those around it are on too.
    pub switches: IndexVec<GroupId, bool>,
    pub active: IndexVec<GroupId, bool>,
}

impl Groups {
    pub fn start_level(&mut self, program: &Program, level: LevelId) {
        for (id, group) in program.groups.iter_enumerated() {
            self.switches[id] = match group.starts {
                GroupStart::Active => true,
                GroupStart::Inactive => false,
                GroupStart::InLevel(only) => only == level,
            };
        }
        self.refresh(program, GroupId::new(0)..program.groups.len_idx());
    }

    /// A group comes after the one around it, so one pass is enough.
    fn refresh(&mut self, program: &Program, groups: Range<GroupId>) {
        for group in ids_in(groups) {
            let is_inside_active = program.groups[group].parent.is_none_or(|parent| self.active[parent]);
            self.active[group] = self.switches[group] && is_inside_active;
        }
    }

    pub fn switched_off_around(&self, program: &Program, group: GroupId) -> Option<GroupId> {
        let mut outermost = None;
        let mut next = Some(group);
        while let Some(group) = next {
            if !self.switches[group] {
                outermost = Some(group);
            }
            next = program.groups[group].parent;
        }
        outermost
    }
}

impl Part for Groups {
    fn new(program: &Program) -> Groups {
        let all_off: IndexVec<GroupId, bool> = program.groups.iter().map(|_| false).collect();
        Groups { switches: all_off.clone(), active: all_off }
    }

    fn bytes(&self) -> usize {
        self.switches.len() + self.active.len()
    }

    fn encode(&self, _: &Lens<'_>, out: &mut Writer<'_>) {
        for &on in &self.switches {
            out.flag(!on);
        }
    }

    fn decode(&mut self, lens: &Lens<'_>, from: &mut Reader<'_>) {
        for on in &mut self.switches {
            *on = !from.flag();
        }
        self.refresh(lens.program, GroupId::new(0)..lens.program.groups.len_idx());
    }
}

impl World {
    pub(crate) fn switch_group(&mut self, game: &Game, group: GroupId, on: bool) -> Result<(), Limit> {
        if self.state.groups.switches[group] == on {
            return Ok(());
        }
        self.state.groups.switches[group] = on;
        let declared = &game.program().groups[group];
        if on {
            for &register in &declared.activation_registers {
                self.state.registers.wholes[register] = 0;
            }
            for &mark in &declared.activation_marks {
                self.meter.spend(1 + self.state.marks.clear(mark) / 8);
            }
        }
        self.state.groups.refresh(game.program(), group..declared.end);
        self.meter.charge(declared.end.index() - group.index() + declared.activation_registers.len())
    }
}
