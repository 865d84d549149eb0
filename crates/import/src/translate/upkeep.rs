//! The whole sheet: its settings and declarations, and the events that do what Fusion does unasked.

use super::cast::Who;
use super::conditions::CONTROLS;
use super::facts::Fact;
use super::naming;
use super::things::{Memberships, start_of};
use super::translator::Translator;
use crate::builder::{self, Affects, Event, Item, Mark, Start, Written};
use crate::library::{self, Need, Sheets};
use fastloop_syntax::{quote, spell_name};
use std::collections::BTreeSet;

/// Windows' codes for player 1's keys here, and for every player's in a new project.
const USUAL_KEYS: [u32; 8] = [38, 40, 37, 39, 16, 17, 32, 13];

impl Translator<'_, '_> {
    /// The declarations, the events that follow them, and the sheets that are included.
    pub fn whole_sheet(&mut self, authors: Vec<Item>) -> (String, Written, Sheets) {
        let (mut sheets, mut memberships) = self.needs(&authors);
        let cast = self.cast;
        for who in cast.all() {
            if let Some(object) = cast[who].object {
                self.add_own_families(who, object, memberships.entry(who).or_default());
            }
        }
        memberships.values().flatten().for_each(|family| sheets.add(library::sheet_of(family)));

        let mut shown = Vec::new();
        let mut blocks = Vec::new();
        for who in cast.all() {
            if let Some(object) = cast[who].object {
                blocks.extend(self.object(who, object, &memberships, &mut shown));
            }
        }
        blocks.splice(
            ..0,
            cast.all().filter(|&who| cast[who].object.is_none()).map(|who| self.family(who, &memberships)),
        );
        blocks.extend(cast.backdrops.iter().map(|(object, name)| self.backdrop(name, object)));
        blocks.extend((0..cast.levels.len()).map(|at| self.level(at)));

        let mut items = self.upkeep(shown, sheets.has(library::sheet_named("active")));
        items.extend(authors);
        let globals = self.globals();
        let lines = [self.settings(), sheets.includes(), self.controls(), globals.clone(), self.restart(&globals)];
        let paragraphs = lines.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n");
        let mut declarations = Vec::from_iter(paragraphs.chain(blocks.iter().map(ToString::to_string))).join("\n");
        if !items.is_empty() {
            declarations.push('\n');
        }
        (declarations, builder::write(&items), sheets)
    }

    fn needs(&self, items: &[Item]) -> (Sheets, Memberships) {
        let clauses =
            items.iter().filter_map(Item::event).flat_map(Event::clauses).map(|(role, clause)| (role, &clause.text));
        let counted = self.facts.iter().filter_map(|fact| match fact {
            Fact::Count { test, .. } => Some((fastloop_syntax::Role::Condition, test)),
            _ => None,
        });
        let (mut sheets, mut memberships) = (Sheets::default(), Memberships::new());
        for need in clauses.chain(counted).flat_map(|(role, text)| library::needs(role, text)) {
            match need {
                Need::Sheet(sheet) => sheets.add(sheet),
                Need::Family { object, family } => {
                    if let Some(who) = self.cast.named(&object) {
                        memberships.entry(who).or_default().insert(family);
                    }
                }
            }
        }
        (sheets, memberships)
    }

    fn settings(&self) -> Vec<String> {
        let (width, height) = self.screen();
        let mut lines = vec![
            format!("title {}", quote(&naming::name(&self.project.title, "Untitled"))),
            format!("screen {width} x {height}"),
            format!("rate {}", self.rate()),
        ];
        lines.extend(
            self.project.frames.first().map(|frame| format!("background {}", naming::colour(frame.background))),
        );
        lines.push("font sans".into());
        let fonts = self
            .faces
            .iter()
            .map(|face| Mark::new("fonts", Affects::Looks, format!("{face}, for which the built-in one stands")));
        lines.extend(fonts.map(|mark| mark.to_string()));
        lines
    }

    fn controls(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (player, codes) in
            (0..4).zip(&self.project.controls).filter(|(player, _)| self.facts.contains(&Fact::Player(*player)))
        {
            let whose = if player == 0 { String::new() } else { format!("player {} ", player + 1) };
            for ((control, usual), &code) in CONTROLS.iter().zip(USUAL_KEYS).zip(codes) {
                match naming::key(code as i32) {
                    _ if player == 0 && code == usual => {}
                    Some(key) => lines.push(format!("control {whose}{control} = key {}", quote(&key))),
                    None => lines.push(
                        Mark::new("keys that have no name here", Affects::Play, format!("{whose}{control} = <{code}>"))
                            .to_string(),
                    ),
                }
            }
        }
        lines
    }

