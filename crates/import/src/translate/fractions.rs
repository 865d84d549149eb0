//! In Fusion a value is whole or decimal by what was last put in it, and whole divided by whole drops the fraction.
//! Here a value has one type. So one that can be either, and can reach a division, gets a second that says which it is.

use super::cast::{Cast, Slot, Who};
use super::expressions::Term;
use super::facts::{Fact, Facts};
use super::translator::Translator;
use crate::mfa::Step;
use crate::phrases::Code;
use std::collections::{BTreeMap, BTreeSet};

/// After a value's name, it names the one that is 1 while that is decimal.
pub const HAS_A_POINT: &str = " has a point";
pub const COUNTER_HAS_A_POINT: &str = "counter has a point";

/// What events put numbers in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    Global(u16),
    Value(Who, u16),
    Counter(Who),
}

/// Whether Fusion has an expression as a decimal.
#[derive(Clone, Debug, Default)]
pub struct Point {
    is_certain: bool,
    /// It has if any of these is one.
    holders: BTreeSet<Holder>,
    /// Or if any of these has a fraction. Each is decimal here, whatever it is in Fusion.
    numbers: BTreeSet<String>,
}

impl Point {
    pub fn certain() -> Point {
        Point { is_certain: true, ..Point::default() }
    }

    pub fn held_by(holder: Holder) -> Point {
        Point { holders: [holder].into(), ..Point::default() }
    }

    pub fn if_fractional(number: &str) -> Point {
        Point { numbers: [number.to_owned()].into(), ..Point::default() }
    }

    pub fn or(mut self, other: &Point) -> Point {
        self.is_certain |= other.is_certain;
        self.holders.extend(&other.holders);
        self.numbers.extend(other.numbers.iter().cloned());
        self
    }

    /// Of one of the table's expressions, which is written as `text`.
    pub fn of_function(code: Code, who: Option<Who>, arguments: &[Term], text: &str) -> Point {
        match (code, who) {
            (Code::System(10..=15 | 18 | 32..=34 | 59) | Code::Active(81..=83), _) => Point::certain(),
            (Code::System(29 | 40 | 41 | 64), _) => {
                arguments.iter().fold(Point::default(), |all, it| all.or(&it.point))
            }
            (Code::System(5) | Code::Text(83), _) => Point::if_fractional(text),
            (Code::Counter(80), Some(who)) => Point::held_by(Holder::Counter(who)),
            _ => Point::default(),
        }
    }
}

impl Holder {
    /// The same value under each of its object's names.
    fn kin(self, cast: &Cast<'_>) -> Vec<Holder> {
        match self {
            Holder::Global(_) => Vec::new(),
            Holder::Value(who, index) => cast.kin(who).map(|kin| Holder::Value(kin, index)).collect(),
            Holder::Counter(who) => cast.kin(who).map(Holder::Counter).collect(),
        }
    }
}

type Links = BTreeMap<Holder, BTreeSet<Holder>>;

/// Adds which values can be decimal, and which of those must be followed.
pub fn settle(facts: &mut Facts, cast: &Cast<'_>) {
    let (mut decimal, mut divided) = (BTreeSet::new(), BTreeSet::new());
    let (mut feeds, mut fed_by) = (Links::new(), Links::new());
    let mut link = |from: Holder, to: Holder| {
        feeds.entry(from).or_default().insert(to);
        fed_by.entry(to).or_default().insert(from);
    };
    let mut all = BTreeSet::new();
    for fact in facts.iter() {
        match *fact {
            Fact::Decimal(holder) => _ = decimal.insert(holder),
            Fact::Divided(holder) => _ = divided.insert(holder),
            Fact::Feeds(from, to) => {
                link(from, to);
                all.extend([from, to]);
            }
            Fact::Assigned(holder) => _ = all.insert(holder),
            _ => {}
        }
    }
    all.extend(&divided);
    for &holder in &all {
        holder.kin(cast).into_iter().filter(|kin| all.contains(kin)).for_each(|kin| link(holder, kin));
    }
    let decimal = reached(decimal, &feeds, |_| true);
    let followed = reached(&divided & &decimal, &fed_by, |holder| decimal.contains(holder));
    facts.extend(decimal.into_iter().map(Fact::Decimal));
    facts.extend(followed.into_iter().map(Fact::Followed));
}

fn reached(mut found: BTreeSet<Holder>, links: &Links, is_open: impl Fn(&Holder) -> bool) -> BTreeSet<Holder> {
    let mut waiting = Vec::from_iter(found.iter().copied());
    while let Some(holder) = waiting.pop() {
        let next = links.get(&holder).into_iter().flatten();
        waiting.extend(next.filter(|next| is_open(next) && found.insert(**next)));
    }
    found
}

impl Translator<'_, '_> {
    /// The value that is 1 while that one is decimal, if it is followed.
    fn point_of(&mut self, holder: Holder) -> Option<String> {
        if !self.knows(&Fact::Followed(holder)) {
            return None;
        }
        Some(match holder {
            Holder::Global(index) => self.own_global(&(self.cast.global(false, index) + HAS_A_POINT), 0),
            Holder::Value(who, index) => self.value(who, Slot::Point, index).text,
            Holder::Counter(who) => {
                let value = format!("{COUNTER_HAS_A_POINT}({})", self.quoted(who));
                self.note_values_of(who, &value);
                value
            }
        })
    }

    /// Expressions that are all 0 while it is whole.
    fn signs_of(&mut self, point: &Point) -> Vec<String> {
        let mut signs = Vec::from_iter(point.holders.iter().filter_map(|&holder| self.point_of(holder)));
        signs.extend(point.numbers.iter().map(|number| format!("if({number} = int({number}), 0, 1)")));
        signs
    }

    /// The quotient, without its fraction while both of its sides are whole.
    pub fn divided(&mut self, quotient: Term) -> Term {
        if quotient.point.is_certain {
            return quotient;
        }
        quotient.point.holders.iter().for_each(|&holder| self.learn(Fact::Divided(holder)));
        let signs = self.signs_of(&quotient.point);
        if signs.is_empty() {
            return quotient;
        }
        let text = format!("if({} = 0, int({1}), {1})", signs.join(" + "), quotient.text);
        Term { point: quotient.point, reads_many: quotient.reads_many, ..Term::new(text) }
    }

    /// For an action that changes a number: the one that must follow it, to say what that has become.
    pub fn keep_point(&mut self, step: &Step, code: Code) -> Option<String> {
        let is_added = match code {
            Code::Object(31 | 34) | Code::System(3) | Code::Counter(80) => false,
            Code::Object(32 | 33) | Code::System(4 | 5) | Code::Counter(81 | 82) => true,
            _ => return None,
        };
        let mut slots = self.parameters(step);
        let mut point = slots.pop().filter(|_| code != Code::Object(34)).unwrap_or_default().point;
        let holder = match code {
            Code::Counter(_) => Holder::Counter(self.who(step.object)),
            _ => *slots.first()?.point.holders.first()?,
        };
        self.learn(Fact::Assigned(holder));
        if point.is_certain || !point.numbers.is_empty() {
            self.learn(Fact::Decimal(holder));
        }
        point.holders.iter().for_each(|&from| self.learn(Fact::Feeds(from, holder)));
        point.holders.extend(is_added.then_some(holder));

        let own = self.point_of(holder)?;
        let sign = match &self.signs_of(&point)[..] {
            _ if point.is_certain => "1".into(),
            [] => "0".into(),
            [only] => only.clone(),
            several => format!("sign({})", several.join(" + ")),
        };
        (sign != own).then(|| format!("set {own} to {sign}"))
    }
}
