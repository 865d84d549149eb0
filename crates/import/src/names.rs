//! The names that a game has or that events need, and their declarations.

use crate::uses::Use;
use fastloop_compiler::{Compiled, Thing};
use fastloop_program::{Type, name_key};
use fastloop_syntax::{quote, spell_name};
use indexmap::IndexMap;

/// By [`name_key`], each as it was first spelt.
type Named<T> = IndexMap<String, (String, T)>;

#[derive(Clone, Debug, Default)]
pub struct Names {
    things: Named<Described>,
    /// Each with whether it holds text.
    globals: Named<bool>,
    groups: Named<()>,
    levels: Named<()>,
    /// For each value's name, how many objects have it, and the last of them.
    owners: IndexMap<String, (usize, String)>,
}

#[derive(Clone, Debug, Default)]
struct Described {
    block: Block,
    values: Named<bool>,
    /// Each with whether it plays once.
    animations: Named<bool>,
    families: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Block {
    #[default]
    Object,
    Family,
    Backdrop,
}

fn entry<'a, T: Default>(names: &'a mut Named<T>, name: &str) -> &'a mut T {
    &mut names.entry(name_key(name)).or_insert_with(|| (name.to_owned(), T::default())).1
}

fn spelling<'a, T>(names: &'a Named<T>, name: &str) -> Option<&'a str> {
    names.get(&name_key(name)).map(|(spelt, _)| spelt.as_str())
}

impl Names {
    pub fn of(game: &Compiled) -> Names {
        let symbols = &game.symbols;
        let mut names = Names::default();
        let is_text = |variable| symbols.variable(variable).value_type == Type::Text;
        for (name, thing) in symbols.things.iter() {
            let Thing::Subject(id) = thing else {
                entry(&mut names.things, &name.text).block = Block::Backdrop;
                continue;
            };
            let subject = symbols.subject(id);
            entry(&mut names.things, &name.text).block =
                if symbols.is_family(id) { Block::Family } else { Block::Object };
            for (value, variable) in subject.values.iter() {
                names.add(&Use::Value {
                    object: name.text.clone(),
                    name: value.text.clone(),
                    is_text: is_text(variable),
                });
            }
            if symbols.is_family(id) {
                for &member in &subject.members {
                    entry(&mut names.things, &symbols.subject(member.into()).name).families.push(name.text.clone());
                }
            }
        }
        for (name, variable) in symbols.globals.iter() {
            *entry(&mut names.globals, &name.text) = is_text(variable);
        }
        for name in symbols.groups.names() {
            entry(&mut names.groups, name);
        }
        for name in symbols.levels.names() {
            entry(&mut names.levels, name);
        }
        names
    }

    pub fn add(&mut self, used: &Use) {
        match used {
            Use::Object(name) => {
                entry(&mut self.things, name);
            }
            Use::Value { object, name, is_text } => {
                if !self.has_value(object, name) {
                    let owners = self.owners.entry(name_key(name)).or_default();
                    *owners = (owners.0 + 1, object.clone());
                }
                *entry(&mut entry(&mut self.things, object).values, name) |= is_text;
            }
            Use::Animation { object, name, once } => {
                *entry(&mut entry(&mut self.things, object).animations, name) |= once;
            }
            Use::Global { name, is_text } => *entry(&mut self.globals, name) |= is_text,
            Use::Group(name) => {
                entry(&mut self.groups, name);
            }
            Use::Level(name) => {
                entry(&mut self.levels, name);
            }
        }
    }

    pub fn has(&self, used: &Use) -> bool {
        match used {
            Use::Object(name) => self.object(name).is_some(),
            Use::Value { object, name, .. } => self.has_value(object, name),
            Use::Animation { object, name, .. } => {
                self.described(object).is_some_and(|thing| spelling(&thing.animations, name).is_some())
            }
            Use::Global { name, .. } => self.global(name).is_some(),
            Use::Group(name) => spelling(&self.groups, name).is_some(),
            Use::Level(name) => spelling(&self.levels, name).is_some(),
        }
    }

    fn described(&self, name: &str) -> Option<&Described> {
        self.things.get(&name_key(name)).map(|(_, thing)| thing)
    }

    pub fn object(&self, name: &str) -> Option<&str> {
        spelling(&self.things, name)
    }

    pub fn global(&self, name: &str) -> Option<&str> {
        spelling(&self.globals, name)
    }

    pub fn value(&self, object: &str, name: &str) -> Option<&str> {
        spelling(&self.described(object)?.values, name)
    }

    pub fn has_value(&self, object: &str, name: &str) -> bool {
        self.value(object, name).is_some()
    }

    pub fn is_a_value(&self, name: &str) -> bool {
        self.owners.contains_key(&name_key(name))
    }

    /// The object with a value of that name, if there is just one.
    pub fn only_owner(&self, value: &str) -> Option<&str> {
        self.owners.get(&name_key(value)).filter(|owners| owners.0 == 1).map(|owners| owners.1.as_str())
    }

    pub fn objects_and_values(&self) -> impl Iterator<Item = Use> {
        self.things.values().flat_map(|(object, thing)| {
            let value = |(name, is_text): &(String, bool)| Use::Value {
                object: object.clone(),
                name: name.clone(),
                is_text: *is_text,
            };
            std::iter::once(Use::Object(object.clone())).chain(thing.values.values().map(value))
        })
    }

    /// A sheet that declares them all. An object that `existing` has too is extended.
    pub fn declarations(&self, existing: &Names) -> String {
        let variable = |word: &str, (name, is_text): &(String, bool)| {
            format!("{word} {}{}\n", spell_name(name), if *is_text { " = \"\"" } else { "" })
        };
        let mut blocks = vec![self.globals.values().map(|global| variable("global", global)).collect::<String>()];
        for (name, thing) in self.things.values() {
            let mut lines: String = thing.values.values().map(|value| variable("    value", value)).collect();
            lines.extend(thing.families.iter().map(|family| format!("    in family {}\n", quote(family))));
            let (start, end) = match (existing.described(name).map(|thing| thing.block), thing.block) {
                (Some(Block::Object), _) if !lines.is_empty() => (format!("extend object {}", quote(name)), "object"),
                (Some(_), _) => continue,
                (None, Block::Family) => (format!("family {}", quote(name)), "family"),
                (None, Block::Backdrop) => (format!("backdrop {} 16 x 16", quote(name)), "backdrop"),
                (None, Block::Object) => {
                    lines += &stand_in_animations(&thing.animations);
                    (format!("object {} 16 x 16", quote(name)), "object")
                }
            };
            blocks.push(format!("{start}\n{lines}end {end}\n"));
        }
        for (word, names) in [("level", &self.levels), ("group", &self.groups)] {
            blocks.extend(names.values().map(|(name, ())| format!("{word} {}\nend {word}\n", quote(name))));
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }
}

/// One plain frame for each.
fn stand_in_animations(animations: &Named<bool>) -> String {
    let mut lines = String::from(if animations.is_empty() { "" } else { "    ink o #868e96\n    scale 16\n" });
    for (name, once) in animations.values() {
        lines += &format!("    animation {}{}\n    |o|\n", quote(name), if *once { " once" } else { "" });
    }
    lines
}
