//! The parts of a wording that vary, each read into our spelling.

use super::expression::Start;
use super::reader::Reader;
use crate::tokens::{Kind, Token, unbracketed, written};
use fastloop_program::Control;
use fastloop_syntax::quote;

/// Fusion has 32 directions, counted against the clock from the right.
const DEGREES_A_DIRECTION: f64 = 11.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Object,
    /// An object that later actions are about too.
    Actor,
    /// The same, or nothing where the line or the one above has named it.
    Subject,
    /// The same, but a name must be a known one or in quotes, as any words can follow `Start`.
    Mover,
    /// An object or `backdrop`.
    Thing,
    Number,
    Literal,
    /// A number with its sign in front, or nothing for 0.
    Offset,
    /// A number or text.
    Value,
    /// The same, on the left of a comparison.
    Compared,
    Target,
    /// A target that is surely a value.
    Flag,
    Comparison,
    /// Of a group, a level or an animation.
    Name,
    Loop,
    /// A loop's name, which may be worked out.
    Loops,
    File,
    Time,
    Key,
    Player,
    Way,
    Fire,
    Button,
    Side,
    /// Several of them.
    Sides,
    /// A direction by its name.
    Compass,
    Direction,
    Angle,
    Speed,
}

impl Slot {
    pub fn named(name: &str) -> Slot {
        match name {
            "object" => Slot::Object,
            "actor" => Slot::Actor,
            "subject" => Slot::Subject,
            "mover" => Slot::Mover,
            "thing" => Slot::Thing,
            "number" => Slot::Number,
            "literal" => Slot::Literal,
            "offset" => Slot::Offset,
            "value" => Slot::Value,
            "compared" => Slot::Compared,
            "target" => Slot::Target,
            "flag" => Slot::Flag,
            "comparison" => Slot::Comparison,
            "name" => Slot::Name,
            "loop" => Slot::Loop,
            "loops" => Slot::Loops,
            "file" => Slot::File,
            "time" => Slot::Time,
            "key" => Slot::Key,
            "player" => Slot::Player,
            "way" => Slot::Way,
            "fire" => Slot::Fire,
            "button" => Slot::Button,
            "side" => Slot::Side,
            "sides" => Slot::Sides,
            "compass" => Slot::Compass,
            "direction" => Slot::Direction,
            "angle" => Slot::Angle,
            "speed" => Slot::Speed,
            other => panic!("no slot is called {other}"),
        }
    }

    /// In tokens.
    pub fn longest(self) -> usize {
        use Slot::*;
        match self {
            Number | Offset | Value | Compared | Loops | Direction | Angle | Speed | Time => usize::MAX,
            Target | Flag | Sides => 16,
            Object | Actor | Subject | Mover | Thing | Name | Loop | File => 10,
            Comparison => 6,
            Literal | Key | Player | Way | Fire | Button | Side | Compass => 3,
        }
    }

    /// A quick test, which spares reading each half of a sentence as a side of a comparison.
    pub fn could_be(self, tokens: &[Token]) -> bool {
        match self {
            _ if tokens.is_empty() => matches!(self, Slot::Subject | Slot::Mover),
            Slot::Comparison => comparison(tokens).is_some(),
            _ => true,
        }
    }

