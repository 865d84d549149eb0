//! Making texts and taking them apart. Each result is built in the room that its register already has.

use super::Call;
use crate::Limit;
use fastloop_program::{TextRegister, limits};
use std::fmt::Write;
use std::ops::Range;

/// Each match costs this much beside the bytes that are searched.
const MATCH_WORK: usize = 2;
/// Looking at the letters around a capital sigma.
const SIGMA_WORK: usize = 12;
const SHORT_TEXT: usize = 128;
const MOST_PLACES: i32 = 15;

/// The byte at which the character after so many starts, or else the end.
fn after_characters(text: &str, count: usize) -> usize {
    let bytes = count.min(text.len());
    if text.as_bytes()[..bytes].is_ascii() {
        return bytes;
    }
    text.char_indices().nth(count).map_or(text.len(), |(at, _)| at)
}

#[inline]
fn characters_in(text: &str) -> i32 {
    (if text.is_ascii() { text.len() } else { text.chars().count() }) as i32
}

/// The byte at which the part is next found.
#[inline]
fn search(text: &str, part: &str, from: usize) -> Option<usize> {
    let rest = &text[from..];
    let found = match *part.as_bytes() {
        // Setting up a cleverer search would take longer than all of this one.
        [first, ..] if rest.len() <= SHORT_TEXT => {
            rest.as_bytes().windows(part.len()).position(|bytes| bytes[0] == first && bytes == part.as_bytes())
        }
        [letter] => rest.find(char::from(letter)),
        _ => rest.find(part),
    };
    found.map(|at| from + at)
}

