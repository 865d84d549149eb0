//! The actions that make instances and put them somewhere.

use super::cast::Who;
use super::facts::Trait;
use super::slots::{degrees, direction_choice, directions_in};
use super::translator::Translator;
use super::{motion, naming};
use crate::mfa::{Data, Position, Step};
use fastloop_syntax::quote;

const LAUNCHING: usize = 6;
pub const OBSTACLE_KINDS: std::ops::RangeInclusive<u32> = 1..=3;

pub fn with(settings: &[String]) -> String {
    if settings.is_empty() { String::new() } else { format!(" with {}", settings.join(", ")) }
}

impl Translator<'_, '_> {
    /// What a declaration cannot say of a new instance. `direction` is in place of its movement's.
    pub fn own_settings(&self, who: Who, layer: u32, direction: Option<String>) -> Vec<String> {
        let mut settings = Vec::new();
        let start = self.cast[who].object.map(motion::start_directions).map(directions_in);
        let direction = direction.or(start.filter(|all| all.len() == 1).map(|all| degrees(all[0])));
        settings.extend(direction.filter(|degrees| degrees != "0").map(|degrees| format!("direction = {degrees}")));
        if layer != self.cast[who].layer.unwrap_or(0) {
            settings.push(format!("layer = {layer}"));
        }
        let first = self.words_of(who).and_then(|words| words.paragraphs.first());
        settings
            .extend(first.filter(|words| words.contains('\n')).map(|words| format!("text = {}", naming::text(words))));
        settings
    }

    /// What is measured from an object is made in its layer.
    fn layer_at(&mut self, position: &Position) -> u32 {
        let parent = position.from.map(|handle| self.who(handle));
        parent.and_then(|who| self.cast[who].layer).unwrap_or(position.layer.max(0) as u32)
    }

    pub fn create(&mut self, step: &Step) -> Option<String> {
        let Data::Create { position, object, .. } = step.data(0)? else { return None };
        let (who, layer, place) = (self.who(*object), self.layer_at(position), self.place_in_words(position));
        let parent = position.from.filter(|_| position.takes_direction()).map(|handle| self.who(handle));
        let set = Some(position.directions).filter(|&set| set != 0 && !position.keeps_default_direction());
        Some(self.new_instance(who, &place, layer, parent, set))
    }

    pub fn create_at(&mut self, step: &Step) -> Option<String> {
        let Data::Object(object) = step.data(0)? else { return None };
        let who = self.who(*object);
        let [_, x, y, layer] = &self.parameters(step)[..] else { return None };
        let fixed = layer.number.map(|layer| layer.saturating_sub(1).max(0) as u32);
        let place = format!("{}, {}", x.text, y.text);
        let created = self.new_instance(who, &place, fixed.or(self.cast[who].layer).unwrap_or(0), None, None);
        Some(match fixed {
            Some(_) => created,
            None => format!("{created}\nset layer({}) to {}", self.quoted(who), layer.plus(-1).text),
        })
    }

    /// It heads as `parent` does, or else in one of `set`, or else as its movement starts.
    fn new_instance(&mut self, who: Who, place: &str, layer: u32, parent: Option<Who>, set: Option<u32>) -> String {
        self.note(who, Trait::Created);
        self.note(who, Trait::Placed);
        let object = self.quoted(who);
        let set = set.or(self.cast[who].object.map(motion::start_directions)).unwrap_or(1);
        let only = Some(directions_in(set)).filter(|all| all.len() == 1).map(|all| degrees(all[0]));
        let settings =
            self.own_settings(who, layer, Some(only.clone().filter(|_| parent.is_none()).unwrap_or("0".into())));
        let created = format!("create {object} at {place}{}", with(&settings));
        match (parent, only) {
            (Some(parent), _) => format!("{created}\nset direction({object}) to direction({})", self.quoted(parent)),
            (None, None) => format!("{created}\npoint {object} in one of {}", direction_choice(set)),
            (None, Some(_)) => created,
        }
    }

