//! Texts with slips in them, for the readers to survive.

use fastrand::Rng;

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "\"", "(", ")", "`", "|", "//", "\n", "\r", "\n+ ", "\n-- ", ",", ".", "-", " ", "\t", "\0", "“", "–", "\u{a0}", "İ", "ß",
    "я", "🙂", "\u{feff}", "99999999999", "1e999", " to ", " end ", "NEGATE: ", " OR ", "#", "\\", "((((((",
];

/// The text with a few parts cut, repeated or put in.
pub fn damaged(text: &str, seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..rng.usize(1..12) {
        let start = rng.usize(..=characters.len());
        let end = (start + rng.usize(..12)).min(characters.len());
        let (range, replacement) = match rng.u8(..3) {
            0 => (start..end, Vec::new()),
            1 => (start..start, characters[start..end].to_vec()),
            _ => (start..start, SCRAPS[rng.usize(..SCRAPS.len())].chars().collect()),
        };
        characters.splice(range, replacement);
    }
    characters.into_iter().collect()
}
