//! Names that may be one name written in two ways. They are reported, and never merged.

use crate::uses::Use;
use fastloop_program::name_key;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Span};

/// Each name is compared with every other, so only so many are.
const MOST_NAMES: usize = 400;
const LONGEST_NAME: usize = 60;
const SYNONYMS: [&str; 6] =
    ["floor ground", "ceiling roof head", "detector sensor", "speed spd velocity vel", "current cur", "strength str"];

/// `names` are in the order of their first use. Those with no place are the game's own.
pub fn report(names: &[(Use, Option<Span>)], reports: &mut Vec<Diagnostic>) {
    let names = &names[..names.len().min(MOST_NAMES)];
    for (at, (later, place)) in names.iter().enumerate() {
        let Some(place) = place else { continue };
        let earlier = names[..at].iter().map(|(earlier, _)| earlier);
        if let Some(earlier) =
            earlier.filter(|earlier| are_rivals(earlier, later)).find(|earlier| are_alike(earlier.name(), later.name()))
        {
            let [later, earlier] = [later, earlier].map(|used| match used {
                Use::Value { name, .. } | Use::Global { name, .. } => format!("`{name}`"),
                _ => format!("\"{}\"", used.name()),
            });
            let help = format!(
                "They are kept apart. If they are one, write {earlier} throughout and remove the other's declaration."
            );
            reports.push(
                Diagnostic::warning(
                    DiagnosticCode::ImportLookalike,
                    *place,
                    format!("{later} may be another name for {earlier}"),
                )
                .help(help),
            );
        }
    }
}

fn are_rivals(a: &Use, b: &Use) -> bool {
    match (a, b) {
        (Use::Value { object: a, .. }, Use::Value { object: b, .. }) => name_key(a) == name_key(b),
        _ => std::mem::discriminant(a) == std::mem::discriminant(b),
    }
}

fn are_alike(a: &str, b: &str) -> bool {
    if a.len().max(b.len()) > LONGEST_NAME {
        return false;
    }
    let [a, b] = [a, b].map(|name| name_key(&name.replace('_', " ")));
    if a.replace(' ', "") == b.replace(' ', "") {
        return true;
    }
    let [a, b] = [&a, &b].map(|name| name.split(' ').collect::<Vec<_>>());
    let mut differing = a.iter().zip(&b).filter(|(a, b)| a != b);
    match (differing.next(), differing.next()) {
        (Some((x, y)), None) if a.len() == b.len() => is_a_slip(x, y) || are_synonyms(x, y),
        (None, _) if a.len().abs_diff(b.len()) == 1 => {
            let longer = if a.len() > b.len() { &a } else { &b };
            longer.last().is_some_and(|&last| last == "object")
        }
        _ => false,
    }
}

fn are_synonyms(a: &str, b: &str) -> bool {
    SYNONYMS.iter().any(|set| [a, b].iter().all(|word| set.split(' ').any(|synonym| synonym == *word)))
}

/// A plural or one wrong letter, but not `flag0` and `flag1`, `xspeed` and `yspeed`, or `ball` and `wall`.
fn is_a_slip(a: &str, b: &str) -> bool {
    let is_numbered = |word: &str| word.contains(|digit: char| digit.is_ascii_digit());
    let is_plural = a.strip_suffix('s') == Some(b) || b.strip_suffix('s') == Some(a);
    let same_ends =
        a.chars().next() == b.chars().next() && (a.len() != b.len() || a.chars().last() == b.chars().last());
    !is_numbered(a)
        && !is_numbered(b)
        && (is_plural || same_ends && a.len().max(b.len()) >= 5 && strsim::osa_distance(a, b) == 1)
}
