//! What each name in a game stands for.

use crate::Report;
use crate::artwork::Artwork;
use crate::tiles::{Tileset, TilesetId};
use crate::vocabulary::OwnPhrases;
use fastloop_program::PointId;
use fastloop_program::{Abilities, BackdropId, GroupId, LevelId, ObjectId, SubjectId, Type, name_key, write_name_key};
use fastloop_program::{AnimationNameId, FunctionId, IndexVec, ListId, LoopId, Size, Value, index_vec::Idx};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, nearest};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

fastloop_program::ids! {
    /// A global, a value, a parameter, a local or a result.
    VariableId,
}

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// Objects, families and backdrops.
    pub things: Namespace<Thing>,
    /// Objects, then families, then a `self` for each of those that has one.
    pub subjects: IndexVec<SubjectId, Subject>,
    pub object_count: u32,
    /// Those that a family's own lines put it in.
    pub(crate) outer_families: BTreeMap<SubjectId, Vec<SubjectId>>,
    pub globals: Namespace<VariableId>,
    pub variables: IndexVec<VariableId, Variable>,
    pub levels: Namespace<LevelId>,
    pub tileset_names: Namespace<TilesetId>,
    pub tilesets: IndexVec<TilesetId, std::sync::Arc<Tileset>>,
    pub groups: Namespace<GroupId>,
    /// Loops and functions are declared by being named.
    pub loops: Namespace<LoopId>,
    pub functions: Namespace<FunctionId>,
    /// For each function; `None` if it has no `on call` event.
    pub parameters: IndexVec<FunctionId, Option<Vec<VariableId>>>,
    /// For each function that returns a value, or whose result is kept.
    pub results: BTreeMap<FunctionId, VariableId>,
    pub phrases: OwnPhrases,
    /// The `self` of each group that says `for each`.
    pub group_selves: BTreeMap<GroupId, SubjectId>,
    pub rate: i32,
    pub screen: Size,
    pub saved: BTreeSet<VariableId>,
    /// The globals that cannot be set, with their values.
    pub constants: BTreeMap<VariableId, Value>,
    /// Those that a starting value names.
    pub constants_in_starts: BTreeSet<VariableId>,
    /// Each path that an action plays, as often as it is written.
    pub sounds: Vec<Name>,

    /// The values that count down.
    pub timers: BTreeSet<VariableId>,
    /// How many `runs out` conditions each has.
    pub(crate) timer_listeners: BTreeMap<VariableId, u32>,
    /// For each object.
    pub abilities: IndexVec<ObjectId, Abilities>,
    /// Every name that some animation has, and those of each object's.
    pub animations: Namespace<AnimationNameId>,
    pub object_animations: IndexVec<ObjectId, Vec<AnimationNameId>>,
    /// Some thing's look has an error, so an animation that seems to be missing may not be.
    pub has_unread_pictures: bool,
    /// Every name that some point has, and those of each object's, in rising order.
    pub points: Namespace<PointId>,
    pub object_points: IndexVec<ObjectId, Vec<PointId>>,
    /// By the key of each thing's name. One whose look has an error has none.
    pub(crate) artworks: IndexMap<String, Arc<Artwork>, FxBuildHasher>,
    pub lists: Namespace<List>,
}

/// A list, or a grid with its size.
#[derive(Clone, Copy, Debug)]
pub struct List {
    pub saved: bool,
    pub id: ListId,
    pub kind: Type,
    pub grid: Option<Size>,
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
    pub animations: IndexSet<AnimationNameId, FxBuildHasher>,
    /// It is the `self` of that object or family, and otherwise just like it.
    pub self_of: Option<SubjectId>,
    /// The reverse.
    pub(crate) own: Option<SubjectId>,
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
    /// Made by `let`.
    Local,
    /// What a function returns. It has the function's name, and no clause can name it.
    Result,
}

/// Anything that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Thing(Thing),
    Variable(VariableId),
    Level(LevelId),
    Tileset(TilesetId),
    Group(GroupId),
    Loop(LoopId),
    Function(FunctionId),
    /// A list or a grid, by its place in [`Symbols::lists`].
    List(ListId),
    /// All the animations of one name, whatever things have them, by its place in [`Symbols::animations`].
    Animation(AnimationNameId),
    /// Likewise.
    Point(PointId),
}

