//! The role of a line whose words cannot be read. In doubt it is a condition, as its event then never runs.

use super::Gatherer;
use crate::cues::Likeness;
use crate::kinds::ClauseKind;
use crate::lines::{Kind, Line, Marker};
use crate::wording::Reading;
use fastloop_syntax::Role;

/// How many unreadable lines in a row may stand at the head of an event.
const LONGEST_HEAD: usize = 6;

/// The habits of a whole text.
pub struct Style {
    /// The blank lines between neighbours: more than 0 where a web page has spread the text out.
    pub spacing: usize,
    pub stars_are_bullets: bool,
    pub ends_groups: bool,
    /// Events start with a bare line, and `+` only ever adds a condition.
    starts_bare: bool,
}

impl Style {
    pub fn of(lines: &[Line], readings: &[Reading]) -> Style {
        let is_clause = |at: usize| readings[at].role().is_some();
        let gaps = |only_clauses: bool| {
            let counts = move |at: usize| lines[at].kind == Kind::Words && (!only_clauses || is_clause(at));
            (1..lines.len()).filter(move |&at| counts(at - 1) && counts(at)).map(|at| lines[at].gap).min()
        };
        // Events that are each one line, or a condition and an action, say nothing of the spacing.
        let has_long_event = readings.windows(2).any(|two| two[0].pieces.len() == 1 && two[0].role() == two[1].role());
        let spacing = gaps(has_long_event).or(gaps(false)).unwrap_or(0);
        let plus_opens = (0..lines.len()).any(|at| {
            let is_first = at == 0
                || lines[at].gap > spacing
                || lines[at - 1].kind != Kind::Words
                || readings[at - 1].role() == Some(Role::Action);
            matches!(lines[at].marker, Marker::Plus(_)) && is_first
        });
        let has_bare_condition = lines
            .iter()
            .zip(readings)
            .any(|(line, reading)| line.marker == Marker::None && reading.role() == Some(Role::Condition));
        Style {
            spacing,
            stars_are_bullets: lines
                .iter()
                .zip(readings)
                .any(|(line, reading)| line.marker == Marker::Star && reading.role() == Some(Role::Action)),
            ends_groups: lines.iter().any(|line| line.kind == Kind::GroupEnd),
            starts_bare: !plus_opens && (has_bare_condition || lines.iter().any(|line| line.marker == Marker::Then)),
        }
    }
}

impl Gatherer<'_, '_> {
    /// Whether the line follows straight on from the open event.
    pub(super) fn is_near(&self, at: usize) -> bool {
        self.open.is_some() && !self.parted && self.lines[at].gap <= self.style.spacing
    }

    pub(super) fn next_if_near(&self, at: usize) -> Option<usize> {
        let next = self.lines.get(at + 1)?;
        (next.kind == Kind::Words && next.gap <= self.style.spacing).then_some(at + 1)
    }

    /// Whether the open event has no action yet.
    pub(super) fn is_waiting(&self) -> bool {
        self.open.as_ref().is_some_and(|event| event.actions.is_empty())
    }

    /// As far as the line itself tells.
    fn plain_role(&self, at: usize) -> Option<Role> {
        self.readings[at].role().or(match self.lines[at].marker {
            Marker::Then | Marker::Dash(2..) => Some(Role::Action),
            Marker::Dash(1) if self.readings[at].cues.of_action => Some(Role::Action),
            Marker::Plus(_) => Some(Role::Condition),
            _ => None,
        })
    }

    /// `None` for prose.
    pub(super) fn lost_role(&self, at: usize) -> Option<Role> {
        let is_prose = self.readings[at].cues.likeness == Likeness::Prose;
        match self.lines[at].marker {
            Marker::None => self.bare_role(at),
            Marker::If | Marker::Do if is_prose && !self.is_near(at) && !self.is_above_its_like(at) => None,
            Marker::Dash(1) | Marker::Star if is_prose && self.is_a_sentence(at) && !self.follows_a_clause(at) => None,
            _ => Some(self.marked_role(at)),
        }
    }

    /// A row of dots stands for something that the author left out, and ends no sentence.
    fn is_a_sentence(&self, at: usize) -> bool {
        matches!(&self.lines[at].tokens[..], [.., before, end] if end.is_any(". : ! ?") && !before.is("."))
    }

