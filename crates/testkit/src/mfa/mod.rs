//! A small writer of Fusion projects. Conditions, actions and expressions go by Fusion's own numbers.
//!
//! An object's handle is its place in its frame's list, and a picture's its place in the project's.

mod events;
mod objects;
mod out;

pub use events::{Parameter, QUALIFIER, Row, Step, step};
pub use objects::{Body, Object};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use out::Out;
use std::io::Write;

const TRANSPARENT: [u8; 3] = [255, 0, 255];

#[derive(Clone)]
pub struct Project {
    pub title: String,
    /// Fusion 2.5's form, with zlib. Otherwise it is Multimedia Fusion 2's, with runs.
    pub is_unicode: bool,
    pub pictures: Vec<Picture>,
    pub sounds: Vec<(String, Vec<u8>)>,
    pub globals: Vec<(String, i32)>,
    /// They name the first frame's objects.
    pub global_events: Vec<Row>,
    /// Their files. The objects of the first have the type 32.
    pub extensions: Vec<String>,
    pub frames: Vec<Frame>,
}

/// A rectangle of one colour, with a hole in the middle of its top row.
#[derive(Clone, Copy, Default)]
pub struct Picture {
    pub size: (u16, u16),
    pub colour: [u8; 3],
    pub hot_spot: (i16, i16),
    pub action_point: (i16, i16),
}

#[derive(Clone, Default)]
pub struct Frame {
    pub name: String,
    pub objects: Vec<Object>,
    /// Each one's object and position.
    pub instances: Vec<(u16, i32, i32)>,
    pub events: Vec<Row>,
    /// It scrolls down without end.
    pub is_bottomless: bool,
}

impl Project {
    /// Its window and its frames are 640 x 480.
    pub fn new() -> Project {
        Project {
            title: "Trial".into(),
            is_unicode: true,
            pictures: Vec::new(),
            sounds: Vec::new(),
            globals: Vec::new(),
            global_events: Vec::new(),
            extensions: Vec::new(),
            frames: vec![Frame { name: "Frame 1".into(), ..Frame::default() }],
        }
    }

    /// A ball that bounces round the frame, and an event that needs physics.
    pub fn sample() -> Project {
        let mut project = Project::new();
        let ball = project.active("Ball", (16, 16)).moving(4, 1, &[64, 0, 2, 0, 0]);
        let ball = project.place(ball, 600, 100);
        let leaves = step(2, -12, [Parameter::Short(3, 15)]).of(ball);
        let pushed = step(2, 70, [Parameter::number("10"), Parameter::number("90")]).of(ball);
        project.event([leaves], [step(2, 9, []).of(ball)]);
        project.event([step(-6, -1, [Parameter::Short(14, 32)])], [pushed]);
        project
    }

    pub fn picture(&mut self, picture: Picture) -> u32 {
        self.pictures.push(picture);
        self.pictures.len() as u32 - 1
    }

    /// An active with one picture, which is in no frame yet.
    pub fn active(&mut self, name: &str, size: (u16, u16)) -> Object {
        let picture = self.picture(Picture { size, colour: [10, 20, 30], ..Picture::default() });
        Object::new(name, Body::Active(vec![(0, 0, 0, vec![picture])]))
    }

