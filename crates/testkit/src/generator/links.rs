//! Attachments, rays and ways round obstacles.

use super::Generator;

/// Followers and owners. Attachments only ever lead from D by way of C and B to A, so they make no ring.
const PAIRS: [(&str, &str); 8] =
    [("D", "C"), ("D", "F"), ("D", "G"), ("C", "B"), ("C", "F"), ("B", "A"), ("G", "A"), ("C", "A")];

impl Generator {
    pub(super) fn attachment(&mut self) -> String {
        let (follower, owner) = self.any(&PAIRS);
        if self.has(super::Theme::Animation) && owner != "B" && self.one_in(2) {
            return format!("attach \"{follower}\" to point \"Tip\" of \"{owner}\"");
        }
        if self.one_in(3) { format!("detach \"{follower}\"") } else { format!("attach \"{follower}\" to \"{owner}\"") }
    }

    pub(super) fn test_of_attachment(&mut self) -> String {
        if self.one_in(5) {
            return format!("{} is attached to {}", self.subject(), self.subject());
        }
        let (follower, owner) = self.any(&PAIRS);
        format!("\"{follower}\" is attached to \"{owner}\"")
    }

    /// Attaches some out of step, has them read each other, and destroys an owner.
    pub(super) fn events_of_partners(&mut self) {
        let pairs = [self.any(&PAIRS), self.any(&PAIRS)];
        for (follower, owner) in pairs {
            self.line(&format!("\n+ start of level\n+ for each \"{follower}\"\n+ pick \"{owner}\" at random"));
            self.clause("-", 1, &format!("attach \"{follower}\" to \"{owner}\""));
        }
        self.line("");
        for (follower, owner) in pairs {
            self.clause("+", 1, &format!("\"{follower}\" is attached to \"{owner}\""));
        }
        if self.one_in(2) {
            let condition = self.condition();
            self.clause("+", 1, &condition);
        }
        let names = [pairs[0].0, pairs[0].1, pairs[1].0, pairs[1].1];
        for _ in 0..3 {
            let (changed, read) = (self.any(&names), self.any(&names));
            self.clause("-", 1, &format!("add id(\"{read}\") mod 5 - 2 to X position(\"{changed}\")"));
        }
        let owner = pairs[0].1;
        self.line(&format!("\n+ frame = 2\n+ pick \"{owner}\" at random\n    - destroy \"{owner}\""));
    }

    fn point(&mut self) -> String {
        if self.one_in(2) {
            let subject = self.subject();
            return format!("X position({subject}) + 2, Y position({subject}) + {}", self.small());
        }
        format!("{}, {}", self.rng.i32(-9..50), self.rng.i32(-9..50))
    }

    fn cell(&mut self) -> &'static str {
        self.any(&["4", "5", "9", "12"])
    }

    pub(super) fn sight(&mut self) -> String {
        let within = if self.one_in(2) { format!(" within 20 + {} mod 9", self.whole(0)) } else { String::new() };
        format!("{} can see {}{within}", self.subject(), self.subject())
    }

    pub(super) fn question_of_obstacles(&mut self) -> String {
        let point = self.point();
        match self.rng.u32(..7) {
            0 => format!("path length({point}, {}, {})", self.point(), self.cell()),
            1 => format!("path direction({point}, {}, {})", self.point(), self.cell()),
            2 => format!("ground angle({point}, {})", self.any(&["0", "3", "8", "40"])),
            3 => format!("ray length({point}, {} * 45, {})", self.whole(0), self.any(&["30", "200", "5000"])),
            _ => format!("ray length({point}, {}, {})", self.rng.i32(-360..360), self.any(&["-1", "9.5", "70", "150"])),
        }
    }

    pub(super) fn action_among_obstacles(&mut self) -> String {
        if !self.one_in(3) {
            return format!("set d({}) to {} / 8", self.object(), self.question_of_obstacles());
        }
        let goal = if self.one_in(2) { self.subject().into() } else { self.point() };
        let pixels = self.any(&["1", "2.5", "0", "17"]);
        format!("move {} around obstacles toward {goal} by {pixels} in cells of {}", self.subject(), self.cell())
    }
}
