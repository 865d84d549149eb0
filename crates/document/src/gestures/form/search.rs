//! Finding a phrase by its own words, by its help, or by the words that people know from other tools.

use super::Form;

/// Fewer letters are the start of too many words.
const SHORTEST_START: usize = 3;

/// What people try, and words of the phrases that they mean by it, the likeliest first.
const OTHER_WORDS: &[(&str, &[&str])] = &[
    (
        "collision collide hit touch contact bump intersect",
        &["collides with", "is next to", "has hit", "overlapping", "runs into", "touching"],
    ),
    ("mirror face facing reverse", &["flip"]),
    ("shake quake rumble", &["shake", "view offset"]),
    ("camera scroll follow pan center", &["centre view", "view"]),
    ("rotate rotation spin turn", &["angle", "direction", "look at"]),
    ("size resize grow shrink stretch bigger smaller", &["scale", "width", "height"]),
    ("transparent transparency alpha fade", &["opacity"]),
    ("color recolor paint", &["tint", "colour"]),
    ("spawn make new instantiate generate", &["create", "launch"]),
    ("kill delete remove die despawn collect", &["destroy"]),
    ("shoot fire bullet projectile throw", &["launch"]),
    ("aim target", &["look at", "toward"]),
    ("teleport warp place move", &["position"]),
    ("velocity", &["speed"]),
    ("chase pathfinding navigate seek follow", &["around obstacles", "toward"]),
    ("sight raycast vision detect", &["can see"]),
    ("ground floor land grounded", &["standing on"]),
    (
        "wall blocked obstacle solid against beside adjacent",
        &["is next to", "runs into", "is clear of", "collides with", "overlapping"],
    ),
    (
        "keyboard key button input gamepad controller space spacebar enter return escape shift ctrl",
        &["presses", "pressed", "joystick", "releases"],
    ),
    ("hold held arrows walk", &["repeat while"]),
    ("click tap cursor pointer hover", &["mouse", "presses"]),
    ("timer seconds interval periodically", &["every", "runs out", "wait"]),
    ("delay sleep later", &["wait", "after"]),
    ("begin beginning init startup load", &["start of level"]),
    ("tick update forever", &["always"]),
    ("trigger once", &["once", "only one action"]),
    ("scene room layout stage frame", &["level"]),
    ("retry reset respawn again application", &["restart"]),
    ("quit exit over finish win lose", &["end game", "restart game", "next level"]),
    ("audio sample sfx effect noise", &["sound"]),
    ("song soundtrack tune bgm", &["music"]),
    ("mute silence loudness", &["volume", "stop all sounds"]),
    ("sprite anim", &["animation"]),
    ("invisible disappear vanish visibility", &["hide", "visible"]),
    ("appear reappear visibility", &["show"]),
    ("depth order above behind", &["front", "to back", "layer"]),
    ("pin parent stick carry child", &["attach"]),
    ("variable counter score health lives flag", &["add ‹", "subtract ‹", "set ‹what", "toggle", "‹value› = ‹other"]),
    ("increase increment plus", &["add ‹"]),
    ("decrease decrement minus", &["subtract ‹"]),
    ("compare equals greater less if", &["‹value› = ‹other"]),
    ("number many remaining", &["count("]),
    ("string label write display caption", &["text("]),
    ("print debug console", &["log ‹"]),
    ("function subroutine", &["call ‹"]),
    ("array", &["list", "grid"]),
    ("nearest closest furthest", &["lowest or highest"]),
    ("off offscreen onscreen bounds edge leaves", &["outside the screen", "outside the level", "the level by"]),
    ("enable", &["activate group"]),
    ("disable", &["deactivate group", "ignore control"]),
    ("otherwise", &["else"]),
];

/// Searches whose words say little one by one, and the start of the phrase that is meant.
const OTHER_PHRASES: &[(&[&str], &str)] =
    &[(&["current level", "level is", "which level", "in level", "on level", "level number"], "level name")];

/// How well a phrase answers a search. The best is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    StartsSo,
    InName,
    /// With its place among the phrases that the word means.
    OtherWord(usize),
    InHelp,
}

fn fit_of_word(word: &str, name: &str, help: &str) -> Option<Fit> {
    let is_meant = |other: &str| {
        let is_started = word.len() >= SHORTEST_START && other.starts_with(word);
        is_started || word.strip_prefix(other).is_some_and(|ending| ["", "s", "d", "ed", "ing"].contains(&ending))
    };
    let rows = OTHER_WORDS.iter().filter(|(others, _)| others.split(' ').any(is_meant));
    let listed = rows.filter_map(|(_, meant)| meant.iter().enumerate().find(|(_, words)| name.contains(**words))).min();
    match listed {
        // `touching colour` has "touch" in it, but is seldom what is meant by it.
        Some((place @ 1.., words)) if words.contains(word) => Some(Fit::OtherWord(place)),
        _ if name.contains(word) => Some(Fit::InName),
        Some((place, _)) => Some(Fit::OtherWord(place)),
        None => help.contains(word).then_some(Fit::InHelp),
    }
}

impl Form {
    /// That of the word which fits worst. `None` if one does not fit at all.
    pub fn fit(&self, search: &str) -> Option<Fit> {
        let search = search.trim().to_lowercase();
        let name = self.summary().to_lowercase();
        let is_meant = |(others, meant): &(&[&str], &str)| others.contains(&search.as_str()) && name.starts_with(meant);
        if name.starts_with(&search) || OTHER_PHRASES.iter().any(is_meant) {
            return Some(Fit::StartsSo);
        }
        let help = format!("{} {}", self.phrase.category(), self.phrase.help()).to_lowercase();
        let fits: Option<Vec<_>> = search.split_whitespace().map(|word| fit_of_word(word, &name, &help)).collect();
        fits?.into_iter().max()
    }
}
