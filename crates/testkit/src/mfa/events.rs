//! Sheets of events.

use super::Object;
use super::out::Out;

/// An event's handle for the actives that have qualifier 3, "Group.Bad".
pub const QUALIFIER: u16 = 100;

#[derive(Clone, Default)]
pub struct Row {
    conditions: Vec<Step>,
    actions: Vec<Step>,
    /// 0x40 has children, and 0x4000 is switched off.
    pub flags: u16,
    comment: Option<String>,
}

#[derive(Clone)]
pub struct Step {
    kind: i16,
    number: i16,
    object: u16,
    is_negated: bool,
    parameters: Vec<Parameter>,
}

#[derive(Clone)]
pub enum Parameter {
    /// Each of these two starts with its code.
    Short(i16, i16),
    Long(i16, i32),
    Object(u16),
    /// Its code, its comparison, and its tokens with spaces between them. `@1.11` is expression 11 of object 1, and
    /// `@1.16.0` its first value. `g0` is a global, `f4` the system's function 4 with its bracket, and `'a` a text.
    Expression(i16, i16, String),
    Sound(String),
    /// What it is measured from, and the offset.
    Position(Option<u16>, (i16, i16)),
    /// The object, and the same.
    Create(u16, Option<u16>, (i16, i16)),
    /// The object and its speed, in the launcher's direction.
    Launch(u16, i16),
    /// Its id, its name and whether it starts inactive.
    Group(i16, String, bool),
    GroupId(i16),
    Comment(i16),
}

pub fn step(kind: i16, number: i16, parameters: impl Into<Vec<Parameter>>) -> Step {
    Step { kind, number, object: 0, is_negated: false, parameters: parameters.into() }
}

impl Step {
    pub fn of(self, object: u16) -> Step {
        Step { object, ..self }
    }

    pub fn negated(self) -> Step {
        Step { is_negated: true, ..self }
    }

    fn write(&self, out: &mut Out, is_condition: bool) {
        out.sized(0, |out| {
            out.shorts(&[self.kind, self.number, self.object as i16, 0]);
            out.raw(&[0, self.is_negated.into(), self.parameters.len() as u8, 0]).zeros(if is_condition {
                2
            } else {
                0
            });
            self.parameters.iter().for_each(|parameter| _ = out.sized(0, |out| parameter.write(out)));
        });
    }
}

impl Row {
    pub fn new(conditions: impl Into<Vec<Step>>, actions: impl Into<Vec<Step>>) -> Row {
        Row { conditions: conditions.into(), actions: actions.into(), ..Row::default() }
    }

    /// A sheet's comments need ids that differ.
    pub fn comment(id: i16, words: &str) -> Row {
        Row { comment: Some(words.into()), ..Row::new([step(-1, -9, [Parameter::Comment(id)])], []) }
    }
}

impl Parameter {
    pub fn number(tokens: &str) -> Parameter {
        Parameter::Expression(22, 0, tokens.into())
    }

    pub fn text(words: &str) -> Parameter {
        Parameter::Expression(45, 0, format!("'{words}"))
    }

    pub fn compared(sign: &str, tokens: &str) -> Parameter {
        let at = ["=", "<>", "<=", "<", ">=", ">"].iter().position(|own| *own == sign).expect("it is a comparison");
        Parameter::Expression(23, at as i16, tokens.into())
    }

    fn write(&self, out: &mut Out) {
        let position = |out: &mut Out, code, from: Option<u16>, flags, (x, y)| {
            out.shorts(&[code, from.map_or(-1, |handle| handle as i16), flags, x, y]).zeros(14);
        };
        match *self {
            Parameter::Short(code, number) => _ = out.shorts(&[code, number]),
            Parameter::Long(code, number) => _ = out.shorts(&[code]).numbers(&[number, 0]),
            Parameter::Object(handle) => _ = out.shorts(&[1, 0, handle as i16, 2]),
            Parameter::Expression(code, comparison, ref tokens) => {
                out.shorts(&[code, comparison]);
                tokens.split(' ').for_each(|word| token(out, word));
                out.zeros(4);
            }
            Parameter::Sound(ref name) => _ = out.shorts(&[6, 99, 0]).ended(name),
            Parameter::Position(from, offset) => position(out, 16, from, 8, offset),
            Parameter::Create(object, from, offset) => {
                position(out, 9, from, 8, offset);
                out.shorts(&[0, object as i16, 0, 0]);
            }
            Parameter::Launch(object, speed) => {
                position(out, 18, None, 6, (0, 0));
                out.shorts(&[0, object as i16, 0, 0, speed]);
            }
            Parameter::Group(id, ref name, is_inactive) => {
                _ = out.shorts(&[38, is_inactive.into(), id]).field(name, 80)
            }
            Parameter::GroupId(id) => _ = out.shorts(&[39, 0, 0, id]),
            Parameter::Comment(id) => _ = out.shorts(&[37]).zeros(18).field("", 32).zeros(10).shorts(&[id]),
        }
    }
}