    fn globals(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (is_text, values) in [(false, &self.project.global_values), (true, &self.project.global_strings)] {
            let used = self.facts.iter().filter_map(|fact| match *fact {
                Fact::Global(of_text, index) if of_text == is_text => Some(index),
                _ => None,
            });
            let named = (0..=u16::MAX).zip(values).filter(|(_, value)| !value.name.is_empty()).map(|(index, _)| index);
            for index in BTreeSet::from_iter(used.chain(named)) {
                let unused = if self.facts.contains(&Fact::Global(is_text, index)) { "" } else { "// No event uses: " };
                let (name, start) =
                    (spell_name(&self.cast.global(is_text, index)), start_of(values.get(usize::from(index)), is_text));
                lines.push(format!("{unused}global {name} = {start}"));
            }
        }
        lines.extend(
            self.facts
                .iter()
                .filter_map(|fact| if let Fact::Declaration(line) = fact { Some(line.clone()) } else { None }),
        );
        lines
    }

    fn restart(&self, globals: &[String]) -> Vec<String> {
        if !self.facts.contains(&Fact::Restarts) {
            return Vec::new();
        }
        let heading = [
            "// Sets every global as it started, and goes to the first level.",
            "action restart the application",
            "+ always",
        ];
        let mut lines = heading.map(String::from).to_vec();
        for declared in globals.iter().filter_map(|line| line.strip_prefix("global ")) {
            // A name in backticks may hold an equals sign.
            let name_end = declared.strip_prefix('`').and_then(|name| name.find('`')).map_or(0, |at| at + 1);
            let equals = name_end + declared[name_end..].find(" = ").expect("it has a start");
            lines.push(format!("    - set {} to {}", &declared[..equals], &declared[equals + 3..]));
        }
        lines.extend([format!("    - go to level {}", quote(&self.cast.levels[0])), "end action".into()]);
        lines
    }

    fn upkeep(&mut self, shown: Vec<String>, has_tick: bool) -> Vec<Item> {
        let mut items = Vec::new();
        let mut add = |title: &str, conditions: &[&str], actions: Vec<String>| {
            if !actions.is_empty() {
                items.extend([Item::Comment(title.into()), Item::Event(Event::plain(conditions, actions))]);
            }
        };
        let cast = self.cast;
        let is_marker =
            |&who: &Who| cast[who].is_placed && cast[who].object.is_some_and(|it| !it.is_created_at_start());
        let markers = cast.all().filter(is_marker).map(|who| format!("destroy {}", self.quoted(who)));
        add("These are placed, but not created at the start", &["start of level"], markers.collect());
        for (who, object) in
            cast.all().filter_map(|who| Some((who, cast[who].object.filter(|object| object.is_global)?)))
        {
            let (name, mut given, mut taken) = (self.quoted(who), Vec::new(), Vec::new());
            for (value, start) in self.kept_values(who, object) {
                let global = self.own_global(&format!("kept {} {value}", cast[who].name), start);
                given.push(format!("set {}({name}) to {global}", spell_name(&value)));
                taken.push(format!("set {global} to {}({name})", spell_name(&value)));
            }
            add(&format!("{name} is a global object"), &["start of level"], given);
            add(
                "Its values are kept for the next level",
                &["after all other events", &format!("count({name}) > 0")],
                taken,
            );
        }
        for who in std::mem::take(&mut self.score_tables) {
            let entry = format!("enter the high score {} for \"Player 1\"", self.tally(0, false));
            add(
                "The Hi-Score object takes the score",
                &["start of level", &format!("count({}) > 0", self.quoted(who))],
                vec![entry],
            );
        }
        self.keep_facts();

        let mut at_start = Vec::from_iter(
            self.facts
                .iter()
                .filter_map(|fact| if let Fact::AtStart(action) = fact { Some(action.clone()) } else { None }),
        );
        let frames = &self.project.frames;
        let has_paces = has_tick && (0..frames.len()).any(|at| self.pace(at) != 1.0);
        at_start.extend(has_paces.then(|| format!("set movement pace to {}", self.pace(0))));
        add("Each level starts afresh", &["start of level"], at_start);
        for (at, frame) in frames.iter().enumerate() {
            let colour = (frame.background != frames[0].background)
                .then(|| format!("set background colour to {}", naming::colour(frame.background)));
            let pace =
                (has_paces && self.pace(at) != self.pace(0)).then(|| format!("set movement pace to {}", self.pace(at)));
            let is_there = format!("level name = {}", quote(&cast.levels[at]));
            add("This frame's own settings", &["start of level", &is_there], colour.into_iter().chain(pace).collect());
        }
        for fact in &self.facts {
            match fact {
                Fact::EachFrame(action) => {
                    add("2 means that the last one has just gone", &["always"], vec![action.clone()])
                }
                Fact::Count { global, test, who } => {
                    add("Count them afresh", &["always"], vec![format!("set {global} to 0")]);
                    add(
                        "Those in the zone",
                        &[test],
                        vec![format!("set {global} to selected count({})", self.quoted(*who))],
                    );
                }
                _ => {}
            }
        }
        add("Counters, scores and lives show their values", &["after all other events"], shown);
        if !items.is_empty() {
            items.insert(
                0,
                Item::GroupStart { name: self.group_names.take("What Fusion does by itself"), start: Start::Active },
            );
            items.push(Item::GroupEnd);
        }
        items
    }
}
