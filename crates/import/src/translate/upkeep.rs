//! The events that do what Fusion does unasked, before the author's and after them.

use super::cast::Who;
use super::facts::Fact;
use super::naming;
use super::translator::Translator;
use crate::builder::{Event, Item, Start};
use crate::mfa::Colour;
use fastloop_syntax::{quote, spell_name};
use indexmap::IndexMap;

const AT_START: &str = "start of level";
const AT_THE_LAST: &str = "after all other events";

#[derive(Default)]
struct Chores(Vec<Item>);

impl Chores {
    fn add(&mut self, title: &str, conditions: &[&str], actions: impl IntoIterator<Item = String>) {
        let event = Event::plain(conditions, actions);
        if !event.actions.is_empty() {
            self.0.extend([Item::Comment(title.into()), Item::Event(event)]);
        }
    }
}

impl Translator<'_, '_> {
    /// A group for before the author's events, and one for after. `shown` keeps the displays up to date.
    pub fn upkeep(&mut self, shown: Vec<String>, has_tick: bool) -> (Vec<Item>, Vec<Item>) {
        let (mut first, mut last) = (Chores::default(), Chores::default());
        let cast = self.cast;
        let is_marker =
            |&who: &Who| cast[who].is_placed && cast[who].object.is_some_and(|it| !it.is_created_at_start());
        let markers = cast.all().filter(is_marker).map(|who| format!("destroy {}", self.quoted(who)));
        first.add("These are placed, but not created at the start", &[AT_START], markers);
        self.keep_global_objects(&mut first, &mut last);
        for who in std::mem::take(&mut self.score_tables) {
            let entry = format!("enter the high score {} for \"Player 1\"", self.tally(0, false));
            let is_there = format!("count({}) > 0", self.quoted(who));
            first.add("The Hi-Score object takes the score", &[AT_START, &is_there], [entry]);
        }
        self.start_levels(&mut first, has_tick);
        self.watch(&mut first);
        self.keep_facts();
        last.add("Counters, scores and lives show their values", &[AT_THE_LAST], shown);
        (self.in_group("What Fusion does by itself", first), self.in_group("What Fusion does last", last))
    }

    fn in_group(&mut self, name: &str, Chores(items): Chores) -> Vec<Item> {
        if items.is_empty() {
            return items;
        }
        let start = Item::GroupStart { name: self.group_names.take(name), start: Start::Active };
        [vec![start], items, vec![Item::GroupEnd]].concat()
    }

    fn keep_global_objects(&mut self, first: &mut Chores, last: &mut Chores) {
        let cast = self.cast;
        for who in cast.all() {
            let Some(object) = cast[who].object.filter(|object| object.is_global) else { continue };
            let (name, mut given, mut taken) = (self.quoted(who), Vec::new(), Vec::new());
            for (value, start) in self.kept_values(who, object) {
                let global = self.own_global(&format!("kept {} {value}", cast[who].name), start);
                given.push(format!("set {}({name}) to {global}", spell_name(&value)));
                taken.push(format!("set {global} to {}({name})", spell_name(&value)));
            }
            first.add(&format!("{name} is a global object"), &[AT_START], given);
            let is_there = format!("count({name}) > 0");
            last.add(&format!("{name} keeps its values for the next level"), &[AT_THE_LAST, &is_there], taken);
        }
    }

    /// That of the most frames, or of the first of those that tie.
    pub fn usual_background(&self) -> Option<Colour> {
        let mut counts = IndexMap::<_, usize>::new();
        self.project.frames.iter().for_each(|frame| *counts.entry(frame.background).or_default() += 1);
        counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(colour, _)| colour)
    }

    fn start_levels(&self, chores: &mut Chores, has_tick: bool) {
        let frames = &self.project.frames;
        let has_paces = has_tick && (0..frames.len()).any(|at| self.pace(at) != 1.0);
        let set_pace = |at: usize| format!("set movement pace to {}", self.pace(at));
        let resets = self
            .facts
            .iter()
            .filter_map(|fact| if let Fact::AtStart(action) = fact { Some(action.clone()) } else { None });
        chores.add("Each level starts afresh", &[AT_START], resets.chain(has_paces.then(|| set_pace(0))));
        let usual = self.usual_background();
        for (at, frame) in frames.iter().enumerate() {
            let mut actions = Vec::new();
            if Some(frame.background) != usual {
                actions.push(format!("set background colour to {}", naming::colour(frame.background)));
            }
            if has_paces && self.pace(at) != self.pace(0) {
                actions.push(set_pace(at));
            }
            let is_there = format!("level name = {}", quote(&self.cast.levels[at]));
            chores.add("This frame's own settings", &[AT_START, &is_there], actions);
        }
    }

    /// Keeps up the globals that some conditions test.
    fn watch(&mut self, chores: &mut Chores) {
        let is_watched = |fact: &&Fact| matches!(fact, Fact::EachFrame(_) | Fact::Count { .. } | Fact::Mortal(_));
        for fact in Vec::from_iter(self.facts.iter().filter(is_watched).cloned()) {
            match fact {
                Fact::EachFrame(action) => chores.add("2 means that the last one has just gone", &["always"], [action]),
                Fact::Count { global, test, who } => {
                    chores.add("Count them afresh", &["always"], [format!("set {global} to 0")]);
                    let count = format!("set {global} to selected count({})", self.quoted(who));
                    chores.add("Those that count", &[&test], [count]);
                }
                Fact::Mortal(player) => {
                    let (state, lives) = (self.life_state(player), self.tally(player, true));
                    let action = format!("set {state} to if({lives} > 0, 1, if({state} = 1, 2, 0))");
                    chores.add("2 means that the last life has just gone", &[AT_THE_LAST], [action]);
                }
                _ => {}
            }
        }
    }
}
