//! Fusion's expressions, which are stored as they are written, with brackets wherever we would bind otherwise.

use super::cast::{Slot, Who, values_of};
use super::facts::{Fact, Trait};
use super::fractions::Point;
use super::naming;
use super::translator::Translator;
use crate::builder::Affects;
use crate::mfa::{Body, Expression, Token};
use crate::phrases::{self, Code, NUMBERS, TEXTS, lost};
use fastloop_syntax::quote;

const DEEPEST: usize = 60;
/// In bytes. Some wordings repeat what they are given, which would double it at each depth.
const LONGEST: usize = 1 << 17;
const MINUS: i16 = 4;
const DIVIDE: i16 = 8;
const FLAGS: u16 = 32;
/// How many values a computed index can reach, if the author has named fewer.
const USUAL_VALUES: usize = 26;

/// How tightly an expression holds together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Sum,
    Product,
    Power,
    #[default]
    Whole,
}

#[derive(Clone, Debug, Default)]
pub struct Term {
    pub text: String,
    pub binding: Binding,
    pub is_text: bool,
    /// If it is just a whole number.
    pub number: Option<i32>,
    /// If it is just a colour made of three parts.
    pub rgb: Option<String>,
    /// It reads an object that may have several instances.
    pub reads_many: bool,
    pub point: Point,
}

impl Term {
    /// Its binding is found from the operators outside its brackets.
    pub fn new(text: impl Into<String>) -> Term {
        let text = text.into();
        let (mut depth, mut quote_mark, mut outside) = (0, None, String::new());
        for letter in text.chars() {
            match (quote_mark, letter) {
                (Some(mark), _) if mark == letter => quote_mark = None,
                (Some(_), _) => {}
                (None, '"' | '`') => quote_mark = Some(letter),
                (None, '(') => depth += 1,
                (None, ')') => depth -= 1,
                _ if depth == 0 => outside.push(letter),
                _ => {}
            }
        }
        let has = |operators: &[&str]| operators.iter().any(|operator| outside.contains(operator));
        let binding = if has(&[" + ", " - "]) {
            Binding::Sum
        } else if has(&[" * ", " / ", " mod "]) {
            Binding::Product
        } else {
            Binding::Whole
        };
        Term { text, binding, ..Term::default() }
    }

    pub fn whole(number: i32) -> Term {
        let number = number.max(-i32::MAX);
        Term { number: Some(number), ..Term::new(number.to_string()) }
    }

    pub fn of_text(text: impl Into<String>) -> Term {
        Term { is_text: true, ..Term::new(text) }
    }

    pub fn with_point(self, point: Point) -> Term {
        Term { point, ..self }
    }

    /// As it must be written beside an operator.
    pub fn operand(&self) -> String {
        self.within(Binding::Whole)
    }

    fn within(&self, binding: Binding) -> String {
        if self.binding < binding { format!("({})", self.text) } else { self.text.clone() }
    }

    pub fn plus(&self, amount: i32) -> Term {
        match (self.number, amount) {
            (Some(number), _) => Term::whole(number.saturating_add(amount)),
            (_, 0) => self.clone(),
            (_, ..0) => Term::new(format!("{} - {}", self.text, amount.unsigned_abs())),
            _ => Term::new(format!("{} + {amount}", self.text)),
        }
    }

    fn joined(self, operator: i16, right: Term) -> Option<Term> {
        let (sign, binding, right_binding) = match operator {
            2 => ("+", Binding::Sum, Binding::Sum),
            MINUS => ("-", Binding::Sum, Binding::Product),
            6 => ("*", Binding::Product, Binding::Power),
            DIVIDE => ("/", Binding::Product, Binding::Power),
            10 => ("mod", Binding::Product, Binding::Power),
            12 => ("^", Binding::Power, Binding::Whole),
            14 => ("bitand", Binding::Whole, Binding::Sum),
            16 => ("bitor", Binding::Whole, Binding::Sum),
            18 => ("bitxor", Binding::Whole, Binding::Sum),
            _ => return None,
        };
        let text = match binding {
            Binding::Whole => format!("{sign}({}, {})", self.text, right.text),
            Binding::Power if self.text.starts_with('-') => format!("({}) ^ {}", self.text, right.operand()),
            Binding::Power => format!("{} ^ {}", self.operand(), right.operand()),
            _ => format!("{} {sign} {}", self.within(binding), right.within(right_binding)),
        };
        let reads_many = self.reads_many || right.reads_many;
        let point = if binding == Binding::Whole { Point::default() } else { self.point.or(&right.point) };
        Some(Term { text, binding, is_text: self.is_text, reads_many, point, ..Term::default() })
    }
}

/// Our wording with its slots filled. A slot that has nothing is left as a question mark, which no compiler takes.
pub fn filled(ours: &str, slots: &[Term]) -> String {
    phrases::fill(ours, |at, is_operand| match slots.get(at) {
        Some(term) if is_operand => term.operand(),
        Some(term) => term.text.clone(),
        None => "?".into(),
    })
}

