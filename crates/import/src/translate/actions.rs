//! The actions that take more than a row of the table.

use super::cast::Who;
use super::conditions::CONTROLS;
use super::expressions::{Term, filled};
use super::facts::{Fact, Trait};
use super::naming::BLEND;
use super::slots::{direction_choice, direction_list, directions_in};
use super::translator::Translator;
use super::{motion, naming};
use crate::builder::{Affects, Part};
use crate::mfa::{Body, Data, Step, Token};
use crate::phrases::{Code, lost};
use fastloop_syntax::{Role, quote};

/// Fusion's own limits for a counter, which mean none.
const NO_LIMITS: (i32, i32) = (-999_999_999, 999_999_999);

impl Translator<'_, '_> {
    /// `is_at_start` says that its event surely runs as the level starts.
    pub fn action(&mut self, step: &Step, is_at_start: bool) -> Vec<Part> {
        let code = self.code_of(step);
        if lost::is_for_the_editor(code) {
            return Vec::new();
        }
        if is_at_start && let Some(comment) = self.bind_key(step) {
            // It still counts as a step, so that the later ones keep their origins.
            self.step(Role::Action, step, |_| String::new());
            return vec![comment];
        }
        self.step(Role::Action, step, |translator| {
            let own = match translator.subject(step) {
                Some(who) => translator.object_action(step, code, who),
                None => translator.system_action(step, code),
            };
            let text = own.unwrap_or_else(|| translator.by_table(Role::Action, step));
            match translator.keep_point(step, code).or_else(|| translator.announce_end(code)) {
                Some(sequel) => format!("{text}\n{sequel}"),
                None => text,
            }
        })
    }

    /// A key that a control always has is declared. Gives the comment that says so.
    fn bind_key(&mut self, step: &Step) -> Option<Part> {
        let (Code::Player(9), Some(Data::Expression(control))) = (self.code_of(step), step.data(0)) else {
            return None;
        };
        let [Token::Whole(control @ 0..8)] = control.tokens[..] else { return None };
        let code = step.number_at(1)?;
        let words =
            format!("A `control` line gives {} the key {}", CONTROLS[control as usize], quote(&naming::key(code)?));
        self.facts.insert(Fact::Key(step.object, control, code as u32));
        self.only_key_bound(step.object, control).map(|_| Part::Comment(words))
    }

    fn announce_end(&mut self, code: Code) -> Option<String> {
        let Code::Storyboard(number @ (0..=2 | 4..=6)) = code else { return None };
        let stays = number == 1 && self.frames == [0];
        let is_wanted = !stays && self.knows(&Fact::AwaitsTheEnd);
        is_wanted.then(|| format!("set {} to {}", self.ending(), if number == 4 { 2 } else { 1 }))
    }

    fn first_parameter(&mut self, step: &Step) -> Option<Term> {
        self.parameters(step).into_iter().next()
    }

    fn system_action(&mut self, step: &Step, code: Code) -> Option<String> {
        match code {
            Code::Timer(0) => self.learn(Fact::TimerIsSet),
            Code::Storyboard(5) => self.learn(Fact::Restarts),
            Code::Sound(0 | 2 | 4..=6 | 11 | 12) if !matches!(step.data(0), Some(Data::Text(_))) => {
                self.lose("sounds named by an expression", Affects::Looks);
            }
            _ => {}
        }
        Some(match code {
            Code::Storyboard(1) => match self.frames[..] {
                [0] => "do nothing".into(),
                [only] => format!("go to level {}", quote(&self.cast.levels[only - 1])),
                _ => {
                    let (index, list) = self.level_index();
                    format!("go to level named item({list}, {index} - 1)")
                }
            },
            Code::Storyboard(2) if matches!(step.data(0), Some(Data::Expression(_))) => {
                format!(
                    "go to level named item({}, {})",
                    self.level_index().1,
                    self.first_parameter(step)?.plus(-1).text
                )
            }
            Code::Storyboard(number @ 7..=9) if self.is_past_the_limit() => {
                let ours = ["scroll across to $0\nscroll down to $1", "scroll across to $0", "scroll down to $0"];
                filled(ours[number as usize - 7], &self.parameters(step))
            }
            Code::Storyboard(25) => self.clear_pasted(),
            Code::System(44) if self.can_break => "break".into(),
            Code::Sound(number @ (4 | 5 | 12)) => self.repeated_sound(step, number)?,
            Code::Create(0) => self.create(step)?,
            Code::Create(2) => self.create_at(step)?,
            Code::Player(number @ (0 | 1 | 4..=7)) => {
                let (tally, amount) = (self.tally(step.object, number % 2 == 1), self.first_parameter(step)?);
                let ours = match number {
                    0 | 1 => "set $0 to $1",
                    4 | 5 => "add $1 to $0",
                    _ => "set $0 to max($0 - $1, 0)",
                };
                filled(ours, &[Term::new(tally), amount])
            }
            _ => return None,
        })
    }