impl Call<'_> {
    fn pay_for_reading(&mut self, text: TextRegister, bytes_per_unit: usize) -> Result<(), Limit> {
        let work = self.text(text).len() / bytes_per_unit;
        self.world.meter.charge(work)
    }

    fn write_part(&mut self, text: TextRegister, bytes: Range<usize>, to: TextRegister) -> Result<(), Limit> {
        self.world.write_text(to, |world, out| out.push_str(&world.state.registers.texts[text][bytes]))
    }

    pub(super) fn length(&mut self, text: TextRegister) -> Result<i32, Limit> {
        self.pay_for_reading(text, 64)?;
        Ok(characters_in(self.text(text)))
    }

    pub(super) fn number_in(&mut self, text: TextRegister) -> Result<f64, Limit> {
        self.pay_for_reading(text, 10)?;
        Ok(match self.text(text).trim().parse::<f64>() {
            Ok(number) if number.is_finite() => number,
            _ => 0.0,
        })
    }

    pub(super) fn find(&mut self, text: TextRegister, part: TextRegister) -> Result<i32, Limit> {
        self.pay_for_reading(part, 2)?;
        let found = search(self.text(text), self.text(part), 0);
        self.world.meter.charge(found.unwrap_or(self.text(text).len()) / 5)?;
        Ok(found.map_or(-1, |at| characters_in(&self.text(text)[..at])))
    }

    pub(super) fn find_next(&mut self, text: TextRegister, part: TextRegister, first: i32) -> Result<i32, Limit> {
        self.pay_for_reading(text, 8)?;
        self.pay_for_reading(part, 2)?;
        let whole = self.text(text);
        let start = after_characters(whole, first.max(0) as usize);
        let found = whole[start..].find(self.text(part)).map(|at| whole[..start + at].chars().count() as i32);
        Ok(found.filter(|&place| place >= first).unwrap_or(-1))
    }

    pub(super) fn find_last(&mut self, text: TextRegister, part: TextRegister) -> Result<i32, Limit> {
        self.pay_for_reading(text, 4)?;
        self.pay_for_reading(part, 2)?;
        let whole = self.text(text);
        Ok(whole.rfind(self.text(part)).map_or(-1, |at| whole[..at].chars().count() as i32))
    }

    pub(super) fn trim(&mut self, text: TextRegister, to: TextRegister) -> Result<(), Limit> {
        self.pay_for_reading(text, 6)?;
        self.world.write_text(to, |world, out| out.push_str(world.state.registers.texts[text].trim()))
    }

    pub(super) fn write_rounded(&mut self, number: f64, places: i32, to: TextRegister) -> Result<(), Limit> {
        let places = places.clamp(0, MOST_PLACES);
        let scale = 10_i64.pow(places as u32) as f64;
        // Halves go away from zero, as for `round`. So large a number has no more places to lose.
        let rounded = if (number * scale).abs() < 1e15 { (number * scale).round() / scale } else { number };
        self.world.write_text(to, |_, out| _ = write!(out, "{:.*}", places as usize, rounded + 0.0))?;
        let length = self.text(to).len();
        self.world.meter.charge(length * length / 8)
    }

    pub(super) fn write_number(&mut self, number: f64, to: TextRegister) -> Result<(), Limit> {
        // A whole is far quicker to write, and so -0 is written as 0.
        let whole = number as i32;
        self.world.write_text(to, |_, out| {
            if f64::from(whole) == number {
                out.push_str(itoa::Buffer::new().format(whole));
            } else {
                _ = write!(out, "{number}");
            }
        })?;
        self.pay_for_reading(to, 40)
    }

    pub(super) fn pad(&mut self, number: i32, digits: i32, to: TextRegister) -> Result<(), Limit> {
        const ZEROS: &str = "0000000000000000000000000000000000000000000000000000000000000000";
        let own_digits = number.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1;
        let mut zeros = (digits.max(0) as usize).saturating_sub(own_digits);
        if zeros > limits::TEXT_BYTES {
            return Err(Limit::Text);
        }
        self.world.write_text(to, |_, out| {
            if number < 0 {
                out.push('-');
            }
            while zeros > 0 {
                let some = zeros.min(ZEROS.len());
                out.push_str(&ZEROS[..some]);
                zeros -= some;
            }
            out.push_str(itoa::Buffer::new().format(number.unsigned_abs()));
        })
    }

    /// Those of `count` characters from `first` on that the text has.
    pub(super) fn middle_part(
        &mut self,
        text: TextRegister,
        first: i32,
        count: i32,
        to: TextRegister,
    ) -> Result<(), Limit> {
        let before_the_text = i64::from(first.min(0));
        let count = (i64::from(count) + before_the_text).max(0) as usize;
        let start = after_characters(self.text(text), first.max(0) as usize);
        let end = start + after_characters(&self.text(text)[start..], count);
        self.world.meter.charge(end / 8)?;
        self.write_part(text, start..end, to)
    }

    pub(super) fn right_part(&mut self, text: TextRegister, count: i32, to: TextRegister) -> Result<(), Limit> {
        let end = self.text(text).len();
        let start = match usize::try_from(count) {
            Ok(count @ 1..) => self.text(text).char_indices().nth_back(count - 1).map_or(0, |(at, _)| at),
            _ => end,
        };
        self.world.meter.charge((end - start) / 6)?;
        self.write_part(text, start..end, to)
    }

    pub(super) fn piece(
        &mut self,
        text: TextRegister,
        separator: TextRegister,
        place: i32,
        to: TextRegister,
    ) -> Result<(), Limit> {
        if place < 0 {
            return self.write_part(text, 0..0, to);
        }
        // With nothing to part it by, each character is a piece.
        if self.text(separator).is_empty() {
            return self.middle_part(text, place, 1, to);
        }
        self.pay_for_reading(separator, 2)?;
        let whole = self.text(text);
        let mut piece = 0..whole.len();
        let mut passed = 0;
        while let Some(at) = search(whole, self.text(separator), piece.start) {
            if passed == place {
                piece.end = at;
                break;
            }
            passed += 1;
            piece.start = at + self.text(separator).len();
        }
        self.world.meter.charge(piece.end / 8 + passed as usize * MATCH_WORK / 2)?;
        self.write_part(text, if passed == place { piece } else { 0..0 }, to)
    }

    pub(super) fn replace(
        &mut self,
        text: TextRegister,
        old: TextRegister,
        new: TextRegister,
        to: TextRegister,
    ) -> Result<(), Limit> {
        self.pay_for_reading(text, 4)?;
        self.pay_for_reading(old, 2)?;
        let mut matches = 0;
        self.world.write_text(to, |world, out| {
            let [text, old, new] = [text, old, new].map(|register| world.state.registers.texts[register].as_str());
            let mut copied = 0;
            if !old.is_empty() {
                while let Some(at) = search(text, old, copied) {
                    out.push_str(&text[copied..at]);
                    out.push_str(new);
                    copied = at + old.len();
                    matches += 1;
                    if out.len() > limits::TEXT_BYTES {
                        return;
                    }
                }
            }
            out.push_str(&text[copied..]);
        })?;
        self.world.meter.charge(matches * MATCH_WORK)
    }

    pub(super) fn upper(&mut self, text: TextRegister, to: TextRegister) -> Result<(), Limit> {
        self.change_case(text, to, str::make_ascii_uppercase, |text, out| {
            out.extend(text.chars().flat_map(char::to_uppercase));
        })
    }

    pub(super) fn lower(&mut self, text: TextRegister, to: TextRegister) -> Result<(), Limit> {
        self.world.meter.charge(self.text(text).matches('Σ').count() * SIGMA_WORK)?;
        self.change_case(text, to, str::make_ascii_lowercase, |text, out| {
            // This one letter's small form depends on whether it ends a word.
            if text.contains('Σ') {
                out.push_str(&text.to_lowercase());
            } else {
                out.extend(text.chars().flat_map(char::to_lowercase));
            }
        })
    }

    fn change_case(
        &mut self,
        text: TextRegister,
        to: TextRegister,
        of_ascii: fn(&mut str),
        of_any: fn(&str, &mut String),
    ) -> Result<(), Limit> {
        let is_ascii = self.text(text).is_ascii();
        self.pay_for_reading(text, if is_ascii { 32 } else { 1 })?;
        self.world.write_text(to, |world, out| {
            let text = &world.state.registers.texts[text];
            if is_ascii {
                out.push_str(text);
                of_ascii(out);
            } else {
                of_any(text, out);
            }
        })
    }
}
