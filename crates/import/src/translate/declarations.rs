//! The whole sheet, from its settings and declarations to its events.

use super::conditions::CONTROLS;
use super::facts::Fact;
use super::things::{Memberships, start_of};
use super::translator::Translator;
use super::{motion, naming};
use crate::builder::{self, Affects, Event, Item, Mark, Written};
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
        if cast.all().flat_map(|who| self.movements(who)).any(|it| motion::is_steered_by_player(it) && it.player > 1) {
            sheets.add(library::sheet_named("more-players"));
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

        let (first, last) = self.upkeep(shown, sheets.has(library::sheet_named("active")));
        let items = [first, authors, last].concat();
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
        lines.extend(self.usual_background().map(|colour| format!("background {}", naming::colour(colour))));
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
            for (at, ((control, usual), &code)) in (0..).zip(CONTROLS.iter().zip(USUAL_KEYS).zip(codes)) {
                let code = self.only_key_bound(player, at).unwrap_or(code);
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
}
