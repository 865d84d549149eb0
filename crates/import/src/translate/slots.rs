//! A step's object and parameters, as what fills the slots of our wording.
//!
//! Most parameters fill one slot. A comparison fills two, with its sign and its value. A position fills two, and a
//! zone four.

use super::assets::NoSound;
use super::cast::{Slot, Who};
use super::expressions::{Term, filled, with_arguments};
use super::facts::{Fact, Trait};
use super::naming;
use super::translator::Translator;
use crate::builder::Affects;
use crate::mfa::{Data, Parameter, Position, Step};
use crate::phrases::{self, Code, lost};
use fastloop_syntax::{Role, quote};

const SIGNS: [&str; 6] = ["=", "<>", "<=", "<", ">=", ">"];
const SIDES: [&str; 4] = ["left", "right", "top", "bottom"];

impl Step {
    pub(super) fn data(&self, at: usize) -> Option<&Data> {
        self.parameters.get(at).map(|parameter| &parameter.data)
    }

    pub(super) fn number_at(&self, at: usize) -> Option<i32> {
        if let Data::Number(number) = self.data(at)? { Some(*number) } else { None }
    }
}

/// Fusion's directions in a set of them.
pub fn directions_in(set: u32) -> Vec<u32> {
    (0..32).filter(|direction| set >> direction & 1 == 1).collect()
}

/// As the sheets want a list of them, in quotes.
pub fn direction_list(set: u32) -> String {
    quote(&Vec::from_iter(directions_in(set).iter().map(|direction| format!("{direction:02}"))).join(" "))
}

/// The same for a choice at random, where none means all.
pub fn direction_choice(set: u32) -> String {
    if set == 0 || set == u32::MAX { quote("any") } else { direction_list(set) }
}

/// Fusion counts 32 directions against the clock.
pub fn degrees(direction: u32) -> String {
    (f64::from((32 - direction % 32) % 32) * 11.25).to_string()
}

impl Translator<'_, '_> {
    /// By the table, or else as a loss.
    pub fn by_table(&mut self, role: Role, step: &Step) -> String {
        let code = self.code_of(step);
        let (table, sort, listed) = match role {
            Role::Condition => (phrases::CONDITIONS, "condition", lost::condition(code)),
            Role::Action => (phrases::ACTIONS, "action", lost::action(code)),
        };
        if let Some(ours) = phrases::ours(table, code) {
            let slots = self.slots(step);
            // No document numbers an extension's steps, so one that has other parameters is some other step.
            if !matches!(code, Code::Extension(..)) || slots.len() == phrases::slot_count(ours).max(1) {
                return filled(&self.with_timer(ours), &slots);
            }
        }
        let who = self.subject(step);
        let words = self.lose_unknown(step.kind, step.number, who, sort, listed);
        with_arguments(&words, &self.parameters(step))
    }

    pub fn subject(&mut self, step: &Step) -> Option<Who> {
        (step.kind >= 2).then(|| self.who(step.object))
    }

    fn slots(&mut self, step: &Step) -> Vec<Term> {
        let first = match self.subject(step) {
            Some(who) => Some(Term::new(self.quoted(who))),
            None => matches!(self.code_of(step), Code::Player(_)).then(|| Term::whole(i32::from(step.object) + 1)),
        };
        first.into_iter().chain(self.parameters(step)).collect()
    }

    pub fn parameters(&mut self, step: &Step) -> Vec<Term> {
        let (code, who) = (self.code_of(step), self.subject(step).unwrap_or(Who::NOBODY));
        let mut slots = Vec::new();
        for parameter in &step.parameters {
            let terms = self.parameter(parameter, who);
            let is_first = slots.is_empty();
            slots.extend(terms.into_iter().map(|term| match (code, &parameter.data) {
                (Code::Object(-25 | -24 | 0 | 35..=37), _) if is_first => self.indexed(who, Slot::Flag, &term),
                (Code::Object(-2 | -3 | 17), Data::Expression(_)) => self.animation(who, &term),
                (Code::Object(-8 | 18 | 23), Data::Expression(_)) => match term.number {
                    Some(direction) => Term::new(degrees(direction as u32)),
                    None => Term::new(format!("bitand(-{}, 31) * 11.25", term.operand())),
                },
                (Code::Object(56 | 66) | Code::Text(83) | Code::Storyboard(23), Data::Expression(_)) => colour(&term),
                _ => term,
            }));
        }
        slots
    }

