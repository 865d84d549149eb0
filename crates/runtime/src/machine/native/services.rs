//! The parts of instructions that native code leaves to the machine.

use crate::machine::Context;
use crate::{Game, Instance, Limit, Nesting, World};
use fastloop_program::{Among, ListId, ObjectId, Op, Register, SubjectId, Type, Value};

/// Where a list's items lie, until anything else changes or clones it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Items {
    /// Of the number in the first. They are `size_of::<Value>()` apart.
    pub address: usize,
    pub count: u32,
    /// 0 while a clone of the world shares them.
    pub writable: u32,
}

impl World {
    /// Native code sets only the cursor of `self`. Call this before anything else looks at the world.
    #[inline]
    pub fn heed_own_cursor(&mut self, game: &Game) {
        let own = self.cursors[game.program().own_subject()];
        self.flow.own.instance = if own.object == game.nobody() { None } else { Some(own) };
    }

    #[inline]
    pub fn work_left(&self) -> i64 {
        self.meter.left
    }

    /// With less work than this left, the machine gives way or meets its limit.
    #[inline]
    pub fn least_work_left(&self) -> i64 {
        self.meter.pause_below
    }

    /// Whether the present event has yet to narrow anything.
    pub fn is_at_mark(&self) -> bool {
        self.selections.mark as usize == self.selections.trail.len()
    }

    /// Whether nothing has been narrowed since the selection last started afresh.
    pub fn is_afresh(&self) -> bool {
        self.selections.fresh_from as usize == self.selections.trail.len()
    }

    /// Whether instances are taking turns at some group.
    pub fn is_in_tour(&self) -> bool {
        !self.flow.tours.is_empty()
    }

    /// The instance that the subject stands for in the present clause, which may be nobody.
    pub fn cursor(&self, subject: SubjectId) -> Instance {
        self.cursors[subject]
    }

    /// Whether its one instance is selected, in a table with no room for more.
    pub fn is_single(&self, game: &Game, object: ObjectId) -> bool {
        self.table(object).stride == 1 && self.only_selected(game, object.into()).is_some()
    }

    #[inline]
    pub fn undo_selections(&mut self, trail: u32) {
        self.selections.undo_to(trail);
    }

    #[inline]
    pub fn start_selections_afresh(&mut self) {
        self.meter.spend(self.selections.start_afresh());
    }

    pub fn set_union_aside(&mut self) {
        self.selections.set_union_aside();
    }

    /// One that only a text, or the selection of some objects, is changed by. Gives whether it holds, if it is a test.
    #[inline]
    pub fn run_plain_instruction(&mut self, game: &Game, op: &Op) -> Result<bool, Limit> {
        match *op {
            Op::Pin { subject } => self.pin(game, subject)?,
            Op::SelectCreated { object } => self.select_created(object),
            _ => return Ok(self.call_out(&Context { game, code: &game.program().code, kernels: None }, op)?.is_none()),
        }
        Ok(true)
    }

    /// Gives how many they are.
    pub fn list_instances_to_visit(&mut self, game: &Game, subject: SubjectId) -> Result<usize, Limit> {
        self.list_visits(game, subject)
    }

    pub fn list_instances_to_take_turns(&mut self, game: &Game, subject: SubjectId, among: Among) -> Result<(), Limit> {
        self.list_tour(game, subject, among)
    }

    /// Leaves on the trail what the first turn of a visit would, so that each turn need only write its row.
    pub fn select_none(&mut self, game: &Game, subject: SubjectId) {
        for &object in game.members(subject) {
            self.selections.select_range(object, 0..0);
        }
    }

    /// What entering a loop or a call does for the parameters and locals that are texts.
    pub fn pass_texts(&mut self, game: &Game, nesting: Nesting, arguments: &[Register]) -> Result<(), Limit> {
        let [parameters, locals] = nesting.variables(game.program());
        for variable in parameters.iter().chain(locals).filter(|variable| variable.kind == Type::Text) {
            self.set_text_aside(variable.text());
        }
        let mut bytes = 0;
        for (parameter, argument) in parameters.iter().zip(arguments).filter(|(it, _)| it.kind == Type::Text) {
            bytes += self.pass_text(parameter.text(), argument.text());
        }
        if bytes > 0 { self.reserve(bytes) } else { Ok(()) }
    }

    pub fn restore_texts(&mut self, game: &Game, nesting: Nesting) {
        let [parameters, locals] = nesting.variables(game.program());
        for &variable in parameters.iter().chain(locals).rev().filter(|variable| variable.kind == Type::Text) {
            self.restore_variable(variable);
        }
    }

    /// For a list of numbers.
    #[inline]
    pub fn items(&mut self, list: ListId) -> Items {
        let count = self.list(list).len() as u32;
        let (start, writable) = match self.state.lists.unshared_items(list) {
            Some(items) => (items.as_mut_ptr().expose_provenance(), count),
            None => (self.list(list).as_ptr().expose_provenance(), 0),
        };
        let number = match self.list(list).first() {
            Some(Value::Whole(number)) => std::ptr::from_ref(number).addr(),
            Some(Value::Decimal(number)) => std::ptr::from_ref(number).addr(),
            Some(Value::Text(_)) | None => return Items::default(),
        };
        debug_assert!((start..start + size_of::<Value>()).contains(&number), "a number lies inside its value");
        Items { address: number, count, writable }
    }
}