    pub fn last_frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("it has a frame")
    }

    /// Adds it to the last frame with no instance, and gives its handle.
    pub fn add(&mut self, object: Object) -> u16 {
        self.last_frame().objects.push(object);
        self.last_frame().objects.len() as u16 - 1
    }

    pub fn place(&mut self, object: Object, x: i32, y: i32) -> u16 {
        let handle = self.add(object);
        self.last_frame().instances.push((handle, x, y));
        handle
    }

    pub fn event(&mut self, conditions: impl Into<Vec<Step>>, actions: impl Into<Vec<Step>>) {
        self.last_frame().events.push(Row::new(conditions, actions));
    }

    pub fn next_frame(&mut self, name: &str) {
        self.frames.push(Frame { name: name.into(), ..Frame::default() });
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut out = Out::new(self.is_unicode);
        if self.is_unicode {
            out.raw(b"MFU2").shorts(&[6, 0]).numbers(&[2, 291, 1033]);
        } else {
            out.raw(b"MMF2").shorts(&[4, 0]).numbers(&[2, 258]);
        }
        out.text(&self.title).empty_texts(2).zeros(4);
        self.banks(&mut out);
        out.empty_texts(6).numbers(&[640, 480, 0, 0, 1]).empty_texts(2).numbers(&[0, 3, 60, 0]).empty_texts(4).zeros(8);
        out.list(0..4, |out, _| _ = out.numbers(&[5, 8, 38, 40, 37, 39, 16, 17, 32, 13]));
        out.zeros(12).values(&self.globals).zeros(4);
        events::boxed(&mut out, &self.global_events, &self.frames[0].objects);
        out.numbers(&[4, 0, 0]);
        out.list((0..).zip(&self.extensions).collect::<Vec<_>>(), |out, (handle, file)| {
            out.numbers(&[handle]).text(file).text(file.trim_end_matches(".mfx")).zeros(4).empty_texts(1);
            out.numbers(if self.is_unicode { &[1] } else { &[] });
        });
        out.numbers(&[self.frames.len() as i32]);
        let offsets = out.bytes.len();
        out.zeros(4 * self.frames.len() + 4);
        for (at, frame) in self.frames.iter().enumerate() {
            out.point_here(offsets + 4 * at);
            frame.write(&mut out, at);
        }
        out.point_here(offsets + 4 * self.frames.len());
        out.zeros(1);
        out.bytes
    }

    fn banks(&self, out: &mut Out) {
        out.raw(b"ATNF").zeros(4).raw(b"APMS").list(&self.sounds, |out, (name, data)| {
            let ended = out.part(|out| _ = out.ended(name));
            let characters = ended.len() >> usize::from(out.is_unicode);
            out.zeros(12).numbers(&[(ended.len() + data.len()) as i32, 1, 0, characters as i32]).raw(&ended).raw(data);
        });
        out.raw(b"ASUM").zeros(4).raw(b"AGMI").zeros(12).raw(b"AGMI").zeros(8);
        out.list((0..).zip(&self.pictures).collect::<Vec<_>>(), |out, (handle, picture)| picture.write(out, handle));
    }
}

impl Default for Project {
    fn default() -> Project {
        Project::new()
    }
}

impl Picture {
    fn write(&self, out: &mut Out, handle: i32) {
        let (width, height) = (usize::from(self.size.0), usize::from(self.size.1));
        let [red, green, blue] = self.colour;
        let mut pixels = vec![[blue, green, red]; (width + width % 2) * height];
        pixels[width / 2] = TRANSPARENT;
        let (flags, data) = if out.is_unicode {
            let mut zlib = ZlibEncoder::new((pixels.len() as u32 * 3).to_le_bytes().to_vec(), Compression::fast());
            zlib.write_all(pixels.as_flattened()).expect("memory can be written to");
            (8, zlib.finish().expect("memory can be written to"))
        } else {
            let runs = pixels.chunk_by(|one, other| one == other).flat_map(|run| run.chunks(127));
            let run = |run: &[[u8; 3]]| [&[if run.len() == 1 { 129 } else { run.len() as u8 }], &run[0][..]].concat();
            (4, runs.flat_map(run).chain([0]).collect())
        };
        out.numbers(&[handle, 0, 1, data.len() as i32]).shorts(&[width as i16, height as i16]).raw(&[4, flags, 0, 0]);
        out.shorts(&[self.hot_spot.0, self.hot_spot.1, self.action_point.0, self.action_point.1]);
        out.raw(&TRANSPARENT).zeros(1).raw(&data);
    }
}

impl Frame {
    fn write(&self, out: &mut Out, handle: usize) {
        out.numbers(&[handle as i32])
            .text(&self.name)
            .numbers(&[640, 480, 0xff_ffff, 0x104, 1000])
            .empty_texts(2)
            .zeros(20);
        out.numbers(&[1]).empty_texts(1).numbers(&[1]).raw(&1f32.to_le_bytes()).raw(&1f32.to_le_bytes()).zeros(2);
        out.list((0..).zip(&self.objects).collect::<Vec<_>>(), |out, (handle, object)| {
            object.write(out, handle, &self.objects)
        });
        out.zeros(4)
            .list(&self.instances, |out, &(object, x, y)| _ = out.numbers(&[x, y, 0, 0, 0, 0, object.into(), -1]));
        events::in_frame(out, &self.events, &self.objects);
        if self.is_bottomless {
            out.raw(&[33]).blob(|out| _ = out.numbers(&[0, 0, 640, -1]));
        }
        out.zeros(1);
    }
}
