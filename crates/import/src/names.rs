//! The names that a game has or that events need, and their declarations.

use crate::builder::{Block, BlockKind};
use crate::library::{self, SheetId};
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
    /// The numbers that do not start at 0, by the keys of their object, or "" for a global, and of their name.
    starts: IndexMap<(String, String), i32>,
}

#[derive(Clone, Debug, Default)]
struct Described {
    block: BlockKind,
    values: Named<bool>,
    /// Each with whether it plays once.
    animations: Named<bool>,
    families: Vec<String>,
    /// The lines that those families ask for.
    settings: Vec<String>,
}

fn entry<'a, T: Default>(names: &'a mut Named<T>, name: &str) -> &'a mut T {
    &mut names.entry(name_key(name)).or_insert_with(|| (name.to_owned(), T::default())).1
}

fn spelling<'a, T>(names: &'a Named<T>, name: &str) -> Option<&'a str> {
    names.get(&name_key(name)).map(|(spelt, _)| spelt.as_str())
}

impl Names {
    /// Without what the sheets of Fusion's movements declare.
    pub fn of(game: &Compiled) -> Names {
        let symbols = &game.symbols;
        let mut names = Names::default();
        let is_text = |variable| symbols.variable(variable).value_type == Type::Text;
        let has_library = library::families().any(|family| symbols.things.get(family).is_some());
        let is_own = |variable: &str| !has_library || !library::has_variable(variable);
        for (name, thing) in symbols.things.iter() {
            let Thing::Subject(id) = thing else {
                entry(&mut names.things, &name.text).block = BlockKind::Backdrop;
                continue;
            };
            let subject = symbols.subject(id);
            if symbols.is_family(id) {
                for &member in &subject.members {
                    entry(&mut names.things, &symbols.subject(member.into()).name).families.push(name.text.clone());
                }
            }
            if library::things().any(|thing| thing == name.text) {
                continue;
            }
            entry(&mut names.things, &name.text).block =
                if symbols.is_family(id) { BlockKind::Family } else { BlockKind::Object };
            for (value, variable) in subject.values.iter().filter(|(value, _)| is_own(&value.text)) {
                names.add(&Use::Value {
                    object: name.text.clone(),
                    name: value.text.clone(),
                    is_text: is_text(variable),
                });
            }
        }
        names.things.retain(|_, (name, _)| library::things().all(|thing| thing != name));
        for (name, variable) in symbols.globals.iter().filter(|(name, _)| is_own(&name.text)) {
            *entry(&mut names.globals, &name.text) = is_text(variable);
        }
        for name in symbols.groups.names().filter(|name| !name.starts_with(library::GROUP_PREFIX)) {
            entry(&mut names.groups, name);
        }
        for name in symbols.levels.names() {
            entry(&mut names.levels, name);
        }
        names
    }

    pub fn is_in(&self, object: &str, family: &str) -> bool {
        let is_it = |own: &String| own == family || library::is_within(own, family);
        self.described(object).is_some_and(|thing| thing.families.iter().any(is_it))
    }

    /// Puts an object in one of the library's families, unless it is there.
    pub fn join(&mut self, object: &str, family: &str, settings: impl IntoIterator<Item = String>) {
        if !self.is_in(object, family) {
            let thing = entry(&mut self.things, object);
            thing.families.push(family.to_owned());
            thing.settings.extend(settings);
        }
    }

    /// Those of the library that its objects' families are in.
    pub fn sheets(&self) -> impl Iterator<Item = SheetId> {
        let is_used =
            |family: &&str| self.things.values().any(|(_, thing)| thing.families.iter().any(|own| own == family));
        library::families().filter(is_used).map(library::sheet_of)
    }

    /// Whether it has nothing to show, as a game that was just begun.
    pub fn is_blank(&self) -> bool {
        self.things.is_empty() && self.levels.is_empty()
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

    pub fn start_at(&mut self, used: &Use, start: i32) {
        let owner = if let Use::Value { object, .. } = used { object.as_str() } else { "" };
        self.starts.insert((name_key(owner), name_key(used.name())), start);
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

    /// A sheet that declares them all. An object that `existing` has too is extended. `stage` is before any level.
    pub fn declarations(&self, existing: &Names, stage: &[Block]) -> String {
        let variable = |owner: &str, (name, is_text): &(String, bool)| {
            let start = match self.starts.get(&(name_key(owner), name_key(name))) {
                _ if *is_text => " = \"\"".into(),
                Some(start) => format!(" = {start}"),
                None => String::new(),
            };
            format!("{} {}{start}", if owner.is_empty() { "global" } else { "value" }, spell_name(name))
        };
        let mut blocks = vec![self.globals.values().map(|global| variable("", global) + "\n").collect::<String>()];
        for (name, thing) in self.things.values() {
            let kind = match existing.described(name).map(|thing| thing.block) {
                Some(BlockKind::Object) => BlockKind::Extension,
                Some(_) => continue,
                None => thing.block,
            };
            let mut block = Block::new(kind, name);
            block.size = matches!(kind, BlockKind::Object | BlockKind::Backdrop).then_some((16, 16));
            thing.values.values().for_each(|value| block.line(variable(name, value)));
            thing.families.iter().for_each(|family| block.join(family));
            thing.settings.iter().for_each(|line| block.line(line));
            if kind == BlockKind::Object {
                stand_in_animations(&mut block, &thing.animations);
            }
            if kind != BlockKind::Extension || !block.is_empty() {
                blocks.push(block.to_string());
            }
        }
        blocks.extend(stage.iter().map(Block::to_string));
        for (kind, names) in [(BlockKind::Level, &self.levels), (BlockKind::Group, &self.groups)] {
            blocks.extend(names.values().map(|(name, ())| Block::new(kind, name).to_string()));
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }
}

/// One plain frame for each.
fn stand_in_animations(block: &mut Block, animations: &Named<bool>) {
    if !animations.is_empty() {
        block.line("ink o #868e96");
        block.line("scale 16");
    }
    for (name, once) in animations.values() {
        block.line(format_args!("animation {}{}", quote(name), if *once { " once" } else { "" }));
        block.line("|o|");
    }
}
