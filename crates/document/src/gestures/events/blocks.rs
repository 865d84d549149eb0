//! Adding groups and a sheet's own phrases, and changing their first lines.

use super::{Place, filler_line};
use crate::gestures::rows::Sheet;
use crate::gestures::{Change, Edit};
use fastloop_analysis::{are_worded_alike, read_heading};
use fastloop_compiler::Compiled;
use fastloop_program::name_key;
use fastloop_syntax::{Block, Declaration, HeadingPart, Role, Span, quote};

/// An example of a heading, with a word that no phrase of the game has.
pub fn fresh_heading(game: &Compiled, role: Role) -> String {
    let object = game.symbols.named_subjects().next().map(|(_, subject)| quote(&subject.name));
    let words = if role == Role::Condition { ["ready", "busy", "calm"] } else { ["hurt", "heal", "reward"] };
    let taken = Vec::from_iter(game.symbols.phrases.iter().flat_map(|(_, it)| it.words().map(str::to_lowercase)));
    let numbered = (2..).map(|number| format!("{}{number}", words[0]));
    let mut all = words.map(str::to_owned).into_iter().chain(numbered);
    let word = all.find(|word| !taken.contains(word)).expect("the numbers go on");
    match (role, object) {
        (Role::Condition, object) => format!("{} is {word}", object.as_deref().unwrap_or("the game")),
        (Role::Action, object) => format!("{word} {} by {{amount}}", object.as_deref().unwrap_or("the player")),
    }
}

/// What may not be meant in a heading that is being typed. `own` is where it stands, if it does already.
pub fn heading_hint(game: &Compiled, role: Role, words: &str, own: Option<Span>) -> Option<String> {
    let heading = read_heading(role, words).ok()?;
    let mut others = game.symbols.phrases.iter().filter(|(_, other)| Some(other.span()) != own);
    if let Some((_, other)) = others.find(|(_, other)| are_worded_alike(&other.heading, &heading)) {
        let other = game.sources.text(other.span()).str;
        return Some(format!(
            "There is already {other}. Where both fit, an object's own takes the place of its family's."
        ));
    }
    if heading.owner().is_some() {
        return None;
    }
    let plain = heading.parts.iter().map(|part| if let HeadingPart::Word(word) = part { &*word.text } else { "{}" });
    let plain = format!(" {} ", name_key(&Vec::from_iter(plain).join(" ")));
    let mut names = game.symbols.named_subjects().map(|(_, subject)| &subject.name);
    let name = names.find(|name| plain.contains(&format!(" {} ", name_key(name))))?;
    Some(format!("Without quotes, {name} is just a word. Write {} for it to be self.", quote(name)))
}

impl Sheet {
    pub fn add_group(&self, place: Place, name: &str) -> Change {
        let mut plan = self.page.plan();
        let paragraphs = vec![vec![format!("group {}", quote(name))], vec!["end group".into()]];
        self.put(&mut plan, self.resolve(place, false), paragraphs, 0);
        plan.finish()
    }

    /// With one event, which does nothing yet. It goes below that row and outside all groups, or else at the end.
    pub fn add_phrase(&self, below: Option<usize>, role: Role, heading: &str) -> Change {
        let place = below.map_or(Place::End, |row| Place::After(self.ancestors(row).last().unwrap_or(row)));
        let mut plan = self.page.plan();
        let keyword = Block::of_phrase(role).keyword();
        let mut lines = vec![format!("{keyword} {heading}"), filler_line(Role::Condition, 0)];
        if role == Role::Action {
            lines.push(filler_line(Role::Action, 0));
        }
        lines.push(format!("end {keyword}"));
        self.put(&mut plan, self.resolve(place, false), vec![lines], 1);
        plan.finish()
    }

    /// A group starts switched off, or on in one level alone, or else on.
    pub fn set_group_start(&self, row: usize, is_off: bool, level: Option<&str>) -> Change {
        let head = self.rows[row].head;
        let Some(Declaration::Group { name, for_each, .. }) = self.page.declaration(head) else {
            return Change::default();
        };
        let old = Span { start: for_each.as_ref().unwrap_or(name).span.end, ..self.page.line(head).code };
        let new = match level {
            Some(level) => format!(" in level {}", quote(level)),
            None if is_off => " inactive".to_owned(),
            None => String::new(),
        };
        Edit::at(old, new).into()
    }

    /// Makes a group run for each instance of that object or family, or else once.
    pub fn set_for_each(&self, row: usize, owner: Option<&str>) -> Change {
        let Some(Declaration::Group { name, for_each, .. }) = self.page.declaration(self.rows[row].head) else {
            return Change::default();
        };
        let old = Span { start: name.span.end, ..for_each.as_ref().unwrap_or(name).span };
        Edit::at(old, owner.map(|owner| format!(" for each {}", quote(owner))).unwrap_or_default()).into()
    }
}