    fn follows_a_clause(&self, at: usize) -> bool {
        self.is_near(at)
            && self
                .open
                .as_ref()
                .is_some_and(|event| event.parts().take(LONGEST_HEAD).any(|part| part.text().is_some()))
    }

    fn is_above_its_like(&self, at: usize) -> bool {
        !self.is_a_sentence(at)
            && self.next_if_near(at).is_some_and(|next| matches!(self.lines[next].marker, Marker::If | Marker::Do))
    }

    /// For `a = b`, which may be a condition too. With no marker, it is an action if no other is left to follow it.
    pub(super) fn is_an_assignment(&self, at: usize) -> bool {
        let (line, Some(event)) = (&self.lines[at], &self.open) else { return false };
        if line.marker != Marker::None {
            return self.marked_role(at) == Role::Action;
        }
        let mut below =
            std::iter::successors(self.next_if_near(at), |&next| self.next_if_near(next)).take(4 * LONGEST_HEAD);
        let is_like_it =
            |next: usize| self.lines[next].marker == Marker::None && self.readings[next].assignment.is_some();
        // Capitals leave a blank line above the actions.
        let last = below.clone().last().unwrap_or(at);
        let is_above_actions =
            self.lines[last + 1].kind == Kind::Words && self.plain_role(last + 1) == Some(Role::Action);
        let is_legend = event.first().marker == Marker::None && event.conditions[0].is(ClauseKind::Equality);
        let is_indented = line.indent > event.conditions[event.conditions.len() - 1].line.indent;
        let is_among_actions =
            event.actions.last().is_some_and(|action| is_indented && action.line.indent == line.indent);
        is_among_actions
            || is_indented && event.first().marker == Marker::Star
            || !is_legend && !is_above_actions && below.all(is_like_it)
    }

    /// By what its marker means in this event.
    pub(super) fn marked_role(&self, at: usize) -> Role {
        let (marker, cues) = (self.lines[at].marker, self.readings[at].cues);
        let event = self.open.as_ref().filter(|_| self.is_near(at) || self.is_waiting());
        let is_action = match (marker, event) {
            (Marker::Then | Marker::Do, _) => true,
            (Marker::Star, _) if !self.style.stars_are_bullets => false,
            (Marker::Dash(marks), None) => cues.of_action || marks > 1 && !cues.of_condition,
            (_, None) => false,
            (_, Some(event)) => {
                let opener = event.first().marker;
                let marks_conditions =
                    event.conditions.iter().rev().take(8).any(|part| part.line.marker == marker) || marker == opener;
                let next = self.next_if_near(at).filter(|&next| self.plain_role(next) == Some(Role::Action));
                let is_above_other_actions =
                    next.is_some_and(|next| ![marker, Marker::None].contains(&self.lines[next].marker));
                match event.actions.last() {
                    Some(action) if action.line.marker == marker && !marks_conditions => true,
                    // No action follows, which a condition would need.
                    Some(action)
                        if action.line.marker == marker && self.next_if_near(at).is_none() && !cues.of_condition =>
                    {
                        true
                    }
                    _ if matches!(marker, Marker::Plus(_)) => {
                        let is_above_its_like = next.is_some_and(|next| self.lines[next].marker == marker);
                        matches!(opener, Marker::Dash(_)) && (cues.of_action || is_above_its_like && !cues.of_condition)
                    }
                    _ if cues.of_action => true,
                    _ => matches!(marker, Marker::Dash(_)) && !marks_conditions && !is_above_other_actions,
                }
            }
        };
        if is_action { Role::Action } else { Role::Condition }
    }

