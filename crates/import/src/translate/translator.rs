//! The state of one translation, and what every condition and action goes through.

use super::assets::Assets;
use super::cast::{Cast, Slot, Who};
use super::expressions::Term;
use super::facts::{Fact, Facts, Trait};
use super::fractions::{Holder, Point};
use super::naming::{OWN_VALUES, Taken};
use crate::builder::{Affects, Clause, Mark, Part};
use crate::mfa::{Project, Step};
use crate::phrases::lost::{self, Lost};
use crate::phrases::{Code, Known};
use fastloop_syntax::{Role, quote, spell_name};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

pub struct Translator<'a, 't> {
    pub project: &'a Project<'a>,
    pub cast: &'t Cast<'a>,
    /// What the last translation found.
    known: &'t Facts,
    /// The steps that the compiler has refused, by their origins, each with its reason.
    refused: &'t BTreeMap<usize, String>,
    pub assets: &'t mut Assets<'a>,
    pub facts: Facts,
    pub events: usize,
    pub events_whole: usize,
    pub group_names: Taken,
    pub score_tables: Vec<Who>,
    /// The fonts that objects are written in.
    pub faces: BTreeSet<String>,
    pub written_groups: HashSet<String>,
    /// How many steps have been translated.
    origins: usize,
    /// How many clauses have been written, copies included.
    pub size: usize,
    /// How many globals have been made that each serve one condition.
    helpers: usize,

    /// The frames that the present events run in.
    pub frames: Vec<usize>,
    pub objects: BTreeMap<u16, Who>,
    /// By id.
    pub groups: HashMap<u16, String>,
    /// The present event is switched off in Fusion, so it has nothing to lose.
    pub is_off: bool,
    /// The present event's parent is a repeat, which `break` leaves.
    pub can_break: bool,
    /// The name of the for-each loop that the present event is in.
    pub each_loop: Option<String>,

    /// The present step's facts, which count only if it is not lost.
    pending: Vec<Fact>,
    trouble: Option<Trouble>,
    /// The facts of the present event's steps.
    pub event_facts: Vec<Fact>,
    /// Actions that the present event's conditions need it to start with.
    pub first_actions: Vec<String>,
}

enum Trouble {
    /// It names an object that is not there. Fusion drops such a step too.
    Absent,
    Lost(String, Affects),
}

impl<'a, 't> Translator<'a, 't> {
    pub fn new(
        project: &'a Project<'a>,
        cast: &'t Cast<'a>,
        known: &'t Facts,
        refused: &'t BTreeMap<usize, String>,
        assets: &'t mut Assets<'a>,
    ) -> Self {
        Translator {
            project,
            cast,
            known,
            refused,
            assets,
            facts: Facts::new(),
            events: 0,
            events_whole: 0,
            group_names: Taken::default(),
            score_tables: Vec::new(),
            faces: BTreeSet::new(),
            written_groups: HashSet::new(),
            origins: 0,
            size: 0,
            helpers: 0,
            frames: Vec::new(),
            objects: BTreeMap::new(),
            groups: HashMap::new(),
            is_off: false,
            can_break: false,
            each_loop: None,
            pending: Vec::new(),
            trouble: None,
            event_facts: Vec::new(),
            first_actions: Vec::new(),
        }
    }

    /// `write` gives our wording, a clause to a line. A step that cannot be had becomes a mark or a comment.
    pub fn step(&mut self, role: Role, step: &Step, write: impl FnOnce(&mut Self) -> String) -> Vec<Part> {
        self.origins += 1;
        let (origin, first_actions) = (self.origins, self.first_actions.len());
        let text = write(self);
        if let Some(reason) = self.refused.get(&origin) {
            let is_sound = role == Role::Action && matches!(self.code_of(step), Code::Sound(_));
            self.lose(
                format!("what a sheet cannot say ({reason})"),
                if is_sound { Affects::Looks } else { Affects::Play },
            );
        }
        let Some(trouble) = self.trouble.take() else {
            self.note_own_values(step, &text);
            self.event_facts.extend_from_slice(&self.pending);
            self.keep_facts();
            return text.lines().map(|line| Part::Clause(Clause::new(line, Some(origin)))).collect();
        };
        let is_off = self.is_off;
        let is_of_play = role == Role::Condition || matches!(trouble, Trouble::Lost(_, Affects::Play));
        self.pending.retain(|fact| !is_off && is_of_play && matches!(fact, Fact::Of(_, Trait::NeedsExtension)));
        self.keep_facts();
        self.first_actions.truncate(first_actions);
        let detail = text.replace('\n', "; ");
        let never = (role == Role::Condition && !is_off).then(|| Part::plain("never"));
        match trouble {
            Trouble::Absent => {
                [Part::Comment(format!("Its object is in no level: {detail}"))].into_iter().chain(never).collect()
            }
            Trouble::Lost(..) if is_off => vec![Part::Comment(detail)],
            Trouble::Lost(what, _) if role == Role::Condition => {
                vec![Part::Lost(Mark::new(what, Affects::Play, detail))]
            }
            Trouble::Lost(what, affects) => vec![Part::Lost(Mark::new(what, affects, detail))],
        }
    }