    pub fn read(self, tokens: &[Token], reader: &mut Reader<'_>) -> Option<String> {
        if tokens.is_empty() {
            debug_assert!(matches!(self, Slot::Subject | Slot::Mover), "no other slot can be empty");
            return reader.subject().map(|name| quote(&name));
        }
        let words = || written(unbracketed(tokens)).to_lowercase();
        match self {
            Slot::Object => reader.object(tokens).map(|name| quote(&name)),
            Slot::Mover if !tokens[0].is_quoted() && reader.known_object(tokens).is_none() => None,
            Slot::Actor | Slot::Subject | Slot::Mover => {
                let name = reader.object(tokens)?;
                reader.acts_on(&name);
                Some(quote(&name))
            }
            Slot::Thing => scenery(&words()).map(str::to_owned).or_else(|| Slot::Object.read(tokens, reader)),
            Slot::Number => reader.expression(tokens)?.unless_text(),
            Slot::Literal => {
                let literal = reader.expression(tokens)?;
                (literal.start != Start::Other).then_some(literal.text)
            }
            Slot::Offset => Slot::Number.read(tokens, reader).map(|number| match number.parse::<i32>() {
                Ok(0) => String::new(),
                Ok(number @ ..0) => format!(" - {}", number.unsigned_abs()),
                _ => format!(" + {number}"),
            }),
            Slot::Value => Some(reader.expression(tokens)?.text),
            Slot::Compared => {
                reader.counters_first = true;
                let value = match tokens {
                    [name] if name.is_quoted() => reader.variable(tokens, false),
                    _ => None,
                };
                let value = value.or_else(|| Slot::Value.read(tokens, reader));
                reader.counters_first = false;
                value
            }
            Slot::Target => reader.target(tokens),
            Slot::Flag => {
                let guesses = reader.guesses.len();
                reader.target(tokens).filter(|flag| reader.guesses.len() == guesses && !flag.starts_with("counter("))
            }
            Slot::Comparison => comparison(tokens).map(str::to_owned),
            Slot::Name | Slot::Loop => reader.label(tokens).map(|name| quote(&name)),
            Slot::Loops => Slot::Loop.read(tokens, reader).or_else(|| {
                let name = reader.expression(unbracketed(tokens))?;
                (name.start == Start::Text).then_some(name.text)
            }),
            Slot::File => {
                let name = reader.label(tokens)?;
                Some(quote(&if name.contains('.') { name } else { name + ".wav" }))
            }
            Slot::Time => milliseconds(tokens, reader),
            Slot::Key => key(&words()).map(quote),
            Slot::Player => {
                let number = words().strip_prefix("player")?.trim().parse::<u8>().ok()?;
                (1..=Control::PLAYERS).contains(&number).then(|| number.to_string())
            }
            Slot::Way => one_of(&words().replace("top", "up").replace("bottom", "down"), "up down left right"),
            Slot::Side => one_of(&words(), "top bottom left right"),
            Slot::Sides => {
                let named = tokens.iter().filter(|token| !token.is_any("the , or and & /"));
                let sides = named.map(|side| one_of(&side.text.to_lowercase(), "top bottom left right"));
                Some(quote(&sides.collect::<Option<Vec<_>>>().filter(|sides| sides.len() > 1)?.join(" ")))
            }
            Slot::Compass => compass(&words()),
            Slot::Button => one_of(&words(), "left right").map(|side| side + " mouse"),
            Slot::Fire => {
                let words = words().replace("button", "").replace(' ', "");
                one_of(words.strip_prefix("fire")?, "1 2 3 4").map(|number| format!("fire {number}"))
            }
            Slot::Direction => direction(tokens, &words(), reader),
            Slot::Angle if reader.is_own("angle") => None,
            Slot::Angle => {
                let angle = Slot::Number.read(tokens, reader)?;
                reader.guess(
                    "angle",
                    "Fusion's angles turn against the clock, so they are converted".into(),
                    "Ours turn clockwise.",
                );
                Some(format!("360 - {}", bracketed(&angle)))
            }
            Slot::Speed => {
                let speed = Slot::Number.read(tokens, reader)?;
                reader.guess(
                    "speed",
                    "Fusion's speeds are in eighths of a pixel, so they are converted".into(),
                    "Ours are pixels a frame.",
                );
                Some(
                    speed
                        .parse::<f64>()
                        .map_or_else(|_| format!("{} / 8.0", bracketed(&speed)), |speed| (speed / 8.0).to_string()),
                )
            }
        }
    }
}

fn one_of(word: &str, choices: &str) -> Option<String> {
    choices.split(' ').find(|&choice| choice == word).map(str::to_owned)
}

fn bracketed(expression: &str) -> String {
    if expression.parse::<u32>().is_ok() { expression.to_owned() } else { format!("({expression})") }
}

