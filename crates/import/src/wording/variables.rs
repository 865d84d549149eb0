//! The many ways to name a value, a property or a global.

use super::reader::{Reader, Subject};
use crate::tokens::{Kind, Token, last_bracket, written};
use crate::uses::MOVEMENT_SPEED;
use fastloop_compiler::vocabulary::built_in;
use fastloop_program::name_key;
use fastloop_syntax::{SlotKind, quote, spell_name};
use regex::Regex;
use std::sync::LazyLock;

const LONGEST_IN_TOKENS: usize = 16;

/// Their spellings, in lower case, and ours. `$1` is a letter or a number.
const PROPERTIES: [(&str, &str); 18] = [
    (r"(?:(?:alterable|alt\.?) ?(?:value|val\.?|variable)? ?|value |val |av ?)([a-z])", "value $1"),
    (r"(?:(?:alterable|alt\.?) ?string ?|string )([a-z])", "string $1"),
    (r"(?:internal )?flag ?#?([0-9]{1,3})", "flag$1"),
    (r"([xy])(?:[ -]?(?:position|pos|coordinate|coord))?", "$1 position"),
    (r"x ?left|left edge", "left edge"),
    (r"x ?right|right edge", "right edge"),
    (r"y ?top|top edge", "top edge"),
    (r"y ?bottom|bottom edge", "bottom edge"),
    (r"o?width", "width"),
    (r"o?height", "height"),
    (r"nobjects|number|number of objects", "count"),
    (r"(?:current )?value|counter(?: value)?", "counter"),
    (r"fixed(?: value)?", "id"),
    (r"alterable string|string\$", "text"),
    (r"([xy]) ?scale", "$1 scale"),
    (r"dir|direction", "direction"),
    (r"angle", "angle"),
    (r"(?:current(?: animation)?|anim(?:ation)?) ?frame|image", "animation frame"),
];
const GLOBALS: [(&str, &str); 12] = [
    (r"(?:global(?: value| val| variable)?|gv) ([a-z])", "global $1"),
    (r"global string ([a-z])", "global string $1"),
    (r"(?:frame|level|playfield) ?width", "level width"),
    (r"(?:frame|level|playfield) ?height", "level height"),
    (r"([xy]) ?mouse", "mouse $1"),
    (r"mouse ?([xy])", "mouse $1"),
    (r"x left frame", "view X"),
    (r"y top frame", "view Y"),
    (r"x right frame", "(view X + screen width)"),
    (r"y bottom frame", "(view Y + screen height)"),
    (r"newline\$", "new line"),
    (r"timer", "timer"),
];
/// What Fusion's own movements read. Here they are values like any other.
const MOVEMENT_SETTINGS: [&str; 6] = ["speed", "maximum speed", "max speed", "acceleration", "deceleration", "gravity"];
/// Settings of Fusion's that would pass for values, and do nothing as such.
static UNSUPPORTED: LazyLock<Regex> = LazyLock::new(|| {
    whole(
        r".*(?:transparency|coefficient|volume|frequency|effect|animation|movement|frame ?rate|action point|channel).*|anim ?number|[xy] ?action|position|font.*|m(?:in|ax)imum value",
    )
});
static SCORE_OR_LIVES: LazyLock<Regex> = LazyLock::new(|| whole(r"(?:number of )?(score|lives)"));
static PLAYER: LazyLock<Regex> = LazyLock::new(|| whole(r"player ?([1-4])"));

fn whole(pattern: &str) -> Regex {
    Regex::new(&format!("^(?:{pattern})$")).expect("the pattern is valid")
}