    fn parameter(&mut self, parameter: &Parameter, who: Who) -> Vec<Term> {
        let term = match (&parameter.data, parameter.code) {
            (Data::Empty, _) => return Vec::new(),
            (Data::Expression(expression), 23 | 46) => {
                let sign = SIGNS.get(expression.comparison as usize).unwrap_or(&"?");
                return vec![Term::new(*sign), self.expression(expression)];
            }
            (Data::Position(position), _) => return self.place(position).to_vec(),
            (Data::Zone(sides), _) => return sides.map(|side| Term::whole(side.into())).to_vec(),
            (Data::Expression(expression), code) => {
                let term = self.expression(expression);
                self.computed(term, code, who)
            }
            (&Data::Number(number), code) => self.number(number, code, who),
            (&Data::Object(object) | &Data::Create { object, .. }, _) => {
                let other = self.who(object);
                Term::new(self.quoted(other))
            }
            (Data::Text(name), 6 | 7 | 35 | 36) => Term::new(self.sound(name)),
            (Data::Text(words), _) => Term::of_text(naming::text(words)),
            (Data::Group { .. } | Data::Unknown, _) => {
                self.lose("parameters that could not be read", Affects::Play);
                Term::new("…")
            }
        };
        vec![term]
    }

    /// An expression may be the index of a value.
    fn computed(&mut self, term: Term, code: u16, who: Who) -> Term {
        match (code, term.number.map(u16::try_from)) {
            (53, _) => self.indexed(who, Slot::Value, &term),
            (62, _) => self.indexed(who, Slot::Text, &term),
            (52 | 59, Some(Ok(index))) => self.global(code == 59, index),
            (52 | 59, _) => {
                self.lose("globals by a computed index", Affects::Play);
                Term::new(format!("<global {}>", term.text))
            }
            _ => term,
        }
    }

    fn number(&mut self, number: i32, code: u16, who: Who) -> Term {
        let index = number as u16;
        Term::new(match code {
            3 => {
                quote(&Vec::from_iter((0..4).filter(|side| number >> side & 1 == 1).map(|side| SIDES[side])).join(" "))
            }
            10 => return self.animation(who, &Term::whole(number)),
            14 => self.or_lost(naming::key(number).map(|key| quote(&key)), "keys that have no name here", number),
            24 => naming::colour(number as u32),
            26 => {
                let at = self.project.frames.iter().position(|frame| frame.handle == number as u32);
                self.or_lost(at.map(|at| quote(&self.cast.levels[at])), "frames that are not in the project", number)
            }
            29 => degrees((number as u32).trailing_zeros()),
            32 | 44 => {
                let buttons = if code == 32 { [0, 2] } else { [1, 2] };
                let at = buttons.iter().position(|&button| button == number & 0xff);
                self.or_lost(at.map(|at| format!("{} mouse", SIDES[at])), "the middle mouse button", number)
            }
            39 => self.or_lost(
                self.groups.get(&index).map(|name| quote(name)),
                "groups that are not in the project",
                number,
            ),
            49 | 58 => return self.global(code == 58, index),
            50 => return self.value(who, Slot::Value, index),
            61 => return self.value(who, Slot::Text, index),
            _ => return Term::whole(number),
        })
    }

    fn or_lost(&mut self, found: Option<String>, what: &str, number: i32) -> String {
        found.unwrap_or_else(|| {
            self.lose(what, Affects::Play);
            format!("<{number}>")
        })
    }

