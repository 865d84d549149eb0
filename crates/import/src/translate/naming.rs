//! The author's names and words, as a sheet can hold them.

use super::fractions::{COUNTER_HAS_A_POINT, HAS_A_POINT};
use crate::builder::on_one_line;
use crate::library;
use fastloop_compiler::vocabulary::built_in;
use fastloop_program::name_key;
use fastloop_syntax::quote;
use std::collections::HashMap;

const LONGEST_NAME: usize = 100;
/// The values that we give to objects ourselves.
pub const OWN_VALUES: [&str; 8] =
    ["counter", COUNTER_HAS_A_POINT, "minimum", "maximum", "paragraph", BLEND, "INI group", "INI item"];
/// Fusion's transparency, from 0 to 255. An opacity has too few steps to be read back as that.
pub const BLEND: &str = "blend coefficient";

/// Names that must differ, in more than letter case.
#[derive(Clone, Debug, Default)]
pub struct Taken {
    /// For each, the number to try next after it.
    next: HashMap<String, usize>,
}

impl Taken {
    pub fn has(&self, name: &str) -> bool {
        self.next.contains_key(&name_key(name))
    }

    /// `wanted` if it is free, and else with a number after it.
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.has(&name) {
            let next = self.next.get_mut(&name_key(wanted)).expect("it was the first to be tried");
            name = format!("{wanted} {next}");
            *next += 1;
        }
        self.next.insert(name_key(&name), 2);
        name
    }

    /// The same, but first with `place` after it in brackets.
    pub fn take_in(&mut self, wanted: &str, place: &str) -> String {
        if self.has(wanted) { self.take(&format!("{wanted} ({place})")) } else { self.take(wanted) }
    }
}

/// All quote marks become the one that a sheet keeps.
pub fn name(written: &str, if_empty: &str) -> String {
    let plain = on_one_line(written).replace(['“', '”', '„'], "\"");
    let name: String = Vec::from_iter(plain.split_whitespace()).join(" ").chars().take(LONGEST_NAME).collect();
    if name.is_empty() { if_empty.to_owned() } else { name.trim_end().to_owned() }
}

/// It must not hide a built-in name, nor one that the sheets use.
pub fn variable_name(written: &str, if_empty: &str) -> String {
    let name = name(&written.replace(['`', '"', '“', '”', '„'], "'"), if_empty);
    if name.to_lowercase().ends_with(HAS_A_POINT) {
        return name + " 2";
    }
    let is_ours = OWN_VALUES.iter().chain(&["self"]).any(|own| own.eq_ignore_ascii_case(&name));
    if is_ours || built_in(&name).is_some() || library::has_variable(&name) { format!("my {name}") } else { name }
}

/// A, B and so on to Z, and then AA.
pub fn letters(index: u16) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.to_string() } else { format!("{}{last}", letters(index / 26 - 1)) }
}

/// An expression for any text.
pub fn text(words: &str) -> String {
    let lines = Vec::from_iter(words.split('\n').map(|line| quote(&on_one_line(line.trim_end_matches('\r')))));
    lines.join(" + new line + ").replace("new line + \"\" + ", "new line + ")
}

pub fn colour(colour: u32) -> String {
    format!("#{:06x}", colour & 0xff_ffff)
}

pub fn decimal(bits: u64) -> String {
    let number = Some(f64::from_bits(bits)).filter(|number| number.is_finite()).unwrap_or(0.0);
    if number.fract() == 0.0 { format!("{number:.1}") } else { number.to_string() }
}

/// A part of a file's name. It has letters, digits and hyphens alone, so it can lead nowhere else.
pub fn file_stem(name: &str) -> String {
    let lower = name.to_lowercase();
    let words = Vec::from_iter(lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()));
    let stem: String = words.join("-").chars().take(40).collect();
    if stem.is_empty() { "unnamed".to_owned() } else { stem }
}

/// Our name for a Windows key code.
pub fn key(code: i32) -> Option<String> {
    let named = [
        (8, "Backspace"),
        (9, "Tab"),
        (13, "Enter"),
        (16, "Shift"),
        (17, "Ctrl"),
        (18, "Alt"),
        (27, "Escape"),
        (32, "Space"),
        (37, "Left"),
        (38, "Up"),
        (39, "Right"),
        (40, "Down"),
    ];
    match code {
        48..=57 | 65..=90 => Some(char::from(code as u8).to_string()),
        112..=123 => Some(format!("F{}", code - 111)),
        // Left and right Shift, Ctrl and Alt.
        160..=165 => key(16 + (code - 160) / 2),
        _ => named.iter().find(|pair| pair.0 == code).map(|pair| pair.1.to_owned()),
    }
}