    fn note_own_values(&mut self, step: &Step, text: &str) {
        if let Some(&who) = self.objects.get(&step.object).filter(|_| step.kind >= 2) {
            self.note_values_of(who, text);
        }
    }

    pub fn note_values_of(&mut self, who: Who, text: &str) {
        let quoted = self.quoted(who);
        for name in OWN_VALUES.into_iter().filter(|name| text.contains(&format!("{name}({quoted})"))) {
            self.note(who, Trait::Has(name));
        }
    }

    pub fn keep_facts(&mut self) {
        self.facts.extend(self.pending.drain(..));
    }

    pub fn learn(&mut self, fact: Fact) {
        self.pending.push(fact);
    }

    pub fn note(&mut self, who: Who, of_it: Trait) {
        self.learn(Fact::Of(who, of_it));
    }

    pub fn knows(&self, fact: &Fact) -> bool {
        self.known.contains(fact)
    }

    /// The code of the key that levels start by giving to that control, if they all give the same.
    pub fn only_key_bound(&self, player: u16, control: i32) -> Option<u32> {
        let mut keys = self.known.range(Fact::Key(player, control, 0)..=Fact::Key(player, control, u32::MAX));
        if let (Some(&Fact::Key(_, _, code)), None) = (keys.next(), keys.next()) { Some(code) } else { None }
    }

    /// Whether that is known of any of its instances, under any of their names.
    pub fn is(&self, who: Who, of_it: Trait) -> bool {
        self.cast.kin(who).any(|kin| self.knows(&Fact::Of(kin, of_it)))
    }

    /// The first trouble is the one that is told.
    pub fn lose(&mut self, what: impl Into<String>, affects: Affects) {
        self.trouble.get_or_insert(Trouble::Lost(what.into(), affects));
    }

    /// Loses a step or an expression that has no wording, and gives Fusion's words for it.
    pub fn lose_unknown(
        &mut self,
        kind: i16,
        number: i16,
        who: Option<Who>,
        sort: &str,
        listed: Option<Lost>,
    ) -> String {
        let extension = self.project.extensions.get(&(kind as u32)).filter(|_| !(-80..80).contains(&number));
        let words = match (listed, extension) {
            (Some((what, affects, words)), _) => {
                self.lose(what, affects);
                words.to_owned()
            }
            (None, Some(extension)) => {
                let is_for_looks =
                    sort == "action" && lost::FOR_LOOKS.contains(&extension.file.to_lowercase().as_str());
                self.lose(extension_name(&extension.name), if is_for_looks { Affects::Looks } else { Affects::Play });
                if let Some(who) = who.filter(|_| !is_for_looks) {
                    self.note(who, Trait::NeedsExtension);
                }
                format!("{sort} {}", if number < 0 { -81 - i32::from(number) } else { i32::from(number) - 80 })
            }
            (None, None) => {
                self.lose(format!("other {sort}s of Fusion's"), Affects::Play);
                format!("{sort} {number} of type {kind}")
            }
        };
        who.map_or(words.clone(), |who| format!("{} {words}", self.quoted(who)))
    }

    pub fn code(&self, kind: i16, number: i16) -> Code {
        match kind {
            -1 => Code::System(number),
            -2 => Code::Sound(number),
            -3 => Code::Storyboard(number),
            -4 => Code::Timer(number),
            -5 => Code::Create(number),
            -6 => Code::Input(number),
            -7 => Code::Player(number),
            2.. if (-80..80).contains(&number) => Code::Object(number),
            2 => Code::Active(number),
            3 => Code::Text(number),
            7 => Code::Counter(number),
            _ => self.known_extension(kind as u32).map_or(Code::Other(number), |known| Code::Extension(known, number)),
        }
    }

