//! A game's objects, families, backdrops and levels, each with the one name that it has in the sheet.
//!
//! In Fusion each frame has its own copy of an object. Copies that are equal are one object here. Any other of the
//! same name gets its frame's name after it.

use super::facts::{Fact, Facts, Trait};
use super::fractions::HAS_A_POINT;
use super::naming::{self, Taken};
use crate::library;
use crate::mfa::{Events, Frame, Object, Project, Target, Value};
use indexmap::IndexMap;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub const ANIMATIONS: [&str; 12] = [
    "Stopped",
    "Walking",
    "Running",
    "Appearing",
    "Disappearing",
    "Bouncing",
    "Launching",
    "Jumping",
    "Falling",
    "Climbing",
    "Crouching",
    "Standing up",
];

/// An object or a family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Who(usize);

impl Who {
    /// Stands for an object that an event names and its frame lacks.
    pub const NOBODY: Who = Who(0);
}

/// What Fusion's events know by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    Value,
    Text,
    Flag,
    /// Ours: whether the value of that index is decimal now.
    Point,
    Animation,
}

#[derive(Default)]
pub struct Subject<'a> {
    pub name: String,
    /// `None` for a family.
    pub object: Option<&'a Object<'a>>,
    /// An object is its own only member.
    pub members: Vec<Who>,
    pub families: Vec<Who>,
    pub frames: BTreeSet<usize>,
    /// That of its first instance.
    pub layer: Option<u32>,
    pub is_placed: bool,
    pub is_placed_twice: bool,
    /// The names that its author gave.
    own_names: BTreeMap<(Slot, u16), String>,
}

pub struct Cast<'a> {
    subjects: Vec<Subject<'a>>,
    /// For each frame, by handle.
    by_handle: Vec<HashMap<u32, Who>>,
    by_name: HashMap<String, Who>,
    /// By number and type.
    qualifiers: HashMap<(i16, u32), Who>,
    /// Those that are placed, each with its name.
    pub backdrops: IndexMap<&'a Object<'a>, String>,
    pub levels: Vec<String>,
    /// For each, whether its view must go past the largest level.
    pub is_vast: Vec<bool>,
    /// By whether they hold text, and by index.
    globals: BTreeMap<(bool, u16), String>,
    pub thing_names: Taken,
    pub global_names: Taken,
    /// What is used through a family has one name in all its members.
    shared_names: HashMap<(Who, Slot, u16), String>,
}

