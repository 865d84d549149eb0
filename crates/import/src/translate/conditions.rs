//! The conditions that take more than a row of the table.

use super::cast::Who;
use super::expressions::filled;
use super::facts::{Fact, Trait};
use super::slots::{direction_list, directions_in};
use super::translator::Translator;
use crate::builder::{Affects, Part};
use crate::mfa::{Data, Step};
use crate::phrases::{Code, Known};
use fastloop_syntax::Role;

pub const CONTROLS: [&str; 8] = ["up", "down", "left", "right", "fire 1", "fire 2", "fire 3", "fire 4"];
const NEGATION: &str = "NEGATE: ";
const DOUBLE_CLICK: i32 = 0x100;

/// Where a condition stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// It is the first of an event that is in no group, so it is tested on every frame.
    Foremost,
    /// It is the first of a block of an event that is no child.
    First,
    Later,
}

/// A test of what any event of this frame may have done, which waits for them all if it heads its own.
fn at_the_last(standing: Standing, test: String) -> String {
    if standing == Standing::Later { test } else { format!("after all other events\n{test}") }
}

impl Translator<'_, '_> {
    pub fn condition(&mut self, step: &Step, standing: Standing) -> Vec<Part> {
        self.step(Role::Condition, step, |translator| {
            translator.note_tested(step);
            let text =
                translator.own_condition(step, standing).unwrap_or_else(|| translator.by_table(Role::Condition, step));
            if step.is_negated { translator.negated(&text) } else { translator.while_present(step) + &text }
        })
    }

    /// Its object, and one that it is given.
    pub fn named_in(&self, step: &Step) -> Vec<Who> {
        let given =
            step.parameters.iter().filter_map(|it| if let Data::Object(other) = it.data { Some(other) } else { None });
        let handles = (step.kind >= 2).then_some(step.object).into_iter().chain(given);
        handles.filter_map(|handle| self.objects.get(&handle).copied()).collect()
    }

    fn note_tested(&mut self, step: &Step) {
        let code = self.code_of(step);
        for who in self.named_in(step) {
            self.note(who, Trait::Tested);
            match code {
                Code::Object(-4 | -14..=-9 | -17 | -16 | -23 | -31 | -30 | -51 | -50) => self.note(who, Trait::Placed),
                Code::Object(-1) => self.note(who, Trait::Framed),
                Code::Active(-82 | -83) => self.learn(Fact::ScalesOneWay),
                _ => {}
            }
        }
    }

    fn negated(&mut self, text: &str) -> String {
        if text.contains('\n') {
            self.lose("negated tests of several things at once", Affects::Play);
        }
        text.strip_prefix(NEGATION).map_or_else(|| format!("{NEGATION}{text}"), str::to_owned)
    }

    /// What plays its disappearing animation collides with nothing. Each line has its end.
    fn while_present(&self, step: &Step) -> String {
        let is_contact = matches!(self.code_of(step), Code::Object(-4 | -13 | -14 | -23) | Code::Input(-7));
        let mut leaving = self.named_in(step);
        leaving.dedup();
        leaving.retain(|&who| is_contact && self.can_disappear(who) && self.is(who, Trait::Destroyed));
        leaving.iter().map(|&who| format!("{NEGATION}{} is disappearing\n", self.quoted(who))).collect()
    }

    fn own_condition(&mut self, step: &Step, standing: Standing) -> Option<String> {
        let code = self.code_of(step);
        Some(match code {
            Code::System(-3) => self.comparison(step)?,
            Code::System(-4) => {
                let (time, until) =
                    (self.parameters(step).into_iter().next()?, self.helper_global("restricted until time"));
                self.first_actions.push(format!("set {until} to timer + {}", time.text));
                format!("timer >= {until}")
            }
            Code::System(-5) => {
                let (times, done) = (self.parameters(step).into_iter().next()?, self.helper_global("repeats done"));
                self.first_actions.push(format!("add 1 to {done}"));
                format!("{done} < {}", times.text)
            }
            Code::System(-40) => if step.number_at(0)? == 0 { "always" } else { "never" }.into(),
            Code::System(-41) | Code::Storyboard(-7) => "never".into(),
            Code::Storyboard(-1) if standing == Standing::Later => "frame = 1".into(),
            Code::Storyboard(number @ (-2 | -4)) => {
                self.learn(Fact::AwaitsTheEnd);
                let test = format!("{} {}", self.ending(), if number == -2 { "> 0" } else { "= 2" });
                at_the_last(standing, test)
            }
            Code::Player(-5) => at_the_last(standing, format!("{} = 2", self.life_state(step.object))),
            Code::Timer(-4 | -8) if standing == Standing::Foremost && !self.knows(&Fact::TimerIsSet) => {
                format!("every {} ms", step.number_at(0).filter(|&time| time > 0)?)
            }
            Code::Input(-7..=-5) if step.number_at(0)? == DOUBLE_CLICK => {
                self.by_table(Role::Condition, step) + "\nthe click is double"
            }
            Code::Input(-7..=-5) if step.number_at(0)? & DOUBLE_CLICK != 0 => {
                self.lose("double clicks of other buttons", Affects::Play);
                return None;
            }
            Code::Player(number) => self.of_player(step, number)?,
            Code::Extension(Known::Platform, -81 | -82) => {
                let (trigger, who) = (self.by_table(Role::Condition, step), self.who(step.object));
                let is_rival = |other: Who| {
                    let is_alike = self.cast[other].object.is_some_and(|object| object.kind == step.kind as u32);
                    is_alike && other != who && self.frames.iter().any(|frame| self.cast[other].frames.contains(frame))
                };
                if self.cast.all().any(is_rival) {
                    format!("{trigger}\n{} is asking", self.quoted(who))
                } else {
                    trigger
                }
            }
            // It is the touch that is tested, so the negation holds also when the object has no instance.
            Code::Extension(Known::Touch, -88) if step.is_negated => {
                let &Data::Object(object) = step.data(1)? else { return None };
                let (who, number) = (self.who(object), self.parameters(step).into_iter().next()?);
                let (global, test) =
                    (self.helper_global("under the pointer"), format!("mouse is over {}", self.quoted(who)));
                self.learn(Fact::Count { global: global.clone(), test, who });
                format!("touch {} finds {global} objects", number.text)
            }
            Code::Object(number) => self.about_object(step, number, standing)?,
            _ => return None,
        })
    }

