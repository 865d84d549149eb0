//! Expressions that the user keeps an eye on.

use crate::Debugger;
use fastloop_program::{Column, Op, SubjectId, Value};
use fastloop_runtime::{Instance, Probe, Scope, World};
use fastloop_session::Loaded;
use fastloop_syntax::{Diagnostic, Text, quote, spell_name};
use serde::{Deserialize, Serialize};

/// It is only text, so it outlasts an edit of the sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Watch {
    pub expression: String,
    /// The instance to read, of the first object that it names. With none, each object's first.
    pub id: Option<i32>,
}

impl Watch {
    pub fn new(expression: impl Into<String>) -> Watch {
        Watch { expression: expression.into(), id: None }
    }

    /// One instance's value or property, by its name as declared: `spd`, `X position`.
    pub fn of(world: &World, instance: Instance, name: &str) -> Watch {
        let object = quote(&world.program().objects[instance.object as usize].name);
        Watch { expression: format!("{}({object})", spell_name(name)), id: Some(world.whole(instance, Column::ID)) }
    }

    /// X and Y, for a trail.
    pub fn position(world: &World, instance: Instance) -> [Watch; 2] {
        ["X position", "Y position"].map(|name| Watch::of(world, instance, name))
    }
}

impl std::fmt::Display for Watch {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.expression)?;
        self.id.map_or(Ok(()), |id| write!(out, " for id {id}"))
    }
}

/// A watch compiled for one program.
#[derive(Clone)]
pub(crate) struct Gauge {
    probe: Probe,
    /// Those whose instances it reads.
    pub subjects: Vec<SubjectId>,
    pub id: Option<i32>,
}

impl Gauge {
    pub fn new(loaded: &Loaded, watch: &Watch) -> Result<Gauge, Diagnostic> {
        let expression = fastloop_syntax::parse_expression(Text::lone(&watch.expression))?;
        let code = loaded.compiled.expression_probe(&expression, None)?;
        let bound = |op: &Op| if let Op::BindFirst { subject } = *op { Some(subject) } else { None };
        let subjects = code.code.lean.ops.iter().filter_map(bound).collect();
        Ok(Gauge { probe: Probe::new(code.code, code.result), subjects, id: watch.id })
    }

    /// `None` if its instance does not exist, or it passes a limit.
    pub fn read(&self, world: &mut World) -> Option<Value> {
        let scope = match self.subjects.first().zip(self.id) {
            Some((&subject, id)) => Scope::Only(subject, find(world, subject, id)?),
            None => Scope::Fresh,
        };
        world.evaluate(&self.probe, scope).ok()
    }
}

/// Rows are in order of creation, and so of id.
fn find(world: &World, subject: SubjectId, id: i32) -> Option<Instance> {
    let members = world.program().subjects[subject as usize].members.iter();
    members.filter(|&&object| world.table(object).rows() > 0).find_map(|&object| {
        let row = world.table(object).whole_column(Column::ID).binary_search(&id).ok()?;
        Some(Instance { object, row: row as u32 })
    })
}

impl Debugger {
    /// Its value at the present moment; `None` if its instance does not exist. An error points into the expression.
    pub fn value(&mut self, watch: &Watch) -> Result<Option<Value>, Diagnostic> {
        let loaded = &self.history.loaded;
        let known = self.gauges.entry(watch.expression.clone()).or_insert_with(|| Gauge::new(loaded, watch));
        let gauge = known.as_mut().map_err(|error| error.clone())?;
        gauge.id = watch.id;
        Ok(gauge.read(&mut self.world))
    }

    /// The instance with that id at the present moment. Rows move as instances go, but ids stay.
    pub fn instance(&self, id: i32) -> Option<Instance> {
        (0..self.world.program().objects.len() as SubjectId).find_map(|object| find(&self.world, object, id))
    }
}