impl Translator<'_, '_> {
    pub fn expression(&mut self, expression: &Expression) -> Term {
        let mut tokens = &expression.tokens[..];
        self.operation(&mut tokens, 0, 0).filter(|_| tokens.is_empty()).unwrap_or_else(|| {
            self.lose("expressions that could not be read", Affects::Play);
            Term::new("…")
        })
    }

    /// Takes operators that bind more tightly than `outer`. Each of Fusion's does so more than the one before it.
    fn operation(&mut self, tokens: &mut &[Token], outer: i16, depth: usize) -> Option<Term> {
        let is_short = |term: &Term| term.text.len() <= LONGEST;
        let mut left = self.operand(tokens, depth).filter(is_short)?;
        while let Some(&Token::Operator(operator)) = tokens.first()
            && operator > outer
        {
            tokens.split_off_first();
            let joined = left.joined(operator, self.operation(tokens, operator, depth + 1)?).filter(is_short)?;
            left = if operator == DIVIDE { self.divided(joined) } else { joined };
        }
        Some(left)
    }

    fn operand(&mut self, tokens: &mut &[Token], depth: usize) -> Option<Term> {
        if depth > DEEPEST {
            return None;
        }
        Some(match *tokens.split_off_first()? {
            Token::Whole(number) => Term::whole(number),
            Token::Decimal(bits) => Term::new(naming::decimal(bits)).with_point(Point::certain()),
            Token::Text(ref words) => Term::of_text(naming::text(words)),
            Token::Operator(MINUS) => match self.operand(tokens, depth + 1)? {
                Term { number: Some(number), .. } => Term::whole(-number),
                inner => Term { text: format!("-{}", inner.operand()), binding: Binding::Whole, rgb: None, ..inner },
            },
            Token::Open => {
                let [inner] = self.arguments(tokens, depth)?.try_into().ok()?;
                inner
            }
            Token::Call { kind, number, object, index } => {
                let who = (kind >= 2).then(|| self.who(object));
                let code = self.code(kind, number);
                let arguments = if has_arguments(code, who.is_some(), tokens) {
                    self.arguments(tokens, depth)?
                } else {
                    Vec::new()
                };
                let reads_many = arguments.iter().any(|argument| argument.reads_many)
                    || who.is_some_and(|who| code != Code::Object(15) && self.has_many(who));
                let own = match who {
                    Some(who) => self.of_object(code, who, index, &arguments),
                    None => self.of_system(code, object, index, &arguments),
                };
                Term { reads_many, ..own.unwrap_or_else(|| self.listed(kind, number, who, arguments)) }
            }
            Token::Operator(_) | Token::Close | Token::Comma => return None,
        })
    }

    /// Up to and with the closing bracket.
    fn arguments(&mut self, tokens: &mut &[Token], depth: usize) -> Option<Vec<Term>> {
        let mut arguments = Vec::new();
        while tokens.first() != Some(&Token::Close) {
            if !arguments.is_empty() && tokens.split_off_first()? != &Token::Comma {
                return None;
            }
            arguments.push(self.operation(tokens, 0, depth + 1)?);
        }
        tokens.split_off_first();
        Some(arguments)
    }

    pub fn has_many(&self, who: Who) -> bool {
        let subject = &self.cast[who];
        subject.object.is_none() || subject.is_placed_twice || self.is(who, Trait::Created)
    }

    fn listed(&mut self, kind: i16, number: i16, who: Option<Who>, arguments: Vec<Term>) -> Term {
        let code = self.code(kind, number);
        let text_wording = phrases::ours(TEXTS, code);
        let Some(ours) = text_wording.or(phrases::ours(NUMBERS, code)) else {
            let words = self.lose_unknown(kind, number, who, "expression", lost::expression(code));
            return Term::new(format!("<{}>", with_arguments(&words, &arguments)));
        };
        let rgb = (code == Code::System(42)).then(|| filled("rgb($0, $1, $2)", &arguments));
        let object = who.map(|who| Term::new(self.quoted(who)));
        let text = filled(&self.with_timer(ours), &Vec::from_iter(object.into_iter().chain(arguments.clone())));
        let point = Point::of_function(code, who, &arguments, &text);
        if let Some(who) = who {
            self.note_values_of(who, &text);
            match code {
                Code::Object(1 | 7..=11 | 32 | 33) => self.note(who, Trait::Placed),
                Code::Object(2) => self.note(who, Trait::Framed),
                Code::Active(81 | 82) => self.learn(Fact::ScalesOneWay),
                _ => {}
            }
        }
        Term { is_text: text_wording.is_some(), rgb, point, ..Term::new(text) }
    }

    fn of_system(&mut self, code: Code, player: u16, index: u16, arguments: &[Term]) -> Option<Term> {
        let fixed_index = || u16::try_from(arguments.first()?.number?).ok();
        Some(match code {
            Code::System(24) => self.global(false, index),
            Code::System(50) => self.global(true, index),
            Code::System(2) => self.global(false, fixed_index()?),
            Code::System(49) => self.global(true, fixed_index()?),
            Code::Storyboard(0 | 8) => match self.frames[..] {
                [only] => Term::whole(only as i32 + 1),
                _ => Term::new(self.level_index().0).plus(1),
            },
            Code::Storyboard(side @ 2..=5) if self.is_past_the_limit() => {
                let axis = if side < 4 { "X" } else { "Y" };
                let near = phrases::ours(NUMBERS, code)?;
                Term::new(format!("{near} - view offset {axis}"))
            }
            Code::Storyboard(10) => Term::whole(self.rate()),
            Code::Player(number @ (0 | 1)) => Term::new(self.tally(player, number == 1)),
            _ => return None,
        })
    }

