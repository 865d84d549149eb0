//! Marking the event sheet with what the game did. Each mark is worked out only for a row that is in view.

use crate::run::Run;
use fastloop_compiler::meaning::{Condition, Meeting, Test};
use fastloop_compiler::{Compiled, EventId};
use fastloop_debugger::{Change, Followed, Outcome, Picked, Place, Read, StepReport, Summary};
use fastloop_program::{ClauseId, Link, Value, ids_in};
use fastloop_session::ClauseMap;
use std::cell::OnceCell;
use std::sync::Arc;

const MOST_DECIMALS: usize = 3;

/// Between the running game's clauses and those of the text, which differ while the text has errors or is being
/// compiled.
pub struct Bridge {
    game: Arc<Compiled>,
    text: Arc<Compiled>,
    to_game: OnceCell<ClauseMap>,
}

impl Bridge {
    pub fn new(game: &Arc<Compiled>, text: &Arc<Compiled>) -> Bridge {
        Bridge { game: game.clone(), text: text.clone(), to_game: OnceCell::new() }
    }

    /// `None` if they are the same.
    fn map(&self) -> Option<&ClauseMap> {
        let differ = !Arc::ptr_eq(&self.game, &self.text);
        differ.then(|| self.to_game.get_or_init(|| ClauseMap::new(&self.text, &self.game)))
    }

    pub fn is_for(&self, text: &Arc<Compiled>) -> bool {
        Arc::ptr_eq(&self.text, text)
    }

    pub fn clause_in_text(&self, clause: ClauseId) -> Option<ClauseId> {
        match self.map() {
            Some(map) => map.origin(clause),
            None => Some(clause),
        }
    }

    pub fn clause_in_game(&self, clause: ClauseId) -> Option<ClauseId> {
        match self.map() {
            Some(map) => map.get(clause),
            None => Some(clause),
        }
    }

    pub fn event_in_game(&self, event: EventId) -> Option<EventId> {
        let clause = ids_in(self.text.outline.event(event).clauses()).find_map(|clause| self.clause_in_game(clause))?;
        Some(self.game.outline.clause(clause).event)
    }
}

/// What a running game adds to the event sheet. The ids are those of the text.
#[derive(Clone, Copy)]
pub struct Decorations<'a>(pub Option<(&'a Run, &'a Bridge)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    True,
    False,
    NotReached,
    /// A limit was passed inside it.
    Interrupted,
}

impl<'a> Decorations<'a> {
    fn in_game(self, clause: ClauseId) -> Option<(&'a Run, ClauseId)> {
        let (run, bridge) = self.0?;
        Some((run, bridge.clause_in_game(clause)?))
    }

    /// How often the event ran in this frame. One that ran is lit.
    pub fn runs(self, event: EventId) -> u64 {
        let count = |(run, bridge): (&Run, &Bridge)| Some(summary(run)?.runs[bridge.event_in_game(event)?]);
        self.0.and_then(count).unwrap_or(0)
    }

    /// The instance that the event's marks and values are about, if it has a `self`.
    pub fn followed(self, event: EventId) -> Option<&'a Followed> {
        let (run, bridge) = self.0?;
        summary(run)?.followed.get(&bridge.game.outline.event(bridge.event_in_game(event)?).home)
    }

    /// Whether the debugger stands at the clause.
    pub fn is_present(self, clause: ClauseId) -> bool {
        let Some((run, clause)) = self.in_game(clause) else { return false };
        run.present_clause() == Some(clause)
    }

    /// Its condition, which may be empty.
    pub fn breakpoint(self, clause: ClauseId) -> Option<&'a str> {
        let (run, clause) = self.in_game(clause)?;
        let mut breakpoints = run.debugger.breakpoints().iter();
        Some(&breakpoints.find(|it| it.enabled && it.place == Place::Clause(clause))?.condition)
    }

    pub fn verdict(self, condition: ClauseId) -> Option<Verdict> {
        let (run, clause) = self.in_game(condition)?;
        Some(match report(run, summary(run)?, clause).map(|report| report.outcome) {
            None => Verdict::NotReached,
            Some(Outcome::False) => Verdict::False,
            Some(Outcome::Interrupted) => Verdict::Interrupted,
            Some(_) => Verdict::True,
        })
    }

    /// What to show under the clause, such as `speed: 3 → 4`.
    pub fn values(self, clause: ClauseId) -> Option<String> {
        let (run, clause) = self.in_game(clause)?;
        // Values that change on every frame cannot be read, and would make the rows jump.
        if run.is_running {
            return None;
        }
        let condition = run.debugger.loaded().compiled.outline.clause(clause).condition();
        // Where the two stand has no bearing on it.
        if let Some(Condition::Meet { meeting: Meeting::Linked { link: Link::Attached, .. }, .. }) = condition {
            return None;
        }
        let report = report(run, summary(run)?, clause)?;
        if report.hindrances.was_touching {
            return Some("touching already".to_owned());
        }
        let goes_by_place =
            matches!(condition, Some(Condition::Meet { .. } | Condition::Test { test: Test::OnBackdrop { .. }, .. }));
        let met = if report.outcome == Outcome::True { &report.picked[..] } else { &[] };
        let text = if goes_by_place && let Some(places) = places(&report.reads, met) { places } else { values(report) };
        if text.is_empty() { None } else { Some(text) }
    }
}

fn summary(run: &Run) -> Option<&Summary> {
    run.sight.summary.as_deref().filter(|summary| summary.until.frame > 0)
}

/// What the clause is about to do, or else what it last did.
fn report<'a>(run: &'a Run, summary: &'a Summary, clause: ClauseId) -> Option<&'a StepReport> {
    match &run.sight.next {
        Some(next) if next.clause == clause => Some(next),
        _ => summary.clauses[clause].last.as_ref(),
    }
}

