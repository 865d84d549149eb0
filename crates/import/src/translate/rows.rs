//! Fusion's events, groups and comments as ours, and when each runs.

use super::cast::Who;
use super::conditions::Standing;
use super::facts::{Fact, Trait};
use super::naming;
use super::scopes::Scope;
use super::translator::Translator;
use crate::builder::collisions::{self, Contact, Mobility, Movers};
use crate::builder::{Event, Item, Mark, Part, Start};
use crate::kinds::ClauseKind;
use crate::library::COLLISIONS;
use crate::mfa::{Data, Events, Node, Refusal, Row, Step, Token};
use crate::phrases::Code;
use fastloop_syntax::quote;
use indexmap::IndexMap;
use std::collections::{BTreeSet, HashSet};

/// More would not fit in a sheet.
const MOST_CLAUSES: usize = 1 << 20;

/// What an event is inside.
#[derive(Clone, Copy)]
struct Around<'e> {
    events: &'e Events,
    weight: usize,
    depth: usize,
    is_in_group: bool,
    is_off: bool,
    /// A parent has lost a condition.
    is_broken: bool,
    /// Its parent is a repeat, which `break` leaves.
    can_break: bool,
}

/// The conditions between two ORs.
struct Alternative {
    /// The OR before it.
    or: Option<Part>,
    parts: Vec<Part>,
    is_collision: bool,
    /// Its first is one of those that Fusion tests in their turn, and we would take for a trigger.
    must_wait: bool,
}

