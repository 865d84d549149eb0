//! Where the parts of a world lie, in bytes from its start.

use crate::machine::selection::Selection;
use crate::{Table, World};
use std::mem::offset_of;

pub struct Layout {
    /// These are `Vec`s.
    pub wholes: usize,
    pub decimals: usize,
    pub texts: usize,
    pub tables: usize,
    pub cursors: usize,
    pub selections: usize,
    pub active_groups: usize,
    pub trail: usize,
    pub turns: usize,
    /// These have 64 bits, or are read so.
    pub work_left: usize,
    pub depth: usize,
    pub ran: usize,
    pub uses: usize,
    pub random: usize,
    pub united_from: usize,
    /// These have 32.
    pub mark: usize,
    pub fresh_from: usize,
    /// These have 8.
    pub is_starters: usize,
    pub began_alive: usize,
    pub is_taking_turns: usize,
    pub has_result: usize,
    pub has_held: usize,
    pub stage: usize,
    /// These are `Controls`.
    pub held: usize,
    pub held_before: usize,
    /// A selection is its kind, which is 0 for a fresh one and 1 for a range, then the range's start and end.
    pub selection_bytes: usize,
    pub table: TableLayout,
}

/// From the start of a table.
pub struct TableLayout {
    pub bytes: usize,
    pub rows: usize,
    pub destroyed: usize,
    pub stride: usize,
    pub wholes: usize,
    pub decimals: usize,
    pub texts: usize,
    pub is_indexed: usize,
}

pub const LAYOUT: Layout = Layout {
    wholes: offset_of!(World, state.registers.wholes.raw),
    decimals: offset_of!(World, state.registers.decimals.raw),
    texts: offset_of!(World, state.registers.texts.raw),
    tables: offset_of!(World, state.instances.tables.raw),
    cursors: offset_of!(World, cursors.raw),
    selections: offset_of!(World, selections.of.raw),
    active_groups: offset_of!(World, state.groups.active.raw),
    trail: offset_of!(World, selections.trail),
    turns: offset_of!(World, flow.turns),
    work_left: offset_of!(World, meter.left),
    depth: offset_of!(World, flow.depth),
    ran: offset_of!(World, flow.ran),
    uses: offset_of!(World, flow.own.uses),
    random: offset_of!(World, state.scene.random),
    united_from: offset_of!(World, selections.united_from),
    mark: offset_of!(World, selections.mark),
    fresh_from: offset_of!(World, selections.fresh_from),
    is_starters: offset_of!(World, flow.own.is_starters),
    began_alive: offset_of!(World, flow.own.began_alive),
    is_taking_turns: offset_of!(World, flow.own.is_taking_turns),
    has_result: offset_of!(World, flow.has_result),
    has_held: offset_of!(World, flow.has_held),
    stage: offset_of!(World, flow.using.stage),
    held: offset_of!(World, state.controls.input.held),
    held_before: offset_of!(World, state.controls.held_before),
    selection_bytes: size_of::<Selection>(),
    table: TableLayout {
        bytes: size_of::<Table>(),
        rows: offset_of!(Table, rows),
        destroyed: offset_of!(Table, destroyed),
        stride: offset_of!(Table, stride),
        wholes: offset_of!(Table, wholes),
        decimals: offset_of!(Table, decimals),
        texts: offset_of!(Table, texts),
        is_indexed: offset_of!(Table, index.is_built),
    },
};

/// One of a world's `Vec`s, to check what has been assumed of their layout.
pub struct VecParts {
    /// Of the `Vec` itself, and of its items.
    pub address: usize,
    pub items: usize,
    pub length: usize,
}

fn parts<T>(vec: &Vec<T>) -> VecParts {
    VecParts { address: std::ptr::from_ref(vec).expose_provenance(), items: vec.as_ptr().addr(), length: vec.len() }
}

impl World {
    /// One of each kind that native code reads.
    pub fn vec_parts(&self) -> [VecParts; 11] {
        let nobody = self.table(self.game.nobody());
        [
            parts(&self.state.registers.wholes.raw),
            parts(&self.state.registers.decimals.raw),
            parts(&self.state.instances.tables.raw),
            parts(&self.cursors.raw),
            parts(&self.selections.of.raw),
            parts(&self.state.groups.active.raw),
            parts(&self.selections.trail),
            parts(&self.flow.turns),
            parts(&nobody.wholes),
            parts(&nobody.decimals),
            parts(&nobody.texts),
        ]
    }
}