/// A long decimal is cut short, and marked so.
fn brief(value: &Value) -> String {
    let literal = value.literal();
    match literal.split_once('.') {
        Some((whole, part))
            if matches!(value, Value::Decimal(_)) && part.len() > MOST_DECIMALS && !part.contains('e') =>
        {
            format!("{whole}.{}…", &part[..MOST_DECIMALS])
        }
        _ => literal,
    }
}

/// A value that is left as it was stands once.
fn change_text(change: &Change) -> String {
    let one = |(_, old, new): &(Option<i32>, Option<Value>, Value)| match old {
        Some(old) if old != new && brief(old) == brief(new) => format!("{} → {}", old.literal(), new.literal()),
        Some(old) if old != new => format!("{} → {}", brief(old), brief(new)),
        _ => brief(new),
    };
    let joint = if change.values.iter().all(|(_, old, _)| old.is_none()) {
        " ="
    } else if change.values.iter().all(|(_, old, new)| old.as_ref() == Some(new)) {
        " stays"
    } else {
        ":"
    };
    let more = if change.more > 0 { format!(" and {} more", change.more) } else { String::new() };
    format!("{}{joint} {}{more}", change.label, Vec::from_iter(change.values.iter().map(one)).join(", "))
}

/// Such as `Ship at 167, 172; Bat at 20, 40 and 2 more`, if all that was read is where things stand. Those that
/// have `met` stand for the rest of their object.
fn places(reads: &[Read], met: &[Picked]) -> Option<String> {
    let (pairs @ [_, ..], []) = reads.as_chunks() else { return None };
    let mut places = Vec::new();
    for [x, y] in pairs {
        let owner =
            x.label.strip_prefix("X position").filter(|&owner| y.label.strip_prefix("Y position") == Some(owner))?;
        let owner = owner.trim_matches(['(', '"', ')']);
        let (shown, count) = match met.iter().find(|picked| picked.name == owner) {
            Some(picked) => {
                let is_picked = |(id, _): &(Option<i32>, Value)| id.is_none_or(|id| picked.ids.contains(&id));
                // Only the first few places are on record.
                let Some(shown) = x.values.iter().position(is_picked) else { continue };
                (shown, picked.ids.len() + picked.more)
            }
            None => (0, x.values.len() + x.more),
        };
        let ((_, across), (_, down)) = x.values.get(shown).zip(y.values.get(shown))?;
        let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
        // The clause above them names a lone object already.
        let name = if pairs.len() > 1 { format!("{owner} ") } else { String::new() };
        places.push(format!("{name}at {}, {}{others}", brief(across), brief(down)));
    }
    Some(places.join("; "))
}

fn values(report: &StepReport) -> String {
    // In full this reads as an error, though the game is merely somewhere else.
    let lacking = match &report.changes[..] {
        [] => {
            report.reads.iter().find(|read| read.values.is_empty() && read.stood_in_for.is_none()).map(|it| &it.label)
        }
        changes => changes.iter().find(|change| change.values.is_empty()).map(|it| &it.label),
    };
    if let Some(label) = lacking {
        return format!("no {} now", crate::words::owner_in(label));
    }
    let changes = Vec::from_iter(report.changes.iter().map(change_text));
    let text = if changes.is_empty() { report.reads_text() } else { changes.join("; ") };
    // The clause above them names the object already.
    let reads = report.reads.iter().map(|read| &read.label).filter(|_| report.changes.is_empty());
    let names = reads.chain(report.changes.iter().map(|change| &change.label));
    let mut objects: Vec<_> = names.filter_map(|label| Some(&label[label.find("(\"")?..])).collect();
    objects.dedup();
    match objects[..] {
        [only] if !text.contains("(self)") => text.replace(only, ""),
        _ => text.replace("(self)", ""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_that_meet_are_shown_by_their_places() {
        let read = |label: &str, values: &[i32]| Read {
            label: label.into(),
            watch: None,
            values: (1..).zip(values).map(|(id, &value)| (Some(id), Value::Whole(value))).collect(),
            more: 0,
            stood_in_for: None,
        };
        let mut reads = vec![read("X position(self)", &[1]), read("Y position(self)", &[2])];
        reads.extend([read("X position(\"Bat\")", &[3, 5]), read("Y position(\"Bat\")", &[4, 6])]);
        assert_eq!(places(&reads, &[]).unwrap(), "self at 1, 2; Bat at 3, 4 and 1 more");
        let met = |id| [Picked { subject: 0.into(), name: "Bat".into(), ids: vec![id], more: 0 }];
        assert_eq!(places(&reads, &met(2)).unwrap(), "self at 1, 2; Bat at 5, 6");
        assert_eq!(places(&reads, &met(9)).unwrap(), "self at 1, 2");
        assert_eq!(places(&reads[..2], &[]).unwrap(), "at 1, 2");
        reads.push(read("reach", &[9]));
        assert_eq!(places(&reads, &[]), None);
    }

    #[test]
    fn a_change_is_brief_and_never_hidden() {
        let text = |old: f64, new: f64| {
            let values = vec![(None, Some(Value::Decimal(old)), Value::Decimal(new))];
            change_text(&Change { label: "size".into(), values, more: 0 })
        };
        assert_eq!(text(1.0 / 3.0, 1.0 / 3.0), "size stays 0.333…");
        assert_eq!(text(0.5, 2.0 / 3.0), "size: 0.5 → 0.666…");
        assert_eq!(text(0.12341, 0.12342), "size: 0.12341 → 0.12342");
    }
}