    pub fn code_of(&self, step: &Step) -> Code {
        self.code(step.kind, step.number)
    }

    pub fn known_extension(&self, kind: u32) -> Option<Known> {
        Known::of_file(&self.project.extensions.get(&kind)?.file)
    }

    pub fn who(&mut self, handle: u16) -> Who {
        self.objects.get(&handle).copied().unwrap_or_else(|| {
            self.trouble = Some(Trouble::Absent);
            Who::NOBODY
        })
    }

    pub fn quoted(&self, who: Who) -> String {
        quote(&self.cast[who].name)
    }

    /// As in `health("Hero")`.
    pub fn value(&mut self, who: Who, slot: Slot, index: u16) -> Term {
        self.note(who, Trait::Uses(slot, index));
        let text = format!("{}({})", spell_name(&self.cast.slot_name(who, slot, index)), self.quoted(who));
        match slot {
            Slot::Value => Term::new(text).with_point(Point::held_by(Holder::Value(who, index))),
            Slot::Text => Term::of_text(text),
            _ => Term::new(text),
        }
    }

    pub fn global(&mut self, is_text: bool, index: u16) -> Term {
        self.learn(Fact::Global(is_text, index));
        let name = spell_name(&self.cast.global(is_text, index));
        if is_text { Term::of_text(name) } else { Term::new(name).with_point(Point::held_by(Holder::Global(index))) }
    }

    /// Declares a global of our own, apart from the author's.
    pub fn own_global(&mut self, wanted: &str, start: impl std::fmt::Display) -> String {
        let mut name = wanted.replace(['`', '"'], "'");
        while self.cast.global_names.has(&name) {
            name.insert_str(0, "the ");
        }
        let name = spell_name(&name);
        self.learn(Fact::Declaration(format!("global {name} = {start}")));
        name
    }

    /// The same for one condition alone. Each level starts it at 0.
    pub fn helper_global(&mut self, stem: &str) -> String {
        self.helpers += 1;
        let name = self.own_global(&format!("{stem}{}", self.helpers), 0);
        self.learn(Fact::AtStart(format!("set {name} to 0")));
        name
    }

    /// Declares a list, and gives its name in quotes. The items are as a sheet writes them.
    pub fn own_list(&mut self, name: &str, items: impl IntoIterator<Item = String>) -> String {
        let (name, items) = (quote(name), Vec::from_iter(items));
        let start = if items.is_empty() { "of text".to_owned() } else { format!("= {}", items.join(", ")) };
        self.learn(Fact::Declaration(format!("list {name} {start}")));
        name
    }

    /// A player's score or lives. The first player is 0.
    pub fn tally(&mut self, player: u16, is_lives: bool) -> String {
        let (what, start) = if is_lives { ("lives", self.project.lives) } else { ("score", self.project.score) };
        let name = if player == 0 { what.to_owned() } else { format!("player{} {what}", u32::from(player) + 1) };
        self.own_global(&name, start)
    }

    /// 1 while that player has lives, and 2 on the frame on which the last has gone.
    pub fn life_state(&mut self, player: u16) -> String {
        self.learn(Fact::Mortal(player));
        let lives = self.tally(player, true);
        self.own_global(&format!("{lives} state"), i32::from(self.project.lives > 0))
    }

    /// 1 once an action has ended the level, and 2 once one has ended the game.
    pub fn ending(&mut self) -> String {
        let name = self.own_global("level ending", 0);
        self.learn(Fact::AtStart(format!("set {name} to 0")));
        name
    }

    /// The place of the present level among them all, from 0.
    pub fn level_index(&mut self) -> (String, String) {
        let list = self.own_list("Frames", self.cast.levels.iter().map(|level| quote(level)));
        (format!("item index({list}, level name)"), list)
    }

    /// A wording that starts with `timer` reads Fusion's, which can be set.
    pub fn with_timer(&self, ours: &str) -> String {
        match ours.strip_prefix("timer") {
            Some(rest) if self.knows(&Fact::TimerIsSet) => format!("(timer + timer shift){rest}"),
            _ => ours.to_owned(),
        }
    }
}

pub fn extension_name(name: &str) -> String {
    format!("the extension {}", quote(&super::naming::name(name, "with no name")))
}
