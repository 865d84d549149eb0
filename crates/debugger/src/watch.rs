//! Expressions that the user keeps an eye on.

use crate::Debugger;
use crate::gauge::Gauge;
use fastloop_program::Value;
use fastloop_runtime::{Instance, World};
use fastloop_syntax::{Diagnostic, quote, spell_name};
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
        let object = quote(&world.program().objects[instance.object].name);
        Watch { expression: format!("{}({object})", spell_name(name)), id: Some(world.id(instance)) }
    }

    /// X and Y, for a trail.
    pub fn position(world: &World, instance: Instance) -> [Watch; 2] {
        ["X position", "Y position"].map(|name| Watch::of(world, instance, name))
    }
}

impl std::fmt::Display for Watch {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.id {
            Some(id) => write!(out, "{} for id {id}", self.expression),
            None => out.write_str(&self.expression),
        }
    }
}

impl Debugger {
    /// Its value at the present moment; `None` if its instance does not exist. An error points into the expression.
    pub fn value(&mut self, watch: &Watch) -> Result<Option<Value>, Diagnostic> {
        let loaded = self.history.loaded();
        let known = self.gauges.entry(watch.expression.clone()).or_insert_with(|| Gauge::new(loaded, watch));
        let gauge = known.as_mut().map_err(|error| error.clone())?;
        gauge.id = watch.id;
        Ok(gauge.read(&mut self.world))
    }

    /// The instance with that id at the present moment. Rows move as instances go, but ids stay.
    pub fn instance(&self, id: i32) -> Option<Instance> {
        self.world.program().objects.indices().find_map(|object| self.world.find(object.into(), id))
    }
}