    /// Fusion's comparison of two values picks no instance. That matters only where there can be several.
    fn comparison(&mut self, step: &Step) -> Option<String> {
        let slots = self.parameters(step);
        let [left, sign, right] = &slots[..] else { return None };
        let ours = match sign.text.as_str() {
            _ if left.is_text || !left.reads_many && !right.reads_many => "$0 $1 $2",
            "=" => "the value $0 equals $2",
            "<>" => "NEGATE: the value $0 equals $2",
            "<" => "the value $0 is lower than $2",
            ">=" => "NEGATE: the value $0 is lower than $2",
            ">" => "the value $0 is greater than $2",
            _ => "NEGATE: the value $0 is greater than $2",
        };
        Some(filled(ours, &slots))
    }

    fn of_player(&mut self, step: &Step, number: i16) -> Option<String> {
        Some(match number {
            -2 | -3 => format!("{} {}", self.tally(step.object, number == -3), filled("$0 $1", &self.parameters(step))),
            -4 | -6 => {
                self.learn(Fact::Player(step.object));
                let player =
                    if step.object == 0 { String::new() } else { format!("player {} ", u32::from(step.object) + 1) };
                let controls = step.number_at(0)?;
                let mut tests = Vec::new();
                for (_, control) in (0..).zip(CONTROLS).filter(|(bit, _)| controls >> bit & 1 == 1) {
                    tests.push(match (number, step.object) {
                        (-4, 0) if tests.is_empty() => format!("player presses {control}"),
                        (-4, _) if tests.is_empty() => format!("{player}presses {control}"),
                        (_, 0) if !control.starts_with("fire") => format!("repeat while joystick {control}"),
                        _ => format!("repeat while {player}{control} pressed"),
                    });
                }
                if tests.is_empty() { "never".into() } else { tests.join("\n") }
            }
            _ => return None,
        })
    }

    fn about_object(&mut self, step: &Step, number: i16, standing: Standing) -> Option<String> {
        let who = self.who(step.object);
        let object = self.quoted(who);
        Some(match number {
            // Fusion tests a collision that is not the first condition as an overlap.
            -13 if standing == Standing::Later => format!("{object} overlapping backdrop"),
            -14 if standing == Standing::Later => {
                format!("{object} overlapping {}", self.parameters(step).first()?.text)
            }
            -12 if step.number_at(0)? & 15 == 15 => format!("{object} leaves the play area"),
            -8 => match step.number_at(0).map(|set| set as u32) {
                Some(set) if directions_in(set).len() != 1 => {
                    format!("{object} is facing one of {}", direction_list(set))
                }
                _ => format!("{object} is facing {} degrees", self.parameters(step).first()?.text),
            },
            -30 | -31 => {
                let slots = self.parameters(step);
                let test = format!("{object} {}", filled("is in the zone from $0, $1 to $2, $3", &slots));
                let global = self.helper_global("count in zone");
                self.learn(Fact::Count { global: global.clone(), test, who });
                format!("{global} {}", if number == -30 { filled("$4 $5", &slots) } else { "= 0".into() })
            }
            // 1 while there are any, and 2 on the frame after the last has gone.
            -33 => {
                let state = self.helper_global("last destroyed");
                self.learn(Fact::EachFrame(format!(
                    "set {state} to if(count({object}) > 0, 1, if({state} = 1, 2, 0))"
                )));
                format!("{state} = 2")
            }
            _ => return None,
        })
    }
}
