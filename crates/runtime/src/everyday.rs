//! The functions for parts of text, random ranges and ignoring a player.

use crate::arithmetic::random_below;
use crate::natives::{Call, Native};
use crate::{Limit, World};
use fastloop_program::{Controls, limits};
use std::fmt::Write;
use std::ops::Range;

pub(crate) fn named(name: &str) -> Option<Native> {
    Some(match name {
        "random range" => |call| {
            let (low, high) = (call.whole(0).min(call.whole(1)), call.whole(0).max(call.whole(1)));
            let random = &mut call.world.state.random;
            let number = match i32::try_from(i64::from(high) - i64::from(low) + 1) {
                Ok(count) => low + random_below(random, count),
                // At least half of all whole numbers are in so wide a range.
                Err(_) => {
                    std::iter::repeat_with(|| random_below(random, 1 << 16) << 16 | random_below(random, 1 << 16))
                        .find(|number| (low..=high).contains(number))
                        .unwrap_or(low)
                }
            };
            call.give(number)
        },

        "left part" => |call| give_part(call, characters(call.text(0), 0, call.whole(1).into())),
        "right part" => |call| {
            let count = i64::from(call.whole(1));
            give_part(call, characters(call.text(0), call.text(0).chars().count() as i64 - count, count))
        },
        "middle part" => |call| give_part(call, characters(call.text(0), call.whole(1).into(), call.whole(2).into())),
        "piece" => |call| {
            let (text, wanted) = (call.text(0), usize::try_from(call.whole(2)).unwrap_or(usize::MAX));
            // With nothing to part it by, each character is a piece.
            let piece =
                text.split(call.text(1)).filter(|piece| !(piece.is_empty() && call.text(1).is_empty())).nth(wanted);
            let start = piece.map_or(0, |piece| piece.as_ptr().addr() - text.as_ptr().addr());
            give_part(call, start..start + piece.map_or(0, str::len))
        },
        "find" => |call| {
            call.world.charge(2 + (call.text(0).len() + call.text(1).len()) / 16)?;
            let text = call.text(0);
            call.give(text.find(call.text(1)).map_or(-1, |at| text[..at].chars().count() as i32))
        },
        "replace" => |call| {
            let (text, old, new) = (call.text(0), call.text(1), call.text(2));
            let count = if old.is_empty() { 0 } else { text.matches(old).count() };
            if count.saturating_mul(new.len()) > limits::TEXT_BYTES {
                return Err(Limit::Text);
            }
            give_new(call, text.replacen(old, new, count))
        },
        "upper" => |call| give_new(call, call.text(0).to_uppercase()),
        "lower" => |call| give_new(call, call.text(0).to_lowercase()),
        "pad" => |call| {
            let (number, digits) = (call.whole(0), call.whole(1).max(0) as usize);
            let own_digits = number.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1;
            call.give_text(digits.max(own_digits) + 1, |_, text| {
                text.extend((number < 0).then_some('-'));
                text.extend(std::iter::repeat_n('0', digits.saturating_sub(own_digits)));
                _ = write!(text, "{}", number.unsigned_abs());
            })
        },

        "ignore control" => |call| {
            let players = call.constant(0) as i32;
            call.world.change_ignored(|ignored| ignored | players);
            // What was held is neither released nor pressed.
            let world = &mut *call.world;
            (world.state.input.held, world.state.held_before) =
                (world.heeded(world.state.input.held), world.heeded(world.state.held_before));
            world.charge(8)
        },
        "restore control" => |call| {
            let players = call.constant(0) as i32;
            call.world.change_ignored(|ignored| ignored & !players);
            Ok(())
        },
        _ => return None,
    })
}

/// The bytes of those of `count` characters from `first` on that the text has.
fn characters(text: &str, first: i64, count: i64) -> Range<usize> {
    let byte = |place: i64| {
        text.char_indices().nth(place.clamp(0, i32::MAX.into()) as usize).map_or(text.len(), |found| found.0)
    };
    byte(first)..byte(first + count.max(0))
}

/// Gives those bytes of the first operand.
fn give_part(call: &mut Call<'_>, bytes: Range<usize>) -> Result<(), Limit> {
    call.world.charge(2 + call.text(0).len() / 8)?;
    let from = call.constant(0) as usize;
    call.give_text(bytes.len(), |world, text| text.push_str(&world.texts[from][bytes]))
}

fn give_new(call: &mut Call<'_>, new: String) -> Result<(), Limit> {
    call.world.charge(8 + call.text(0).len() / 4)?;
    call.give_text(new.len(), |_, text| text.push_str(&new))
}

impl World {
    fn change_ignored(&mut self, change: impl Fn(i32) -> i32) {
        if let Some(at) = self.program().ignored_register {
            self.wholes[at as usize] = change(self.wholes[at as usize]);
        }
    }

    /// Without the controls of the players who are ignored. Player 1 is the lowest bit.
    #[inline]
    pub(crate) fn heeded(&self, held: Controls) -> Controls {
        match self.program().ignored_register.map_or(0, |at| self.wholes[at as usize]) {
            0 => held,
            ignored => held
                .iter()
                .filter(|control| control.player().is_none_or(|player| ignored >> (player - 1) & 1 == 0))
                .collect(),
        }
    }
}
