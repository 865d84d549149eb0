//! The declarations of objects and families.

use super::cast::{Slot, Who, values_of};
use super::expressions::Term;
use super::facts::{Fact, Trait};
use super::fractions::COUNTER_HAS_A_POINT;
use super::instances::OBSTACLE_KINDS;
use super::looks::{ANIMATED, effects};
use super::naming::{self, BLEND, OWN_VALUES};
use super::slots::{direction_choice, directions_in};
use super::translator::{Translator, extension_name};
use super::{motion, scenery};
use crate::builder::collisions::Mobility;
use crate::builder::{Affects, Block, BlockKind, Mark};
use crate::library::{self, OBSTACLE};
use crate::mfa::{self, Body, Instance, Object, Start, Value};
use crate::phrases::Known;
use fastloop_syntax::{quote, spell_name};
use std::collections::{BTreeMap, BTreeSet};

const ACTIVE: &str = "Fusion Active";
/// In the order of the Platform Movement Object's data.
const PLATFORM_SETTINGS: [&str; 9] = [
    "max X velocity",
    "max Y velocity",
    "X acceleration",
    "X deceleration",
    "platform gravity",
    "jump strength",
    "jump hold height",
    "max step up",
    "slope correction",
];

/// The sheets' families that each object or family is in.
pub type Memberships = BTreeMap<Who, BTreeSet<&'static str>>;

/// An unset string may be stored as the number 0.
pub fn start_of(value: Option<&Value>, is_text: bool) -> String {
    match (value.map(|value| &value.start), is_text) {
        (Some(Start::Text(words)), true) => naming::text(words),
        (_, true) => quote(""),
        (Some(&Start::Whole(number)), _) => Term::whole(number).text,
        (Some(&Start::Decimal(bits)), _) => naming::decimal(bits),
        _ => "0".into(),
    }
}

impl Translator<'_, '_> {
    /// Adds the families that it needs whatever the events do.
    pub fn add_own_families(&self, who: Who, object: &Object<'_>, families: &mut BTreeSet<&'static str>) {
        families.extend(self.movements(who).iter().filter_map(motion::family));
        families.extend(self.picks_animations(who, object).then_some(ANIMATED));
        families.extend((self.is_destroyed_if_far(who, object) || self.follows_view(who, object)).then_some(ACTIVE));
        families.extend(match self.known_extension(object.kind) {
            Some(Known::Platform) => Some("Fusion Platform Engine"),
            Some(Known::Button) => Some("Fusion Button"),
            Some(Known::HiScore) => Some("Fusion Hi-Score"),
            Some(Known::Ini | Known::Touch) | None => None,
        });
    }

    fn is_destroyed_if_far(&self, who: Who, object: &Object<'_>) -> bool {
        let can_get_far = self.mobility_of(who) != Mobility::Still || self.is(who, Trait::Created);
        can_get_far && object.is_destroyed_if_far() && matches!(object.body, Body::Active(_))
    }

    fn keeps_to_scrolling_screen(&self, who: Who, object: &Object<'_>) -> bool {
        object.keeps_to_screen() && self.cast[who].frames.iter().any(|&frame| self.scrolls(frame))
    }

    /// What is fixed to the screen has no place in the level, and is drawn last. Where either would show, it is moved
    /// with the view instead.
    fn follows_view(&self, who: Who, object: &Object<'_>) -> bool {
        let needs_it = self.needs_a_place(who) || self.is_covered(who, object);
        needs_it && self.keeps_to_scrolling_screen(who, object) && !self.is_in_still_layer(who)
    }

    fn is_fixed(&self, who: Who, object: &Object<'_>) -> bool {
        self.keeps_to_scrolling_screen(who, object) && !self.needs_a_place(who) && !self.is_covered(who, object)
    }

    fn needs_a_place(&self, who: Who) -> bool {
        self.is(who, Trait::Placed) || self.mobility_of(who) != Mobility::Still
    }

    /// Such a layer keeps it on the screen by itself.
    fn is_in_still_layer(&self, who: Who) -> bool {
        let subject = &self.cast[who];
        let layer = |&frame: &usize| self.project.frames[frame].layers.get(subject.layer? as usize);
        subject.frames.iter().filter_map(layer).any(|layer| layer.scrolling == (0.0, 0.0))
    }

    /// Whether it keeps to the screen, and something that cannot be fixed there is drawn over it.
    fn is_covered(&self, who: Who, object: &Object<'_>) -> bool {
        let is_covered_in = |&at: &usize| {
            let of = |instance: &Instance| self.cast.in_frame(at, instance.object);
            let mut later = self.project.frames[at].instances.iter().skip_while(|instance| of(instance) != Some(who));
            let Some(own) = later.next() else { return false };
            later.any(|instance| match of(instance).and_then(|other| Some((other, self.cast[other].object?))) {
                Some((other, it)) => !self.has_no_looks(it) && (!it.keeps_to_screen() || self.needs_a_place(other)),
                None => instance.layer > own.layer,
            })
        };
        object.keeps_to_screen() && !self.has_no_looks(object) && self.cast[who].frames.iter().any(is_covered_in)
    }

