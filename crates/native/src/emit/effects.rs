//! What the interpreter may change when it is handed an instruction, and so what must be forgotten.
//!
//! Values in instances are forgotten after every call. A command that is not listed here may change anything.

use super::Emitter;
use super::knowledge::{Cell, Field};
use crate::raw::Service;
use fastloop_program::built_ins::{Command, Operand};
use fastloop_program::{BuiltIn, Code, KernelKind, ListId, ObjectId, Op, SubjectId, Type, register};

enum Change {
    Nothing,
    /// Its rows may move.
    Creates(ObjectId),
    Destroys(SubjectId),
    /// Its items may move.
    List(ListId),
    Registers,
    Anything,
}

fn change_by(built_in: &BuiltIn) -> Change {
    use Command::*;
    let BuiltIn::Action(command) = *built_in else { return Change::Nothing };
    match command {
        Create { object, .. } | Launch { object, .. } | LaunchToward { object, .. } => Change::Creates(object),
        Destroy { instance } => Change::Destroys(instance),
        SetItem { list, .. }
        | AddToItem { list, .. }
        | ToggleItem { list, .. }
        | Append { list, .. }
        | Insert { list, .. }
        | RemoveItem { list, .. }
        | ClearList { list }
        | SortList { list }
        | ShuffleList { list } => Change::List(list),
        SetCell { grid, .. } | AddToCell { grid, .. } | ToggleCell { grid, .. } | FillGrid { grid, .. } => {
            Change::List(grid)
        }
        StopLoop { .. } | SwitchGroup { .. } => Change::Registers,
        StartValue { .. }
        | StartProperty { .. }
        | BringToFront { .. }
        | SendToBack { .. }
        | PutBeside { .. }
        | Freeze { .. }
        | Attach { .. }
        | AttachToPoint { .. }
        | Detach { .. }
        | LookAt { .. }
        | MoveForward { .. }
        | MoveToward { .. }
        | MoveAround { .. }
        | PlayAnimation { .. }
        | PlayAnimationNamed { .. }
        | ShowFrame { .. }
        | SetNamed { .. }
        | AddToNamed { .. }
        | ToggleNamed { .. }
        | CentreView { .. }
        | ScrollView { .. }
        | Log { .. }
        | PlaySound { .. } => Change::Nothing,
        _ => Change::Anything,
    }
}

fn kernel_body<'a>(code: &'a Code, op: &Op) -> &'a [Op] {
    match *op {
        Op::Bind { kernel, .. } | Op::RunKernel { kernel, .. } => &code.kernels[kernel].body,
        _ => &[],
    }
}

/// Whether it may create or destroy an instance, not counting any routine that it starts.
pub(crate) fn changes_tables(code: &Code, op: &Op) -> bool {
    match *op {
        Op::BuiltIn { call, .. } => {
            matches!(change_by(&code.built_ins[call]), Change::Creates(_) | Change::Destroys(_) | Change::Anything)
        }
        _ => kernel_body(code, op).iter().any(|op| changes_tables(code, op)),
    }
}

impl Emitter<'_, '_> {
    pub(super) fn apply_effects(&mut self, op: &Op) {
        let code = self.code;
        match *op {
            Op::Bind { kernel, .. } | Op::RunKernel { kernel, .. } | Op::EndUse { kernel, .. } => {
                let kernel = &code.kernels[kernel];
                self.known.unwritten = Default::default();
                for op in &kernel.body {
                    self.apply_effects(op);
                }
                match kernel.kind {
                    KernelKind::Act => {}
                    KernelKind::Filter | KernelKind::PickLowest { .. } => {
                        self.forget_selections_of(kernel.subjects.iter().copied().take(1))
                    }
                    KernelKind::Combine => self.forget_selections_of(kernel.subjects.iter().copied()),
                    KernelKind::Meet { other, .. } | KernelKind::Link { other, .. } => {
                        self.forget_selections_of([kernel.subjects[0], other])
                    }
                }
                if matches!(op, Op::EndUse { .. }) {
                    self.known.forget(Field::Turns);
                }
            }
            Op::BeginUse { .. } | Op::NextUse { .. } => {
                self.known.unwritten = Default::default();
                self.known.forget(Field::Stage);
                self.known.forget(Field::Turns);
            }
            // It selects just those that were selected already.
            Op::Pin { .. } => self.known.forget(Field::Trail),

            Op::SelectCreated { object } => {
                self.known.forget(register::FIRST_NEW_ROW);
                self.forget_selections(&[object]);
            }
            Op::Unite { objects, .. } => self.forget_selections(&code.object_lists[objects]),
            Op::BuiltIn { call, to } => {
                let built_in = &code.built_ins[call];
                if built_in.result().is_some_and(|kind| kind != Type::Text) {
                    self.forget_register(to.into());
                }
                if matches!(built_in, BuiltIn::Test(_)) {
                    let picked = built_in.operands().filter_map(|operand| {
                        if let Operand::Selection(subject) = operand { Some(subject) } else { None }
                    });
                    self.forget_selections_of(picked);
                }
                self.apply(change_by(built_in));
            }
            Op::LoadEdge { to, .. } => self.forget_register(to.into()),
            // A kernel's own instructions write nothing else but the parts of an expression.
            _ => {}
        }
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::Nothing => {}
            Change::Creates(object) => self.forget_tables(Some(&[object])),
            Change::Destroys(subject) if subject != self.program.own_subject() => {
                self.forget_tables(Some(self.game.members(subject)))
            }
            Change::Destroys(_) => match self.known.own_object {
                Some(object) => self.forget_tables(Some(&[object])),
                None => self.forget_tables(None),
            },
            Change::List(list) => _ = self.call(Service::FindItems, list.raw().into()),
            Change::Registers => self.known.cells.retain(|cell: &Cell, _| !cell.is_register()),
            Change::Anything => {
                self.apply(Change::Registers);
                self.forget_tables(None);
            }
        }
    }

    /// `None` is all objects.
    fn may_be_among(&self, subject: SubjectId, objects: Option<&[ObjectId]>) -> bool {
        objects.is_none_or(|objects| objects.iter().any(|&object| self.game.is_member(object, subject)))
    }

    fn forget_selections_of(&mut self, subjects: impl IntoIterator<Item = SubjectId>) {
        for subject in subjects {
            self.forget_selections(self.game.members(subject));
        }
    }

    /// They may have been narrowed.
    pub(super) fn forget_selections(&mut self, objects: &[ObjectId]) {
        if objects.is_empty() {
            return;
        }
        self.known.forget(Field::Trail);
        let mut only = std::mem::take(&mut self.known.only);
        only.retain(|&(trail, subject), _| trail.is_some() || !self.may_be_among(subject, Some(objects)));
        self.known.only = only;
    }

    /// Instances of them may have been created or destroyed. The present clause's cursors have been written.
    pub(super) fn forget_tables(&mut self, objects: Option<&[ObjectId]>) {
        let mut only = std::mem::take(&mut self.known.only);
        only.retain(|&(_, subject), _| !self.may_be_among(subject, objects));
        self.known.only = only;
        self.known.unwritten.cursors.clear();
        if objects.zip(self.known.own_object).is_none_or(|(objects, own)| objects.contains(&own)) {
            self.known.forget_own_state();
        }
    }
}
