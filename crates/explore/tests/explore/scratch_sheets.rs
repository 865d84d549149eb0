//! Seeded sheets with few values, each written and read in many ways, so that forgetting has close calls to make.

use fastrand::Rng;

const DECLARATIONS: &str = r#"
global won
global a
global b
global c
list "L" = 0, 1
family "F"
    value p
    value q
    value mode
    timer t
end family
object "A" 4 x 4
    in family "F"
end object
object "B" 4 x 4
    in family "F"
end object
level "Room"
    place "A" at 0, 0
    place "A" at 2, 0 with p = 1
    place "B" at 5, 0 with mode = 1
end level
"#;

/// Each may start only those after it, so that no frame is endless.
const ROUTINES: [&str; 5] = [
    "call \"first\"",
    "start fastloop(\"round\") b mod 3 times",
    "poke \"A\"",
    "call \"second\"",
    "let got = call \"third\"",
];

struct Writer {
    rng: Rng,
    text: String,
    has_self: bool,
    first_startable: usize,
    lets: usize,
}

pub fn scratch_sheet(seed: u64) -> String {
    let text = DECLARATIONS.to_owned();
    let mut writer = Writer { rng: Rng::with_seed(seed), text, has_self: false, first_startable: 0, lets: 0 };
    writer.sheet();
    writer.text
}

impl Writer {
    fn line(&mut self, line: &str) {
        self.text += line;
        self.text.push('\n');
    }

    fn any(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    fn subject(&mut self) -> &'static str {
        if self.has_self && !self.one_in(3) { "self" } else { self.any(&["\"A\"", "\"A\"", "\"B\"", "\"F\""]) }
    }

    fn place(&mut self) -> String {
        match self.rng.u32(..16) {
            0..6 => self.any(&["a", "b", "c"]).to_owned(),
            6..14 => format!("{}({})", self.any(&["p", "q"]), self.subject()),
            14 => format!("{}({})", self.any(&["t", "X position"]), self.subject()),
            _ => "item(\"L\", 1)".to_owned(),
        }
    }

    fn value(&mut self) -> String {
        match self.rng.u32(..24) {
            0..9 => self.rng.u32(..3).to_string(),
            9..22 => format!("({} + {}) mod 3", self.place(), self.rng.u32(..3)),
            22 => "frame mod 3".to_owned(),
            _ => "random(3)".to_owned(),
        }
    }

    fn condition(&mut self) -> String {
        match self.rng.u32(..20) {
            0..5 => self.any(&["repeat while joystick left", "repeat while joystick right"]).to_owned(),
            5..14 => format!("{} {} {}", self.place(), self.any(&["=", "<>"]), self.rng.u32(..2)),
            14 => format!("mode({}) = {}", self.subject(), self.rng.u32(1..3)),
            15 => format!("t({}) runs out", self.subject()),
            16 => format!("{} overlapping \"B\"", self.any(&["\"A\"", "\"F\""])),
            17 if self.first_startable <= ROUTINES.len() => format!("{} is ready", self.subject()),
            18 => self.any(&["pick all \"A\"", "pick \"F\" with lowest q(\"F\")"]).to_owned(),
            _ => format!("X position({}) > 1", self.subject()),
        }
    }

    fn action(&mut self, dashes: &str, in_call: bool) {
        let action = match self.rng.u32(..40) {
            0..9 if self.first_startable < ROUTINES.len() => {
                let start = ROUTINES[self.rng.usize(self.first_startable..ROUTINES.len())];
                self.lets += 1;
                let name = format!("got{}", self.lets);
                self.line(&format!("{dashes} {}", start.replace("got", &name)));
                if !start.starts_with("let") {
                    return;
                }
                format!("set {} to {name}", self.place())
            }
            9 | 10 => format!("{} {}", self.any(&["freeze", "unfreeze"]), self.subject()),
            11 => format!("{} group \"Switched\"", self.any(&["activate", "deactivate"])),
            12 if self.first_startable == 0 => "wait 1 frames".to_owned(),
            13 | 14 if in_call => "return".to_owned(),
            15 if self.one_in(3) => self.any(&["destroy \"B\"", "create \"B\" at 1, 0", "end game"]).to_owned(),
            16..19 => format!("set won to {}", self.value()),
            _ => format!("set {} to {}", self.place(), self.value()),
        };
        self.line(&format!("{dashes} {action}"));
    }

    fn event(&mut self, trigger: Option<&str>, depth: usize, may_be_else: bool, in_call: bool) {
        let (pluses, dashes) = ("+".repeat(depth), "-".repeat(depth));
        let mut conditions = Vec::from_iter(trigger.map(str::to_owned));
        if may_be_else && self.one_in(4) {
            conditions.push("else".to_owned());
        }
        match self.rng.u32(..14) {
            0..5 => {}
            5 => conditions.extend([self.condition(), "OR".to_owned(), self.condition()]),
            6 => conditions.push(self.any(&["repeat c mod 3 times", "for each \"A\""]).to_owned()),
            7 => conditions.extend([self.condition(), "only one action when event loops".to_owned()]),
            8 => conditions.extend([self.condition(), self.condition()]),
            _ => conditions.push(self.condition()),
        }
        if conditions.is_empty() {
            conditions.push("always".to_owned());
        }
        for condition in conditions {
            self.line(&format!("{pluses} {condition}"));
        }
        for _ in 0..self.rng.u32(1..3) {
            self.action(&dashes, in_call);
        }
        if depth < 3 && self.one_in(4) {
            for child in 0..self.rng.u32(1..3) {
                self.event(None, depth + 1, child > 0, in_call);
            }
        }
    }

    /// One or two events, which are sometimes for each instance.
    fn events(&mut self, trigger: Option<&str>) {
        let owner = self.any(&["", "", "\"A\"", "\"F\""]);
        self.has_self = !owner.is_empty();
        if self.has_self {
            self.line(&format!("group \"Turns {}\" for each {owner}", self.text.len()));
        }
        for at in 0..self.rng.u32(1..3) {
            self.event(trigger, 1, at > 0 && trigger.is_none(), trigger.is_some_and(|it| it.starts_with("on call")));
        }
        if std::mem::take(&mut self.has_self) {
            self.line("end group");
        }
    }

    fn sheet(&mut self) {
        // Most sheets start by writing something, which is what makes it a candidate.
        self.line("+ always");
        for _ in 0..self.rng.u32(1..3) {
            let action = format!("- set {} to {}", self.place(), self.value());
            self.line(&action);
        }
        self.line("group \"Switched\"");
        self.events(None);
        self.line("end group");
        self.events(None);
        let last = format!("+ {}\n- set won to {}", self.condition(), self.value());
        self.line(&last);

        self.first_startable = 1;
        self.events(Some("on call \"first\""));
        self.first_startable = 2;
        self.events(Some("on loop \"round\""));
        self.first_startable = 3;
        self.has_self = true;
        self.line("action poke \"F\"");
        self.event(None, 1, false, true);
        self.line("end action");
        self.first_startable = 4;
        self.events(Some("on call \"second\""));
        self.first_startable = 5;
        let third = format!("+ on call \"third\"\n+ {}\n- return {}", self.condition(), self.value());
        self.line(&third);
        self.first_startable = 6;
        self.has_self = true;
        let ready = format!("condition \"F\" is ready\n+ {}\nend condition", self.condition());
        self.line(&ready);
    }
}
