//! The rules of the language, read as literally as possible and with no thought for speed.
//!
//! It copies every selection, visits every instance and compares every pixel. It shares only the
//! compiler's front end with the machine, and knows just the phrases that generated sheets use.

mod conditions;
mod events;
mod values;

use fastloop_compiler::{Compiled, VariableId};
use fastloop_program::{ClauseId, Column, Controls, GroupStart, ObjectId, Program, SubjectId, Value};
use fastloop_runtime::World;
use fastloop_session::Loaded;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Indices into `Oracle::instances`, for each object that has been named.
type Selection = BTreeMap<ObjectId, Vec<usize>>;
/// The instance that each subject stands for, if it has one.
type Binding = BTreeMap<SubjectId, usize>;

struct Instance {
    object: ObjectId,
    cells: HashMap<Column, Value>,
    destroyed: bool,
}

pub struct Oracle<'a> {
    compiled: &'a Compiled,
    program: &'a Program,
    level: usize,
    next_level: Option<usize>,
    ended: bool,
    frame: i32,
    random: u64,
    held: [Controls; 2],
    /// In order of creation, so an id is an index plus 1. None is ever removed within a level.
    instances: Vec<Instance>,
    variables: HashMap<VariableId, Value>,
    switches: Vec<bool>,
    reached: BTreeSet<ClauseId>,
    /// The frames on which a condition found its event holding, or found a pair.
    found: BTreeSet<(ClauseId, (usize, usize), i32)>,
    /// The running loops: id, index, and whether it was stopped.
    loops: Vec<(u32, i32, bool)>,
    repeat_index: i32,
}

impl<'a> Oracle<'a> {
    pub fn new(loaded: &'a Loaded, seed: u64) -> Self {
        let (compiled, program) = (&*loaded.compiled, loaded.program());
        let starts = compiled.symbols.globals.iter().zip(&program.globals);
        let mut oracle = Oracle {
            compiled,
            program,
            level: 0,
            next_level: None,
            ended: false,
            frame: 0,
            random: seed,
            held: [Controls::NONE; 2],
            instances: Vec::new(),
            variables: starts.map(|((_, id), global)| (id, global.start.clone())).collect(),
            switches: Vec::new(),
            reached: BTreeSet::new(),
            found: BTreeSet::new(),
            loops: Vec::new(),
            repeat_index: 0,
        };
        oracle.start_level(0);
        oracle
    }

    fn start_level(&mut self, level: usize) {
        (self.level, self.frame, self.instances) = (level, 0, Vec::new());
        self.reached.clear();
        self.found.clear();
        let starts_on = |starts| starts == GroupStart::Active || starts == GroupStart::InLevel(level as u32);
        self.switches = self.program.groups.iter().map(|group| starts_on(group.starts)).collect();
        let level = &self.program.levels[level];
        for placed in &level.instances {
            let new = self.create(placed.object, placed.x, placed.y);
            self.instances[new]
                .cells
                .extend(placed.settings.iter().flat_map(|&list| level.settings[list as usize].clone()));
        }
    }

    fn create(&mut self, object: ObjectId, x: i32, y: i32) -> usize {
        let declared = &self.program.objects[object as usize];
        let start = |column: Column| match column.kind {
            fastloop_program::Type::Whole => Value::Whole(declared.start_wholes[column.index as usize]),
            _ => Value::Decimal(declared.start_decimals[column.index as usize]),
        };
        let id = self.instances.len() as i32 + 1;
        let built_in = [
            (Column::X, x),
            (Column::Y, y),
            (Column::ID, id),
            (Column::HIDDEN, 0),
            (Column::X_FLIP, 0),
            (Column::Y_FLIP, 0),
        ];
        let own = declared.values.iter().map(|&(_, column)| (column, start(column)));
        let cells = own.chain(built_in.map(|(column, value)| (column, Value::Whole(value)))).collect();
        self.instances.push(Instance { object, cells, destroyed: false });
        self.instances.len() - 1
    }

    pub fn agrees_with(&self, world: &World) -> bool {
        let mut theirs: Vec<_> = world.instances().collect();
        theirs.sort_by_key(|&instance| world.whole(instance, Column::ID));
        let ours: Vec<_> = self.instances.iter().filter(|instance| !instance.destroyed).collect();
        let same = |(ours, theirs): (&&Instance, &fastloop_runtime::Instance)| {
            ours.object == theirs.object
                && ours
                    .cells
                    .iter()
                    .all(|(&column, value)| world.table(theirs.object).value(column, theirs.row) == *value)
        };
        let mut globals = self.compiled.symbols.globals.iter().zip(&self.program.globals);
        ours.len() == theirs.len()
            && ours.iter().zip(&theirs).all(same)
            && globals.all(|((_, id), global)| self.variables[&id] == world.register(global.register))
            && (self.level as u32, self.ended) == (world.level(), world.has_ended())
    }

    fn members(&self, subject: SubjectId) -> &'a [ObjectId] {
        &self.program.subjects[subject as usize].members
    }

    fn living(&self, subject: SubjectId) -> Vec<usize> {
        let is_one =
            |&at: &usize| !self.instances[at].destroyed && self.members(subject).contains(&self.instances[at].object);
        (0..self.instances.len()).filter(is_one).collect()
    }

    fn name(&self, selection: &mut Selection, subjects: impl Iterator<Item = SubjectId>) {
        for &object in subjects.flat_map(|subject| self.members(subject)) {
            selection.entry(object).or_insert_with(|| self.living(object));
        }
    }

    fn selected(&self, selection: &Selection, subject: SubjectId) -> Vec<usize> {
        let all: BTreeSet<_> = self.members(subject).iter().flat_map(|object| selection[object].clone()).collect();
        all.into_iter().collect()
    }

    fn select(&self, selection: &mut Selection, subject: SubjectId, kept: &[usize]) {
        for &object in self.members(subject) {
            let own: BTreeSet<_> = kept.iter().copied().filter(|&at| self.instances[at].object == object).collect();
            selection.insert(object, own.into_iter().collect());
        }
    }

    /// Each selected instance of `subject`, with the instances that it reads of the others.
    fn paired(&self, selection: &Selection, subject: SubjectId, others: &[SubjectId]) -> Vec<(usize, Binding)> {
        let bind = |(turn, instance): (usize, usize)| {
            let partner = |&other: &SubjectId| {
                let selected = self.selected(selection, other);
                match self.members(other).contains(&self.instances[instance].object) {
                    true => Some((other, instance)),
                    false => selected.get(turn % selected.len().max(1)).map(|&partner| (other, partner)),
                }
            };
            (instance, others.iter().chain([&subject]).filter_map(partner).collect())
        };
        self.selected(selection, subject).into_iter().enumerate().map(bind).collect()
    }

    fn firsts(&self, selection: &Selection, subjects: &[SubjectId]) -> Binding {
        subjects.iter().filter_map(|&subject| Some((subject, *self.selected(selection, subject).first()?))).collect()
    }
}