    pub fn launch(&mut self, step: &Step, launcher: Who) -> Option<String> {
        let &Data::Create { position, object, speed } = step.data(0)? else { return None };
        let who = self.who(object);
        for of_it in [Trait::Created, Trait::Launched, Trait::Placed] {
            self.note(who, of_it);
        }
        let (shot, mut source) = (self.quoted(who), self.quoted(launcher));
        let mut lines = Vec::new();
        if self.has_animation(launcher, LAUNCHING) {
            lines.push(format!("change the animation of {source} to \"Launching\""));
        }
        if self.has_action_point(launcher) {
            self.note(launcher, Trait::HasActionPoint);
            source = format!("point \"Action\" of {source}");
        }
        let launched =
            format!("launch {shot} from {source} with speed {}", f64::from(speed) / 8.0 * self.pace(self.frames[0]));
        let directions = directions_in(position.directions);
        lines.push(match (step.data(1), &directions[..]) {
            (Some(Data::Position(goal)), _) => format!("{launched}\n{}", self.look(who, goal)),
            _ if position.takes_direction() => launched,
            (_, &[only]) => format!("{launched} in direction {}", degrees(only)),
            _ => format!("{launched}\npoint {shot} in one of {}", direction_choice(position.directions)),
        });
        let layer = self.cast[launcher].layer.filter(|&layer| layer != self.cast[who].layer.unwrap_or(0));
        lines.extend(layer.map(|layer| format!("set layer({shot}) to {layer}")));
        Some(lines.join("\n"))
    }

    pub fn set_position(&mut self, step: &Step, who: Who) -> Option<String> {
        let Data::Position(position) = step.data(0)? else { return None };
        let object = self.quoted(who);
        let moved = format!("set position({object}) to {}", self.place_in_words(position));
        Some(match position.from.filter(|_| position.takes_direction()).map(|handle| self.who(handle)) {
            Some(parent) => format!("{moved}\nset direction({object}) to direction({})", self.quoted(parent)),
            None => moved,
        })
    }

    pub fn look_at(&mut self, step: &Step, who: Who) -> Option<String> {
        if let Data::Position(goal) = step.data(0)? { Some(self.look(who, goal)) } else { None }
    }

    fn look(&mut self, who: Who, goal: &Position) -> String {
        let [x, y] = self.place(goal);
        match self.plain_parent(goal).filter(|_| goal.offset == (0, 0)) {
            Some(other) => format!("make {} look at {}", self.quoted(who), self.quoted(other)),
            None => format!("make {} look at {}, {}", self.quoted(who), x.text, y.text),
        }
    }

    /// A pasted obstacle is an instance of a solid twin.
    pub fn paste(&mut self, who: Who, kind: i32) -> Option<String> {
        let (object, kind) = (self.quoted(who), kind as u32);
        if !OBSTACLE_KINDS.contains(&kind) {
            return Some(format!("paste {object} into background"));
        }
        let members = &self.cast[who].members;
        let twins = members.iter().map(|&member| {
            self.note(member, Trait::Pasted(kind));
            format!("create {} at 0, 0 from {}", quote(&self.twin(member, kind)), self.quoted(member))
        });
        Some(Vec::from_iter(twins).join("\n"))
    }

    pub fn twin(&self, who: Who, kind: u32) -> String {
        let mut name = format!("{} (pasted {})", self.cast[who].name, super::scenery::KINDS[kind as usize]);
        while self.cast.thing_names.has(&name) {
            name.push('+');
        }
        name
    }

    pub fn clear_pasted(&self) -> String {
        let all = self.cast.all().filter(|&who| self.cast[who].object.is_some());
        let pairs = all.flat_map(|who| OBSTACLE_KINDS.map(move |kind| (who, kind)));
        let twins = pairs.filter(|&(who, kind)| self.is(who, Trait::Pasted(kind)));
        twins.fold("clear pasted pictures".into(), |lines, (who, kind)| {
            format!("{lines}\ndestroy {}", quote(&self.twin(who, kind)))
        })
    }
}