impl<'a> Cast<'a> {
    pub fn new(project: &'a Project<'a>) -> Cast<'a> {
        let mut level_names = Taken::default();
        let mut cast = Cast {
            subjects: vec![Subject { name: "?".into(), ..Subject::default() }],
            by_handle: Vec::new(),
            by_name: HashMap::new(),
            qualifiers: HashMap::new(),
            backdrops: IndexMap::new(),
            levels: project.frames.iter().map(|frame| level_names.take(&naming::name(&frame.name, "Frame"))).collect(),
            is_vast: project.frames.iter().map(super::levels::is_vast).collect(),
            globals: BTreeMap::new(),
            thing_names: Taken::default(),
            global_names: Taken::default(),
            shared_names: HashMap::new(),
        };
        library::things().for_each(|name| _ = cast.thing_names.take(name));
        let mut seen = HashMap::new();
        for (at, frame) in project.frames.iter().enumerate() {
            cast.add_objects(at, frame, &mut seen);
        }
        cast.add_families(project);
        for (at, frame) in project.frames.iter().enumerate() {
            cast.add_instances(at, frame);
        }
        for (is_text, values) in [(false, &project.global_values), (true, &project.global_strings)] {
            for (index, value) in (0..=u16::MAX).zip(values).filter(|(_, value)| !value.name.is_empty()) {
                let name = naming::variable_name(&value.name, &usual_global(is_text, index));
                let name = if is_usual_name(&name) { usual_global(is_text, index) } else { name };
                cast.globals.insert((is_text, index), cast.global_names.take(&name));
            }
        }
        cast.by_name = cast.all().map(|who| (cast[who].name.clone(), who)).collect();
        cast
    }

    fn add(&mut self, subject: Subject<'a>) -> Who {
        self.subjects.push(subject);
        Who(self.subjects.len() - 1)
    }

    fn add_objects(&mut self, at: usize, frame: &'a Frame<'a>, seen: &mut HashMap<&'a Object<'a>, Who>) {
        let mut by_handle = HashMap::new();
        for (handle, object, _) in frame.objects.iter().filter(|(_, object, _)| !object.is_scenery()) {
            let who = seen.get(object).copied().filter(|&who| !self[who].frames.contains(&at)).unwrap_or_else(|| {
                let name = self.thing_names.take_in(&naming::name(&object.name, "Object"), &self.levels[at]);
                let members = vec![Who(self.subjects.len())];
                self.add(Subject {
                    name,
                    object: Some(object),
                    members,
                    own_names: own_names(object),
                    ..Subject::default()
                })
            });
            seen.entry(object).or_insert(who);
            self.subjects[who.0].frames.insert(at);
            by_handle.insert(*handle, who);
        }
        self.by_handle.push(by_handle);
    }

    fn add_families(&mut self, project: &Project<'_>) {
        let behaviours = project.frames.iter().flat_map(|frame| &frame.objects).flat_map(|object| &object.2);
        let sheets = project.frames.iter().map(|frame| &frame.events).chain(behaviours.map(|it| &it.events));
        let mut names = HashMap::new();
        for named in sheets.chain([&project.global_events]).flat_map(|events| events.objects.values()) {
            if let Target::Qualifier(number) = named.target {
                names.entry(number).or_insert(&named.name);
            }
        }
        for member in self.all() {
            let object = self[member].object.expect("there are no families yet");
            for &number in &BTreeSet::from_iter(object.qualifiers.iter().copied()) {
                let family = self.qualifiers.get(&(number, object.kind)).copied().unwrap_or_else(|| {
                    let usual = format!("Qualifier {number}");
                    let name =
                        self.thing_names.take(&names.get(&number).map_or(usual.clone(), |it| naming::name(it, &usual)));
                    self.add(Subject { name, ..Subject::default() })
                });
                self.qualifiers.insert((number, object.kind), family);
                let frames = self[member].frames.clone();
                self.subjects[family.0].frames.extend(frames);
                self.subjects[family.0].members.push(member);
                self.subjects[member.0].families.push(family);
            }
        }
    }

    fn add_instances(&mut self, at: usize, frame: &'a Frame<'a>) {
        let objects = objects_of(frame);
        let mut placed = BTreeSet::new();
        for instance in &frame.instances {
            if let Some(who) = self.in_frame(at, instance.object) {
                let subject = &mut self.subjects[who.0];
                subject.layer.get_or_insert(instance.layer);
                subject.is_placed |= !instance.is_stand_in;
                subject.is_placed_twice |= !placed.insert(who);
            } else if let Some(&object) = objects.get(&instance.object)
                && !self.backdrops.contains_key(object)
            {
                let name = self.thing_names.take_in(&naming::name(&object.name, "Backdrop"), &self.levels[at]);
                self.backdrops.insert(object, name);
            }
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Who> + use<> {
        (1..self.subjects.len()).map(Who)
    }

    pub fn named(&self, name: &str) -> Option<Who> {
        self.by_name.get(name).copied()
    }

    pub fn in_frame(&self, frame: usize, handle: u32) -> Option<Who> {
        self.by_handle[frame].get(&handle).copied()
    }

    /// What each of a sheet's handles stands for in that frame, if anything.
    pub fn resolve(&self, events: &Events, frame: &Frame<'_>, at: usize, owner: Option<Who>) -> BTreeMap<u16, Who> {
        let by_name = |name: &str, kind: u16| {
            let mut objects = frame.objects.iter();
            let found =
                objects.find(|(_, object, _)| object.name == name && object.kind.min(32) == u32::from(kind).min(32))?;
            self.in_frame(at, found.0)
        };
        let found = events.objects.iter().filter_map(|(&handle, named)| {
            let who = match named.target {
                Target::Object(handle) => self.in_frame(at, handle),
                Target::Named => by_name(&named.name, named.kind),
                Target::Owner => by_name(&named.name, named.kind).or(owner),
                Target::Qualifier(number) => self
                    .qualifiers
                    .get(&(number, named.kind.into()))
                    .copied()
                    .filter(|&who| self[who].frames.contains(&at)),
            };
            Some((handle, who?))
        });
        found.collect()
    }

    pub fn objects(&self, who: Who) -> impl Iterator<Item = &'a Object<'a>> {
        self[who].members.iter().filter_map(|&member| self[member].object)
    }

    /// All that share an instance with it, itself included.
    pub fn kin(&self, who: Who) -> impl Iterator<Item = Who> {
        self[who].members.iter().flat_map(|&member| self[member].families.iter().copied().chain([member]))
    }

    pub fn global(&self, is_text: bool, index: u16) -> String {
        self.globals.get(&(is_text, index)).cloned().unwrap_or_else(|| usual_global(is_text, index))
    }

    pub fn slot_name(&self, who: Who, slot: Slot, index: u16) -> String {
        if slot == Slot::Point {
            return self.slot_name(who, Slot::Value, index) + HAS_A_POINT;
        }
        let name = self.shared_names.get(&(who, slot, index)).or(self[who].own_names.get(&(slot, index)));
        name.cloned().unwrap_or_else(|| usual_name(slot, index))
    }

    /// The members keep their author's name for it if they agree on it, and use it for nothing else.
    pub fn share_names(&mut self, facts: &Facts) {
        self.shared_names.clear();
        let mut used = BTreeMap::<_, BTreeSet<Who>>::new();
        for fact in facts {
            if let &Fact::Of(who, Trait::Uses(slot, index)) = fact
                && self[who].object.is_none()
            {
                used.entry((slot, index)).or_default().insert(who);
            }
        }
        for (key, mut families) in used {
            while let Some(first) = families.pop_first() {
                let mut sharers = vec![first];
                let mut next = 0;
                while let Some(&family) = sharers.get(next) {
                    sharers.extend(self.kin(family).filter(|other| families.remove(other)));
                    next += 1;
                }
                let members =
                    BTreeSet::from_iter(sharers.iter().flat_map(|&family| self[family].members.iter().copied()));
                let name = self.agreed_name(&members, key).unwrap_or_else(|| usual_name(key.0, key.1));
                let all = sharers.into_iter().chain(members);
                self.shared_names.extend(all.map(|who| ((who, key.0, key.1), name.clone())));
            }
        }
    }

    fn agreed_name(&self, members: &BTreeSet<Who>, key: (Slot, u16)) -> Option<String> {
        let name = members.iter().find_map(|&member| self[member].own_names.get(&key))?;
        let mut all_names = members.iter().flat_map(|&member| &self[member].own_names);
        let agrees =
            |(other_key, other): (&_, &String)| (*other_key == key) == (other.to_lowercase() == name.to_lowercase());
        all_names.all(agrees).then(|| name.clone())
    }
}

impl<'a> std::ops::Index<Who> for Cast<'a> {
    type Output = Subject<'a>;

    fn index(&self, who: Who) -> &Subject<'a> {
        &self.subjects[who.0]
    }
}