    /// 0 times is for ever. A loop needs a channel, so each sample gets one of the last eight.
    fn repeated_sound(&mut self, step: &Step, number: i16) -> Option<String> {
        let mut slots = self.parameters(step);
        if number != 12 {
            let Some(Data::Text(name)) = step.data(0) else { return None };
            let at = self.project.sounds.iter().position(|sound| sound.name == *name).unwrap_or(0);
            slots.insert(1.min(slots.len()), Term::whole(32 - (at % 8) as i32));
        }
        let ours = match (number, slots.get(2)?.number) {
            (5, Some(1)) => "play music $0 once",
            (5, _) => "play music $0",
            (_, Some(0)) => "loop sound $0 on channel $1",
            (4, Some(1)) => "play sound $0",
            _ => "play sound $0 $2 times on channel $1",
        };
        Some(filled(ours, &slots))
    }

    fn object_action(&mut self, step: &Step, code: Code, who: Who) -> Option<String> {
        match code {
            Code::Object(1..=3 | 14 | 29 | 30) => self.note(who, Trait::Placed),
            Code::Object(19) => self.note(who, Trait::Paced),
            Code::Object(24) => self.note(who, Trait::Destroyed),
            Code::Object(28) => self.note(who, Trait::Flashes),
            Code::Active(86 | 87) => self.learn(Fact::ScalesOneWay),
            _ => {}
        }
        let object = self.quoted(who);
        Some(match code {
            Code::Object(1) => self.set_position(step, who)?,
            Code::Object(13) => self.switch_movement(who, usize::try_from(step.number_at(0)?).ok()?)?,
            Code::Object(14) => self.look_at(step, who)?,
            Code::Object(23) => match step.number_at(0).map(|set| set as u32) {
                Some(set) if directions_in(set).len() != 1 => {
                    format!("point {object} in one of {}", direction_choice(set))
                }
                _ => format!("set direction({object}) to {}", self.first_parameter(step)?.text),
            },
            Code::Object(24) if self.can_disappear(who) => format!("make {object} disappear"),
            Code::Object(26 | 27) if self.is(who, Trait::Flashes) => {
                format!("stop the flashing of {object}\n{}", self.by_table(Role::Action, step))
            }
            Code::Object(29 | 30) => self.launch(step, who)?,
            Code::Object(number @ (39 | 65)) if self.is(who, Trait::Has(BLEND)) => {
                let blend = if number == 39 { "clamp(int($1), 0, 128) * 2" } else { "clamp(int($1), 0, 255)" };
                let ours = format!("set {BLEND}($0) to {blend}\nset opacity($0) to 100 - {BLEND}($0) * 100 / 255");
                filled(&ours, &[Term::new(object), self.first_parameter(step)?])
            }
            Code::Object(45) => {
                format!("set movement directions({object}) to {}", direction_list(step.number_at(0)? as u32))
            }
            Code::Object(61) => format!("set layer({object}) to {}", self.first_parameter(step)?.plus(-1).text),
            Code::Active(80 | 83) => self.paste(who, step.number_at(0)?)?,
            Code::Active(85) if self.knows(&Fact::ScalesOneWay) => {
                let scale = self.first_parameter(step)?.text;
                format!("set X scale({object}) to {scale}\nset Y scale({object}) to X scale({object})")
            }
            Code::Text(number @ 84..=86) => self.turn_page(step, who, number)?,
            Code::Counter(number @ 80..=84) => self.change_counter(step, who, number)?,
            _ => return None,
        })
    }