    fn animation(&mut self, who: Who, number: &Term) -> Term {
        Term::of_text(match number.number.map(u16::try_from) {
            Some(Ok(index)) => {
                self.note(who, Trait::Uses(Slot::Animation, index));
                quote(&self.cast.slot_name(who, Slot::Animation, index))
            }
            _ => format!("item({}, {})", self.names_by_index(who, Slot::Animation), number.text),
        })
    }

    fn sound(&mut self, name: &str) -> String {
        if !self.project.keeps_sounds {
            self.learn(Fact::AtStart("stop all sounds".into()));
        }
        let path = self.assets.sound(name).unwrap_or_else(|why| {
            let what = if let NoSound::Midi = why { "MIDI music" } else { "sounds that are not in the project" };
            self.lose(what, Affects::Looks);
            naming::name(name, "?")
        });
        quote(&path)
    }

    /// It is the object's position where no picture has it anywhere else.
    pub fn action_point(&mut self, who: Who) -> [String; 2] {
        self.note(who, Trait::Placed);
        let object = self.quoted(who);
        if self.has_action_point(who) {
            self.note(who, Trait::HasActionPoint);
            ["X", "Y"].map(|axis| format!("point {axis}({object}, \"Action\")"))
        } else {
            ["X", "Y"].map(|axis| format!("{axis} position({object})"))
        }
    }

    pub fn has_action_point(&self, who: Who) -> bool {
        let directions = self.cast.objects(who).flat_map(|object| object.animations()).flat_map(|it| &it.directions);
        let mut pictures =
            directions.flat_map(|it| &it.pictures).filter_map(|handle| self.project.pictures.get(handle));
        pictures.any(|picture| picture.action_point != picture.hot_spot)
    }

    /// Its X and Y in the level.
    pub fn place(&mut self, position: &Position) -> [Term; 2] {
        let (dx, dy) = (i32::from(position.offset.0), i32::from(position.offset.1));
        let Some(who) = position.from.map(|handle| self.who(handle)) else { return [dx, dy].map(Term::whole) };
        self.note(who, Trait::Placed);
        let object = self.quoted(who);
        let [x, y] = match position.is_from_action_point() {
            true => self.action_point(who),
            false => ["X", "Y"].map(|axis| format!("{axis} position({object})")),
        };
        if position.turns() && (dx, dy) != (0, 0) {
            let (cos, sin) = (format!("cos(direction({object}))"), format!("sin(direction({object}))"));
            return [
                format!("{x} + round({dx} * {cos} - {dy} * {sin})"),
                format!("{y} + round({dx} * {sin} + {dy} * {cos})"),
            ]
            .map(Term::new);
        }
        [Term::new(x).plus(dx), Term::new(y).plus(dy)]
    }

    /// As what follows `at` or `to`: `0, -8 from "Hero"` where that says it.
    pub fn place_in_words(&mut self, position: &Position) -> String {
        let [x, y] = self.place(position);
        match self.plain_parent(position) {
            Some(who) => format!("{}, {} from {}", position.offset.0, position.offset.1, self.quoted(who)),
            None => format!("{}, {}", x.text, y.text),
        }
    }

    /// The object that it is measured from, if that is by a fixed offset from its position.
    pub fn plain_parent(&mut self, position: &Position) -> Option<Who> {
        let who = self.who(position.from?);
        let is_turned = position.turns() && position.offset != (0, 0);
        let is_from_point = position.is_from_action_point() && self.has_action_point(who);
        (!is_turned && !is_from_point).then_some(who)
    }
}

/// Fusion's colour as a number is red + 256 × green + 65,536 × blue.
fn colour(term: &Term) -> Term {
    Term::new(match (&term.rgb, term.number) {
        (Some(rgb), _) => rgb.clone(),
        (_, Some(number)) => naming::colour((number as u32).swap_bytes() >> 8),
        _ => filled("rgb($0 mod 256, $0 / 256 mod 256, $0 / 65536 mod 256)", std::slice::from_ref(term)),
    })
}
