//! Writes random sheets.
//!
//! Every sheet mixes events, selection, loops and overlap. Each also takes a few themes and leaves out the rest, as the
//! machine has shorter paths for a game that does not use something, and those must be tested too.

mod blending;
mod clauses;
mod crowd;
mod declarations;
mod events;
mod expressions;
mod extras;
mod features;
mod links;
mod locals;
mod phrases;
mod themes;
mod turns;

use fastrand::Rng;
use features::Features;
use locals::Scope;
use themes::Theme;

/// How many loops, for-each loops and functions there are of each.
const ROUTINES: usize = 3;
/// The subject of each for-each loop.
const EACH_SUBJECTS: [&str; ROUTINES] = ["\"A\"", "\"F\"", "\"G\""];

pub(crate) const SOUND_FILES: [&str; 2] = ["one.wav", "two.wav"];

struct Generator {
    rng: Rng,
    text: String,
    themes: Vec<Theme>,
    features: Features,
    kind: Kind,
    /// Routines start only those with a higher number, so nothing runs for ever. Rationed events may start any.
    first_startable: usize,
    in_repeat: bool,
    scope: Scope,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// It names no other file.
    Alone,
    Ordinary,
    /// It has only a few events, and nothing that the oracle is slow at, so that very many can be tried.
    Small,
    /// It also meets the largest and smallest numbers, which are past what the oracle can work with.
    Wild,
    /// Its frames do a few million units of work.
    Long,
}

pub(crate) fn sheet(seed: u64, kind: Kind) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut themes = Theme::ALL.to_vec();
    themes.retain(|&theme| kind != Kind::Alone || theme != Theme::Sound);
    themes.retain(|theme| kind != Kind::Small || !matches!(theme, Theme::Rays | Theme::Crowd | Theme::Colours));
    rng.shuffle(&mut themes);
    let count = [0, 1, 2, 3, 4, 4, 6, 12][rng.usize(..8)];
    themes.truncate(if kind == Kind::Small { count.min(2) } else { count });

    let mut generator = Generator {
        rng,
        kind,
        text: String::new(),
        themes,
        first_startable: 0,
        in_repeat: false,
        features: Features::of(seed, kind),
        scope: Scope::default(),
    };
    generator.declarations();
    generator.events();
    generator.extras(seed);
    generator.text
}

impl Generator {
    fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    fn any<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn is_wild(&self) -> bool {
        self.kind == Kind::Wild
    }

    fn has(&self, theme: Theme) -> bool {
        self.themes.contains(&theme)
    }

    /// One of the sheet's themes, about once in so many times.
    fn theme_one_in(&mut self, chances: u32) -> Option<Theme> {
        if self.themes.is_empty() || !self.one_in(chances) {
            return None;
        }
        let theme = self.themes[self.rng.usize(..self.themes.len())];
        // The oracle is slow at these, and such a clause runs for each instance.
        let is_slow =
            matches!(theme, Theme::Crowd | Theme::Rays) && (self.scope.own.is_some() || self.scope.is_in_body);
        if is_slow && !self.one_in(4) { None } else { Some(theme) }
    }

    fn line(&mut self, line: &str) {
        self.text.push_str(line);
        self.text.push('\n');
    }
}