impl Translator<'_, '_> {
    pub fn all_events(&mut self, scopes: &[Scope<'_>]) -> Result<Vec<Item>, Refusal> {
        let mut items = Vec::new();
        for scope in scopes {
            (self.frames, self.objects) = (scope.frames.clone(), scope.objects.clone());
            let is_everywhere = scope.frames.len() == self.cast.levels.len();
            let is_wrapped = !is_everywhere || !scope.is_frames;
            if is_wrapped {
                self.open_scope(scope, is_everywhere, &mut items);
            }
            self.groups.clear();
            self.name_groups(&scope.events.nodes, &scope.name);
            let around = Around {
                events: scope.events,
                weight: scope.weight,
                depth: 0,
                is_in_group: false,
                is_off: false,
                is_broken: false,
                can_break: false,
            };
            let first = items.len();
            self.nodes(&scope.events.nodes, around, &mut items)?;
            put_off_destroying(&mut items[first..]);
            items.extend(is_wrapped.then_some(Item::GroupEnd));
        }
        Ok(items)
    }

    fn open_scope(&mut self, scope: &Scope<'_>, is_everywhere: bool, items: &mut Vec<Item>) {
        let name = self.group_names.take_in(&scope.name, &self.cast.levels[scope.frames[0]]);
        let start = match scope.frames[..] {
            _ if is_everywhere => Start::Active,
            [only] => Start::InLevel(self.cast.levels[only].clone()),
            _ => {
                let test = self.is_among_levels(&name, scope.frames.iter().copied());
                items.push(Item::Event(Event::plain(
                    &["start of level", &test],
                    [format!("activate group {}", quote(&name))],
                )));
                Start::Inactive
            }
        };
        items.push(Item::GroupStart { name, start });
    }

    fn is_among_levels(&mut self, name: &str, frames: impl Iterator<Item = usize>) -> String {
        let levels = Vec::from_iter(frames.map(|frame| quote(&self.cast.levels[frame])));
        let list = self.own_list(&format!("Levels with {name}"), levels);
        self.keep_facts();
        format!("list {list} contains level name")
    }

    /// An action may name a group that comes later.
    fn name_groups(&mut self, nodes: &[Node], place: &str) {
        for node in nodes {
            if let Node::Group { id, name, nodes, .. } = node {
                if !self.groups.contains_key(id) {
                    self.groups.insert(*id, self.group_names.take_in(&naming::name(name, "Group"), place));
                }
                self.name_groups(nodes, place);
            } else if let Node::Event(row) = node {
                self.name_groups(&row.children, place);
            }
        }
    }

    fn nodes(&mut self, nodes: &[Node], around: Around<'_>, items: &mut Vec<Item>) -> Result<(), Refusal> {
        for node in nodes {
            match node {
                Node::Comment(id) => {
                    let lines = around.events.comments.get(id).into_iter().flat_map(|words| words.trim().lines());
                    let before = items.len();
                    items.extend(lines.map(|line| Item::Comment(line.to_owned())));
                    self.size += items.len() - before;
                }
                Node::Group { id, name, is_inactive, nodes } => {
                    // Two groups of a damaged project may have one id.
                    let is_new = self.written_groups.insert(self.groups[id].clone());
                    let name = if is_new {
                        self.groups[id].clone()
                    } else {
                        self.group_names.take(&naming::name(name, "Group"))
                    };
                    if around.depth > 0 {
                        self.group_among_children(&name, *is_inactive, around.depth, items);
                        self.nodes(nodes, Around { depth: around.depth + 1, ..around }, items)?;
                    } else {
                        let start = if *is_inactive { Start::Inactive } else { Start::Active };
                        items.push(Item::GroupStart { name, start });
                        self.nodes(nodes, Around { is_in_group: true, ..around }, items)?;
                        items.push(Item::GroupEnd);
                    }
                }
                Node::Event(row) => self.row(row, around, items)?,
            }
            if self.size > MOST_CLAUSES {
                return Err(super::too_many_events());
            }
        }
        Ok(())
    }

    /// No group can stand there, so it is declared empty, and its events become the children of a test of it.
    fn group_among_children(&mut self, name: &str, is_inactive: bool, depth: usize, items: &mut Vec<Item>) {
        let (name, start) = (quote(name), if is_inactive { " inactive" } else { "" });
        self.facts.insert(Fact::Declaration(format!("group {name}{start}\nend group")));
        items.push(Item::Event(Event { depth, ..Event::plain(&[&format!("group {name} is active")], []) }));
    }

    fn row(&mut self, row: &Row, around: Around<'_>, items: &mut Vec<Item>) -> Result<(), Refusal> {
        self.is_off = around.is_off || row.is_off;
        self.can_break = around.can_break;
        self.event_facts.clear();
        if around.depth == 0 {
            self.each_loop = self.each_loop_of(row);
        }
        let mut alternatives = self.alternatives(row, around);
        let mut actions = Vec::from_iter(self.first_actions.drain(..).map(Part::plain));
        // A for-each loop waits until the other actions are done, and so does a break.
        let mut steps = Vec::from_iter(&row.actions);
        steps.sort_by_key(|step| (is_break(step), matches!(self.code_of(step), Code::Object(76 | 77))));
        let is_start = matches!(&row.conditions[..], [only] if self.code_of(only) == Code::Storyboard(-1));
        let is_at_start = is_start && around.depth == 0 && !self.is_off;
        for step in steps {
            actions.extend(self.action(step, is_at_start));
        }
        let guards = self.level_guards(row);
        for alternative in &mut alternatives {
            alternative.parts.extend(guards.iter().map(Part::plain));
        }
        let can_break = alternatives.len() == 1 && has_break(&row.children);
        if can_break {
            alternatives[0].parts.push(Part::plain("repeat 1 times"));
        }

        let is_broken = around.is_broken || alternatives.iter().flat_map(|it| &it.parts).any(Part::is_lost);
        if !row.is_off {
            self.events += around.weight;
            self.events_whole += if is_broken || actions.iter().any(Part::is_lost) { 0 } else { around.weight };
        }
        let mut children = Vec::new();
        self.nodes(
            &row.children,
            Around { depth: around.depth + 1, is_off: self.is_off, is_broken, can_break, ..around },
            &mut children,
        )?;

        if row.is_off {
            items.push(Item::Comment("Switched off in Fusion".into()));
        }
        // The Events view shows an event's title, and not the comments among its lines.
        let parts = alternatives.iter().flat_map(|it| &it.parts).chain(&actions);
        let lost = BTreeSet::from_iter(parts.filter_map(|part| match part {
            Part::Lost(Mark::Feature { what, .. }) => Some(what.as_str()),
            _ => None,
        }));
        if !lost.is_empty() {
            items.push(Item::Comment(format!("Lacks {}", Vec::from_iter(lost).join(", "))));
        }
        for (conditions, is_collision) in as_events(alternatives, around.depth) {
            self.size += conditions.len() + actions.len() + children.len();
            let event = Event { depth: around.depth, conditions, actions: actions.clone(), is_off: row.is_off };
            let first = items.len();
            items.push(Item::Event(event));
            items.extend(children.iter().cloned());
            collisions::back_out(&mut items[first..], self);
            if let Some(event) = items[first].event_mut().filter(|_| is_collision) {
                collisions::run_at_once(event);
            }
        }
        Ok(())
    }

    fn each_loop_of(&self, row: &Row) -> Option<String> {
        let step = row.conditions.iter().find(|step| self.code_of(step) == Code::Object(-41))?;
        let Data::Expression(name) = step.data(0)? else { return None };
        if let [Token::Text(name)] = &name.tokens[..] { Some(naming::text(name)) } else { None }
    }

    fn alternatives(&mut self, row: &Row, around: Around<'_>) -> Vec<Alternative> {
        let new = |or| Alternative { or, parts: Vec::new(), is_collision: false, must_wait: false };
        let mut done = Vec::new();
        let mut open = new(None);
        for (at, step) in row.conditions.iter().enumerate() {
            let code = self.code_of(step);
            if let Code::System(-24 | -25) = code {
                let or = self.condition(step, Standing::Later).pop();
                done.push(std::mem::replace(&mut open, new(or)));
                continue;
            }
            let is_first = open.parts.is_empty() && around.depth == 0 && !step.is_negated;
            let standing = match is_first {
                true if at == 0 && !around.is_in_group => Standing::Foremost,
                true => Standing::First,
                false => Standing::Later,
            };
            // An edge is crossed only while the collisions run, wherever its test stands.
            open.is_collision |=
                is_first && matches!(code, Code::Object(-13 | -14)) || matches!(code, Code::Object(-11 | -12));
            open.must_wait |= is_first && code == Code::Input(-1);
            open.parts.extend(self.condition(step, standing));
        }
        done.push(open);
        done.retain(|alternative| !alternative.parts.is_empty());
        done
    }

    /// Fusion drops a shared event from a frame that lacks one of its objects. A test of an instance sees to that here.
    fn level_guards(&mut self, row: &Row) -> Vec<String> {
        let picks = |step: &&Step| !step.is_negated && !matches!(self.code_of(step), Code::Object(-33..=-30));
        let has_or = row.conditions.iter().any(|step| matches!(self.code_of(step), Code::System(-24 | -25)));
        let picked = BTreeSet::from_iter(
            row.conditions.iter().filter(picks).filter(|_| !has_or).flat_map(|step| self.named_in(step)),
        );
        let needed = BTreeSet::from_iter(self.event_facts.iter().filter_map(|fact| match *fact {
            Fact::Of(who, Trait::Tested | Trait::Created) => Some(who),
            _ => None,
        }));
        let is_lacking = |who: &Who| self.frames.iter().any(|frame| !self.cast[*who].frames.contains(frame));
        let lacking = Vec::from_iter(needed.difference(&picked).copied().filter(is_lacking));
        let cast = self.cast;
        lacking
            .into_iter()
            .map(|who| self.is_among_levels(&quote(&cast[who].name), cast[who].frames.iter().copied()))
            .collect()
    }
}

fn is_break(step: &Step) -> bool {
    (step.kind, step.number) == (-1, 44)
}

/// Among those children, and not among theirs.
fn has_break(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| match node {
        Node::Event(row) => row.actions.iter().any(is_break),
        Node::Group { nodes, .. } => has_break(nodes),
        Node::Comment(_) => false,
    })
}