impl Symbols {
    /// The objects and the families.
    pub fn named_subjects(&self) -> impl Iterator<Item = (SubjectId, &Subject)> {
        self.subjects.iter_enumerated().take_while(|(_, subject)| subject.self_of.is_none())
    }

    /// What the code calls every `self`. It has no entry here.
    pub(crate) fn own_subject(&self) -> SubjectId {
        self.subjects.next_idx()
    }

    pub fn is_self(&self, subject: SubjectId) -> bool {
        self.subject(subject).self_of.is_some()
    }

    /// For a `self`, the object or family that it is an instance of.
    pub fn named(&self, subject: SubjectId) -> SubjectId {
        self.subject(subject).self_of.unwrap_or(subject)
    }

    /// Call it only when the owner has all its members, values and animations.
    pub(crate) fn self_of(&mut self, owner: SubjectId) -> SubjectId {
        if let Some(own) = self.subject(owner).own {
            return own;
        }
        let own = self.subjects.push(Subject { self_of: Some(owner), ..self.subject(owner).clone() });
        self.subjects[owner].own = Some(own);
        own
    }

    pub(crate) fn result_of(&mut self, function: FunctionId) -> VariableId {
        if let Some(&result) = self.results.get(&function) {
            return result;
        }
        let result = self.add_variable(&self.functions.name(function).clone(), VariableKind::Result, Type::Whole);
        self.results.insert(function, result);
        result
    }

    pub fn is_family(&self, subject: SubjectId) -> bool {
        self.named(subject).raw() >= self.object_count
    }

    /// `None` for a family.
    pub fn as_object(&self, subject: SubjectId) -> Option<ObjectId> {
        if self.is_family(subject) { None } else { Some(ObjectId::from_raw(self.named(subject).raw())) }
    }

    /// The subject must be an object.
    pub fn object(&self, subject: SubjectId) -> ObjectId {
        self.as_object(subject).expect("a family was refused earlier")
    }

    pub fn subject(&self, subject: SubjectId) -> &Subject {
        &self.subjects[subject]
    }

    pub fn variable(&self, variable: VariableId) -> &Variable {
        &self.variables[variable]
    }

    /// The names of its members' animations.
    pub fn animations_of(&self, subject: SubjectId) -> impl Iterator<Item = AnimationNameId> {
        self.subject(subject).animations.iter().copied()
    }

    /// The names of its members' points.
    pub fn points_of(&self, subject: SubjectId) -> impl Iterator<Item = &str> {
        let ids: BTreeSet<_> = self.subject(subject).members.iter().flat_map(|&it| &self.object_points[it]).collect();
        ids.into_iter().map(|&id| self.points.name(id).text.as_str())
    }

    pub fn artwork(&self, thing: &str) -> Option<&Arc<Artwork>> {
        with_name_key(thing, |key| self.artworks.get(key))
    }

    /// Whether `in family` lines lead from one family to the other.
    pub(crate) fn is_nested_in(&self, inner: SubjectId, outer: SubjectId) -> bool {
        let mut seen = BTreeSet::from([inner]);
        let mut unvisited = vec![inner];
        while let Some(family) = unvisited.pop() {
            for &next in self.outer_families.get(&family).into_iter().flatten() {
                if seen.insert(next) {
                    unvisited.push(next);
                }
            }
        }
        seen.contains(&outer)
    }

    pub(crate) fn add_variable(&mut self, name: &Name, kind: VariableKind, value_type: Type) -> VariableId {
        self.variables.push(Variable { name: name.clone(), kind, value_type })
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
    pub fn name(&self, index: impl Idx) -> &Name {
        &self.0[index.index()].0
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

impl<I: Idx> Namespace<I> {
    /// For what is declared by being named: its place in the order.
    pub(crate) fn intern(&mut self, name: &Name) -> I {
        self.get(&name.text).unwrap_or_else(|| {
            let id = I::from_usize(self.len());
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