    fn switch_movement(&mut self, who: Who, index: usize) -> Option<String> {
        let movement = self.cast.objects(who).next()?.movements.get(index)?;
        self.note(who, Trait::SwitchesMovement);
        if let Some((what, affects)) = motion::lost(movement) {
            self.lose(what, affects);
        }
        let object = self.quoted(who);
        let settings = motion::settings(movement, true).into_iter();
        Some(Vec::from_iter(settings.map(|(name, value)| format!("set {name}({object}) to {value}"))).join("\n"))
    }

    fn turn_page(&mut self, step: &Step, who: Who, number: i16) -> Option<String> {
        let object = self.quoted(who);
        let paragraphs = &self.words_of(who)?.paragraphs;
        let last = paragraphs.len().checked_sub(1)?;
        let page = match (number, step.number_at(0)) {
            (84, Some(page)) if !self.is(who, Trait::Has("paragraph")) => {
                return Some(format!(
                    "set text({object}) to {}",
                    naming::text(&paragraphs[last.min(page.max(0) as usize)])
                ));
            }
            (84, Some(page)) => last.min(page.max(0) as usize).to_string(),
            (84, None) => format!("clamp({}, 0, {last})", self.first_parameter(step)?.plus(-1).text),
            (85, _) => format!("max(paragraph({object}) - 1, 0)"),
            _ => format!("min(paragraph({object}) + 1, {last})"),
        };
        let list = self.paragraphs(who)?;
        Some(format!("set paragraph({object}) to {page}\nset text({object}) to item({list}, paragraph({object}))"))
    }

    /// A counter's minimum and maximum: numbers, unless they can change or its family's differ.
    pub fn limits(&self, who: Who) -> [Term; 2] {
        let mut all = self.cast.objects(who).map(|object| match &object.body {
            Body::Counter(counter) => (counter.minimum, counter.maximum),
            _ => NO_LIMITS,
        });
        let first = all.next().unwrap_or(NO_LIMITS);
        let is_shared = all.all(|limits| limits == first);
        [("minimum", first.0), ("maximum", first.1)].map(|(name, limit)| {
            let is_fixed = is_shared && !self.is(who, Trait::Has(name));
            if is_fixed { Term::whole(limit) } else { Term::new(format!("{name}({})", self.quoted(who))) }
        })
    }

    fn change_counter(&mut self, step: &Step, who: Who, number: i16) -> Option<String> {
        let (amount, [least, most]) = (self.first_parameter(step)?, self.limits(who));
        let fixed = least.number.zip(most.number);
        let is_free = fixed == Some(NO_LIMITS);
        let is_within =
            fixed.zip(amount.number).is_some_and(|((least, most), amount)| (least..=most).contains(&amount));
        let ours = match number {
            80 if is_free || is_within => "set counter($0) to $1",
            81 if is_free => "add $1 to counter($0)",
            82 if is_free => "subtract $1 from counter($0)",
            80 => "set counter($0) to clamp($1, $2, $3)",
            81 => "set counter($0) to clamp(counter($0) + $1, $2, $3)",
            82 => "set counter($0) to clamp(counter($0) - $1, $2, $3)",
            83 => "set minimum($0) to $1\nset counter($0) to max(counter($0), minimum($0))",
            _ => "set maximum($0) to $1\nset counter($0) to min(counter($0), maximum($0))",
        };
        Some(filled(ours, &[Term::new(self.quoted(who)), amount, least, most]))
    }
}