struct Spellings {
    any: Regex,
    each: Vec<(Regex, &'static str)>,
}

impl Spellings {
    fn new(table: &[(&str, &'static str)]) -> Spellings {
        let any = whole(&table.iter().map(|pair| pair.0).collect::<Vec<_>>().join("|"));
        Spellings { any, each: table.iter().map(|&(theirs, ours)| (whole(theirs), ours)).collect() }
    }

    fn ours(&self, name: &str) -> Option<String> {
        let name = name.to_lowercase();
        if !self.any.is_match(&name) {
            return None;
        }
        let (theirs, ours) = self.each.iter().find(|(theirs, _)| theirs.is_match(&name))?;
        let part = theirs.captures(&name)?.get(1).map_or(String::new(), |part| part.as_str().to_uppercase());
        Some(ours.replace("$1", &part))
    }
}

static PROPERTY: LazyLock<Spellings> = LazyLock::new(|| Spellings::new(&PROPERTIES));
static GLOBAL: LazyLock<Spellings> = LazyLock::new(|| Spellings::new(&GLOBALS));

/// Whether those words, before `of`, name something that objects have.
pub fn is_a_property(words: &str) -> bool {
    let common = "position pos speed number one each all end start beginning out top bottom left right side edge center centre scale";
    let lower = words.to_lowercase();
    PROPERTY.ours(words).is_some()
        || UNSUPPORTED.is_match(&lower)
        || lower.split(' ').any(|word| common.split(' ').any(|it| it == word))
}

pub fn is_a_player(name: &str) -> bool {
    PLAYER.is_match(&name.to_lowercase())
}

/// The global for a player's score or lives.
fn players_global(name: &str, player: &str) -> Option<String> {
    let (name, player) = (name.to_lowercase(), player.to_lowercase());
    let (what, number) = (&SCORE_OR_LIVES.captures(&name)?[1], &PLAYER.captures(&player)?[1]);
    Some(if number == "1" { what.to_owned() } else { format!("player{number} {what}") })
}

impl Reader<'_> {
    pub fn target(&mut self, tokens: &[Token]) -> Option<String> {
        self.variable(tokens, true)
    }

    pub fn variable(&mut self, tokens: &[Token], is_target: bool) -> Option<String> {
        self.spend(tokens.len() * 8)?;
        let tokens = match tokens {
            [the, rest @ ..] if the.is("the") => rest,
            _ => tokens,
        };
        if tokens.is_empty() || tokens.len() > LONGEST_IN_TOKENS {
            return None;
        }
        let (name, names) = (written(tokens), &self.known.names);
        let is_known = names.global(&name).is_some() || names.is_a_value(&name) || names.object(&name).is_some();
        let is_whole = is_known || [&PROPERTY, &GLOBAL].iter().any(|table| table.ours(&name).is_some());
        if !is_whole
            && !SCORE_OR_LIVES.is_match(&name.to_lowercase())
            && let Some((value, object)) = self.value_and_object(tokens)
        {
            return self.of_object(&value, &object, is_target);
        }
        self.bare(tokens, is_target)
    }

    /// For the forms that name both.
    fn value_and_object(&mut self, tokens: &[Token]) -> Option<(String, String)> {
        if let Some((value, object)) = last_bracket(tokens).filter(|(value, _)| !value.is_empty())
            && let Some(found) = self.pair(value, object)
        {
            return Some(found);
        }
        let is_sure_value = |tokens: &[Token]| match tokens {
            [name] if name.kind == Kind::SingleQuoted => true,
            _ => PROPERTY.ours(&written(tokens)).is_some_and(|ours| {
                ours.starts_with("value ")
                    || ours.starts_with("flag")
                    || ours.ends_with(" position") && tokens.len() > 1
            }),
        };
        let is_sure_object = |reader: &Self, tokens: &[Token]| {
            let is_marked =
                matches!(tokens, [name] if name.kind == Kind::Quoted) || matches!(last_bracket(tokens), Some(([], _)));
            is_marked || reader.known_object(tokens).is_some()
        };
        let splits = || (1..tokens.len()).map(|at| tokens.split_at(at));
        let joined = splits().rev().find_map(|(before, after)| match after {
            [word, object @ ..] if word.is_any("of in") && (word.is("of") || is_sure_object(self, object)) => {
                self.pair(before, object)
            }
            [mark, s, value @ ..] if mark.is("'") && s.is("s") => self.pair(value, before),
            [mark, value @ ..] if mark.is(":") || mark.is(".") && !before[0].is_any("alt group") => {
                self.pair(value, before)
            }
            _ => None,
        });
        if joined.is_some() {
            return joined;
        }
        // With nothing between them, one of the two must be sure. The longest object and value are tried first.
        for (object, value) in splits().rev() {
            if is_sure_object(self, object)
                && let Some(found) = self.pair(value, object)
            {
                return Some(found);
            }
        }
        for (object, value) in splits() {
            if is_sure_value(value)
                && let Some(found) = self.pair(value, object)
            {
                return Some(found);
            }
        }
        for (value, object) in splits() {
            if is_sure_object(self, object)
                && let Some(found) = self.pair(value, object)
            {
                return Some(found);
            }
        }
        splits().rev().filter(|(value, _)| is_sure_value(value)).find_map(|(value, object)| self.pair(value, object))
    }

    fn pair(&mut self, value: &[Token], object: &[Token]) -> Option<(String, String)> {
        let is_bare_x = matches!(value, [x] if x.is("x"))
            && object.first().is_some_and(|first| first.spaced && first.kind == Kind::Word);
        // `X Lamp` may be a negation, but not `X of Lamp` or `X(Lamp)`.
        let follows_directly = std::ptr::eq(value.as_ptr_range().end, object.as_ptr());
        if self.wary_of_x && is_bare_x && follows_directly {
            return None;
        }
        Some((self.value_name(value)?, self.object(object)?))
    }

    fn value_name(&self, tokens: &[Token]) -> Option<String> {
        let tokens = match tokens {
            [kind, value, name] if kind.is_any("alterable alt") && value.is("value") && name.is_quoted() => {
                &tokens[2..]
            }
            // As in `alterable value health`, but not `alterable value A`.
            [kind, value, name @ ..]
                if kind.is_any("alterable alt")
                    && value.is("value")
                    && name.first().is_some_and(|it| it.text.len() > 2) =>
            {
                name
            }
            _ => tokens,
        };
        let name = written(tokens);
        let is_sure = matches!(tokens, [name] if name.is_quoted())
            || PROPERTY.ours(&name).is_some()
            || self.known.names.is_a_value(&name)
            || SCORE_OR_LIVES.is_match(&name.to_lowercase());
        let is_fit = name.contains(char::is_alphabetic)
            && !name.contains('`')
            && (!UNSUPPORTED.is_match(&name.to_lowercase()) || PROPERTY.ours(&name).is_some());
        ((is_sure || self.is_bare_name(tokens)) && is_fit).then(|| name.trim().to_owned())
    }

    fn of_object(&mut self, value: &str, object: &str, is_target: bool) -> Option<String> {
        if let Some(global) = players_global(value, object) {
            return Some(global);
        }
        if is_target {
            self.acts_on(object);
        }
        if value.eq_ignore_ascii_case("speed") && self.known.movers.contains(&name_key(object)) {
            return Some(format!("{MOVEMENT_SPEED}({})", quote(object)));
        }
        let declared = self.known.names.value(object, value);
        let name = declared.map(str::to_owned).or_else(|| PROPERTY.ours(value)).unwrap_or_else(|| value.to_owned());
        let (lower, object) = (name.to_lowercase(), quote(object));
        let first_slot = built_in(&name).and_then(|phrase| phrase.pattern().slots.first()).map(|slot| slot.kind);
        let is_own = self.is_own(&lower) || is_target && value.eq_ignore_ascii_case("id");
        Some(match lower.as_str() {
            // Backticks tell `uses` that it must be declared, though a built-in has that name.
            _ if declared.is_some() && built_in(&name).is_some() => format!("`{name}`({object})"),
            _ if declared.is_some() => format!("{}({object})", spell_name(&name)),
            "animation frame" if is_target => return None,
            "animation frame" => format!("(animation frame({object}) - 1)"),
            _ if is_own || first_slot.is_some_and(|kind| kind != SlotKind::Object) => format!("`{value}`({object})"),
            "direction" => format!("((32 - round(direction({object}) / 11.25)) mod 32)"),
            "angle" => format!("((360 - angle({object})) mod 360)"),
            _ => format!("{}({object})", spell_name(&name)),
        })
    }

    /// A name with no object beside it.
    fn bare(&mut self, tokens: &[Token], is_target: bool) -> Option<String> {
        let (known, name) = (self.known, written(tokens));
        let (names, subject) = (&known.names, self.subject_name().map(str::to_owned));
        let is_named = matches!(self.subject, Subject::Named(_) | Subject::Player(_));
        let subjects =
            |reader: &mut Self| reader.of_object(&reader.value_name(tokens)?, subject.as_deref()?, is_target);
        let is_subjects = subject.as_ref().is_some_and(|subject| names.has_value(subject, &name));
        let is_counter = names.has_value(&name, "counter");

        if is_subjects && (is_named || !is_counter)
            || is_named
                && (is_target || self.counters_first)
                && GLOBAL.ours(&name).is_none_or(|ours| ours == "timer")
                && !is_counter
                && names.global(&name).is_none()
        {
            let is_movers = name.eq_ignore_ascii_case("speed")
                && subject.as_ref().is_some_and(|it| known.movers.contains(&name_key(it)));
            if is_target && !is_movers && MOVEMENT_SETTINGS.contains(&name.to_lowercase().as_str()) {
                let message = format!("`{name}` is imported as a plain value");
                self.guess(
                    "",
                    message,
                    "It moves nothing unless an event reads it. For one of Fusion's movements, see sheets/fusion.",
                );
            }
            return subjects(self);
        }
        if let Some(global) = names.global(&name).map(spell_name).or_else(|| GLOBAL.ours(&name)) {
            return Some(global);
        }
        if is_counter {
            return self.of_object("counter", names.object(&name)?, is_target);
        }
        if PROPERTY.ours(&name).is_some() && (is_named || !name.eq_ignore_ascii_case("counter")) {
            return subjects(self);
        }
        let player = if let Subject::Player(player) = &self.subject { player } else { "player 1" };
        if let Some(global) =
            players_global(&name, player).filter(|_| names.object(&name).is_none() && !names.is_a_value(&name))
        {
            return Some(global);
        }
        if built_in(&name).is_some_and(|phrase| phrase.pattern().slots.is_empty()) && !is_target {
            if name.eq_ignore_ascii_case("frame") {
                let message = "`frame` counts ticks here, but in Fusion it is the number of the level".into();
                self.guess("", message, "To tell levels apart, compare `level name`.");
            }
            return Some(name);
        }
        self.guessed(self.value_name(tokens)?, subject, is_target)
    }

    /// A name that nothing in the text explains.
    fn guessed(&mut self, name: String, subject: Option<String>, is_target: bool) -> Option<String> {
        let (known, help) = (self.known, "If something else was meant, change it wherever it stands.");
        let lower = name.to_lowercase();
        let is_object =
            known.names.object(&name).is_some() || lower.starts_with("counter") || lower.ends_with(" counter");
        if self.subject == Subject::System && is_target && !is_object {
            return Some(spell_name(&name));
        }
        let is_global = known.guessed.global(&name).is_some();
        let owner = subject.filter(|_| is_target && !is_global).or(known.names.only_owner(&name).map(str::to_owned));
        if let Some(owner) = owner.filter(|_| !is_object) {
            self.guess(&name, format!("`{name}` names no object, so it is taken to be a value of \"{owner}\""), help);
            return self.of_object(&name, &owner, is_target);
        }
        if is_object || self.counters_first && !is_global {
            self.guess(&name, format!("`{name}` is taken to be a counter object"), help);
            return self.of_object("counter", known.names.object(&name).unwrap_or(&name), is_target);
        }
        if known.names.is_a_value(&name) {
            return None;
        }
        self.guess(&name, format!("`{name}` is taken to be a global"), help);
        Some(spell_name(&name))
    }
}
