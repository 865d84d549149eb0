//! What a search takes as given. A proof says nothing about a run that differs in one of these.

use crate::Start;
use fastloop_program::{LevelId, Point, Senses, Value};
use fastloop_syntax::{quote, spell_name};
use std::fmt;

/// The answer is one line, however much a game saves.
const MOST_SAVED_SHOWN: usize = 4;
const MOST_LETTERS_SHOWN: usize = 24;

/// Each is left out if it cannot matter to this game and this goal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assumptions {
    pub seed: Option<u64>,
    /// As they stand at the start. A player may arrive with others from an earlier visit.
    pub saved: Vec<(String, Value)>,
    /// The names of the saved lists and grids, of which the same holds.
    pub saved_lists: Vec<String>,
    /// The search never moves it.
    pub pointer: Option<Point>,
    /// Where the search starts, if that is not the first level.
    pub level: Option<String>,
    /// The inputs of so many frames were given.
    pub frames_before: u64,
}

impl Assumptions {
    pub(crate) fn of(start: &Start, senses: &Senses) -> Assumptions {
        // Every sense is named, so that a new one must be weighed here. The search follows those that are passed
        // over, and the answer itself names the controls.
        let Senses {
            randomness,
            pointer,
            clock: _,
            ids: _,
            view: _,
            animations: _,
            backdrop_colours: _,
            sounds: _,
            controls: _,
            control_edges: _,
        } = *senses;
        let world = &start.world;
        let mut assumed = Assumptions { frames_before: world.frames_run(), ..Assumptions::default() };
        if randomness {
            assumed.seed = Some(start.seed);
        }
        if pointer {
            assumed.pointer = Some(world.input().pointer);
        }
        if world.level() != LevelId::FIRST {
            assumed.level = Some(world.program().levels[world.level()].name.clone());
        }
        for global in &world.program().globals {
            if global.saved {
                assumed.saved.push((global.name.clone(), world.register(global.register)));
            }
        }
        assumed
            .saved_lists
            .extend(world.program().lists.iter().filter(|list| list.saved).map(|list| list.name.clone()));
        assumed
    }

    pub fn is_empty(&self) -> bool {
        *self == Assumptions::default()
    }
}

/// As a list that can follow "assuming".
impl fmt::Display for Assumptions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if let Some(seed) = self.seed {
            parts.push(format!("seed {seed}"));
        }
        for (name, value) in self.saved.iter().take(MOST_SAVED_SHOWN) {
            parts.push(format!("saved {} = {}", spell_name(name), shortened(value)));
        }
        if self.saved.len() > MOST_SAVED_SHOWN {
            parts.push(format!("{} more saved", self.saved.len() - MOST_SAVED_SHOWN));
        }
        match &self.saved_lists[..] {
            [] => {}
            [only] => parts.push(format!("saved {} as it starts", fastloop_syntax::quote(only))),
            several => parts.push(format!("{} saved lists and grids as they start", several.len())),
        }
        if let Some(Point { x, y }) = self.pointer {
            parts.push(format!("the pointer at ({x}, {y})"));
        }
        match (&self.level, self.frames_before) {
            (None, 0) => {}
            (None, frame) => parts.push(format!("a start after frame {frame}")),
            (Some(level), 0) => parts.push(format!("a start in {}", quote(level))),
            (Some(level), frame) => parts.push(format!("a start in {} after frame {frame}", quote(level))),
        }
        match parts.split_last() {
            Some((last, [])) => out.write_str(last),
            Some((last, others)) => write!(out, "{} and {last}", others.join(", ")),
            None => Ok(()),
        }
    }
}

fn shortened(value: &Value) -> String {
    if let Value::Text(text) = value
        && let Some((end, _)) = text.char_indices().nth(MOST_LETTERS_SHOWN)
    {
        return Value::Text(format!("{}…", &text[..end])).literal();
    }
    value.literal()
}