    pub fn family(&self, who: Who, memberships: &Memberships) -> Block {
        let mut block = Block::new(BlockKind::Family, &self.cast[who].name);
        join(&mut block, memberships.get(&who));
        for of_it in self.traits(who) {
            match of_it {
                Trait::Uses(Slot::Animation, _) => {}
                Trait::Uses(slot, index) => {
                    block.value(&self.cast.slot_name(who, slot, index), start_of(None, slot == Slot::Text))
                }
                Trait::Has(name) => block.value(name, start_of(None, name.starts_with("INI"))),
                _ => {}
            }
        }
        block
    }

    fn traits(&self, who: Who) -> impl Iterator<Item = Trait> {
        let from_first = self.facts.range(Fact::Of(who, Trait::Uses(Slot::Value, 0))..);
        from_first.map_while(move |fact| match *fact {
            Fact::Of(other, of_it) if other == who => Some(of_it),
            _ => None,
        })
    }

    /// With its pasted twins. Adds to `shown` the action that keeps its display up to date.
    pub fn object(
        &mut self,
        who: Who,
        object: &Object<'_>,
        memberships: &Memberships,
        shown: &mut Vec<String>,
    ) -> Vec<Block> {
        let subject = &self.cast[who];
        let is_in =
            |family| self.cast.kin(who).any(|kin| memberships.get(&kin).is_some_and(|all| all.contains(family)));
        let (is_animated, is_obstacle) = (is_in(ANIMATED), is_in(OBSTACLE));
        let mut block = Block::new(BlockKind::Object, &subject.name);
        subject.families.iter().for_each(|&family| block.join(&self.cast[family].name));
        join(&mut block, memberships.get(&who));

        let mut looks = Block::new(BlockKind::Object, &subject.name);
        shown.extend(self.body(&mut looks, who, object, is_animated));
        self.keep_facts();
        self.own_values(&mut block, who, object);
        self.movement_values(&mut block, who, object);
        if is_animated {
            self.animation_values(&mut block, who, object);
        }
        if is_obstacle {
            let names = Vec::from_iter([who].iter().chain(&subject.families).map(|&it| self.cast[it].name.as_str()));
            block.value("known as", quote(&format!("|{}|", names.join("|"))));
        }
        if !object.is_visible() || self.has_no_looks(object) {
            block.line("invisible");
        }
        if self.is_fixed(who, object) {
            block.line("fixed to screen");
        }
        if let Some(layer) = subject.layer.filter(|&layer| layer != 0) {
            block.line(format_args!("layer {layer}"));
        }
        effects(&mut block, object);
        block.append(looks);

        let kinds = Vec::from_iter(OBSTACLE_KINDS.filter(|&kind| self.is(who, Trait::Pasted(kind))));
        let twins = kinds.into_iter().map(|kind| {
            let mut twin = Block::new(BlockKind::Object, &self.twin(who, kind));
            twin.line(format!("solid {}", scenery::KINDS[kind as usize]).trim_end_matches(" obstacle"));
            self.still(&mut twin, who, object);
            twin
        });
        [block].into_iter().chain(twins).collect()
    }

    fn has_no_looks(&self, object: &Object<'_>) -> bool {
        match &object.body {
            Body::Extension(_) => !matches!(self.known_extension(object.kind), Some(Known::Button | Known::HiScore)),
            body => *body == Body::Other,
        }
    }

    fn body(&mut self, block: &mut Block, who: Who, object: &Object<'_>, is_animated: bool) -> Option<String> {
        if self.has_no_looks(object) {
            block.size = Some((32, 32));
        }
        match &object.body {
            Body::Active(_) => self.pictures(block, who, object, is_animated),
            Body::Text(words) => self.string(block, words),
            Body::Counter(counter) => return self.counter(block, who, object, counter),
            Body::Score(tally) => return Some(self.tally_display(block, who, object, tally, false)),
            Body::Lives(tally) => return Some(self.tally_display(block, who, object, tally, true)),
            Body::Extension(data) => self.extension(block, who, object, data),
            Body::Quick(..) | Body::Backdrop(..) => unreachable!("scenery is no object"),
            Body::Other => block.lost(match object.kind {
                4 => Mark::new("question objects", Affects::Play, self.quoted(who)),
                8 => Mark::new("formatted text", Affects::Looks, self.quoted(who)),
                _ => Mark::new("sub-applications", Affects::Play, self.quoted(who)),
            }),
        }
        None
    }