/// Here a trigger heads all of an event, so alternatives that start with different ones become an event each. With
/// each event's conditions comes whether it is a collision's.
fn as_events(alternatives: Vec<Alternative>, depth: usize) -> Vec<(Vec<Part>, bool)> {
    #[derive(PartialEq, Eq, Hash)]
    enum Moment {
        InTurn,
        Trigger(String),
        Collision(usize),
    }
    // Half an OR must not run either.
    let is_broken = alternatives.iter().flat_map(|alternative| &alternative.parts).any(Part::is_lost);
    let mut events = IndexMap::<Moment, Vec<Part>>::new();
    let must_wait = alternatives.len() > 1 || depth > 0 || alternatives.iter().any(|it| it.must_wait);
    for (at, Alternative { or, mut parts, is_collision, .. }) in alternatives.into_iter().enumerate() {
        let trigger = parts
            .iter()
            .position(|part| part.is(ClauseKind::Trigger))
            .filter(|_| depth == 0)
            .map(|at| parts.remove(at));
        let moment = match trigger.as_ref().and_then(Part::text) {
            Some(text) => Moment::Trigger(text.to_owned()),
            None if is_collision && depth == 0 => Moment::Collision(at),
            None => Moment::InTurn,
        };
        let conditions = events.entry(moment).or_default();
        if conditions.is_empty() {
            conditions.extend(trigger);
        } else {
            if conditions.last().is_some_and(|last| last.is(ClauseKind::Trigger)) {
                conditions.push(Part::plain("always"));
            }
            conditions.extend(or);
            parts.extend(parts.is_empty().then(|| Part::plain("always")));
        }
        conditions.extend(parts);
    }
    if events.is_empty() {
        return vec![(vec![Part::plain("never")], false)];
    }
    let finish = |(moment, mut conditions): (Moment, Vec<Part>)| {
        let is_press = |text: &str| text.starts_with("player ") && text.contains(" presses ");
        if must_wait && conditions[0].text().is_some_and(is_press) {
            conditions.insert(0, Part::plain("always"));
        }
        if is_broken && !conditions.iter().any(Part::is_lost) {
            conditions = conditions.split_inclusive(|part| part.is(ClauseKind::Or)).flat_map(with_never).collect();
        }
        (conditions, matches!(moment, Moment::Collision(_)))
    };
    events.into_iter().map(finish).collect()
}

