//! What each name in a game stands for.

use crate::Report;
use fastloop_program::{Abilities, BackdropId, GroupId, LevelId, ObjectId, SubjectId, Type, name_key, write_name_key};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, nearest};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use std::cell::RefCell;
use std::collections::BTreeSet;

pub type VariableId = u32;

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// Objects, families and backdrops.
    pub things: Namespace<Thing>,
    /// Objects, then families.
    pub subjects: Vec<Subject>,
    pub object_count: u32,
    pub globals: Namespace<VariableId>,
    pub variables: Vec<Variable>,
    pub levels: Namespace<LevelId>,
    pub groups: Namespace<GroupId>,
    /// Loops and functions are declared by being named.
    pub loops: Namespace<u32>,
    pub functions: Namespace<u32>,
    /// For each function; `None` if it has no `on call` event.
    pub parameters: Vec<Option<Vec<VariableId>>>,
    pub rate: i32,
    pub screen: (i32, i32),
    pub saved: BTreeSet<VariableId>,
    /// Each path that an action plays, as often as it is written.
    pub sounds: Vec<Name>,
    pub needs: Needs,
    /// The values that count down.
    pub timers: BTreeSet<VariableId>,
    /// For each object.
    pub abilities: Vec<Abilities>,
    /// Every name that some animation has, and those of each object's.
    pub animations: Namespace<u32>,
    pub object_animations: Vec<Vec<u32>>,
    /// Some thing's look has an error, so an animation that seems to be missing may not be.
    pub has_unread_pictures: bool,
    pub lists: Namespace<List>,
}

/// A list, or a grid with its size.
#[derive(Clone, Copy, Debug)]
pub struct List {
    pub id: u32,
    pub kind: Type,
    pub grid: Option<(i32, i32)>,
}

/// The state that a game has only if its events use it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    pub music: bool,
    pub ignored_players: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    Subject(SubjectId),
    Backdrop(BackdropId),
}

#[derive(Clone, Debug, Default)]
pub struct Subject {
    pub name: String,
    /// In rising order.
    pub members: Vec<ObjectId>,
    /// An object's include those of its families.
    pub values: Namespace<VariableId>,
    /// The names of its members' animations.
    pub animations: IndexSet<u32, FxBuildHasher>,
}

/// A global, a value or a parameter. A family's value is one variable in all its members.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub kind: VariableKind,
    pub value_type: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    Global,
    Value,
    Parameter,
}

/// Anything that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Thing(Thing),
    Variable(VariableId),
    Level(LevelId),
    Group(GroupId),
    Loop(u32),
    Function(u32),
    /// A list or a grid, by its place in [`Symbols::lists`].
    List(u32),
    /// All the animations of one name, whatever things have them, by its place in [`Symbols::animations`].
    Animation(u32),
}

impl Symbols {
    pub fn is_family(&self, subject: SubjectId) -> bool {
        subject >= self.object_count
    }

    pub fn subject(&self, subject: SubjectId) -> &Subject {
        &self.subjects[subject as usize]
    }

    pub fn variable(&self, variable: VariableId) -> &Variable {
        &self.variables[variable as usize]
    }

    /// The names of its members' animations.
    pub fn animations_of(&self, subject: SubjectId) -> impl Iterator<Item = u32> {
        self.subject(subject).animations.iter().copied()
    }

    pub(crate) fn add_variable(&mut self, name: &Name, kind: VariableKind, value_type: Type) -> VariableId {
        self.variables.push(Variable { name: name.clone(), kind, value_type });
        self.variables.len() as VariableId - 1
    }

    pub(crate) fn thing(&self, name: &Name, report: &mut Report) -> Result<Thing, Diagnostic> {
        self.thing_or(name, || format!("Declare it with: object \"{}\" 16 x 16", name.text), report)
    }

    /// `otherwise` is the help for an unknown name that is near no other.
    pub(crate) fn thing_or(
        &self,
        name: &Name,
        otherwise: impl FnOnce() -> String,
        report: &mut Report,
    ) -> Result<Thing, Diagnostic> {
        let thing = self.things.find(name, "object, family or backdrop", otherwise, report)?;
        report.mentions.push((name.span, Symbol::Thing(thing)));
        Ok(thing)
    }

    pub(crate) fn level(&self, name: &Name, report: &mut Report) -> Result<LevelId, Diagnostic> {
        let level = self.levels.find(name, "level", || format!("Declare it with: level \"{}\"", name.text), report)?;
        report.mentions.push((name.span, Symbol::Level(level)));
        Ok(level)
    }
}

/// Names in the order declared, found whatever their letter case and spacing.
#[derive(Clone, Debug)]
pub struct Namespace<T>(IndexMap<String, (Name, T), FxBuildHasher>);

impl<T> Default for Namespace<T> {
    fn default() -> Self {
        Namespace(IndexMap::default())
    }
}

impl<T: Copy> Namespace<T> {
    pub fn get(&self, name: &str) -> Option<T> {
        if self.0.is_empty() {
            return None;
        }
        with_name_key(name, |key| self.0.get(key).map(|entry| entry.1))
    }

    /// The name as declared, by its place in the order.
    pub fn name(&self, index: u32) -> &Name {
        &self.0[index as usize].0
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, T)> {
        self.0.values().map(|(name, value)| (name, *value))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(|(name, _)| name.text.as_str())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.values_mut().map(|entry| &mut entry.1)
    }

    pub(crate) fn declare(&mut self, name: &Name, value: T) -> Result<(), Diagnostic> {
        match self.0.entry(name_key(&name.text)) {
            indexmap::map::Entry::Vacant(entry) => _ = entry.insert((name.clone(), value)),
            indexmap::map::Entry::Occupied(_) => return Err(declared_twice(name)),
        }
        Ok(())
    }

    pub(crate) fn find(
        &self,
        name: &Name,
        what: &str,
        otherwise: impl FnOnce() -> String,
        report: &Report,
    ) -> Result<T, Diagnostic> {
        self.get(&name.text).ok_or_else(|| {
            let near = report.can_suggest().then(|| nearest(&name.text, self.names())).flatten();
            Diagnostic::error(
                DiagnosticCode::UnknownName,
                name.span,
                format!("there is no {what} called \"{}\"", name.text),
            )
            .help(near.map_or_else(otherwise, |near| format!("Did you mean \"{near}\"?")))
        })
    }
}

impl Namespace<u32> {
    /// For what is declared by being named: its place in the order.
    pub(crate) fn intern(&mut self, name: &Name) -> u32 {
        self.get(&name.text).unwrap_or_else(|| {
            let id = self.len() as u32;
            self.0.insert(name_key(&name.text), (name.clone(), id));
            id
        })
    }
}

/// [`name_key`] without an allocation, as every name in every clause is looked up in each compile.
pub(crate) fn with_name_key<T>(name: &str, look_up: impl FnOnce(&str) -> T) -> T {
    thread_local!(static KEY: RefCell<String> = const { RefCell::new(String::new()) });
    KEY.with_borrow_mut(|key| {
        write_name_key(name, key);
        look_up(key)
    })
}

pub(crate) fn declared_twice(name: &Name) -> Diagnostic {
    Diagnostic::error(DiagnosticCode::DeclaredTwice, name.span, format!("the name \"{}\" is declared twice", name.text))
        .help("Rename or remove one of them. Letter case does not tell names apart.")
}
