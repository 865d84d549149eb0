//! `for each` groups, and `self` in the place of other names.

use super::{Generator, Theme};

/// Each has a plain group inside it, whose name ends in " inner".
const GROUPS: [&str; 2] = ["Early", "Late"];
const SUBJECTS: [&str; 6] = ["\"A\"", "\"B\"", "\"C\"", "\"D\"", "\"F\"", "\"G\""];
/// Only some objects have these.
const VALUES: [&str; 7] = ["v(", "d(", "hp(", "mp(", "tag(", "fuse(", "pause("];

/// Whether it is that object or family, or a member of it.
pub(super) fn is_within(subject: &str, other: &str) -> bool {
    subject == other || matches!((subject, other), ("\"A\"" | "\"B\"", "\"F\"") | ("\"B\"" | "\"C\"", "\"G\""))
}

/// Whether a `self` that is of `own` can stand for `name`, which follows `before` in `clause`.
fn can_stand_for(own: &str, name: &str, before: &str, clause: &str) -> bool {
    let is_family = |subject| matches!(subject, "\"F\"" | "\"G\"");
    if clause.starts_with("on each") {
        return false;
    }
    if ["create ", "launch "].contains(&before) || clause.contains(" is a \"") {
        return own == name;
    }
    if clause.contains("\"Tip\"") && (own == "\"B\"" || !is_within(own, name)) {
        return false;
    }
    // Any other could make a ring, or start another loop.
    if clause.starts_with("attach ") || clause.starts_with("start loop") {
        return if clause.starts_with("attach ") { is_within(own, name) } else { own == name };
    }
    if clause.contains("animation") || clause.contains("show frame") {
        return is_within(own, name) && own != "\"B\"";
    }
    let ends_in_value =
        |value: &&str| before.strip_suffix(value).is_some_and(|rest| !rest.ends_with(char::is_alphabetic));
    match VALUES.iter().find(|value| ends_in_value(value)) {
        Some(&"v(" | &"d(") => !is_family(own),
        Some(_) => is_within(own, name),
        None => !super::phrases::is_use(clause) || is_within(own, name),
    }
}

impl Generator {
    pub(super) fn group_for_each(&mut self, which: usize) {
        if !self.features.turns {
            return;
        }
        let (name, subject) = (GROUPS[which], self.subject());
        let start = self.any(&["", "", "", "", "", " inactive", " in level \"Second\""]);
        self.line(&format!("\ngroup \"{name}\" for each {subject}{start}"));
        self.scope.own = Some(subject);
        if self.one_in(2) && !self.is_left_out() {
            self.themed_event();
        }
        self.plain_events();
        let start = self.any(&["", "", " inactive"]);
        self.line(&format!("\ngroup \"{name} inner\"{start}"));
        self.first_startable = 1;
        if !self.is_left_out() {
            self.event(1, "always");
        }
        self.line("\nend group");
        self.routines();
        self.scope.own = None;
        self.line("\nend group");
    }

    /// Puts `self` for about half of the names that it can stand for, and leaves some of its values bare.
    pub(super) fn with_self(&mut self, clause: &str) -> String {
        let Some(own) = self.scope.own else { return clause.to_owned() };
        let mut written = String::new();
        let mut rest = clause;
        while let Some((at, name)) = SUBJECTS.iter().filter_map(|&name| Some((rest.find(name)?, name))).min() {
            written += &rest[..at];
            rest = &rest[at + name.len()..];
            let is_one_of_two = clause.starts_with("attach ") && written.contains("self");
            if !can_stand_for(own, name, &written, clause) || is_one_of_two || self.one_in(2) {
                written += name;
                continue;
            }
            let has_bare_form = !["count(", "set position(", "set colour("].iter().any(|it| written.ends_with(it));
            if written.ends_with('(') && rest.starts_with(')') && has_bare_form && !self.one_in(3) {
                written.pop();
                rest = &rest[1..];
            } else {
                written += "self";
            }
        }
        written + rest
    }

    pub(super) fn action_on_turns(&mut self) -> String {
        let subject = self.scope.own.filter(|_| self.rng.bool()).unwrap_or_else(|| self.subject());
        match self.rng.u32(..8) {
            0 | 1 => {
                let verb = self.any(&["activate", "activate", "deactivate"]);
                format!("{verb} group \"{}{}\"", self.any(&GROUPS), self.any(&["", " inner"]))
            }
            2 => format!("freeze {subject}"),
            3 => format!("unfreeze {subject}"),
            4 if self.scope.own.is_some() => "destroy self".into(),
            _ => self.fold_into_global(&format!("id({subject})")),
        }
    }

    /// One that goes by `self`, or sets it beside its own kind.
    pub(super) fn condition_of_self(&mut self, own: &str) -> String {
        match self.rng.u32(..11) {
            0 | 1 => {
                self.any(&["run this event once", "on group activation", "only one action when event loops"]).into()
            }
            2 => format!("self collides with {}", self.any(&[own, "\"F\"", "\"G\"", "backdrop"])),
            3 => format!("{own} collides with self"),
            4 => {
                format!("self {} {own}", self.any(&["overlapping", "is clear of", "overlapping another", "is next to"]))
            }
            5 => format!("X position({own}) {} X position", self.comparison()),
            6 if self.has(Theme::Attaching) => format!("{} is attached to self", self.subject()),
            _ => format!("(id + frame) mod 3 {} 1", self.comparison()),
        }
    }
}
