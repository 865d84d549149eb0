//! Objects and their movements.

use super::out::Out;
use super::{Row, events};

#[derive(Clone)]
pub struct Object {
    pub name: String,
    pub body: Body,
    pub is_global: bool,
    pub collides_by_box: bool,
    pub keeps_to_screen: bool,
    pub qualifier: Option<i16>,
    pub values: Vec<(String, i32)>,
    /// Of each of its animations, at rest and at top speed.
    pub animation_speeds: [i32; 2],
    /// The file of a plug-in, and the movement's data.
    pub movement: (String, Vec<u8>),
    pub behaviour: Vec<Row>,
}

#[derive(Clone)]
pub enum Body {
    /// Fusion's kind of obstacle, and a size.
    Quick(i32, (i32, i32)),
    /// Each is an animation's number, a direction, the times that it plays and its pictures.
    Active(Vec<(usize, i32, i32, Vec<u32>)>),
    Text(Vec<String>),
    /// Whether it shows lives and not the score, and its pictures.
    Tally(bool, Vec<u32>),
    /// Its start, minimum, maximum and display.
    Counter([i32; 4]),
    /// Its type and its data.
    Extension(i16, Vec<u8>),
}

impl Object {
    pub fn new(name: &str, body: Body) -> Object {
        let object = Object {
            name: name.into(),
            body,
            is_global: false,
            collides_by_box: false,
            keeps_to_screen: false,
            qualifier: None,
            values: Vec::new(),
            animation_speeds: [50, 50],
            movement: Default::default(),
            behaviour: Vec::new(),
        };
        object.moving(0, 1, &[])
    }

    /// By the movement's type, its starting directions and its settings. Player 1 steers it.
    pub fn moving(self, kind: i16, directions: i32, settings: &[i16]) -> Object {
        let mut out = Out::new(false);
        out.shorts(&[1, kind, 1, 0]).numbers(&[directions]).shorts(settings);
        Object { movement: (String::new(), out.bytes), ..self }
    }

    /// Each leg is a speed, across and down. The options are whether it loops, returns and reverses.
    pub fn on_path(self, legs: &[[i16; 3]], [loops, returns, reverses]: [i16; 3]) -> Object {
        let mut settings = vec![legs.len() as i16, 0, 50, loops | returns << 8, reverses];
        settings.extend(legs.iter().flat_map(|&[speed, dx, dy]| [18 << 8, speed, dx, dy, 0, 0, 0, 0, 0]));
        self.moving(5, 1, &settings)
    }

    pub fn with_value(mut self, name: &str, start: i32) -> Object {
        self.values.push((name.into(), start));
        self
    }

    pub(super) fn kind(&self) -> i16 {
        match self.body {
            Body::Quick(..) => 0,
            Body::Active(_) => 2,
            Body::Text(_) => 3,
            Body::Tally(is_lives, _) => 5 + i16::from(is_lives),
            Body::Counter(_) => 7,
            Body::Extension(kind, _) => kind,
        }
    }

    pub(super) fn write(&self, out: &mut Out, handle: i32, all: &[Object]) {
        out.numbers(&[self.kind().into(), handle]).text(&self.name);
        out.numbers(&[1, 0, 0, 0, 4 * i32::from(self.is_global), 1, 0]).zeros(1);
        if self.kind() >= 2 {
            out.numbers(&[0x334 + 0x800 * i32::from(self.keeps_to_screen), 8 + 4 * i32::from(self.collides_by_box), 0]);
            out.shorts(&[self.qualifier.unwrap_or(-1)]).shorts(&[-1; 8]).values(&self.values).zeros(4);
            out.numbers(&[1]).empty_texts(1).text(&self.movement.0).zeros(4).blob(|out| _ = out.raw(&self.movement.1));
            events::boxed(out.numbers(&[1]).text("Own"), &self.behaviour, all);
            out.zeros(2);
        }
        let pictures =
            |out: &mut Out, handles: &[u32]| _ = out.list(handles, |out, &handle| _ = out.numbers(&[handle as i32]));
        match &self.body {
            &Body::Quick(obstacle, (width, height)) => {
                _ = out.numbers(&[obstacle, 0, width, height, 2, 0, 0, 1, 0x80, 0, 0, 0])
            }
            Body::Active(directions) => {
                let count = directions.iter().map(|direction| direction.0 + 1).max().unwrap_or(0);
                out.raw(&[1]).list(0..count, |out, animation| {
                    let own = Vec::from_iter(directions.iter().filter(|direction| direction.0 == animation));
                    out.empty_texts(1).list(own, |out, (_, direction, times, handles)| {
                        pictures(
                            out.numbers(&[*direction]).numbers(&self.animation_speeds).numbers(&[*times, 0]),
                            handles,
                        );
                    });
                });
            }
            Body::Text(paragraphs) => {
                _ = out.numbers(&[200, 40, -1, 0, 0, 0]).list(paragraphs, |out, words| _ = out.text(words).zeros(4))
            }
            Body::Tally(_, handles) => {
                pictures(out.numbers(&[1]), handles);
                out.numbers(&[0, 0, -1, 96, 32]);
            }
            Body::Counter(settings) => _ = out.numbers(settings).numbers(&[1, 0, 0, 0, 0, 100, 10, 0, -1]),
            Body::Extension(_, data) => {
                _ = out.zeros(1).numbers(&[-1]).zeros(16).blob(|out| _ = out.zeros(20).raw(data))
            }
        }
    }
}
