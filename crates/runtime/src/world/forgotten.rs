//! The values that a search leaves out when it compares two states.

use fastloop_program::{Column, IndexVec, ListId, ObjectId, PerType, Register, Type};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forgotten {
    registers: Flags,
    columns: IndexVec<ObjectId, Flags>,
    lists: Vec<ListId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Flags(PerType<Vec<bool>>);

impl Flags {
    fn set(&mut self, kind: Type, index: usize) {
        let flags = &mut self.0[kind];
        flags.resize(flags.len().max(index + 1), false);
        flags[index] = true;
    }

    #[inline]
    fn has(&self, kind: Type, index: usize) -> bool {
        self.0[kind].get(index) == Some(&true)
    }
}

impl Forgotten {
    pub fn add_register(&mut self, register: Register) {
        self.registers.set(register.kind, register.index as usize);
    }

    pub fn add_column(&mut self, object: ObjectId, column: Column) {
        self.columns.resize(self.columns.len().max(object.index() + 1), Flags::default());
        self.columns[object].set(column.kind, column.index.index());
    }

    pub fn add_list(&mut self, list: ListId) {
        if let Err(at) = self.lists.binary_search(&list) {
            self.lists.insert(at, list);
        }
    }

    #[inline]
    pub fn has_register(&self, register: Register) -> bool {
        self.registers.has(register.kind, register.index as usize)
    }

    #[inline]
    pub fn has_column(&self, object: ObjectId, column: Column) -> bool {
        self.columns.get(object).is_some_and(|flags| flags.has(column.kind, column.index.index()))
    }

    pub fn has_list(&self, list: ListId) -> bool {
        self.lists.binary_search(&list).is_ok()
    }
}