    fn of_object(&mut self, code: Code, who: Who, index: u16, arguments: &[Term]) -> Option<Term> {
        let object = self.quoted(who);
        Some(match code {
            Code::Object(16) => self.value(who, Slot::Value, index),
            Code::Object(19) => self.value(who, Slot::Text, index),
            Code::Object(13) => self.indexed(who, Slot::Flag, arguments.first()?),
            Code::Object(30) => self.indexed(who, Slot::Value, arguments.first()?),
            Code::Object(31) => self.indexed(who, Slot::Text, arguments.first()?),
            Code::Object(14) => Term::new(format!(
                "item index({}, present animation({object}))",
                self.names_by_index(who, Slot::Animation)
            )),
            Code::Object(21) => Term::whole(self.font_size(self.words_of(who)?.font)),
            Code::Object(number @ (25 | 26)) => Term::new(self.action_point(who)[usize::from(number == 26)].clone()),
            Code::Object(34) => Term::new(format!("loop index({})", self.each_loop.as_ref()?)),
            Code::Object(44) => Term::of_text(naming::text(&self.cast[who].object?.name)),
            Code::Text(80) => {
                self.note(who, Trait::Has("paragraph"));
                Term::new(format!("paragraph({object}) + 1"))
            }
            Code::Text(82) => Term::of_text(format!("item({}, {})", self.paragraphs(who)?, arguments.first()?.text)),
            Code::Text(84) => Term::whole(self.words_of(who)?.paragraphs.len() as i32),
            Code::Counter(number @ (81 | 82)) => {
                let limit = self.limits(who)[usize::from(number == 82)].clone();
                self.note_values_of(who, &limit.text);
                limit
            }
            _ => return None,
        })
    }

    pub fn words_of(&self, who: Who) -> Option<&crate::mfa::Words> {
        if let Body::Text(words) = &self.cast[who].object?.body { Some(words) } else { None }
    }

    pub fn paragraphs(&mut self, who: Who) -> Option<String> {
        let items = Vec::from_iter(self.words_of(who)?.paragraphs.iter().map(|words| naming::text(words)));
        Some(self.own_list(&format!("{} paragraphs", self.cast[who].name), items))
    }

    /// A value, a string or a flag, by an index that may be worked out.
    pub fn indexed(&mut self, who: Who, slot: Slot, index: &Term) -> Term {
        match index.number.map(u16::try_from) {
            Some(Ok(index)) => self.value(who, slot, if slot == Slot::Flag { index % FLAGS } else { index }),
            _ => {
                let name = format!("item({}, {})", self.names_by_index(who, slot), index.text);
                if slot == Slot::Text {
                    return Term::of_text(format!("text named({}, {name})", self.quoted(who)));
                }
                let value = format!("value named({}, {name})", self.quoted(who));
                Term::new(value.as_str()).with_point(Point::if_fractional(&value))
            }
        }
    }

    /// Declares a list of them.
    pub fn names_by_index(&mut self, who: Who, slot: Slot) -> String {
        let declared = self.cast.objects(who).map(|object| match slot {
            Slot::Animation => object.animations().len(),
            _ => values_of(object, slot).len(),
        });
        let (least, plural) = match slot {
            Slot::Value | Slot::Point => (USUAL_VALUES, "values"),
            Slot::Text => (USUAL_VALUES, "strings"),
            Slot::Flag => (FLAGS.into(), "flags"),
            Slot::Animation => (0, "animations"),
        };
        let count = declared.max().unwrap_or(0).clamp(least, 300) as u16;
        (0..count).for_each(|index| self.note(who, Trait::Uses(slot, index)));
        let names = Vec::from_iter((0..count).map(|index| quote(&self.cast.slot_name(who, slot, index))));
        self.own_list(&format!("{} {plural}", self.cast[who].name), names)
    }
}

/// The file does not say. One that we do not know has them if a value follows it.
fn has_arguments(code: Code, has_object: bool, following: &[Token]) -> bool {
    match (phrases::ours(TEXTS, code).or(phrases::ours(NUMBERS, code)), following.first()) {
        (Some(ours), _) => phrases::slot_count(ours) > usize::from(has_object),
        (None, None | Some(Token::Operator(_) | Token::Close | Token::Comma)) => false,
        (None, Some(_)) => true,
    }
}

pub fn with_arguments(words: &str, arguments: &[Term]) -> String {
    let texts = Vec::from_iter(arguments.iter().map(|argument| argument.text.as_str()));
    if texts.is_empty() { words.to_owned() } else { format!("{words} ({})", texts.join(", ")) }
}
