//! Adding groups and a sheet's own phrases, and changing their first lines.

use super::{Place, filler_line};
use crate::gestures::rows::Sheet;
use crate::gestures::{Change, Edit};
use fastloop_syntax::{Block, Declaration, Diagnostic, Role, Span, Text, parse_line, quote};

/// What keeps these words from being a heading, whatever the game holds.
pub fn heading_error(role: Role, words: &str) -> Option<Diagnostic> {
    let mut errors = Vec::new();
    parse_line(Text::lone(&format!("{} {words}", Block::of_phrase(role).keyword())), &mut errors);
    errors.into_iter().next()
}

impl Sheet {
    pub fn add_group(&self, place: Place, name: &str) -> Change {
        let mut plan = self.page.plan();
        let paragraphs = vec![vec![format!("group {}", quote(name))], vec!["end group".into()]];
        self.put(&mut plan, self.resolve(place, false), paragraphs, 0);
        plan.finish()
    }

    /// With one event, which does nothing yet.
    pub fn add_phrase(&self, place: Place, role: Role, heading: &str) -> Change {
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

    /// Makes a group run for each instance of that object or family, or else once.
    pub fn set_for_each(&self, row: usize, owner: Option<&str>) -> Change {
        let Some(Declaration::Group { name, for_each, .. }) = self.page.declaration(self.rows[row].head) else {
            return Change::default();
        };
        let old = Span { start: name.span.end, ..for_each.as_ref().unwrap_or(name).span };
        Edit::at(old, owner.map(|owner| format!(" for each {}", quote(owner))).unwrap_or_default()).into()
    }
}