/// The conditions up to and with an OR.
fn with_never(conditions: &[Part]) -> Vec<Part> {
    let mut conditions = conditions.to_vec();
    conditions.insert(usize::from(conditions[0].is(ClauseKind::Trigger)), Part::plain("never"));
    conditions
}

/// In Fusion all of a collision's events run, even if the first destroys one of the two.
fn put_off_destroying(items: &mut [Item]) {
    let mut tested_later = HashSet::new();
    for event in items.iter_mut().rev().filter_map(Item::event_mut) {
        let mut texts = event.conditions.iter().filter_map(Part::text);
        if texts.next() != Some(COLLISIONS) {
            continue;
        }
        let Some(pair) = texts.find_map(|text| Contact::of(text)?.pair()) else { continue };
        if tested_later.insert(pair.clone()) {
            continue;
        }
        for action in event.actions.iter_mut().filter_map(Part::clause_mut) {
            if let Some(name) =
                pair.iter().map(|name| quote(name)).find(|name| action.text == format!("destroy {name}"))
            {
                action.text = format!("make {name} disappear");
            }
        }
    }
}

impl Movers for Translator<'_, '_> {
    fn mobility(&self, name: &str) -> Mobility {
        self.cast.named(name).map_or(Mobility::Still, |who| self.mobility_of(who))
    }

    fn is_akin(&self, one: &str, other: &str) -> bool {
        let both = self.cast.named(one).zip(self.cast.named(other));
        both.is_some_and(|(one, other)| self.cast.kin(one).any(|kin| kin == other))
    }
}