fn token(out: &mut Out, word: &str) {
    let number = |digits: &str| digits.parse::<i16>().expect("it is a number");
    let mut put = |kind, number, write: &dyn Fn(&mut Out)| _ = out.shorts(&[kind, number]).sized(4, write);
    if let Some(at) = ["+", "-", "*", "/", "mod", "pow", "and"].iter().position(|operator| *operator == word) {
        put(0, 2 * at as i16 + 2, &|_| ());
    } else if let Some(at) = ["(", ")", ","].iter().position(|mark| *mark == word) {
        put(-1, -1 - at as i16, &|_| ());
    } else if let Ok(whole) = word.parse() {
        put(-1, 0, &|out| _ = out.numbers(&[whole]));
    } else if let Ok(decimal) = word.parse::<f64>() {
        put(-1, 23, &|out| _ = out.raw(&decimal.to_le_bytes()).zeros(4));
    } else {
        match word.split_at(1) {
            ("'", words) => put(-1, 3, &|out| _ = out.ended(words)),
            ("g", index) => put(-1, 24, &|out| _ = out.shorts(&[0, 0, number(index)])),
            ("f", function) => put(-1, number(function), &|_| ()),
            (_, parts) => {
                // A fourth part is the object's type, where it is no active.
                let parts = Vec::from_iter(parts.split('.').map(number));
                let part = |at: usize, usual| parts.get(at).copied().unwrap_or(usual);
                put(part(3, 2), parts[1], &|out| _ = out.shorts(&[parts[0], 0, part(2, 0)]));
            }
        }
    }
}

pub fn in_frame(out: &mut Out, rows: &[Row], objects: &[Object]) {
    sheet(out.shorts(&[0x406, 0]), rows, objects, false);
}

pub fn boxed(out: &mut Out, rows: &[Row], objects: &[Object]) {
    out.blob(|out| {
        if !rows.is_empty() {
            sheet(out.raw(b"KLBEDAEH").shorts(&[0x406, 1, 0, 0]), rows, objects, true);
        }
    });
}

fn sheet(out: &mut Out, rows: &[Row], objects: &[Object], is_boxed: bool) {
    let tags = if is_boxed { [b"STVE", b"SMER", b"SJBO"] } else { [b"Evts", b"Rems", b"EvOb"] };
    out.raw(tags[0]).blob(|out| {
        for row in rows {
            let body = out.part(|out| {
                out.raw(&[row.conditions.len() as u8, row.actions.len() as u8]).shorts(&[row.flags as i16]).zeros(8);
                row.conditions.iter().for_each(|step| step.write(out, true));
                row.actions.iter().for_each(|step| step.write(out, false));
            });
            out.shorts(&[-(body.len() as i16 + 2)]).raw(&body);
        }
        out.zeros(if is_boxed { 2 } else { 0 });
    });
    let comments = rows.iter().filter_map(|row| match (&row.comment, &row.conditions.first()?.parameters[..]) {
        (Some(words), &[Parameter::Comment(id)]) => Some((id, words)),
        _ => None,
    });
    out.raw(tags[1]).list(Vec::from_iter(comments), |out, (id, words)| _ = out.numbers(&[id.into()]).text(words));
    out.raw(tags[2]).numbers(&[objects.len() as i32 + 1]);
    for (handle, object) in (0..).zip(objects) {
        out.numbers(&[handle]).shorts(&[1 + i16::from(is_boxed), object.kind()]).text(&object.name).zeros(6);
        if is_boxed {
            out.raw(b"OIC2").zeros(4);
        } else {
            out.numbers(&[handle, -1]);
        }
    }
    out.numbers(&[QUALIFIER.into()]).shorts(&[3, 2]).text("Group.Bad").zeros(6).shorts(&[3]).raw(b"!DNE");
}