pub fn objects_of<'a>(frame: &'a Frame<'a>) -> HashMap<u32, &'a Object<'a>> {
    frame.objects.iter().map(|(handle, object, _)| (*handle, object)).collect()
}

pub fn values_of<'a>(object: &'a Object<'_>, slot: Slot) -> &'a [Value] {
    match slot {
        Slot::Value => &object.values,
        Slot::Text => &object.strings,
        Slot::Flag => &object.flags,
        Slot::Point | Slot::Animation => &[],
    }
}

fn usual_name(slot: Slot, index: u16) -> String {
    match slot {
        Slot::Value => format!("value {}", naming::letters(index)),
        Slot::Text => format!("string {}", naming::letters(index)),
        Slot::Flag => format!("flag{index}"),
        Slot::Point => usual_name(Slot::Value, index) + HAS_A_POINT,
        Slot::Animation => {
            ANIMATIONS.get(usize::from(index)).map_or(format!("Animation #{index}"), |name| (*name).into())
        }
    }
}

fn usual_global(is_text: bool, index: u16) -> String {
    format!("global {}{}", if is_text { "string " } else { "" }, naming::letters(index))
}

/// Such a name might be that of another index, so it counts as none.
fn is_usual_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let prefixes =
        ["alterable value ", "alterable string ", "global value ", "global string ", "global ", "value ", "string "];
    let lettered = prefixes.iter().find_map(|prefix| name.strip_prefix(prefix));
    lettered.is_some_and(|rest| rest.len() <= 2 && rest.bytes().all(|byte| byte.is_ascii_alphabetic()))
        || name.strip_prefix("flag").is_some_and(|rest| rest.trim().parse::<u16>().is_ok())
}

fn own_names(object: &Object<'_>) -> BTreeMap<(Slot, u16), String> {
    let mut names = BTreeMap::new();
    let mut taken = Taken::default();
    for slot in [Slot::Value, Slot::Text, Slot::Flag] {
        for (index, value) in (0..=u16::MAX).zip(values_of(object, slot)) {
            let name = naming::variable_name(&value.name, &usual_name(slot, index));
            if !is_usual_name(&name) {
                names.insert((slot, index), taken.take(&name));
            }
        }
    }
    // A number at the end would pass for a direction.
    let mut taken = Taken::default();
    ANIMATIONS.iter().for_each(|name| _ = taken.take(name));
    for (index, animation) in (0..=u16::MAX).zip(object.animations()).skip(ANIMATIONS.len()) {
        let name = taken.take(&naming::name(&animation.name, &usual_name(Slot::Animation, index)));
        let numbered = name.rsplit_once(' ').filter(|(stem, last)| last.parse::<u8>().is_ok() && taken.has(stem));
        names.insert((Slot::Animation, index), numbered.map_or(name.clone(), |(stem, last)| format!("{stem} #{last}")));
    }
    names
}