    fn bare_role(&self, at: usize) -> Option<Role> {
        let (line, cues) = (&self.lines[at], self.readings[at].cues);
        let next = self.next_if_near(at);
        let next_role = next.and_then(|next| self.plain_role(next));
        // In a spread-out text every line has neighbours, so its place tells little.
        let is_likely = cues.likeness > if self.style.spacing == 0 { Likeness::Prose } else { Likeness::Unsure };
        let Some(event) = self.open.as_ref().filter(|_| self.is_near(at)) else {
            let is_first_action = self.is_waiting() && cues.of_action && cues.likeness > Likeness::Prose;
            return if is_first_action { Some(Role::Action) } else { self.head_role(at) };
        };
        let is_indented_action = cues.has_prefix && !cues.of_condition && event.first().marker == Marker::Star;
        match event.actions.last() {
            _ if is_indented_action && (is_likely || line.indent > event.first().indent) => Some(Role::Action),
            None if cues.of_action && cues.likeness > Likeness::Prose => Some(Role::Action),
            None if is_likely || self.style.spacing == 0 && next.is_some() => Some(Role::Condition),
            None => self.head_role(at),
            Some(action) => {
                let actions_are_bare = action.line.marker == Marker::None;
                match next_role {
                    _ if cues.of_action && actions_are_bare && cues.likeness > Likeness::Prose => Some(Role::Action),
                    Some(Role::Condition) => self.head_role(at),
                    Some(Role::Action) if is_likely && (cues.of_condition || !actions_are_bare && !cues.of_action) => {
                        Some(Role::Condition)
                    }
                    Some(Role::Action) if self.style.spacing == 0 => Some(Role::Action),
                    _ if cues.of_condition => self.head_role(at),
                    _ => (is_likely && (actions_are_bare || cues.of_action)).then_some(Role::Action),
                }
            }
        }
    }

    /// The first line below, in the same paragraph, that has a role.
    fn first_clause_below(&self, at: usize) -> Option<(usize, Role)> {
        std::iter::successors(self.next_if_near(at), |&next| self.next_if_near(next))
            .take(LONGEST_HEAD)
            .take_while(|&next| self.plain_role(next).is_some() || self.readings[next].cues.likeness > Likeness::Prose)
            .find_map(|next| Some((next, self.plain_role(next)?)))
    }

    /// Whether a condition is one that events usually start with.
    fn is_opener(&self, at: usize) -> bool {
        self.readings[at]
            .clauses()
            .next()
            .is_some_and(|clause| matches!(clause.kind, ClauseKind::Trigger | ClauseKind::Opener))
    }

    /// For a bare line that would be the first of its event.
    fn head_role(&self, at: usize) -> Option<Role> {
        let (line, cues) = (&self.lines[at], self.readings[at].cues);
        let is_surely_a_condition = cues.likeness == Likeness::Clause && cues.of_condition;
        let Some((below, role)) = self.first_clause_below(at) else {
            // Capitals leave a blank line above the actions, and may end in a colon.
            let is_above_actions =
                self.lines[at + 1].kind == Kind::Words && self.plain_role(at + 1) == Some(Role::Action);
            let is_short = line.tokens.len() < 16 && !line.tokens.last()?.is_any(". ! ?");
            return (is_above_actions && cues.of_condition && is_short).then_some(Role::Condition);
        };
        let is_condition = match (role, self.lines[below].marker) {
            (Role::Action, _) if cues.of_action && cues.likeness > Likeness::Prose => return Some(Role::Action),
            (Role::Action, Marker::Then) => cues.likeness > Likeness::Prose || cues.of_condition,
            (Role::Action, _) => is_surely_a_condition || cues.likeness > Likeness::Prose && self.style.spacing == 0,
            (_, Marker::Plus(_)) if self.style.starts_bare => cues.likeness > Likeness::Prose,
            (_, Marker::Plus(_)) => is_surely_a_condition && !self.is_opener(below),
            (_, Marker::None) if self.is_opener(below) || self.style.spacing > 0 => is_surely_a_condition,
            (_, Marker::None) => cues.likeness >= Likeness::Unsure,
            _ => false,
        };
        is_condition.then_some(Role::Condition)
    }

    /// For a line that was taken for prose: whether it is short, and right above a bare condition.
    pub(super) fn may_be_a_condition(&self, at: usize) -> bool {
        let is_bare_condition = |next: usize| {
            self.lines[next].marker == Marker::None
                && self.plain_role(next) == Some(Role::Condition)
                && !self.is_opener(next)
        };
        self.style.spacing == 0
            && self.readings[at].cues.likeness > Likeness::Prose
            && self.next_if_near(at).is_some_and(is_bare_condition)
    }

    /// For the same: whether it is so like a clause that it should not go unmentioned.
    pub(super) fn looks_stray(&self, at: usize) -> bool {
        let cues = self.readings[at].cues;
        let runs_on = self.next_if_near(at).is_some_and(|next| {
            self.readings[next].role().is_none() && self.readings[next].cues.likeness == Likeness::Prose
        });
        cues.is_like_a_clause() && !runs_on
    }
}
