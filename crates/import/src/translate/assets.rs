//! The game's pictures and sounds as files. Each is made once, when it is first wanted.

use super::naming::file_stem;
use crate::mfa::{Project, Refusal};
use image::{ImageFormat, RgbaImage};
use indexmap::IndexMap;
use std::collections::{HashMap, HashSet};
use std::io::Cursor;

pub const LONGEST_SIDE: u32 = 8192;
/// The language's limit of 512 MiB.
const MOST_PIXELS: u64 = 128 << 20;

pub struct Assets<'a> {
    project: &'a Project<'a>,
    /// By path.
    files: IndexMap<String, Vec<u8>>,
    /// By what each is made from: its path, or `None` if it cannot be made.
    made: HashMap<String, Option<String>>,
    /// How many files have each.
    stems: HashMap<String, usize>,
    pixels_left: u64,
}

pub enum NoSound {
    Missing,
    Midi,
}

impl<'a> Assets<'a> {
    pub fn new(project: &'a Project<'a>) -> Result<Assets<'a>, Refusal> {
        let pixels =
            project.pictures.values().map(|picture| u64::from(picture.width) * u64::from(picture.height)).sum();
        let pixels_left = MOST_PIXELS.checked_sub(pixels).ok_or_else(|| {
            let help = "Save some of its frames as a project of their own.";
            Refusal::new("has pictures past the limit of 512 MiB when they are unpacked", help)
        })?;
        Ok(Assets { project, files: IndexMap::new(), made: HashMap::new(), stems: HashMap::new(), pixels_left })
    }

    pub fn pixels(&self, handle: u32) -> Option<RgbaImage> {
        let picture = self.project.pictures.get(&handle)?;
        let fits = [picture.width, picture.height].iter().all(|&side| (1..=LONGEST_SIDE).contains(&side.into()));
        if fits { picture.pixels(&self.project.palette) } else { None }
    }

    /// The path of one of the project's pictures, which is named after the first to use it.
    pub fn picture(&mut self, handle: u32, owner: &str) -> Option<String> {
        self.once(format!("picture {handle}"), owner, |assets| assets.pixels(handle))
    }

    /// The path of a picture of our own. `recipe` says all that `pixel` depends on.
    pub fn drawn(
        &mut self,
        recipe: String,
        owner: &str,
        (width, height): (u32, u32),
        pixel: impl Fn(u32, u32) -> [u8; 4],
    ) -> Option<String> {
        self.once(recipe, owner, |assets| {
            let fits = [width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side));
            assets.pixels_left =
                assets.pixels_left.checked_sub(u64::from(width) * u64::from(height)).filter(|_| fits)?;
            Some(RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into()))
        })
    }

    fn once(
        &mut self,
        recipe: String,
        owner: &str,
        make: impl FnOnce(&mut Self) -> Option<RgbaImage>,
    ) -> Option<String> {
        if let Some(path) = self.made.get(&recipe) {
            return path.clone();
        }
        let path = make(self).map(|picture| {
            let mut png = Vec::new();
            picture.write_to(&mut Cursor::new(&mut png), ImageFormat::Png).expect("memory can be written to");
            self.add("art", owner, "png", png)
        });
        self.made.insert(recipe, path.clone());
        path
    }

    /// The handle in an event is often stale, so a sound is found by its name.
    pub fn sound(&mut self, name: &str) -> Result<String, NoSound> {
        let recipe = format!("sound {name}");
        if let Some(Some(path)) = self.made.get(&recipe) {
            return Ok(path.clone());
        }
        let mut all = self.project.sounds.iter().chain(&self.project.music);
        let data = all.find(|sound| sound.name == name).ok_or(NoSound::Missing)?.data;
        let ending = match data.get(..4) {
            Some(b"MThd") => return Err(NoSound::Midi),
            Some(b"RIFF") => "wav",
            Some(b"OggS") => "ogg",
            Some(b"fLaC") => "flac",
            _ => "mp3",
        };
        let path = self.add("sounds", name, ending, data.to_vec());
        self.made.insert(recipe, Some(path.clone()));
        Ok(path)
    }

    /// The number keeps a name such as `con` from being one of Windows' devices.
    fn add(&mut self, folder: &str, owner: &str, ending: &str, bytes: Vec<u8>) -> String {
        let stem = format!("{folder}/{}", file_stem(owner));
        let count = self.stems.entry(stem.clone()).or_default();
        *count += 1;
        let path = format!("{stem}_{count}.{ending}");
        self.files.insert(path.clone(), bytes);
        path
    }

    pub fn files_named_in(&self, sheet: &str) -> Vec<(String, Vec<u8>)> {
        let code = sheet.lines().filter(|line| !line.trim_start().starts_with("//"));
        let named = HashSet::<_>::from_iter(code.flat_map(|line| line.split('"')));
        self.files
            .iter()
            .filter(|(path, _)| named.contains(path.as_str()))
            .map(|(path, bytes)| (path.clone(), bytes.clone()))
            .collect()
    }
}
