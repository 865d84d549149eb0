//! Pictures, maps, sounds and the finished games.

mod aseprite;
mod cache;
mod colours;
mod fonts;
mod frames;
mod games;
mod maps;
mod pictures;
mod sounds;
mod tiled;

use fastloop_compiler::compile;
use fastloop_host::InMemory;
use fastloop_program::LevelId;
use fastloop_render::{Picture, Renderer};
use fastloop_runtime::{Input, World};
use fastloop_session::{Loaded, Options, Session};
use fastloop_syntax::Diagnostic;
use std::path::Path;

/// A sheet and the files that it names.
struct Folder(InMemory);

impl Folder {
    fn new(sheet: &str) -> Folder {
        Folder(InMemory::default().with("game.sheet", sheet))
    }

    fn with(self, name: &str, contents: impl Into<Vec<u8>>) -> Folder {
        Folder(self.0.with(name, contents.into()))
    }

    #[track_caller]
    fn world(&self) -> World {
        World::new(
            Loaded::open(Path::new("game.sheet"), &self.0).unwrap_or_else(|problem| panic!("{problem}")).game,
            LevelId::FIRST,
            0,
        )
    }

    #[track_caller]
    fn screen(&self) -> Vec<u32> {
        screen_of(&self.world())
    }

    #[track_caller]
    fn passes(&self, replay: &str) {
        let files = self.0.clone().with("a.replay", format!("play \"game.sheet\"\n{replay}"));
        let outcome =
            Session::open(Path::new("a.replay"), &Options::default(), &files).and_then(|session| session.test());
        outcome.unwrap_or_else(|problem| panic!("{problem}"));
    }

    /// It loads, with one warning for each of these words.
    #[track_caller]
    fn warns_of(&self, words: &[&str]) {
        let found = compile(Path::new("game.sheet"), &self.0).unwrap().diagnostics;
        assert_eq!(found.len(), words.len(), "{found:#?}");
        for words in words {
            let is_it =
                |each: &&Diagnostic| !each.is_error() && format!("{} {}", each.message, each.help).contains(words);
            assert_eq!(found.iter().filter(is_it).count(), 1, "{words}: {found:#?}");
        }
    }

    /// For damaged files, where either is right. What loads must also draw.
    #[track_caller]
    fn loads_or_is_refused_at(&self, line: usize) {
        match Loaded::open(Path::new("game.sheet"), &self.0) {
            Ok(_) => assert!(!self.screen().is_empty()),
            Err(problem) => assert!(problem.to_string().contains(&format!("game.sheet:{line}:")), "{problem}"),
        }
    }

    #[track_caller]
    fn is_refused_at(&self, line: usize, words: &str) {
        let message = Loaded::open(Path::new("game.sheet"), &self.0).err().expect("it loads").to_string();
        assert!(message.contains(&format!("game.sheet:{line}:")) && message.contains(words), "{message}");
    }
}

/// Each pixel as `0xrrggbb`, row by row.
fn screen_of(world: &World) -> Vec<u32> {
    let mut picture = Picture::default();
    Renderer::default().draw_screen(world, &mut picture);
    picture.bytes().as_chunks().0.iter().map(|&[r, g, b, _]| u32::from_be_bytes([0, r, g, b])).collect()
}

fn png(size: (u32, u32), colour: png::ColorType, depth: png::BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.0, size.1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == png::ColorType::Indexed {
        encoder.set_palette(&[9, 9, 9, 0x40, 0x40, 0x40, 0xff, 0xff, 0xff]);
        encoder.set_trns(&[0]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

/// Each pixel is a shade of blue, or empty for 0.
fn blues(width: u32, shades: &[u8]) -> Vec<u8> {
    let data: Vec<u8> = shades.iter().flat_map(|&shade| [0, 0, shade, if shade == 0 { 0 } else { 255 }]).collect();
    png((width, shades.len() as u32 / width), png::ColorType::Rgba, png::BitDepth::Eight, &data)
}

fn showing(screen: &str, lines: &str) -> Folder {
    Folder::new(&format!(
        "screen {screen}\nbackground #000000\nobject \"A\"\n{lines}\nend object\nlevel \"L\"\nplace \"A\" at 0, 0\nend level"
    ))
}

/// The first pixel after each of so many frames.
fn film(folder: &Folder, frames: usize) -> Vec<u32> {
    let mut world = folder.world();
    let next = |_| {
        world.run_frame(Input::default()).unwrap();
        screen_of(&world)[0]
    };
    (0..frames).map(next).collect()
}

/// As [`blues`] gives them, in another format.
fn encoded(format: image::ImageFormat, width: u32, shades: &[u8]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::load_from_memory(&blues(width, shades)).unwrap().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