fn scenery(words: &str) -> Option<&'static str> {
    let kind = ["a ", "an ", "the ", "any "].iter().find_map(|article| words.strip_prefix(article)).unwrap_or(words);
    let kind = kind.trim_end_matches(" object").trim_end_matches(" obstacle").trim_end_matches('s');
    ["backdrop", "back drop", "background"].contains(&kind).then_some("backdrop")
}

fn comparison(tokens: &[Token]) -> Option<&'static str> {
    if tokens.iter().any(Token::is_quoted)
        || !tokens[0]
            .is_any("is = == <> != < > <= >= => equal equals different not does doesn greater more higher less lower")
    {
        return None;
    }
    let words: Vec<_> = tokens
        .iter()
        .filter(|token| !token.is_any("is than to from or then"))
        .map(|token| token.text.to_lowercase())
        .collect();
    let has = |word| tokens.iter().any(|token| token.is(word));
    let sign = match words.concat().replace("equals", "equal").as_str() {
        "=" | "==" | "equal" => "=",
        "<>" | "!=" | "different" | "notequal" | "doesnotequal" | "doesn'tequal" => "<>",
        ">" | "greater" | "more" | "higher" | "bigger" | "larger" => ">",
        "<" | "less" | "lower" | "smaller" => "<",
        ">=" | "=>" | "greaterequal" | "moreequal" | "higherequal" | "equalgreater" | "atleast" => ">=",
        "<=" | "=<" | "lessequal" | "lowerequal" | "smallerequal" | "equalless" | "equallower" | "atmost" => "<=",
        _ => return None,
    };
    if has("or") && !matches!(sign, "<=" | ">=") { None } else { Some(sign) }
}

fn milliseconds(tokens: &[Token], reader: &mut Reader<'_>) -> Option<String> {
    let (unit, amount) = tokens.split_last()?;
    let units =
        [("ms millisecond milliseconds", 1.0), ("s sec secs second seconds", 1000.0), ("minute minutes", 60_000.0)];
    let (_, factor) = units.into_iter().find(|(spellings, _)| unit.is_any(spellings))?;
    match amount {
        [number] if number.kind == Kind::Number => {
            Some((number.text.parse::<f64>().ok()? * factor).round().to_string())
        }
        _ if factor == 1.0 => Some(reader.expression(amount)?.text),
        _ => None,
    }
}

fn key(words: &str) -> Option<&'static str> {
    let name: String = words.split(' ').filter(|word| !["arrow", "cursor", "key", "bar"].contains(word)).collect();
    let name = match name.as_str() {
        "spacebar" => "space",
        "control" => "ctrl",
        "return" => "enter",
        "esc" => "escape",
        other => other.trim_end_matches("arrow"),
    };
    Control::key(name)?.key_name()
}

fn compass(words: &str) -> Option<String> {
    let way = words.trim_start_matches("the ").trim_end_matches('s').trim_end_matches("ward");
    let ways = ["right east", "down bottom south", "left west", "up top north"];
    ways.iter().position(|spellings| one_of(way, spellings).is_some()).map(|quarters| (quarters * 90).to_string())
}

fn direction(tokens: &[Token], words: &str, reader: &mut Reader<'_>) -> Option<String> {
    if let Some(degrees) = compass(words) {
        return Some(degrees);
    }
    if reader.is_own("direction") {
        return None;
    }
    let number = Slot::Number.read(tokens, reader)?;
    // Another object's direction need not be converted there and back.
    let copied = number.strip_prefix("((32 - round(").and_then(|rest| rest.strip_suffix(" / 11.25)) mod 32)"));
    if let Some(direction) = copied.filter(|direction| !direction.contains(" / 11.25")) {
        return Some(direction.to_owned());
    }
    reader.guess(
        "direction",
        "Fusion's 32 directions are converted to degrees".into(),
        "Here 0 is right, 90 down, 180 left and 270 up.",
    );
    match number.parse::<u32>() {
        Ok(number @ 0..32) => Some((f64::from((32 - number) % 32) * DEGREES_A_DIRECTION).to_string()),
        Ok(_) => None,
        Err(_) => Some(format!("(32 - ({number}) mod 32) mod 32 * {DEGREES_A_DIRECTION}")),
    }
}
