//! Seeded sheets that write a scratch value and then read it, with each step inside a few constructs that may or may not
//! let it happen.

use fastrand::Rng;

const START: &str = r#"
global won
global b
global s
family "F"
    value p
    value r
    value total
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
    place "B" at 5, 0
end level
"#;

/// It changes what the conditions of the next frame go by.
const END: &str = r#"
+ always
- set b to 0
- unfreeze "A"
+ repeat while joystick left
- set b to 1
+ repeat while joystick right
+ p("A") = 1
- freeze "A"
+ total("F") = 5
- set won to 1
"#;

const DEEPEST: usize = 3;

#[derive(Clone, Copy)]
enum Step {
    Write,
    Read,
}

#[derive(Clone, Copy, Default)]
struct Place<'a> {
    trigger: Option<&'a str>,
    has_self: bool,
    /// A group cannot start here.
    is_enclosed: bool,
    depth: usize,
}

struct Writer {
    rng: Rng,
    is_global: bool,
    /// Routines, and the events that switch groups.
    rest: String,
    names: usize,
}

pub fn nested_sheet(seed: u64) -> String {
    let mut writer =
        Writer { rng: Rng::with_seed(seed), is_global: seed.is_multiple_of(4), rest: String::new(), names: 0 };
    let steps: &[Step] =
        if writer.rng.bool() { &[Step::Write, Step::Read] } else { &[Step::Write, Step::Write, Step::Read] };
    let events = writer.events(steps, Place::default());
    format!("{START}{events}{END}{}", writer.rest)
}

impl Writer {
    fn any(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("part{}", self.names)
    }

    fn subject(&mut self, place: Place<'_>) -> &'static str {
        if place.has_self && self.rng.u32(..4) > 0 { "self" } else { self.any(&["\"A\"", "\"A\"", "\"F\""]) }
    }

    fn events(&mut self, steps: &[Step], place: Place<'_>) -> String {
        match self.rng.u32(..10) {
            0..3 if steps.len() > 1 => {
                let (first, second) = steps.split_at(self.rng.usize(1..steps.len()));
                self.events(first, place) + &self.events(second, place)
            }
            3..6 if !place.is_enclosed => {
                let head = format!("group \"{}\" for each {}", self.name(), self.any(&["\"A\"", "\"F\""]));
                format!(
                    "{head}\n{}end group\n",
                    self.events(steps, Place { has_self: true, is_enclosed: true, ..place })
                )
            }
            6 if !place.is_enclosed => {
                let name = self.name();
                self.rest += &format!("+ b = 1\n- deactivate group \"{name}\"\n+ else\n- activate group \"{name}\"\n");
                format!("group \"{name}\"\n{}end group\n", self.events(steps, place))
            }
            _ => self.event(steps, place),
        }
    }

    fn event(&mut self, steps: &[Step], place: Place<'_>) -> String {
        let head = place.trigger.map_or(String::new(), |trigger| format!("+ {trigger}\n"));
        let can_return = place.depth > 0 && place.trigger.is_none_or(|trigger| trigger.starts_with("on call"));
        let mut text = match self.rng.u32(..16) {
            0 | 1 if can_return => format!("{head}+ b = 1\n- return\n{head}+ always\n"),
            2 if place.trigger.is_none() => "+ b = 1\n- do nothing\n+ else\n".to_owned(),
            3 => format!("{head}+ {}\n", self.any(&["b = 1", "repeat b times", "for each \"A\""])),
            4..7 => format!("{head}+ p({}) = 1\n", self.subject(place)),
            7 => format!("{head}+ always\n- create \"A\" at 0, 0\n"),
            _ => format!("{head}+ always\n"),
        };
        let (first, second) = steps.split_at(self.rng.usize(..steps.len()));
        let mut dashes = "-";
        if !first.is_empty() {
            text += &self.actions(first, place, dashes);
            match self.rng.u32(..10) {
                0 => text += "- wait 1 frames\n",
                1 | 2 => {
                    text += "++ pick all \"A\"\n";
                    dashes = "--";
                }
                _ => {}
            }
        }
        text + &self.actions(second, place, dashes)
    }

    fn actions(&mut self, steps: &[Step], place: Place<'_>, dashes: &str) -> String {
        if place.depth == DEEPEST || self.rng.bool() {
            return steps.iter().map(|&step| format!("{dashes} {}\n", self.step(step, place))).collect();
        }
        let name = self.name();
        let inside = Place { depth: place.depth + 1, ..Place::default() };
        let (action, routine) = match self.rng.u32(..5) {
            0 => {
                let body = self.events(steps, Place { has_self: true, is_enclosed: true, ..inside });
                (format!("{name} {}", self.subject(place)), format!("action {name} \"F\"\n{body}end action\n"))
            }
            1 | 2 => {
                let events = self.events(steps, Place { trigger: Some(&format!("on loop \"{name}\"")), ..inside });
                (format!("start fastloop(\"{name}\") {} times", self.any(&["1", "b"])), events)
            }
            _ => {
                let events = self.events(steps, Place { trigger: Some(&format!("on call \"{name}\"")), ..inside });
                (format!("call \"{name}\""), events)
            }
        };
        self.rest += &routine;
        format!("{dashes} {action}\n")
    }

    /// A read keeps a trace of every value that it is given.
    fn step(&mut self, step: Step, place: Place<'_>) -> String {
        let subject = self.subject(place);
        let scratch = if self.is_global { "s".to_owned() } else { format!("r({subject})") };
        match step {
            Step::Write => format!("set {scratch} to {}", self.rng.u32(..3)),
            Step::Read => format!("set total({subject}) to (total({subject}) * 3 + {scratch}) mod 1009"),
        }
    }
}