    fn extension(&mut self, block: &mut Block, who: Who, object: &Object<'_>, data: &[u8]) {
        match self.known_extension(object.kind) {
            Some(Known::Platform) => {
                for (name, field) in PLATFORM_SETTINGS.iter().zip(data.get(8..).unwrap_or_default().chunks_exact(16)) {
                    block.value(name, Term::whole(mfa::text_in(field, false).trim().parse().unwrap_or(0)).text);
                }
                if data.get(153).is_some_and(|&is_on| is_on != 0) {
                    block.value("jumps through platforms", 1);
                }
            }
            Some(Known::Button) => self.button(block, who, object, data),
            Some(Known::HiScore) => {
                self.score_table(block);
                self.score_tables.push(who);
            }
            Some(Known::Ini | Known::Touch) => {}
            None => {
                let extension = self.project.extensions.get(&object.kind);
                // The physics engine works with no event, and the objects that it moves have marks of their own.
                let affects = if self.is(who, Trait::NeedsExtension) { Affects::Play } else { Affects::Looks };
                let (name, file) = extension.map_or(("", "an unknown file"), |it| (it.name.as_str(), it.file.as_str()));
                block.lost(Mark::new(extension_name(name), affects, format!("{} is of {file}", self.quoted(who))));
            }
        }
    }

    /// One that no event uses would draw a warning, so it is kept as a comment if its author named it.
    fn own_values(&self, block: &mut Block, who: Who, object: &Object<'_>) {
        let used = BTreeSet::from_iter(self.cast.kin(who).flat_map(|kin| self.traits(kin)));
        for slot in [Slot::Value, Slot::Point, Slot::Text, Slot::Flag] {
            let values = values_of(object, slot);
            let indexes = used.iter().filter_map(|&of_it| match of_it {
                Trait::Uses(other, index) if other == slot => Some(index),
                _ => None,
            });
            let named = (0..=u16::MAX).zip(values).filter(|(_, value)| !value.name.is_empty()).map(|(index, _)| index);
            for index in BTreeSet::from_iter(indexes.chain(named)) {
                let (name, start) = (
                    self.cast.slot_name(who, slot, index),
                    start_of(values.get(usize::from(index)), slot == Slot::Text),
                );
                if used.contains(&Trait::Uses(slot, index)) {
                    block.value(&name, start);
                } else {
                    block.line(format_args!("// No event uses: value {} = {start}", spell_name(&name)));
                }
            }
        }
        for name in OWN_VALUES.into_iter().filter(|name| used.contains(&Trait::Has(name))) {
            match (&object.body, name) {
                (Body::Counter(counter), "counter") => block.value(name, Term::whole(counter.start).text),
                (Body::Counter(counter), "minimum") => block.value(name, Term::whole(counter.minimum).text),
                (Body::Counter(counter), "maximum") => block.value(name, Term::whole(counter.maximum).text),
                (_, BLEND) => block.value(name, object.transparency),
                _ => block.value(name, start_of(None, name.starts_with("INI"))),
            }
        }
    }

    fn movement_values(&mut self, block: &mut Block, who: Who, object: &Object<'_>) {
        for movement in self.movements(who).iter().filter(|movement| motion::is_steered_by_player(movement)) {
            self.facts.insert(Fact::Player(movement.player.clamp(1, 4) as u16 - 1));
        }
        if let Some(movement) = object.movements.first() {
            if let Some((what, affects)) = motion::lost(movement) {
                block.lost(Mark::new(what, affects, format!("{} moves by it", self.quoted(who))));
            } else if motion::family(movement).is_some() {
                let settings = motion::settings(movement, false).into_iter();
                let unusual = settings.filter(|(name, start)| library::usual_start(name) != Some(start));
                unusual.for_each(|(name, start)| block.value(name, start));
            }
        }
        let directions = motion::start_directions(object);
        if directions_in(directions).len() != 1 {
            block.value("start directions", direction_choice(directions));
        }
        if self.is_destroyed_if_far(who, object) {
            block.value("destroyed if far", 1);
        }
        if self.follows_view(who, object) {
            block.value("follows the view", 1);
        }
    }

    /// The values that a global object takes from level to level, each with how it starts.
    pub fn kept_values(&self, who: Who, object: &Object<'_>) -> Vec<(String, String)> {
        let used = BTreeSet::from_iter(self.cast.kin(who).flat_map(|kin| self.traits(kin)));
        let kept = used.into_iter().filter_map(|of_it| match (of_it, &object.body) {
            (Trait::Uses(slot, index), _) if slot != Slot::Animation => {
                let start = start_of(values_of(object, slot).get(usize::from(index)), slot == Slot::Text);
                Some((self.cast.slot_name(who, slot, index), start))
            }
            (Trait::Has("counter"), Body::Counter(counter)) => {
                Some(("counter".into(), Term::whole(counter.start).text))
            }
            (Trait::Has(COUNTER_HAS_A_POINT), _) => Some((COUNTER_HAS_A_POINT.into(), "0".into())),
            _ => None,
        });
        let text = self
            .words_of(who)
            .map(|words| ("text".into(), naming::text(words.paragraphs.first().map_or("", String::as_str))));
        kept.chain(text).collect()
    }
}

/// Leaves out each that another implies.
fn join(block: &mut Block, families: Option<&BTreeSet<&'static str>>) {
    let all = || families.into_iter().flatten();
    all().filter(|family| !all().any(|other| library::is_within(other, family))).for_each(|family| block.join(family));
}
