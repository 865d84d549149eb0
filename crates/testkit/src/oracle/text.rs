//! Parts of text, a character at a time.

/// The characters whose places lie from `first` on and before `end`.
pub fn part(text: &str, first: i64, end: i64) -> String {
    text.chars().zip(0..).filter(|(_, place)| (first..end).contains(place)).map(|(character, _)| character).collect()
}

pub fn length(text: &str) -> i64 {
    text.chars().count() as i64
}

pub fn find(text: &str, wanted: &str) -> Option<i64> {
    (0..=length(text)).find(|&first| part(text, first, first + length(wanted)) == wanted)
}

/// With no separator, each character is a piece.
pub fn pieces(text: &str, separator: &str) -> Vec<String> {
    if separator.is_empty() {
        return text.chars().map(String::from).collect();
    }
    let mut pieces = Vec::new();
    let mut rest = text.to_owned();
    while let Some(place) = find(&rest, separator) {
        pieces.push(part(&rest, 0, place));
        rest = part(&rest, place + length(separator), i64::MAX);
    }
    pieces.push(rest);
    pieces
}

pub fn replaced(text: &str, old: &str, new: &str) -> String {
    if old.is_empty() { text.to_owned() } else { pieces(text, old).join(new) }
}

pub fn padded(number: i32, least_digits: i32) -> String {
    let own = i64::from(number).abs().to_string();
    let digits = "0".repeat((i64::from(least_digits) - length(&own)).max(0) as usize) + &own;
    if number < 0 { format!("-{digits}") } else { digits }
}

/// In its shortest exact form, with no final `.0` and no sign on a zero.
pub fn of_number(number: f64) -> String {
    if number == 0.0 { "0".to_owned() } else { number.to_string() }
}

/// 0 if it is no number.
pub fn as_number(text: &str) -> f64 {
    match text.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => number,
        _ => 0.0,
    }
}

pub fn find_from(text: &str, wanted: &str, places: impl IntoIterator<Item = i64>) -> i32 {
    let is_at = |&first: &i64| part(text, first, first + length(wanted)) == wanted;
    places.into_iter().find(is_at).unwrap_or(-1) as i32
}

/// Of its 32 bits, with no zeros in front.
pub fn in_base(number: i32, base: u32) -> String {
    let rests = std::iter::successors(Some(number as u32), |rest| Some(rest / base).filter(|&rest| rest > 0));
    let digits: Vec<_> = rests.map(|rest| b"0123456789ABCDEF"[(rest % base) as usize] as char).collect();
    digits.into_iter().rev().collect()
}

/// For a number that is not huge.
pub fn rounded(number: f64, places: i32) -> String {
    let places = places.clamp(0, 15);
    let units = (number * 10_i64.pow(places as u32) as f64).round() as i64;
    let digits = format!("{:01$}", units.abs(), places as usize + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places as usize);
    format!("{}{whole}{}{fraction}", if units < 0 { "-" } else { "" }, if places > 0 { "." } else { "" })
}
